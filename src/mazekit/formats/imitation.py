"""Moved to formats.write_like; this goes once its callers have moved."""

from mazekit.formats.write_like import write_like

like = write_like
__all__ = [
    "like",
]

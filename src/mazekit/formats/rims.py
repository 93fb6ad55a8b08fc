"""Moved to formats.border; this goes once its callers have moved."""

from mazekit.formats.border import border, on_border, runs

on_rim = on_border
rim = border
__all__ = [
    "on_rim",
    "rim",
    "runs",
]

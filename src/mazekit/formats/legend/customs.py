"""Moved to formats.legend.conventions; this goes once its callers have moved."""

from mazekit.formats.legend.conventions import GOALS, STARTS

__all__ = [
    "GOALS",
    "STARTS",
]

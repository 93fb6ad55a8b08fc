"""Moved to formats.counts; this goes once its callers have moved."""

from mazekit.formats.counts import SymbolCounts, places

Census = SymbolCounts
__all__ = [
    "Census",
    "places",
]

"""Moved to formats.text.lines; this goes once its callers have moved."""

from mazekit.formats.text.lines import Lines, unquoted

Page = Lines
__all__ = [
    "Page",
    "unquoted",
]

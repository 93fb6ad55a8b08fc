"""Moved to formats.text_writers; this goes once its callers have moved."""

from mazekit.formats.text_writers import joined, spell

__all__ = ["joined", "spell"]

"""Moved to `formats.picture`."""

from mazekit.formats.picture import from_image, read, write

__all__ = ["from_image", "read", "write"]

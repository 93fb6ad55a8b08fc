"""Moved to `formats.picture_files`."""

from mazekit.formats.picture_files import flattened, load

__all__ = ["flattened", "load"]

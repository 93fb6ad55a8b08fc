"""Moved to `formats.picture_rooms`."""

from mazekit.formats.picture_rooms import playable

__all__ = ["playable"]

"""Choosing how to read a picture: as tiles, pixel for pixel, or as a photo."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazekit.vision.floor_plan import DOORS
from mazekit.vision.maps import read_map
from mazekit.vision.photos import read_photo
from mazekit.vision.plain import Bitmap, read_plain
from mazekit.vision.reading import TWO_PARTS, Reading, Unclear, reached, verify
from mazekit.vision.tiles import find_tiles

if TYPE_CHECKING:
    from PIL.Image import Image

    from mazekit.model.positions import Position

MAP_PARTS = 0.25  # as TWO_PARTS, for a map, which may have many closed rooms
POCKET = 0.01  # a smaller share of the floor is no part of a maze


def detect(picture: Image, start: Position | None, goals: list[Position]) -> Bitmap | Reading:
    """The maze in a picture, with its ends where they are given or plain to see."""
    plain = read_plain(picture, start, goals)
    # A framed maze has been searched for breaks, and so has no seams.
    tiles = None if plain and plain.kind == "maze" and len(plain.gaps()) == DOORS else find_tiles(picture)
    if tiles and tiles.has_seams:
        return tiles.read(start, goals)
    if plain and _holds(plain, start, goals):
        return plain
    if (bitmap := read_map(picture, start, goals)) and _holds(bitmap, start, goals):
        return bitmap
    if tiles and not (reading := tiles.read(start, goals)).doubt:
        return reading
    return read_photo(picture, start, goals)


def _holds(bitmap: Bitmap, start: Position | None, goals: list[Position]) -> bool:
    """Whether a reading pixel for pixel passes the final check. A grid of cells needs none."""
    if bitmap.kind == "cells":
        return True
    ends = [*([start] if start else bitmap.starts), *(goals or bitmap.goals)]
    if any(bitmap.walls[end] for end in ends):
        return False
    if not (start or goals) and ends:
        # Marks that have little floor are clip art, or the buttons of a window.
        least = min(reached(~bitmap.walls, [end]) for end in (ends[0], ends[-1]))
        if least < POCKET or (bitmap.kind == "map" and reached(~bitmap.walls, ends) < MAP_PARTS):
            return False
    if len(ends) < 2:  # then the gaps in its frame are the rest
        ends += [tuple(gap[0]) for gap in bitmap.gaps()]
    try:
        verify(bitmap.walls, bitmap.walls, ends, TWO_PARTS if bitmap.kind == "maze" else MAP_PARTS)
    except Unclear:
        return False
    return True

"""The objects of a map as outlines on the screen."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from mazekit.formats.tiled.tilesets import Tile
from mazekit.formats.tiled.tmx import Record, names, point, true_properties

if TYPE_CHECKING:
    from mazekit.formats.tiled.projection import Points, Projection
    from mazekit.formats.tiled.tilesets import Library

FLIPPED_ACROSS, FLIPPED_DOWN = 1 << 31, 1 << 30  # bits of a gid
SQUARE = np.array([0, 1, 1 + 1j, 1j, 0])
CIRCLE = (
    1 + 1j + np.exp(2j * np.pi * (np.arange(49) % 48) / 48)
) / 2  # in that square; it ends where it began


@dataclass(eq=False, repr=False)
class MapObject:
    names: set[str]  # its name and class, and its tile's class
    properties: set[str]  # those that are true, on it or on its tile
    position: complex  # where it stands
    outlines: list[Points]  # one that ends where it began is filled; a point or a text has none
    missing: str = ""  # its template, if that was not found


def read_object(record: Record, offset: complex, library: Library, projection: Projection) -> MapObject:
    record, tile = library.resolve(record)
    anchor, turn = offset + projection.on_screen(point(record)), _turn(record)
    if tile is None:
        tile, outline = Tile(), projection.on_screen(_outline(record))
        middle = _middle(outline)
        outlines = [outline] if outline.any() and "text" not in record else []
    else:
        middle, outlines = tile_outlines(record, tile, projection)
    position, outlines = anchor + turn * middle, [anchor + turn * outline for outline in outlines]
    if not all(np.isfinite(points).all() for points in (position, *outlines)):
        raise ValueError("an object has no finite position")
    properties = true_properties(record) | tile.properties
    return MapObject(names(record) | tile.names, properties, position, outlines, record.get("missing", ""))


def tile_outlines(record: Record, tile: Tile, projection: Projection) -> tuple[complex, list[Points]]:
    """The middle and the outlines of an object that shows a tile, measured from its anchor."""
    isometric = projection.orientation == "isometric"
    size = point(record, "width", "height") or tile.size
    alignment = tile.alignment.replace("unspecified", "bottom" if isometric else "bottomleft")
    anchor = complex(_share(alignment, "left", "right"), _share(alignment, "top", "bottom"))
    gid = int(record["gid"])

    def placed(points: Points) -> Points:
        """From shares of the picture's width and height, to pixels."""
        x = 1 - points.real if gid & FLIPPED_ACROSS else points.real
        y = 1 - points.imag if gid & FLIPPED_DOWN else points.imag
        return _stretched(x + 1j * y - anchor, size) + tile.offset

    middle, whole = placed(0.5 + 0.5j), placed(SQUARE)
    if isometric:  # the picture stands upright, and only its foot is on the ground
        middle += max(size.imag - projection.height, 0) / 2 * 1j
        whole = np.array([middle])
    if not (tile.shapes and tile.size.real and tile.size.imag):
        return middle, [whole]
    to_shares = complex(1 / tile.size.real, 1 / tile.size.imag)
    shapes = (point(shape) + _turn(shape) * _outline(shape) for shape in tile.shapes)
    return middle, [placed(_stretched(shape, to_shares)) for shape in shapes]


def _outline(record: Record) -> Points:
    """The outline of a shape before it is turned, measured from its x and y."""
    if corners := record.get("polygon"):
        return np.array([*map(point, corners), point(corners[0])])
    if corners := record.get("polyline"):
        return np.array([*map(point, corners)])
    return _stretched(CIRCLE if record.get("ellipse") else SQUARE, point(record, "width", "height"))


def _middle(points: Points) -> complex:
    return complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2


def _turn(record: Record) -> complex:
    """What to multiply a point by to give it the object's clockwise rotation."""
    return cmath.rect(1, math.radians(float(record.get("rotation", 0))))


def _stretched(points: Points, size: complex) -> Points:
    return points.real * size.real + 1j * points.imag * size.imag


def _share(alignment: str, near: str, far: str) -> float:
    return 0 if near in alignment else 1 if far in alignment else 0.5

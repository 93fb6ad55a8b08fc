"""Where a map's tiles lie on the screen. A point is a complex number, x + yj, with y downwards.

In every orientation the centres of the tiles form a lattice: they are the whole multiples of two steps. So
shapes are laid over a map in lattice coordinates, where all orientations look alike.
"""

from __future__ import annotations

import cmath
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from mazekit.formats.tiled.tmx import Record

Points = Any  # a complex number, or an array of them

ORIENTATIONS = "orthogonal", "oblique", "isometric", "staggered", "hexagonal"


class Projection:
    """Converts between the screen, the lattice, and Tiled's own x and y of a tile."""

    def __init__(self, document: Record) -> None:
        self.orientation = document.get("orientation", "orthogonal")
        if self.orientation not in ORIENTATIONS:
            raise MazeError(f"its orientation is {self.orientation}: choose from {', '.join(ORIENTATIONS)}")
        self.width = float(document.get("tilewidth", 1))
        self.height = float(document.get("tileheight", self.width))
        if not (0 < self.width < np.inf and 0 < self.height < np.inf):
            raise ValueError("its tiles have no size")
        self.is_hex = self.orientation == "hexagonal"
        self.is_staggered = self.is_hex or self.orientation == "staggered"  # alternate lines are shifted
        self.by_columns = self.is_staggered and document.get("staggeraxis") == "x"
        self.even = int(self.is_staggered and document.get("staggerindex") == "even")
        side = float(document.get("hexsidelength", 0)) if self.is_hex else 0
        self._origin, self._steps = self._lattice(side)

    def _lattice(self, side: float) -> tuple[complex, tuple[complex, complex]]:
        """On the screen, the centre of the lattice's first tile, and its two steps."""
        width, height = self.width, self.height
        if self.orientation == "isometric":
            return height / 2 * 1j, (complex(width, height) / 2, complex(-width, height) / 2)
        if not self.is_staggered:
            return complex(width, height) / 2, (width, height * 1j)
        if self.by_columns:  # the same as by rows, with x and y swapped
            width, height = height, width
        down_right = complex(width, height + side) / 2
        first, second = (complex(width), down_right) if self.is_hex else (down_right, down_right - width)
        origin = complex(width * (1 + self.even), height) / 2
        if self.by_columns:
            return _swapped(origin), (_swapped(first), _swapped(second))
        return origin, (first, second)

    def on_screen(self, points: Points) -> Points:
        """The points of objects. An isometric map measures them along its diagonal axes."""
        if self.orientation != "isometric":
            return points
        return (points.real * self._steps[0] + points.imag * self._steps[1]) / self.height

    def to_lattice(self, points: Points) -> Points:
        """Points on the screen, as so many of the first step and so many (imaginary) of the second."""
        first, second = self._steps
        points = points - self._origin
        return (_cross(points, second) + 1j * _cross(first, points)) / _cross(first, second)

    def nearest(self, points: Points) -> Points:
        """The centre of the tile that holds each of these lattice points."""
        if not self.is_hex:
            return _floor(points + (0.5 + 0.5j))
        corners = _floor(points) + np.reshape([0, 1, 1j, 1 + 1j], (4,) + (1,) * np.ndim(points))
        away = corners - points
        distances = np.abs(away.real + away.imag * cmath.rect(1, np.pi / 3))  # with the hexagons made regular
        return np.take_along_axis(corners, distances.argmin(axis=0)[np.newaxis], axis=0)[0]

    def tiles(self, centres: Points) -> Points:
        """Tiled's x and y for these centres in the lattice."""
        if not self.is_staggered:
            return centres
        a, b = centres.real, centres.imag
        halves, line = (2 * a + b, b) if self.is_hex else (a - b, a + b)
        tiles = (halves + self.even) // 2 + 1j * line
        return _swapped(tiles) if self.by_columns else tiles

    def centres(self, tiles: Points) -> Points:
        """The inverse of `tiles`."""
        if not self.is_staggered:
            return tiles
        tiles = _swapped(tiles) if self.by_columns else tiles
        line = tiles.imag
        halves = 2 * tiles.real + (line + self.even) % 2 - self.even
        if self.is_hex:
            return (halves - line) / 2 + 1j * line
        return (line + halves) / 2 + 1j * (line - halves) / 2

    def stagger(self, corner: complex) -> str | None:
        """The name of a hex map's stagger, when this tile is its first."""
        if not self.is_hex:
            return None
        first = int(corner.real if self.by_columns else corner.imag)
        return f"{'even' if (first + self.even) % 2 else 'odd'}-{'q' if self.by_columns else 'r'}"


def _swapped(points: Points) -> Points:
    return points.imag + 1j * points.real


def _floor(points: Points) -> Points:
    return np.floor(points.real) + 1j * np.floor(points.imag)


def _cross(one: Points, other: Points) -> Points:
    return one.real * other.imag - one.imag * other.real

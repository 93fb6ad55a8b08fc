"""Hexagons, in rows or in columns of which every other one is shifted by half a room."""

import math

import numpy as np

from mazekit.layouts.tilings.tiling import Indices, Points, Tiling

STAGGERS = "odd-r", "even-r", "odd-q", "even-q"  # which rows (r) or columns (q) are shifted
SIDE = 1 / math.sqrt(3)
MOVES = (-1, 0), (0, 1), (1, 0), (1, -1), (0, -1), (-1, -1)  # from a row that is not shifted
SPOKES = np.array([0, 1, 1, 0, -1, -1]) / 2 + np.array([-2, -1, 1, 2, 1, -1]) * (SIDE / 2 * 1j)


class Hexagons(Tiling):
    """They stand on a corner. The odd rows lie half a room to the right, or else the `even` ones do."""

    rooms_name = "hex rooms"
    sides = "NE", "E", "SE", "SW", "W", "NW"
    spacing = complex(1, 1.5 * SIDE)
    period = 2, 1
    corridor = SIDE
    inset = 0.1  # its doors are narrow already

    def __init__(self, rows: int, cols: int, even: bool = False) -> None:
        super().__init__(rows, cols)
        self.even = even

    @property
    def size(self) -> complex:
        return complex(self.cols + (self.even or self.rows > 1) / 2, self.rows * self.spacing.imag + SIDE / 2)

    def beyond(self, row: Indices, col: Indices, side: int) -> tuple[Indices, Indices]:
        down, right = MOVES[side]
        return row + down, col + (right + self._shifted(row) if down else right)

    def centres(self, row: Indices, col: Indices) -> Points:
        return col + (1 + self._shifted(row)) / 2 + (SIDE + row * self.spacing.imag) * 1j

    def spokes(self, row: Indices, col: Indices) -> Points:
        return SPOKES

    def locate(self, points: Points) -> tuple[Indices, Indices]:
        """A point lies in the nearest room of the row above it or of the row below."""
        above = np.floor((points.imag - SIDE) / self.spacing.imag).astype(int)
        rows = np.stack([above, above + 1])
        cols = np.floor(points.real - self._shifted(rows) / 2).astype(int)
        upper, lower = np.abs(self.centres(rows, cols) - points)
        return np.where(upper <= lower, *rows), np.where(upper <= lower, *cols)

    def _shifted(self, row: Indices) -> Indices:
        return (row + self.even) % 2


class FlatHexagons(Tiling):
    """They lie on a side, and the odd or `even` columns are lower: `Hexagons` with x and y exchanged."""

    rooms_name = Hexagons.rooms_name
    sides = "N", "NE", "SE", "S", "SW", "NW"
    spacing = complex(1.5 * SIDE, 1)
    period = 1, 2
    corridor = SIDE

    def __init__(self, rows: int, cols: int, even: bool = False) -> None:
        super().__init__(rows, cols)
        self._upright = Hexagons(cols, rows, even)

    @property
    def size(self) -> complex:
        return complex(_transposed(self._upright.size))

    def beyond(self, row: Indices, col: Indices, side: int) -> tuple[Indices, Indices]:
        # North is the upright tiling's west, and the sides go round the other way.
        return self._upright.beyond(col, row, (Hexagons.sides.index("W") - side) % 6)[::-1]

    def centres(self, row: Indices, col: Indices) -> Points:
        return _transposed(self._upright.centres(col, row))

    def spokes(self, row: Indices, col: Indices) -> Points:
        return _transposed(SPOKES[::-1])

    def locate(self, points: Points) -> tuple[Indices, Indices]:
        return self._upright.locate(_transposed(points))[::-1]


def _transposed(points: Points) -> Points:
    return np.conj(points) * 1j

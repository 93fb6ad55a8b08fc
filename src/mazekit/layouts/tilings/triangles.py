"""Triangles. The first points up, and has no north side; its neighbours point down, and have no south."""

import math

import numpy as np

from mazekit.errors import MazeError
from mazekit.layouts.tilings.tiling import Indices, Points, Tiling

HALF_BASE, HEIGHT = math.sqrt(3) / 2, 1.5
POINTING_UP = np.array([-1j, -1j, HALF_BASE + 0.5j, -HALF_BASE + 0.5j])
POINTING_DOWN = np.array([-HALF_BASE - 0.5j, HALF_BASE - 0.5j, 1j, 1j])


class Triangles(Tiling):
    rooms_name = "triangles"
    sides = "N", "E", "S", "W"
    spacing = complex(HALF_BASE, HEIGHT)
    period = 2, 2
    weaves = False

    def __init__(self, rows: int, cols: int) -> None:
        if cols < 2:
            raise MazeError("triangles in one column touch only at their corners: give 2 or more columns")
        super().__init__(rows, cols)

    @property
    def size(self) -> complex:
        return complex((self.cols + 1) * HALF_BASE, self.rows * HEIGHT)

    def beyond(self, row: Indices, col: Indices, side: int) -> tuple[Indices, Indices]:
        down = (row + col) & 1  # 1 where it points down
        match self.sides[side]:
            case "N":
                return row - down, col
            case "S":
                return row + 1 - down, col
            case east_or_west:
                return row, col + (1 if east_or_west == "E" else -1)

    def centres(self, row: Indices, col: Indices) -> Points:
        return (col + 1) * HALF_BASE + (row * HEIGHT + 1 - (row + col) % 2 / 2) * 1j

    def spokes(self, row: Indices, col: Indices) -> Points:
        return np.where((row + col)[:, None] % 2, POINTING_DOWN, POINTING_UP)

    def locate(self, points: Points) -> tuple[Indices, Indices]:
        """A point lies in the nearer of the two rooms of its row whose centres it is between."""
        row = np.floor(points.imag / HEIGHT).astype(int)
        right = np.floor(points.real / HALF_BASE).astype(int)
        nearer = np.abs(self.centres(row, right) - points) <= np.abs(self.centres(row, right - 1) - points)
        return row, np.where(nearer, right, right - 1)

"""Squares."""

import numpy as np

from mazekit.layouts.tilings.tiling import Indices, Points, Tiling

MOVES = (-1, 0), (0, 1), (1, 0), (0, -1)
SPOKES = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2


class Squares(Tiling):
    rooms_name = "rooms"
    sides = "N", "E", "S", "W"

    @property
    def size(self) -> complex:
        return complex(self.cols, self.rows)

    def beyond(self, row: Indices, col: Indices, side: int) -> tuple[Indices, Indices]:
        down, right = MOVES[side]
        return row + down, col + right

    def centres(self, row: Indices, col: Indices) -> Points:
        return col + 0.5 + (row + 0.5) * 1j

    def spokes(self, row: Indices, col: Indices) -> Points:
        return SPOKES

    def locate(self, points: Points) -> tuple[Indices, Indices]:
        return np.floor(points.imag).astype(int), np.floor(points.real).astype(int)

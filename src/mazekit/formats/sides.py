"""Rooms that are given by their four sides, as bits."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.draft import Draft
from mazekit.layouts.grid import check_size

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
SIDES = {
    NORTH: np.s_[:-1:2, 1::2],
    EAST: np.s_[1::2, 2::2],
    SOUTH: np.s_[2::2, 1::2],
    WEST: np.s_[1::2, :-1:2],
}


def from_bits(format: str, bits: NDArray[np.uint8]) -> Draft:
    """The one conversion from rooms' walls to blocks."""
    rows, cols = bits.shape
    check_size(2 * rows + 1, 2 * cols + 1)
    if cause := disagreement(bits):
        raise MazeError(
            f"{cause}: the file is damaged, or its sides are not in the order of the {format} format"
        )
    walls = np.zeros((2 * rows + 1, 2 * cols + 1), bool)
    for bit, side in SIDES.items():
        walls[side] = bits & bit
    walls[::2, ::2] = True
    return Draft(format, walls, "each room's four sides", thin=True)


def packed(sides: ArrayLike) -> NDArray[np.uint8]:
    """The bits of rooms, from whether each has its north, east, south and west side."""
    north, east, south, west = np.asarray(sides, np.uint8)
    bits: NDArray[np.uint8] = north * NORTH + east * EAST + south * SOUTH + west * WEST
    return bits


def disagreement(bits: NDArray[np.uint8]) -> str:
    """In words, the first two neighbours of which only one has the wall between them, if there are any."""
    rows, cols = bits.shape
    for (down, right), near, far in ((0, 1), EAST, WEST), ((1, 0), SOUTH, NORTH):
        differ = (bits[: rows - down, : cols - right] & near > 0) != (bits[down:, right:] & far > 0)
        if differ.any():
            row, col = divmod(int(differ.argmax()), differ.shape[1])
            return f"rooms {row, col} and {row + down, col + right} disagree about the wall between them"
    return ""


def arranged(first: NDArray[Any], second: NDArray[Any], values: NDArray[Any]) -> NDArray[Any]:
    """A grid with each value at its two coordinates, from 0. Every room must be listed once."""
    rows, cols = int(first.max()) + 1, int(second.max()) + 1
    whole = min(first.min(), second.min()) >= 0 and rows * cols == len(values)
    if not whole or np.bincount(first * cols + second).max() > 1:
        raise MazeError(f"its {len(values)} entries do not list each of {rows} x {cols} rooms once: fix it")
    grid = np.empty((rows, cols), values.dtype)
    grid[first, second] = values
    return grid

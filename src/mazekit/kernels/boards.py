"""Walls as bits, so that a word holds 64 cells of a row or of a column. boards.pxd gives the C types."""

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels.terrain import Terrain

ALL = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)


class BitBoards:
    """A map in squares of 64 x 64 cells, so many `down` and `across`. Each is read only when it is needed.

    First come the words of the rows: one for each row's first 64 cells, then one for each row's next 64.
    So the lines on either side of a word are the words beside it. From `columns` on, the columns are alike.
    """

    def __init__(self, squares: int) -> None:
        self.bits: Any = np.empty(128 * squares, np.ulonglong).data
        self.ready: Any = np.empty(2 * squares, np.uint8).data  # for each 64 words
        self.walls: Any = None

    def turn_to(self, terrain: Terrain) -> cython.int:
        """Forget what was read, unless it was of these very walls."""
        if self.walls is not terrain.walls:
            self.walls = terrain.walls
            self.down, self.across = (terrain.size // terrain.width + 63) // 64, (terrain.width + 63) // 64
            self.columns = 64 * self.down * self.across
            ready: cython.uchar[::1] = self.ready
            for square in range(2 * self.down * self.across):
                ready[square] = False
        return 0

    def load(self, terrain: Terrain, word: cython.Py_ssize_t) -> cython.void:
        """Read the square that this word is part of."""
        if self.ready[word >> 6]:
            return
        row: cython.Py_ssize_t = (word >> 6) % self.down
        col: cython.Py_ssize_t = (word >> 6) // self.down
        if word >= self.columns:
            row, col = ((word - self.columns) >> 6) // self.across, ((word - self.columns) >> 6) % self.across
        rows_at: cython.Py_ssize_t = 64 * (col * self.down + row)
        columns_at: cython.Py_ssize_t = self.columns + 64 * (row * self.across + col)
        self.ready[rows_at >> 6] = self.ready[columns_at >> 6] = True
        # Eight rows at once give a byte for each column. Those bytes are then sorted into columns.
        lines = cython.declare(cython.ulonglong[64])
        pitch: cython.Py_ssize_t = terrain.width // 8
        last: cython.Py_ssize_t = len(terrain.words) - 1
        for band in range(8):
            first: cython.Py_ssize_t = (64 * row + 8 * band) * pitch + 8 * col
            # What lies past the border is never looked at, so any other cells may stand there.
            if first + 7 * pitch + 7 <= last:
                for i in range(8):
                    lines[8 * band + i] = stacked(terrain, first + i, pitch, -1)
            else:
                for i in range(8):
                    lines[8 * band + i] = stacked(terrain, first + i, pitch, last) if first + i <= last else 0
        swap_corners(lines, 8)
        swap_corners(lines, 16)
        swap_corners(lines, 32)
        for i in range(8):
            for line in range(8):
                self.bits[columns_at + 8 * line + i] = lines[8 * i + line]
        for line in range(64):
            lines[line] = self.bits[columns_at + line]
        swap_corners(lines, 1)  # written out, so that the compiler knows each side
        swap_corners(lines, 2)
        swap_corners(lines, 4)
        swap_corners(lines, 8)
        swap_corners(lines, 16)
        swap_corners(lines, 32)
        for line in range(64):
            self.bits[rows_at + line] = lines[line]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def stacked(
    terrain: Terrain, word: cython.Py_ssize_t, pitch: cython.Py_ssize_t, last: cython.Py_ssize_t
) -> cython.ulonglong:
    """A word of the grid and the seven below it, each in its own bit of every byte.

    None is read past the `last`, unless that is negative.
    """
    bits: cython.ulonglong = 0
    for i in range(8):
        bits |= terrain.words[word + i * pitch if last < 0 else min(word + i * pitch, last)] << i
    return bits


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def swap_corners(lines: cython.p_ulonglong, side: cython.Py_ssize_t) -> cython.void:
    """In each square of twice this side, swap the top right and bottom left quarters.

    Done for every power of two, that turns rows into columns.
    """
    one: cython.ulonglong = 1
    left: cython.ulonglong = ALL // ((one << side) + 1)  # runs of so many ones and zeros in turn
    for square in range(32 // side):
        for top in range(2 * side * square, 2 * side * square + side):
            differences: cython.ulonglong = (lines[top] >> side ^ lines[top + side]) & left
            lines[top] ^= differences << side
            lines[top + side] ^= differences

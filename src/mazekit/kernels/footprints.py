"""Where a traveller that is larger than one cell cannot stand."""

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Ints, Volume
else:
    from mazekit.kernels._inputs import Ints, Volume


@cython.final
@cython.cclass
class Stamper:
    """Keeps `blocked` true round each of the `walls`. Both are arrays of bytes, by floor, row and column.

    The shape to stamp round a wall is a list of horizontal runs: the floors and the rows from the wall to
    the run, and the columns to its two ends. `runs` has one list for walls in even rows, and one for odd.
    """

    walls: Volume
    blocked: cython.uchar[:, :, :]
    runs: cython.int[:, :, ::1]
    reach: cython.int  # of the stamp, along any axis
    low: cython.int[3]  # the box that is being worked out
    high: cython.int[3]
    free: cython.int[:, ::1]  # how many cells of the box each row has left to block
    edges: cython.int[::1]  # the columns at which one row's stretches of wall begin and end

    def __init__(self, walls: Any, blocked: Any, runs: Any, reach: int) -> None:
        self.walls, self.blocked, self.runs, self.reach = walls, blocked, runs, reach
        self.low, self.high = [0] * 3, [0] * 3
        self.free, self.edges = np.empty(walls.shape[:2], np.intc), np.empty(walls.shape[2] + 1, np.intc)

    def refresh(self, firsts: Ints, lasts: Ints) -> None:
        """Work `blocked` out again, wherever the walls in some boxes can reach.

        Each box has three numbers in `firsts`, and three in `lasts`.
        """
        with cython.nogil:
            for box in range(len(firsts) // 3):
                for axis in range(3):
                    self.low[axis] = max(firsts[3 * box + axis] - self.reach, 0)
                    self.high[axis] = min(lasts[3 * box + axis] + self.reach + 1, self.blocked.shape[axis])
                self.refresh_box()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def refresh_box(self) -> cython.void:
        for floor in range(self.low[0], self.high[0]):
            for row in range(self.low[1], self.high[1]):
                self.free[floor, row] = self.high[2] - self.low[2]
                for col in range(self.low[2], self.high[2]):
                    self.blocked[floor, row, col] = 0
        for floor in range(self.first(0), self.end(0)):
            for row in range(self.first(1), self.end(1)):
                count: cython.Py_ssize_t = self.find_edges(floor, row)
                if count:
                    self.stamp(floor, row, count)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def first(self, axis: cython.int) -> cython.Py_ssize_t:
        """The first index along an axis at which a wall can reach the box."""
        return max(self.low[axis] - self.reach, 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def end(self, axis: cython.int) -> cython.Py_ssize_t:
        return min(self.high[axis] + self.reach, self.walls.shape[axis])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find_edges(self, floor: cython.Py_ssize_t, row: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Fill in `edges` for a row, and give their number."""
        count: cython.Py_ssize_t = 0
        for col in range(self.first(2), self.end(2)):
            if (self.walls[floor, row, col] != 0) != count & 1:
                self.edges[count] = col
                count += 1
        self.edges[count] = self.end(2)
        return count + (count & 1)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def stamp(
        self, floor: cython.Py_ssize_t, row: cython.Py_ssize_t, count: cython.Py_ssize_t
    ) -> cython.void:
        """Stamp the shape along a row's walls. Large stamps overlap, so it skips what is known to be done."""
        for run in range(self.runs.shape[1]):
            to_floor: cython.Py_ssize_t = floor + self.runs[row & 1, run, 0]
            to_row: cython.Py_ssize_t = row + self.runs[row & 1, run, 1]
            in_box: cython.bint = (
                self.low[0] <= to_floor < self.high[0] and self.low[1] <= to_row < self.high[1]
            )
            if not (in_box and self.free[to_floor, to_row]):
                continue
            done: cython.Py_ssize_t = self.low[2]
            blocked_now: cython.int = 0
            for edge in range(0, count, 2):
                first: cython.Py_ssize_t = max(self.edges[edge] + self.runs[row & 1, run, 2], done)
                done = max(min(self.edges[edge + 1] + self.runs[row & 1, run, 3], self.high[2]), done)
                for col in range(first, done):
                    blocked_now += not self.blocked[to_floor, to_row, col]
                    self.blocked[to_floor, to_row, col] = 1
            self.free[to_floor, to_row] -= blocked_now

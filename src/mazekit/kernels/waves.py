"""Dijkstra for small whole costs and no diagonals (Dial, 1969), with one byte for all it knows of a cell.

Every way into a cell costs the same, so when cells spread in order the first way is the best. The byte holds
the cost until then, and the way back after. It has no estimate and reads the whole map first, but for each
cell it takes a quarter of the time of buckets.py.
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels import _marks, heed_signals

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes
    from cython.cimports.mazekit.kernels.paths import trace_back
    from cython.cimports.mazekit.kernels.ring import Ring
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Bytes
    from mazekit.kernels.paths import trace_back
    from mazekit.kernels.ring import Ring
    from mazekit.kernels.terrain import Terrain

WALL = cython.declare(cython.uchar, _marks.WALL)
REACHED = cython.declare(cython.uchar, _marks.REACHED)
PATIENCE = cython.declare(cython.Py_ssize_t, _marks.PATIENCE)
FAR = cython.declare(cython.double, float("inf"))
UNREACHED = cython.declare(cython.uchar, 3 * _marks.REACHED)  # above every mark; the cost is added to it
WAVE = cython.declare(cython.Py_ssize_t, 64)  # the most cells that spread together


@cython.final
@cython.cclass
class Waves:
    """The memory of one search at a time."""

    ring: Ring
    marks: cython.uchar[::1]

    def __init__(self, size: int) -> None:
        self.ring, self.marks = Ring(), np.empty(size, np.uint8).data

    @cython.ccall
    def load(self, terrain: Terrain) -> cython.bint:
        """Take in a map with costs in bytes, and say whether they fit above the marks."""
        marks: cython.uchar[::1] = self.marks
        grid: Bytes = terrain.grid
        costs: Bytes = terrain.byte_costs
        unreached: cython.uchar = UNREACHED
        wall: cython.uchar = WALL
        highest: cython.uchar = 0
        cell: cython.Py_ssize_t
        for cell in range(len(grid)):
            cost: cython.uchar = costs[cell]
            marks[cell] = wall if grid[cell] else (unreached + cost) & 255
            highest = max(highest, cost)
        return unreached + highest <= 255

    @cython.ccall
    def route(self, terrain: Terrain, start: cython.int, goal: cython.int) -> Any:
        """A cheapest path and its cost, or None."""
        self.ring.begin(0, 1, terrain.size, 0)
        self.ring.put_one(start, 0)
        self.marks[start] = WALL
        cost: cython.double = self.spread(terrain, goal) + terrain.cell_cost(goal)
        if self.marks[goal] >= UNREACHED:
            return None
        return trace_back(terrain, self.marks, goal, True), cost

    @cython.cfunc
    def spread(self, terrain: Terrain, goal: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Search until the goal is reached, and give the cost of the cell before it."""
        wave = cython.declare(cython.int[64])
        # Eight neighbours for each cell of a wave, and one to spare.
        cells = cython.declare(cython.int[513])
        ranks = cython.declare(cython.double[513])
        bytes_before = cython.declare(cython.int[513])
        marks: cython.uchar[::1] = self.marks
        offsets: cython.Py_ssize_t[4] = [-terrain.width, 1, terrain.width, -1]
        sides: cython.int = 0 if terrain.square else terrain.sides
        stride: cython.Py_ssize_t = terrain.stride
        unreached: cython.int = UNREACHED
        reached: cython.int = stride * REACHED
        unchecked: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        side: cython.int
        with cython.nogil:
            while marks[goal] >= unreached:
                taken: cython.Py_ssize_t = self.ring.take(wave, WAVE, False, FAR)
                if not taken:
                    break
                count: cython.Py_ssize_t = 0
                for i in range(0 if sides else taken):  # on the square grid
                    cell: cython.Py_ssize_t = wave[i]
                    for side in range(4):
                        ahead: cython.Py_ssize_t = cell + stride * offsets[side]
                        mark: cython.int = marks[ahead]
                        new: cython.int = mark >= unreached
                        if stride > 1:
                            new &= marks[cell + offsets[side]] >= unreached
                        cells[count], bytes_before[count] = ahead, mark
                        count += new
                        marks[ahead] = mark + (-new & (reached + 2 * side - mark))
                for i in range(taken if sides else 0):  # in any other array of tiles
                    cell = wave[i]
                    for side in range(sides):
                        ahead = cell + terrain.steps[(cell & 1) * sides + side]
                        mark = marks[ahead]
                        new = mark >= unreached
                        cells[count], bytes_before[count] = ahead, mark
                        count += new
                        marks[ahead] = mark + (-new & (reached + side - mark))
                for i in range(count):
                    ranks[i] = self.ring.level + bytes_before[i] - unreached
                self.ring.put(cells, ranks, count)
                unchecked += taken
                if unchecked > PATIENCE:
                    unchecked = 0
                    with cython.gil:
                        heed_signals()
            cost: cython.Py_ssize_t = self.ring.level
            self.ring.clear()
        return cost

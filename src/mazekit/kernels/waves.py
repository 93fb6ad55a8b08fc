"""Dijkstra for small whole costs and no diagonals (Dial, 1969), with one byte for all it knows of a cell.

Every way into a cell costs the same, so when cells spread in order the first way is the best. The byte holds
the cost until then, and the way back after. It has no estimate and reads the whole map first, but for each
cell it takes a quarter of the time of buckets.py.
"""

from array import array
from typing import Any

import cython
import numpy as np

from mazekit.kernels import _states, check_signals

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes, Ints
    from cython.cimports.mazekit.kernels.bucket_queue import BucketQueue
    from cython.cimports.mazekit.kernels.paths import trace_back
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Bytes, Ints
    from mazekit.kernels.bucket_queue import BucketQueue
    from mazekit.kernels.paths import trace_back
    from mazekit.kernels.terrain import Terrain

WALL = cython.declare(cython.uchar, _states.WALL)
REACHED = cython.declare(cython.uchar, _states.REACHED)
SIGNAL_INTERVAL = cython.declare(cython.Py_ssize_t, _states.SIGNAL_INTERVAL)
FAR = cython.declare(cython.double, float("inf"))
UNREACHED = cython.declare(cython.uchar, 3 * _states.REACHED)  # above every state; the cost is added to it
WAVE = cython.declare(cython.const[cython.Py_ssize_t], 64)  # the most cells that spread together
NO_COSTS = cython.declare(cython.double[::1], np.empty(0).data)


@cython.final
@cython.cclass
class Waves:
    """The memory of one search at a time."""

    queue: BucketQueue
    states: cython.uchar[::1]

    def __init__(self, size: int) -> None:
        self.queue, self.states = BucketQueue(), np.empty(size, np.uint8).data

    @cython.ccall
    def load(self, terrain: Terrain) -> cython.bint:
        """Take in a map, and say whether it can be searched: its costs must fit above the states."""
        if terrain.diagonal or not terrain.whole:
            return False
        states: cython.uchar[::1] = self.states
        grid: Bytes = terrain.grid
        costs: Bytes = grid if terrain.plain else terrain.byte_costs
        base: cython.uchar = UNREACHED + terrain.plain
        wall: cython.uchar = WALL
        highest: cython.uchar = 0
        for cell in range(terrain.size):
            cost: cython.uchar = costs[cell]
            states[cell] = wall if grid[cell] else (base + cost) & 255
            highest = max(highest, cost)
        return base + highest <= 255

    @cython.ccall
    def route(self, terrain: Terrain, start: cython.int, goal: cython.int) -> Any:
        """A cheapest path and its cost, or None."""
        cost: cython.double = self.spread(terrain, array("i", [start]), goal, NO_COSTS)
        if self.states[goal] >= UNREACHED:
            return None
        return trace_back(terrain, self.states, goal, True), cost + terrain.cell_cost(goal)

    def flood(self, terrain: Terrain, sources: Ints) -> Any:
        """The cost of reaching each cell from the nearest source."""
        costs = np.full(terrain.size, np.inf)
        self.spread(terrain, sources, 0, costs.data)
        return costs

    @cython.cfunc
    def spread(
        self, terrain: Terrain, sources: Ints, goal: cython.Py_ssize_t, costs: cython.double[::1]
    ) -> cython.Py_ssize_t:
        """Search until the goal is reached, and give the cost of the cell before it. Or fill in `costs`."""
        wave = cython.declare(cython.int[64])
        # Eight neighbours for each cell of a wave, and one to spare.
        cells = cython.declare(cython.int[513])
        ranks = cython.declare(cython.double[513])
        moves = cython.declare(cython.longlong[513])
        states: cython.uchar[::1] = self.states
        offsets: cython.Py_ssize_t[4] = [-terrain.width, 1, terrain.width, -1]
        sides: cython.int = 0 if terrain.square else terrain.sides
        # As locals, these need not be read again after each write.
        grid: Bytes = terrain.grid
        steps: Ints = terrain.steps if sides else sources
        gates: Ints = terrain.gates if sides else sources
        thin: cython.bint = terrain.thin
        stride: cython.Py_ssize_t = terrain.stride
        unreached: cython.int = UNREACHED
        reached: cython.int = stride * REACHED
        since_check: cython.Py_ssize_t = 0
        with cython.nogil:
            self.queue.begin(0, 1, terrain.size, 0)
            for i in range(len(sources)):
                self.queue.put_one(sources[i], 0)
                states[sources[i]] = WALL
            while not goal or states[goal] >= unreached:
                taken: cython.Py_ssize_t = self.queue.take(wave, WAVE, False, FAR)
                if not taken:
                    break
                for i in range(0 if goal else taken):
                    costs[wave[i]] = self.queue.level
                # First the steps to cells that are not yet reached are listed, with no write to wait for.
                found: cython.Py_ssize_t = 0
                for i in range(0 if sides else taken):  # on the square grid
                    cell: cython.Py_ssize_t = wave[i]
                    for side in range(4):
                        ahead: cython.Py_ssize_t = cell + stride * offsets[side]
                        new: cython.int = states[ahead] >= unreached
                        if stride > 1:
                            new &= states[cell + offsets[side]] >= unreached
                        moves[found] = ahead << 3 | 2 * side
                        found += new
                for i in range(taken if sides else 0):  # on any other layout
                    cell = wave[i]
                    first: cython.Py_ssize_t = (cell & terrain.step_mask) * sides
                    for side in range(sides):
                        ahead = cell + steps[first + side]
                        new = states[ahead] >= unreached
                        if thin:
                            new &= ~grid[gates[side] + (cell if 2 * side < sides else ahead)]
                        moves[found] = ahead << 3 | side
                        found += new
                count: cython.Py_ssize_t = 0
                for i in range(found):  # of two steps to one cell, the first counts
                    state: cython.int = states[moves[i] >> 3]
                    new = state >= unreached
                    cells[count], ranks[count] = moves[i] >> 3, self.queue.level + state - unreached
                    count += new
                    states[moves[i] >> 3] = state + (-new & (reached + (moves[i] & 7) - state))
                self.queue.put(cells, ranks, count)
                since_check += taken
                if since_check > SIGNAL_INTERVAL:
                    since_check = 0
                    with cython.gil:
                        check_signals()
            cost: cython.Py_ssize_t = self.queue.level
            self.queue.clear()
        return cost

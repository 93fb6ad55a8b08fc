"""Breadth-first from room to room, two cells a step, on a lattice: a grid with a post at every other corner.

It spreads from both ends, in one queue, until they meet. It does not branch on walls, which are a coin toss:
a table gives the steps through a room's open sides, and the queue grows by as many as there are.
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels import _states, check_signals
from mazekit.kernels.containers import doubled

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes
    from cython.cimports.mazekit.kernels.paths import new_path
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Bytes
    from mazekit.kernels.paths import new_path
    from mazekit.kernels.terrain import Terrain

# A room's state is a byte. At first it has a bit for each open side: north, east, south and west. Later it
# has the bit of the side that leads back, or none at a source, and the bit of the end that reached it.
SIDES = cython.declare(cython.const[cython.int], 15)
FROM_START = cython.declare(cython.const[cython.int], 16)
FROM_GOAL = cython.declare(cython.const[cython.int], 32)
WALL = cython.declare(cython.const[cython.int], 64)
COUNT = cython.declare(cython.int[16], [sides.bit_count() for sides in range(16)])
DOWN = cython.declare(cython.int[16], [(sides >> 2 & 1) - (sides & 1) for sides in range(16)])
RIGHT = cython.declare(cython.int[16], [(sides >> 1 & 1) - (sides >> 3) for sides in range(16)])

BATCH = cython.declare(cython.Py_ssize_t, 1024)  # rooms that are taken between looks at the queue's size
SIGNAL_INTERVAL = cython.declare(cython.Py_ssize_t, _states.SIGNAL_INTERVAL)
NO_COSTS = cython.declare(cython.double[::1], np.empty(0).data)


@cython.final
@cython.cclass
class Rooms:
    """The memory of one search at a time."""

    states: cython.uchar[::1]  # for each room
    queue: cython.longlong[::1]  # each entry is `steps << 38 | room << 8 | state`
    size: cython.Py_ssize_t  # of the queue
    across: cython.int  # rooms in a row
    onward: cython.longlong[64]  # for each set of open sides, what a step through each adds to an entry

    def __init__(self, size: int) -> None:
        self.states, self.queue = np.empty(size // 3, np.uint8).data, np.empty(8 * BATCH, np.longlong).data
        self.across = 0
        if not cython.compiled:
            self.onward = [0] * 64

    def route(self, terrain: Terrain, start: cython.Py_ssize_t, goals: list[Any]) -> Any:
        """A shortest path to the nearest goal, or None. All goals must be in rooms, or all in passages."""
        self.load(terrain)
        self.seed(terrain, start, FROM_START)
        goal: cython.Py_ssize_t
        for goal in goals:
            if goal == start:
                return np.array([divmod(start // terrain.stride, terrain.width)], np.intc) - 1
            self.seed(terrain, goal, FROM_GOAL)
        meeting: cython.longlong = self.spread(NO_COSTS)
        return self.path(terrain, meeting, start, goals) if meeting else None

    def flood(self, terrain: Terrain, source: cython.Py_ssize_t) -> Any:
        """The moves from one room to every position."""
        table = np.full((terrain.size // terrain.width, terrain.width), np.inf)
        rooms = table[1 - (terrain.posts >> 1) :: 2, 1 - (terrain.posts & 1) :: 2]
        steps = np.full(rooms.shape, np.inf)
        self.load(terrain)
        self.seed(terrain, source, FROM_START)
        self.spread(steps.reshape(-1).data)
        np.multiply(steps, 2 // terrain.stride, rooms)
        costs: cython.double[::1] = table.reshape(-1).data
        if terrain.stride == 2:
            return np.asarray(costs)
        # A passage is one move past the nearer of its rooms. In reading order that costs no cache miss.
        tolls: cython.double[2] = [1, float("inf")]  # what floor and wall add
        width: cython.Py_ssize_t = terrain.width
        with cython.nogil:
            for row in range(1, terrain.size // width - 1):
                among_posts: cython.int = row & 1 == terrain.posts >> 1
                step: cython.Py_ssize_t = width if among_posts else 1
                for cell in range(row * width + ((terrain.posts ^ among_posts) & 1), (row + 1) * width, 2):
                    costs[cell] = min(costs[cell - step], costs[cell + step]) + tolls[terrain.grid[cell]]
        return np.asarray(costs)

    @cython.cfunc
    def load(self, terrain: Terrain) -> cython.void:
        """Empty the queue, and give each room its first state."""
        states: cython.uchar[::1] = self.states
        grid: Bytes = terrain.grid
        width: cython.Py_ssize_t = terrain.width
        across: cython.Py_ssize_t = width // 2
        rows: cython.Py_ssize_t = terrain.size // width
        for row in range(1 - (terrain.posts >> 1), rows, 2):
            first: cython.Py_ssize_t = row // 2 * across
            if row == 0 or row == rows - 1:
                for i in range(across):
                    states[first + i] = WALL
                continue
            left: cython.Py_ssize_t = row * width + 1 - (terrain.posts & 1)
            for i in range(across):
                cell: cython.Py_ssize_t = left + 2 * i
                walls: cython.uchar = (
                    grid[cell - width] | grid[cell + 1] << 1 | grid[cell + width] << 2 | grid[cell - 1] << 3
                )
                states[first + i] = walls ^ SIDES | grid[cell] * WALL
        self.size = 0
        if self.across != across:
            self.across = across
            for sides in range(16):
                for place, side in enumerate([side for side in (1, 2, 4, 8) if sides & side]):
                    step = DOWN[side] * across + RIGHT[side]
                    self.onward[4 * sides + place] = (
                        (1 << 38) + (step << 8) + ((side << 2 | side >> 2) & SIDES)
                    )

    @cython.cfunc
    def seed(self, terrain: Terrain, cell: cython.longlong, end: cython.int) -> cython.int:
        """Queue an end's room. An end in a passage stands for the rooms on either side of it."""
        if self.size + 2 > len(self.queue):
            self.queue = doubled(self.queue)
        along: cython.Py_ssize_t = terrain.along(cell)
        self.queue[self.size] = room_of(terrain, cell - along) << 8 | end
        self.queue[self.size + 1] = room_of(terrain, cell + along) << 8 | end
        self.size += 1 + (along != 0)
        return 0

    @cython.cfunc
    def spread(self, costs: cython.double[::1]) -> cython.longlong:
        """Gives the entry at which the ends met, or 0. If `costs` is not empty, each room's goes there."""
        since_check: cython.Py_ssize_t = 0
        first: cython.Py_ssize_t = 0
        with cython.nogil:
            while first < self.size:
                if 2 * first > self.size:  # the rest moves to the front, which is in the cache
                    self.size -= first
                    for i in range(self.size):
                        self.queue[i] = self.queue[first + i]
                    first = 0
                since_check += BATCH
                if self.size + 4 * BATCH > len(self.queue) or since_check > SIGNAL_INTERVAL:
                    with cython.gil:
                        since_check = 0
                        check_signals()
                        if self.size + 4 * BATCH > len(self.queue):
                            self.queue = doubled(self.queue)
                first = self.take_batch(self.queue, self.states, costs, first)
                if first < 0:
                    return self.queue[~first]
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def take_batch(
        self,
        queue: cython.longlong[::1],
        states: cython.uchar[::1],
        costs: cython.double[::1],
        first: cython.Py_ssize_t,
    ) -> cython.Py_ssize_t:
        """Gives the place of the next entry to take; or the complement of that at which the ends met."""
        steps = cython.declare(cython.longlong[4])
        size: cython.Py_ssize_t = self.size
        stop: cython.Py_ssize_t = first + BATCH
        while first < min(size, stop):
            entry: cython.longlong = queue[first]
            room: cython.Py_ssize_t = entry >> 8 & 0x3FFFFFFF
            state: cython.longlong = states[room]
            if (state | entry) & (FROM_START | FROM_GOAL) == FROM_START | FROM_GOAL:
                return ~first
            fresh: cython.longlong = (state - FROM_START) >> 63  # all ones, if it is not yet reached
            states[room] = state ^ (state ^ entry) & fresh & 255
            if len(costs) and fresh:
                costs[room] = entry >> 38
            sides: cython.Py_ssize_t = state & ~entry & fresh
            for k in range(4):
                steps[k] = self.onward[4 * sides + k]
            for k in range(4):
                queue[size + k] = (entry & ~SIDES) + steps[k]
            first, size = first + 1, size + COUNT[sides]
        self.size = size
        return first

    @cython.cfunc
    def path(self, terrain: Terrain, meeting: cython.longlong, start: cython.int, goals: list[Any]) -> Any:
        """Walk back to both ends at once, from the room where they met."""
        states: cython.uchar[::1] = self.states
        width: cython.int = terrain.width
        room: cython.int = meeting >> 8 & 0x3FFFFFFF
        # The start's rooms come first in each wave. So if it made the meeting, the goal is a step nearer.
        by_start: cython.int = meeting & FROM_START != 0
        steps: cython.Py_ssize_t = meeting >> 38
        run: cython.int = 2 // terrain.stride  # the positions in a step
        before: cython.Py_ssize_t = run * steps + (terrain.along(start) != 0)
        after: cython.Py_ssize_t = run * (steps - by_start) + (terrain.along(goals[0]) != 0)
        path: cython.int[:, ::1]
        path = positions = new_path(before + after + 1, 2)
        back: cython.int = (meeting if by_start else states[room]) & SIDES
        on: cython.int = (states[room] if by_start else meeting) & SIDES
        path[before, 0] = (room // self.across * 2 + 1 - (terrain.posts >> 1)) // terrain.stride - 1
        path[before, 1] = (room % self.across * 2 + 1 - (terrain.posts & 1)) // terrain.stride - 1
        offsets = cython.declare(cython.int[16])
        for i in range(16):
            offsets[i] = DOWN[i] * self.across + RIGHT[i]
        last: cython.int = room
        row: cython.int = path[before, 0]
        last_row: cython.int = row
        col: cython.int = path[before, 1]
        last_col: cython.int = col
        for i in range(steps):
            for k in range(1, run + 1):
                row, col = row + DOWN[back], col + RIGHT[back]
                path[before - run * i - k, 0], path[before - run * i - k, 1] = row, col
            for k in range(1, run + 1 if on else 0):
                last_row, last_col = last_row + DOWN[on], last_col + RIGHT[on]
                path[before + run * i + k, 0], path[before + run * i + k, 1] = last_row, last_col
            room, last = room + offsets[back], last + offsets[on]
            back, on = states[room] & SIDES, states[last] & SIDES if on else 0
        last = (last_row + 1) * width + last_col + 1
        if terrain.along(start):
            path[0, 0], path[0, 1] = start // width - 1, start % width - 1
        goal: cython.int
        for goal in goals:
            if terrain.along(goal) == max(goal - last, last - goal) != 0:
                path[before + after, 0], path[before + after, 1] = goal // width - 1, goal % width - 1
        return positions


@cython.cfunc
@cython.inline
def room_of(terrain: Terrain, cell: cython.Py_ssize_t) -> cython.longlong:
    return cell // terrain.width // 2 * (terrain.width // 2) + cell % terrain.width // 2

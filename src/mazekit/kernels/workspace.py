"""The way in to the fast searches: check a query's ends, borrow memory, and run the kernel that suits."""

from typing import Any

import cython
import numpy as np

from mazekit.kernels.buckets import Buckets
from mazekit.kernels.jumps import JumpPointSearch
from mazekit.kernels.landmarks import GraphSearch
from mazekit.kernels.rooms import Rooms
from mazekit.kernels.tiles import Tiles
from mazekit.kernels.waves import Waves

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Ints
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Ints
    from mazekit.kernels.terrain import Terrain

# Maps of up to so many cells share their workspaces. A larger one has its own, which go when it goes.
SHARED_SIZE = cython.declare(cython.const[cython.Py_ssize_t], 1 << 20)
# On a prepared map, so many queries are still faster than one search for the nearest of their goals.
FEW_GOALS = cython.declare(cython.const[cython.Py_ssize_t], 16)
# Some kernels first copy the grid, which takes as long as searching a cell in so many.
COPY_SPEED = cython.declare(cython.const[cython.Py_ssize_t], 256)
# Where one cell in so many is a wall by itself, jumps are so short that plain A* is faster.
SPECKLED = cython.declare(cython.const[cython.Py_ssize_t], 22)
SAMPLES = cython.declare(cython.const[cython.Py_ssize_t], 127)  # words of the grid, from which that is judged
# So few cells are searched in the time of reading them as bits.
TINY = cython.declare(cython.const[cython.Py_ssize_t], 256)

shared: list[Any] = []


@cython.final
@cython.cclass
class Workspace:
    """Memory for one query at a time, on any map. Each kernel clears only what it touched."""

    kernels: dict[Any, Any]  # for each class that has been needed, a capacity and an instance

    def __init__(self) -> None:
        self.kernels = {}

    @cython.cfunc
    def kernel(self, kind: Any, size: cython.Py_ssize_t) -> Any:
        """This workspace's search of one class, with at least this capacity."""
        held = self.kernels.get(kind)
        if held is None or held[0] < size:
            held = self.kernels[kind] = size, kind(size)
        return held[1]

    @cython.cfunc
    def to_one(self, terrain: Terrain, start: cython.Py_ssize_t, goal: cython.Py_ssize_t) -> Any:
        """A cheapest path and its cost, or None."""
        if terrain.regions is not None and terrain.regions[start] != terrain.regions[goal]:
            return None
        if start == goal:
            return np.array([terrain.layout.position(start)], np.intc), 0.0
        if terrain.graph is not None:
            return self.kernel(GraphSearch, terrain.graph.nodes).route(terrain, start, goal)
        apart: cython.double = steps_apart(terrain, start, goal)
        far: cython.bint = COPY_SPEED * apart * apart > terrain.size
        # Where most costs are above the lowest, an estimate does little; and rooms in a table have none.
        blind: cython.bint = terrain.typical_cost > terrain.min_cost or terrain.thin
        if far and blind and not terrain.landmark_count and terrain.whole and not terrain.diagonal:
            waves = self.kernel(Waves, terrain.size)
            if waves.load(terrain):
                return waves.route(terrain, start, goal)
        tiny: cython.bint = terrain.size <= TINY and terrain.diagonal and terrain.posts < 0
        if tiny or not (terrain.square and terrain.plain) or terrain.cuts_corners:
            return self.kernel(Buckets, terrain.size).route(terrain, start, goal)
        if terrain.posts >= 0 and far:
            return self.through_rooms(terrain, start, [goal])
        terrain.read_words()
        if terrain.posts >= 0 or not terrain.diagonal:  # between posts no diagonal step is possible
            tiles = self.kernel(Tiles, squares(terrain, 8) + terrain.width // 4)  # with two spare rows
            return counted(tiles.route(terrain, start, goal))
        # A large map's buckets may have to be made first, which only a route across it repays.
        if (apart * apart > terrain.size or (far and terrain.size <= SHARED_SIZE)) and is_speckled(terrain):
            return self.kernel(Buckets, terrain.size).route(terrain, start, goal)
        return self.kernel(JumpPointSearch, squares(terrain, 64)).route(terrain, start, goal)

    @cython.cfunc
    def to_nearest(self, terrain: Terrain, start: cython.Py_ssize_t, goals: Any) -> Any:
        if terrain.regions is not None:
            goals = goals[np.asarray(terrain.regions).take(goals) == terrain.regions[start]]
        if len(goals) <= (1 if terrain.graph is None else FEW_GOALS):
            best = None
            for goal in goals.tolist():
                found = self.to_one(terrain, start, goal)
                if best is None or found[1] < best[1]:
                    best = found
            return best
        # If only some goals are in passages, the nearest room may not lead to the nearest goal.
        if terrain.is_lattice() and terrain.in_passages(goals.data) in (0, len(goals)):
            return self.through_rooms(terrain, start, goals.tolist())
        return self.kernel(Buckets, terrain.size).route_to_nearest(terrain, start, goals.data)

    @cython.cfunc
    def through_rooms(self, terrain: Terrain, start: cython.Py_ssize_t, goals: Any) -> Any:
        return counted(self.kernel(Rooms, terrain.size).route(terrain, start, goals))


def route(terrain: Terrain, start: Any, goal: Any) -> Any:
    """A cheapest route to one goal or the nearest of several: its path, its cost, and the ends' cells.

    With no route the cost is None. Gives None for ends that are not plainly positions on the floor.
    """
    first: cython.Py_ssize_t = terrain.cell(start)
    last: cython.Py_ssize_t = terrain.cell(goal)
    if not last and type(goal) is tuple and len(goal) == 1:  # as a maze has its one goal
        last = terrain.cell(goal[0])
    goals = last if last else terrain.cells(goal)
    if terrain.grid[first] or (
        terrain.grid[last] if last else goals is None or not on_floor(terrain, goals.data)
    ):
        return None
    if terrain.idle is None:
        terrain.idle = shared if terrain.size <= SHARED_SIZE else []
    idle: list[Any] = terrain.idle
    workspace: Workspace
    try:
        workspace = idle.pop()
    except IndexError:
        workspace = Workspace()
    found = workspace.to_one(terrain, first, last) if last else workspace.to_nearest(terrain, first, goals)
    idle.append(workspace)  # but not after an interruption, which leaves it uncleared
    if found is None:
        return np.empty((0, terrain.axes), np.intc), None, (first, goals)
    return found[0], found[1], (first, goals)


@cython.cfunc
@cython.inline
def steps_apart(terrain: Terrain, start: cython.int, goal: cython.int) -> cython.double:
    """The steps along the axes between two cells."""
    if terrain.square:
        width: cython.int = terrain.width
        return abs(start // width - goal // width) + abs(start % width - goal % width)
    apart: cython.double = 0
    first: cython.int = terrain.first_cell
    for axis in range(terrain.axes):
        stride: cython.int = terrain.strides[axis]
        length: cython.int = terrain.padded_lengths[axis]
        apart += abs((start - first) // stride % length - (goal - first) // stride % length)
    return apart


@cython.cfunc
def on_floor(terrain: Terrain, cells: Ints) -> cython.bint:
    for i in range(len(cells)):
        if terrain.grid[cells[i]]:
            return False
    return len(cells) > 0


@cython.cfunc
def is_speckled(terrain: Terrain) -> cython.bint:
    """Whether many walls are single cells, by a sample of the grid."""
    across: cython.Py_ssize_t = terrain.width // 8
    inner: cython.ulonglong = 0x0001010101010100  # the six cells of a word that have both neighbours in it
    specks: cython.ulonglong = 0  # a count in each byte
    for i in range(SAMPLES):
        word: cython.Py_ssize_t = across + i * (len(terrain.words) - 2 * across) // SAMPLES
        walls: cython.ulonglong = terrain.words[word]
        specks += (
            inner
            & walls
            & ~(walls << 8 | walls >> 8 | terrain.words[word - across] | terrain.words[word + across])
        )
    count: cython.Py_ssize_t = 0
    for i in range(8):
        count += specks >> 8 * i & 255
    return count * SPECKLED > 6 * SAMPLES


@cython.cfunc
def squares(terrain: Terrain, side: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """How many squares of this side cover the grid."""
    return (terrain.size // terrain.width + side - 1) // side * ((terrain.width + side - 1) // side)


@cython.cfunc
def counted(path: Any) -> Any:
    return None if path is None else (path, float(len(path) - 1))

"""What a `Router` works out beforehand: the regions, and where it can, a graph with landmarks."""

from __future__ import annotations

from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.kernels import LONG_BUFFER, call
from mazekit.kernels.buckets import Buckets
from mazekit.kernels.corridors import Corridors
from mazekit.kernels.landmarks import LONGEST, MAX_LANDMARKS, Graph, GraphSearch
from mazekit.kernels.subgoals import Subgoals
from mazekit.model.cells import exits_of, floor_cells, label_regions

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.kernels.terrain import Terrain
    from mazekit.model.maze import Maze

BYTES_A_CELL = 39.3  # all that a prepared map may take; landmarks get what the rest leaves
BYTES_A_NODE = 18  # its cell, and a search's notes on it
SEARCH_BYTES = 10  # for each cell, what the bucket search needs
SMALL_MAP = 1 << 14  # cells; its memory does not matter
CELL_LANDMARKS = 8  # where there is no graph; one vector instruction compares so many
CACHE_LINE = 64  # bytes
HALF_RANGE = 2**15 - 1  # of 16 bits; a later landmark may see twice as far as the first
MAX_NODES = 1 << 26  # so that an edge's node, and its place among the edges, each fit 32 bits
JUNCTIONS_A_CORNER = 0.7  # with more, the graph of corners is the faster, as its routes never turn back
ROOMS_A_JUNCTION = 64  # off the square grid, more junctions would not fit in the memory
# Where many corners see each other from afar, the graph outgrows the map. Past these, it is dropped.
FAR_LOOKS_A_CELL = 1
EDGES_A_CELL = 2.5
# With a corner in so many cells, and routes no longer than this times the straight way, tiles beat the graph.
CROWDED = 16
DETOUR = 1.3


def prepare(terrain: Terrain, maze: Maze) -> None:
    """Give a terrain what speeds up its queries. It must show this maze."""
    labels, count = label_regions(maze, terrain.cuts_corners)
    terrain.regions = labels.astype(np.min_scalar_type(count)).ravel().data
    if terrain.square and terrain.plain and not terrain.cuts_corners:
        terrain.graph = _graph(terrain, maze, labels)
        return
    if terrain.plain and maze.thin:
        terrain.graph = _corridors(terrain, maze, labels, terrain.size // ROOMS_A_JUNCTION)
    if terrain.graph is None and count and (terrain.plain or terrain.diagonal_cost % 1 == 0):
        _place_cell_landmarks(terrain, maze, labels)


def _place_cell_landmarks(terrain: Terrain, maze: Maze, labels: NDArray[np.int32]) -> None:
    """Measure the largest region from a few landmarks.

    The way back costs what the way there does, but for its two ends' own costs. So one table bounds a
    route in either direction. That is not so where costs meet steps of √2.
    """
    rooms = _largest_region(maze, labels)
    own = 1 if maze.cost_table.by_cell is None else maze.cost_table.by_cell.take(rooms)
    count = CELL_LANDMARKS
    if terrain.size > SMALL_MAP:  # in a volume of few floors, the border takes much of the memory
        count = int(np.clip((_spare_bytes(terrain) / terrain.size - SEARCH_BYTES) // 2, 0, count))
    table = _aligned(terrain.size, count, np.uint16)
    spacing, unit = Spacing(len(rooms)), 0.0
    for landmark in range(count):
        costs = _costs_to(terrain, rooms[spacing.appeal().argmax()]).take(rooms)
        spacing.add(costs)
        both_ways = 2 * costs + own
        unit = unit or max(both_ways.max() / HALF_RANGE, terrain.whole, np.finfo(float).tiny)
        table[rooms, landmark] = np.minimum(both_ways / unit, 2 * HALF_RANGE)
    terrain.set_landmarks(table, unit, 0 if terrain.whole and unit == 1 else 1)


def _graph(terrain: Terrain, maze: Maze, labels: NDArray[np.int32]) -> Graph | None:
    """The graph of a maze's junctions or that of the walls' corners; or None if neither would pay."""
    long, subgoals = terrain.size > LONG_BUFFER, Subgoals(terrain)
    corners = call(subgoals.survey, long=long)
    if len(corners) > MAX_NODES:
        return None
    if corridors := _corridors(terrain, maze, labels, int(JUNCTIONS_A_CORNER * len(corners))):
        return corridors
    if subgoals.step * max(maze.shape) >= LONGEST // 2:  # an edge might be too long to measure
        return None
    crowded = not terrain.diagonal and terrain.posts < 0 and len(corners) * CROWDED > terrain.size
    if crowded and _is_open(terrain, maze, labels):
        return None
    limits = FAR_LOOKS_A_CELL * terrain.size, int(EDGES_A_CELL * terrain.size)
    call(subgoals.draw_boards, long=long)
    if not call(subgoals.join, corners, True, *limits, long=long):
        return None
    # Queries need only the taut edges, but the landmarks are better if measured on all.
    taut = subgoals.firsts, subgoals.edges
    call(subgoals.join, corners, False, *limits, long=long)
    _add_landmarks(subgoals, corners, terrain, labels)
    subgoals.firsts, subgoals.edges = taut
    return subgoals


def _corridors(terrain: Terrain, maze: Maze, labels: NDArray[np.int32], most: int) -> Graph | None:
    """The graph of a maze's junctions, unless there are more than this."""
    long, corridors = terrain.size > LONG_BUFFER, Corridors(terrain, _ways(terrain, maze))
    junctions = call(corridors.survey, most, long=long)
    if junctions is None or not call(corridors.join, maze.layout, long=long):
        return None
    _add_landmarks(corridors, junctions, terrain, labels)
    return corridors


def _ways(terrain: Terrain, maze: Maze) -> NDArray[np.uint8]:
    """For each position, a bit for each heading or side by which it may be left."""
    floor, ways = maze.grid.ravel() ^ 1, np.zeros(terrain.size, np.uint8)
    if not terrain.square:
        rooms = floor_cells(maze)
        ways[rooms] = np.packbits(exits_of(maze, rooms), axis=1, bitorder="little")[:, 0]
        return ways
    beside = [np.roll(floor, -offset) for offset in terrain.offsets]
    for heading in range(0, 8, 2):
        ways |= (beside[heading] & np.roll(floor, -terrain.stride * terrain.offsets[heading])) * (
            1 << heading
        )
    for heading in range(1, 8 if terrain.diagonal else 0, 2):
        ways |= (beside[heading - 1] & beside[heading] & beside[(heading + 1) % 8]) * (1 << heading)
    positions = np.zeros_like(floor)
    maze.layout.units(positions)[...] = maze.layout.units(floor)
    return ways * positions


def _is_open(terrain: Terrain, maze: Maze, labels: NDArray[np.int32]) -> bool:
    """Whether four-way routes are not much longer than they would be without walls."""
    rooms = _largest_region(maze, labels)
    places = maze.layout.positions(rooms)
    return bool(
        _costs_to(terrain, rooms[0]).take(rooms).sum() < DETOUR * np.abs(places - places[0]).sum(dtype=float)
    )


def _largest_region(maze: Maze, labels: NDArray[np.int32]) -> NDArray[np.int32]:
    rooms = floor_cells(maze)
    homes = labels.take(rooms)
    return rooms.compress(homes == np.bincount(homes).argmax())


def _costs_to(terrain: Terrain, cell: int) -> Any:
    return Buckets(terrain.size).flood(
        terrain, np.array([cell], np.intc).data, np.zeros(1).data, np.inf, False
    )[0]


def _add_landmarks(
    graph: Graph, cells: NDArray[np.intc], terrain: Terrain, labels: NDArray[np.int32]
) -> None:
    """Give each node its distance from as many landmarks of its region as the memory allows."""
    spare = _spare_bytes(terrain) - graph.nbytes - BYTES_A_NODE * len(cells)
    count = int(np.clip(spare // (4 * len(cells) + 1), 1, MAX_LANDMARKS))
    table = _aligned(len(cells) + 1, 1 + count, np.intc)  # a search may read a little past a row
    graph.table, graph.pitch, table = table.reshape(-1).data, 1 + count, table[:-1]
    table[:, 0] = cells
    homes, spacing = labels.take(cells), Spacing(len(cells))
    for landmark in range(1, 1 + count):
        appeal = spacing.appeal()
        highest = np.zeros(homes.max(initial=0) + 1)
        np.maximum.at(highest, homes, appeal)
        best = np.flatnonzero(appeal == highest[homes]).astype(np.intc)
        sources = best[np.unique(homes[best], return_index=True)[1]]
        table[:, landmark] = call(
            GraphSearch(len(cells)).measure, graph, sources, long=terrain.size > LONG_BUFFER
        )
        spacing.add(table[:, landmark])


def _spare_bytes(terrain: Terrain) -> float:
    """What a prepared map may take besides its walls, costs and regions."""
    views = terrain.grid_view, terrain.regions, terrain.cost_view
    held = sum(view.nbytes for view in views if view is not None)
    return float(BYTES_A_CELL * prod(terrain.layout.shape) * terrain.stride**2 - held)


def _aligned(rows: int, cols: int, kind: Any) -> NDArray[Any]:
    """A table of zeros that starts on a cache line, so that a row which fits one lies in one."""
    memory = np.zeros(rows * cols + CACHE_LINE, kind)
    first = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    return memory[first : first + rows * cols].reshape(rows, cols)


class Spacing:
    """Chooses landmarks: far from each other, and at the map's edge, where most routes point at them."""

    def __init__(self, places: int) -> None:
        self.nearest, self.total = np.full(places, np.inf), np.zeros(places)

    def add(self, distances: NDArray[Any]) -> None:
        self.nearest, self.total = np.minimum(self.nearest, distances), self.total + distances

    def appeal(self) -> NDArray[Any]:
        if not self.total.any():
            return np.arange(len(self.total))
        return np.asarray(self.nearest * np.square(np.square(self.total / self.total.max())))

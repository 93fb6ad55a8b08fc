"""Measures of a maze."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import MazeError
from mazekit.generation.routes import seeded_route
from mazekit.model.cells import exits_of, floor_cells, label_regions
from mazekit.model.maze import Maze, check_maze
from mazekit.search.distances import distances


@dataclass(frozen=True)
class Stats:
    """The measures of a maze, as `stats` returns them. They count rooms or cells, whichever it has.

    Attributes
    ----------
    rows, cols : int
        The size of one floor. For a round maze, the rings and the rooms of the last ring.
    floor, regions : int
        The positions that are not wall, and the number of separate pieces that they form.
    loops : int or None
        The independent ways round a piece of wall. It is None for a 3-D array.
    dead_ends, junctions : int
        The positions with one way out, and those with three or more.
    moves, turns : int or None
        Those of a shortest route. These and the next two are None if there is no route.
    decisions : int or None
        The positions on that route, before the goal, that have more than one way on.
    difficulty : float or None
        ``decisions * log2(2 + distractions / decisions)``. A distraction is a position off the route that
        is no farther from the start than the goal is.

    Examples
    --------
    >>> stats(Maze([[0, 0, 0], [0, 1, 0], [0, 0, 0]])).loops
    1
    """

    rows: int
    cols: int
    floor: int
    regions: int
    loops: int | None
    dead_ends: int
    junctions: int
    moves: int | None = None
    turns: int | None = None
    decisions: int | None = None
    difficulty: float | None = None


def largest_region(maze: Maze) -> NDArray[np.bool_]:
    """The positions of the largest piece of floor that a mask has left."""
    labels, count = label_regions(maze)
    if not count:
        raise MazeError("the mask leaves no floor: use a bolder shape, or a larger maze")
    return np.asarray(maze.layout.units(labels) == 1 + np.bincount(labels.reshape(-1))[1:].argmax(), bool)


def stats(maze: Maze) -> Stats:
    """Measure a maze and its shortest route.

    Parameters
    ----------
    maze : Maze
        The maze. It need not have ends.

    Returns
    -------
    Stats
        Its loops, dead ends, difficulty and other measures.

    Raises
    ------
    MazeError
        If `maze` is not a `Maze`.

    Examples
    --------
    >>> measures = stats(Maze([[0, 0, 0], [1, 0, 1]], start=(0, 0), goal=(1, 1)))
    >>> measures.dead_ends, measures.moves, measures.decisions
    (3, 2, 1)
    """
    check_maze(maze)
    exits = maze.layout.ways_out(maze.grid)
    labels, regions = label_regions(maze)
    if maze.thin:  # a gap between two solid rooms is no region
        regions = int(np.count_nonzero(np.bincount(maze.layout.units(labels).reshape(-1))[1:]))
    cycles = int(exits.sum()) // 2 - maze.open + regions
    is_volume = len(maze.shape) == 3 and not maze.thin
    loops = None if is_volume else cycles - _open_corners(maze)
    dead_ends, junctions = int(np.count_nonzero(exits == 1)), int(np.count_nonzero(exits > 2))
    found = Stats(*maze.layout.floor_shape, maze.open, regions, loops, dead_ends, junctions)
    if maze.start is None or not maze.goals or not len(path := seeded_route(maze, cycles > 0)):
        return found

    ways_on = exits[tuple(path[:-1].T)].astype(int)
    ways_on[1:] -= 1
    decisions = int(np.count_nonzero(ways_on > 1))
    costs = distances(maze, maze.start)
    distractions = int(np.count_nonzero(costs <= costs[tuple(path[-1])])) - len(path)
    difficulty = round(decisions * math.log2(2 + distractions / max(decisions, 1)), 1)
    turns = max(len(maze.layout.corners(path)) - 2, 0)
    return replace(found, moves=len(path) - 1, turns=turns, decisions=decisions, difficulty=difficulty)


def _open_corners(maze: Maze) -> int:
    """How many corners have only floor round them. The way round such a corner passes no wall."""
    if maze.thin:  # a post stands at each corner of a room
        return 0
    if maze.layout.on_grid:
        pairs = maze.walls[:-1] | maze.walls[1:]
        return int(np.count_nonzero(~(pairs[:, :-1] | pairs[:, 1:])))
    is_open = exits_of(maze, floor_cells(maze)) > 0
    return int(np.count_nonzero(is_open & np.roll(is_open, 1, axis=1))) // 3  # three hexagons meet there

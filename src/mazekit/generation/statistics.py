"""Measures of a maze."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from mazekit.errors import MazeError
from mazekit.model.cells import label_regions
from mazekit.model.maze import Maze, check_maze
from mazekit.search.distances import distances
from mazekit.search.solve import solve


@dataclass(frozen=True)
class Stats:
    """Counts in the maze's own units. Those of the route are None without ends, or without a route."""

    rows: int  # of one floor; in a round maze, the rings
    cols: int  # in a round maze, the rooms of the last ring
    floor: int
    regions: int
    loops: int  # independent ways round a piece of wall
    dead_ends: int  # positions with one way out
    junctions: int  # positions with three or more
    moves: int | None = None
    turns: int | None = None
    decisions: int | None = None  # positions on the route, before the goal, with more than one way on
    difficulty: float | None = None


def largest_region(maze: Maze) -> NDArray[np.bool_]:
    """The positions of the largest piece of floor that a mask has left."""
    labels, count = label_regions(maze)
    if not count:
        raise MazeError("the mask leaves no floor: use a bolder shape, or a larger maze")
    return np.asarray(maze.layout.units(labels) == 1 + np.bincount(labels.reshape(-1))[1:].argmax(), bool)


def stats(maze: Maze) -> Stats:
    """Measure a maze and its shortest route.

    The difficulty is `decisions * log2(2 + lures / decisions)`, where the lures are the positions off
    the route that lie no farther from the start than the goal does.
    """
    check_maze(maze)
    exits = maze.layout.ways_out(maze.grid)
    labels, regions = label_regions(maze)
    if maze.layout.has_doors:  # a gap between two solid rooms is no region
        regions, squares = int(np.count_nonzero(np.bincount(maze.layout.units(labels).reshape(-1))[1:])), 0
    else:  # four cells in a square of open floor go round no wall, as four rooms go round a post
        pairs = maze.walls[:-1] | maze.walls[1:]
        squares = int(np.count_nonzero(~(pairs[:, :-1] | pairs[:, 1:])))
    loops = int(exits.sum()) // 2 - maze.open + regions - squares
    counts = maze.open, regions, loops, np.count_nonzero(exits == 1), np.count_nonzero(exits > 2)
    found = Stats(*maze.layout.floor_shape, *np.array(counts).tolist())
    if maze.start is None or not maze.goals or not (solution := solve(maze)).solved:
        return found

    ways_on = exits[tuple(solution.path[:-1].T)].astype(int)
    ways_on[1:] -= 1
    decisions = int(np.count_nonzero(ways_on > 1))
    costs = distances(maze, maze.start)
    lures = int(np.count_nonzero(costs <= costs[tuple(solution.path[-1])])) - len(solution.path)
    difficulty = round(decisions * math.log2(2 + lures / max(decisions, 1)), 1)
    turns = max(len(maze.layout.corners(solution.path)) - 2, 0)
    return replace(found, moves=solution.moves, turns=turns, decisions=decisions, difficulty=difficulty)

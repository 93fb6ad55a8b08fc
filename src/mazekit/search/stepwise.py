"""Cheapest routes and distances on a layout that is a table of neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.kernels import BRIEF, call
from mazekit.kernels.containers import Log
from mazekit.kernels.exploring import Explorer
from mazekit.layouts.ways import Ways
from mazekit.model.cells import exits_of, floor_cell, require_ends
from mazekit.model.maze import Maze, maze_on

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.layouts import Layout
    from mazekit.model.positions import Position

NO_GOALS = np.empty(0, np.int32)
ROUNDING = 1 + 1e-13  # sums of prices within this ratio are equal


def shortest(maze: Maze) -> NDArray[np.int32]:
    """The positions of a cheapest route to the nearest goal."""
    start, goals = require_ends(maze)
    explorer, long = _explorer(maze, maze.layout.cells(goals)), maze.grid.size > BRIEF
    if maze.cost_table.by_cell is None:
        goal = call(explorer.flood, maze.layout.cells(start), np.empty(0), long=long)
    else:
        goal = call(explorer.best_first, floor_cell(maze, start), True, 0.0, long=long)
    return maze.layout.positions(explorer.way_back(goal))


def spread(
    maze: Maze, cells: ArrayLike, starting_values: ArrayLike = 0, limit: float = np.inf, towards: bool = False
) -> tuple[NDArray[np.float64], NDArray[np.int32]]:
    """For each room's cell, the cost from the nearest of these, or `towards` it, and the next room that way.

    Past the `limit` the cost is inf. The next room is 0 there, and at the sources.
    """
    sources = np.array(cells, np.int32).reshape(-1)
    explorer, costs = _explorer(maze, NO_GOALS), np.full(maze.layout.span, np.inf)
    np.minimum.at(costs, sources, starting_values)
    if maze.cost_table.by_cell is None and limit == np.inf and not np.any(starting_values):
        call(explorer.flood, sources, costs)
    else:
        call(explorer.spread, sources, costs, limit, towards)
    costs[sources[costs[sources] > limit]] = np.inf
    came_from = np.empty(len(costs), np.int32)
    call(explorer.came_from, came_from)
    return costs, came_from


def moves_without_walls(layout: Layout, cells: ArrayLike) -> NDArray[np.float64]:
    """For each room's cell, the fewest moves to one of these, were every door open."""
    grid = layout.solid()
    grid.put(layout.rooms(), 0)
    grid[layout.span :] = 0  # the doors
    return spread(maze_on(layout, grid), cells)[0]


def closest(maze: Maze) -> Position:
    """Of the positions within reach that would be nearest a goal without walls, the cheapest to reach."""
    start, goals = require_ends(maze)
    costs, gaps = (
        spread(maze, floor_cell(maze, start))[0],
        moves_without_walls(maze.layout, maze.layout.cells(goals)),
    )
    (reached,) = np.nonzero(costs < np.inf)
    nearest = reached[gaps[reached] == gaps[reached].min()]
    return maze.layout.position(nearest[costs[nearest].argmin()])


def straightest(maze: Maze) -> NDArray[np.int32]:
    """Of all cheapest routes, one with the fewest turns."""
    start, goals = require_ends(maze)
    first, lasts = floor_cell(maze, start), maze.layout.cells(goals)
    so_far, to_go = spread(maze, first)[0], spread(maze, lasts, towards=True)[0]
    if to_go[first] == np.inf:
        return maze.layout.positions([])
    rooms = np.flatnonzero(so_far + to_go <= to_go[first] * ROUNDING)
    rooms = rooms[to_go[rooms].argsort(kind="stable")]
    exits = exits_of(maze, rooms)
    prices = 1 if maze.cost_table.by_cell is None else maze.cost_table.by_cell[exits]
    exits[to_go[exits] + prices > to_go[rooms, None] * ROUNDING] = 0

    # Back from the goals, each room keeps its fewest turns, and the directions in which to leave for them.
    turns: dict[int, int] = {}
    ways_on: dict[int, dict[str, int]] = {}
    directions = maze.layout.directions
    for room, beyond in zip(rooms.tolist(), exits.tolist(), strict=True):
        ways = [(way, ahead) for way, ahead in zip(directions, beyond, strict=True) if ahead in turns]
        counts = [turns[ahead] + (way not in ways_on[ahead]) for way, ahead in ways]
        turns[room] = min(counts, default=0)
        ways_on[room] = {
            way: ahead for (way, ahead), count in zip(ways, counts, strict=True) if count == turns[room]
        }
    route, way = [first], ""
    while choices := ways_on[route[-1]]:
        way = way if way in choices else next(iter(choices))
        route.append(choices[way])
    return maze.layout.positions(route)


def _explorer(maze: Maze, goals: NDArray[np.int32]) -> Any:
    return Explorer(maze, Ways.of(maze.layout), goals, bytes(range(len(maze.layout.sides))), Log(False))

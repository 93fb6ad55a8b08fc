"""The cost of reaching every position, and the routes that need it: the straightest and the closest."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.kernels import call, turns
from mazekit.kernels.buckets import Buckets
from mazekit.kernels.rooms import Rooms
from mazekit.model.cells import floor_cell, require_ends
from mazekit.model.maze import Maze, check_maze
from mazekit.search.fields import cells_on_floor, highest_cost
from mazekit.search.shortest import terrain_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.moves import Diagonal
    from mazekit.model.positions import Position, PositionsLike

FEW_PAIRS = 1 << 20  # so many distances take less time to measure than SciPy takes to load


def distances(
    maze: Maze,
    sources: PositionsLike | NDArray[np.bool_],
    diagonal: Diagonal = False,
    limit: float | None = None,
) -> NDArray[np.float64]:
    """The cost of a cheapest route from the nearest source to each position; inf for none within the limit.

    >>> distances(Maze([[0, 1, 0], [0, 0, 0]]), (0, 0), limit=3).tolist()
    [[0.0, inf, inf], [1.0, 2.0, 3.0]]
    """
    check_maze(maze)
    return maze.layout.units(_costs_by_cell(maze, sources, diagonal, highest_cost(limit)))


def _costs_by_cell(maze: Maze, sources: Any, diagonal: Diagonal, highest: float) -> Any:
    terrain = terrain_of(maze, diagonal)
    cells = cells_on_floor(maze, terrain, sources, "source")
    if terrain is None:
        from mazekit.search import stepwise

        return stepwise.spread(maze, cells, 0, highest)[0]
    if len(cells) == 1 and highest == np.inf and terrain.is_lattice() and not terrain.in_passages(cells.data):
        return Rooms(terrain.size).flood(terrain, cells.item())
    return Buckets(terrain.size).flood(terrain, cells.data, np.zeros(len(cells)).data, highest, True)[0]


def beside(chosen: NDArray[np.bool_], outside: bool = False) -> NDArray[np.bool_]:
    """The cells that have a chosen one among their four neighbours. All off the grid count as `outside`."""
    padded = np.pad(chosen, 1, constant_values=outside)
    return padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def closest(maze: Maze, goals: tuple[Position, ...], diagonal: Diagonal) -> Position:
    """Of the positions within reach that are nearest a goal in a straight line, the cheapest to reach."""
    assert maze.start
    if not maze.layout.on_grid:
        from mazekit.search import stepwise

        return stepwise.closest(maze.with_ends(goal=goals))
    costs = distances(maze, maze.start, diagonal)
    reached = costs < np.inf
    # A cell with all four neighbours reached has one of them nearer to the goal.
    shore = np.argwhere(reached & beside(~reached, outside=True))
    gaps = _squared_gaps(shore, np.array(goals))
    nearest = shore[gaps == gaps.min()]
    return tuple(nearest[costs[tuple(nearest.T)].argmin()].tolist())


def _squared_gaps(places: NDArray[Any], goals: NDArray[Any]) -> Any:
    """The square of the distance from each place to its nearest goal."""
    if len(goals) == 1 or len(places) * len(goals) <= FEW_PAIRS:
        return ((places[:, None] - goals) ** 2).sum(axis=2).min(axis=1)
    from scipy.spatial import KDTree

    _, nearest = KDTree(goals).query(places)
    return ((places - goals[nearest]) ** 2).sum(axis=1)


def straightest(maze: Maze, diagonal: Diagonal) -> NDArray[np.int32]:
    """Of all cheapest routes, one with the fewest turns."""
    start, goals = require_ends(maze)
    terrain = terrain_of(maze, diagonal)
    if terrain is None:
        from mazekit.search import stepwise

        return stepwise.straightest(maze)
    costs_so_far = _costs_by_cell(maze, start, diagonal, np.inf)
    cell, lasts = floor_cell(maze, start), maze.layout.cells(goals)
    totals = costs_so_far.take(lasts)
    if totals.min() == np.inf:
        return np.empty((0, 2), np.int32)
    lasts = lasts[totals <= totals.min() * (1 + turns.ROUNDING)]
    corners = call(turns.fewest, terrain, costs_so_far, lasts)
    route = [cell]
    while corners.item(route[-1]) != route[-1]:
        route.append(corners.item(route[-1]))
    runs = np.diff(maze.layout.positions(route), axis=0)
    steps = np.sign(runs).repeat(np.abs(runs).max(axis=1), axis=0)
    return np.vstack([start, steps]).cumsum(axis=0, dtype=np.int32)

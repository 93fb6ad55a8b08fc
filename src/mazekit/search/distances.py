"""`distances`: the cost of reaching every position."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.kernels.buckets import Buckets
from mazekit.kernels.rooms import Rooms
from mazekit.kernels.terrain import Terrain
from mazekit.kernels.waves import Waves
from mazekit.model.maze import Maze, check_maze
from mazekit.model.moves import FOUR_WAY
from mazekit.search.fields import highest_cost, standing_cells
from mazekit.search.traveller import traveller_on

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.layouts import Layout
    from mazekit.model.moves import Diagonal
    from mazekit.model.positions import PositionsLike

SMALL_MAP = 1 << 19  # cells
FEW_LOOPS = 2.05  # open cells for each room; a perfect maze has the room and one door


def distances(
    maze: Maze,
    sources: PositionsLike | NDArray[np.bool_],
    diagonal: Diagonal = False,
    limit: float | None = None,
    *,
    size: int = 1,
    radius: float = 0,
    clearance: int = 0,
) -> NDArray[np.float64]:
    """Find the cost of a cheapest route from the nearest source to every position.

    Parameters
    ----------
    maze : Maze
    sources : position, list of positions, or boolean mask
        Where the routes begin.
    diagonal : bool or {"free", "king"}
        Which diagonal steps are allowed, as in `solve`.
    limit : float, optional
        The highest cost to reach, such as a unit's movement points.
    size, radius, clearance
        How large the traveller is, as in `solve`.

    Returns
    -------
    ndarray
        The costs, in the maze's shape. They are inf in a wall, out of reach, and past the limit.

    Raises
    ------
    MazeError
        If a source is in a wall or off the grid, or the options do not suit each other or the maze.

    Examples
    --------
    >>> distances(Maze([[0, 1, 0], [0, 0, 0]]), (0, 0), limit=3).tolist()
    [[0.0, inf, inf], [1.0, 2.0, 3.0]]
    """
    check_maze(maze)
    traveller = traveller_on(maze, diagonal, size, radius, clearance)
    terrain = traveller.terrain_on(maze)
    cells, fits = standing_cells(maze, terrain, traveller, sources, "source")
    return maze.layout.units(costs_from(terrain, cells[fits], highest_cost(limit)))


def costs_from(terrain: Terrain, sources: NDArray[np.int32], limit: float = np.inf) -> Any:
    """For each cell, the cost of reaching it from the nearest of these."""
    if limit == np.inf:
        if len(sources) == 1 and terrain.is_lattice() and not terrain.in_passages(sources.data):
            return Rooms(terrain.size).flood(terrain, sources.item())
        if _has_short_frontier(terrain) and (waves := Waves(terrain.size)).load(terrain):
            return waves.flood(terrain, sources.data)
    return Buckets(terrain.size).flood(terrain, sources.data, np.zeros(len(sources)).data, limit, True)[0]


def _has_short_frontier(terrain: Terrain) -> bool:
    """If not, the bucket search is faster than the waves, as it works in bands."""
    grid = terrain.grid_view
    thin = len(grid) > terrain.size
    return bool(
        terrain.size <= SMALL_MAP or (thin and len(grid) - np.count_nonzero(grid) < FEW_LOOPS * terrain.size)
    )


def moves_without_walls(layout: Layout, cells: NDArray[np.int32]) -> Any:
    """For each room's cell, the fewest moves to one of these, were every room and door open."""
    grid = layout.solid()
    grid.put(layout.rooms(), 0)
    grid[layout.span :] = 0  # the doors
    return costs_from(Terrain(layout, grid, None, 1.0, FOUR_WAY), cells)

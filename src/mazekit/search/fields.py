"""`field`: one search that shows every position its way to the nearest goal."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.kernels.buckets import Buckets
from mazekit.kernels.paths import step_back, trace_back
from mazekit.model.cells import floor_cell
from mazekit.model.costs import numbers
from mazekit.model.maze import Maze, check_maze
from mazekit.model.placement import misplaced
from mazekit.model.positions import as_position, find, select
from mazekit.search.shortest import terrain_of
from mazekit.search.traveller import Traveller, traveller_on

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.kernels.terrain import Terrain
    from mazekit.model.moves import Diagonal
    from mazekit.model.positions import PositionLike, PositionsLike
    from mazekit.model.solution import Map

ROUNDING = 2e-11  # so that three steps of 0.1 are within a limit of 0.3, and a diagonal within √2
MAX_VALUE = 1e300  # routes must still add up from it


class Field:
    """The cost from each position to the nearest goal, and the way there. `field` makes one.

    Attributes
    ----------
    costs : ndarray
        Read-only, in the maze's shape. It is inf in a wall, where no goal can be reached, and past the limit.

    Examples
    --------
    >>> flow = field(Maze([[0, 0, 0]]), (0, 0))
    >>> flow.costs.tolist(), flow.path((0, 2)).tolist()
    ([[0.0, 1.0, 2.0]], [[0, 2], [0, 1], [0, 0]])
    """

    def __init__(self, maze: Maze, costs: NDArray[np.float64], states: NDArray[np.uint8]) -> None:
        # Both arrays are by cell. Of the maze only the layout matters, as the states hold the way.
        self._maze, self._costs, self._states = maze, costs, states
        self.costs: NDArray[np.float64] = maze.layout.units(costs)
        self.costs.flags.writeable = False

    def step(self, positions: PositionsLike) -> NDArray[np.int32]:
        """Move one unit, or many at once, one step towards the nearest goal.

        Parameters
        ----------
        positions : position or list of positions

        Returns
        -------
        ndarray
            The next position of each. At a goal, or with no way to one, a unit stays where it is.

        Raises
        ------
        MazeError
            If a position is off the grid.
        """
        terrain = terrain_of(self._maze, False)
        cells = cells_of(terrain, positions, "position")
        step_back(terrain, self._states.data, cells.data)
        steps = self._maze.layout.positions(cells)
        return steps[0] if len(cells) == 1 and np.ndim(positions) == 1 else steps  # type: ignore[arg-type]

    def path(self, start: PositionLike) -> NDArray[np.int32]:
        """Follow the field all the way to the nearest goal.

        Parameters
        ----------
        start : position

        Returns
        -------
        ndarray
            A cheapest route, with a position in each row. It is empty if there is none.

        Raises
        ------
        MazeError
            If the start is off the grid.
        """
        start = as_position(start, "start")
        cell = self._maze.layout.cell(start) or floor_cell(self._maze, start, "start")
        if self._costs.item(cell) == inf:
            return np.empty((0, len(start)), np.int32)
        path: NDArray[np.int32] = trace_back(terrain_of(self._maze, False), self._states.data, cell, False)
        return path

    def __repr__(self) -> str:
        return f"<Field on {self._maze.layout}, {np.count_nonzero(self.costs < inf)} within reach>"


def field(
    maze: Maze,
    goals: PositionsLike | NDArray[np.bool_] | None = None,
    diagonal: Diagonal = False,
    limit: float | None = None,
    values: ArrayLike = 0,
    *,
    size: int = 1,
    radius: float = 0,
    clearance: int = 0,
) -> Field:
    """Find the way from every position to the nearest goal, in one search.

    Parameters
    ----------
    maze : Maze
    goals : position, list of positions, or boolean mask, optional
        The default is the maze's own. Those on which the traveller does not fit are left out.
    diagonal : bool or {"free", "king"}
        Which diagonal steps are allowed, as in `solve`.
    limit : float, optional
        Positions that cost more than this are left out.
    values : float or array_like
        What ending at each goal adds to the cost. A low value draws units from farther off.
    size, radius, clearance
        How large the traveller is, as in `solve`.

    Returns
    -------
    Field

    Raises
    ------
    MazeError
        If a goal is in a wall or off the grid, or the options do not suit each other or the maze.

    Examples
    --------
    >>> flow = field(Maze([[0, 1, 0], [0, 0, 0]]), (0, 0))
    >>> flow.costs.tolist(), flow.step([(0, 2), (1, 0)]).tolist()
    ([[0.0, inf, 4.0], [1.0, 2.0, 3.0]], [[1, 2], [0, 0]])
    """
    check_maze(maze)
    traveller = traveller_on(maze, diagonal, size, radius, clearance)
    terrain = traveller.terrain_on(maze)
    cells, fits = standing_cells(maze, terrain, traveller, maze.goals if goals is None else goals, "goal")
    return Field(maze, *flood(terrain, cells, fits, limit, values))


def flood(
    terrain: Terrain,
    goals: NDArray[np.int32],
    fits: NDArray[np.bool_],
    limit: float | None,
    values: ArrayLike,
) -> tuple[Any, Any]:
    """The costs and the states of a field, towards those of the goals that fit."""
    starting = _starting_values(values, len(goals))[fits]
    return Buckets(terrain.size).flood(terrain, goals[fits].data, starting.data, highest_cost(limit), False)


def standing_cells(
    asked: Map, terrain: Terrain, traveller: Traveller, positions: Any, role: str
) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
    """The cells of some positions, which must all be floor, and on which of them the traveller fits.

    It must fit on at least one. `terrain` is its view of `asked`.
    """
    cells = cells_of(terrain, positions, role)
    if not len(cells):
        raise MazeError(f"there is no {role}: give a position, or several")
    fits = terrain.grid_view.take(cells) == 0
    if np.count_nonzero(fits) < len(fits):
        maze = asked.with_ends(None, None)
        walls = maze.grid.take(cells)
        if walls.any() or not fits.any():
            raise does_not_fit(maze, terrain, traveller, role, cells[walls.argmax()])
    return cells, fits


def does_not_fit(maze: Maze, terrain: Terrain, traveller: Traveller, role: str, cell: int) -> MazeError:
    """The error for an end on which the traveller does not fit."""
    blocked = maze.layout.units(terrain.grid_view).view(bool)
    position = maze.layout.position(cell)
    if not traveller.is_large:
        return misplaced(maze, role, position)
    overhangs = any(
        length - index < traveller.size for index, length in zip(position, maze.shape, strict=True)
    )
    return misplaced(maze, role, position, blocked, str(traveller), "the edge" if overhangs else "a wall")


def cells_of(terrain: Terrain, positions: Any, role: str) -> NDArray[np.int32]:
    """A new array of the cells of a position, of several, or of a boolean mask. They may be wall."""
    if isinstance(positions, np.ndarray) and positions.dtype == bool:
        return select(terrain.layout, positions)
    cells: NDArray[np.int32] | None = terrain.cells(positions)
    return find(terrain.layout, positions, role) if cells is None else cells


def _starting_values(values: ArrayLike, count: int) -> NDArray[np.float64]:
    given = numbers(values, "values").astype(float)
    if given.shape not in ((), (count,)):
        raise MazeError(f"the values have shape {given.shape}, for {count} goals: give one for each")
    if not (np.abs(given) < MAX_VALUE).all():
        raise MazeError("the values must be finite: leave out a goal that should draw no one")
    return np.full(count, given)


def highest_cost(limit: float | None) -> float:
    """What a limit allows."""
    if limit is None:
        return inf
    given = numbers(limit, "limit")
    if given.ndim or not given > -inf:
        raise MazeError(f"the limit must be one number, the highest cost to reach, not {limit!r}")
    return float(given) + abs(float(given)) * ROUNDING

"""`field`: one search that shows every position its way to the nearest goal."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.kernels._marks import REACHED
from mazekit.kernels.buckets import Buckets
from mazekit.kernels.paths import way_back
from mazekit.model.cells import floor_cell
from mazekit.model.costs import numbers
from mazekit.model.maze import Maze, check_maze
from mazekit.model.positions import as_position, find, select
from mazekit.search.shortest import terrain_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.kernels.terrain import Terrain
    from mazekit.model.moves import Diagonal
    from mazekit.model.positions import PositionLike, PositionsLike

ROUNDING = 2e-11  # so that three steps of 0.1 are within a limit of 0.3, and a diagonal within √2
LARGEST_VALUE = 1e300  # routes must still add up from it


class Field:
    """The cost from each position to the nearest goal, and the way there. It never changes."""

    def __init__(self, maze: Maze, costs: NDArray[np.float64], onward: NDArray[Any]) -> None:
        """`costs` and `onward` are by cell. The second has the next cell, or 0, where the cost is finite."""
        self._maze, self._costs, self._onward = maze, costs, onward
        self.costs: NDArray[np.float64] = maze.layout.units(costs)  # inf where no goal is within reach
        self.costs.flags.writeable = False

    def step(self, positions: PositionsLike) -> NDArray[np.int32]:
        """Where one position, or each of several, moves next. At a goal, or with no way to one, it stays."""
        cells = cells_of(self._maze, positions, "position")
        moving = self._costs[cells] < inf
        cells[moving] = self._next(cells[moving])
        steps = self._maze.layout.positions(cells)
        return steps[0] if len(cells) == 1 and np.ndim(positions) == 1 else steps  # type: ignore[arg-type]

    def path(self, start: PositionLike) -> NDArray[np.int32]:
        """A cheapest route to the nearest goal, a position to a row; empty if there is none."""
        start = as_position(start, "start")
        cell = self._maze.layout.cell(start) or floor_cell(self._maze, start, "start")
        return self._walk(cell) if self._costs.item(cell) < inf else np.empty((0, len(start)), np.int32)

    def __repr__(self) -> str:
        return f"<Field on {self._maze.layout}, {np.count_nonzero(self.costs < inf)} within reach>"

    def _next(self, cells: NDArray[np.int32]) -> NDArray[Any]:
        return np.where(self._onward[cells], self._onward[cells], cells)

    def _walk(self, cell: int) -> NDArray[np.int32]:
        cells = [cell]
        while self._onward.item(cells[-1]):
            cells.append(self._onward.item(cells[-1]))
        return self._maze.layout.positions(cells)


class GridField(Field):
    """On the square grid the way is kept in marks, a byte a cell."""

    def _next(self, cells: NDArray[np.int32]) -> NDArray[Any]:
        runs, headings = np.divmod(self._onward[cells], REACHED)
        return np.asarray(cells - runs * np.take(self._terrain().offsets, headings))

    def _walk(self, cell: int) -> NDArray[np.int32]:
        path: NDArray[np.int32] = way_back(self._terrain(), self._onward.data, cell, False)
        return path

    def _terrain(self) -> Any:
        return terrain_of(self._maze, False)


def field(
    maze: Maze,
    goals: PositionsLike | NDArray[np.bool_] | None = None,
    diagonal: Diagonal = False,
    limit: float | None = None,
    values: ArrayLike = 0,
) -> Field:
    """The way from everywhere to the nearest of the goals, which are the maze's own unless given.

    Positions that cost more than `limit` are left out. `values`, one for each goal, add to the cost of
    ending there, so a low one draws units from farther off.

    >>> flow = field(Maze([[0, 1, 0], [0, 0, 0]]), (0, 0))
    >>> flow.costs.tolist(), flow.step([(0, 2), (1, 0)]).tolist()
    ([[0.0, inf, 4.0], [1.0, 2.0, 3.0]], [[1, 2], [0, 0]])
    """
    check_maze(maze)
    return field_on(maze, terrain_of(maze, diagonal), maze.goals if goals is None else goals, limit, values)


def field_on(
    maze: Maze, terrain: Terrain | None, goals: Any, limit: float | None, values: ArrayLike
) -> Field:
    """As `field`, but a terrain's walls and prices stand for the maze's."""
    cells = cells_on_floor(maze, terrain, goals, "goal")
    starting, highest = _starting_values(values, len(cells)), highest_cost(limit)
    if terrain is None:
        from mazekit.search import stepwise

        return Field(maze, *stepwise.spread(maze, cells, starting, highest, towards=True))
    return GridField(maze, *Buckets(terrain.size).flood(terrain, cells.data, starting.data, highest, False))


def cells_on_floor(maze: Maze, terrain: Terrain | None, positions: Any, role: str) -> NDArray[np.int32]:
    """The cells of one or more positions, which must all be floor."""
    cells = cells_of(maze, positions, role)
    if not len(cells):
        raise MazeError(f"there is no {role}: give a position, or several")
    walls = (maze.grid if terrain is None else np.asarray(terrain.grid_view)).take(cells)
    if walls.any():
        place = maze.layout.position(cells[walls.argmax()])
        raise MazeError(f"the {role} {place} is in a wall: choose floor, as (row, col) from 0")
    return cells


def cells_of(maze: Maze, positions: Any, role: str) -> NDArray[np.int32]:
    """A new array of the cells of a position, of several, or of a boolean mask. They may be wall."""
    if isinstance(positions, np.ndarray) and positions.dtype == bool:
        return select(maze.layout, positions)
    terrain = terrain_of(maze, False)
    cells: NDArray[np.int32] | None = None if terrain is None else terrain.cells(positions)
    return find(maze.layout, positions, role) if cells is None else cells


def _starting_values(values: ArrayLike, count: int) -> NDArray[np.float64]:
    given = numbers(values, "values").astype(float)
    if given.shape not in ((), (count,)):
        raise MazeError(f"the values have shape {given.shape}, for {count} goals: give one for each")
    if not (np.abs(given) < LARGEST_VALUE).all():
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

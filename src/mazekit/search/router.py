"""`Router`: many queries on one map, which may change between them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from threading import Lock
from time import perf_counter
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.kernels import workspace
from mazekit.kernels.terrain import Terrain
from mazekit.model.cells import require_blocks, require_ends
from mazekit.model.costs import numbers
from mazekit.model.maze import check_maze
from mazekit.model.moves import Diagonal, moves_of
from mazekit.model.solution import Solution, answer
from mazekit.search.editions import Edition
from mazekit.search.fields import Field, cells_of, field_on
from mazekit.search.preparing import prepare
from mazekit.search.shortest import cheapest

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.model.maze import Maze
    from mazekit.model.positions import PositionLike, PositionsLike

BATCH = 64  # queries for each turn of a thread
SLOW_QUERY = 15e-6  # seconds; quicker ones lose more to Python's lock than they gain from threads


class Router:
    """Answers many queries on one map, each with a cheapest route.

    Any thread may call any method at any time. A query sees the map as it was when the query began, with
    each update wholly made or not at all.

    >>> from mazekit import Maze
    >>> router = Router(Maze([[0, 0, 0], [0, 0, 0]]))
    >>> router.update((0, 1), float("inf"))
    >>> router.route((0, 0), (0, 2)).moves
    4
    """

    def __init__(self, maze: Maze, diagonal: Diagonal = False, prepare: bool = True) -> None:
        check_maze(maze)
        self._moves = moves_of(diagonal)
        require_blocks(maze, diagonal=diagonal)
        self.diagonal = diagonal
        self._first = maze  # for checking positions, which no update moves
        self._dearest = np.finfo(float).max.item() / (2 * maze.layout.size)  # so that any route adds up
        # These two always show the same map. Layouts other than the square grid have no terrain.
        self._edition, self._terrain = Edition(maze, [], []), self._own_terrain(maze)
        self._lock = Lock()
        if prepare:
            self.prepare()

    @property
    def maze(self) -> Maze:
        """The map as it is now. The first look after an update takes a copy."""
        return self._edition.maze

    @property
    def prepared(self) -> bool:
        """Whether the map is as it was when it was last prepared."""
        return self._terrain is not None and self._terrain.regions is not None

    def route(self, start: PositionLike, goal: PositionsLike) -> Solution:
        """A cheapest route from the start to the goal, or to the nearest of several."""
        with self._lock:
            edition, terrain = self._edition, self._terrain
            if terrain is not None:
                terrain.readers.append(None)
        if terrain is None:
            return cheapest(edition.maze, start, goal, False)
        try:
            found = workspace.route(terrain, start, goal)
            if found is None:  # the maze will say what is wrong with the ends, or put them plainly
                found = workspace.route(terrain, *require_ends(edition.with_ends(start, goal)))
        finally:
            terrain.readers.pop()
        return answer(edition, found)

    def routes(self, starts: PositionsLike, goals: PositionsLike) -> list[Solution]:
        """A route from each start to its own goal, found on all cores. An end in a wall has no route."""
        from concurrent.futures import ThreadPoolExecutor

        from mazekit._util.parallel import cores

        firsts, lasts = cells_of(self._first, starts, "start"), cells_of(self._first, goals, "goal")
        if len(firsts) != len(lasts):
            raise MazeError(f"there are {len(firsts)} starts but {len(lasts)} goals: give one goal a start")
        pairs = list(
            zip(
                self._first.layout.positions(firsts).tolist(),
                self._first.layout.positions(lasts).tolist(),
                strict=True,
            )
        )
        first_batch, *batches = [pairs[first : first + BATCH] for first in range(0, len(pairs) or 1, BATCH)]
        with self._reading() as (edition, terrain):
            work, began = partial(_answer_each, edition, terrain), perf_counter()
            solutions = work(first_batch)
            worthwhile = perf_counter() - began > BATCH * SLOW_QUERY
            with ThreadPoolExecutor(cores()) as pool:
                for answers in (pool.map if worthwhile else map)(work, batches):
                    solutions += answers
        return solutions

    def field(
        self, goals: PositionsLike | NDArray[np.bool_], limit: float | None = None, values: ArrayLike = 0
    ) -> Field:
        """As `mazekit.field`, on the map as it is now."""
        with self._reading() as (edition, terrain):
            return field_on(edition.maze if terrain is None else self._first, terrain, goals, limit, values)

    def update(self, cells: PositionsLike | NDArray[np.bool_], cost: ArrayLike) -> None:
        """Set the price of entering some cells: one cost, or one each. A cost of inf is wall.

        It takes time in proportion to the cells. Queries stay exact, and search directly until `prepare`.
        """
        chosen, costs = self._checked(cells, cost)
        with self._lock:
            terrain = self._terrain
            if terrain is not None:
                if terrain.readers:  # they keep the map that they began on
                    terrain = self._terrain = terrain.copy(self._first.layout, self._moves)
                terrain.paint(chosen, costs)
            self._edition = self._edition.after(chosen, costs)

    def prepare(self) -> None:
        """Study the map, to make the queries faster until it next changes.

        Other threads carry on meanwhile. If one makes an update, the work is dropped.
        """
        edition = self._edition
        terrain = self._own_terrain(edition.maze)
        if terrain is not None:
            prepare(terrain, edition.maze)
            with self._lock:
                if self._edition is edition:
                    self._terrain = terrain

    def __reduce__(self) -> tuple[Any, ...]:
        return Router, (self.maze, self.diagonal, self.prepared)  # another process prepares its own

    def _own_terrain(self, maze: Maze) -> Terrain | None:
        if not maze.layout.on_grid:
            return None
        prices = None if maze.cost_table.by_cell is None else maze.cost_table.by_cell.copy()
        return Terrain(maze.layout, maze.grid.copy(), prices, maze.cost_table.min_cost, self._moves)

    @contextmanager
    def _reading(self) -> Iterator[tuple[Edition, Terrain | None]]:
        """The map, safe from updates meanwhile. `route` has no time for this, and does the same itself."""
        with self._lock:
            edition, terrain = self._edition, self._terrain
            readers = [] if terrain is None else terrain.readers
            readers.append(None)
        try:
            yield edition, terrain
        finally:
            readers.pop()

    def _checked(self, cells: Any, cost: Any) -> tuple[list[int], list[float]]:
        """The cells of an update, and a cost for each."""
        cell = self._terrain is not None and self._terrain.cell(cells)
        if cell and type(cost) in (int, float) and (0 < cost <= self._dearest or cost == inf):
            return [cell], [cost]
        chosen, costs = cells_of(self._first, cells, "cell"), numbers(cost, "cost")
        if costs.dtype == bool:
            raise MazeError("the cost must be a number: inf for a wall, or 1 for plain floor")
        if costs.shape not in ((), chosen.shape):
            raise MazeError(f"there are {costs.size} costs for {len(chosen)} cells: give one, or one each")
        costs = costs.astype(float)
        if not (costs > 0).all():
            raise MazeError(f"a cost of {costs.min():g} is not allowed: make it positive, or inf for a wall")
        if (costs[costs < inf] > self._dearest).any():
            raise MazeError(
                f"a cost of {costs[costs < inf].max()} is too large to add up: use inf for a wall"
            )
        return chosen.tolist(), np.broadcast_to(costs, chosen.shape).tolist()


def _answer_each(edition: Edition, terrain: Terrain | None, pairs: list[Any]) -> list[Solution]:
    cell = edition.layout.cell

    def solution(start: Any, goal: Any) -> Solution:
        if terrain is not None and (found := workspace.route(terrain, start, goal)):
            return answer(edition, found)
        ends = cell(tuple(start)), cell(tuple(goal))
        if terrain is None and not edition.maze.grid.take(ends).any():
            return cheapest(edition.maze, start, goal, False)
        return answer(edition, (np.empty((0, len(start)), np.int32), None, ends))

    return [solution(*pair) for pair in pairs]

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
from mazekit.model.costs import numbers
from mazekit.model.maze import check_maze
from mazekit.model.moves import Diagonal
from mazekit.model.solution import Solution, lazy_solution
from mazekit.search.edit_log import MapVersion
from mazekit.search.fields import Field, cells_of, flood, standing_cells
from mazekit.search.preparing import prepare
from mazekit.search.query import Query
from mazekit.search.shortest import terrain_of
from mazekit.search.traveller import Footprint, traveller_on

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.model.maze import Maze
    from mazekit.model.positions import PositionLike, PositionsLike

BATCH = 64  # queries for each turn of a thread
SLOW_QUERY = 15e-6  # seconds; quicker ones lose more to Python's lock than they gain from threads


class Router:
    """Answers many queries on one map, which may change between them. Every route is a cheapest one.

    Any thread may call any method at any time. A query sees the map as it was when the query began, with
    each update wholly made or not at all.

    Parameters
    ----------
    maze : Maze
        The map. The router takes a copy, and the maze never changes.
    diagonal : bool or {"free", "king"}
        Which diagonal steps are allowed, as in `solve`.
    prepare : bool
        Whether to call `prepare` now.
    size, radius, clearance
        How large the traveller is, as in `solve`. They hold for every query, and across updates.

    Raises
    ------
    MazeError
        If the options do not suit each other or the maze.

    Examples
    --------
    >>> from mazekit import Maze
    >>> router = Router(Maze([[0, 0, 0], [0, 0, 0]]))
    >>> router.update((0, 1), float("inf"))
    >>> router.route((0, 0), (0, 2)).moves
    4
    """

    def __init__(
        self,
        maze: Maze,
        diagonal: Diagonal = False,
        prepare: bool = True,
        *,
        size: int = 1,
        radius: float = 0,
        clearance: int = 0,
    ) -> None:
        check_maze(maze)
        self._traveller = traveller_on(maze, diagonal, size, radius, clearance)
        self.diagonal = diagonal
        self._first = maze  # for its layout, which no update changes
        self._max_cost = np.finfo(float).max.item() / (2 * maze.layout.size)  # so that any route adds up
        self._lock = Lock()
        # These always show the same map: the version as it is, and the terrain as the traveller sees it.
        self._version = MapVersion(maze, [], [])
        self._walls = maze.grid.copy() if self._traveller.is_large else None  # to work that view out from
        self._use(self._own_terrain(maze, prepare))

    @property
    def maze(self) -> Maze:
        """The map as it is now. The first look after an update takes a copy."""
        return self._version.maze

    @property
    def prepared(self) -> bool:
        """Whether the map is as it was when it was last prepared."""
        return self._terrain.regions is not None

    def route(
        self,
        start: PositionLike,
        goal: PositionsLike,
        # These are meant as keywords. Marked as keyword-only, they would slow a short query by 4%.
        closest: bool = False,
        smooth: bool = False,
        avoid: PositionsLike | NDArray[np.bool_] | None = None,
    ) -> Solution:
        """Find a cheapest route.

        Parameters
        ----------
        start : position
        goal : position or list of positions
            Of several, the nearest by route is taken.
        closest, smooth, avoid
            As in `solve`.

        Returns
        -------
        Solution

        Raises
        ------
        MazeError
            If an end is off the grid, or is where the traveller does not fit.
        """
        with self._lock:
            version, terrain = self._version, self._terrain
            terrain.readers.append(None)
        try:
            if avoid is None and not smooth:
                found = workspace.route(terrain, start, goal)
                if found is not None and not (closest and found[1] is None):
                    return lazy_solution(version, found)
            query = Query(version, terrain, self._traveller, start, goal, closest)
            if avoid is not None:
                query.avoid(avoid)
            return query.solve(smooth)
        finally:
            terrain.readers.pop()

    def routes(self, starts: PositionsLike, goals: PositionsLike) -> list[Solution]:
        """Find a route from each start to its own goal, on all cores.

        Parameters
        ----------
        starts, goals : list of positions
            As many of one as of the other.

        Returns
        -------
        list of Solution
            A pair has no route if the traveller does not fit on one of its ends.

        Raises
        ------
        MazeError
            If an end is off the grid, or the lists differ in length.
        """
        from concurrent.futures import ThreadPoolExecutor

        from mazekit._util.parallel import cores

        firsts, lasts = cells_of(self._terrain, starts, "start"), cells_of(self._terrain, goals, "goal")
        if len(firsts) != len(lasts):
            raise MazeError(f"there are {len(firsts)} starts but {len(lasts)} goals: give one goal a start")
        positions = self._first.layout.positions
        pairs = list(zip(positions(firsts).tolist(), positions(lasts).tolist(), strict=True))
        first_batch, *batches = [pairs[first : first + BATCH] for first in range(0, len(pairs) or 1, BATCH)]
        with self._reading() as (version, terrain):
            work, began = partial(_answer_each, version, terrain), perf_counter()
            solutions = work(first_batch)
            worthwhile = perf_counter() - began > BATCH * SLOW_QUERY
            with ThreadPoolExecutor(cores()) as pool:
                for answers in (pool.map if worthwhile else map)(work, batches):
                    solutions += answers
        return solutions

    def field(
        self, goals: PositionsLike | NDArray[np.bool_], limit: float | None = None, values: ArrayLike = 0
    ) -> Field:
        """Find the way from every position to the nearest goal, on the map as it is now.

        Parameters
        ----------
        goals, limit, values
            As in `mazekit.field`.

        Returns
        -------
        Field

        Raises
        ------
        MazeError
            If a goal is in a wall or off the grid.
        """
        with self._reading() as (version, terrain):
            cells, fits = standing_cells(version, terrain, self._traveller, goals, "goal")
            return Field(self._first, *flood(terrain, cells, fits, limit, values))

    def update(self, cells: PositionsLike | NDArray[np.bool_], cost: ArrayLike) -> None:
        """Set the cost of entering some cells, or make them wall.

        It takes time in proportion to the cells, but the first change of a cost copies all the costs.
        Queries stay exact, but are slower until `prepare`.

        Parameters
        ----------
        cells : position, list of positions, or boolean mask
        cost : float or array_like
            One positive cost, or one for each cell. A cost of inf is wall.

        Raises
        ------
        MazeError
            If a cell is off the grid, or a cost is not positive. The map is then unchanged.
        """
        chosen, costs = self._checked(cells, cost)
        with self._lock:
            if self._terrain.readers:  # they keep the map that they began on
                self._use(self._terrain.copy())
            self._terrain.paint(chosen, costs)
            if self._footprint and chosen:
                self._footprint.walls.put(chosen, np.isinf(costs))
                self._footprint.refresh(chosen)
                self._terrain.note_new_walls()
            self._version = self._version.after(chosen, costs)

    def prepare(self) -> None:
        """Study the map, to make the queries faster until it next changes.

        Other threads carry on meanwhile. If one makes an update, the work is dropped.
        """
        version = self._version
        terrain = self._own_terrain(version.maze, True)
        with self._lock:
            if self._version is version:
                self._use(terrain)

    def __reduce__(self) -> tuple[Any, ...]:
        _, size, radius, clearance, _ = self._traveller
        make = partial(Router, size=size, radius=radius, clearance=clearance)
        return make, (self.maze, self.diagonal, self.prepared)  # another process prepares its own

    def _own_terrain(self, maze: Maze, prepared: bool) -> Terrain:
        view = self._traveller.view_of(maze)
        terrain: Terrain = terrain_of(view, self.diagonal).copy()
        if prepared:
            prepare(terrain, view)
        return terrain

    def _use(self, terrain: Terrain) -> None:
        self._terrain, self._footprint = terrain, None
        if self._walls is not None:
            self._footprint = Footprint(self._traveller, terrain.layout, self._walls, terrain.grid_view)

    @contextmanager
    def _reading(self) -> Iterator[tuple[MapVersion, Terrain]]:
        """The map, safe from updates meanwhile. `route` has no time for this, and does the same itself."""
        with self._lock:
            version, terrain = self._version, self._terrain
            terrain.readers.append(None)
        try:
            yield version, terrain
        finally:
            terrain.readers.pop()

    def _checked(self, cells: Any, cost: Any) -> tuple[list[int], list[float]]:
        """The cells of an update, and a cost for each."""
        cell = self._terrain.cell(cells)
        if cell and type(cost) in (int, float) and (0 < cost <= self._max_cost or cost == inf):
            return [cell], [cost]
        chosen, costs = cells_of(self._terrain, cells, "cell"), numbers(cost, "cost")
        if costs.dtype == bool:
            raise MazeError("the cost must be a number: inf for a wall, or 1 for plain floor")
        if costs.shape not in ((), chosen.shape):
            raise MazeError(f"there are {costs.size} costs for {len(chosen)} cells: give one, or one each")
        costs = costs.astype(float)
        if not (costs > 0).all():
            raise MazeError(f"a cost of {costs.min():g} is not allowed: make it positive, or inf for a wall")
        if (costs[costs < inf] > self._max_cost).any():
            raise MazeError(
                f"a cost of {costs[costs < inf].max()} is too large to add up: use inf for a wall"
            )
        return chosen.tolist(), np.broadcast_to(costs, chosen.shape).tolist()


def _answer_each(version: MapVersion, terrain: Terrain, pairs: list[Any]) -> list[Solution]:
    def no_route(start: Any, goal: Any) -> tuple[Any, ...]:
        return np.empty((0, len(start)), np.int32), None, (terrain.cell(start), terrain.cell(goal))

    return [lazy_solution(version, workspace.route(terrain, *pair) or no_route(*pair)) for pair in pairs]

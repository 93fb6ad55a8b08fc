"""A query with options, which `solve` and `Router.route` both answer here.

The maze itself is copied only to explain an error, so that a query on a changing map stays cheap.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.kernels import workspace
from mazekit.kernels.smoothing import Smoother, TileSmoother
from mazekit.model.cells import require_blocks, require_ends
from mazekit.model.moves import RULES
from mazekit.model.positions import as_position, as_positions
from mazekit.model.solution import Solution, lazy_solution
from mazekit.search.closest import closest_cell
from mazekit.search.fields import cells_of, standing_cells
from mazekit.search.traveller import Footprint, Traveller

if TYPE_CHECKING:
    from collections.abc import Callable

    from numpy.typing import NDArray

    from mazekit.kernels.terrain import Terrain
    from mazekit.model.solution import Map

    # From a terrain, the start's cell and the goals' cells, to the fields of a `Solution`.
    Search = Callable[[Terrain, int, NDArray[np.int32]], dict[str, Any]]


def cheapest_route(terrain: Terrain, start: int, goals: NDArray[np.int32]) -> dict[str, Any]:
    """The search that `auto` stands for."""
    layout = terrain.layout
    path, cost, _ = workspace.route(terrain, layout.position(start), list(map(layout.position, goals)))
    return {"path": path, "cost": cost}


class Query:
    """The ends of one query, and the terrain to search. `terrain` must be the traveller's view of `asked`."""

    def __init__(
        self, asked: Map, terrain: Terrain, traveller: Traveller, start: Any, goal: Any, closest: bool
    ) -> None:
        self.asked, self.terrain, self.traveller, self.closest = asked, terrain, traveller, closest
        if start is None or goal is None:  # the maze has its own, or says which is missing
            maze = asked.with_ends(start, None)
            start, goal = maze.start, maze.goals if goal is None else goal
        goals = as_positions(goal, "goal")
        if start is None or not goals:
            require_ends(asked.with_ends(start, goals))
        self.start = int(
            standing_cells(asked, terrain, traveller, as_position(start, "start"), "start")[0][0]
        )
        self.goals = (
            cells_of(terrain, goals, "goal")
            if closest
            else standing_cells(asked, terrain, traveller, goals, "goal")[0]
        )

    def avoid(self, positions: Any) -> None:
        """Treat these positions as walls, but for those on which the traveller stands at the start."""
        terrain, layout = self.terrain, self.terrain.layout
        cells = cells_of(terrain, positions, "position to avoid")
        if self.traveller.size > 1:
            offsets = layout.positions(cells) - layout.position(self.start)
            cells = cells[((offsets < 0) | (offsets >= self.traveller.size)).any(axis=1)]
        cells = cells[cells != self.start]
        if not len(cells):
            return
        grid = terrain.grid_view.copy()
        if self.traveller.is_large:
            walls, blocked = np.zeros(len(grid), np.uint8), np.zeros(len(grid), np.uint8)
            walls[cells] = 1
            Footprint(self.traveller, layout, walls, blocked).refresh(cells)
            grid |= blocked
            grid[self.start] = 0
        else:
            grid[cells] = 1
        self.terrain = terrain.variant(grid, terrain.moves)

    def solve(
        self,
        smooth: bool,
        algorithm: str = "auto",
        search: Search = cheapest_route,
        fallback: Search = cheapest_route,
    ) -> Solution:
        """Run the search. If it fails and `closest` was asked for, `fallback` leads as near as can be."""
        terrain, layout = self.terrain, self.terrain.layout
        if smooth and layout.thin:
            require_blocks(self.asked.with_ends(None, None), smooth=smooth)
        open_goals = self.goals[terrain.grid_view.take(self.goals) == 0]
        if len(open_goals):
            found = search(terrain, self.start, open_goals)
        else:  # a named algorithm still searches, so that it has a trace to show
            searches = self.closest or algorithm != "auto"
            found = search(terrain, self.start, self._closest()) if searches else {}
            found["status"] = "no-route"
            if not self.closest:
                found |= {"path": layout.positions([]), "cost": None}
        if self.closest and not len(found["path"]):
            found |= fallback(terrain, self.start, self._closest()) | {"status": "no-route"}
        if smooth:
            found["smoothed"] = self._smoothed(found["path"], algorithm == "auto")
        solution = lazy_solution(self.asked, (found["path"], found["cost"], (self.start, self.goals)))
        vars(solution).update(found, algorithm=algorithm)
        if solution.trace is not None:
            trace = replace(solution.trace, maze=solution.maze, path=solution.path, status=solution.status)
            vars(solution).update(trace=trace)
        return solution

    def _closest(self) -> NDArray[np.int32]:
        return np.array([closest_cell(self.terrain, self.start, self.goals)], np.int32)

    def _smoothed(self, path: NDArray[np.int32], is_cheapest: bool) -> NDArray[np.int32]:
        """The ends and bends of a route at any angle, which costs no more than this one.

        A whole square or cube can slide along it over the terrain's floor, so the traveller stays
        clear of the walls. Among hexagons, what slides is as wide as the side that two of them share.
        """
        terrain, layout = self.terrain, self.terrain.layout
        if is_cheapest and len(path) and terrain.square and not terrain.diagonal:
            # A four-way route may pass a wall on what is the long side for straight lines.
            eight_way = terrain.variant(terrain.grid_view, RULES["strict"])
            path = cheapest_route(eight_way, self.start, layout.cells(path[-1]))["path"]
        if len(path) < 3:
            return path
        smoother = Smoother(terrain) if terrain.square else TileSmoother(terrain)
        bends: NDArray[np.int32] = layout.positions(smoother.smooth(layout.cells(path).tolist()))
        return bends

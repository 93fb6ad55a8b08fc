"""The algorithms that have names, and can be watched. Each works on every layout."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mazekit.errors import MazeError
from mazekit.kernels import LONG_BUFFER, call
from mazekit.kernels.containers import Log
from mazekit.kernels.exploring import Explorer
from mazekit.layouts.grid import Grid
from mazekit.layouts.step_table import StepTable
from mazekit.model.cells import route_cost
from mazekit.model.moves import Diagonal
from mazekit.model.solution import Status
from mazekit.model.trace import Trace
from mazekit.search.distances import moves_without_walls

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from mazekit.kernels.terrain import Terrain
    from mazekit.layouts import Layout
    from mazekit.model.maze import Maze
    from mazekit.search.query import Search

USUAL_ORDER = "NWES"
DIAGONALS = bytes([7, 1, 5, 3])  # NW, NE, SW and SE, which are tried after the straight ways


class NamedSearch:
    """One search from a start. Each method gives the cell of the goal that it reached, or 0."""

    def __init__(
        self, terrain: Terrain, start: int, goals: NDArray[np.int32], order: bytes, log: Log
    ) -> None:
        self.layout, self.min_cost, self.start, self.goals = terrain.layout, terrain.min_cost, start, goals
        self.diagonal_cost, step_table = terrain.diagonal_cost, StepTable.of(self.layout)
        if terrain.diagonal:
            step_table = StepTable.with_diagonals(self.layout, terrain.diagonal_cost, terrain.cuts_corners)
            self.diagonal_cost = step_table.diagonal_cost
        self.explorer = Explorer(terrain, step_table, goals, order, log)
        self.long = self.layout.size > LONG_BUFFER

    def depth_first(self, tremaux: bool = False) -> int:
        return int(call(self.explorer.depth_first, self.start, tremaux, long=self.long))

    def follow_wall(self) -> int:
        return int(call(self.explorer.follow_wall, self.start, long=self.long))

    def fill_dead_ends(self) -> int:
        call(self.explorer.fill_dead_ends, self.start, *self.layout.lines(), long=self.long)
        return self.best_first()  # loops survive the filling

    def best_first(self, by_cost: bool = False, greedy: bool = False) -> int:
        """Rank the frontier by cost so far, by the estimate, by both, or by arrival."""
        weight = self.min_cost / self._set_heuristic() if greedy else 0.0
        return int(call(self.explorer.best_first, self.start, by_cost, weight, long=self.long))

    def _set_heuristic(self) -> int:
        """Give the explorer its estimate, and say how much of that one move is."""
        layout = self.layout
        if isinstance(layout, Grid):
            self.explorer.aim_at_box(layout.box(self.goals), layout.width, self.diagonal_cost)
            return int(layout.steps[1])
        call(self.explorer.aim_by_table, moves_without_walls(layout, self.goals))
        return 1


@dataclass(frozen=True)
class Algorithm:
    run: Callable[[NamedSearch], int]
    supports: tuple[str, ...] = ("closest",)
    failure: Status = "no-route"
    # The heap takes the newest of equals first, so the first choice is queued last.
    last_in_first_out: bool = False


CHEAPEST = ("closest", "diagonal", "costs")
NAMED = {
    "astar": Algorithm(
        lambda run: run.best_first(by_cost=True, greedy=True), CHEAPEST, last_in_first_out=True
    ),
    "bfs": Algorithm(NamedSearch.best_first),
    "dijkstra": Algorithm(lambda run: run.best_first(by_cost=True), CHEAPEST),
    "greedy": Algorithm(
        lambda run: run.best_first(greedy=True), ("closest", "diagonal"), last_in_first_out=True
    ),
    "dfs": Algorithm(NamedSearch.depth_first),
    "tremaux": Algorithm(lambda run: run.depth_first(tremaux=True)),
    "wall-follower": Algorithm(NamedSearch.follow_wall, (), "gave-up"),
    "dead-end-fill": Algorithm(NamedSearch.fill_dead_ends),
}


def named_search(
    maze: Maze, algorithm: str, order: str, diagonal: Diagonal, trace: bool, options: Sequence[str]
) -> Search:
    """The search of this name. `options` are what else was asked for, which it may refuse."""
    implied = {"diagonal": diagonal, "costs": maze.cost_table.by_cell is not None}
    named = _choose(algorithm, [*options, *(option for option, wanted in implied.items() if wanted)])
    sides = _sides(maze.layout, order)
    if diagonal:
        sides = bytes(2 * side for side in sides) + DIAGONALS

    def search(terrain: Terrain, start: int, goals: NDArray[np.int32]) -> dict[str, Any]:
        log = Log(trace)
        run = NamedSearch(terrain, start, goals, sides[::-1] if named.last_in_first_out else sides, log)
        path = maze.layout.positions(run.explorer.way_back(named.run(run)))
        status = "solved" if len(path) else named.failure
        return {
            "path": path,
            "cost": route_cost(maze, path, diagonal),
            "status": status,
            "visited": run.explorer.visited(goals),
            "trace": Trace(maze, *log.arrays(), path, status, algorithm, diagonal) if trace else None,
        }

    return search


def _choose(algorithm: str, options: list[str]) -> Algorithm:
    if algorithm not in NAMED:
        raise MazeError(f"there is no algorithm {algorithm!r}: choose from auto, {', '.join(NAMED)}")
    for option in options:
        if option not in NAMED[algorithm].supports:
            able = [name for name, other in NAMED.items() if option in other.supports]
            suggestion = " or ".join(["auto", *able]) if able else "auto, with no trace"
            raise MazeError(f"{algorithm} does not support {option}: choose {suggestion}")
    return NAMED[algorithm]


def _sides(layout: Layout, order: str) -> bytes:
    """The numbers of the sides, in this order: letters run together, or names with commas between.

    The usual order suits every layout, and stairs that are left out come last.
    """
    names = list(dict.fromkeys(layout.sides[side] for side in layout.level_sides))
    stairs = [name for name in layout.sides if name not in names]
    lettered = all(len(name) == 1 for name in names)
    words = order.upper().replace(",", " ").split() if isinstance(order, str) else []
    if lettered:
        words = list("".join(words))
    if words == [USUAL_ORDER]:
        words = names.copy()
    words += [name for name in stairs if name not in words]
    if sorted(words) != sorted(names + stairs):
        example = USUAL_ORDER if lettered else ",".join(names)
        wanted = f"{', '.join(names[:-1])} and {names[-1]}"
        raise MazeError(f"the order must have each of {wanted} once, as in {example}, not {order!r}")
    return bytes(side for word in words for side, name in enumerate(layout.sides) if name == word)

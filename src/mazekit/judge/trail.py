"""The order of a drawing's marks. A drawing has none, so the route is whichever uses each mark once."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit.judge.rules import Rules, position
from mazekit.model.cells import require_ends
from mazekit.model.maze import maze_on
from mazekit.model.positions import Position
from mazekit.search.distances import distances
from mazekit.search.solve import solve

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.judge.rules import Walk

STEPS = (-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)
MAX_BACKTRACKS = 50_000  # steps taken back before the search gives up: a fraction of a second


class Trail(NamedTuple):
    """A walk along the marks, and the first mark that it leaves out."""

    walk: Walk
    stray: Position | None = None
    certain: bool = True  # whether it is known that no other walk would use them all


class GaveUp(Exception):
    """The marks touch in too many ways to try."""


def follow(rules: Rules, marks: NDArray[np.bool_]) -> Trail:
    """The route that uses every mark, or else the shortest way along them, as far as they lead."""
    maze, (start, goals) = rules.maze, require_ends(rules.maze)
    marks = marks.copy()
    marks[tuple(np.array([start, *goals]).T)] = False
    walk = _shortest_along(rules, marks)
    spare = marks.copy()
    spare[tuple(walk.T)] = False
    if position(walk[-1]) not in goals:
        return Trail(walk)
    stray = position(np.argwhere(spare)[0]) if spare.any() else None
    if maze.layout.units(maze.grid)[marks].any() or (not stray and not rules.diagonal):
        return Trail(walk, stray)
    places = np.vstack([start, np.argwhere(marks)])
    steps = _steps(rules, places)
    try:
        order = in_fixed_order(steps) or hamiltonian_path(steps)
    except GaveUp:
        return Trail(walk, stray, certain=False)
    if not order:
        return Trail(walk, stray)
    return Trail(np.vstack([places[order[:-1]], rules.goals_beside(places[order[-2]])[0]]))


def _shortest_along(rules: Rules, marks: NDArray[np.bool_]) -> Walk:
    maze, (start, goals) = rules.maze, require_ends(rules.maze)
    grid = maze.grid.copy()
    maze.layout.units(grid)[...] = ~marks
    grid.put(maze.layout.cells([start, *goals]), 0)
    along = maze_on(maze.layout, grid, start, goals)
    diagonal = rules.diagonal and "free"  # the floor beside a diagonal step has no mark
    path = solve(along, diagonal=diagonal).path
    if len(path):
        return path
    reach = np.nan_to_num(distances(along, start, diagonal), posinf=0)
    farthest = np.unravel_index(reach.argmax(), reach.shape) if reach.any() else start
    return solve(along.with_ends(goal=farthest), diagonal=diagonal).path


def _steps(rules: Rules, places: Walk) -> list[list[int]]:
    """For each place, the number of the one that each legal step leads to, or -1. Goals are one more."""
    numbers = np.full(np.add(rules.maze.shape, 2), -1, np.int32)  # with a border, which no step enters
    numbers[tuple(np.array(rules.maze.goals).T + 1)] = len(places)
    numbers[tuple(places.T + 1)] = np.arange(len(places))
    columns = [
        np.where(rules.legal(places, places + step), numbers[tuple((places + step).T + 1)], -1)
        for step in STEPS
    ]
    steps: list[list[int]] = np.column_stack(columns).tolist()
    return steps


def in_fixed_order(steps: list[list[int]]) -> list[int]:
    """A path through every place that always prefers its directions in one order; empty if there is none.

    A depth-first search leaves such a path: had it passed a later part of its own route by, in a direction
    that it prefers, it would have turned there.
    """
    goal = len(steps)
    for order in permutations(range(4)):
        path, used = [0], {-1, 0, goal}
        while ahead := [steps[path[-1]][way] for way in order if steps[path[-1]][way] not in used]:
            path.append(ahead[0])
            used.add(ahead[0])
        if len(path) == goal and goal in steps[path[-1]]:
            return [*path, goal]
    return []


def hamiltonian_path(steps: list[list[int]]) -> list[int]:
    """Any path from the first place through every other to the goal, by backtracking; empty if there is none.

    >>> hamiltonian_path([[1, 2], [0, 2, 3], [0, 1]])
    [0, 2, 1, 3]
    """
    goal, links = len(steps), [sorted(set(row) - {-1}) for row in steps]
    links.append([node for node in range(goal) if goal in links[node]])
    used = [False] * len(links)
    free = [len(linked) for linked in links]  # neighbours that the path has not yet passed through
    if min(free[1:goal], default=2) < 2:
        return []

    def leave(node: int) -> Iterator[int]:
        """The nodes to try next. One with a single way left must be next, or it would be a dead end."""
        used[node] = True
        for other in links[node]:
            free[other] -= 1
        ahead = sorted(
            (other for other in links[node] if not used[other] and other != goal), key=free.__getitem__
        )
        cornered = sum(free[other] < 2 for other in ahead)
        if free[goal] and cornered < 2:
            yield from ahead[:1] if cornered else ahead
        for other in links[node]:
            free[other] += 1
        used[node] = False

    path, choices, backtracks = [0], [leave(0)], 0
    while path and not (len(path) == goal and goal in links[path[-1]]):
        node = next(choices[-1], None)
        if node is not None:
            path.append(node)
            choices.append(leave(node))
            continue
        del path[-1], choices[-1]
        backtracks += 1
        if backtracks > MAX_BACKTRACKS:
            raise GaveUp
    return [*path, goal] if path else []

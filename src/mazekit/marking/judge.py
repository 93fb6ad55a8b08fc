"""`check`: whether a route is right, and if not, where and why."""

from __future__ import annotations

import json
import math
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.marking import drawn, spelled
from mazekit.maze import Maze, Position
from mazekit.search.solve import solve
from mazekit.solution import Solution
from mazekit.trace import Step, Trace

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

NOWHERE = np.empty((0, 2), np.int32)


@dataclass(frozen=True, eq=False)
class Verdict:
    """Whether a route passes, and why. It is true if it does."""

    ok: bool
    reason: str
    moves: int | None = None
    shortest: int | None = None  # the moves of a cheapest route, if there is one
    step: int | None = None  # the first wrong one, from 1; 0 if the route begins in the wrong place
    spot: Position | None = None  # where it goes wrong
    path: NDArray[Any] = field(default_factory=lambda: NOWHERE, repr=False)  # as far as it is legal

    def __bool__(self) -> bool:
        return self.ok

    def cell(self, maze: Maze) -> int:
        """Where to draw the fault: at its spot, or as near as the grid allows."""
        return int(maze.cells(np.clip(self.spot or 0, 0, np.array(maze.shape) - 1))[0])

    def trace(self, maze: Maze) -> Trace:
        """The walk up to the fault, to be watched."""
        cells, steps, route = maze.cells(self.path).tolist(), [], [0, 0]
        for cell in cells:
            steps.append(Step.BACKTRACK if cell == route[-2] else Step.ADVANCE)
            route[-1:] = [] if cell == route[-2] else [route[-1], cell]
        if self.spot:
            steps.append(Step.FAULT)
            cells.append(self.cell(maze))
        return Trace(
            maze, np.array(steps, np.uint8), np.array(cells, np.int32), maze.positions(route[2:]), self.reason
        )


@dataclass(frozen=True, eq=False)
class Judge:
    """Marks answers to one maze, which it solves once."""

    maze: Maze
    shortest: bool = False
    diagonal: bool = False
    mark: str | None = None
    xy: bool = False
    one_based: bool = False

    @cached_property
    def best(self) -> Solution:
        return solve(self.maze, diagonal=self.diagonal)

    def __call__(self, route: str | ArrayLike | Solution | None) -> Verdict:
        best = self.best
        route = route.path if isinstance(route, Solution) else route
        verdict = self._text(route) if isinstance(route, str) else self._positions(_as_path(route))
        return replace(verdict, shortest=best.moves)

    def _text(self, text: str) -> Verdict:
        text = (
            re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", text)
            .removeprefix("\ufeff")
            .replace("\r\n", "\n")
            .replace("\r", "\n")
        )
        if report := re.search(r'\{\s*"[^\0]*"path"[^\0]*\}', text) if '"path"' in text else None:
            return self._report(report[0])
        marks = None
        # A drawing has a character for each block, which a list of a million steps need not be searched for.
        if (
            len(self.maze.walls) <= text.count("\n") + 1
            and len(text) > self.maze.walls.size // 2
            and re.search(r"[^\d\s()\[\],>rc-]|\d{3}.*\d{3}.*\d{3}|(\d\W+){3}", text[:100_000])
        ):
            lines = text.split("\n")
            marks, taken = drawn.marked(self.maze, lines, self.mark)
            text = "\n".join(line for place, line in enumerate(lines) if place not in taken)
        text = text.lower()
        claimed = spelled.claims_no_route(text)
        if claimed and not self.best.solved:
            return self._positions(NOWHERE)
        positions = spelled.positions(text)
        listed = 0 if positions is None else len(positions)
        steps = spelled.directions(text, self.diagonal) if listed < 3 else None
        if steps is not None and (len(steps) > 2 or marks is None):
            return self._walk(np.vstack([self.maze.ends()[0], steps]).cumsum(axis=0))
        if marks is not None and listed < 3:
            return self._drawing(marks)
        if claimed and listed < 3:
            return self._positions(NOWHERE)
        if positions is None:
            raise MazeError(
                "no route can be found in it: give directions (NESW), positions ((1, 2), (1, 3)), "
                'the maze with the route drawn in, or "no path"'
            )
        return self._positions(positions)

    def _report(self, text: str) -> Verdict:
        try:
            return self._positions(_as_path(json.loads(text)["path"]))
        except (json.JSONDecodeError, KeyError, RecursionError) as error:
            raise MazeError(
                'its JSON is damaged: give one object, with a "path" of [row, col] pairs'
            ) from error

    def _positions(self, path: NDArray[Any]) -> Verdict:
        if not len(path):
            if self.best.solved:
                return Verdict(
                    False, f"it says there is no route, but there is one of {self.best.moves} moves"
                )
            return Verdict(True, "there is indeed no route")

        def reading(xy: bool, one_based: bool) -> NDArray[Any]:
            return (path[:, ::-1] if xy else path) - one_based

        verdict = self._walk(reading(self.xy, self.one_based))
        if verdict.ok:
            return verdict
        hints = {
            (not self.xy, self.one_based): "with row and column swapped (--xy)",
            (self.xy, not self.one_based): f"counted from {int(not self.one_based)} (--one-based)",
            (
                not self.xy,
                not self.one_based,
            ): "with row and column swapped and counted from 1 (--xy --one-based)",
        }
        for other, hint in hints.items():
            if self._walk(reading(*other)).ok:
                return replace(verdict, reason=f"{verdict.reason}; it would pass {hint}")
        if self._walk(reading(self.xy, self.one_based)[::-1]).ok:
            return replace(verdict, reason=f"{verdict.reason}; it runs backwards, from the goal to the start")
        return verdict

    def _drawing(self, marks: NDArray[np.bool_]) -> Verdict:
        """A drawing has no order, so its route is the shortest way along its marks."""
        maze, (start, goals) = self.maze, self.maze.ends()
        if marks.sum() + 1 + len(goals) >= maze.open > len(self.best.path) + 1:
            raise MazeError(
                "the drawing marks all the floor, so it shows no route: name the route's symbol with --mark"
            )
        marks[tuple(np.array([start, *goals]).T)] = True
        walls = maze.walls.copy()
        walls[maze.stride - 1 :: maze.stride, maze.stride - 1 :: maze.stride] = ~marks
        along = Maze(
            walls,
            start,
            goals,
            maze.costs if maze.prices is not None and not (marks & (maze.costs == np.inf)).any() else None,
            thin=maze.thin,
        )
        found = solve(along, closest=True)
        if self.diagonal:
            found = _diagonally(maze, marks) or found
        verdict, on_route = self._walk(found.path), len(found.path)
        marks[tuple(found.path.T)] = marks[tuple(np.array(goals).T)] = False
        if not verdict.ok or not marks.any():
            return verdict
        if not maze.thin:
            labels, _ = along.regions()
            strays = np.argwhere(
                marks & (maze.walls | (along.unpadded(labels) != labels.item(along.cell(start))))
            )
        else:
            labels, _ = along.regions()
            strays = np.argwhere(marks & (along.units(labels) != labels.item(along.cell(start))))
        moves = on_route - 1 + int(marks.sum())
        if len(strays) and not self.diagonal:
            spot = _position(strays[0])
            return replace(
                verdict,
                ok=False,
                reason=f"the mark at {spot} is in a wall, or apart from the route",
                spot=spot,
            )
        if self.shortest:
            reason = f"the drawing marks {moves} moves, but the shortest route takes {self.best.moves}"
            return replace(
                verdict, ok=False, reason=reason, moves=moves, spot=_position(np.argwhere(marks)[0])
            )
        return replace(verdict, reason=f"a legal route of {moves} moves", moves=moves)

    def _walk(self, path: NDArray[Any]) -> Verdict:
        maze, (start, goals), moves = self.maze, self.maze.ends(), len(path) - 1
        if (first := _position(path[0])) != start:
            return Verdict(
                False, f"it begins at {first}, not at the start {start}", moves, step=0, spot=first
            )
        if fault := self._first_fault(path):
            step, cause = fault
            here, there = _position(path[step - 1]), _position(path[step])
            return Verdict(
                False, f"step {step}, from {here} to {there}, {cause}", moves, None, step, there, path[:step]
            )
        if (last := _position(path[-1])) not in goals:
            reason = f"it stops at {last} after step {moves}, which is not the goal {goals[0]}"
            return Verdict(False, reason, moves, None, moves, last, path)
        if self.shortest:
            cost, least = maze.cost(path, self.diagonal) or 0, self.best.cost or 0
            if not math.isclose(cost, least, rel_tol=1e-9):
                measure = (
                    "takes {:.10g} moves" if maze.prices is None and not self.diagonal else "costs {:.10g}"
                )
                return Verdict(
                    False,
                    f"it is legal, but {measure.format(cost)} where the shortest {measure.format(least)}",
                    moves,
                    path=path,
                )
        return Verdict(
            True, f"a {'shortest' if self.shortest else 'legal'} route of {moves} moves", moves, path=path
        )

    def _first_fault(self, path: NDArray[Any]) -> tuple[int, str] | None:
        maze, (rows, cols) = self.maze, path.T
        down, right = np.diff(rows), np.diff(cols)
        outside = (rows < 0) | (rows >= maze.shape[0]) | (cols < 0) | (cols >= maze.shape[1])
        cells = maze.cells(np.where(outside[:, np.newaxis], 0, path) if outside.any() else path)
        here, there = cells[:-1], cells[1:]
        slanted = (down != 0) & (right != 0)
        faults = {
            "leaves the grid": outside[1:],
            "jumps": (np.abs(down) > 1) | (np.abs(right) > 1),
            "does not move": here == there,
            "is diagonal": slanted & (not self.diagonal),
            "walks into a wall": maze.grid.take(there),
        }
        if maze.thin:
            faults["goes through a wall"] = maze.grid.take((here + there) // 2)
        if self.diagonal:
            faults["cuts a corner"] = maze.grid.take(here + right, mode="clip") | maze.grid.take(
                there - right, mode="clip"
            )
        found = [(int(wrong.argmax()) + 1, cause) for cause, wrong in faults.items() if wrong.any()]
        return min(found, key=lambda fault: fault[0], default=None)


def _diagonally(maze: Maze, marks: NDArray[np.bool_]) -> Solution | None:
    """The way along marks that may touch only at corners. The floor beside them is open, but dear."""
    costs = np.ones(maze.shape) if maze.costs is None else maze.costs
    found = solve(
        Maze(
            maze.walls, maze.start, maze.goals, np.where(marks, costs, 2 * costs[marks & ~maze.walls].sum())
        ),
        diagonal=True,
    )
    return found if found.solved and marks[tuple(found.path.T)].all() else None


def _position(pair: NDArray[Any]) -> Position:
    return int(pair[0]), int(pair[1])


def _as_path(route: Any) -> NDArray[Any]:
    try:
        path = np.asarray(NOWHERE if route is None else route)
    except ValueError:
        path = np.zeros(1)
    if path.size and (path.dtype.kind not in "iu" or path.shape[1:] != (2,)):
        raise MazeError("a route is text, or a list of (row, col) pairs of whole numbers")
    return path.astype(np.int64, copy=False).reshape(-1, 2)


def check(
    maze: Maze,
    route: str | ArrayLike | Solution | None,
    shortest: bool = False,
    diagonal: bool = False,
    *,
    mark: str | None = None,
    xy: bool = False,
    one_based: bool = False,
) -> Verdict:
    """Judge a route: positions, or the text that a program printed. No positions claim that there is none.

    >>> check(Maze([[0, 1, 0], [0, 0, 0]], start=(0, 0), goal=(0, 2)), "Path: SEN").reason
    'step 3, from (1, 1) to (0, 1), walks into a wall'
    """
    return Judge(maze, shortest, diagonal, mark, xy, one_based)(route)

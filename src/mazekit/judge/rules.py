"""The rules of a route: which steps are legal, and what is wrong with a walk that breaks them."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import and_, or_
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from mazekit._util.text import count
from mazekit.judge import directions
from mazekit.judge.verdict import Verdict
from mazekit.model.cells import exits_of, require_ends, route_cost
from mazekit.model.moves import Diagonal, moves_of
from mazekit.search.solve import solve

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.judge.tokens import Token
    from mazekit.model.maze import Maze
    from mazekit.model.positions import Position
    from mazekit.model.solution import Solution

Walk: TypeAlias = "NDArray[Any]"  # a position in each row, legal or not


@dataclass(eq=False)
class Rules:
    """What is asked of a route through one maze, which is solved once."""

    maze: Maze
    shortest: bool = False
    diagonal: Diagonal = False
    best: Solution = field(init=False)

    def __post_init__(self) -> None:
        self.best = solve(self.maze, diagonal=self.diagonal)

    def no_route(self) -> Verdict:
        """The verdict on the claim that there is none."""
        if self.best.moves is None:
            return Verdict("passed", "there is indeed no route")
        reason = f"it says there is no route, but there is one of {count(self.best.moves, 'move')}"
        return Verdict("wrong", reason, missed=self.best.path)

    def length(self, moves: int) -> Verdict:
        """The verdict on the claim that a shortest route has so many moves."""
        if moves == self.best.moves:
            return Verdict("passed", f"a shortest route has indeed {count(moves, 'move')}", moves)
        truth = "there is no route" if self.best.moves is None else f"a shortest route has {self.best.moves}"
        return Verdict("wrong", f"it says {count(moves, 'move')}, but {truth}", moves, missed=self.best.path)

    def judge_walks(self, walks: list[Walk], omits: Collection[str] = ()) -> Verdict:
        """The verdict on the best of some readings. If nothing says which end is the start, either may be."""
        verdicts = [self.verdict(self._with_ends(walk, omits)) for walk in walks]
        if not any(verdicts) and self._reverse:
            verdicts += [self._reverse.verdict(self._reverse._with_ends(walk, omits)) for walk in walks]
        return max(verdicts, key=_progress)

    def _with_ends(self, walk: Walk, omits: Collection[str]) -> Walk:
        """A walk with the ends that it may leave out, and does. A goal must be one step away."""
        start, goals = require_ends(self.maze)
        if "start" in omits and position(walk[0]) != start:
            walk = np.vstack([start, walk])
        if "goal" in omits and position(walk[-1]) not in goals:
            walk = np.vstack([walk, *self.goals_beside(walk[-1])[:1]])
        return walk

    def goals_beside(self, here: Walk) -> Walk:
        """The goals that one legal step leads to."""
        goals = np.array(self.maze.goals)
        return goals[self.legal(np.tile(here, (len(goals), 1)), goals)]

    def spellings(self, tokens: list[Token]) -> list[str]:
        """Each string of moves that a list of directions can mean."""
        layout = self.maze.layout
        return list(directions.spellings(tokens, bool(self.diagonal) or "NE" in layout.sides, layout.size))

    def judge_moves(self, spellings: list[str]) -> Verdict | None:
        """The verdict on the best of some strings of moves, or None if none can be followed."""
        mazes = [self.maze, self._reverse.maze] if self._reverse else [self.maze]
        walks = [walk for maze in mazes for moves in spellings for walk in directions.walks(maze, moves)]
        return self.judge_walks(walks) if walks else None

    @cached_property
    def _reverse(self) -> Rules | None:
        source, (start, goals) = self.maze.source, require_ends(self.maze)
        if source and source.reversible and len(goals) == 1:
            return Rules(self.maze.with_ends(goals[0], start), self.shortest, self.diagonal)
        return None

    def verdict(self, walk: Walk) -> Verdict:
        """The verdict on a walk of at least one position."""
        (start, goals), moves = require_ends(self.maze), len(walk) - 1
        first, last = position(walk[0]), position(walk[-1])
        if first != start:
            return Verdict(
                "wrong", f"it begins at {first}, not at the start {start}", moves, step=0, spot=first
            )
        legal = self.legal(walk[:-1], walk[1:])
        if not legal.all():
            step = int(legal.argmin()) + 1
            here, there = position(walk[step - 1]), position(walk[step])
            if not self.maze.layout.on_grid and max(there) < 0:  # as a direction that leads nowhere gives
                sides = " ".join(self.maze.layout.sides)
                reason = f"step {step}, from {here}, leads to no cell (the directions here are {sides})"
                return Verdict("wrong", reason, moves, step=step, spot=here, path=walk[:step])
            reason = f"step {step}, from {here} to {there}, {self._fault(here, there)}"
            return Verdict("wrong", reason, moves, step=step, spot=there, path=walk[:step])
        if last not in goals:
            reason = f"it stops at {last} after step {moves}, which is not the goal {goals[0]}"
            return Verdict("wrong", reason, moves, step=moves, spot=last, path=walk)
        if self.shortest and (excess := self._excess(walk)):
            return Verdict("wrong", f"it is legal, but {excess}", moves, path=walk)
        kind = "shortest" if self.shortest else "legal"
        return Verdict("passed", f"a {kind} route of {count(moves, 'move')}", moves, path=walk)

    def legal(self, here: Walk, there: Walk) -> NDArray[np.bool_]:
        """Which of these steps may be taken, from floor."""
        cells, rule = self._cells(np.concatenate([here, there])), moves_of(self.diagonal)
        legal = _among(cells[len(here) :], exits_of(self.maze, cells[: len(here)]))
        if rule.diagonal:
            diagonal = _is_diagonal(here, there) & self._is_floor(there)
            if not rule.cuts_corners:
                diagonal &= self._is_floor(np.column_stack([here[:, 0], there[:, 1]]))
                diagonal &= self._is_floor(np.column_stack([there[:, 0], here[:, 1]]))
            legal |= diagonal
        return legal

    def touch(self, here: Walk, there: Walk) -> NDArray[np.bool_]:
        """Which of these steps would be legal, if there were no walls."""
        touching = _among(self._cells(there), self.maze.layout.neighbours(self._cells(here)))
        return touching | _is_diagonal(here, there) if self.diagonal else touching

    def _fault(self, here: Position, there: Position) -> str:
        layout, step = self.maze.layout, np.array([[here], [there]])
        if not layout.cell(there):
            return "leaves the grid"
        if here == there:
            return "does not move"
        if not self.touch(*step).all():
            return "is diagonal" if layout.on_grid and _is_diagonal(*step).all() else "jumps"
        if self.maze.grid.item(layout.cell(there)):
            return "walks into a wall"
        return "cuts a corner" if self.diagonal else "goes through a wall"

    def _excess(self, walk: Walk) -> str:
        """How a legal route compares with a cheapest one, if it is more costly."""
        cost, least = route_cost(self.maze, walk, self.diagonal) or 0, self.best.cost or 0
        if math.isclose(cost, least, rel_tol=1e-9):
            return ""
        if (cost, least) == (len(walk) - 1, self.best.moves):
            return f"takes {cost:.0f} moves where the shortest takes {least:.0f} moves"
        return f"costs {cost:.10g} where the shortest costs {least:.10g}"

    def _cells(self, positions: Walk) -> NDArray[np.int32]:
        """The cell of each position, or 0 where the maze has no such position."""
        unsigned = positions.astype(np.uint64)  # so that a negative number is too great
        inside = reduce(and_, (unsigned < np.array(self.maze.shape, np.uint64)).T)
        if inside.all():
            return self.maze.layout.cells(positions)
        return np.where(inside, self.maze.layout.cells(positions * inside[:, np.newaxis]), 0)

    def _is_floor(self, positions: Walk) -> NDArray[np.bool_]:
        return ~self.maze.grid.take(self._cells(positions)).view(bool)


def _progress(verdict: Verdict) -> tuple[bool, bool, int]:
    """How near a verdict is to a pass."""
    return verdict.ok, verdict.step is None, len(verdict.path)


def position(numbers: Walk) -> Position:
    return tuple(numbers.tolist())


def _among(cells: NDArray[np.int32], rows: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Which cells are somewhere in their own row of a table, other than the cell that is nowhere."""
    found: NDArray[np.bool_] = reduce(or_, cells == rows.T) & (cells != 0)
    return found


def _is_diagonal(here: Walk, there: Walk) -> NDArray[np.bool_]:
    diagonal: NDArray[np.bool_] = (np.abs(there - here) == 1).all(axis=1)
    return diagonal

"""Whether what a program printed is a right answer and, if it is not, where and why.

| step | module |
|---|---|
| find the answer in the output | `declared`, or without an assignment `logs` and `undeclared` |
| read a list | `tokens`, `grammar`, then `positions` or `directions` |
| read a drawing | `copies`, `drawings`, `trail` |
| judge the route | `rules`, which gives a `verdict` |
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.judge.answer import Answer, AnswerFormat
from mazekit.judge.convention import CONVENTIONS, Convention
from mazekit.judge.declared import read_declared
from mazekit.judge.rules import Rules, Walk
from mazekit.judge.tokens import clean
from mazekit.judge.undeclared import read_undeclared
from mazekit.judge.verdict import Verdict
from mazekit.model.cells import require_ends
from mazekit.model.solution import Solution

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from mazekit.model.maze import Maze

    Route = str | ArrayLike | Solution | None

DECLARE = "declare the answer's format in an assignment file"
OMISSIONS: list[list[str]] = [[], ["start"], ["goal"], ["start", "goal"]]


class Judge:
    """Judges answers to one maze, which it solves once. Without `hints`, no reason suggests an option."""

    def __init__(self, maze: Maze, format: AnswerFormat, hints: bool = True) -> None:
        self.maze, self.format, self.hints = maze, format, hints
        self.rules = Rules(maze, format.shortest, format.diagonal)

    def __call__(self, route: Route) -> Verdict:
        return self.verdict(self.read(route), self.format.convention)

    def read(self, route: Route) -> Answer:
        """Find the answer in a program's output, or take it from an array."""
        if isinstance(route, str):
            if self.format.form:
                return read_declared(self.rules, clean(route), self.format)
            return read_undeclared(self.rules, clean(route), self.format.mark)
        try:
            walk = np.asarray(route.path if isinstance(route, Solution) else [] if route is None else route)
        except ValueError:  # its rows differ in length
            walk = np.zeros(1)
        if not walk.size:
            return Answer(self.rules.no_route())
        if walk.dtype.kind not in "iu" or walk.shape[1:] != (len(self.maze.shape),):
            raise MazeError(f"a route is text, or a list of positions such as {self.maze.start}")
        return Answer(positions=[walk.astype(np.int64)], omits=self.format.omits)

    def verdict(self, answer: Answer, convention: Convention | None) -> Verdict:
        """Judge an answer. With no convention, a list that is right under another is not called wrong."""
        verdict, doubt, other_reading = answer.verdict, answer.doubt, ""
        if verdict is None:
            verdict, other_reading = self._judge_positions(answer, convention)
            doubt = other_reading or doubt
        # Where there is no route, many programs show how far they came, and mean no more by it.
        if not self.rules.best.solved and verdict.moves is not None and len(verdict.path) > verdict.moves:
            if not answer.stated:
                doubt = "it may be showing a search that found no route"
            elif self.format.form and not self.format.no_route:
                doubt = "the maze has no route, and the assignment has no no_route by which to say so"
        if verdict.outcome == "wrong" and doubt:
            verdict = replace(
                verdict, outcome="unreadable", reason=f"{doubt}; as it stands, {verdict.reason}"
            )
        if verdict.outcome == "unreadable" and not (answer.stated or other_reading) and self.hints:
            verdict = replace(verdict, reason=f"{verdict.reason}: {DECLARE}")
        return replace(verdict, shortest=self.rules.best.moves)

    def _judge_positions(self, answer: Answer, stated: Convention | None) -> tuple[Verdict, str]:
        """The verdict, and any reason to think that the program means something else."""
        given = stated or CONVENTIONS[0]
        walks = self._walks(answer, given)
        verdict = self.rules.judge_walks(walks, answer.omits)
        if verdict:
            return verdict, ""
        for other in CONVENTIONS if self.hints else ():
            if other != given and self.rules.judge_walks(self._walks(answer, other), answer.omits):
                hint = f"it would pass {other.instead_of(given)}"
                if stated or answer.stated:
                    return replace(verdict, reason=f"{verdict.reason}; {hint}"), ""
                return verdict, hint
        if meaning := next(self._other_meanings(given.read(answer.positions[0])), ""):
            if answer.stated:
                return replace(verdict, reason=f"{verdict.reason}; {meaning}"), ""
            return verdict, meaning
        is_walk = self.rules.touch(walks[0][:-1], walks[0][1:]).all()
        return verdict, "" if answer.stated or verdict.step or is_walk else "its numbers may not be positions"

    def _walks(self, answer: Answer, convention: Convention) -> list[Walk]:
        return [convention.read(each[::-1] if self.format.backwards else each) for each in answer.positions]

    def _other_meanings(self, walk: Walk) -> Iterator[str]:
        """What a program may mean by a list that does not pass as it stands, if it would then be right."""
        for omits, backwards in product(OMISSIONS, (False, True)):
            if self.rules.judge_walks([walk[::-1] if backwards else walk], omits):
                yield self._described(backwards, omits)
        start, goals = require_ends(self.maze)
        others = {
            "it lists steps, not positions": np.vstack([start, walk]).cumsum(axis=0),
            "it repeats a position": walk[np.append(True, np.diff(walk, axis=0).any(axis=1))],
        }
        if len(arrivals := np.flatnonzero((walk[:, np.newaxis] == goals).all(axis=2).any(axis=1))):
            others["it goes on after it has reached the goal"] = walk[: arrivals[0] + 1]
        if len(departures := np.flatnonzero((walk == start).all(axis=1))):
            others["other positions come before the route"] = walk[departures[-1] :]
        yield from (meaning for meaning, other in others.items() if self.rules.judge_walks([other]))

    def _described(self, backwards: bool, omits: list[str]) -> str:
        """How a right list differs from the format, and the keys of an assignment that would allow that."""
        habits = {}
        if backwards != self.format.backwards:
            habits["backwards"] = "runs backwards" if backwards else "runs forwards"
        if not set(omits) <= set(self.format.omits):
            habits["omits"] = f"leaves out the {' and the '.join(omits)}"
        keys = f" (an assignment can set {' and '.join(habits)})" if self.hints else ""
        return f"it {' and '.join(habits.values())}{keys}"

"""`check`: whether what a program printed is a right answer, and if not, where and why.

| step | module |
|---|---|
| find the copies of the maze, and the route drawn in each | `copies`, `drawn`, `trail` |
| find the lists in the other lines | `notation`, `coordinates`; `directions`, `steering` |
| find the claim that there is no route | `claims` |
| judge each candidate, and choose among them | `rules`, `ranking` |
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.text.lines import Lines
from mazekit.marking import coordinates, directions
from mazekit.marking.candidate import Candidate, Walk
from mazekit.marking.claims import claims_no_route
from mazekit.marking.convention import CONVENTIONS, Convention
from mazekit.marking.drawn import drawings, may_show_a_route
from mazekit.marking.labels import Role
from mazekit.marking.notation import stretches
from mazekit.marking.ranking import decide
from mazekit.marking.rules import Rules, position
from mazekit.marking.verdict import Verdict
from mazekit.model.cells import require_ends
from mazekit.model.solution import Solution

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from mazekit.model.maze import Maze
    from mazekit.model.moves import Diagonal

    Route = str | ArrayLike | Solution | None


class Judge:
    """Marks answers to one maze, which it solves once. Without `hints`, no reason suggests an option."""

    def __init__(
        self,
        maze: Maze,
        shortest: bool = False,
        diagonal: Diagonal = False,
        mark: str | None = None,
        convention: Convention = CONVENTIONS[0],
        hints: bool = True,
    ) -> None:
        self.rules = Rules(maze, shortest, diagonal)
        self.maze, self.best = maze, self.rules.best
        self.mark, self.convention, self.hints = mark, convention, hints

    def __call__(self, route: Route, convention: Convention | None = None) -> Verdict:
        given = convention or self.convention
        candidates, claimed = self._in_text(route) if isinstance(route, str) else self._in_array(route)

        def judged(convention: Convention, backwards: bool = False) -> Verdict:
            return decide(
                self.rules, [self._placed(each, convention, backwards) for each in candidates], claimed
            )

        verdict = replace(judged(given), shortest=self.best.moves)
        if (
            isinstance(route, str)
            and verdict.outcome == "wrong"
            and not claimed
            and self._may_be_drawn(route)
        ):
            cause = "it may be a drawing of a right route: use the maze's own symbols, and * for the route"
            return Verdict("unreadable", f"{cause}; as it stands, {verdict.reason}", shortest=self.best.moves)
        if verdict.ok or all(each.form != "positions" for each in candidates):
            return verdict
        for other in CONVENTIONS if self.hints else ():
            if other != given and judged(other):
                return replace(verdict, reason=f"{verdict.reason}; it would pass {other.instead_of(given)}")
        if judged(given, backwards=True):
            return replace(verdict, reason=f"{verdict.reason}; it runs backwards, from the goal to the start")
        return verdict

    def _in_text(self, text: str) -> tuple[list[Candidate], bool]:
        drawn, lines = drawings(self.rules, Lines.of(text).lines, self.mark)
        rest = stretches("\n".join(lines))
        spelled = [*coordinates.lists(rest, self.maze), *directions.lists(rest, self.rules)]
        return [each for each in spelled if each.role is not Role.EXPECTED] + drawn, claims_no_route(rest)

    def _may_be_drawn(self, text: str) -> bool:
        return not self.mark and may_show_a_route(self.rules, Lines.of(text).lines)

    def _in_array(self, route: Any) -> tuple[list[Candidate], bool]:
        if isinstance(route, Solution):
            route = route.path
        try:
            walk = np.asarray([] if route is None else route)
        except ValueError:  # ragged
            walk = np.zeros(1)
        if not walk.size:
            return [], True
        if walk.dtype.kind not in "iu" or walk.shape[1:] != (len(self.maze.shape),):
            raise MazeError(f"a route is text, or a list of positions such as {self.maze.start}")
        return [Candidate("positions", Role.GIVEN, [walk.astype(np.int64)])], False

    def _placed(self, candidate: Candidate, convention: Convention, backwards: bool) -> Candidate:
        """A candidate in the maze's own positions, with any end that it only implies."""
        if candidate.form != "positions":
            return candidate
        start, goals = require_ends(self.maze)

        def place(written: Walk) -> Walk:
            walk = convention.read(written[::-1] if backwards else written)
            if candidate.from_start and position(walk[0]) != start:
                walk = np.vstack([start, walk])
            return walk

        def finish(walk: Walk) -> Walk:
            goal = min(goals, key=lambda goal: np.abs(walk[-1] - goal).sum())
            return walk if position(walk[-1]) == goal else np.vstack([walk, goal])

        readings, doubts = [*map(place, candidate.readings)], [*map(place, candidate.doubts)]
        if candidate.to_goal and candidate.from_start:
            readings = [*map(finish, readings)]
        elif candidate.to_goal:  # "-> END" alone may only close the list
            doubts += map(finish, readings)
        return replace(candidate, readings=readings, doubts=doubts)


def check(
    maze: Maze,
    route: Route,
    shortest: bool = False,
    diagonal: Diagonal = False,
    *,
    mark: str | None = None,
    xy: bool = False,
    one_based: bool = False,
) -> Verdict:
    """Judge a route: positions, or the text that a program printed. No positions claim that there is none.

    >>> from mazekit import Maze
    >>> verdict = check(Maze([[0, 1, 0], [0, 0, 0]], start=(0, 0), goal=(0, 2)), "Path: SEN")
    >>> verdict.outcome, verdict.reason
    ('wrong', 'step 3, from (1, 1) to (0, 1), walks into a wall')
    """
    return Judge(maze, shortest, diagonal, mark, Convention(xy, one_based))(route)

"""The search for a failure: in the user's own mazes, in small ones, and then in long corridors."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count, islice, takewhile
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.write_like import write_like
from mazekit.judge import Judge
from mazekit.model.cells import require_ends
from mazekit.runner.cases import Case, Read
from mazekit.runner.hunt import mazes
from mazekit.runner.hunt.constraints import PROMISES, Constraints, count_loops
from mazekit.runner.result import Run, judge_run
from mazekit.search.solve import solve

if TYPE_CHECKING:
    from mazekit.model.maze import Maze
    from mazekit.runner.exit_status import Limits
    from mazekit.runner.running import Runner

TIMEOUT_FACTOR = 5  # a run is taken for endless at so many times the usual
MIN_WAIT = 0.25  # seconds, before which none is
FIRST_WAIT = 2  # seconds, while no run has ended to show what is usual
SHRINK_SECONDS = 30  # seconds after which a failure is small enough
SAMPLING = 25  # one small maze in so many is enough to show that a program takes other sizes
SLOW = 1  # seconds on one corridor that make the next not worth the wait
MANY_LOOPS = 12  # each may double the routes, and a search that tries them all is then slow, but not endless
SHRUNK_UP_TO = 40 * 40  # cells; a longer corridor fails by its length, and at the very limit only at times
EXCUSED = "which is not counted against it"
FAILURES = "wrong", "crashed", "timed-out"  # "unreadable" is none: it means that we cannot judge


class Hunter:
    """Tries mazes on one program, and remembers each result."""

    def __init__(
        self, runner: Runner, given: list[Case], read: Read, limits: Limits, each: Callable[[Run], None]
    ) -> None:
        self.runner, self.given, self.read, self.limits, self.each = runner, given, read, limits, each
        self.numbers = count(1)
        self.runs: dict[bytes, Run] = {}  # by the maze's file
        self.files: dict[Run, bytes] = {}
        self.stops_early = True  # whether a slow run is stopped before the time limit
        self.remarks: list[str] = []  # on the mazes that were too much for it
        self.overflow: Run | None = None
        # Only a maze that is not square shows whether a header has the rows or the columns first.
        case = min(given, key=lambda case: case.maze.shape[0] == case.maze.shape[1])
        self.model, self.suffix = case.maze if case.maze.files else read(str(case.file)), case.file.suffix
        self.rules = Constraints(self.model, runner.assignment.promises, lambda maze: bool(self.case(maze)))

    def case(self, maze: Maze) -> Case | None:
        """A maze in a file like the model's, unless it would be read as another maze."""
        file = self.runner.folder / f"hunt-{next(self.numbers)}{self.suffix}"
        try:
            file.write_bytes(write_like(maze, self.model))
            back = self.read(str(file))
        except MazeError:
            return None
        same = back.thin == maze.thin and np.array_equal(back.walls, maze.walls)
        return (
            Case(file.name, back, file) if same and (back.start, back.goals) == require_ends(maze) else None
        )

    def attempt(self, cases: list[Case], limits: Limits) -> list[Run]:
        """Run the program on each of these that it has not met."""
        files = [case.file.read_bytes() for case in cases]
        new = {data: case for data, case in zip(files, cases, strict=True) if data not in self.runs}
        results = self.runner.attempts(new.values(), limits)
        for data, result in zip(new, results, strict=True):
            self.runs[data], self.files[result] = result, data
            self.each(result)
        return [self.runs[data] for data in files]

    def own_failure(self) -> Run | None:
        """The first failure on the given mazes. It stops the hunt if they show that it cannot judge."""
        runs = self.attempt(self.given, self.limits)
        if self._ignores_the_maze(runs[0]):
            raise MazeError(
                "the program ignores the maze that it is given, or stops before it reads it: with no maze "
                f"at all the result is the same ({runs[0].reason}). If it opens a fixed name, give "
                "--maze-file NAME; if it asks for the name, give --type '{}'"
            )
        if all(run.outcome == "unreadable" for run in runs):
            raise MazeError(f"the program's answer to {runs[0].name} cannot be judged: {runs[0].reason}")
        return next((run for run in runs if run.outcome in FAILURES), None)

    def _ignores_the_maze(self, own: Run) -> bool:
        """Whether it does just the same with a missing file and with another maze."""
        if own.capped or own.overflowed:  # which is too little to compare
            return False
        case, judge = self.given[0], Judge(own.maze, self.runner.assignment)
        missing = replace(case, file=self.runner.folder / f"missing{self.suffix}")
        solvable = (
            maze for maze in mazes.small(self.rules, self.rules.wall_choices[0], 0) if solve(maze).solved
        )
        other = islice(filter(None, map(self.case, solvable)), 1)
        for probe in missing, *other:
            run = judge_run(case, self.runner.execute(probe, self.limits), judge)
            # One reason fits all that is unreadable, so there the words themselves must be the same.
            if run.reason != own.reason or (run.outcome == "unreadable" and run.stdout != own.stdout):
                return False
        return True

    def first_failure(self, candidates: Iterable[Maze], outcomes: Iterable[str] = FAILURES) -> Run | None:
        cases = filter(None, map(self.case, filter(self.rules.promised, candidates)))
        while batch := list(islice(cases, self.runner.supervisor.workers)):
            for result in self.attempt(batch, self.early_limits()):
                if result.outcome in outcomes:
                    return result
        return None

    def early_limits(self) -> Limits:
        """Waiting out the whole time limit for each endless run would make a hunt last minutes."""
        ended = [result.seconds for result in self.runs.values() if not result.capped]
        wait = max(TIMEOUT_FACTOR * float(np.median(ended)), MIN_WAIT) if ended else FIRST_WAIT
        return (
            replace(self.limits, seconds=min(wait, self.limits.seconds)) if self.stops_early else self.limits
        )

    def shrink(self, failure: Run, walled: bool) -> Run:
        """Take the first simpler maze that fails with the same outcome, until there is none."""
        deadline = time.monotonic() + SHRINK_SECONDS
        while True:
            simpler = mazes.smaller(self.rules, failure.maze, walled)
            smaller = self.first_failure(
                takewhile(lambda _: time.monotonic() < deadline, simpler), [failure.outcome]
            )
            if smaller is None:
                return failure
            failure = smaller

    def small_failure(self, seed: int) -> Run | None:
        """A failure in a small maze. Mazes with no outer wall come last, as the least fair."""
        most = math.inf  # loops, in a maze that is still worth trying
        for walled in self.rules.wall_choices:
            candidates = mazes.small(self.rules, walled, seed)
            while (
                failure := self.first_failure(each for each in candidates if count_loops(each) <= most)
            ) is not None:
                if not failure.capped or (loops := count_loops(failure.maze)) <= MANY_LOOPS:
                    return self.shrink(failure, walled)
                most = MANY_LOOPS
                self.remarks.append(f"it is too slow in a maze with {loops} loops, {EXCUSED}")
        return None

    def deep_failure(self, largest: int) -> Run | None:
        """A failure that a corridor's length causes. To be slow, or out of stack, or too large, is none."""
        for corridor, control in mazes.corridors(self.rules, largest):
            case = self.case(corridor) if self.rules.promised(corridor) else None
            if not case:
                continue
            [result] = self.attempt([case], self.limits)
            size = "{} x {}".format(*corridor.shape)
            if result.capped or (result and result.seconds > SLOW):
                self.remarks.append(f"a corridor of {size} took it too long for a longer one to be tried")
                return None
            if result:
                continue
            short = self.case(control)
            if not (short and all(self.attempt([short], self.limits))):
                self.remarks.append(f"it cannot take a maze of {size} at all, {EXCUSED}")
            elif result.overflowed:
                self.overflow = result
            elif result.outcome in FAILURES:
                return (
                    self.shrink(result, self.rules.wall_choices[0])
                    if corridor.walls.size <= SHRUNK_UP_TO
                    else result
                )
            return None
        return None

    def search(self, own: Run | None, largest: int, seed: int) -> Run | None:
        failure = self.small_failure(seed) if own is None else self.shrink(own, self.rules.wall_choices[0])
        if failure is None:
            failure = self.deep_failure(largest)
        if failure is None or failure is own or not (failure.capped and self.stops_early):
            return failure
        # It was stopped early, so it gets the whole time limit before it is blamed.
        data = self.files[failure]
        self.stops_early = False
        self.runs = {data: result for data, result in self.runs.items() if not result.capped}
        file = self.runner.folder / f"again{self.suffix}"
        file.write_bytes(data)
        [again] = self.attempt([Case(failure.name, failure.maze, file)], self.limits)
        return again if again.outcome in FAILURES else self.search(own, largest, seed)

    def unlike(self, maze: Maze) -> dict[str, str]:
        """The promises that this maze breaks and the given ones keep."""
        broken = {
            name: breach
            for name, (keeps, breach) in PROMISES.items()
            if not keeps(maze, self.model) and all(keeps(case.maze, self.model) for case in self.given)
        }
        # Nearly every small maze has another size and other ends. Say so only if the program takes no other.
        for name in {"size", "ends"} & set(broken):
            sample = islice(mazes.small(self.rules, self.rules.wall_choices[0], 0), 0, None, SAMPLING)
            others = (
                other for other in sample if not PROMISES[name][0](other, self.model) and solve(other).solved
            )
            if any(any(self.attempt([case], self.early_limits())) for case in map(self.case, others) if case):
                del broken[name]
        return broken

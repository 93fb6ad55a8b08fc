"""`hunt`: the smallest maze on which a program fails."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from itertools import count, islice, takewhile
from pathlib import Path
from typing import Any

import numpy as np

from mazekit._util.files import StrPath, writing
from mazekit.errors import MazeError
from mazekit.formats import reading
from mazekit.formats.write_like import write_like
from mazekit.marking import suspects
from mazekit.marking.endings import Limits
from mazekit.marking.house_rules import LARGEST, PROMISES, HouseRules
from mazekit.marking.processes import Supervisor
from mazekit.marking.program import Command, Program
from mazekit.marking.runner import Case, Mazes, Read, Run, Runner, gather, scratch_folder
from mazekit.model.cells import require_ends
from mazekit.model.maze import Maze

PATIENCE, LEAST_WAIT = 5, 0.25  # a run is taken for endless at so many times the usual, and so many seconds
FIRST_WAIT = 2  # seconds, while no run has ended to show what is usual
SHRINKING = 30  # seconds after which a failure is small enough
SAMPLING = 25  # one small maze in so many is enough to show that a program takes other sizes
SLOW = 1  # seconds on one corridor that make the next not worth the wait
SHRUNK_UP_TO = 40 * 40  # cells; a longer corridor fails by its length, and at the very limit only at times


@dataclass(frozen=True, eq=False)
class Hunt:
    """The smallest `maze` found on which a program fails, or None. It is true if the program passed all."""

    maze: Maze | None
    outcome: str
    reason: str
    seconds: float  # of the whole hunt
    run: Run | None = field(default=None, repr=False)  # on that maze
    data: bytes = field(default=b"", repr=False)  # its file
    unlike: dict[str, str] = field(default_factory=dict)  # each promise that it alone breaks, and how
    given: tuple[Path, ...] = field(default=(), repr=False)

    def __bool__(self) -> bool:
        return self.maze is None

    def save(self, path: StrPath) -> None:
        """Write the maze, just as the program was given it."""
        if self.maze is None:
            raise MazeError("the program passed every maze, so there is none to save")
        with writing(path, *self.given) as file:
            file.write(self.data)


class Hunter:
    """Tries mazes on one program, and remembers each result."""

    def __init__(
        self, runner: Runner, model: Case, read: Read, limits: Limits, each: Callable[[Run], None]
    ) -> None:
        self.runner, self.model, self.read, self.limits, self.each = runner, model, read, limits, each
        self.numbers = count(1)
        self.runs: dict[bytes, Run] = {}  # by the maze's file
        self.files: dict[Run, bytes] = {}
        self.hasty = True  # whether a slow run is stopped before the time limit
        self.remark = ""  # why the corridors ended early

    def case(self, maze: Maze) -> Case | None:
        """A maze in a file like the model's, unless it would be read as another maze."""
        file = self.runner.folder / f"hunt-{next(self.numbers)}{self.model.file.suffix}"
        try:
            file.write_bytes(write_like(maze, self.model.maze))
            back = self.read(str(file))
        except MazeError:
            return None
        same = back.layout.has_doors == maze.layout.has_doors and np.array_equal(back.walls, maze.walls)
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

    def first_failure(self, rules: HouseRules, mazes: Iterable[Maze]) -> Run | None:
        cases = filter(None, map(self.case, filter(rules.promised, mazes)))
        while batch := list(islice(cases, self.runner.supervisor.workers)):
            for result in self.attempt(batch, self.patience()):
                if not result:
                    return result
        return None

    def patience(self) -> Limits:
        """Waiting out the whole time limit for each endless run would make a hunt last minutes."""
        ended = [result.seconds for result in self.runs.values() if not result.capped]
        wait = max(PATIENCE * float(np.median(ended)), LEAST_WAIT) if ended else FIRST_WAIT
        return replace(self.limits, seconds=min(wait, self.limits.seconds)) if self.hasty else self.limits

    def shrink(self, rules: HouseRules, failure: Run, fenced: bool) -> Run:
        """Take the first simpler maze that also fails, until there is none."""
        deadline = time.monotonic() + SHRINKING
        while True:
            mazes = suspects.smaller(rules, failure.maze, fenced)
            smaller = self.first_failure(rules, takewhile(lambda _: time.monotonic() < deadline, mazes))
            if smaller is None:
                return failure
            failure = smaller

    def small_failure(self, rules: HouseRules, given: list[Case], seed: int) -> Run | None:
        """A failure in a small maze or a given one. Mazes with no outer wall come last, as the least fair."""
        for fenced in rules.fences:
            failure = self.first_failure(rules, suspects.small(rules, fenced, seed))
            if failure is None:
                failure = next((result for result in self.attempt(given, self.limits) if not result), None)
            if failure is not None:
                return self.shrink(rules, failure, fenced)
        return None

    def deep_failure(self, rules: HouseRules, largest: int) -> Run | None:
        """A failure that a corridor's length causes. To be slow, or to have a largest size, is none."""
        for corridor, control in suspects.corridors(rules, largest):
            case = self.case(corridor) if rules.promised(corridor) else None
            if not case:
                continue
            [result] = self.attempt([case], self.limits)
            size = "{} x {}".format(*corridor.shape)
            if result.capped or (result and result.seconds > SLOW):
                self.remark = f"; a corridor of {size} took it too long for a longer one to be tried"
                return None
            if not result:
                short = self.case(control)
                if not (short and all(self.attempt([short], self.limits))):
                    self.remark = f"; it cannot take a maze of {size} at all, which is not counted against it"
                    return None
                is_short = corridor.walls.size <= SHRUNK_UP_TO
                return self.shrink(rules, result, rules.fences[0]) if is_short else result
        return None

    def search(self, rules: HouseRules, given: list[Case], largest: int, seed: int) -> Run | None:
        failure = self.small_failure(rules, given, seed)
        if failure is None:
            failure = self.deep_failure(rules, largest)
        if failure is None or not (failure.capped and self.hasty):
            return failure
        # It was stopped early, so it gets the whole time limit before it is blamed.
        data = self.files[failure]
        self.hasty = False
        self.runs = {data: result for data, result in self.runs.items() if not result.capped}
        file = self.runner.folder / f"again{self.model.file.suffix}"
        file.write_bytes(data)
        [again] = self.attempt([Case(failure.name, failure.maze, file)], self.limits)
        return self.search(rules, given, largest, seed) if again else again

    def unlike(self, rules: HouseRules, maze: Maze, given: list[Case]) -> dict[str, str]:
        """The promises that this maze breaks and the given ones keep."""
        broken = {
            name: breach
            for name, (keeps, breach) in PROMISES.items()
            if not keeps(maze, rules.model) and all(keeps(case.maze, rules.model) for case in given)
        }
        # Nearly every small maze has another size. That is worth saying only if the program takes no other.
        if "size" in broken:
            sample = islice(suspects.small(rules, rules.fences[0], 0), 0, None, SAMPLING)
            others = (other for other in sample if other.shape != rules.model.shape)
            if any(any(self.attempt([case], self.patience())) for case in map(self.case, others) if case):
                del broken["size"]
        return broken


def hunt(
    mazes: Mazes,
    program: Command,
    *,
    promises: Collection[str] = (),
    largest: int = LARGEST,
    seed: int = 0,
    typed: str | Iterable[str] = (),
    limits: Limits | None = None,
    workers: int | None = None,
    read: Read = reading.read,
    each: Callable[[Run], None] = lambda _: None,
    **judging: Any,
) -> Hunt:
    """Look for the smallest maze on which a program fails, among mazes written as the given ones are.

    `promises` are what the course guarantees of its mazes, from `PROMISES`. No corridor has more rows than
    `largest`. The other arguments are those of `run`.
    """
    began = time.monotonic()
    with scratch_folder() as folder, Supervisor(workers) as supervisor:
        runner = Runner(Program.of(program, typed), supervisor, folder, judging)
        given = list(gather(mazes, read, folder))
        # Only a maze that is not square shows whether a header has the rows or the columns first.
        case = min(given, key=lambda case: case.maze.shape[0] == case.maze.shape[1])
        model = case.maze if case.maze.files else read(str(case.file))
        hunter = Hunter(runner, replace(case, maze=model), read, limits or Limits(), each)
        rules = HouseRules(model, promises, lambda maze: hunter.case(maze) is not None)
        failure = hunter.search(rules, given, largest, seed)
        if failure is None:
            reason = f"no failure in {len(hunter.runs)} mazes{hunter.remark}"
            return Hunt(None, "passed", reason, time.monotonic() - began)
        unlike = hunter.unlike(rules, failure.maze, given)
    seconds, data, files = time.monotonic() - began, hunter.files[failure], tuple(case.file for case in given)
    return Hunt(failure.maze, failure.outcome, failure.reason, seconds, failure, data, unlike, files)

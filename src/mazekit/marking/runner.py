"""`run`: a program on mazes, and what became of each."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from mazekit._util.files import StrPath
from mazekit.errors import MazeError
from mazekit.formats import reading
from mazekit.marking.endings import Ending, Limits, last_lines
from mazekit.marking.judge import Judge
from mazekit.marking.processes import Launch, Supervisor
from mazekit.marking.program import Command, Program
from mazekit.marking.saved import listing
from mazekit.marking.verdict import Verdict
from mazekit.model.cells import require_ends
from mazekit.model.maze import Maze

if TYPE_CHECKING:
    from mazekit.drawing.scene import Scene
    from mazekit.model.trace import Trace

Mazes = Maze | StrPath | Iterable[Maze | StrPath]
Read = Callable[[str], Maze]

PROTOCOLS = ["mms"]
LINES_KEPT = 12  # of each stream: enough for the end of a traceback
PROMPT = re.compile(r"\b(enter|type|which|what)\b.{0,40}\bfile|file ?(name|path)?\s*[?:>]", re.I)


@dataclass(frozen=True, eq=False)
class Run:
    """What became of a program on one maze. It is true if it passed."""

    name: str
    maze: Maze = field(repr=False)
    outcome: Literal["passed", "wrong", "unreadable", "crashed", "timed-out"]
    reason: str
    seconds: float = 0
    stdout: str = field(default="", repr=False)  # the last lines, as of `stderr`
    stderr: str = field(default="", repr=False)
    verdict: Verdict | None = field(default=None, repr=False)  # None where the answer did not count
    capped: bool = field(default=False, repr=False)  # whether it was stopped at one of the limits
    figures: dict[str, Any] = field(default_factory=dict, repr=False)  # a micromouse's score and totals
    race: Trace | None = field(default=None, repr=False)

    @classmethod
    def of(cls, name: str, maze: Maze, ending: Ending, judge: Callable[[str], Verdict]) -> Run:
        """A process's failure, or else the verdict on what it printed."""
        tails = last_lines(ending.stdout, LINES_KEPT), last_lines(ending.errors, LINES_KEPT)
        if failure := ending.failure():
            return cls(name, maze, *failure, ending.seconds, *tails, capped=bool(ending.cap))
        verdict = judge(ending.stdout)
        return cls(name, maze, verdict.outcome, verdict.reason, ending.seconds, *tails, verdict)

    def __bool__(self) -> bool:
        return self.outcome == "passed"

    @property
    def prompted(self) -> bool:
        """Whether the program seems to have asked for a file's name."""
        return bool(PROMPT.search(self.stdout) or PROMPT.search(self.stderr))

    def scene(self) -> Scene:
        """The maze, with the route as far as it is legal, and its first wrong step."""
        return self._walk.scene(self.maze)

    def trace(self) -> Trace:
        """The walk, to be watched. It has no steps if the program gave none."""
        return self._walk.trace(self.maze) if self.race is None else self.race

    @property
    def _walk(self) -> Verdict:
        return Verdict("unreadable", self.reason) if self.verdict is None else self.verdict

    def summary(self) -> dict[str, Any]:
        """The result as plain data."""
        result = {"maze": self.name, "outcome": self.outcome, "reason": self.reason}
        return result | {"seconds": round(self.seconds, 4)} | self.figures | {"stderr": self.stderr}


@dataclass(frozen=True)
class Case:
    """A maze, and the file of it that a program is given."""

    name: str
    maze: Maze
    file: Path


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="mazekit-", dir=parent, ignore_cleanup_errors=True) as name:
        yield Path(name)


def gather(mazes: Mazes, read: Read, folder: Path, ends: bool = True) -> Iterator[Case]:
    """Read files, and the files in folders. A maze that has no file to give is written into `folder`."""
    sources: list[Maze | str] = []
    for source in [mazes] if isinstance(mazes, Maze | str | os.PathLike) else mazes:
        if isinstance(source, Maze):
            sources.append(source)
        elif Path(source).is_dir():
            sources += [str(path) for path in listing(source) if path.is_file()]
        else:
            sources.append(os.fspath(source))
    if not sources:
        raise MazeError("there are no mazes: name some files, or a folder that holds them")
    for number, source in enumerate(sources, 1):
        file = _file_of(source, folder / f"maze-{number}.txt")
        name = source if isinstance(source, str) else file.name
        with _about(name):
            maze = source if isinstance(source, Maze) else read(str(file))
            if ends:
                require_ends(maze)
        yield Case(name, maze, file)


@contextmanager
def _about(file: str) -> Iterator[None]:
    """Name the file in any error."""
    try:
        yield
    except MazeError as error:
        error.file = file
        raise


def _file_of(source: Maze | str, spare: Path) -> Path:
    """A source's own file; else `spare`, made to hold what came from a pipe, a sample or Python."""
    if isinstance(source, str):
        if Path(source).is_file():
            return Path(source)
        with reading.opened(source) as (file, _):
            spare.write_bytes(file.read())
    elif source.files:
        from mazekit.formats.write_like import write_like

        spare.write_bytes(write_like(source, source))
    else:
        spare = (
            spare
            if source.layout.on_grid and source.cost_table.by_cell is None
            else spare.with_suffix(".json")
        )
        source.save(spare)
    return spare


@dataclass(frozen=True)
class Runner:
    """One program, ready to be tried on a maze."""

    program: Program
    supervisor: Supervisor
    folder: Path
    judging: dict[str, Any]

    def attempts(self, cases: Iterable[Case], limits: Limits) -> Iterator[Run]:
        """A run on each maze, in order. Mazes are read during the first runs, and all before any is told."""
        known: list[Case] = []
        judged: dict[int, Run] = {}
        told, all_known = 0, False

        def launches() -> Iterator[Launch]:
            nonlocal all_known
            for case in cases:
                known.append(case)
                yield self._launch(case)
            all_known = True

        for number, ending in self.supervisor.endings(launches(), limits):
            case = known[number]
            judged[number] = Run.of(case.name, case.maze, ending, Judge(case.maze, **self.judging))
            while all_known and told in judged:
                yield judged.pop(told)
                told += 1

    def races(self, cases: Iterable[Case], limits: Limits) -> Iterator[Run]:
        return self.supervisor.map(lambda case: self._race(case, limits), cases)

    def _launch(self, case: Case) -> Launch:
        stdin = None if self.program.takes_file else case.file
        if self.program.typed:
            stdin = self.program.keystrokes(str(case.file), self.folder)
        return Launch(self.program.command(str(case.file)), stdin)

    def _race(self, case: Case, limits: Limits) -> Run:
        """Be the simulator to a micromouse."""
        from mazekit.marking.mms import Race

        with _about(case.name):
            race = Race(case.maze)
        ending = self.supervisor.execute(Launch(self.program.command(str(case.file))), limits, race.serve)
        verdict = race.verdict()
        result = Run.of(case.name, race.maze, ending, lambda _: verdict)
        if race.endless:  # we hung up on it, so how it died says nothing
            result = replace(result, outcome="timed-out", reason=verdict.reason, stderr="")
        if verdict.ok and result.outcome == "timed-out":  # many a mouse runs on for ever after it has won
            result = replace(result, outcome="passed", reason=verdict.reason)
        return replace(result, verdict=verdict, figures=race.figures(), race=race.trace())


def run(
    mazes: Mazes,
    program: Command,
    *,
    typed: str | Iterable[str] = (),
    protocol: str | None = None,
    limits: Limits | None = None,
    workers: int | None = None,
    read: Read = reading.read,
    each: Callable[[Run], None] = lambda _: None,
    **judging: Any,
) -> list[Run]:
    """Run a program on mazes, on every core, and judge what it prints.

    `{}` in the command is the maze's file; without one, the maze goes to standard input. The `typed` lines
    go there instead, and `typed="{}"` answers a program that asks for the file's name. `each` is told every
    result as it comes. Other keywords, such as `shortest`, are those of `Judge`.
    """
    if protocol not in (None, *PROTOCOLS):
        raise MazeError(f"there is no protocol {protocol!r}: choose from {', '.join(PROTOCOLS)}")
    limits, runs = limits or Limits(), []
    with scratch_folder() as folder, Supervisor(workers) as supervisor:
        runner = Runner(Program.of(program, typed), supervisor, folder, judging)
        attempts = runner.races if protocol else runner.attempts
        cases = gather(mazes, read, folder, ends=not protocol)  # a contest has its own
        for result in attempts(cases, limits):
            each(result)
            runs.append(result)
    return runs

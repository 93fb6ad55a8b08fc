"""`mark`: every student's program on every maze, as a table and a page each."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from mazekit._util.files import StrPath, write_result
from mazekit._util.parallel import cores
from mazekit._util.tables import write_csv
from mazekit.errors import MazeError, Suggestion
from mazekit.formats import reading
from mazekit.marking import builds, feedback, submissions
from mazekit.marking.convention import CONVENTIONS, Convention
from mazekit.marking.endings import Ending, Limits
from mazekit.marking.judge import Judge
from mazekit.marking.processes import Supervisor
from mazekit.marking.program import MAZE, Command, Program, split
from mazekit.marking.runner import Case, Mazes, Read, Run, gather, scratch_folder
from mazekit.marking.sandbox import Sandbox, Unconfined

BUILDING = Limits(seconds=120, memory=2048)  # what a heavy C++ build needs on a busy machine
TABLE = "marks.csv"


@dataclass(frozen=True)
class Report:
    """How one student's program did."""

    student: str
    runs: list[Run] = field(repr=False)
    convention: Convention | None = None  # None where no answer depended on one
    problem: str = ""  # why the program could not be run at all
    commands: list[list[str]] = field(default_factory=list, repr=False)  # that built it and ran it
    compiler: str = field(default="", repr=False)  # all that the build printed
    typed: bool = field(default=False, repr=False)  # whether it asked for the maze's name, and was told

    @property
    def passed(self) -> int:
        return sum(map(bool, self.runs))

    def score(self) -> dict[str, Any]:
        convention = str(self.convention or "")
        return {
            "student": self.student,
            "passed": self.passed,
            "of": len(self.runs),
            "convention": convention,
        }

    def marks(self) -> dict[str, str]:
        return {run.name: "ok" if run else f"{run.outcome}: {run.reason}" for run in self.runs}


@dataclass(frozen=True)
class Marker:
    """All that is the same for every student."""

    cases: list[Case]
    judges: list[Judge]
    conventions: list[Convention]
    place: Sandbox | Unconfined
    folder: Path
    limits: Limits
    build: list[str] | None
    program: list[str] | None

    def report(self, student: str, submission: Path) -> Report:
        try:
            with scratch_folder(self.folder) as home:
                return self._examine(student, submissions.unpack(submission, home / "work"))
        except Exception as error:  # whatever a stranger's files bring about, the rest are still marked
            problem = str(error) if isinstance(error, MazeError) else f"it could not be marked ({error})"
            return self._not_run(student, problem)

    def _examine(self, student: str, work: Path) -> Report:
        plan, compiler = self._plan(work), ""
        commands = [words for words in (plan.build, plan.run) if words]
        if plan.build:
            [built] = self.place.supervisor.map(partial(self._build, work), [plan.build])
            compiler = built.stdout + built.errors
            if built.status or built.cap:
                cause = built.failure() if built.cap else None
                problem = f"it does not compile: {cause[1] if cause else _first_error(compiler)}"
                return self._not_run(student, problem, commands=commands[:1], compiler=compiler)
        runs, convention, typed = self._try_both_ways(work, plan.run)
        # The likeliest file may be an editor's sample, or a part that does nothing alone.
        if all(run.outcome == "unreadable" for run in runs):
            for words in plan.spares:
                again, other, was_typed = self._try_both_ways(work, words)
                if _steps(again):
                    return Report(student, again, other, "", [*commands[:-1], words], compiler, was_typed)
        return Report(student, runs, convention, "", commands, compiler, typed)

    def _try_both_ways(self, work: Path, words: list[str]) -> tuple[list[Run], Convention | None, bool]:
        """With the maze on standard input; or else with its name typed in, which the last value tells."""
        runs, convention = self._try(work, Program(words))
        prompted = all(run.prompted for run in runs)
        if not all(runs) and (prompted or not _steps(runs)):  # it may never have seen a maze
            again, other = self._try(work, Program(words, [MAZE, ""]))  # and "press Enter to exit"
            differs = _reasons(again) != _reasons(runs)
            if _steps(again) > _steps(runs) or (prompted and differs and _merit(again) >= _merit(runs)):
                return again, other, True
        return runs, convention, False

    def _plan(self, work: Path) -> builds.Plan:
        build = self.build and builds.with_source(self.build, work)
        if self.program:
            return builds.Plan(build, builds.with_source(self.program, work))
        plan = builds.usual_plan(work)
        for tool in (plan.build or plan.run)[0], plan.run[0]:
            if tool in builds.TOOLS and not shutil.which(tool):
                raise MazeError(f"it needs {tool}, which this machine lacks: install that, and mark again")
        return plan

    def _build(self, work: Path, words: list[str]) -> Ending:
        return self.place.execute(words, work, BUILDING)

    def _try(self, work: Path, program: Program) -> tuple[list[Run], Convention | None]:
        """Run on every maze, and judge all the answers under the one convention that suits them best."""
        readings: dict[Convention, list[Run]] = {convention: [] for convention in self.conventions}
        endings = self.place.supervisor.map(partial(self._execute, work, program), self.cases)
        for case, judge, ending in zip(self.cases, self.judges, endings, strict=True):
            for convention, runs in readings.items():
                runs.append(Run.of(case.name, case.maze, ending, partial(judge, convention=convention)))
        best = max(readings, key=lambda convention: _merit(readings[convention]))
        matters = len(set(map(_reasons, readings.values()))) > 1
        return readings[best], best if matters or len(readings) == 1 else None

    def _execute(self, work: Path, program: Program, case: Case) -> Ending:
        """One run, in a fresh copy of the work, so that no run can leave anything for the next."""
        with scratch_folder(self.folder) as scratch:
            submissions.duplicate(work, scratch)
            for file in {*case.maze.files, case.file}:
                shutil.copyfile(file, scratch / file.name)
            maze = case.file.name
            stdin = program.keystrokes(maze, scratch) if program.typed else scratch / maze
            return self.place.execute(program.command(maze), scratch, self.limits, stdin)

    def _not_run(self, student: str, problem: str, **more: Any) -> Report:
        runs = [Run(case.name, case.maze, "crashed", problem) for case in self.cases]
        return Report(student, runs, problem=problem, **more)


def _merit(runs: list[Run]) -> tuple[int, int]:
    """The mazes passed; then the legal steps, which tell the convention of a program that passes none."""
    return sum(map(bool, runs)), _steps(runs)


def _steps(runs: list[Run]) -> int:
    """How far the routes go legally, in all."""
    return sum(len(run.verdict.path) for run in runs if run.verdict is not None)


def _reasons(runs: list[Run]) -> tuple[str, ...]:
    return tuple(run.reason for run in runs)


def _first_error(compiler: str) -> str:
    lines = compiler.strip().splitlines() or ["the build failed, and said nothing"]
    return next((line for line in lines if "error" in line or "undefined" in line), lines[0])[:200]


def mark(
    mazes: Mazes,
    submitted: StrPath,
    folder: StrPath | None = None,
    *,
    build: Command | None = None,
    program: Command | None = None,
    trusted: bool = False,
    shared: Iterable[StrPath] = (),
    convention: Convention | None = None,
    limits: Limits | None = None,
    workers: int | None = None,
    read: Read = reading.read,
    each: Callable[[Report], None] = lambda _: None,
    **judging: Any,
) -> list[Report]:
    """Build and run each file or folder in `submitted`, and write marks.csv and a page each to `folder`.

    Programs run in a sandbox unless they are `trusted`; they may also read the `shared` paths. `program`
    and `build` replace the usual commands. Each student's convention is settled from their answers, unless
    one is given. `each` is told every report as it comes. Other keywords are those of `Judge`.
    """
    if build and not program:
        raise MazeError("nothing says what to run after the build", Suggestion(program=...))
    commands = [split(command) if command else None for command in (build, program)]
    # A tool that the teacher names must exist. One with a path may be what the build makes.
    named = [words[0] for words in commands if words and not words[0].startswith(("./", builds.SOURCE))]
    tools = [*builds.TOOLS, *(Program.of([name]).words[0] for name in named)]
    output = [Path(folder)] if folder else []
    # A clerk sees one student through, and leaves the running to the supervisor's workers.
    with (
        scratch_folder() as scratch,
        ThreadPoolExecutor(workers or cores()) as clerks,
        Supervisor(workers) as supervisor,
    ):
        cases = _named_briefly(list(gather(mazes, read, scratch)))
        files = [case.file for case in cases]
        inputs = [Path(submitted), *{file.parent for file in files}]
        roll = submissions.students(Path(submitted), [*output, *inputs, *files])
        place: Sandbox | Unconfined = Unconfined(supervisor)
        if not trusted:
            place = Sandbox(supervisor, tools, map(Path, shared), [*inputs, *output])
            place.check(scratch)
        for path in output:
            _make_folder(path, Path(submitted))
        judges = [Judge(case.maze, hints=False, **judging) for case in cases]
        conventions = [convention] if convention else CONVENTIONS
        marker = Marker(cases, judges, conventions, place, scratch, limits or Limits(), *commands)
        reports = []
        try:
            for report in clerks.map(marker.report, roll, roll.values()):
                for path in output:
                    write_result(path / f"{report.student}.html", feedback.page(report, files), *files)
                each(report)
                reports.append(report)
        finally:
            clerks.shutdown(wait=False, cancel_futures=True)
    for path in output:
        write_csv([report.score() | report.marks() for report in reports], path / TABLE, files)
    return reports


def _named_briefly(cases: list[Case]) -> list[Case]:
    """Students should see a maze's name, and not the teacher's folders."""
    names = [Path(case.name).name for case in cases]
    if len(set(names)) < len(names):
        raise MazeError("two mazes have the same name, and would share a column: rename one")
    return [Case(name, case.maze, case.file) for name, case in zip(names, cases, strict=True)]


def _make_folder(folder: Path, submitted: Path) -> None:
    if folder.resolve() == submitted.resolve():
        raise MazeError(f"{folder} holds the submissions: choose another folder for the marks")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MazeError(f"cannot make the folder {folder}: {error.strerror}; choose another place") from error

"""Grading one submission: unpack it, build it, and run it on every maze."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from mazekit.errors import MazeError
from mazekit.judge import Judge
from mazekit.runner import submissions
from mazekit.runner.assignment import Assignment
from mazekit.runner.build import builds, missing
from mazekit.runner.cases import Case
from mazekit.runner.exit_status import Limits, ProcessResult
from mazekit.runner.mms.race import race
from mazekit.runner.process import Conversation, Launch, Supervisor
from mazekit.runner.program import MAZE, Program, with_maze
from mazekit.runner.report import Report, best_reading, conventions_for, legal_steps, rank, reasons
from mazekit.runner.result import Run, judge_each_way
from mazekit.runner.sandbox import Sandbox
from mazekit.runner.scratch import DiskFull, scratch_folder

FILE_NAME_AND_ENTER = [MAZE, ""]  # for "Which file?", and then "Press Enter to exit"


@dataclass(frozen=True)
class Grader:
    """All that is the same for every student."""

    cases: list[Case]
    judges: dict[str, Judge]  # by the maze's name; a micromouse has none
    assignment: Assignment
    limits: Limits
    supervisor: Supervisor
    sandbox: Sandbox | None
    folder: Path

    def report(self, student: str, files: list[submissions.File]) -> Report:
        try:
            with scratch_folder(self.folder) as work:
                submissions.unpack(files, work)
                return self._best_report(student, work)
        except DiskFull:
            raise
        except Exception as error:  # whatever a stranger's files bring about, the rest are still graded
            problem = error.cause if isinstance(error, MazeError) else f"it could not be opened ({error})"
            return self._not_run(student, Program().not_judged(problem))

    def _best_report(self, student: str, work: Path) -> Report:
        """Try the likeliest program. If it is a guess that fails, or gives no answer, try the others."""
        reports: list[Report] = []
        for built in builds(work, self.assignment, self._build):
            report = (
                self._not_run(student, built) if built.problem else self._best_input(student, work, built)
            )
            reports.append(report)
            answered = any(run.outcome != "unreadable" for run in report.runs) and not built.problem
            if all(report.runs) or (answered and not built.doubt):
                break
        return max(reports, key=lambda report: rank(report.runs))

    def _best_input(self, student: str, work: Path, built: Program) -> Report:
        """With the maze on standard input; or else, if nothing is stated, with its name typed in."""
        report = self._try(student, work, built.words, self.assignment.stdin)
        runs, stated = report.runs, self.assignment.stdin or self.assignment.maze_file or report.raced
        prompted = all(run.prompted for run in runs)
        if not (stated or all(runs)) and (prompted or not legal_steps(runs)):  # it may never have seen a maze
            again = self._try(student, work, built.words, FILE_NAME_AND_ENTER)
            no_worse = reasons(again.runs) != reasons(runs) and rank(again.runs) >= rank(runs)
            if legal_steps(again.runs) > legal_steps(runs) or (prompted and no_worse):
                report = replace(again, typed=True)
        commands = [list(words) for words in (built.build, built.words) if words]
        doubt = built.doubt or _doubt(report.runs)
        return replace(report, commands=commands, compiler=built.log, doubt=doubt)

    def _try(self, student: str, work: Path, words: Sequence[str], typed: Sequence[str]) -> Report:
        readings = self.supervisor.map(partial(self._attempt, work, words, typed), self.cases)
        return best_reading(student, self.assignment, readings, raced=not self.judges)

    def _attempt(self, work: Path, words: Sequence[str], typed: Sequence[str], case: Case) -> list[Run]:
        """One run, in a fresh copy of the work, so that no run can leave anything for the next."""
        with scratch_folder(self.folder) as scratch:
            submissions.duplicate(work, scratch)
            if not self.judges:  # a mouse must explore, so it is not given the maze's file
                launch = Launch([word for word in words if word != MAZE], folder=scratch)
                return [race(case, partial(self._execute, launch, self.limits))]
            for file in {*case.maze.files, case.file}:
                shutil.copyfile(file, scratch / file.name)
            if self.assignment.maze_file:
                (scratch / self.assignment.maze_file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(case.file, scratch / self.assignment.maze_file)
            maze = case.file.name
            launch = Launch(with_maze(words, maze), scratch / maze, scratch, with_maze(typed, maze))
            process = self._execute(launch, self.limits)
        runs = judge_each_way(case, process, self.judges[case.name], conventions_for(self.assignment))
        return [_unless_missing_package(run, process) for run in runs]

    def _build(self, launch: Launch, limits: Limits) -> ProcessResult:
        """On a worker, so that builds and runs together keep to the number of cores."""
        return next(self.supervisor.map(partial(self._execute, limits=limits), [launch]))

    def _execute(self, launch: Launch, limits: Limits, converse: Conversation | None = None) -> ProcessResult:
        return (self.sandbox or self.supervisor).execute(launch, limits, converse)

    def _not_run(self, student: str, built: Program) -> Report:
        runs = [[Run(case.name, case.maze, "crashed", built.problem)] for case in self.cases]
        report = best_reading(student, self.assignment, runs, raced=not self.judges)
        commands = [list(built.build)] if built.build else []
        return replace(
            report, problem=built.problem, doubt=built.doubt, commands=commands, compiler=built.log
        )


def _doubt(runs: list[Run]) -> str:
    """Why a program may never have been given its maze in the way that it expects."""
    if all(run.outcome == "crashed" and run.advice for run in runs):
        return runs[0].advice
    walks = all(run.verdict is not None and run.verdict.moves for run in runs)
    same = walks and len(runs) > 1 and len({run.stdout for run in runs}) == 1
    return "it gives one answer to every maze, so it may be reading a file of its own" if same else ""


def _unless_missing_package(run: Run, process: ProcessResult) -> Run:
    """A crash for want of a package says nothing about the program."""
    lack = missing(process.stderr) if run.outcome == "crashed" else ""
    return replace(run, outcome="unreadable", reason=lack) if lack else run

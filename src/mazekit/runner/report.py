"""One student's grade, whether the answers came from a program or from saved files."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from mazekit.judge.convention import CONVENTIONS, Convention
from mazekit.judge.verdict import Verdict
from mazekit.runner.mms.scoring import UNSOLVED
from mazekit.runner.result import Run

if TYPE_CHECKING:
    from mazekit.runner.assignment import Assignment

SCORE_COLUMNS = "student", "passed", "of", "convention", "points", "to review"


@dataclass(frozen=True)
class Report:
    """How one student did.

    Attributes
    ----------
    student : str
    runs : list of Run
        One for each maze.
    convention : Convention or None
        How the student's positions were read. It is None where no answer depended on that.
    problem : str
        Why the program could not be run at all, if it could not.
    doubt : str
        Why a failure may not be the student's, if it may not: for example, mazekit had to guess which file
        is the program, or the machine lacks something.

    Examples
    --------
    >>> from mazekit import parse, run
    >>> report = Report("one", run(parse("S.#\\n#.E"), "echo hello"))
    >>> report.passed, report.to_review, report.points
    (0, 1, None)
    """

    student: str
    runs: list[Run] = field(repr=False)
    convention: Convention | None = None
    problem: str = ""
    doubt: str = ""
    worth: Sequence[float] = field(default=(), repr=False)  # the points of each maze
    commands: list[list[str]] = field(default_factory=list, repr=False)  # that built it and ran it
    compiler: str = field(default="", repr=False)  # all that the build printed
    typed: bool = field(default=False, repr=False)  # whether it asked for the maze's name, and was told
    raced: bool = field(default=False, repr=False)  # whether it is a micromouse

    @property
    def passed(self) -> int:
        """The number of mazes passed."""
        return sum(map(bool, self.runs))

    @property
    def to_review(self) -> int:
        """The number of mazes that a person should look at."""
        return sum(map(self._needs_review, self.runs))

    @property
    def points(self) -> float | None:
        """The points of the mazes passed. It is None, not 0, if every maze is to be reviewed."""
        earned = sum(worth for run, worth in zip(self.runs, self.worth, strict=False) if run)
        return None if self.to_review == len(self.runs) else round(earned, 6)

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """The verdict on each answer, by the maze's name. A program that crashed has none."""
        return {run.name: run.verdict for run in self.runs if run.verdict is not None}

    @property
    def mean_score(self) -> float:
        """A micromouse's mean score, of which lower is better. A maze that it did not pass scores 2000."""
        scores = [run.figures["score"] if run else UNSOLVED for run in self.runs]
        return round(float(sum(scores)) / len(scores), 2)

    def score(self) -> dict[str, Any]:
        """The first columns of the student's row in marks.csv.

        Returns
        -------
        dict
        """
        values = (
            self.student,
            self.passed,
            len(self.runs),
            str(self.convention or ""),
            self.points,
            self.to_review,
        )
        row = dict(zip(SCORE_COLUMNS, values, strict=True))
        return row | {"mean score": self.mean_score} if self.raced else row

    def marks(self) -> dict[str, str]:
        """The other columns: one for each maze.

        Returns
        -------
        dict
        """
        doubt = f" ({self.doubt})" if self.doubt not in ("", self.problem) else ""
        passes = {run.name: f"ok: {run.reason}" if self.raced else "ok" for run in self.runs}
        return passes | {run.name: f"{run.outcome}: {run.reason}{doubt}" for run in self.runs if not run}

    def _needs_review(self, run: Run) -> bool:
        return run.outcome == "unreadable" or bool(self.doubt and not run)


def conventions_for(assignment: Assignment) -> list[Convention]:
    """The convention that is stated, or else all those that a student may have chosen."""
    return [assignment.convention] if assignment.convention else CONVENTIONS


def best_reading(
    student: str, assignment: Assignment, readings: Iterable[list[Run]], raced: bool = False
) -> Report:
    """A report under the one convention that suits the answers best. Each maze has a run under each one."""
    choices = dict(zip(conventions_for(assignment), map(list, zip(*readings, strict=True)), strict=False))
    best = max(choices, key=lambda convention: rank(choices[convention]))
    runs = choices[best]
    matters = len(set(map(reasons, choices.values()))) > 1 or assignment.xy or assignment.one_based
    worth = [assignment.points_for(run.name) for run in runs]
    return Report(student, runs, best if matters else None, worth=worth, raced=raced)


def rank(runs: list[Run]) -> tuple[int, int]:
    """The mazes passed; then the legal steps, which tell the convention of a program that passes none."""
    return sum(map(bool, runs)), legal_steps(runs)


def legal_steps(runs: list[Run]) -> int:
    return sum(len(run.verdict.path) for run in runs if run.verdict is not None)


def reasons(runs: list[Run]) -> tuple[str, ...]:
    return tuple(run.reason for run in runs)

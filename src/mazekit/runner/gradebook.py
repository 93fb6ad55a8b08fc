"""The files that `mark` writes. A teacher may edit them, and must not then lose that work."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from mazekit._util.edits import match_record, record_checksums
from mazekit._util.files import check_target, write_result, writing
from mazekit._util.tables import write_csv
from mazekit.errors import MazeError, Suggestion
from mazekit.runner import feedback

if TYPE_CHECKING:
    from mazekit.runner.assignment import Assignment
    from mazekit.runner.cases import Case
    from mazekit.runner.report import Report

TABLE = "marks.csv"


@dataclass(frozen=True)
class Gradebook:
    folder: Path | None  # for the table and the pages
    gradescope: Path | None
    cases: list[Case]
    submitted: Path
    assignment: Assignment

    @property
    def outputs(self) -> list[Path]:
        return [path for path in (self.folder, self.gradescope) if path]

    def prepare(self, students: Iterable[str], force: bool) -> None:
        """Stop before any work is done if a file would be lost, or could not be written."""
        if self.folder and self.folder.resolve() == self.submitted.resolve():
            raise MazeError(f"{self.folder} holds the submissions: choose another folder for the marks")
        files, inputs = self._files(students), self._inputs
        for path in files:
            check_target(path, *inputs)
        earlier = [] if force else [path for path in files if path.exists()]
        for path, is_unedited in zip(earlier, match_record(earlier), strict=True):
            if not is_unedited:
                problem = f"{path} has been edited, or was not written by this version of mark"
                raise MazeError(problem, Suggestion("to replace it, or choose another place", force=True))
        for folder in {path.parent for path in files}:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise MazeError(f"cannot make {folder}: {error.strerror}; choose another place") from error

    def write(self, reports: list[Report]) -> None:
        if self.folder:
            for report in reports:
                page = feedback.page(report, self.cases, self.assignment)
                write_result(self.folder / f"{report.student}.html", page, *self._inputs)
            write_csv(
                [report.score() | report.marks() for report in reports], self.folder / TABLE, self._inputs
            )
        if self.gradescope:
            with writing(self.gradescope, *self._inputs) as file:
                file.write(json.dumps(_gradescope_results(reports[0]), indent=2).encode())
        record_checksums(self._files(report.student for report in reports))

    def _files(self, students: Iterable[str]) -> list[Path]:
        names = [TABLE, *(f"{student}.html" for student in students)]
        files = [self.folder / name for name in names] if self.folder else []
        return [*files, self.gradescope] if self.gradescope else files

    @property
    def _inputs(self) -> list[Path]:
        return [self.submitted, *(case.file for case in self.cases)]


def _gradescope_results(report: Report) -> dict[str, object]:
    tests = [
        {
            "name": run.name,
            "score": worth if run else 0,
            "max_score": worth,
            "output": "\n\n".join(filter(None, [f"{run.outcome}: {run.reason}.", "" if run else run.stderr])),
            "visibility": "visible",
        }
        for run, worth in zip(report.runs, report.worth, strict=True)
    ]
    remarks = [feedback.review_remark(report), report.compiler[: feedback.COMPILER_SHOWN]]
    return {"output": "\n\n".join(filter(None, remarks)), "tests": tests}

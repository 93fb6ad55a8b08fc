"""A class's grades in the terminal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazekit._util.text import printable
from mazekit.cli import FAILURE, SUCCESS
from mazekit.cli.report import print_table

if TYPE_CHECKING:
    from mazekit.runner.report import Report


def print_grades(reports: list[Report]) -> None:
    """A row for each student, without the columns that say nothing."""
    informative = {
        "convention": any(report.convention for report in reports),
        "points": any(worth != 1 for report in reports for worth in report.worth),
        "to review": any(report.to_review for report in reports),
    }
    rows = [report.score() | {"first fault": _first_fault(report)} for report in reports]
    print_table([{key: value for key, value in row.items() if informative.get(key, True)} for row in rows])
    for report in reports:
        if report.to_review:
            print(
                printable(
                    f"To review: {report.student}, as {report.doubt or 'an answer could not be judged'}."
                )
            )


def status_of(reports: list[Report]) -> int:
    return SUCCESS if all(all(report.runs) for report in reports) else FAILURE


def _first_fault(report: Report) -> str:
    faults = (f"{run.name}: {run.reason}" for run in report.runs if not run)
    return report.problem or next(faults, "")

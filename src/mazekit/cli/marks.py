"""Marking files of answers: one, many, or a whole class."""

from collections.abc import Callable
from pathlib import Path

from mazekit.cli.tables import Row
from mazekit.errors import MazeError
from mazekit.formats.reading import opened, text_of
from mazekit.marking.judge import Judge, Verdict

UNREADABLE = "unreadable: "


def judged(judge: Judge, route: str) -> Verdict:
    with opened(route) as (file, _):
        return judge(text_of(file))


def attempt(judge: Judge, route: str) -> Verdict:
    """One answer of many, which must not stop the rest."""
    try:
        return judged(judge, route)
    except MazeError as error:
        return Verdict(False, UNREADABLE + str(error).removeprefix(f"{route}: "), shortest=judge.best.moves)


def row(route: str, verdict: Verdict) -> Row:
    return {"route": route, **{key: getattr(verdict, key) for key in ("ok", "reason", "moves", "shortest")}}


def of_class(mazes: Path, answers: Path, judge_of: Callable[[str], Judge]) -> list[Row]:
    """A row for each student: the score, then what became of each maze."""
    judges = {maze: judge_of(str(maze)) for maze in _listing(mazes) if maze.is_file()}
    students = list(filter(Path.is_dir, _listing(answers)))
    if not (judges and students):
        raise MazeError(
            f"{mazes} should hold the mazes, and {answers} a folder for each student: one does not"
        )
    rows = []
    for student in students:
        files = _listing(student)
        # An answer may have another extension than its maze, or a further one.
        by_name = {path.stem: path for path in files} | {path.name: path for path in files}
        marks = {}
        for maze, judge in judges.items():
            answer = by_name.get(maze.name) or by_name.get(maze.stem)
            verdict = attempt(judge, str(answer)) if answer else Verdict(False, "missing")
            marks[maze.name] = "ok" if verdict.ok else verdict.reason
        rows.append(
            {"student": student.name, "passed": [*marks.values()].count("ok"), "of": len(marks), **marks}
        )
    return rows


def summary(row: Row) -> Row:
    """A student's row, cut to fit a screen."""
    score, marks = dict(list(row.items())[:3]), list(row.items())[3:]
    return score | {"first fault": next((f"{maze}: {mark}" for maze, mark in marks if mark != "ok"), "")}


def _listing(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))

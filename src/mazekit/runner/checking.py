"""`check` and `check_class`: judging answers that have been printed already."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from mazekit.errors import MazeError
from mazekit.formats.opening import opened, text_of
from mazekit.judge import Judge
from mazekit.judge.answer import Answer
from mazekit.judge.verdict import Verdict
from mazekit.runner.assignment import Assignment, resolve_assignment

if TYPE_CHECKING:
    from mazekit._util.files import StrPath
    from mazekit.judge import Route
    from mazekit.model.maze import Maze
    from mazekit.model.moves import Diagonal
    from mazekit.runner.cases import Read
    from mazekit.runner.report import Report


def check(
    maze: Maze,
    route: Route,
    shortest: bool | None = None,
    diagonal: Diagonal | None = None,
    *,
    mark: str | None = None,
    xy: bool | None = None,
    one_based: bool | None = None,
    assignment: Assignment | StrPath | None = None,
) -> Verdict:
    """Judge an answer to a maze.

    Parameters
    ----------
    maze : Maze
        The maze, with its start and goal.
    route : str, array_like, Solution or None
        What a program printed, or a list of positions. None or an empty list says that there is no route.
    shortest : bool, optional
        Whether only a cheapest route passes.
    diagonal : bool or {"free", "king"}, optional
        Whether diagonal steps are allowed, as in `solve`.
    mark : str, optional
        The symbols of a route that is drawn into the maze.
    xy, one_based : bool, optional
        Whether positions have the column first, and whether they count from 1.
    assignment : Assignment or path, optional
        What the course states, above all the form of the answer. Any other argument overrides it.

    Returns
    -------
    Verdict
        It is true if the answer passes.

    Raises
    ------
    MazeError
        If the maze has no ends, or the assignment is bad. Text with no answer in it is no error: its
        outcome is "unreadable".

    Examples
    --------
    >>> from mazekit import parse
    >>> maze = parse("S.#\\n#.E")
    >>> [check(maze, text).outcome for text in ("Path: (0,0) (0,1) (1,1) (1,2)", "no path", "TODO")]
    ['passed', 'wrong', 'unreadable']
    """
    assignment = resolve_assignment(
        assignment, shortest=shortest, diagonal=diagonal, mark=mark, xy=xy, one_based=one_based
    )
    return Judge(assignment.with_stated_ends(maze), assignment)(route)


def judge_file(judge: Judge, path: StrPath) -> Verdict:
    return judge.verdict(_answer_in(judge, path), judge.format.convention)


def check_class(
    mazes: StrPath,
    answers: StrPath,
    *,
    assignment: Assignment | StrPath | None = None,
    read: Read | None = None,
) -> list[Report]:
    """Judge a class's saved answers.

    Parameters
    ----------
    mazes : path
        A folder of mazes.
    answers : path
        A folder with a folder for each student. Each answer has its maze's name, with any extension.
    assignment : Assignment or path, optional
        What the course states.
    read : callable, optional
        Reads a maze's file, in place of the assignment's reading options.

    Returns
    -------
    list of Report
        One for each student.

    Raises
    ------
    MazeError
        If a maze cannot be read, or there is no maze or no student.

    Examples
    --------
    >>> [(report.student, report.passed) for report in check_class("mazes", "answers")]  # doctest: +SKIP
    [('careful', 1), ('hasty', 0)]
    """
    from mazekit.runner.cases import gather, listing, named_briefly
    from mazekit.runner.report import best_reading, conventions_for
    from mazekit.runner.result import Run, with_verdict

    assignment = resolve_assignment(assignment)
    students = [folder for folder in listing(answers) if folder.is_dir()] if Path(answers).is_dir() else []
    if not (students and Path(mazes).is_dir()):
        raise MazeError(
            f"{mazes} should hold the mazes, and {answers} a folder for each student: one does not"
        )
    cases = named_briefly(gather(mazes, read or assignment.read_maze, Path(mazes), assignment))
    judges = [Judge(case.maze, assignment, hints=False) for case in cases]
    reports = []
    for student in students:
        files, readings = listing(student), []
        by_name = {path.stem: path for path in files} | {path.name: path for path in files}
        for case, judge in zip(cases, judges, strict=True):
            file = by_name.get(case.name) or by_name.get(case.file.stem)
            answer = _answer_in(judge, file) if file else Answer(Verdict("wrong", "missing"))
            run = Run(case.name, case.maze, "unreadable", "")
            readings.append(
                [with_verdict(run, judge.verdict(answer, each)) for each in conventions_for(assignment)]
            )
        reports.append(best_reading(student.name, assignment, readings))
    return reports


def _answer_in(judge: Judge, path: StrPath) -> Answer:
    """A file that cannot be opened is unreadable, so that it stops no other."""
    try:
        with opened(path) as (file, _):
            return judge.read(text_of(file))
    except MazeError as error:
        return Answer(Verdict("unreadable", error.cause.removeprefix(f"{path}: ")))

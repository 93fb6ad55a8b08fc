"""`mark`: every student's program on every maze."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from mazekit._util.parallel import cores
from mazekit.judge import Judge
from mazekit.runner import submissions
from mazekit.runner.assignment import Assignment, resolve_assignment
from mazekit.runner.build import TOOLS
from mazekit.runner.cases import Mazes, Read, gather, named_briefly, naming_file
from mazekit.runner.gradebook import Gradebook
from mazekit.runner.grader import Grader
from mazekit.runner.mms.race import Race
from mazekit.runner.process import Supervisor
from mazekit.runner.program import SOURCE, Command, check_runnable, split
from mazekit.runner.running import check_protocol
from mazekit.runner.sandbox import Sandbox
from mazekit.runner.scratch import scratch_folder

if TYPE_CHECKING:
    from mazekit._util.files import StrPath
    from mazekit.model.moves import Diagonal
    from mazekit.runner.exit_status import Limits
    from mazekit.runner.report import Report


def mark(
    mazes: Mazes,
    submitted: StrPath,
    folder: StrPath | None = None,
    *,
    assignment: Assignment | StrPath | None = None,
    build: Command | None = None,
    program: Command | None = None,
    protocol: str | None = None,
    gradescope: StrPath | None = None,
    trusted: bool = False,
    shared: Iterable[StrPath] = (),
    force: bool = False,
    shortest: bool | None = None,
    diagonal: Diagonal | None = None,
    mark: str | None = None,
    xy: bool | None = None,
    one_based: bool | None = None,
    limits: Limits | None = None,
    workers: int | None = None,
    read: Read | None = None,
    each: Callable[[Report], None] = lambda _: None,
) -> list[Report]:
    """Build, run and grade a class's programs, in a sandbox.

    Parameters
    ----------
    mazes : Maze, path, or an iterable of them
        A path may be a folder of mazes.
    submitted : path
        A folder with a file, a folder or an archive for each student; or the zip that Canvas or Moodle gives.
    folder : path, optional
        Where to write marks.csv, and a feedback page for each student.
    assignment : Assignment or path, optional
        What the course states. Any other argument overrides it.
    build, program : str or sequence of str, optional
        The commands that build and run a submission, in place of the usual ones for its language.
        `{source}` is the student's main file, and `{}` the maze's.
    protocol : {"mms"}, optional
        Race the programs as micromice. The reports are then in order of their mean score.
    gradescope : path, optional
        Take `submitted` for one student's work, and write Gradescope's results.json here.
    trusted : bool, optional
        Use no sandbox.
    shared : iterable of path, optional
        What the programs may read in the sandbox, such as a course's library.
    force : bool, optional
        Replace output files even if somebody has edited them.
    shortest, diagonal, mark, xy, one_based : optional
        How an answer is judged, as in `check`. Unless `xy`, `one_based` or the assignment says how positions
        are written, that is settled for each student from their answers.
    limits, workers, read : optional
        As in `run`.
    each : callable, optional
        Is called with each report as it comes.

    Returns
    -------
    list of Report
        One for each student.

    Raises
    ------
    MazeError
        If a maze cannot be read, there is no sandbox, the disk is full, or an edited file would be lost.
        A bad submission is no error: its report says what is wrong.

    Examples
    --------
    >>> reports = mark("mazes", "submissions.zip", "marks", assignment="assignment.toml")  # doctest: +SKIP
    >>> [report.student for report in reports if report.to_review]  # doctest: +SKIP
    ['hasty']
    """
    check_protocol(protocol)
    assignment = resolve_assignment(
        assignment,
        run=program,
        build=build,
        shortest=shortest,
        diagonal=diagonal,
        mark=mark,
        xy=xy,
        one_based=one_based,
    )
    work, tools = Path(submitted), _tools(assignment)
    # Each of these threads sees to one student, and leaves the running to the supervisor's workers.
    with (
        scratch_folder() as scratch,
        ThreadPoolExecutor(workers or cores()) as threads,
        Supervisor(workers) as supervisor,
    ):
        cases = named_briefly(
            gather(mazes, read or assignment.read_maze, scratch, None if protocol else assignment)
        )
        for case in cases if protocol else ():
            with naming_file(case.name):
                Race(case.maze)  # a maze that suits no mouse is the teacher's to fix
        judges = {} if protocol else {case.name: Judge(case.maze, assignment, hints=False) for case in cases}
        book = Gradebook(_path(folder), _path(gradescope), cases, work, assignment)
        private = [work, *{case.file.parent for case in cases}, *book.outputs]
        sandbox = None if trusted else Sandbox(supervisor, tools, map(Path, shared), private, scratch)
        grader = Grader(cases, judges, assignment, limits or assignment.limits, supervisor, sandbox, scratch)
        others = [*private, *(case.file for case in cases)]
        with (
            nullcontext({work.resolve().stem: submissions.files_of(work)})
            if gradescope
            else submissions.students(work, others)
        ) as students:
            book.prepare(students, force)
            reports = []
            try:
                for report in threads.map(grader.report, students, students.values()):
                    each(report)
                    reports.append(report)
            finally:
                threads.shutdown(wait=False, cancel_futures=True)
        if protocol:
            reports.sort(key=lambda report: report.mean_score)
        book.write(reports)
    return reports


def _path(name: StrPath | None) -> Path | None:
    return Path(name) if name else None


def _tools(assignment: Assignment) -> list[str]:
    """The programs that the sandbox must hold. One that the course names must exist, unless it is built."""
    names = [split(command)[0] for command in (assignment.build, assignment.run) if command]
    named = [name for name in names if not name.startswith(("./", SOURCE))]
    for name in named:
        check_runnable(name)
    return TOOLS + named

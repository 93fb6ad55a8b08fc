"""`run`: one program on some mazes."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING

from mazekit.errors import MazeError, Suggestion
from mazekit.judge import Judge
from mazekit.runner.assignment import Assignment, resolve_assignment
from mazekit.runner.build import builds, has_makefile
from mazekit.runner.cases import Case, Mazes, Read, gather
from mazekit.runner.exit_status import Limits, ProcessResult, last_lines
from mazekit.runner.process import Launch, Supervisor
from mazekit.runner.program import SOURCE, Command, check_runnable, split, with_maze
from mazekit.runner.result import Run, judge_run
from mazekit.runner.scratch import mirror, scratch_folder

if TYPE_CHECKING:
    from mazekit._util.files import StrPath
    from mazekit.model.moves import Diagonal

PROTOCOLS = ["mms"]
BUILD_LINES = 20  # of a failed build that are shown


@dataclass(frozen=True)
class Runner:
    """One program, ready to be tried on a maze."""

    words: Sequence[str]
    assignment: Assignment
    supervisor: Supervisor
    folder: Path  # for temporary files
    home: Path | None = None  # where the program starts, if that is not the current folder

    def execute(
        self, case: Case, limits: Limits, environment: Mapping[str, str] = {}, whole_stderr: bool = False
    ) -> ProcessResult:
        launch = replace(self._launch(case), environment=environment, whole_stderr=whole_stderr)
        return self.supervisor.execute(launch, limits)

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

        for number, process in self.supervisor.execute_all(launches(), limits):
            case = known[number]
            judged[number] = judge_run(case, process, Judge(case.maze, self.assignment))
            while all_known and told in judged:
                yield judged.pop(told)
                told += 1

    def races(self, cases: Iterable[Case], limits: Limits) -> Iterator[Run]:
        """Be the simulator to a micromouse, in each maze."""
        from mazekit.runner.mms.race import race

        def one(case: Case) -> Run:
            launch = Launch(with_maze(self.words, case.file), folder=self.home)
            return race(case, lambda serve: self.supervisor.execute(launch, limits, serve))

        return self.supervisor.map(one, cases)

    def _launch(self, case: Case) -> Launch:
        """The maze comes in every way at once: as the argument, on standard input and as `maze_file`."""
        words, folder = self.words, self.home
        if self.assignment.maze_file:
            words, folder = self._beside_maze(case, Path(self.assignment.maze_file))
        maze = case.file.absolute() if folder else case.file
        stdin = case.file if case.file.exists() else None  # a hunt tries a missing maze
        return Launch(with_maze(words, maze), stdin, folder, with_maze(self.assignment.stdin, maze))

    def _beside_maze(self, case: Case, name: Path) -> tuple[list[str], Path]:
        """The program in a mirror of its folder, where the user's own file of that name is not touched."""
        home, copy = self.home or Path.cwd(), Path(mkdtemp(dir=self.folder), "home")
        words = [str(home / word) if word.startswith("..") else word for word in self.words]
        mirror(home, copy, name, copied={path for word in words if os.path.isfile(path := home / word)})  # noqa: PTH113
        if case.file.exists():
            shutil.copyfile(case.file, copy / name)
        return words, copy


@contextmanager
def start_runner(assignment: Assignment, workers: int | None = None) -> Iterator[Runner]:
    """The program in the current folder, built if it needs that. No process outlives the block."""
    with scratch_folder() as folder, Supervisor(workers) as supervisor:
        if assignment.run is not None and not assignment.build and _is_ready(words := split(assignment.run)):
            check_runnable(words[0])
            yield Runner(words, assignment, supervisor, folder)
        else:
            home = folder / "work"
            yield Runner(_built_copy(assignment, supervisor, home), assignment, supervisor, folder, home)


def _is_ready(words: list[str]) -> bool:
    """Whether a command can run as it is. A course's may name a program that a Makefile has yet to make."""
    unmade = words[0].startswith("./") and not Path(words[0]).exists() and has_makefile(Path())
    return not (unmade or any(SOURCE in word for word in words))


def _built_copy(assignment: Assignment, supervisor: Supervisor, work: Path) -> Sequence[str]:
    """Build a copy of the current folder, just as `mark` would, and give the command that runs it."""
    from mazekit.runner.submissions import files_of, unpack

    try:
        unpack(files_of(Path.cwd()), work)
        built = next(builds(work, assignment, supervisor.execute))
    except MazeError as error:
        raise MazeError(f"this folder cannot be run, as {error.cause}", Suggestion(program=...)) from None
    if built.problem:
        raise MazeError(
            f"this folder cannot be run, as {built.problem}\n{last_lines(built.log, BUILD_LINES)}".strip()
        )
    if built.doubt and not assignment.run:
        raise MazeError("several files in this folder could be the program", Suggestion(program=...))
    return built.words


def check_protocol(protocol: str | None) -> None:
    if protocol not in (None, *PROTOCOLS):
        raise MazeError(f"there is no protocol {protocol!r}: choose from {', '.join(PROTOCOLS)}")


def run(
    mazes: Mazes,
    program: Command | None = None,
    *,
    assignment: Assignment | StrPath | None = None,
    typed: str | Sequence[str] | None = None,
    protocol: str | None = None,
    shortest: bool | None = None,
    diagonal: Diagonal | None = None,
    mark: str | None = None,
    xy: bool | None = None,
    one_based: bool | None = None,
    limits: Limits | None = None,
    workers: int | None = None,
    read: Read | None = None,
    each: Callable[[Run], None] = lambda _: None,
) -> list[Run]:
    """Run a program on mazes, on every core, and judge what it prints. There is no sandbox.

    Parameters
    ----------
    mazes : Maze, path, or an iterable of them
        A path may be a folder of mazes.
    program : str or sequence of str, optional
        The command. `{}` in it is the maze's file, and the maze is on standard input too. By default it is
        the assignment's, or else the usual one for the source files in the current folder.
    assignment : Assignment or path, optional
        What the course states. Any other argument overrides it.
    typed : str or sequence of str, optional
        Lines to type on standard input, in place of the maze. `"{}"` types the file's name.
    protocol : {"mms"}, optional
        Talk to the program as this micromouse simulator does.
    shortest, diagonal, mark, xy, one_based : optional
        How an answer is judged, as in `check`.
    limits : Limits, optional
        The time, memory and output of one run.
    workers : int, optional
        How many runs go on at once. The default is one for each core.
    read : callable, optional
        Reads a maze's file, in place of the assignment's reading options.
    each : callable, optional
        Is called with each result as it comes.

    Returns
    -------
    list of Run
        One for each maze, in order.

    Raises
    ------
    MazeError
        If a maze cannot be read, the program cannot be built or started, or the disk is full.

    Examples
    --------
    >>> from mazekit import parse
    >>> [result.outcome for result in run(parse("S.#\\n#.E"), "echo east, south, east")]
    ['passed']
    """
    check_protocol(protocol)
    assignment = resolve_assignment(
        assignment,
        run=program,
        stdin=typed,
        shortest=shortest,
        diagonal=diagonal,
        mark=mark,
        xy=xy,
        one_based=one_based,
    )
    runs = []
    with start_runner(assignment, workers) as runner:
        attempts = runner.races if protocol else runner.attempts
        cases = gather(mazes, read or assignment.read_maze, runner.folder, None if protocol else assignment)
        for result in attempts(cases, limits or assignment.limits):
            each(result)
            runs.append(result)
    return runs

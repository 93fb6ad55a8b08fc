"""`hunt`: the smallest maze on which a program fails."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from mazekit._util.files import StrPath, writing
from mazekit.errors import MazeError
from mazekit.runner.assignment import Assignment, resolve_assignment
from mazekit.runner.cases import Mazes, Read, gather
from mazekit.runner.hunt import LARGEST
from mazekit.runner.hunt.hunter import Hunter
from mazekit.runner.running import start_runner

if TYPE_CHECKING:
    from mazekit.model.maze import Maze
    from mazekit.model.moves import Diagonal
    from mazekit.runner.exit_status import Limits
    from mazekit.runner.program import Command
    from mazekit.runner.result import Run


@dataclass(frozen=True, eq=False)
class Hunt:
    """The result of a hunt. It is true if the program passed, as a `Run` is: test `found` for a failure.

    Attributes
    ----------
    maze : Maze or None
        The smallest maze found on which the program fails.
    outcome, reason : str
        Those of the run on that maze, or "passed" and a count of the mazes tried.
    seconds : float
        How long the hunt took.
    run : Run or None
        The run on that maze.
    own : Run or None
        The run on one of the given mazes, if the program fails on that too.
    skipped : int
        How many mazes had an answer that could not be judged.
    overflow : Run or None
        The run in a long corridor that filled the stack of an otherwise right program. That is no failure.
    unlike : dict
        Each promise that the failing maze breaks and the given ones keep, and how it does.

    Examples
    --------
    >>> result = hunt("maze.txt", "python solver.py {}")  # doctest: +SKIP
    >>> if result.found:  # doctest: +SKIP
    ...     result.save("failing.txt")
    """

    maze: Maze | None
    outcome: str
    reason: str
    seconds: float
    run: Run | None = field(default=None, repr=False)
    own: Run | None = field(default=None, repr=False)
    skipped: int = 0
    overflow: Run | None = field(default=None, repr=False)
    unlike: dict[str, str] = field(default_factory=dict)
    data: bytes = field(default=b"", repr=False)  # the failing maze's file
    given: tuple[Path, ...] = field(default=(), repr=False)

    @property
    def found(self) -> bool:
        """Whether a failing maze was found."""
        return self.maze is not None

    def __bool__(self) -> bool:
        return not self.found

    def save(self, path: StrPath) -> None:
        """Write the failing maze, just as the program was given it.

        Parameters
        ----------
        path : str or path

        Raises
        ------
        MazeError
            If there is no failing maze, or the path is that of a given one.
        """
        if not self.found:
            raise MazeError("the program passed every maze, so there is none to save")
        with writing(path, *self.given) as file:
            file.write(self.data)


def hunt(
    mazes: Mazes,
    program: Command | None = None,
    *,
    assignment: Assignment | StrPath | None = None,
    promises: Collection[str] | None = None,
    largest: int = LARGEST,
    seed: int = 0,
    typed: str | Sequence[str] | None = None,
    shortest: bool | None = None,
    diagonal: Diagonal | None = None,
    mark: str | None = None,
    xy: bool | None = None,
    one_based: bool | None = None,
    limits: Limits | None = None,
    workers: int | None = None,
    read: Read | None = None,
    each: Callable[[Run], None] = lambda _: None,
) -> Hunt:
    """Look for the smallest maze on which a program fails, among mazes written as the given ones are.

    Parameters
    ----------
    mazes : Maze, path, or an iterable of them
        The user's own mazes, which are tried first.
    program : str or sequence of str, optional
        The command, as in `run`.
    assignment : Assignment or path, optional
        What the course states. Any other argument overrides it.
    promises : collection of {"wall", "route", "no-loops", "square", "size", "ends"}, optional
        What the course guarantees of its mazes.
    largest : int, optional
        The most rows of a corridor.
    seed : int, optional
        Another seed gives other mazes.
    typed, shortest, diagonal, mark, xy, one_based, limits, workers, read, each : optional
        As in `run`.

    Returns
    -------
    Hunt

    Raises
    ------
    MazeError
        If the program ignores its maze, or its answers to the given mazes cannot be judged.

    Examples
    --------
    >>> hunt("maze.txt", "python solver.py {}", promises=["route"]).found  # doctest: +SKIP
    False
    """
    began = time.monotonic()
    judging = {"shortest": shortest, "diagonal": diagonal, "mark": mark, "xy": xy, "one_based": one_based}
    assignment = resolve_assignment(assignment, run=program, stdin=typed, promises=promises, **judging)
    read = read or assignment.read_maze
    with start_runner(assignment, workers) as runner:
        given = list(gather(mazes, read, runner.folder, assignment))
        hunter = Hunter(runner, given, read, limits or assignment.limits, each)
        own = hunter.own_failure()
        failure = hunter.search(own, largest, seed)
        skipped = [run for run in hunter.runs.values() if run.outcome == "unreadable"]
        unlike = hunter.unlike(failure.maze) if failure is not None and own is None else {}
    seconds = time.monotonic() - began
    if failure is None:
        return Hunt(
            None,
            "passed",
            _all_passed(hunter, skipped),
            seconds,
            skipped=len(skipped),
            overflow=hunter.overflow,
        )
    return Hunt(
        failure.maze,
        failure.outcome,
        failure.reason,
        seconds,
        run=failure,
        own=own,
        skipped=len(skipped),
        unlike=unlike,
        data=hunter.files[failure],
        given=tuple(case.file for case in given),
    )


def _all_passed(hunter: Hunter, skipped: list[Run]) -> str:
    remarks = [f"no failure in {sum(map(bool, hunter.runs.values()))} mazes", *hunter.remarks]
    if skipped:
        remarks.append(
            f"{len(skipped)} more could not be judged, and were skipped (in the first, {skipped[0].reason})"
        )
    if hunter.overflow is not None:
        size = "{} x {}".format(*hunter.overflow.maze.shape)
        remarks.append(
            f"its logic passed, but its stack overflowed in a corridor of {size} ({hunter.overflow.reason})"
        )
    return "; ".join(remarks)

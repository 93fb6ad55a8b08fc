"""An assignment: what a course states about its mazes, its programs and their answers."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any, get_args

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats import reading
from mazekit.formats.opening import opened, text_of
from mazekit.judge.answer import AnswerFormat, Form
from mazekit.model.cells import require_ends
from mazekit.model.positions import as_positions
from mazekit.runner.exit_status import Limits
from mazekit.runner.hunt.constraints import PROMISES

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit._util.files import StrPath
    from mazekit.model.maze import Maze
    from mazekit.model.positions import PositionLike, PositionsLike
    from mazekit.runner.program import Command

# For each side, the axis that points to it, and whether positions grow (1) or shrink (-1) towards it.
SIDES = {"north": (-2, -1), "south": (-2, 1), "west": (-1, -1), "east": (-1, 1)}


@dataclass(frozen=True, kw_only=True)
class Assignment(AnswerFormat):
    """How a course's mazes are read, how its programs are run, and what form their answers have.

    Each parameter is the key of that name in an assignment file, and every one is optional.

    Parameters
    ----------
    form : {"positions", "directions", "turns", "drawing", "length"}
        The form of the answer. With it, an answer is read strictly.
    after, before : str
        The answer follows the last `after`, and ends at the next `before`.
    no_route : str
        The text that says that there is no route.
    mark : str
        The symbols of the route in a drawing.
    xy, one_based : bool
        Whether positions have the column first, and whether they count from 1.
    backwards : bool
        Whether a list is printed from its last position or move to its first.
    omits : sequence of {"start", "goal"}
        The ends that a list of positions may leave out.
    shortest : bool
        Whether only a cheapest route passes.
    diagonal : bool or {"free", "king"}
        Whether diagonal steps are allowed, and by which rule.
    format, wall, start, goal, rooms, page, entrance
        How a maze's file is read, as in `read`. A negative number in `start` or `goal` counts from the far
        side, so that `goal=(-1, -1)` is the bottom right corner of any maze.
    promises : sequence of str
        What the course guarantees of its mazes, which narrows a hunt.
    run, build : str or sequence of str
        The commands that start and build a program. `{}` is the maze's file.
    maze_file : str
        The name that a program opens by itself. Each maze is copied to it.
    stdin : sequence of str
        Lines to type, each when the program waits for it.
    timeout : float
        The seconds that a program has for one maze.
    points : mapping of str to float
        What a maze is worth, by a pattern for its file name. The default is 1.

    Raises
    ------
    MazeError
        If a value is not one of those allowed, or needs another key.

    Examples
    --------
    >>> from mazekit import check, parse
    >>> assignment = Assignment(form="directions", after="<answer>", before="</answer>")
    >>> check(parse("S.#\\n#.E"), "Not EE, so <answer>E S E</answer>", assignment=assignment).outcome
    'passed'
    """

    format: str | None = None
    wall: str | None = None
    start: PositionLike | None = None
    goal: PositionsLike | None = None
    rooms: bool = False
    page: int | str | None = None
    entrance: str | None = None
    promises: Collection[str] = ()
    run: Command | None = None
    build: Command | None = None
    maze_file: str | None = None
    stdin: Sequence[str] = ()
    timeout: float | None = None
    points: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _check_choice("form", self.form, get_args(Form))
        _check_choice("entrance", self.entrance, list(SIDES))
        for promise in self.promises:
            _check_choice("promises", promise, list(PROMISES))
        for end in self.omits:
            _check_choice("omits", end, ["start", "goal"])
        if not self.form and (self.after or self.before or self.no_route or self.backwards or self.omits):
            raise MazeError(f"[answer] needs form: choose from {', '.join(get_args(Form))}")
        if self.form == "drawing" and not self.mark:
            raise MazeError('a drawing needs mark: give the symbols of the route, as in mark = "*"')
        place = PureWindowsPath(self.maze_file or "maze")  # which knows both kinds of slash
        if place.anchor or ".." in place.parts or not place.name:
            raise MazeError("must be a name inside the program's folder", parameter="maze_file")
        for pattern, points in self.points.items():
            if not 0 <= points < math.inf:
                raise MazeError(f"the points for {pattern!r} must be 0 or more, not {points}")

    @classmethod
    def read(cls, path: StrPath) -> Assignment:
        """Read an assignment file.

        Parameters
        ----------
        path : str or path
            A TOML file.

        Returns
        -------
        Assignment

        Raises
        ------
        MazeError
            If the file is not TOML, or has a key or a value that is not known. The message names the key.

        Examples
        --------
        >>> Assignment.read("assignment.toml").form  # doctest: +SKIP
        'positions'
        """
        from mazekit.runner.assignment_file import keys_of

        with opened(path) as (file, _):
            return cls(**keys_of(text_of(file)))

    @property
    def limits(self) -> Limits:
        """The limits on one run."""
        return Limits(self.timeout or Limits.seconds)

    def read_maze(self, path: StrPath) -> Maze:
        """Read a maze's file by the keys of `[maze]`.

        Parameters
        ----------
        path : str or path

        Returns
        -------
        Maze
        """
        return read_by(self, reading.read, path)

    def with_stated_ends(self, maze: Maze) -> Maze:
        """A maze that has been read already, with the ends that `[maze]` states.

        Parameters
        ----------
        maze : Maze

        Returns
        -------
        Maze
        """
        if self.start is not None or self.goal is not None:
            start, goal = (
                None if end is None else _counted(end, maze.shape) for end in (self.start, self.goal)
            )
            return maze.with_ends(start, goal)
        if self.entrance and maze.source and maze.source.reversible:
            axis, sign = SIDES[self.entrance]
            first, last = sorted([require_ends(maze)[0], maze.goals[0]], key=lambda end: -sign * end[axis])
            return maze if first[axis] == last[axis] else maze.with_ends(first, last)
        return maze

    def points_for(self, name: str) -> float:
        """What a maze is worth, by its exact name or else by the first pattern that fits it.

        Parameters
        ----------
        name : str
            The name of the maze's file, without its folder.

        Returns
        -------
        float
        """
        fitting = (points for pattern, points in self.points.items() if fnmatchcase(name, pattern))
        return self.points.get(name, next(fitting, 1))


def read_by(assignment: Assignment, read: Callable[..., Maze], path: StrPath) -> Maze:
    """Give `read` the keys of `[maze]`. An end that counts from the far side waits for the maze's size."""
    keys = {key: getattr(assignment, key) for key in ("format", "wall", "rooms", "page", "entrance")}
    ends = {key: end for key in ("start", "goal") if (end := getattr(assignment, key)) is not None}
    if any((_positions(end) < 0).any() for end in ends.values()):
        return assignment.with_stated_ends(read(path, **keys))
    return read(path, **keys, **ends)


def resolve_assignment(assignment: Assignment | StrPath | None, **options: Any) -> Assignment:
    """An assignment, read from its file if need be, with each of the options that is not None."""
    if isinstance(assignment, str | os.PathLike):
        assignment = Assignment.read(Path(assignment))
    if isinstance(options.get("stdin"), str):
        options["stdin"] = [options["stdin"]]
    given = {key: value for key, value in options.items() if value is not None}
    return replace(assignment, **given) if assignment else Assignment(**given)


def _positions(end: PositionsLike) -> NDArray[Any]:
    return np.array(as_positions(end, "start or goal"))


def _counted(end: PositionsLike, shape: tuple[int, ...]) -> Any:
    """An end, with each negative number counted from the far side."""
    positions = _positions(end)
    sizes = np.resize(shape, positions.shape)
    return np.where(positions < 0, positions + sizes, positions).squeeze().tolist()


def _check_choice(key: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        raise MazeError(f"{key} cannot be {value!r}: choose from {', '.join(choices)}")

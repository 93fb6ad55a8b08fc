"""From a maze to a file that reads back as the same maze."""

import io
import warnings
from pathlib import Path

import numpy as np

from mazekit._util.files import StrPath, writing
from mazekit.errors import MazeError, Suggestion
from mazekit.formats.catalogue import FORMATS, WRITABLE
from mazekit.formats.draft import Request
from mazekit.formats.reading import decode
from mazekit.model.maze import Maze


class EndsNotSaved(UserWarning):
    """A format has no place for the start and the goals."""


class ScaleNotSaved(UserWarning):
    """A format has no place for the resolution and the origin."""


def write(maze: Maze, path: StrPath, format: str | None = None) -> None:
    data = encode(maze, format or format_for(path, maze.thin))
    with writing(path, *maze.files) as file:
        file.write(data)


def format_for(path: StrPath, thin: bool) -> str:
    """The format that a file's name implies."""
    suffix = Path(path).suffix.lower()
    if suffix in ("", ".txt"):
        return "lines" if thin else "grid"
    for name in WRITABLE:
        if FORMATS[name].suffix == suffix:
            return name
    raise MazeError(f"no format goes with {suffix}: name one, from {', '.join(WRITABLE)}")


def encode(maze: Maze, name: str) -> bytes:
    """The file's bytes. They are read back first, so that no format can lose anything silently."""
    if name not in FORMATS or not (writer := (format := FORMATS[name]).write):
        raise MazeError(f"the format {name!r} cannot be written: choose from {', '.join(WRITABLE)}")
    if name != "json":  # that one holds any maze
        _check_fits(maze, name)
        maze = maze if format.thin else maze.blocks()
    data = writer(maze)
    try:
        back = decode(io.BytesIO(data), Request())
    except MazeError:
        back = None
    if name == "json":
        if back != maze:
            raise MazeError(f"the json format would not give back this {maze!r}: please report it")
        return data
    if not (back and _has_walls(back, maze) and (_has_ends(back, maze) or not format.ends)):
        raise MazeError(f"the {name} format needs {format.needs}, so it cannot hold this maze: choose .json")
    if maze.resolution:
        message = (
            f"the {name} format drops the scale, so a radius would count cells: save it as .json to keep it"
        )
        warnings.warn(message, ScaleNotSaved, stacklevel=4)
    if not _has_ends(back, maze):
        ends = {"start": maze.start, "goal": list(maze.goals[:4])}
        suggestion = Suggestion(**{role: end for role, end in ends.items() if end})
        warnings.warn(
            f"the {name} format holds no ends: to read it, {suggestion.as_options()}",
            EndsNotSaved,
            stacklevel=4,
        )
    return data


def _check_fits(maze: Maze, name: str) -> None:
    if not maze.layout.on_grid or maze.cost_table.by_cell is not None:
        lost = "costs" if maze.layout.on_grid else f"layout ({maze.layout})"
        raise MazeError(f"the {name} format would drop this maze's {lost}: save it as .json")
    if FORMATS[name].thin and not maze.thin:
        raise MazeError(
            f"the {name} format holds rooms, and this maze is made of blocks: choose grid, or another"
        )


def _has_walls(back: Maze, maze: Maze) -> bool:
    return back.layout.name == maze.layout.name and np.array_equal(back.walls, maze.walls)


def _has_ends(back: Maze, maze: Maze) -> bool:
    return maze.start in (None, back.start) and set(maze.goals) in (set(), set(back.goals))

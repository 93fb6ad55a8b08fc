"""The mazes that a program is tried on, each with a file to give it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from mazekit._util.files import StrPath
from mazekit.errors import MazeError
from mazekit.formats.opening import opened
from mazekit.model.cells import require_ends
from mazekit.model.maze import Maze
from mazekit.runner.assignment import Assignment

Mazes = Maze | StrPath | Iterable[Maze | StrPath]
Read = Callable[[str], Maze]


@dataclass(frozen=True)
class Case:
    """A maze, and the file of it that a program is given."""

    name: str
    maze: Maze
    file: Path


def gather(mazes: Mazes, read: Read, folder: Path, assignment: Assignment | None = None) -> Iterator[Case]:
    """Read files, and the files in folders. A maze that has no file to give is written into `folder`.

    With an assignment, a maze must have its ends. Without one it need not, as a micromouse has its own.
    """
    sources: list[Maze | str] = []
    for source in [mazes] if isinstance(mazes, Maze | str | os.PathLike) else mazes:
        if isinstance(source, Maze):
            sources.append(source)
        elif Path(source).is_dir():
            sources += map(str, maze_files(source))
        else:
            sources.append(os.fspath(source))
    if not sources:
        raise MazeError("there are no mazes: name some files, or a folder that holds them")
    for number, source in enumerate(sources, 1):
        file = _file_of(source, folder / f"maze-{number}.txt")
        name = source if isinstance(source, str) else file.name
        with naming_file(name):
            maze = source if isinstance(source, Maze) else read(str(file))
            if assignment:
                maze = assignment.with_stated_ends(maze) if maze is source else maze
                require_ends(maze)
        yield Case(name, maze, file)


def named_briefly(cases: Iterable[Case]) -> list[Case]:
    """Students should see a maze's name, and not the teacher's folders."""
    named = [replace(case, name=Path(case.name).name) for case in cases]
    if len({case.name for case in named}) < len(named):
        raise MazeError("two mazes have the same name, and would share a column: rename one")
    return named


def maze_files(folder: StrPath) -> list[Path]:
    """The files in a folder of mazes, which may hold the assignment as well."""
    return [path for path in listing(folder) if path.is_file() and path.suffix != ".toml"]


def listing(folder: StrPath) -> list[Path]:
    """What a folder holds, by name, but for what is hidden."""
    return sorted(path for path in Path(folder).iterdir() if not path.name.startswith("."))


@contextmanager
def naming_file(file: str) -> Iterator[None]:
    """Name the file in any error."""
    try:
        yield
    except MazeError as error:
        error.file = file
        raise


def _file_of(source: Maze | str, spare: Path) -> Path:
    """A source's own file; else `spare`, made to hold what came from a pipe, a sample or Python."""
    if isinstance(source, str):
        if Path(source).is_file():
            return Path(source)
        with opened(source) as (file, _):
            spare.write_bytes(file.read())
    elif source.files:
        from mazekit.formats.write_like import write_like

        spare.write_bytes(write_like(source, source))
    else:
        spare = (
            spare
            if source.layout.on_grid and source.cost_table.by_cell is None
            else spare.with_suffix(".json")
        )
        source.save(spare)
    return spare

"""From a path, standard input, a sample, a string or an image to a maze."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import TYPE_CHECKING, Any, BinaryIO

from mazekit.errors import MazeError, Suggestion
from mazekit.formats import arrays, signatures
from mazekit.formats.border import COMPASS
from mazekit.formats.catalogue import FORMATS, Format
from mazekit.formats.draft import Draft, Request
from mazekit.formats.opening import HEAD, opened, text_of
from mazekit.formats.text.lines import Lines
from mazekit.layouts.grid import MAX_CELLS
from mazekit.model.maze import Maze
from mazekit.model.positions import as_position, as_positions

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazekit._util.files import StrPath
    from mazekit.model.positions import PositionLike, PositionsLike


def read(
    source: StrPath | Image,
    format: str | None = None,
    start: PositionLike | None = None,
    goal: PositionsLike | None = None,
    wall: str | None = None,
    *,
    rooms: bool = False,
    page: int | str | None = None,
    entrance: str | None = None,
) -> Maze:
    """Read a maze from a file or an image. The content decides the format.

    Parameters
    ----------
    source : path or PIL.Image.Image
        The file, `"-"` for standard input, or `"sample:NAME"` for one of mazekit's samples.
    format : str, optional
        Read the file in this format, whatever it looks like.
    start : (int, int), optional
        The start as (row, col) from 0, in place of the file's.
    goal : (int, int) or a list of them, optional
        The goals, in place of the file's.
    wall : str, optional
        The symbols that are wall. Every other symbol is then floor, but markers keep their meaning.
        Words and numbers go between commas.
    rooms : bool, default False
        Read a picture of a square grid as rooms, not pixels.
    page : int or str, optional
        Which of a file's pages, sheets, layers, variables or mazes to read: its number from 1, or its name.
    entrance : {"north", "east", "south", "west"}, optional
        The side on which the start lies, where the file does not say which end is the start.

    Returns
    -------
    Maze
        Its `source.notes` lists all that was assumed, ignored or padded. An end that is not found is missing.

    Raises
    ------
    MazeError
        If the file cannot be opened, holds no maze, or could mean more than one. The message gives a fix.

    Examples
    --------
    >>> read("sample:mouse")
    <Maze of 20 x 30 cells, from (7, 1) to (9, 19)>
    """
    request = _request(format, start, goal, wall, rooms, page, entrance)
    if isinstance(source, str | os.PathLike):
        with opened(source) as (file, path):
            return decode(file, replace(request, path=path))
    from PIL import Image

    from mazekit.formats import picture

    if not isinstance(source, Image.Image):
        raise MazeError(
            f"read takes a path or a Pillow image, not {type(source).__name__}: for an array, use Maze"
        )
    return picture.from_image(source, request).settle(request)


def read_bytes(
    data: bytes,
    format: str | None = None,
    start: PositionLike | None = None,
    goal: PositionsLike | None = None,
    wall: str | None = None,
    *,
    rooms: bool = False,
    page: int | str | None = None,
    entrance: str | None = None,
    beside: Mapping[str, bytes] | None = None,
    max_cells: int = MAX_CELLS,
    ends: bool = True,
) -> Maze:
    """Read a maze from a file's bytes. It opens no file: a ROS map's image is looked up in `beside`.

    >>> read_bytes(b"S.#\\n#.E")
    <Maze of 2 x 3 cells, from (0, 0) to (1, 2)>
    """
    request = _request(format, start, goal, wall, rooms, page, entrance)
    return decode(io.BytesIO(data), replace(request, beside=beside or {}, max_cells=max_cells, ends=ends))


def parse(
    text: str,
    format: str | None = None,
    start: PositionLike | None = None,
    goal: PositionsLike | None = None,
    wall: str | None = None,
    *,
    page: int | str | None = None,
    entrance: str | None = None,
) -> Maze:
    """Read a maze from a string, as `read` would from a file.

    Parameters
    ----------
    text : str
        The maze, in any text format.
    format : str, optional
        Read the text in this format, whatever it looks like.
    start : (int, int), optional
        The start as (row, col) from 0, in place of the text's.
    goal : (int, int) or a list of them, optional
        The goals, in place of the text's.
    wall : str, optional
        The symbols that are wall. Every other symbol is then floor, but markers keep their meaning.
    page : int or str, optional
        Which of several mazes to read: its number from 1, or the name of its variable.
    entrance : {"north", "east", "south", "west"}, optional
        The side on which the start lies, where the text does not say which end is the start.

    Returns
    -------
    Maze

    Raises
    ------
    MazeError
        If the text holds no maze, or could mean more than one.

    Examples
    --------
    >>> parse("S.#\\n#.E")
    <Maze of 2 x 3 cells, from (0, 0) to (1, 2)>
    """
    if not isinstance(text, str):
        raise MazeError(f"parse takes a string, not {type(text).__name__}: for a file, use read")
    return decode(
        io.BytesIO(text.encode(errors="replace")), _request(format, start, goal, wall, False, page, entrance)
    )


def read_costs(source: StrPath) -> NDArray[Any]:
    """A table of numbers, as text or .npy."""
    from mazekit.formats import cost_tables

    with opened(source) as (file, _):
        npy = signatures.is_npy(file.read(HEAD))
        file.seek(0)
        return arrays.load(file) if npy else cost_tables.read_numbers(Lines.of(text_of(file)))


def decode(file: BinaryIO, request: Request) -> Maze:
    head = file.read(HEAD)
    file.seek(0)
    format = FORMATS[request.format] if request.format else _by_signature(head, binary=True)
    if format and format.binary:
        content: Any = file
    else:
        content = Lines.of(text_of(file))
        format = format or _by_signature(content.lines, binary=False) or FORMATS["grid"]
    found: Draft | Maze = format.read(content, request)
    maze = found.settle(request) if isinstance(found, Draft) else found
    if request.rooms and maze.layout.name == "blocks":
        raise MazeError("only a picture can be read as rooms", Suggestion(rooms=False))
    return maze


def _by_signature(content: Any, binary: bool) -> Format | None:
    """The format whose signature this is."""
    formats = (format for format in FORMATS.values() if format.binary == binary)
    return next((format for format in formats if format.signature and format.signature(content)), None)


def _request(
    format: str | None,
    start: Any,
    goal: Any,
    wall: str | None,
    rooms: bool,
    page: int | str | None,
    entrance: str | None,
) -> Request:
    if format is not None and format not in FORMATS:
        raise MazeError(f"there is no format {format!r}: choose from {', '.join(FORMATS)}")
    if isinstance(page, str) and page.isdecimal():
        page = int(page)
    if not (page is None or isinstance(page, str) or (isinstance(page, int) and page > 0)):
        raise MazeError(f"must be a name or a whole number from 1, not {page!r}", parameter="page")
    if not isinstance(wall, str | Real | None):
        raise MazeError(f"must be one string, with commas between any words, not {wall!r}", parameter="wall")
    if entrance not in (None, *COMPASS):
        raise MazeError(f"must be one of {', '.join(COMPASS)}, not {entrance!r}", parameter="entrance")
    first = None if start is None else as_position(start, "start")
    goals = [] if goal is None else as_positions(goal, "goal")
    return Request(format, first, goals, None if wall is None else str(wall), rooms, page, entrance)

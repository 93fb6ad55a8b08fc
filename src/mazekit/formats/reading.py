"""From a path, standard input, a sample, a string or an image to a maze."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from mazekit.errors import MazeError, Suggestion
from mazekit.formats import signatures
from mazekit.formats.border import COMPASS
from mazekit.formats.catalogue import FORMATS, Format, load
from mazekit.formats.draft import Draft, Request
from mazekit.formats.text.lines import Lines
from mazekit.layouts.grid import MAX_CELLS
from mazekit.model.maze import Maze
from mazekit.model.positions import as_position, as_positions

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazekit._util.files import StrPath
    from mazekit.model.positions import PositionLike, PositionsLike

MAX_BYTES = 1_000_000_000  # of text, and of anything from a pipe
HEAD = 4096  # bytes, in which a binary format shows itself
SAMPLES = Path(__file__).parent.parent / "samples"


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
    """Read a maze from a path, `-` (standard input), `sample:NAME` or a Pillow image.

    The format is found from the content. `start` and `goal` override the file's. `wall` names the wall
    symbols, and makes every other symbol but the markers floor. `rooms` reads a picture of a square grid
    as a thin maze. `page` chooses, from 1, among a file's pages, sheets, layers or mazes.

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
    from mazekit.formats import arrays, cost_tables

    with opened(source) as (file, _):
        npy = signatures.is_npy(file.read(HEAD))
        file.seek(0)
        return arrays.load(file) if npy else cost_tables.read_numbers(Lines.of(text_of(file)))


@contextmanager
def opened(source: StrPath) -> Iterator[tuple[BinaryIO, Path | None]]:
    """A seekable file, and its path. An error while it is open is given its name."""
    name = os.fspath(source)
    if "\n" in name:
        raise MazeError("that is the text of a maze, not the name of a file: use mazekit.parse")
    try:
        if name == "-":
            yield _buffered(sys.stdin.buffer), None
            return
        path = _sample(name.removeprefix("sample:")) if name.startswith("sample:") else Path(name)
        if path.is_dir():
            raise MazeError("it is a folder: name a file in it, or all of them with FOLDER/*")
        with path.open("rb") as file:
            yield file if file.seekable() else _buffered(file), path.absolute()
    except MazeError as error:
        error.file = "standard input" if name == "-" else name
        raise
    except OSError as error:
        raise MazeError(f"{name}: {error.strerror or error}: check the name, or try sample:mouse") from error


def decode(file: BinaryIO, request: Request) -> Maze:
    head = file.read(HEAD)
    file.seek(0)
    format = FORMATS[request.format] if request.format else _shown(head, binary=True)
    if format and format.binary:
        content: Any = file
    else:
        content = Lines.of(text_of(file))
        format = format or _shown(content.lines, binary=False) or FORMATS["grid"]
    found: Draft | Maze = load(format.read)(content, request)
    maze = found.settle(request) if isinstance(found, Draft) else found
    if request.rooms and maze.layout.name == "blocks":
        raise MazeError("only a picture can be read as rooms", Suggestion(rooms=False))
    return maze


def _shown(content: Any, binary: bool) -> Format | None:
    """The format whose signature this is."""
    signed = (format for format in FORMATS.values() if format.signature and format.binary == binary)
    return next((format for format in signed if getattr(signatures, str(format.signature))(content)), None)


def text_of(file: BinaryIO) -> str:
    if b"\0" in file.read(HEAD):
        raise MazeError(
            "it is binary data or UTF-16: save text as UTF-8, a workbook as .xlsx, a picture as PNG or JPEG"
        )
    _check_bytes(size := file.seek(0, os.SEEK_END))
    file.seek(0)
    try:
        return file.read(size).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise MazeError("it is not UTF-8 text: save it as UTF-8", line=line) from None


def _buffered(stream: BinaryIO) -> BinaryIO:
    buffer = io.BytesIO()
    while chunk := stream.read(1 << 20):
        buffer.write(chunk)
        _check_bytes(buffer.tell())
    buffer.seek(0)
    return buffer


def _check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise MazeError(
            f"it is past the limit of {MAX_BYTES:,} bytes: save a large maze as a PNG or .npy file"
        )


def _sample(name: str) -> Path:
    samples = {path.stem: path for path in sorted(SAMPLES.iterdir()) if path.suffix != ".png"}
    if name not in samples:
        raise MazeError(f"there is no such sample: choose from {', '.join(samples)}")
    return samples[name]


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
        raise MazeError(f"the page must be a name or a whole number from 1, not {page!r}")
    if entrance not in (None, *COMPASS):
        raise MazeError(f"the entrance must be {', '.join(COMPASS)}, not {entrance!r}")
    first = None if start is None else as_position(start, "start")
    goals = [] if goal is None else as_positions(goal, "goal")
    return Request(format, first, goals, None if wall is None else str(wall), rooms, page, entrance)

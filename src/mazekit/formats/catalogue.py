"""The one table of formats."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

from mazekit.formats import arrays, hex42, listings, movingai, signatures, text_writers
from mazekit.formats.text import fast_path

if TYPE_CHECKING:
    from mazekit.formats.draft import Draft, Request
    from mazekit.formats.text.lines import Lines
    from mazekit.model.maze import Maze


class Format(NamedTuple):
    """How a format is recognised, read and written.

    A text format's signature takes the lines, and its reader a `Lines`. A binary format's signature takes the
    first bytes, and its reader the file. Text that shows no signature goes to `formats.text`.
    """

    read: Callable[[Any, Request], Draft | Maze] = fast_path.read
    signature: Callable[[Any], object] | None = None
    write: Callable[[Maze], bytes] | None = None
    suffix: str = ".txt"
    binary: bool = False
    thin: bool = False
    ends: bool = True  # whether a file can say where they are
    needs: str = "a start and goals that are apart"  # for the message when a maze does not fit


# These formats need large libraries, which are loaded only for a file that is in one of them.


def _read_json(file: BinaryIO, request: Request) -> Draft | Maze:
    from mazekit.formats import json_import

    return json_import.read(file, request)


def _write_json(maze: Maze) -> bytes:
    from mazekit.formats import json_format

    return json_format.write(maze)


def _read_dataset(file: BinaryIO, request: Request) -> Maze:
    from mazekit.formats import datasets

    return datasets.read(file, request)


def _read_workbook(file: BinaryIO, request: Request) -> Draft:
    from mazekit.formats import workbooks

    return workbooks.read(file, request)


def _read_tiled(file: BinaryIO, request: Request) -> Draft | Maze:
    from mazekit.formats import tiled

    return tiled.read(file, request)


def _read_ros(page: Lines, request: Request) -> Draft:
    from mazekit.formats import ros

    return ros.read(page, request)


def _read_picture(file: BinaryIO, request: Request) -> Draft:
    from mazekit.formats import picture

    return picture.read(file, request)


def _write_picture(maze: Maze) -> bytes:
    from mazekit.formats import picture

    return picture.write(maze)


FORMATS = {
    "grid": Format(write=text_writers.write_grid),
    "sized": Format(write=text_writers.write_sized, suffix=".maze"),
    "mouse": Format(write=text_writers.write_mouse, needs="an unbroken outer wall"),
    "textbook": Format(write=text_writers.write_textbook, needs="one goal"),
    "dollar": Format(write=text_writers.write_dollar, needs="a start at (1, 1), and a goal"),
    "table": Format(write=text_writers.write_table, suffix=".csv"),
    "pacman": Format(),
    "cs106b": Format(),
    "so_long": Format(),
    "dante": Format(),
    "lines": Format(write=text_writers.write_lines, thin=True),
    "underscores": Format(),
    "hex42": Format(hex42.read, signatures.is_hex42, hex42.write, thin=True, needs="no mask, and one goal"),
    "pyamaze": Format(listings.read_pyamaze, signatures.pyamaze_heading),
    "num": Format(
        listings.read_num,
        signatures.is_num,
        listings.write_num,
        ".num",
        thin=True,
        ends=False,
        needs="six rooms, and no mask",
    ),
    "movingai": Format(movingai.read, signatures.is_movingai, movingai.write, ".map", ends=False),
    "ros": Format(_read_ros, signatures.is_ros),
    "maz": Format(listings.read_maz, signatures.is_maz, binary=True),
    "npy": Format(arrays.read, signatures.is_npy, arrays.write, ".npy", binary=True),
    "json": Format(_read_json, signatures.is_json, _write_json, ".json", binary=True),
    "rooms": Format(_read_json, binary=True),
    "dataset": Format(_read_dataset, signatures.is_dataset, binary=True),
    "workbook": Format(_read_workbook, signatures.is_archive, binary=True),
    "tiled": Format(_read_tiled, signatures.is_tmx, binary=True),
    "picture": Format(_read_picture, signatures.picture_kind, binary=True),
    "png": Format(_read_picture, None, _write_picture, ".png", binary=True),
}
WRITABLE = [name for name, format in FORMATS.items() if format.write]

"""The one table of formats. A file is read by the first whose test it passes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, BinaryIO

from mazekit.formats import characters, lines, maps, rooms, signatures, tables
from mazekit.formats.draft import Draft, Request
from mazekit.maze import Maze


@dataclass(frozen=True)
class Format:
    """A text format's test and reader take a `Page`; a binary one's take the first bytes, and the file."""

    test: Callable[[Any], object] | None
    read: Callable[[Any, Request], Draft]
    write: Callable[[Maze], bytes] | None = None
    suffix: str = ".txt"
    binary: bool = False
    thin: bool = False
    holds: str = "a start and goals that are apart"  # told when a maze does not fit


def read_picture(file: BinaryIO, request: Request) -> Draft:
    from mazekit.formats import pictures

    return pictures.read(file, request)


def write_png(maze: Maze) -> bytes:
    from mazekit.formats import pictures

    return pictures.write(maze)


FORMATS = {
    "picture": Format(signatures.picture_kind, read_picture, binary=True),
    "png": Format(None, read_picture, write_png, ".png", binary=True),
    "npy": Format(signatures.is_npy, tables.read_npy, tables.write_npy, ".npy", binary=True),
    "maz": Format(rooms.is_maz, rooms.read_maz, binary=True),
    "movingai": Format(maps.is_movingai, maps.read_movingai, maps.write_movingai, ".map"),
    "ros": Format(maps.is_ros, maps.read_ros),
    "pyamaze": Format(rooms.is_pyamaze, rooms.read_pyamaze),
    "hex42": Format(
        rooms.is_hex42, rooms.read_hex42, rooms.write_hex42, thin=True, holds="a full rectangle with one goal"
    ),
    "num": Format(rooms.is_num, rooms.read_num),
    "lines": Format(lines.is_lines, lines.read, lines.write, thin=True),
    "table": Format(tables.is_table, tables.read, tables.write, ".csv"),
    "grid": Format(lambda page: True, characters.read, characters.write_grid),
    "mouse": Format(
        None, characters.read, characters.write_mouse, holds="an unbroken outer wall, with the ends apart"
    ),
    "textbook": Format(None, characters.read, characters.write_textbook, holds="one goal"),
    "sized": Format(None, characters.read, characters.write_sized, ".maze"),
    "dollar": Format(None, characters.read, characters.write_dollar, holds="a start at (1, 1), and a goal"),
    "pacman": Format(None, characters.read),
    "cs106b": Format(None, characters.read),
}
WRITABLE = [name for name, format in FORMATS.items() if format.write]

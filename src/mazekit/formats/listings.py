"""Formats that list the rooms one by one: micromouse .num and .maz, and pyamaze."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.endpoints import Ends
from mazekit.formats.sides import SIDES, arranged, from_bits, packed
from mazekit.formats.signatures import pyamaze_heading
from mazekit.formats.text.lines import Lines

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze

PUNCTUATION = bytes.maketrans(b'",;()\t', b" " * 6)
LINES_AT_ONCE = 20_000  # which keeps the work in the processor's cache


def read_num(page: Lines, _: Request) -> Draft:
    x, y, *sides = _columns(page, range(6), "x y N E S W")
    return _micromouse("num", arranged(x, y, packed(sides)))


def write_num(maze: Maze) -> bytes:
    x, y = np.indices(maze.shape[::-1]).reshape(2, -1)
    records = np.column_stack([x, y, *(maze.walls[side][::-1].T.reshape(-1) for side in SIDES.values())])
    return b"%d %d %d %d %d %d\n" * len(records) % tuple(records.reshape(-1).tolist())


def read_maz(file: BinaryIO, _: Request) -> Draft:
    if len(data := file.read(257)) != 256:
        raise MazeError("a micromouse .maz file has 256 bytes: check that it is whole")
    return _micromouse("maz", np.frombuffer(data, np.uint8).reshape(16, 16))


def read_pyamaze(page: Lines, _: Request) -> Draft:
    heading, names = pyamaze_heading(page.lines) or (-1, ["CELL", "E", "W", "N", "S"])
    cell = names.index("CELL")  # it is two numbers, which moves the later columns on by one
    places = [names.index(side) + (names.index(side) > cell) for side in "NESW"]
    row, col, *ways = _columns(page[heading + 1 :], [cell, cell + 1, *places], '"(row, col)",E,W,N,S')
    draft = from_bits("pyamaze", arranged(row - 1, col - 1, packed([1 - way for way in ways])))
    draft.default_ends = Ends([(len(draft.walls) // 2 - 1, draft.walls.shape[1] // 2 - 1)], [(0, 0)])
    return draft


def _columns(page: Lines, wanted: Sequence[int], layout: str) -> NDArray[Any]:
    """These fields of each line: a room's two numbers, then whether each of its four sides is set."""

    def is_record(line: str) -> bool:
        return sum(field.isdigit() for field in _spaced(line).split()) >= 4 and ":" not in line

    page = page.trimmed(is_record)
    if not page:
        raise MazeError(f"it has no lines of {layout}: check that it is whole")
    parts = [page[first : first + LINES_AT_ONCE] for first in range(0, len(page), LINES_AT_ONCE)]
    records = np.concatenate([_records(part, wanted, layout) for part in parts])
    if np.prod(np.ptp(records[:, :2], axis=0) + 1.0) > 2 * len(records):
        line = page.where(is_record).numbers[records[:, :2].max(axis=1).argmax()]
        raise MazeError("this room is far from all the others, or many are missing: fix it", line=line)
    return records.T


def _records(page: Lines, wanted: Sequence[int], layout: str) -> NDArray[Any]:
    if not any(map(str.strip, lines := _spaced("\n".join(page.lines)).split("\n"))):
        return np.empty((0, len(wanted)), np.int64)
    try:
        records = np.loadtxt(lines, np.int64, usecols=wanted, ndmin=2)
        if ((records[:, 2:] | 1) == 1).all():
            return records
    except ValueError:
        pass  # NumPy's message counts lines in its own way, so the faulty one is found here
    for number, line in zip(page.numbers, lines, strict=True):
        fields = [field for place in wanted for field in line.split()[place : place + 1]]
        has_room = len(fields) == len(wanted) and all(each.isdecimal() and len(each) < 10 for each in fields)
        if line.strip() and not (has_room and set(fields[2:]) <= {"0", "1"}):
            raise MazeError(f"it should be {layout}, with 0 or 1 for each side: fix it", line=number)
    raise MazeError(f"each line should be {layout}: fix the file")


def _spaced(text: str) -> str:
    """Without comments, with 1 for 1.0, and with spaces for punctuation."""
    if any(mark in text for mark in "#.eE"):
        text = re.sub(r"#.*|\.0+\b|(?:\.0+)?[eE]\+?0+\b", "", text)
    return text.encode("ascii", "replace").translate(PUNCTUATION).decode()


def _micromouse(format: str, by_x_and_y: NDArray[np.uint8]) -> Draft:
    draft = from_bits(format, by_x_and_y.T[::-1])
    cols, rows = by_x_and_y.shape
    centre = product(((rows - 1) // 2, rows // 2), ((cols - 1) // 2, cols // 2))
    draft.default_ends = Ends([(rows - 1, 0)], sorted(set(centre)))
    return draft

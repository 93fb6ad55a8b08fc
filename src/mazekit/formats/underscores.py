"""Thin walls of _ and |. A line holds a row of rooms and their floors; the top line is only the roof."""

from __future__ import annotations

from functools import reduce

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.counts import SymbolCounts
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.stated import Stated
from mazekit.formats.lines import misaligned, pitch, take_markers
from mazekit.formats.text.lines import Lines
from mazekit.formats.text.margins import check_padding, padded


def read(page: Lines, request: Request, stated: Stated) -> Draft:
    """
    >>> read(Lines.of(" _ _\\n|S _|\\n|_ E|"), Request(), Stated()).walls.astype(int)
    array([[1, 1, 1, 1, 1],
           [1, 0, 0, 0, 1],
           [1, 0, 1, 1, 1],
           [1, 0, 0, 0, 1],
           [1, 1, 1, 0, 1]])
    """
    page = page.where(str.strip)
    if page.lines[0].endswith("_"):  # a roof need not have a corner
        page.lines[0] = page.lines[0].ljust(len(page.lines[-1].rstrip()))
    grid = padded(page, page.indent(), max(len(line.rstrip()) for line in page.lines))
    height, width = grid.symbols.shape
    counts = SymbolCounts(grid.symbols)
    horizontal, vertical = counts.mask("_"), counts.mask("|")
    grid.refuse(vertical[:1], "is in the top line, which should be only the roof: add one")
    high, wide = pitch(horizontal.any(axis=1)), pitch(vertical.any(axis=0) | ~horizontal.any(axis=0))
    if wide < 2:
        grid.refuse(misaligned(vertical), "is out of line with the other walls: fix that row")
        cause = "its _ and | do not stand in even columns, so rooms cannot be told apart: fix it"
        raise MazeError(cause, line=grid.lines[0])

    walls = np.ones((height // high * 2 + (1 if high > 1 else -1), width // wide * 2 + 1), bool)
    floors = [horizontal[::high, col::wide] for col in range(1, wide)]
    walls[::2, 1::2] = reduce(np.logical_or, floors)  # a marker may cover part of one
    walls[1::2, ::2] = vertical[high::high, ::wide]
    walls[1::2, 1::2] = False
    for col, floor in enumerate(floors, 1):
        part = grid.part(np.s_[::high], np.s_[col::wide])
        missing = walls[::2, 1::2] & ~floor & (part.symbols == ord(" "))
        part.refuse(missing, "is a hole in a wall that is only partly drawn: finish or remove it")

    beside = np.pad(horizontal[:1], [(0, 0), (1, 1)])
    alone = horizontal[:1] & ~beside[:, :-2] & ~beside[:, 2:]
    grid.part(np.s_[:1], np.s_[::wide]).refuse(
        alone[:, ::wide], "is out of line with the rooms below: fix it"
    )

    draft = Draft("underscores", walls, "drawn lines", thin=True, stated=stated, notes=grid.notes)
    rooms = grid.part(np.s_[1:], np.s_[:])
    take_markers(draft, rooms, SymbolCounts(rooms.symbols), request, (high, wide), "_|")
    grid.refuse(~counts.mask("_ .,+")[:1], "is on the roof: put a marker in its room")
    check_padding(draft, {(row - 1) // high: grid.lines[row] for row in grid.padded if row}, request)
    return draft

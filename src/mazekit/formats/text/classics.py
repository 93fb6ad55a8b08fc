"""The four classic formats, which are told apart by what surrounds their rows."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from mazekit.formats.border import border_gaps
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend import interpret
from mazekit.formats.legend.stated import Stated, take_stated_ends
from mazekit.formats.symbols import SymbolGrid
from mazekit.formats.text.frame import framed
from mazekit.formats.text.header import Header


def read_cells(grid: SymbolGrid, header: Header, request: Request) -> Draft:
    """
    >>> from mazekit import parse
    >>> texts = "1 3\\nS.E", "3 3\\n0 1\\n2 1\\nx x\\nx x\\nx x", "XXXX\\nX $X\\nXXXX", " --\\n|SF|\\n --"
    >>> [parse(text).source.format for text in texts]
    ['sized', 'textbook', 'dollar', 'mouse']
    """
    if grid.format == "mouse":
        return _read_mouse(grid, request)
    pairs = len(header.lines) in (2, 3) and all(len(line) == 2 for line in header.lines)
    draft = interpret(grid, request, Stated() if pairs else header.stated)
    crosses = draft.format == "grid" and draft.legend.wall.upper() == "X" and not draft.legend.floor.strip()
    if crosses and grid.as_saved:  # these formats have no letter for a start, so any two gaps are their ends
        draft.gaps = border_gaps(draft.walls)
    if pairs and (crosses or request.format == "textbook"):
        _take_textbook_ends(draft, header.lines[1:])
        return draft
    take_stated_ends(draft, header.stated, request)
    if request.format == "dollar" or (crosses and not draft.starts and draft.legend.goal == "$"):
        draft.format = "dollar"
        draft.default_ends([(1, 1)], [])
    elif header.size and draft.format == "grid":
        draft.format = "sized"
    return draft


def _read_mouse(grid: SymbolGrid, request: Request) -> Draft:
    draft = interpret(grid, replace(request, start=None, goals=()), Stated())
    draft.format, draft.symbols = "mouse", framed(grid.symbols)
    draft.walls = np.pad(draft.walls, 1, constant_values=True)
    draft.starts = [(row + 1, col + 1) for row, col in draft.starts]
    draft.goals = [(row + 1, col + 1) for row, col in draft.goals]
    return draft


def _take_textbook_ends(draft: Draft, pairs: list[list[int]]) -> None:
    """Row first, unless only column first puts the exit on top-row floor and the start on the bottom's."""
    rows, cols = draft.walls.shape

    def fits(ends: list[tuple[int, int]]) -> bool:
        sides = zip(ends, (0, rows - 1), strict=False)
        return all(row == side and col < cols and not draft.walls[row, col] for (row, col), side in sides)

    ends, swapped = [(a, b) for a, b in pairs], [(b, a) for a, b in pairs]
    origin = "the header"
    if fits(swapped) and not fits(ends):
        ends, origin = swapped, "the header (column first)"
    draft.format, draft.origins = "textbook", (origin if ends[1:] else "its marker", origin)
    draft.goals = list(dict.fromkeys([*ends[:1], *draft.goals]))
    draft.starts = list(dict.fromkeys([*ends[1:], *draft.starts]))

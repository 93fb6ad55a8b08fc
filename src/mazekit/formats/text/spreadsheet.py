"""For a table: its cells, without the empty margin, the labels, and any key beside them."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError, NoMaze
from mazekit.formats.border import corners, is_walled
from mazekit.formats.legend.conventions import MARKERS, STARTS
from mazekit.formats.symbols import SymbolGrid, Words
from mazekit.formats.text.lines import Lines

if TYPE_CHECKING:
    from numpy.typing import NDArray

LABELS_IGNORED = "The labels that number its rows or columns were ignored."
SURELY_LABELS = 5  # up to 0,1,2,3 could as well be floor, wall, start and goal


def tables(rows: Lines, words: Words, separator: str = ",") -> list[SymbolGrid]:
    """Each way to read some compacted rows, the likeliest first.

    >>> print(*tables(Lines.of(" 012 \\n0111 \\n1S0E \\n     "), Words()))
    111
    S0E
    """
    rows = rows.where(bool)
    if not (filled := rows.where(str.strip)):
        raise NoMaze("its cells are all empty: check that it is the right file")
    spaces_are_floor = _spaces_are_floor(filled)
    rows = rows.where(lambda line: line.strip() or (spaces_are_floor and len(line) == len(filled.lines[0])))
    if len(set(map(len, rows.lines))) > 1 and not spaces_are_floor:
        rows = rows.edited(str.rstrip)  # editors add and drop empty last cells
    format = "grid" if separator == " " else "table"
    grid = SymbolGrid(rows.symbols(rows.check_widths(unit="cells")), format, rows.numbers, names=words.names)
    if not spaces_are_floor:
        return [_without_labels(_filled_part(grid, widest=True))]
    for widest in False, True:
        inner = _without_labels(_filled_part(grid, widest))
        filled = inner.symbols != ord(" ")
        if is_walled(filled) and corners(filled).all():
            return [inner]
    if note := next((name for name in words.names.values() if " " in name), None):
        cause = f"{note[:40]!r} seems to be a note, and no outer wall parts it from the maze"
        raise MazeError(f"{cause}: remove it")
    # With no outer wall, empty cells are floor. But an empty top row may be the sheet's margin.
    if (grid.symbols[0] != ord(" ")).any():
        return [_without_labels(grid)]
    return [grid, _without_labels(_filled_part(grid, widest=False))]


def _spaces_are_floor(rows: Lines) -> bool:
    """Whether the body of a table has no floor but its empty cells."""
    counts = Counter("".join(line.strip() for line in rows.sample()).upper())
    blanks = counts.pop(" ", 0)
    terrain = [count for symbol, count in counts.most_common() if symbol not in MARKERS or count > 2]
    floor = max(counts["0"], counts["."], counts["O"], *[count for count in terrain[1:2] if count > 2])
    one_column = counts.total() + blanks == len(rows.sample()) and len(rows.lines[0]) == 2
    return floor <= blanks // 2 and not one_column


def _filled_part(grid: SymbolGrid, widest: bool) -> SymbolGrid:
    """The box round all that a sheet holds, or only round its `widest` run of filled columns."""
    filled = grid.symbols != ord(" ")
    columns = np.flatnonzero(filled.any(axis=0))
    if widest:
        run = max(np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1), key=len)
        heights = filled.sum(axis=0)
        is_lower = heights[np.setdiff1d(columns, run)].max(initial=0) < heights[run].max()
        if is_lower:  # else the other columns are cells too
            columns = run
    cols = slice(columns[0], columns[-1] + 1)
    rows = np.flatnonzero(filled[:, cols].any(axis=1))
    if filled[:, cols].sum() < filled.sum():
        grid = grid._replace(notes=("The cells that stand apart from the maze were ignored.",))
    return grid.part(slice(rows[0], rows[-1] + 1), cols)


def _without_labels(grid: SymbolGrid) -> SymbolGrid:
    """A table without a first row that names its columns, or a first column that names its rows."""

    def labels(edge: NDArray[Any]) -> bool:
        return counts_on([grid.name(chr(code)) for code in edge[:1000].tolist()])

    symbols, noted = grid.symbols, grid._replace(notes=(*grid.notes, LABELS_IGNORED))
    cornered = min(symbols.shape) > 3 or (min(symbols.shape) == 3 and symbols[0, 0] == ord(" "))
    if cornered and labels(symbols[0, 1:]) and labels(symbols[1:, 0]):
        return noted.part(np.s_[1:], np.s_[1:])
    for edge, rest in (symbols[0], np.s_[1:, :]), (symbols[:, 0], np.s_[:, 1:]):
        if len(edge) > 2 and symbols[rest].size and labels(edge):
            _check_labels(edge, grid.part(*rest))
            return noted.part(*rest)
    return grid


def _check_labels(edge: NDArray[Any], rest: SymbolGrid) -> None:
    """Refuse an edge that may be labels, but may also hold the start that the rest lacks."""
    others = set(str(rest).upper())
    is_short = len(edge) < SURELY_LABELS and edge.max() <= ord("3")
    if is_short and others & set("01") and others.isdisjoint(STARTS + "2"):
        raise MazeError(
            "0, 1, 2 along its edge may number the cells, or be floor, wall and start: "
            "remove the numbers, or write the ends as S and E",
            line=rest.lines[0] - (len(rest.symbols[0]) == len(edge)),
        )


def counts_on(labels: list[str]) -> bool:
    """Whether labels run as 0, 1, 2 or A, B, C or col1, col2."""
    if all(len(label) == 1 and label.isascii() and label.isalpha() for label in labels[:26]):
        numbers = [ord(label.upper()) - ord("A") for label in labels[:26]]
    else:
        matches = [re.fullmatch(r"\D*(\d{1,9})", label) for label in labels]
        numbers = [int(match[1]) if match else -2 for match in matches]
    return len(numbers) > 1 and numbers[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(numbers))

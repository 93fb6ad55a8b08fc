"""A table of any numbers: the cost of entering each cell."""

from __future__ import annotations

import csv
import re
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.symbols import Words, as_number
from mazekit.formats.text.lines import Lines, commonest, is_blank
from mazekit.formats.text.literals import literals

if TYPE_CHECKING:
    from numpy.typing import NDArray

PUNCTUATION = str.maketrans(dict.fromkeys(',;"[]', " "))
THOUSANDS = r"[1-9]\d{0,2}[,.]\d{3}"


def read_numbers(page: Lines) -> NDArray[np.float64]:
    """
    >>> read_numbers(Lines.of("Costs\\n1;2,5\\ninf;4")).tolist()
    [[1.0, 2.5], [inf, 4.0]]
    """
    lists = [rows for _, rows in literals(page) if not rows.exact and _has_figures(rows.lines[0])]
    page = max(lists, key=lambda literal: sum(map(len, literal.lines)), default=page)
    page = page.where(lambda line: not is_blank(line)).trimmed(_has_figures)
    if not page:
        raise MazeError("it has no rows of numbers: check that it is the right file")
    separator = next((mark for mark in ";\t," if mark in page.lines[-1].strip()), " ")
    rows = [_cells(line, separator) for line in page.lines]
    decimal_commas = any("," in cell for row in rows for cell in row) if separator != " " else False
    width = commonest(map(len, rows))
    table = np.empty((len(rows), width))
    for row, (number, cells) in enumerate(zip(page.numbers, rows, strict=True)):
        if len(cells) != width:
            raise MazeError(f"it has {len(cells)} cells where the rows have {width}: fix it", line=number)
        table[row] = _numbers(_with_points(cells, number) if decimal_commas else cells, number)
    return table


def _has_figures(line: str) -> bool:
    cells = line[:200].translate(PUNCTUATION).split()
    return 2 * sum(as_number(cell) is not None for cell in cells) > len(cells) and "#" not in line[:1]


def _cells(line: str, separator: str) -> list[str]:
    line = line.strip().strip("[]").rstrip(",;] ")
    if separator == " ":
        return line.split()
    return next(csv.reader([line], delimiter=separator)) if '"' in line else line.split(separator)


def _with_points(cells: list[str], number: int) -> list[str]:
    """Cells in which the comma is the decimal mark, unless a comma or point may as well group thousands."""
    for cell in map(Words.bare, cells):
        if re.fullmatch(THOUSANDS, cell):
            whole, small = cell.replace(",", "").replace(".", ""), float(cell.replace(",", "."))
            raise MazeError(
                f"{cell} is ambiguous, as it may be {whole} or {small:g}: write one of those", line=number
            )
    return [cell.replace(",", ".") for cell in cells]


def _numbers(cells: list[str], number: int) -> NDArray[np.float64]:
    try:
        return np.array(cells, float)
    except ValueError:
        col = next(col for col, cell in enumerate(cells) if as_number(cell) is None)
        raise MazeError(f"cell {col + 1}, {cells[col][:20]!r}, is no number: fix it", line=number) from None

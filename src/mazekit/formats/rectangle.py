"""From lines of characters to a rectangle of cells, whatever editors did to the spaces."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.page import GOALS, STARTS, Page

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.formats.legends import Locator


def cells_of(page: Page, numbers: list[int], top_indent: int) -> tuple[NDArray[Any], Locator]:
    """A symbol for each cell of the rows below a header of these `numbers`, and where each is in the file."""
    spaced = _is_spaced(page, numbers)
    symbols, numbered, indent = _rectangle(page, [] if spaced else numbers, top_indent)
    scale = 2 if spaced or (not numbers and _is_doubled(symbols)) else 1
    if scale == 2:  # of the two, a marker outranks a space
        symbols = np.maximum(symbols[:, ::2], np.pad(symbols, ((0, 0), (0, symbols.shape[1] % 2)))[:, 1::2])
    return symbols, lambda row, col: f"line {numbered[row]}, column {indent + scale * col + 1}"


def check_header(numbers: list[int], shape: tuple[int, ...]) -> None:
    """Refuse numbers above the rows, unless they are the size."""
    quoted = " ".join(map(str, numbers))
    if len(numbers) not in (0, 2):
        raise MazeError(
            f"no known format has the numbers {quoted} above such rows: "
            "remove them, and give the ends with --start R,C and --goal R,C"
        )
    if numbers and sorted(numbers) != sorted(shape):
        raise MazeError(
            f"the header says {quoted}, but there are {shape[0]} rows of {shape[1]}: make them agree"
        )


def _size(numbers: list[int], rows: Page) -> tuple[int, int] | None:
    """The rows and columns that a header means: the textbook's has the width first, and so may others."""
    if len(numbers) < 2:
        return None
    first, second = numbers[:2]
    count = len(rows.trimmed().lines)
    return (second, first) if len(numbers) > 2 or count == second != first else (first, second)


def _rectangle(page: Page, numbers: list[int], top_indent: int) -> tuple[NDArray[Any], list[int], int]:
    """The rows as a grid, their line numbers, and their indent."""
    bare, size = page.trimmed().edited(str.rstrip), _size(numbers, page)
    indent, longest = bare.indent(), max(map(len, bare.lines))
    if size:  # then a column of floor at the left can be told from an indent
        indent = min(indent, max(top_indent, longest - size[1]))
    width = max(longest - indent, size[1] if size else 0)
    bare = bare.edited(lambda line: line[indent:])
    lengths = [len(line) for line in bare.lines if line]
    if any("." in line or "-" in line for line in bare.lines) and not any(" " in line for line in bare.lines):
        rows = bare.where(bool)  # the floor is no space, so a blank line is nothing and a short row is damage
        rows.check_widths(lengths)
        return rows.symbols(lengths[0]), rows.numbers, indent

    bare.check_spaces()
    if not size and _floor_at_right(full := page.trimmed(lambda line: len(line) >= longest).lines, longest):
        width = len(full[0]) - indent
    rows = page.trimmed(lambda line: line.strip() or len(line) >= indent + width)
    if size and len(rows.lines) != size[0]:
        rows = page.where(str.strip)
    if size and len(rows.lines) == size[0] and width > size[1] and lengths.count(width) < len(lengths):
        bare.check_widths([max(len(line), size[1]) for line in bare.lines], size[1])
    # An editor may have stripped one whole column of floor; a wider gap is a wrong header.
    if size and ((len(rows.lines), width) != size or max(map(len, rows.lines)) < indent + width - 1):
        check_header(numbers[:2], (len(rows.lines), longest - indent))
    if not size and any(" " in line for line in bare.lines) and _walled(bare.lines):
        rows = rows.where(lambda line: line.strip() or len(line) >= indent + width)
    return rows.edited(lambda line: line[indent:]).symbols(width), rows.numbers, indent


def _floor_at_right(lines: list[str], longest: int) -> bool:
    """Whether the spaces that end every row are cells: they are even, and follow no outer wall."""
    last = [line[longest - 1 : longest].upper() for line in lines]
    walls = sum(symbol not in f" .{STARTS}{GOALS}" for symbol in last)
    return len(set(map(len, lines))) == 1 and 2 * walls < len(lines) and len(lines[0]) <= longest * 5 // 4 + 1


def _walled(rows: list[str]) -> bool:
    """Whether the sides are wall, so that an empty line between rows is a stray one and no row of floor."""
    filled = [row for row in rows if row]
    return 4 * sum(row[0] != " " and len(row) == len(filled[0]) for row in filled) >= 3 * len(filled)


def _is_spaced(page: Page, numbers: list[int]) -> bool:
    """Whether a space follows each symbol, as programs often print them."""
    lines = page.trimmed().lines
    indent, top = page[:9].indent(), lines[0].strip()
    if len(top) < 5 or "  " in top.replace("   ", "") or (numbers and len(top) // 2 + 1 not in numbers[:2]):
        return False
    return all(not line[indent + 1 :: 2].strip() for line in lines)


def _is_doubled(symbols: NDArray[Any]) -> bool:
    """Whether each wall is a pair of blocks."""
    if symbols.itemsize == 1 or symbols.shape[1] % 2:
        return False
    solid = symbols == ord("█")
    return bool(solid.any() and (solid[:, ::2] == solid[:, 1::2]).all())

"""Grids of one character a cell, with a frame, a header of numbers, or neither.

The four classic formats are all read here, and told apart by what surrounds the rows.
"""

from __future__ import annotations

import re
from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legends import interpret, joined, spell
from mazekit.formats.page import GOALS, STARTS, Page
from mazekit.maze import Maze, check_size

if TYPE_CHECKING:
    from numpy.typing import NDArray


def is_plain(page: Page) -> bool:
    """Whether the last row can only be a grid's, which spares the usual file every other test."""
    last = set(page.trimmed().lines[-1].strip()[:500])
    return (last <= set("#Xx*█% .SEF$") and bool(last & set("#Xx*█%"))) or (last == {"-"} and is_framed(page))


def read(page: Page, request: Request) -> Draft:
    header, rows = page.untitled(request.wall or "").header(is_row=lambda line: False)
    if (
        re.fullmatch(r"\s*(\d+ +){2,}[xX#].*", "\n".join(rows.trimmed().lines[:2]))
        or not rows.trimmed().lines
    ):
        raise MazeError("it has no rows of walls and floor: if its line breaks were lost, copy it again")
    numbers = [number for line in header for number in line]
    if len(numbers) > 1:
        check_size(*numbers[:2])
    framed, spaced = is_framed(rows), _is_spaced(rows, numbers)
    if framed:
        symbols, numbered, indent = _inside_frame(rows)
    else:
        top_indent = page.where(str.strip)[:1].indent()
        symbols, numbered, indent = _rectangle(rows, numbers[: 0 if spaced else None], top_indent)
    scale = 2 if spaced or (not numbers and _is_doubled(symbols)) else 1
    if scale == 2:  # of the two, a marker outranks a space
        symbols = np.maximum(symbols[:, ::2], np.pad(symbols, ((0, 0), (0, symbols.shape[1] % 2)))[:, 1::2])
    draft = interpret(
        symbols, request, lambda row, col: f"line {numbered[row]}, column {indent + scale * col + 1}"
    )
    crosses = draft.wall.upper().startswith("'X'") and not any("." in line for line in rows.lines)
    if framed:
        _add_frame(draft)
    if (
        len(numbers) > 2
        and (crosses or request.format == "textbook")
        and {len(line) for line in header} == {2}
    ):
        _take_textbook_ends(draft, header[1:])
    else:
        check_header(numbers, draft.walls.shape)
        if request.format == "dollar" or (
            crosses and not draft.starts and any("$" in line for line in rows.lines)
        ):
            draft.format = "dollar"
            if not draft.starts:
                draft.starts, draft.origins = [(1, 1)], ("the format's rule", "its marker")
        elif numbers and draft.format == "grid":
            draft.format = "sized"
    if request.format not in (None, "grid", draft.format):
        raise MazeError(
            f"it has the layout of the {draft.format} format, not {request.format}: leave --format out"
        )
    return draft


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


def is_framed(page: Page) -> bool:
    lines = page.trimmed().where(str.strip).lines
    return len(lines) > 2 and not lines[0].strip(" \t-+") and lines[1].lstrip().startswith("|")


def _size(numbers: list[int], rows: Page) -> tuple[int, int] | None:
    """The rows and columns that a header means: the textbook's has the width first, and so may others."""
    if len(numbers) < 2:
        return None
    first, second = numbers[:2]
    count = len(rows.trimmed().lines)
    return (second, first) if len(numbers) > 2 or count == second != first else (first, second)


def _inside_frame(page: Page) -> tuple[NDArray[Any], list[int], int]:
    rows = page.where(str.strip)
    if rows.lines[-1].strip(" \t-+"):
        raise MazeError(
            f"line {rows.numbers[-1]} should be the frame's bottom line of dashes: add one, or mend it"
        )
    indent = rows[1:-1].indent()
    rows = rows[1:-1].edited(str.strip)
    lengths = list(map(len, rows.lines))
    rows.check_spaces()
    rows.check_widths(lengths, Counter(lengths).most_common(1)[0][0])
    for number, line in rows:
        if not re.fullmatch(r"\|.+\|", line):
            raise MazeError(f"line {number} should have cells between two | of the frame: mend that row")
    return rows.symbols(lengths[0])[:, 1:-1], rows.numbers, indent + 1


def _add_frame(draft: Draft) -> None:
    assert draft.symbols is not None
    draft.format, draft.walls = "mouse", np.pad(draft.walls, 1, constant_values=True)
    draft.symbols = _framed(draft.symbols)
    draft.starts, draft.goals = (
        [(row + 1, col + 1) for row, col in ends] for ends in (draft.starts, draft.goals)
    )


def _framed(symbols: NDArray[Any]) -> NDArray[Any]:
    framed = np.pad(symbols, 1, constant_values=ord("|"))
    framed[[0, -1]] = ord("-")
    framed[:: len(framed) - 1, :: framed.shape[1] - 1] = ord(" ")
    return framed


def _rectangle(page: Page, numbers: list[int], top_indent: int) -> tuple[NDArray[Any], list[int], int]:
    """The rows as a grid, their line numbers, and their indent, whatever editors did to the spaces."""
    bare, size = page.trimmed().edited(str.rstrip), _size(numbers, page)
    indent, longest = bare.indent(), max(map(len, bare.lines))
    if size:  # then a column of floor at the left can be told from an indent
        indent = min(indent, max(top_indent, longest - size[1]))
    width = max(longest - indent, size[1] if size else 0)
    bare = bare.edited(lambda line: line[indent:])
    lengths = [len(line) for line in bare.lines if line]
    if any("." in line or "-" in line for line in bare.lines) and not any(" " in line for line in bare.lines):
        rows = bare.where(bool)  # the floor is no space, so a blank line is nothing and a short row is damage
        rows.check_widths(lengths, Counter(lengths).most_common(1)[0][0])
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


def _take_textbook_ends(draft: Draft, pairs: list[list[int]]) -> None:
    """Row first, unless only column first puts the exit on top-row floor and the start on the bottom's."""
    rows, cols = draft.walls.shape
    if len(pairs) > 2:
        check_header([cols, rows, *(number for pair in pairs for number in pair)], (rows, cols))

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


def write_grid(maze: Maze) -> bytes:
    return joined(spell(maze, ".#SE"))


def write_sized(maze: Maze) -> bytes:
    return b"%d %d\n" % maze.shape + write_grid(maze)


def write_mouse(maze: Maze) -> bytes:
    return joined(_framed(spell(maze, " XSF")[1:-1, 1:-1]))


def write_dollar(maze: Maze) -> bytes:
    return b"%d\n%d\n" % maze.shape + joined(spell(maze, " X $"))


def write_textbook(maze: Maze) -> bytes:
    header: list[Any] = [maze.shape[::-1], *maze.goals[:1], *[maze.start] * bool(maze.start and maze.goals)]
    return b"".join(f"{first} {second}\n".encode() for first, second in header) + joined(spell(maze, " x  "))

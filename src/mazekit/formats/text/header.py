"""What the lines round a maze say of it: its size, and the ends that bare numbers give."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.grid import interpret
from mazekit.formats.legend.stated import Pair, Stated
from mazekit.formats.symbols import LISTED, SymbolGrid
from mazekit.formats.text.lines import SAMPLE_WIDTH, Lines

NUMBERS = r"[\s(\[]*(\d{1,12}(?:(?:[\s,;()\[\]]+|\s*[xX\xd7]\s*)\d{1,12}){0,5})(?![\d.:/-])[\s,;)\]]*(.*)"
# After a lone number, any other words make it a title, as in "3 little pigs".
SIZE_REMARKS = "(", "#", "/", "row", "col", "wid", "hei"


class Header(NamedTuple):
    lines: list[list[int]]  # the numbers on each line above the maze
    stated: Stated
    indent: int = 0
    line: int | None = None  # of the size

    @property
    def numbers(self) -> list[int]:
        return [number for line in self.lines for number in line]

    @property
    def size(self) -> list[int]:
        """The rows and columns, in either order; or one number, which is either; or none."""
        return self.numbers[: 1 if len(self.numbers) == 5 else 2]

    def fits(self, shape: tuple[int, ...]) -> bool:
        if len(self.size) == 1:
            return self.size[0] in shape
        return not self.size or sorted(self.size) == sorted(shape)

    def disagreement(self, shape: tuple[int, ...]) -> MazeError:
        size = " ".join(map(str, self.size))
        found = f"there are {shape[0]} rows" if shape[0] > 1 else "there is one row"
        return MazeError(
            f"the header says {size}, but {found} of {shape[1]}: make them agree", line=self.line
        )


def header_of(above: Lines, below: list[str], stated: Stated) -> Header:
    """The header that bare numbers make. They give the ends too, unless those are `stated` by name.

    >>> header = header_of(Lines.of("Maze 3\\n5 7\\n1 1\\n3 5"), [], Stated())
    >>> header.size, header.stated.start, header.stated.goal
    ([5, 7], (1, 1), (3, 5))
    """
    numbered = above.where(numbers_on)
    header = Header(list(map(numbers_on, numbered.lines)), stated, numbered.indent(), *numbered.numbers[:1])
    rest = header.numbers[len(header.size) :] + [number for line in below for number in numbers_on(line)]
    if stated.start or stated.goal or not rest:
        return header
    if len(rest) == 4:
        stated = stated._replace(start=(rest[0], rest[1]), goal=(rest[2], rest[3]), from_one=True)
    else:
        numbers = " ".join(map(str, rest[:LISTED]))
        stated = stated._replace(doubt=f"no known format has the numbers {numbers} beside such rows")
    return header._replace(stated=stated)


def numbers_on(line: str) -> list[int]:
    """The numbers on a line that has a few, and nothing else but a remark.

    >>> [numbers_on(line) for line in ("20 7 (columns, rows)", "6x7", "3 little pigs", "2024-01-05")]
    [[20, 7], [6, 7], [], []]
    """
    if len(line) > SAMPLE_WIDTH or not (match := re.fullmatch(NUMBERS, line)):
        return []
    numbers, remark = list(map(int, re.findall(r"\d+", match[1]))), match[2].lower().strip()
    has_letters = any((a + b).isalpha() for a, b in pairwise(remark))
    has_word = has_letters and remark.count(",") < 2 and not remark[-1].isdigit()
    is_remark = has_word and (len(numbers) == 2 or (numbers[0] > 1 and remark.startswith(SIZE_REMARKS)))
    has_legend = "x" in match[1] and numbers[0] > 9 and not remark[:1].isalnum()  # as in 10x10* o12
    return numbers if not remark or is_remark or has_legend else []


def read_cells(grid: SymbolGrid, header: Header, request: Request) -> Draft:
    """The maze in a grid under this header.

    >>> from mazekit import parse
    >>> [parse(text).source.format for text in ("1 3\\nS.E", "3 3\\n0 1\\n2 1\\nx x\\nx x\\nx x")]
    ['sized', 'textbook']
    """
    grid, stated = _textbook(grid, header, request) or (grid, header.stated)
    draft = interpret(grid, request, stated)
    if header.size and draft.format == "grid":
        draft.format = "sized"
    return draft


def _textbook(grid: SymbolGrid, header: Header, request: Request) -> tuple[SymbolGrid, Stated] | None:
    """The grid and its ends, if these are Carrano's rows of x under the size, the exit and perhaps the start.

    Positions are row first, unless only column first puts the exit on top and the start at the bottom.
    """
    if len(header.lines) not in (2, 3) or any(len(line) != 2 for line in header.lines):
        return None
    walls, floor = (grid.symbols | ord(" ")) == ord("x"), grid.symbols == ord(" ")
    if (~walls & ~floor).sum() > min(walls.sum(), floor.sum()) and request.format != "textbook":
        return None
    rows, cols = walls.shape

    def fits(ends: list[Pair]) -> bool:
        sides = zip(ends, (0, rows - 1), strict=False)
        return all(row == side and col < cols and not walls[row, col] for (row, col), side in sides)

    ends, swapped = [(a, b) for a, b in header.lines[1:]], [(b, a) for a, b in header.lines[1:]]
    if fits(swapped) and not fits(ends):
        note = (
            "The header's ends were counted column first, as only that puts them on the top and bottom rows."
        )
        ends, grid = swapped, grid._replace(notes=(*grid.notes, note))
    return grid._replace(format="textbook"), Stated(ends[1] if ends[1:] else None, ends[0], row_first=True)

"""What the lines round a maze say of it: its size, and the ends that bare numbers give."""

from __future__ import annotations

import re
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.formats.legend.stated import Stated
from mazekit.formats.text.lines import SAMPLE_WIDTH
from mazekit.formats.text.statements import stated_in

NUMBERS = r"[\s(\[]*(\d{1,12}(?:(?:[\s,;()\[\]]+|\s*[xX\xd7]\s*)\d{1,12}){0,5})(?![\d.:/-])[\s,;)\]]*(.*)"
SIZE_REMARK = r"[(#/]|row|col|wid|hei"  # after a lone number; other words make it a title, as in "3 pigs"
SIZE_AND_KEY = r"[1-9]\d+x[1-9]\d*[^\w\s]"  # as in 10x10* o12, where the legend follows the size


class Header(NamedTuple):
    lines: list[list[int]]  # the numbers on each line above the maze
    stated: Stated
    indent: int = 0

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
        return MazeError(f"the header says {size}, but {found} of {shape[1]}: make them agree")


def header_of(above: list[str], below: list[str]) -> Header:
    """
    >>> header = header_of(["Maze 3 (0 is wall)", "5 7", "1 1", "3 5"], [])
    >>> header.size, header.stated.start, header.stated.goal, header.stated.wall
    ([5, 7], (1, 1), (3, 5), ('0',))
    >>> header_of(["start = (0, 1)"], ["end_row = 4; end_col = 2"]).stated[:2]
    ((0, 1), (4, 2))
    """
    numbered = {line: numbers for line in above if (numbers := numbers_on(line))}
    indent = min((len(line) - len(line.lstrip()) for line in numbered), default=0)
    header = Header([numbered[line] for line in above if line in numbered], stated_in(above + below), indent)
    if header.stated.start or header.stated.goal:
        return header
    rest = header.numbers[len(header.size) :] + [number for line in below for number in numbers_on(line)]
    if len(rest) == 4:
        stated = header.stated._replace(start=(rest[0], rest[1]), goal=(rest[2], rest[3]), from_one=True)
    else:
        stated = header.stated._replace(unplaced=rest)
    return header._replace(stated=stated)


def numbers_on(line: str) -> list[int]:
    """The numbers on a line that has a few, and nothing else but a remark.

    >>> [numbers_on(line) for line in ("20 7 (columns, rows)", "6x7", "3 little pigs", "2024-01-05")]
    [[20, 7], [6, 7], [], []]
    """
    if len(line) > SAMPLE_WIDTH or not line.lstrip(" \t([")[:1].isdecimal():
        return []
    if not (match := re.fullmatch(NUMBERS, line)):
        return []
    numbers, remark = list(map(int, re.findall(r"\d+", match[1]))), match[2].lower()
    has_word = re.search(r"[a-z]{2}", remark) and not re.search(r"[,;\t]\s*\d", remark)
    keyed = re.match(SIZE_AND_KEY, line)
    if not remark or keyed or (has_word and (len(numbers) == 2 or re.match(SIZE_REMARK, remark))):
        return numbers
    return []

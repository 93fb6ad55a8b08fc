"""From text as people save and paste it to numbered lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.layouts.grid import check_size

if TYPE_CHECKING:
    from numpy.typing import NDArray

MARKUP = r"(?m)\x1b\[[0-9;?]*[A-Za-z]|<br ?/?>(?=\r?$)"  # a colour code, or a web page's line end
# A byte-order mark, DOS's end of file, an emoji's variation selector, and two spaces that look plain.
UNSEEN = {"\ufeff": "", "\x1a": "", "\ufe0f": "", "\xa0": " ", "\u3000": " "}

# A pass decides from this many lines, and this much of each, so its cost does not grow with the maze.
SAMPLE_LINES, SAMPLE_WIDTH = 40, 200
NAMED = 5  # lines, as many as a note lists


class Lines:
    """Lines, and the number that each has in the file. In an `exact` page, every space is a cell."""

    def __init__(self, lines: list[str], numbers: Sequence[int], exact: bool = False) -> None:
        self.lines, self.numbers, self.exact = lines, numbers, exact

    @classmethod
    def of(cls, text: str) -> Lines:
        """The lines of a text, without what a person does not see.

        >>> Lines.of("\\ufeff#\\x1b[32mS\\x1b[0m\\xa0#").lines
        ['#S #']
        """
        if "\x1b" in text or "<" in text:
            text = re.sub(MARKUP, "", text)
        for unseen, plain in UNSEEN.items():
            text = text.replace(unseen, plain)
        lines = text.splitlines()
        if all(line.startswith("> ") or line in ("", ">") for line in lines):  # quoted, in mail or Markdown
            lines = [line[2:] for line in lines]
        return cls(lines, range(1, len(lines) + 1))

    @classmethod
    def gather(cls, numbered: Iterable[tuple[int, str]], exact: bool = False) -> Lines:
        pairs = list(numbered)
        return cls([line for _, line in pairs], [number for number, _ in pairs], exact)

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return zip(self.numbers, self.lines, strict=True)

    def __getitem__(self, part: slice) -> Lines:
        return Lines(self.lines[part], self.numbers[part], self.exact)

    def where(self, wanted: Callable[[str], object]) -> Lines:
        return Lines.gather((pair for pair in self if wanted(pair[1])), self.exact)

    def edited(self, edit: Callable[[str], str]) -> Lines:
        return Lines(list(map(edit, self.lines)), self.numbers, self.exact)

    def trimmed(self, wanted: Callable[[str], object] = str.strip) -> Lines:
        """Without the unwanted lines at the top and bottom."""
        places = range(len(self))
        first = next((place for place in places if wanted(self.lines[place])), 0)
        last = next((place for place in reversed(places) if wanted(self.lines[place])), -1)
        return self[first : last + 1]

    def indent(self) -> int:
        return min((len(line) - len(line.lstrip()) for line in self.lines if line.strip()), default=0)

    def sample(self) -> list[str]:
        """The beginnings of some lines that are not blank, from top to bottom."""
        step = len(self) // SAMPLE_LINES | 1  # odd, so that it meets both kinds of alternating lines
        return [line[:SAMPLE_WIDTH] for line in self.lines[::step] if not is_blank(line)]

    def symbols(self, width: int) -> NDArray[Any]:
        """The lines as a grid of code points, cut or padded with spaces to one width."""
        check_size(len(self), width)
        text = "".join(line[:width].ljust(width) for line in self.lines)
        if text.isascii():
            return np.frombuffer(text.encode(), np.uint8).reshape(len(self), width)
        return np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").reshape(len(self), width)

    def check_widths(self, width: int | None = None, unit: str = "symbols") -> int:
        """Refuse the first row that is not this wide, or as wide as most. It gives that width."""
        lengths = list(map(len, self.lines))
        width = commonest(reversed(lengths)) if width is None else width
        for number, length in zip(self.numbers, lengths, strict=True):
            if length != width:
                raise MazeError(f"it has {length} {unit} where the rows have {width}: fix it", line=number)
        return width

    def check_spaces(self) -> None:
        """Refuse rows, without trailing spaces, that a web page has wrecked."""
        rows = list(filter(None, self.lines))
        lengths = set(map(len, rows))
        longest = max(lengths)
        ragged = len(lengths) > 2 or any(len(row) < longest - 1 and " " in row for row in rows)
        if ragged and any(" " in row for row in rows) and not any("  " in row for row in rows):
            raise MazeError(
                "its rows differ in length and no two spaces stand together, so a web page has collapsed its "
                "spaces: copy it from the original file, or try the intact sample:mouse and sample:textbook"
            )


def is_blank(line: str) -> bool:
    """Whether a line is empty, or a spreadsheet's row of empty cells."""
    return not line.lstrip(' \t,;"').strip()


def unquoted(line: str) -> str:
    """A line without spaces round it, nor the quotes and comma of a program's string."""
    line = line.strip()
    return line.strip('",') if line.startswith('"') else line


def lines_in_words(numbers: Sequence[int]) -> str:
    """
    >>> lines_in_words([4]), lines_in_words(range(1, 9))
    ('line 4', 'lines 1, 2, 3, 4, 5 and more')
    """
    more = " and more" if numbers[NAMED:] else ""
    return f"line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:NAMED]))}{more}"


def commonest(items: Iterable[Any]) -> Any:
    return Counter(items).most_common(1)[0][0]

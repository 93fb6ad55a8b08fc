"""Text as people save and paste it, reduced to the lines that matter."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.maze import Position, check_size

if TYPE_CHECKING:
    from numpy.typing import NDArray

STARTS, GOALS = "SA", "EFG$B"

FENCE = r"""\s*(```|~~~|"{3}|'{3})[\w+-]*;?\s*"""
DECLARATION = r"[\w\s\[\]*:<>,.]*=\s*(?:new [\w\[\] ]*|[\w.]+\()?"
STRING = r""""([^"]*?)(?:\\n)?"|'([^']*?)(?:\\n)?'"""
STRINGS = rf"(?:{DECLARATION})?[\s\[{{(+]*(?P<all>(?:(?>{STRING})[\s,+\\]*)+)[\])}};,\s]*(?:(?://|#).*)?"
NUMBERS = r"\s*(\d{1,12})(?:(?:\s*[,;x\xd7]\s*|\s+)(\d{1,12}))?[\s,;]*?(?:[\s,;]([^\d\s,;].*))?"


@dataclass(frozen=True)
class Page:
    """Lines, and the number that each has in the file."""

    lines: list[str]
    numbers: list[int]

    @classmethod
    def of(cls, text: str) -> Page:
        """The lines of a text, freed from fences, quotes, brackets and double spacing."""
        text = text.removeprefix("\ufeff").replace("\xa0", " ").rstrip("\x1a")
        lines = text.splitlines()
        numbered = _literal(text) or _unquoted(lines)
        page = cls.gather((number, line) for number, line in numbered if not re.fullmatch(FENCE, line))
        filled = [place for place, line in enumerate(page.lines) if line and not line.isspace()]
        if not filled:
            raise MazeError("it is empty: give a file that holds a maze")
        # The last lines tell, for a title or a header above need not be spaced as the rows are.
        tail = filled[-len(filled) // 2 - 1 :]
        if len(tail) > 1 and (np.diff(tail) > 1).all():
            return page.where(bool)
        return page

    @classmethod
    def gather(cls, numbered: Iterable[tuple[int, str]]) -> Page:
        pairs = list(numbered)
        return cls([line for _, line in pairs], [number for number, _ in pairs])

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return zip(self.numbers, self.lines, strict=True)

    def __getitem__(self, part: slice) -> Page:
        return Page(self.lines[part], self.numbers[part])

    def where(self, wanted: Callable[[str], object]) -> Page:
        return Page.gather(pair for pair in self if wanted(pair[1]))

    def edited(self, edit: Callable[[str], str]) -> Page:
        return Page(list(map(edit, self.lines)), self.numbers)

    def trimmed(self, wanted: Callable[[str], object] = str.strip) -> Page:
        """Without the unwanted lines at the top and bottom."""
        places = range(len(self.lines))
        first = next((place for place in places if wanted(self.lines[place])), 0)
        last = next((place for place in reversed(places) if wanted(self.lines[place])), -1)
        return self[first : last + 1]

    def indent(self) -> int:
        return min((len(line) - len(line.lstrip()) for line in self.lines if line.strip()), default=0)

    def untitled(self, wall: str = "") -> Page:
        """Without the title and comments above, and the rules that set them off."""
        first, rule = 0, ""
        for place, line in enumerate(self.lines):
            below = self.lines[place + 1] if place + 1 < len(self.lines) else ""
            bare = line.strip()
            if is_prose(line, below, wall) and not re.match(
                r"\s*\d+[\s,;x\xd7]+(\d|\(|row|col|wid|hei)", line, re.I
            ):
                first = place + 1
            elif re.fullmatch(r"(\W)\1*|//|/\*+|\*+/", bare):
                underline = (
                    bare == rule or bare[0] in "=~/" or (bare[0] == "-" and len(bare) != len(below.strip()))
                )
                if is_prose(below, "", wall):
                    rule = bare
                elif first == place > 0 and underline and not below.lstrip().startswith("|"):
                    first = place + 1
                else:
                    break
            elif bare.strip(",;"):
                break
        return self[first:]

    def header(self, is_row: Callable[[str], object]) -> tuple[list[list[int]], Page]:
        """The numbers on each line above the rows, and the rows."""
        found, first = [], 0
        for place, line in enumerate(self.lines):
            if match := not is_row(line) and re.fullmatch(NUMBERS, line):
                found.append([int(number) for number in match.groups()[:2] if number])
                first = place + 1
            elif line.strip():
                break
        return found, self[first:]

    def symbols(self, width: int) -> NDArray[Any]:
        """The lines as a grid of code points, cut or padded with spaces to one width."""
        check_size(len(self.lines), width)
        text = "".join(line[:width].ljust(width) for line in self.lines)
        codes = (
            np.frombuffer(text.encode(), np.uint8)
            if text.isascii()
            else np.array(text).reshape(1).view(np.uint32)
        )
        return codes.reshape(-1, width)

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

    def check_widths(self, lengths: list[int], width: int, unit: str = "symbols") -> None:
        for number, length in zip(self.numbers, lengths, strict=True):
            if length != width:
                raise MazeError(
                    f"line {number} has {length} {unit} where the rows have {width}: mend that row"
                )


def is_prose(line: str, below: str, wall: str) -> bool:
    """Whether a line holds a word, which no row of walls and markers does."""
    plain = set(f"{STARTS}{GOALS}XOP{wall.upper()}")

    def has_word(text: str) -> bool:
        words = map(set, re.findall(r"[^\W\d_]+", text[:500].upper()))
        return any(len(word - plain) > 1 or (len(word) > 2 and word - plain) for word in words)

    if line.lower().startswith("sep="):  # a spreadsheet's hint
        return True
    if not has_word(line) or (len(line) == len(below) and re.fullmatch(r"\s*[\dA-Fa-f]+\s*", line)):
        return False
    # A row with a typing slip is still much like the next one. It must be refused, not skipped.
    cells = re.sub(r"[\s,;]", "", below[:500])
    if (
        len(cells) < (2 if len(line) == len(below) else 3)
        or has_word(below)
        or re.fullmatch(r"\s*\d{1,4}(\W+\d{1,4})?\s*", below)
    ):
        return True
    alphabet = set(cells) | set("01" * bool(re.search("[01]", cells)))
    return 2 * sum(symbol in alphabet for symbol in line[:500]) <= len(cells)


def census(symbols: NDArray[Any]) -> dict[str, int]:
    """How often each symbol occurs. Comparing is far faster than sorting, so the common ones go first."""
    codes, sample = np.unique(symbols.reshape(-1)[:: symbols.size // 1000 | 1], return_counts=True)
    counts, rest = {}, np.ones(symbols.shape, bool)
    for code in codes[np.argsort(sample)[-4:]]:
        same = symbols == code
        counts[chr(code)] = int(np.count_nonzero(same))
        rest ^= same
    if rest.any():
        counts |= {
            chr(code): int(count)
            for code, count in zip(*np.unique(symbols[rest], return_counts=True), strict=True)
        }
    return counts


def among(symbols: NDArray[Any], wanted: Iterable[str]) -> NDArray[np.bool_]:
    found = np.zeros(symbols.shape, bool)
    for code in set(map(ord, wanted)):
        if code <= np.iinfo(symbols.dtype).max:
            found |= symbols == code
    return found


def places(found: NDArray[np.bool_]) -> list[Position]:
    return [divmod(index, found.shape[1]) for index in np.flatnonzero(found).tolist()]


def _literal(text: str) -> list[tuple[int, str]] | None:
    """The rows of a JSON, Python or C table: what its innermost brackets hold."""
    opening = re.search(
        r"""[\[{(]\s*[\[{(][\s\[{("']*(?:[^\s"'][\s,"'.\]})]|true|false)""", text[:2000], re.I
    )
    if not opening:
        return None
    rows, number, seen = [], 1, 0
    for row in re.compile(r"[\[{(]([^\[\]{}()]+)[\]})]").finditer(text, opening.start()):
        number += len((text[seen : row.start()] + ".").splitlines()) - 1
        seen = row.start()
        rows.append((number, " ".join(row[1].split())))
    return rows


def _unquoted(lines: list[str]) -> list[tuple[int, str]]:
    """The lines, with the strings of a program's source in place of the code around them."""
    rows, quoted = [], False
    for number, line in enumerate(lines, 1):
        if '"""' in line:
            line = re.sub(rf'^{DECLARATION}r?"""\\?|""";?\s*$', "", line)
        match = ('"' in line or "'" in line) and re.fullmatch(STRINGS, line)
        strings = [double or single for double, single in re.findall(STRING, match["all"])] if match else []
        if len(strings) == 1 or min(map(len, strings), default=0) > 1:  # else they are the cells of a table
            rows += [(number, string) for string in strings]
            quoted = True
        else:
            rows.append((number, line))
    code = rf"(?:{DECLARATION})?[\s\[\]{{}}();,]*"
    return [
        row for row in rows if not (quoted and row[1] == lines[row[0] - 1] and re.fullmatch(code, row[1]))
    ]

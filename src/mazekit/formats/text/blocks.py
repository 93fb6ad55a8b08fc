"""The blocks of lines that are alike, each of which may be a maze."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from mazekit.formats.legend.conventions import MARKERS
from mazekit.formats.text.edges import trimmed
from mazekit.formats.text.gaps import pieces
from mazekit.formats.text.header import numbers_on
from mazekit.formats.text.likeness import is_as_wide, is_closed, is_mostly, symbols_of
from mazekit.formats.text.lines import SAMPLE_WIDTH, Lines, is_blank
from mazekit.formats.text.prose import goes_on, is_prose, is_word, without_remark

LONGEST_HEADER = 6  # lines


class Block:
    """The lines of a page from `start` to `stop`."""

    def __init__(self, page: Lines, start: int, stop: int) -> None:
        self.page, self.start, self.stop = page, start, stop
        self.rows = page[start:stop]
        self.width = max(len(line.rstrip()) for line in self.rows.lines)
        sample = self.rows.sample()
        self.counts = Counter(symbol for line in sample for symbol in symbols_of(line))
        self.has_words = 2 * sum(map(_has_word, sample)) > len(sample)
        self.markers = MARKERS & {symbol.upper() for symbol in self.counts}
        self.closed = is_closed(self.rows.lines, 0, len(self.rows))

    def with_blank_edges(self) -> Lines:
        """The rows, and the blank lines that touch them, which may be rows of floor."""
        lines, start, stop = self.page.lines, self.start, self.stop
        while start and lines[start - 1] and is_blank(lines[start - 1]):
            start -= 1
        while stop < len(lines) and lines[stop] and is_blank(lines[stop]):
            stop += 1
        return self.page[start:stop]


def blocks(page: Lines) -> list[Block]:
    """Every block, from the top down.

    >>> page = Lines.of("Level 1\\n3 5\\n#####\\n#S E#\\n#####\\n\\n###\\n# #\\n###")
    >>> [block.rows.lines for block in blocks(page)]
    [['#####', '#S E#', '#####'], ['###', '# #', '###']]
    """
    page = page[:]  # remarks are cut from the copy
    prose: set[int] = set()
    runs = list(_runs(page.lines, prose))
    return [
        Block(page, *piece) for run in runs for piece in pieces(page.lines, *trimmed(page.lines, *run, prose))
    ]


def _runs(lines: list[str], prose: set[int]) -> Iterator[tuple[int, int]]:
    """The stretches in which each line is like those above it. The places of prose are added to `prose`."""
    start, known, last = 0, "", ""
    for place, line in enumerate(lines):
        if not line[:SAMPLE_WIDTH].strip(known) or is_blank(line):  # the usual case, and a quick one
            last = line if line.strip() else last
            continue
        if (comment := _is_comment(lines, place, prose)) or is_prose(lines, place):
            if comment or not (row := without_remark(lines, place)):
                prose.add(place)
                yield start, place
                start, known = place + 1, ""
                continue
            lines[place] = line = row
        below = "".join(lines[place + 1 : place + 2])
        between_rows = len(last) == len(below) > 0 and not below[:SAMPLE_WIDTH].strip(known)
        if known and not (between_rows or _is_alike(line, last, known) or _is_header(lines, start, place)):
            yield start, place
            start, known = place, ""
        known, last = "".join(set(known + line[:SAMPLE_WIDTH] + " ")), line
    yield start, len(lines)


def _is_comment(lines: list[str], place: int, prose: set[int]) -> bool:
    if place - 1 in prose and goes_on(lines[place], lines[place - 1]):
        return True
    below = "".join(lines[place + 1 : place + 2])
    return bool(below.strip()) and goes_on(lines[place], below) and is_prose(lines, place + 1)


def _is_alike(line: str, above: str, known: str) -> bool:
    """Whether a line is as wide as the one above, or either is mostly in the other's symbols."""
    ours, theirs = symbols_of(line), symbols_of(known)
    figures = (ours + theirs).isdigit()
    return figures or is_as_wide(line, above) or is_mostly(ours, theirs) or is_mostly(theirs, ours)


def _is_header(lines: list[str], start: int, stop: int) -> bool:
    return stop - start <= LONGEST_HEADER and all(
        is_blank(line) or len(numbers_on(line)) in (1, 2) for line in lines[start:stop]
    )


def _has_word(line: str) -> bool:
    words = re.findall(r"[^\W\d_]+", line)
    return len(words) > 1 and any(map(is_word, words))

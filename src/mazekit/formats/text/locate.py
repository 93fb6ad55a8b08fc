"""The blocks of lines that are alike, each of which may be a maze."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from mazekit.formats.legend.conventions import MARKERS
from mazekit.formats.text.header import numbers_on
from mazekit.formats.text.lines import SAMPLE_LINES, SAMPLE_WIDTH, Lines, is_blank
from mazekit.formats.text.rows import is_row, is_text, without_remark
from mazekit.formats.text.similarity import is_as_wide, is_closed, is_mostly, symbols_of

Span = tuple[int, int]  # a first line, and the one after the last

DOUBLE_SPACED = 1.5  # lines to a paragraph


class Block:
    """The lines of a page from `start` to `stop`."""

    def __init__(self, page: Lines, start: int, stop: int) -> None:
        numbers, rows = numbers_on(page.lines[start]), stop - start - 1
        if len(numbers) in (2, 6) and rows > 1 and sorted(numbers[:2]) == sorted([rows, len(numbers)]):
            start += 1  # a header that is as wide as the rows
        self.page, self.start, self.stop, self.rows = page, start, stop, page[start:stop]
        self.width = max(len(line.rstrip()) for line in self.rows.lines)
        self.sample = self.rows.sample()
        self.counts = Counter("".join(map(symbols_of, self.sample)))
        self.markers = MARKERS & {symbol.upper() for symbol in self.counts}
        self.closed = is_closed(page.lines, start, stop)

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
    return [Block(page, *span) for run in _runs(page.lines) for span in _parted(page.lines, *run)]


def _runs(lines: list[str]) -> Iterator[Span]:
    """The stretches in which each line is a row, and like those above it."""
    start, known, last, title = 0, "", "", ""
    for place, line in enumerate(lines):
        if (len(line) == len(last) and not line[:SAMPLE_WIDTH].strip(known)) or is_blank(line):
            last, title = last if is_blank(line) else line, ""
            continue  # the usual case, and a quick one
        if (has_words := is_text(lines, place)) and (row := without_remark(lines, place)):
            lines[place], line, has_words = row, row, False
        if has_words or not is_row(lines, place, title):
            yield start, place
            start, known, last, title = place + 1, "", "", line if has_words else title
            continue
        if last and not _is_alike(line, last, known if place - start > 1 or len(line) <= len(last) else ""):
            yield start, place
            start, known = place, ""
        known, last, title = "".join(set(known + line[:SAMPLE_WIDTH] + " ")), line, ""
    yield start, len(lines)


def _is_alike(line: str, above: str, known: str) -> bool:
    return is_as_wide(line, above, slack=1) or is_mostly(line, known) or is_mostly(above, line)


def _parted(lines: list[str], start: int, stop: int) -> Iterator[Span]:
    """A run, cut at each blank line that parts two things, and is no slip, double spacing or row of floor.

    >>> list(_parted(["###", "#S#", "", "#E#", "###", "", "###", "# #", "###"], 0, 9))
    [(0, 5), (6, 9)]
    """
    groups = groupby(range(start, stop), lambda place: is_blank(lines[place]))
    if not (filled := [list(places) for blank, places in groups if not blank]):
        return
    double_spaced = sum(map(len, filled)) < DOUBLE_SPACED * len(filled)
    usual_gap = min((below[0] - above[-1] - 1 for above, below in pairwise(filled)), default=0)
    top, bottom = filled[0][0], filled[0][-1] + 1
    for paragraph in filled[1:]:
        lower = paragraph[0], paragraph[-1] + 1
        is_wide_gap = lines[bottom : lower[0]].count("") > usual_gap
        if is_wide_gap if double_spaced else _are_apart(lines, (top, bottom), lower):
            yield top, bottom
            top = paragraph[0]
        bottom = paragraph[-1] + 1
    yield top, bottom


def _are_apart(lines: list[str], upper: Span, lower: Span) -> bool:
    """Whether each has an outer wall of its own, or they differ in width, or they are twins."""
    closed = [is_closed(lines, *upper), is_closed(lines, *lower)]
    above = lines[max(upper[0], upper[1] - SAMPLE_LINES) : upper[1]]
    below = lines[lower[0] : min(lower[1], lower[0] + SAMPLE_LINES)]
    if len(lines[upper[1]]) >= len(above[-1].rstrip()):  # a full line of spaces may be a row of floor
        return all(closed) and 3 * above[-1].count(" ") < len(above[-1])
    if not any(is_as_wide(line, below[0]) or is_as_wide(line, below[-1]) for line in above):
        return any(closed) or all(len(rows) > 1 and len(set(map(len, rows))) == 1 for rows in (above, below))
    if all(closed) or is_closed(lines, upper[0], lower[1]):
        return all(closed)
    heights = upper[1] - upper[0], lower[1] - lower[0]
    same_markers = MARKERS & set("".join(above).upper()) == MARKERS & set("".join(below).upper())
    return (heights[0] == heights[1] > 2 and same_markers) or (any(closed) and min(heights) > 1)

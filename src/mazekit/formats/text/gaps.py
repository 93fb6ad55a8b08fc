"""Blank lines in a run: each may part two mazes, or be a slip, double spacing, or a row of floor."""

from collections.abc import Iterator
from itertools import groupby

from mazekit.formats.legend.conventions import MARKERS
from mazekit.formats.text.likeness import is_as_wide, is_closed
from mazekit.formats.text.lines import SAMPLE_LINES, is_blank

Span = tuple[int, int]  # a first line, and the one after the last

DOUBLE_SPACED = 1.5  # lines to a paragraph, which allows for a header that is not


def pieces(lines: list[str], start: int, stop: int) -> Iterator[Span]:
    """A run, cut at each blank line that parts two things.

    >>> list(pieces(["###", "#S#", "", "#E#", "###", "", "###", "# #", "###"], 0, 9))
    [(0, 5), (6, 9)]
    """
    groups = groupby(range(start, stop), lambda place: is_blank(lines[place]))
    filled = [list(places) for blank, places in groups if not blank]
    if not filled:
        return
    double_spaced = sum(map(len, filled)) < DOUBLE_SPACED * len(filled)
    top, bottom = filled[0][0], filled[0][-1] + 1
    for paragraph in filled[1:]:
        if not double_spaced and _are_apart(lines, (top, bottom), (paragraph[0], paragraph[-1] + 1)):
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

"""Comparing lines before it is known how they split into cells."""

from __future__ import annotations

from itertools import groupby

from mazekit.formats.legend.conventions import FLOORS, MARKERS, STROKES
from mazekit.formats.text.lines import SAMPLE_WIDTH, commonest

# A drawing's posts and walls count as one symbol, and separators as none.
SIMPLIFIED = str.maketrans(dict.fromkeys(STROKES, "-") | dict.fromkeys(" \t,;\"'[]"))


def symbols_of(line: str) -> str:
    """What is left of a line without its spacing, separators and quotes.

    >>> symbols_of('["#", " ", "S"]'), symbols_of("+--+ |")
    ('#S', '-----')
    """
    return line[:SAMPLE_WIDTH].translate(SIMPLIFIED)


def is_as_wide(line: str, other: str, slack: int = 0) -> bool:
    """Whether two lines have as many cells, or else as many characters, give or take `slack`."""
    if separator := next((mark for mark in ",;\t" if mark in other.lstrip()), None):
        return separator in line and abs(line.count(separator) - other.count(separator)) <= slack
    counts = len(line.split()), len(other.split())
    spaced = min(counts) > 2 and max(counts) - min(counts) <= slack
    return spaced or min(abs(len(line) - len(other)), abs(len(line.rstrip()) - len(other.rstrip()))) <= slack


def is_mostly(line: str, other: str) -> bool:
    """Whether more than half of a line's symbols are in the other, leaving aside a start and a goal."""
    symbols, known = symbols_of(line).upper(), symbols_of(other).upper()
    ends = min(sum(symbol in MARKERS and symbol not in known for symbol in symbols), 2)
    return ends == len(symbols) or 2 * sum(symbol in known for symbol in symbols) > len(symbols) - ends


def is_closed(lines: list[str], start: int, stop: int) -> bool:
    """Whether these lines begin and end with the same wall, but for two gaps, and have an inside.

    >>> is_closed(["# ###", "#   #", "### #"], 0, 3), is_closed(["#####", "#   #", "# # #"], 0, 3)
    (True, False)
    """
    if stop - start < 3:
        return False
    places = start, start + 1, (start + stop - 1) // 2, stop - 1
    top, second, middle, bottom = (lines[place][:SAMPLE_WIDTH].rstrip() for place in places)
    edges = symbols_of(top), symbols_of(bottom)
    wall = commonest(edges[0] or " ")
    differences = (symbols_of(a) != symbols_of(b) for a, b in zip(top, bottom, strict=False))
    gaps = sum(differs for differs, _ in groupby(differences))
    solid = all(3 * edge.count(wall) >= 2 * max(map(len, edges)) for edge in edges)
    is_wall = wall not in FLOORS or symbols_of(second).startswith("-")  # as in a drawing
    return is_wall and solid and gaps <= 2 and is_as_wide(top, bottom) and not top == second == middle

"""Comparing lines before it is known how they split into cells."""

import re
from collections import Counter
from itertools import groupby

from mazekit.formats.legend.conventions import FLOORS, MARKERS, STROKES
from mazekit.formats.text.lines import SAMPLE_WIDTH, commonest

ONE_STROKE = str.maketrans(dict.fromkeys(STROKES, "-"))  # a drawing's posts and walls count as one symbol
NO_PUNCTUATION = dict.fromkeys(b",;\"'[]")
TOGETHER = 3  # lines, as many as the smallest walled maze has
FEW_SYMBOLS, PLAIN = 3, 3 / 4  # so many symbols make up this much of a maze
FRACTION = r"\d\.\d*[1-9]"


def symbols_of(line: str) -> str:
    """What is left of a line without its spacing, separators and quotes.

    >>> symbols_of('["#", " ", "S"]'), symbols_of("+--+ |")
    ('#S', '-----')
    """
    return "".join(line[:SAMPLE_WIDTH].translate(ONE_STROKE).split()).translate(NO_PUNCTUATION)


def has_rows(lines: list[str]) -> bool:
    """Whether a few lines that stand together are nearly all in a few symbols, as no prose or figures are.

    >>> has_rows(["A title", "#S###", "#...", "###E#"]), has_rows(["step 1: 0.25", "step 2: 0.36"])
    (True, False)
    """
    rows = [symbols for line in lines if (symbols := symbols_of(line)) and not re.search(FRACTION, line)]
    for top in range(max(len(rows) - TOGETHER, 0) + 1):
        together = rows[top : top + TOGETHER]
        counts = Counter("".join(together))
        few = "".join(symbol for symbol, _ in counts.most_common(FEW_SYMBOLS))
        plain = counts.total() > len(counts) and sum(map(counts.__getitem__, few)) >= PLAIN * counts.total()
        if plain and all(is_mostly(row, few) for row in together):
            return True
    return False


def is_as_wide(line: str, other: str) -> bool:
    """Whether two lines have as many cells, or else as many characters."""
    if separator := next((mark for mark in ",;\t" if mark in other.lstrip()), None):
        return line.count(separator) == other.count(separator)
    cells = line.split()
    spaced = len(cells) > 2 and len(cells) == len(other.split())
    return spaced or len(line) == len(other) or len(line.rstrip()) == len(other.rstrip())


def is_mostly(symbols: str, known: str) -> bool:
    """Whether more than half of the symbols are known, leaving aside a start and a goal."""
    symbols, known = symbols.upper(), known.upper()
    ends = min(sum(symbol in MARKERS and symbol not in known for symbol in symbols), 2)
    return ends == len(symbols) or 2 * sum(symbol in known for symbol in symbols) > len(symbols) - ends


def is_closed(lines: list[str], start: int, stop: int) -> bool:
    """Whether these lines begin and end with the same wall, but for two gaps, and have an inside.

    >>> is_closed(["# ###", "#   #", "### #"], 0, 3), is_closed(["#####", "#   #", "# # #"], 0, 3)
    (True, False)
    """
    if stop - start < 3:
        return False
    top, second, middle, bottom = (
        lines[place][:SAMPLE_WIDTH].translate(ONE_STROKE).rstrip()
        for place in (start, start + 1, (start + stop - 1) // 2, stop - 1)
    )
    edges = symbols_of(top), symbols_of(bottom)
    wall = commonest(edges[0] or " ")
    if wall in FLOORS and not second.lstrip().startswith("-"):  # unless it is a drawing's dash
        return False
    gaps = sum(differs for differs, _ in groupby(a != b for a, b in zip(top, bottom, strict=False)))
    solid = all(3 * edge.count(wall) >= 2 * max(map(len, edges)) for edge in edges)
    return solid and gaps <= 2 and is_as_wide(top, bottom) and not top == second == middle

"""Telling a row of cells from a title, a comment, a header or a rule.

A row with a typing slip must be refused, never skipped. So every line is a row unless it plainly is not one.
"""

from __future__ import annotations

import re
from collections import Counter

from mazekit.formats.legend.conventions import MARKERS
from mazekit.formats.text.header import numbers_on
from mazekit.formats.text.lines import SAMPLE_WIDTH, is_blank
from mazekit.formats.text.similarity import is_as_wide, is_mostly, symbols_of
from mazekit.formats.text.splitting import WORD, is_one_cell, is_word

LETTERS = re.compile(r"[^\W\d_]{2,}")
RULES = "=-~_*/+"  # a line of one of these sets a title off
REACH = 4  # lines above and below that show what is usual
FEW_SYMBOLS = 5  # in a row: wall, floor, a frame and the ends
NARROWEST = 5  # symbols; a narrower row could be the start of any comment


def is_text(lines: list[str], place: int) -> bool:
    """Whether a line is a title, a comment or code: it has words, in other symbols than its neighbours.

    >>> lines = ["# My maze", "BBBBBB", "BSOOEB", "BoopsB", "BBBBBB", "};"]
    >>> [is_text(lines, place) for place in range(6)]
    [True, False, False, False, False, True]
    """
    if not 0 <= place < len(lines) or is_blank(line := lines[place][:SAMPLE_WIDTH].strip(" ")):
        return False
    if len(set(words := LETTERS.findall(line))) > FEW_SYMBOLS and line[0].isalpha() and line.count(" ") > 3:
        return True
    if not is_word("".join(words)):
        return not line.strip(" \t{}();,`\"'") or line in ("/*", "/**", "*/")
    around = [lines[other][:SAMPLE_WIDTH].rstrip(" ") for other in _around(lines, place)]
    cells = MARKERS.union(" ", *(other.upper() for other in around if len(set(other)) <= FEW_SYMBOLS))
    if set(line.upper()) <= cells or any(_shares_cells(line, other) for other in around):
        return False
    as_wide = "".join(other for other in around if len(other.strip()) == len(line))
    counts = Counter("".join([line, *around]).replace(" ", ""))
    # In prose, no letter is a sixth of the whole.
    usual = "".join(symbol for symbol, count in counts.items() if count > 2 and 6 * count > counts.total())
    between_walls = line[0] == line[-1] and line[0] in usual
    if " " not in line and as_wide and (between_walls or is_mostly(line, as_wide)):
        return False
    clear = [word for word in line.split() if LETTERS.match(word) and not is_mostly(word, usual)]
    return is_word("".join(clear)) or not (between_walls or is_mostly(line, usual))


def without_remark(lines: list[str], place: int) -> str:
    """The row that a line of text holds, if the words only stand beside it; or else nothing.

    >>> without_remark(["#####", "#S  #  <- the start", "#####"], 1)
    '#S  #'
    """
    line = lines[place]
    for row in lines[max(place - 1, 0) : place] + lines[place + 1 : place + 2]:
        left, right = len(row) - len(row.lstrip()), len(row.rstrip())
        symbols, cells = set(row[:SAMPLE_WIDTH].upper()) - MARKERS - {" "}, line[left:right]
        is_familiar = set(cells.upper()) <= symbols | MARKERS | set(" .")
        fits = is_familiar and len(cells.rstrip()) == right - left >= NARROWEST
        if fits and len(symbols) <= WORD and symbols.isdisjoint((line[:left] + line[right:]).upper()):
            return " " * left + cells
    return ""


def is_row(lines: list[str], place: int, title: str) -> bool:
    """Whether a line without words is a row. `title` is the text that it follows, if any."""
    line = lines[place]
    if any(map(str.isalnum, line[:SAMPLE_WIDTH])) and not numbers_on(line):
        return True
    others = [lines[other] for other in _around(lines, place) if not is_text(lines, other)]
    rows = [other for other in others if not _is_rule(other)]
    if numbers_on(line):
        return _are_cells(line, rows, lines[place - 1] if place else "")
    known = set("".join(symbols_of(row) for row in rows if row != line))
    is_foreign = bool(known) and not set(symbols_of(line)) <= known
    if (is_foreign and _is_rule(line)) or (title and place > 1 and lines[place - 2] == line):
        return False  # it is a rule, or closes a box round the title
    title = title or (lines[place + 1] if is_text(lines, place + 1) else "")
    sets_off = title and (line.strip()[0] == title.strip()[0] or len(line) >= len(title))
    is_comment = is_foreign and line[:2] == title[:2]
    return not sets_off or (any(is_as_wide(line, row, slack=1) for row in others) and not is_comment)


def _around(lines: list[str], place: int) -> list[int]:
    places = range(max(place - REACH, 0), min(place + REACH + 1, len(lines)))
    return [other for other in places if other != place and not is_blank(lines[other])]


def _shares_cells(line: str, other: str) -> bool:
    """Whether two lines of a table have as many cells, and most of the first's are in the other."""
    separator = next((mark for mark in ";\t," if mark in other), None)
    ours, theirs = ([cell.strip(" \"'[]") for cell in text.split(separator)] for text in (line, other))
    ours = ours[: len(theirs)] if separator else ours  # a remark may follow
    filled = list(filter(None, ours[:-1] if ours[-2:-1] == [""] else ours))  # or stand apart in the last cell
    shared = sum(cell in theirs or cell in MARKERS for cell in filled)
    is_table = len(ours) == len(theirs) > 1 and bool(separator or all(map(is_one_cell, theirs)))
    return is_table and 2 * shared > len(filled)


def _is_rule(line: str) -> bool:
    symbols = set(line[:SAMPLE_WIDTH].strip())
    return len(symbols) == 1 and symbols <= set(RULES)


def _are_cells(line: str, rows: list[str], above: str) -> bool:
    """Whether a line of a few numbers is a row of digits, perhaps a damaged one, and not a header."""
    numbers, longest = numbers_on(line), max(rows, key=len, default=line)
    known = set("".join(symbols_of(row) for row in rows if is_as_wide(row, longest)))
    familiar = set(symbols_of(line)) <= known | set("0123")
    text = line.strip()
    is_long = len(numbers) > 2 or (len(text) > 2 and (text.isdigit() or not text.strip("01xX")))
    follows_row = is_as_wide(above, longest)
    if not any(map(str.isdigit, known)):
        return False
    if is_long and any(is_as_wide(line, row) for row in (rows if len(text) > 4 else [longest])):
        return True
    is_bits = not symbols_of(line).strip("01") and (max(numbers) < 2 or len(text) > 4 * len(numbers))
    if is_long and (is_bits or follows_row) and is_mostly(line, longest):  # a row that is cut short
        return True
    spaced_alike = " " in longest.strip() or " " not in text
    return familiar and spaced_alike and is_as_wide(line, longest, slack=is_long or follows_row)

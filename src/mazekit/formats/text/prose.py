"""Telling a line of prose or code from a row of cells.

A row with a typing slip must be refused, never skipped. So a line is prose only if it has a word that
stands clear of the symbols which the lines around it repeat.
"""

import re
from collections import Counter

from mazekit.formats.legend.conventions import MARKERS
from mazekit.formats.text.lines import SAMPLE_WIDTH, is_blank

REACH = 3  # lines above and below that show what is usual
WORD = 3  # different letters; a row of two symbols, such as xxoox, has fewer
NARROWEST = 5  # a narrower row could be the start of any comment


def is_prose(lines: list[str], place: int) -> bool:
    """Whether this line is a title, a comment or code.

    >>> lines = ["# My maze", "BBBBBB", "BSOOEB", "BoopsB", "BBBBBB", "};"]
    >>> [is_prose(lines, place) for place in range(6)]
    [True, False, False, False, False, True]
    """
    line = lines[place][:SAMPLE_WIDTH]
    if not is_blank(line) and not line.strip(" \t{}();,`\"'"):
        return True
    words = list(re.finditer(r"[^\W\d_]{2,}", line))
    if not is_word("".join(word[0] for word in words)):
        return False
    around = [other[:SAMPLE_WIDTH] for other in _around(lines, place)]
    if any(_has_cells_of(line, other) for other in around):
        return False
    usual = _repeated(line + "".join(around))
    row, widths = line.strip(), [len(other.strip()) for other in around]
    if row[0] == row[-1] and row[0] in usual and " " not in row and len(row) in widths:
        return False  # it lies between the side walls

    def stands_clear(word: re.Match[str]) -> bool:
        touches = line[max(word.start() - 1, 0) : word.start()] + line[word.end() : word.end() + 1]
        wedged = len(touches) == 2 and set(touches) <= usual
        return not wedged and not _is_cells(word[0], usual, around)

    return is_word("".join(word[0] for word in filter(stands_clear, words)))


def goes_on(line: str, prose: str) -> bool:
    """Whether a line without words is more of the comment beside it.

    >>> [goes_on(line, "# My maze") for line in ("#", "# ----", "# 1", "# ###", "#  S")]
    [True, True, True, False, False]
    """
    line, prose = line.strip(), prose.strip()
    if line in ("/*", "/**", "*/") or (line == "*" and prose[0] in "/*"):
        return True
    sign, _, rest = line.partition(" ")
    is_row = sign in rest or (rest and set(rest.upper()) <= MARKERS | set(" ."))
    return sign in ("#", "//", ";", "%") and prose.startswith(sign) and not is_row


def without_remark(lines: list[str], place: int) -> str | None:
    """The row that a line of prose holds, if the words only stand beside it.

    >>> without_remark(["#####", "#S  #  <- the start", "#####"], 1)
    '#S  #'
    """
    line = lines[place]
    for other in lines[max(place - 1, 0) : place] + lines[place + 1 : place + 2]:
        left, right = len(other) - len(other.lstrip()), len(other.rstrip())
        row, remark = line[left:right], line[:left] + line[right:]
        symbols = set(other[:SAMPLE_WIDTH].upper()) - {" "}
        if (
            right - left < NARROWEST
            or len(symbols - MARKERS) > WORD
            or symbols & set(remark.upper()) - MARKERS
        ):
            continue
        ends_well = len(line) <= right or line[right] == " " or line[right - 1] == other[right - 1]
        if row[-1:].strip() and ends_well and set(row.upper()) <= symbols | MARKERS | set(" ."):
            return " " * left + row
    return None


def is_word(letters: str) -> bool:
    """Whether letters are too varied for cells. In scripts without case, two signs make a word."""
    different = set(letters.upper())
    fewest = 2 if letters.upper() == letters.lower() else WORD
    return len(different) >= fewest and not different <= set("SEXO")


def _around(lines: list[str], place: int) -> list[str]:
    near = lines[max(place - REACH, 0) : place] + lines[place + 1 : place + REACH + 1]
    return [line for line in near if not is_blank(line)]


def _repeated(text: str) -> set[str]:
    """The few symbols that make up much of a text. In prose, no letter is a sixth of it."""
    counts = Counter(text.replace(" ", ""))
    return {symbol for symbol, count in counts.items() if count > 2 and 6 * count > counts.total()}


def _is_cells(letters: str, usual: set[str], around: list[str]) -> bool:
    """Whether a run of letters is a row like one nearby, in a maze whose wall or floor is a letter."""
    rows = [line for line in around if _share(line, usual) > 1 / 2]
    unseen = {letter for letter in letters if letter.upper() not in MARKERS} - set("".join(rows))
    familiar = not unseen or (len(unseen) == 1 and len(letters) in map(len, rows))  # one may be a marker
    return bool(rows) and _share(letters, usual) > (0 if familiar else 1 / 2)


def _share(text: str, usual: set[str]) -> float:
    """How much of a text is in the usual symbols. Markers count for neither side, up to two of them."""
    symbols = text.replace(" ", "")
    markers = sum(symbol.upper() in MARKERS and symbol not in usual for symbol in symbols)
    return sum(symbol in usual for symbol in symbols) / max(len(symbols) - min(markers, 2), 1)


def _has_cells_of(line: str, other: str) -> bool:
    """Whether two lines of a table have as many cells, and most of the first's are in the other."""
    separator = next((mark for mark in ";\t," if mark in other), None)
    ours, theirs = ([cell.strip(" \"'[]") for cell in text.split(separator)] for text in (line, other))
    if separator:
        del ours[len(theirs) :]  # a remark may follow
    has_note = ours[-2:-1] == [""]  # the last cell stands apart
    filled = list(filter(None, ours[:-1] if has_note else ours))
    shared = sum(cell in theirs or cell in MARKERS for cell in filled)
    return len(ours) == len(theirs) > 1 and 2 * shared > len(filled)

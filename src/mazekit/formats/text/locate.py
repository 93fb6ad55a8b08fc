"""The blocks of lines that are alike, each of which may be a maze.

A row with a typing slip must be refused, never skipped. So every line is a row, unless it is plainly text,
a header or a rule.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from mazekit.formats.legend.conventions import FLOORS, MARKERS, STROKES
from mazekit.formats.text.header import numbers_on
from mazekit.formats.text.lines import SAMPLE_LINES, SAMPLE_WIDTH, Lines, commonest, is_blank
from mazekit.formats.text.splitting import WORD, is_one_cell, is_word

Span = tuple[int, int]  # a first line, and the one after the last

LETTERS = re.compile(r"[^\W\d_]{2,}")
# A drawing's posts and walls count as one symbol, and separators as none.
SIMPLIFIED = str.maketrans(dict.fromkeys(STROKES, "-") | dict.fromkeys(" \t,;\"'[]"))
RULES = "=-~_*/+"  # a line of one of these sets a title off
REACH = 4  # lines above and below that show what is usual
FEW_SYMBOLS = 5  # in a row: wall, floor, a frame and the ends
NARROWEST = 5  # symbols; a narrower row could be the start of any comment
DOUBLE_SPACED = 1.5  # lines to a paragraph


class Block:
    """The lines of a page from `start` to `stop`."""

    def __init__(self, page: Lines, start: int, stop: int) -> None:
        numbers = numbers_on(page.lines[start])
        if len(numbers) in (2, 6) and sorted(numbers[:2]) == sorted([stop - start - 1, len(numbers)]) > [
            1,
            9,
        ]:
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


def _runs(lines: list[str]) -> Iterator[Span]:
    """The stretches in which each line is a row, and like those above it."""
    start, known, last, title = 0, "", "", ""
    for place, line in enumerate(lines):
        if (len(line) == len(last) and not line[:SAMPLE_WIDTH].strip(known)) or is_blank(line):
            last, title = last if is_blank(line) else line, ""
            continue  # the usual case, and a quick one
        if (is_text := _is_text(lines, place)) and (row := _without_remark(lines, place)):
            lines[place], line, is_text = row, row, False
        if is_text or not _is_row(lines, place, title):
            yield start, place
            start, known, last, title = place + 1, "", "", line if is_text else title
            continue
        if last and not _is_alike(line, last, known if place - start > 1 or len(line) <= len(last) else ""):
            yield start, place
            start, known = place, ""
        known, last, title = "".join(set(known + line[:SAMPLE_WIDTH] + " ")), line, ""
    yield start, len(lines)


def _is_alike(line: str, above: str, known: str) -> bool:
    return is_as_wide(line, above, slack=1) or _is_mostly(line, known) or _is_mostly(above, line)


def _is_mostly(line: str, other: str) -> bool:
    """Whether more than half of a line's symbols are in the other, leaving aside a start and a goal."""
    symbols, known = symbols_of(line).upper(), symbols_of(other).upper()
    ends = min(sum(symbol in MARKERS and symbol not in known for symbol in symbols), 2)
    return ends == len(symbols) or 2 * sum(symbol in known for symbol in symbols) > len(symbols) - ends


def _around(lines: list[str], place: int) -> list[int]:
    places = range(max(place - REACH, 0), min(place + REACH + 1, len(lines)))
    return [other for other in places if other != place and not is_blank(lines[other])]


def _is_text(lines: list[str], place: int) -> bool:
    """Whether a line is a title, a comment or code: it has words, in other symbols than its neighbours.

    >>> lines = ["# My maze", "BBBBBB", "BSOOEB", "BoopsB", "BBBBBB", "};"]
    >>> [_is_text(lines, place) for place in range(6)]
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
    if " " not in line and as_wide and (between_walls or _is_mostly(line, as_wide)):
        return False
    clear = [word for word in line.split() if LETTERS.match(word) and not _is_mostly(word, usual)]
    return is_word("".join(clear)) or not (between_walls or _is_mostly(line, usual))


def _shares_cells(line: str, other: str) -> bool:
    """Whether two lines of a table have as many cells, and most of the first's are in the other."""
    separator = next((mark for mark in ";\t," if mark in other), None)
    ours, theirs = ([cell.strip(" \"'[]") for cell in text.split(separator)] for text in (line, other))
    ours = ours[: len(theirs)] if separator else ours  # a remark may follow
    filled = list(filter(None, ours[:-1] if ours[-2:-1] == [""] else ours))  # or stand apart in the last cell
    shared = sum(cell in theirs or cell in MARKERS for cell in filled)
    is_table = len(ours) == len(theirs) > 1 and bool(separator or all(map(is_one_cell, theirs)))
    return is_table and 2 * shared > len(filled)


def _without_remark(lines: list[str], place: int) -> str:
    """The row that a line of text holds, if the words only stand beside it; or else nothing.

    >>> _without_remark(["#####", "#S  #  <- the start", "#####"], 1)
    '#S  #'
    """
    line = lines[place]
    for row in lines[max(place - 1, 0) : place] + lines[place + 1 : place + 2]:
        left, right = len(row) - len(row.lstrip()), len(row.rstrip())
        symbols, cells = set(row[:SAMPLE_WIDTH].upper()) - MARKERS - {" "}, line[left:right]
        is_row = len(cells.rstrip()) == right - left >= NARROWEST and set(
            cells.upper()
        ) <= symbols | MARKERS | set(" .")
        if is_row and len(symbols) <= WORD and symbols.isdisjoint((line[:left] + line[right:]).upper()):
            return " " * left + cells
    return ""


def _is_row(lines: list[str], place: int, title: str) -> bool:
    """Whether a line without words is a row. `title` is the text that it follows, if any."""
    line = lines[place]
    if any(map(str.isalnum, line[:SAMPLE_WIDTH])) and not numbers_on(line):
        return True
    others = [lines[other] for other in _around(lines, place) if not _is_text(lines, other)]
    rows = [other for other in others if not _is_rule(other)]
    if numbers_on(line):
        return _are_cells(line, rows, lines[place - 1] if place else "")
    known = set("".join(symbols_of(row) for row in rows if row != line))
    is_foreign = bool(known) and not set(symbols_of(line)) <= known
    if (is_foreign and _is_rule(line)) or (title and place > 1 and lines[place - 2] == line):
        return False  # it is a rule, or closes a box round the title
    title = title or (lines[place + 1] if _is_text(lines, place + 1) else "")
    sets_off = title and (line.strip()[0] == title.strip()[0] or len(line) >= len(title))
    is_comment = is_foreign and line[:2] == title[:2]
    return not sets_off or (any(is_as_wide(line, row, slack=1) for row in others) and not is_comment)


def _is_rule(line: str) -> bool:
    symbols = set(line[:SAMPLE_WIDTH].strip())
    return len(symbols) == 1 and symbols <= set(RULES)


def _are_cells(line: str, rows: list[str], above: str) -> bool:
    """Whether a line of a few numbers is a row of digits, perhaps a damaged one, and not a header."""
    numbers, longest = numbers_on(line), max(rows, key=len, default=line)
    known = set("".join(symbols_of(row) for row in rows if is_as_wide(row, longest)))
    familiar = set(symbols_of(line)) <= known | set("0123")
    is_long = len(numbers) > 2 or (
        len(line.strip()) > 2 and (line.strip().isdigit() or not line.strip("01xX"))
    )
    follows_row = is_as_wide(above, longest)
    if not any(map(str.isdigit, known)):
        return False
    if is_long and any(is_as_wide(line, row) for row in (rows if len(line.strip()) > 4 else [longest])):
        return True
    is_bits = not symbols_of(line).strip("01") and (max(numbers) < 2 or len(line.strip()) > 4 * len(numbers))
    if is_long and (is_bits or follows_row) and _is_mostly(line, longest):  # a row that is cut short
        return True
    spaced_alike = " " in longest.strip() or " " not in line.strip()
    return familiar and spaced_alike and is_as_wide(line, longest, slack=is_long or follows_row)


def _parted(lines: list[str], start: int, stop: int) -> Iterator[Span]:
    """A run, cut at each blank line that parts two things, and is no slip, double spacing or row of floor.

    >>> list(_parted(["###", "#S#", "", "#E#", "###", "", "###", "# #", "###"], 0, 9))
    [(0, 5), (6, 9)]
    """
    groups = groupby(range(start, stop), lambda place: is_blank(lines[place]))
    if not (filled := [list(places) for blank, places in groups if not blank]):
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

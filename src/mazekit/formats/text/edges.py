"""The top and bottom of a run of lines, where a header or a rule may have passed for a row."""

from mazekit.formats.text.header import numbers_on
from mazekit.formats.text.likeness import is_as_wide, is_mostly, symbols_of
from mazekit.formats.text.lines import SAMPLE_LINES, SAMPLE_WIDTH, commonest, is_blank

RULES = "=-~_*/+"  # a line of one of these sets a title off
UP, DOWN = -1, 1


def trimmed(lines: list[str], start: int, stop: int, prose: set[int]) -> tuple[int, int]:
    """The first row of a run, and the line after its last. `prose` has the places of the lines of prose.

    >>> trimmed(["2 3", "===", "S.#", "#.E", "==="], 0, 5, set())
    (2, 4)
    """
    filled = [place for place in range(start, stop) if not is_blank(lines[place])]
    if not filled or (len(filled) == 1 and _is_rule(lines[filled[0]])):
        return start, start
    body = _body([lines[place] for place in filled[:: len(filled) // SAMPLE_LINES | 1]])
    known = set("".join(map(symbols_of, body)))

    def is_row(place: int, outward: int) -> bool:
        line, symbols = lines[place], symbols_of(lines[place])
        as_wide = any(is_as_wide(line, row) for row in body)
        if numbers := numbers_on(line):
            if outward == DOWN and set(symbols) <= known:  # a last row, perhaps cut short
                return True
            return as_wide and _are_cells(line, body[0], known) and not _measures(numbers, len(filled) - 1)
        if _is_rule(line) and not set(symbols) <= known:
            return False
        if place + outward in prose and not as_wide:
            return not _sets_off(line.strip(), lines[place + outward].strip(), len(body[0]))
        closes_box = place - 1 in prose and place > 1 and lines[place - 2] == line
        return not closes_box and (as_wide or is_mostly(symbols, "".join(known)))

    first = next((place for place in filled if is_row(place, UP)), stop)
    last = next((place for place in reversed(filled) if place == first or is_row(place, DOWN)), start)
    return first, max(first, last + 1)


def _body(lines: list[str]) -> list[str]:
    """The lines that are surely rows: no rule, banner or header, where there are others."""
    lines = [line for line in lines if not _is_rule(line)] or lines
    if cells := [line for line in lines if not numbers_on(line)]:
        return [line for line in cells if len(set(line.strip()[:SAMPLE_WIDTH])) > 1] or cells
    usual = commonest(map(len, reversed(lines)))
    return [line for line in lines if len(line) == usual]


def _is_rule(line: str) -> bool:
    symbols = set(line.strip()[:SAMPLE_WIDTH])
    return len(symbols) == 1 and symbols <= set(RULES)


def _measures(numbers: list[int], rows: int) -> bool:
    """Whether a line as wide as the rows begins with their size. Six numbers also give the ends."""
    is_size = rows > 1 and sorted(numbers[:2]) == sorted([rows, len(numbers)])
    return is_size and len(numbers) in (2, 6)


def _are_cells(numbers: str, row: str, known: set[str]) -> bool:
    """Whether a line of numbers is spaced as a row of digits is, and could be one."""
    familiar = set(symbols_of(numbers)) <= known | set("0123") or len(numbers_on(numbers)) > 2
    return familiar and any(map(str.isdigit, known)) and (" " in row or " " not in numbers.strip())


def _sets_off(line: str, title: str, width: int) -> bool:
    """Whether a line belongs to the title beside it, as a border or an underline, and not to the rows."""
    is_long = len(line) >= len(title) or len(line) > width
    return (line[0] == title[0] or is_long) and not any(map(str.isalnum, line))

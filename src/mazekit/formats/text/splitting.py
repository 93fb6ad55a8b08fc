"""From lines to cells, by a separator, by brackets, by spaces, or by nothing."""

from __future__ import annotations

from mazekit.formats.legend.conventions import MARKERS
from mazekit.formats.symbols import Words, as_number
from mazekit.formats.text.lines import Lines, commonest

BRACKETS = "[]"  # stands for cells that are written [x][ ]
WORD = 3  # different letters; a row of two symbols, such as xxoox, has fewer


def separator_of(page: Lines) -> str:
    """What parts the cells of these lines, or nothing if each character is one.

    >>> [separator_of(Lines.of(text)) for text in ("1;0\\n0;0", "-1 0\\n0 0", "[x][ ]", "11 11\\n1   1")]
    [';', ' ', '[]', '']
    """
    sample = [line.strip(" ") for line in page.sample()]
    text = "".join(sample)
    for separator in ";", "\t", ",", "|", BRACKETS, " ":
        if (
            separator[0] in text
            and _is_needed(sample, separator)
            and _most([_splits_well(line, separator) for line in sample])
        ):
            return separator
    return ""


def compacted(page: Lines, separator: str, words: Words) -> Lines:
    """The lines with one character for each cell, and a space for an empty one.

    >>> compacted(Lines.of('1,"S",,1.0\\n1, 0, wall, true'), ",", Words()).lines
    ['1S 1', '10#1']
    """
    return page.edited(
        lambda line: _evenly(line, separator) or "".join(map(words.__getitem__, split(line, separator)))
    )


def split(line: str, separator: str) -> list[str]:
    """The texts of a line's cells."""
    if separator == BRACKETS:
        return [cell.rpartition("[")[2] for cell in line.split("]")[:-1]]
    if separator == " ":
        return line.strip().lstrip("[").rstrip("],;").split()
    return line.strip(" ").split(separator) if line.strip(" ") else []


def _evenly(line: str, separator: str) -> str:
    """The cells, in the usual case and at once: each is one character, and they are evenly spaced."""
    line = line.strip(" ")
    for gap in separator, separator + " ":
        cells = line[:: len(gap) + 1]
        even = all(line[i :: len(gap) + 1] == mark * (len(cells) - 1) for i, mark in enumerate(gap, 1))
        if even and separator not in cells and separator != BRACKETS:
            return cells
    return ""


def _splits_well(line: str, separator: str) -> bool:
    """Whether a line falls into several pieces, nearly all of which are single cells."""
    cells = split(line, separator)
    return len(cells) > 1 and _most([is_one_cell(Words.bare(cell)) for cell in cells])


def is_one_cell(text: str) -> bool:
    """Whether a text is a symbol, a number or a word, and no row of symbols."""
    if len(text) < 2:
        return True
    if as_number(text) is not None:
        is_bits = (text[0] == "0" and text[1].isdigit()) or (len(text) > 3 and not text[:4].strip("01"))
        return not is_bits
    return text.replace("_", "a").isalnum() and (is_word(text) or len(set(text)) == len(text))


def is_word(letters: str) -> bool:
    """Whether letters are too varied for cells. In scripts without case, two signs make a word."""
    different = set(letters.upper())
    fewest = 2 if letters.upper() == letters.lower() else WORD
    return len(different) >= fewest and not different <= set("SEFXO")  # the ends, wall and floor


def _is_needed(sample: list[str], separator: str) -> bool:
    """Whether a separator parts cells, and is not itself an indent, the floor or the wall."""
    if separator == "\t":
        return any("\t" in line.strip() for line in sample)
    if separator not in (" ", "|"):
        return True
    symbols = set("".join(sample).upper()) - MARKERS - {" ", "\t", separator}
    counts = [len(split(line, separator)) for line in sample]
    if len(set(counts)) > 1 and (min(counts) == 1 or len(set(map(len, sample))) == 1):
        return False  # a solid wall, or rows of one length in which some cells are spaces
    even = 2 * counts.count(commonest(counts)) > len(counts)
    return even and (len(symbols - set("23")) > 1 or symbols & set("0.") != set())


def _most(answers: list[bool]) -> bool:
    """Whether two in three agree, which leaves room for a slip in a small maze."""
    return bool(answers) and 3 * sum(answers) >= 2 * len(answers)

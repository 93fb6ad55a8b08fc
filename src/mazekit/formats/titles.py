"""Telling a title or comments from the rows below them.

A row with a typing slip must be refused, never skipped, so a line is a title only if it is unlike the rows.
"""

import re

HEADER = r"\s*\d+(\s*$|[\s,;x\xd7]+(\d+\b(?![-/.]\d)|\(|row|col|wid|hei))"
RULE = r"(\W)\1*|(#|//) ?[-=*~]{3,}|/\*+|\*+/"
NOTE = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b|sep="  # a date, or a spreadsheet's hint
MARKERS = "SAEFG$BXOP"


def title_length(lines: list[str], native: str = "") -> int:
    """How many of the first lines are title. The last is taken for a row; `native` are more row symbols."""
    last = next((line for line in reversed(lines) if line.strip(" \t,;")), "").rstrip()
    alphabet = set(f"{last[:500]}{MARKERS}{native}{'0123' * bool(re.search('[01]', last))}".upper())
    first = 0
    for place, line in enumerate(lines):
        bare, below = line.strip(), "".join(lines[place + 1 : place + 2]).rstrip()
        if re.match(HEADER, line, re.I):
            break
        if not bare.strip(",;"):
            continue
        widths = len(last), 0 if re.fullmatch(RULE, below) else len(below)
        if re.match(NOTE, bare, re.I) or _is_title(line.rstrip(), last, alphabet, widths):
            first = place + 1
        elif not re.fullmatch(RULE, bare) or below.lstrip().startswith("|"):
            break
        elif len(set(bare)) > 1 or bare[0] in "=~/_" or (first == place > 0 and not _fits(bare, last, below)):
            first = place + 1  # it sets the title off
        elif len(bare) == len(last.strip()):
            break
    return first


def _fits(rule: str, last: str, below: str) -> bool:
    """Whether a line of one symbol could be the top row, perhaps stripped of its floor."""
    if rule[0] == "-":
        return len(rule) == len(last.strip())
    return len(last) / 2 < len(rule) <= max(len(below), len(last))


def _is_title(line: str, last: str, alphabet: set[str], widths: tuple[int, int]) -> bool:
    symbols, cells = (re.sub(r"[\s,;]", "", text[:500].upper()) for text in (line, last))
    foreign = sum(symbol.isalnum() and symbol not in alphabet for symbol in symbols)
    if not foreign:
        return False
    native = sum(symbol in cells or (symbol in alphabet and not symbol.isalpha()) for symbol in symbols)
    walled = len(line) == len(last) and line[0] == last[0] == line[-1]
    if 2 * native <= len(cells) and not walled:
        return True
    if separator := next((mark for mark in ",;\t" if mark in last.strip()), None):
        alone = separator not in line.rstrip(separator)  # in the first cell of a spreadsheet's row
        return alone or line.count(separator) != last.count(separator)
    apart = re.search(r"(^|\s)[^\W_]{2,}[^\s#*%@|]*(\s|$)", line[:500])  # as a banner's words stand
    return bool(apart) and foreign > 1 and len(line) not in widths

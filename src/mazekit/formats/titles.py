"""Telling a title or comments from the rows below them.

A row with a typing slip must be refused, never skipped, so a line is a title only if it is unlike the rows.
"""

import re

HEADER = r"\s*\d+(\s*$|[\s,;x\xd7]+(\d+\b(?![-/.]\d)|\(|row|col|wid|hei))"
RULE = r"(\W)\1*|(#|//) ?[-=*~]{3,}|/\*+|\*+/"
DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b"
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
        if re.match(DATE, bare) or _is_title(
            line.rstrip(), alphabet, [last, "" if re.fullmatch(RULE, below) else below]
        ):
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
    return len(last) / 2 < len(rule) <= max(len(below), len(last)) and (
        rule[0] != "-" or len(rule) == len(last.strip())
    )


def _is_title(line: str, alphabet: set[str], rows: list[str]) -> bool:
    text, last = line[:500].upper(), rows[0][:500]
    foreign = [symbol for symbol in text if symbol.isalnum() and symbol not in alphabet]
    if not foreign or text.startswith("SEP="):  # that is a spreadsheet's hint
        return bool(foreign) or text.startswith("SEP=")
    cells = re.sub(r"[\s,;]", "", last)
    native = sum(
        (symbol in alphabet and not symbol.isalpha()) or symbol in cells.upper()
        for symbol in re.sub(r"[\s,;]", "", text)
    )
    if 2 * native <= len(cells) and not (len(line) == len(rows[0]) and line[0] == last[0] == line[-1]):
        return True
    for separator in ",;\t":
        if separator in last.strip():
            return line.count(separator) != rows[0].count(separator) or not line.partition(separator)[
                2
            ].strip(separator)
    # Its words stand apart, as a banner's do, and it is not as long as a row.
    apart = re.search(r"(^|\s)[^\W_]{2,}[^\s#*%@|]*(\s|$)", line[:500])
    return bool(apart) and len(foreign) > 1 and len(line) not in map(len, rows)

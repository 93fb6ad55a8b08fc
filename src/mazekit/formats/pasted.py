"""Mazes pasted from a program's source or a Markdown page, freed from the code around them."""

import re

from mazekit.errors import MazeError

Numbered = list[tuple[int, str]]

FENCES = "```", "~~~", '"""', "'''"
DECLARATION = r"[\w\s\[\]*:<>,.]*=\s*(?:new [\w\[\] ]*|[\w.]+\()?"
STRING = r""""([^"]*?)(?:\\n)?"|'([^']*?)(?:\\n)?'"""
STRINGS = rf"(?:{DECLARATION})?[\s\[{{(+]*(?P<all>(?:(?>{STRING})[\s,+\\]*+)++)[\])}};,\s]*(?:(?://|#).*)?"
COMMENT = r"""("[^"\n]*"|'[^'\n]*')|(?:#|//)[^\r\n]*|/\*.*?\*/"""
OPENING = r"""[\[{(]\s*[\[{(][\s\[{(]*(?:["'].["']|[^\s"'][\s,.\]})]|-\d|\d\d|true|false)"""


def rows_of(text: str) -> Numbered:
    """The lines that hold the maze, each with its number in the file."""
    numbered = _literal(text) or _unquoted(text.splitlines())
    fences = [
        place
        for place, (_, line) in enumerate(numbered)
        if len(line) < 80 and line.strip()[:3] in FENCES and re.fullmatch(r"[\w+-]*;?", line.strip()[3:])
    ]
    if len(fences) == 2:
        return numbered[fences[0] + 1 : fences[1]]
    return [row for place, row in enumerate(numbered) if place not in fences[:9]]


def _literal(text: str) -> Numbered | None:
    """The rows of a JSON, Python or C table: what its innermost brackets hold."""
    if not set(text[:2000]) & set("[{(") or not re.search(OPENING, re.sub(COMMENT, r"\1", text[:2000]), re.I):
        return None
    code = re.sub(COMMENT, r"\1", text) if "#" in text or "/" in text else text
    code = code.replace("\r\n", "\n").replace("\r", "\n")
    opening = re.search(OPENING, code, re.I)
    closing = opening and re.compile(r"[\]})][\s,]*[\]})]|\Z").search(code, opening.start())
    if not (opening and closing):
        return None
    below = text.splitlines()[code.count("\n", 0, closing.end()) + 1 :]
    if (
        sum(
            bool(re.fullmatch(r"[^=:()\[\]{}]*[#*%@|+xX01][^=:()\[\]{}a-wyz]*", line[:200]))
            for line in below[:9]
        )
        > 1
    ):
        return None  # the brackets were part of a title, and the maze follows
    if re.search(r"\d\s*,\s*\d", code[closing.end() :]):
        raise MazeError(
            "more numbers follow the table: remove them, and give the ends with --start and --goal"
        )
    rows, number, seen = [], 1, 0
    for row in re.compile(r"[\[{(]([^\[\]{}()]+)[\]})]").finditer(code, opening.start(), closing.end()):
        number, seen = number + code.count("\n", seen, row.start()), row.start()
        rows.append((number, row[1].replace("\n", " ").strip()))
    return rows


def _unquoted(lines: list[str]) -> Numbered:
    """The lines, with the strings of a program's source in place of the code around them."""
    if not any('"' in line or "'" in line for line in lines):
        return list(enumerate(lines, 1))
    rows, quoted = [], 0
    for number, line in enumerate(lines, 1):
        if '"' in line and '"""' in line:
            line = re.sub(rf'^{DECLARATION}r?"""\\?|""";?\s*$', "", line)
        match = ('"' in line or "'" in line) and re.fullmatch(STRINGS, line)
        strings = [double or single for double, single in re.findall(STRING, match["all"])] if match else []
        if len(strings) == 1 or min(map(len, strings), default=0) > 1:  # else they are the cells of a table
            rows += [(number, string) for string in strings]
            quoted += len(strings)
        else:
            rows.append((number, line))
    if quoted < 2:  # at most a title
        return rows
    code = rf"(?:{DECLARATION})?[\s\[\]{{}}();,]*"
    return [
        (number, row) for number, row in rows if not (row == lines[number - 1] and re.fullmatch(code, row))
    ]

"""The 2-D literals in a program, each as a page of its own. Nothing is ever run.

Python, C, Java and JavaScript agree on strings, comments and brackets, and a pasted fragment or a printed
array is valid in none of them. So one scanner for those three things serves where no parser would.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from mazekit.errors import MazeError
from mazekit.formats.text.lines import SAMPLE_WIDTH, Lines

Row = tuple[int, str]  # a line's number, and its text

PUNCTUATION = "[]{}()\"',; \t"
STRING = r"""(?<!\\)"(?:[^"\\\n]|\\.)*+"|(?<!\\)'(?:[^'\\\n]|\\.)*+'"""
LONG_STRING = r'"""(?s:.*?)"""|' + r"'''(?s:.*?)'''|(?<!`)`[^`]+`"
COMMENT = r"(?:#|//)[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
INNERMOST = rf"""[\[{{(](?:[^\[\]{{}}()"'`]++|{STRING})*+[\]}})]"""
NAME = r"""(?P<quote>["']?)\b(?P<name>[^\W\d]\w*+)(?P=quote)(?:\[\w*\])*+ *+(?:=(?!=)|:|\.append\b)"""
TOKEN = rf"(?P<long>{LONG_STRING})|{NAME}|(?P<string>{STRING})|(?P<row>{INNERMOST})|[\[\]{{}}()]"
# Numbers in one pair of brackets, in rows that end at a line's end or, as in MATLAB, at a semicolon.
MATRIX = r"[\[{]\s*+(?:-?\d++(?:[ \t,]++-?\d++)++[ \t,]*+(?:[;\n]\s*+|(?=[\]}]))){2,}+[\]}]"
# The first line of a function other than main.
FUNCTION = r"""(?x) (?!.*\bmain\b) (?:
    .*\b(?:def|function)\b | .*=>\ *\{
    | \s*(?!else\b) [\w<>\[\]*&:\ ]+ [\ *&:] \w+\ *\([^;]*\) [\w,\ ]* (?:\{|$)  # after its type, as in C
)"""
EDIT = r"""(?x) \bdel\ {name}\[ | (?<![\w\[]) {name} (?:
    (?: \[[^=]*\] | \([\w:,\ ]*\) ) \ *[-+*^|&]?=(?!=)  # a cell or a row is set
    | \ *[-+*^|&]= | \.(?:append|insert|pop|reverse|fill|push)\(  # it is changed in place
    | \ *=\ *+ (?=.*\b{name}\b)  # it is made anew from itself, and by more than a conversion
      (?! .*(?: (?:array|list|tuple)\(\w+[),](?!\.T\b) | \.split | \.strip ) | {name}\ *(?:[,);]|$) )
)"""

# A literal that is repeated, joined, reversed, turned or inverted where it is written.
COMPUTED = r"""(?x) [\])"]\ *(?:[*+]\ *[\[\d] | \[:: | \.T\b | ;\ *\w+\[.*\]\ *=[^={]*$)
    | =\ *(?:\d+\ *- | ~ | np\.(?:flip|rot90|transpose))"""


def without_comments(code: str) -> str:
    """Code with as many lines, and no comments."""
    if "#" not in code and "/" not in code:
        return code
    return re.sub(
        f"({LONG_STRING}|{STRING})|{COMMENT}", lambda found: found[1] or "\n" * found[0].count("\n"), code
    )


def literals(page: Lines) -> list[tuple[str, Lines]]:
    """The name and the rows of each list of lists, list of strings, and string of several lines.

    >>> program = 'int maze[2][2] = {{1, 0}, /* wall */ {0, 0}};\\nrows = ["S#", ".E"]'
    >>> [(name, rows.lines) for name, rows in literals(Lines.of(program))]
    [('maze', ['1, 0', '0, 0']), ('rows', ['S#', '.E'])]
    """
    if not any(mark in line for line in page.lines for mark in "\"'`[{("):
        return []
    variables = groupby(_tokens(without_comments("\n".join(page.lines))), lambda token: token[0])
    return [
        (name, rows)
        for (_, name), tokens in variables
        for rows in _values([each[1:] for each in tokens])
        if rows
    ]


def check_whole(page: Lines, rows: Lines) -> None:
    """Refuse a literal that is only part of the maze: the rest is computed, or lost to a stray bracket."""
    numbers, symbols = set(rows.numbers), set("".join(rows.sample()) + PUNCTUATION + "0")
    for number, line in page[max(rows.numbers[0] - 2, 0) : rows.numbers[-1] + 1]:
        code = without_comments(
            line if len(line) < 2 * SAMPLE_WIDTH else line[:SAMPLE_WIDTH] + line[-SAMPLE_WIDTH:]
        )
        outside_strings = '""'.join(code.replace("'", '"').split('"')[::2])
        is_literal = number in numbers or code.lstrip()[:1] in "[])}" or code.rstrip()[-1:] in "[({"
        if is_literal and re.search(COMPUTED, outside_strings):
            raise MazeError(
                "it computes the maze, but a program is never run: write out all the rows", line=number
            )
        if number in numbers:
            continue
        opening, closing = (sum(map(line.count, marks)) for marks in ("[{", "]}"))
        is_broken = opening != closing or line.count('"') % 2 or line.count("'") % 2
        is_whole_row = len(code.strip()) >= len(rows.lines[0][:SAMPLE_WIDTH])
        is_like_a_row = set(line) & symbols - set(PUNCTUATION) and len(set(line) - symbols) <= 2
        if (is_broken or is_whole_row) and is_like_a_row and "=" not in line:
            cause = "a bracket or a quote in this row or beside it is missing, or one too many"
            raise MazeError(f"{cause}: fix it", line=number)


def check_unchanged(page: Lines, name: str, last: int) -> None:
    """Refuse a program that goes on to change the literal which ends on this line, but not in a function.

    >>> program = "maze = [[0, 1]]\\ndef solve():\\n    maze[0][0] = 2\\nmaze[:, 1] = 0"
    >>> check_unchanged(Lines.of(program), "maze", 1)
    Traceback (most recent call last):
    mazekit.errors.MazeError: line 4: it changes the maze, but a program is never run: ...
    """
    edit, function = re.compile(EDIT.format(name=name)), None  # the indent of the function that a line is in
    for number, line in enumerate(without_comments("\n".join(page.lines[last:])).split("\n"), last + 1):
        line, indent = line[:SAMPLE_WIDTH], len(line) - len(line.lstrip())
        if not line.strip(" \t{}):") or (function is not None and indent > function):
            continue
        function = indent if re.match(FUNCTION, line) else None
        if function is None and edit.search(line):
            cause = "it changes the maze, but a program is never run"
            raise MazeError(f"{cause}: put that change in the rows, or keep only the rows", line=number)


def _tokens(code: str) -> Iterator[tuple[tuple[int, str], int, re.Match[str]]]:
    """Each token, after the variable that it is part of and its line's number."""
    line, counted, variable = 1, 0, (0, "")
    for token in re.finditer(TOKEN, code):
        line, counted = line + code.count("\n", counted, token.start()), token.start()
        if not token["name"]:
            yield variable, line, token
        elif token["name"] != variable[1] or token[0].rstrip("=: ") == token["name"]:  # not maze[1] = ...
            variable = counted, token["name"]


def _values(tokens: list[tuple[int, re.Match[str]]]) -> Iterator[Lines]:
    """The 2-D literals in one variable's value."""
    open_lists: list[list[Row]] = [[]]  # for each open bracket, the rows seen in it so far
    lists: list[list[Row]] = [[]]  # the first is YAML's, which has a dash before each row
    strings: list[Row] = []  # a run of strings, each alone on its line or in its brackets
    for line, token in tokens:
        text = token[0]
        if token["long"]:
            yield Lines.gather(enumerate(text.strip(text[0]).split("\n"), line))
        elif (";" in text or len(open_lists) == 1) and re.fullmatch(MATRIX, text):
            lines = enumerate(text[1:-1].split("\n"), line)
            yield Lines.gather(
                (n, row.strip(" \t,")) for n, rows in lines for row in rows.split(";") if row.strip()
            )
        elif token["string"] or token["row"]:
            if len(rows := list(_strings(text, line))) > 1:
                yield Lines.gather(rows, exact=True)
            strings += rows if len(rows) == 1 else []
            cells = text[1:-1].replace("\n", " ").strip(" \t,")
            is_position = text[0] == "(" and cells.count(",") == 1
            if token["row"] and ":" not in cells and (" " in cells or "," in cells) and not is_position:
                has_dash = token.string.endswith("- ", 0, token.start())
                (lists[0] if has_dash else open_lists[-1]).append((line, cells))
        elif text in "[{(":
            open_lists.append([])
        elif len(open_lists) > 1:
            lists.append(open_lists.pop())
    yield from (Lines.gather(rows) for rows in lists if len(rows) > 1)
    yield Lines.gather(rows[0] for rows in lists if len(rows) == 1)  # as when each row is appended
    # Several on each of several lines are the quoted cells of a table.
    if len(strings) > 1 and not 1 < len({number for number, _ in strings}) <= len(strings) // 2:
        yield Lines.gather(strings, exact=True)


def _strings(code: str, line: int) -> Iterator[Row]:
    """The rows that the strings in some code spell, unless they are single cells."""
    strings, counted = list(re.finditer(STRING, code if "'" in code or '"' in code else "")), 0
    for string in strings if any(len(string[0]) >= len("'ab'") for string in strings) else ():
        line, counted = line + code.count("\n", counted, string.start()), string.start()
        text = string[0][1:-1]
        if "\\" in text:
            with suppress(ValueError):  # an escape that JSON lacks is left as it is
                text = json.loads(f'"{text}"', strict=False)
        yield from ((line, row) for row in text.removesuffix("\n").split("\n"))

"""The 2-D literals in a program, each as a page of its own. Nothing is ever run.

Python, C, Java and JavaScript agree on strings, comments and brackets, and a pasted fragment or a printed
array is valid in none of them. So one scanner for those three things serves where no parser would.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from mazekit.errors import MazeError
from mazekit.formats.text.lines import Lines

Row = tuple[int, str]  # a line's number, and its text

STRING = r"""(?<!\\)"(?:[^"\\\n]|\\.)*+"|(?<!\\)'(?:[^'\\\n]|\\.)*+'"""
LONG_STRING = r'"""(?s:.*?)"""|' + r"'''(?s:.*?)'''|(?<!`)`[^`]+`"
COMMENT = r"(?:#|//)[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
INNERMOST = rf"""[\[{{(](?:[^\[\]{{}}()"'`]++|{STRING})*+[\]}})]"""
TOKEN = rf"(?P<long>{LONG_STRING})|(?P<string>{STRING})|(?P<row>{INNERMOST})|[\[\]{{}}()]"
AN_OBJECT = r"""\{\s*["']?\w+["']?\s*:"""
# Numbers in one pair of brackets, in rows that end at a line's end or, as in MATLAB, at a semicolon.
MATRIX = r"[\[{]\s*+(?:-?\d++(?:[ \t,]++-?\d++)++[ \t,]*+(?:[;\n]\s*+|(?=[\]}]))){2,}+[\]}]"
# Between two strings, this begins another variable or key. An assignment to `maze[1]` does not.
ANOTHER_NAME = r":|[^\]\s]\s*="


def literals(page: Lines) -> list[Lines]:
    """Each list of lists, list of strings, and string of several lines.

    >>> program = 'int maze[2][2] = {{1, 0}, /* wall */ {0, 0}};\\nrows = ["S#", ".E"]'
    >>> [literal.lines for literal in literals(Lines.of(program))]
    [['1, 0', '0, 0'], ['S#', '.E']]
    """
    if not any(mark in line for line in page.lines for mark in "\"'`[{("):
        return []
    code = "\n".join(page.lines)
    if "#" in code or "/" in code:
        code = re.sub(f"({LONG_STRING}|{STRING})|{COMMENT}", _without_comment, code)
    found: list[Lines] = []
    open_lists: list[list[Row]] = [[]]  # for each open bracket, the rows seen in it so far
    strings: list[Row] = []  # a run of strings, each alone on its line or in its brackets

    def end_strings() -> None:
        # Several on each of several lines are the quoted cells of a table.
        lines = len({number for number, _ in strings})
        if len(strings) > 1 and not 1 < lines <= len(strings) // 2:
            found.append(Lines.gather(strings, exact=True))
        strings.clear()

    for line, before, token in _tokens(code):
        if re.search(ANOTHER_NAME, before):
            end_strings()
        if token["long"]:
            found.append(Lines.gather(enumerate(token[0].strip(token[0][0]).split("\n"), line)))
        elif (";" in token[0] or len(open_lists) == 1) and re.fullmatch(MATRIX, token[0]):
            found.append(Lines.gather(_matrix_rows(token[0], line)))
        elif token["string"] or token["row"]:
            rows = list(_strings(token[0], line))
            if len(rows) == 1:
                strings += rows
            elif rows:
                found.append(Lines.gather(rows, exact=True))
            if (
                token["row"]
                and re.search(r"\S[\s,]+\S", token[0][1:-1])
                and not re.match(AN_OBJECT, token[0])
            ):
                open_lists[-1].append((line, token[0][1:-1].replace("\n", " ").strip(" \t,")))
        elif token[0] in "[{(":
            open_lists.append([])
        elif len(open_lists) > 1 and (rows := open_lists.pop()):
            found.append(Lines.gather(rows))
    end_strings()
    return found


def check_unchanged(page: Lines, first: int, last: int) -> None:
    """Refuse a program that goes on to set a cell of the literal between these lines."""
    if names := re.findall(r"(\w+)(?:\[\w*\])* *=", "\n".join(page[max(first - 2, 0) : first + 1].sample())):
        sets_cell = re.compile(rf"\s*{names[-1]}\[\d+(?:\]\[|, *)\d+\] *=(?!=)|\s*{names[-1]}\.append\(\[\d")
        for number, line in page[last:]:
            if sets_cell.match(line):
                cause = "it changes the maze, but a program is never run: put that change in the rows instead"
                raise MazeError(cause, line=number)


def _matrix_rows(code: str, first: int) -> Iterator[Row]:
    for number, line in enumerate(code[1:-1].split("\n"), first):
        yield from ((number, row.strip(" \t,")) for row in line.split(";") if row.strip())


def _without_comment(match: re.Match[str]) -> str:
    return match[1] or "\n" * match[0].count("\n")


def _tokens(code: str) -> Iterator[tuple[int, str, re.Match[str]]]:
    """Each token, after its line's number and the code since the last."""
    line, counted, end = 1, 0, 0
    for token in re.finditer(TOKEN, code):
        line += code.count("\n", counted, token.start())
        yield line, code[end : token.start()], token
        counted, end = token.span()


def _strings(code: str, line: int) -> Iterator[Row]:
    """The rows that the strings in some code spell, unless they are single cells."""
    strings = list(re.finditer(STRING, code))
    if all(len(string[0]) < len("'ab'") for string in strings):
        return
    counted = 0
    for string in strings:
        line += code.count("\n", counted, string.start())
        counted, text = string.start(), string[0][1:-1]
        if "\\" in text:
            import json

            with suppress(ValueError):  # an escape that JSON lacks is left as it is
                text = json.loads(f'"{text}"', strict=False)
        for row in text.removesuffix("\n").split("\n"):
            yield line, row

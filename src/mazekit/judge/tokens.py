"""The tokenizer: from what a program printed to numbers, moves and words. Punctuation means nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

# The kinds of token. Each is one character, so that the grammar can be a pattern over a string of them.
NUMBERS, COUNT, MOVE, FILLER, WORD, DRAWING = "n", "c", "m", "f", "w", "d"
COLON, STOP, NEWLINE = ":", ".", "\n"

PLACEHOLDER = "\N{OBJECT REPLACEMENT CHARACTER}"  # stands where a drawing of the maze has been taken out
LETTERS = "A-Za-z\u00c0-\u00d6\u00d8-\u1fff\u3040-\ud7ff"  # as ranges, which are found far faster than \w
FILLERS = {"go", "goes", "going", "went", "move", "moves", "moved", "moving", "walk", "turn", "turned"}
FILLERS |= {"step", "steps", "then", "and", "to", "from", "the", "x", "times", "cell", "cells", "mouse"}
CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
COUNT_WORDS = {word: count for count, word in enumerate(CARDINALS.split(), 1)} | {"once": 1, "twice": 2}
ARROW_LETTERS = str.maketrans("↑→↓←⬆➡⬇⬅^>v<", "URDLURDLURDL")

ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(?:\a|\x1b\\)|[()][0-B]|[0-~])")
# What languages and LaTeX print round a position or a move, and which means no more than a bracket does.
DECORATION = re.compile(
    r"""\\[a-z]+ | np\.u?int\d+                                  # \to and np.int64
    | \b(?:[a-z]+\.){0,3}(?:point|cell|node|pos|position|coord|vec2?|pair|array|deque|some)\ ?(?=[(\[{])
    | \b(?:row|col|column|floor)["']?\ ?[:=]?(?=\ ?-?\d) | \b[xyijrc]["']?\ ?[:=](?=\ ?-?\d)
    | \br(?=\d+c\d) | (?<=\d)c(?=\d) | \bdirection\.                      # r1c2 and Direction.UP
    | (?:(?<=path)|(?<=route))\ from\ [^a-z\n]{3,20}\ to\ \(\d+,\ ?\d+\)   # the ends, in a label
    | ^\ *(?:step\ \d+\ ?[:.]|\d+[.)](?=\ +[a-z(\[]))                     # the number of a step
    """,
    re.I | re.M | re.X,
)
# How a language model sets off its answer, which is a label like any other.
ANSWER_TAGS = "<answer>", "\\boxed{"
TAG = re.compile(f"({'|'.join(map(re.escape, ANSWER_TAGS))})|</answer>", re.I)
# An arrow is a move only where there is nothing but arrows. Between other moves it joins them.
ARROWS = re.compile(r"""(?:^|(?<=:))(?:\d*+[↑→↓←⬆➡⬇⬅](?:x?\d++)?|[\^>v<\t ,'"\[\]])++$""", re.M)
SIGN = rf"[^{LETTERS}\n{PLACEHOLDER}]"
TOKEN = re.compile(
    rf"""(?P<lines>^(?:[ \t]*+(?!\s){SIGN}++\n)*[ \t]*+(?!\s){SIGN}++$)   # whole lines without a letter
    | (?P<signs>{SIGN}++) | (?P<word>[{LETTERS}]++(?:['\u2019][a-z]++)?) | (?P<other>.)""",
    re.M | re.S | re.X,
)
MOVE_WORD = re.compile(
    r"(?i:(?:north|south|up|down)(?:east|west|left|right)?|east|west|left|right|forward|straight|around)"
    r"|[NESW]+|[UDLR]+|[FLRB]+|[nesw]+|[udlr]+|[flrb]+"
)
PLAIN_LIST = re.compile(r"([0-9][0-9 \t\n,()\[\]]{200,}+)")
NUMBER = re.compile(r"(?<!\d)-?\d+(?:\.\d+)?")


class Token(NamedTuple):
    kind: str
    text: str


def clean(text: str) -> str:
    """The text as a terminal shows it: without escape codes, variation selectors or carriage returns."""
    if "\x1b" in text:
        text = ESCAPE_CODE.sub("", text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufe0f", "").replace("\ufe0e", "").removeprefix("\ufeff")


def lower_case(text: str) -> str:
    """In lower case, and as long as it was. The dotted I alone would become two characters."""
    return text.replace("\N{LATIN CAPITAL LETTER I WITH DOT ABOVE}", "i").lower()


def tokenize(text: str, stairs: bool = False) -> list[Token]:
    """The tokens of a text. All the numbers between two words are one token, even a million of them.

    With `stairs`, U and D may stand in one word with the compass. Without, END is only a word.

    >>> "".join(token.kind for token in tokenize("Path: Cell(row=1, col=1) -> (1, 2). Go east twice"))
    'w:n.fmc'
    """
    # A long list of plain positions is not searched for decorations. The 0 stands in for its first digit.
    pieces = PLAIN_LIST.split(text)
    pieces[::2] = [_undecorated(piece + "0")[:-1] for piece in pieces[:-1:2]] + [_undecorated(pieces[-1])]
    tokens: list[Token] = []
    for match in TOKEN.finditer("".join(pieces)):
        piece = match[0]
        if match.lastgroup == "word":
            tokens.append(_word(piece, stairs))
        elif match.lastgroup == "other":
            tokens.append(Token(NEWLINE if piece == "\n" else DRAWING, piece))
        elif piece != " ":
            tokens += _signs(piece)
    return tokens


def _undecorated(text: str) -> str:
    text = DECORATION.sub(" ", TAG.sub(lambda tag: "\nanswer: " if tag[1] else "\n", text))
    return ARROWS.sub(lambda arrows: arrows[0].translate(ARROW_LETTERS), text)


def _word(word: str, stairs: bool) -> Token:
    if word.lower() in FILLERS:
        return Token(FILLER, word)
    if word.lower() in COUNT_WORDS:
        return Token(COUNT, str(COUNT_WORDS[word.lower()]))
    is_move = MOVE_WORD.fullmatch(word) or (stairs and not word.strip("NESWUD"))
    return Token(MOVE if is_move else WORD, word)


def _signs(signs: str) -> Iterator[Token]:
    """The tokens of some digits and punctuation: the end of a label, numbers, and the end of a sentence."""
    lead = signs.lstrip(" \"'*)")
    if lead.startswith((":", "=", "?")) and lead.rstrip() != ":(":
        yield Token(COLON, lead[0])
    first = NUMBER.search(signs)
    if first and NUMBER.search(signs, first.end()):
        yield Token(NUMBERS, signs)
    elif first:
        yield Token(WORD if "." in first[0] else COUNT, first[0])
    elif "[]" in signs:
        yield Token(WORD, "[]")
    if signs.rstrip(" \"'*$)").endswith((".", "!")):
        yield Token(STOP, signs[-1])

"""The two things that text beside a maze can state exactly: `start = (1, 2)`, and a key such as `0 = wall`.

Sentences are never interpreted. An end that is given in any other way is only noticed, so that the user is
asked for it and no opening is taken in its place.
"""

import re
from itertools import product

from mazekit.formats.legend.stated import GOAL_NAMES, START_NAMES, Pair, Stated
from mazekit.formats.text.lines import SAMPLE_WIDTH
from mazekit.formats.text.literals import without_comments

MEANINGS = (
    dict.fromkeys(["wall", "walls", "blocked", "obstacle", "obstacles"], "wall")
    | dict.fromkeys(["floor", "open", "path", "free", "empty", "passage", "walkable"], "floor")
    | dict.fromkeys(START_NAMES, "start")
    | dict.fromkeys(GOAL_NAMES, "goal")
)
ENDS = "|".join(START_NAMES + GOAL_NAMES)
SYMBOL_FIRST = r"""(?x) (?<![^\s'"(,{]) (?<![=<>]\ ) (-?\S) ['"]? \ *(?:=|:|-+>?)\ * ['"]?
    (?:an?\ |the\ )? ([a-z]{3,}+) (?![(\[\w]|\.\w)"""
NAME_FIRST = rf"""(?<![\w.])(wall|{ENDS})['"]? *[=:] *['"]?(-?\S)['"]?(?![^\s,;}}]| *,? *\d)"""
NUMBER = r"\d{1,9}+(?:\.0++)?+"
ASSIGNMENT = rf"""(?mx)
    (?<![^\W_]) (?P<variable> (?P<name>{ENDS}) s? (?:[_\ ]?(?:position|pos|point|cell|node|location|loc))?
        (?:[_.\ ]?(?P<axis>row|column|col|[rcxyij]))? ) (?:\[\d?\])? ['"]?
    (?: \ *(?P<sign>=(?!=)|:) | (?=\ [(\d,)\ ]+$) ) \ *+
    (?: (?:new\ int\[\]\ ?|(?:new\ )?[\w.:]*?(?:point|pos|position|pair|array|cell|node|coord)(?=\())?
        [(\[{{\ ]*+ (?P<first>{NUMBER}) (?:[,\ ]++(?P<second>{NUMBER}))?+ [)\]}}]*+
        (?!\.?\d|\ *(?:[-+*]|/(?![/*])|,\ *[\d(\[]))  # and no sum or longer list
        (?!(?<=\d)\ +[a-z]++(?!\ *[:=]))  # nor the start of a sentence
      | (?P<harmless>['"]|none|null|[^\s(\[{{](?:[\s;,]|$)|(?P=name)) )?
"""
# Two numbers that may be an end under a name that says nothing. Only the first form is ever a step.
POSITIONS = (
    r"[(\[{](?![01], ?[01]\b)(\d{1,9}), ?(\d{1,9})[)\]}]",  # (3, 4)
    r"[^\W\d][ :=]++(\d{1,9})[, ]++(\d{1,9}+)(?![, .]*\d| +[a-z])",  # mouse: 1 1, or sx, sy = 1, 1
    r"[(,] *[a-z]\w*, *(\d{1,9}), *(\d{1,9})\b",  # solve(maze, 1, 1)
    r"\b(\w*?)(?:[xri]|row)\d? *[=:] *(\d{1,9})[,;\s]++"  # sx = 1,
    r"[\w. ]*?\b\1(?:[ycj]|col|column)\d? *[=:] *(\d{1,9})\b",  # sy = 1
)


def stated_in(lines: list[str]) -> Stated:
    """The ends and the key that these lines state.

    >>> stated = stated_in(["1 = wall", "Start: (0, 1)", "goal = (rows - 1, cols - 1)"])
    >>> stated.key, stated.start, stated.goal, stated.doubt
    ({'1': 'wall'}, (0, 1), None, 'the file gives its goal in some other way than one pair of plain numbers')
    """
    defined = (" = ".join(line.split(None, 2)[1:]) if line.startswith("#define ") else line for line in lines)
    text = "\n".join(line[:SAMPLE_WIDTH] for line in defined).lower()
    if not text.strip():
        return Stated()
    text = re.sub(rf"\b(row|col|x|y)_?({ENDS})\b", r"\2_\1", text)  # x_start is start_x
    keys = [pair[::-1] for pair in re.findall(NAME_FIRST, text)] + re.findall(SYMBOL_FIRST, text)
    # Comments come second, as they may be old code.
    code, whole = (list(re.finditer(ASSIGNMENT, each)) for each in (without_comments(text), text))
    places, doubt, axes = [], "", set()
    for role in "start", "goal":
        found = _assignments(code, role) or _assignments(whole, role)
        places.append(_place(found))
        axes |= {(each["axis"] or " ")[0] for each in found if each["first"]}
        if found and not places[-1]:
            doubt = f"the file gives its {role} in some other way than one pair of plain numbers"
    key = {symbol.upper(): MEANINGS.get(word, "other") for symbol, word in keys}
    pairs = [(int(a), int(b)) for pattern in POSITIONS for *_, a, b in re.findall(pattern, text)]
    return Stated(places[0], places[1], row_first=axes == {"r", "c"}, doubt=doubt, key=key, pairs=pairs)


def _assignments(found: list[re.Match[str]], role: str) -> list[re.Match[str]]:
    """Those that give this end a value, be it plain or computed."""
    return [
        each
        for each in found
        if MEANINGS[each["name"]] == role
        and (
            each["axis"] or each["second"] or len(each["first"]) > 1
            if each["first"]
            else not each["harmless"]
        )
        and (each["sign"] == "=" or each["second"] or (each["axis"] and each["first"]))
    ]


def _place(assignments: list[re.Match[str]]) -> Pair | None:
    """The one position that plain numbers give, unless the same variable is also computed."""
    plain = [each for each in assignments if each["first"] and bool(each["second"]) != bool(each["axis"])]
    if {each["variable"] for each in plain} & {each["variable"] for each in set(assignments) - set(plain)}:
        return None
    halves = [(each["axis"][0], each["first"]) for each in plain if each["axis"]]
    rows, cols = (list({number for axis, number in halves if axis in axes})[:2] for axes in ("ryi", "cxj"))
    pairs = [*product(rows, cols), *(each.group("first", "second") for each in plain if each["second"])]
    places = {(int(float(first)), int(float(second))) for first, second in pairs}
    return places.pop() if len(places) == 1 else None

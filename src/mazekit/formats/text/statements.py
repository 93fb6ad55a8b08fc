"""What prose or code says of a maze: where its ends are, and what its symbols mean.

People say these things in endless ways, and only the plainest are read. But an end that is spoken of in any
other way is noticed, so that the user is asked for it, and no opening is taken in its place.
"""

import re
from itertools import islice, product

from mazekit.formats.legend.stated import GOAL_NAMES, START_NAMES, Pair, Stated
from mazekit.formats.text.lines import SAMPLE_WIDTH

WALL_NAMES = "wall", "walls", "blocked", "obstacle", "obstacles", "impassable", "not walkable", "cannot"
FLOOR_NAMES = "floor", "open", "path", "free", "empty", "walkable", "passable", "passage", "road"
IS = r"""['"]?\s*(?:=|:|-+>?|is|are|means|represents?|for|\()\s*(?:an? |the )?['"]?"""
BEFORE = r"""(?<![^\s'"(,])(-?\S)"""  # a symbol that stands alone, and what it means comes next
KEYED = rf"{BEFORE}['\"]? *(?:=|:| -|->| means) *[a-z]{{3}}"

END = rf"\b(?:\w+_)?(?:{'|'.join(START_NAMES + GOAL_NAMES)})"
FILLER = r"(?:[_ ]?(?:(?:pos|point|cell|node|loc)[a-z]*+|is|at)){0,3}"
WHOLE = r"(\d{1,9})\b(?! *(?:[-/] *\d|[+*] *\w))"  # and not the beginning of a sum, as in 3 - 1
PAIR = rf"[^\w\n]{{1,8}}(?:(?:new )?[a-z_.]+\(\[?)?{WHOLE}[, ]+{WHOLE}(?!\s*[,.]\s*\d)"
AXIS = rf"[_.]?(row|r|col|c|x|y)\s*[=:]\s*{WHOLE}"
COMMENT = r"(?:#|//|%).*|/\*(?s:.*?)(?:\*/|\Z)"
SET_TOGETHER = rf"{END}\w*, *\w+[\])]? *=.*"  # in "start, end = a, b", the pair after "end" is the start
PLACE = r"[(\[](?![01], ?[01]\b)\d+, ?\d+[)\]]"  # and not a step, such as (0, 1)
# An end's name with two numbers after it, or with an axis and one; or a place under any name or none.
MENTION = rf"{END}(?:.*\d[^\d.\n]{{1,12}}\d|[_.]?(?:row|col|[rcxy]\b).*\d)|{PLACE}"
FROM_ONE = r"\b(?:1|one)[- ](?:based|indexed)|\b(?:from|starts? at) (?:1|one)\b(?![, ]+\d)"


def stated_in(lines: list[str]) -> Stated:
    """
    >>> stated = stated_in(["1 = wall", "The start is at (0, 1)", "goal = (rows - 1, cols - 1)"])
    >>> stated.wall, stated.start, stated.goal, stated.mentioned
    (('1',), (0, 1), None, True)
    """
    words = "\n".join(line[:SAMPLE_WIDTH] for line in lines).lower()
    if not any(map(str.isalpha, words)):
        return Stated()
    start, goal = _place_of(START_NAMES, words), _place_of(GOAL_NAMES, words)
    mentions = re.findall(MENTION, words)
    return Stated(
        start,
        goal,
        from_one=bool((start or goal) and re.search(FROM_ONE, words)),
        mentioned=len(mentions) > bool(start) + bool(goal) or any(map(_has_both_names, mentions)),
        wall=_symbols_for(WALL_NAMES, words),
        floor=_symbols_for(FLOOR_NAMES, words),
        keyed=tuple(map(str.upper, re.findall(KEYED, words))),
        start_symbols=() if start else _symbols_for((*START_NAMES, "in"), words),
        goal_symbols=() if goal else _symbols_for((*GOAL_NAMES, "out"), words),
    )


def _has_both_names(line: str) -> bool:
    return any(name in line for name in START_NAMES) and any(name in line for name in GOAL_NAMES)


def _symbols_for(names: tuple[str, ...], words: str) -> tuple[str, ...]:
    """The symbols that a key gives one of these names, as in "start: S" or "~ = water (blocked)"."""
    if not any(name in words for name in names):
        return ()
    name = rf"(?:{'|'.join(names)})\b"
    key = rf"""{BEFORE}{IS}(?:\w+ \()?{name}|\b{name}{IS}(-?\S)(?![^\s'"),;])"""
    return tuple((before or after).upper() for before, after in re.findall(key, words))


def _place_of(names: tuple[str, ...], words: str) -> Pair | None:
    """Where an end is said to be, if in one place alone. Comments come second, as they may be old code."""
    if not any(name in words for name in names):
        return None
    words = re.sub(SET_TOGETHER, "", words)
    places = _places(names, re.sub(COMMENT, "", words)) or _places(names, words)
    return places.pop() if len(places) == 1 else None


def _places(names: tuple[str, ...], words: str) -> set[Pair]:
    """The pairs that follow these names, or those that their halves make, as in start_x = 1."""
    name = rf"\b(?:\w+_)?(?:{'|'.join(names)})"
    if pairs := re.findall(name + FILLER + PAIR, words):
        return {(int(first), int(second)) for first, second in pairs}
    halves = re.findall(name + AXIS, words)
    rows, cols = ({int(number) for axis, number in halves if axis[0] in axes} for axes in ("ry", "cx"))
    return set(islice(product(rows, cols), 2))  # two are enough to make it unclear

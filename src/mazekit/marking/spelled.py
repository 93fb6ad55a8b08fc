"""Routes that a program spelled out, as positions or as directions, among lines of prose."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import NDArray

ROUTE = "(?:path|route|solution|answer|exit|way (?:out|through|to))"
NO_ROUTE = re.compile(
    rf"\bno[ -](\w+ ){{0,2}}{ROUTE}|unsolvable|insoluble|impossible|unreachable"
    rf"|(not|n't|unable|failed)\b[\w ]{{0,20}}\b({ROUTE}|solvable|solved?|reach\w*)"
    rf"|{ROUTE}[\w ]{{0,20}}(not|n't)\b[\w ]{{0,9}}(exist|found|possible)"
    rf"|{ROUTE}\W*[:=]\s*(none|null|\[\]|-1)\W*$|^(solvable)?\W*(no|none|false|-1)\W*$"
)
CRASH = re.compile(r"\bfile\b|exception|usage|argument")
A_ROUTE = re.compile(rf"solved|success|hooray|found|{ROUTE}\s*[:=]")
ROUTE_LABEL = re.compile("path|route|solution|answer|moves|directions")
SIDE_LABEL = re.compile("visit|explor|expand|dead|tried|queue|stack|frontier")
PAIR = re.compile(
    r"[(\[{<]\s*(-?\d+)\s*(?:[,; ]|\]\[)\s*(-?\d+)\s*[)\]}>]"
    r"|\b(?:r|row|x)[ :=]{0,3}(-?\d+)[ ,;]*(?:c|col|column|y)[ :=]{0,3}(-?\d+)"
)
BARE_PAIR = re.compile(r"(?<![\d.,])(-?\d+),(-?\d+)(?![\d,]|\.\d)")
WORD = re.compile("[abd-qs-z]")  # r and c may be part of a position
DIGITS_ALONE = bytes(code if chr(code) in "-0123456789" else 32 for code in range(256))

COMPASS = {
    "n": (-1, 0),
    "e": (0, 1),
    "s": (1, 0),
    "w": (0, -1),
    "u": (-1, 0),
    "r": (0, 1),
    "d": (1, 0),
    "l": (0, -1),
}
DIRECTION = r"(?:north|south|up|down)(?:-?(?:east|west|left|right))?|east|west|left|right|[nesw]++|[udlr]++"
LEAD = r"(.*[:=]|.{0,40}\b(is|was)\s)?(\s*(\d+[.)]|(go|going|went|move[ds]?|moving|step)\b))*"
WAYS = r"\b(north|south|east|west|up|down|left|right)\b"
JOINERS = r"""[\s,;>→=.'"\[\](){}-]"""


class Listed(NamedTuple):
    """Pairs of numbers, and what their label says of them."""

    items: NDArray[Any]
    aside: bool  # they are no route: the cells visited, say
    arrivals: bool  # each is where a move leads, so the start may be left out


def claims_no_route(text: str) -> bool:
    """Whether the last word on the matter, in a lower-case text, is that there is none."""
    claimed = text.strip() in ("-1", "[]")
    for line, worded in _stretches(text):
        words = re.sub("[^a-z]{20,}", " ... ", line[:300]).strip() if worded else ""
        if words and not CRASH.search(words):
            claimed = bool(NO_ROUTE.search(words)) or (claimed and not A_ROUTE.search(words))
    return claimed


def positions(text: str) -> Listed | None:
    """The positions that make up the route in a lower-case text, if any do."""
    found = []
    for stretch, worded in _stretches(
        re.sub(r"np\.u?int\d+\((-?\d+)\)", r"\1", text) if "np." in text else text
    ):
        at = _label_length(stretch) if worded else 0
        found.append((stretch[:at], _pairs(stretch[at:]), "(" in stretch or "[" in stretch))
    # Beside positions in brackets, bare numbers are something else, such as the size.
    bracketed = any(len(pairs) > 2 * bool(label) and brackets for label, pairs, brackets in found)
    return _gather(
        [(label, pairs if brackets or not bracketed else pairs[:0]) for label, pairs, brackets in found], True
    )


def directions(text: str, diagonal: bool) -> Listed | None:
    """The steps that make up the route in a lower-case text, if any do."""
    if re.search("[↑↓←]", text):
        text = text.translate(str.maketrans("↑↓←→", "udlr"))
    bare = not text.strip("nesw \n") or not text.strip("udlr \n")
    found = []
    for line in [text.strip()] if bare else text.splitlines():
        line = re.sub(r"\s\(\d[\w ]*\)\W*$", "", line) if line.rstrip(". ").endswith(")") else line
        lead = None if bare else re.match(LEAD, line[:200])
        at = lead.end() if lead else 0
        found.append((line[:at], _steps(line[at:], diagonal)))
    return _gather(found, False)


def _label_length(line: str) -> int:
    """Where the words end and the positions begin, as in `Path from (1, 1) to (3, 1): (1, 1) (1, 2)`."""
    colon = line.rfind(":") + 1
    if colon and (not line[colon:].strip() or PAIR.search(line, colon, colon + 60)):
        return colon
    first = PAIR.search(line, 0, 300) or BARE_PAIR.search(line, 0, 300)
    return (
        len(line[: first.start()].rstrip("[{("))
        if first and (first.re is PAIR or first.start() >= colon)
        else colon
    )


def _steps(text: str, diagonal: bool) -> NDArray[Any]:
    words = (
        re.split(f"{JOINERS}+", re.sub(r"(?<=[hpn])-(?=east|west|left|right)|\b(then|and)\b", "", text))
        if not text.isalpha()
        else [text]
    )
    meanings = {word: _letters(word) for word in set(words) - {""}}
    if not meanings or None in meanings.values():
        return np.empty((0, 2), np.int8)
    table = np.zeros((128, 2), np.int8)
    table[list(map(ord, COMPASS))] = list(COMPASS.values())
    spaced = diagonal and all(len(letters or "") <= 2 for letters in meanings.values())
    letters = "".join(str(meanings[word]).ljust(2 if spaced else 0) for word in words if word)
    steps = table[np.frombuffer(letters.encode(), np.uint8)]
    if not diagonal and any(len(word) > 5 and len(meanings[word] or "") == 2 for word in meanings):
        raise MazeError("the route has diagonal steps: give --diagonal if they are allowed")
    return steps[::2] + steps[1::2] if spaced else steps


def _letters(word: str) -> str | None:
    if not re.fullmatch(DIRECTION, word):
        return None
    return (
        "".join(part[0] for part in re.findall("north|south|east|west|up|down|left|right", word[:12])) or word
    )


def _stretches(text: str) -> Iterator[tuple[str, bool]]:
    """Each line that has words, and whole the stretches between, which may hold a million positions."""
    at = 0
    while word := WORD.search(text, at):
        first, last = (
            text.rfind("\n", at, word.start()) + 1 or at,
            text.find("\n", word.start()) + 1 or len(text),
        )
        yield text[at:first], False
        yield text[first:last], True
        at = last
    yield text[at:], False


def _pairs(text: str) -> NDArray[Any]:
    plain = text.replace("->", " ")
    if "-" in plain:
        plain = re.sub(r"-(?!\d)|(?<=\d)-", " ", plain)
    digits = plain.encode().translate(DIGITS_ALONE)
    numbers = (
        np.empty(0, np.int64) if digits.isspace() or not digits else np.fromstring(digits, np.int64, sep=" ")
    )
    marked = max(map(text.count, "([r"))
    tidy = not WORD.search(text) and ":" not in text and not ("." in text and re.search(r"\d\.", text))
    if tidy and len(numbers) % 2 == 0 and (not marked or 0 <= marked - len(numbers) // 2 <= 1):
        return numbers.reshape(-1, 2)
    pairs = [[number[:18] for number in match if number] for match in PAIR.findall(text)]
    if not pairs:
        alone = r"(?m)^[ \t]*(-?\d+)[ \t,;]+(-?\d+)[ \t,;.]*$"
        pairs = [[row[:18], col[:18]] for row, col in BARE_PAIR.findall(text) or re.findall(alone, text)]
    return np.array(pairs, np.int64).reshape(-1, 2)


def _gather(found: list[tuple[str, NDArray[Any]]], placed: bool) -> Listed | None:
    """Join the lines that have the same label, and choose the group that is called a route, else the longest.

    So `Start: (1, 1)` stays apart from the route, and `Step 7: (1, 2)` joins the other steps.
    """
    groups: dict[str, list[int]] = defaultdict(list)
    labels, current = (
        [" ".join(re.findall("[a-z]+", re.sub(WAYS, "", label[-200:]))) for label, _ in found],
        "",
    )
    for place, (label, (_, items)) in enumerate(zip(labels, found, strict=True)):
        if len(items):
            lines = groups[label or current]
            if (
                label
                and lines
                and len(items) > 2
                and (not placed or (items[0] == found[lines[0]][1][0]).all())
            ):
                lines.clear()  # a second search has printed its route
            lines.append(place)
        if label:  # bare lines go on with a heading, or with a list that was too long for one line
            heading = not len(items) and (ROUTE_LABEL.search(label) or SIDE_LABEL.search(label))
            current = label if len(items) > 1 or heading else ""

    def rank(label: str) -> tuple[bool, bool, int]:
        length = sum(len(found[place][1]) for place in groups[label])
        return (
            length > 1 and bool(ROUTE_LABEL.search(label)),
            length > 2 and not SIDE_LABEL.search(label),
            length,
        )

    if not groups:
        return None
    label = max(groups, key=rank)
    parts = [found[place][1] for place in groups[label]]
    if (
        placed
        and len(parts) > 1
        and all(len(a) == len(b) == 2 and (a[1] == b[0]).all() for a, b in pairwise(parts))
    ):
        parts = [parts[0], *(part[1:] for part in parts[1:])]  # each line is `from a to b`
    # A story may begin `Start at (1, 1)` and end `Found the exit at (3, 1)`.
    singles = [
        (place, labels[place], items) for place, (_, items) in enumerate(found) if placed and len(items) == 1
    ]
    for place, words, items in singles if len(parts[0]) == 1 else ():
        if place < groups[label][0] and re.search("start|begin", words) and (items != parts[0][0]).any():
            parts.insert(0, items)
        if (
            place > groups[label][-1]
            and re.search("found|reach|arriv", words)
            and (items != parts[-1][-1]).any()
        ):
            parts.append(items)
    return Listed(
        np.concatenate(parts), bool(SIDE_LABEL.search(label)) and not rank(label)[0], label.endswith(" to")
    )

"""Routes that a program spelled out, as positions or as directions, among lines of prose."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import NDArray

NO_ROUTE = re.compile(
    r"\bno[ -](\w+ ){0,2}(path|route|solution|way|exit)|unsolvable|insoluble|impossible|unreachable"
    r"|(not|n't)\b[\w ]{0,20}\b(solvable|solved?|reach\w*|exists?|found|find|possible)\b"
)
ROUTE_LABEL = re.compile("path|route|solution|moves|directions")
PAIR = re.compile(
    r"[(\[{<]\s*(?:row\W?\s*)?(-?\d+)\s*[,; ]\s*(?:col\w*\W?\s*)?(-?\d+)\s*[)\]}>]"
    r"|\br(?:ow\W{0,2})?(-?\d+)\W*c(?:ol[a-z]*\W{0,2})?(-?\d+)"
)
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
JOINERS = r"""[\s,;>→=.'"\[\](){}-]"""


def claims_no_route(text: str) -> bool:
    return any(NO_ROUTE.search(line[:300]) for line, worded in _stretches(text) if worded)


def positions(text: str) -> NDArray[Any] | None:
    """The positions that make up the route in a lower-case text, if any do."""
    found = []
    for stretch, worded in _stretches(text):
        label = ""
        if worded:
            opening = re.search(r"[(\[{<][\s(\[]*(-?\d|row)|\br(ow\W{0,2})?-?\d", stretch)
            at = opening.start() if opening else stretch.rfind(":") + 1
            label, stretch = stretch[:at], stretch[at:]
        found.append((label, _pairs(stretch), "(" in stretch or "[" in stretch))
    # Beside positions in brackets, bare numbers are something else, such as the size.
    bracketed = any(len(pairs) > 2 * bool(label) and brackets for label, pairs, brackets in found)
    return _gather(
        (label, pairs if brackets or not bracketed else pairs[:0]) for label, pairs, brackets in found
    )


def directions(text: str, diagonal: bool) -> NDArray[Any] | None:
    """The steps that make up the route in a lower-case text, if any do."""
    if re.search("[↑↓←]", text):
        text = text.translate(str.maketrans("↑↓←→", "udlr"))
    bare = not text.strip("nesw \n") or not text.strip("udlr \n")
    found = []
    for line in [text.strip()] if bare else text.splitlines():
        label, _, rest = line.rpartition(":")
        if lead := not label and re.match(
            r"\s*(\d+[.)]|go|going|move|moving|step|.{0,40}\b(is|was))\s", rest
        ):
            label, rest = lead[0], rest[lead.end() :]
        found.append((label, _steps(rest, diagonal)))
    return _gather(found)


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
    if not pairs and not WORD.search(text):
        pairs = re.findall(r"(?m)^\W*?(-?\d{1,18})[ \t,;]+(-?\d{1,18})\W*?$", text)
    return np.array(pairs, np.int64).reshape(-1, 2)


def _gather(found: Iterable[tuple[str, NDArray[Any]]]) -> NDArray[Any] | None:
    """Join the lines that have the same label, and choose the group that is called a route, else the longest.

    So `Start: (1, 1)` stays apart from the route, and `Step 7: (1, 2)` joins the other steps.
    """
    groups, current = defaultdict(list), ""
    for label, items in found:
        label = " ".join(re.findall("[a-z]+", label[-200:]))
        if len(items):
            groups[label or current].append(items)
        if label:  # bare lines go on with a heading, or with a list that was too long for one line
            current = label if len(items) > 1 or (ROUTE_LABEL.search(label) and not len(items)) else ""
    routes = {label: np.concatenate(parts) for label, parts in groups.items()}
    chosen = max(
        routes,
        key=lambda label: (bool(ROUTE_LABEL.search(label)) and len(routes[label]) > 2, len(routes[label])),
        default=None,
    )
    return None if chosen is None else routes[chosen]

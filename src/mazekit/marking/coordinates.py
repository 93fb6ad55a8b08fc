"""The lists of positions in a program's output.

`phrases` cuts the text at its words, `gather` joins the phrases that belong together, and `lists` gives each
list as the walk that it spells, in the program's own numbers.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from mazekit.marking.candidate import Candidate, Walk
from mazekit.marking.convention import Convention
from mazekit.marking.labels import COLUMN_FIRST, WORD, Role, heading_of, label_of, role_of
from mazekit.marking.notation import FROM_START, TO_GOAL, Stretch, table_in
from mazekit.model.cells import require_ends

if TYPE_CHECKING:
    from mazekit.model.maze import Maze

WORDS = re.compile(f"({WORD.pattern})")
LIST_BREAK = re.compile(r"\n(?=\[[(\[]|\n)")  # before a whole list, or a blank line
WAYS = re.compile(r"\b(?:north|south|east|west|up|down|left|right|[newudlr]|s(?!$))\b ?")
JOINERS = {"to", "then", "and", "s"}
ARRIVED = re.compile("found|reach|arriv|finished|ends? at")
BACKWARDS = re.compile(r"revers|backwards|(?:goal|end|exit|finish) (?:back )?to (?:the )?(?:start|entrance)")


@dataclass
class Phrase:
    """Positions, with the words in front of them."""

    label: str
    parts: list[Walk]  # one for each phrase that has been joined to it
    text: str  # from the last word before them to the next
    joined: bool  # whether the phrase before is on the same line
    lines: int
    sequel: Phrase | None = None  # a lone position that comes next

    @property
    def role(self) -> Role:
        return role_of(self.label)

    @property
    def lone(self) -> bool:
        return len(self.parts) == len(self.parts[0]) == 1

    @property
    def width(self) -> int:
        """How many numbers each position has."""
        return len(self.parts[0][0])


def phrases(stretches: list[Stretch]) -> Iterator[Phrase]:
    """Each run of positions. A label is the words since the last run, or else the heading above.

    >>> found = phrases([Stretch("Start: (0, 0)", True), Stretch("Path:", True), Stretch("0 0\\n0 1", False)])
    >>> [(phrase.label, phrase.parts[0].tolist()) for phrase in found]
    [('start', [[0, 0]]), ('path', [[0, 0], [0, 1]])]
    """
    heading = ""
    for stretch, worded in stretches:
        words, found = "", False
        for piece in WORDS.split(stretch) if worded else LIST_BREAK.split(stretch):
            table = table_in(piece)
            if table is None:
                words += piece
                continue
            label = WAYS.sub("", label_of(words)).strip()
            label = "" if found and JOINERS.issuperset(label.split()) else label
            yield Phrase(label or heading, [table], piece, found and worded, piece.strip().count("\n") + 1)
            words, heading, found = "", "", True
        heading = "" if found else heading_of(stretch)


def gather(found: Iterator[Phrase]) -> list[Phrase]:
    """Join a list that was wrapped, and the lines that tell one story, as "Step 7: (1, 2)" does."""
    gathered: list[Phrase] = []
    stories: dict[str, Phrase] = {}
    last = story = None
    for phrase in found:
        home = phrase
        if not phrase.label:
            home = last if last and _goes_on(last, phrase) else phrase
        elif phrase.role is Role.MOVE:  # a step back belongs to whichever story is being told
            home = story = story if story and "back" in phrase.label else stories.setdefault("move", phrase)
        elif phrase.lone:
            home = stories.setdefault(phrase.label, phrase)
            story = story if home is phrase else home
        if home is not phrase and home.width == phrase.width:
            home.parts += phrase.parts
            home.lines, home.sequel, last = home.lines + phrase.lines, None, home
            continue
        if last and phrase.lone:
            last.sequel = phrase
        gathered.append(phrase)
        last = phrase
    return gathered


def _goes_on(before: Phrase, after: Phrase) -> bool:
    """Whether a phrase with no label carries on from the end of the list before it."""
    if after.joined or before.width != after.width:
        return after.joined
    first, last, following = before.parts[0][0], before.parts[-1][-1], after.parts[0][0]
    printed_again = not after.lone and _gap(first, following) == 0
    is_whole = after.text.lstrip().startswith(("[(", "[["))
    if before.role in (Role.END, Role.LOG, Role.EXPECTED) or is_whole or printed_again:
        return False
    wrapped = before.role is Role.ROUTE and not before.lone and not after.lone
    return wrapped or _gap(last, following) == 1


def lists(stretches: list[Stretch], maze: Maze) -> Iterator[Candidate]:
    """Each list of positions."""
    gathered = [phrase for phrase in gather(phrases(stretches)) if phrase.width >= len(maze.shape)]
    endings = {phrase.label: phrase.parts[-1][-1] for phrase in gathered if phrase.label and not phrase.lone}
    for phrase in gathered:
        table, role = np.concatenate(phrase.parts), phrase.role
        # Of several lists under one label, those that end elsewhere than the last are a search's progress.
        superseded = not np.array_equal(table[-1], endings.get(phrase.label, table[-1]))
        told_in_other_words = role is Role.OTHER and phrase.lines > 2
        # A path may be cut short with dots, or have some other word for its first position: "A -> (1, 2)".
        abridged = "..." in phrase.text.rstrip(".") or phrase.text.startswith((" ->", "->"))
        if superseded or told_in_other_words or abridged or phrase.width > len(maze.shape):
            role = Role.LOG
        for walk in _walks(table, phrase, maze.shape):
            if len(walk) > 2 and _are_steps(walk[:3]) and _are_steps(walk):
                yield Candidate("directions", role, [np.vstack([require_ends(maze)[0], walk]).cumsum(axis=0)])
            else:
                yield _candidate(walk, role, phrase)


def _are_steps(table: Walk) -> bool:
    """Whether each row is like (0, -1). As positions, no two of those are neighbours."""
    return bool((np.abs(table).sum(axis=1) == 1).all())


def _walks(table: Walk, phrase: Phrase, shape: tuple[int, ...]) -> list[Walk]:
    """The positions in a list's numbers, in order: several walks if it is printed more than once."""
    if table.shape[1] > len(shape):
        table = _columns(table, len(shape))
    if len(table) > 2 and sorted(table[0]) == sorted(shape) and _gap(*table[:2]) > 1:  # the maze's size
        table = table[1:]
    if "<-" in phrase.text or "←" in phrase.text:
        table = table[::-1]
    in_pairs = len(table) % 2 == 0 and len(table) >= (4 if phrase.lines > 1 else 6)
    if in_pairs and (table[1:-1:2] == table[2::2]).all():  # each is "from a to b"
        table = np.vstack([table[:1], table[1::2]])
    again = np.flatnonzero((table[1:, 0] == table[0, 0]) & (table[:-1, 0] == table[-1, 0])) + 1
    if not len(again) or _gap(table[0], table[-1]) <= 1:
        return [table]
    return np.split(table, again[((table[again] == table[0]) & (table[again - 1] == table[-1])).all(axis=1)])


def _candidate(walk: Walk, role: Role, phrase: Phrase) -> Candidate:
    readings, doubts = [walk], list[Walk]()
    if BACKWARDS.search(phrase.label):
        readings.append(walk[::-1])
    if re.search(COLUMN_FIRST, phrase.label):  # the first reading stays, as --xy will swap that one
        readings += [Convention(xy=True).read(each) for each in readings]
    sequel = phrase.sequel
    if sequel and phrase.role is not Role.ROUTE and sequel.width == walk.shape[1]:
        end = sequel.parts[0][0]
        if ARRIVED.search(sequel.label) or (sequel.role is Role.END and phrase.role is Role.START):
            readings.append(np.vstack([walk, end]))
        elif sequel.role is Role.END:
            doubts.append(np.vstack([walk, end]))
    if phrase.lines > 1 and len(walk) > 2:
        # A growing list starts again, and a line at either end may be other numbers.
        again = np.flatnonzero((walk == walk[0]).all(axis=1))[-1]
        doubts += [walk[again:]] if again else []
        doubts += [walk[1:]] if _gap(*walk[:2]) > 1 else []
        doubts += [walk[:-1]] if _gap(*walk[-2:]) > 1 else []
    from_start = role is Role.MOVE or FROM_START in phrase.text
    return Candidate(
        "positions", role, readings, doubts, from_start=from_start, to_goal=TO_GOAL in phrase.text
    )


def _gap(one: Walk, other: Walk) -> int:
    return int(np.abs(one - other).max())


def _columns(table: Walk, wanted: int) -> Walk:
    """The positions in rows of too many numbers: all in one row, after a step's number, or in front."""
    if len(table) == 1 and table.size % wanted == 0:
        return table.reshape(-1, wanted)
    after_number = table[:, 1 : wanted + 1]
    numbered = (np.diff(table[:, 0]) == 1).all() and np.diff(after_number, axis=0).any(axis=1).all()
    return after_number if numbered else table[:, :wanted]

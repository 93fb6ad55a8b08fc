"""Where a list of directions leads. A move is one letter, so that a list of any length is one string."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from mazekit.judge.tokens import COUNT, MOVE, Token
from mazekit.model.cells import floor_cell, require_ends

if TYPE_CHECKING:
    from mazekit.judge.rules import Walk
    from mazekit.model.maze import Maze

# The diagonals have no letters of their own, and borrow four in lower case.
DIAGONALS = {"NE": "p", "SE": "q", "SW": "r", "NW": "s", "UR": "p", "DR": "q", "DL": "r", "UL": "s"}
DIAGONAL_SIDES = {"p": "NE", "q": "SE", "r": "SW", "s": "NW"}
NAMES = {name: name[0].upper() for name in ["north", "south", "up", "down", "east", "west", "left", "right"]}
NAMES |= {"forward": "F", "straight": "F", "around": "B"}
BY_COMPASS = str.maketrans("URDL", "NESW")
QUARTER_TURNS = {"F": 0, "R": 1, "B": 2, "L": 3}
STEPS = np.zeros((128, 2), np.int8)
STEPS[list(b"NESWpqrs")] = (-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)
COUNTED = r"(?P<count>\d+) (?P<move>[^\d ])", r"(?P<move>[^\d ]) (?P<count>\d+)"
LAPS = 10  # of the whole maze that counts may ask for: a few characters must not fill the memory


def spellings(tokens: list[Token], diagonal: bool, cells: int) -> Iterator[str]:
    """The moves of a list, by each meaning that its numbers can have: counts before or after, or a length.

    >>> from mazekit.judge.tokens import tokenize
    >>> list(spellings(tokenize("2E 3 south"), False, 9)), list(spellings(tokenize("EES (3)"), False, 9))
    (['EESSS'], ['EES', 'EESSS'])
    """
    words = [_initials(text) if kind == MOVE else text for kind, text in tokens if kind in MOVE + COUNT]
    moves = [word for word in words if word.isalpha()]
    counts = [abs(int(word[:12])) for word in words if not word.isalpha()]
    # In 2E3SW, the W has only lost its count of 1.
    may_be_diagonal = diagonal or (len(moves) > 1 and not counts)
    if may_be_diagonal and all(len(move) == 1 or move in DIAGONALS for move in set(moves)):
        words = [DIAGONALS.get(word, word) for word in words]
    letters = "".join(filter(str.isalpha, words))
    is_length = len(counts) == 1 and counts[0] - len(letters) in (0, 1) and not words[-1].isalpha()
    if not counts or (is_length and len(letters) > 1):
        yield letters
    for counted in COUNTED if 0 < sum(counts) <= LAPS * cells else ():
        spelled = re.sub(counted, lambda match: match["move"] * int(match["count"][:12]), " ".join(words))
        if spelled.replace(" ", "").isalpha():
            yield spelled.replace(" ", "")


def _initials(move: str) -> str:
    name = move.lower()
    if name in NAMES:
        return NAMES[name]
    halves = [NAMES[half] for half in NAMES if half in name[:10]]  # as in "southeast"
    return DIAGONALS.get("".join(halves), "") or move.upper()


def is_turning(letters: str) -> bool:
    return "F" in letters or "B" in letters


def walks(maze: Maze, letters: str) -> list[Walk]:
    """Where some moves lead from the start, walls or no walls. Forward and turn may begin in any heading."""
    if not is_turning(letters):
        used = set(letters)
        # In "S down down E", two of the letters are the ends. Only stairs go with the compass.
        mixed = used & set("NESW") and used & set("UDLR" if len(maze.shape) == 2 else "LR")
        return [] if mixed else [_walk(maze, letters)]
    if not set(letters) <= set(QUARTER_TURNS):
        return []
    turned = accumulate(QUARTER_TURNS[letter] for letter in letters)
    headings = [turns for turns, letter in zip(turned, letters, strict=True) if letter == "F"]
    return [_walk(maze, "".join("NESW"[(first + turns) % 4] for turns in headings)) for first in range(4)]


def _walk(maze: Maze, letters: str) -> Walk:
    start, layout = require_ends(maze)[0], maze.layout
    if len(maze.shape) == 2 or "L" in letters or "R" in letters:  # else up and down are stairs
        letters = letters.translate(BY_COMPASS)
    if layout.on_grid:
        return np.vstack([start, STEPS[np.frombuffer(letters.encode(), np.uint8)]]).cumsum(axis=0)
    cells = [floor_cell(maze, start)]
    for letter in letters:
        side = DIAGONAL_SIDES.get(letter, letter)
        beyond = layout.neighbours(cells[-1:])[0, layout.sides.index(side)] if side in layout.sides else 0
        if not beyond:
            return np.vstack([maze.layout.positions(cells), np.full(len(start), -1)])
        cells.append(beyond)
    return maze.layout.positions(cells)

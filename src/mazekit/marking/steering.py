"""Where a list of directions leads. A move is one letter, so that a list of any length is one string."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from mazekit.model.cells import floor_cell, require_ends

if TYPE_CHECKING:
    from mazekit.marking.candidate import Walk
    from mazekit.model.maze import Maze

# The diagonals have no letters of their own, and borrow four in lower case.
SLANTS = {"NE": "p", "SE": "q", "SW": "r", "NW": "s", "UR": "p", "DR": "q", "DL": "r", "UL": "s"}
SLANTED_SIDES = {"p": "NE", "q": "SE", "r": "SW", "s": "NW"}
BY_COMPASS = str.maketrans("URDL", "NESW")
QUARTER_TURNS = {"F": 0, "R": 1, "B": 2, "L": 3}
STEPS = np.zeros((128, 2), np.int8)
STEPS[list(b"NESWpqrs")] = (-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)
COUNTS = r"(?P<count>\d+) (?P<move>[^\d ])", r"(?P<move>[^\d ]) (?P<count>\d+)"
LAPS = 10  # of the whole maze that counts may ask for: a few characters must not fill the memory


def spellings(words: list[str], diagonal: bool, cells: int) -> Iterator[str]:
    """The moves, by every meaning that the numbers among them can have.

    >>> list(spellings(["2", "E", "3", "S"], False, 9)), list(spellings(["EES", "3"], False, 9))
    (['EESSS'], ['EES', 'EESSS'])
    """
    moves = [word for word in words if word.isalpha()]
    numbers = [int(word[:12]) for word in words if word.isdigit()]
    may_slant = diagonal or (len(moves) > 1 and not numbers)  # in 2E3SW, the W has only lost its count of 1
    if may_slant and all(len(move) == 1 or move in SLANTS for move in set(moves)):
        words, moves = [SLANTS.get(word, word) for word in words], [SLANTS.get(move, move) for move in moves]
    letters = "".join(moves)
    if not numbers or _number_the_steps(numbers, moves) or _give_the_length(numbers, moves, words):
        yield letters
    for counted in COUNTS if 0 < sum(numbers) <= LAPS * cells else ():
        spelled = re.sub(counted, lambda match: match["move"] * int(match["count"]), " ".join(words))
        if not re.search(r"\d", spelled):
            yield spelled.replace(" ", "")


def _number_the_steps(numbers: list[int], moves: list[str]) -> bool:
    first = min(numbers[0], 1)
    return len(moves) > 2 and numbers == list(range(first, first + len(moves)))


def _give_the_length(numbers: list[int], moves: list[str], words: list[str]) -> bool:
    """Whether one number, before or after all the moves, counts them or their cells."""
    length = sum(map(len, moves))
    apart = len(numbers) == 1 and words[0].isalpha() != words[-1].isalpha()
    is_clear = length > 2 or length > len(moves)  # unlike "E S2"
    return apart and is_clear and numbers[0] in (length, length + 1)


def walks(maze: Maze, letters: str) -> list[Walk]:
    """Where some moves lead from the start, walls or no walls. Forward and turn may begin in any heading."""
    if "F" not in letters and "B" not in letters:
        return [_walk(maze, letters)]
    if not set(letters) <= set(QUARTER_TURNS):
        return []
    turned = accumulate(QUARTER_TURNS[letter] for letter in letters)
    headings = [turns for turns, letter in zip(turned, letters, strict=True) if letter == "F"]
    return [_walk(maze, "".join("NESW"[(first + turns) % 4] for turns in headings)) for first in range(4)]


def _walk(maze: Maze, letters: str) -> Walk:
    start, layout = require_ends(maze)[0], maze.layout
    if layout.floors == 1 or "L" in letters or "R" in letters:  # else up and down are stairs
        letters = letters.translate(BY_COMPASS)
    if layout.on_grid:
        return np.vstack([start, STEPS[np.frombuffer(letters.encode(), np.uint8)]]).cumsum(axis=0)
    cells = [floor_cell(maze, start)]
    for letter in letters:
        side = SLANTED_SIDES.get(letter, letter)
        beyond = layout.neighbours(cells[-1:])[0, layout.sides.index(side)] if side in layout.sides else 0
        if not beyond:
            return np.vstack([maze.layout.positions(cells), np.full(len(start), -1)])
        cells.append(beyond)
    return maze.layout.positions(cells)

"""The dots that show how hard a puzzle is."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from mazekit.drawing import symbols
from mazekit.drawing.shapes import Curve, Shape
from mazekit.drawing.theme import State
from mazekit.generation.statistics import stats

if TYPE_CHECKING:
    from mazekit.model.maze import Maze

LEVELS = 5
DOT_SPACING = 12  # points
DOT_OUTLINE = 0.07  # of that spacing


class DifficultyScale:
    """Equal bands of difficulty, from the easiest of some mazes to the hardest."""

    def __init__(self, mazes: Iterable[Maze]) -> None:
        scores = [_score(maze) for maze in mazes]
        self._easiest, self._band = min(scores), (max(scores) - min(scores)) / LEVELS

    def level(self, maze: Maze) -> int:
        """From 1 to the number of levels."""
        bands = (_score(maze) - self._easiest) / self._band if self._band else 0
        return min(max(1 + int(bands), 1), LEVELS)


def _score(maze: Maze) -> float:
    """Difficulty grows with a maze's area, so its root grows evenly through a book, as the sides do."""
    return math.sqrt(stats(maze).difficulty or 0)


@cache
def dots(filled: int) -> list[Shape]:
    """A row of dots about (0, 0), of which so many are filled."""
    places = np.arange(LEVELS) - (LEVELS - 1) / 2
    return [
        Curve(State.WALL, symbols.placed(symbols.DISC, places[:filled])),
        Curve(State.WALL, symbols.placed(symbols.DISC, places), DOT_OUTLINE),
    ]

"""What every way of reading a picture gives, and the check that each must pass."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit.model.maze import Maze
from mazekit.search.solve import solve
from mazekit.vision.morphology import Mask, label

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.detection import Stage
    from mazekit.model.positions import Position

OPENING = "an opening"
TWO_PARTS = 0.8  # a maze has "no route" only if the two sides have this share of its floor between them
BLOCKED = "no way through the maze can be seen; clear what bars it, such as a drawn route, a word or a bridge"


class Unclear(Exception):
    """Why a reading gives no answer, and which stage gave up."""

    def __init__(self, cause: str, stage: Stage = "route") -> None:
        super().__init__(cause)
        self.stage = stage


class End(NamedTuple):
    """A start or a goal, or a place that may be one."""

    place: Position
    origin: str = ""  # in words; empty if the user gave it
    hue: str = ""  # "green", "red", or empty for any other


@dataclass(frozen=True)
class Reading:
    """The maze in a picture. Its masks and ends count in blocks of `step` pixels each way."""

    walls: Mask
    inside: Mask  # all that lies within the outline, with the walls
    floor: Mask  # where a route may go
    wall: str  # what was taken for wall, in words
    step: int = 1
    ends: tuple[End, ...] = ()  # the start, then the goals
    doubt: Unclear | None = None  # why there are no ends
    candidates: tuple[End, ...] = ()


def verify(walls: Mask, ink: Mask, ends: list[Position], share: float = TWO_PARTS) -> NDArray[np.int32]:
    """The route between these ends. Raise `Unclear` unless it keeps off the ink, or there is surely none.

    `ink` is all that may be wall, with whatever the reading took for a frame, clutter or a guide line.
    There is surely no route if the ends can reach `share` of the floor between them.
    """
    route = solve(Maze(walls, ends[0], ends[1:])).path
    if ink[tuple(route.T)].any():
        raise Unclear("the way through crosses something that may be a wall; if it is not, erase it")
    # Floor in many parts comes of bridges, or of lines that are no walls.
    if not len(route) and reached(~walls, ends) < share:
        raise Unclear(BLOCKED)
    return route


def reached(floor: Mask, ends: list[Position]) -> float:
    """The share of the floor that can be reached from one end or another."""
    regions, _ = label(floor)
    return float(np.isin(regions[floor], regions[tuple(np.transpose(ends))]).mean())

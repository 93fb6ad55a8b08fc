"""Finding the answer in all that a program printed."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.marking import drawn, spelled

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.maze import Maze

CONVINCING = 3  # fewer positions or steps than this may be prose: the start and the goal, say


@dataclass(frozen=True)
class Answer:
    """A route in one of three forms, the claim that there is none, or both."""

    denies: bool = False
    positions: NDArray[Any] | None = None
    steps: NDArray[Any] | None = None
    marks: NDArray[np.bool_] | None = None

    @property
    def offers(self) -> bool:
        return any(form is not None for form in (self.positions, self.steps, self.marks))

    @classmethod
    def of(cls, text: str, maze: Maze, diagonal: bool, mark: str | None) -> Answer:
        text = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", text).removeprefix("\ufeff")  # colours
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if '"path"' in text:
            return cls(positions=_reported(text))
        marks, text = drawn.marked(maze, text, mark)
        text = text.lower()
        denies, positions = spelled.claims_no_route(text), spelled.positions(text)
        if positions is not None and len(positions) >= CONVINCING:
            return cls(denies, positions)
        steps = spelled.directions(text, diagonal)
        if steps is not None and (len(steps) >= CONVINCING or (marks is None and not denies)):
            return cls(denies, steps=steps)
        if marks is not None or denies:
            return cls(denies, marks=marks)
        if positions is None:
            raise MazeError(
                "no route can be found in it: give directions (NESW), positions ((1, 2), (1, 3)), "
                'the maze with the route drawn in, or "no path"'
            )
        return cls(positions=positions)


def _reported(text: str) -> NDArray[Any]:
    try:
        return as_path(json.JSONDecoder().raw_decode(text, text.index("{"))[0]["path"])
    except (ValueError, KeyError, RecursionError) as error:
        raise MazeError('its JSON should be an object with a "path" of [row, col] pairs: mend it') from error


def as_path(route: Any) -> NDArray[Any]:
    try:
        path = np.asarray([] if route is None else route)
    except ValueError:
        path = np.zeros(1)
    if path.size and (path.dtype.kind not in "iu" or path.shape[1:] != (2,)):
        raise MazeError("a route is text, or a list of (row, col) pairs of whole numbers")
    return path.astype(np.int64, copy=False).reshape(-1, 2)

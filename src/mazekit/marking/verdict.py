"""What the judge says of an answer."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from mazekit.model.trace import Step, Trace

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.drawing.scene import Scene
    from mazekit.model.maze import Maze
    from mazekit.model.positions import Position

Outcome = Literal["passed", "wrong", "unreadable"]

NOWHERE = np.empty((0, 2), np.int32)


@dataclass(frozen=True, eq=False)
class Verdict:
    """Whether a route passes, and why. It is true if it does."""

    outcome: Outcome
    reason: str
    moves: int | None = None
    shortest: int | None = None  # the moves of a cheapest route, if there is one
    step: int | None = None  # the first wrong one, from 1; 0 if the route begins in the wrong place
    spot: Position | None = None  # where it goes wrong
    path: NDArray[Any] = field(default_factory=lambda: NOWHERE, repr=False)  # as far as it is legal

    @property
    def ok(self) -> bool:
        return self.outcome == "passed"

    def __bool__(self) -> bool:
        return self.ok

    def cell(self, maze: Maze) -> int:
        """Where to draw the fault: at its spot, or as near as the grid allows."""
        nearest = np.clip(self.spot or 0, 0, np.array(maze.shape) - 1)
        last = self.path[-1] if len(self.path) else maze.start
        return maze.layout.cell(tuple(nearest.tolist())) or int(maze.layout.cells(np.array(last))[0])

    def scene(self, maze: Maze) -> Scene:
        """The route as far as it is legal, and its fault."""
        from mazekit.drawing.scene import Scene
        from mazekit.drawing.theme import State

        scene = Scene(maze, self.path)
        if self.spot:
            scene.states[self.cell(maze)] = State.FAULT
        return scene

    def trace(self, maze: Maze) -> Trace:
        """The walk up to the fault, to be watched."""
        cells, steps, route = maze.layout.cells(self.path).tolist(), [], [0, 0]
        for cell in cells:
            steps.append(Step.BACKTRACK if cell == route[-2] else Step.ADVANCE)
            route[-1:] = [] if cell == route[-2] else [route[-1], cell]
        if self.spot:
            steps.append(Step.FAULT)
            cells.append(self.cell(maze))
        return Trace(
            maze,
            np.array(steps, np.uint8),
            np.array(cells, np.int32),
            maze.layout.positions(route[2:]),
            self.reason,
        )

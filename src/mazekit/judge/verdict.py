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
    """Whether an answer passes, and why. It is true if it does.

    Attributes
    ----------
    outcome : {"passed", "wrong", "unreadable"}
        An unreadable answer is neither right nor wrong: it could not be judged.
    reason : str
        Why, as the rest of a sentence.
    moves, shortest : int or None
        The moves of the answer, and of a shortest route if there is one.
    step : int or None
        The first wrong step, from 1. It is 0 if the route begins in the wrong place.
    spot : tuple of int or None
        The position at which the route goes wrong.
    path : ndarray
        The route, as far as it is legal.
    missed : ndarray
        The route that the answer missed, if it claims that there is none.

    Examples
    --------
    >>> from mazekit import check, parse
    >>> verdict = check(parse("S.#\\n#.E"), "EE")
    >>> verdict.ok, verdict.step, verdict.spot
    (False, 2, (0, 2))
    """

    outcome: Outcome
    reason: str
    moves: int | None = None
    shortest: int | None = None
    step: int | None = None
    spot: Position | None = None
    path: NDArray[Any] = field(default_factory=lambda: NOWHERE, repr=False)
    missed: NDArray[Any] = field(default_factory=lambda: NOWHERE, repr=False)

    @property
    def ok(self) -> bool:
        """Whether the answer passed."""
        return self.outcome == "passed"

    def __bool__(self) -> bool:
        return self.ok

    def _fault_cell(self, maze: Maze) -> int:
        """Where to draw the fault: at its spot, or as near as the grid allows."""
        nearest = np.clip(self.spot or 0, 0, np.array(maze.shape) - 1)
        last = self.path[-1] if len(self.path) else maze.start
        return maze.layout.cell(tuple(nearest.tolist())) or int(maze.layout.cells(np.array(last))[0])

    def scene(self, maze: Maze) -> Scene:
        """The route as far as it is legal, and its fault; or the route that the answer missed.

        Parameters
        ----------
        maze : Maze
            The maze that was judged.

        Returns
        -------
        Scene
        """
        from mazekit.drawing.scene import Scene
        from mazekit.drawing.theme import State

        scene = Scene(maze, self.missed if len(self.missed) else self.path)
        if self.spot:
            scene.states[self._fault_cell(maze)] = State.FAULT
        return scene

    def trace(self, maze: Maze) -> Trace:
        """The walk up to the fault, to be watched.

        Parameters
        ----------
        maze : Maze
            The maze that was judged.

        Returns
        -------
        Trace
        """
        cells, steps, route = maze.layout.cells(self.path).tolist(), [], [0, 0]
        for cell in cells:
            steps.append(Step.BACKTRACK if cell == route[-2] else Step.ADVANCE)
            route[-1:] = [] if cell == route[-2] else [route[-1], cell]
        if self.spot:
            steps.append(Step.FAULT)
            cells.append(self._fault_cell(maze))
        return Trace(
            maze,
            np.array(steps, np.uint8),
            np.array(cells, np.int32),
            maze.layout.positions(route[2:]),
            self.reason,
        )

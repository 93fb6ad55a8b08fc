"""Walking a maze with the arrow keys."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit._util.text import count
from mazekit.drawing.scene import NO_CELLS, Scene
from mazekit.drawing.theme import State
from mazekit.model.cells import floor_cell, require_ends
from mazekit.viewers.player import Pane, Presentation

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze
    from mazekit.model.positions import Position

# A way on the page is a complex number, x + yj, with y down.
DIRECTIONS = {"up": -1j, "left": -1, "down": 1j, "right": 1}
DIRECTIONS |= dict(zip("wasd", DIRECTIONS.values(), strict=True))
DIRECTIONS |= {
    "7": -1 - 1j,
    "8": -1j,
    "9": 1 - 1j,
    "4": -1,
    "6": 1,
    "1": -1 + 1j,
    "2": 1j,
    "3": 1 + 1j,
}  # a keypad
STAIRS = {"u": "U", "page up": "U", "j": "D", "page down": "D"}
SPREAD = np.radians(50)  # how far a side may lie from a key's way; over 45, so every side has an arrow
HINT = 6  # moves


class Game(Presentation):
    """`way_from` gives a shortest route from any position to the goal.

    An arrow takes the open side that lies its way. Where two do, as above a hexagon, the next arrow chooses.
    """

    def __init__(self, maze: Maze, way_from: Callable[[Position], NDArray[Any]]) -> None:
        self.pane = Pane(Scene(maze))
        super().__init__(self.pane)
        self.keys = "q quit  h hint  arrows move" + ("  u/j up/down stairs" if maze.layout.floors > 1 else "")
        self._bare, self._way_from = self.pane.scene.states.copy(), way_from
        self.position, self.moves, self.hints = require_ends(maze)[0], 0, 0
        self._shortest = len(way_from(self.position)) - 1
        self._shown: NDArray[Any] = NO_CELLS
        self._fork: dict[int, complex] = {}  # the sides to choose from, and their ways
        self._show("Find the way to the goal.")

    @property
    def status(self) -> str:
        if self.over:
            return f"Hooray! You took {count(self.moves, 'move')}; the shortest route takes {self._shortest}."
        return f"moves {self.moves}  hints {self.hints}  {self._message}".strip()

    def press(self, key: str) -> None:
        if self.over:
            return
        sides = self.pane.scene.maze.layout.sides
        if key in ("h", "?"):
            self.hints += 1
            way = self._way_from(self.position)
            self._show("This way." if len(way) else "Alas, there is no route.", way[: HINT + 1])
        elif key in STAIRS and STAIRS[key] in sides:
            self._go(sides.index(STAIRS[key]))
        elif key in DIRECTIONS:
            self._steer(DIRECTIONS[key])

    def _steer(self, way: complex) -> None:
        def off(side_way: complex) -> float:
            return abs(float(np.angle(side_way / way)))

        if self._fork:
            (one, one_way), (other, other_way) = self._fork.items()
            # Only a key that points from one towards the other tells them apart.
            if min(off(one_way - other_way), off(other_way - one_way)) < SPREAD:
                self._go(one if off(one_way) < off(other_way) else other)
                return
        ways = self._open_ways()
        near = sorted((side for side in ways if off(ways[side]) < SPREAD), key=lambda side: off(ways[side]))
        if len(near) > 1 and way in (1, -1, 1j, -1j):
            self._show("Two ways: left or right?" if way.imag else "Two ways: up or down?")
            self._fork = {side: ways[side] for side in near[:2]}
        elif near:
            self._go(near[0])

    def _open_ways(self) -> dict[int, complex]:
        maze, here = self.pane.scene.maze, self.pane.focus
        ways = maze.layout.geometry.directions([here])[0] @ (1, 1j)
        return {
            side: complex(way)
            for side, way in enumerate(ways)
            if way and maze.layout.ahead(maze.grid, here, side)
        }

    def _go(self, side: int) -> None:
        maze = self.pane.scene.maze
        if ahead := maze.layout.ahead(maze.grid, self.pane.focus, side):
            self.position, self.moves = maze.layout.position(ahead), self.moves + 1
            self._show("")

    def _show(self, message: str, hint: NDArray[Any] = NO_CELLS) -> None:
        pane, scene = self.pane, self.pane.scene
        self._message, self._fork = message, {}
        pane.focus, self.over = floor_cell(scene.maze, self.position), self.position in scene.maze.goals
        scene.path = hint.reshape(-1, len(self.position))
        hinted = scene.along(scene.path)
        scene.states[self._shown] = self._bare[self._shown]
        scene.states[hinted[scene.states[hinted] == State.FLOOR]] = State.ROUTE
        scene.states[pane.focus] = State.MOUSE
        pane.invalidate(self._shown)
        self._shown = np.concatenate([hinted, [pane.focus]])
        pane.invalidate(self._shown)

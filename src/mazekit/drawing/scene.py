"""The state of every cell of a maze. Every drawing is made from one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.drawing.theme import HEAT, HEATS, State
from mazekit.model.cells import require_grid
from mazekit.model.maze import Maze

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.solution import Solution

NO_CELLS = np.empty(0, np.int32)


class Scene:
    """A maze and its ends, with a route if one is given. `states` and `counts` are flat, as cells are."""

    def __init__(self, maze: Maze, path: NDArray[Any] = NO_CELLS) -> None:
        self.maze, self.path = maze, path.reshape(-1, len(maze.shape))
        self.states = maze.grid.reshape(-1).copy()
        self.counts: NDArray[np.int32] | None = None  # to write on the cells
        self.smoothed: NDArray[Any] | None = None  # the corners of a line to draw in place of the path's
        if self._walls_are_blocks and 0 < maze.open < maze.shape[0] * maze.shape[1]:
            # What lies outside a shape is paper, so only the blocks that touch a room stay wall.
            floor = np.pad(maze.layout.units(maze.grid) == 0, 1).repeat(2, 0).repeat(2, 1)
            self.blocks[...] &= floor[1:-2, 1:-2] | floor[2:-1, 1:-2] | floor[1:-2, 2:-1] | floor[2:-1, 2:-1]
        if maze.source and maze.source.margin is not None:
            self.blocks[maze.source.margin] = State.FLOOR
        self.states[self.along(self.path)] = State.ROUTE
        self.mark_ends()

    @classmethod
    def of(cls, subject: Maze | Solution | Scene, counts: bool = False) -> Scene:
        """The scene of a maze, or of the end of a search."""
        if isinstance(subject, Scene):
            return subject
        if isinstance(subject, Maze):
            return cls(subject)
        scene: Scene
        if subject.trace is None:
            scene = cls(subject.maze, subject.path)
        else:
            from mazekit.drawing.replay import Replay

            scene = Replay(subject.trace).result()
            scene.count(counts)
        scene.smoothed = subject.smoothed
        return scene

    @classmethod
    def heat_map(cls, maze: Maze, distances: NDArray[np.float64]) -> Scene:
        scene, reached = cls(maze), distances < np.inf
        heat = distances[reached]
        maze.layout.units(scene.states)[reached] = HEAT + heat * ((HEATS - 1) / (heat.max() or 1))
        if scene._walls_are_blocks:  # an open door takes the heat of the room before it
            for blocks in scene.blocks, scene.blocks.T:
                before, door, after = blocks[1::2, 1:-2:2], blocks[1::2, 2:-1:2], blocks[1::2, 3::2]
                np.copyto(door, before, where=(door == State.FLOOR) & (before >= HEAT) & (after >= HEAT))
        scene.mark_ends()
        return scene

    @property
    def line(self) -> NDArray[Any]:
        """The positions that the route's line runs through."""
        return self.path if self.smoothed is None else self.smoothed

    @property
    def grid(self) -> NDArray[np.uint8]:
        """Which cells are wall. It differs from the maze's own only while the maze is being made."""
        return self.maze.grid

    @property
    def blocks(self) -> NDArray[np.uint8]:
        """The states in the shape of the walls, for a maze on the square grid."""
        return self.in_blocks(self.states)

    def in_blocks(self, layer: NDArray[Any]) -> NDArray[Any]:
        return require_grid(self.maze, "an array of blocks").unpadded(layer)

    def block_places(self, cells: NDArray[Any]) -> NDArray[Any]:
        """The row and column of each of these cells among the `blocks`."""
        places: NDArray[Any] = np.column_stack(np.divmod(cells, self.maze.grid.shape[1])) - 1
        return places

    def along(self, path: NDArray[Any]) -> NDArray[np.int32]:
        """The cells of a path, with the doors between its rooms."""
        layout, cells = self.maze.layout, self.maze.layout.cells(path)
        if not layout.has_doors or len(cells) < 2:
            return cells
        return np.concatenate([cells, layout.between(cells[:-1], cells[1:])], dtype=np.int32)

    def mark_ends(self) -> None:
        self.states[self.maze.layout.cells(self.maze.goals)] = State.GOAL
        self.states[self.maze.layout.cells(self.maze.start or ())] = State.START

    @property
    def _walls_are_blocks(self) -> bool:
        """Whether the walls between rooms are blocks of their own, as text and the coarsest pictures show."""
        return self.maze.layout.on_grid and self.maze.layout.has_doors

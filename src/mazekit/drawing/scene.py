"""The state of every cell of a maze. Every drawing is made from one."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.drawing.theme import COST, COSTS, HEAT, HEATS, UNMAPPED, State
from mazekit.model.cells import require_grid
from mazekit.model.maze import Maze

if TYPE_CHECKING:
    from numpy.typing import NDArray

NO_CELLS = np.empty(0, np.int32)
CROP_MARGIN = 5  # cells that are left round what is mapped


class Scene:
    """A maze and its ends, with a route if one is given. `states` and `counts` are flat, as cells are."""

    def __init__(self, maze: Maze, path: NDArray[Any] = NO_CELLS) -> None:
        self.maze, self.path = maze, path.reshape(-1, len(maze.shape))
        self.states = maze.grid.reshape(-1).copy()
        self.counts: NDArray[np.int32] | None = None  # to write on the cells
        self.smoothed: NDArray[Any] | None = None  # the corners of a line to draw in place of the path's
        # Without these signs, the start and the goals are coloured squares.
        self.has_end_signs = maze.thin or not maze.layout.on_grid
        if self._walls_are_blocks and 0 < maze.open < maze.shape[0] * maze.shape[1]:
            # What lies outside a shape is paper, so only the blocks that touch a room stay wall.
            floor = np.pad(maze.layout.units(maze.grid) == 0, 1).repeat(2, 0).repeat(2, 1)
            self.blocks[...] &= floor[1:-2, 1:-2] | floor[2:-1, 1:-2] | floor[1:-2, 2:-1] | floor[2:-1, 2:-1]
        if maze.source and maze.source.margin is not None:
            self.blocks[maze.source.margin] = State.FLOOR
        self.states[self.along(self.path)] = State.ROUTE
        self.mark_ends()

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

    def cropped(self) -> Scene:
        """A robot's map without the unmapped space round it, and with ends large enough to find.

        Any other scene is returned as it is.
        """
        maze = self.maze
        if not (maze.resolution and maze.layout.on_grid) or maze.thin:
            return self
        unmapped = maze.source.unmapped if maze.source else None
        shown = ~(maze.walls if unmapped is None else unmapped) | (self.blocks > State.WALL)
        spans = [np.flatnonzero(shown.any(axis)) if shown.any() else [0] for axis in (1, 0)]
        box = tuple(slice(max(span[0] - CROP_MARGIN, 0), span[-1] + 1 + CROP_MARGIN) for span in spans)
        corner = np.array([side.start for side in box])
        start = None if maze.start is None else maze.start - corner
        goals = [goal - corner for goal in maze.goals]
        part = Scene(Maze(maze.walls[box], start, goals, resolution=maze.resolution), self.path - corner)

        def cut(layer: NDArray[Any]) -> NDArray[Any]:
            whole = np.zeros(part.maze.grid.size, layer.dtype)
            part.in_blocks(whole)[...] = self.in_blocks(layer)[box]
            return whole

        part.states, part.has_end_signs = cut(self.states), True
        part.counts, part.tints = (
            None if layer is None else cut(layer) for layer in (self.counts, self.tints)
        )
        part.smoothed = None if self.smoothed is None else self.smoothed - corner
        return part

    @cached_property
    def tints(self) -> NDArray[np.uint8] | None:
        """The colour of each bare cell, if costs or unmapped space make it other than white or black."""
        maze, costs = self.maze, self.maze.costs
        unmapped = maze.source.unmapped if maze.source else None
        if costs is None and unmapped is None:
            return None
        tints = maze.grid.reshape(-1).copy()
        if unmapped is not None:
            maze.layout.units(tints)[unmapped] = UNMAPPED
        if costs is not None and (floor := costs < np.inf).any():
            # The cheapest floor stays white. The scale is logarithmic, so one costly cell hides no others.
            above = np.log(costs[floor]) - np.log(costs.min())
            levels = np.ceil(above / (above.max() or 1) * COSTS)
            maze.layout.units(tints)[floor] = np.where(levels, COST - 1 + levels, State.FLOOR)
        return tints

    def tinted(self, inks: NDArray[np.uint8], cells: NDArray[Any] | slice = np.s_[:]) -> NDArray[np.uint8]:
        """The colours of these cells, with the `tints` in place of plain floor and wall."""
        if self.tints is None:
            return inks
        return np.where(inks == self.maze.grid.reshape(-1)[cells], self.tints[cells], inks)

    @property
    def is_overlay(self) -> bool:
        """Whether it is drawn over the picture that it was read from, which can show no more than a route."""
        return bool(self.maze.source and self.maze.source.picture) and not (self.states > State.ROUTE).any()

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
        if not layout.thin or len(cells) < 2:
            return cells
        return np.concatenate([cells, layout.between(cells[:-1], cells[1:])], dtype=np.int32)

    def mark_ends(self) -> None:
        self.states[self.maze.layout.cells(self.maze.goals)] = State.GOAL
        self.states[self.maze.layout.cells(self.maze.start or ())] = State.START

    @property
    def _walls_are_blocks(self) -> bool:
        """Whether the walls between rooms are blocks of their own, as text and the coarsest pictures show."""
        return self.maze.layout.on_grid and self.maze.thin

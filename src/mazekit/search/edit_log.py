"""A map that changes, as a maze and the edits since.

A solution knows the map that it was found on, without a copy for each edit: it keeps its place in the list.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from mazekit.model.cells import floor_cell, given_costs

if TYPE_CHECKING:
    from mazekit.model.maze import Maze
    from mazekit.model.positions import PositionLike, PositionsLike

CELLS_AN_EDIT = 16  # with more edits than one in so many cells, a new maze takes less memory than the list


class MapVersion:
    """The map after the first `count` edits. Later versions add to the same two lists."""

    def __init__(self, base: Maze, cells: list[int], costs: list[float]) -> None:
        self.base, self.layout = base, base.layout
        self.cells, self.costs, self.count = cells, costs, len(cells)

    def after(self, cells: list[int], costs: list[float]) -> MapVersion:
        """The next version. Only the latest may be asked for it."""
        if self.count * CELLS_AN_EDIT > self.layout.size:
            return MapVersion(self.maze, cells, costs)
        self.cells += cells
        self.costs += costs
        return MapVersion(self.base, self.cells, self.costs)

    def with_ends(self, start: PositionLike | None, goal: PositionsLike | None) -> Maze:
        return self.maze.with_ends(start, goal)

    @cached_property
    def maze(self) -> Maze:
        """The edited maze. It keeps those of its ends that are still floor."""
        base = self.base
        if not self.count:
            return base
        latest = dict(zip(self.cells[: self.count], self.costs[: self.count], strict=True))
        cells, costs = np.array(list(latest)), np.array(list(latest.values()))
        grid, opened = base.grid.copy(), costs < np.inf
        grid.put(cells, ~opened)
        table = given_costs(base)
        if table is not None or (costs[opened] != 1).any():
            table = np.ones(base.shape) if table is None else table
            table[tuple(base.layout.positions(cells[opened]).T)] = costs[opened]
            if (table[base.layout.units(grid) == 0] == 1).all():
                table = None
        start = base.start if base.start and not grid.item(floor_cell(base, base.start)) else None
        goals = [goal for goal in base.goals if not grid.item(floor_cell(base, goal))]
        # The file's own symbols and pixels no longer show the walls.
        source = base.source and replace(base.source, symbols=None, picture=None, margin=None)
        return base.replace(grid=grid, start=start, goal=goals, costs=table, source=source)

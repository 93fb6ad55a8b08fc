"""A maze as the fast searches see it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazekit.kernels.terrain import Terrain
from mazekit.model.cells import require_blocks
from mazekit.model.moves import Diagonal, moves_of

if TYPE_CHECKING:
    from mazekit.model.maze import Maze


def terrain_of(maze: Maze, diagonal: Diagonal) -> Terrain:
    """The maze as the kernels see it, which it keeps for the next query."""
    moves = moves_of(diagonal)
    terrain: Terrain | None = maze._cache.get(diagonal)
    if terrain is None:
        if diagonal and maze.layout.name != "blocks":
            require_blocks(maze, diagonal=diagonal)
        costs = maze.cost_table
        terrain = maze._cache[diagonal] = Terrain(
            maze.layout, maze.grid, costs.by_cell, costs.min_cost, moves
        )
    return terrain

"""The `auto` algorithm: a cheapest route, by whichever kernel suits the maze."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazekit.kernels import workspace
from mazekit.kernels.terrain import Terrain
from mazekit.model.cells import require_blocks, require_ends
from mazekit.model.moves import Diagonal, moves_of
from mazekit.model.solution import Solution, lazy_solution

if TYPE_CHECKING:
    from mazekit.model.maze import Maze
    from mazekit.model.positions import PositionLike, PositionsLike


def terrain_of(maze: Maze, diagonal: Diagonal) -> Terrain:
    """The maze as the kernels see it, which it keeps for the next query."""
    moves = moves_of(diagonal)
    terrain: Terrain | None = maze._cache.get(moves)
    if terrain is None:
        if diagonal and maze.layout.name != "blocks":
            require_blocks(maze, diagonal=diagonal)
        costs = maze.cost_table
        terrain = maze._cache[moves] = Terrain(maze.layout, maze.grid, costs.by_cell, costs.min_cost, moves)
    return terrain


def cheapest(
    maze: Maze, start: PositionLike | None, goal: PositionsLike | None, diagonal: Diagonal
) -> Solution:
    """A cheapest route between these ends, or for None the maze's own."""
    terrain = terrain_of(maze, diagonal)
    found = workspace.route(
        terrain, maze.start if start is None else start, maze.goals if goal is None else goal
    )
    if found is None:  # the maze will say what is wrong with the ends, or put them plainly
        found = workspace.route(terrain, *require_ends(maze.with_ends(start, goal)))
    return lazy_solution(maze, found)

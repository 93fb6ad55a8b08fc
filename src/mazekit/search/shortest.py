"""The `auto` algorithm: a cheapest route, by whichever kernel suits the maze."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mazekit.kernels import workspace
from mazekit.kernels.terrain import Terrain
from mazekit.model.moves import Diagonal, moves_of
from mazekit.model.solution import Solution, answer

if TYPE_CHECKING:
    from mazekit.model.maze import Maze
    from mazekit.model.positions import PositionLike, PositionsLike


def terrain_of(maze: Maze, diagonal: Diagonal) -> Terrain | None:
    """The maze as the fast kernels see it, which it keeps for the next query; None off the square grid."""
    kept: dict[Any, Terrain] = maze.scratch
    moves = moves_of(diagonal)
    terrain = kept.get(moves)
    if terrain is None:
        if diagonal:
            maze.check_blocks(diagonal=diagonal)
        if maze.layout.on_grid:
            terrain = kept[moves] = Terrain(maze.layout, maze.grid, maze.prices, maze.lowest_price, moves)
    return terrain


def cheapest(
    maze: Maze, start: PositionLike | None, goal: PositionsLike | None, diagonal: Diagonal
) -> Solution:
    """A cheapest route between these ends, or for None the maze's own."""
    terrain = terrain_of(maze, diagonal)
    if terrain is None:
        from mazekit.search import stepwise

        maze = maze.with_ends(start, goal)
        path = stepwise.shortest(maze)
        return Solution(maze, "auto", "solved" if len(path) else "no-route", path, maze.cost(path))
    found = workspace.route(
        terrain, maze.start if start is None else start, maze.goals if goal is None else goal
    )
    if found is None:  # the maze will say what is wrong with the ends, or put them plainly
        found = workspace.route(terrain, *maze.with_ends(start, goal).ends())
    return answer(maze, found)

"""The route of a made maze. Stored seeds depend on which of the shortest it is, so it may never change."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mazekit.kernels.containers import Log
from mazekit.search.named import NamedSearch
from mazekit.search.shortest import terrain_of
from mazekit.search.solve import solve

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze
    from mazekit.model.positions import Position

NEAR = 256  # ends are near if the square of the blocks between them fits so many times in the grid


def seeded_route(maze: Maze, has_loops: bool) -> NDArray[np.int32]:
    """A cheapest route. Between rooms it is the first that a breadth-first search finds, going clockwise.

    `solve` is free to choose another, as when it searches from both ends.
    """
    terrain, layout = terrain_of(maze, False), maze.layout
    between_rooms = terrain.is_lattice() or (maze.thin and terrain.plain)
    if not (has_loops and between_rooms and maze.start) or _is_near(maze, maze.start):
        return solve(maze).path
    sides = bytes(range(len(layout.sides)))
    search = NamedSearch(terrain, layout.cell(maze.start), layout.cells(maze.goals), sides, Log(False))
    return layout.positions(search.explorer.way_back(search.best_first()))


def _is_near(maze: Maze, start: Position) -> bool:
    apart = int(np.abs(np.subtract(maze.goals, start)).sum()) * maze.layout.stride
    return maze.layout.on_grid and len(maze.goals) == 1 and NEAR * apart**2 <= maze.layout.size

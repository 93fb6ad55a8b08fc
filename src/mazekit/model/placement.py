"""The error for a start or a goal on which the traveller cannot stand."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.model.metres import in_metres, point_text

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze
    from mazekit.model.positions import Position


def misplaced(
    maze: Maze,
    role: str,
    position: Position,
    blocked: NDArray[np.bool_] | None = None,
    traveller: str = "",
    obstacle: str = "a wall",
) -> MazeError:
    """Say why a position cannot be used, in metres if the maze has a scale, and name the nearest that can.

    `blocked` has the maze's shape, and is true where the traveller does not fit. `traveller` describes it,
    as in "a radius of 0.3 m", and `obstacle` is what it would overlap.
    """
    walls = maze.layout.units(maze.grid).view(bool)
    unmapped = maze.source.unmapped if maze.source else None
    if not walls[position]:
        problem = f"is too near {obstacle} for {traveller}"
    elif unmapped is not None and unmapped[position]:
        problem = "is in unmapped space"
    else:
        problem = "is in a wall"
    problem = f"the {role} {describe(maze, position)} {problem}"
    if blocked is None and not maze.resolution:  # the usual slip is to count from 1, or columns first
        return MazeError(f"{problem}: choose floor, as ({maze.layout.axes}) from 0")
    nearest = _nearest_free(maze, position, walls if blocked is None else blocked)
    if nearest is None:
        return MazeError(f"{problem}, and no place on the map fits {traveller or 'it'}")
    suggestions = [Suggestion(**{role: nearest})] if role in ("start", "goal") else []
    return MazeError(f"{problem}; the nearest place that fits is {describe(maze, nearest)}", *suggestions)


def describe(maze: Maze, position: Position) -> str:
    """A position for a message: in metres if the maze has a scale."""
    return f"{point_text(in_metres(maze, position))} m" if maze.resolution else str(position)


def _nearest_free(maze: Maze, position: Position, blocked: NDArray[np.bool_]) -> Position | None:
    """It looks in ever larger boxes, so that a near answer is quick on any size of map."""
    reach = 8
    while True:
        corner = np.maximum(np.subtract(position, reach), 0)
        free = np.argwhere(~blocked[tuple(map(slice, corner, np.add(position, reach + 1)))]) + corner
        free = free[maze.layout.is_room(maze.layout.cells(free))]
        distances = np.linalg.norm(free - position, axis=1)
        is_whole_map = reach >= max(maze.shape)
        if len(free) and (distances.min() <= reach or is_whole_map):
            return tuple(free[distances.argmin()].tolist())
        if is_whole_map:
            return None
        reach *= 2

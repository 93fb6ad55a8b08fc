"""Positions on a maze that has a scale, in metres: x runs right, y runs up, and z rises with the floor."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.model.costs import numbers

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.model.maze import Maze
    from mazekit.model.positions import Position

ROUNDING = 1e-9  # in cells; without it, 0.15 / 0.05 would fall short of the fourth cell


def in_metres(maze: Maze, positions: ArrayLike) -> NDArray[np.float64]:
    """Convert positions to points in metres.

    Parameters
    ----------
    maze : Maze
        A maze that has a scale, such as a ROS map.
    positions : position or list of positions

    Returns
    -------
    ndarray
        The (x, y) of the centre of each position, or its (x, y, z) if the maze has floors.

    Raises
    ------
    MazeError
        If the maze has no scale, or a position has the wrong number of axes.

    Examples
    --------
    >>> from mazekit import Maze
    >>> in_metres(Maze([[0, 0], [0, 0]], resolution=0.5, origin=(-1, 0)), (0, 1)).tolist()
    [-0.25, 0.75]
    """
    resolution, tiling = _resolution(maze), maze.layout.tiling
    places = numbers(positions, "positions")
    if places.shape[-1:] != (len(maze.shape),):
        raise MazeError(f"a position is ({maze.layout.axes}), not {positions!r}")
    *floors, rows, cols = np.moveaxis(places, -1, 0)
    centres = tiling.centres(rows, cols)
    points: NDArray[np.float64] = resolution * np.stack(
        [centres.real, tiling.size.imag - centres.imag, *(floor + 0.5 for floor in floors)], axis=-1
    )
    points[..., :2] += maze.origin
    return points


def position_at(maze: Maze, point: ArrayLike) -> Position:
    """Find the position that holds a point in metres.

    Parameters
    ----------
    maze : Maze
        A maze that has a scale, such as a ROS map.
    point : (x, y), or (x, y, z) if the maze has floors

    Returns
    -------
    tuple of int

    Raises
    ------
    MazeError
        If the maze has no scale, or the point is off the map.

    Examples
    --------
    >>> from mazekit import Maze
    >>> position_at(Maze([[0, 0], [0, 0]], resolution=0.5, origin=(-1, 0)), (-0.1, 0.9))
    (0, 1)
    """
    resolution, tiling, axes = _resolution(maze), maze.layout.tiling, len(maze.shape)
    given = numbers(point, "point").astype(float)
    if given.shape != (axes,) or not np.isfinite(given).all():
        form = "two numbers, (x, y)" if axes == 2 else "three numbers, (x, y, z)"
        raise MazeError(f"a point is {form} in metres, not {point!r}")
    corner = np.array([*maze.origin, 0][:axes])
    far = corner + resolution * np.array([tiling.size.real, tiling.size.imag, maze.shape[0]][:axes])
    if ((corner <= given) & (given < far)).all():
        across, up, *height = (given - corner) / resolution + ROUNDING
        position = tuple(map(int, (*height, *tiling.locate(np.array(across + (tiling.size.imag - up) * 1j)))))
        if maze.layout.cell(position):
            return position
    raise MazeError(
        f"the point {point_text(given)} is off the map, "
        f"whose corners are at {point_text(corner)} and {point_text(far)} metres"
    )


def point_text(point: NDArray[np.float64]) -> str:
    """A point for a message, to the millimetre."""
    return f"({', '.join(f'{round(metres, 3) + 0:.10g}' for metres in point.tolist())})"


def _resolution(maze: Maze) -> float:
    if not maze.resolution:
        raise MazeError("the maze has no scale in metres: read a ROS map's .yaml file, or count in cells")
    return maze.resolution

"""A route as a CSV table of poses, for a robot or a game to follow."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from mazekit._util.files import StrPath, writing
from mazekit.model.metres import in_metres

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.solution import Solution

HEADINGS = {2: "x,y,yaw", 3: "x,y,z,yaw"}  # by the maze's axes
DECIMALS = 6  # finer than any map, and clear of rounding noise


def write(solution: Solution, path: StrPath) -> None:
    """With no route the table is empty, so that nothing follows an earlier one by mistake."""
    heading = HEADINGS[len(solution.maze.shape)]
    with writing(path, *solution.maze.files) as file:
        np.savetxt(file, poses(solution).round(DECIMALS) + 0, "%.15g", ",", header=heading, comments="")


def is_replaceable(path: StrPath) -> bool:
    """Whether a file begins with the heading of such a table."""
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        return file.readline(80).strip().decode(errors="replace") in HEADINGS.values()


def poses(solution: Solution) -> NDArray[np.float64]:
    """A point and a yaw for each position of the route, or for each waypoint of a smoothed one.

    With no scale, x is the column, y is the row and z is the floor. The yaw is the direction to the next
    point, in radians from the x axis towards the y axis.
    """
    maze = solution.maze
    positions = solution.path if solution.smoothed is None else solution.smoothed
    positions = positions.reshape(-1, len(maze.shape))
    points = in_metres(maze, positions) if maze.resolution else positions[:, ::-1]
    steps = np.diff(maze.layout.tiling.centres(positions[:, -2], positions[:, -1]))
    level = np.flatnonzero(steps)  # a step to another floor, like the last point, keeps the yaw that it had
    yaws = np.zeros(len(positions))
    if len(level):
        latest = np.maximum(np.searchsorted(level, np.arange(len(positions)), "right") - 1, 0)
        yaws = np.angle(steps.real + 1j * (0 - steps.imag if maze.resolution else steps.imag))[level[latest]]
    return np.column_stack([points, yaws])

"""Routes for things that have a size: keeping away from the walls, and smoothing."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.kernels.smoothing import Thread
from mazekit.model.costs import numbers
from mazekit.model.maze import Maze
from mazekit.model.moves import Diagonal, moves_of
from mazekit.search.shortest import terrain_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

ROUNDING = 1e-9  # a radius of 0.15 m just fits where there are three cells of 0.05 m


def kept_clear(maze: Maze, cells: int, radius: float, diagonal: Diagonal) -> Maze:
    """The maze with wall wherever a square, or a disc, would overlap a wall. Goals in it are left out.

    The square has so many `cells` on each side of its middle one. The radius is in metres on a robot's
    map, and is measured from a cell's centre to the edge of the wall.
    """
    if not isinstance(cells, int | np.integer) or cells < 0:
        raise MazeError(f"the clearance must be a whole number of cells, 0 or more, not {cells!r}")
    given = numbers(radius, "radius")
    if given.ndim or not 0 <= given < np.inf:
        raise MazeError(f"the radius must be a number, 0 or more, not {radius!r}")
    if radius and moves_of(diagonal).cuts_corners:
        raise MazeError(
            "a step that cuts a corner cannot keep a radius", Suggestion("with no rule", diagonal=True)
        )
    widest = sum(maze.shape)  # anything larger covers the map just as well
    in_cells = min(float(radius) / (maze.resolution or 1), widest)
    walls = _grown(maze.walls, _spans(min(cells, widest), in_cells, maze.shape[0]))
    assert maze.start
    if walls[maze.start]:
        raise too_close(f"start {maze.start}", cells, radius)
    return Maze(walls, maze.start, [goal for goal in maze.goals if not walls[goal]], maze.costs)


def too_close(end: str, cells: int, radius: float) -> MazeError:
    if radius:
        return MazeError(
            f"the {end} is too near a wall for a radius of {radius:g}: move it, or give a smaller one"
        )
    return MazeError(f"the {end} is within {cells} cells of a wall: move it, or ask for less clearance")


def _spans(cells: int, radius: float, rows: int) -> list[int]:
    """For a wall 0, 1, 2... rows away, the most columns away at which it is too near; -1 for none."""
    away = np.arange(min(max(cells, int(radius) + 1), rows) + 1)
    spare = (radius * (1 - ROUNDING)) ** 2 - np.maximum(away - 0.5, 0) ** 2
    disc = np.where(spare > 0, np.ceil(np.sqrt(np.maximum(spare, 0)) - 0.5), -1)
    square = np.where(away <= cells, cells, -1)
    return [*np.maximum(disc, square).astype(int).tolist(), -1]


def _grown(walls: NDArray[np.bool_], spans: list[int]) -> NDArray[np.bool_]:
    """Each wall, spread to a shape with these spans: a stack of rectangles, ever taller and narrower."""
    tall, grown = walls.copy(), np.zeros_like(walls)
    height = 0
    for away, (span, narrower) in enumerate(pairwise(spans)):
        if span > narrower:
            _lengthen(tall, away - height)
            grown |= tall
            _lengthen(grown.T, span - max(narrower, 0))
            height = away
    return grown


def _lengthen(walls: NDArray[np.bool_], rows: int) -> None:
    """Spread each wall so many rows up and down, doubling the step."""
    done = 0
    while done < min(rows, len(walls)):
        step = min(done + 1, rows - done)
        walls[step:] |= walls[:-step]
        walls[:-step] |= walls[step:]
        done += step


def smoothed(maze: Maze, path: NDArray[np.int32], diagonal: Diagonal) -> NDArray[np.int32]:
    """The ends and bends of a route at any angle that follows this one, and costs no more.

    A whole cell can slide along it over floor, which keeps any clearance that the maze's walls stand for.
    """
    if len(path) < 3:
        return path
    return maze.layout.positions(Thread(terrain_of(maze, diagonal)).taut(maze.layout.cells(path).tolist()))

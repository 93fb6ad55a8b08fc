"""Where a maze's start and goals lie on the page. Points are complex numbers, x + yj."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from mazekit.layouts.signs import end_marks
from mazekit.layouts.strokes import NEAR

if TYPE_CHECKING:
    from mazekit.model.maze import Maze


class Endpoint(NamedTuple):
    cell: int
    is_start: bool
    centre: complex  # of its room
    mark: complex  # where its sign goes
    size: float  # of that sign
    stop: complex  # where the route's line ends, which may be beyond a gap in the wall
    way: complex | None = None  # the unit vector through that gap, if it leads out of the maze


_known: WeakKeyDictionary[Maze, list[Endpoint]] = WeakKeyDictionary()  # one drawing asks several times


def endpoints(maze: Maze) -> list[Endpoint]:
    if maze not in _known:
        _known[maze] = _locate(maze)
    return _known[maze]


def _locate(maze: Maze) -> list[Endpoint]:
    geometry = maze.layout.geometry
    cells = maze.layout.cells([maze.start, *maze.goals] if maze.start else maze.goals)
    marks, sizes = end_marks(geometry, maze.grid, cells)
    rooms = zip(cells.tolist(), geometry.centres(cells) @ (1, 1j), marks @ (1, 1j), sizes, strict=True)
    middles, found = geometry.origins + geometry.tiling.size / 2, []
    for number, (cell, centre, mark, size) in enumerate(rooms):
        end = Endpoint(cell, number == 0 and maze.start is not None, centre, mark, size, centre)
        if point := geometry.outside(maze.grid, cell):
            beyond = complex(*point)
            if geometry.tiling.inward and (abs(middles - beyond) < NEAR).any():
                end = end._replace(mark=beyond, size=geometry.scale, stop=beyond)  # in the courtyard
            else:
                way = (beyond - centre) / abs(beyond - centre)
                end = end._replace(stop=beyond - way / 2, way=way)
        found.append(end)
    return found

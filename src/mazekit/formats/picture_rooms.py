"""A picture's maze in units that are worth a step each: rooms, or else cells of about half a corridor."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.model.cells import unit_name
from mazekit.model.maze import Maze
from mazekit.model.positions import Position
from mazekit.search.solve import solve
from mazekit.vision.lattice import find_lattice
from mazekit.vision.morphology import Mask, bounding_box, max_pool, nearest
from mazekit.vision.stroke_width import measure_widths

CELLS_ACROSS = 2, 3, 4, 6  # a corridor is tried as so many cells, until the route survives
SAME_LENGTH = 0.25  # the share by which coarse cells may change the route's length


def playable(maze: Maze) -> Maze:
    """The maze to animate or play. One that is not from a picture is returned as it is."""
    if not (maze.source and maze.source.format == "picture" and unit_name(maze) == "pixel"):
        return maze
    try:
        return in_rooms(maze)
    except MazeError:
        return _in_cells(maze)


def in_rooms(maze: Maze) -> Maze:
    """A picture's maze as the thin maze that it shows, with its ends. It must be a square grid."""
    source = maze.source
    assert source
    if source.detection:
        step, lattice = source.detection.step, find_lattice(source.detection.walls, source.detection.inside)
    else:
        inside = np.ones(maze.shape, bool) if source.margin is None else ~source.margin
        step, lattice = 1, find_lattice(maze.walls & inside, inside)
    start = lattice.rooms(np.divide(maze.start, step))[0] if maze.start else None
    goals = lattice.rooms(np.divide(maze.goals, step))
    rooms = Maze(lattice.blocks, start, goals, thin=True, source=replace(source, picture=None, margin=None))
    if start and goals and source.detection:
        # The route in pixels has been tested already, so the one in rooms must be as long.
        moves = np.abs(np.diff(lattice.rooms(solve(maze).path / step), axis=0)).sum()
        if not abs(len(solve(rooms).path) - 1 - moves) <= SAME_LENGTH * moves:
            raise MazeError("the maze's route does not keep to a square grid", Suggestion(rooms=False))
    return rooms


def _in_cells(maze: Maze) -> Maze:
    """The coarsest grid of cells that still has the picture's route."""
    assert maze.source
    detection, source = maze.source.detection, replace(maze.source, picture=None, margin=None)
    if detection:
        step, widths, walls = (
            detection.step,
            measure_widths(detection.walls),
            detection.walls | ~detection.inside,
        )
    else:
        step, widths, walls = 1, measure_widths(maze.walls), maze.walls
    box = bounding_box(~walls | walls.all(), pad=round(widths.wall) if widths else 0)
    corner = np.array([box[0].start, box[1].start])
    length = len(solve(maze).path) / step if maze.start and maze.goals else 0

    def coarse(walls: Mask, size: int) -> Maze:
        def place(end: Position) -> Position:
            return nearest(~walls, tuple((np.floor_divide(end, step) - corner) // size))

        start = place(maze.start) if maze.start else None
        return Maze(walls, start, list(map(place, maze.goals)), source=source)

    for across in CELLS_ACROSS if length else CELLS_ACROSS[1:]:
        size = max(int(widths.corridor / across), 1) if widths else 1
        if not (blocks := max_pool(walls[box], size)).all():
            cells = coarse(blocks, size)
            if not length or abs(len(solve(cells).path) * size - length) <= SAME_LENGTH * length:
                return cells
    return coarse(maze.walls[::step, ::step][box], 1)

"""A scene as plain data for the browser to paint. `web/types.js` describes each part."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit._util.text import count
from mazekit.drawing import shapes
from mazekit.drawing.endpoints import endpoints
from mazekit.drawing.scene import Scene
from mazekit.drawing.theme import State
from mazekit.layouts.grid import Grid
from mazekit.layouts.signs import all_signs
from mazekit.layouts.table import TableLayout
from mazekit.model.cells import floor_cells

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze

Plain = dict[str, Any]

STATE_NAMES = [state.name.lower().replace("_", "-") for state in State]


def board(scene: Scene, growing: bool = False) -> Plain:
    """The maze as it stands. If it is `growing`, its walls come and go with the states of their doors."""
    maze = scene.maze
    if isinstance(maze.layout, Grid):
        return _contents(scene) | {"tiles": _grid(maze.layout), "walls": None}
    return _contents(scene) | {"tiles": _mosaic(maze), "walls": _walls(maze, growing)}


def editable(scene: Scene, before: Maze | None = None) -> Plain:
    """A board that edits can patch; or only the patch, for a browser that has such a board of `before`."""
    maze, layout = scene.maze, scene.maze.layout
    if before is None or layout.on_grid or (layout.units(maze.grid) != layout.units(before.grid)).any():
        return board(scene, growing=True)
    rooms = layout.rooms()
    differs = scene.states != Scene(before).states
    changed = differs[rooms] | differs[layout.doors(rooms)].any(axis=1)
    if isinstance(layout, TableLayout):  # a tunnel shows in the room that it passes under
        changed |= np.isin(rooms, layout.tunnels[differs[layout.between(*layout.mouths.T)], 0])
    outlines = layout.geometry.corridors(maze.grid, rooms[changed])
    return _contents(scene) | {"patch": {"tiles": np.flatnonzero(changed), "outlines": outlines}}


def _contents(scene: Scene) -> Plain:
    """All but the shapes of the cells and walls."""
    maze, geometry = scene.maze, scene.maze.layout.geometry
    ends = endpoints(maze)  # where the drawings put them, which may be in a round maze's courtyard
    signs = [] if maze.layout.on_grid else all_signs(geometry, maze.grid, [end.cell for end in ends])
    points = [[end.mark.real, end.mark.imag] for end in ends]
    return {
        "words": _words(maze),
        "box": [0, 0, *geometry.size],
        "states": scene.states,
        "stateNames": STATE_NAMES,
        "costs": _costs(maze, scene.states.size),
        "signs": [sign._asdict() for sign in signs],
        "corridor": geometry.corridor,
        "start": maze.start and points[0],
        "goals": points[1:] if maze.start else points,
        "endSize": min((end.size / geometry.scale for end in ends), default=1),
    }


def _words(maze: Maze) -> str:
    """A shaped maze leaves some rooms of its layout solid, and those do not count."""
    layout = maze.layout
    if layout.thin and maze.open < len(layout.rooms()):
        return f"{count(maze.open, 'room')} in a shape"
    return str(layout)


def route(maze: Maze, path: NDArray[np.int32]) -> Plain | None:
    """The line of a path, if it has one; its clearings round the signs of stairs; and its own such signs."""
    if len(path) < 2:
        return None
    line, *others = shapes.route(maze, path)
    return _line(line) | {
        "clearings": [_line(curve) for curve in others if curve.ink == State.FLOOR],
        "climbs": [
            _line(curve._replace(width=shapes.SIGN_WIDTH)) for curve in others if curve.ink == State.WALL
        ],
    }


def _line(curve: shapes.Curve) -> Plain:
    return {"strokes": curve.strokes.astype(np.float32), "width": curve.width}


def _grid(layout: Grid) -> Plain:
    """The edges of the rows and columns of blocks. Between rooms, a wall is a narrow block."""
    if layout.thin:
        sides = np.array([-0.5, 0.5]) * shapes.WALL_WIDTH
        ys, xs = (np.add.outer(np.arange(rooms + 1), sides) for rooms in layout.shape)
    else:
        ys, xs = (np.arange(blocks + 1.0) for blocks in layout.shape)
    return {
        "xs": xs,
        "ys": ys,
        "first": layout.width + 1,
        "pitch": layout.width,
        "ruled": not layout.thin,
    }


def _mosaic(maze: Maze) -> Plain:
    rooms, geometry = maze.layout.rooms(), maze.layout.geometry
    return {
        "cells": rooms,
        "centres": geometry.centres(rooms),
        "outlines": geometry.corridors(maze.grid, rooms),
        "ground": geometry.outlines(rooms) if maze.layout.woven else None,
        "ruled": not maze.thin,
    }


def _walls(maze: Maze, growing: bool) -> Plain:
    geometry = maze.layout.geometry
    if not growing:
        return {"strokes": geometry.walls(maze.grid), "width": shapes.wall_width(maze)}
    strokes, doors, when_open = geometry.wall_segments(maze.grid)
    return {"strokes": strokes, "width": shapes.wall_width(maze), "doors": doors, "whenOpen": when_open}


def _costs(maze: Maze, cells: int) -> NDArray[np.float32] | None:
    """By cell, with 0 for walls and doors."""
    if maze.cost_table.by_cell is None:
        return None
    costs, floor = np.zeros(cells, np.float32), floor_cells(maze)
    costs[floor] = maze.cost_table.by_cell.take(floor)
    return costs

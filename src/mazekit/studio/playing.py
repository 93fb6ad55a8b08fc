"""A maze as a table of ways, which the page can walk with no knowledge of walls or layouts."""

import numpy as np

from mazekit.drawing.scene import Scene
from mazekit.layouts.layout import DOWN, UP
from mazekit.model.cells import exits_of, floor_cell, floor_cells, require_ends
from mazekit.model.maze import Maze
from mazekit.search.distances import distances
from mazekit.viewers.board import Plain, board

BEARINGS = 256  # to a full turn


def course(maze: Maze) -> Plain:
    """`web/walker.js` describes each part. A walk is scored in moves, so costs count for nothing."""
    layout, cells = maze.layout, floor_cells(maze)
    start, goals = require_ends(maze)
    numbers = np.full(layout.span, -1, np.int32)
    numbers[cells] = rooms = np.arange(len(cells), dtype=np.int32)
    ways = numbers[exits_of(maze, cells)]

    left = distances(maze.with_costs(None), goals)[tuple(maze.layout.positions(cells).T)]
    nearest = ways[rooms, np.append(left, np.inf)[ways].argmin(axis=1)]
    onward = np.select([left == 0, left < np.inf], [rooms, nearest], -1)

    right, down = np.moveaxis(layout.geometry.directions(cells), -1, 0)
    bearings = np.round(np.arctan2(down, right) * (BEARINGS / (2 * np.pi))) % BEARINGS
    first = numbers[floor_cell(maze, start)]
    return {
        "board": board(Scene(maze)),
        "cells": cells,
        "ways": ways,
        "doors": layout.doors(cells),
        "bearings": bearings.astype(np.uint8),
        "stairs": {"up": layout.sides.index(UP), "down": layout.sides.index(DOWN)}
        if layout.floors > 1
        else None,
        "onward": onward,
        "start": first,
        "shortest": left[first] if left[first] < np.inf else None,
    }

"""A maze as a table of moves, which the page can walk with no knowledge of walls or layouts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.drawing.scene import Scene
from mazekit.layouts.layout import DOWN, UP
from mazekit.model.cells import exits_of, floor_cell, floor_cells, require_ends
from mazekit.search.fields import field
from mazekit.studio.document import Document, costs_of
from mazekit.studio.photos import walkable_with_ends
from mazekit.viewers.board import board

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze

BEARINGS = 256  # to a full turn


def play(document: bytes) -> dict[str, Any]:
    """`web/walker.js` describes each part."""
    opened = Document.from_bytes(document)
    maze = walkable_with_ends(opened)
    layout, cells, (start, _) = maze.layout, floor_cells(maze), require_ends(maze)
    numbers = np.full(layout.span, -1, np.int32)
    numbers[cells] = np.arange(len(cells))
    exits, doors, directions = exits_of(maze, cells), layout.doors(cells), layout.geometry.directions(cells)
    if opened.diagonal:
        exits = doors = np.hstack([exits, _diagonal_exits(maze, exits)])
        directions = np.hstack([directions, directions + np.roll(directions, -1, axis=1)])
    bearings = np.round(np.arctan2(directions[..., 1], directions[..., 0]) * BEARINGS / (2 * np.pi))

    positions, flow = maze.layout.positions(cells), field(maze, diagonal=opened.diagonal)
    remaining = flow.costs[tuple(positions.T)]
    has_stairs = UP in layout.sides
    return {
        "board": board(Scene(maze)),
        "cells": cells,
        "exits": numbers[exits],
        "doors": doors,
        "bearings": (bearings % BEARINGS).astype(np.uint8),
        "stairs": {"up": layout.sides.index(UP), "down": layout.sides.index(DOWN)} if has_stairs else None,
        "diagonal": opened.diagonal,
        "costs": None if maze.cost_table.by_cell is None else costs_of(maze)[tuple(positions.T)],
        "onward": np.where(remaining < np.inf, numbers[maze.layout.cells(flow.step(positions))], -1),
        "start": numbers[floor_cell(maze, start)],
    }


def _diagonal_exits(maze: Maze, exits: NDArray[np.int32]) -> NDArray[np.int32]:
    """The cell between each side and the next, where it and both that flank the step are floor; else 0."""
    flanked = (exits > 0) & (np.roll(exits, -1, axis=1) > 0)
    corners = np.where(flanked, exits + np.roll(exits, -1, axis=1) - floor_cells(maze)[:, np.newaxis], 0)
    return np.where(maze.grid.take(corners) == 0, corners, 0)

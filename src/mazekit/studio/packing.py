"""A maze as plain values, which are small and quick to turn back into the maze.

Browsers keep these values for good, so a key may be added, but none may change its meaning.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Annotated, Any, NotRequired, TypedDict

import numpy as np
from msgspec import Meta

from mazekit.errors import MazeError
from mazekit.layouts.grid import Grid, grid_of
from mazekit.layouts.table import TableLayout, tiling_for
from mazekit.layouts.tile_grid import TileGrid
from mazekit.layouts.tilings.hexagons import STAGGERS
from mazekit.model.cells import given_costs
from mazekit.model.maze import Maze, maze_on
from mazekit.studio.limits import MAX_CELLS, MAX_ROOMS, checked
from mazekit.studio.messages import bad_request

Size = Annotated[int, Meta(ge=1, lt=2**31)]


class PackedMaze(TypedDict):
    """Exactly one of `grid`, `table` and `tiles` holds the arguments of the layout."""

    grid: tuple[Size, Size, bool] | None
    table: tuple[str, Size, Size, Size, bool, bytes] | None  # the bytes are the mouths of its tunnels
    tiles: NotRequired[tuple[Annotated[list[Size], Meta(min_length=2, max_length=3)], str | None] | None]
    walls: bytes
    costs: bytes | None
    ends: tuple[Any, Any]
    scale: NotRequired[tuple[float, tuple[float, float]] | None]


def pack_maze(maze: Maze) -> dict[str, Any]:
    layout, costs = maze.layout, given_costs(maze)
    return {
        "grid": layout.arguments if isinstance(layout, Grid) else None,
        "table": _table_arguments(layout) if isinstance(layout, TableLayout) else None,
        "tiles": layout.arguments if isinstance(layout, TileGrid) else None,
        "walls": np.packbits(maze.grid if isinstance(layout, TableLayout) else maze.walls),
        "costs": None if costs is None else costs.astype("<f8").tobytes(),
        "ends": (maze.start, maze.goals),
        "scale": maze.resolution and (maze.resolution, maze.origin),
    }


def unpack_maze(packed: PackedMaze) -> Maze:
    """Raises `ValueError` or `IndexError` if an array does not fit the layout."""
    layout = _layout(packed)
    bits = np.unpackbits(np.frombuffer(packed["walls"], np.uint8))
    if isinstance(layout, TableLayout):
        grid = bits[: layout.size].reshape(layout.size)
        layout.units(grid)[~layout.units(layout.is_room(np.arange(layout.span)))] = 1
    else:
        shape = layout.blocks if isinstance(layout, Grid) else layout.shape
        grid = layout.padded(bits[: math.prod(shape)].reshape(shape))
    costs = None if packed["costs"] is None else np.frombuffer(packed["costs"], "<f8").reshape(layout.shape)
    maze = checked(maze_on(layout, grid, *packed["ends"], costs))
    return maze.with_scale(*scale) if (scale := packed.get("scale")) else maze


def _layout(packed: PackedMaze) -> Grid | TableLayout | TileGrid:
    if packed["table"]:
        return _table(*packed["table"])
    if packed["grid"]:
        _check_size(packed["grid"][:2], MAX_CELLS)
        return grid_of(*packed["grid"])
    tiles = packed.get("tiles")
    if not tiles or tiles[1] not in (None, *STAGGERS):
        raise bad_request("its maze has no layout")
    _check_size(tiles[0], MAX_ROOMS)
    return TileGrid(tuple(tiles[0]), tiles[1])


def _table_arguments(table: TableLayout) -> tuple[Any, ...]:
    mouths = table.mouths.astype("<i4").tobytes()
    return table.name, table.tiling.rows, table.tiling.cols, table.floors, table.wrap, mouths


@lru_cache(maxsize=1)  # no edit changes the layout, and building it is much of an edit's time
def _table(name: str, rows: int, cols: int, floors: int, wrap: bool, mouths: bytes) -> TableLayout:
    _check_size((floors, *tiling_for(name, rows, cols, floors, wrap, bool(mouths)).shape), MAX_ROOMS)
    table = TableLayout(name, rows, cols, floors, wrap)
    pairs = np.frombuffer(mouths, "<i4").reshape(-1, 2)
    if not table.is_room(pairs).all():
        raise bad_request("its tunnels lead nowhere")
    return table.tunnelled(pairs) if mouths else table


def _check_size(shape: Any, limit: int) -> None:
    if math.prod(shape) > limit:
        raise MazeError("that maze is too large for the studio: use the mazekit command for it")

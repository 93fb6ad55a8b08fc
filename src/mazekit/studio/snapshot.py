"""A maze as the few bytes that the page keeps for each step of its history, and sends back with each job."""

from __future__ import annotations

import math
import zlib
from functools import lru_cache
from typing import Any, NamedTuple, TypedDict

import numpy as np

from mazekit.errors import MazeError
from mazekit.layouts import Layout
from mazekit.layouts.grid import Grid, grid_of
from mazekit.layouts.table import Table, tiling_for
from mazekit.model.cells import given_costs
from mazekit.model.maze import Maze, maze_on
from mazekit.studio.limits import MOST_CELLS, MOST_PIXELS, checked
from mazekit.studio.messages import Count, decoded, senseless
from mazekit.viewers.webpage import MOST_ROOMS
from mazekit.viewers.wire import pack

LARGEST = 10 * MOST_CELLS  # bytes, unpacked: a cost takes eight
TOO_LARGE = "that maze is too large for the studio: use the mazekit command for it"


class Contents(TypedDict):
    grid: tuple[Count, Count, bool] | None  # the arguments of one kind of layout
    table: tuple[str, Count, Count, Count, bool, bytes] | None  # or the other, with its tunnels' mouths
    walls: bytes
    costs: bytes | None
    ends: tuple[Any, Any]
    photo: tuple[Count, bool, bytes]


class Snapshot(NamedTuple):
    maze: Maze
    photo: int = 0  # if its cells are patches of a photo, how many pixels across each is
    retouched: bool = False  # whether its walls have been edited since
    coarse: bytes = b""  # the photo's maze in rooms, as it was read, in a snapshot of its own

    def to_bytes(self) -> bytes:
        maze, layout, costs = self.maze, self.maze.layout, given_costs(self.maze)
        contents = {
            "grid": layout.arguments if layout.on_grid else None,
            "table": _plan(layout) if isinstance(layout, Table) else None,
            "walls": np.packbits(maze.walls if layout.on_grid else maze.grid),
            "costs": None if costs is None else costs.astype("<f8").tobytes(),
            "ends": (maze.start, maze.goals),
            "photo": (self.photo, self.retouched, self.coarse),
        }
        return zlib.compress(pack(contents), 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> Snapshot:
        try:
            contents: Contents = decoded(zlib.decompressobj().decompress(data, LARGEST), Contents)
            snapshot = cls(checked(_maze(contents)), *contents["photo"])
        except MazeError:
            raise
        except (zlib.error, ValueError, IndexError):  # an array that does not fit the layout
            raise senseless("its maze is damaged") from None
        if snapshot.photo and (snapshot.maze.layout.has_doors or snapshot.photo**2 > MOST_PIXELS):
            raise senseless("its maze is no photo's")
        return snapshot


def _maze(contents: Contents) -> Maze:
    layout = _layout(contents)
    bits = np.unpackbits(np.frombuffer(contents["walls"], np.uint8))
    if isinstance(layout, Grid):
        grid = layout.padded(bits[: math.prod(layout.blocks)].reshape(layout.blocks))
    else:
        grid = bits[: layout.size].reshape(layout.size)
        layout.units(grid)[~layout.units(layout.is_room(np.arange(layout.span)))] = 1
    costs = contents["costs"]
    prices = None if costs is None else np.frombuffer(costs, "<f8").reshape(layout.shape)
    return maze_on(layout, grid, *contents["ends"], prices)


def _layout(contents: Contents) -> Layout:
    if contents["table"]:
        return _table(*contents["table"])
    if not contents["grid"] or 0 in contents["grid"][:2]:
        raise senseless("its maze has no layout")
    rows, cols, thin = contents["grid"]
    if rows * cols > MOST_CELLS:
        raise MazeError(TOO_LARGE)
    return grid_of(rows, cols, thin)


def _plan(table: Table) -> tuple[Any, ...]:
    """The arguments of `_table`."""
    mouths = table.mouths.astype("<i4").tobytes()
    return table.name, table.tiling.rows, table.tiling.cols, table.floors, table.wrap, mouths


@lru_cache(maxsize=1)  # no edit changes the layout, and building it is much of an edit's time
def _table(name: str, rows: int, cols: int, floors: int, wrap: bool, mouths: bytes) -> Table:
    if 0 in (rows, cols, floors):
        raise senseless("its maze has no rooms")
    if floors * math.prod(tiling_for(name, rows, cols, floors, wrap, bool(mouths)).shape) > MOST_ROOMS:
        raise MazeError(TOO_LARGE)
    table = Table(name, rows, cols, floors, wrap)
    pairs = np.frombuffer(mouths, "<i4").reshape(-1, 2)
    if not table.is_room(pairs).all():
        raise senseless("its tunnels lead nowhere")
    return table.tunnelled(pairs) if mouths else table

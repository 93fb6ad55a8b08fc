"""A maze as plain data, and back: the keys of a .json file, with arrays for the long values."""

from __future__ import annotations

import math
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.layouts.grid import MAX_CELLS, grid_of
from mazekit.layouts.table import TableLayout, tiling_for
from mazekit.layouts.tile_grid import TileGrid, tile_grid_for
from mazekit.model.cells import given_costs
from mazekit.model.maze import Maze, maze_on
from mazekit.model.positions import find

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.layouts import Layout

VERSION = 1
EVERY_MAZE = {"version", "layout", "rows", "cols", "start", "goals", "costs", "resolution", "origin"}
BLOCKS = EVERY_MAZE | {"floors", "stagger", "walls"}
ROOMS = EVERY_MAZE | {"floors", "wrap", "tunnels", "solid", "openings", "passages"}


def to_document(maze: Maze) -> dict[str, Any]:
    layout = maze.layout
    document: dict[str, Any] = {"version": VERSION, "layout": layout.name if layout.thin else "blocks"}
    document |= {"rows": layout.tiling.rows, "cols": layout.tiling.cols}
    if layout.thin:
        document |= {"floors": layout.floors, "wrap": layout.wrap}
    if isinstance(layout, TileGrid):
        document |= {"floors": layout.floors} if len(layout.shape) == 3 else {}
        document |= {"stagger": layout.stagger} if layout.stagger else {}
    if maze.resolution:
        document |= {"resolution": maze.resolution, "origin": maze.origin}
    document |= {"start": maze.start, "goals": maze.goals}
    if not layout.thin:
        document["walls"] = maze.walls
    else:
        if isinstance(layout, TableLayout) and layout.woven:
            document["tunnels"] = layout.positions(layout.mouths).reshape(len(layout.mouths), 2, -1)
        rooms = layout.rooms()
        solid = maze.grid.take(rooms) == 1
        document |= {"solid": layout.positions(rooms[solid]), "openings": _openings(maze, rooms, solid)}
        document["passages"] = maze.passages
    if maze.cost_table.by_cell is not None:
        document["costs"] = given_costs(maze)
    return document


def from_document(document: Any, max_cells: int = MAX_CELLS) -> Maze:
    """Check every value, the size first. Where an array is wanted, a list will do."""
    if not isinstance(document, dict):
        raise MazeError("a maze in JSON is an object, with a version and a layout")
    version = _need(document, "version")
    if type(version) is not int or version != VERSION:
        raise MazeError(
            f"the file has version {brief(version)}, and this mazekit reads {VERSION}: upgrade mazekit"
        )
    layout = _layout(document, max_cells)
    keys = ROOMS if layout.thin else BLOCKS
    if unknown := sorted(document.keys() - keys):
        raise MazeError(f"there is no key {brief(unknown[0])}: choose from {', '.join(sorted(keys))}")
    if isinstance(layout, TableLayout) and len(tunnels := _cells(layout, document, "tunnels", pairs=True)):
        layout = layout.tunnelled(tunnels)
    grid = _rooms(layout, document) if layout.thin else _blocks(layout, _need(document, "walls"))
    start = document.get("start")
    if start is not None:
        start = _array([start], "start", (len(layout.shape),))[0]
    goals = _array(document.get("goals", []), "goals", (len(layout.shape),))
    maze = maze_on(layout, grid, start, goals, _costs(document.get("costs")))
    scale = document.get("resolution"), document.get("origin")
    return maze if scale == (None, None) else maze.with_scale(*scale)


def _openings(maze: Maze, rooms: NDArray[np.int32], solid: NDArray[np.bool_]) -> list[Any]:
    """The open doors that are no passage, as they lead outside or into a solid room."""
    layout = maze.layout
    beyond = layout.neighbours(rooms)
    blocked = maze.grid.take(beyond) == 1
    named_here = blocked & (~solid[:, None] | (beyond < rooms[:, None]))  # so that each is named once
    which, sides = np.nonzero(named_here & (maze.grid.take(layout.doors(rooms)) == 0))
    places = layout.positions(rooms[which]).tolist()
    return [[place, layout.sides[side]] for place, side in zip(places, sides, strict=True)]


def _layout(document: dict[str, Any], max_cells: int) -> Layout:
    name, wrap = _need(document, "layout"), document.get("wrap", False)
    rows, cols, floors = (_count({"floors": 1} | document, key) for key in ("rows", "cols", "floors"))
    if not isinstance(wrap, bool):
        raise MazeError(f'"wrap" must be true or false, not {brief(wrap)}')
    woven = np.size(np.asarray(document.get("tunnels", []), object)) > 0
    on_grid = name == "blocks" or (name == "square" and floors == 1 and not wrap and not woven)
    shape = (rows, cols) if on_grid else tiling_for(name, rows, cols, floors, wrap, woven).shape
    if floors * math.prod(shape) > max_cells:
        raise MazeError(f"the maze is too large: the limit is {max_cells:,} cells")
    if name == "blocks" and document.keys() & {"floors", "stagger"}:
        stagger = document.get("stagger")
        axes = (floors, rows, cols) if "floors" in document else (rows, cols)
        return tile_grid_for(axes, "square" if stagger is None else "hex", stagger)
    return grid_of(rows, cols, name != "blocks") if on_grid else TableLayout(name, rows, cols, floors, wrap)


def _rooms(layout: Layout, document: dict[str, Any]) -> NDArray[np.uint8]:
    _need(document, "passages")
    here, there = _cells(layout, document, "passages", pairs=True).T
    solid = _cells(layout, document, "solid")
    grid = layout.solid()
    layout.units(grid)[...] = ~layout.tiling.rooms()
    grid.put(solid, 1)
    doors = layout.between(here, there)
    for faulty, why in (
        (doors == 0, "they are not neighbours"),
        (grid.take(here) | grid.take(there), "one is solid"),
    ):
        if faulty.any():
            first, second = (layout.position(ends[faulty.argmax()]) for ends in (here, there))
            raise MazeError(f"no passage can join {first} and {second}: {why}")
    grid.put(doors, 0)
    grid.put(_gaps(layout, grid, document.get("openings", [])), 0)
    return grid


def _gaps(layout: Layout, grid: NDArray[np.uint8], openings: Any) -> NDArray[np.int32]:
    """The doors that the openings name."""
    paired = isinstance(openings, list) and all(
        isinstance(item, list) and len(item) == 2 for item in openings
    )
    if not paired or not all(isinstance(name, str) for _, name in openings):
        raise MazeError('each of the "openings" must be a position and a side, such as [[0, 0], "N"]')
    rooms = _cells(layout, {"openings": [place for place, _ in openings]}, "openings")
    named = np.array([name for _, name in openings], object).reshape(-1, 1) == np.array(layout.sides, object)
    beyond = layout.neighbours(rooms)
    blocked = (grid.take(rooms)[:, None] | grid.take(beyond)) == 1
    gaps = named & blocked & (layout.has_walls(rooms) | (beyond > 0))  # a stair may lead to a solid room
    if not gaps.any(axis=1).all():
        place, name = openings[gaps.any(axis=1).argmin()]
        raise MazeError(f"the room {tuple(place)} has no outer wall {brief(name)} for an opening")
    return np.extract(gaps, layout.doors(rooms))


def _blocks(layout: Layout, walls: Any) -> NDArray[np.uint8]:
    """The grid for an array of walls, or for a string for each row, which are in a list for each floor."""
    *floors, rows, cols = layout.shape
    if isinstance(walls, list):
        lines = np.array(walls, object)
        if lines.shape == (*floors, rows) and all(
            type(line) is str and len(line) == cols for line in lines.flat
        ):
            symbols = np.frombuffer("".join(lines.flat).encode("ascii", "replace"), np.uint8)
            if ((symbols == ord("#")) | (symbols == ord("."))).all():
                walls = (symbols == ord("#")).reshape(layout.shape)
    if not isinstance(walls, np.ndarray) or walls.shape != layout.shape or walls.dtype.kind not in "biu":
        lists = f"{floors[0]} lists of " if floors else ""
        raise MazeError(
            f'"walls" must be {lists}{rows} strings of {cols} characters, with # for wall and . for floor'
        )
    grid = layout.solid()
    layout.units(grid)[...] = walls != 0
    return grid


def _costs(costs: Any) -> Any:
    """The table, with infinity for null."""
    if costs is None or isinstance(costs, np.ndarray):
        return costs
    try:
        table = np.array(costs, object)
        if not set(map(type, table.reshape(-1))) <= {int, float, type(None)}:
            raise ValueError
        return np.where(np.equal(table, np.array(None)), np.inf, table).astype(float)
    except (ValueError, OverflowError):
        raise MazeError(
            '"costs" must be rows of equal length, with a number or null for each position'
        ) from None


def _cells(layout: Layout, document: dict[str, Any], key: str, pairs: bool = False) -> NDArray[np.int32]:
    """The cells of a list of positions, or of pairs of them."""
    axes = len(layout.shape)
    places = _array(document.get(key, []), key, (2, axes) if pairs else (axes,))
    return find(layout, places.reshape(-1, axes), f'position in "{key}",').reshape(places.shape[:-1])


def _array(value: Any, key: str, item: tuple[int, ...]) -> NDArray[Any]:
    """A list of whole numbers, whose items have this shape."""
    try:
        array = np.asarray(value)
    except ValueError:  # ragged
        array = np.empty(())
    if array.shape == (0,):
        return np.empty((0, *item), int)
    if array.dtype.kind not in "iu" or array.shape[1:] != item:
        example = np.arange(math.prod(item)).reshape(item).tolist()
        raise MazeError(f'"{key}" must hold positions of {item[-1]} whole numbers, in the form {example}')
    return array


def _count(document: dict[str, Any], key: str) -> int:
    value = _need(document, key)
    if type(value) is not int or value < 1:
        raise MazeError(f'"{key}" must be a whole number from 1, not {brief(value)}')
    return value


def _need(document: dict[str, Any], key: str) -> Any:
    if key not in document:
        raise MazeError(f'the key "{key}" is missing: see one that `mazekit generate 3 3 -o a.json` writes')
    return document[key]

"""What a page must say that walls cannot: where the stairs are, and which gaps in the edges meet."""

from __future__ import annotations

from collections import defaultdict
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from mazekit.layouts.layout import UP

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.layouts.geometry import Geometry
    from mazekit.layouts.layout import Layout

Kind = Literal["up", "down", "number", "floor", "wrap"]

LABEL_HEIGHT = 0.4  # the gaps in a wrapped edge can be half a room apart
STAIR_HEIGHT = 0.42  # of a triangle with a number beside it
DIGITS = 1.4  # that fit there at full size
SIGN_SPACE = 0.76  # the height within a room that its signs may share


class Sign(NamedTuple):
    """A mark or some text of this `height`, centred on a point. `cell` is its door, or 0."""

    x: float
    y: float
    kind: Kind
    text: str
    cell: int
    height: float


def all_signs(geometry: Geometry, grid: NDArray[np.uint8], ends: ArrayLike = ()) -> list[Sign]:
    """What a reader needs beside the walls: the stairs, the floors' names, and which gaps meet."""
    return floor_signs(geometry, grid, ends) + wrap_signs(geometry, grid)


def floor_signs(geometry: Geometry, grid: NDArray[np.uint8], ends: ArrayLike) -> list[Sign]:
    """A name over each floor, and a mark with the same number at both ends of each stair, clear of `ends`."""
    layout = geometry.layout
    if layout.floors == 1:
        return []
    tops = geometry.origins - geometry.origins[0].imag * 1j + geometry.tiling.size.real / 2
    signs = [
        Sign(top.real, top.imag + 0.75 * geometry.caption, "floor", f"Floor {floor}", 0, geometry.caption)
        for floor, top in enumerate(tops.tolist(), 1)
    ]
    if not layout.thin:  # any tile leads to the one above it, so there are no stairs to show
        return signs
    rooms = layout.rooms()
    above = layout.exits(grid, rooms)[:, layout.sides.index(UP)]
    climbs = (above > 0) & (grid.take(rooms) == 0)
    feet, heads = rooms[climbs], above[climbs]
    floors = layout.positions(feet)[:, 0]
    numbers = 1 + np.arange(len(feet)) - np.searchsorted(floors, floors)  # from 1 on each floor
    doors = layout.between(feet, heads).tolist()
    flights: dict[Kind, NDArray[np.int32]] = {"up": feet, "down": heads}
    for kind, cells in flights.items():
        has_end = np.isin(cells, ends)
        count = has_end + stairs_in(layout, grid, cells)
        points = _stacked(geometry, cells, has_end if kind == "up" else count - 1, count).tolist()
        heights = np.minimum(STAIR_HEIGHT, SIGN_SPACE / count) * geometry.scale
        for (x, y), height, door, number in zip(
            points, heights.tolist(), doors, numbers.tolist(), strict=True
        ):
            text = str(number)
            signs += [
                Sign(x - 0.45 * height, y, kind, "", door, 0.85 * height),
                Sign(x + 0.5 * height, y, "number", text, door, height * min(1, DIGITS / len(text))),
            ]
    return signs


def stairs_in(layout: Layout, grid: NDArray[np.uint8], cells: NDArray[Any]) -> NDArray[np.intp]:
    """How many stairs leave each of these rooms."""
    if layout.floors == 1 or not layout.thin:
        return np.zeros(len(cells), np.intp)
    return np.asarray(np.count_nonzero(np.delete(layout.exits(grid, cells), layout.level_sides, 1), axis=1))


def end_marks(
    geometry: Geometry, grid: NDArray[np.uint8], cells: NDArray[np.int32]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The point and the size of an end's mark in each of these rooms. It leaves a stair clear."""
    count = 1 + stairs_in(geometry.layout, grid, cells)
    return _stacked(geometry, cells, 0, count), geometry.scale / count


def _stacked(geometry: Geometry, cells: NDArray[np.int32], slot: Any, count: Any) -> NDArray[np.float64]:
    """A room's signs stand one over another: an end, a stair up, a stair down. This places one of `count`."""
    points = geometry.centres(cells)
    points[:, 1] += ((slot + 0.5) / count - 0.5) * SIGN_SPACE * geometry.scale
    return points


def wrap_signs(geometry: Geometry, grid: NDArray[np.uint8]) -> list[Sign]:
    """The same letter in the margin at both ends of each passage that wraps."""
    layout, tiling = geometry.layout, geometry.tiling
    if not layout.wrap:
        return []
    rooms = layout.rooms()
    _, row, col = geometry.places(rooms)
    passes = (layout.exits(grid, rooms)[:, geometry.level_sides] > 0) & (grid.take(rooms) == 0)[:, None]
    which, sides = np.nonzero(passes & geometry.off_edge(row, col))
    origins, row, col = geometry.places(rooms[which])
    doors, doorways = layout.doors(rooms[which])[:, geometry.level_sides], tiling.doorways(row, col)[1]
    signs: list[Sign] = []
    labels: defaultdict[complex, dict[int, str]] = defaultdict(dict)  # each floor begins at A
    for gap, side in enumerate(sides.tolist()):
        door, point = int(doors[gap, side]), doorways[gap, side]
        to_row, to_col = tiling.beyond(row[gap], col[gap], side)
        if not 0 <= to_row < tiling.rows:
            point = complex(point.real, _in_margin(to_row, tiling.size.imag, geometry.margin))
        else:
            point = complex(_in_margin(to_col, tiling.size.real, geometry.margin), point.imag)
        point = complex(point + origins[gap])
        floor = labels[origins[gap]]
        label = floor.setdefault(door, _letters(len(floor)))
        signs.append(Sign(point.real, point.imag, "wrap", label, door, LABEL_HEIGHT))
    return signs


def _in_margin(index: int, length: float, margin: float) -> float:
    return -margin / 2 if index < 0 else length + margin / 2


def _letters(number: int) -> str:
    """A to Z, then AA, as a spreadsheet's columns."""
    more, last = divmod(number, len(ascii_uppercase))
    return (_letters(more - 1) if more else "") + ascii_uppercase[last]

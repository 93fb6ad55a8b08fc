"""Positions as users give them: (row, col), (ring, place) or (floor, row, col), alone or several."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from operator import index
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.layouts import Layout

Position: TypeAlias = tuple[int, ...]
PositionLike: TypeAlias = "Sequence[int | np.integer[Any]] | NDArray[np.integer[Any]]"
PositionsLike: TypeAlias = "PositionLike | Collection[PositionLike]"
PassagesLike: TypeAlias = "Collection[Sequence[PositionLike]] | NDArray[np.integer[Any]]"


def as_position(value: Any, role: str) -> Position:
    """Plain ints, from any two or three whole numbers."""
    try:
        position = tuple(map(index, value))
    except TypeError:
        position = ()
    if len(position) not in (2, 3):
        raise MazeError(
            f"the {role} must be two whole numbers, (row, col), or three with floors, not {value!r}"
        )
    return position


def as_positions(value: Any, role: str) -> list[Position]:
    """A list of positions, from one position or several."""
    if type(value) is tuple and value and type(value[0]) is int:  # the usual case, at once
        return [as_position(value, role)]
    _refuse_axes(value, role)
    items = list(value) if hasattr(value, "__iter__") and getattr(value, "ndim", 1) != 0 else [value]
    if items and not hasattr(items[0], "__len__"):
        return [as_position(items if len(items) > 1 else value, role)]
    return [as_position(item, role) for item in items]


def as_array(value: Any, role: str) -> NDArray[Any]:
    """Positions as the rows of an array, or pairs of them with one more axis. An array is not copied."""
    _refuse_axes(value, role)
    if hasattr(value, "__iter__") and not isinstance(value, np.ndarray):
        value = list(value)
    try:
        array = np.asarray(value)
    except ValueError:  # ragged
        array = np.empty(())
    if array.dtype.kind in "iu" and 1 <= array.ndim <= 3 and array.shape[-1] in (2, 3):
        return np.atleast_2d(array)
    positions = as_positions(value, role)  # one by one, to find the fault
    if len(set(map(len, positions))) > 1:
        raise MazeError(f"some {role}s have two numbers and some three: make them agree")
    return np.array(positions, object) if positions else np.empty((0, 2), int)


def find(layout: Layout, positions: PositionsLike, role: str) -> NDArray[np.int32]:
    """The cells of one position or several, which must all be in the layout."""
    places = as_array(positions, role)
    if places.ndim != 2:
        raise MazeError(f"the {role}s must be a list of positions, not of pairs of them")
    if not len(places):
        return np.empty(0, np.int32)
    if places.shape[1] == len(layout.shape) and places.min() >= 0 and (places < layout.shape).all():
        cells = layout.cells(places)
        if layout.on_grid or layout.is_room(cells).all():
            return cells
    stray = next(place for place in map(tuple, places.tolist()) if not layout.cell(place))
    raise off_the_grid(layout, stray, role, str(layout))


def select(layout: Layout, chosen: Any) -> NDArray[np.int32]:
    """The cells that a mask or some positions name, or the doors between some pairs of positions."""
    if isinstance(chosen, np.ndarray) and chosen.dtype == bool:
        if chosen.shape != layout.shape:
            raise MazeError(f"the mask has shape {chosen.shape} but the maze {layout.shape}: make them agree")
        cells = layout.cells(np.argwhere(chosen))
        return cells if layout.on_grid else cells[layout.is_room(cells)]
    places = as_array(chosen, "cell")
    if places.ndim == 2:
        return find(layout, places, "cell")
    if places.shape[1] != 2 or not layout.thin:
        raise MazeError("a pair of positions names the passage between two rooms: list cells singly")
    doors = layout.between(find(layout, places[:, 0], "room"), find(layout, places[:, 1], "room"))
    if not doors.all():
        here, there = map(tuple, places[doors.argmin()].tolist())
        raise MazeError(f"no passage can join {here} and {there}: they are not neighbours")
    return doors


def off_the_grid(layout: Layout, position: Position, role: str, extent: str) -> MazeError:
    return MazeError(f"the {role} {position} is off the grid of {extent}: {layout.outside(position)}")


def _refuse_axes(value: Any, role: str) -> None:
    if type(value) is tuple and len(value) == 2 and type(value[0]) is np.ndarray:
        raise MazeError(f"two arrays may be rows and columns, or two {role}s: use np.argwhere, or a list")

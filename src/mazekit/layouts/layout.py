"""What every layout can do.

A *position* is what users count in, such as (row, col). A *cell* is a flat index into a maze's grid of
bytes, and is either a room, which has a position, or the door between two. Cell 0 is nowhere, and is wall.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from operator import ge, mul
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.layouts.geometry import Geometry
    from mazekit.layouts.tilings import Tiling

UP, DOWN = "U", "D"  # the sides that are stairs


class Layout(ABC):
    """The rooms of a maze and the sides that join them, whichever are open. It never changes."""

    name: str
    tiling: Tiling  # the shape of one floor
    shape: tuple[int, ...]
    floor_shape: tuple[int, int]
    axes = "row, col"  # what the numbers of a position are
    sides: tuple[str, ...]  # clockwise, so that the way back is halfway round
    size: int  # how many cells there are
    span: int  # every room's cell is below this
    on_grid: bool  # whether it is the square byte grid, which text and the fastest kernels need
    thin = True  # whether walls stand between rooms, and do not take the place of one
    floors, wrap, woven = 1, False, False
    stagger: str | None = None  # of an array of hexagons

    # What kernels read. A side leads to `cell + steps[(cell & step_mask) * pitch + side]`: the mask is 0
    # where one row of steps serves every room, 1 where two take turns, and -1 where each room has its own.
    # A side's door is `gates[side]` past the room that has it in its first half.
    steps: NDArray[np.int32]
    step_mask: int
    pitch: int
    gates: NDArray[np.int32]
    # Off the square grid, a room's cell is `first_cell` plus its position times the `strides`.
    first_cell: int
    strides: tuple[int, ...]
    padded_lengths: tuple[int, ...]  # of each axis, with the border of wall if there is one
    width: int  # the length of the axis that is innermost in memory
    stride = 1  # blocks from one position to the next, which is 2 between the square grid's thin walls

    @property
    @abstractmethod
    def arguments(self) -> tuple[Any, ...]:
        """What makes this layout again."""

    @abstractmethod
    def units(self, layer: NDArray[Any]) -> NDArray[Any]:
        """A view, in the layout's shape, of the rooms of an array that has a value for each cell."""

    @abstractmethod
    def is_room(self, cells: ArrayLike) -> NDArray[np.bool_]:
        """Which of these cells have a position."""

    @abstractmethod
    def neighbours(self, cells: ArrayLike) -> NDArray[np.int32]:
        """The room beyond each side of each room, or 0."""

    @abstractmethod
    def doors(self, cells: ArrayLike) -> NDArray[np.int32]:
        """For each side of each room, the cell that is wall when that side is shut."""

    @abstractmethod
    def solid(self) -> NDArray[np.uint8]:
        """A new grid that is all wall."""

    @abstractmethod
    def lines(self) -> tuple[NDArray[np.int32], int, int]:
        """The rooms as rows: the first cell of each, how many it has, and the step from one to the next."""

    @abstractmethod
    def outside(self, position: tuple[int, ...]) -> str:
        """Why a position is not in the layout, and the suggestion."""

    def cell(self, position: tuple[int, ...]) -> int:
        """The cell of a position, or 0 if there is no such position."""
        if len(position) != len(self.shape) or min(position) < 0 or any(map(ge, position, self.shape)):
            return 0
        return (
            self.first_cell + sum(map(mul, position, self.strides)) if self.tiling.has(*position[-2:]) else 0
        )

    def cells(self, positions: ArrayLike) -> NDArray[np.int32]:
        """The cells of positions that are known to lie within the shape."""
        places = np.asarray(positions, np.int32).reshape(-1, len(self.shape))
        return np.asarray(self.first_cell + places @ np.array(self.strides, np.int32), np.int32)

    def position(self, cell: int) -> tuple[int, ...]:
        """The position of one room."""
        axes = zip(self.strides, self.padded_lengths, strict=True)
        return tuple([(int(cell) - self.first_cell) // stride % length for stride, length in axes])

    def positions(self, cells: ArrayLike) -> NDArray[np.int32]:
        """The position of each of these rooms, one to a row."""
        offsets = np.asarray(cells, np.int32).reshape(-1) - self.first_cell
        places = np.empty((len(offsets), len(self.shape)), np.int32)
        for axis, length in enumerate(self.padded_lengths):
            places[:, axis] = offsets // self.strides[axis] % length
        return places

    def ways_out(self, grid: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """How many passages each position has."""
        ways, rooms = np.zeros(self.span, np.uint8), self.rooms()
        ways[rooms] = np.count_nonzero(self.exits(grid, rooms), axis=1)
        return np.where(self.units(grid), 0, self.units(ways))

    def regions(self, grid: NDArray[np.uint8], corners: bool) -> tuple[NDArray[np.int32], int]:
        """Each room's region of floor, numbered from 1 and indexed by cell, and how many there are."""
        from mazekit.kernels import call, regions

        labels = np.empty(self.span, np.int32)
        return labels, call(regions.label_rooms, grid, self.steps, self.step_mask, self.gates, labels)

    def points(self, positions: ArrayLike) -> NDArray[np.float64]:
        """Positions as coordinates in which neighbouring tiles are 1 apart, for measuring straight lines."""
        return np.asarray(positions, float)

    @cached_property
    def geometry(self) -> Geometry:
        """Where everything lies on a page."""
        from mazekit.layouts.geometry import Geometry

        return Geometry(self)

    @cached_property
    def level_sides(self) -> list[int]:
        """The sides that are not stairs, which are those of the tiling."""
        return [side for side, name in enumerate(self.sides) if name not in (UP, DOWN)]

    @property
    def directions(self) -> list[str]:
        """Which way each side leads. Two may lead the same way, as OUT and OUT2 do."""
        return [name.rstrip("2") for name in self.sides]

    def rooms(self) -> NDArray[np.int32]:
        """The cell of every position, in reading order."""
        cells = self.units(np.arange(self.span, dtype=np.int32)).reshape(-1)
        return cells[self.is_room(cells)]

    def has_walls(self, cells: ArrayLike) -> NDArray[np.bool_]:
        """At which sides each room has a place for a wall, the outer wall included."""
        row, col = self.positions(cells).T[-2:]
        walls = np.zeros((len(row), len(self.sides)), bool)
        for level_side, side in enumerate(self.level_sides):
            to_row, to_col = self.tiling.beyond(row, col, level_side)
            walls[:, side] = (to_row != row) | (to_col != col)
        return walls

    def opposite(self, side: Any) -> Any:
        """The side that leads back, for one side's number or an array of them."""
        return (side + len(self.sides) // 2) % len(self.sides)

    def exits(self, grid: NDArray[np.uint8], cells: ArrayLike) -> NDArray[np.int32]:
        """The room that can be entered through each side of each room, or 0."""
        beyond = self.neighbours(cells)
        beyond[(grid.take(self.doors(cells)) | grid.take(beyond)).view(bool)] = 0
        return beyond

    def ahead(self, grid: NDArray[np.uint8], cell: int, side: int) -> int:
        """The room that can be entered through one side of one room, or 0."""
        beyond = cell + self.steps.item((cell & self.step_mask) * self.pitch + side)
        door = self.gates.item(side) + (cell if 2 * side < len(self.sides) else beyond)
        return 0 if grid.item(door) or grid.item(beyond) else int(beyond)

    def headings(self, here: ArrayLike, there: ArrayLike) -> NDArray[np.intp]:
        """The side by which each step leaves, or -1 where its two rooms are not neighbours."""
        leads = self.neighbours(here) == np.reshape(there, (-1, 1))
        return np.where(leads.any(axis=1), leads.argmax(axis=1), -1)

    def between(self, here: ArrayLike, there: ArrayLike) -> NDArray[np.int32]:
        """The door of each step, or 0 where its two rooms are not neighbours."""
        sides = self.headings(here, there)
        return np.where(sides < 0, 0, self.doors(here)[np.arange(len(sides)), sides])

    def corners(self, path: NDArray[np.int32]) -> NDArray[np.int32]:
        """The two ends of a path of positions, and those where it turns."""
        bearings = self._bearings(path)
        keep = np.ones(len(path), bool)
        keep[1:-1] = (bearings[1:] != bearings[:-1]).any(axis=1)
        return path[keep]

    def _bearings(self, path: NDArray[np.int32]) -> NDArray[Any]:
        """A row for each step, which is the same for steps that go the same way."""
        cells = self.cells(path)
        directions = np.array([self.sides.index(name) for name in self.directions])
        return directions[self.headings(cells[:-1], cells[1:]), None]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.arguments == other.arguments

    def __hash__(self) -> int:
        return hash((self.name, self.shape))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.arguments

    def __repr__(self) -> str:
        return f"<Layout of {self}>"

"""What a tiling must say. The defaults suit rows of regular polygons.

Rows and columns are arrays that broadcast together. A point is a complex number, x + yj, with y down the
page. The unit is the width of the largest circle that fits in a room.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

import numpy as np

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import NDArray

Indices: TypeAlias = Any  # a whole number, or an array of them
Points: TypeAlias = Any  # a complex number, or an array of them

MAX_ROOMS = 25_000_000  # their table takes about a gigabyte


class Tiling(ABC):
    """One floor of rooms, of the size that `generate` is given."""

    rooms_name: ClassVar[str]
    sides: ClassVar[tuple[str, ...]]  # clockwise; a side leads back to the one that is halfway round
    axes: ClassVar[str] = "row, col"
    spacing: ClassVar[complex] = 1 + 1j  # how far a column and a row move a room
    period: ClassVar[tuple[int, int]] = 1, 1  # the rows and columns after which the pattern repeats
    corridor: ClassVar[float] = 1.0  # the narrowest place that a route passes
    weaves: ClassVar[bool] = True  # whether opposite sides face each other across a room
    inset: ClassVar[float] = 0.15  # of a woven maze's walls, so that a corridor is seen to pass under
    inward: ClassVar[bool] = False  # whether the last row is the outside, and the first the middle

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.shape = rows, cols

    def __str__(self) -> str:
        return f"{self.rows} x {self.cols} {self.rooms_name}"

    @property
    @abstractmethod
    def size(self) -> complex:
        """The far corner of the box round it, which begins at 0."""

    @abstractmethod
    def beyond(self, row: Indices, col: Indices, side: int) -> tuple[Indices, Indices]:
        """The position through a side, even if off the edge. A room without that side gives itself."""

    @abstractmethod
    def centres(self, row: Indices, col: Indices) -> Points:
        """The middle of each room."""

    @abstractmethod
    def locate(self, points: Points) -> tuple[Indices, Indices]:
        """The position that holds each point, even if off the edge."""

    def spokes(self, row: Indices, col: Indices) -> Points:
        """From a room's centre to the corner at which each side begins, along one more axis."""
        raise NotImplementedError("a tiling gives either its spokes or its edges")

    @classmethod
    def fitting(cls, width: float, height: float) -> tuple[int, int]:
        """The rows and columns that cover about this much."""
        return max(round(height / cls.spacing.imag), 1), max(round(width / cls.spacing.real), 2)

    def has(self, row: Indices, col: Indices) -> Any:
        """Which of these positions are rooms."""
        return ((row >= 0) & (row < self.rows)) & ((col >= 0) & (col < self.cols))

    def rooms(self) -> NDArray[np.bool_]:
        """Which positions within the shape are rooms."""
        return np.asarray(self.has(*np.indices(self.shape, np.int32, sparse=True)), bool)

    def limits(self, floor: tuple[int, ...], row: int) -> str:
        """Where the positions end, for one who asked for a place off this row. `floor` goes before them."""
        return f"the last is {(*floor, self.rows - 1, self.cols - 1)}"

    def crossable(self, row: Indices, col: Indices) -> Any:
        """Which rooms have a neighbour on every side, so that passages could cross in them."""
        return (row > 0) & (row < self.rows - 1) & (col > 0) & (col < self.cols - 1)

    def check_wrap(self) -> None:
        """Refuse a size whose opposite edges do not fit each other."""
        for count, period, name in zip(self.shape, self.period, ("rows", "columns"), strict=True):
            if count < 3:
                raise MazeError(f"wrap needs 3 or more {name}, or two rooms would meet on both sides")
            if count % period:
                raise MazeError(
                    f"the edges of {self} do not fit each other: to wrap, give an even number of {name}"
                )

    def edges(self, row: Indices, col: Indices, trim: float = 0, inset: float = 0) -> tuple[Points, Points]:
        """Where each side begins and ends, once trimmed at its ends and moved in towards the centre."""
        starts = np.broadcast_to(self.spokes(row, col), (len(row), len(self.sides)))
        ends = np.roll(starts, -1, axis=1)
        middles = self.centres(row, col)[:, None] + (starts + ends) * (0.5 - inset)
        reach = (ends - starts) * (0.5 - trim)
        return middles - reach, middles + reach

    def doorways(self, row: Indices, col: Indices) -> tuple[Points, Points]:
        """For each side, where a route turns towards it, and where it passes through."""
        starts, ends = self.edges(row, col)
        return np.broadcast_to(self.centres(row, col)[:, None], starts.shape), (starts + ends) / 2

    def sweeps(self, starts: Points, ends: Points) -> NDArray[np.float64]:
        """The angle through which a wall or a route turns between two points of one room."""
        return np.zeros(starts.shape)

    def beyond_gap(self, doorway: complex, centre: complex) -> complex:
        """Where one stands before coming in by a gap in the outer wall."""
        return doorway + (doorway - centre) / abs(doorway - centre) / 2


def check_rooms(count: int) -> None:
    """Refuse a layout that is past the limit. Call it before allocating one."""
    if count > MAX_ROOMS:
        raise MazeError(f"the maze is too large: the limit for this layout is {MAX_ROOMS:,} positions")

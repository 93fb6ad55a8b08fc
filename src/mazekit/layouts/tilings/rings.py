"""Rings of rooms round an open courtyard. Places count clockwise from the top.

A ring has as many rooms as the one inside it or, where they would grow too wide, twice as many. A room
that forks so has two outer sides, and each of the two leads back in by a side of its own.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.layouts.tilings.tiling import Indices, Points, Tiling, check_rooms

if TYPE_CHECKING:
    from numpy.typing import NDArray

OUT, OUT2, CLOCKWISE, IN, IN2, ANTICLOCKWISE = range(6)

# Lengths along a ring, in whole tenths of a unit, so that every machine counts the same rooms.
GROWTH = 63  # from one ring to the next: 2 pi
FIRST_WIDTH = 8  # of a room of the first ring, at the courtyard
WIDEST = 15  # rooms fork when their outer wall is this long


class Rings(Tiling):
    """`rows` rings, of which the innermost has `cols` rooms."""

    rooms_name = "rings"
    sides = "OUT", "OUT2", "CW", "IN", "IN", "CCW"
    axes = "ring, place"
    corridor = WIDEST / 20
    inward = True

    def __init__(self, rows: int, cols: int) -> None:
        if cols < 3:
            raise MazeError(f"the first ring needs 3 or more rooms, not {cols}: 6 looks good")
        check_rooms(rows * max(rows, cols))
        super().__init__(rows, cols)
        courtyard = max(FIRST_WIDTH * cols, GROWTH)
        counts = [cols]
        for ring in range(1, rows):
            forks = courtyard + GROWTH * ring >= WIDEST * counts[-1]
            counts.append(2 * counts[-1] if forks else counts[-1])
        self.counts = np.array(counts, np.int32)
        self.shape = rows, counts[-1]
        self.courtyard = courtyard / GROWTH  # its radius
        self.middle = (self.courtyard + rows) * (1 + 1j)

    def __str__(self) -> str:
        return f"{self.counts.sum()} rooms in {self.rows} ring{'s' if self.rows > 1 else ''}"

    @property
    def size(self) -> complex:
        return 2 * self.middle

    @classmethod
    def fitting(cls, width: float, height: float) -> tuple[int, int]:
        return max(round(min(width, height) / 2) - 1, 2), 6

    def count(self, ring: Indices) -> Any:
        """How many rooms a ring has. One off the edge has as many as the nearest."""
        return self.counts.take(ring, mode="clip")

    def has(self, row: Indices, col: Indices) -> Any:
        return (row >= 0) & (row < self.rows) & (col >= 0) & (col < self.count(row))

    def limits(self, floor: tuple[int, ...], row: int) -> str:
        ring = min(max(row, 0), self.rows - 1)
        return f"the last of ring {ring} is {(*floor, ring, int(self.counts[ring]) - 1)}"

    def crossable(self, row: Indices, col: Indices) -> Any:
        """A tunnel needs a room that does not fork, and that its inner neighbour reaches by OUT."""
        plain = self._absent(row, col)[..., OUT2] & self._absent(row, col)[..., IN2]
        return plain & self.has(row, col) & (row > 0) & (row < self.rows - 1) & (self.count(row) > 3)

    def check_wrap(self) -> None:
        raise MazeError(
            "a round maze has no opposite edges, and its rings close already", Suggestion(wrap=False)
        )

    def beyond(self, row: Indices, col: Indices, side: int) -> tuple[Indices, Indices]:
        if side in (CLOCKWISE, ANTICLOCKWISE):
            return row, (col + (1 if side == CLOCKWISE else -1)) % self.count(row)
        if side in (OUT, OUT2):
            ring, place = row + 1, col * (self.count(row + 1) // self.count(row)) + (side == OUT2)
        else:
            ring, place = row - 1, col // (self.count(row) // self.count(row - 1))
        absent = self._absent(row, col)[..., side]
        return np.where(absent, row, ring), np.where(absent, col, place)

    def centres(self, row: Indices, col: Indices) -> Points:
        return self._points(self.courtyard + row + 0.5, (col + 0.5) / self.count(row))

    def locate(self, points: Points) -> tuple[Indices, Indices]:
        ring = np.floor(np.abs(points - self.middle) - self.courtyard).astype(int)
        turns = np.angle((points - self.middle) * 1j) / math.tau
        return ring, np.floor(turns * self.count(ring)).astype(int) % self.count(ring)

    def edges(self, row: Indices, col: Indices, trim: float = 0, inset: float = 0) -> tuple[Points, Points]:
        first, fork, last = self._angles(row, col)
        inner, outer = self.courtyard + row, self.courtyard + row + 1

        def at(radius: Any, turns: Any, shift: float) -> Points:
            """A point, moved clockwise by a length."""
            return self._points(radius, turns + shift / (math.tau * radius))

        inside = at(inner + inset, last, -trim), at(inner + inset, first, trim)
        sides = [
            (at(outer - inset, first, trim), at(outer - inset, fork, -trim)),
            (at(outer - inset, fork, trim), at(outer - inset, last, -trim)),
            (at(outer - trim, last, -inset), at(inner + trim, last, -inset)),
            inside,
            inside,
            (at(inner + trim, first, inset), at(outer - trim, first, inset)),
        ]
        starts, ends = (np.stack(points, axis=1) for points in zip(*sides, strict=True))
        # A side that a room lacks shrinks to the corner between those that it has.
        absent = self._absent(row, col)
        starts[:, OUT2] = np.where(absent[:, OUT2], ends[:, OUT2], starts[:, OUT2])
        starts[:, IN2] = np.where(absent[:, IN2], ends[:, IN2], starts[:, IN2])
        ends[:, IN] = np.where(absent[:, IN], starts[:, IN], ends[:, IN])
        return starts, ends

    def doorways(self, row: Indices, col: Indices) -> tuple[Points, Points]:
        """A route follows the middle of its ring, and leaves it along a radius."""
        first, fork, last = self._angles(row, col)
        centre = (first + last) / 2
        turns = np.stack([(first + fork) / 2, (fork + last) / 2, last, centre, centre, first], axis=1)
        middle = (self.courtyard + row + 0.5)[:, None]
        outwards = np.array([0.5, 0.5, 0, -0.5, -0.5, 0])
        return self._points(middle, turns), self._points(middle + outwards, turns)

    def sweeps(self, starts: Points, ends: Points) -> NDArray[np.float64]:
        starts, ends = starts - self.middle, ends - self.middle
        return np.where(np.abs(np.abs(starts) - np.abs(ends)) < 1e-6, np.angle(ends * starts.conj()), 0)

    def beyond_gap(self, doorway: complex, centre: complex) -> complex:
        if abs(doorway - self.middle) < self.courtyard + 1e-6:
            return self.middle
        return super().beyond_gap(doorway, centre)

    def _absent(self, row: Indices, col: Indices) -> NDArray[np.bool_]:
        """Which sides each room lacks."""
        second = (self.count(row) > self.count(row - 1)) & (col % 2 == 1)  # of the two in a fork
        absent = np.zeros((*second.shape, len(self.sides)), bool)
        absent[..., OUT2] = self.count(row + 1) == self.count(row)
        absent[..., IN], absent[..., IN2] = second, ~second
        return absent

    def _angles(self, row: Indices, col: Indices) -> tuple[Any, Any, Any]:
        """Where a room begins, where its first outer side ends, and where it ends, in turns."""
        first = col / self.count(row)
        return first, first + 1 / self.count(row + 1), (col + 1) / self.count(row)

    def _points(self, radius: Any, turns: Any) -> Points:
        across, up = radius * sine(turns), radius * sine(turns + 0.25)
        return self.middle + across - up * 1j


def sine(turns: Any) -> Any:
    """The sine by its series. Masks are read at the rooms' centres, and `np.sin` varies by machine."""
    angle = (turns - np.rint(turns)) * math.tau
    square, total = angle * angle, 1.0
    for n in range(26, 0, -2):  # the next term is below the last bit
        total = 1 - square * total / (n * (n + 1))
    return angle * total

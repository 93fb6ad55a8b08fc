"""Any tiling, with floors, wrap and tunnels, as a table of each room's neighbours.

The cells are: 0, then the rooms in reading order, and then as many again for each side, for its doors.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.layouts.layout import DOWN, UP, Layout
from mazekit.layouts.tilings import TILINGS, Tiling, check_rooms

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

BAND = 1 << 15  # rooms whose neighbours are worked out together, within the processor's cache


class TableLayout(Layout):
    """So many `floors` of a tiling. With `wrap`, each edge meets the opposite one.

    `tunnels` has a row for each crossing: its cell, and the side by which a tunnel passes under it.
    """

    on_grid = False
    step_mask = -1

    def __init__(
        self, name: str, rows: int, cols: int, floors: int = 1, wrap: bool = False, tunnels: ArrayLike = ()
    ) -> None:
        self.tiling = tiling = tiling_for(name, rows, cols, floors, wrap)
        self.name, self.floors, self.wrap = name, floors, wrap
        self.axes = tiling.axes if floors == 1 else f"floor, {tiling.axes}"
        self.floor_shape = tiling.shape
        self.shape = tiling.shape if floors == 1 else (floors, *tiling.shape)
        self.first_cell, self.padded_lengths, self.width = 1, self.shape, self.shape[-1]
        self.strides = (math.prod(tiling.shape), self.width, 1)[-len(self.shape) :]
        half = len(tiling.sides) // 2
        self.sides = tiling.sides if floors == 1 else (*tiling.sides[:half], UP, *tiling.sides[half:], DOWN)
        self.pitch = len(self.sides)
        self.span = 1 + math.prod(self.shape)
        self.size = self.span * (1 + self.pitch)
        self._own_gates = self.span * np.arange(1, 1 + self.pitch, dtype=np.int32)
        self.gates = np.tile(self._own_gates[: self.pitch // 2], 2)
        self.steps = self._link()
        self.tunnels = np.asarray(tunnels, np.int32).reshape(-1, 2)
        self.woven = len(self.tunnels) > 0
        self.mouths = self._dig()  # the two rooms that each tunnel joins
        self.steps.flags.writeable = False

    def _link(self) -> NDArray[np.int32]:
        """The step from each room through each side. Where there is no room, it leads to cell 0."""
        rows, cols = self.tiling.shape
        steps = np.empty((self.span, self.pitch), np.int32)
        steps[0] = 0
        floors = steps[1:].reshape(self.floors, rows, cols, self.pitch)
        firsts = 1 + rows * cols * np.arange(self.floors, dtype=np.int32).reshape(-1, 1, 1)
        col, height = np.arange(cols, dtype=np.int32), max(BAND // cols, 1)
        for top in range(0, rows, height):
            row = np.arange(top, min(top + height, rows), dtype=np.int32)[:, None]
            band, number = floors[:, top : top + height], row * cols + col
            nowhere, real = -(firsts + number), self.tiling.has(row, col)
            for level_side, side in enumerate(self.level_sides):
                to_row, to_col = self.tiling.beyond(row, col, level_side)
                if self.wrap:
                    to_row, to_col = to_row % rows, to_col % cols
                step = to_row * cols + to_col - number
                band[..., side] = np.where(
                    real & self.tiling.has(to_row, to_col) & (step != 0), step, nowhere
                )
            if self.floors > 1:
                up, down = self.sides.index(UP), self.sides.index(DOWN)
                band[..., up] = np.where(real & (firsts < firsts[-1]), rows * cols, nowhere)
                band[..., down] = np.where(real & (firsts > firsts[0]), -rows * cols, nowhere)
        return steps

    def _dig(self) -> NDArray[np.int32]:
        """Join the rooms on either side of each crossing to each other, and part them from it."""
        crossings, sides = self.tunnels.T
        backs = self.opposite(sides)
        after, before = crossings + self.steps[crossings, sides], crossings + self.steps[crossings, backs]
        self.steps[before, sides], self.steps[after, backs] = after - before, before - after
        self.steps[crossings, sides] = self.steps[crossings, backs] = -crossings
        return np.column_stack([before, after])

    def with_tunnels(self, tunnels: ArrayLike) -> TableLayout:
        """This layout with other crossings, of which no two may be neighbours."""
        return TableLayout(self.name, self.tiling.rows, self.tiling.cols, self.floors, self.wrap, tunnels)

    def has_walls(self, cells: ArrayLike) -> NDArray[np.bool_]:
        bridges = np.isin(cells, self.tunnels[:, 0]).reshape(-1, 1)  # their parapets never open
        return np.where(bridges, self.neighbours(cells) > 0, True) & super().has_walls(cells)

    def tunnelled(self, mouths: NDArray[np.int32]) -> TableLayout:
        """This layout with a tunnel between each of these pairs of rooms, if that is possible."""
        here, there = mouths.T
        beyond = self.neighbours(here)
        further = beyond + self.steps[beyond, np.arange(self.pitch)]
        leads = (further == there[:, None]) & np.isin(beyond, self.crossable(np.ones(self.shape, bool)))
        leads &= np.isin(np.arange(self.pitch), self.level_sides)
        sides = leads.argmax(axis=1)
        crossings = beyond[np.arange(len(sides)), sides]
        uses = np.bincount(crossings, minlength=self.span)
        _, firsts = np.unique(np.sort(mouths), axis=0, return_index=True)
        possible = (
            leads.any(axis=1)
            & (uses[crossings] == 1)
            & ~uses[self.neighbours(crossings)[:, self.level_sides]].any(axis=1)
        )
        possible &= np.isin(np.arange(len(mouths)), firsts)
        if not possible.all():
            first, second = map(self.position, mouths[possible.argmin()])
            raise MazeError(
                f"no tunnel can join {first} and {second}: it must go straight under one room, "
                "which is not on the edge, and not beside another crossing"
            )
        return self.with_tunnels(np.column_stack([crossings, sides % (self.pitch // 2)]))

    def crossable(self, floor: NDArray[np.bool_]) -> NDArray[np.int32]:
        """The rooms that a tunnel could pass under, given which positions are floor."""
        rooms = self.cells(np.argwhere(floor & self.tiling.crossable(*np.indices(self.tiling.shape))))
        # Beside a mask's edge, a tunnel could cut off the rooms that it passes between.
        clear = np.concatenate([[True], floor.reshape(-1)])
        clear[1:] |= ~self.is_room(np.arange(1, self.span))
        for _ in range(0 if clear.all() else 2):
            clear &= clear[self.neighbours(np.arange(self.span))[:, self.level_sides]].all(axis=1)
        return rooms.compress(clear[rooms])

    @property
    def arguments(self) -> tuple[Any, ...]:
        return self.name, self.tiling.rows, self.tiling.cols, self.floors, self.wrap, self.tunnels.tolist()

    def __str__(self) -> str:
        floors = f"{self.floors} floors of " if self.floors > 1 else ""
        more = [word for word, present in ((", wrapped", self.wrap), (", woven", self.woven)) if present]
        return f"{floors}{self.tiling}{''.join(more)}"

    def units(self, layer: NDArray[Any]) -> NDArray[Any]:
        return layer[1 : self.span].reshape(self.shape)

    def is_room(self, cells: ArrayLike) -> NDArray[np.bool_]:
        cells = np.asarray(cells, np.int32)
        real = self.tiling.has(*self.positions(cells).T[-2:]).reshape(cells.shape)
        return np.asarray(real & (cells > 0) & (cells < self.span), bool)

    def neighbours(self, cells: ArrayLike) -> NDArray[np.int32]:
        cells = np.asarray(cells, np.int32).reshape(-1)
        return cells[:, None] + self.steps.take(cells, axis=0)

    def doors(self, cells: ArrayLike) -> NDArray[np.int32]:
        doors = np.asarray(cells, np.int32).reshape(-1, 1) + self._own_gates
        half = self.pitch // 2
        beyond = self.neighbours(cells)[:, half:]
        np.copyto(doors[:, half:], beyond + self.gates[half:], where=beyond > 0)
        return doors

    def solid(self) -> NDArray[np.uint8]:
        return np.ones(self.size, np.uint8)

    def lines(self) -> tuple[NDArray[np.int32], int, int]:
        return np.ones(1, np.int32), self.span - 1, 1

    def outside(self, position: tuple[int, ...]) -> str:
        above = () if self.floors == 1 else (self.floors - 1,)
        return f"positions are ({self.axes}) from 0; {self.tiling.limits(above, position[-2])}"


def tiling_for(name: str, rows: int, cols: int, floors: int, wrap: bool, weave: bool = False) -> Tiling:
    """The tiling of a table, if these make sense together and are within the limit."""
    if not isinstance(name, str) or name not in TILINGS:
        raise MazeError(f"there is no layout {name!r}: choose from {', '.join(TILINGS)}")
    tiling = TILINGS[name](rows, cols)
    check_rooms(floors * math.prod(tiling.shape))
    if wrap:
        tiling.check_wrap()
    if weave and not tiling.weaves:
        raise MazeError(
            f"no passage runs straight across a {name}, so none can cross another",
            Suggestion("or choose another layout", weave=False),
        )
    if weave and wrap and min(rows, cols) < 4:
        raise MazeError(
            "cannot be made in a wrapped maze unless it has 4 or more rows and columns",
            parameter="weave",
        )
    return tiling

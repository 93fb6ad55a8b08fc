"""The square byte grid: rows of blocks inside a border of wall, which spares the kernels their edge tests.

In a maze of blocks each is a room. In a thin maze, r x c rooms lie among (2r+1) x (2c+1) blocks.
"""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.kernels.terrain import padded
from mazekit.layouts.layout import Layout

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.layouts.tilings import Tiling

# Within these limits every grid, border included, is indexed by 30 bits.
MAX_CELLS = 400_000_000
MAX_SIDE = 16_000_000


class Grid(Layout):
    """So many rows and columns of blocks or, if `thin`, of rooms."""

    sides = ("N", "E", "S", "W")
    on_grid = True
    pitch = step_mask = 0

    def __init__(self, rows: int, cols: int, thin: bool) -> None:
        self.name, self.thin = "square" if thin else "blocks", thin
        self.shape = self.floor_shape = rows, cols
        self.stride = 2 if thin else 1  # blocks from one position to the next
        self.blocks = (2 * rows + 1, 2 * cols + 1) if thin else (rows, cols)
        check_size(*self.blocks)
        # The border makes each row a whole number of 64-bit words.
        self.height, self.width = self.blocks[0] + 2, (self.blocks[1] + 9) // 8 * 8
        self._grid_shape = self.height, self.width
        self.size = self.span = self.height * self.width
        self._blocks = tuple(slice(1, length + 1) for length in self.blocks)
        self._rooms = tuple(slice(self.stride, length + 1, self.stride) for length in self.blocks)
        north, east, south, west = -self.width, 1, self.width, -1
        self.steps = np.array([north, east, south, west], np.int32) * self.stride
        self.gates = np.array([north, east, north * thin, east * thin], np.int32)

    @cached_property
    def tiling(self) -> Tiling:  # type: ignore[override]  # made late, so that a solve imports no tiling
        from mazekit.layouts.tilings import TILINGS

        return TILINGS["square"](*self.shape)

    @property
    def arguments(self) -> tuple[Any, ...]:
        return *self.shape, self.thin

    def __str__(self) -> str:
        return f"{self.shape[0]} x {self.shape[1]} {'rooms' if self.thin else 'cells'}"

    def cell(self, position: tuple[int, ...]) -> int:
        if len(position) != 2:
            return 0
        (row, col), (rows, cols) = position, self.shape
        inside = 0 <= row < rows and 0 <= col < cols
        return ((row + 1) * self.width + col + 1) * self.stride if inside else 0

    def cells(self, positions: ArrayLike) -> NDArray[np.int32]:
        rows, cols = np.asarray(positions, np.int32).reshape(-1, 2).T
        cells: NDArray[np.int32] = ((rows + 1) * self.width + cols + 1) * self.stride
        return cells

    def position(self, cell: int) -> tuple[int, ...]:
        row, col = divmod(int(cell) // self.stride, self.width)
        return row - 1, col - 1

    def positions(self, cells: ArrayLike) -> NDArray[np.int32]:
        cells = np.asarray(cells, np.int32).reshape(-1)
        rows, places = cells // self.width, np.empty((len(cells), 2), np.int32)
        places[:, 0], places[:, 1] = rows, cells - rows * self.width  # several times faster than divmod
        places //= self.stride
        places -= 1
        return places

    def units(self, layer: NDArray[Any]) -> NDArray[Any]:
        return layer.reshape(self.height, self.width)[self._rooms]

    def unpadded(self, layer: NDArray[Any]) -> NDArray[Any]:
        """A view of the blocks, without the border, of an array that has a value for each cell."""
        return layer.reshape(self.height, self.width)[self._blocks]

    def to_blocks(self, positions: ArrayLike) -> NDArray[np.int64]:
        """Where these positions lie among the blocks."""
        return np.asarray(positions, np.int64) * self.stride + (self.stride - 1)

    def is_room(self, cells: ArrayLike) -> NDArray[np.bool_]:
        row, col = np.divmod(cells, self.width)
        inside = (row > 0) & (row <= self.blocks[0]) & (col > 0) & (col <= self.blocks[1])
        return np.asarray(inside & ((row | col) % self.stride == 0), bool)

    def neighbours(self, cells: ArrayLike) -> NDArray[np.int32]:
        beyond = np.asarray(cells, np.int32).reshape(-1, 1) + self.steps
        return np.where(self.is_room(beyond), beyond, 0)

    def doors(self, cells: ArrayLike) -> NDArray[np.int32]:
        return np.asarray(cells, np.int32).reshape(-1, 1) + self.steps // self.stride

    def solid(self) -> NDArray[np.uint8]:
        return np.ones((self.height, self.width), np.uint8)

    def padded(self, blocks: NDArray[Any]) -> NDArray[np.uint8]:
        """A new grid of these blocks, in which true or non-zero is wall."""
        grid: NDArray[np.uint8] = padded(blocks, self._grid_shape)
        if self.thin:
            grid[1::2, 1::2] = 1  # the posts
        return grid

    def lines(self) -> tuple[NDArray[np.int32], int, int]:
        rows, cols = self.shape
        return (np.arange(1, rows + 1, dtype=np.int32) * self.width + 1) * self.stride, cols, self.stride

    def box(self, cells: NDArray[np.int32]) -> list[int]:
        """The top, left, bottom and right of these cells in the grid."""
        rows, cols = (axis.tolist() for axis in np.divmod(cells, self.width))
        return [min(rows), min(cols), max(rows), max(cols)]

    def ways_out(self, grid: NDArray[np.uint8]) -> NDArray[np.uint8]:
        floor = self.units(grid) == 0
        east, south = floor[:, :-1] & floor[:, 1:], floor[:-1] & floor[1:]
        if self.thin:
            east &= self.unpadded(grid)[1::2, 2:-1:2] == 0
            south &= self.unpadded(grid)[2:-1:2, 1::2] == 0
        ways = np.zeros(self.shape, np.uint8)
        for rooms, passages in (
            (ways[:, :-1], east),
            (ways[:, 1:], east),
            (ways[:-1], south),
            (ways[1:], south),
        ):
            rooms += passages
        return ways

    def regions(self, grid: NDArray[np.uint8], corners: bool) -> tuple[NDArray[np.int32], int]:
        from mazekit.kernels import call, regions

        labels = np.empty(grid.shape, np.int32)
        return labels, call(regions.label, grid, self.width, labels, corners and not self.thin)

    def outside(self, position: tuple[int, ...]) -> str:
        rows, cols = self.shape
        swapped = position[::-1]
        suggestion = (
            f"did you mean {swapped}?" if self.cell(swapped) else f"the last is {(rows - 1, cols - 1)}"
        )
        return f"positions are (row, col) from 0; {suggestion}"

    def _bearings(self, path: NDArray[np.int32]) -> NDArray[Any]:
        return np.diff(path, axis=0)  # here a step may be diagonal


@lru_cache(maxsize=64)
def grid_of(rows: int, cols: int, thin: bool) -> Grid:
    """A `Grid`, which mazes of one size share so that making one is cheap."""
    return Grid(rows, cols, thin)


def check_size(rows: int, cols: int) -> None:
    """Refuse a block grid that is past the limit. Call it before allocating one."""
    if rows * cols > MAX_CELLS or max(rows, cols) > MAX_SIDE:
        raise MazeError(
            f"{rows} x {cols} cells is too large: the limit is {MAX_CELLS:,} cells, and {MAX_SIDE:,} a side"
        )

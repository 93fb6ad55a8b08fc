"""Arrays of whole tiles that are not one flat grid of squares: hexagons, and stacks of floors.

As in the square grid, the tiles lie inside a border of wall, so that a step is an addition with no edge test.
A hexagon's steps depend on whether its row (or column) is shifted. That axis is therefore the innermost
in memory, which makes the lowest bit of a cell choose between two rows of steps.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.layouts.grid import MAX_CELLS
from mazekit.layouts.layout import DOWN, UP, Layout
from mazekit.layouts.tilings.hexagons import STAGGERS, FlatHexagons, Hexagons
from mazekit.layouts.tilings.squares import Squares

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

MAX_PADDED = 2**30  # cells with the border, which kernels index in 30 bits


class TileGrid(Layout):
    """Tiles in an array of this shape, which may have floors first. With a `stagger` they are hexagons."""

    on_grid = thin = False
    step_mask = 1

    def __init__(self, shape: tuple[int, ...], stagger: str | None = None) -> None:
        self.shape, self.stagger = tuple(shape), stagger
        *floors, rows, cols = shape
        self.name, self.floor_shape = "hex tiles" if stagger else "voxels", (rows, cols)
        if stagger is None:
            self.tiling = Squares(rows, cols)
        else:
            hexagons = Hexagons if stagger.endswith("r") else FlatHexagons
            self.tiling = hexagons(rows, cols, even=stagger.startswith("even"))
        self.sides = self.tiling.sides
        if floors:
            half = len(self.sides) // 2
            self.floors, self.axes = floors[0], "floor, row, col"
            self.sides = (*self.sides[:half], UP, *self.sides[half:], DOWN)
        self.pitch = len(self.sides)

        self._transposed = stagger in ("odd-r", "even-r")
        outer, inner = (cols, rows) if self._transposed else (rows, cols)
        self.width = inner + 2 + inner % 2  # even, so that every line begins on an even cell
        # A single floor needs only one of wall, to which both its stairs lead.
        self.padded_shape = (*(count + min(count, 2) for count in floors), outer + 2, self.width)
        self.size = self.span = math.prod(self.padded_shape)
        if math.prod(shape) > MAX_CELLS or self.size > MAX_PADDED:
            raise MazeError(f"{self} is too large: the limit is {MAX_CELLS:,} cells")
        level = (1, self.width) if self._transposed else (self.width, 1)
        self.strides = (self.width * (outer + 2), *level)[-len(shape) :]  # cells along each axis
        self.first_cell = sum(self.strides)
        lengths = (self.width, outer + 2) if self._transposed else (outer + 2, self.width)
        self.padded_lengths = (*self.padded_shape[:-2], *lengths)
        self.steps = np.array([self._steps_from(1), self._steps_from(0)], np.int32)  # index 0 is an odd cell
        self.gates = np.zeros(self.pitch, np.int32)  # a tile is its own door

    def _steps_from(self, index: int) -> list[int]:
        """The step through each side of a tile whose row and column are both this index."""
        steps = {UP: self.strides[0] * (1 if self.floors > 1 else -1), DOWN: -self.strides[0]}
        for side, name in enumerate(self.tiling.sides):
            row, col = self.tiling.beyond(index, index, side)
            steps[name] = (row - index) * self.strides[-2] + (col - index) * self.strides[-1]
        return [steps[name] for name in self.sides]

    @property
    def arguments(self) -> tuple[Any, ...]:
        return self.shape, self.stagger

    def __str__(self) -> str:
        return (
            f"{' x '.join(map(str, self.shape))} {f'hex tiles ({self.stagger})' if self.stagger else 'cells'}"
        )

    def units(self, layer: NDArray[Any]) -> NDArray[Any]:
        padded = layer.reshape(self.padded_shape)
        if self._transposed:
            padded = padded.swapaxes(-1, -2)
        return padded[tuple(slice(1, length + 1) for length in self.shape)]

    def padded(self, tiles: NDArray[Any]) -> NDArray[np.uint8]:
        """A new grid of these tiles, in which true or non-zero is wall."""
        grid = self.solid()
        self.units(grid).view(bool)[...] = tiles
        return grid

    def is_room(self, cells: ArrayLike) -> NDArray[np.bool_]:
        places = self.positions(cells)
        return np.asarray(((places >= 0) & (places < self.shape)).all(axis=1)).reshape(np.shape(cells))

    def neighbours(self, cells: ArrayLike) -> NDArray[np.int32]:
        cells = np.asarray(cells, np.int32).reshape(-1)
        beyond = cells[:, None] + self.steps.take(cells & 1, axis=0)
        return np.where(self.is_room(beyond), beyond, 0)

    def doors(self, cells: ArrayLike) -> NDArray[np.int32]:
        return self.neighbours(cells)

    def solid(self) -> NDArray[np.uint8]:
        return np.ones(self.size, np.uint8)

    def lines(self) -> tuple[NDArray[np.int32], int, int]:
        firsts = self.units(np.arange(self.size, dtype=np.int32))[..., 0]
        return firsts.flatten(), self.shape[-1], self.strides[-1]

    def outside(self, position: tuple[int, ...]) -> str:
        last = tuple(length - 1 for length in self.shape)
        return f"positions are ({self.axes}) from 0; the last is {last}"

    def points(self, positions: ArrayLike) -> NDArray[np.float64]:
        points = np.array(positions, float)
        centres = self.tiling.centres(points[..., -2], points[..., -1])
        points[..., -2], points[..., -1] = centres.imag, centres.real
        return points

    def normals(self) -> NDArray[np.float64]:
        """The unit vector through each side of a tile, in the coordinates of `points`."""
        ahead = {UP: (1, 0, 0), DOWN: (-1, 0, 0)}
        ahead |= {name: (0, *self.tiling.beyond(0, 0, side)) for side, name in enumerate(self.tiling.sides)}
        points = self.points([ahead[name][-len(self.shape) :] for name in self.sides])
        return np.asarray(points - points.mean(axis=0), float)

    def core(self) -> NDArray[np.float64]:
        """The corners, from a tile's centre, of the largest shape like it that passes through its sides."""
        spokes = self.tiling.spokes(0, 0) / (2 if self.stagger else 1)
        corners = [(floor, spoke.imag, spoke.real) for spoke in spokes for floor in (-0.5, 0.5)]
        return np.unique(np.array(corners)[:, -len(self.shape) :], axis=0)


def tile_grid_for(shape: tuple[int, ...], layout: str, stagger: str | None) -> TileGrid:
    """The layout that these arguments of `Maze` ask for, if they make sense together."""
    if not isinstance(layout, str) or layout not in ("square", "hex"):
        raise MazeError(f"an array's layout is 'square' or 'hex', not {layout!r}")
    if layout == "square":
        if stagger is not None:
            raise MazeError("only hexagons have a stagger: give layout='hex' too, or leave it out")
    elif stagger is None:
        stagger = STAGGERS[0]
    elif not isinstance(stagger, str) or stagger not in STAGGERS:
        raise MazeError(f"there is no stagger {stagger!r}: choose from {', '.join(STAGGERS)}")
    return _shared(shape, stagger)


_shared = lru_cache(maxsize=64)(TileGrid)  # mazes of one size share a layout, so that making one is cheap

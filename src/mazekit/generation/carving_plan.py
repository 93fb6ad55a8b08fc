"""What is settled before a generator runs on a table: the rooms, the crossings and the places for stairs.

Seeds are stored by users, so nothing here may change which random numbers are drawn, or their use.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.generation.statistics import largest_region
from mazekit.kernels import call, weaving
from mazekit.layouts.layout import UP
from mazekit.layouts.table import TableLayout
from mazekit.model.maze import maze_on

if TYPE_CHECKING:
    from numpy.typing import NDArray

ROOMS_A_STAIR = 25  # a generator that may climb anywhere leaves a maze of stairs, with no corridors
MIN_STAIRS = 3  # between two floors, so that a route may come down again


class CarvingPlan(NamedTuple):
    layout: TableLayout
    steps: NDArray[np.int32]  # the layout's, less those that the generator may not take
    wanted: NDArray[np.int32]  # rows of a cell and a side, for the passages that must be open


def plan_carving(
    layout: TableLayout, floor: NDArray[np.bool_], weave: float, spared: NDArray[np.int32], random: Any
) -> CarvingPlan:
    """`floor` is true at the positions to fill. No crossing is made in the cells that are `spared`."""
    wanted = np.empty((0, 2), np.int32)
    if not weave and layout.floors == 1:
        return CarvingPlan(layout, layout.steps, wanted)
    crossings = np.empty(0, np.int32)
    if weave:
        rooms = np.setdiff1d(layout.crossable(floor), spared, assume_unique=True)
        crossings, under, over = _crossings(layout, rooms, weave, random)
        layout = layout.with_tunnels(np.column_stack([crossings, under]))
        passages = (layout.mouths[:, 0], under), (crossings, over), (crossings, layout.opposite(over))
        wanted = np.concatenate([np.column_stack(passage) for passage in passages])
    steps = layout.steps.copy()
    if weave:
        for side in range(layout.pitch):  # a bridge has no turnings
            _forbid(layout, steps, crossings[over != side % (layout.pitch // 2)], side)
    if layout.floors > 1:
        stairs = _stairs(layout, floor, crossings, random)
        _forbid(
            layout, steps, np.setdiff1d(layout.rooms(), stairs, assume_unique=True), layout.sides.index(UP)
        )
    return CarvingPlan(layout, steps, wanted)


def masked_positions(layout: TableLayout, mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The positions of one floor that a mask chooses: the largest piece, where there are several.

    A mask with a value for each position is taken as it is. Any other is a picture, stretched over the floor.
    """
    tiling = layout.tiling
    row, col = np.indices(tiling.shape)
    if mask.shape != tiling.shape or tiling.inward:
        centres, (height, width) = tiling.centres(row, col), mask.shape
        down, right = centres.imag / tiling.size.imag * height, centres.real / tiling.size.real * width
        mask = mask[down.astype(int), right.astype(int)]
    flat = TableLayout(layout.name, tiling.rows, tiling.cols, wrap=layout.wrap)
    grid = np.zeros(flat.size, np.uint8)
    grid[0], flat.units(grid)[...] = 1, ~(mask & tiling.rooms())
    return largest_region(maze_on(flat, grid))


def _crossings(
    layout: TableLayout, rooms: NDArray[np.int32], share: float, random: Any
) -> tuple[Any, Any, Any]:
    """This share of as many crossings as fit: their cells, and the sides of their tunnels and bridges."""
    if not len(rooms):
        cause = "the maze has no room in which passages could cross"
        raise MazeError(cause, Suggestion("or make the maze larger", weave=False))
    rooms = rooms[_shuffled(random, len(rooms))]
    beyond, half = layout.neighbours(rooms), layout.pitch // 2
    across = (beyond[:, :half] > 0) & (beyond[:, half:] > 0) & (np.array(layout.sides[:half]) != UP)
    keys = np.where(across, _random_keys(random, across.size).reshape(across.shape), np.inf)
    under, over = keys.argsort(axis=1, kind="stable")[:, :2].T
    ends = np.take_along_axis(beyond, np.column_stack([under, under + half, over, over + half]), axis=1)
    accepted = np.zeros(len(rooms), np.uint8)
    call(weaving.accept_crossings, layout.steps, layout.pitch, rooms, ends, accepted)
    (chosen,) = accepted.nonzero()
    chosen = np.sort(chosen[: math.ceil(share * len(chosen))])
    return rooms[chosen], under[chosen], over[chosen]


def _stairs(
    layout: TableLayout, floor: NDArray[np.bool_], crossings: NDArray[np.int32], random: Any
) -> NDArray[Any]:
    """The rooms from which stairs may lead up."""
    floors = layout.cells(np.argwhere(floor)).reshape(layout.floors, -1)
    crossed = np.isin(floors, crossings)
    rooms = floors.shape[1]
    # A room has space for one sign, so the usual ends and the heads of other stairs come last.
    taken = np.zeros(rooms, bool)
    taken[[0, -1]] = True
    stairs = []
    for level in range(layout.floors - 1):
        order = _shuffled(random, rooms)
        order = np.concatenate([order[~taken[order]], order[taken[order]]])
        order = order[~(crossed[level] | crossed[level + 1])[order]]
        chosen = order[: max(rooms // ROOMS_A_STAIR, min(MIN_STAIRS, rooms // 4), 1)]
        stairs.append(floors[level, chosen])
        taken[1:-1] = False
        taken[chosen] = True
    return np.concatenate(stairs)


def _forbid(layout: TableLayout, steps: NDArray[np.int32], rooms: NDArray[np.int32], side: int) -> None:
    """Make one side of these rooms lead nowhere, and the ways back too."""
    beyond = rooms + steps[rooms, side]
    steps[rooms, side], steps[beyond, layout.opposite(side)] = -rooms, -beyond


def _shuffled(random: Any, count: int) -> NDArray[np.int64]:
    """The numbers below `count`, in the order of their keys. One plain sort is far quicker than `argsort`."""
    keys = _random_keys(random, count).astype(np.int64) << 31 | np.arange(count)
    return np.sort(keys) & (1 << 31) - 1


def _random_keys(random: Any, count: int) -> NDArray[np.uint32]:
    """A random number for each of so many things, by which to sort them."""
    drawn = np.empty(4 * count, np.uint8)
    call(random.fill, drawn)
    return drawn.view("<u4")

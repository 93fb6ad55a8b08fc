"""From the costs that users give to the table that kernels read."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.layouts import Layout


class CostTable(NamedTuple):
    """A maze's costs, laid out as its grid is. With no table, every step costs its length."""

    by_cell: NDArray[np.uint8] | NDArray[np.float64] | None = None  # in bytes where they fit
    min_cost: float = 1.0
    missing: NDArray[np.bool_] | None = None  # the walls that were given no usable cost, by position


def cost_table(layout: Layout, grid: NDArray[np.uint8], costs: NDArray[Any]) -> CostTable:
    """Check the costs and lay them out as the grid, in which each of infinity becomes a wall."""
    if costs.shape != layout.shape:
        raise MazeError(f"the costs have shape {costs.shape} but the maze {layout.shape}: make them agree")
    lowest, highest, missing = costs.min(), costs.max(), None
    if not (lowest > 0 and highest < np.inf):
        walls, positive = layout.units(grid).view(bool), costs > 0
        if not (positive | walls).all():
            place = tuple(np.argwhere(~(positive | walls))[0].tolist())
            raise MazeError(f"the cost at {place} is {costs[place]}: make it positive, or inf for a wall")
        missing = ~positive | (costs == np.inf)
        walls |= missing
        # They get the floor's lowest cost: a lower one would weaken every search's estimate.
        costs = np.where(missing, 1 if missing.all() else costs[~missing].min(), costs)
        lowest, highest = costs.min(), costs.max()
    if float(highest) * costs.size * 2 == np.inf:
        raise MazeError(f"a cost of {highest} is too large to add up: use inf for a wall")
    whole = highest < 256 and (costs.dtype.kind != "f" or bool((costs == costs.astype(np.uint8)).all()))
    by_cell: Any = np.ones(grid.shape if layout.on_grid else layout.span, np.uint8 if whole else np.float64)
    layout.units(by_cell)[...] = costs
    by_cell.flags.writeable = False
    return CostTable(by_cell, float(lowest), missing)


def numbers(values: Any, name: str) -> NDArray[Any]:
    """An array of real numbers, from anything like one."""
    try:
        table = np.asarray(values)
    except ValueError:
        raise MazeError(f"the rows of the {name} differ in length: make them equal") from None
    if table.dtype.kind not in "biuf":
        hint = "; mazekit.parse reads text" if name == "walls" else ""
        raise MazeError(f"the {name} must be numbers, not {table.dtype}{hint}")
    return table


def length(value: Any, name: str) -> float:
    """One finite number that is not negative."""
    if type(value) is int and 0 <= value < 2**63:  # the usual default, which is not worth an array
        return float(value)
    given = np.asarray(value, object if isinstance(value, list | tuple) else None)
    if given.ndim or given.dtype.kind not in "iuf" or not 0 <= given < np.inf:
        raise MazeError(f"must be a number, 0 or more, not {value!r}", parameter=name)
    return float(given)


def whole_number(value: Any, name: str, least: int) -> int:
    """One whole number that is at least so large."""
    if not isinstance(value, int | np.integer) or value < least:
        raise MazeError(f"must be a whole number of cells, {least} or more, not {value!r}", parameter=name)
    return int(value)

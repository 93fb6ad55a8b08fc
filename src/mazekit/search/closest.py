"""Where to go when no goal can be reached."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.search.distances import costs_from, moves_without_walls

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.kernels.terrain import Terrain

FEW_PAIRS = 1 << 20  # so many distances take less time to measure than SciPy takes to load
PLACES = 6  # squared distances that agree to so many decimals are equal


def closest_cell(terrain: Terrain, start: int, goals: NDArray[np.int32]) -> int:
    """Of the cells within reach that are nearest a goal, the cheapest to reach.

    In an array, nearest means in a straight line. In other layouts it means in moves, were there no walls.
    """
    layout, costs = terrain.layout, costs_from(terrain, np.array([start], np.int32))
    reached = np.zeros(terrain.size, bool)
    layout.units(reached)[...] = layout.units(costs) < np.inf
    if layout.thin and not layout.on_grid:
        cells = np.flatnonzero(reached)
        gaps = moves_without_walls(layout, goals)[cells]
    else:
        # A cell whose neighbours were all reached has one of them nearer to the goal.
        interior = reached.copy()
        for step in np.unique(layout.steps):
            interior &= np.roll(reached, -step)
        cells = np.flatnonzero(reached & ~interior)
        gaps = _squared_gaps(*(layout.points(layout.positions(each)) for each in (cells, goals))).round(
            PLACES
        )
    nearest = cells[gaps == gaps.min()]
    return int(nearest[costs[nearest].argmin()])


def _squared_gaps(places: NDArray[Any], goals: NDArray[Any]) -> Any:
    """The square of the distance from each place to its nearest goal."""
    if len(goals) == 1 or len(places) * len(goals) <= FEW_PAIRS:
        return ((places[:, None] - goals) ** 2).sum(axis=2).min(axis=1)
    from scipy.spatial import KDTree

    _, nearest = KDTree(goals).query(places)
    return ((places - goals[nearest]) ** 2).sum(axis=1)

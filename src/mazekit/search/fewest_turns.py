"""Of all cheapest routes, one with the fewest turns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.kernels import call, turns
from mazekit.search.distances import costs_from

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.kernels.terrain import Terrain

TOLERANCE = 1 + turns.ROUNDING  # sums of costs within this ratio are equal


def straightest(terrain: Terrain, start: int, goals: NDArray[np.int32]) -> NDArray[np.int32]:
    """The positions of such a route to the nearest goal; none if there is no route."""
    costs = costs_from(terrain, np.array([start], np.int32))
    totals = costs.take(goals)
    if totals.min() == np.inf:
        return np.empty((0, len(terrain.layout.shape)), np.int32)
    nearest = goals[totals <= totals.min() * TOLERANCE]
    return (_on_square_grid if terrain.square else _in_table)(terrain, costs, start, nearest)


def _on_square_grid(terrain: Terrain, costs: Any, start: int, goals: NDArray[np.int32]) -> NDArray[np.int32]:
    next_corner, route = call(turns.fewest, terrain, costs, goals), [start]
    while next_corner.item(route[-1]) != route[-1]:
        route.append(next_corner.item(route[-1]))
    corners = terrain.layout.positions(route)
    runs = np.diff(corners, axis=0)
    steps = np.sign(runs).repeat(np.abs(runs).max(axis=1), axis=0)
    return np.vstack([corners[0], steps]).cumsum(axis=0, dtype=np.int32)


def _in_table(terrain: Terrain, costs: Any, start: int, goals: NDArray[np.int32]) -> NDArray[np.int32]:
    layout = terrain.layout
    rooms = np.flatnonzero(costs <= costs[goals].max())
    rooms = rooms[costs[rooms].argsort(kind="stable")[::-1]]
    exits = layout.exits(terrain.grid_view, rooms)
    entry_costs = 1 if terrain.plain else np.asarray(terrain.cost_view)[exits]
    exits[costs[rooms, None] + entry_costs > costs[exits] * TOLERANCE] = 0  # these are on no cheapest route

    # Back from the goals, each room keeps its fewest turns, and the directions in which to leave for them.
    fewest = dict.fromkeys(goals.tolist(), 0)
    ways_on: dict[int, dict[str, int]] = {goal: {} for goal in fewest}
    directions = layout.directions
    for room, beyond in zip(rooms.tolist(), exits.tolist(), strict=True):
        ways = [
            (fewest[ahead] + (way not in ways_on[ahead]), way, ahead)
            for way, ahead in zip(directions, beyond, strict=True)
            if ahead in fewest
        ]
        if ways and room not in fewest:
            fewest[room] = min(ways)[0]
            ways_on[room] = {way: ahead for count, way, ahead in ways if count == fewest[room]}
    route, way = [start], ""
    while choices := ways_on[route[-1]]:
        way = way if way in choices else next(iter(choices))
        route.append(choices[way])
    path: NDArray[np.int32] = layout.positions(route)
    return path

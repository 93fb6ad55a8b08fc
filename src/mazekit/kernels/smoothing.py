"""Pulling a route taut. A route is a list of cells, with a straight leg from each to the next."""

from itertools import accumulate, pairwise
from math import hypot, inf
from typing import Any

import cython
import numpy as np

from mazekit.kernels import _states

if cython.compiled:
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels.terrain import Terrain

DOWN = cython.declare(cython.int[8], _states.DOWN)
RIGHT = cython.declare(cython.int[8], _states.RIGHT)
ROUNDS = 3  # of splitting legs and moving bends; more gain under a hundredth
STOPS = 5  # along each leg, with its ends, at which a route through tiles may bend
ROUNDING = 1 + 1e-9
INSIDE = 1 - 1e-6  # shrinks a shape, so that it may graze a wall
STILL = cython.declare(cython.const[cython.double], 1e-12)  # a speed below this is a rounding error


def shortcut(route: list[int], leg_cost: Any) -> list[int]:
    """Keep the first cell, and from each that is kept a farthest that is as cheap in a straight line."""
    cost_so_far = [0.0, *accumulate(map(leg_cost, route, route[1:]))]
    kept, here = [route[0]], 0
    while here < len(route) - 1:
        # Double the stride while the way is clear, and then halve it.
        seen, stride, growing = here + 1, 1, True
        while stride:
            far = seen + stride
            if (
                far < len(route)
                and leg_cost(route[here], route[far]) <= (cost_so_far[far] - cost_so_far[here]) * ROUNDING
            ):
                seen = far
            else:
                growing = False
            stride = 2 * stride if growing else stride // 2
        here = seen
        kept.append(route[here])
    return kept


@cython.final
@cython.cclass
class Smoother:
    """Pulls routes taut on the square grid."""

    terrain: Terrain

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain

    def smooth(self, cells: list[int]) -> list[int]:
        """A route of few legs between the same ends, which costs no more."""
        best = route = shortcut(cells, self.leg_cost)
        for _ in range(ROUNDS):
            route = self.split_legs(route)
            for bend in [*range(1, len(route) - 1), *range(len(route) - 2, 0, -1)]:
                route[bend] = self.move_bend(route[bend - 1], route[bend], route[bend + 1])
            route = shortcut(route, self.leg_cost)
            best = min(best, route, key=self.cost)
        return best

    def cost(self, route: list[int]) -> Any:
        return sum(map(self.leg_cost, route, route[1:]))

    def split_legs(self, route: list[int]) -> list[int]:
        """The route with a bend in the middle of each leg that can take one, so that it may wrap round."""
        width, longer = self.terrain.width, [route[0]]
        for here, there in pairwise(route):
            middle: cython.int = (here // width + there // width) // 2 * width + (
                here % width + there % width
            ) // 2
            if (
                not self.terrain.grid[middle]
                and self.leg_cost(here, middle) + self.leg_cost(middle, there) < inf
            ):
                longer.append(middle)
            longer.append(there)
        return longer

    @cython.cfunc
    def move_bend(self, before: cython.int, bend: cython.int, after: cython.int) -> cython.int:
        """Move a bend for as long as that makes its two legs cheaper, in ever smaller steps."""
        width: cython.int = self.terrain.width
        least: cython.double = self.leg_cost(before, bend) + self.leg_cost(bend, after)
        step: cython.int = (
            1 + (abs(before // width - after // width) + abs(before % width - after % width)) // 4
        )
        while step:
            best: cython.int = bend
            for heading in range(8):
                cell: cython.int = self.terrain.cell_at(
                    bend // width - 1 + step * DOWN[heading], bend % width - 1 + step * RIGHT[heading]
                )
                if not self.terrain.grid[cell]:
                    cost: cython.double = self.leg_cost(before, cell) + self.leg_cost(cell, after)
                    if cost < least:
                        best, least = cell, cost
            if best == bend:
                step //= 2
            bend = best
        return bend

    @cython.ccall
    def leg_cost(self, cell: cython.int, last: cython.int) -> cython.double:
        """The most that a straight leg can cost; inf unless a whole cell can slide along it over floor."""
        width: cython.int = self.terrain.width
        down: cython.int = last // width - cell // width
        right: cython.int = last % width - cell % width
        along: cython.Py_ssize_t = width if down > 0 else -width
        aside: cython.Py_ssize_t = 1 if right > 0 else -1
        if abs(right) > abs(down):
            along, aside = aside, along
        steps: cython.Py_ssize_t = max(abs(down), abs(right))
        drift: cython.Py_ssize_t = min(abs(down), abs(right))
        total: cython.double = 0
        for step in range(steps):
            max_cost: cython.double = 0
            for lane in range(step * drift // steps, ((step + 1) * drift + steps - 1) // steps + 1):
                behind: cython.Py_ssize_t = cell + step * along + lane * aside
                shut: cython.bint = self.terrain.grid[behind] or self.terrain.grid[behind + along]
                if shut and not (steps == 1 and self.terrain.cuts_corners):
                    return inf
                max_cost = max(max_cost, self.terrain.cell_cost(behind + along))
            total += self.terrain.cell_cost(last) if steps == 1 else max_cost
        return total * hypot(steps, drift) / max(steps, 1)


@cython.final
@cython.cclass
class TileSmoother:
    """Pulls routes taut on hexagons and in volumes. The bends stay on the route."""

    terrain: Terrain
    normals: cython.double[:, ::1]  # the unit vector through each side of a tile
    corners: cython.double[:, ::1]  # of what must slide over the floor, from the centre of its tile
    points: dict[int, Any]  # the centre of each of the route's cells

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.normals, self.corners = terrain.layout.normals(), terrain.layout.core() * INSIDE

    def smooth(self, cells: list[int]) -> list[int]:
        """A route of few legs between the same ends, which costs no more."""
        layout = self.terrain.layout
        self.points = dict(zip(cells, layout.points(layout.positions(cells)), strict=True))
        # Shortcuts alone run on to each corner, so the cells between the bends get a chance too.
        order = {cell: index for index, cell in enumerate(cells)}
        legs = np.array(list(pairwise([order[cell] for cell in shortcut(cells, self.leg_cost)])))
        stops = [cells[index] for index in np.unique(np.linspace(legs[:, 0], legs[:, 1], STOPS, dtype=int))]
        paid, came_from = [0.0], [0]
        for here in range(1, len(stops)):
            earlier = range(max(here - 2 * STOPS, 0), here)
            cost, stop = min([(paid[i] + self.leg_cost(stops[i], stops[here]), i) for i in earlier])
            paid.append(cost)
            came_from.append(stop)
        route, stop = [], len(stops) - 1
        while stop:
            route.append(stops[stop])
            stop = came_from[stop]
        return shortcut([stops[0], *reversed(route)], self.leg_cost)

    def leg_cost(self, first: cython.int, last: cython.int) -> cython.double:
        """The length of a straight leg times the highest cost that it enters; inf if it meets a wall."""
        leg = self.points[last] - self.points[first]
        speeds: cython.double[::1] = np.dot(self.normals, leg)  # towards each side
        max_cost: cython.double = 0
        for corner in range(len(self.corners)):
            max_cost = max(max_cost, self.cast_ray(first, np.dot(self.normals, self.corners[corner]), speeds))
        return max_cost * hypot(*leg)

    @cython.cfunc
    def cast_ray(
        self, cell: cython.Py_ssize_t, offsets: cython.double[::1], speeds: cython.double[::1]
    ) -> cython.double:
        """The highest cost that a point enters, from these offsets towards the sides of a cell."""
        max_cost: cython.double = 0
        while not self.terrain.grid[cell]:
            soonest: cython.double = 1  # the end of the leg
            way_out: cython.int = -1
            for side in range(len(speeds)):
                if speeds[side] > STILL and 0.5 - offsets[side] < soonest * speeds[side]:
                    soonest, way_out = (0.5 - offsets[side]) / speeds[side], side
            if way_out < 0:
                return max_cost
            cell += self.terrain.steps[(cell & 1) * len(speeds) + way_out]
            max_cost = max(max_cost, self.terrain.cell_cost(cell))
            for side in range(len(speeds)):
                for axis in range(self.normals.shape[1]):
                    offsets[side] -= self.normals[side, axis] * self.normals[way_out, axis]
        return inf

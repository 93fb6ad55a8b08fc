"""Of all cheapest routes, the straightest."""

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Floats, Ints
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Floats, Ints
    from mazekit.kernels.terrain import Terrain

ROUNDING = 1e-13  # the allowance for it in sums of costs


def fewest(terrain: Terrain, costs_so_far: Floats, goals: Ints) -> Any:
    """For each cell on a cheapest route, the next corner of the straightest. A goal's is itself.

    A breadth-first search whose steps are whole straight runs, cast back from the goals along steps that
    lie on a cheapest route. `rays` has a bit for each heading in which a run has crossed a cell; a later
    run there has no fewer turns, and stops.
    """
    corners: cython.int[::1] = np.zeros(terrain.size, np.intc).data
    rays: cython.uchar[::1] = np.zeros(terrain.size, np.uint8).data
    queue: cython.int[::1] = np.empty(terrain.size, np.intc).data
    allowance: cython.double = 1 + ROUNDING
    first: cython.Py_ssize_t = 0
    for last in range(len(goals)):
        queue[last] = corners[goals[last]] = goals[last]
    last = len(goals)
    with cython.nogil:
        while first < last:
            for heading in range(8):
                cell: cython.Py_ssize_t = queue[first]
                while terrain.allows(cell, heading):
                    behind: cython.Py_ssize_t = cell + terrain.stride * terrain.offsets[heading]
                    step_cost: cython.double = terrain.cell_cost(cell) * (
                        terrain.exact_diagonal_cost if heading & 1 else 1
                    )
                    if (
                        costs_so_far[behind] + step_cost > costs_so_far[cell] * allowance
                        or rays[behind] >> heading & 1
                    ):
                        break
                    rays[behind] |= 1 << heading
                    if not corners[behind]:
                        corners[behind] = queue[first]
                        queue[last] = behind
                        last += 1
                    cell = behind
            first += 1
    return np.asarray(corners)

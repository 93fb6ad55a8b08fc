"""Where the passages of a woven maze cross. Seeds depend on it, so it may never change."""

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Ints
    from cython.cimports.mazekit.kernels.regions import root
else:
    from mazekit.kernels._inputs import Ints
    from mazekit.kernels.regions import root


def accept_crossings(
    steps: Ints, sides: cython.int, rooms: Ints, ends: Ints, accepted: cython.uchar[::1]
) -> None:
    """Accept each room in turn as a crossing, unless it is beside one, or its passages would close a loop.

    `accepted` begins as zeros. `ends` has four cells for each room: the two that its tunnel joins, and
    the two that its bridge does.
    """
    parents: cython.int[::1] = np.arange(len(steps) // sides, dtype=np.intc).data
    crowded: cython.uchar[::1] = np.zeros(len(parents), np.uint8).data
    with cython.nogil:
        for i in range(len(rooms)):
            room: cython.Py_ssize_t = rooms[i]
            if crowded[room]:
                continue
            a: cython.int = root(parents, ends[4 * i])
            b: cython.int = root(parents, ends[4 * i + 1])
            c: cython.int = root(parents, ends[4 * i + 2])
            d: cython.int = root(parents, ends[4 * i + 3])
            loops: cython.bint = a == b or c == d or (a == c and b == d) or (a == d and b == c)
            accepted[i] = not loops
            if accepted[i]:
                parents[a] = b
                parents[root(parents, c)] = root(parents, d)
                for side in range(sides):
                    crowded[room + steps[room * sides + side]] = True

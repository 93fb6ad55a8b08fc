"""From what a search leaves behind to the positions of a route."""

import cython

from mazekit.kernels import _marks

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes, Floats, Longs
else:
    from mazekit.kernels._inputs import Bytes, Floats, Longs

REACHED = cython.declare(cython.uchar, _marks.REACHED)
DIAGONAL = cython.declare(cython.double, _marks.DIAGONAL)


def count_steps(
    marks: Bytes,
    offsets: Longs,
    cell: cython.Py_ssize_t,
) -> cython.Py_ssize_t:
    """How many blocks the way back from this cell passes."""
    steps: cython.Py_ssize_t = 0
    with cython.nogil:
        while marks[cell] >= REACHED:
            steps += marks[cell] >> 3
            cell -= (marks[cell] >> 3) * offsets[marks[cell] & 7]
    return steps


def retrace(
    marks: Bytes,
    offsets: Longs,
    stride: cython.int,
    cell: cython.Py_ssize_t,
    path: cython.int[::1],
) -> None:
    """Fill `path` with the positions on the way back from this cell, which comes last."""
    down: cython.int[8] = [-1, -1, 0, 1, 1, 1, 0, -1]
    right: cython.int[8] = [0, 1, 1, 1, 0, -1, -1, -1]
    row: cython.int = cell // offsets[4] // stride - 1
    col: cython.int = cell % offsets[4] // stride - 1
    mark: cython.int = 0
    i: cython.Py_ssize_t
    with cython.nogil:
        for i in range(len(path) - 2, -1, -2):
            path[i], path[i + 1] = row, col
            if mark < REACHED:
                mark = marks[cell]
                cell -= (mark >> 3) * offsets[mark & 7]
            row, col = row - down[mark & 7], col - right[mark & 7]
            mark -= stride * REACHED


def straightest(
    grid: Bytes,
    offsets: Longs,
    stride: cython.int,
    diagonal: cython.bint,
    prices: Floats,
    costs_so_far: Floats,
    queue: cython.int[::1],
    last: cython.Py_ssize_t,
    rays: cython.uchar[::1],
    corners: cython.int[::1],
) -> None:
    """Set `corners[cell]` to the next corner on the straightest of the cheapest routes to a goal.

    A breadth-first search whose steps are whole straight runs, cast back from the `last` goals in
    `queue`, along steps that lie on a cheapest route. `rays` has a bit for each heading in which a run
    has crossed a cell; a later run there has no fewer turns, and stops.
    """
    first: cython.Py_ssize_t = 0
    heading: cython.int
    with cython.nogil:
        while first < last:
            for heading in range(8):
                cell: cython.Py_ssize_t = queue[first]
                while (diagonal or not heading & 1) and not grid[cell + offsets[heading]]:
                    behind: cython.Py_ssize_t = cell + stride * offsets[heading]
                    price: cython.double = prices[cell] if len(prices) else 1
                    if heading & 1:
                        price *= DIAGONAL
                        if grid[cell + offsets[heading - 1]] or grid[cell + offsets[(heading + 1) & 7]]:
                            break
                    # The allowance is for rounding in sums of prices.
                    if (
                        costs_so_far[behind] + price > costs_so_far[cell] * (1 + 1e-13)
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

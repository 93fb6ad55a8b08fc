"""Breadth-first search of many grids of one shape, without the GIL and with no Python object for each.

It does not branch on walls, which are a coin toss: each neighbour is always written to the queue, and the
queue grows only if the way is open.
"""

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes, Ints
else:
    from mazekit.kernels._inputs import Bytes, Ints


def search_each(walls: Bytes, rows: cython.int, cols: cython.int, stride: cython.int, ends: Ints) -> Any:
    """The lengths of shortest paths, and their positions end to end. A grid with no route has length 0.

    A step crosses `stride` blocks: 1 between cells, and 2 between rooms. For each grid, `ends` has the row
    and the column of the start and then of the goal, in blocks. All must be on the floor.
    """
    count: cython.Py_ssize_t = len(ends) // 4
    width: cython.int = cols + stride  # the margin after a row is also the one before the next
    corner: cython.int = stride * width
    offsets: cython.int[4] = [-width, 1, width, -1]
    closed: cython.uchar[::1] = np.ones((rows + 2 * stride) * width, np.uint8).data  # wall, or reached
    queue: cython.int[::1] = np.empty(rows * cols + 1, np.intc).data
    came_from: cython.int[::1] = np.empty(rows * cols + 1, np.intc).data  # places in the queue
    lengths: cython.longlong[::1] = np.zeros(count, np.longlong).data
    positions: cython.int[::1] = np.empty(2 * count * rows * cols, np.intc).data
    used: cython.Py_ssize_t = 0
    row: cython.Py_ssize_t
    col: cython.Py_ssize_t
    side: cython.int
    with cython.nogil:
        for grid in range(count):
            for row in range(rows):
                for col in range(cols):
                    closed[corner + row * width + col] = walls[(grid * rows + row) * cols + col]
            queue[0] = corner + ends[4 * grid] * width + ends[4 * grid + 1]
            goal: cython.int = corner + ends[4 * grid + 2] * width + ends[4 * grid + 3]
            closed[queue[0]] = 1
            head: cython.int = 0
            tail: cython.int = 1
            while head < tail and queue[head] != goal:
                cell: cython.int = queue[head]
                for side in range(4):
                    beyond: cython.int = cell + stride * offsets[side]
                    is_open: cython.uchar = (closed[cell + offsets[side]] | closed[beyond]) ^ 1
                    closed[beyond] |= is_open
                    queue[tail], came_from[tail] = beyond, head
                    tail += is_open
                head += 1
            if head == tail:
                continue

            length: cython.Py_ssize_t = 1
            place: cython.int = head
            while place:
                place, length = came_from[place], length + 1
            for i in range(used + length - 1, used - 1, -1):
                cell = queue[head] - corner
                positions[2 * i] = cell // width >> stride - 1
                positions[2 * i + 1] = cell % width >> stride - 1
                head = came_from[head]
            lengths[grid] = length
            used += length
    return np.asarray(lengths, np.int64), np.array(positions[: 2 * used]).reshape(-1, 2)

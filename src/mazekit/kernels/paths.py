"""From what a search leaves behind to the positions of a route. paths.pxd gives the C types."""

from typing import Any

import cython
import numpy as np

from mazekit.kernels import _states

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes
    from cython.cimports.mazekit.kernels.containers import Vector
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Bytes
    from mazekit.kernels.containers import Vector
    from mazekit.kernels.terrain import Terrain

REACHED = cython.declare(cython.uchar, _states.REACHED)
# Looked up once: a short query takes about as long as ten lookups.
empty = cython.declare(object, np.empty)
INT = cython.declare(object, np.dtype(np.intc))


def new_path(length: cython.Py_ssize_t, axes: cython.int) -> Any:
    return empty((length, axes), INT)


def cost_of(terrain: Terrain, path: cython.int[:, ::1]) -> cython.double:
    """The cost of a route."""
    straight: cython.double = 0
    diagonal: cython.double = 0
    for i in range(1, len(path)):
        cell: cython.Py_ssize_t = ((path[i, 0] + 1) * terrain.width + path[i, 1] + 1) * terrain.stride
        cost: cython.double = terrain.cell_cost(cell)
        turned: cython.int = (path[i, 0] != path[i - 1, 0]) & (path[i, 1] != path[i - 1, 1])
        diagonal += turned * cost
        straight += (1 - turned) * cost
    return straight + terrain.diagonal_cost * diagonal


def trace_back(terrain: Terrain, states: Bytes, cell: cython.Py_ssize_t, outward: cython.bint) -> Any:
    """The positions from this cell to the source that its states lead to; the other way if `outward`."""
    here: cython.Py_ssize_t = cell
    moves: cython.Py_ssize_t = 0
    while states[here] >= REACHED:
        here, moves = behind(terrain, here, states[here]), moves + 1
    path: cython.int[:, ::1]
    path = positions = new_path(moves + 1, terrain.axes)
    for i in range(moves + 1):
        at: cython.Py_ssize_t = moves - i if outward else i
        if terrain.square:
            offset: cython.int = cell >> (terrain.stride - 1)
            width: cython.int = terrain.width
            path[at, 0], path[at, 1] = offset // width - 1, offset % width - 1
        else:
            offset = cell - terrain.first_cell
            for axis in range(terrain.axes):
                path[at, axis] = offset // terrain.strides[axis] % terrain.padded_lengths[axis]
        cell = behind(terrain, cell, states[cell])
    return positions


def step_back(terrain: Terrain, states: Bytes, cells: cython.int[::1]) -> None:
    """Move each of these cells one step towards the source that its states lead to."""
    for i in range(len(cells)):
        cells[i] = behind(terrain, cells[i], states[cells[i]])


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def behind(terrain: Terrain, cell: cython.Py_ssize_t, state: cython.int) -> cython.Py_ssize_t:
    """The cell from which one with this state was reached, or itself if there is none."""
    if state < REACHED:
        return cell
    if terrain.square:
        return cell - (terrain.offsets[state & 7] << (state >> 4))
    half: cython.int = terrain.sides >> 1
    opposite: cython.int = (state & 7) + (half if state & 7 < half else -half)
    return cell + terrain.steps[(cell & terrain.step_mask) * terrain.sides + opposite]


def path_through(terrain: Terrain, corners: Vector) -> Any:
    """The path through these rows and columns of the grid, last to first, and its length.

    Each leg goes diagonally and then straight; with four-way moves, up or down and then across.
    """
    blocks: cython.Py_ssize_t = 0
    diagonals: cython.Py_ssize_t = 0
    for leg in range(2, corners.size, 2):
        down: cython.int = abs(corners.items[leg] - corners.items[leg - 2])
        right: cython.int = abs(corners.items[leg + 1] - corners.items[leg - 1])
        blocks += down + right
        diagonals += min(down, right) if terrain.diagonal else 0
    path: cython.int[:, ::1]
    path = positions = new_path(blocks - diagonals + 1, 2)
    row: cython.int = corners.items[corners.size - 2]
    col: cython.int = corners.items[corners.size - 1]
    path[0, 0], path[0, 1] = row - 1, col - 1
    at: cython.Py_ssize_t = 1
    for leg in range(corners.size - 4, -1, -2):
        down = corners.items[leg] - row
        right = corners.items[leg + 1] - col
        south: cython.int = 1 if down > 0 else -1
        east: cython.int = 1 if right > 0 else -1
        down, right = abs(down), abs(right)
        first: cython.Py_ssize_t = min(down, right) if terrain.diagonal else down  # steps before the bend
        aside: cython.int = east * terrain.diagonal
        for i in range(at, at + first):
            row, col = row + south, col + aside
            path[i, 0], path[i, 1] = row - 1, col - 1
        down, right = down - first, right - first * terrain.diagonal
        south, east = south * (down > 0), east * (right > 0)
        for i in range(at + first, at + first + down + right):
            row, col = row + south, col + east
            path[i, 0], path[i, 1] = row - 1, col - 1
        at += first + down + right
    cost: cython.double = (blocks - 2 * diagonals + terrain.diagonal_cost * diagonals) / terrain.stride
    return as_positions(terrain, positions), cost


def as_positions(terrain: Terrain, blocks: Any) -> Any:
    """A path of blocks, as positions."""
    return blocks if terrain.stride == 1 else blocks[::2] // 2

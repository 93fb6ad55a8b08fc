"""Connected regions of floor."""

import cython

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes, Ints
else:
    from mazekit.kernels._inputs import Bytes, Ints


def root(parents: cython.int[::1], item: cython.int) -> cython.int:
    """The head of an item's set in a union-find forest. regions.pxd lends it to other kernels."""
    while parents[item] != item:
        parents[item] = parents[parents[item]]
        item = parents[item]
    return item


def label(grid: Bytes, width: cython.Py_ssize_t, labels: cython.int[::1], corners: cython.bint) -> cython.int:
    """Number the regions from 1 in reading order, with 0 for wall, and give their count.

    With `corners`, cells that touch only at a corner are joined too.
    `labels` is first a union-find forest in which every parent comes before its children.
    """
    with cython.nogil:
        for cell in range(len(grid)):
            if grid[cell]:
                labels[cell] = 0
                continue
            north: cython.int = labels[cell - width]
            west: cython.int = labels[cell - 1]
            if corners and not north:  # with floor to the north, both corners are joined to it already
                north, west = labels[cell - width + 1], west or labels[cell - width - 1]
            if north and west and north != west:
                north, west = root(labels, north), root(labels, west)
                labels[max(north, west)] = min(north, west)
            labels[cell] = north or west or cell
        count: cython.int = renumber(labels)
    return count


def label_rooms(
    grid: Bytes, steps: Ints, step_mask: cython.int, gates: Ints, labels: cython.int[::1]
) -> cython.int:
    """The same, for the rooms of any other layout, whose `steps` and `gates` these are."""
    sides: cython.Py_ssize_t = len(gates)
    with cython.nogil:
        for cell in range(len(labels)):
            labels[cell] = 0 if grid[cell] else cell
        for cell in range(len(labels)):
            for side in range(0 if grid[cell] else sides // 2):  # each passage once
                ahead: cython.int = cell + steps[(cell & step_mask) * sides + side]
                if not (grid[cell + gates[side]] or grid[ahead]):
                    near: cython.int = root(labels, cell)
                    far: cython.int = root(labels, ahead)
                    labels[max(near, far)] = min(near, far)
        count: cython.int = renumber(labels)
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def renumber(labels: cython.int[::1]) -> cython.int:
    """Replace each cell's parent by the number of its tree, and give the count of trees."""
    count: cython.int = 0
    for cell in range(len(labels)):
        count += labels[cell] == cell != 0
        labels[cell] = count if labels[cell] == cell else labels[labels[cell]]
    return count

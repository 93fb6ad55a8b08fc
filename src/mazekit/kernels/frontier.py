"""Best-first search. Breadth-first, Dijkstra, A* and greedy differ only in how they rank the frontier."""

import cython

from mazekit.kernels import _marks
from mazekit.kernels._steps import Step

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes, Floats, Ints, Longs
    from cython.cimports.mazekit.kernels.containers import Heap, Log
else:
    from mazekit.kernels._inputs import Bytes, Floats, Ints, Longs
    from mazekit.kernels.containers import Heap, Log

WALL = cython.declare(cython.uchar, _marks.WALL)
GOAL = cython.declare(cython.uchar, _marks.GOAL)
QUEUED = cython.declare(cython.uchar, _marks.QUEUED)
REACHED = cython.declare(cython.uchar, _marks.REACHED)
DIAGONAL = cython.declare(cython.double, _marks.DIAGONAL)
DISCOVER = cython.declare(cython.uchar, Step.DISCOVER.value)
EXPAND = cython.declare(cython.uchar, Step.EXPAND.value)

SOURCE = cython.declare(cython.int, 8)  # in place of a heading


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def estimate(cell: cython.uint, width: cython.uint, box: Longs, slant: cython.double) -> cython.double:
    """The distance to the box around the goals, were there no walls; a step both ways costs `slant`."""
    row: cython.longlong = cell // width
    col: cython.longlong = cell % width
    down: cython.longlong = max(box[0] - row, row - box[2], 0)
    across: cython.longlong = max(box[1] - col, col - box[3], 0)
    return down + across + (slant - 2) * min(down, across)


@cython.ccall
def best_first(
    grid: Bytes,
    marks: cython.uchar[::1],
    offsets: Longs,
    stride: cython.int,
    sources: Ints,
    order: Bytes,
    log: Log,
    small_prices: Bytes,
    prices: Floats,
    by_cost: cython.bint,
    greed: cython.double,
    box: Longs,
    costs_so_far: cython.double[::1],
) -> cython.Py_ssize_t:
    """Give the first goal that leaves the frontier, or 0.

    A cell ranks by its cost so far, if `by_cost`, plus `greed` times the estimate; with neither, by
    its arrival. The prices may be empty, and so may `costs_so_far`, which otherwise comes in infinite.
    """
    frontier: Heap = Heap()
    width: cython.uint = offsets[4]
    slant: cython.double = DIAGONAL if len(order) == 8 else 2
    # Where every way into a cell costs the same and the estimate has no say, the first way is the best.
    settled: cython.uchar = WALL | QUEUED if not by_cost or (not greed and len(order) == 4) else WALL
    arrivals: cython.double = 0
    cell: cython.Py_ssize_t
    i: cython.Py_ssize_t
    with cython.nogil:
        for i in range(len(sources)):
            cell = sources[i]
            marks[cell] |= QUEUED
            log.note(DISCOVER, cell)
            frontier.push(greed and greed * estimate(cell, width, box, slant), cell << 4 | SOURCE)
        while frontier.size:
            item: cython.longlong = frontier.pop()
            cell = item >> 4
            mark: cython.uchar = marks[cell]
            if mark == WALL or mark >= REACHED:
                continue
            marks[cell] = WALL if item & SOURCE else stride * REACHED + (item & 7)
            log.note(EXPAND, cell)
            if mark & GOAL:
                return cell
            # The rank gives the cost back, which spares a solve eight bytes a cell.
            so_far: cython.double = frontier.key - (greed and greed * estimate(cell, width, box, slant))
            if len(costs_so_far):
                costs_so_far[cell] = so_far
            for i in range(len(order)):
                heading: cython.int = order[i]
                if grid[cell + offsets[heading]]:
                    continue
                ahead: cython.Py_ssize_t = cell + stride * offsets[heading]
                mark = marks[ahead]
                if mark & settled or mark >= REACHED:
                    continue
                if heading & 1 and (
                    grid[cell + offsets[heading - 1]] or grid[cell + offsets[(heading + 1) & 7]]
                ):
                    continue
                arrivals += 1
                rank: cython.double = greed * estimate(ahead, width, box, slant) if greed else 0
                if by_cost:
                    price: cython.double = (
                        small_prices[ahead] if len(small_prices) else prices[ahead] if len(prices) else 1
                    )
                    rank += so_far + price * (slant if heading & 1 else 1)
                if len(costs_so_far):
                    if rank >= costs_so_far[ahead]:
                        continue
                    costs_so_far[ahead] = rank
                if not mark & QUEUED:
                    marks[ahead] = mark | QUEUED
                    log.note(DISCOVER, ahead)
                frontier.push(rank if by_cost or greed else arrivals, ahead << 4 | heading)
    return 0

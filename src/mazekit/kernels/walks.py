"""Searches that one mouse could walk, and dead-end filling.

`stride` is 1 between cells and 2 between rooms. `order` holds the four headings, as they are tried.
The walks give the goal that they reached, or 0, and leave the way back in `marks`.
"""

import cython

from mazekit.kernels import _marks
from mazekit.kernels._steps import Step

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes, Longs
    from cython.cimports.mazekit.kernels.containers import Log
else:
    from mazekit.kernels._inputs import Bytes, Longs
    from mazekit.kernels.containers import Log

FLOOR = cython.declare(cython.uchar, _marks.FLOOR)
WALL = cython.declare(cython.uchar, _marks.WALL)
GOAL = cython.declare(cython.uchar, _marks.GOAL)
REACHED = cython.declare(cython.uchar, _marks.REACHED)
ADVANCE = cython.declare(cython.uchar, Step.ADVANCE.value)
BACKTRACK = cython.declare(cython.uchar, Step.BACKTRACK.value)
FILL = cython.declare(cython.uchar, Step.FILL.value)


@cython.ccall
def depth_first(
    grid: Bytes,
    marks: cython.uchar[::1],
    offsets: Longs,
    stride: cython.int,
    start: cython.Py_ssize_t,
    order: Bytes,
    log: Log,
    tremaux: cython.bint,
) -> cython.Py_ssize_t:
    """Visit cells exactly as recursive backtracking does. The marks on the route are the stack.

    Trémaux marks passages, not cells, so he meets his own route before he knows to turn round.
    """
    cell: cython.Py_ssize_t = start
    tried: cython.int = 0
    with cython.nogil:
        log.note(ADVANCE, start)
        mark: cython.uchar = marks[start]
        marks[start] = WALL
        if mark == GOAL:
            return start
        while tried < 4 or cell != start:
            if tried < 4:
                heading: cython.int = order[tried]
                ahead: cython.Py_ssize_t = cell + stride * offsets[heading]
                tried += 1
                if grid[cell + offsets[heading]]:
                    continue
                mark = marks[ahead]
                if mark in (FLOOR, GOAL):
                    marks[ahead] = stride * REACHED + heading
                    cell, tried = ahead, 0
                    log.note(ADVANCE, cell)
                    if mark == GOAL:
                        return cell
                elif tremaux and (mark >= REACHED or ahead == start) and marks[cell] & 7 != heading ^ 4:
                    log.note(ADVANCE, ahead)
                    log.note(BACKTRACK, cell)
            else:  # a dead end: wall it up, step back, and go on with the next heading there
                heading = marks[cell] & 7
                marks[cell] = WALL
                cell -= stride * offsets[heading]
                log.note(BACKTRACK, cell)
                while order[tried - 1] != heading:
                    tried -= 1
    return 0


@cython.ccall
def follow_wall(
    grid: Bytes,
    marks: cython.uchar[::1],
    offsets: Longs,
    stride: cython.int,
    start: cython.Py_ssize_t,
    order: Bytes,
    log: Log,
) -> cython.Py_ssize_t:
    """Walk to a wall, then keep the left hand on it until the goal, or until the walk repeats."""
    cell: cython.Py_ssize_t = start
    heading: cython.int = order[0]
    touched: cython.Py_ssize_t = 0  # where the hand first met a wall, which it did facing `order[0]`
    with cython.nogil:
        log.note(ADVANCE, start)
        mark: cython.uchar = marks[start]
        marks[start] = WALL
        if mark == GOAL:
            return start
        while True:
            ahead: cython.Py_ssize_t = cell + stride * offsets[heading]
            if grid[cell + offsets[heading]] or grid[ahead]:
                if cell == touched and heading == order[0]:
                    return 0
                touched = touched or cell
                heading = (heading + 2) & 7
                continue
            log.note(BACKTRACK if marks[cell] == stride * REACHED + (heading ^ 4) else ADVANCE, ahead)
            cell = ahead
            mark = marks[cell]
            if mark in (FLOOR, GOAL):
                marks[cell] = stride * REACHED + heading
                if mark == GOAL:
                    return cell
            if touched:
                heading = (heading + 6) & 7


def fill_dead_ends(
    grid: Bytes,
    marks: cython.uchar[::1],
    offsets: Longs,
    stride: cython.int,
    start: cython.Py_ssize_t,
    log: Log,
) -> None:
    """Wall up each dead end, back to its junction, sparing the start and the goals."""
    width: cython.Py_ssize_t = offsets[4]
    row: cython.Py_ssize_t
    col: cython.Py_ssize_t
    side: cython.int
    with cython.nogil:
        for row in range(1, len(grid) // width // stride):
            for col in range(1, width // stride):
                cell: cython.Py_ssize_t = (row * width + col) * stride
                while marks[cell] == FLOOR and cell != start:
                    exits: cython.int = 0
                    onward: cython.Py_ssize_t = cell
                    for side in range(0, 8, 2):
                        if not grid[cell + offsets[side]] and marks[cell + stride * offsets[side]] != WALL:
                            exits += 1
                            onward = cell + stride * offsets[side]
                    if exits > 1:
                        break
                    marks[cell] = WALL
                    log.note(FILL, cell)
                    cell = onward

"""Eight-way A* that queues only where a route may have to turn.

This is jump-point search (Harabor and Grastien, 2011 and 2014) with bounded jumps (Sturtevant and Rabin,
2016). Of all equal routes it follows only those that go diagonally first. The bound keeps a short
query from scanning a whole open map, and lets one byte hold the way back.
"""

import cython

from mazekit.kernels import _marks

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes, Longs
    from cython.cimports.mazekit.kernels.containers import Heap
else:
    from mazekit.kernels._inputs import Bytes, Longs
    from mazekit.kernels.containers import Heap

WALL = cython.declare(cython.uchar, _marks.WALL)
REACHED = cython.declare(cython.uchar, _marks.REACHED)
DIAGONAL = cython.declare(cython.double, _marks.DIAGONAL)
LONGEST_RUN = cython.declare(cython.int, 31)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def octile(cell: cython.uint, goal: cython.uint, width: cython.uint) -> cython.double:
    down: cython.uint = max(cell // width, goal // width) - min(cell // width, goal // width)
    across: cython.uint = max(cell % width, goal % width) - min(cell % width, goal % width)
    return down + across + (DIAGONAL - 2) * min(down, across)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def jump(
    grid: Bytes,
    cell: cython.Py_ssize_t,
    ahead: cython.Py_ssize_t,
    side: cython.Py_ssize_t,
    goal: cython.Py_ssize_t,
) -> cython.int:
    """The steps straight on to the goal, or to where a wall at the side ends; 0 for a dead end."""
    run: cython.int
    walls: cython.int = grid[cell + side] + 2 * grid[cell - side]
    for run in range(1, LONGEST_RUN):
        cell += ahead
        if grid[cell]:
            return 0
        behind: cython.int = walls
        walls = grid[cell + side] + 2 * grid[cell - side]
        if behind & ~walls or cell == goal:
            return run
    return LONGEST_RUN - 1


@cython.ccall
def jump_search(
    grid: Bytes,
    marks: cython.uchar[::1],
    offsets: Longs,
    start: cython.Py_ssize_t,
    goal: cython.Py_ssize_t,
) -> cython.Py_ssize_t:
    """Give the goal, or 0 if there is no route. `marks` comes in zeroed."""
    frontier: Heap = Heap()
    width: cython.uint = offsets[4]
    heading: cython.int
    with cython.nogil:
        frontier.push(octile(start, goal, width), start << 8 | WALL)
        while frontier.size:
            item: cython.longlong = frontier.pop()
            cell: cython.Py_ssize_t = item >> 8
            if marks[cell]:
                continue
            marks[cell] = item & 255
            if cell == goal:
                return goal
            so_far: cython.double = frontier.key - octile(cell, goal, width)

            # The headings worth trying, as a fan about the one by which we came.
            came: cython.int = item & 7
            left: cython.int = 1
            right: cython.int = 1
            if cell == start:
                left = 6
            elif not came & 1:
                left = 2 * grid[cell - offsets[came] + offsets[(came + 6) & 7]]
                right = 2 * grid[cell - offsets[came] + offsets[(came + 2) & 7]]
            for heading in range(came + 8 - left, came + 9 + right):
                heading &= 7
                if grid[cell + offsets[heading]]:
                    continue
                if heading & 1:
                    run: cython.int = (
                        not grid[cell + offsets[heading - 1]] | grid[cell + offsets[(heading + 1) & 7]]
                    )
                else:
                    run = jump(grid, cell, offsets[heading], offsets[heading ^ 2], goal)
                ahead: cython.Py_ssize_t = cell + run * offsets[heading]
                if not marks[ahead]:
                    cost: cython.double = so_far + (DIAGONAL if heading & 1 else run)
                    frontier.push(cost + octile(ahead, goal, width), ahead << 8 | run * REACHED | heading)
    return 0

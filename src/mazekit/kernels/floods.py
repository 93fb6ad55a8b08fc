"""Four-way searches that spread in waves. They do not branch on walls, which are a coin toss:
each neighbour is always written to the queue, and the queue grows only if it is open.
"""

import cython
import numpy as np

from mazekit.kernels import _marks

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes, Floats, Ints, Words
    from cython.cimports.mazekit.kernels.containers import Heap
else:
    from mazekit.kernels._inputs import Bytes, Floats, Ints, Words
    from mazekit.kernels.containers import Heap

WALL = cython.declare(cython.uchar, _marks.WALL)
GOAL = cython.declare(cython.uchar, _marks.GOAL)
REACHED = cython.declare(cython.uchar, _marks.REACHED)
LOW_BITS = cython.declare(cython.longlong, 0xFFFFFFFF)  # a room past the rim is negative, and never read
WAVE = cython.declare(cython.int, 256)  # cells that spread together, so that their cache misses overlap


def has_posts(words: Words, width: cython.Py_ssize_t, row: cython.int, col: cython.int) -> cython.bint:
    """Whether every cell whose row and column have the parity of these is wall."""
    posts: cython.ulonglong = 0x0001000100010001
    posts <<= 8 * col
    across: cython.Py_ssize_t = width // 8
    first: cython.Py_ssize_t = row * across
    i: cython.Py_ssize_t
    while first < len(words):
        walls: cython.ulonglong = posts
        for i in range(first, first + across):
            walls &= words[i]
        if walls != posts:
            return False
        first += 2 * across
    return True


def flood_rooms(
    marks: cython.uchar[::1],
    width: cython.Py_ssize_t,
    sources: Ints,
    queue: cython.uint[::1],
) -> tuple[int, int]:
    """Breadth-first from room to room, two cells a step, where posts stand between the passages.

    Gives the nearest goal, or 0, and the steps to it. Each passage is shut behind its one use, so
    `queue` needs a place for each passage and source, and one to spare.
    """
    offsets: cython.Py_ssize_t[4] = [-width, 1, width, -1]
    begin: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = len(sources)
    steps: cython.Py_ssize_t = 0
    goal: cython.Py_ssize_t = 0
    side: cython.int
    i: cython.Py_ssize_t
    with cython.nogil:
        for i in range(end):
            queue[i] = sources[i] << 2
        while begin < end and not goal:
            # The next wave goes before this one if it must fit there, so the queue stays in the cache.
            first: cython.Py_ssize_t = 0 if 4 * (end - begin) < begin else end
            last: cython.Py_ssize_t = first
            for i in range(begin, end):
                room: cython.Py_ssize_t = queue[i] >> 2
                mark: cython.uchar = marks[room]
                if mark and mark != GOAL:
                    continue
                marks[room] = 2 * REACHED + 2 * (queue[i] & 3) if steps else WALL
                if mark:
                    goal = room
                    break
                for side in range(4):
                    queue[last] = ((room + 2 * offsets[side]) << 2 | side) & LOW_BITS
                    last += not marks[room + offsets[side]]
                    marks[room + offsets[side]] = WALL
            begin, end = first, last
            steps += 1
    return goal, steps - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def spread(
    marks: cython.uchar[::1],
    width: cython.Py_ssize_t,
    stride: cython.Py_ssize_t,
    entry: cython.Py_ssize_t,
    fresh: cython.uint[::1],
    count: cython.Py_ssize_t,
) -> cython.Py_ssize_t:
    """Mark a cell's unreached neighbours, add them to the `count` in `fresh`, and give the new count.

    An entry is twice a cell, plus 1 for a goal. Every way into a cell costs the same, so when cells
    spread in order of cost the first way is the best, and no cell is queued twice.
    """
    offsets: cython.Py_ssize_t[4] = [-width, 1, width, -1]
    side: cython.int
    for side in range(4):
        ahead: cython.Py_ssize_t = (entry >> 1) + stride * offsets[side]
        mark: cython.uchar = marks[ahead]
        new: cython.int = not (mark | marks[(entry >> 1) + offsets[side]]) & ~GOAL
        fresh[count] = ahead << 1 | (mark == GOAL)
        count += new
        marks[ahead] = mark + (-new & (stride * REACHED + 2 * side - mark))
    return count


@cython.ccall
def flood_whole_prices(
    marks: cython.uchar[::1],
    width: cython.Py_ssize_t,
    stride: cython.Py_ssize_t,
    sources: Ints,
    prices: Bytes,
    costs_so_far: cython.double[::1],
    ring: cython.Py_ssize_t,
    room: cython.Py_ssize_t,
) -> cython.Py_ssize_t:
    """Dial's algorithm, for small whole prices or none: a ring of buckets, one for each cost so far.

    `ring` is a power of two above the highest price. Gives the nearest goal, 0 for none, or -1 if a
    bucket needs more `room`. `costs_so_far` may be empty.
    """
    buckets: cython.uint[::1] = np.empty(ring * room, np.uintc).data
    sizes: cython.int[::1] = np.zeros(ring, np.intc).data
    fresh: cython.uint[::1] = np.empty(4 * WAVE + 1, np.uintc).data
    dues: cython.uchar[::1] = np.empty(4 * WAVE, np.uint8).data
    waiting: cython.Py_ssize_t = len(sources)
    cost: cython.longlong = 0
    i: cython.Py_ssize_t
    with cython.nogil:
        for i in range(waiting):
            buckets[i] = sources[i] << 1 | (marks[sources[i]] == GOAL)
            marks[sources[i]] = WALL
        sizes[0] = waiting
        while waiting:
            now: cython.Py_ssize_t = cost & (ring - 1)
            last: cython.Py_ssize_t = now * room + sizes[now]
            wave: cython.Py_ssize_t = min(sizes[now], WAVE)
            count: cython.Py_ssize_t = 0
            for i in range(last - wave, last):
                if buckets[i] & 1:
                    return buckets[i] >> 1
                if len(costs_so_far):
                    costs_so_far[buckets[i] >> 1] = cost
                count = spread(marks, width, stride, buckets[i], fresh, count)
            if len(prices):
                for i in range(count):
                    dues[i] = prices[fresh[i] >> 1]
                for i in range(count):
                    then: cython.Py_ssize_t = (cost + dues[i]) & (ring - 1)
                    if sizes[then] == room:
                        return -1
                    buckets[then * room + sizes[then]] = fresh[i]
                    sizes[then] += 1
            else:  # all are due next, in the other of two buckets
                if sizes[1 - now] + count > room:
                    return -1
                last = (1 - now) * room + sizes[1 - now]
                for i in range(count):
                    buckets[last + i] = fresh[i]
                sizes[1 - now] += count
            waiting += count - wave
            sizes[now] -= wave
            cost += not sizes[now]
    return 0


@cython.ccall
def flood_real_prices(
    marks: cython.uchar[::1],
    width: cython.Py_ssize_t,
    stride: cython.Py_ssize_t,
    sources: Ints,
    prices: Floats,
    costs_so_far: cython.double[::1],
    lowest: cython.double,
) -> cython.Py_ssize_t:
    """Dijkstra's algorithm in waves: cells within the `lowest` price of the cheapest cannot be overtaken."""
    frontier: Heap = Heap()
    wave: cython.uint[::1] = np.empty(WAVE, np.uintc).data
    costs: cython.double[::1] = np.empty(WAVE).data
    fresh: cython.uint[::1] = np.empty(4 * WAVE + 1, np.uintc).data
    dues: cython.double[::1] = np.empty(4 * WAVE + 4).data
    i: cython.Py_ssize_t
    with cython.nogil:
        for i in range(len(sources)):
            frontier.push(0, sources[i] << 1 | (marks[sources[i]] == GOAL))
            marks[sources[i]] = WALL
        while frontier.size:
            size: cython.Py_ssize_t = 0
            while frontier.size and size < WAVE and (not size or frontier.keys[0] <= costs[0] + lowest):
                wave[size] = frontier.pop()
                costs[size] = frontier.key
                size += 1
            count: cython.Py_ssize_t = 0
            for i in range(size):
                if wave[i] & 1:
                    return wave[i] >> 1
                dues[count] = dues[count + 1] = dues[count + 2] = dues[count + 3] = costs[i]
                count = spread(marks, width, stride, wave[i], fresh, count)
            for i in range(size if len(costs_so_far) else 0):
                costs_so_far[wave[i] >> 1] = costs[i]
            for i in range(count):
                dues[i] += prices[fresh[i] >> 1]
            for i in range(count):
                frontier.push(dues[i], fresh[i])
    return 0


def fill_passages(grid: Bytes, width: cython.Py_ssize_t, costs_so_far: cython.double[::1]) -> None:
    """Turn the rooms' distances, counted in rooms, into all blocks' distances, counted in blocks."""
    tolls: cython.double[2] = [0, float("inf")]  # what floor and wall add
    row: cython.Py_ssize_t
    cell: cython.Py_ssize_t
    with cython.nogil:
        for row in range(1, len(grid) // width - 1):
            across: cython.Py_ssize_t = width if row % 2 else 1
            for cell in range(row * width + 1 + row % 2, (row + 1) * width - 1, 2):
                nearer: cython.double = min(costs_so_far[cell - across], costs_so_far[cell + across])
                costs_so_far[cell] = 2 * nearer + 1 + tolls[grid[cell]]
            # The rooms of the row above have now served all their passages.
            for cell in range((row - 1) * width, row * width if row % 2 else 0, 2):
                costs_so_far[cell] *= 2

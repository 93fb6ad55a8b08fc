"""Four-way searches that need no heap. Their inner loops do not branch on walls, which are a coin toss:
each neighbour is always written to the queue, and the queue grows only if it is open.
"""

import cython

from mazekit.kernels import _marks

WALL = cython.declare(cython.uchar, _marks.WALL)
GOAL = cython.declare(cython.uchar, _marks.GOAL)
REACHED = cython.declare(cython.uchar, _marks.REACHED)


def has_posts(
    words: cython.const[cython.ulonglong][::1], width: cython.Py_ssize_t, row: cython.int, col: cython.int
) -> cython.bint:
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
    sources: cython.const[cython.int][::1],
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
                    queue[last] = (room + 2 * offsets[side]) << 2 | side
                    last += not marks[room + offsets[side]]
                    marks[room + offsets[side]] = WALL
            begin, end = first, last
            steps += 1
    return goal, steps - 1


@cython.ccall
def flood_prices(
    marks: cython.uchar[::1],
    width: cython.Py_ssize_t,
    stride: cython.Py_ssize_t,
    sources: cython.const[cython.int][::1],
    prices: cython.const[cython.uchar][::1],
    costs_so_far: cython.double[::1],
    buckets: cython.uint[::1],
    ends: cython.longlong[::1],
) -> cython.Py_ssize_t:
    """Dial's algorithm, for small whole prices or none: a ring of buckets, one for each cost so far.

    Every way into a cell costs the same, so the first is the best and no cell is queued twice.
    `ends` has a place for each bucket: a power of two, above the highest price. Gives the nearest
    goal, 0 for none, or -1 if a bucket might overflow. `costs_so_far` may be empty.
    """
    offsets: cython.Py_ssize_t[4] = [-width, 1, width, -1]
    ring: cython.Py_ssize_t = len(ends)
    room: cython.Py_ssize_t = len(buckets) // ring
    waiting: cython.Py_ssize_t = len(sources)
    cost: cython.longlong = 0
    side: cython.int
    i: cython.Py_ssize_t
    with cython.nogil:
        for i in range(ring):
            ends[i] = i * room
        for i in range(len(sources)):
            buckets[i] = sources[i] << 1 | (marks[sources[i]] == GOAL)
            marks[sources[i]] = WALL
        ends[0] = len(sources)
        while waiting:
            now: cython.Py_ssize_t = cost & (ring - 1)
            for i in range(now * room, ends[now]):
                cell: cython.Py_ssize_t = buckets[i] >> 1
                if buckets[i] & 1:
                    return cell
                if len(costs_so_far):
                    costs_so_far[cell] = cost
                for side in range(4):
                    if stride == 2 and marks[cell + offsets[side]]:
                        continue
                    ahead: cython.Py_ssize_t = cell + stride * offsets[side]
                    mark: cython.uchar = marks[ahead]
                    fresh: cython.int = not mark & ~GOAL
                    then: cython.Py_ssize_t = (cost + (prices[ahead] if len(prices) else 1)) & (ring - 1)
                    if ends[then] == (then + 1) * room:
                        return -1
                    buckets[ends[then]] = ahead << 1 | (mark == GOAL)
                    ends[then] += fresh
                    waiting += fresh
                    marks[ahead] = mark + fresh * (stride * REACHED + 2 * side - mark)
            waiting -= ends[now] - now * room
            ends[now] = now * room
            cost += 1
    return 0

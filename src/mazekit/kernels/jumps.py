"""Eight-way A* that queues only where a route may have to turn, and scans 64 cells at once.

This is jump-point search (Harabor and Grastien, 2011 and 2014). Of all equal routes it follows only those
that go diagonally first. Such a route turns only just past the end of a wall at its side.
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels import _states, check_signals

if cython.compiled:
    from cython.cimports.mazekit.kernels.boards import BitBoards
    from cython.cimports.mazekit.kernels.containers import Frontier, Vector
    from cython.cimports.mazekit.kernels.paths import path_through
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels.boards import BitBoards
    from mazekit.kernels.containers import Frontier, Vector
    from mazekit.kernels.paths import path_through
    from mazekit.kernels.terrain import Terrain

DIAGONAL = cython.declare(cython.double, _states.DIAGONAL)
SIGNAL_INTERVAL = cython.declare(cython.Py_ssize_t, _states.SIGNAL_INTERVAL)
DOWN = cython.declare(cython.int[8], _states.DOWN)
RIGHT = cython.declare(cython.int[8], _states.RIGHT)
START = cython.declare(cython.const[cython.int], 8)  # in place of a heading
# A diagonal that leads away is queued after so many steps, or a short query would scan a whole open map.
DETOUR = cython.declare(cython.const[cython.int], 12)

ALL = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
ONE = cython.declare(cython.const[cython.ulonglong], 1)
DE_BRUIJN = cython.declare(cython.ulonglong, _states.DE_BRUIJN)
SHIFTS = cython.declare(cython.uchar[64], _states.SHIFTS)


@cython.final
@cython.cclass
class JumpPointSearch:
    """The memory of one search at a time, on a map of up to so many squares of 64 x 64 cells."""

    terrain: Terrain
    boards: BitBoards
    closed: cython.uchar[::1]  # a bit for each cell
    frontier: Frontier
    nodes: Vector  # for each expansion its cell, then its parent's place in this list
    corners: Vector
    goal_row: cython.int
    goal_col: cython.int
    overshoot: cython.longlong  # the rest of a scan is queued once it is so far past the goal

    def __init__(self, squares: int) -> None:
        self.boards, self.closed = BitBoards(squares), np.zeros(512 * squares, np.uint8).data
        self.frontier, self.nodes, self.corners = Frontier(), Vector(), Vector()

    @cython.ccall
    def route(self, terrain: Terrain, start: cython.Py_ssize_t, goal: cython.Py_ssize_t) -> Any:
        """A shortest path and its cost, or None."""
        self.terrain = terrain
        self.boards.turn_to(terrain)
        with cython.nogil:
            self.frontier.clear()
            self.nodes.size = self.corners.size = 0
            if self.search(start, goal):
                i = self.nodes.size - 2
                while i:
                    self.corners.add_pair(
                        self.nodes.items[i] // terrain.width, self.nodes.items[i] % terrain.width
                    )
                    i = self.nodes.items[i + 1]
                self.corners.add_pair(start // terrain.width, start % terrain.width)
            for i in range(0, self.nodes.size, 2):
                self.closed[self.nodes.items[i] >> 3] = 0
        self.terrain = None
        return path_through(terrain, self.corners) if self.corners.size else None

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def search(self, start: cython.int, goal: cython.int) -> cython.int:
        width: cython.int = self.terrain.width
        self.goal_row, self.goal_col = goal // width, goal % width
        self.overshoot = 64 + 4 * (abs(start // width - self.goal_row) + abs(start % width - self.goal_col))
        self.offer(start // width, start % width, 0, START)
        while True:
            item: cython.longlong = self.frontier.take()
            if item < 0:
                return False
            cell: cython.int = item >> 4 & 0x3FFFFFFF
            if self.closed[cell >> 3] >> (cell & 7) & 1:
                continue
            self.closed[cell >> 3] |= 1 << (cell & 7)
            self.nodes.add_pair(cell, item >> 34 << 1)
            if cell == goal:
                return True
            if not self.nodes.size & (SIGNAL_INTERVAL - 1):
                with cython.gil:
                    check_signals()
            row: cython.int = cell // width
            col: cython.int = cell % width
            so_far: cython.double = self.frontier.key - self.estimate(row, col)

            # The headings worth trying, as a fan about the one by which we came.
            came: cython.int = item & 7
            left: cython.int = 1
            right: cython.int = 1
            if item & START:
                left = 6
            elif not came & 1:
                behind: cython.Py_ssize_t = cell - self.terrain.offsets[came]
                left = 2 * self.terrain.grid[behind + self.terrain.offsets[(came + 6) & 7]]
                right = 2 * self.terrain.grid[behind + self.terrain.offsets[(came + 2) & 7]]
            for turn in range(came + 8 - left, came + 9 + right):
                if turn & 1:
                    self.slide(row, col, so_far, turn & 7)
                else:
                    self.jump(row, col, so_far, DOWN[turn & 7], RIGHT[turn & 7], True)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def slide(self, row: cython.int, col: cython.int, cost: cython.double, heading: cython.int) -> cython.int:
        """Go diagonally, and from each cell on the way jump straight, both ways.

        Level with the goal, or after a detour, the rest is queued. So these jumps never meet the goal.
        """
        down: cython.int = DOWN[heading]
        right: cython.int = RIGHT[heading]
        rows: cython.int = (self.goal_row - row) * down
        cols: cython.int = (self.goal_col - col) * right
        steps: cython.int = min(rows if rows > 0 else DETOUR, cols if cols > 0 else DETOUR)
        cell: cython.Py_ssize_t = row * self.terrain.width + col
        below: cython.Py_ssize_t = down * self.terrain.width
        while (
            not self.terrain.grid[cell + below]
            | self.terrain.grid[cell + right]
            | self.terrain.grid[cell + below + right]
        ):
            cell, row, col, cost = cell + below + right, row + down, col + right, cost + DIAGONAL
            steps -= 1
            if not steps:
                return self.offer(row, col, cost, heading)
            # Written out, so that the compiler makes a scan for each heading.
            if right > 0:
                self.jump(row, col, cost, 0, 1, False)
            else:
                self.jump(row, col, cost, 0, -1, False)
            if down > 0:
                self.jump(row, col, cost, 1, 0, False)
            else:
                self.jump(row, col, cost, -1, 0, False)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def jump(
        self,
        row: cython.int,
        col: cython.int,
        cost: cython.double,
        down: cython.int,
        right: cython.int,
        aimed: cython.bint,
    ) -> cython.int:
        """Go straight to a turning point, or if `aimed` the goal, and queue it."""
        if down:
            line: cython.Py_ssize_t = self.boards.columns + col
            end: cython.int = self.scan(
                line, 64 * self.boards.across, row, down, self.goal_row, aimed and col == self.goal_col
            )
            return self.offer(end, col, cost + down * (end - row), 2 + 2 * down) if end else 0
        end = self.scan(row, 64 * self.boards.down, col, right, self.goal_col, aimed and row == self.goal_row)
        return self.offer(row, end, cost + right * (end - col), 4 - 2 * right) if end else 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def scan(
        self,
        line: cython.Py_ssize_t,
        pitch: cython.Py_ssize_t,
        place: cython.int,
        sign: cython.int,
        goal: cython.int,
        on_line: cython.bint,
    ) -> cython.int:
        """The next place on a line that is the goal, or just past a wall at its side; 0 at a dead end.

        The line's words are a `pitch` apart in the boards. `goal` is its place, even if not `on_line`.
        """
        ahead: cython.ulonglong = ALL << (place & 63) << 1 & ALL if sign > 0 else (ONE << (place & 63)) - 1
        left_behind: cython.ulonglong = 0  # the walls at the sides, moved on by one place
        right_behind: cython.ulonglong = 0
        part: cython.int = place >> 6
        word: cython.Py_ssize_t = line + part * pitch
        while True:
            if not self.boards.ready[(word - 1) >> 6] & self.boards.ready[(word + 1) >> 6]:
                self.boards.load(self.terrain, word - 1)
                self.boards.load(self.terrain, word + 1)
            left: cython.ulonglong = self.boards.bits[word - 1]
            right: cython.ulonglong = self.boards.bits[word + 1]
            left_behind |= left << 1 if sign > 0 else left >> 1
            right_behind |= right << 1 if sign > 0 else right >> 1
            turns: cython.ulonglong = left_behind & ~left | right_behind & ~right
            if on_line and goal >> 6 == part:
                turns |= ONE << (goal & 63)
            walls: cython.ulonglong = ahead & self.boards.bits[word]
            turns &= ahead & ~walls
            # `walls - 1` is the bits below the lowest wall, and the other walls, which are no turns.
            if (turns & (walls - 1) != 0) if sign > 0 else (turns > walls):
                first: cython.ulonglong = turns & ~(turns - 1) if sign > 0 else highest_bit(turns)
                return 64 * part + SHIFTS[(first * DE_BRUIJN & ALL) >> 58]
            if walls:
                return 0
            if sign * (64 * part - goal) > self.overshoot and ahead == ALL:
                return 64 * part + 1
            left_behind = left >> 63 if sign > 0 else left << 63 & ALL
            right_behind = right >> 63 if sign > 0 else right << 63 & ALL
            part, ahead, word = part + sign, ALL, word + sign * pitch

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def offer(self, row: cython.int, col: cython.int, cost: cython.double, heading: cython.int) -> cython.int:
        """Queue a cell, with the latest expansion for its parent."""
        cell: cython.longlong = row * self.terrain.width + col
        if self.closed[cell >> 3] >> (cell & 7) & 1:
            return 0
        parent: cython.longlong = max(self.nodes.size // 2 - 1, 0)
        return self.frontier.offer(cost + self.estimate(row, col), parent << 34 | cell << 4 | heading)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def estimate(self, row: cython.int, col: cython.int) -> cython.double:
        down: cython.int = max(row - self.goal_row, self.goal_row - row)
        across: cython.int = max(col - self.goal_col, self.goal_col - col)
        return down + across + (DIAGONAL - 2) * min(down, across)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def highest_bit(word: cython.ulonglong) -> cython.ulonglong:
    for doubling in range(6):
        word |= word >> (1 << doubling)
    return word ^ word >> 1

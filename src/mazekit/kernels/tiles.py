"""Four-way A* on 64 cells at once: an 8 x 8 tile is a word, with bit 8 * row + col for each cell.

A step towards the goal keeps A*'s estimate of the whole route, and a step away adds 2. So the search
goes by levels: flood all that steps towards the goal can reach, and put what lies one step away on
the next level. The parity of each cell's level is all that the way back needs.
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels._marks import words

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Words
else:
    from mazekit.kernels._inputs import Words

ALL = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
LEFT_EDGE = cython.declare(cython.ulonglong, 0x0101010101010101)
RIGHT_EDGE = cython.declare(cython.ulonglong, 0x8080808080808080)
GATHER = cython.declare(cython.ulonglong, 0x0102040810204080)  # times 8 bytes of 0 or 1: 8 bits at the top
ONE = cython.declare(cython.ulonglong, 1)


@cython.final
@cython.cclass
class Tiles:
    """One search of a grid, given as 64-bit words. A tile is read only when the search comes to it."""

    words: Words
    across: cython.Py_ssize_t  # tiles in a row
    floor: cython.ulonglong[::1]
    # Each of these has an entry for the even levels, then one for the odd.
    reached: cython.ulonglong[::1]
    seeds: cython.ulonglong[::1]
    stacks: cython.int[::1]  # the tiles that have seeds
    heights: cython.longlong[::1]

    def __init__(self, grid: Any) -> None:
        self.words = words(grid).data
        self.across = grid.shape[1] // 8
        count = (len(grid) + 7) // 8 * self.across
        self.floor = np.zeros(count, np.ulonglong).data
        self.reached = np.zeros(2 * count, np.ulonglong).data
        self.seeds = np.zeros(2 * count, np.ulonglong).data
        self.stacks = np.empty(2 * count, np.intc).data
        self.heights = np.zeros(2, np.longlong).data

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def unreached(self, tile: cython.Py_ssize_t) -> cython.ulonglong:
        row: cython.int
        if not self.floor[tile]:
            word: cython.Py_ssize_t = tile + tile // self.across * self.across * 7
            floor: cython.ulonglong = 0
            for row in range(8):
                if word < len(self.words):
                    floor |= (((self.words[word] ^ LEFT_EDGE) * GATHER & ALL) >> 56) << 8 * row
                word += self.across
            self.floor[tile] = floor
        return self.floor[tile] & ~(self.reached[2 * tile] | self.reached[2 * tile + 1])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def sow(self, tile: cython.Py_ssize_t, cells: cython.ulonglong, parity: cython.int) -> cython.void:
        cells = cells and cells & self.unreached(tile)
        if cells:
            if not self.seeds[2 * tile + parity]:
                self.stacks[2 * self.heights[parity] + parity] = tile
                self.heights[parity] += 1
            self.seeds[2 * tile + parity] |= cells

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def holds(self, row: cython.Py_ssize_t, col: cython.Py_ssize_t, parity: cython.int) -> cython.bint:
        tile: cython.Py_ssize_t = (row >> 3) * self.across + (col >> 3)
        return self.reached[2 * tile + parity] >> (8 * (row & 7) + (col & 7)) & 1

    @cython.ccall
    def search(
        self,
        row: cython.Py_ssize_t,
        col: cython.Py_ssize_t,
        goal_row: cython.Py_ssize_t,
        goal_col: cython.Py_ssize_t,
    ) -> cython.Py_ssize_t:
        """How many steps of a shortest route lead away from the goal, or -1 if there is no route."""
        level: cython.Py_ssize_t = 0
        with cython.nogil:
            self.sow((row >> 3) * self.across + (col >> 3), ONE << (8 * (row & 7) + (col & 7)), 0)
            while not self.holds(goal_row, goal_col, level & 1):
                level += not self.heights[level & 1]
                now: cython.int = level & 1
                if not self.heights[now]:
                    return -1
                self.heights[now] -= 1
                tile: cython.Py_ssize_t = self.stacks[2 * self.heights[now] + now]
                free: cython.ulonglong = self.unreached(tile)
                cells: cython.ulonglong = self.seeds[2 * tile + now] & free
                self.seeds[2 * tile + now] = 0

                # The goal's row and column, counted from this tile, say which cells move which way.
                below: cython.Py_ssize_t = goal_row - 8 * (tile // self.across)
                beside: cython.Py_ssize_t = goal_col - 8 * (tile % self.across)
                south: cython.ulonglong = (ONE << 8 * min(max(below, 0), 7)) - 1
                north: cython.ulonglong = ~(ALL >> 8 * (7 - min(max(below, 0), 7)))
                east: cython.ulonglong = LEFT_EDGE * ((1 << min(max(beside, 0), 7)) - 1)
                west: cython.ulonglong = LEFT_EDGE * (256 - (2 << min(max(beside, 0), 7)))
                before: cython.ulonglong = 0
                while cells != before:
                    before = cells
                    cells |= free & (
                        (cells & south) << 8
                        | (cells & north) >> 8
                        | (cells & east) << 1
                        | (cells & west) >> 1
                    )
                self.reached[2 * tile + now] |= cells

                inside: cython.ulonglong = (
                    cells << 8 | cells >> 8 | (cells & ~RIGHT_EDGE) << 1 | (cells & ~LEFT_EDGE) >> 1
                )
                self.sow(tile, inside, now ^ 1)
                # The rim is wall, so nothing is ever sown off the grid.
                self.sow(tile - self.across, cells << 56 & ALL, now ^ (below >= 0))
                self.sow(tile + self.across, cells >> 56, now ^ (below < 8))
                self.sow(tile - 1, (cells & LEFT_EDGE) << 7, now ^ (beside >= 0))
                self.sow(tile + 1, (cells & RIGHT_EDGE) >> 7, now ^ (beside < 8))
        return level

    def retrace(
        self,
        goal_row: cython.Py_ssize_t,
        goal_col: cython.Py_ssize_t,
        level: cython.Py_ssize_t,
        path: cython.int[::1],
    ) -> None:
        """Fill `path` with positions, from the goal back, going straight on wherever that is as short."""
        row: cython.Py_ssize_t = goal_row
        col: cython.Py_ssize_t = goal_col
        down: cython.Py_ssize_t = -1
        right: cython.Py_ssize_t = 0
        i: cython.Py_ssize_t
        with cython.nogil:
            for i in range(len(path) - 2, -1, -2):
                path[i], path[i + 1] = row - 1, col - 1
                while i:
                    # A neighbour is one step nearer the start or one farther, and its level tells which.
                    away: cython.int = (goal_row - row) * down + (goal_col - col) * right > 0
                    if self.holds(row + down, col + right, (level - away) & 1):
                        row, col, level = row + down, col + right, level - away
                        break
                    down, right = right, -down

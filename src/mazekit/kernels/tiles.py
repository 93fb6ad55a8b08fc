"""Four-way A* on 64 cells at once: an 8 x 8 tile is a word, with bit 8 * row + col for each cell.

A step towards the goal keeps A*'s estimate of the whole route, and a step away adds 2. So the search
goes by levels: flood all that steps towards the goal can reach, and put what lies one step away on
the next level. The parity of each cell's level is all that the way back needs.

Stored data sets have its routes, so which of several shortest it finds may never change.
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels import _states, check_signals

if cython.compiled:
    from cython.cimports.mazekit.kernels.paths import as_positions, new_path
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels.paths import as_positions, new_path
    from mazekit.kernels.terrain import Terrain

ALL = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
LEFT_EDGE = cython.declare(cython.const[cython.ulonglong], 0x0101010101010101)
RIGHT_EDGE = cython.declare(cython.ulonglong, 0x8080808080808080)
GATHER = cython.declare(cython.ulonglong, _states.GATHER)
SIGNAL_INTERVAL = cython.declare(cython.Py_ssize_t, _states.SIGNAL_INTERVAL)
ONE = cython.declare(cython.const[cython.ulonglong], 1)


@cython.final
@cython.cclass
class Tiles:
    """The memory of one search at a time. A tile is read only when the search comes to it."""

    # Four words for each tile: its walls and reached cells, or 0 until it is read; the cells reached on
    # odd levels; and its seeds for the even levels and for the odd. A spare row lies above and below.
    words: cython.ulonglong[::1]
    stacks: cython.int[::1]  # the tiles that have seeds, for the even levels and the odd in turn
    heights: cython.Py_ssize_t[2]
    touched: cython.int[::1]  # the tiles that have been read
    touches: cython.Py_ssize_t

    def __init__(self, count: int) -> None:
        self.words = np.zeros(4 * count, np.ulonglong).data
        self.stacks, self.touched = np.empty(2 * count, np.intc).data, np.empty(count, np.intc).data
        self.heights, self.touches = [0, 0], 0

    @cython.ccall
    def route(self, terrain: Terrain, start: cython.int, goal: cython.int) -> Any:
        """A shortest path, or None."""
        width: cython.int = terrain.width
        away: cython.Py_ssize_t = self.search(terrain, start, goal)
        path = None
        if away >= 0:
            down: cython.int = start // width - goal // width
            right: cython.int = start % width - goal % width
            path = new_path(abs(down) + abs(right) + 2 * away + 1, 2)
            self.retrace(terrain, goal // width, goal % width, away, path)
            path = as_positions(terrain, path)
        for i in range(self.touches):
            self.words[4 * self.touched[i]] = self.words[4 * self.touched[i] + 1] = 0
        for parity in range(2):
            for i in range(self.heights[parity]):
                self.words[4 * self.stacks[2 * i + parity] + 2 + parity] = 0
        self.touches = 0
        return path

    @cython.cfunc
    def search(self, terrain: Terrain, start: cython.int, goal: cython.int) -> cython.Py_ssize_t:
        """How many steps of a shortest route lead away from the goal, or -1 if there is no route."""
        words: cython.ulonglong[::1] = self.words
        stacks: cython.int[::1] = self.stacks
        heights: cython.Py_ssize_t[2] = [0, 0]
        width: cython.int = terrain.width
        across: cython.int = width // 8
        goal_row: cython.int = goal // width + 8  # as the tiles count rows
        goal_col: cython.int = goal % width
        goal_tile: cython.int = goal_row // 8 * across + goal_col // 8
        goal_bit: cython.ulonglong = ONE << (goal_row % 8 * 8 + goal_col % 8)
        level: cython.Py_ssize_t = 0
        spent: cython.Py_ssize_t = 0
        tile: cython.int = (start // width // 8 + 1) * across + start % width // 8
        add_seeds(words, stacks, heights, tile, ONE << (start // width % 8 * 8 + start % 8), 0)
        with cython.nogil:
            while True:
                level += not heights[level & 1]
                now: cython.int = level & 1
                if not heights[now]:
                    level = -1
                    break
                spent += 1
                if not spent & (SIGNAL_INTERVAL - 1):
                    with cython.gil:
                        check_signals()
                heights[now] -= 1
                tile = stacks[2 * heights[now] + now]
                closed: cython.ulonglong = words[4 * tile]
                if not closed:
                    closed = self.read(terrain, tile)
                cells: cython.ulonglong = words[4 * tile + 2 + now] & ~closed
                words[4 * tile + 2 + now] = 0
                if not cells:
                    words[4 * tile] = closed
                    continue
                # The goal's row and column, counted from this tile, say which cells move which way.
                below: cython.int = goal_row - 8 * (tile // across)
                beside: cython.int = goal_col - 8 * (tile % across)
                cells = flood(cells, ~closed & ALL, min(max(below, 0), 7), min(max(beside, 0), 7))
                words[4 * tile] = closed | cells
                words[4 * tile + 1] |= cells * now
                if tile == goal_tile and cells & goal_bit:
                    break
                inside: cython.ulonglong = (
                    cells << 8 | cells >> 8 | (cells & ~RIGHT_EDGE) << 1 | (cells & ~LEFT_EDGE) >> 1
                )
                add_seeds(words, stacks, heights, tile, inside & ALL, now ^ 1)
                add_seeds(words, stacks, heights, tile - across, cells << 56 & ALL, now ^ (below >= 0))
                add_seeds(words, stacks, heights, tile + across, cells >> 56, now ^ (below < 8))
                add_seeds(words, stacks, heights, tile - 1, (cells & LEFT_EDGE) << 7, now ^ (beside >= 0))
                add_seeds(words, stacks, heights, tile + 1, (cells & RIGHT_EDGE) >> 7, now ^ (beside < 8))
        self.heights = heights
        return level

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def read(self, terrain: Terrain, tile: cython.int) -> cython.ulonglong:
        """A tile's walls."""
        across: cython.int = terrain.width // 8
        word: cython.Py_ssize_t = (tile // across - 1) * across * 8 + tile % across
        walls: cython.ulonglong = 0
        for row in range(8):  # past the last row, that row of the border is read again
            last: cython.Py_ssize_t = min(word + row * across, len(terrain.words) - 1)
            walls |= (terrain.words[last] * GATHER & ALL) >> 56 << 8 * row
        self.touched[self.touches] = tile
        self.touches += 1
        return walls

    @cython.cfunc
    def retrace(
        self,
        terrain: Terrain,
        goal_row: cython.Py_ssize_t,
        goal_col: cython.Py_ssize_t,
        level: cython.Py_ssize_t,
        path: cython.int[:, ::1],
    ) -> cython.void:
        """Fill `path` with positions, from the goal back, going straight on wherever that is as short."""
        width: cython.Py_ssize_t = terrain.width
        row: cython.Py_ssize_t = goal_row
        col: cython.Py_ssize_t = goal_col
        down: cython.Py_ssize_t = -1
        right: cython.Py_ssize_t = 0
        for i in range(len(path) - 1, -1, -1):
            path[i, 0], path[i, 1] = row - 1, col - 1
            while i:
                # A neighbour is one step nearer the start or one farther, and its level tells which.
                away: cython.int = (goal_row - row) * down + (goal_col - col) * right > 0
                tile: cython.Py_ssize_t = (((row + down) >> 3) + 1) * (width >> 3) + ((col + right) >> 3)
                odd: cython.ulonglong = self.words[4 * tile + 1]
                reached: cython.ulonglong = odd if (level - away) & 1 else self.words[4 * tile] ^ odd
                bit: cython.Py_ssize_t = 8 * ((row + down) & 7) + ((col + right) & 7)
                if reached >> bit & 1 and not terrain.grid[(row + down) * width + col + right]:
                    row, col, level = row + down, col + right, level - away
                    break
                down, right = right, -down


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def flood(
    cells: cython.ulonglong, free: cython.ulonglong, row: cython.int, col: cython.int
) -> cython.ulonglong:
    """All the free cells of a tile that these reach by steps towards a row and a column."""
    south: cython.ulonglong = free & ALL >> 8 * (7 - row)
    north: cython.ulonglong = free & ALL << 8 * row
    east: cython.ulonglong = free & LEFT_EDGE * ((2 << col) - 2)
    west: cython.ulonglong = free & LEFT_EDGE * (128 - (1 << col))
    before: cython.ulonglong = 0
    while cells != before:
        before = cells
        cells |= (cells << 8 & south | cells >> 8 & north) | (cells << 1 & east | cells >> 1 & west)
    return cells


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_seeds(
    words: cython.ulonglong[::1],
    stacks: cython.int[::1],
    heights: cython.p_Py_ssize_t,
    tile: cython.Py_ssize_t,
    cells: cython.ulonglong,
    parity: cython.Py_ssize_t,
) -> cython.void:
    """Add seeds to a tile."""
    cells &= ~words[4 * tile]
    if cells:
        stacks[2 * heights[parity] + parity] = tile
        heights[parity] += not words[4 * tile + 2 + parity]
        words[4 * tile + 2 + parity] |= cells

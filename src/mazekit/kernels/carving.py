"""Perfect mazes, carved room by room.

Seeds are stored by users, so nothing here may change which random numbers are drawn, or their use.
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels._marks import offsets
from mazekit.kernels._steps import Step

if cython.compiled:
    from cython.cimports.mazekit.kernels.containers import Log
    from cython.cimports.mazekit.kernels.regions import root
else:
    from mazekit.kernels.containers import Log
    from mazekit.kernels.regions import root

FLOOR = cython.declare(cython.uchar, 0)
WALL = cython.declare(cython.uchar, 1)
UNCARVED = cython.declare(cython.uchar, 4)  # a room; Wilson's walk adds the side by which it left
CARVE = cython.declare(cython.uchar, Step.CARVE.value)
BUILD = cython.declare(cython.uchar, Step.BUILD.value)

# SplitMix64 (Steele, Lea and Flood, 2014)
ALL = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
GAMMA = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
FIRST_MIX = cython.declare(cython.ulonglong, 0xBF58476D1CE4E5B9)
SECOND_MIX = cython.declare(cython.ulonglong, 0x94D049BB133111EB)


@cython.final
@cython.cclass
class Random:
    """A stream of numbers that is the same on every machine."""

    state: cython.ulonglong

    def __init__(self, seed: int) -> None:
        self.state = seed
        self.state = self.word()  # or seeds one GAMMA apart would give the same stream

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def word(self) -> cython.ulonglong:
        self.state = (self.state + GAMMA) & ALL
        mixed: cython.ulonglong = (self.state ^ self.state >> 30) * FIRST_MIX & ALL
        mixed = (mixed ^ mixed >> 27) * SECOND_MIX & ALL
        return mixed ^ mixed >> 31

    @cython.ccall
    @cython.nogil
    @cython.exceptval(check=False)
    def below(self, limit: cython.ulonglong) -> cython.Py_ssize_t:
        return (self.word() >> 32) * limit >> 32

    def fill(self, out: cython.uchar[::1]) -> None:
        i: cython.Py_ssize_t
        with cython.nogil:
            for i in range(len(out)):
                out[i] = self.below(256)


@cython.final
@cython.cclass
class Carver:
    """Works on the grid of a thin maze. Each generator takes it solid, with its rooms `UNCARVED`."""

    grid: cython.uchar[::1]
    random: Random
    log: Log
    rows: cython.int
    cols: cython.int
    width: cython.Py_ssize_t
    sides: cython.longlong[::1]  # north, east, south, west

    def __init__(self, grid: Any, rows: int, cols: int, random: Random, log: Log) -> None:
        self.grid, self.width = grid.reshape(-1).data, grid.shape[1]
        self.rows, self.cols, self.random, self.log = rows, cols, random, log
        self.sides = offsets(self.width)[::2].copy().data
        grid[2 : 2 * rows + 1 : 2, 2 : 2 * cols + 1 : 2] = UNCARVED

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def room(self, number: cython.int) -> cython.Py_ssize_t:
        """The cell of a room, by its number in reading order."""
        return 2 * (number // self.cols + 1) * self.width + 2 * (number % self.cols + 1)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def carve(self, cell: cython.Py_ssize_t) -> cython.int:
        if self.log.on and self.grid[cell]:
            self.log.note(CARVE, cell)
        self.grid[cell] = FLOOR
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def tunnel(self, cell: cython.Py_ssize_t, step: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Join a room to its neighbour, and give that."""
        self.carve(cell)
        self.carve(cell + step)
        self.carve(cell + 2 * step)
        return cell + 2 * step

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def towards(self, cell: cython.Py_ssize_t, kind: cython.uchar) -> cython.Py_ssize_t:
        """The step to a random neighbour of this kind that has a wall before it, or 0 for none."""
        steps: cython.Py_ssize_t[4] = [0, 0, 0, 0]
        count: cython.int = 0
        side: cython.int
        for side in range(4):
            steps[count] = self.sides[side]
            count += self.grid[cell + steps[count]] & (self.grid[cell + 2 * steps[count]] == kind)
        return steps[self.random.below(count)] if count else 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def stagger(self, cell: cython.Py_ssize_t) -> cython.int:
        """A random side that has a room."""
        while True:
            side: cython.int = self.random.below(4)
            if self.grid[cell + 2 * self.sides[side]] != WALL:
                return side

    def grow(self, newest: cython.int) -> None:
        """Extend the newest open room `newest` times in 2, else any: backtracker, growing tree, or Prim."""
        active: cython.int[::1] = np.empty(self.rows * self.cols, np.intc).data
        count: cython.Py_ssize_t = 1
        with cython.nogil:
            active[0] = self.room(self.random.below(len(active)))
            self.carve(active[0])
            while count:
                last: cython.bint = newest == 2 or (newest == 1 and self.random.below(2) == 1)
                chosen: cython.Py_ssize_t = count - 1 if last else self.random.below(count)
                step: cython.Py_ssize_t = self.towards(active[chosen], UNCARVED)
                if step:
                    active[count] = self.tunnel(active[chosen], step)
                    count += 1
                else:
                    count -= 1
                    active[chosen] = active[count]

    def hunt_and_kill(self) -> None:
        """The first uncarved room always has a carved one to its north or west, so the hunt never rescans."""
        number: cython.int
        with cython.nogil:
            for number in range(self.rows * self.cols):
                cell: cython.Py_ssize_t = self.room(number)
                if self.grid[cell]:
                    step: cython.Py_ssize_t = self.towards(cell, FLOOR)
                    self.tunnel(cell, step)
                    while True:
                        step = self.towards(cell, UNCARVED)
                        if not step:
                            break
                        cell = self.tunnel(cell, step)

    def aldous_broder(self) -> None:
        left: cython.Py_ssize_t = self.rows * self.cols - 1
        with cython.nogil:
            cell: cython.Py_ssize_t = self.room(self.random.below(left + 1))
            self.carve(cell)
            while left:
                step: cython.Py_ssize_t = self.sides[self.stagger(cell)]
                if self.grid[cell + 2 * step]:
                    self.tunnel(cell, step)
                    left -= 1
                cell += 2 * step

    def wilson(self) -> None:
        """Each room keeps only the last way out of it, which erases the walk's loops."""
        number: cython.int
        with cython.nogil:
            self.carve(self.room(self.rows // 2 * self.cols + self.cols // 2))
            for number in range(self.rows * self.cols):
                cell: cython.Py_ssize_t = self.room(number)
                while self.grid[cell]:
                    side: cython.int = self.stagger(cell)
                    self.grid[cell] = UNCARVED + side
                    cell += 2 * self.sides[side]
                cell = self.room(number)
                while self.grid[cell]:
                    step: cython.Py_ssize_t = self.sides[self.grid[cell] - UNCARVED]
                    self.carve(cell)
                    self.carve(cell + step)
                    cell += 2 * step

    def kruskal(self) -> None:
        """Open walls in random order wherever they part two pieces, such as those that a mask leaves."""
        parents: cython.int[::1] = np.arange(self.rows * self.cols, dtype=np.intc).data
        walls: cython.int[::1] = np.empty(2 * len(parents), np.intc).data  # 2 * room, plus 1 for its south
        count: cython.Py_ssize_t = 0
        wall: cython.int
        with cython.nogil:
            for wall in range(len(walls)):
                cell: cython.Py_ssize_t = self.room(wall >> 1)
                step: cython.Py_ssize_t = self.sides[1 + (wall & 1)]
                if self.grid[cell] == WALL or self.grid[cell + 2 * step] == WALL:
                    continue
                if self.grid[cell + step]:
                    place: cython.Py_ssize_t = self.random.below(count + 1)  # an inside-out shuffle
                    walls[count] = walls[place]
                    walls[place] = wall
                    count += 1
                else:
                    self.unite(parents, wall)
            for place in range(count):
                if self.unite(parents, walls[place]):
                    self.tunnel(self.room(walls[place] >> 1), self.sides[1 + (walls[place] & 1)])
            if len(parents) == 1:
                self.carve(self.room(0))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def unite(self, parents: cython.int[::1], wall: cython.int) -> cython.bint:
        """Merge the pieces on both sides of a wall, and say whether they were two."""
        near: cython.int = root(parents, wall >> 1)
        far: cython.int = root(parents, (wall >> 1) + (self.cols if wall & 1 else 1))
        parents[max(near, far)] = min(near, far)
        return near != far

    def eller(self) -> None:
        """Row by row: join some neighbours that are apart, then let every piece go on downwards."""
        parents: cython.int[::1] = np.arange(self.rows * self.cols, dtype=np.intc).data
        lowest: cython.int[::1] = np.zeros(len(parents), np.intc).data  # the row that each piece has reached
        row: cython.int
        i: cython.int
        with cython.nogil:
            self.carve(self.room(0))
            for row in range(self.rows):
                first: cython.int = row * self.cols
                for i in range(first, first + self.cols - 1):
                    if (row == self.rows - 1 or self.random.below(2)) and self.unite(parents, 2 * i):
                        self.tunnel(self.room(i), 1)
                # One lap drops at random. A second, from a random room, catches the pieces that are left.
                shift: cython.int = self.random.below(self.cols)
                for i in range(2 * self.cols if row < self.rows - 1 else 0):
                    number: cython.int = first + (i if i < self.cols else (i + shift) % self.cols)
                    if self.random.below(3) == 0 if i < self.cols else lowest[root(parents, number)] <= row:
                        self.unite(parents, 2 * number + 1)
                        lowest[root(parents, number)] = row + 1
                        self.tunnel(self.room(number), self.width)

    def runs(self, anywhere: cython.bint) -> None:
        """Carve runs eastwards, each with one way north: `anywhere` in it (sidewinder) or at its end.

        Whether a run goes on is a coin toss, so it is worked in by arithmetic. The order is reading order,
        which needs no log.
        """
        grid: cython.uchar[::1] = self.grid
        width: cython.Py_ssize_t = self.width
        length: cython.ulonglong = 1
        row: cython.int
        cell: cython.Py_ssize_t
        with cython.nogil:
            for row in range(self.rows):
                last: cython.Py_ssize_t = self.room((row + 1) * self.cols - 1)
                for cell in range(self.room(row * self.cols), last + 1, 2):
                    word: cython.ulonglong = self.random.word()
                    onwards: cython.int = (cell < last) & (word & 1 | (row == 0))
                    back: cython.Py_ssize_t = (word >> 32) * length >> 32 if anywhere else 0
                    grid[cell], grid[cell + 1] = FLOOR, not onwards
                    grid[cell - 2 * back - width] = onwards | (row == 0)
                    length = length * onwards + 1

    def serpentine(self) -> None:
        number: cython.int
        with cython.nogil:
            cell: cython.Py_ssize_t = self.tunnel(self.room(0), 0)
            for number in range(1, self.rows * self.cols):
                cell = self.tunnel(
                    cell, self.sides[1 + 2 * (number // self.cols & 1) if number % self.cols else 2]
                )

    def division(self) -> None:
        """Clear the whole floor, then split each chamber by a wall with one door."""
        chambers: cython.int[::1] = np.empty(3 * (self.rows + self.cols), np.intc).data  # corner, rows, cols
        top: cython.Py_ssize_t = 3 * (min(self.rows, self.cols) > 1)
        logged: cython.bint = self.log.on
        i: cython.Py_ssize_t
        grid: cython.uchar[::1] = self.grid
        inside = np.asarray(grid).reshape(-1, self.width)[2 : 2 * self.rows + 1, 2 : 2 * self.cols + 1]
        inside[::2], inside[1::2] = 0, np.arange(inside.shape[1], dtype=np.uint8) & 1
        with cython.nogil:
            chambers[0], chambers[1], chambers[2] = self.room(0), self.rows, self.cols
            while top:
                top -= 3
                corner: cython.Py_ssize_t = chambers[top]
                rows: cython.int = chambers[top + 1]
                cols: cython.int = chambers[top + 2]
                # One word makes all three choices: its lowest bit, its top half, and the bits between.
                word: cython.ulonglong = self.random.word()
                coin: cython.int = word & 1
                level: cython.bint = rows + coin > cols  # whether the wall runs east to west
                across: cython.Py_ssize_t = self.width if level else 1
                along: cython.Py_ssize_t = 1 if level else self.width
                before: cython.int = 1 + ((word >> 32) * ((rows if level else cols) - 1) >> 32)
                door: cython.Py_ssize_t = (word >> 1 & 0x7FFFFFFF) * (cols if level else rows) >> 31
                first: cython.Py_ssize_t = corner + (2 * before - 1) * across
                for i in range(cols if level else rows):
                    grid[first + 2 * i * along] = i != door
                    if logged and i != door:
                        self.log.note(BUILD, first + 2 * i * along)
                # Both parts are written, but a part that is one room wide is finished and does not stay.
                after: cython.int = (rows if level else cols) - before
                chambers[top], chambers[top + 1], chambers[top + 2] = corner, rows, cols
                chambers[top + 2 - level] = before
                top += 3 * (before > 1)
                chambers[top], chambers[top + 1], chambers[top + 2] = first + across, rows, cols
                chambers[top + 2 - level] = after
                top += 3 * (after > 1)

    def braid(self, share: cython.double) -> None:
        """Open a second door in this share of the dead ends."""
        ends: cython.int[::1] = np.empty(self.rows * self.cols, np.intc).data
        count: cython.Py_ssize_t = 0
        number: cython.int
        with cython.nogil:
            for number in range(len(ends)):
                ends[count] = self.room(number)
                count += self.dead_end(ends[count])
            wanted: cython.double = share * count
            while count and wanted >= 0.5:
                chosen: cython.Py_ssize_t = self.random.below(count)
                cell: cython.Py_ssize_t = ends[chosen]
                count -= 1
                ends[chosen] = ends[count]
                step: cython.Py_ssize_t = self.towards(cell, FLOOR) if self.dead_end(cell) else 0
                if step:
                    wanted -= 1 + self.dead_end(cell + 2 * step)
                    self.carve(cell + step)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def dead_end(self, cell: cython.Py_ssize_t) -> cython.bint:
        return (
            self.grid[cell - 1]
            + self.grid[cell + 1]
            + self.grid[cell - self.width]
            + self.grid[cell + self.width]
            == 3
        )

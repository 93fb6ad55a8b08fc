"""Perfect mazes, carved room by room.

Seeds are stored by users, so nothing here may change which random numbers are drawn, or their use.
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels._steps import Step

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Ints
    from cython.cimports.mazekit.kernels.containers import Log
    from cython.cimports.mazekit.kernels.regions import root
else:
    from mazekit.kernels._inputs import Ints
    from mazekit.kernels.containers import Log
    from mazekit.kernels.regions import root

FLOOR = cython.declare(cython.uchar, 0)
WALL = cython.declare(cython.uchar, 1)
UNCARVED = cython.declare(cython.uchar, 4)  # a room; Wilson's walk adds the side by which it left
CARVE = cython.declare(cython.uchar, Step.CARVE.value)
BUILD = cython.declare(cython.uchar, Step.BUILD.value)
EAST = cython.declare(cython.int, 1)  # sides of the square grid
SOUTH = cython.declare(cython.int, 2)
WEST = cython.declare(cython.int, 3)
NONE = cython.declare(cython.int, -1)  # in place of a side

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
        with cython.nogil:
            for i in range(len(out)):
                out[i] = self.below(256)


@cython.final
@cython.cclass
class Carver:
    """Works on a solid grid of any layout, whose rooms it marks `UNCARVED`.

    `steps` are the layout's, or fewer. The rooms that they reach, less any made `WALL`, must be in one
    piece. A *wall* is named by a number: 16 times that of its room, in reading order, plus its side.
    """

    grid: cython.uchar[::1]
    random: Random
    log: Log
    logged: cython.bint
    steps: Ints
    pitch: cython.Py_ssize_t
    gates: Ints
    sides: cython.int
    rooms: cython.int
    rows: cython.int
    cols: cython.int
    width: cython.Py_ssize_t  # of the square grid, which needs no table
    blocks: cython.Py_ssize_t[4]  # what a block to each side adds to a cell

    def __init__(self, layout: Any, steps: Any, grid: Any, random: Random, log: Log) -> None:
        self.grid, self.random, self.log, self.logged = grid.reshape(-1).data, random, log, log.on
        self.pitch, self.sides = layout.pitch, len(layout.sides)
        self.rows, self.cols = layout.floor_shape
        self.rooms = layout.floors * self.rows * self.cols
        if self.pitch:
            self.steps, self.gates = steps.reshape(-1).data, layout.gates.data
        else:
            self.width = layout.width
            self.blocks = [-self.width, 1, self.width, -1]
        layout.units(grid).fill(UNCARVED)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def room(self, number: cython.int) -> cython.Py_ssize_t:
        """The cell of a room, by its number in reading order."""
        if self.pitch:
            return number + 1
        return 2 * (number // self.cols + 1) * self.width + 2 * (number % self.cols + 1)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def ahead(self, cell: cython.Py_ssize_t, side: cython.int) -> cython.Py_ssize_t:
        if self.pitch:
            return cell + self.steps[cell * self.pitch + side]
        return cell + 2 * self.blocks[side]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def door(self, cell: cython.Py_ssize_t, side: cython.int) -> cython.Py_ssize_t:
        if self.pitch:
            return self.gates[side] + (cell if 2 * side < self.sides else self.ahead(cell, side))
        return cell + self.blocks[side]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def carve(self, cell: cython.Py_ssize_t) -> cython.int:
        if self.logged and self.grid[cell]:
            self.log.note(CARVE, cell)
        self.grid[cell] = FLOOR
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def join(self, cell: cython.Py_ssize_t, side: cython.int) -> cython.Py_ssize_t:
        """Join a room to its neighbour, and give that."""
        ahead: cython.Py_ssize_t = self.ahead(cell, side)
        door: cython.Py_ssize_t = self.door(cell, side)
        if self.logged:
            self.carve(cell)
            self.carve(door)
            self.carve(ahead)
        self.grid[cell] = self.grid[door] = self.grid[ahead] = FLOOR
        return ahead

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def towards(self, cell: cython.Py_ssize_t, kind: cython.uchar) -> cython.int:
        """A random side that has a room of this kind behind a wall, or `NONE`."""
        if self.pitch:
            return self.pick(cell, kind, self.sides)
        return self.pick(cell, kind, 4)  # with a constant, the compiler unrolls the loop

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def pick(self, cell: cython.Py_ssize_t, kind: cython.uchar, sides: cython.int) -> cython.int:
        found: cython.ulonglong = 0  # four bits for each side, the first lowest
        count: cython.int = 0
        for side in range(sides):
            fits: cython.ulonglong = self.grid[self.ahead(cell, side)] == kind
            if kind == FLOOR:  # an uncarved room is always behind a wall
                fits &= self.grid[self.door(cell, side)]
            found |= fits * side << 4 * count
            count += fits
        if not count:
            return NONE
        return found >> 4 * self.random.below(count) & 15

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def any_side(self) -> cython.int:
        return self.random.below(self.sides) if self.pitch else self.random.below(4)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def begin(self, number: cython.int) -> cython.Py_ssize_t:
        """Carve this room or, if it is masked, the next that is not, and give its cell."""
        while self.grid[self.room(number)] == WALL:
            number = (number + 1) % self.rooms
        self.carve(self.room(number))
        return self.room(number)

    def grow(self, newest: cython.int) -> None:
        """Extend the newest open room `newest` times in 2, else any: backtracker, growing tree, or Prim."""
        active: cython.int[::1] = np.empty(self.rooms, np.intc).data
        count: cython.Py_ssize_t = 1
        with cython.nogil:
            active[0] = self.begin(self.random.below(self.rooms))
            while count:
                last: cython.bint = newest == 2 or (newest == 1 and self.random.below(2) == 1)
                chosen: cython.Py_ssize_t = count - 1 if last else self.random.below(count)
                cell: cython.Py_ssize_t = active[chosen]
                side: cython.int = self.towards(cell, UNCARVED)
                if side != NONE:
                    active[count] = self.join(cell, side)
                    count += 1
                else:
                    count -= 1
                    active[chosen] = active[count]

    def hunt_and_kill(self) -> None:
        """Walk until stuck, then go on from the next uncarved room that is beside a carved one.

        On the square grid every room has a neighbour before it, so one hunt is enough. Elsewhere the
        hunt turns round and comes back for those that it had to pass.
        """
        forwards: cython.bint = True
        passed: cython.bint = True
        with cython.nogil:
            self.wander(self.begin(0))
            while passed:
                passed = False
                for i in range(self.rooms):
                    cell: cython.Py_ssize_t = self.room(i if forwards else self.rooms - 1 - i)
                    if self.grid[cell] != UNCARVED:
                        continue
                    side: cython.int = self.towards(cell, FLOOR)
                    if side == NONE:
                        passed = True
                    else:
                        self.join(cell, side)
                        self.wander(cell)
                forwards = not forwards

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def wander(self, cell: cython.Py_ssize_t) -> cython.int:
        while True:
            side: cython.int = self.towards(cell, UNCARVED)
            if side == NONE:
                return 0
            cell = self.join(cell, side)

    def aldous_broder(self) -> None:
        left: cython.Py_ssize_t = np.count_nonzero(np.asarray(self.grid) == UNCARVED) - 1
        with cython.nogil:
            cell: cython.Py_ssize_t = self.begin(self.random.below(self.rooms))
            while left:
                side: cython.int = self.any_side()
                ahead: cython.Py_ssize_t = self.ahead(cell, side)
                while self.grid[ahead] == FLOOR:  # nearly all the time goes here
                    cell, side = ahead, self.any_side()
                    ahead = self.ahead(cell, side)
                if self.grid[ahead] == UNCARVED:
                    cell = self.join(cell, side)
                    left -= 1

    def wilson(self) -> None:
        """Each room keeps only the last way out of it, which erases the walk's loops."""
        grid: cython.uchar[::1] = self.grid
        with cython.nogil:
            self.begin(self.rows // 2 * self.cols + self.cols // 2)
            for number in range(self.rooms):
                cell: cython.Py_ssize_t = self.room(number)
                mark: cython.uchar = self.grid[cell]
                while mark >= UNCARVED:
                    side: cython.int = self.any_side()
                    ahead: cython.Py_ssize_t = self.ahead(cell, side)
                    if grid[ahead] != WALL:
                        mark = grid[ahead]
                        grid[cell] = UNCARVED + side
                        cell = ahead
                cell = self.room(number)
                while self.grid[cell] >= UNCARVED:
                    side = grid[cell] - UNCARVED
                    ahead = self.ahead(cell, side)
                    door: cython.Py_ssize_t = self.door(cell, side)
                    self.carve(cell)
                    self.carve(door)
                    cell = ahead

    def kruskal(self) -> None:
        """Open walls in random order wherever they part two pieces, such as those that a mask leaves."""
        parents: cython.int[::1] = np.arange(self.rooms, dtype=np.intc).data
        walls: cython.int[::1] = np.empty(self.rooms * (self.sides // 2), np.intc).data
        with cython.nogil:
            count: cython.Py_ssize_t = self.shuffle(walls, parents, WALL)
            for i in range(count):
                if self.unite(parents, walls[i]):
                    self.join(self.room(walls[i] >> 4), walls[i] & 15)
            if not count and self.grid[self.room(0)] != FLOOR:  # there may be one room alone
                self.begin(0)

    def open_passages(self, wanted: Ints) -> None:
        """Open these walls of a perfect maze, and keep it perfect by shutting others at random."""
        parents: cython.int[::1] = np.arange(self.rooms, dtype=np.intc).data
        passages: cython.int[::1] = np.empty(self.rooms, np.intc).data
        with cython.nogil:
            count: cython.Py_ssize_t = self.shuffle(passages, parents, FLOOR)
            for i in range(count):
                self.grid[self.door(self.room(passages[i] >> 4), passages[i] & 15)] = WALL
            for i in range(len(wanted) + count):
                wall: cython.int = wanted[i] if i < len(wanted) else passages[i - len(wanted)]
                if self.unite(parents, wall):
                    self.grid[self.door(self.room(wall >> 4), wall & 15)] = FLOOR

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def shuffle(
        self, walls: cython.int[::1], parents: cython.int[::1], kind: cython.uchar
    ) -> cython.Py_ssize_t:
        """List the walls whose doors are of this kind, and count them. Other open doors unite their rooms."""
        count: cython.Py_ssize_t = 0
        for number in range(self.rooms):
            cell: cython.Py_ssize_t = self.room(number)
            for side in range(1, 1 + self.sides // 2):  # one of each opposite pair
                if self.grid[cell] == WALL or self.grid[self.ahead(cell, side)] == WALL:
                    continue
                if self.grid[self.door(cell, side)] == kind:
                    place: cython.Py_ssize_t = self.random.below(count + 1)  # an inside-out shuffle
                    walls[count] = walls[place]
                    walls[place] = number << 4 | side
                    count += 1
                elif kind == WALL:
                    self.unite(parents, number << 4 | side)
        return count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def unite(self, parents: cython.int[::1], wall: cython.int) -> cython.bint:
        """Merge the pieces on both sides of a wall, and say whether they were two."""
        number: cython.int = wall >> 4
        side: cython.int = wall & 15
        if self.pitch:
            beyond: cython.int = self.ahead(number + 1, side) - 1
        else:
            beyond = number + (self.cols if side == SOUTH else 1)
        # Rem's algorithm: climb from the side with the later parent, and hang it on the other on the way.
        while parents[number] != parents[beyond]:
            if parents[number] < parents[beyond]:
                number, beyond = beyond, number
            parent: cython.int = parents[number]
            parents[number] = parents[beyond]
            if parent == number:
                return True
            number = parent
        return False

    def braid(self, share: cython.double) -> None:
        """Open a second door in this share of the dead ends."""
        ends: cython.int[::1] = np.empty(self.rooms, np.intc).data
        count: cython.Py_ssize_t = 0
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
                side: cython.int = self.towards(cell, FLOOR) if self.dead_end(cell) else NONE
                if side != NONE:
                    wanted -= 1 + self.dead_end(self.ahead(cell, side))
                    self.carve(self.door(cell, side))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def dead_end(self, cell: cython.Py_ssize_t) -> cython.bint:
        shut: cython.int = 0
        for side in range(self.sides if self.pitch else 4):
            shut += self.grid[self.door(cell, side)]
        return shut == self.sides - 1

    # The rest work along rows, and so on the square grid alone.

    def eller(self) -> None:
        """Row by row: join some neighbours that are apart, then let every piece go on downwards."""
        parents: cython.int[::1] = np.arange(self.rows * self.cols, dtype=np.intc).data
        lowest: cython.int[::1] = np.zeros(len(parents), np.intc).data  # the row that each piece has reached
        i: cython.int
        with cython.nogil:
            self.carve(self.room(0))
            for row in range(self.rows):
                first: cython.int = row * self.cols
                for i in range(first, first + self.cols - 1):
                    if (row == self.rows - 1 or self.random.below(2)) and self.unite(parents, i << 4 | EAST):
                        self.join(self.room(i), EAST)
                # One lap drops at random. A second, from a random room, catches the pieces that are left.
                shift: cython.int = self.random.below(self.cols)
                for i in range(2 * self.cols if row < self.rows - 1 else 0):
                    number: cython.int = first + (i if i < self.cols else (i + shift) % self.cols)
                    if self.random.below(3) == 0 if i < self.cols else lowest[root(parents, number)] <= row:
                        self.unite(parents, number << 4 | SOUTH)
                        lowest[root(parents, number)] = row + 1
                        self.join(self.room(number), SOUTH)

    def join_runs(self, anywhere: cython.bint) -> None:
        """Carve runs eastwards, each with one way north: `anywhere` in it (sidewinder) or at its end.

        Whether a run goes on is a coin toss, so it is worked in by arithmetic. The order is reading order,
        which needs no log.
        """
        grid: cython.uchar[::1] = self.grid
        width: cython.Py_ssize_t = self.width
        length: cython.ulonglong = 1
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
        with cython.nogil:
            cell: cython.Py_ssize_t = self.begin(0)
            for number in range(1, self.rows * self.cols):
                along: cython.int = WEST if number // self.cols & 1 else EAST
                cell = self.join(cell, along if number % self.cols else SOUTH)

    def division(self) -> None:
        """Clear the whole floor, then split each chamber by a wall with one door."""
        chambers: cython.int[::1] = np.empty(3 * (self.rows + self.cols), np.intc).data  # corner, rows, cols
        top: cython.Py_ssize_t = 3 * (min(self.rows, self.cols) > 1)
        logged: cython.bint = self.logged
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

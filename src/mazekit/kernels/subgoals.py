"""The graph of the corners of a map's walls, for many queries on one map.

A shortest route need bend only at a *subgoal*, a cell diagonal to the corner of a wall (Uras, Koenig and
Hernández, 2013). Two are joined when no wall and no other subgoal lies between them, so that every
direct way from one to the other is open. Like a taut string, a route only ever *grazes* a corner: one
that runs north-east or south-west needs the subgoals whose wall is north-west or south-east, and no
others. That leaves few edges along diagonal walls.
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels import _states

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes, Ints
    from cython.cimports.mazekit.kernels.containers import Vector
    from cython.cimports.mazekit.kernels.landmarks import Graph, GraphSearch
    from cython.cimports.mazekit.kernels.paths import path_through
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Bytes, Ints
    from mazekit.kernels.containers import Vector
    from mazekit.kernels.landmarks import Graph, GraphSearch
    from mazekit.kernels.paths import path_through
    from mazekit.kernels.terrain import Terrain

NEARBY = cython.declare(cython.const[cython.int], 256)  # cells; a look from or to farther off is a far one
NEAR = cython.declare(cython.const[cython.int], 32)  # ends this close are first tried without looking far
ANYWHERE = cython.declare(cython.const[cython.int], 1 << 30)
FAR = cython.declare(cython.const[cython.longlong], 1 << 62)
ALL = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
DE_BRUIJN = cython.declare(cython.ulonglong, _states.DE_BRUIJN)
SHIFTS = cython.declare(cython.uchar[64], _states.SHIFTS)

# The slopes at which a subgoal can be grazed, as the top two bits of its rank.
RISING = cython.declare(cython.const[cython.int], 64)
FALLING = cython.declare(cython.const[cython.int], 128)
EITHER = cython.declare(cython.const[cython.int], 192)


@cython.final
@cython.cclass
class Subgoals(Graph):  # type: ignore[misc]  # a cimport has no type
    """The subgoals of a grid, and their edges. To prepare it, call `survey`, `draw_boards` and `join`."""

    grid: Bytes
    offsets: cython.Py_ssize_t[8]
    diagonal: cython.bint
    lax: cython.int  # the slopes at which every subgoal counts
    # A subgoal's number is that of its block of 32 cells plus its rank there; rank 0 is no subgoal.
    ranks: cython.uchar[::1]
    bases: cython.int[::1]
    # The map turned to face each of the four sides, as bits, in the order of boards.py. For each side there
    # is a board of the walls, and then three that also have the subgoals of one slope, the other, and either.
    boards: cython.ulonglong[::1]
    starts: cython.Py_ssize_t[16]  # of each board
    lengths: cython.int[4]  # of the map, towards each side

    def __init__(self, terrain: Terrain) -> None:
        Graph.__init__(self, terrain)
        self.grid, self.offsets = terrain.grid, terrain.offsets
        self.diagonal, self.lax = terrain.diagonal, 0
        self.ranks = np.zeros(terrain.size, np.uint8).data
        self.bases = np.empty(terrain.size // 32 + 1, np.intc).data
        self.lengths = [terrain.size // terrain.width, terrain.width] * 2

    def survey(self) -> Any:
        """Find the subgoals, and give their cells: square by square, so that near ones share memory."""
        row, col = np.divmod(32 * np.arange(len(self.bases)), self.width)
        blocks: cython.longlong[::1] = np.lexsort((col // 32, row // 32)).astype(np.longlong).data
        found: Vector = Vector()
        with cython.nogil:
            for i in range(len(blocks)):
                self.bases[blocks[i]] = found.size - 1
                for cell in range(32 * blocks[i], min(32 * blocks[i] + 32, len(self.grid))):
                    slopes: cython.int = 0 if self.grid[cell] else self.slopes(cell)
                    if slopes:
                        self.ranks[cell] = slopes + found.size - self.bases[blocks[i]]
                        found.add(cell)
        self.nodes = found.size
        return found.array()

    def draw_boards(self) -> None:
        kinds = (np.asarray(self.ranks) & EITHER | np.asarray(self.grid)).reshape(-1, self.width)
        boards = []
        for side in range(4):
            turned = np.ones((self.lengths[side ^ 1], (self.lengths[side] + 63) & -64), np.uint8)
            turned[:, : self.lengths[side]] = np.rot90(kinds, side - 1)
            for slope in 0, RISING, FALLING, EITHER:
                boards.append(np.packbits(turned & (slope | 1), 1, bitorder="little").view("<u8").T.ravel())
        self.starts = np.cumsum([0, *map(len, boards)])[:16].tolist()
        self.boards = np.concatenate(boards, dtype=np.ulonglong).data

    def join(
        self, cells: Ints, taut: cython.bint, effort: cython.Py_ssize_t, most: cython.Py_ssize_t
    ) -> cython.bint:
        """Find the edges and keep them, unless they are too many or take too many far looks. Says which.

        Only with them all, not `taut`, are distances true.
        """
        self.lax = 0 if taut else EITHER
        found: Vector = Vector()
        firsts: cython.int[::1] = np.zeros(self.nodes + 1, np.intc).data
        looks: cython.Py_ssize_t = 0
        affordable: cython.bint = True
        node: cython.Py_ssize_t = 0
        with cython.nogil:
            while affordable and node < self.nodes:
                looks += self.neighbours(cells[node], self.ranks[cells[node]] | self.lax, ANYWHERE, found)
                node += 1
                firsts[node] = found.size
                # Give up as soon as the looks are well ahead of their share.
                affordable = found.size <= 2 * most and looks <= effort // 8 + effort * node // self.nodes
        self.lax = 0
        if affordable:
            found.add(0)
            self.firsts, self.edges = firsts, found.array().data
        if taut:
            self.nbytes = (
                len(self.ranks) + 8 * len(self.boards) + 4 * (len(self.bases) + self.nodes + found.size)
            )
        return affordable

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slopes(self, cell: cython.Py_ssize_t) -> cython.int:
        found: cython.int = 0
        for heading in range(1, 8, 2):
            corner: cython.int = self.grid[cell + self.offsets[heading]] & ~self.beside(cell, heading)
            found |= corner * (RISING if heading & 2 else FALLING)
        return found

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def beside(self, cell: cython.Py_ssize_t, heading: cython.int) -> cython.int:
        """1 if a diagonal step in this heading would cut a corner."""
        return self.grid[cell + self.offsets[heading - 1]] | self.grid[cell + self.offsets[(heading + 1) & 7]]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def stops(
        self, side: cython.int, slope: cython.int, line: cython.int, place: cython.int
    ) -> cython.ulonglong:
        """The walls and the subgoals of this slope on a line that heads for a side, from a place on."""
        word: cython.Py_ssize_t = (place >> 6) * self.lengths[side ^ 1] + line
        return self.boards[self.starts[4 * side + (slope >> 6)] + word] >> (place & 63)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def look(
        self, side: cython.int, slope: cython.int, line: cython.int, place: cython.int, limit: cython.int
    ) -> cython.int:
        """The steps along a line to a subgoal of this slope. Negative to a wall, or past the limit."""
        at: cython.int = place + 1
        stops: cython.ulonglong = self.stops(side, slope, line, at)
        while not stops:
            at = (at | 63) + 1
            if at - place > limit:
                return place - at
            stops = self.stops(side, slope, line, at)
        first: cython.ulonglong = stops & ~(stops - 1)
        run: cython.int = at - place + SHIFTS[(first * DE_BRUIJN & ALL) >> 58]
        return -run if (run > limit) | (self.stops(side, 0, line, at) & first != 0) else run

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def notice(self, origin: cython.int, cell: cython.int, slope: cython.int, found: Vector) -> cython.int:
        """Note the edge from the origin to this cell's subgoal, if it has one of this slope."""
        if not self.ranks[cell] & slope:
            return 0
        down: cython.int = cell // self.width - origin // self.width
        right: cython.int = cell % self.width - origin % self.width
        sides: cython.int = (down < 0) | (right > 0) << 1 | (down > 0) << 2 | (right < 0) << 3
        down, right = abs(down), abs(right)
        node: cython.int = self.bases[cell >> 5] + (self.ranks[cell] & ~EITHER)
        return found.add_pair(
            node << 4 | sides, (down + right) * self.step - min(down, right) * self.shortcut
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def neighbours(
        self, origin: cython.Py_ssize_t, slopes: cython.int, reach: cython.int, found: Vector
    ) -> cython.Py_ssize_t:
        """Note the subgoals that a cell is joined to, straight or at these slopes, within `reach` each way.

        In each quadrant, go out along the diagonal and look along both its sides, never farther than from
        the cell before. With four-way moves, go along one side and look along the other. Gives the number of
        far looks.
        """
        row: cython.int = origin // self.width
        col: cython.int = origin % self.width
        # How far the cell is towards each side. That is also its line, for the side before.
        places: cython.int[4] = [self.lengths[0] - 1 - row, col, row, self.width - 1 - col]
        looks: cython.Py_ssize_t = 0
        for left in range(4):
            right: cython.int = (left + 1) & 3
            run: cython.int = self.look(left, EITHER, places[right], places[left], reach)
            if run > 0:
                self.notice(origin, origin + run * self.offsets[2 * left], EITHER, found)
            slope: cython.int = (FALLING if left & 1 else RISING) | self.lax
            if not slopes & slope:
                continue
            x: cython.int = places[left]  # both grow along the diagonal
            y: cython.int = places[right]
            last: cython.int = self.lengths[left] - 1
            left_limit: cython.int = min(abs(self.look(left, slope, y, x, reach)) - 1, reach)
            right_limit: cython.int = min(abs(self.look(right, slope, last - x, y, reach)) - 1, reach)
            step: cython.Py_ssize_t = self.offsets[2 * left + 1 if self.diagonal else 2 * right]
            cell: cython.Py_ssize_t = origin
            for steps in range(reach if self.diagonal else right_limit):
                cell, x, y = cell + step, x + self.diagonal, y + 1
                if self.diagonal:
                    if (
                        self.stops(left, 0, y - 1, x)
                        | self.stops(left, 0, y, x - 1)
                        | self.stops(left, slope, y, x)
                    ) & 1:
                        if not self.beside(cell - step, 2 * left + 1):
                            self.notice(origin, cell, slope, found)
                        break
                    run = self.look(right, slope, last - x, y, right_limit)
                    if run > 0:
                        self.notice(origin, cell + run * self.offsets[2 * right], slope, found)
                    right_limit = min(right_limit, abs(run) - 1)
                run = self.look(left, slope, y, x, left_limit)
                if run > 0:
                    self.notice(origin, cell + run * self.offsets[2 * left], slope, found)
                left_limit = min(left_limit, abs(run) - 1)
                looks += (steps > NEARBY) + (left_limit + right_limit * self.diagonal) // NEARBY
        return looks

    @cython.cfunc
    def route(self, search: GraphSearch, terrain: Terrain, start: cython.int, goal: cython.int) -> Any:
        row: cython.int = goal // self.width
        col: cython.int = goal % self.width
        down: cython.int = row - start // self.width
        right: cython.int = col - start % self.width
        corners: Vector = search.legs
        with cython.nogil:
            corners.size = 0
            corners.add_pair(row, col)
            if not self.direct(start, down, right):
                if max(abs(down), abs(right)) >= NEAR or not self.find(search, start, goal, 2 * NEAR):
                    self.find(search, start, goal, ANYWHERE)
                for i in range(search.trail.size):
                    place: cython.Py_ssize_t = search.trail.size - 1 - i if search.backwards else i
                    cell: cython.int = self.table[search.trail.items[place] * self.pitch]
                    corners.add_pair(cell // self.width, cell % self.width)
            corners.add_pair(row - down, col - right)
        return path_through(terrain, corners)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def direct(self, cell: cython.Py_ssize_t, down: cython.int, right: cython.int) -> cython.bint:
        """Whether the way that `path_through` would take from this cell, so far down and right, is open."""
        while down or right:
            rows: cython.int = (down > 0) - (down < 0)
            cols: cython.int = (right > 0) - (right < 0) if self.diagonal or not down else 0
            side: cython.Py_ssize_t = cell + rows * self.width
            if self.grid[side] or self.grid[cell + cols] or self.grid[side + cols]:
                return False
            cell, down, right = side + cols, down - rows, right - cols
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def find(self, search: GraphSearch, start: cython.int, goal: cython.int, reach: cython.int) -> cython.int:
        """Join both ends to the graph, and say whether a route of at most `reach` steps was found."""
        search.entrances.size = search.exits.size = 0
        self.neighbours(start, EITHER, reach, search.entrances)
        self.notice(start, start, EITHER, search.entrances)
        self.neighbours(goal, EITHER, reach, search.exits)
        self.notice(goal, goal, EITHER, search.exits)
        search.backwards = self.has_landmark_behind(search.entrances, search.exits)
        if search.backwards:
            search.entrances.items, search.exits.items = search.exits.items, search.entrances.items
            search.entrances.size, search.exits.size, goal = search.exits.size, search.entrances.size, start
        return search.find(
            goal // self.width, goal % self.width, FAR if reach == ANYWHERE else reach * self.step + 1
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def has_landmark_behind(self, entrances: Vector, exits: Vector) -> cython.bint:
        """Whether the landmark that says most is behind the start. A* gains more from one beyond its goal."""
        most: cython.int = 0
        least: cython.int = 0
        for k in range(1, self.pitch if entrances.size and exits.size else 0):
            gain: cython.int = (
                self.table[(exits.items[0] >> 4) * self.pitch + k]
                - self.table[(entrances.items[0] >> 4) * self.pitch + k]
            )
            most, least = max(most, gain), min(least, gain)
        return most + least > 0

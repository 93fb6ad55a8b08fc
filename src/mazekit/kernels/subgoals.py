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

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes
    from cython.cimports.mazekit.kernels.containers import Vector
    from cython.cimports.mazekit.kernels.landmarks import Graph, GraphSearch
    from cython.cimports.mazekit.kernels.paths import path_through
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Bytes
    from mazekit.kernels.containers import Vector
    from mazekit.kernels.landmarks import Graph, GraphSearch
    from mazekit.kernels.paths import path_through
    from mazekit.kernels.terrain import Terrain

NEARBY = cython.declare(cython.int, 256)  # cells; a look from farther off is likely to miss the cache
NEAR = cython.declare(cython.int, 32)  # ends this close are first tried without looking far
ANYWHERE = cython.declare(cython.int, 1 << 30)
FAR = cython.declare(cython.longlong, 1 << 62)

# The slopes at which a subgoal can be grazed, as the top two bits of its rank.
RISING = cython.declare(cython.int, 64)
FALLING = cython.declare(cython.int, 128)
EITHER = cython.declare(cython.int, 192)


@cython.final
@cython.cclass
class Subgoals(Graph):  # type: ignore[misc]  # a cimport has no type
    """The subgoals of a grid, and their edges. To prepare it, call `survey`, `measure_runs` and `join`."""

    grid: Bytes
    offsets: cython.Py_ssize_t[8]
    diagonal: cython.bint
    lax: cython.int  # the slopes at which every subgoal counts
    # A subgoal's number is that of its block of 32 cells plus its rank there; rank 0 is no subgoal.
    ranks: cython.uchar[::1]
    bases: cython.int[::1]
    clear: cython.uchar[::1]  # for each cell and side, the plain floor cells ahead, up to 255

    def __init__(self, terrain: Terrain) -> None:
        Graph.__init__(self, terrain)
        self.grid, self.offsets = terrain.grid, terrain.offsets
        self.diagonal, self.lax = terrain.diagonal, 0
        self.ranks = np.zeros(terrain.size, np.uint8).data
        self.bases = np.empty(terrain.size // 32 + 1, np.intc).data
        self.clear = np.zeros(4 * terrain.size, np.uint8).data

    def survey(self) -> Any:
        """Find the subgoals, and give their cells."""
        found: Vector = Vector()
        with cython.nogil:
            for cell in range(len(self.grid)):
                if cell % 32 == 0:
                    self.bases[cell // 32] = found.size - 1
                slopes: cython.int = 0 if self.grid[cell] else self.slopes(cell)
                if slopes:
                    self.ranks[cell] = slopes + found.size - self.bases[cell // 32]
                    found.add(cell)
        self.nodes = found.size
        return found.array()

    def measure_runs(self) -> None:
        """Find how far a straight run from each cell goes, to each side."""
        with cython.nogil:
            for side in range(4):
                step: cython.Py_ssize_t = self.offsets[2 * side]
                cell: cython.Py_ssize_t = self.width if step < 0 else len(self.grid) - self.width - 1
                while self.width <= cell < len(self.grid) - self.width:
                    plain: cython.int = not self.grid[cell + step] | self.ranks[cell + step]
                    self.clear[4 * cell + side] = plain * min(self.clear[4 * (cell + step) + side] + 1, 255)
                    cell += 1 if step < 0 else -1

    def join(self, taut: cython.bint, effort: cython.Py_ssize_t, most: cython.Py_ssize_t) -> cython.bint:
        """Find the edges and keep them, unless they are too many or take too many far looks. Says which.

        Only with them all, not `taut`, are distances true.
        """
        self.lax = 0 if taut else EITHER
        found: Vector = Vector()
        firsts: cython.int[::1] = np.zeros(self.nodes + 1, np.intc).data
        looks: cython.Py_ssize_t = 0
        affordable: cython.bint = True
        node: cython.Py_ssize_t = 0
        cell: cython.Py_ssize_t = 0
        with cython.nogil:
            while affordable and node < self.nodes:
                cell += 1
                while not self.ranks[cell]:
                    cell += 1
                looks += self.neighbours(cell, self.ranks[cell] | self.lax, ANYWHERE, found)
                node += 1
                firsts[node] = found.size
                # Give up as soon as the looks are well ahead of their share.
                affordable = found.size <= 2 * most and looks <= effort // 8 + effort * node // self.nodes
        self.lax = 0
        if affordable:
            found.add(0)
            self.firsts, self.edges = firsts, found.array().data
        if taut:
            self.nbytes = 5 * len(self.ranks) + 4 * (len(self.bases) + self.nodes + found.size)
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
    def plain_ahead(self, cell: cython.Py_ssize_t, heading: cython.int) -> cython.bint:
        """Whether a step passes only plain floor. It reads one table, where a full test reads three."""
        side: cython.int = heading // 2
        if not heading & 1:
            return self.clear[4 * cell + side] > 0
        turn: cython.int = (side + 1) & 3
        beside: cython.Py_ssize_t = cell + self.offsets[2 * side]
        return (
            self.clear[4 * cell + side] > 0
            and self.clear[4 * cell + turn] > 0
            and self.clear[4 * beside + turn] > 0
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def look(
        self, cell: cython.Py_ssize_t, heading: cython.int, slope: cython.int, limit: cython.int
    ) -> cython.int:
        """The steps to the first wall, or subgoal of this slope, in a straight line; or more than `limit`."""
        run: cython.int = 0
        while True:
            hop: cython.int = self.clear[4 * cell + heading // 2] + 1
            run += hop
            cell += hop * self.offsets[heading]
            if run > limit or self.grid[cell] or self.ranks[cell] & (slope | self.lax):
                break
        return run

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def notice(self, origin: cython.int, cell: cython.int, slope: cython.int, found: Vector) -> cython.int:
        """Note the edge from the origin to this cell's subgoal, if it has one of this slope."""
        if not self.ranks[cell] & (slope | self.lax):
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

        For each wedge, go out along its outer edge (a diagonal; for four-way moves, north or south) and
        look along its inner one, never farther than from the cell before. Gives the number of far looks.
        """
        looks: cython.Py_ssize_t = 0
        for wedge in range(0, 8, 2):
            run: cython.int = self.look(origin, wedge, EITHER, reach)
            if run <= reach:
                self.notice(origin, origin + run * self.offsets[wedge], EITHER, found)
        for wedge in range(8 if self.diagonal else 4):
            quadrant: cython.int = 2 * (wedge & 3) + 1
            slope: cython.int = FALLING if quadrant & 2 else RISING
            inner: cython.int = (quadrant + (1 if wedge > 3 else 7)) & 7
            outer: cython.int = quadrant if self.diagonal else (quadrant + 1) & 7
            if not slopes & slope:
                continue
            limit: cython.int = min(self.look(origin, inner, slope, reach) - 1, reach)
            cell: cython.Py_ssize_t = origin
            steps: cython.int = 0
            while steps < reach:
                plain: cython.bint = self.plain_ahead(cell, outer)
                if not plain and (
                    self.grid[cell + self.offsets[outer]] or (outer & 1 and self.beside(cell, outer))
                ):
                    break
                cell += self.offsets[outer]
                steps += 1
                if not plain and self.ranks[cell] & (slope | self.lax):
                    if wedge > 3:  # a diagonal is the edge of two wedges
                        self.notice(origin, cell, slope, found)
                    break
                run = self.look(cell, inner, slope, limit)
                looks += (steps > NEARBY) + run // NEARBY
                if run <= limit:
                    self.notice(origin, cell + run * self.offsets[inner], slope, found)
                    limit = run - 1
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
                    cell: cython.int = self.table[search.trail.items[i] * self.pitch]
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
        return search.find(
            goal // self.width, goal % self.width, FAR if reach == ANYWHERE else reach * self.step + 1
        )

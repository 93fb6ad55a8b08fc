"""Many queries on one map: A* with landmarks, on a graph of the corners of the walls.

A shortest route need bend only at a *subgoal*, a cell diagonal to the corner of a wall (Uras, Koenig and
Hernández, 2013). Two are joined when no wall and no other subgoal lies between them, so that every
direct way from one to the other is open. Like a taut string, a route only ever *grazes* a corner: one
that runs north-east or south-west needs the subgoals whose wall is north-west or south-east, and no
others. That leaves few edges along slanted walls.

The distances from a few landmarks sharpen the estimate by the triangle inequality (Goldberg and
Harrelson, 2005).
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels import _marks

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes, Ints, Longs
    from cython.cimports.mazekit.kernels.containers import Heap, Log
else:
    from mazekit.kernels._inputs import Bytes, Ints, Longs
    from mazekit.kernels.containers import Heap, Log

FAR = cython.declare(cython.double, float("inf"))
ANYWHERE = cython.declare(cython.int, 1 << 30)
NEAR = cython.declare(cython.int, 32)  # ends this close are first tried without looking far

# The slopes at which a subgoal can be grazed, as the top two bits of its rank.
RISING = cython.declare(cython.int, 64)
FALLING = cython.declare(cython.int, 128)
EITHER = cython.declare(cython.int, 192)

# Costs are whole numbers, so that equal routes tie exactly, in the landmarks' tables too; A* then follows
# one of them and not all. This ratio is the square root of 2 to eight places.
STEP, DIAGONAL_STEP = 5741, 8119


@cython.final
@cython.cclass
class Graph:
    """The subgoals of a grid, and their edges. Once prepared it is only read, so threads may share it."""

    grid: Bytes
    offsets: Longs
    width: cython.int
    diagonal: cython.bint
    lax: cython.int  # the slopes at which every subgoal counts
    # A subgoal's number is that of its block of 32 cells plus its rank there; rank 0 is no subgoal.
    ranks: cython.uchar[::1]
    bases: cython.int[::1]
    clear: cython.uchar[::1]  # for each cell and side, the plain floor cells ahead, up to 255
    places: cython.int[::1]  # the row and column of each subgoal
    firsts: cython.int[::1]  # where each subgoal's edges begin
    edges: cython.int[::1]
    landmarks: cython.int[::1]  # for each subgoal, its distance from each landmark
    count: cython.int  # of landmarks

    def __init__(self, grid: Any, diagonal: bool) -> None:
        self.grid = grid.reshape(-1).data
        self.width = grid.shape[1]
        self.offsets = _marks.offsets(self.width).data
        self.diagonal = diagonal
        self.ranks = np.zeros(grid.size, np.uint8).data
        self.bases = np.empty(grid.size // 32 + 1, np.intc).data
        self.clear = np.zeros(4 * grid.size, np.uint8).data
        self.count = 0

    def survey(self) -> Any:
        """Find the subgoals, and how far each cell sees. Gives the subgoals' cells."""
        found: Log = Log()
        cell: cython.Py_ssize_t
        side: cython.int
        with cython.nogil:
            for cell in range(len(self.grid)):
                if cell % 32 == 0:
                    self.bases[cell // 32] = found.size - 1
                slopes: cython.int = 0 if self.grid[cell] else self.slopes(cell)
                if slopes:
                    self.ranks[cell] = slopes + found.size - self.bases[cell // 32]
                    found.note(0, cell)
            for side in range(4):
                step: cython.Py_ssize_t = self.offsets[2 * side]
                cell = self.width if step < 0 else len(self.grid) - self.width - 1
                while self.width <= cell < len(self.grid) - self.width:
                    plain: cython.int = not self.grid[cell + step] | self.ranks[cell + step]
                    self.clear[4 * cell + side] = plain * min(self.clear[4 * (cell + step) + side] + 1, 255)
                    cell += 1 if step < 0 else -1
        cells = found.arrays()[1]
        self.places = np.column_stack(np.divmod(cells, self.width)).astype(np.intc).reshape(-1).data
        return cells

    def join(self, taut: cython.bint) -> cython.Py_ssize_t:
        """Find the edges, and give their number. Only with them all, not `taut`, are distances true."""
        self.lax = 0 if taut else EITHER
        found: Log = Log()
        self.firsts = np.zeros(len(self.places) // 2 + 1, np.intc).data
        node: cython.Py_ssize_t
        with cython.nogil:
            for node in range(len(self.firsts) - 1):
                cell: cython.Py_ssize_t = self.places[2 * node] * self.width + self.places[2 * node + 1]
                self.neighbours(cell, self.ranks[cell] | self.lax, ANYWHERE, found)
                self.firsts[node + 1] = found.size
        self.edges = found.arrays()[1].copy().data
        return found.size

    def set_landmarks(self, table: Any) -> None:
        self.landmarks = table.reshape(-1).data
        self.count = table.shape[1]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def slopes(self, cell: cython.Py_ssize_t) -> cython.int:
        found: cython.int = 0
        heading: cython.int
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
    def blocked(self, cell: cython.Py_ssize_t, heading: cython.int) -> cython.bint:
        return self.grid[cell + self.offsets[heading]] or (heading & 1 and self.beside(cell, heading))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def look(
        self, cell: cython.Py_ssize_t, heading: cython.int, slope: cython.int, limit: cython.int
    ) -> cython.int:
        """The steps to the first wall, or subgoal of this slope, in a straight line; or more than `limit`."""
        run: cython.int = 0
        while run <= limit:
            hop: cython.int = self.clear[4 * cell + heading // 2] + 1
            run += hop
            cell += hop * self.offsets[heading]
            if self.grid[cell] or self.ranks[cell] & (slope | self.lax):
                break
        return run

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def notice(self, cell: cython.Py_ssize_t, slope: cython.int, found: Log) -> cython.bint:
        """Note this cell's subgoal, if it has one of this slope, and say so."""
        if not self.ranks[cell] & (slope | self.lax):
            return False
        found.note(0, self.bases[cell >> 5] + (self.ranks[cell] & ~EITHER))
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def neighbours(
        self, origin: cython.Py_ssize_t, slopes: cython.int, reach: cython.int, found: Log
    ) -> cython.int:
        """Note the subgoals that a cell is joined to, straight or at these slopes, within `reach` each way.

        For each wedge, go out along its outer edge (a diagonal; for four-way moves, north or south) and
        look along its inner one, never farther than from the cell before.
        """
        wedge: cython.int
        for wedge in range(0, 8, 2):
            run: cython.int = self.look(origin, wedge, EITHER, reach)
            if run <= reach:
                self.notice(origin + run * self.offsets[wedge], EITHER, found)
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
            while steps < reach and not self.blocked(cell, outer):
                cell += self.offsets[outer]
                steps += 1
                if self.ranks[cell] & (slope | self.lax):
                    if wedge > 3:  # a diagonal is the edge of two wedges
                        self.notice(cell, slope, found)
                    break
                run = self.look(cell, inner, slope, limit)
                if run <= limit:
                    self.notice(cell + run * self.offsets[inner], slope, found)
                    limit = run - 1
        return 0


@cython.final
@cython.cclass
class Searcher:
    """One thread's memory for searching a graph. A query clears only what it touched."""

    graph: Graph
    frontier: Heap
    costs: cython.double[::1]  # so far, plus 1; negated once a subgoal is expanded
    parents: cython.int[::1]
    exits: cython.uchar[::1]  # 1 for the subgoals that are joined to the goal
    # A subgoal nearer a landmark than `nearest`, or farther than `farthest`, is that far from the goal.
    nearest: cython.int[::1]
    farthest: cython.int[::1]
    touched: Log
    entrances: Log
    lasts: Log
    corners: Log  # of the routes found, each from its goal back
    step: cython.longlong
    shortcut: cython.longlong  # what a diagonal saves over two straight steps
    goal_row: cython.int
    goal_col: cython.int
    aimed: cython.bint

    def __init__(self, graph: Graph) -> None:
        nodes = len(graph.places) // 2
        self.graph, self.frontier = graph, Heap()
        self.costs = np.full(nodes, FAR).data
        self.parents = np.empty(nodes, np.intc).data
        self.exits = np.zeros(nodes, np.uint8).data
        self.nearest, self.farthest = np.empty(graph.count, np.intc).data, np.empty(graph.count, np.intc).data
        self.touched, self.entrances, self.lasts, self.corners = Log(), Log(), Log(), Log()
        self.step, self.shortcut = (STEP, 2 * STEP - DIAGONAL_STEP) if graph.diagonal else (1, 0)
        self.aimed = True

    def measure(self, sources: Ints) -> Any:
        """Every subgoal's landmark distance from the nearest of these. It uses up the searcher."""
        self.aimed = False
        i: cython.Py_ssize_t
        with cython.nogil:
            for i in range(len(sources)):
                self.offer(sources[i], 1, -1)
            self.expand(FAR)
        return np.minimum(-np.asarray(self.costs) - 1, ANYWHERE).astype(np.intc)

    def routes(self, ends: list[tuple[int, int]], stride: cython.int) -> list[tuple[Any, float]]:
        """The path and cost of a shortest route between each pair of cells, which must be connected."""
        found = []
        start: cython.int
        goal: cython.int
        for start, goal in ends:
            with cython.nogil:
                self.route(start, goal)
                moves: cython.Py_ssize_t = 0
                slants: cython.Py_ssize_t = 0
                i: cython.Py_ssize_t
                for i in range(0, self.corners.size - 2, 2):
                    down: cython.int = abs(self.corners.cells[i] - self.corners.cells[i + 2])
                    across: cython.int = abs(self.corners.cells[i + 1] - self.corners.cells[i + 3])
                    slants += self.graph.diagonal * min(down, across)
                    moves += down + across
            path = np.empty((moves - slants + 1, 2), np.intc)
            self.unfold(path.reshape(-1).data)
            cost = (moves + (2**0.5 - 2) * slants) / stride
            found.append((path if stride == 1 else path[::2] // 2, cost))
        return found

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def between(self, node: cython.Py_ssize_t, row: cython.int, col: cython.int) -> cython.longlong:
        down: cython.int = abs(self.graph.places[2 * node] - row)
        across: cython.int = abs(self.graph.places[2 * node + 1] - col)
        return (down + across) * self.step - min(down, across) * self.shortcut

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def offer(self, node: cython.Py_ssize_t, cost: cython.double, parent: cython.int) -> cython.int:
        """Queue a subgoal, unless it is known to be as cheap."""
        if cost >= self.costs[node]:
            return 0
        self.costs[node], self.parents[node] = cost, parent
        if self.aimed:
            self.touched.note(0, node)
            bound: cython.int = 0
            count: cython.Py_ssize_t = self.graph.count
            k: cython.Py_ssize_t
            for k in range(count):
                distance: cython.int = self.graph.landmarks[node * count + k]
                bound = max(bound, self.nearest[k] - distance, distance - self.farthest[k])
            cost += max(bound, self.between(node, self.goal_row, self.goal_col))
        return self.frontier.push(cost, node)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2, check=False)
    def expand(self, limit: cython.double) -> cython.int:
        """Run A* up to this cost. Gives the last subgoal of a shortest route, or -1."""
        edge: cython.Py_ssize_t
        while self.frontier.size:
            node: cython.Py_ssize_t = self.frontier.pop()
            cost: cython.double = self.costs[node]
            if cost < 0:
                continue
            if self.frontier.key > limit:
                break
            if self.exits[node]:  # its estimate is exact, so nothing else in the frontier can do better
                return node
            self.costs[node] = -cost
            row: cython.int = self.graph.places[2 * node]
            col: cython.int = self.graph.places[2 * node + 1]
            for edge in range(self.graph.firsts[node], self.graph.firsts[node + 1]):
                ahead: cython.Py_ssize_t = self.graph.edges[edge]
                self.offer(ahead, cost + self.between(ahead, row, col), node)
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2, check=False)
    def search(self, start: cython.int, goal: cython.int, reach: cython.int) -> cython.int:
        """Join both ends to the graph, and give the last subgoal of a route within `reach`, or -1."""
        row: cython.int = start // self.graph.width
        col: cython.int = start % self.graph.width
        count: cython.Py_ssize_t = self.graph.count
        i: cython.Py_ssize_t
        k: cython.Py_ssize_t
        for i in range(self.touched.size):
            self.costs[self.touched.cells[i]] = FAR
        for i in range(self.lasts.size):
            self.exits[self.lasts.cells[i]] = 0
        self.touched.size = self.lasts.size = self.entrances.size = self.frontier.size = 0

        self.graph.neighbours(goal, EITHER, reach, self.lasts)
        self.graph.notice(goal, EITHER, self.lasts)
        for k in range(count):
            self.nearest[k], self.farthest[k] = ANYWHERE, 0
        for i in range(self.lasts.size):
            node: cython.Py_ssize_t = self.lasts.cells[i]
            self.exits[node] = 1
            rest: cython.longlong = self.between(node, self.goal_row, self.goal_col)
            for k in range(count):
                self.nearest[k] = min(self.nearest[k], self.graph.landmarks[node * count + k] + rest)
                self.farthest[k] = max(self.farthest[k], self.graph.landmarks[node * count + k] - rest)

        self.graph.neighbours(start, EITHER, reach, self.entrances)
        self.graph.notice(start, EITHER, self.entrances)
        for i in range(self.entrances.size):
            self.offer(self.entrances.cells[i], 1 + self.between(self.entrances.cells[i], row, col), -1)
        return self.expand(1 + reach * self.step)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def route(self, start: cython.int, goal: cython.int) -> cython.int:
        """Put the rows and columns of a shortest route's corners in `corners`, from the goal back."""
        width: cython.int = self.graph.width
        self.goal_row, self.goal_col = goal // width, goal % width
        down: cython.int = start // width - self.goal_row
        right: cython.int = start % width - self.goal_col
        node: cython.int = -1
        if not self.direct(goal, down, right):
            if max(abs(down), abs(right)) < NEAR:
                node = self.search(start, goal, 2 * NEAR)
            if node < 0:
                node = self.search(start, goal, ANYWHERE)
        self.corners.size = 0
        self.corners.note(0, self.goal_row)
        self.corners.note(0, self.goal_col)
        while node >= 0:
            self.corners.note(0, self.graph.places[2 * node])
            self.corners.note(0, self.graph.places[2 * node + 1])
            node = self.parents[node]
        self.corners.note(0, start // width)
        return self.corners.note(0, start % width)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def direct(self, cell: cython.Py_ssize_t, down: cython.int, right: cython.int) -> cython.bint:
        """Whether the way that `unfold` would take from this cell, so far down and right, is open."""
        while down or right:
            rows: cython.int = sign(down)
            cols: cython.int = sign(right) if self.graph.diagonal or not down else 0
            side: cython.Py_ssize_t = cell + rows * self.graph.width
            if self.graph.grid[side] or self.graph.grid[cell + cols] or self.graph.grid[side + cols]:
                return False
            cell, down, right = side + cols, down - rows, right - cols
        return True

    @cython.cfunc
    def unfold(self, path: cython.int[::1]) -> cython.void:
        """Fill `path` with every position between the corners, from the goal back."""
        at: cython.Py_ssize_t = len(path) - 2
        row: cython.int = self.goal_row
        col: cython.int = self.goal_col
        i: cython.Py_ssize_t
        for i in range(2, self.corners.size, 2):
            to_row: cython.int = self.corners.cells[i]
            to_col: cython.int = self.corners.cells[i + 1]
            while row != to_row or col != to_col:
                path[at], path[at + 1] = row - 1, col - 1
                at -= 2
                col += sign(to_col - col) if self.graph.diagonal or row == to_row else 0
                row += sign(to_row - row)
        path[0], path[1] = row - 1, col - 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def sign(number: cython.int) -> cython.int:
    return (number > 0) - (number < 0)

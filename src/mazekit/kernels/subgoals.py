"""Many queries on one map: A* with landmarks, on a graph of the corners of the walls.

A shortest route need bend only at a *subgoal*, a cell diagonal to the corner of a wall (Uras, Koenig and
Hernández, 2013). Two are joined when no wall and no other subgoal lies between them, so that every
direct way from one to the other is open. The distances from a few landmarks sharpen the estimate by the
triangle inequality (Goldberg and Harrelson, 2005).
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels import _marks

if cython.compiled:
    from cython.cimports.mazekit.kernels.containers import Heap, Log
else:
    from mazekit.kernels.containers import Heap, Log

DIAGONAL = cython.declare(cython.double, _marks.DIAGONAL)
FAR = cython.declare(cython.double, float("inf"))
ANYWHERE = cython.declare(cython.int, 1 << 30)
NEAR = cython.declare(cython.int, 32)  # ends this close are first tried without looking far

# Landmark distances are ints, in 256ths of a step. A diagonal is rounded down, so they never overestimate.
UNIT = cython.declare(cython.double, 256)
ROUGH_DIAGONAL = cython.declare(cython.double, 362 / 256)


@cython.final
@cython.cclass
class Graph:
    """The subgoals of a grid, and their edges. Once prepared it is only read, so threads may share it."""

    grid: cython.const[cython.uchar][::1]
    offsets: cython.const[cython.longlong][::1]
    width: cython.int
    diagonal: cython.bint
    # A subgoal's number is that of its block of 128 cells plus its rank there; rank 0 is no subgoal.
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
        self.bases = np.empty(grid.size // 128 + 1, np.intc).data
        self.clear = np.zeros(4 * grid.size, np.uint8).data
        self.count = 0

    def survey(self) -> Any:
        """Find the subgoals, and how far each cell sees. Gives the subgoals' cells."""
        found: Log = Log()
        cell: cython.Py_ssize_t
        side: cython.int
        with cython.nogil:
            for cell in range(len(self.grid)):
                if cell % 128 == 0:
                    self.bases[cell // 128] = found.size - 1
                if not self.grid[cell] and self.at_corner(cell):
                    self.ranks[cell] = found.size - self.bases[cell // 128]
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

    def join(self) -> cython.Py_ssize_t:
        """Find the edges, and give their number."""
        found: Log = Log()
        self.firsts = np.zeros(len(self.places) // 2 + 1, np.intc).data
        node: cython.Py_ssize_t
        with cython.nogil:
            for node in range(len(self.firsts) - 1):
                self.neighbours(self.places[2 * node] * self.width + self.places[2 * node + 1], ANYWHERE, found)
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
    def at_corner(self, cell: cython.Py_ssize_t) -> cython.bint:
        corner: cython.int = 0
        heading: cython.int
        for heading in range(1, 8, 2):
            corner |= self.grid[cell + self.offsets[heading]] & ~self.beside(cell, heading)
        return corner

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
    def look(self, cell: cython.Py_ssize_t, heading: cython.int, limit: cython.int, found: Log) -> cython.int:
        """Note the subgoal, if any, that is first in line within `limit`. Gives the plain cells before it."""
        run: cython.int = 0
        more: cython.int = 255
        while more == 255 and run < limit:
            more = self.clear[4 * cell + heading // 2]
            run += more
            cell += more * self.offsets[heading]
        if run >= limit:
            return limit
        self.notice(cell + self.offsets[heading], found)
        return run

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def notice(self, cell: cython.Py_ssize_t, found: Log) -> cython.int:
        """Note this cell's subgoal, if it has one, and say so."""
        if self.ranks[cell]:
            found.note(0, self.bases[cell >> 7] + self.ranks[cell])
        return self.ranks[cell]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def neighbours(self, origin: cython.Py_ssize_t, reach: cython.int, found: Log) -> cython.int:
        """Note the subgoals that a cell is joined to, within `reach` steps each way.

        Go out along each diagonal (north and south, for four-way moves) and look to both sides, never
        farther than from the cell before.
        """
        limits: cython.int[4] = [0, 0, 0, 0]
        turn: cython.int = 1 if self.diagonal else 2
        heading: cython.int
        for heading in range(0, 8, 2):
            if self.diagonal or heading & 2:
                limits[heading // 2] = self.look(origin, heading, reach, found)
        heading = self.diagonal
        while heading < 8:
            left: cython.int = (heading + 8 - turn) & 7
            right: cython.int = (heading + turn) & 7
            left_limit: cython.int = limits[left // 2]
            right_limit: cython.int = limits[right // 2]
            cell: cython.Py_ssize_t = origin
            steps: cython.int = 0
            while steps < reach and not self.blocked(cell, heading):
                cell += self.offsets[heading]
                steps += 1
                if self.notice(cell, found):
                    break
                left_limit = self.look(cell, left, left_limit, found)
                right_limit = self.look(cell, right, right_limit, found)
            heading += 2 * turn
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
    targets: cython.int[::1]  # the goal's distance from each landmark
    touched: Log
    entrances: Log
    lasts: Log
    corners: Log  # of the routes found, each from its goal back
    slant: cython.double  # the cost of one row and one column together
    goal_row: cython.int
    goal_col: cython.int
    aimed: cython.bint

    def __init__(self, graph: Graph) -> None:
        nodes = len(graph.places) // 2
        self.graph, self.frontier = graph, Heap()
        self.costs = np.full(nodes, FAR).data
        self.parents = np.empty(nodes, np.intc).data
        self.exits = np.zeros(nodes, np.uint8).data
        self.targets = np.empty(graph.count, np.intc).data
        self.touched, self.entrances, self.lasts, self.corners = Log(), Log(), Log(), Log()
        self.slant = DIAGONAL if graph.diagonal else 2
        self.aimed = True

    def measure(self, sources: cython.const[cython.int][::1]) -> Any:
        """Every subgoal's landmark distance from the nearest of these. It uses up the searcher."""
        self.slant = ROUGH_DIAGONAL if self.graph.diagonal else 2
        self.aimed = False
        i: cython.Py_ssize_t
        with cython.nogil:
            for i in range(len(sources)):
                self.offer(sources[i], 1, -1)
            self.expand(FAR)
        return np.minimum((-np.asarray(self.costs) - 1) * UNIT, ANYWHERE).astype(np.intc)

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
    def between(self, node: cython.Py_ssize_t, row: cython.int, col: cython.int) -> cython.double:
        down: cython.int = abs(self.graph.places[2 * node] - row)
        across: cython.int = abs(self.graph.places[2 * node + 1] - col)
        return down + across + (self.slant - 2) * min(down, across)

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
                bound = max(bound, abs(self.graph.landmarks[node * count + k] - self.targets[k]))
            cost += max(bound / UNIT, self.between(node, self.goal_row, self.goal_col))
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

        self.graph.neighbours(goal, reach, self.lasts)
        self.graph.notice(goal, self.lasts)
        for k in range(count):
            self.targets[k] = ANYWHERE
        for i in range(self.lasts.size):
            node: cython.Py_ssize_t = self.lasts.cells[i]
            self.exits[node] = 1
            self.slant = ROUGH_DIAGONAL if self.graph.diagonal else 2
            rest: cython.double = self.between(node, self.goal_row, self.goal_col) * UNIT
            self.slant = DIAGONAL if self.graph.diagonal else 2
            for k in range(count):
                self.targets[k] = cython.cast(cython.int, min(self.targets[k], self.graph.landmarks[node * count + k] + rest))

        self.graph.neighbours(start, reach, self.entrances)
        self.graph.notice(start, self.entrances)
        for i in range(self.entrances.size):
            self.offer(self.entrances.cells[i], 1 + self.between(self.entrances.cells[i], row, col), -1)
        return self.expand(1 + reach)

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

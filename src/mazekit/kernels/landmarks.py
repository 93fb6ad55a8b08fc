"""A* on the graph of a prepared map: that of corridors.py or of subgoals.py. landmarks.pxd gives the C types.

The distances from a few landmarks sharpen the estimate by the triangle inequality (Goldberg and
Harrelson, 2005).
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Ints
    from cython.cimports.mazekit.kernels.containers import Frontier, Vector
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Ints
    from mazekit.kernels.containers import Frontier, Vector
    from mazekit.kernels.terrain import Terrain

# Lengths are whole numbers, so that equal routes tie exactly, in the landmarks' table too; A* then follows
# one of them and not all. This ratio is the square root of 2 to eight places.
STEP, DIAGONAL_STEP = 5741, 8119
LONGEST = 1 << 30  # of an edge, and of a distance in the table
MAX_LANDMARKS = 15  # with a node's cell, they fill a cache line
FAR = cython.declare(cython.const[cython.longlong], 1 << 62)
TIE_BREAK = cython.declare(cython.double, 2.0**-31)  # of an estimate, which stays under one unit


class Graph:
    """Places on a map, and the edges between them. Once prepared it is only read, so threads may share it.

    The edges of a node are `edges[firsts[node]:firsts[node + 1]]`, two numbers to each. The first is 16
    times the node at its other end, plus a bit for each side of the map that it heads for. The second is its
    length. One spare number follows the last edge.

    A row of `table` has a node's cell, and then its distance from each landmark.
    """

    def __init__(self, terrain: Terrain) -> None:
        # The length of a straight step, and what a diagonal one saves over two. Between posts there is none.
        diagonal = terrain.diagonal and terrain.posts < 0
        self.step, self.shortcut = (STEP, 2 * STEP - DIAGONAL_STEP) if diagonal else (1, 0)
        self.width, self.pace = (
            terrain.width,
            self.step if terrain.square else 0,
        )  # what a cell nearer is worth
        self.nodes = self.nbytes = 0  # the bytes are all but the table's
        self.pitch = 0  # the length of a row of the table
        self.table: Any = None
        self.firsts: Any = None
        self.edges: Any = None

    def route(self, search: GraphSearch, terrain: Terrain, start: cython.int, goal: cython.int) -> Any:
        """A shortest path between two cells of one region, and its cost."""
        raise NotImplementedError


class GraphSearch:
    """The memory of one search at a time, on a graph of up to so many nodes.

    A graph lists the `entrances` and `exits` that join it to a route's ends, in the form of edges. Then
    `find` leaves the nodes of the route in `trail`, from the last to the first.
    """

    def __init__(self, nodes: int) -> None:
        self.graph: Any = None
        self.frontier = Frontier()
        self.costs: Any = np.full(nodes, FAR, np.longlong).data  # so far; once expanded, the complement
        self.parents: Any = np.empty(nodes, np.intc).data  # as in an edge, with the sides that it headed for
        self.is_exit: Any = np.zeros(nodes, np.uint8).data
        self.touched: Any = np.empty(nodes // 8 + 1, np.intc).data  # the nodes given a cost, until it is full
        self.entrances, self.exits, self.trail = Vector(), Vector(), Vector()
        self.fetched = 0
        self.legs, self.scratch, self.backwards = Vector(), Vector(), False  # for the graph's own use
        if not cython.compiled:
            self.nearest, self.farthest = [0] * 16, [0] * 16

    def route(self, terrain: Terrain, start: cython.int, goal: cython.int) -> Any:
        """A shortest path between two cells of one region of a prepared map, and its cost."""
        self.graph = terrain.graph
        found = self.graph.route(self, terrain, start, goal)
        self.graph = None
        return found

    def measure(self, graph: Graph, sources: Ints) -> Any:
        """Every node's distance from the nearest of these. It uses up the memory."""
        self.graph = graph
        with cython.nogil:
            for i in range(len(sources)):
                self.costs[sources[i]] = 0
                self.frontier.offer(0, sources[i])
            self.expand(graph.firsts, graph.edges, graph.table, self.costs, FAR, False)
        return np.minimum(~np.asarray(self.costs), LONGEST).astype(np.intc)

    def find(self, goal_row: cython.int, goal_col: cython.int, limit: cython.longlong) -> cython.int:
        """Search for a route that is shorter than the limit, and say whether there is one."""
        self.goal_row, self.goal_col = goal_row, goal_col
        self.aim()
        self.touches = self.trail.size = 0
        node: cython.Py_ssize_t
        for i in range(0, self.entrances.size, 2):
            node = self.entrances.items[i] >> 4
            cost: cython.longlong = self.entrances.items[i + 1]
            if cost < self.costs[node]:
                self.touch(node)
                self.costs[node], self.parents[node] = cost, self.entrances.items[i] | -16
                self.frontier.offer(cost + self.estimate(self.graph.table, node), node)
        node = self.expand(self.graph.firsts, self.graph.edges, self.graph.table, self.costs, limit, True)
        while node >= 0:
            self.trail.add(node)
            node = self.parents[node] >> 4

        if self.touches < len(self.touched):
            for i in range(self.touches):
                self.costs[self.touched[i]] = FAR
        else:
            for i in range(self.graph.nodes):
                self.costs[i] = FAR
        for i in range(0, self.exits.size, 2):
            self.is_exit[self.exits.items[i] >> 4] = False
        self.frontier.clear()
        return self.trail.size > 0

    def aim(self) -> cython.void:
        """A node that is so much nearer a landmark than `nearest`, or past `farthest`, has so far to go."""
        longest: cython.int = 1 << 30
        for k in range(16):
            self.nearest[k], self.farthest[k] = longest, 0
        for i in range(0, self.exits.size, 2):
            node: cython.Py_ssize_t = self.exits.items[i] >> 4
            rest: cython.int = self.exits.items[i + 1]
            self.is_exit[node] = True
            for k in range(self.graph.pitch):
                distance: cython.int = self.graph.table[node * self.graph.pitch + k]
                self.nearest[k] = min(self.nearest[k], distance + rest)
                self.farthest[k] = max(self.farthest[k], distance - rest)
        for k in range(16):
            if not 0 < k < self.graph.pitch:  # these are no landmarks
                self.nearest[k], self.farthest[k] = 0, longest

    def expand(
        self,
        firsts: cython.int[::1],
        edges: cython.int[::1],
        table: cython.int[::1],
        costs: cython.longlong[::1],
        limit: cython.longlong,
        aimed: cython.bint,
    ) -> cython.int:
        """Run A*, or if not `aimed` Dijkstra. Gives the best route's last node, or -1 past the limit."""
        better = cython.declare(cython.int[64])
        ranks = cython.declare(cython.double[64])
        last: cython.int = -1
        while True:
            node: cython.Py_ssize_t = self.frontier.take()
            if node < 0 or self.frontier.key >= limit:
                return last
            cost: cython.longlong = costs[node]
            if cost < 0:
                continue
            costs[node] = ~cost  # which no later cost can beat
            if self.is_exit[node]:
                for i in range(0, self.exits.size, 2):
                    if self.exits.items[i] >> 4 == node and cost + self.exits.items[i + 1] < limit:
                        last, limit = node, cost + self.exits.items[i + 1]
            # A route that turns back, in rows or in columns, could have cut the corner.
            came: cython.int = self.parents[node] & 15 if aimed else 0
            back: cython.int = (came << 2 | came >> 2) & 15
            edge: cython.Py_ssize_t = firsts[node]
            while edge < firsts[node + 1]:
                # Which edges help is a coin toss, so they are listed without a branch.
                count: cython.Py_ssize_t = 0
                end: cython.Py_ssize_t = min(edge + 128, firsts[node + 1])
                for i in range(edge, end, 2):
                    better[count] = i
                    count += (cost + edges[i + 1] < costs[edges[i] >> 4]) & (edges[i] & back == 0)
                for i in range(count):
                    ahead: cython.Py_ssize_t = edges[better[i]] >> 4
                    so_far: cython.longlong = cost + edges[better[i] + 1]
                    if aimed:
                        # Read now what will be needed soon, so that the waits for memory overlap.
                        self.fetched ^= edges[firsts[ahead]]
                        self.touch(ahead)
                        self.parents[ahead] = node << 4 | edges[better[i]] & 15
                    costs[ahead] = so_far
                    ranks[i] = so_far + (self.estimate(table, ahead) if aimed else 0)
                for i in range(count):
                    self.frontier.offer(ranks[i], edges[better[i]] >> 4)
                edge = end

    def touch(self, node: cython.int) -> cython.void:
        if self.touches < len(self.touched):
            self.touched[self.touches] = node
            self.touches += 1

    def estimate(self, table: cython.int[::1], node: cython.Py_ssize_t) -> cython.double:
        """No more than the rest of the route; and a fraction, so that the nearer of equals goes first."""
        first: cython.Py_ssize_t = node * self.graph.pitch
        bound: cython.int = 0
        for k in range(self.graph.pitch + 3 & -4):  # whole vectors of four
            bound = max(bound, self.nearest[k] - table[first + k], table[first + k] - self.farthest[k])
        down: cython.longlong = table[first] // self.graph.width - self.goal_row
        across: cython.longlong = table[first] % self.graph.width - self.goal_col
        down, across = max(down, -down), max(across, -across)
        rest: cython.longlong = max(
            bound, (down + across) * self.graph.pace - min(down, across) * self.graph.shortcut
        )
        return rest + min(rest, 1 << 30) * TIE_BREAK

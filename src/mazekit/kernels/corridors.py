"""The graph of a maze's junctions, for many queries on one map.

Peeling off dead ends, again and again, leaves the *core*: junctions, joined by corridors. All that was peeled
hangs from the core in trees. A perfect maze is one tree, and has no core.

The positions are stored in *chains*, each in order in one array: first the branches of the trees, then the
junctions, then the corridors. A route is a few slices of that array, and only the core is ever searched.
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels import landmarks

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Ints
    from cython.cimports.mazekit.kernels.containers import Vector
    from cython.cimports.mazekit.kernels.landmarks import Graph, GraphSearch
    from cython.cimports.mazekit.kernels.paths import new_path
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Ints
    from mazekit.kernels.containers import Vector
    from mazekit.kernels.landmarks import Graph, GraphSearch
    from mazekit.kernels.paths import new_path
    from mazekit.kernels.terrain import Terrain

LONGEST = cython.declare(cython.longlong, landmarks.LONGEST)
FAR = cython.declare(cython.const[cython.longlong], 1 << 62)
# The ways out of a cell are a byte, with a bit for each heading. These give their number, and the first.
DEGREE = cython.declare(cython.uchar[256], [ways.bit_count() for ways in range(256)])
FIRST = cython.declare(cython.uchar[256], [max((ways & -ways).bit_length() - 1, 0) for ways in range(256)])


@cython.final
@cython.cclass
class Corridors(Graph):  # type: ignore[misc]  # a cimport has no type
    """A map's branches, junctions and corridors. To prepare it, call `survey` and then `join`.

    A *slot* is a place in a chain. A branch runs from its dead end to a copy of the cell that it hangs from,
    which is in a later chain. A junction is a chain by itself. A corridor ends in copies of junctions.
    """

    stride: cython.int
    move: cython.int  # the length of a straight move
    steps: Ints  # as a layout's, but on the square grid for all eight headings
    step_mask: cython.int
    sides: cython.int
    axes: cython.int
    slots: cython.int[::1]  # of each cell; negative if it has none
    points: cython.int[::1]  # the position of each slot
    chains: cython.int[::1]  # the chain of each slot
    starts: cython.int[::1]  # the first slot of each chain, and then the number of slots
    tops: cython.int[::1]  # for each chain, the slot that its last is a copy of
    bottoms: cython.int[::1]  # and that its first is, from the first junction on
    core: cython.int  # the slot of the first junction, which is node 0
    spans: cython.int[::1]  # for each edge, the slots at which it begins and ends
    # Only while preparing:
    ways: cython.uchar[::1]  # out of each cell, to the cells that have not been peeled off
    cells: Vector  # of the slots
    chain_starts: Vector
    edge_list: Vector
    span_list: Vector

    def __init__(self, terrain: Terrain, ways: Any) -> None:
        Graph.__init__(self, terrain)
        self.stride, self.move = terrain.stride, self.step * terrain.stride
        self.axes, self.step_mask, self.sides = terrain.axes, 0, 8
        if terrain.square:
            self.steps = (np.array(terrain.offsets, np.intc) * terrain.stride).data
        else:
            self.steps, self.step_mask, self.sides = terrain.steps, terrain.step_mask, terrain.sides
        self.ways, self.cells, self.chain_starts = ways.data, Vector(), Vector()
        self.slots = np.full(terrain.size, -1, np.intc).data

    def survey(self, most: cython.Py_ssize_t) -> Any:
        """Lay out the branches and the junctions. Gives the junctions' cells, or None if too many."""
        ways: cython.uchar[::1] = self.ways
        with cython.nogil:
            for cell in range(len(ways)):
                if DEGREE[ways[cell]] == 1:
                    self.peel(cell)
            self.core = self.cells.size
            for cell in range(len(ways)):
                if DEGREE[ways[cell]] > 2 or self.begins_ring(cell):
                    self.chain_starts.add(self.cells.size)
                    self.place(cell)
                    self.nodes += 1
                    if self.nodes > most:
                        break
        return None if self.nodes > most else self.cells.array()[self.core :]

    def join(self, layout: Any) -> cython.bint:
        """Lay out the corridors, and find the edges. False if one is too long to measure."""
        self.edge_list, self.span_list = Vector(), Vector()
        self.firsts = np.zeros(self.nodes + 1, np.intc).data
        longest: cython.longlong = 0
        with cython.nogil:
            for node in range(self.nodes):
                for heading in range(8):
                    if self.ways[self.cells.items[self.core + node]] >> heading & 1:
                        longest = max(longest, self.add_edge(node, heading))
                self.firsts[node + 1] = self.edge_list.size
        self.edge_list.add(0)
        self.chain_starts.add(self.cells.size)
        starts, cells, slots = self.chain_starts.array(), self.cells.array(), np.asarray(self.slots)
        self.starts, self.points = starts.data, layout.positions(cells).ravel().data
        self.edges, self.spans = self.edge_list.array().data, self.span_list.array().data
        self.chains = np.arange(len(starts) - 1, dtype=np.intc).repeat(np.diff(starts)).data
        self.tops = slots.take(cells.take(starts[1:] - 1)).data
        self.bottoms = slots.take(cells.take(starts[(self.core <= starts) & (starts < len(cells))])).data
        self.ways = self.cells = self.chain_starts = self.edge_list = self.span_list = None
        held = len(slots) + len(self.points) + len(cells) + 2 * len(starts) + len(self.bottoms)
        self.nbytes = 4 * (held + self.nodes + 2 * len(self.edges))
        return longest < LONGEST

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def ahead(self, cell: cython.Py_ssize_t, heading: cython.int) -> cython.Py_ssize_t:
        return cell + self.steps[(cell & self.step_mask) * self.sides + heading]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def ways_on(self, cell: cython.Py_ssize_t, heading: cython.int) -> cython.int:
        """The ways out of a cell that was entered in this heading, but for the way back."""
        half: cython.int = self.sides >> 1
        return self.ways[cell] ^ 1 << (heading + half if heading < half else heading - half)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def place(self, cell: cython.Py_ssize_t) -> cython.int:
        self.slots[cell] = self.cells.size
        return self.cells.add(cell)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def peel(self, cell: cython.Py_ssize_t) -> cython.int:
        """Take off a dead end, as far as the first cell that has another way on."""
        self.chain_starts.add(self.cells.size)
        while DEGREE[self.ways[cell]] == 1:
            self.place(cell)
            heading: cython.int = FIRST[self.ways[cell]]
            self.ways[cell] = 0
            cell = self.ahead(cell, heading)
            self.ways[cell] = self.ways_on(cell, heading)
        # The last branch of a tree that hangs from nothing ends in a cell of its own.
        return self.cells.add(cell) if self.ways[cell] else self.place(cell)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def begins_ring(self, first: cython.Py_ssize_t) -> cython.bint:
        """Whether this is the first cell of a closed corridor, where it has to stand as a junction."""
        if DEGREE[self.ways[first]] != 2 or self.slots[first] != -1:
            return False
        heading: cython.int = FIRST[self.ways[first]]
        cell: cython.Py_ssize_t = self.ahead(first, heading)
        while cell > first and DEGREE[self.ways[cell]] == 2 and self.slots[cell] == -1:
            self.slots[cell] = -2  # so that no cell is walked twice
            heading = FIRST[self.ways_on(cell, heading)]
            cell = self.ahead(cell, heading)
        return cell == first

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def lay_corridor(self, cell: cython.Py_ssize_t, heading: cython.int) -> cython.int:
        self.chain_starts.add(self.cells.size)
        self.cells.add(cell)
        cell = self.ahead(cell, heading)
        while self.slots[cell] < 0:
            self.place(cell)
            heading = FIRST[self.ways_on(cell, heading)]
            cell = self.ahead(cell, heading)
        return self.cells.add(cell)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add_edge(self, node: cython.Py_ssize_t, heading: cython.int) -> cython.longlong:
        """Follow one way out of a junction, and give its length. Of parallel edges the shorter stays."""
        junction: cython.Py_ssize_t = self.cells.items[self.core + node]
        cell: cython.Py_ssize_t = self.ahead(junction, heading)
        onward: cython.int = -1  # a corridor that is there already was laid from its other end
        if self.slots[cell] < 0:
            self.lay_corridor(junction, heading)
            onward = 1
        end: cython.int = self.slots[cell]
        begin: cython.int = end - onward
        if end >= self.core + self.nodes:
            while self.slots[cell] == end:
                end += onward
                cell = self.cells.items[end]
        else:  # the next cell is a junction, so a route takes only this one from the edge
            begin, end = self.core + node, self.core + node + 1
        length: cython.longlong = abs(end - begin)
        length = 2 * self.step - self.shortcut if self.shortcut and heading & 1 else length * self.move
        ahead: cython.int = self.slots[cell] - self.core
        edge: cython.Py_ssize_t = self.firsts[node]
        while edge < self.edge_list.size and self.edge_list.items[edge] != ahead << 4:
            edge += 2
        if edge == self.edge_list.size:
            self.edge_list.add_pair(ahead << 4, LONGEST)
            self.span_list.add_pair(begin, end)
        if length < self.edge_list.items[edge + 1]:
            self.edge_list.items[edge + 1] = length
            self.span_list.items[edge], self.span_list.items[edge + 1] = begin, end
        return length

    @cython.cfunc
    def route(self, search: GraphSearch, terrain: Terrain, start: cython.int, goal: cython.int) -> Any:
        """A route is a list of *spans*: two slots of one chain, of which the second begins the next span."""
        spans: Vector = search.legs
        back: Vector = search.scratch  # the goal's spans, from the goal
        spans.size = back.size = 0
        here: cython.int = self.slots[start]
        there: cython.int = self.slots[goal]
        diagonals: cython.Py_ssize_t = 0
        with cython.nogil:
            while here != there and self.chains[here] != self.chains[there] and min(here, there) < self.core:
                if here < there:
                    here = self.climb(here, spans)
                else:
                    there = self.climb(there, back)
            if min(here, there) < self.core or here == there:
                spans.add_pair(here, there)
            else:
                diagonals = self.cross_core(search, here, there)
            while back.size:
                back.size -= 2
                spans.add_pair(back.items[back.size + 1], back.items[back.size])
        moves: cython.Py_ssize_t = 0
        for i in range(0, spans.size, 2):
            moves += abs(spans.items[i + 1] - spans.items[i])
        path: cython.int[:, ::1]
        path = positions = new_path(moves + 1, self.axes)
        spans.add_pair(self.slots[goal], self.slots[goal] + 1)
        self.write(spans, path)
        return positions, moves + diagonals * (terrain.diagonal_cost - 1)

    @cython.cfunc
    def write(self, spans: Vector, path: cython.int[:, ::1]) -> cython.void:
        points: cython.int[::1] = self.points
        axes: cython.Py_ssize_t = self.axes
        at: cython.Py_ssize_t = 0
        for span in range(0, spans.size, 2):
            begin: cython.Py_ssize_t = spans.items[span]
            end: cython.Py_ssize_t = spans.items[span + 1]
            sign: cython.Py_ssize_t = 1 if end > begin else -1
            for i in range(sign * (end - begin)):
                point: cython.Py_ssize_t = axes * (begin + sign * i)
                path[at + i, 0], path[at + i, 1] = points[point], points[point + 1]
                if axes == 3:
                    path[at + i, 2] = points[point + 2]
            at += sign * (end - begin)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def climb(self, slot: cython.int, spans: Vector) -> cython.int:
        """Go to the top of a branch, and give the slot that it hangs from."""
        spans.add_pair(slot, self.starts[self.chains[slot] + 1] - 1)
        return self.tops[self.chains[slot]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def cross_core(self, search: GraphSearch, here: cython.int, there: cython.int) -> cython.Py_ssize_t:
        """Add the spans of a shortest way between two slots of the core, and count its diagonal steps."""
        # The search runs backwards, so that its trail runs forwards.
        self.attach(there, search.entrances)
        self.attach(here, search.exits)
        limit: cython.longlong = abs(there - here)
        limit = limit * self.move if self.chains[here] == self.chains[there] else FAR
        row: cython.int = (self.points[self.axes * here] + 1) * self.stride
        if not search.find(row, (self.points[self.axes * here + 1] + 1) * self.stride, limit):
            return search.legs.add_pair(here, there)
        trail: cython.Py_ssize_t = search.trail.size
        search.legs.add_pair(here, self.end_at(here, search.trail.items[0]))
        diagonals: cython.Py_ssize_t = 0
        for i in range(1, trail):
            edge: cython.Py_ssize_t = self.firsts[search.trail.items[i - 1]]
            while self.edges[edge] >> 4 != search.trail.items[i]:
                edge += 2
            search.legs.add_pair(self.spans[edge], self.spans[edge + 1])
            diagonals += self.edges[edge + 1] % self.step != 0
        search.legs.add_pair(self.end_at(there, search.trail.items[trail - 1]), there)
        return diagonals

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def attach(self, slot: cython.int, found: Vector) -> cython.int:
        """List the junctions at the two ends of a slot's chain, and how far each is."""
        chain: cython.int = self.chains[slot]
        found.size = 0
        found.add_pair(
            (self.bottoms[chain - self.chains[self.core]] - self.core) << 4,
            (slot - self.starts[chain]) * self.move,
        )
        return found.add_pair(
            (self.tops[chain] - self.core) << 4, (self.starts[chain + 1] - 1 - slot) * self.move
        )

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def end_at(self, slot: cython.int, node: cython.int) -> cython.int:
        """The end of a slot's chain that is at this junction; if both are, the nearer."""
        chain: cython.int = self.chains[slot]
        first: cython.int = self.starts[chain]
        last: cython.int = self.starts[chain + 1] - 1
        if self.bottoms[chain - self.chains[self.core]] == self.tops[chain]:
            return first if slot - first < last - slot else last
        return last if self.tops[chain] == self.core + node else first

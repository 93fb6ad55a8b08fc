"""The search for every layout, rule and cost: A*, or with no target Dijkstra, on a `BucketQueue`.

The buckets are not sorted, so a cell may later be reached more cheaply. It is then simply queued again
(Meyer and Sanders' Δ-stepping, 2003). Buckets narrower than most costs make that rare.

Routes are found backwards, from the goals, so that all steps out of a cell have one cost: its own.

Cells spread in waves, and without branching on walls or costs, which are a coin toss: each neighbour is
written to a list, which grows only if the neighbour got cheaper.
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels import _states, check_signals

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Floats, Ints
    from cython.cimports.mazekit.kernels.bucket_queue import BucketQueue
    from cython.cimports.mazekit.kernels.paths import cost_of, trace_back
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Floats, Ints
    from mazekit.kernels.bucket_queue import BucketQueue
    from mazekit.kernels.paths import cost_of, trace_back
    from mazekit.kernels.terrain import Terrain

WALL = cython.declare(cython.uchar, _states.WALL)
REACHED = cython.declare(cython.uchar, _states.REACHED)
SIGNAL_INTERVAL = cython.declare(cython.Py_ssize_t, _states.SIGNAL_INTERVAL)
FAR = cython.declare(cython.double, float("inf"))
WAVE = cython.declare(cython.const[cython.Py_ssize_t], 64)  # the most cells that spread together
FINENESS = cython.declare(cython.double, 3)  # buckets to a low cost; many more would be mostly empty
ROUGH = cython.declare(cython.double, 8)  # where most costs are so many times the lowest, few ranks tie
NARROWEST = cython.declare(cython.const[cython.double], 1e-300)  # of a bucket, as ranks are divided by it


@cython.final
@cython.cclass
class Buckets:
    """The memory of one search at a time. Between searches every cost is infinite."""

    queue: BucketQueue
    costs: cython.double[::1]
    states: cython.uchar[::1]  # the way back, wherever the cost is finite
    touched: cython.int[::1]  # the cells that were given a cost; the list stops when it is full
    touches: cython.Py_ssize_t
    target: cython.int  # or 0
    target_floor: cython.int
    target_row: cython.int
    target_col: cython.int
    dives: cython.bint  # whether so many ranks are equal that each gets a bucket, taken newest first
    outward: cython.bint  # whether the costs are those from the sources, and not to them

    def __init__(self, size: int) -> None:
        self.queue = BucketQueue()
        self.costs = np.full(size, np.inf).data
        self.states = np.zeros(size, np.uint8).data
        self.touched = np.empty(size // 16, np.intc).data
        self.touches = self.target = self.outward = 0

    @cython.ccall
    def route(self, terrain: Terrain, start: cython.int, goal: cython.int) -> Any:
        """A cheapest path and its cost, or None."""
        with cython.nogil:
            self.begin(terrain, start, goal, 0)
            self.seed(terrain, goal, 0)
            self.spread(terrain, FAR)
        return self.finish(terrain)

    def route_to_nearest(self, terrain: Terrain, start: cython.int, goals: Ints) -> Any:
        """The same, to any of the goals."""
        nearest: cython.int = goals[0]
        with cython.nogil:
            self.aim(terrain, start)
            least: cython.double = FAR
            for i in range(len(goals)):
                rest: cython.double = self.estimate(terrain, goals[i], terrain.square)
                if rest < least:
                    least, nearest = rest, goals[i]
            self.begin(terrain, start, nearest, 0)
            for i in range(len(goals)):
                self.seed(terrain, goals[i], 0)
            self.spread(terrain, FAR)
        return self.finish(terrain)

    def flood(
        self, terrain: Terrain, sources: Ints, values: Floats, limit: cython.double, outward: cython.bint
    ) -> tuple[Any, Any]:
        """The costs and the states of every cell within the limit. This uses up the memory."""
        self.outward = outward
        self.begin(terrain, 0, sources[0], np.min(values))
        with cython.nogil:
            for i in range(len(sources)):
                if values[i] <= limit:
                    self.seed(terrain, sources[i], values[i])
            self.spread(terrain, limit)
        return np.asarray(self.costs), np.asarray(self.states)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def begin(
        self, terrain: Terrain, target: cython.int, nearest: cython.int, rank: cython.double
    ) -> cython.void:
        self.aim(terrain, target)
        if target:
            rank = self.estimate(terrain, nearest, terrain.square)
        self.dives = target != 0 and terrain.whole and terrain.typical_cost < ROUGH * terrain.min_cost
        width: cython.double = max(terrain.min_cost, terrain.typical_cost / FINENESS, NARROWEST)
        # Few floors would each be in other bands, and then most steps would come out of order.
        self.queue.floor = terrain.strides[0] if terrain.axes == 3 and terrain.shape[0] < terrain.rows else 0
        self.queue.begin(rank, 1 if self.dives else 1 / width, terrain.size, nearest)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def aim(self, terrain: Terrain, target: cython.int) -> cython.void:
        self.target, self.target_floor = target, floor_of(terrain, target)
        self.target_row = row_of(terrain, target, self.target_floor)
        self.target_col = target % terrain.width

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def seed(self, terrain: Terrain, cell: cython.int, cost: cython.double) -> cython.int:
        if cost < self.costs[cell]:
            self.costs[cell], self.states[cell] = cost, WALL
            self.touch(cell)
            self.queue.put_one(cell, cost + self.estimate(terrain, cell, terrain.square))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def spread(self, terrain: Terrain, limit: cython.double) -> cython.int:
        """Search until the target's cost is final, or with no target until all are."""
        wave = cython.declare(cython.int[64])
        # Eight neighbours for each cell of a wave, and one to spare.
        cheaper = cython.declare(cython.longlong[513])
        cells = cython.declare(cython.int[513])
        ranks = cython.declare(cython.double[513])
        # Taking the newest of equal ranks first dives at the target. Waves would blunt the dive, so they
        # widen only as the search outgrows it.
        dives: cython.bint = self.dives
        square: cython.bint = terrain.square  # as a local, it lets the compiler make a loop for each case
        widening: cython.double = terrain.min_cost / (terrain.min_cost + self.queue.origin) if dives else WAVE
        width: cython.double = 1 + widening
        usual: cython.bint = terrain.stride == 1 and limit == FAR and (terrain.plain or not self.outward)
        since_check: cython.Py_ssize_t = 0
        while True:
            most: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, min(width, WAVE))
            self.queue.may_band = most == WAVE
            taken: cython.Py_ssize_t = self.queue.take(wave, most, dives, self.costs[self.target])
            if not taken:
                return 0
            if not square:
                count: cython.Py_ssize_t = self.relax_in_table(terrain, wave, taken, limit, cheaper)
            elif usual:  # the compiler makes a leaner copy for the constant
                count = self.relax(terrain, wave, taken, limit, cheaper, True)
            else:
                count = self.relax(terrain, wave, taken, limit, cheaper, False)
            for i in range(count):
                cell: cython.int = cheaper[i] >> 3
                cells[i], ranks[i] = cell, self.costs[cell] + self.estimate(terrain, cell, square)
                self.states[cell] = terrain.stride * REACHED + (cheaper[i] & 7)
                self.touch(cell)
            self.queue.put(cells, ranks, count)
            width += taken * widening
            since_check += taken
            if since_check > SIGNAL_INTERVAL:
                since_check = 0
                with cython.gil:
                    check_signals()

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def relax(
        self,
        terrain: Terrain,
        wave: cython.p_int,
        taken: cython.Py_ssize_t,
        limit: cython.double,
        cheaper: cython.p_longlong,
        usual: cython.bint,
    ) -> cython.Py_ssize_t:
        """Lower the costs of a wave's neighbours. List those that fell, with headings, and count them."""
        count: cython.Py_ssize_t = 0
        for i in range(taken):
            cell: cython.Py_ssize_t = wave[i]
            so_far: cython.double = self.costs[cell]
            own: cython.double = cell_cost(terrain, cell)
            for heading in range(0, 8, 2):
                ahead: cython.Py_ssize_t = cell + terrain.offsets[heading]
                shut: cython.int = terrain.grid[ahead]
                if not usual:
                    ahead = cell + terrain.stride * terrain.offsets[heading]
                    shut |= terrain.grid[ahead]
                cost: cython.double = so_far + (
                    cell_cost(terrain, ahead) if not usual and self.outward else own
                )
                cheaper[count] = ahead << 3 | heading
                count += self.lower(ahead, cost, shut if usual else shut | (cost > limit))
            if not terrain.diagonal:
                continue
            for heading in range(1, 8, 2):
                ahead = cell + terrain.offsets[heading]
                shut = terrain.grid[ahead]
                if not terrain.cuts_corners:
                    shut |= terrain.grid[cell + terrain.offsets[heading - 1]]
                    shut |= terrain.grid[cell + terrain.offsets[(heading + 1) & 7]]
                cost = so_far + terrain.exact_diagonal_cost * (
                    cell_cost(terrain, ahead) if not usual and self.outward else own
                )
                cheaper[count] = ahead << 3 | heading
                count += self.lower(ahead, cost, shut if usual else shut | (cost > limit))
        self.costs[0] = FAR
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def relax_in_table(
        self,
        terrain: Terrain,
        wave: cython.p_int,
        taken: cython.Py_ssize_t,
        limit: cython.double,
        cheaper: cython.p_longlong,
    ) -> cython.Py_ssize_t:
        """As `relax`, for a layout whose steps are in a table. A heading is then the number of a side."""
        sides: cython.int = terrain.sides
        count: cython.Py_ssize_t = 0
        for i in range(taken):
            cell: cython.Py_ssize_t = wave[i]
            so_far: cython.double = self.costs[cell]
            own: cython.double = cell_cost(terrain, cell)
            steps: cython.Py_ssize_t = (cell & terrain.step_mask) * sides
            for side in range(sides):
                ahead: cython.Py_ssize_t = cell + terrain.steps[steps + side]
                shut: cython.int = terrain.grid[ahead]
                if terrain.thin:
                    shut |= terrain.grid[terrain.gates[side] + (cell if 2 * side < sides else ahead)]
                cost: cython.double = so_far + (cell_cost(terrain, ahead) if self.outward else own)
                cheaper[count] = ahead << 3 | side
                count += self.lower(ahead, cost, shut | (cost > limit))
        self.costs[0] = FAR
        return count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def lower(self, cell: cython.Py_ssize_t, cost: cython.double, barred: cython.int) -> cython.Py_ssize_t:
        """Give a cell this cost if it is lower, and 1 if so. If not, it goes to cell 0, in the border."""
        falls: cython.Py_ssize_t = (cost < self.costs[cell]) & ~barred
        self.costs[cell & -falls] = cost
        return falls

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def estimate(self, terrain: Terrain, cell: cython.int, square: cython.bint) -> cython.double:
        """No more than it costs to go on from a cell: to the target, or with none, to a neighbour."""
        own: cython.double = 0 if self.outward else cell_cost(terrain, cell)
        if not self.target:
            return own
        rest: cython.double = own + terrain.min_cost * (self.distance(terrain, cell, square) - 1)
        count: cython.Py_ssize_t = terrain.landmark_count
        if count:
            gap: cython.ushort = 0
            for k in range(count):
                here: cython.ushort = terrain.landmarks[cell * count + k]
                there: cython.ushort = terrain.landmarks[self.target * count + k]
                apart: cython.ushort = max(here, there) - min(here, there)
                gap = max(gap, apart)
            rest = max(
                rest,
                (
                    (gap - terrain.landmark_error) * terrain.landmark_unit
                    + own
                    - cell_cost(terrain, self.target)
                )
                / 2,
            )
        return rest

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def distance(self, terrain: Terrain, cell: cython.int, square: cython.bint) -> cython.double:
        """No more than the length of the way from a cell to the target, were there no walls."""
        width: cython.int = terrain.width
        if square:
            down: cython.int = abs(cell // width - self.target_row) >> (terrain.stride - 1)
            across: cython.int = abs(cell % width - self.target_col) >> (terrain.stride - 1)
            return down + across + (terrain.exact_diagonal_cost - 2) * min(down, across)
        if terrain.thin:  # wrapped edges, tunnels and rings bring far positions near
            return cell != self.target
        floor: cython.int = floor_of(terrain, cell)
        down, across = (
            abs(row_of(terrain, cell, floor) - self.target_row),
            abs(cell % width - self.target_col),
        )
        if terrain.hexagons:  # each step across also goes half a tile up or down
            down = max(down - across, 0) >> 1
        return abs(floor - self.target_floor) + down + across

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def touch(self, cell: cython.int) -> cython.void:
        if self.touches < len(self.touched):
            self.touched[self.touches] = cell
            self.touches += 1

    @cython.cfunc
    def finish(self, terrain: Terrain) -> Any:
        """Give the target's path and cost, and clear what the search touched."""
        found = None
        if self.costs[self.target] < FAR:
            path = trace_back(terrain, self.states, self.target, False)
            found = (
                path,
                self.costs[self.target]
                if terrain.diagonal_cost == terrain.exact_diagonal_cost
                else cost_of(terrain, path),
            )
        if self.touches < len(self.touched):
            for i in range(self.touches):
                self.costs[self.touched[i]] = FAR
        else:
            for i in range(terrain.size):
                self.costs[i] = FAR
        self.touches = 0
        self.queue.clear()
        return found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def floor_of(terrain: Terrain, cell: cython.int) -> cython.int:
    return cell // terrain.strides[0] if terrain.axes == 3 else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def row_of(terrain: Terrain, cell: cython.int, floor: cython.int) -> cython.int:
    """A cell's row in memory. Hexagons count half rows, as every other column in memory is shifted."""
    width: cython.int = terrain.width
    row: cython.int = (cell - floor * terrain.strides[0] if floor else cell) // width
    return 2 * row + ((cell + terrain.hexagons) & 1) if terrain.hexagons else row


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def cell_cost(terrain: Terrain, cell: cython.Py_ssize_t) -> cython.double:
    """As `terrain.cell_cost`, which the compiler cannot inline from another file."""
    return (
        1
        if terrain.plain
        else terrain.float_costs[cell]
        if len(terrain.float_costs)
        else terrain.byte_costs[cell]
    )

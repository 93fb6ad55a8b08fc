"""The searches that go step by step, on any layout: walks, dead-end filling, and best-first search.

Each gives the goal that it reached, or 0, and leaves the way back in the states.
"""

from typing import Any

import cython
import numpy as np

from mazekit.kernels._steps import Step

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Bytes, Floats, Ints
    from cython.cimports.mazekit.kernels.containers import Heap, Log
    from cython.cimports.mazekit.kernels.terrain import Terrain
else:
    from mazekit.kernels._inputs import Bytes, Floats, Ints
    from mazekit.kernels.containers import Heap, Log
    from mazekit.kernels.terrain import Terrain

# A room's state. One that has been reached holds `REACHED` plus the side by which the search came to it,
# as seen from the room before. A source becomes `WALL`, where the way back ends.
FLOOR = cython.declare(cython.const[cython.uchar], 0)
WALL = cython.declare(cython.const[cython.uchar], 1)
GOAL = cython.declare(cython.const[cython.uchar], 2)
QUEUED = cython.declare(cython.const[cython.uchar], 4)
REACHED = cython.declare(cython.const[cython.uchar], 8)
SOURCE = cython.declare(cython.int, 15)  # in place of a side, in the low four bits of an item of the heap

ADVANCE = cython.declare(cython.uchar, Step.ADVANCE.value)
BACKTRACK = cython.declare(cython.uchar, Step.BACKTRACK.value)
DISCOVER = cython.declare(cython.uchar, Step.DISCOVER.value)
EXPAND = cython.declare(cython.uchar, Step.EXPAND.value)
FILL = cython.declare(cython.uchar, Step.FILL.value)


@cython.final
@cython.cclass
class Explorer:
    """One search of a maze. `step_table` says where each side leads, and `order` how they are tried."""

    terrain: Terrain
    grid: Bytes
    states: cython.uchar[::1]
    log: Log
    order: Bytes
    steps: Ints
    gates: Ints
    step_mask: cython.Py_ssize_t
    sides: cython.int
    strides: cython.Py_ssize_t[8]  # on a grid, what each side adds to a cell, and what its door does
    doors: cython.Py_ssize_t[8]
    diagonal_cost: cython.double  # the length of a step by an odd side
    avoids_corners: cython.bint  # whether such a step needs floor on both hands
    # The estimate is either a table of moves, or the distance on a grid to the box around the goals.
    moves_left: Floats
    box: cython.longlong[4]
    width: cython.uint
    shortcut: cython.double  # what going a step down and one across together adds to going them apart

    def __init__(self, terrain: Terrain, step_table: Any, goals: Any, order: bytes, log: Log) -> None:
        self.terrain, states = terrain, terrain.grid_view[: terrain.size].copy()
        states[goals] = GOAL
        self.grid, self.states, self.order, self.log = terrain.grid, states.data, memoryview(order), log
        self.steps, self.gates, self.step_mask = (
            step_table.steps.reshape(-1).data,
            step_table.gates.data,
            step_table.step_mask,
        )
        self.sides, self.diagonal_cost, self.avoids_corners = (
            len(step_table.gates),
            step_table.diagonal_cost,
            step_table.avoids_corners,
        )
        self.strides, self.doors = [0] * 8, [0] * 8
        for side in range(0 if self.step_mask else self.sides):
            self.strides[side] = self.steps[side]
            self.doors[side] = self.gates[side] + (0 if 2 * side < self.sides else self.steps[side])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def ahead(self, cell: cython.Py_ssize_t, side: cython.int) -> cython.Py_ssize_t:
        if self.step_mask:
            return cell + self.steps[(cell & self.step_mask) * self.sides + side]
        return cell + self.strides[side]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def shut(self, cell: cython.Py_ssize_t, side: cython.int) -> cython.bint:
        """Whether a side's door is shut. The room beyond may still be wall."""
        if self.step_mask:
            return self.grid[self.gates[side] + (cell if 2 * side < self.sides else self.ahead(cell, side))]
        return self.grid[cell + self.doors[side]]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def turned(self, side: cython.int, turn: cython.int) -> cython.int:
        """So many sides further clockwise, up to a whole turn."""
        return side + turn - (self.sides if side + turn >= self.sides else 0)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def behind(self, cell: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """The room from which this one was reached, or 0."""
        if self.states[cell] < REACHED:
            return 0
        return self.ahead(cell, self.turned(self.states[cell] - REACHED, self.sides >> 1))

    @cython.ccall
    def depth_first(self, start: cython.Py_ssize_t, tremaux: cython.bint) -> cython.Py_ssize_t:
        """Visit cells exactly as recursive backtracking does. The states on the route are the stack.

        Trémaux marks passages, not cells, so he meets his own route before he knows to turn round.
        """
        cell: cython.Py_ssize_t = start
        tried: cython.int = 0
        with cython.nogil:
            if self.set_out(start):
                return start
            while tried < self.sides or cell != start:
                if tried < self.sides:
                    side: cython.int = self.order[tried]
                    tried += 1
                    if self.shut(cell, side):
                        continue
                    ahead: cython.Py_ssize_t = self.ahead(cell, side)
                    state: cython.uchar = self.states[ahead]
                    if state in (FLOOR, GOAL):
                        self.states[ahead] = REACHED + side
                        cell, tried = ahead, 0
                        self.note(ADVANCE, cell)
                        if state == GOAL:
                            return cell
                    elif tremaux and (state >= REACHED or ahead == start) and ahead != self.behind(cell):
                        self.note(ADVANCE, ahead)
                        self.note(BACKTRACK, cell)
                else:  # a dead end: wall it up, step back, and go on with the next side there
                    side = self.states[cell] - REACHED
                    ahead = self.behind(cell)
                    self.states[cell] = WALL
                    cell = ahead
                    self.note(BACKTRACK, cell)
                    while self.order[tried - 1] != side:
                        tried -= 1
        return 0

    @cython.ccall
    def follow_wall(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Keep the left hand on the wall until the goal, or until the walk repeats."""
        cell: cython.Py_ssize_t = start
        side: cython.int = self.order[0]
        # On a grid the mouse first walks up to a wall. In a table, a straight line may never meet one.
        touched: cython.Py_ssize_t = (
            start if self.step_mask < 0 else 0
        )  # where it began to, facing `order[0]`
        with cython.nogil:
            if self.set_out(start):
                return start
            while True:
                ahead: cython.Py_ssize_t = self.ahead(cell, side)
                if self.shut(cell, side) or self.grid[ahead]:
                    touched = touched or cell
                    side = self.turned(side, 1)
                else:
                    if self.log.on:
                        self.log.note(BACKTRACK if ahead == self.behind(cell) else ADVANCE, ahead)
                    cell = ahead
                    state: cython.uchar = self.states[cell]
                    if state in (FLOOR, GOAL):
                        self.states[cell] = REACHED + side
                        if state == GOAL:
                            return cell
                    if touched:  # the leftmost way on is the next after the way back
                        side = self.turned(side, (self.sides >> 1) + 1)
                if cell == touched and side == self.order[0]:
                    return 0

    def fill_dead_ends(
        self, start: cython.Py_ssize_t, firsts: Ints, count: cython.int, stride: cython.int
    ) -> None:
        """Wall up each dead end, back to its junction, sparing the start and the goals.

        The rooms are in rows, of `count` each, that begin at `firsts`.
        """
        with cython.nogil:
            for row in range(len(firsts)):
                for col in range(count):
                    cell: cython.Py_ssize_t = firsts[row] + col * stride
                    while self.states[cell] == FLOOR and cell != start:
                        exits: cython.int = 0
                        onward: cython.Py_ssize_t = cell
                        for side in range(self.sides):
                            ahead: cython.Py_ssize_t = self.ahead(cell, side)
                            leads: cython.int = (self.states[ahead] != WALL) & (not self.shut(cell, side))
                            exits += leads
                            onward = ahead if leads else onward
                        if exits > 1:
                            break
                        self.states[cell] = WALL
                        self.note(FILL, cell)
                        cell = onward

    def aim_at_box(self, box: list[int], width: int, diagonal_cost: float) -> None:
        """Estimate by the top, left, bottom and right of the goals, in blocks of a grid of this width."""
        self.box, self.width, self.shortcut = box, width, diagonal_cost - 2

    def aim_by_table(self, moves_left: Floats) -> None:
        self.moves_left = moves_left

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def estimate(self, cell: cython.uint) -> cython.double:
        """The distance to the goals, were there no walls."""
        if self.step_mask:
            return self.moves_left[cell]
        row: cython.longlong = cell // self.width
        col: cython.longlong = cell % self.width
        down: cython.longlong = max(self.box[0] - row, row - self.box[2], 0)
        across: cython.longlong = max(self.box[1] - col, col - self.box[3], 0)
        return down + across + self.shortcut * min(down, across)

    @cython.ccall
    def best_first(
        self, start: cython.Py_ssize_t, by_cost: cython.bint, weight: cython.double
    ) -> cython.Py_ssize_t:
        """Breadth-first, Dijkstra, A* and greedy search, which differ only in how they rank the frontier.

        A cell ranks by its cost so far, if `by_cost`, plus `weight` times the estimate; with neither, by
        its arrival.
        """
        frontier: Heap = Heap()
        # Where every way into a cell costs the same and the estimate has no say, the first way is the best.
        settled: cython.uchar = (
            WALL | QUEUED if not by_cost or (not weight and self.diagonal_cost == 1) else WALL
        )
        arrivals: cython.double = 0
        with cython.nogil:
            self.states[start] |= QUEUED
            self.note(DISCOVER, start)
            frontier.push(weight and weight * self.estimate(start), start << 4 | SOURCE)
            while frontier.size:
                item: cython.longlong = frontier.pop()
                cell: cython.Py_ssize_t = item >> 4
                state: cython.uchar = self.states[cell]
                if state == WALL or state >= REACHED:
                    continue
                self.states[cell] = WALL if item & 15 == SOURCE else REACHED + (item & 15)
                self.note(EXPAND, cell)
                if state & GOAL:
                    return cell
                # The rank gives the cost back, which spares a solve eight bytes a cell.
                so_far: cython.double = frontier.key - (weight and weight * self.estimate(cell))
                for i in range(self.sides):
                    side: cython.int = self.order[i]
                    ahead: cython.Py_ssize_t = self.ahead(cell, side)
                    state = self.states[ahead]
                    if (state & settled != 0) | (state >= REACHED) | self.shut(cell, side):
                        continue
                    if (
                        self.avoids_corners
                        and side & 1
                        and (self.shut(cell, side - 1) or self.shut(cell, (side + 1) & 7))
                    ):
                        continue
                    arrivals += 1
                    rank: cython.double = weight * self.estimate(ahead) if weight else 0
                    if by_cost:
                        rank += so_far + self.terrain.cell_cost(ahead) * (
                            self.diagonal_cost if side & 1 else 1
                        )
                    if not state & QUEUED:
                        self.states[ahead] = state | QUEUED
                        self.note(DISCOVER, ahead)
                    frontier.push(rank if by_cost or weight else arrivals, ahead << 4 | side)
        return 0

    def way_back(self, cell: cython.Py_ssize_t) -> Any:
        """The cells from the source to this one, or none for 0."""
        route: cython.int[::1] = np.empty(len(self.states), np.intc).data  # only what is touched takes memory
        first: cython.Py_ssize_t = len(route)
        with cython.nogil:
            while cell:
                first -= 1
                route[first] = cell
                cell = self.behind(cell)
        return np.asarray(route)[first:]

    def visited(self, goals: Any) -> int:
        """How many rooms were reached, or queued."""
        states = np.asarray(self.states)
        changed = np.count_nonzero(states != np.asarray(self.grid)[: len(states)])
        return int(changed - np.count_nonzero(states[goals] == GOAL))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def set_out(self, start: cython.Py_ssize_t) -> cython.int:
        """Stand on the start, and say whether it is a goal."""
        state: cython.uchar = self.states[start]
        self.states[start] = WALL
        self.note(ADVANCE, start)
        return state == GOAL

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def note(self, step: cython.uchar, cell: cython.Py_ssize_t) -> cython.int:
        if self.log.on:  # spares a call into another module
            self.log.note(step, cell)
        return 0

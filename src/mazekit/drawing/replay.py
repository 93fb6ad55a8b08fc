"""A trace, as a list of changes to a scene that can be made and unmade."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.drawing.scene import NO_CELLS, Scene
from mazekit.drawing.theme import State
from mazekit.kernels import call, replaying
from mazekit.model.cells import exits_of
from mazekit.model.trace import Step, Trace

if TYPE_CHECKING:
    from numpy.typing import NDArray

AFTER = {  # what a step makes of its own cell
    Step.ADVANCE: State.MOUSE,
    Step.BACKTRACK: State.MOUSE,
    Step.DISCOVER: State.FRONTIER,
    Step.EXPAND: State.DEAD_END,
    Step.FILL: State.DEAD_END,
    Step.CARVE: State.FLOOR,
    Step.BUILD: State.WALL,
    Step.FAULT: State.FAULT,
}
EXPANDING = Step.ADVANCE, Step.EXPAND, Step.FILL
ENTERING = *EXPANDING, Step.BACKTRACK
NOWHERE = 0  # a cell that is never drawn; it fills the slots that a step does not need


class Changes(NamedTuple):
    """Cells and their new states, in order: `width` for each step, and then those that show the result."""

    cells: NDArray[np.int32]
    states: NDArray[np.uint8]
    width: int


class Replay(Scene):
    """A trace at some `time`: 0 is the bare maze, each step adds 1, and one more shows the result.

    A move to any time, forwards or back, costs only the steps in between.
    """

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace.maze)
        self.trace, self.time, self.end = trace, 0, len(trace) + 1
        self.walks = len(trace) > 0 and trace.steps[0] == Step.ADVANCE
        self._finished = self.states.copy()
        self._builds = trace.status == "made"
        if self._builds:
            self.states[trace.cells[trace.steps == Step.CARVE]] = State.WALL
            self.states[trace.cells[trace.steps == Step.BUILD]] = State.FLOOR
        self._bare = self.states.copy()
        self._changes = self.changes()  # seeking swaps their states with the scene's

    @property
    def grid(self) -> NDArray[np.uint8]:
        if not self._builds:
            return self.maze.grid
        unfinished = (self.states != self._finished).reshape(self.maze.grid.shape)
        return np.asarray(self.maze.grid ^ unfinished)

    @cached_property
    def visits(self) -> NDArray[np.int32]:
        """How many rooms have been reached at each time."""
        steps = np.arange(len(self.trace), dtype=np.int32)
        firsts = self._reached_at()[self.trace.cells] == steps
        return np.pad(firsts, 1).cumsum(dtype=np.int32)

    @property
    def visited(self) -> int:
        return int(self.visits[self.time])

    def count(self, wanted: bool) -> None:
        """Show on each cell how often it has been entered, or stop doing so."""
        self.counts = None
        if wanted:
            self.counts = np.zeros(self.states.size, np.int32)
            self._count(0, self.time)

    def result(self) -> Replay:
        """The end, with the mouse put away."""
        self.seek(self.end)
        self.mark_ends()
        return self

    def seek(self, time: int) -> NDArray[np.int32]:
        """Go to a time, and give the cells that may look different. Some may be named twice."""
        time = min(max(time, 0), self.end)
        if time == self.time:
            return NO_CELLS
        cells, states, width = self._changes
        now, then = (len(cells) if moment == self.end else moment * width for moment in (self.time, time))
        call(replaying.swap, self.states, cells, states, now, then)
        self._count(self.time, time)
        self.time = time
        self.path = self.trace.path if time == self.end else self.trace.path[:0]
        changed = cells[min(now, then) : max(now, then)]
        return changed.compress(changed != NOWHERE)

    def changes(self) -> Changes:
        """All that happens to the bare maze."""
        trace = self.trace
        slots = [(trace.cells, np.array([AFTER[step] for step in Step], np.uint8)[trace.steps])]
        if self.walks:
            slots = [*self._trail(), *slots]
        elif self.maze.thin and not self._builds:
            slots += self._doors_behind()
        cells, states = (np.column_stack(columns).reshape(-1) for columns in zip(*slots, strict=True))
        last_cells, last_states = self._ending(cells, states)
        cells, states = np.concatenate([cells, last_cells]), np.concatenate([states, last_states])

        # The ends show through all but the mouse, a fault and solid rock.
        beneath = self._finished[cells]
        at_ends = np.flatnonzero((beneath == State.START) | (beneath == State.GOAL))
        clear = at_ends[~np.isin(states[at_ends], (State.MOUSE, State.FAULT, State.WALL))]
        states[clear] = beneath[clear]
        states[cells == NOWHERE] = self._bare[NOWHERE]
        return Changes(cells, states, len(slots))

    def _trail(self) -> list[tuple[NDArray[Any], NDArray[Any]]]:
        """The room and the door behind the mouse: route, until it has backed out as often as it came in."""
        steps, here, layout = self.trace.steps, self.trace.cells, self.maze.layout
        moved = _among(steps, ENTERING)
        moved[0] = False
        left = np.where(moved, np.roll(here, 1), np.int32(NOWHERE))
        back = steps == Step.BACKTRACK

        def states(cells: NDArray[Any]) -> NDArray[np.uint8]:
            depths = np.where(back, np.int32(-1), np.int32(1))
            call(replaying.tally, np.zeros(self.states.size, np.int32), cells, depths)
            return np.where(back & (depths <= 0), np.uint8(State.DEAD_END), np.uint8(State.ROUTE))

        trail = [(left, states(np.where(back, left, here)))]
        if layout.thin:
            doors = np.full_like(here, NOWHERE)
            moved &= here != left
            doors[moved] = layout.between(left[moved], here[moved])
            trail.append((doors, states(doors)))
        return trail

    def _doors_behind(self) -> list[tuple[NDArray[Any], NDArray[Any]]]:
        """An open door is visited once the rooms on both sides of it have been reached."""
        cells = self.trace.cells
        steps = np.arange(len(cells), dtype=np.int32)[:, np.newaxis]
        behind = self._reached_at()[exits_of(self.maze, cells)] < steps
        doors = np.where(behind, self.maze.layout.doors(cells), np.int32(NOWHERE))
        return [(side, np.full(len(side), State.DEAD_END, np.uint8)) for side in doors.T]

    def _ending(self, cells: NDArray[Any], states: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """After these changes, what more shows the result: the route found, in place of the trail."""
        last = self._bare.copy()
        if self.walks:
            call(replaying.swap, last, cells, states.copy(), 0, len(cells))
        trail, route = np.flatnonzero(last == State.ROUTE).astype(np.int32), self.along(self.trace.path)
        route = route[(last[route] != State.MOUSE) & (last[route] != State.FAULT)]
        looks = np.array([State.DEAD_END, State.ROUTE], np.uint8)
        return np.concatenate([trail, route]), looks.repeat([len(trail), len(route)])

    def _reached_at(self) -> NDArray[np.int32]:
        """The step at which a search first names each cell, or one past the last."""
        steps = np.flatnonzero(_among(self.trace.steps, (*ENTERING, Step.DISCOVER))).astype(np.int32)
        firsts = np.full(self.states.size, len(self.trace), np.int32)
        np.minimum.at(firsts, self.trace.cells[steps], steps)
        return firsts

    def _count(self, now: int, then: int) -> None:
        if self.counts is not None:
            span = slice(min(now, then), max(now, then))
            entered = self.trace.cells[span][_among(self.trace.steps[span], ENTERING)]
            np.add.at(self.counts, entered, np.int32(1 if then > now else -1))


def clock(trace: Trace) -> NDArray[np.intp]:
    """The replay's time when 0, 1, 2... cells have been expanded, each with all that followed from it.

    This is the fair clock for a race: backing out of a dead end, or joining the frontier, takes no time.
    """
    times = np.append(np.flatnonzero(_among(trace.steps, EXPANDING)), len(trace))
    times[0] = 0
    return times


def _among(steps: NDArray[np.uint8], kinds: tuple[Step, ...]) -> NDArray[np.bool_]:
    return np.array([step in kinds for step in Step])[steps]

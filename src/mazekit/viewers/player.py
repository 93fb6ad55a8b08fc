"""What every viewer shows and obeys. Time and keys are passed in; each pane notes the cells that changed."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit._util.text import count
from mazekit.drawing.replay import Replay, clock
from mazekit.drawing.scene import NO_CELLS, Scene
from mazekit.drawing.theme import State
from mazekit.errors import MazeError
from mazekit.model.cells import floor_cell, route_cost
from mazekit.model.trace import SPEEDS, STATUS_MESSAGES, Trace
from mazekit.viewers.stack import CallTrace

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_SECONDS = 50  # at the default speed
PAUSE = 0.6  # seconds for the bare maze, and for the result
SLOWEST, FASTEST = 0.25, 1e9  # steps a second that the keys can reach
MAX_SEARCHES = 4


class Pane:
    """One scene of a presentation, with the lines of a `caption` if it has to be told from others."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.caption: Sequence[str] = ()
        self.focus = 0  # the cell to keep on the screen
        self.trail = True  # whether the route and dead ends need symbols where there is no colour
        self._changed: list[NDArray[Any]] = [NO_CELLS]

    def invalidate(self, cells: NDArray[Any]) -> None:
        self._changed.append(cells)

    def take_changes(self) -> NDArray[Any]:
        """The cells that may look different since the last call."""
        changed, self._changed = self._changed, [NO_CELLS]
        return np.concatenate(changed)


class Presentation:
    """Scenes that do not move. Those that do are subclasses."""

    keys = "q quit"  # what the keys do, in a line

    def __init__(self, *panes: Pane) -> None:
        self.panes = panes
        self.over = False  # whether there is no more to see
        self.stack = panes[0] if isinstance(panes[0], StackPane) else None

    @property
    def columns(self) -> list[int]:
        """How many panes may stand side by side, most first, so that the rows are as even as can be."""
        return [math.ceil(len(self.panes) / rows) for rows in range(1, len(self.panes) + 1)]

    @property
    def status(self) -> str:
        return ""

    def advance(self, seconds: float) -> None:
        """Let time pass."""

    def press(self, key: str) -> None:
        """Obey a key: a character, or up, down, left, right, home, end, enter or escape."""


class SearchPane(Pane):
    """A search being played. Alone it takes a step at each tick, and in a race it expands a cell."""

    scene: Replay

    def __init__(self, name: str, trace: Trace, racing: bool) -> None:
        super().__init__(Replay(trace))
        self.name, self._floor = name, trace.maze.open
        self._times = clock(trace) if racing else None
        self.ticks = len(trace) if self._times is None else len(self._times) - 1
        if trace.maze.start:
            self.focus = floor_cell(trace.maze, trace.maze.start)
        self.seek(0)

    def seek(self, tick: int) -> None:
        replay, trace = self.scene, self.scene.trace
        if self._times is None:
            self.invalidate(replay.seek(tick))
        else:
            self.invalidate(replay.seek(int(self._times[tick]) if tick <= self.ticks else replay.end))
            self.caption = self.name, f"expanded {min(tick, self.ticks):,}", self._outcome()
        self.trail = not replay.walks or replay.time == replay.end
        if len(trace):
            self.focus = int(trace.cells[min(max(replay.time, 1), len(trace)) - 1])

    @property
    def progress(self) -> str:
        replay = self.scene
        parts = [f"step {min(replay.time, self.ticks):,} of {self.ticks:,}"] if self.ticks else []
        if replay.visited:
            parts.append(f"visited {replay.visited:,} ({replay.visited / self._floor:.0%})")
        if replay.time == replay.end:
            parts.append(STATUS_MESSAGES.get(replay.trace.status, replay.trace.status))
        return "  ".join(parts)

    def _outcome(self) -> str:
        if self.scene.time < self.scene.end:
            return f"visited {self.scene.visited / self._floor:.0%}"
        return outcome(self.scene.trace)


class StackPane(SearchPane):
    """A recursive search, which makes a call or a return at each tick, with its call stack beside it."""

    def __init__(self, name: str, trace: CallTrace) -> None:
        self.trace, self.tick = trace, 0
        self._covered: list[tuple[int, int]] = []  # the cells under a probe or the fault, and their states
        super().__init__(name, trace, racing=False)
        self.ticks = len(trace.events)

    def seek(self, tick: int) -> None:
        states, trace, self.tick = self.scene.states, self.trace, tick
        before = self._covered
        for cell, state in reversed(before):
            states[cell] = state
        playing = tick <= len(trace.events)
        super().seek(int(trace.times[tick]) if playing else self.scene.end)
        covers = [(int(trace.probes[tick]), State.FRONTIER)] if playing and trace.probes[tick] else []
        if trace.fault and tick >= trace.fault.time:
            covers.append((trace.fault.cell, State.FAULT))
        self._covered = [(cell, int(states[cell])) for cell, _ in covers]
        for cell, state in covers:
            states[cell] = state
        self.invalidate(np.array([cell for cell, _ in before + self._covered], np.int32))

    @property
    def progress(self) -> str:
        trace, words = self.trace, f"step {min(self.tick, self.ticks):,} of {self.ticks:,}"
        if trace.fault and self.tick == trace.fault.time:
            return f"{words}  {trace.fault.message}"
        return (
            f"{words}  {STATUS_MESSAGES.get(trace.status, trace.status)}" if self.tick > self.ticks else words
        )


class Player(Presentation):
    """Plays named traces on one clock, at so many ticks a second. By default it ends within a minute."""

    def __init__(self, traces: Mapping[str, Trace], speed: float | None = None, counts: bool = False) -> None:
        if speed is not None and not speed > 0:
            raise MazeError(f"the speed is in steps a second, so it must be above 0, not {speed}")
        if not 1 <= len(traces) <= MAX_SEARCHES:
            raise MazeError(f"from 1 to {MAX_SEARCHES} searches can be shown side by side, not {len(traces)}")
        self.searches = [_pane_for(name, trace, racing=len(traces) > 1) for name, trace in traces.items()]
        super().__init__(*self.searches)
        ticks = max(pane.ticks for pane in self.searches)
        self.time, self.end = 0, ticks + 1
        self._calls = self.stack.trace if self.stack else None
        self.stop = self._calls.fault.time if self._calls and self._calls.fault else self.end  # if left alone
        self.speed = speed or max(SPEEDS["normal"], (self.stop - 1) / MAX_SECONDS)
        self.paused = False
        self._stays = False  # whether it waits at its end for the user to quit
        if self._calls:
            self.keys = "q quit  space pause  left/right step  o step out  +/- speed  e end"
            self.keys += "  f fault" if self._calls.fault else ""
        elif ticks:
            self.keys = "q quit  space pause  left/right step  +/- speed  e end  c counts"
        for pane in self.searches:
            pane.scene.count(counts)
        self._wait = PAUSE  # seconds until the next tick is due

    @property
    def progress(self) -> str:
        if len(self.searches) == 1:
            return self.searches[0].progress
        return f"clock: {min(self.time, self.end - 1):,} of {self.end - 1:,} cells expanded"

    @property
    def status(self) -> str:
        if self.time in (self.stop, self.end) or self.speed == math.inf:
            return self.progress
        speed = f"{self.speed:,.0f}" if self.speed >= 1 else self.speed
        return f"{self.progress}  {'paused' if self.paused else f'{speed} a second'}".strip()

    def seek(self, time: int) -> None:
        self.time = min(max(time, 0), self.end)
        for pane in self.searches:
            pane.seek(self.time)

    def advance(self, seconds: float) -> None:
        if self.paused:
            return
        self._wait -= seconds
        if self.time in (self.stop, self.end):
            self.over = self._wait < -PAUSE and not self._stays
        elif self._wait <= 0 and self.time == 0:  # the first step comes alone, to show the mouse on its start
            self._wait = max(1 / self.speed, PAUSE / 2)
            self.seek(1)
        elif self._wait <= 0:
            ticks = 1 + int(min(self.end, -self._wait * self.speed))
            self._wait += ticks / self.speed
            self.seek(min(self.time + ticks, self.stop if self.time < self.stop else self.end))

    def press(self, key: str) -> None:
        self._stays = bool(self._calls)  # whoever studies a call stack is not finished when the search is
        if self._calls and key in ("o", "f"):
            self.paused = True
            self.seek(self._calls.step_out(self.time) if key == "o" else self.stop)
        elif key in (" ", "p") and self.time == self.stop < self.end:  # go on past the fault
            self.paused, self._wait = False, 0
            self.seek(self.time + 1)
        elif key in (" ", "p"):
            self.paused = not self.paused
        elif key in ("+", "=", "up", "-", "down"):
            self.speed = min(max(self.speed * (0.5 if key in ("-", "down") else 2), SLOWEST), FASTEST)
            self._wait = min(self._wait, 1 / self.speed)
        elif key in ("left", "right", ",", "."):
            self.paused = True
            self.seek(self.time + (1 if key in ("right", ".") else -1))
        elif key in ("e", "end", "enter", "home"):
            self.paused, self._wait = False, 0
            self.seek(0 if key == "home" else self.end)
        elif key == "c":
            for pane in self.searches:
                pane.scene.count(pane.scene.counts is None)
                pane.invalidate(pane.scene.trace.cells[: pane.scene.time + 1])


def outcome(trace: Trace) -> str:
    """How a search ended, in a few words."""
    if trace.status != "solved":
        return trace.status.replace("-", " ")
    moves, cost = len(trace.path) - 1, route_cost(trace.maze, trace.path, trace.diagonal)
    cost_matters = cost != moves or trace.maze.cost_table.by_cell is not None
    return count(moves, "move") + (f", cost {cost:,.6g}" if cost_matters else "")


def _pane_for(name: str, trace: Trace, racing: bool) -> SearchPane:
    return (
        StackPane(name, trace)
        if isinstance(trace, CallTrace) and not racing
        else SearchPane(name, trace, racing)
    )

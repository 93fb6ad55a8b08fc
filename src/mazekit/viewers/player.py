"""What every viewer shows and obeys. Time and keys are passed in; each pane notes the cells that changed."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit._util.text import count
from mazekit.drawing.replay import Replay, clock
from mazekit.drawing.scene import NO_CELLS, Scene
from mazekit.errors import MazeError
from mazekit.model.cells import floor_cell, route_cost
from mazekit.model.trace import ENDINGS, SPEEDS, Trace

if TYPE_CHECKING:
    from numpy.typing import NDArray

LONGEST = 50  # seconds, at the default speed
PAUSE = 0.6  # seconds for the bare maze, and for the result
SLOWEST, FASTEST = 0.25, 1e9  # steps a second that the keys can reach
MOST_LANES = 4


class Pane:
    """One scene of a show, with the lines of a `caption` if it has to be told from others."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.caption: Sequence[str] = ()
        self.focus = 0  # the cell to keep on the screen
        self.trail = True  # whether the route and dead ends need symbols where there is no colour
        self._changed: list[NDArray[Any]] = [NO_CELLS]

    def note(self, cells: NDArray[Any]) -> None:
        self._changed.append(cells)

    def take_changes(self) -> NDArray[Any]:
        """The cells that may look different since the last call."""
        changed, self._changed = self._changed, [NO_CELLS]
        return np.concatenate(changed)


class Show:
    """Scenes that do not move. Those that do are subclasses."""

    keys = "q quit"  # what the keys do, in a line

    def __init__(self, *panes: Pane) -> None:
        self.panes = panes
        self.over = False  # whether there is no more to see

    @property
    def columns(self) -> list[int]:
        """How many panes may stand side by side, most first, so that the rows are as even as can be."""
        return [math.ceil(len(self.panes) / rows) for rows in range(1, len(self.panes) + 1)]

    @property
    def status(self) -> str:
        return ""

    def tick(self, seconds: float) -> None:
        """Let time pass."""

    def press(self, key: str) -> None:
        """Obey a key: a character, or up, down, left, right, home, end, enter or escape."""


class Lane(Pane):
    """A search being played. Alone it takes a step at each beat, and in a race it expands a cell."""

    scene: Replay

    def __init__(self, name: str, trace: Trace, racing: bool) -> None:
        super().__init__(Replay(trace))
        self.name, self._floor = name, trace.maze.open
        self._times = clock(trace) if racing else None
        self.beats = len(trace) if self._times is None else len(self._times) - 1
        if trace.maze.start:
            self.focus = floor_cell(trace.maze, trace.maze.start)
        self.seek(0)

    def seek(self, beat: int) -> None:
        replay, trace = self.scene, self.scene.trace
        if self._times is None:
            self.note(replay.seek(beat))
        else:
            self.note(replay.seek(int(self._times[beat]) if beat <= self.beats else replay.end))
            self.caption = self.name, f"expanded {min(beat, self.beats):,}", self._outcome()
        self.trail = not replay.walks or replay.time == replay.end
        if len(trace):
            self.focus = int(trace.cells[min(max(replay.time, 1), len(trace)) - 1])

    @property
    def progress(self) -> str:
        replay = self.scene
        parts = [f"step {min(replay.time, self.beats):,} of {self.beats:,}"] if self.beats else []
        if replay.visited:
            parts.append(f"visited {replay.visited:,} ({replay.visited / self._floor:.0%})")
        if replay.time == replay.end:
            parts.append(ENDINGS.get(replay.trace.status, replay.trace.status))
        return "  ".join(parts)

    def _outcome(self) -> str:
        trace = self.scene.trace
        if self.scene.time < self.scene.end:
            return f"visited {self.scene.visited / self._floor:.0%}"
        if trace.status != "solved":
            return trace.status.replace("-", " ")
        cost = (
            f", cost {route_cost(trace.maze, trace.path, True):,.6g}"
            if trace.maze.cost_table.by_cell is not None
            else ""
        )
        return count(len(trace.path) - 1, "move") + cost


class Player(Show):
    """Plays named traces on one clock, at so many beats a second. By default it ends within a minute."""

    def __init__(self, traces: Mapping[str, Trace], speed: float | None = None, counts: bool = False) -> None:
        if speed is not None and not speed > 0:
            raise MazeError(f"the speed is in steps a second, so it must be above 0, not {speed}")
        if not 1 <= len(traces) <= MOST_LANES:
            raise MazeError(f"from 1 to {MOST_LANES} searches can be shown side by side, not {len(traces)}")
        self.lanes = [Lane(name, trace, racing=len(traces) > 1) for name, trace in traces.items()]
        super().__init__(*self.lanes)
        beats = max(lane.beats for lane in self.lanes)
        self.time, self.end = 0, beats + 1
        self.speed = speed or max(SPEEDS["normal"], beats / LONGEST)
        self.paused = False
        if beats:
            self.keys = "q quit  space pause  left/right step  +/- speed  e end  c counts"
        for lane in self.lanes:
            lane.scene.count(counts)
        self._wait = PAUSE  # seconds until the next beat is due

    @property
    def progress(self) -> str:
        if len(self.lanes) == 1:
            return self.lanes[0].progress
        return f"clock: {min(self.time, self.end - 1):,} of {self.end - 1:,} cells expanded"

    @property
    def status(self) -> str:
        if self.time == self.end or self.speed == math.inf:
            return self.progress
        speed = f"{self.speed:,.0f}" if self.speed >= 1 else self.speed
        return f"{self.progress}  {'paused' if self.paused else f'{speed} a second'}".strip()

    def seek(self, time: int) -> None:
        self.time = min(max(time, 0), self.end)
        for lane in self.lanes:
            lane.seek(self.time)

    def tick(self, seconds: float) -> None:
        if self.paused:
            return
        self._wait -= seconds
        if self.time == self.end:
            self.over = self._wait < -PAUSE
        elif self._wait <= 0 and self.time == 0:  # the first step comes alone, to show the mouse on its start
            self._wait = max(1 / self.speed, PAUSE / 2)
            self.seek(1)
        elif self._wait <= 0:
            beats = 1 + int(min(self.end, -self._wait * self.speed))
            self._wait += beats / self.speed
            self.seek(self.time + beats)

    def press(self, key: str) -> None:
        if key in (" ", "p"):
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
            for lane in self.lanes:
                lane.scene.count(lane.scene.counts is None)
                lane.note(lane.scene.trace.cells[: lane.scene.time + 1])

"""Traces as plain data for the browser's player: changes to a board, and when each is made."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.drawing.replay import ENTERING, NOWHERE, Replay, clock
from mazekit.drawing.theme import State
from mazekit.model.trace import STATUS_MESSAGES, Step, Trace
from mazekit.viewers.board import STATE_NAMES, Plain, board, route
from mazekit.viewers.player import FASTEST, Player, outcome
from mazekit.viewers.stack import CallTrace

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_TICKS = 250_000  # a longer search moves several steps at a tick
SEARCHES = {
    "bfs": ("Breadth-first", "Spreads out evenly, nearest cells first, so its route has the fewest moves."),
    "astar": ("A*", "Ranks cells by the cost so far plus a guess at the rest. Its route is the cheapest."),
    "dfs": ("Depth-first", "Goes as far as it can, and backs out of each dead end to try the next way."),
    "dijkstra": ("Dijkstra", "Spreads out cheapest cells first, so its route is the cheapest."),
    "greedy": ("Greedy", "Always takes the cell that looks nearest the goal: quick, but easily misled."),
    "tremaux": ("Trémaux", "Chalks each passage that it walks, and walks none more than twice."),
    "wall-follower": ("Wall follower", "Keeps one hand on the wall. It needs no memory, but loops fool it."),
    "dead-end-fill": (
        "Dead-end filling",
        "Fills in every dead end from above, until the way is what is left.",
    ),
}


def playback(traces: Mapping[str, Trace], speed: float | None = None, counts: bool = False) -> Plain:
    """Named traces of one maze. One alone is timed in steps, and several in cells expanded."""
    player = Player(traces, speed)
    replays = [pane.scene for pane in player.searches]
    racing = len(replays) > 1
    clocks: list[NDArray[Any]] = [
        clock(replay.trace) if racing else np.arange(replay.end) for replay in replays
    ]
    pace = math.ceil(player.end / MAX_TICKS)
    if player.stack:
        clocks, pace = [player.stack.trace.times], 1
    recordings = [
        _recording(name, replay, times, pace, counts, racing)
        for name, replay, times in zip(traces, replays, clocks, strict=True)
    ]
    first = replays[0]
    return {
        "board": board(first, growing=first.trace.status == "made"),
        "recordings": recordings,
        "unit": "cells expanded" if racing else "step",
        "rate": min(player.speed / pace, FASTEST),  # JSON has no infinity
        "floor": first.maze.open,
        "key": _key(replays) + (_stack_key(player.stack.trace) if player.stack else []),
        "stack": _stack(player.stack.trace) if player.stack else None,
    }


def _stack(trace: CallTrace) -> Plain:
    calls = [call for call, returns in trace.events if not returns]
    numbers = {call: number for number, call in enumerate(calls)}
    outcomes = {words: number for number, words in enumerate({call.outcome for call in calls})}
    rows = [
        (
            numbers[c.caller] if c.caller else -1,
            c.depth,
            outcomes[c.outcome],
            c.line,
            c.call_line,
            c.return_line,
        )
        for c in calls
    ]
    names = "callers", "depths", "results", "lines", "callLines", "returnLines"
    return dict(zip(names, np.array(rows, np.int32).T, strict=True)) | {
        "labels": [call.text for call in calls],
        "outcomes": list(outcomes),
        "calls": np.array([numbers[call] for call, _ in trace.events], np.int32),
        "returns": np.array([returns for _, returns in trace.events], np.uint8),
        "probes": trace.probes,
        "source": trace.source,
        "output": trace.output,
        "fault": trace.fault and trace.fault._asdict(),
    }


def _stack_key(trace: CallTrace) -> list[tuple[str, str]]:
    entries = [("probe", "Tried, and turned back", trace.probes.any()), ("bug", "Fault", trace.fault)]
    return [(style, name) for style, name, used in entries if used]


def _recording(
    name: str, replay: Replay, clock: NDArray[Any], pace: int, counts: bool, racing: bool
) -> Plain:
    """`clock` gives the replay's time at each moment that the player counts."""
    trace, (cells, states, width) = replay.trace, replay.changes()
    last = len(clock) - 1
    moments = np.append(np.arange(0, last, pace), last)
    times = np.concatenate([clock[moments], [replay.end]])  # one more tick shows the result
    steps = np.minimum(times, len(trace))  # those that have been taken at each tick
    real = cells != NOWHERE
    slots = np.where(times == replay.end, len(cells), times * width)
    entering = np.isin(trace.steps, ENTERING)
    title, about = SEARCHES.get(name, (name, ""))
    return {
        "name": title or ("Making the maze" if trace.status == "made" else "The search"),
        "about": about,
        "cells": cells[real],
        "states": states[real],
        "changed": _totals(real)[slots],
        "time": np.concatenate([moments, [last]]),
        "visited": replay.visits[times],
        "mouse": _mouse(trace)[steps] if replay.walks else None,
        "entries": {"cells": trace.cells[entering], "made": _totals(entering)[steps]} if counts else None,
        "route": None if counts else route(trace.maze, trace.path),  # a line would strike out the counts
        "result": outcome(trace) if racing or trace.status == "solved" else "",
        "ending": STATUS_MESSAGES.get(trace.status, trace.status),
        "good": _is_good(trace),
    }


def _is_good(trace: Trace) -> bool:
    if isinstance(trace, CallTrace):
        return trace.status == "solved"
    return trace.status not in ("no-route", "gave-up") and Step.FAULT not in trace.steps


def _totals(chosen: NDArray[np.bool_]) -> NDArray[np.int32]:
    """How many are chosen before each place, and in all."""
    return np.pad(chosen, (1, 0)).cumsum(dtype=np.int32)


def _mouse(trace: Trace) -> NDArray[np.int32]:
    """Its cell after so many steps. It stops short of a fault."""
    cells = np.pad(trace.cells, (1, 0))
    faults = np.flatnonzero(trace.steps == Step.FAULT)
    cells[faults + 1] = cells[faults]
    return cells


def _key(replays: list[Replay]) -> list[tuple[str, str]]:
    """The styles that these recordings use, and their names."""
    maze, traces = replays[0].maze, [replay.trace for replay in replays]
    walks = [replay.walks for replay in replays]
    searches = traces[0].status != "made"
    entries = [
        (STATE_NAMES[State.START], "Start", maze.start),
        (STATE_NAMES[State.GOAL], "Goal", maze.goals),
        (STATE_NAMES[State.MOUSE], "Mouse", any(walks)),
        (STATE_NAMES[State.ROUTE], "Its trail", any(walks)),
        (STATE_NAMES[State.FRONTIER], "Frontier", any(Step.DISCOVER in trace.steps for trace in traces)),
        (STATE_NAMES[State.DEAD_END], "Dead end" if all(walks) else "Visited", searches),
        ("line", "Route", any(len(trace.path) for trace in traces)),
        ("costly", "Costly", maze.cost_table.by_cell is not None),
        (STATE_NAMES[State.FAULT], "Fault", any(Step.FAULT in trace.steps for trace in traces)),
    ]
    return [(style, name) for style, name, used in entries if used]

"""A program's calls as the walk of a mouse, for the viewers."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from mazekit.model.trace import Step
from mazekit.runner.debug.findings import Finding
from mazekit.runner.debug.positions import Cell, distance, is_floor, is_inside
from mazekit.runner.debug.search import Search
from mazekit.viewers.stack import Call, CallTrace, Fault


def call_trace(search: Search, finding: Finding | None, status: str, source: str, output: str) -> CallTrace:
    """The mouse walks into a cell that the search goes on from, and only looks at any other."""
    maze, events, last = search.maze, search.events, search.calls[-1]
    winner = None if finding else _winner(search)
    route = _route(search, winner) if winner else []
    # If the search ends at the goal, the mouse stays there while the calls return.
    stays = set(last.stack()) if winner and last.position in search.near_goal else set()
    steps: list[tuple[Step, Cell]] = []
    walked: list[Call] = []  # the calls on the stack that moved the mouse
    times, probes, seen = [0], [0], set()
    for call, returns in events:
        here, probe = call.position, 0
        if returns:
            if walked[-1:] == [call] and call not in stays:
                walked.pop()
                steps += [(Step.BACKTRACK, walked[-1].position)] if walked else []
        elif _enters(search, call, here in seen):
            if not walked or walked[-1].position != here:
                steps.append((Step.EXPAND if search.is_flat else Step.ADVANCE, here))
                walked.append(call)
            seen.add(here)
        elif not call.caller or call.caller.position != here:
            probe = _nearest_cell(search, here)
        times.append(len(steps))
        probes.append(probe)
    return CallTrace(
        maze,
        np.array([step for step, _ in steps], np.uint8),
        maze.layout.cells([position for _, position in steps]),
        np.array(route, np.int32).reshape(-1, 2),
        "solved" if route and search.outcome != "wrong" else status,
        events=events,
        times=np.array(times, np.int32),
        probes=np.array(probes, np.int32),
        source=source,
        output=output,
        fault=_fault(search, finding) if finding else None,
    )


def _fault(search: Search, finding: Finding) -> Fault:
    time = search.events.index(finding.event) + 1
    return Fault(time, _nearest_cell(search, finding.position), finding.message)


def _enters(search: Search, call: Call, seen: bool) -> bool:
    if call in search.expanded:
        return is_inside(search.maze, call.position)
    return (not seen or call.position in search.goals) and is_floor(search.maze, call.position)


def _nearest_cell(search: Search, position: Cell) -> int:
    """What is outside the maze is shown on its edge."""
    inside = tuple(min(max(at, 0), size - 1) for at, size in zip(position, search.maze.shape, strict=True))
    return search.maze.layout.cell(inside)


def _winner(search: Search) -> Call | None:
    """The shallowest call that reached the goal, or else that saw it from the next cell."""
    if search.is_flat or search.gave_up or search.outcome in ("crashed", "timed-out"):
        return None
    near = [call for call in search.calls if call.position in search.near_goal]
    return min(near, key=lambda call: (_to_goal(search, call.position), call.depth), default=None)


def _to_goal(search: Search, position: Cell) -> tuple[int, Cell]:
    return min((distance(position, goal), goal) for goal in search.goals)


def _route(search: Search, winner: Call) -> list[Cell]:
    """The cells of its stack, if they lead to the goal a step at a time."""
    _, goal = _to_goal(search, winner.position)
    cells = list(dict.fromkeys([goal, *(call.position for call in winner.stack())]))[::-1]
    steps = all(distance(*step) == 1 for step in pairwise(cells))
    return cells if steps and all(is_floor(search.maze, cell) for cell in cells) else []

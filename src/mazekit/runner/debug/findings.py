"""The bugs that a record of calls can show. Each is a fact about the calls; the source is never read."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from mazekit.model.cells import exits_of, label_regions
from mazekit.runner.debug.positions import Cell, distance, floor_among, is_floor, is_inside, touches
from mazekit.runner.debug.search import Search
from mazekit.viewers.stack import Call, Event

Kind = Literal["through-wall", "off-grid", "revisits", "missed-move", "result-lost"]

DIRECTIONS = {(-1, 0): "above", (1, 0): "below", (0, -1): "to the left", (0, 1): "to the right"}


@dataclass(frozen=True)
class Finding:
    """A bug, the event at which it shows, and its explanation."""

    kind: Kind
    event: Event
    position: Cell
    message: str


def earliest_finding(search: Search) -> Finding | None:
    # A search that lost its result did find the way, so no move is missing from it.
    found = [_left_the_floor(search), _revisit(search), _lost_result(search) or _missed_move(search)]
    return min(filter(None, found), key=lambda finding: search.events.index(finding.event), default=None)


def _left_the_floor(search: Search) -> Finding | None:
    """The first call that went on from a wall, or from outside the maze."""
    maze = search.maze
    floor = floor_among(maze, {call.caller.position for call in search.moves if call.caller})
    for inner in search.moves:
        call = inner.caller
        if not call or (call.position in floor and not (maze.thin and _crossed_wall(search, call))):
            continue
        here, event = call.position, Event(inner, False)
        if inner.position == _came_from(call):
            continue  # some solvers turn back from a wall by calling themselves for the cell before it
        if call.result is None and not call.line and distance(here, inner.position) != 1:
            continue  # a program that prints its calls has left out the "leave" of an early return
        went_on = f"but {call.label} searched onward from there to {inner.position}{_on(inner.call_line)}."
        if is_inside(maze, here):
            cause = f"A wall stands in the way to {here}" if here in floor else f"{here} is a wall"
            advice = "Check for a wall before you go on from a cell."
            return Finding("through-wall", event, here, f"{cause}, {went_on} {advice}")
        advice = "Check that the row and the column are inside the maze before you use them."
        if min(here) < 0 and call.line:
            advice += " In Python, an index of -1 is no error: it means the last item."
        return Finding("off-grid", event, here, f"{here} is outside the maze, {went_on} {advice}")
    return None


def _came_from(call: Call) -> Cell | None:
    return next((each.position for each in call.stack() if each.position != call.position), None)


def _crossed_wall(search: Search, call: Call) -> bool:
    """Whether it came through a wall between two rooms."""
    maze, before = search.maze, _came_from(call)
    if not before or distance(before, call.position) != 1 or not is_floor(maze, before):
        return False
    return maze.layout.cell(call.position) not in exits_of(maze, [maze.layout.cell(before)])


def _revisit(search: Search) -> Finding | None:
    """A search that has the same move on its stack twice, and came to no good end.

    To be back at a cell is not enough: a wall follower does that, and so does a search that never marks its
    start. Nor is the move alone, which a search with a limit on its depth may repeat.
    """
    if not (search.ran_away or search.outcome == "wrong" or (search.gave_up and _has_route(search))):
        return None
    on_stack: dict[tuple[Cell, Cell], Call] = {}
    for call, returns in search.events:
        if call.caller and call.caller.position != call.position and call in search.expanded:
            move = call.caller.position, call.position
            if returns:
                del on_stack[move]
            elif on_stack.setdefault(move, call) is not call:
                return _first_revisit(call)
    return None


def _has_route(search: Search) -> bool:
    regions, _ = label_regions(search.maze)
    first, *goals = regions.take(search.maze.layout.cells([search.start, *search.goals]))
    return first in goals


def _first_revisit(top: Call) -> Finding:
    """The outermost call on a stack that went on from a cell which the stack had left before."""
    left: set[Cell] = set()
    for call, inner in pairwise(reversed(list(top.stack()))):
        if call.position != inner.position:
            if call.position in left:
                break
            left.add(call.position)
    return Finding(
        "revisits",
        Event(inner, False),
        call.position,
        f"The search goes round in circles: {call.position} is already on the call stack, but {call.label} "
        f"searched onward from it again{_on(inner.call_line)}. Mark each cell as visited before you search "
        "its neighbours, and return at once from a cell that is marked.",
    )


def _missed_move(search: Search) -> Finding | None:
    """The first call to give up beside a cell that was never tried, and that leads to the goal."""
    steps = (call.caller and touches(call.caller.position, call.position) for call in search.moves)
    if not search.gave_up or search.is_flat or not all(steps):
        return None
    if search.arrived and not search.says_no_route:  # it may have seen the goal from the next cell
        return None
    missed = _ways_not_taken(search)
    for call, returns in search.events:
        if returns and (there := missed.get(call)):
            leads = "is" if there in search.goals else "is open and leads to"
            side = DIRECTIONS[there[0] - call.position[0], there[1] - call.position[1]]
            return Finding(
                "missed-move",
                Event(call, True),
                call.position,
                f"{call.label} gave up at {call.position}{_on(call.return_line)}, and never tried {there}, "
                f"the cell {side}, which {leads} the goal. "
                "Check that the search tries all four directions, and that its tests let this cell pass.",
            )
    return None


def _ways_not_taken(search: Search) -> dict[Call, Cell]:
    """The first call at each cell from which a way leads to the goal over floor that was never tried."""
    maze, layout = search.maze, search.maze.layout
    firsts = {call.position: call for call in reversed(search.calls)}
    tried = sorted(floor_among(maze, firsts))
    if not tried or search.goals & firsts.keys():
        return {}
    untried = maze.grid.copy()
    untried.put(layout.cells(tried), 1)
    regions, _ = layout.regions(untried, False)
    exits = exits_of(maze, layout.cells(tried))
    leads = np.isin(regions.take(exits), regions.take(layout.cells(list(search.goals))))
    ways = np.argwhere(leads & (untried.take(exits) == 0))
    return {firsts[tried[at]]: layout.position(exits[at, side]) for at, side in ways}


def _lost_result(search: Search) -> Finding | None:
    """The first call that failed although a call that it made had found the goal."""
    for call, returns in search.events if search.gave_up else ():
        caller = call.caller
        found = returns and call in search.arrived and search.succeeded(call)
        if found and caller and caller.result and not caller.raised and not search.succeeded(caller):
            return Finding(
                "result-lost",
                Event(caller, True),
                caller.position,
                f"{call.label} found the goal and returned {call.result}, but its caller at "
                f"{caller.position} dropped that{_on(call.call_line)}, and returned {caller.result}. "
                "Look at what each recursive call returns, and pass a success on at once.",
            )
    return None


def _on(line: int) -> str:
    return f" on line {line}" if line else ""

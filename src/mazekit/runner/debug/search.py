"""What the calls of a search say about it: where it went on from, and whether it succeeded."""

from __future__ import annotations

from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

from mazekit.model.cells import require_ends
from mazekit.runner.debug.positions import Cell, Reading, distance, floor_among
from mazekit.viewers.stack import Call, Event, events_of

if TYPE_CHECKING:
    from mazekit.runner.debug.record import RecordedCall
    from mazekit.runner.result import Run

NO_RESULT = {None, "", "None"}


class Search:
    """The calls of a search through a maze, and the verdict on what the program printed."""

    def __init__(self, reading: Reading, calls: list[RecordedCall], run: Run) -> None:
        self.reading, self.maze, self.calls, self.outcome = reading, reading.maze, calls, run.outcome
        self._denies_route = run.verdict is not None and len(run.verdict.missed) > 0
        self.roots = [call for call in calls if not call.caller]
        start, goals = require_ends(self.maze)
        backwards = calls[0].position in goals
        self.start: Cell = calls[0].position if backwards else start
        self.goals: set[Cell] = {start} if backwards else set(goals)
        self.depth = max(call.depth for call in calls)
        self.is_flat = self.depth == 1 and len(calls) > 1  # as a search with a queue is
        self.moves = [call for call in calls if call.caller and call.caller.position != call.position]

    @cached_property
    def near_goal(self) -> set[Cell]:
        """Many solvers see the goal from the cell before it, and make no call for the goal itself."""
        is_diagonal = any(
            call.caller and distance(call.caller.position, call.position) > 1 for call in self.moves
        )
        around = [step for step in product((-1, 0, 1), repeat=2) if is_diagonal or 0 in step]
        cells = {(row + down, col + right) for row, col in self.goals for down, right in around}
        return floor_among(self.maze, cells)

    @cached_property
    def events(self) -> list[Event]:
        return events_of(self.calls)

    @cached_property
    def expanded(self) -> set[Call]:
        """The calls that searched onward to another cell."""
        return self._with_callers({call.caller for call in self.moves if call.caller})

    @cached_property
    def arrived(self) -> set[Call]:
        """The calls during which the search came to the goal, or next to it."""
        return self._with_callers({call for call in self.calls if call.position in self.near_goal})

    def _with_callers(self, calls: set[Call]) -> set[Call]:
        for call in reversed(self.calls):
            if call.caller and call in calls:
                calls.add(call.caller)
        return calls

    @cached_property
    def _results_elsewhere(self) -> set[str | None]:
        return {call.result for call in self.calls if call not in self.arrived} - NO_RESULT

    @cached_property
    def _failures(self) -> set[str | None]:
        """The results that mean "no route": None, False, and the program's own, such as -1 or []."""
        own = self._results_elsewhere - {"True", "False"}
        return {*NO_RESULT, "False", *(own if len(own) == 1 else ())}

    def succeeded(self, call: Call) -> bool:
        return call.result == "True" or (call.result not in self._failures and not call.raised)

    @property
    def ran_away(self) -> bool:
        """Whether it overflowed the stack, or had to be stopped."""
        cut_short = self.roots[-1].result in (None, "raised RecursionError")
        return self.outcome in ("crashed", "timed-out") or (cut_short and self.outcome != "passed")

    @property
    def says_no_route(self) -> bool:
        """Whether it prints so, or returns what it returns from a dead end."""
        return self._denies_route or self.roots[-1].result in self._results_elsewhere

    @cached_property
    def gave_up(self) -> bool:
        """Whether it ended by itself with no route to show."""
        ended = all(call.result is not None and not call.raised for call in self.roots)
        # One that never came near the goal and prints "no route" has failed, whatever its result looks like.
        succeeded = any(map(self.succeeded, self.roots)) and (self.arrived or not self._denies_route)
        if not ended or self.outcome == "passed" or succeeded:
            return False
        # The last item of a list is where the search is if that is a path, but not if it is a queue.
        if self.outcome == "wrong" or ("[-1]" not in self.reading.row and not self.arrived):
            return True
        # Its results say nothing if nobody looks at them, or if True comes back from dead ends.
        is_used = any(call.result and not call.ignored for call in self.roots)
        return is_used and self._results_elsewhere - self._failures == set()

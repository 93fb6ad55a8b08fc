"""A recursive search as its calls and returns, so that the viewers can show the call stack."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit._util.text import printable
from mazekit.errors import MazeError, Suggestion
from mazekit.model.trace import Step, Trace

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_STEPS = 400_000  # of a built-in search whose stack is shown: each call is a Python object
MAX_WIDTH, SPARE_WIDTH = 72, 3  # characters in a line of the stack, and those for calls with longer numbers
# What the built-in depth-first search does, as the recursive function that it is equal to.
SEARCH = """\
def search(position):
    if position == goal:
        return True
    visited.add(position)
    for neighbour in open_neighbours(position):
        if neighbour not in visited:
            if search(neighbour):
                return True
    return False"""
ARRIVAL_LINE, CALL_LINE, SUCCESS_LINE, FAILURE_LINE = 3, 7, 8, 9


@dataclass(slots=True, eq=False, repr=False)
class Call:
    """One call of a function. A line is counted from 1, and is 0 where it is not known."""

    label: str  # the function's name and arguments
    caller: Call | None
    position: tuple[int, ...] = ()
    line: int = 0  # where the function begins
    call_line: int = 0  # where it was called
    return_line: int = 0
    result: str | None = None  # None if it never returned, and empty if the value is not known
    depth: int = 1
    hides_position: bool = False  # whether the label lacks it

    @property
    def text(self) -> str:
        return f"{self.label} at {self.position}" if self.hides_position else self.label

    @property
    def outcome(self) -> str:
        """How it ended, in words."""
        return self.result if self.result and self.raised else f"returns {self.result or ''}".strip()

    @property
    def raised(self) -> bool:
        return bool(self.result and self.result.startswith("raised "))

    def stack(self) -> Iterator[Call]:
        """This call, its caller, and so on outwards."""
        call: Call | None = self
        while call:
            yield call
            call = call.caller


class Event(NamedTuple):
    """A call begins or returns."""

    call: Call
    returns: bool


class Fault(NamedTuple):
    """When and where a bug shows, and its explanation."""

    time: int
    cell: int
    message: str


def events_of(calls: Sequence[Call]) -> list[Event]:
    """The events of calls that are listed in the order in which they began."""
    events: list[Event] = []
    top: Call | None = None
    for call in calls:
        while top and top is not call.caller:
            events.append(Event(top, True))
            top = top.caller
        events.append(Event(call, False))
        top = call
    # The stack is left as it stood when the program crashed or was stopped.
    while top and top.result is not None and not top.raised:
        events.append(Event(top, True))
        top = top.caller
    return events


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CallTrace(Trace):
    """A trace that is played an event at a time, with its call stack. Time 0 is before the first event."""

    events: Sequence[Event]
    times: NDArray[np.int32]  # at each time, how many of the trace's steps have been taken
    probes: NDArray[np.int32]  # at each time, a cell that is looked at and not entered, or 0
    source: str = ""
    output: str = ""
    fault: Fault | None = None

    @classmethod
    def of(cls, trace: Trace) -> CallTrace:
        """The calls that a recursive function would make to walk as a depth-first search did."""
        if isinstance(trace, CallTrace):
            return trace
        calls: list[Call] = []
        top: Call | None = None
        for step, position in zip(trace.steps.tolist(), map(tuple, trace.positions.tolist()), strict=True):
            if top and step == Step.BACKTRACK:
                top = top.caller
            else:
                depth = top.depth + 1 if top else 1
                top = Call(
                    f"search(position={position})", top, position, 1, CALL_LINE, FAILURE_LINE, "False", depth
                )
                calls.append(top)
        for call in top.stack() if top and trace.status == "solved" else ():
            call.result, call.return_line = "True", ARRIVAL_LINE if call is top else SUCCESS_LINE
        events = events_of(calls)
        times = np.minimum(np.arange(len(events) + 1, dtype=np.int32), len(trace))
        walk = trace.maze, trace.steps, trace.cells, trace.path, trace.status, trace.algorithm
        return cls(*walk, events=events, times=times, probes=np.zeros_like(times), source=SEARCH)

    def step_out(self, time: int) -> int:
        """The time at which the call that is running at this time returns, or else the last time."""
        if not time:
            return len(self.events)
        call, returns = self.events[min(time, len(self.events)) - 1]
        leaving = call.caller if returns else call
        later = range(time, len(self.events))
        return next((at + 1 for at in later if self.events[at].call is leaving), len(self.events))

    def stack_width(self) -> int:
        """The characters that a line of the stack needs, to judge by some calls from all over the search."""
        some = [call for call, _ in self.events[:: len(self.events) // 100 + 1]]
        widest = max(len(f"{_line(call)}  {call.outcome}") for call in some)
        return min(widest + SPARE_WIDTH, MAX_WIDTH)

    def stack_lines(self, time: int, height: int, width: int) -> list[str]:
        """The stack at some time as so many lines of text. It grows upwards, from a line that counts it."""
        if not time:
            return [""] * (height - 1) + ["call stack: empty"[:width]]
        top, returns = self.events[min(time, len(self.events)) - 1]
        lines = [_line(call)[:width] for call in islice(top.stack(), height - 1)]
        if lines and returns:
            outcome = f"  {printable(top.outcome)}"[:width]
            lines[0] = lines[0][: width - len(outcome)] + outcome
        return [""] * (height - 1 - len(lines)) + lines + [f"call stack: {top.depth:,} deep"[:width]]


def _line(call: Call) -> str:
    return f"{call.depth:>3}  {printable(call.text)}"


def has_stack(traces: Mapping[str, Trace]) -> bool:
    """Whether these are one search that a recursive function could have made: "dfs", or a `Mouse`'s."""
    trace, *others = traces.values()
    walks = trace.algorithm in ("dfs", "") and 0 < len(trace) <= MAX_STEPS and trace.steps[0] == Step.ADVANCE
    return not others and (walks or isinstance(trace, CallTrace))


def with_stack(traces: Mapping[str, Trace]) -> dict[str, Trace]:
    """The same search, with its calls."""
    if not has_stack(traces):
        problem = f"a call stack is shown for one depth-first search of up to {MAX_STEPS:,} steps"
        raise MazeError(problem, Suggestion(stack=False))
    return {name: CallTrace.of(trace) for name, trace in traces.items()}

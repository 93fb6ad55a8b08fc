"""`debug`: record a program's recursion, and name its bug.

`tracer` runs inside the program, `record` reads what it wrote, `positions` finds the search among the calls,
`search` says what it did, `findings` names its bug, and `playback` turns it into a trace for the viewers.
"""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazekit._util.text import count
from mazekit.errors import MazeError, Suggestion
from mazekit.judge import Judge
from mazekit.judge.tokens import ESCAPE_CODE
from mazekit.runner.assignment import Assignment, resolve_assignment
from mazekit.runner.cases import Case, Read, gather
from mazekit.runner.debug import tracer
from mazekit.runner.debug.findings import Finding, Kind, earliest_finding
from mazekit.runner.debug.playback import call_trace
from mazekit.runner.debug.positions import Reading, best_readings, locate
from mazekit.runner.debug.record import Record, RecordedCall, read_log, read_trace_lines
from mazekit.runner.debug.search import Search
from mazekit.runner.exit_status import Limits, ProcessResult, last_lines
from mazekit.runner.result import Run, judge_run
from mazekit.runner.running import Runner, start_runner

if TYPE_CHECKING:
    from mazekit._util.files import StrPath
    from mazekit.model.maze import Maze
    from mazekit.model.trace import Trace
    from mazekit.runner.program import Command

OUTPUT_LINES = 500  # that are kept, of each stream


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """What `debug` recorded of a program, and the bug that it found.

    Attributes
    ----------
    calls, depth : int
        How many calls the search made, and the most that were on the stack at once.
    finding : str or None
        The earliest of "through-wall", "off-grid", "revisits", "missed-move" and "result-lost".
    position : (row, col) or None
        Where the finding is.
    message : str
        The finding in words; or, if there is none, how the program ended.
    recorded : str
        The functions that were recorded, and the expressions that were taken for their position.
    output : str
        The last lines that the program printed, on both streams.
    run : Run
        The verdict on the program's answer, as `run` gives it.

    Examples
    --------
    >>> diagnosis = debug("sample:mouse", "python solver.py {}")  # doctest: +SKIP
    >>> diagnosis.finding, diagnosis.position  # doctest: +SKIP
    ('missed-move', (9, 26))
    """

    calls: int
    depth: int
    finding: Kind | None
    position: tuple[int, ...] | None
    message: str
    recorded: str
    output: str = field(repr=False)
    run: Run = field(repr=False)
    _search: Search = field(repr=False)
    _finding: Finding | None = field(repr=False)
    _source: str = field(repr=False)

    @cached_property
    def trace(self) -> Trace:
        """The search with its call stack, to `watch` or to `draw`."""
        status = f"The fault is {self.finding}." if self.finding else self.message
        return call_trace(self._search, self._finding, status, self._source, self.output)

    def summary(self) -> dict[str, Any]:
        """The result as plain data, as `--json` prints it.

        Returns
        -------
        dict
        """
        counts = {"calls": self.calls, "depth": self.depth}
        finding = {"finding": self.finding, "position": self.position, "message": self.message}
        return counts | finding | {"recorded": self.recorded, "outcome": self.run.outcome}


def debug(
    maze: Maze | StrPath,
    program: Command | None = None,
    *,
    function: str | Sequence[str] = (),
    position: str | None = None,
    typed: str | Sequence[str] | None = None,
    assignment: Assignment | StrPath | None = None,
    limits: Limits | None = None,
    read: Read | None = None,
) -> Diagnosis:
    """Run a recursive solver on a maze, record its calls, and look for a bug in them.

    A Python program needs no change. Any other prints `enter ROW COL` and `leave ROW COL` on standard error.

    Parameters
    ----------
    maze : Maze, str or path
        A maze on the square grid.
    program : str or sequence of str, optional
        The command. `{}` is the maze's file; without it, the maze goes to standard input.
        The default is the assignment's.
    function : str or sequence of str, optional
        The functions to record. The default is the one that recurses, or those that call one another.
    position : str, optional
        Python for the row and the column as each call begins, such as "y, x" or "divmod(index, width)".
    typed : str or sequence of str, optional
        Lines to type to the program, in which `{}` is the maze's file.
    assignment : Assignment, str or path, optional
        How the maze is read and passed, and the form of the answer.
    limits : Limits, optional
        The time, memory and output that the program may take.
    read : callable, optional
        Reads the maze's file, in place of the assignment's reading options.

    Returns
    -------
    Diagnosis

    Raises
    ------
    MazeError
        If no call was recorded, or it is unclear which function or which position is meant.

    Examples
    --------
    >>> diagnosis = debug("sample:mouse", "python solver.py {}")  # doctest: +SKIP
    >>> diagnosis.trace.draw("search.html")  # doctest: +SKIP
    """
    functions = _function_names(function)
    _check_expression(position)
    assignment = resolve_assignment(assignment, run=program, stdin=typed)
    with start_runner(assignment, workers=1) as runner:
        case, *others = gather(maze, read or assignment.read_maze, runner.folder, assignment)
        if others:
            raise MazeError("a program is debugged on one maze: name a file, and not a folder")
        if not case.maze.layout.on_grid:
            raise MazeError(f"the debugger cannot follow {case.maze.layout}: use a flat maze of squares")
        record, process = _record(runner, case, limits or assignment.limits, functions, position)
        run = judge_run(case, process, Judge(case.maze, assignment))
        chosen = bool(functions) or record.is_printed
        if not record.calls or (run.outcome == "crashed" and not chosen and not record.recursive_groups()):
            raise _nothing_recorded(run, functions)
        stated = None if record.is_printed else position
        search, finding = _examine(record, *best_readings(record, case.maze, chosen, bool(stated)), run)
        calls, reading = search.calls, search.reading
        source = _source(calls)
    message = finding.message if finding else _ending(search, run)
    if record.full:
        message += f" Recording stopped after {count(len(calls), 'call')}."
    names = ", ".join(dict.fromkeys(call.signature.name for call in calls))
    streams = [
        last_lines(ESCAPE_CODE.sub("", text), OUTPUT_LINES) for text in (process.stdout, process.stderr)
    ]
    return Diagnosis(
        calls=len(calls),
        depth=search.depth,
        finding=finding.kind if finding else None,
        position=finding.position if finding else None,
        message=message,
        recorded=f"{names} at ({stated if stated and reading.shift == (0, 0) else reading})",
        output="\n".join(filter(None, streams)),
        run=run,
        _search=search,
        _finding=finding,
        _source=source,
    )


def _record(
    runner: Runner, case: Case, limits: Limits, functions: list[str], position: str | None
) -> tuple[Record, ProcessResult]:
    """Run the program with the tracer on its PYTHONPATH. Its trace lines, if it prints any, come first."""
    (folder := runner.folder / "tracer").mkdir()
    shutil.copyfile(tracer.__file__, folder / "sitecustomize.py")
    package = str(Path(__file__).parents[2]) + os.sep
    environment = {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")])),
        tracer.SETTINGS: json.dumps({"functions": functions, "position": position, "package": package}),
    }
    process = runner.execute(case, limits, environment, whole_stderr=True)
    record, errors = read_trace_lines(process.errors.splitlines())
    if not record.calls:  # a launcher may be written in Python too, and each process has a log of its own
        record = max(map(read_log, folder.glob("*.log")), key=lambda log: len(log.calls), default=record)
    return record, replace(process, stderr="\n".join(errors))


def _function_names(function: str | Sequence[str]) -> list[str]:
    """A method may be named with its class, and several functions with commas."""
    names = (function if isinstance(function, str) else ",".join(function)).replace(",", " ").split()
    return [name.removesuffix("()").rpartition(".")[2] for name in names]


def _check_expression(position: str | None) -> None:
    try:
        compile(f"({position})", "position", "eval")
    except (SyntaxError, ValueError):
        problem = f'must be Python for the row and the column, such as "row, col", not {position!r}'
        raise MazeError(problem, parameter="position") from None


def _nothing_recorded(run: Run, functions: list[str]) -> MazeError:
    if run.outcome in ("crashed", "timed-out"):
        return MazeError(
            f"the program's search never began, as {run.reason}: {run.advice or 'fix that first'}"
        )
    if functions:
        return MazeError(
            f"names nothing that the program called: {', '.join(functions)}", parameter="function"
        )
    if run.stderr:
        return MazeError(f"no calls were recorded, and the program said: {last_lines(run.stderr, 1)}")
    return MazeError(
        "no calls were recorded: a Python program needs a function for its search, and any other program "
        "must print 'enter ROW COL' and 'leave ROW COL' on standard error"
    )


def _examine(
    record: Record, reading: Reading, swapped: Reading | None, run: Run
) -> tuple[Search, Finding | None]:
    """The search and its bug. If row and column fit either way round, the bug must not depend on which."""
    otherwise = swapped and earliest_finding(Search(swapped, locate(record, swapped), run))
    search = Search(reading, locate(record, reading), run)  # this comes last, as `locate` changes the calls
    finding = earliest_finding(search)
    in_doubt = (
        finding or run.outcome == "wrong" or (swapped and swapped.is_indexed and run.outcome != "passed")
    )
    if swapped and finding != otherwise and in_doubt:
        orders = (reading.row, reading.col), (reading.col, reading.row)
        raise MazeError(
            "on this maze the calls do not show which number is the row, and the finding depends on that",
            *(Suggestion(f"if {row} is the row", position=f"{row}, {col}") for row, col in orders),
        )
    return search, finding


def _source(calls: list[RecordedCall]) -> str:
    """The file that holds the search. The lines of calls in any other file are forgotten."""
    file = calls[0].signature.file
    for call in calls:
        if call.signature.file != file:
            call.line = call.call_line = call.return_line = 0
    return calls[0].signature.source


def _ending(search: Search, run: Run) -> str:
    """What to say when there is no finding."""
    reason = run.reason if run.reason.endswith((".", "?")) else f"{run.reason}."
    if run.outcome in ("crashed", "timed-out"):
        last = search.calls[-1]
        raised = f", which {last.result} on line {last.return_line}" if last.raised and not run.capped else ""
        advice = " It needs a deeper stack: in Python, call sys.setrecursionlimit." if run.overflowed else ""
        return f"The calls show no fault, but {reason} The last call was {last.text}{raised}.{advice}"
    if run.outcome == "wrong":
        first = search.calls[0].position
        hint = f" It began at {first}, and the start is {search.start}." if first != search.start else ""
        at_goal = next((call for call in search.calls if call.position in search.goals), None)
        if at_goal and at_goal.result and not any(map(search.succeeded, search.arrived)):
            hint += f" {at_goal.label} was at the goal, and returned {at_goal.result}."
        return f"The calls show no fault, but the answer that it printed is wrong: {reason}{hint}"
    return "The calls show no fault."

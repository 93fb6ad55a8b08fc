"""The caps on a program, and what the way that it ended says about it."""

from __future__ import annotations

import re
import signal
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import PureWindowsPath
from typing import Literal

from mazekit.errors import MazeError

Cap = Literal["time", "memory", "output", "files", "processes"]
Failure = Literal["crashed", "timed-out"]

MEGABYTE = 2**20
MAX_PROCESSES = 200  # no solver needs so many, and no machine minds them
MAX_STORED_MB = 512  # megabytes in a scratch folder
WINDOWS_FAULT = 0xC0000000  # from here up, an exit status is an exception that nothing handled
MAX_LINE_LENGTH = 200  # characters of one line that are worth showing
MAX_PERIOD, MIN_REPEATS = 100, 4  # lines of output that repeat, and how often, to show an endless loop
END_OF_INPUT = "EOFError", "NoSuchElementException: No line"
STACK_OVERFLOW = "RecursionError", "StackOverflow", "stack overflow", "call stack size", "SystemStackError"

SIGNALS = {
    "SIGSEGV": "a bad index or pointer, or recursion that overflowed the stack",
    "SIGABRT": "an uncaught exception, a failed assertion or a damaged heap",
    "SIGFPE": "a division by zero",
}
# A thread's death leaves the exit status at 0, and Java programs often search in one, for its larger stack.
DEAD_THREAD = re.compile(r'Exception in thread (?:"[^"\n]*" |.*\nTraceback.*\n(?: .*\n)*)(.+)')
# How each runtime reports an exception that nothing caught. The group is the line that names it.
UNCAUGHT = [
    re.compile(pattern, re.M)
    for pattern in (
        r'^  File ".*", line \d+.*\n(?: .*\n)*(\w.*)',  # Python
        r"^(\w*Error\b.*)\n    at (?s:.*)^Node\.js v",  # Node
        r"^(Node\.js v\d.*)",  # Node, where what was thrown is no Error
        r"^(terminate called .*(?:\n  what\(\).*)?)",  # C++
        r"(Assertion .* failed)",  # C
        r"ERROR: (AddressSanitizer: \S+)",
        r"^(thread .* panicked at .*)",  # Rust
        r"^((?:panic|fatal error): .*)(?s:.*)^goroutine ",  # Go
        r"^Unhandled [Ee]xception[.:]\s+(.*)",  # C#
        r"^\S+:\d+:in .*?: (.* \(\w+Error\))",  # Ruby
        r"(?:^|\d )(Segmentation fault|Aborted|Floating point exception)(?:$|  | \(core|: \d)",  # a shell
    )
]


@dataclass(frozen=True)
class Limits:
    """The limits on one run of a program.

    Parameters
    ----------
    seconds : float
        Time, by the clock.
    memory : float
        Megabytes in use, with those of the processes that it starts.
    output : float
        Megabytes printed.

    Raises
    ------
    MazeError
        If a limit is not a positive number.

    Examples
    --------
    >>> Limits(seconds=2)
    Limits(seconds=2, memory=1024, output=64)
    """

    seconds: float = 10
    memory: float = 1024
    output: float = 64

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if not (isinstance(value, int | float) and 0 < value < float("inf")):
                raise MazeError(f"the limit on {name} must be a positive number, not {value!r}")


@dataclass(frozen=True)
class ProcessResult:
    """What a process printed, and how it ended. A negative `status` is a signal; None, that we ended it."""

    stdout: str
    stderr: str
    status: int | None
    seconds: float
    cap: Cap | None  # the one that it was stopped for
    limits: Limits

    def failure(self) -> tuple[Failure, str] | None:
        """Why its answer does not count, if it does not. A status alone is no crash: 1 may mean no route."""
        if self.cap:
            return self._capped(self.cap)
        status = self.status or 0
        exception = self.exception
        if status < 0:
            name = next((each.name for each in signal.Signals if each == -status), f"signal {-status}")
            cause = exception or SIGNALS.get(name)
            return "crashed", f"it was killed by {name}: {cause}" if cause else f"it was killed by {name}"
        if status >= WINDOWS_FAULT:
            return "crashed", f"Windows ended it with the exception {status:#X}"
        return ("crashed", f"it died of {exception}") if exception else None

    @property
    def exception(self) -> str | None:
        """The line that names an exception that nothing caught."""
        patterns = [*UNCAUGHT, DEAD_THREAD] if self.status else [DEAD_THREAD]
        return _last_match(patterns, self.stderr) if self.stderr else None

    @property
    def wanted_input(self) -> bool:
        """Whether it died of asking for a line when there was none left."""
        return not self.cap and any(sign in (self.exception or "") for sign in END_OF_INPUT)

    @property
    def overflowed(self) -> bool:
        """Whether it died as a program does whose stack is full. In C, a bad pointer looks the same."""
        cause = self.exception or ""
        return self.status == -signal.SIGSEGV or any(
            sign in cause for sign in (*STACK_OVERFLOW, "Segmentation")
        )

    @property
    def errors(self) -> str:
        """Standard error, without Java's remark on the options that it was given."""
        before, found, after = self.stderr.partition("Picked up JAVA_TOOL_OPTIONS")
        return before + after.partition("\n")[2] if found else before

    def _location(self) -> str:
        """Where an endless program was, by the traceback of its interruption or by what it kept printing."""
        frames = re.findall(r'(?m)^  File "([^"<]*)", line (\d+)', self.stderr[-100 * MAX_LINE_LENGTH :])
        own = [(file, line) for file, line in frames if "lib/python" not in file]
        place = f", at line {own[-1][1]} of {PureWindowsPath(own[-1][0]).name}" if own else ""
        if lap := repeating_lines(self.stdout):
            place += f", and kept printing {' / '.join(lap)[:MAX_LINE_LENGTH]!r}"
        return place

    def _capped(self, cap: Cap) -> tuple[Failure, str]:
        limits, where = self.limits, self._location()
        # An endless loop is one bug, whether or not it prints as it goes.
        failures: dict[Cap, tuple[Failure, str]] = {
            "time": ("timed-out", f"it was still running after {limits.seconds:g} s{where}"),
            "output": ("timed-out", f"it was stopped when its output passed {limits.output:g} MB{where}"),
            "files": ("timed-out", f"it was stopped when its files passed {MAX_STORED_MB} MB"),
            "memory": ("crashed", f"it was stopped when its memory passed {limits.memory:g} MB"),
            "processes": ("crashed", f"it was stopped when it had over {MAX_PROCESSES} processes"),
        }
        return failures[cap]


def repeating_lines(text: str) -> list[str]:
    """The fewest lines that the end of a text repeats, or none.

    >>> repeating_lines("start\\n" + "a\\nb\\n" * 9)
    ['a', 'b']
    """
    lines = text[-1000 * MAX_LINE_LENGTH :].split("\n")[:-1]  # the last may be cut short
    for length in range(1, MAX_PERIOD):
        lap = lines[-length:]
        if "".join(lap).strip() and lines[-length * MIN_REPEATS :] == lap * MIN_REPEATS:
            return lap
    return []


def last_lines(text: str, count: int) -> str:
    """The end of a text, with long lines cut and repeated ones counted.

    >>> print(last_lines("begin\\n" + "again\\n" * 500, 5))
    begin
    again  [500 times]
    """
    lines = []
    for line, repeats in groupby(text[-1000 * MAX_LINE_LENGTH :].rstrip().splitlines()):
        times = len(list(repeats))
        shown = line if len(line) <= MAX_LINE_LENGTH else line[:MAX_LINE_LENGTH] + "..."
        # Up to three equal lines may be the rows of a maze.
        lines += [shown] * times if times <= 3 else [f"{shown}  [{times} times]"]
    return "\n".join(lines[-count:]).expandtabs(4)


def _last_match(patterns: list[re.Pattern[str]], text: str) -> str | None:
    """The last thing found by the first of these patterns that finds any."""
    text = "\n".join(line[:MAX_LINE_LENGTH] for line in text.splitlines())  # keeps the search linear
    for pattern in patterns:
        if matches := list(pattern.finditer(text)):
            return " ".join(matches[-1][1].split())
    return None

"""The calls that a program made: from the tracer's log, or from the lines that the program printed."""

from __future__ import annotations

import json
import linecache
import mmap
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from mazekit.errors import MazeError
from mazekit.runner.debug.tracer import MAX_CALLS
from mazekit.viewers.stack import Call

RESULTS = {"true": "True", "1": "True", "false": "False", "0": "False"}  # as other languages print them


@dataclass(eq=False)
class Signature:
    """A function, and the expressions whose values were recorded at some of its calls."""

    name: str
    expressions: list[str]
    file: str = ""
    line: int = 0
    mentions: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.function = self.file, self.line, self.name

    @cached_property
    def source(self) -> str:
        """The text of its file."""
        return "".join(linecache.updatecache(self.file)).rstrip()


PRINTED = Signature("search", ["ROW", "COL"])


@dataclass(slots=True, eq=False, repr=False)
class RecordedCall(Call):
    signature: Signature = PRINTED
    numbers: str = ""  # the values of the signature's expressions
    ignored: bool = False  # whether the caller makes no use of the result; known for outermost calls only


@dataclass
class Record:
    """Calls in the order in which they began. It is `full` if the program made more than were recorded."""

    calls: list[RecordedCall] = field(default_factory=list)
    full: bool = False

    @property
    def is_printed(self) -> bool:
        """Whether it comes from trace lines."""
        return bool(self.calls) and self.calls[0].signature is PRINTED

    def recursive_groups(self) -> list[set[Signature]]:
        """Each set of functions that call one another, or that would in another run."""
        signatures = list({call.signature: None for call in self.calls})
        number = {function: at for at, function in enumerate({each.function: None for each in signatures})}
        reaches = np.zeros((len(number), len(number)), bool)
        made = {(c.caller.signature, c.signature) for c in self.calls if isinstance(c.caller, RecordedCall)}
        named = {(one, other) for one in signatures for other in signatures if other.name in one.mentions}
        for caller, callee in made | named:
            reaches[number[caller.function], number[callee.function]] = True
        for via in range(len(number)):  # Warshall's transitive closure
            reaches |= np.outer(reaches[:, via], reaches[via])
        groups = dict.fromkeys(tuple(row) for row in reaches & reaches.T if row.any())
        return [{each for each in signatures if group[number[each.function]]} for group in groups]


def read_log(path: Path) -> Record:
    """What the tracer wrote. A process that was killed may have left half a line, which is dropped."""
    record = Record()
    signatures: dict[str, Signature] = {}
    calls: dict[str, RecordedCall] = {}
    with suppress(ValueError, KeyError):
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as log:
            *lines, _ = log[: log.find(b"\0")].decode(errors="replace").split("\n")  # zeros fill the rest
        for entry in lines:
            match entry.split("\t"):
                case "call", number, key, caller, line, label, numbers:
                    signature = signatures[key]
                    calls[number] = call = RecordedCall(
                        label, calls.get(caller), (), signature.line, int(line)
                    )
                    call.signature, call.numbers = signature, numbers
                case "return", number, line, result:
                    calls[number].return_line, calls[number].result = int(line), result
                case "ignored", number:
                    calls[number].ignored = True
                case "signature", text:
                    key, description = json.loads(text)
                    signatures[str(key)] = Signature(**description)
                case ["full"]:
                    record.full = True
    record.calls = list(calls.values())
    return record


def read_trace_lines(lines: Iterable[str]) -> tuple[Record, list[str]]:
    """The calls that `enter ROW COL` and `leave ROW COL [RESULT]` tell of, and all the other lines."""
    record, others = Record(), []
    top: Call | None = None
    for line in lines:
        words = line.split()
        if not _is_trace_line(words):
            others.append(line)
            continue
        word, row, col, *result = words
        record.full |= word == "enter" and len(record.calls) == MAX_CALLS
        if record.full:
            continue
        if word == "enter":
            top = RecordedCall(f"search({row}, {col})", top, numbers=f"{row} {col}", ignored=True)
            record.calls.append(top)
        elif isinstance(top, RecordedCall) and top.numbers == f"{row} {col}":
            top.result = RESULTS.get(result[0].lower(), result[0]) if result else ""
            top.ignored, top = not result, top.caller
        else:
            cause = f"{top.label} has not left" if top else "no call is in progress"
            raise MazeError(
                f"the program printed 'leave {row} {col}' while {cause}: "
                "print one 'enter' line as each call begins, and one 'leave' line before every return"
            )
    return record, others


def _is_trace_line(words: list[str]) -> bool:
    numbers = [word.removeprefix("-") for word in words[1:3]]
    return len(words) in (3, 4) and words[0] in ("enter", "leave") and all(map(str.isdecimal, numbers))

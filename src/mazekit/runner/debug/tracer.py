"""Records the calls of a Python program, from inside it.

This file is copied to a folder on the program's PYTHONPATH as `sitecustomize.py`, which Python imports when
it starts. So it uses only the standard library, and must run on the student's version of Python.

Which function is the search is not known yet, so every function of the program is recorded, with all the
numbers that might be a position. The log is a memory-mapped file, which survives any kind of crash. Each line
is one of these, with tabs between the fields:

    signature  JSON
    call       number  signature  caller's number  caller's line  label  numbers
    ignored    number                    (the caller makes no use of what this call returns)
    return     number  line  result
    full
"""

from __future__ import annotations

import dis
import json
import mmap
import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from itertools import islice
from numbers import Integral, Number
from pathlib import Path
from types import CodeType, FrameType, TracebackType
from typing import Any

MAX_CALLS = 200_000  # of the functions that recurse
TRIAL_CALLS = 2_000  # a function that has not recursed after so many is a helper, and is no longer recorded
LOG_BYTES = 64 * 2**20
MAX_NUMBERS = 20  # that are taken from one argument
SHORT = 3  # items in a tuple that may be a position, and is shown whole
TRACER_FRAMES = 10  # of the recursion limit, which the tracer's own calls may take
SUSPENDS = 0x20 | 0x80 | 0x200  # the flags of a generator's and a coroutine's code
LIBRARIES = str(Path(os.__file__).parent) + os.sep, "<frozen"
SETTINGS = "MAZEKIT_DEBUG"  # the environment variable that holds the arguments of `Tracer`


def brief(value: Any, nested: bool = False) -> str:
    """A value in a few characters. It never calls the program's own `__repr__`, which may be slow or wrong.

    >>> brief((True, [(0, 0), (0, 1)])), brief([1, 2, 3, 4])
    ('(True, <list>)', '<list of 4>')
    """
    kind = type(value)
    if value is None or kind is bool or kind is int:
        return repr(value)
    if isinstance(value, Enum):
        return str(value.name)
    if isinstance(value, str):
        return repr(value[:20])
    if isinstance(value, Number) or kind.__name__ in ("bool", "bool_"):  # the last two are NumPy's
        return str(value)
    if nested or not isinstance(value, (tuple, list, set, dict, deque)):
        return f"<{kind.__name__}>"
    if len(value) <= SHORT and (isinstance(value, tuple) or all(type(item) is int for item in value)):
        return ("(%s)" if isinstance(value, tuple) else "[%s]") % ", ".join(brief(x, True) for x in value)
    return f"<{kind.__name__} of {len(value)}>"


def numbers_in(expression: str, value: Any, levels: int = 3) -> Iterator[str]:
    """An expression for each whole number in a value that might be a row or a column.

    >>> list(numbers_in("path", [(0, 0), (0, 1)]))
    ['path[-1][0]', 'path[-1][1]']
    """
    if isinstance(value, Integral):
        yield from [] if isinstance(value, bool) else [expression]
    elif levels:
        for suffix, part in _parts(value):
            yield from numbers_in(expression + suffix, part, levels - 1)


def _parts(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, dict):
        return [(f"[{key!r}]", value[key]) for key in islice(value, MAX_NUMBERS) if type(key) is str]
    is_vector = type(value).__name__ == "ndarray" and value.ndim == 1
    if is_vector or (isinstance(value, (tuple, list)) and not hasattr(value, "_fields")):
        if len(value) and not any(isinstance(item, Integral) for item in (value[0], value[-1])):
            return [("[-1]", value[-1])]  # a path, whose end is the position
        return [(f"[{at}]", item) for at, item in enumerate(value)] if len(value) <= SHORT else []
    names = ["position"]  # a property of mazekit's own Mouse
    for listing in "_fields", "__slots__", "__dict__":
        names += getattr(value, listing, ())
    return [(f".{name}", getattr(value, name, None)) for name in dict.fromkeys(names) if name.isidentifier()]


@lru_cache(None)
def _ignores_result(code: CodeType, offset: int) -> bool:
    following = (each.opname for each in dis.get_instructions(code) if each.offset > offset)
    return next(following, "") == "POP_TOP"


class Signature:
    """How to read the calls of one function that have arguments of the same types."""

    def __init__(self, tracer: Tracer, frame: FrameType, expressions: list[str]) -> None:
        code, values = frame.f_code, frame.f_locals
        self.number, self.expressions = tracer.new_number(), expressions
        shown = {name: _is_short(values.get(name)) for name in _parameters(code) if name != "self"}
        arguments = ", ".join(f"{name}=%s" if short else name for name, short in shown.items())
        self.template = f"{code.co_name}({arguments})\t" + " ".join(["%d"] * len(expressions))
        parts = [name if type(values[name]) is int else f"__brief__({name})" for name in shown if shown[name]]
        parts += expressions
        self.reader = compile("(" + "".join(f"{part}, " for part in parts) + ")", "<position>", "eval")
        description = {
            "name": code.co_name,
            "file": str(Path(code.co_filename).absolute()),
            "line": code.co_firstlineno,
            "mentions": sorted(_mentions(code)),
            "expressions": expressions,
        }
        tracer.write(f"signature\t{json.dumps([self.number, description])}\n")

    def read(self, frame: FrameType, values: Any) -> str:
        parts: tuple[Any, ...] = eval(self.reader, frame.f_globals, {"__brief__": brief, **values})
        return self.template % parts


def _parameters(code: CodeType) -> tuple[str, ...]:
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]


def _is_short(value: Any) -> bool:
    return not brief(value).startswith(("<", "[]", "(<"))


def _mentions(code: CodeType) -> set[str]:
    """The names that a function uses, which tell that it can recurse even in a run where it does not."""
    inner = [_mentions(each) for each in code.co_consts if isinstance(each, CodeType)]
    return set(code.co_names + code.co_freevars).union(*inner)


def _is_number(expression: str, frame: FrameType) -> bool:
    with suppress(Exception):
        return isinstance(eval(expression, frame.f_globals, frame.f_locals), Integral)
    return False


class Function:
    """A function of the program."""

    def __init__(self, code: CodeType, bit: int, chosen: bool) -> None:
        self.parameters, self.bit = _parameters(code), bit
        self.kept = chosen  # whether it is recorded past its trial
        self.calls = 0
        self.signatures: dict[tuple[Any, ...], Signature] = {}


class Activation:
    """A call in progress. It is its frame's trace function, so the calls that it makes can find it."""

    __slots__ = "error", "functions", "number", "tracer"

    def __init__(self, tracer: Tracer, number: int, functions: int) -> None:
        self.tracer, self.number, self.error = tracer, number, ""
        self.functions = functions  # a bit for each function on the stack

    def __call__(self, frame: FrameType, event: str, value: Any) -> Activation:
        code = frame.f_code
        if event == "exception":
            self.error = value[0].__name__
        elif event == "return":
            opcode = code.co_code[frame.f_lasti] if self.error or code.co_flags & SUSPENDS else None
            interrupted = opcode is not None and not dis.opname[opcode].startswith("RETURN")
            if code.co_flags & SUSPENDS and (interrupted or value is None):
                result = ""  # a generator "returns" at each yield, and need not have a result
            elif interrupted:
                result = f"raised {self.error}"
            else:
                result = brief(value)
            self.tracer.write(f"return\t{self.number}\t{frame.f_lineno or 0}\t{result}\n")
        return self


class Tracer:
    """The trace function. `functions` and `position` are the user's choices, and may be empty."""

    def __init__(self, functions: list[str], position: str, package: str) -> None:
        self.chosen, self.position, self.libraries = functions, position, (*LIBRARIES, package, __file__)
        self.functions: dict[int, Function | None] = {}  # by the id of the code, which is quicker to hash
        self.codes: list[CodeType] = []  # keeps those ids from being used again
        self.numbers = self.calls = 0
        with Path(__file__).with_name(f"{os.getpid()}.log").open("w+b") as file:
            file.truncate(LOG_BYTES)
            self.log = mmap.mmap(file.fileno(), LOG_BYTES)

    def new_number(self) -> int:
        self.numbers += 1
        return self.numbers

    def write(self, line: str) -> None:
        data = line.encode(errors="replace")
        if self.calls > MAX_CALLS or self.log.tell() + len(data) > LOG_BYTES - len("full\n"):
            self.log[self.log.tell() : self.log.tell() + len("full\n")] = b"full\n"
            self.calls = MAX_CALLS + 1
            sys.settrace(None)
        else:
            self.log.write(data)

    def on_call(self, frame: FrameType, _event: str, _value: Any) -> Any:
        try:
            function = self.functions[id(frame.f_code)]
        except KeyError:
            function = self.functions[id(frame.f_code)] = self._meet(frame.f_code)
        if function is None or (function.calls > TRIAL_CALLS and not function.kept):
            return None
        return frame.f_trace or self._enter(frame, function)  # a generator that resumes has its own already

    def _meet(self, code: CodeType) -> Function | None:
        self.codes.append(code)
        name, file = code.co_name, code.co_filename
        if self.chosen:
            wanted = name in self.chosen
        else:
            wanted = name in ("<lambda>", "__call__") or not name.startswith(("<", "__")) or _is_private(name)
        if not wanted or file.startswith(self.libraries) or "-packages" + os.sep in file:
            return None
        return Function(code, 1 << sum(map(bool, self.functions.values())), bool(self.chosen))

    def _enter(self, frame: FrameType, function: Function) -> Activation:
        frame.f_trace_lines = False
        above = frame.f_back
        while above and type(above.f_trace) is not Activation:
            if function.kept and (helper := self.functions.get(id(above.f_code))):
                helper.calls = 0  # it leads to the recursion after all
            above = above.f_back
        caller: Any = above.f_trace if above else Activation(self, 0, 0)
        outermost = not caller.functions & function.bit
        function.kept |= not outermost
        function.calls += 1
        self.calls += function.kept
        signature, text = self._read(frame, function)
        number, site = self.new_number(), above or frame.f_back or frame
        self.write(f"call\t{number}\t{signature.number}\t{caller.number}\t{site.f_lineno or 0}\t{text}\n")
        if outermost and frame.f_back and _ignores_result(frame.f_back.f_code, frame.f_back.f_lasti):
            self.write(f"ignored\t{number}\n")
        return Activation(self, number, caller.functions | function.bit)

    def _read(self, frame: FrameType, function: Function) -> tuple[Signature, str]:
        values, signatures = frame.f_locals, function.signatures
        # The first call is apart, as its arguments are often still empty.
        key = (function.calls == 1, *map(type, map(values.get, function.parameters)))
        if key not in signatures:
            signatures[key] = Signature(self, frame, self._expressions(frame, function))
        with suppress(Exception):
            return signatures[key], signatures[key].read(frame, values)
        # The program's data has changed its shape. A guess is dropped for good, but not the user's choice.
        working = [each for each in signatures[key].expressions if _is_number(each, frame)]
        signature = Signature(self, frame, working)
        signatures[key] = signatures[key] if self.position else signature
        return signature, signature.read(frame, values)

    def _expressions(self, frame: FrameType, function: Function) -> list[str]:
        found = [f"({self.position})[0]", f"({self.position})[1]"] if self.position else []
        for name in () if self.position else function.parameters:
            with suppress(Exception):  # the program's own properties may raise anything
                found += islice(numbers_in(name, frame.f_locals.get(name)), MAX_NUMBERS)
        return [each for each in found if _is_number(each, frame)]


def _is_private(name: str) -> bool:
    return name.startswith("__") and not name.endswith("__")


def _report(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    """Print a traceback without the tracer's frames, in which a RecursionError or an interrupt may land."""
    earlier = error.__context__.__traceback__ if error.__context__ else None
    if earlier and earlier.tb_frame.f_code.co_filename == __file__:
        error.__context__ = None
    entry = traceback
    while entry and entry.tb_next:
        if entry.tb_next.tb_frame.f_code.co_filename == __file__:
            entry.tb_next = None
        entry = entry.tb_next
    sys.__excepthook__(kind, error.with_traceback(traceback), traceback)


if __name__ == "sitecustomize":
    _tracer = Tracer(**json.loads(os.environ[SETTINGS]))
    sys.excepthook = _report
    sys.setrecursionlimit(sys.getrecursionlimit() + TRACER_FRAMES)
    threading.settrace(_tracer.on_call)
    sys.settrace(_tracer.on_call)

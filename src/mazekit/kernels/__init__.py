"""The hot loops: Python files that Cython compiles, and that also run as they are.

Flat buffers and numbers go in and out. Bounds checks are off, so callers validate every index first.
"""

from collections.abc import Callable
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")

LONG_BUFFER = 1 << 23  # bytes; a smaller buffer keeps no linear kernel busy for long


def compiled() -> bool:
    """Whether every kernel was built."""
    sources = Path(__file__).parent.glob("[!_]*.py")
    return all(any(source.with_suffix(end).exists() for end in EXTENSION_SUFFIXES) for source in sources)


def check_signals() -> None:
    """Let Ctrl-C through. Python acts on a signal when it enters a function, even an empty one."""


def call(kernel: Callable[..., T], *arguments: Any, long: bool = False) -> T:
    """Run a kernel on C-contiguous arrays, each flattened, so that Ctrl-C still works.

    Memoryviews give uncompiled kernels plain ints in place of NumPy's wrapping ones. Python acts on
    a signal only between bytecodes of the main thread, so a large or `long` job gets its own thread.
    """
    flat = list(arguments)
    for place, argument in enumerate(arguments):
        if type(argument) is np.ndarray:
            flat[place] = argument.reshape(-1).data
            long = long or argument.nbytes > LONG_BUFFER
    if not long:
        return kernel(*flat)

    from concurrent.futures import Future
    from threading import Thread

    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(kernel(*flat))
        except Exception as error:
            outcome.set_exception(error)

    thread = Thread(target=work, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)  # on Windows an untimed wait ignores Ctrl-C
    return outcome.result()

"""Ending by an exception, so that drafts are removed, workers stopped and the terminal restored."""

import signal
import sys
from typing import Any

TERMINATION_SIGNALS = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]
SIGNALLED = 128  # the exit status is this and the signal's number, as in a shell


def exit_on_termination() -> dict[signal.Signals, Any]:
    """Raise `SystemExit` at each such signal that has no handler yet, and return what they had before."""
    unhandled = [each for each in TERMINATION_SIGNALS if signal.getsignal(each) == signal.SIG_DFL]
    return {each: signal.signal(each, lambda number, _: sys.exit(SIGNALLED + number)) for each in unhandled}

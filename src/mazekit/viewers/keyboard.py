"""Keys from the terminal, as they are pressed, even when standard input is a pipe.

readchar cannot wait for a limited time, and neither it nor blessed hears keys while the maze is piped in.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Keys = Callable[[float], list[str]]  # waits up to so many seconds, and gives the names of those pressed

NAMES = {"\r": "enter", "\n": "enter", "\x1b": "escape"}

if sys.platform == "win32":
    import msvcrt

    PREFIXES = "\0\xe0"  # either comes before the letter of a special key
    SPECIAL = {"H": "up", "P": "down", "M": "right", "K": "left", "G": "home", "O": "end"}
    SPECIAL |= {"I": "page up", "Q": "page down"}

    def _name(key: str) -> str:
        if key in PREFIXES:
            return SPECIAL.get(msvcrt.getwch(), "")
        return NAMES.get(key, key.lower())

    @contextmanager
    def keyboard() -> Iterator[Keys]:
        def pressed(seconds: float) -> list[str]:
            time.sleep(seconds)
            keys = []
            while msvcrt.kbhit():
                keys.append(_name(msvcrt.getwch()))
            return keys

        os.system("")  # as a side effect, this makes an old console obey escape codes
        yield pressed

else:
    import re
    import select
    import signal
    import termios
    import threading
    import tty

    KEY = re.compile(r"\x1b[\[O][\d;]*.|[\s\S]")
    # What follows the escape and its bracket. xterm sends letters for Home and End; tmux and rxvt, numbers.
    SPECIAL = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
    SPECIAL |= {"1~": "home", "4~": "end", "7~": "home", "8~": "end", "5~": "page up", "6~": "page down"}
    CTRL_Z = "\x1a"

    def _name(key: str) -> str:
        if len(key) > 1:
            return SPECIAL.get(key[2:] if key.endswith("~") else key[-1], "")
        return "suspend" if key == CTRL_Z else NAMES.get(key, key.lower())

    @contextmanager
    def keyboard() -> Iterator[Keys]:
        """Ctrl-Z arrives as the key "suspend", so that a viewer can clean up before the shell takes over."""
        terminal = 0 if os.isatty(0) else sys.stdout.fileno()  # a terminal is open both ways
        settings = termios.tcgetattr(terminal)

        def pressed(seconds: float) -> list[str]:
            typed = os.read(terminal, 4096) if select.select([terminal], [], [], seconds)[0] else b""
            keys = [_name(key) for key in KEY.findall(typed.decode(errors="replace"))]
            return ["suspend"] if stopped.is_set() else keys

        with _catching(signal.SIGTSTP) as stopped:
            try:
                tty.setcbreak(terminal, termios.TCSANOW)
                live = termios.tcgetattr(terminal)
                live[tty.CC][termios.VSUSP] = os.fpathconf(terminal, "PC_VDISABLE")
                termios.tcsetattr(terminal, termios.TCSANOW, live)
                yield pressed
            finally:
                termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)

    @contextmanager
    def _catching(number: int) -> Iterator[threading.Event]:
        """An event that a signal sets, in place of its usual effect. Only the main thread gets signals."""
        event = threading.Event()
        if threading.current_thread() is not threading.main_thread():
            yield event
            return
        usual = signal.signal(number, lambda *_: event.set())
        try:
            yield event
        finally:
            signal.signal(number, usual)

"""Keys from the terminal, as they are pressed, even when standard input is a pipe."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Keys = Callable[[float], list[str]]  # waits up to so many seconds, and gives the names of those pressed

NAMES = {"\r": "enter", "\n": "enter", "\x1b": "escape"}
ARROWS = "up", "down", "right", "left", "home", "end"

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def keyboard() -> Iterator[Keys]:
        def pressed(seconds: float) -> list[str]:
            time.sleep(seconds)
            keys = []
            while msvcrt.kbhit():
                key = msvcrt.getwch()
                special = (
                    dict(zip("HPMKGO", ARROWS, strict=True)).get(msvcrt.getwch(), "")
                    if key in "\0\xe0"
                    else None
                )
                keys.append(NAMES.get(key, key.lower()) if special is None else special)
            return keys

        os.system("")  # as a side effect, this makes an old console obey escape codes
        yield pressed

else:
    import select
    import termios
    import tty

    @contextmanager
    def keyboard() -> Iterator[Keys]:
        arrows = dict(zip("ABCDHF", ARROWS, strict=True))
        terminal = 0 if os.isatty(0) else sys.stdout.fileno()  # a terminal is open both ways
        settings = termios.tcgetattr(terminal)

        def pressed(seconds: float) -> list[str]:
            typed = os.read(terminal, 4096) if select.select([terminal], [], [], seconds)[0] else b""
            keys = re.findall(r"\x1b[\[O][\d;]*.|[\s\S]", typed.decode(errors="replace"))
            return [arrows.get(key[-1], "") if len(key) > 1 else NAMES.get(key, key.lower()) for key in keys]

        try:
            tty.setcbreak(terminal, termios.TCSANOW)
            yield pressed
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)

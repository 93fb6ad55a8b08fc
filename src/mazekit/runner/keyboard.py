"""Lines that are typed to a program, one at a time.

A program with two readers, such as two Java Scanners, loses every line that the first one finds waiting.
"""

from __future__ import annotations

import os
import select
from collections import deque
from collections.abc import Iterable

from mazekit.errors import MazeError

MAX_LINE_LENGTH = 4096  # bytes, as on a terminal; any pipe holds that much


class Keyboard:
    """A pipe for a program's standard input. It is closed after the last line."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = deque(os.fsencode(line + "\n") for line in lines)
        if max(map(len, self.lines)) > MAX_LINE_LENGTH:
            raise MazeError(f"a typed line may have at most {MAX_LINE_LENGTH} bytes: put more in a file")
        self.reader, self._writer = map(os.fdopen, os.pipe(), ("rb", "wb"), (0, 0))
        self.type_line()

    def type_line(self) -> None:
        self._writer.write(self.lines.popleft())
        if not self.lines:
            self._writer.close()

    def all_is_read(self) -> bool:
        """Whether the program has taken all that was typed. Windows cannot tell."""
        return os.name == "nt" or not select.select([self.reader], [], [], 0)[0]

    def close(self) -> None:
        self.reader.close()
        self._writer.close()

"""For the mouse's maze: the cells inside a frame of | and -, which is wall."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.symbols import SymbolGrid
from mazekit.formats.text.lines import Lines

if TYPE_CHECKING:
    from numpy.typing import NDArray

BLOCKS = "Xx#*█"


def is_framed(page: Lines) -> bool:
    """Whether the lines at the edge are a frame round cells, and not the outer wall of a line drawing."""
    top, *rows = page.sample() or [""]
    if len(rows) < 2 or set(top.strip().strip("+")) != {"-"} or not rows[0].lstrip().startswith("|"):
        return False
    inside = "".join(row.strip()[1:-1] for row in rows[:-1])
    has_blocks = any(wall in inside for wall in BLOCKS)
    posts = any(row.lstrip().startswith("+") for row in rows[:-1])
    return not posts and (has_blocks or not ("+" in top or "|" in inside or "-" in inside))


def inside_frame(page: Lines, wall: str | None) -> SymbolGrid:
    """
    The cells, with the symbol of the walls inside in place of the frame.

    >>> inside_frame(Lines.of(" --- \\n|S X|\\n|X F|\\n -----"), None).symbols.tobytes()
    b'XXXXXXS XXXX FXXXXXX'
    """
    rows = page.where(str.strip)
    if rows.lines[-1].strip(" \t-+"):
        raise MazeError("the frame's bottom line of dashes should follow: add it", line=rows.numbers[-1])
    indent = rows[1:-1].indent()
    rows = rows[1:-1].edited(str.strip)
    rows.check_spaces()
    width = rows.check_widths()
    for number, line in rows:
        if not (width > 2 and line[0] == line[-1] == "|"):
            raise MazeError("it should have cells between two | of the frame: fix it", line=number)
    wall = (
        (wall or "")
        + "".join(symbol for symbol in BLOCKS + "1" if any(symbol in line for line in rows.lines))
        + "X"
    )
    cells = Lines(
        [wall[0] * width, *(wall[0] + line[1:-1] + wall[0] for line in rows.lines), wall[0] * width], []
    )
    numbers = [rows.numbers[0] - 1, *rows.numbers, rows.numbers[-1] + 1]
    return SymbolGrid(
        cells.symbols(width), "mouse", numbers, range(indent + 1, indent + width + 1), as_saved=True
    )


def framed(symbols: NDArray[Any]) -> NDArray[Any]:
    """A grid with a frame in place of its outer cells."""
    whole = np.pad(symbols[1:-1, 1:-1], 1, constant_values=ord("|"))
    whole[[0, -1]] = ord("-")
    whole[:: len(whole) - 1, :: whole.shape[1] - 1] = ord(" ")
    return whole

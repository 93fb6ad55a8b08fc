"""42 School's rooms: a hexadecimal digit for each, then the start and the goal as x,y, and a route."""

from __future__ import annotations

import numpy as np

from mazekit.errors import MazeError, NoMaze
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.endpoints import Ends
from mazekit.formats.sides import SIDES, from_bits, packed
from mazekit.formats.signatures import POINT, hex42_ends
from mazekit.formats.symbols import SymbolGrid
from mazekit.formats.text.lines import Lines, unquoted
from mazekit.formats.text_writers import joined
from mazekit.model.cells import require_ends
from mazekit.model.maze import Maze

DIGITS = b"0123456789ABCDEF"
VALUES = np.array([DIGITS.find(code) for code in range(128)], np.int8)  # -1 for any other character


def read(page: Lines, _: Request) -> Draft:
    page = page.edited(unquoted).where(bool)
    if not (split := hex42_ends(page.lines)):
        raise MazeError("the rows of digits should be followed by the start and the goal, as x,y: add them")
    above = page[:split].edited(str.upper)
    rows = above.trimmed(lambda line: _is_row(line, len(above.lines[-1])))
    if not rows:
        raise NoMaze("it has two positions, but no rows of rooms above them: give a file that holds a maze")
    width = rows.check_widths(unit="rooms")
    grid = SymbolGrid(rows.symbols(width), "hex42", rows.numbers, range(1, width + 1))
    bits = VALUES.take(grid.symbols, mode="clip")
    grid.refuse(bits < 0, "is no hexadecimal digit: fix it")
    draft = from_bits("hex42", bits.view(np.uint8))
    points = (POINT.findall(line)[0] for line in page.lines[split : split + 2])
    start, goal = ((int(y), int(x)) for x, y in points)
    draft.marked = Ends([start], [goal], ("its x,y line", "its x,y line"))
    draft.route = "\n".join(page.lines[split + 2 :])
    return draft


def _is_row(line: str, width: int) -> bool:
    """Whether a line is a row, perhaps with a slip in it, and no title."""
    others = len(line.encode().translate(None, DIGITS))
    return not others or (len(line) == width and 2 * others < width)


def write(maze: Maze) -> bytes:
    from mazekit.search.solve import solve

    start, goals = require_ends(maze)
    down, right = np.diff(solve(maze).path, axis=0).T
    route = np.frombuffer(b" N W E S ", np.uint8)[3 * down + right + 4].tobytes()
    rows = joined(np.frombuffer(DIGITS, np.uint8)[packed([maze.walls[side] for side in SIDES.values()])])
    return rows + b"\n%d,%d\n%d,%d\n%s\n" % (*start[::-1], *goals[0][::-1], route)

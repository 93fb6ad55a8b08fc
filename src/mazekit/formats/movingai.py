"""MovingAI's benchmark maps, and the .scen files of queries that go with them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.counts import SymbolCounts
from mazekit.formats.draft import Draft, Request
from mazekit.formats.opening import opened, text_of
from mazekit.formats.signatures import TITLE_LINES
from mazekit.formats.symbols import LISTED, SymbolGrid
from mazekit.formats.text.lines import Lines, unquoted
from mazekit.formats.text_writers import joined, spell
from mazekit.layouts.grid import check_size
from mazekit.model.maze import Maze
from mazekit.model.positions import Position

if TYPE_CHECKING:
    from mazekit._util.files import StrPath

FLOOR, WALLS = ".GS", "@OTW"  # water is passable only from water, so no route from land enters it

# A bucket and a map's name; its width and height, but for the oldest files; two points; and the cost.
QUERY = r"\d+ .*?\S(?: (\d{1,9}) (\d{1,9}))?" + r" (\d{1,9})" * 4 + r" (\d+\.?\d*)"


def read(page: Lines, request: Request) -> Draft:
    page = page.edited(unquoted).where(bool)
    top = next((place for place, line in enumerate(page.lines[:TITLE_LINES]) if line.lower() == "map"), 0)
    header = dict(re.findall(r"(height|width)\s+(\d{1,12})", " ".join(page.lines[:top]).lower()))
    if len(header) < 2:
        raise MazeError(
            "a MovingAI map begins with lines for type, height, width and map: fix its header",
            line=page.numbers[0] if page else None,
        )
    height, width = int(header["height"]), int(header["width"])
    request.check_size(height, width)
    rows = page[top + 1 :]
    rows = rows[: max(height, len(rows.trimmed(lambda line: not line.upper().strip(FLOOR + WALLS))))]
    rows.check_widths(width)
    if len(rows) != height or not height:
        raise MazeError(
            f"the header says {height} rows, but there are {len(rows)}: make them agree",
            line=page.numbers[top],
        )
    grid = SymbolGrid(rows.symbols(width), "movingai", rows.numbers, range(1, width + 1))
    counts, walls = SymbolCounts(grid.symbols), (request.wall or WALLS).upper()
    if not request.wall and (unknown := [symbol for symbol in counts if symbol not in FLOOR + WALLS]):
        suggestions = (
            Suggestion("if it is floor", wall=WALLS),
            Suggestion("if it is wall", wall=WALLS + "".join(unknown[:LISTED])),
        )
        grid.refuse(counts.mask(unknown), "has no known meaning", *suggestions)
    return Draft("movingai", counts.mask(walls), " or ".join(map(repr, walls)), gaps=[])


def write(maze: Maze) -> bytes:
    return b"type octile\nheight %d\nwidth %d\nmap\n" % maze.shape + joined(spell(maze, ".@.."))


class Scenario(NamedTuple):
    start: Position
    goal: Position
    optimal: float


def read_scenarios(path: StrPath, maze: Maze) -> tuple[Maze, list[Scenario]]:
    """The map, scaled to the size that a .scen file asks for, and its queries. An end may be in a wall."""
    scenarios, shapes = [], set()
    with opened(path) as (file, _):
        for number, line in enumerate(text_of(file).splitlines(), 1):
            fields = " ".join(line.split())
            if match := re.fullmatch(QUERY, fields):
                start_x, start_y, goal_x, goal_y = map(int, match.groups()[2:6])
                scenarios.append(Scenario((start_y, start_x), (goal_y, goal_x), float(match[7])))
                shapes.add((int(match[2]), int(match[1])) if match[1] else maze.shape)
            elif fields and (scenarios or fields[0].isdigit()):  # what is above may be a version or a title
                cause = "it should be bucket, map, width, height, start x and y, goal x and y, cost: fix it"
                raise MazeError(cause, line=number)
        if not scenarios:
            raise MazeError("it holds no queries: give a MovingAI .scen file")
        if len(shapes) > 1:
            raise MazeError("its queries are for maps of different sizes: keep those for this map")
        return _scaled(maze, *shapes.pop()), scenarios


def _scaled(maze: Maze, rows: int, cols: int) -> Maze:
    """Each new cell takes the old one under its top left corner, as in the benchmark's own library."""
    if (rows, cols) == maze.shape:
        return maze
    check_size(rows, cols)
    if maze.layout.name != "blocks" or maze.cost_table.by_cell is not None or not rows * cols:
        raise MazeError(f"its queries are for a map of {rows} x {cols}, not of {maze.shape}: give that map")
    down, across = np.arange(rows) * maze.shape[0] // rows, np.arange(cols) * maze.shape[1] // cols
    return Maze(maze.walls[np.ix_(down, across)])

"""JSON: mazekit's own, Tiled's, or any other program's, whose maze is the largest grid in it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from mazekit.errors import MazeError, NoMaze
from mazekit.formats import json_format, json_rooms
from mazekit.formats.draft import Draft, Request, choose
from mazekit.formats.legend.stated import GOAL_NAMES, START_NAMES, Stated
from mazekit.formats.opening import text_of
from mazekit.formats.signatures import json_start
from mazekit.formats.symbols import LISTED
from mazekit.formats.text.lines import Lines
from mazekit.formats.text.reader import read_rows
from mazekit.formats.text.splitting import is_one_cell
from mazekit.formats.text.statements import stated_in
from mazekit.model.maze import Maze
from mazekit.model.source import Source

OURS = r'"passages"\s*:|"layout"\s*:\s*"blocks"|"version"\s*:\s*\d+\s*,\s*"layout"\s*:\s*"'
ALIASES = {"from": "start", "player": "start", "to": "goal"}
MAX_SYMBOLS = 12  # in a few rows of a maze; a few lines of prose have more
FLOOR_KEYS = "walkable", "iswalkable", "passable", "open"
HALF_OF_THE_WALLS = r"(?i)'(walls?_?)?(h|hor|horiz|horizontal)(_?walls?)?'$"
CELL_KEYS = "wall", "iswall", "blocked", "type", "kind", "value", "tile", "state"


def read(file: BinaryIO, request: Request) -> Draft | Maze:
    content = text_of(file).rstrip().removesuffix("```")
    start = json_start(content) or 0
    content = "\n" * content.count("\n", 0, start) + content[start:]  # the lines keep their numbers
    if len(content) > json_format.MAX_BYTES:
        raise MazeError(f"it is too large: the limit for .json is {json_format.MAX_BYTES:,} bytes")
    try:
        if re.search(OURS, content):
            return with_request(json_format.read(content.encode(), request.max_cells), request)
        document = json.loads(content)
        if isinstance(document, dict) and "layers" in document and "tilewidth" in document:
            from mazekit.formats import tiled

            return tiled.from_map(document, request)
        return _largest(list(_grids(document, "the list", Stated())), request)
    except json.JSONDecodeError as error:
        cause = f"the JSON is damaged or cut short ({error.msg.lower()}): fix it"
        kind = NoMaze if error.msg == "Extra data" else MazeError  # a table of results, an object a line
        raise kind(cause, line=error.lineno, column=error.colno) from None
    except MazeError:
        raise
    except (RecursionError, ValueError):
        raise MazeError("its lists are nested too deeply, or a number is too long: fix it") from None


def with_request(maze: Maze, request: Request, format: str = "json") -> Maze:
    origins = "--start" if request.start else "the file", "--goal" if request.goals else "the file"
    source = Source(format, "as the file lists it", origins, files=(request.path,) if request.path else ())
    start, goals = request.start or maze.start, request.goals or maze.goals
    return maze.replace(start=start, goal=goals, source=source)


def _largest(found: list[tuple[str, list[Any], Stated]], request: Request) -> Draft:
    """Of several grids, those as large as the largest are rivals. So are all the levels in one list."""
    if not found:
        raise NoMaze("it is JSON with no list of rows in it: give a file that holds a maze")
    if any(re.search(HALF_OF_THE_WALLS, name) for name, _, _ in found):
        raise MazeError("it seems to list horizontal and vertical walls apart: give each room its four sides")
    name, largest, _ = max(found, key=lambda grid: _grid_score(grid[1]))
    rivals = [
        grid
        for grid in found
        if _grid_score(grid[1]) == _grid_score(largest) or _family(grid[0]) == _family(name)
    ]
    chosen, others = choose([name for name, _, _ in rivals], "grids", request.page)
    name, rows, stated = rivals[chosen]
    if json_rooms.is_room(rows[0][0]):
        draft = json_rooms.read(rows)
        draft.stated = stated
    else:
        lines = [row if isinstance(row, str) else "\t".join(map(_cell, row)) for row in rows]
        draft = read_rows(Lines(lines, [0] * len(lines), exact=True), request, stated)
    draft.others = [*draft.others, *others]
    if len(found) > len(rivals):
        draft.notes = [f"The maze is {name}, and the other lists were ignored.", *draft.notes]
    return draft


def _family(name: str) -> str:
    return "".join(letter for letter in name if not letter.isdigit())


def _grid_score(rows: list[Any]) -> tuple[bool, bool, bool, int]:
    """Whether a grid is not prose, not all one value and not a list of positions; and then its area."""
    is_prose = isinstance(rows[0], str) and len(set("".join(rows[:LISTED]))) > MAX_SYMBOLS
    is_varied = any(row != rows[0] for row in rows) or any(cell != rows[0][0] for cell in rows[0])
    is_wide = len(rows[0]) > 3 or len(rows) <= 3 or json_rooms.is_room(rows[0][0])
    return not is_prose, is_varied, is_wide, len(rows) * len(rows[0])


def _grids(value: Any, name: str, stated: Stated) -> Iterator[tuple[str, list[Any], Stated]]:
    """Each grid's name, its rows, and the ends that the objects round it give."""
    if isinstance(value, dict):
        inner, outer = _stated(value), stated
        stated = inner if inner.start or inner.goal or not (outer.start or outer.goal) else outer
        stated = stated._replace(
            doubt=inner.doubt or outer.doubt,
            key={**outer.key, **inner.key},
            pairs=[*inner.pairs, *outer.pairs],
        )
        for key, item in value.items():
            if rows := _folded(item, value):
                yield repr(key), rows, stated
            else:
                yield from _grids(item, repr(key) if name == "the list" else f"{name}, {key!r}", stated)
    elif isinstance(value, str) and "\n" in value.strip():
        yield name, value.strip("\n").splitlines(), stated
    elif isinstance(value, list) and value:
        if rows := json_rooms.placed(value) or _rows(value):
            yield name, rows, stated
        else:
            for number, item in enumerate(value, 1):
                yield from _grids(item, f"{name}, item {number}", stated)


def _rows(items: list[Any]) -> list[Any]:
    """The rows, if these are lists of cells or strings, each perhaps wrapped in an object."""
    rows = [_unwrapped(item) if isinstance(item, dict) else item for item in items]
    if all(isinstance(row, str) for row in rows):
        return rows if len(rows) > 1 and all(len(row) > 1 and "\n" not in row for row in rows) else []
    if not all(isinstance(row, list) and row for row in rows):
        return []
    first = rows[0][0]
    is_row = isinstance(first, list) or (isinstance(first, str) and not is_one_cell(first))
    return rows if json_rooms.is_room(first) or not is_row else []


def _unwrapped(row: dict[str, Any]) -> Any:
    lists = [value for value in row.values() if isinstance(value, list)]
    return max(lists, key=len) if lists else next(iter(row.values())) if len(row) == 1 else None


def _folded(item: Any, parent: dict[str, Any]) -> list[Any]:
    """A flat list of cells as rows, if the object that holds it gives a size that agrees."""
    sizes = {key.lower(): value for key, value in parent.items() if type(value) is int}
    rows, cols = (
        sizes.get("height", sizes.get("rows")),
        sizes.get("width", sizes.get("cols", sizes.get("columns"))),
    )
    if not (isinstance(item, list) and rows and cols and min(rows, cols) > 1 and rows * cols == len(item)):
        return []
    return json_rooms.placed(item) or [item[first : first + cols] for first in range(0, len(item), cols)]


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        fields = {key.lower().replace("_", ""): item for key, item in value.items()}
        if marker := json_rooms.marker_of(value):
            return marker
        if key := next((key for key in FLOOR_KEYS if key in fields), None):
            return "." if fields[key] else "#"
        if not (key := next((key for key in CELL_KEYS if key in fields), None)):
            raise MazeError(
                f"its cells have the keys {', '.join(list(value)[:LISTED])}: give each a wall, or four sides"
            )
        value = fields[key]
    return "" if value is None else str(value).strip()


def _stated(parent: dict[str, Any]) -> Stated:
    """The ends and the key that an object's fields give, and those of the objects in it."""
    fields = []
    for key, value in parent.items():
        name = ALIASES.get(key.lower(), key)
        parts = value.items() if isinstance(value, dict) else [("", value)]
        fields += [f"{name} {part}".strip() + f" = {_as_code(item, name)}" for part, item in parts]
    return stated_in(fields)


def _as_code(value: Any, name: str) -> str:
    """A value as a program would assign it. Text with words in it is never looked into."""
    if value == "" or (isinstance(value, str) and name.lower() in ("source", "src")):  # that is a credit
        return "null"
    if isinstance(value, str) and any(map(str.isalpha, value)):
        is_word = value.isalpha() and name.lower() not in START_NAMES + GOAL_NAMES
        return repr(value) if is_word or len(value) == 1 else "[...]"
    if isinstance(value, dict | list):
        return str(value) if isinstance(value, list) and len(value) <= 2 else "[...]"
    return "null" if isinstance(value, bool | None) else str(value)

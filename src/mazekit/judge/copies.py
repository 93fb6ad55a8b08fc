"""Finding the copies of a maze in a program's output. The maze is known, so its walls say where they are."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze

BLANK = ord(" ")
MISDRAWN = 0.2  # the share of the walls that a copy may lack, as it does where a route runs through them
MIN_DISTINCTIVE_WALLS = 12  # fewer walls than this may match other text by chance
MAX_CELL_WIDTH = 5  # characters, as in '#', with its quotes, its comma and a space
MARGIN = 6  # characters on either side of the cells: an indent, a frame, or the number of the row
FIRST_ROWS = 8  # a large copy is tried by these alone before it is read whole
PROSE = re.compile(r"\(\d+, ?\d+\)|([a-z])(?!\1)([a-z])(?!\1|\2)([a-z])(?!\1|\2|\3)[a-z](?<![xosev.]{4})")


class Copy(NamedTuple):
    """A copy of the maze: its lines, and what it adds to the maze."""

    first: int
    stop: int
    added: NDArray[Any]  # a code point for each block, but blank where the maze itself is drawn
    misdrawn: NDArray[np.bool_]  # the walls that it lacks, and the floor that it draws as wall


class Template(NamedTuple):
    """The maze as a program may print it."""

    walls: NDArray[np.bool_]
    symbols: NDArray[Any]  # as in its file
    thin: bool
    letters: NDArray[np.bool_]  # the ends that the file shows as letters
    frame: int = 0  # the blocks that are left out on each side


def copies(maze: Maze, lines: list[str], marks: str, backwards: bool = False) -> Iterator[Copy]:
    """Each run of lines that has the maze's walls, from the top or from the bottom."""
    longest = max(map(len, lines), default=0)
    # Even without its frame, a copy is nearly as high and as wide as the maze.
    if not maze.layout.on_grid or len(lines) < maze.shape[0] - 2 or longest < _last_wall(maze.walls) - 2:
        return
    templates = [each for each in _templates(maze) if longest > _last_wall(each.walls)]
    rows = [_as_row(line) for line in lines] if templates else []
    taken = range(0)
    for first in reversed(range(len(rows))) if backwards else range(len(rows)):
        for template in () if first in taken or rows[first] is None else templates:
            copy = _copy_at(template, rows, first, marks)
            if copy:
                # A thick outer wall matches a line too early as well, though less well.
                beside = first - 1 if backwards else first + 1
                other = (
                    _copy_at(template, rows, beside, marks) if copy.misdrawn.any() and beside >= 0 else None
                )
                copy = other if other and other.misdrawn.sum() < copy.misdrawn.sum() else copy
                taken = range(copy.first - len(template.walls) + 1, copy.stop)
                yield copy
                break


def _templates(maze: Maze) -> list[Template]:
    """The maze, and a framed maze without its frame."""
    walls, source = maze.walls, maze.source
    symbols = source.symbols if source else None
    if symbols is None or symbols.shape != walls.shape:
        symbols = np.zeros(walls.shape, np.uint8)
    letters = ~walls & (symbols >= ord("A")) & (symbols <= ord("Z"))
    letters &= np.count_nonzero(letters) <= 1 + len(maze.goals)  # or the floor is a letter too
    templates = [Template(walls, symbols, maze.thin, letters)]
    if source and source.format == "mouse":
        inside = np.s_[1:-1, 1:-1]
        templates.append(Template(walls[inside], symbols[inside], False, letters[inside], frame=1))
    return templates


def _as_row(line: str) -> str | None:
    """A line as a row of a drawing, or None if it is prose. A row may follow a prompt, or a log's prefix."""
    line = line.rpartition(": ")[2]
    question, _, rest = line.rpartition("? ")
    row = rest if question[-1:].islower() or question.endswith(")") else line  # ? is a symbol too
    row = row.rstrip()
    if row.startswith("[") and row.endswith("]") and row.count(",") > 1:  # a list, as Python prints it
        row = row[1:-1]
    return None if PROSE.search(row) else row


def _last_wall(walls: NDArray[np.bool_]) -> int:
    """The floor at the end of a row may have been stripped, but the longest row reaches this column."""
    return walls.any(axis=0).tobytes().rfind(1) if walls.any() else 0


def _copy_at(template: Template, lines: list[str | None], first: int, marks: str) -> Copy | None:
    height = len(template.walls)
    if first + height > len(lines):
        return None
    for count in dict.fromkeys([min(height, FIRST_ROWS), height]):
        rows = [row for row in lines[first : first + count] if row is not None]
        found = _best(template, _readings(template, rows), marks) if len(rows) == count else None
        if found is None:
            return None
    assert found
    added, misdrawn = found
    frame = template.frame
    if frame:
        added, misdrawn = np.pad(added, frame, constant_values=BLANK), np.pad(misdrawn, frame)
    return Copy(first, first + height, added, misdrawn)


def _readings(template: Template, rows: list[str]) -> Iterator[NDArray[Any]]:
    """The rows as they are; then with two columns for each emoji or block, as a terminal may show them."""
    yield from _cuts(template, rows)
    if not all(map(str.isascii, rows)):
        yield from _cuts(
            template, ["".join(each if each.isascii() else each * 2 for each in row) for row in rows]
        )


def _cuts(template: Template, rows: list[str]) -> Iterator[NDArray[Any]]:
    """Each way to cut some rows into one symbol for each block, with a fixed width for each."""
    walls = template.walls[: len(rows)]
    width, longest = walls.shape[1], max(map(len, rows))
    last_wall = _last_wall(walls)
    if longest <= last_wall or longest > MAX_CELL_WIDTH * width + 2 * MARGIN:
        return
    margin = MARGIN if np.count_nonzero(template.walls) >= MIN_DISTINCTIVE_WALLS else 0
    padded = "".join(row.ljust(longest + MAX_CELL_WIDTH * width + MARGIN) for row in rows)
    characters = np.frombuffer(padded.encode("utf-32-le", "replace"), np.uint32).reshape(len(rows), -1)
    blocks = np.arange(width + 1)
    for size in range(1, MAX_CELL_WIDTH + 1):
        # Between rooms, a room may be wider than the line beside it.
        for edges in [blocks * size, blocks // 2 * (size + 1) + blocks % 2][
            : 1 + (template.thin and size > 1)
        ]:
            least = max(longest - int(edges[-1]) - margin, 0)
            for left in range(least, min(margin + 1, longest - int(edges[last_wall]))):
                symbols = _symbols(characters[:, left : left + edges[-1]], edges)
                if symbols is not None:
                    yield symbols


def _symbols(characters: NDArray[Any], edges: NDArray[Any]) -> NDArray[Any] | None:
    """The one symbol in each block, or None if some block has two."""
    sizes = np.diff(edges)
    size = int(sizes[0])
    if sizes.max() == 1:
        return characters
    if size > 1 and len(sizes) > 2:  # a character that every block has is a separator, or a quote
        cells = characters.reshape(len(characters), -1, size)
        separator = (cells[:, :-1] == cells[0, 0]).all(axis=(0, 1))
        characters = np.where(separator, BLANK, cells).reshape(characters.shape)
    symbols: NDArray[Any] = np.maximum.reduceat(characters, edges[:-1], axis=1)
    return symbols if ((characters <= BLANK) | (characters == symbols.repeat(sizes, axis=1))).all() else None


def _best(
    template: Template, readings: Iterable[NDArray[Any]], marks: str
) -> tuple[NDArray[Any], NDArray[np.bool_]] | None:
    """Of the readings that have nearly the maze's walls, what the truest adds, and what it gets wrong."""
    best, fewest = None, np.inf
    for symbols in filter(partial(_is_aligned, template), readings):
        added, misdrawn = _compare(template, symbols, marks)
        marked = misdrawn & np.isin(added, list(map(ord, marks))) if misdrawn.any() else misdrawn
        # A route may cross many walls. Any other fault is more likely a sign of other text.
        faults = np.count_nonzero(misdrawn) - 0.75 * np.count_nonzero(marked)
        walls = np.count_nonzero(template.walls[: len(symbols)])
        if faults < fewest and faults <= MISDRAWN * walls + 0.5:
            best, fewest = (added, misdrawn), faults
        if not fewest:
            break
    return best


def _is_aligned(template: Template, symbols: NDArray[Any]) -> bool:
    """Few walls can match rows that are a line too high or too low, so the ends and the floor must too."""
    rows = len(symbols)
    if np.count_nonzero(template.walls) >= MIN_DISTINCTIVE_WALLS:
        return True
    end_is_blank = BLANK in symbols[template.letters[:rows]]
    end_is_on_a_wall = np.isin(template.symbols[template.letters], symbols[template.walls[:rows]]).any()
    floor_shows = ((symbols == template.symbols[:rows]) & (symbols == ord("."))).any()
    return not (end_is_blank or end_is_on_a_wall or (floor_shows and (symbols == BLANK).all(axis=1).any()))


def _compare(template: Template, symbols: NDArray[Any], marks: str) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """What some rows of symbols add to the top of the maze, and where their walls differ from it."""
    walls, original = template.walls[: len(symbols)], template.symbols[: len(symbols)]
    codes, counts = np.unique(symbols[walls & (symbols != BLANK)], return_counts=True)
    drawn = symbols == (codes[counts.argmax()] if len(codes) else 0)
    if template.thin:  # its walls are lines, in any of the symbols that posts and lines have
        drawn = walls & (drawn | np.isin(symbols, [*b"+-|_"]) | ((symbols >= 0x2500) & (symbols < 0x25A0)))
        drawn[::2, ::2] = walls[::2, ::2]
    elif (
        (marks == "1" or drawn[~walls].any())
        and set(np.unique(symbols).tolist()) == set(b"01")
        and symbols[drawn][0] == ord("0")
    ):
        # A matrix has 1 on the route, and 0 on the walls and on all other floor.
        return np.where(drawn, BLANK, symbols), walls & ~drawn
    same = symbols == original
    if ((symbols == BLANK) & ~same & ~walls).any():  # the floor has been given another symbol
        same &= walls
    return np.where(drawn | same, BLANK, symbols), (walls != drawn) & ~same

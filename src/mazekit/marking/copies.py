"""The copies of a maze in a program's output. The maze is known, so its walls say where they lie."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import category

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.legend.conventions import GOALS, STARTS
from mazekit.formats.symbols import Words
from mazekit.formats.text.lines import Lines
from mazekit.formats.text.prose import is_word
from mazekit.formats.text.splitting import compacted, separator_of
from mazekit.model.cells import block_positions, require_ends

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze

BLANK = ord(" ")
USUAL_MARKS = "*Po+@•"
FAMILIAR = USUAL_MARKS + " #█~.·_-xXVSE<>^v←→↑↓"
MISDRAWN = 0.2  # the share of the walls that a copy may get wrong, as a route through them does
BLOCKED = 5  # floor that is drawn as wall counts for so many: no route does that, but a shifted copy does
TELLING = 12  # fewer walls than this may match other text by chance
WIDEST_CELL = 4  # characters
MARGIN = 6  # characters beside the cells of a row: its number, a frame, or quotes
FIRST_ROWS = 8  # a large drawing is tried by these alone, before it is read whole
LOOKALIKE_BLOCKS = 2000  # that are searched for a doubtful copy: many places of a small maze, one of a large
A_POSITION = re.compile(r"\(\s*\d+,\s*\d+\s*\)")
A_PAIR = re.compile(r"\s*\d+[ ,] ?\d+\s*")
PREFIX = re.compile(r"""^(?=.{0,80}[A-Za-z]{3}).{1,80}[:?] ["']?""")
LISTED = re.compile("[NESWUDLRneswudlr ]+|[<>^v←→↑↓ ]+")  # rows of these alone are rather directions


class Copy(NamedTuple):
    first: int  # its first line
    added: NDArray[Any]  # a code point for each block, but blank where the maze itself is drawn
    misdrawn: int


def unfolded(maze: Maze, lines: list[str]) -> list[str]:
    """The same lines, but with a line for each row where a list of the maze's rows is printed on one."""
    height, width = maze.walls.shape
    result = []
    for line in lines:
        rows = [line]
        if height * width < len(line) and "[" in line:
            label, bracket, items = line.partition("[")
            between = "], " if items.startswith("[") else ", "
            if items.startswith(("[", "'", '"')) and items.count(between) == height - 1:
                rows = [label + bracket, *items.replace(between, between + "\n").split("\n")]
        if line.count(r"\n") >= max(height - 1, 1):  # a string, as JSON or `repr` prints it
            rows = line.split(r"\n")
        result += rows
    return result


def bare_rows(maze: Maze, lines: list[str]) -> Lines:
    """The lines without a prompt or a log's prefix, nor blank ones, if the maze's walls leave no doubt.

    >>> from mazekit import generate
    >>> bare_rows(generate(3, 3), ["File name? +--+", "", "[INFO] row 1: |S |"]).lines
    ['+--+', '|S |']
    """
    page = Lines(lines, range(len(lines)))
    if np.count_nonzero(maze.walls) < TELLING or not maze.walls.any(axis=1).all():
        return page
    return page.where(str.strip).edited(
        lambda line: PREFIX.sub("", line) if ": " in line or "? " in line else line
    )


def copies(maze: Maze, lines: list[str]) -> list[Copy]:
    """Each run of lines that has the maze's walls, from the top. Of two that overlap, the truer is taken."""
    height = len(maze.walls)
    found: list[Copy] = []
    free = 0
    for first in _places(maze, lines):
        if first < free or (
            height > FIRST_ROWS and not _best(maze, first, lines[first : first + FIRST_ROWS])
        ):
            continue
        copy = _best(maze, first, lines[first : first + height])
        if copy and found and first < found[-1].first + height:
            copy = min(found.pop(), copy, key=lambda each: each.misdrawn)
        if copy:
            found.append(copy)
            free = free if copy.misdrawn else copy.first + height
    return found


def lookalikes(maze: Maze, lines: list[str]) -> Iterator[NDArray[Any]]:
    """The symbols of each run of lines that could be the maze in some legend, as its walls are all alike."""
    walls = maze.walls
    for first in islice(_places(maze, lines), LOOKALIKE_BLOCKS // walls.size + 1):
        for symbols in _readings(maze, lines[first : first + len(walls)], sparse=False):
            if len(np.unique(symbols[walls])) <= 1:
                yield symbols


def _places(maze: Maze, lines: list[str]) -> Iterator[int]:
    """The first of each run of lines that is large enough to hold the maze, and does not begin with prose."""
    walls = maze.walls
    height, width = walls.shape
    if len(lines) < height:
        return
    # Editors strip the floor from the end of a row, but a line must reach the row's last wall.
    needed = np.where(walls.any(axis=1), width - 1 - walls[:, ::-1].argmax(axis=1), 0)
    lengths = np.fromiter(map(len, lines), int, len(lines))
    if width > 2 and np.count_nonzero(walls) < TELLING:  # else every line of a list would be tried
        lengths[[bool(A_PAIR.fullmatch(line)) for line in lines]] = -1
    is_text = cache(_is_text)
    for first in np.flatnonzero(lengths[: len(lines) - height + 1] >= needed[0]).tolist():
        top = lines[first : first + min(height, FIRST_ROWS)]
        if not any(map(is_text, top)) and (lengths[first : first + height] >= needed).all():
            yield first


def _best(maze: Maze, first: int, lines: list[str]) -> Copy | None:
    """The way of reading these lines that draws the fewest walls wrongly, if it is near enough."""
    walls = int(np.count_nonzero(maze.walls[: len(lines)]))
    sparse = walls < TELLING
    best, allowed = None, MISDRAWN * walls + 1
    for symbols in _readings(maze, lines, sparse):
        copy = _compared(maze, first, symbols)
        if copy.misdrawn <= allowed and (
            not sparse or _is_familiar(maze, symbols) or _names_the_ends(maze, symbols)
        ):
            best, allowed = copy, copy.misdrawn - 1
        if allowed < 0:
            break
    return best


def _readings(maze: Maze, lines: list[str], sparse: bool) -> Iterator[NDArray[Any]]:
    """Each way to cut some lines into one symbol for each block: by a separator, or by equal widths."""
    page = Lines([line.rstrip() for line in lines], range(len(lines)))
    blocks, margin = np.arange(maze.walls.shape[1] + 1), 0 if sparse else MARGIN
    last_wall = int(np.flatnonzero(maze.walls[: len(lines)].any(axis=0)).max(initial=0))
    yield from _aligned(page, blocks, margin, last_wall)
    longest, width = max(map(len, page.lines)), int(blocks[-1])
    if longest > 2 * width and not sparse:  # it may stand to the right of the unsolved maze
        yield page.symbols(longest)[:, -width:]
    if separator := separator_of(page):
        with suppress(MazeError):  # so many different words are no cells
            yield from _aligned(compacted(page, separator, Words()), blocks, margin, last_wall)
    for width in range(2, WIDEST_CELL + 1):
        if maze.layout.has_doors:  # a room is wider than the line beside it
            yield from _aligned(page, blocks // 2 * (width + 1) + blocks % 2, margin, last_wall)
        if width == 2 or not sparse:
            yield from _aligned(page, blocks * width, margin, last_wall)


def _aligned(page: Lines, edges: NDArray[Any], margin: int, last_wall: int) -> Iterator[NDArray[Any]]:
    """The blocks between these columns, at each offset that leaves out no more than a margin."""
    longest, indent, width = max(map(len, page.lines)), page.indent(), int(edges[-1])
    spare, slack = longest - width, int(edges[1]) - 1  # a wide block may begin or end in spaces
    if spare - indent > margin or (slack and longest <= edges[last_wall]):
        return
    lefts = range(max(min(indent, spare) - slack, 0), max(min(spare + slack, indent + margin), 0) + 1)
    characters = page.symbols(lefts.stop + width)
    for left in sorted(lefts, key=lambda left: abs(left - indent)):
        # Of the characters of one block, a mark outranks the spaces round it.
        row = characters[:, left : left + width]
        symbols = np.maximum.reduceat(row, edges[:-1], axis=1)
        # Where no margin is allowed there are few walls to go by, and "Go" must not pass for the mark o.
        if margin or ((row == BLANK) | (row == symbols.repeat(np.diff(edges), axis=1))).all():
            yield symbols


def _compared(maze: Maze, first: int, symbols: NDArray[Any]) -> Copy:
    """What some rows of symbols add to the top of the maze, and how many of its walls they get wrong."""
    walls = maze.walls[: len(symbols)]
    if _is_route_matrix(maze, symbols):
        return Copy(first, np.where(symbols == ord("1"), ord("*"), BLANK), 0)
    codes, numbered = np.unique(symbols, return_inverse=True)
    numbered = numbered.reshape(symbols.shape)
    on_walls, on_floor = (np.bincount(numbered[where], minlength=len(codes)) for where in (walls, ~walls))
    # A symbol draws wall if nearly all its uses are on walls, and it is the usual one or a kind of line.
    is_line = np.isin(codes, list(b"+-|")) | (codes > 127) | maze.layout.has_doors
    is_usual = on_walls == on_walls[~is_line].max(initial=0)
    drawn = ((on_walls > 4 * on_floor) & (codes != BLANK) & (is_line | is_usual))[numbered]
    same = _as_in_the_file(maze, symbols)
    if ((symbols == BLANK) & ~same & ~walls).any():  # the floor has been given another symbol
        same &= walls
    misdrawn = np.count_nonzero(walls & ~drawn & ~same) + BLOCKED * np.count_nonzero(drawn & ~walls & ~same)
    return Copy(first, np.where(drawn | same, BLANK, symbols), int(misdrawn))


def _as_in_the_file(maze: Maze, symbols: NDArray[Any]) -> NDArray[np.bool_]:
    own = maze.source.symbols if maze.source else None
    if own is None or own.shape != maze.walls.shape:
        return np.zeros(symbols.shape, bool)
    return np.asarray(symbols == own[: len(symbols)])


def _is_route_matrix(maze: Maze, symbols: NDArray[Any]) -> bool:
    """Whether the rows have 1 on a route and 0 elsewhere, walls or not. Two columns are rather positions."""
    ones, walls = symbols == ord("1"), maze.walls[: len(symbols)]
    if walls.shape[1] <= 2 or not (ones | (symbols == ord("0"))).all() or maze.layout.has_doors:
        return False
    ends = [ones[end] for end in (require_ends(maze)[0], *maze.goals[:1]) if end[0] < len(symbols)]
    return all(ends) and bool((ones == walls).any()) and 2 * ones[walls].sum() <= walls.sum()


def _is_familiar(maze: Maze, symbols: NDArray[Any]) -> bool:
    """Whether rows with few walls show both ends, and have only the symbols of drawings, emoji included."""
    new = ~_as_in_the_file(maze, symbols)
    ends = [
        tuple(end)
        for end in block_positions(maze, [require_ends(maze)[0], maze.goals[0]])
        if end[0] < len(symbols)
    ]
    if any(new[end] and chr(symbols[end]) in " 0" for end in ends):
        return False
    if new.any() and LISTED.fullmatch("".join(map(chr, np.unique(symbols)))):
        return False
    is_table = symbols.shape[1] > 2 and BLANK not in symbols  # else digits are rather positions
    familiar = FAMILIAR + "012" if is_table else FAMILIAR
    return all(symbol in familiar or category(symbol) == "So" for symbol in map(chr, np.unique(symbols[new])))


def _names_the_ends(maze: Maze, symbols: NDArray[Any]) -> bool:
    """Whether each end, and nothing else, has a letter that the reader knows for it."""
    text = "".join(map(chr, symbols.ravel().tolist()))
    if (
        symbols.shape != maze.walls.shape or LISTED.fullmatch(text) or not text.isprintable()
    ):  # a word's code is not
        return False
    start, goal = (
        chr(symbols[tuple(end)]) for end in block_positions(maze, [require_ends(maze)[0], maze.goals[0]])
    )
    alone = text.count(start) == text.count(goal) == 1
    return alone and start.upper() in STARTS and goal.upper() in "".join(GOALS)


def _is_text(line: str) -> bool:
    return bool(A_POSITION.search(line)) or any(map(is_word, re.findall("[a-z]{4,}", line)))

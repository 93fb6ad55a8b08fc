"""Line drawings: thin walls, with or without posts, in ASCII or box-drawing characters."""

from __future__ import annotations

import unicodedata
from functools import reduce
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.counts import SymbolCounts
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.conventions import MARKERS, STROKES, WALLS
from mazekit.formats.legend.endpoints import Ends
from mazekit.formats.legend.markers import find_markers
from mazekit.formats.legend.stated import Stated
from mazekit.formats.symbols import SymbolGrid
from mazekit.formats.text.lines import Lines
from mazekit.formats.text.margins import check_padding, padded
from mazekit.model.source import Legend

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.positions import Position

HORIZONTAL, VERTICAL = "-─━═", "|│┃║"
JOINTS = "".join(sorted(set(STROKES) - set(HORIZONTAL + VERTICAL + "+_")))
POSTS = "+O" + JOINTS
ARROWS = "<>^V←↑→↓⇦⇧⇨⇩⇐⇑⇒⇓►◄▲▼"
SOLID = "#"  # fills a room that is no part of the maze


def read(page: Lines, request: Request, stated: Stated) -> Draft:
    grid = _squared(page)
    counts = SymbolCounts(grid.symbols)
    posts, horizontal, vertical = map(counts.mask, (POSTS, HORIZONTAL, VERTICAL))
    # Without posts, their columns are those that no horizontal wall crosses.
    stands = (
        posts
        if posts.any()
        else np.broadcast_to(~horizontal.any(axis=0), horizontal.shape) & horizontal.any(1, keepdims=True)
    )
    high, wide = _pitches(grid, posts | horizontal, stands | vertical)
    if posts.any():
        cut_short = grid.symbols[::high, -1:] == ord(" ")
        grid.part(np.s_[::high], np.s_[-1:]).refuse(cut_short, "should be a post: fix the rows' ends")
    walls = np.ones((len(grid.symbols) // high * 2 + 1, grid.symbols.shape[1] // wide * 2 + 1), bool)
    draft = Draft("lines", walls, "drawn lines", thin=True, stated=stated, notes=grid.notes)
    signs = take_markers(draft, grid, counts, request, (high, wide), POSTS + HORIZONTAL + VERTICAL + SOLID)

    # Each part of the drawing: the characters that it spans, and its blocks.
    down, across, edge = range(1, high), range(1, wide), range(1)
    for drawn, rows, cols, blocks in (
        (horizontal, edge, across, walls[::2, 1::2]),
        (vertical, down, edge, walls[1::2, ::2]),
        (counts.mask(SOLID), down, across, walls[1::2, 1::2]),
    ):
        pieces = [np.s_[row::high, col::wide] for row in rows for col in cols]
        blocks[...] = reduce(np.logical_and, (drawn[piece] for piece in pieces))
        if (partial := reduce(np.logical_or, (drawn[piece] for piece in pieces)) & ~blocks).any():
            marked = counts.mask(signs)  # a wall with an arrow or a marker in it is a gap
            partial &= ~reduce(np.logical_or, (marked[piece] for piece in pieces))
            grid.part(*pieces[0]).refuse(
                partial, "begins a wall that is only partly drawn: finish or remove it"
            )
    solid = counts.mask(SOLID)
    for part in np.s_[::high, :], np.s_[:, ::wide]:
        grid.part(*part).refuse(solid[part], "stands in the line of a wall: draw it with - or |")
    check_padding(draft, {row // high: grid.lines[row] for row in grid.padded if row % high}, request)
    return draft


def take_markers(
    draft: Draft,
    grid: SymbolGrid,
    counts: SymbolCounts,
    request: Request,
    pitches: tuple[int, int],
    strokes: str,
) -> list[str]:
    """Give a drawing's draft its ends, and return the symbols that may stand in the gap of a wall."""
    high, wide = pitches
    spare = [symbol for symbol in counts if symbol not in strokes + ARROWS + " ."]
    start, goal, singles = find_markers(grid, counts, spare, request, draft.stated.key)
    last_row, last_col = len(draft.walls) // 2 - 1, draft.walls.shape[1] // 2 - 1

    def rooms(symbol: str) -> list[Position]:
        # A marker on a line belongs to the room below it, but at the bottom of the maze.
        places = counts.places(symbol)
        return list(dict.fromkeys((min(r // high, last_row), min(c // wide, last_col)) for r, c in places))

    draft.marked = Ends(rooms(start), rooms(goal))
    draft.single_symbols = {counts.name(symbol): rooms(symbol)[0] for symbol in singles}
    draft.legend = Legend(" ", "", counts.name(start), counts.name(goal))
    if strays := [symbol for symbol in spare if symbol not in (start, goal, *singles)]:
        draft.add_note(f"Also floor: {counts.listed(strays)}.")
    if strays and not request.wall:
        doubtful = counts.mask(strays)
        inside = np.ones(doubtful.shape, bool)
        inside[:, ::wide] = False
        inside[::high] &= high == 1
        doubtful &= ~inside | counts.mask(set(strays) & set(WALLS + STROKES) - {"1"})
        doubtful[::high, ::wide] &= high == 1  # a post may be anything
        grid.refuse(doubtful, "has no known meaning", Suggestion("if it is floor", wall="+-|"))
    return [*MARKERS, *ARROWS, start, goal, *singles]


def _squared(page: Lines) -> SymbolGrid:
    """The drawing's characters, with a line for the walls between every two lines of rooms."""
    indent = page.indent()
    page = page.edited(lambda line: line[indent:] if line.strip() else "")
    if "- " in page.lines[0] and not any(line[1::2].strip() for line in page.lines):  # as in + - + - +
        page = page.edited(lambda line: line[::2])
    has_posts = page.lines[0][:1].upper() in POSTS + "." and page.lines[0][:1] != " "
    if has_posts and "" in page.lines:
        # A blank line is a row of rooms only between two lines of posts.
        around = zip(["", *page.lines], page, [*page.lines[1:], ""], strict=False)
        page = Lines.gather(row for above, row, below in around if row[1] or above[:1] == below[:1] == "+")
    if len(page) > 1 and not page.lines[1].isascii() and set(page.lines[1]) & set(JOINTS):
        page = _opened_out(page)
    elif has_posts:
        page.edited(str.rstrip).check_spaces()
    return padded(page, 0, max(len(line.rstrip()) for line in page.lines), indent)


def _opened_out(page: Lines) -> Lines:
    """A box drawing with one line a row, with lines put between them for the rooms."""

    def below(symbol: str) -> str:
        return (
            "│"
            if symbol in STROKES[4:] and {"DOWN", "VERTICAL"} & set(unicodedata.name(symbol).split())
            else " "
        )

    table = {ord(symbol): below(symbol) for symbol in set("".join(page.lines))}
    pairs = ((number, each) for number, line in page for each in (line, line.translate(table)))
    return Lines.gather(pairs)[:-1]


def _pitches(grid: SymbolGrid, horizontal: NDArray[np.bool_], vertical: NDArray[np.bool_]) -> tuple[int, int]:
    """The height and width of a room, in characters."""
    high, wide = pitch(horizontal.any(axis=1)), pitch(vertical.any(axis=0))
    if min(high, wide) < 2:
        grid.refuse(
            misaligned(vertical) | misaligned(horizontal.T).T,
            "is out of line with the other walls: fix that row",
        )
        line = grid.lines[int((grid.symbols[:, -1] != ord(" ")).argmax())]  # the longest
        raise MazeError(
            "the walls leave no space for rooms, or a row has the wrong length: fix it", line=line
        )
    return high, wide


def pitch(has_wall: Any) -> int:
    """The spacing of the lines on which walls stand, the two outer ones among them."""
    return int(np.gcd.reduce([*np.flatnonzero(has_wall), len(has_wall) - 1]))


def misaligned(walls: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The vertical walls that do not keep the spacing of most."""
    counts = walls.sum(axis=0)
    usual = max(range(2, 12), key=lambda spacing: counts[::spacing].sum() - counts.sum() / spacing)
    return walls & (np.arange(len(counts)) % usual > 0)

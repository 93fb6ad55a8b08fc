"""Line drawings: posts, with thin walls between them, in ASCII or box-drawing characters."""

from __future__ import annotations

import re
import unicodedata
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legends import joined, spell
from mazekit.formats.page import GOALS, STARTS, Page, among, census, places
from mazekit.maze import Maze, Position

if TYPE_CHECKING:
    from numpy.typing import NDArray

LEVEL, UPRIGHT = "-─━═", "|│┃║"
POSTS = "+oO" + "".join(sorted(set(map(chr, range(0x2500, 0x2580))) - set(LEVEL + UPRIGHT)))
ARROWS = "<>^vV←↑→↓⇦⇧⇨⇩⇐⇑⇒⇓►◄▲▼"
SOLID = "#"  # fills a room that is no part of the maze


def is_lines(page: Page) -> bool:
    lines = page.untitled().trimmed().lines
    top = "".join(lines[:1]).strip()[:1000]
    if re.fullmatch(r"\+-+\+", top) and any(re.search("[#Xx]", line) for line in lines[:9]):
        return False  # a frame round a grid
    return bool(re.match(f"[{POSTS[3:]}{UPRIGHT[1:]}{LEVEL[1:]}]|[+o](.*-|( +[+o])+$)", top, re.I))


def _opened_out(page: Page) -> Page:
    """A box drawing with one line a row, with lines put between them for the rooms."""

    def below(symbol: str) -> str:
        return "│" if re.search("BOX.*(DOWN|VERTICAL)", unicodedata.name(symbol, "")) else " "

    table = {ord(symbol): below(symbol) for symbol in set("".join(page.lines))}
    pairs = ((number, each) for number, line in page for each in (line, line.translate(table).rstrip()))
    return Page.gather(pairs)[:-1]


def read(page: Page, request: Request) -> Draft:
    page = page.untitled().trimmed().edited(str.rstrip)
    if len(page.lines) < 2:
        raise MazeError("a line drawing has at least two lines: check that the file is whole")
    indent = page.indent()
    if re.fullmatch(
        r"(\+[^+])+\+", "".join(line.lstrip()[:1] for line in page.lines).lower().replace("o", "+")
    ):
        page = page.where(bool)  # posts and rooms take turns without the blank lines
    page = page.edited(lambda line: line[indent:])
    if not page.lines[1].isascii() and re.search(f"[{POSTS[3:]}]", page.lines[1]):
        page = _opened_out(page)
    else:
        page.check_spaces()
    symbols = page.symbols(max(map(len, page.lines)))
    found = set(census(symbols))

    def of(kind: str) -> NDArray[np.bool_]:
        return among(symbols, found & set(kind))

    def refuse(wrong: Any, cause: str, rows: Any = np.s_[:], cols: Any = np.s_[:]) -> None:
        if wrong.any():
            row, col = divmod(int(wrong.argmax()), wrong.shape[1])
            row, col = range(len(symbols))[rows][row], range(symbols.shape[1])[cols][col]
            raise MazeError(
                f"line {page.numbers[row]}, column {indent + col + 1}: {chr(symbols[row, col])!r} {cause}"
            )

    starts, goals = of(STARTS + STARTS.lower()), of(GOALS + GOALS.lower())
    posts, level, upright, solid = of(POSTS), of(LEVEL), of(UPRIGHT), of(SOLID)
    signs = starts | goals | of(ARROWS)
    if not request.wall:
        unknown = ~(posts | level | upright | solid | signs | of(" "))
        refuse(unknown, "has no known meaning: mend it, or give --wall '+-|' to make such symbols floor")
    high, wide = _pitch((posts | level).any(axis=1)), _pitch((posts | upright).any(axis=0))
    if min(high, wide) < 2:
        wide, high = _usual_pitch(posts | upright), _usual_pitch((posts | level).T)
        askew = (posts | upright) & (np.arange(symbols.shape[1]) % wide > 0)
        askew |= (posts | level) & (np.arange(len(symbols)) % high > 0)[:, np.newaxis]
        refuse(askew, "is out of line with the other walls: mend that row")
        raise MazeError("the walls leave no space for rooms, or the drawing is cut short: mend it")

    page[::high].check_widths(list(map(len, page.lines[::high])), symbols.shape[1])
    walls = np.ones((len(symbols) // high * 2 + 1, symbols.shape[1] // wide * 2 + 1), bool)
    across = level[::high, 1:].reshape(len(walls) // 2 + 1, -1, wide)[..., :-1]
    down = upright[1:, ::wide].reshape(-1, high, walls.shape[1] // 2 + 1)[:, :-1]
    walls[::2, 1::2], walls[1::2, ::2], walls[1::2, 1::2] = (
        across.all(2),
        down.all(1),
        solid[1::high, 1::wide],
    )
    signed = signs[::high, 1:].reshape(*across.shape[:2], wide).any(2)
    partial = "begins a wall that is only partly drawn: finish it, or remove it"
    refuse(across.any(2) & ~across.all(2) & ~signed, partial, np.s_[::high], np.s_[1::wide])
    refuse(down.any(1) & ~down.all(1), partial, np.s_[1::high], np.s_[::wide])
    inside = solid[1:, 1:].reshape(len(walls) // 2, high, -1, wide)[:, :-1, :, :-1]
    refuse(
        inside.any((1, 3)) & ~inside.all((1, 3)),
        "begins a room with some # in it: fill it with them, or clear it",
        np.s_[1::high],
        np.s_[1::wide],
    )
    last = len(walls) // 2 - 1, walls.shape[1] // 2 - 1

    def rooms(markers: NDArray[np.bool_]) -> list[Position]:
        return list(
            dict.fromkeys(
                (min(row // high, last[0]), min(col // wide, last[1])) for row, col in places(markers)
            )
        )

    return Draft("lines", walls, "drawn lines", thin=True, starts=rooms(starts), goals=rooms(goals))


def _pitch(has_wall: Any) -> int:
    """The spacing of the lines on which walls stand, the two outer ones among them."""
    return int(np.gcd.reduce([*np.flatnonzero(has_wall), len(has_wall) - 1]))


def _usual_pitch(walls: NDArray[np.bool_]) -> int:
    """The spacing that most walls keep, to find the one that does not."""
    counts = walls.sum(axis=0)
    return max(range(2, 12), key=lambda pitch: counts[::pitch].sum() - counts.sum() / pitch)


def write(maze: Maze) -> bytes:
    blocks = spell(maze, " #SG")
    for part, line in (np.s_[::2, ::2], "+"), (np.s_[::2, 1::2], "-"), (np.s_[1::2, ::2], "|"):
        blocks[part][maze.walls[part]] = ord(line)
    drawing = blocks.repeat(1 + 2 * (np.arange(blocks.shape[1]) % 2), axis=1)
    for beside in drawing[1::2, 1::4], drawing[1::2, 3::4]:
        beside[beside != ord(SOLID)] = ord(" ")
    return joined(drawing)

"""A scene as characters, in the maze's own symbols, with or without colour."""

from __future__ import annotations

import os
import sys
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.drawing.theme import COLOURS, NAMES, SYMBOLS, State, is_dark
from mazekit.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.drawing.scene import Scene
    from mazekit.model.maze import Maze

RESET = "\x1b[0m"
ROOM = 3  # characters across a room, which then looks square
LINES = np.array([[ord("+"), ord("-")], [ord("|"), ord("#")]], np.uint32)  # walls, by odd row and column


def size(maze: Maze) -> tuple[int, int] | None:
    """The lines and characters that a maze takes as text, if its layout has any."""
    if not maze.layout.on_grid:
        return None
    rows, cols = maze.walls.shape
    return rows, _column(cols, maze.thin)


def elsewhere(maze: Maze, output: str = "out.png") -> str:
    """Where to look at a maze that cannot be text."""
    return f"Text cannot show {maze.layout}: see the maze with --window, -o {output} or mazekit studio."


def _column(col: int, rooms: bool) -> int:
    return col + col // 2 * (ROOM - 1) if rooms else col


class TextRenderer:
    """Sets any rectangle of a scene's blocks. A room is three characters wide, and all else is one."""

    def __init__(self, scene: Scene, colour: bool = False) -> None:
        maze, source = scene.maze, scene.maze.source
        if not maze.layout.on_grid:
            raise MazeError(f"text cannot show {maze.layout}: use a window, or a .png, .svg or .pdf file")
        self.scene, self.colour, self.rooms = scene, colour, maze.thin
        self.trail = True  # whether the route and dead ends get symbols, or show their own content
        self.own = None if source is None or self.rooms else source.symbols
        starred = self.own is not None and (self.own[maze.walls] == ord("*")).any()
        self.symbols = SYMBOLS.replace("*", "o") if starred else SYMBOLS
        self._codes = np.array(list(map(ord, self.symbols)), np.uint32)

    def column(self, col: int) -> int:
        """The character at which a column of blocks begins."""
        return _column(col, self.rooms)

    def width(self, blocks: int) -> int:
        """The most characters that so many blocks take, wherever they begin."""
        if blocks == self.scene.blocks.shape[1]:
            return self.column(blocks)
        return self.column(blocks + 1) - 1

    def blocks_within(self, width: int) -> int:
        """How many blocks always fit in so many characters."""
        cols: int = self.scene.blocks.shape[1]
        if self.column(cols) <= width:
            return cols
        return max(width // (ROOM + 1) * 2 if self.rooms else width, 1)

    def key(self, *states: State) -> str:
        """What the symbols of these states mean, of those that occur."""
        shown = (state for state in states if (self.scene.states == state).any())
        return "   ".join(f"{self._painted(self.symbols[state], state)} {NAMES[state]}" for state in shown)

    def lines(self, rows: slice = np.s_[:], cols: slice = np.s_[:]) -> list[str]:
        states = self.scene.blocks[rows, cols]
        codes = self._characters(states, rows, cols)
        if self.rooms:  # a wall fills the width of a room, and any other symbol stands in its middle
            odd = np.arange(*cols.indices(self.scene.blocks.shape[1])) % 2
            widths = np.where(odd, ROOM, 1)
            states, codes = states.repeat(widths, axis=1), codes.repeat(widths, axis=1)
            beside = (np.arange(codes.shape[1]) + self.column(cols.start or 0)) % 2 == 1
            codes[(states != State.WALL) & beside] = ord(" ")
        lines = [row.tobytes().decode("utf-32-le") for row in np.ascontiguousarray(codes, "<u4")]
        return list(map(self._coloured, lines, states.tolist())) if self.colour else lines

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def _characters(self, states: NDArray[np.uint8], rows: slice, cols: slice) -> NDArray[Any]:
        codes = self._codes[states]
        bare = states <= State.GOAL
        if not self.trail:
            bare |= states <= State.DEAD_END
            codes[(states == State.ROUTE) | (states == State.DEAD_END)] = ord(" ")
        if self.own is not None:
            own = self.own[rows, cols]
            np.copyto(codes, own, where=bare & _can_keep(own, states))
        if self.rooms:
            height, width = self.scene.blocks.shape
            down, across = np.arange(*rows.indices(height)) % 2, np.arange(*cols.indices(width)) % 2
            np.copyto(codes, LINES[down[:, np.newaxis], across], where=states == State.WALL)
        if self.scene.counts is not None:
            counts = self.scene.in_blocks(self.scene.counts)[rows, cols]
            digits = np.where(counts > 9, ord("+"), ord("0") + counts)
            np.copyto(codes, digits, "unsafe", where=(counts > 0) & (states != State.MOUSE))
        return codes

    def _coloured(self, line: str, states: list[int]) -> str:
        parts, at = [], 0
        for state, run in groupby(states):
            length = len(list(run))
            parts.append(self._painted(line[at : at + length], state))
            at += length
        return "".join(parts)

    def _painted(self, text: str, state: int) -> str:
        plain = not self.colour or state == State.FLOOR or (state == State.WALL and self.rooms)
        return text if plain else f"{_style(state)}{text}{RESET}"


def _can_keep(own: NDArray[Any], states: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Which of a file's own symbols are one character wide, and do not hide or belie an end."""
    narrow = ((own >= ord(" ")) & (own <= ord("~"))) | ((own >= ord("─")) & (own <= ord("▟")))
    end = (states == State.START) | (states == State.GOAL)
    unmarked = end & (own < ord("A")) & (own != ord("$"))
    moved_start = (states == State.FLOOR) & ((own == ord("S")) | (own == ord("s")))
    apt: NDArray[np.bool_] = narrow & ~unmarked & ~moved_start
    return apt


@cache
def _style(state: int) -> str:
    """In the 256 colours that every terminal has. Walls are grey, to show on dark and light alike."""
    if state == State.WALL:
        return "\x1b[38;5;242;48;5;240m"
    red, green, blue = (max(round((value - 55) / 40), 0) for value in COLOURS[state])
    return f"\x1b[1;38;5;{231 if is_dark(state) else 16};48;5;{16 + 36 * red + 6 * green + blue}m"


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"

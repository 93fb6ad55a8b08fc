"""A scene as characters, in the maze's own symbols, with or without colour."""

from __future__ import annotations

import os
import sys
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.drawing.theme import COLOURS, SYMBOLS, State, is_dark

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.drawing.scene import Scene

RESET = "\x1b[0m"


class Typesetter:
    """Sets any rectangle of a scene's blocks. A room is three characters wide, and all else is one."""

    def __init__(self, scene: Scene, colour: bool = False) -> None:
        self.scene, self.colour = scene, colour
        self.trail = True  # whether the route and dead ends get symbols, or show their own content
        source = scene.maze.source
        self.own = None if source is None or scene.maze.thin else source.symbols
        self.symbols = SYMBOLS.replace("*", "o") if source and "*" in source.wall else SYMBOLS
        self._codes = np.array(list(map(ord, self.symbols)), np.uint32)

    def column(self, col: int) -> int:
        """The character at which a column of blocks begins."""
        return 2 * col - col % 2 if self.scene.maze.thin else col

    @property
    def size(self) -> tuple[int, int]:
        rows, cols = self.scene.blocks.shape
        return rows, self.column(cols)

    def key(self, *states: State) -> str:
        """What the symbols of these states mean, of those that occur."""
        names = {
            State.ROUTE: "route",
            State.DEAD_END: "dead end",
            State.FRONTIER: "frontier",
            State.FAULT: "fault",
        }
        shown = (state for state in states if (self.scene.states == state).any())
        return "   ".join(f"{self._painted(self.symbols[state], state)} {names[state]}" for state in shown)

    def lines(self, rows: slice = np.s_[:], cols: slice = np.s_[:]) -> list[str]:
        states = self.scene.blocks[rows, cols]
        codes = self._characters(states, rows, cols)
        if self.scene.maze.thin:
            widths = 1 + 2 * (np.arange(*cols.indices(self.scene.blocks.shape[1])) % 2)
            states, codes = states.repeat(widths, axis=1), codes.repeat(widths, axis=1)
            beside = np.arange(codes.shape[1]) + self.column(cols.start or 0) & 1 == 1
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
            unmarked = (states >= State.START) & (states <= State.GOAL) & (own < ord("A")) & (own != ord("$"))
            stale = (states == State.FLOOR) & (own | 32 == ord("s"))  # the start has been moved
            np.copyto(
                codes,
                own,
                where=bare
                & ~unmarked
                & ~stale
                & (own >= 32)
                & ((own < 127) | (own > 0x24FF) & (own < 0x25A0)),
            )
        if self.scene.maze.thin:
            down, across = (
                np.arange(*part.indices(size)) % 2
                for part, size in zip((rows, cols), self.scene.blocks.shape, strict=True)
            )
            lines = np.array([[ord("+"), ord("-")], [ord("|"), ord("#")]], np.uint32)[
                down[:, np.newaxis], across
            ]
            np.copyto(codes, lines, where=states == State.WALL)
        if self.scene.counts is not None:
            counts = self.scene.maze.unpadded(self.scene.counts)[rows, cols]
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
        plain = not self.colour or state == State.FLOOR or (state == State.WALL and self.scene.maze.thin)
        return text if plain else f"{_style(state)}{text}{RESET}"


@cache
def _style(state: int) -> str:
    """In the 256 colours that every terminal has. Walls are grey, to show on dark and light alike."""
    if state == State.WALL:
        return "\x1b[38;5;242;48;5;240m"
    red, green, blue = (max(round((value - 55) / 40), 0) for value in COLOURS[state])
    return f"\x1b[1;38;5;{231 if is_dark(state) else 16};48;5;{16 + 36 * red + 6 * green + blue}m"


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"

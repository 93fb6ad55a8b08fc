"""The terminal viewer. It redraws only the blocks that changed, and scrolls to follow the mouse."""

from __future__ import annotations

import shutil
import sys
import time
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.drawing.scene import NO_CELLS
from mazekit.drawing.text import Typesetter, wants_colour
from mazekit.viewers.keyboard import keyboard

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.viewers.player import Show

FRAME = 1 / 60
FOOTER = 2  # lines


class Screen:
    """The part of a show that fits on a terminal, as the escape codes that keep it up to date."""

    def __init__(self, show: Show, colour: bool) -> None:
        self.show, self.typesetter = show, Typesetter(show.scene, colour)
        self.size = self.corner = self.span = (0, 0)  # characters; then the blocks on view
        self.status = ""

    def frame(self, changed: NDArray[Any], size: tuple[int, int]) -> str:
        typesetter, maze = self.typesetter, self.show.scene.maze
        before = self.size, self.corner, typesetter.trail
        fresh = "\x1b[2J" * (size != self.size)
        self.size, typesetter.trail = size, self.show.trail
        self.span = max(size[0] - FOOTER, 1), max((size[1] - 2) // 2 if maze.thin else size[1], 1)
        self.corner = self._follow(0), self._follow(1)
        (top, left), (height, width) = self.corner, self.span
        height, width = min(height, len(maze.walls)), min(width, maze.walls.shape[1])

        if before != (self.size, self.corner, typesetter.trail):
            first, last, start, stop = 0, height, 0, width
        else:
            rows, cols = np.divmod(changed, maze.grid.shape[1]) - np.array([[top + 1], [left + 1]])
            seen = (rows >= 0) & (rows < height) & (cols >= 0) & (cols < width)
            rows, cols = rows[seen], cols[seen]
            first, last, start, stop = (
                (rows.min(), rows.max() + 1, cols.min(), cols.max() + 1) if len(rows) else (0,) * 4
            )
        lines = (
            typesetter.lines(np.s_[top + first : top + last], np.s_[left + start : left + stop])
            if last
            else []
        )
        column = typesetter.column(left + start) - typesetter.column(left)
        ending = "\x1b[K" if stop == width and typesetter.column(width) < size[1] else ""
        codes = [f"\x1b[{row};{column + 1}H{line}{ending}" for row, line in enumerate(lines, first + 1)]
        if fresh or self.status != self.show.status:
            self.status = self.show.status
            footer = [self.status, self.show.keys][: 1 + bool(fresh)]
            codes += [
                f"\x1b[{row};1H{line[: size[1] - 1]}\x1b[K" for row, line in enumerate(footer, height + 1)
            ]
        return fresh + "".join(codes)

    def _follow(self, axis: int) -> int:
        """The first block on view. It moves only when the focus nears the edge, and then centres on it."""
        maze, first, span = self.show.scene.maze, self.corner[axis], self.span[axis]
        focus = divmod(self.show.focus, maze.grid.shape[1])[axis] - 1
        if not first + span // 8 <= focus < first + span - span // 8:
            first = focus - span // 2
        return max(min(first, maze.walls.shape[axis] - span), 0)

    def snapshot(self) -> str:
        """What is on view, as lines to print."""
        self.typesetter.trail = True
        return "\n".join(
            self.typesetter.lines(
                *(slice(at, at + span) for at, span in zip(self.corner, self.span, strict=True))
            )
        )


def run(show: Show) -> None:
    """Play a show until it is over or the user quits, and leave its last frame in the terminal."""
    screen = Screen(show, wants_colour())
    changed: list[NDArray[Any]] = [NO_CELLS]
    try:
        with keyboard() as pressed:
            sys.stdout.write("\x1b[?1049h\x1b[?25l")  # the alternate screen, and no cursor
            then = time.monotonic()
            while True:
                width, height = shutil.get_terminal_size()
                sys.stdout.write(screen.frame(np.concatenate(changed), (height, width)))
                sys.stdout.flush()
                keys = pressed(max(then + FRAME - time.monotonic(), 0))
                now = time.monotonic()
                changed, then = [*map(show.press, keys), show.tick(now - then)], now
                if show.over or "q" in keys or "escape" in keys:
                    break
    finally:
        sys.stdout.write("\x1b[0m\x1b[?25h\x1b[?1049l")
        print(screen.snapshot(), flush=True)

"""The terminal viewer. It redraws only the blocks that changed, and scrolls to follow the mouse."""

from __future__ import annotations

import math
import os
import shutil
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from mazekit._util.text import printable
from mazekit.drawing.text import TextRenderer, wants_colour
from mazekit.viewers.keyboard import Keys, keyboard

if TYPE_CHECKING:
    from mazekit.viewers.player import Pane, Presentation

FOOTER = 2  # lines, for the status and the keys
GAP = 3  # characters between panes
CAPTION_WIDTH = 20  # characters that a caption may need
STACK_LINES = 12  # that a call stack gets beside a maze with fewer
Size = tuple[int, int]  # lines, characters


class View:
    """The part of a pane that fits in a rectangle of the terminal."""

    def __init__(self, pane: Pane, colour: bool) -> None:
        self.pane, self.renderer = pane, TextRenderer(pane.scene, colour)
        self.corner = self.span = (0, 0)  # the first block on view, and how many there are
        self.width = 0  # in characters

    def fit(self, size: Size) -> None:
        rows, cols = self.pane.scene.blocks.shape
        height = max(min(size[0] - len(self.pane.caption), rows), 1)
        self.span = height, min(self.renderer.blocks_within(size[1]), cols)
        needed = self.renderer.width(self.span[1])
        self.width = min(max(needed, CAPTION_WIDTH), size[1]) if self.pane.caption else needed

    @property
    def full_width(self) -> int:
        return self.renderer.column(self.pane.scene.blocks.shape[1])

    @property
    def height(self) -> int:
        return len(self.pane.caption) + self.span[0]

    def lines(self) -> list[str]:
        """All that is on view, each line padded to the width."""
        self._follow()
        rows, cols = (slice(at, at + span) for at, span in zip(self.corner, self.span, strict=True))
        padding = " " * (self.width - self.renderer.column(cols.stop) + self.renderer.column(cols.start))
        return [*self._caption(), *(line + padding for line in self.renderer.lines(rows, cols))]

    def updates(self, fresh: bool) -> list[tuple[int, int, str]]:
        """The line, the character and the text of each stretch that has to be written again."""
        renderer, changed = self.renderer, self.pane.take_changes()
        before = self.corner, renderer.trail
        self._follow()
        renderer.trail = self.pane.trail
        if fresh or before != (self.corner, renderer.trail):
            return [(row, 0, line) for row, line in enumerate(self.lines())]

        updates = [(row, 0, line) for row, line in enumerate(self._caption())]
        places = self.pane.scene.block_places(changed) - self.corner
        places = places[((places >= 0) & (places < self.span)).all(axis=1)]
        if len(places):
            (top, left), (bottom, right) = places.min(axis=0) + self.corner, places.max(axis=0) + self.corner
            lines = renderer.lines(np.s_[top : bottom + 1], np.s_[left : right + 1])
            column = renderer.column(left) - renderer.column(self.corner[1])
            updates += [
                (row, column, line) for row, line in enumerate(lines, len(updates) + top - self.corner[0])
            ]
        return updates

    def _caption(self) -> list[str]:
        return [line[: self.width].ljust(self.width) for line in self.pane.caption]

    def _follow(self) -> None:
        """The view moves only when the focus nears its edge, and then centres on it."""
        scene, corner = self.pane.scene, []
        focus = scene.block_places(np.array([self.pane.focus]))[0].tolist()
        for first, span, place, blocks in zip(self.corner, self.span, focus, scene.blocks.shape, strict=True):
            if not first + span // 8 <= place < first + span - span // 8:
                first = place - span // 2
            corner.append(max(min(first, blocks - span), 0))
        self.corner = corner[0], corner[1]


class Screen:
    """A presentation on a terminal, as the escape codes that keep it up to date."""

    interval = 1 / 60  # seconds a frame
    # Go to the alternate screen and hide the cursor; and the reverse.
    opening, closing = "\x1b[?1049h\x1b[?25l", "\x1b[0m\x1b[?25h\x1b[?1049l"

    def __init__(self, presentation: Presentation, colour: bool) -> None:
        self.presentation, self.views = presentation, [View(pane, colour) for pane in presentation.panes]
        self.size: Size | None = None  # None while nothing is drawn
        self.across, self.status = 1, ""
        self.stack_size: Size = 0, 0

    def frame(self, size: Size) -> str:
        fresh = size != self.size
        if fresh:
            self.arrange(size)
        codes = ["\x1b[2J"] if fresh else []
        height, width = self.views[0].height, self.views[0].width + GAP
        for number, view in enumerate(self.views):
            top, left = number // self.across * height + 1, number % self.across * width + 1
            codes += [f"\x1b[{top + row};{left + col}H{text}" for row, col, text in view.updates(fresh)]
        status = printable(self.presentation.status)
        if fresh or status != self.status:
            self.status, stack = status, self._stack()
            codes += [f"\x1b[{row};{width + 1}H{line}\x1b[K" for row, line in enumerate(stack, 1)]
            footer = top + max(height, len(stack))
            for row, line in enumerate([status, self.presentation.keys] if fresh else [status], footer):
                codes.append(f"\x1b[{row};1H{line[: size[1] - 1]}\x1b[K")
        return "".join(codes)

    def arrange(self, size: Size) -> None:
        """Put as many panes across as shows the most of them, and side by side where it makes no odds."""

        width = size[1]
        if self.presentation.stack:  # it may take half of the terminal from a wide maze
            spare = max(width - self.views[0].full_width, width // 2)
            width -= min(self.presentation.stack.trace.stack_width() + GAP, spare)

        def fit(across: int) -> int:
            down = math.ceil(len(self.views) / across)
            for view in self.views:
                view.fit(((size[0] - FOOTER) // down, max((width + GAP) // across - GAP, 1)))
            return math.prod(self.views[0].span)

        self.size, self.across = size, max(self.presentation.columns, key=fit)
        fit(self.across)
        view = self.views[0]
        self.stack_size = max(view.height, min(STACK_LINES, size[0] - FOOTER)), size[1] - view.width - GAP - 1

    def _stack(self) -> list[str]:
        pane, (height, width) = self.presentation.stack, self.stack_size
        return pane.trace.stack_lines(pane.tick, height, width) if pane else []

    def snapshot(self) -> str:
        """What is on view, as lines to print."""
        lines: list[str] = []
        for first in range(0, len(self.views), self.across):
            parts = [view.lines() for view in self.views[first : first + self.across]]
            lines += map((" " * GAP).join, zip(*parts, strict=False))
        if stack := self._stack():
            lines += [" " * self.views[0].width] * (len(stack) - len(lines))
            lines = [(maze + " " * GAP + call).rstrip() for maze, call in zip(lines, stack, strict=True)]
            return "\n".join(lines)
        return "\n".join(map(str.rstrip, lines) if len(self.views) > 1 else lines)

    def last_frame(self) -> str:
        for view in self.views:
            view.renderer.trail = True
        return self.snapshot()


class DumbScreen(Screen):
    """A presentation on a terminal that cannot move its cursor: each frame is printed below the last."""

    interval = 1 / 4
    opening = closing = ""

    def frame(self, size: Size) -> str:
        fresh, status = self.size is None, self.presentation.status
        self.arrange(size)
        for view in self.views:
            view.pane.take_changes()
            view.renderer.trail = view.pane.trail
        if not fresh and status == self.status:
            return ""
        self.status = status
        return f"{self.snapshot()}\n{status}\n{self.presentation.keys}\n\n"


def run(presentation: Presentation) -> None:
    """Play a presentation until it is over or the user quits, and leave its last frame in the terminal."""
    screen = (DumbScreen if os.environ.get("TERM") == "dumb" else Screen)(presentation, wants_colour())
    screen.arrange(_size())
    try:
        while True:
            with keyboard() as pressed, _opened(screen):
                suspended = _play(screen, pressed)
            if not suspended:
                break
            if sys.platform != "win32":
                os.killpg(0, signal.SIGTSTP)  # as Ctrl-Z does; it returns at `fg`
    finally:
        print(screen.last_frame(), flush=True)


def print_whole(presentation: Presentation) -> None:
    """Print a presentation as it stands, with nothing cut off."""
    screen = Screen(presentation, wants_colour())
    beside = GAP + presentation.stack.trace.stack_width() + 1 if presentation.stack else 0
    screen.arrange((sys.maxsize, max(_size()[1], screen.views[0].full_width + beside)))
    print(screen.last_frame())


def _size() -> Size:
    width, height = shutil.get_terminal_size()
    return height, width


@contextmanager
def _opened(screen: Screen) -> Iterator[None]:
    screen.size = None
    try:
        print(screen.opening, end="")
        yield
    finally:
        print(screen.closing, end="", flush=True)


def _play(screen: Screen, pressed: Keys) -> bool:
    """Draw frames and obey keys. Say whether it stopped only to be suspended."""
    presentation, then = screen.presentation, time.monotonic()
    while True:
        print(screen.frame(_size()), end="", flush=True)
        keys = pressed(max(then + screen.interval - time.monotonic(), 0))
        now = time.monotonic()
        for key in keys:
            presentation.press(key)
        presentation.advance(now - then)
        then = now
        if presentation.over or "q" in keys or "escape" in keys:
            return False
        if "suspend" in keys:
            return True

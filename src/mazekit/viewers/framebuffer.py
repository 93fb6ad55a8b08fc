"""The panes of a presentation as one picture, for the window and for GIFs."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from mazekit.drawing.canvas import canvas
from mazekit.drawing.palette import blends
from mazekit.drawing.pixels import Box, lettering
from mazekit.drawing.shapes import frame
from mazekit.drawing.theme import State

if TYPE_CHECKING:
    from mazekit.viewers.player import Presentation, StackPane

GAP = 12  # pixels round each of several panes
FONT_SIZE, LINE = 15, 20  # the size of a caption's text, and the height of its lines
CAPTION_WIDTH = 200  # the width that a caption may need
CHARACTER = 8  # pixels, the usual width of one
SMALL_MAZE = 480  # pixels, up to which a maze is enlarged so that its stack does not dwarf it
STACK_LINES = 12  # that a call stack gets beside a maze with space for fewer

_lettering = lru_cache(256)(lettering)  # a stack's lines move up and down


def framebuffer_for(presentation: Presentation, height: int, width: int) -> Framebuffer | StackFramebuffer:
    return (
        StackFramebuffer(presentation.stack, height, width)
        if presentation.stack
        else Framebuffer(presentation, height, width)
    )


class Framebuffer:
    """A lone pane fills the picture. Several share it in rows, each under its caption."""

    def __init__(self, presentation: Presentation, height: int, width: int) -> None:
        self.panes = panes = presentation.panes
        for pane in panes:
            pane.take_changes()
        if len(panes) == 1:
            self.canvases = [canvas(panes[0].scene, height, width)]
            self.pixels = self.canvases[0].pixels
            return

        self._above = LINE * len(panes[0].caption) + GAP // 2
        box = frame(panes[0].scene.maze)

        def space(across: int) -> tuple[int, int]:
            down = math.ceil(len(panes) / across)
            return (height - GAP) // down - GAP - self._above, (width - GAP) // across - GAP

        def scale(across: int) -> float:
            return min(space(across)[0] / box.height, space(across)[1] / box.width)

        across = max(presentation.columns, key=scale)
        self.canvases = [canvas(pane.scene, *space(across)) for pane in panes]
        high, wide = np.max([each.pixels.shape for each in self.canvases], axis=0).tolist()
        self._wide = max(wide, CAPTION_WIDTH)
        high, wide = high + self._above + GAP, self._wide + GAP
        self.pixels = np.zeros((GAP + math.ceil(len(panes) / across) * high, GAP + across * wide), np.uint8)
        self._corners = [(GAP + n // across * high, GAP + n % across * wide) for n in range(len(panes))]
        self._captions: list[Sequence[str]] = [()] * len(panes)
        for number, each in enumerate(self.canvases):
            self._copy(number, each.whole)
            self._write(number)

    def update(self) -> Box | None:
        """Paint what has changed, and give the box round it."""
        pairs = zip(self.canvases, self.panes, strict=True)
        boxes = [each.paint(pane.take_changes()) for each, pane in pairs]
        if len(boxes) == 1:
            return boxes[0]
        changed = [self._copy(number, box) for number, box in enumerate(boxes) if box]
        changed += [self._write(n) for n, pane in enumerate(self.panes) if pane.caption != self._captions[n]]
        if not changed:
            return None
        tops, lefts, bottoms, rights = zip(*changed, strict=True)
        return min(tops), min(lefts), max(bottoms), max(rights)

    def _copy(self, number: int, box: Box) -> Box:
        source, (y, x) = self.canvases[number].pixels, self._corners[number]
        y, x = y + self._above, x + (self._wide - source.shape[1]) // 2
        top, left, bottom, right = box
        self.pixels[y + top : y + bottom, x + left : x + right] = source[top:bottom, left:right]
        return y + top, x + left, y + bottom, x + right

    def _write(self, number: int) -> Box:
        (top, left), caption = self._corners[number], self.panes[number].caption
        self._captions[number] = caption
        area = self.pixels[top : top + self._above, left : left + self._wide]
        area[...] = State.FLOOR
        for row, line in enumerate(caption):
            levels = lettering(line, FONT_SIZE)[:LINE, : self._wide]
            part = area[row * LINE :, (self._wide - levels.shape[1]) // 2 :]
            part[:LINE, : levels.shape[1]] = blends()[State.WALL, levels, State.FLOOR]
        return top, left, top + self._above, left + self._wide


class StackFramebuffer:
    """A maze, its call stack beside it, and beneath them the space to explain a fault."""

    def __init__(self, pane: StackPane, height: int, width: int) -> None:
        pane.take_changes()
        self.pane, self._characters = pane, pane.trace.stack_width()
        self.canvas = canvas(pane.scene, height - 2 * GAP, width - 2 * GAP)
        self._zoom = max(SMALL_MAZE // max(self.canvas.pixels.shape), 1)
        high, wide = (self._zoom * side for side in self.canvas.pixels.shape)
        self._left, self._lines = wide + 2 * GAP, max(high // LINE, STACK_LINES)
        self._below = max(high, self._lines * LINE) + 2 * GAP
        width, fault = self._left + self._characters * CHARACTER, pane.trace.fault
        self._message = textwrap.wrap(fault.message, (width - 2 * GAP) // CHARACTER) if fault else []
        self.pixels = np.zeros(
            (self._below + (len(self._message) * LINE + GAP if fault else 0), width), np.uint8
        )
        self.update()

    def update(self) -> Box:
        """Paint what has changed, and give a box round it."""
        pane, fault = self.pane, self.pane.trace.fault
        self.canvas.paint(pane.take_changes())
        maze = self.canvas.pixels.repeat(self._zoom, axis=0).repeat(self._zoom, axis=1)
        self.pixels[...] = State.FLOOR
        self.pixels[GAP : GAP + maze.shape[0], GAP : GAP + maze.shape[1]] = maze
        stack = pane.trace.stack_lines(pane.tick, self._lines, self._characters)
        self._write(stack, self._below - GAP - self._lines * LINE, self._left, State.WALL)
        if fault and pane.tick >= fault.time:
            self._write(self._message, self._below, GAP, State.FAULT)
        return 0, 0, len(self.pixels), self.pixels.shape[1]

    def _write(self, lines: list[str], top: int, left: int, ink: State) -> None:
        for row, line in enumerate(lines):
            # A figure space is as wide as a digit, which keeps the depths in a column.
            aligned = line.lstrip().rjust(len(line), "\N{FIGURE SPACE}")
            levels = _lettering(aligned, FONT_SIZE)[:LINE, : self.pixels.shape[1] - left]
            part = self.pixels[top + row * LINE :, left:]
            part[:LINE, : levels.shape[1]] = blends()[ink, levels, State.FLOOR]

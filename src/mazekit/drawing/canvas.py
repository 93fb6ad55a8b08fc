"""A picture that follows a scene as it changes, for stills, animations and the window."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from mazekit.drawing import shapes
from mazekit.drawing.pixels import Box, Brush, Pixels, composite, fill, whole_pixels
from mazekit.drawing.theme import COLOURS, GREY, GREYS, SQUARE, State

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.drawing.scene import Scene

MIN_SYMBOL_PIXELS = 7  # pixels across the smallest cell that takes a mark or a digit
MIN_LINE_PIXELS = 3  # and the smallest that a line can run through


class Canvas(ABC):
    """`pixels` are indices into the palette. They are changed in place, so a window may share them."""

    pixels: Pixels

    @abstractmethod
    def paint(self, cells: NDArray[Any]) -> Box | None:
        """Bring these cells up to date, and give the part of the pixels that changed, if any."""

    @property
    def whole(self) -> Box:
        return 0, 0, self.pixels.shape[0], self.pixels.shape[1]


def canvas(scene: Scene, height: int, width: int) -> Canvas:
    """The largest picture of a scene that fits, up to the usual size of a square or a room."""
    layout = scene.maze.layout
    if scene.has_end_signs:
        box = shapes.frame(scene.maze)
        scale = min((height - 1) / box.height, (width - 1) / box.width, shapes.usual_scale(scene.maze))
        # Squares need no line between them.
        least = MIN_LINE_PIXELS if layout.thin or not layout.on_grid else 1
        if scale >= least or not layout.on_grid:
            return ShapeCanvas(scene, int(scale) if scale >= least else scale)
    rows, cols = scene.blocks.shape
    scale = min(height / rows, width / cols, SQUARE)
    return BlockCanvas(scene, int(scale)) if scale >= 1 else ReducedCanvas(scene, scale)


class ShapeCanvas(Canvas):
    """Rooms or tiles of any shape, painted in the layers of `shapes`."""

    def __init__(self, scene: Scene, scale: float) -> None:
        self.scene, self._has_signs = scene, not scene.maze.layout.on_grid
        width, height, margin = shapes.frame(scene.maze)
        # A wall is crisp if it is centred on a pixel or between two, as its width is odd or even.
        odd = scene.maze.thin and whole_pixels(shapes.wall_width(scene.maze) * scale) % 2
        self.brush = Brush(scale, int(margin * scale) + odd / 2)
        size = math.ceil(height * scale), math.ceil(width * scale)
        self.pixels, self._ground, self._lines, self._signs, self._marks = np.zeros((5, *size), np.uint8)
        self._repaint()

    def paint(self, cells: NDArray[Any]) -> Box | None:
        scene = self.scene
        if not len(cells):
            return None
        if self._lined or shapes.has_line(scene) or self._counted != (scene.counts is not None):
            return self._repaint()
        growing = scene.grid is not scene.maze.grid  # so its walls change
        if growing and scene.maze.layout.woven:  # and its floors with them
            return self._repaint()
        rooms = np.unique(cells[scene.maze.layout.is_room(cells)])
        box = self._fill(rooms) if len(rooms) else None
        if growing:
            self._draw_lines()
            box = self.whole
        return self._compose(box) if box else None

    def _repaint(self) -> Box:
        scene = self.scene
        self._lined, self._counted = shapes.has_line(scene), scene.counts is not None
        self._ground[...] = self._marks[...] = 0
        self._fill(None)
        self._draw_lines()
        return self._compose(self.whole)

    def _fill(self, rooms: NDArray[Any] | None) -> Box | None:
        """Colour and mark these rooms, or all, and give the box round them."""
        corners = []
        for area in shapes.ground(self.scene, rooms):
            lines = self.brush.edges(area)
            fill(self._ground, lines, area.ink)
            fill(self._marks, lines, 0)
            corners += [lines[:, :2].min(axis=0), lines[:, :2].max(axis=0)]
        if self.brush.scale >= MIN_SYMBOL_PIXELS:
            for mark in shapes.marks(self.scene, rooms):
                self.brush.ink(self._marks, mark)
        if not corners:
            return None
        left, top = np.min(corners, axis=0).astype(int).tolist()
        right, bottom = np.minimum(np.max(corners, axis=0) + 1, self.pixels.shape[::-1]).astype(int).tolist()
        return top, left, bottom, right

    def _draw_lines(self) -> None:
        self._lines[...] = 0
        for shape in shapes.lines(self.scene):
            self.brush.ink(self._lines, shape)
        if self._has_signs:
            self._signs[...] = 0
            for shape in shapes.signs(self.scene.maze, self.scene.grid):
                self.brush.ink(self._signs, shape)

    def _compose(self, box: Box) -> Box:
        top, left, bottom, right = box
        self.pixels[top:bottom, left:right] = self._ground[top:bottom, left:right]
        composite(self._lines, self.pixels, box)
        if self._has_signs:
            composite(self._signs, self.pixels, box)
        composite(self._marks, self.pixels, box)
        return box


class BlockCanvas(Canvas):
    """Blocks, each a square of so many pixels. A tile is painted once for each look, and then copied."""

    def __init__(self, scene: Scene, side: int) -> None:
        self.scene, self.side = scene, side
        rows, cols = scene.blocks.shape
        self.pixels = np.empty((rows * side, cols * side), np.uint8)
        self._squares = self.pixels.reshape(rows, side, cols, side).swapaxes(1, 2)
        self._repaint()

    def paint(self, cells: NDArray[Any]) -> Box | None:
        if len(cells) and (self._lined or self._has_line()):
            return self._repaint()
        return self._set(cells)

    def _has_line(self) -> bool:
        return self.side >= MIN_LINE_PIXELS and shapes.has_line(self.scene)

    def _repaint(self) -> Box:
        scene, side = self.scene, self.side
        self._lined = self._has_line()
        blocks = scene.in_blocks(shapes.fills(scene) if self._lined else scene.tinted(scene.states))
        if side == 1:
            self.pixels[...] = blocks
        else:
            self.pixels.reshape(len(blocks), side, -1)[...] = blocks.repeat(side, axis=1)[:, np.newaxis]
        if self._lined:
            layer = np.zeros_like(self.pixels)
            for curve in shapes.route(scene.maze, scene.line):
                Brush(side).ink(layer, curve)
            composite(layer, self.pixels)
            ends = scene.maze.layout.cells(scene.path[[0, -1]])
            self._set(ends[scene.states[ends] != State.ROUTE])  # the line stops short of their squares
        if side >= MIN_SYMBOL_PIXELS:
            self._set(shapes.marked(scene))
        return self.whole

    def _set(self, cells: NDArray[Any]) -> Box | None:
        if not len(cells):
            return None
        scene, side = self.scene, self.side
        rows, cols = scene.block_places(cells).T
        inks = scene.tinted(scene.states[cells], cells)
        if side < MIN_SYMBOL_PIXELS:
            self._squares[rows, cols] = inks.reshape(-1, 1, 1)
        elif scene.counts is None:
            self._squares[rows, cols] = _tiles(side, 0)[0, inks]
        else:
            counts = np.minimum(scene.counts[cells], shapes.MAX_COUNT_SHOWN)
            self._squares[rows, cols] = _tiles(side, shapes.MAX_COUNT_SHOWN)[counts, inks]
        top, left, bottom, right = map(int, (rows.min(), cols.min(), rows.max() + 1, cols.max() + 1))
        return top * side, left * side, bottom * side, right * side


@cache
def _tiles(side: int, most: int) -> Pixels:
    """The square for each count up to `most`, and each state."""
    tiles = np.empty((most + 1, len(COLOURS), side, side), np.uint8)
    tiles[...] = np.arange(len(COLOURS)).reshape(-1, 1, 1)
    for count in range(most + 1):
        for state in State if count else shapes.MARKS:
            layer = np.zeros((side, side), np.uint8)
            Brush(side).ink(layer, shapes.mark(state, count, [(0.5, 0.5)]))
            composite(layer, tiles[count, state])
    return tiles


class ReducedCanvas(Canvas):
    """Blocks that are smaller than a pixel: the walls are a grey, and the rarer states lie on top."""

    def __init__(self, scene: Scene, scale: float) -> None:
        self.scene = scene
        height, width = (max(int(blocks * scale), 1) for blocks in scene.blocks.shape)
        walls = Image.fromarray((scene.blocks == State.WALL) * np.uint8(GREYS - 1))
        self.pixels = np.asarray(walls.resize((width, height), Image.Resampling.BOX)) + GREY
        if scene.tints is not None:
            tints = Image.fromarray(scene.in_blocks(scene.tints)).resize(
                (width, height), Image.Resampling.NEAREST
            )
            np.copyto(self.pixels, np.asarray(tints), where=np.asarray(tints) > State.WALL)
        self.paint(np.flatnonzero(scene.states > State.WALL))

    def paint(self, cells: NDArray[Any]) -> Box | None:
        if not len(cells):
            return None
        rows, cols = (self.scene.block_places(cells) * self.pixels.shape // self.scene.blocks.shape).T
        states = self.scene.states[cells]
        self.pixels[rows, cols] = states
        for state in State.FRONTIER, State.ROUTE, State.START, State.GOAL, State.MOUSE, State.FAULT:
            chosen = np.flatnonzero(states == state)
            self.pixels[rows[chosen], cols[chosen]] = state
        return int(rows.min()), int(cols.min()), int(rows.max()) + 1, int(cols.max()) + 1

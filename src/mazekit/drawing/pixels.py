"""Shapes as anti-aliased pixels."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mazekit.drawing.palette import FULL, blends
from mazekit.drawing.shapes import Curve, Shape, Squares, Text
from mazekit.drawing.theme import FONT, State
from mazekit.kernels import call, painting
from mazekit.kernels.painting import LEVELS
from mazekit.layouts.strokes import flatten

if TYPE_CHECKING:
    from numpy.typing import NDArray

Pixels: TypeAlias = "NDArray[np.uint8]"
Box: TypeAlias = tuple[int, int, int, int]  # top, left, bottom, right

ARC_TOLERANCE = 0.05  # pixels that an arc's chords may be off it
MIN_ROUTE_WIDTH = 1.5  # pixels


class Brush:
    """Paints shapes at so many pixels to the unit, with their origin at x = y = `offset`."""

    def __init__(self, scale: float, offset: float = 0) -> None:
        self.scale, self.offset = scale, offset

    def edges(self, shape: Curve | Squares) -> NDArray[np.float64]:
        """A shape as straight lines, in pixels."""
        if isinstance(shape, Squares):
            left, top, length = shape.runs().T
            corners = np.column_stack([left, top, left + length, top + 1]).astype(float)
            straight = corners[:, [0, 1, 2, 1, 2, 1, 2, 3, 2, 3, 0, 3, 0, 3, 0, 1]].reshape(-1, 4)
        elif shape.strokes[:, 4].any():
            straight = flatten(shape.strokes, ARC_TOLERANCE / self.scale)
        else:
            straight = shape.strokes[:, :4]
        return np.ascontiguousarray(straight * self.scale + self.offset)

    def ink(self, layer: Pixels, shape: Shape) -> None:
        """Paint on a layer of ink, which `composite` then puts over a picture."""
        if isinstance(shape, Text):
            stamp = _stamp(shape.text, max(round(shape.size * self.scale), 1))
            for x, y in (shape.points * self.scale + self.offset).tolist():
                _blit(layer, stamp, round(y - stamp.shape[0] / 2), round(x - stamp.shape[1] / 2), shape.ink)
        elif isinstance(shape, Curve) and len(shape.strokes):
            lines = self.edges(shape)
            if not shape.width:
                fill(layer, lines, shape.ink * LEVELS + FULL)
            call(painting.stroke, layer, layer.shape[1], lines, self._radius(shape), shape.ink)

    def _radius(self, curve: Curve) -> float:
        width = curve.width * self.scale
        if curve.ink == State.ROUTE:
            return max(width, MIN_ROUTE_WIDTH) / 2
        if not curve.width:
            return 0.2  # the outline smooths the edge of what is filled
        if self.scale < 2:  # walls that are too close to tell apart fade, and do not make a black mass
            return self.scale / 3 - 0.5
        return whole_pixels(width) / 2


def whole_pixels(width: float) -> int:
    """A line's width, rounded up so that it is crisp and never faint."""
    return math.ceil(round(width, 3))


def fill(pixels: Pixels, lines: NDArray[np.float64], value: int) -> None:
    call(painting.fill, pixels, pixels.shape[1], lines, value)


def composite(layer: Pixels, pixels: Pixels, box: Box | None = None) -> None:
    """Put a layer of ink over a picture, or over part of it."""
    corners = np.array(box or (0, 0, *pixels.shape), np.longlong)
    call(painting.overlay, pixels, pixels.shape[1], layer, blends(), corners)


def lettering(text: str, size: int) -> Pixels:
    """How much of each pixel some text covers, in levels. It is centred in an array that just holds it."""
    font = _font(size)
    stamp = Image.new("L", (math.ceil(font.getlength(text)) + 2, math.ceil(1.3 * size)))
    ImageDraw.Draw(stamp).text((stamp.width / 2, stamp.height / 2), text, 255, font, "mm")
    return np.asarray(stamp.point(lambda shade: shade * LEVELS // 256))


_stamp = lru_cache(256)(lettering)


@lru_cache(8)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


def _blit(layer: Pixels, stamp: Pixels, top: int, left: int, ink: int) -> None:
    """Ink a stamp at a place, leaving off what falls outside the layer."""
    stamp = stamp[max(-top, 0) :, max(-left, 0) :]
    part = layer[max(top, 0) :, max(left, 0) :][: stamp.shape[0], : stamp.shape[1]]
    stamp = stamp[: part.shape[0], : part.shape[1]]
    np.copyto(part, ink * LEVELS + stamp, "unsafe", where=stamp > part % LEVELS)

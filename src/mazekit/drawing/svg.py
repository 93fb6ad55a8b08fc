"""Shapes as SVG."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from mazekit.drawing.path_commands import commands, starts_subpath
from mazekit.drawing.shapes import Curve, Shape, Squares, Text, frame, shapes, usual_scale
from mazekit.drawing.theme import COLOURS
from mazekit.layouts.strokes import Strokes, circles

if TYPE_CHECKING:
    from mazekit.drawing.scene import Scene

USUAL = 1600  # pixels on the longer side, unless that would leave a cell under one
MIN_ROOM = 4  # or a room under this
PIECES = 20_000  # in one element; libxml2 refuses an attribute of over 10 MB


def svg(scene: Scene) -> str:
    width, height, margin = frame(scene.maze)
    least = MIN_ROOM if scene.maze.thin else 1
    scale = max(min(usual_scale(scene.maze), USUAL / max(width, height)), least)
    box = f"{0 - margin:g} {0 - margin:g} {width:.10g} {height:.10g}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" height="{height * scale:.0f}" '
        f'viewBox="{box}">',
        '<rect x="{}" y="{}" width="{}" height="{}" fill="#fff" stroke="none"/>'.format(*box.split()),
    ]
    for shape in shapes(scene):
        parts += elements(shape)
    return "\n".join([*parts, "</svg>\n"])


def elements(shape: Shape) -> Iterator[str]:
    colour = f"#{bytes(COLOURS[shape.ink]).hex()}"
    paint = f'fill="{colour}" stroke="none"'
    match shape:
        case Squares():
            runs = shape.runs()[:, [0, 1, 2, 0]]  # each ends at the x where it began
            for first in range(0, len(runs), PIECES):
                some = runs[first : first + PIECES]
                data = "M%s %sh%sv1H%sz" * len(some) % tuple(some.reshape(-1).tolist())
                yield f'<path {paint} shape-rendering="crispEdges" d="{data}"/>'
        case Curve(_, strokes, width):
            if width:
                paint = f'fill="none" stroke="{colour}" stroke-width="{width:.4g}" '
                paint += 'stroke-linecap="round" stroke-linejoin="round"'
            for piece in _pieces(strokes, filled=not width):
                yield f'<path {paint} d="{path_data(piece)}"/>'
        case Text(_, text, points, size):
            for x, y in points.tolist():
                # The text is set large and then shrunk, as viewers round a font's size to whole pixels.
                yield (
                    f'<text {paint} transform="translate({x:.3f} {y:.3f}) scale({size / 20:.4g})" y="7" '
                    f'font-family="sans-serif" font-size="20" text-anchor="middle">{escape(text)}</text>'
                )


def path_data(strokes: Strokes) -> str:
    """Strokes in the language of an SVG path, which a browser's `Path2D` takes too."""
    arcs = strokes[:, 4] != 0
    curves = np.zeros((len(strokes), 3))
    if arcs.any():
        curves[arcs, 0] = curves[arcs, 1] = circles(strokes[arcs])[1]
        curves[arcs, 2] = strokes[arcs, 4] > 0
    return commands(strokes, curves, "M%r %r", "L%r %r", "A%r %r 0 0 %d %r %r")


def _pieces(strokes: Strokes, filled: bool) -> list[Strokes]:
    """Lots of about `PIECES` strokes. An outline to be filled is never cut in two."""
    cuts = np.arange(PIECES, len(strokes), PIECES)
    if filled and len(cuts):
        firsts = np.flatnonzero(starts_subpath(strokes))
        cuts = np.unique(firsts[np.searchsorted(firsts, cuts, "right") - 1])
    return [some for some in np.split(strokes, cuts) if len(some)]

"""Masks: the shapes that a maze can fill, as arrays that are true where it goes.

A seed must give the same maze for ever, so every shape here is worked out with arithmetic that is exact to
the last bit on every machine: no sines, no fonts, and no library's resizing.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit._util.checks import check_count
from mazekit.errors import MazeError
from mazekit.generation import alphabet
from mazekit.layouts.grid import check_size

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazekit._util.files import StrPath

WORD = "word:"
DETAIL = 160  # rows in the silhouette of a built-in figure
DARK = 160  # of 255, once the contrast is stretched
OUTLINE = 1 / 16  # lines thinner than this share of a drawing may be its outline, and not its body
PEN_GAP = 1 / 100  # gaps in an outline up to twice this share are closed


class BuiltInMask(NamedTuple):
    """A shape within a box that begins at (0, 0). `holds` says which points, as x and y, are in it."""

    width: float
    height: float
    holds: Callable[[Any, Any], Any]


def _circle(x: Any, y: Any) -> Any:
    return (x - 1) * (x - 1) + (y - 1) * (y - 1) <= 1


def _heart(x: Any, y: Any) -> Any:
    """Two discs, and a wedge that runs from their sides to the point."""
    across = np.abs(x - 1.9)
    lobes = (across - 0.9) * (across - 0.9) + (y - 1) * (y - 1) <= 1
    return lobes | ((y >= 1) & (across <= 1.6) & (across + y <= 3.35))


def _star(x: Any, y: Any) -> Any:
    """Five stout points, with room in them for corridors."""
    right = [(0, 0), (0.32, 0.56), (0.95, 0.69), (0.52, 1.17), (0.59, 1.81), (0, 1.55)]
    across, inside = np.abs(x - 0.95), False
    for (x0, y0), (x1, y1) in pairwise(right):  # count the edges to the right
        inside = inside ^ (((y0 <= y) != (y1 <= y)) & (across < x0 + (x1 - x0) * (y - y0) / (y1 - y0)))
    return inside


FIGURES = {
    "circle": BuiltInMask(2, 2, _circle),
    "heart": BuiltInMask(3.8, 3.35, _heart),
    "star": BuiltInMask(1.9, 1.81, _star),
}


def _built_in(name: StrPath) -> BuiltInMask | None:
    """The figure of this name, or of `word:` and some letters. A path is never one."""
    if not isinstance(name, str):
        return None
    if name.lower().startswith(WORD):
        return BuiltInMask(*alphabet.word(name[len(WORD) :]))
    return FIGURES.get(name.lower())


def mask(name: StrPath, shape: tuple[int, ...], detail: int = 1) -> NDArray[np.bool_]:
    """Make a shape for `generate` to fill.

    Parameters
    ----------
    name : str or path
        circle, heart or star; ``word:`` and some letters; or a picture file with a dark shape. An outline
        is filled in if its lines are too thin to hold a room.
    shape : (int, int)
        The rows and columns of the array. The figure is made as large as fits, and is not stretched.
    detail : int
        How many elements of the array a room is across.

    Returns
    -------
    ndarray of bool
        True where the maze goes.

    Raises
    ------
    MazeError
        If the picture cannot be read, or the shape is too thin for this size.

    Examples
    --------
    >>> for row in mask("heart", (6, 7)):
    ...     print("".join(".#"[inside] for inside in row.tolist()))
    .##.##.
    #######
    #######
    .#####.
    ..###..
    ...#...
    """
    if len(shape) != 2:
        raise MazeError(f"must be the rows and columns of one floor, not {shape}", parameter="shape")
    for side in shape:
        check_count(side, "shape")
    check_size(*shape)
    figure = _built_in(name)
    chosen = _sampled(figure, shape) if figure else fitted(_drawn(name, *np.divide(shape, detail)), shape)
    if not chosen.any():
        suggestion = "make the maze larger" + ("" if figure else ", draw thicker lines, or close the outline")
        raise MazeError(f"the mask {name} is too thin for a corridor at this size: {suggestion}")
    return chosen


def silhouette(name: StrPath, rows: float, cols: float) -> NDArray[np.bool_]:
    """A built-in figure or the picture in a file, in detail, for a maze that spans so many rooms."""
    if figure := _built_in(name):
        return _sampled(figure, (DETAIL, round(DETAIL * figure.width / figure.height)))
    dark = _drawn(name, rows, cols)
    return dark[_box(dark)]


def fitted(dark: NDArray[np.bool_], shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """A dark shape, as large as fits an array of this shape without stretching."""
    down, across = _box(dark)
    (rows, cols), (height, width) = shape, dark[down, across].shape
    scale = min(cols / width, rows / height)
    high, wide = max(round(height * scale), 1), max(round(width * scale), 1)
    shades = dark * np.uint8(255)
    # The order decides ties, so it too is that of the released seeds.
    if dark.shape[0] - high > 2 * (dark.shape[1] - wide):
        shades = _averaged(_averaged(shades, down, high).T, across, wide).T
    else:
        shades = _averaged(_averaged(shades.T, across, wide).T, down, high)
    top, left = (rows - high) // 2, (cols - wide) // 2
    return np.pad(shades > 127, ((top, rows - high - top), (left, cols - wide - left)))


def _drawn(name: StrPath, rows: float, cols: float) -> NDArray[np.bool_]:
    """Where a picture is dark. If it is an outline at so many rooms, that includes its inside."""
    from mazekit.formats.opening import opened
    from mazekit.formats.picture_files import load

    if not (Path(name).exists() or Path(name).suffix or name == "-"):
        raise MazeError(f"there is no mask {name}: give a picture, {', '.join(FIGURES)} or {WORD}LETTERS")
    with opened(name) as (file, _):
        dark = _dark(load(file))
    if not dark.any():
        raise MazeError(f"the mask {name} has no dark shape: draw one in black on white")
    ink = dark[_box(dark)]
    if _is_thin(ink) and not _holds_rooms(ink, max(ink.shape[0] / rows, ink.shape[1] / cols)):
        ink[...] = _filled(ink)
    return dark


def _box(dark: NDArray[np.bool_]) -> tuple[slice, slice]:
    """The rows and the columns that a shape spans."""
    rows, cols = np.flatnonzero(dark.any(axis=1)), np.flatnonzero(dark.any(axis=0))
    return slice(rows.item(0), rows.item(-1) + 1), slice(cols.item(0), cols.item(-1) + 1)


def _sampled(figure: BuiltInMask, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    rows, cols = shape
    step = max(figure.width / cols, figure.height / rows)
    x = (np.arange(cols) + (1 - cols) / 2) * step + figure.width / 2
    y = (np.arange(rows) + (1 - rows) / 2) * step + figure.height / 2
    return np.asarray(figure.holds(x, y[:, np.newaxis]))


def _dark(picture: Image) -> NDArray[np.bool_]:
    from PIL import ImageOps

    from mazekit.formats.picture_files import flattened

    return np.asarray(ImageOps.autocontrast(flattened(picture).convert("L"))) < DARK


def _is_thin(dark: NDArray[np.bool_]) -> bool:
    """A line's area is its length times its width, and it has two edges of that length."""
    padded = np.pad(dark, 1)
    steps = np.count_nonzero(np.diff(padded, axis=0)) + np.count_nonzero(np.diff(padded, axis=1))
    edges = steps * math.pi / 4  # a diagonal edge is a staircase, which is longer by this on average
    return bool(2 * np.count_nonzero(dark) / edges < OUTLINE * max(dark.shape))


def _holds_rooms(dark: NDArray[np.bool_], room: float) -> bool:
    """Whether most of the ink can be covered by whole rooms, of so many pixels, that lie within it."""
    from scipy import ndimage

    side = max(int(room), 1)
    # The grain of a pencil or a scan is no gap, so each pixel first sides with most of its neighbours.
    smooth = ndimage.uniform_filter(dark * np.uint8(255), side // 2 | 1, mode="constant") > 127
    covered = ndimage.maximum_filter(ndimage.minimum_filter(smooth, side, mode="constant"), side)
    return bool(2 * np.count_nonzero(covered) > np.count_nonzero(dark))


def _filled(outline: NDArray[np.bool_]) -> NDArray[np.bool_]:
    from scipy import ndimage

    reach = round(PEN_GAP * max(outline.shape))
    thick = ndimage.maximum_filter(np.pad(outline, reach + 1), 2 * reach + 1)
    regions = np.empty(thick.shape, np.int32)
    ndimage.label(~thick, output=regions)
    inside: NDArray[np.bool_] = ndimage.minimum_filter(regions != regions[0, 0], 2 * reach + 1)
    return inside[reach + 1 : -reach - 1, reach + 1 : -reach - 1]


def _averaged(shades: NDArray[np.uint8], rows: slice, count: int) -> NDArray[np.uint8]:
    """These rows as `count` others, each the mean of those whose centres it covers.

    The rounding is that of the released seeds, and depends on where in the picture the rows begin.
    """
    step = (rows.stop - rows.start) / count
    span, one = max(step, 1), 1 << 22
    means = np.empty((count, shades.shape[1]), np.uint8)
    for row in range(count):
        centre = float(rows.start + Fraction(row + 0.5) * Fraction(step))  # rounded only once
        near = np.arange(max(int(centre - span / 2 + 0.5), 0), min(int(centre + span / 2 + 0.5), len(shades)))
        offsets = (near - centre + 0.5) * (1 / span)
        near = near[(offsets > -0.5) & (offsets <= 0.5)]
        weight = int(one / max(len(near), 1) + 0.5)
        means[row] = (shades[near].sum(axis=0, dtype=np.int64) * weight + one // 2) // one
    return means

"""Computer-drawn maps: floor plans, caves and scattered obstacles. Between known ends, every gap is a way.

Their spaces have no usual width and they may have no outer wall, so they cannot be looked at as mazes are.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from mazekit.vision.morphology import Mask, border_pixels, bounding_box, dilate, label
from mazekit.vision.plain import BLURRED, CROPPED, Bitmap, find_marks, is_framed, with_margin
from mazekit.vision.stroke_width import FAINT, measure_widths

if TYPE_CHECKING:
    from mazekit.model.positions import Position

SAMPLED = 100  # rows are enough to count a picture's tones
TONES, FLAT = 6, 0.5  # in a computer's drawing, so few tones cover this share of the pixels
PALE = 0.3  # of the contrast: a line that is so dark may be a wall
HAIRLINE = 3  # pixels: a line that is no thicker may be broken by smoothing
MAX_MARKS = 8  # more patches of one colour are bits of wall
HEMMED = 0.6  # marks with more than this share of dark round them stand on a dark floor, among light walls
SPREAD = 0.3  # of a side: a round or tilted maze touches the picture's edge along less than this
WINDING = 1.5  # on average, a row or a column crosses a piece of a maze's wall at least so many times
SLENDER = 45  # and the piece is so many times as long as it is thick


def read_map(picture: Image.Image, start: Position | None, goals: list[Position]) -> Bitmap | None:
    """The map in a picture, pixel for pixel, or None if it is no map or its ends are not known."""
    if not _is_drawn(picture):
        return None
    (starts, green), (reds, red) = find_marks(picture, "G"), find_marks(picture, "R")
    if not ((start or len(starts) == 1) and (goals or reds)) or max(len(starts), len(reds)) > MAX_MARKS:
        return None
    if (walls := _walls(picture, green | red)) is None:
        return None
    bitmap, inner = Bitmap(walls, starts, reds), walls[bounding_box(walls)]
    if is_framed(inner) and measure_widths(inner):
        return None if _holds_maze(inner, border=False) else with_margin(bitmap)
    return None if _holds_maze(inner, border=not _fills_picture(walls)) else bitmap


def _fills_picture(walls: Mask) -> bool:
    """Whether walls run into the picture's edge all round, which then stands for an outer wall."""
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    if not all(side.any() for side in sides):
        return False
    spread = np.median([np.ptp(np.flatnonzero(side)) / len(side) for side in sides])
    return bool(spread >= SPREAD or border_pixels(walls).mean() >= CROPPED)


def _is_drawn(picture: Image.Image) -> bool:
    """Whether some rows are mostly in a few tones, and flat. Evenly lit paper has few tones too."""
    rows = picture.resize((picture.width, SAMPLED), Image.Resampling.NEAREST).convert("L")
    steps = np.abs(np.diff(np.asarray(rows, np.int16)))
    counts, ripples = rows.histogram(), np.count_nonzero((steps > 0) & (steps < FAINT))
    return bool(sum(sorted(counts)[-TONES:]) >= FLAT * sum(counts) > ripples)


def _walls(picture: Image.Image, marks: Mask) -> Mask | None:
    """The dark pixels, unless the marks stand on them or paler lines stand apart."""
    grey = np.asarray(picture.convert("L"))
    ink, paper = int(grey.min()), int(grey.max())
    walls = (grey <= (ink + paper) // 2) & ~marks
    if paper - ink <= FAINT or not walls.any():
        return None
    if marks.any() and walls[dilate(marks, 1) & ~marks].mean() > HEMMED:
        return None
    inked = (grey < paper - PALE * (paper - ink)) & ~marks
    if np.count_nonzero(inked & ~dilate(walls | marks, 1)) > BLURRED * np.count_nonzero(walls):
        return None
    return inked if _is_hairlines(walls) else walls


def _is_hairlines(walls: Mask) -> bool:
    """Whether walls are lines so thin that they hold together only by their pale pixels and their corners."""
    widths = measure_widths(walls)
    return bool(widths and widths.wall <= HAIRLINE < widths.corridor)


def _faces(walls: Mask) -> tuple[Mask, Mask]:
    """The pixels at which a column runs into a wall, and those at which a row does."""
    padded = np.pad(walls, ((1, 0), (1, 0)))
    return walls & ~padded[:-1, 1:], walls & ~padded[1:, :-1]


def _holds_maze(walls: Mask, border: bool) -> bool:
    """Whether any piece winds as a maze's wall does, so that a route might go round the outside of it.

    Pieces on the edge count only with `border`.
    """
    from scipy import ndimage

    numbers, count = label(walls, corners=_is_hairlines(walls))
    crossings = sum(np.bincount(numbers[face], minlength=count + 1)[1:] for face in _faces(walls))
    areas = np.bincount(numbers[walls])[1:]
    boxes = ndimage.find_objects(numbers)
    spans = np.array([rows.stop - rows.start + cols.stop - cols.start for rows, cols in boxes])
    winding = (crossings >= WINDING * spans) & (crossings**2 >= SLENDER * areas)
    if not border:
        winding &= ~np.isin(np.arange(1, count + 1), border_pixels(numbers))
    return bool(winding.any())

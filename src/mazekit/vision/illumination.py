"""Taking the light out of a picture: what is left is how much ink lies on each pixel."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PIL import Image, ImageOps

from mazekit.vision.morphology import Mask, closing, square_filter
from mazekit.vision.stroke_width import Widths

if TYPE_CHECKING:
    from numpy.typing import NDArray

DEEPEST_SHADE = 0.3  # of the brightest paper: anything darker is ink or table, and not paper in a shadow
LUMA = np.array([0.3, 0.59, 0.11], np.float32)  # what red, green and blue add to brightness
TINT = 0.15  # the loss in one colour that JPEG's fringes and coloured shadows can bring
DIM = np.uint8(40)  # of 255: paper with less of a colour has too little to measure a loss of it
BLOCKS = 0.5  # corridors: a thicker wall is broad enough to be taken for a way
SHADED = 0.25  # the least difference in tone, as a share of the contrast, that tells paper from wall
BARE = 25  # per cent: at least this much of any lit part is bare paper, and its darkness is mere grain


def absorption(picture: Image.Image, widths: Widths, light_walls: bool) -> NDArray[np.float32]:
    """The share of the paper's red, green and blue that each pixel lacks, as three planes."""
    picture = ImageOps.invert(picture) if light_walls else picture
    # The paper is what remains when every dark thing up to this size is painted over from its sides.
    radius = round(max(2 * widths.wall, widths.pitch, 3))
    grey = np.asarray(picture.convert("L"))
    bright = closing(grey, radius)
    # Only bare paper shows its colour: purple walls have more blue than a yellow floor.
    bare = grey >= bright // 2
    unlit = bright < DEEPEST_SHADE * bright.max()
    sampled = ~unlit[::5, ::5] | unlit[::5, ::5].all()
    if widths.wall > BLOCKS * widths.corridor:
        unlit |= _is_wall_toned(grey, bright, radius, round(widths.wall / 2))
    planes = np.empty((len(picture.getbands()), picture.height, picture.width), np.float32)
    for plane, channel in zip(planes, map(np.asarray, picture.split()), strict=True):
        paper = closing(channel * bare, radius)
        if unlit.any():
            lit = np.maximum(square_filter(paper, radius, np.maximum), np.uint8(DEEPEST_SHADE * paper.max()))
            paper = np.where(unlit, lit, paper)
        paper = np.maximum(paper, DIM)
        np.divide(paper - np.minimum(channel, paper), paper, out=plane, dtype=np.float32)
        plane -= np.percentile(plane[::5, ::5][sampled], BARE)
    return np.broadcast_to(planes, (3, *planes.shape[1:]))  # a grey picture's three are the same


def _is_wall_toned(grey: NDArray[np.uint8], paper: NDArray[np.uint8], radius: int, grain: int) -> Mask:
    """What has the tone of the walls near it. An outer wall on a darker ground looks like shade."""
    from scipy import ndimage

    grey = ndimage.uniform_filter(grey, max(grain, 1))
    ink = grey < paper * np.float32(1 - SHADED)
    total, share = (ndimage.uniform_filter(a, 4 * radius, np.float32) for a in (grey * ink, ink))
    wall, brightest = total / share.clip(1e-6), square_filter(paper, radius, np.maximum)
    return np.asarray(grey < wall + SHADED * (brightest - wall))


def darkness_of(planes: NDArray[np.float32]) -> NDArray[np.float32]:
    """How dark each pixel is. A strong colour counts as dark, though it be as light as yellow."""
    grey: NDArray[np.float32] = LUMA[0] * planes[0] + LUMA[1] * planes[1] + LUMA[2] * planes[2]
    return np.asarray(np.maximum(grey, planes.max(axis=0) - TINT))


def line_darkness(darkness: NDArray[np.float32], ink: Mask) -> NDArray[np.float32]:
    """How dark the middle of the line is, at places where a row or a column crosses this ink."""
    values = np.concatenate([(darkness[::3] * ink[::3]).ravel(), (darkness.T[::3] * ink.T[::3]).ravel()])
    firsts = np.flatnonzero((values[1:] > 0) & (values[:-1] <= 0))
    return np.maximum.reduceat(values, firsts) if len(firsts) else values[:0]

"""Finding the sheet of paper in a photo, so that a dark table round it is not taken for wall."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageOps

from mazekit.vision.morphology import (
    bounding_box,
    closing,
    dilate,
    erode,
    filled_closing,
    label,
    reaching_into,
    square_filter,
)
from mazekit.vision.stroke_width import FAINT

SIDE = 500  # pixels: the sheet is looked for in a copy of this size
THICKEST = 10  # pixels of that copy: half the width of the thickest wall
EDGE, RIM = 2, 20  # pixels of that copy: the blur of a sheet's edge, and the table that stands for a wall
DARKER = 0.7  # ink and table have less than this share of the paper's brightness
MOST = 0.8  # the share of all dark lines that must be closed over
SMALLEST = 0.01  # of the picture, without its border: a smaller patch is a word or a window's title bar
BARE = 0.6  # at least this share of a sheet is bare paper; with less, it is light lines on a dark ground


def without_table(picture: Image.Image) -> Image.Image | None:
    """The picture with its table painted over, or None if it shows no sheet."""
    small = ImageOps.contain(picture, (SIDE, SIDE), Image.Resampling.NEAREST).convert("RGB")
    grey = np.asarray(small.convert("L"))
    # Only lines as thick as the maze's own are closed over, so that a strip of table is not.
    papers = [closing(grey, radius) for radius in (THICKEST // 3, 2 * THICKEST // 3, THICKEST)]
    ink = (grey < DARKER * papers[-1]) & (papers[-1] - grey > 2 * FAINT)
    lines = ink & ~erode(ink, 1)
    paper = next(paper for paper in papers if (paper - grey > 2 * FAINT)[lines].sum() >= MOST * lines.sum())
    # A shadow has a soft edge, and a sheet a sharp one.
    high, low = square_filter(paper, EDGE, np.maximum), square_filter(paper, EDGE, np.minimum)
    regions, count = label(low > DARKER * high)
    lengths = np.bincount(regions[lines & (regions > 0)], minlength=count + 1)
    sheet = square_filter(filled_closing(regions == lengths.argmax(), THICKEST), EDGE, np.logical_or)
    table = dilate(sheet, 2 * EDGE) & ~dilate(sheet, EDGE)
    if (
        not (lengths.any() and table.any())
        or erode(sheet, 2 * THICKEST).mean() < SMALLEST
        or (grey >= DARKER * papers[-1])[sheet].mean() < BARE
    ):
        return None
    if np.median(grey[table]) > DARKER * np.median(paper[sheet]):
        return None
    colour = np.median(np.asarray(small)[sheet & ~ink], axis=0).astype(int).tolist()
    kept = erode(sheet, 2)
    if label(reaching_into(sheet, ink & sheet, 2 * THICKEST) & kept & ~erode(sheet, 3), corners=True)[1] > 1:
        kept[bounding_box(sheet, RIM)] = True  # walls run into the table, so it is the outer wall
    blank = Image.new("RGB", picture.size, tuple(colour))
    blank.paste(picture, mask=Image.fromarray(kept).resize(picture.size))
    return blank

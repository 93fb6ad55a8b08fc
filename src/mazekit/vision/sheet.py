"""Finding the sheet of paper in a photo, so that a dark table round it is not taken for wall."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageOps

from mazekit.vision.morphology import closing, dilate, erode, filled_closing, label, square_filter
from mazekit.vision.stroke_width import FAINT

SIDE = 500  # pixels: the sheet is looked for in a copy of this size
THICKEST = 10  # pixels of that copy: half the width of the thickest wall
DARKER = 0.7  # ink and table have less than this share of the paper's brightness
SMALLEST = 0.04  # of the picture: a smaller bright patch is a word or a reflection
BARE = 0.6  # at least this share of a sheet is bare paper; with less, it is light lines on a dark ground


def views_of_sheet(picture: Image.Image) -> list[Image.Image]:
    """The picture with its table painted over, and then as it is. There are none if it shows no sheet."""
    small = ImageOps.contain(picture, (SIDE, SIDE), Image.Resampling.NEAREST).convert("RGB")
    grey = np.asarray(small.convert("L"))
    paper = closing(grey, THICKEST)
    # A shadow has a soft edge, and a sheet a sharp one.
    high, low = square_filter(paper, 1, np.maximum), square_filter(paper, 1, np.minimum)
    regions, count = label((low > DARKER * high) | (high - low < FAINT))
    ink = (grey < DARKER * paper) & (paper - grey > 2 * FAINT) & (regions > 0)
    sheet = filled_closing(regions == np.bincount(regions[ink], minlength=count + 1).argmax(), THICKEST)
    table = dilate(sheet, 4) & ~dilate(sheet, 2)
    if not (ink.any() and table.any()) or sheet.mean() < SMALLEST or ink[sheet].mean() > 1 - BARE:
        return []
    if np.median(grey[table]) > DARKER * np.median(paper[sheet]):
        return []
    if label(ink & erode(sheet, 1) & ~erode(sheet, 2), corners=True)[1] > 1:
        return []  # walls run into the table, so it is part of the outer wall
    colour = np.median(np.asarray(small)[sheet & ~ink], axis=0).astype(int).tolist()
    blank = Image.new("RGB", picture.size, tuple(colour))
    blank.paste(picture, mask=Image.fromarray(erode(sheet, 1)).resize(picture.size))
    return [blank, picture]

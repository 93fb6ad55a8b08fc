"""Pictures that need no guessing: two flat tones in an upright frame. They are read pixel for pixel."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
from PIL import ImageChops

from mazekit.vision.morphology import (
    Box,
    Mask,
    border_pixels,
    bounding_box,
    closing,
    component_pixels,
    dilate,
    label,
    middle,
)
from mazekit.vision.stroke_width import FAINT, measure_widths

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazekit.model.positions import Position

FLAT = 0.3  # of the contrast: a pixel so near to the ink or the paper is that tone, with JPEG's ripple
BLURRED = 0.002  # the share of pixels that may be of neither tone
SAMPLE = 100_000  # pixels are enough to find the two tones
VIVID = 60  # of 255: how far a green or red mark's own channel is above the others
FRINGE = 2  # pixels round a mark that smoothing mixes with it
GLANCE = 4  # rows and columns are enough to tell a grid of cells from a drawing
CELLS = 2  # pixels: where corridors are no wider, the picture is a grid of cells and not a drawing
LINES = 4  # unless its walls are so many times wider: then it shows thin light lines on a dark floor
FRAMED = 0.6  # the share of the box round the walls that is wall, if they have an upright frame
CROPPED = 0.15  # the share of a picture's edge that is wall, if it is cut from a larger map
STRIP = 128  # rows that are searched for breaks at a time
NARROW = 0.45  # corridors: a narrower gap may be a break in a line, which is for the full reading to judge


class Bitmap(NamedTuple):
    """A picture that is read pixel for pixel, with the ends that it marks."""

    walls: Mask
    starts: list[Position]
    goals: list[Position]
    box: Box | None = None  # round the outer wall, if there is paper beyond it, which counts as wall
    wall: str = "dark pixels"
    kind: Literal["cells", "maze", "map"] = "map"  # "cells" has a pixel for each, and is no drawing

    @property
    def margin(self) -> Mask | None:
        return self.box and _walled_off(self.box, self.walls.shape, False)

    def gaps(self) -> list[NDArray[np.intp]]:
        """The positions in each gap of the outer wall, in order along it."""
        box = self.box or bounding_box(self.walls)
        places = np.broadcast_arrays(*np.ogrid[box])
        ring, floor = np.column_stack(list(map(border_pixels, places))), ~border_pixels(self.walls[box])
        ring, floor = (np.roll(values, -floor.argmin(), axis=0) for values in (ring, floor))
        return np.split(ring, np.flatnonzero(np.diff(floor)) + 1)[1::2]


def read_plain(picture: Image, start: Position | None, goals: list[Position]) -> Bitmap | None:
    """The maze in a plain picture, or None if it is not one."""
    if not (bitmap := _two_tones(picture)):
        return None
    dark, marks = bitmap.walls, bitmap.starts + bitmap.goals
    known = bool(start or bitmap.starts) and bool(goals or bitmap.goals)
    edge = np.concatenate([dark[0], dark[-1], dark[:, 0], dark[:, -1]]).mean()
    widths = measure_widths(dark, GLANCE) or measure_widths(dark, max(dark.shape))
    if not widths or (
        widths.corridor <= CELLS and widths.wall <= LINES * widths.corridor and edge >= CROPPED
    ):
        return bitmap._replace(kind="cells")
    if known and CROPPED <= edge < FRAMED and dark[bounding_box(dark)].shape == dark.shape:
        return bitmap
    framed = _framed(bitmap, known)
    return framed if framed or marks else _framed(Bitmap(~dark, [], [], wall="light pixels"), known=False)


def _framed(bitmap: Bitmap, known: bool) -> Bitmap | None:
    """The maze with its margin walled off, if it has a frame with two gaps or its ends are `known`."""
    inner = bitmap.walls[bounding_box(bitmap.walls)]
    if not is_framed(inner) or not (widths := measure_widths(inner)):
        return None
    bitmap = with_margin(bitmap)._replace(kind="maze")
    if len(bitmap.gaps()) != 2 and (not known or _is_border(inner) or widths.wall > 2 * widths.corridor):
        return None
    return None if _has_breaks(inner, int(NARROW * widths.corridor / 2)) else bitmap


def _has_breaks(walls: Mask, radius: int) -> bool:
    """Whether any floor is too narrow for a square of this radius. Strips stay in the processor's cache."""
    for top in range(0, len(walls), STRIP):
        above = min(top, 2 * radius)
        closed = closing(walls[top - above : top + STRIP + 2 * radius], radius)
        if (closed[above : above + STRIP] != walls[top : top + STRIP]).any():
            return True
    return False


def with_margin(bitmap: Bitmap) -> Bitmap:
    """The same, with all that lies outside the box round its walls made wall."""
    box, shape = bounding_box(bitmap.walls), bitmap.walls.shape
    if bitmap.walls[box].shape == shape:
        return bitmap
    return bitmap._replace(walls=_walled_off(box, shape, bitmap.walls[box]), box=box)


def _walled_off(box: Box, shape: tuple[int, ...], inner: Mask | bool) -> Mask:
    walls = np.ones(shape, bool)
    walls[box] = inner
    return walls


def is_framed(walls: Mask) -> bool:
    """Whether the edge is mostly wall, with no side open at both its corners, as a caption's is."""
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    captioned = any(side.mean() < FRAMED and not (side[0] or side[-1]) for side in sides)
    return bool(border_pixels(walls).mean() >= FRAMED and not captioned)


def _is_border(walls: Mask) -> bool:
    """Whether floor runs all round inside the frame, which is then a page's or a window's and no maze's."""
    regions, _ = label(~walls)
    return not border_pixels(walls[bounding_box(regions == np.bincount(regions[~walls]).argmax())]).any()


def _two_tones(picture: Image) -> Bitmap | None:
    """The dark pixels as walls, with the green and red marks, if the picture has nothing else."""
    palette = np.reshape(picture.getpalette() or [], (-1, 3))
    if picture.mode == "1":
        return Bitmap(np.logical_not(np.asarray(picture).view(np.uint8)), [], [])
    if picture.mode == "P" and len(palette) == 2:
        return Bitmap(np.asarray(picture) == int(palette.sum(axis=1).argmin()), [], [])
    tints = 0
    if picture.mode != "L":
        if not (counted := picture.getcolors()):
            return None
        used = np.array([colour for _, colour in sorted(counted, reverse=True)])
        # The two commonest are the ink and the paper, of whatever colour.
        others = (palette[used] if picture.mode == "P" else used)[2:]
        tints = int(np.count_nonzero(np.ptp(others, axis=1) > FAINT))
    dark = _dark(np.asarray(picture if picture.mode == "L" else picture.convert("L")), tints > 0)
    if dark is None or not tints:
        return None if dark is None else Bitmap(dark, [], [])
    (starts, green), (goals, red) = find_marks(picture, "G"), find_marks(picture, "R")
    if tints != bool(starts) + bool(goals):
        return None
    if len(starts + goals) == 2:  # of one colour or two
        starts, goals = (starts + goals)[:1], (starts + goals)[1:]
    return Bitmap(dark & ~green & ~red, starts, goals)


def _dark(grey: NDArray[np.uint8], marked: bool) -> Mask | None:
    """The darker of a picture's two tones, or None if it has more."""
    counts = np.bincount(grey.reshape(-1)[:: grey.size // SAMPLE | 1], minlength=256)
    paper = int(counts.argmax())
    ink = int(np.where(abs(np.arange(256) - paper) > 2 * FAINT, counts, 0).argmax())
    low, high = sorted((ink, paper))
    ripple = int(FLAT * (high - low))
    between = counts[low + ripple + 1 : high - ripple].sum()
    if not counts[ink] or high - low <= 2 * FAINT or (between > BLURRED * counts.sum() and not marked):
        return None
    return grey <= (low + high) // 2


def find_marks(picture: Image, channel: str) -> tuple[list[Position], Mask]:
    """The middles and the pixels of the red or the green dots. If that colour draws lines, it has no dots."""
    nothing = np.zeros((picture.height, picture.width), bool)
    if picture.mode in ("1", "L"):
        return [], nothing
    planes = dict(zip("RGB", picture.convert("RGB").split(), strict=True))
    lead = ImageChops.subtract(planes.pop(channel), ImageChops.lighter(*planes.values()))
    own = np.asarray(lead) > VIVID
    if not own.any():
        return [], nothing
    box = bounding_box(own)
    marks = [mark + np.array([box[0].start, box[1].start]) for mark in component_pixels(own[box])]
    if any(2 * len(mark) < np.prod(np.ptp(mark, axis=0) + 1) for mark in marks):
        return [], nothing
    return list(map(middle, marks)), own | (dilate(own, FRINGE) & (np.asarray(lead) > FAINT))

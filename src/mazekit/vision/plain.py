"""Pictures that need no guessing: two flat tones in an upright frame. They are read pixel for pixel."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.formats.border import border, on_border, runs
from mazekit.formats.draft import Draft
from mazekit.vision.morphology import Mask, bounding_box, closing, component_pixels, middle
from mazekit.vision.stroke_width import FAINT, measure_widths

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazekit.model.positions import Position

FLAT = 0.3  # of the contrast: a pixel so near to the ink or the paper is that tone, with JPEG's ripple
BLURRED = 0.002  # the share of pixels that may be of neither tone
SAMPLE = 100_000  # pixels are enough to find the two tones
VIVID = 60  # of 255: how far a green or red mark's own channel is above the others
GLANCE = 4  # rows and columns are enough to tell a grid of cells from a drawing
CELLS = 2  # pixels: where corridors are no wider, the picture is a grid of cells and not a drawing
FRAMED = 0.6  # the share of the box round the walls that is wall, if they have an upright frame
CROPPED = 0.15  # the share of a picture's edge that is wall, if it is cut from a larger map
NARROW = 0.45  # corridors: a narrower gap may be a break in a line, which is for the full reading to judge


def read_plain(picture: Image, start: Position | None, goals: list[Position]) -> Draft | None:
    """The maze in a plain picture, or None if it is not one."""
    if not (draft := _two_tones(picture)):
        return None
    dark, marks = draft.walls, [*draft.starts, *draft.goals]
    known = bool(start or draft.starts) and bool(goals or draft.goals)
    edge = np.concatenate([dark[0], dark[-1], dark[:, 0], dark[:, -1]]).mean()
    widths = measure_widths(dark, GLANCE) or measure_widths(dark, max(dark.shape))
    if not widths or (widths.corridor <= CELLS and edge >= CROPPED):
        return draft
    given = [*filter(None, [start]), *goals]
    if known and CROPPED <= edge < FRAMED and dark[bounding_box(dark)].shape == dark.shape:
        return None if any(dark[end] for end in given) else draft
    framed = _framed(draft, known)
    if not (framed or marks):
        framed = _framed(replace(draft, walls=~dark, wall="light pixels"), known=False)
    if not framed or any(framed.walls[end] for end in marks + given):
        return None
    return framed


def _framed(draft: Draft, known: bool) -> Draft | None:
    """The maze with its margin walled off, if it has a frame with two gaps or its ends are `known`."""
    box = bounding_box(draft.walls)
    inner = draft.walls[box]
    if not is_framed(inner) or not (widths := measure_widths(inner)):
        return None
    gaps = [
        gap + np.array([box[0].start, box[1].start])
        for gap in runs(border(*inner.shape), ~border_pixels(inner))
    ]
    if len(gaps) != 2 and (not known or _is_border(inner) or widths.wall > 2 * widths.corridor):
        return None
    radius = int(NARROW * widths.corridor / 2)
    if radius and (closing(inner, radius) & ~inner).any():
        return None
    if inner.shape == draft.walls.shape:
        return replace(draft, gaps=gaps)
    margin = np.ones_like(draft.walls)
    margin[box] = False
    return replace(draft, walls=draft.walls | margin, gaps=gaps, margin=margin)


def border_pixels(walls: NDArray[Any]) -> NDArray[Any]:
    """The pixels round the edge, in order. A single pixel is its own edge."""
    return on_border(walls) if walls.size > 1 else walls.ravel()


def is_framed(walls: Mask) -> bool:
    """Whether the edge is mostly wall, with no side open at both its corners, as a caption's is."""
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    captioned = any(side.mean() < FRAMED and not (side[0] or side[-1]) for side in sides)
    return bool(border_pixels(walls).mean() >= FRAMED and not captioned)


def _is_border(walls: Mask) -> bool:
    """Whether floor runs all round just inside the frame, which is then a page's and not a maze's."""
    depth = int(np.diagonal(walls).argmin())
    within = walls[depth : walls.shape[0] - depth, depth : walls.shape[1] - depth]
    return not (within.size and border_pixels(within).any())


def _two_tones(picture: Image) -> Draft | None:
    """The dark pixels as walls, with the green and red marks, if the picture has nothing else."""
    draft = Draft("picture", np.empty((0, 0), bool), "dark pixels", picture=picture)
    draft.origins = "a green mark", "a red mark"
    palette = np.reshape(picture.getpalette() or [], (-1, 3))
    if picture.mode == "1":
        return replace(draft, walls=np.logical_not(np.asarray(picture).view(np.uint8)))
    if picture.mode == "P" and len(palette) == 2:
        return replace(draft, walls=np.asarray(picture) == int(palette.sum(axis=1).argmin()))
    tinted: NDArray[Any] = np.empty((0, 3), int)
    if picture.mode != "L":
        if not (counted := picture.getcolors()):
            return None
        used = np.array([colour for _, colour in sorted(counted, reverse=True)])
        colours = palette[used] if picture.mode == "P" else used
        # The two commonest are the ink and the paper, of whatever colour.
        tinted = colours[2:][np.ptp(colours[2:], axis=1) > FAINT]
    dark = _dark(np.asarray(picture if picture.mode == "L" else picture.convert("L")), len(tinted) > 0)
    if dark is None:
        return None
    if not len(tinted):
        return replace(draft, walls=dark)
    return _with_marks(replace(draft, walls=dark), np.asarray(picture.convert("RGB")), tinted)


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


def _with_marks(draft: Draft, pixels: NDArray[np.uint8], tinted: NDArray[Any]) -> Draft | None:
    """Lift one flat green and one flat red off the floor, as the start and the goals."""
    found: dict[int, list[Position]] = {}
    for colour in tinted:
        channel = int(colour.argmax())
        if channel == 2 or channel in found or colour[channel] - np.sort(colour)[1] < VIVID:
            return None
        own = np.logical_and.reduce([pixels[..., plane] == colour[plane] for plane in range(3)])
        box = bounding_box(own)
        marks = [mark + np.array([box[0].start, box[1].start]) for mark in component_pixels(own[box])]
        if any(2 * len(mark) < np.prod(np.ptp(mark, axis=0) + 1) for mark in marks):  # a line, and no dot
            return None
        found[channel] = list(map(middle, marks))
        draft.walls &= ~own
    starts, goals = found.get(1, []), found.get(0, [])
    if len(starts + goals) == 2:  # of one colour or two
        starts, goals = (starts + goals)[:1], (starts + goals)[1:]
    return replace(draft, starts=starts, goals=goals)

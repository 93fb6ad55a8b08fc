"""Coloured marks: finding them, and lifting them off the floor without harm to the wall beside them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.vision.illumination import LUMA, darkness_of
from mazekit.vision.morphology import Box, Mask, bounding_box, dilate, erode, label

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.positions import Position
    from mazekit.vision.stroke_width import Widths

TINGED = 0.13  # how far a pixel's colour must be from the walls' to be part of a mark; pure red is 0.8
BOLD = 0.4  # a mark of so strong a colour may have any shape; a duller one must be a solid dot
VIVID = 0.18  # and how far the mark's strongest must be, which JPEG's fringes are not
LARGEST = 3.5  # pitches: anything longer is a coloured wall, a drawn route or an ornament
PAINTED = 0.15  # if this share of the ink has another colour, the walls are of many colours
MAX_STROKES = 4  # as they are if it has more coloured lines than two letters and two arrows
ROUND = 5  # a dot is at most so many times as long as the radius of a disc inside it
SQUARE = 0.92  # an upright square fills this share of its box, and a disc 0.79
FRINGE = 2  # pixels round a mark that blur and JPEG mix with it
CORE = 0.7  # a pixel with this share of a mark's colour is all mark
SAME_COLOUR = 0.97  # the cosine of 15 degrees, which is half of the way from red to orange


class Dot(NamedTuple):
    centre: Position
    weight: float  # its area, times the strength of its colour
    hue: str  # "green", "red", or "" for any other
    colour: NDArray[Any]  # its direction from grey, which shade does not change
    is_round: bool  # and so no letter or arrow
    may_hide_wall: bool  # it touches one, and is no upright square that fills a room

    def matches(self, other: Dot) -> bool:
        return bool(self.colour @ other.colour > SAME_COLOUR)


class Blob(NamedTuple):
    """A patch of colour that may be a mark."""

    box: Box
    strength: NDArray[np.float32]  # of its colour, over the box

    @property
    def body(self) -> Mask:
        return self.strength > self.strength.max() / 2  # type: ignore[no-any-return]

    @property
    def is_round(self) -> bool:
        return bool(erode(self.body, max(np.ptp(np.argwhere(self.body), axis=0)) / ROUND).any())


def lift_dots(
    planes: NDArray[np.float32],
    darkness: NDArray[np.float32],
    walls: Mask,
    level: float,
    widths: Widths,
    light_walls: bool,
) -> tuple[NDArray[np.float32], list[Dot]]:
    """How dark each pixel is without the marks, and the marks. `walls` is a sample, as dark as `level`."""
    ink, strength = darkness > level / 3, _off_colour(planes, walls)
    if not (strength > VIVID).any():
        return darkness, []
    blobs = [
        blob
        for blob in _blobs(strength, walls, widths)
        if blob.strength.max() >= BOLD or _is_solid(blob.body & ink[blob.box], widths)
    ]
    around = np.zeros_like(walls)
    around[bounding_box(walls)] = True
    strokes = sum(around[blob.box].any() and not blob.is_round for blob in blobs)
    if strokes > MAX_STROKES or (strength[ink & around] > TINGED).mean() > PAINTED:
        blobs = [
            blob for blob in blobs if blob.is_round and _is_solid(blob.body, widths)
        ]  # the rest are walls
    darkness, dots = darkness.copy(), []
    for blob in blobs:
        box, own = blob
        patch = planes[:, box[0], box[1]]
        colour = np.median(patch[:, own >= CORE * own.max()], axis=1)
        fringed = dilate(own > 0, FRINGE)
        darkness[box] = np.where(fringed, _without(patch, colour, level), darkness[box])
        row, col = np.argwhere(blob.body).mean(axis=0).round().astype(int).tolist()
        hue = hue_of(colour if light_walls else -colour)
        centre, chroma = (row + box[0].start, col + box[1].start), _chroma(colour)
        direction = chroma / max(np.linalg.norm(chroma), 1e-6)
        touches_wall = (darkness[box][fringed] > level / 2).any()
        hides = bool(touches_wall and blob.body[bounding_box(blob.body)].mean() < SQUARE)
        dots.append(Dot(centre, float(own.sum()), hue, direction, blob.is_round, hides))
    return darkness, dots


def _blobs(strength: NDArray[np.float32], walls: Mask, widths: Widths) -> list[Blob]:
    """The patches of vivid colour that are small enough to be marks."""
    from scipy import ndimage

    blotchy = min(float(np.percentile(strength[walls], 95)), VIVID)  # the walls' own colour varies so much
    vivid = strength > VIVID + blotchy
    numbers, _ = label(strength > TINGED + blotchy, corners=True)
    boxes, blobs = ndimage.find_objects(numbers), []
    for number in np.unique(numbers[vivid]):
        if max(side.stop - side.start for side in boxes[number - 1]) <= LARGEST * widths.pitch:
            rows, cols = (
                slice(max(side.start - FRINGE, 0), side.stop + FRINGE) for side in boxes[number - 1]
            )
            blobs.append(Blob((rows, cols), strength[rows, cols] * (numbers[rows, cols] == number)))
    return blobs


def _is_solid(mark: Mask, widths: Widths) -> bool:
    """Whether any part of it is thicker than a wall, or fills most of a corridor."""
    return bool(erode(mark, max(min(0.75 * widths.wall, widths.corridor / 4), 1)).any())


def _off_colour(planes: NDArray[np.float32], walls: Mask) -> NDArray[Any]:
    """How far each pixel's colour is from any mixture of paper and wall."""
    strength = np.zeros(walls.shape, np.float32)
    tinted = np.ptp(planes, axis=0) > TINGED
    ink = planes[:, ::2, ::2][:, walls[::2, ::2]]
    if tinted.any() and ink.size:
        wall, chroma = np.median(_chroma(ink), axis=1), _chroma(planes[:, tinted])
        # A wall's middle is more strongly coloured than its median pixel, so allow up to twice that.
        share = (wall @ chroma / max(wall @ wall, 1e-6)).clip(0, 2)
        strength[tinted] = np.linalg.norm(chroma - np.outer(wall, share), axis=0)
    return strength


def _without(patch: NDArray[np.float32], colour: NDArray[Any], level: float) -> NDArray[Any]:
    """The darkness that is left when each pixel gives up as much of a mark's colour as it has."""
    chroma = _chroma(colour)
    share = (np.tensordot(chroma, patch, 1) / max(chroma @ chroma, 1e-6)).clip(0, 1)
    # JPEG smears colour but not brightness: a pixel much darker than the mark is wall, whatever its tint.
    grey, mark = np.tensordot(LUMA, patch, 1), LUMA @ colour
    left = np.where(share > CORE, 0, grey - share * mark)
    return np.where(grey > mark + max((level - mark) / 2, TINGED), darkness_of(patch), left)


def _chroma(colours: NDArray[Any]) -> NDArray[Any]:
    return colours - colours.mean(axis=0)  # type: ignore[no-any-return]


def hue_of(colour: NDArray[Any]) -> str:
    """The name of a colour that is plainly green or red, and nothing for any other."""
    red, green, blue = (colour - colour.min()) * (np.ptp(colour) > np.abs(colour).max() / 5)
    return "green" if green > 1.5 * max(red, blue) else "red" if red > 2 * max(green, blue) else ""

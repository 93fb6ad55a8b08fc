"""How wide a picture's walls and corridors are. Every later length is a multiple of those two."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from PIL import Image

from mazekit.vision.morphology import Mask, row_filter, runs

if TYPE_CHECKING:
    from numpy.typing import NDArray

LINES = 48  # rows, and as many columns, are enough to sample a picture
FAINT = 30  # of 255: a smaller difference between light and dark is noise
BUSY = 0.4  # a stretch with less than this share of the picture's usual contrast is blank paper
SURE = 0.4  # a pixel is dark or light within this share of either extreme; between, it is as the last was
ACROSS = 0.3  # at least this share of runs cross their corridor or wall; longer ones lie along it


class Widths(NamedTuple):
    """Widths, in pixels."""

    wall: float
    corridor: float

    @property
    def pitch(self) -> float:
        return self.wall + self.corridor


def measure_widths(walls: Mask, lines: int = LINES, share: float = ACROSS) -> Widths | None:
    """The widths in a mask of walls, or None if it has no corridor. This `share` of the runs is narrower."""
    rows, cols = (side // lines | 1 for side in walls.shape)  # odd, so as not to keep to a grid's lines
    return _widths(walls[::rows], walls.T[::cols], share)


def estimate_widths(picture: Image.Image) -> Widths | None:
    """A first measure, before the light is known, that takes the dark stripes for walls."""
    rows, cols = map(_dark_stripes, sampled_lines(picture, LINES))
    return _widths(rows, cols)


def sampled_lines(picture: Image.Image, count: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The colours along some of a picture's rows, and along some of its columns."""
    width, height = picture.size
    rows = picture.resize((width, min(count, height)), Image.Resampling.NEAREST).convert("RGB")
    cols = picture.resize((min(count, width), height), Image.Resampling.NEAREST).convert("RGB")
    return np.asarray(rows), np.asarray(cols).swapaxes(0, 1)


def has_dark_border(picture: Image.Image) -> bool:
    """Whether the picture's edge is nearer to its darkest than to its lightest."""
    grey = np.asarray(picture.resize((2 * LINES, 2 * LINES), Image.Resampling.NEAREST).convert("L"))
    return bool(np.median([grey[0], grey[-1], grey[:, 0], grey[:, -1]]) < np.percentile(grey, (2, 98)).mean())


def _dark_stripes(lines: NDArray[np.uint8]) -> Mask:
    """Where lines of pixels are nearer to the darkest than to the lightest thing about them."""
    # Take the primary that changes most often and most: yellow on white shows in blue alone.
    channel = np.abs(np.diff(lines.astype(np.int16), axis=1)).sum(axis=(0, 1)).argmax()
    values = lines[..., channel].astype(np.int16)
    reach = max(values.shape[1] // 8, 2)
    low, high = row_filter(values, reach, np.minimum), row_filter(values, reach, np.maximum)
    contrast = high - low
    busy = contrast >= max(FAINT, BUSY * np.percentile(contrast, 90))
    dark, light = busy & (values <= low + SURE * contrast), busy & (values >= high - SURE * contrast)
    last_sure = np.maximum.accumulate(np.where(dark | light, np.arange(values.shape[1]), 0), axis=1)
    return np.take_along_axis(dark, last_sure, axis=1)


def _widths(rows: Mask, cols: Mask, share: float = ACROSS) -> Widths | None:
    is_wall, lengths = map(np.concatenate, zip(runs(rows), runs(cols), strict=True))
    if is_wall.all() or not is_wall.any():
        return None
    # Weighing the runs keeps grain from outvoting a few wide corridors.
    return Widths(*(quantile(own, np.sqrt(own), share) for own in (lengths[is_wall], lengths[~is_wall])))


def quantile(values: NDArray[Any], weights: NDArray[Any], share: float) -> float:
    """The value below which this share of the weight lies."""
    order = values.argsort()
    total = weights[order].cumsum()
    return float(values[order[np.searchsorted(total, share * total[-1])]])

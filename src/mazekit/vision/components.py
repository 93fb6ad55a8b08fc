"""The connected pieces of the ink, and which of them face each other across a corridor."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.vision.morphology import Mask, dilate, label
from mazekit.vision.stroke_width import ACROSS, Widths, quantile

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.positions import Position

WIDEST = 0.4  # of a piece's length: a wider space beside it is a margin, and not a corridor
THICKEST = 3.0  # times the space beside it: thicker ink is a table or a shadow, and not a wall
CHINK = 0.2  # of the width that much of the floor has: a narrower space is no corridor
AROUND = 0.25  # of a piece's length: how far outside its box a given end may be


class Components:
    """Arrays by the piece's number, from 1; and `left`, `right` and `width` by crossing of the floor."""

    def __init__(self, ink: Mask) -> None:
        from scipy import ndimage

        self.numbers, _ = label(ink, corners=True)
        self.boxes = [np.s_[0:0, 0:0], *ndimage.find_objects(self.numbers)]
        self.spans = np.array([[(side.start, side.stop) for side in box] for box in self.boxes])
        self.lengths = np.ptp(self.spans, axis=2).max(axis=1)
        self._inked = np.flatnonzero(ink)
        self._owners = self.numbers.take(self._inked).astype(np.intp)
        self.areas = self.count(ink)
        # Floor is numbered below zero, so that one pass along the lines finds ink and floor alike.
        self.regions, _ = label(~ink)
        both = self.numbers - self.regions
        crossings = np.concatenate([_crossings(both), _crossings(both.T)], axis=1)
        self.left, self.right, self.width, self.thickness, self.region, winding = crossings
        self.winding = (winding > 0) & (self.width <= WIDEST * self.lengths[self.left])
        self.winding &= ~self.surrounds(self.right, self.left)

    def count(self, where: Mask) -> NDArray[np.intp]:
        """How many of each piece's pixels lie in a mask."""
        return np.bincount(self._owners[where.take(self._inked)], minlength=len(self.boxes))

    def mask(self, chosen: Mask) -> Mask:
        return chosen.take(self.numbers)

    def surrounds(self, outer: Any, inner: Any) -> Mask:
        """Whether one piece's box goes all round another's, as a page's border does."""
        around, within = self.spans[outer], self.spans[inner]
        beyond = (around[..., 0] < within[..., 0]) & (around[..., 1] > within[..., 1])
        return np.asarray(beyond.all(axis=-1))

    def sample(self, chosen: Mask) -> tuple[Mask, Widths]:
        """The part of these pieces that lines their main region of floor, and the widths there."""
        beside = chosen[self.left] & self.winding
        main = np.bincount(self.region[beside], self.width[beside]).argmax()
        beside &= self.region == main
        # The chinks in a scribbled wall are many, but take up little of the floor.
        beside &= self.width > CHINK * quantile(self.width[beside], self.width[beside], ACROSS)
        wall, corridor = (np.quantile(runs[beside], ACROSS) for runs in (self.thickness, self.width))
        return self.mask(chosen) & dilate(self.regions == main, 2 * wall), Widths(
            float(wall), float(corridor)
        )

    def contact(self, chosen: Mask, reach: float) -> NDArray[np.intp]:
        """For how many pixels each other piece faces the chosen ones, within `reach`."""
        left, right = self.left[self.width <= reach], self.right[self.width <= reach]
        return np.bincount(np.r_[left[chosen[right]], right[chosen[left]]], minlength=len(chosen)) * ~chosen

    def mean_thickness(self, component: int) -> float:
        """How thick a piece's lines are on average."""
        own = np.pad(self.numbers[self.boxes[component]] == component, 1)
        line = np.count_nonzero(own[1:] > own[:-1]) + np.count_nonzero(own[:, 1:] > own[:, :-1])
        return float(self.areas[component] / line)

    @cached_property
    def breadths(self) -> NDArray[np.float64]:
        """How wide each piece is across its longest direction."""
        rows, cols = np.divmod(self._inked, self.numbers.shape[1])
        numbers, areas = self._owners, self.areas.clip(1)
        y, x, yy, xx, xy = (
            np.bincount(numbers, values, len(areas)) / areas
            for values in (rows, cols, rows * rows, cols * cols, rows * cols)
        )
        yy, xx, xy = yy - y * y, xx - x * x, xy - x * y
        least = (yy + xx) / 2 - np.hypot((yy - xx) / 2, xy)
        return np.sqrt(12 * least.clip(0) + 1)  # type: ignore[no-any-return]  # a bar's variance is a twelfth

    def wall_scores(self, ends: list[Position]) -> NDArray[Any]:
        """How much each piece is like a maze's wall, which has the same region of floor on both its sides.

        A border has not, nor a table, nor the lines of clip art: those part one region from another.
        """
        weights = np.sqrt(self.width[self.winding])
        scores = np.bincount(self.left[self.winding], weights, len(self.boxes))
        slack = AROUND * self.lengths[:, np.newaxis]
        first, last = self.spans[..., 0] - slack, self.spans[..., 1] + slack
        beside = np.any([((first <= end) & (end <= last)).all(axis=1) for end in ends], axis=0)
        return scores * beside if (scores * beside).any() else scores


def _crossings(lines: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each run of floor between two walls on a row: their pieces, its width, the left one's thickness,
    its region, and whether the floor beyond the left wall is the same region."""
    flat = np.pad(lines, ((0, 0), (1, 1))).reshape(-1)
    starts = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    numbers, lengths = flat[starts[:-1]], np.diff(starts)
    beyond, left, floor, right = numbers[:-3], numbers[1:-2], numbers[2:-1], numbers[3:]
    thickness, width = lengths[1:-2], lengths[2:-1]
    between = (left > 0) & (right > 0) & (floor < 0)
    winding = (beyond == floor) & (thickness <= THICKEST * width)
    return np.array([left, right, width, thickness, -floor, winding], np.int32)[:, between]

"""Telling a drawn maze from the paper around it, so that no route goes round the outside."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import ndimage
from scipy.spatial import ConvexHull

from mazekit.formats.draft import runs
from mazekit.maze import Position

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Hull:
    """The convex hull of the large pieces of wall. A caption's letters are small, and stay outside."""

    def __init__(self, walls: NDArray[np.bool_]) -> None:
        pieces = np.empty(walls.shape, np.int32)
        ndimage.label(walls, np.ones((3, 3)), pieces)
        spans = np.array(
            [0] + [sum(side.stop - side.start for side in box) for box in ndimage.find_objects(pieces)]
        )
        large = (5 * spans >= spans.max())[pieces]
        rows = np.flatnonzero(large.any(axis=1))
        sides = large[rows].argmax(axis=1), walls.shape[1] - 1 - large[rows, ::-1].argmax(axis=1)
        # Two corners of each outermost pixel, so that even a single line has a hull.
        corners = [
            np.column_stack([rows + half, cols + out])
            for cols, out in zip(sides, (-0.4, 0.4), strict=True)
            for half in (-0.4, 0.4)
        ]
        self.edges, self.shape = ConvexHull(np.concatenate(corners)).equations, walls.shape

    def extent(self, axis: int, peel: int) -> tuple[NDArray[Any], NDArray[Any]]:
        """The first and last pixel inside, on each row (axis 0) or column, less `peel` all round."""
        slack = -self.edges[:, 2] - peel - np.outer(np.arange(self.shape[axis]), self.edges[:, axis])
        slope = np.where(np.abs(self.edges[:, 1 - axis]) < 1e-9, 1e-9, self.edges[:, 1 - axis])
        first, last = (
            np.where(slope < 0, slack / slope, 0),
            np.where(slope > 0, slack / slope, self.shape[1 - axis] - 1),
        )
        return np.ceil(first.max(axis=1)), np.floor(last.min(axis=1))

    def outside(self, peel: int) -> NDArray[np.bool_]:
        first, last = self.extent(0, peel)
        cols = np.arange(self.shape[1])
        outside: NDArray[np.bool_] = (cols < first[:, np.newaxis]) | (cols > last[:, np.newaxis])
        return outside

    def ring(self, peel: int) -> NDArray[Any]:
        """The outermost pixels inside, in order round the hull."""
        parts = []
        for axis in 0, 1:
            first, last = self.extent(axis, peel)
            lines = np.flatnonzero(first <= last)
            parts += [np.column_stack([lines, ends[lines]])[:, :: 1 - 2 * axis] for ends in (first, last)]
        pixels = np.unique(np.concatenate(parts).astype(int), axis=0)
        return pixels[np.argsort(np.arctan2(*(pixels - pixels.sum(axis=0) / max(len(pixels), 1)).T))]


def block_margin(walls: NDArray[np.bool_], ends: Sequence[Position]) -> list[NDArray[Any]]:
    """Wall up the margin, but for a way in from each of the `ends` that lies there. Gives the openings."""
    if not walls.any():
        return []
    hull = Hull(walls)
    rings = [ring for peel in range(3 + min(*walls.shape, 1000) // 40) if len(ring := hull.ring(peel))]
    gaps_on = [~walls[tuple(ring.T)] for ring in rings]
    # The ring with the least floor runs along the middle of the outer wall, clear of its rough edge.
    shares = [floor.mean() for floor in gaps_on]
    deepest = int(np.argmin(shares)) if min(shares) < 0.5 else 0
    peel, gaps = deepest, runs(rings[deepest], gaps_on[deepest])
    if len(gaps) > 2:
        # A wavy wall leaves slivers outside, and cuts into rooms: count only the maze's main region.
        for peel in range(deepest, -1, -1):
            regions = np.empty(walls.shape, np.int32)
            ndimage.label(~(walls | hull.outside(peel)), output=regions)
            main = 1 + np.bincount(regions.reshape(-1), minlength=2)[1:].argmax()
            gaps = runs(rings[peel], regions[tuple(rings[peel].T)] == main)
            if len(gaps) <= 2:
                break
    margin = hull.outside(peel)
    for end in ends:
        if gaps and all(0 <= at < size for at, size in zip(end, walls.shape, strict=True)) and margin[end]:
            gap = min(gaps, key=lambda gap: np.abs(gap - end).sum(axis=1).min())
            door = gap[len(gap) // 2]
            (top, left), (bottom, right) = (
                np.maximum(np.minimum(door, end) - peel - 3, 0),
                np.maximum(door, end) + peel + 4,
            )
            margin[top:bottom, left:right] = False
    walls |= margin
    return gaps

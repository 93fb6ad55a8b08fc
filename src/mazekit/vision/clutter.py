"""Arrows, words and cartoons that lean on a four-sided maze or stand in its gaps, and so pass for walls."""

from __future__ import annotations

import numpy as np

from mazekit.vision.components import Components
from mazekit.vision.floor_plan import OPEN, FloorPlan
from mazekit.vision.morphology import Mask, border_pixels, dilate, square_filter
from mazekit.vision.outline import ARROW

STRAIGHT = 0.6  # the share of the longest straight wall's length that each outer wall has
ENCLOSED = 0.9  # of the floor; an oblong that holds less is only a part of some other shape


def clutter(plan: FloorPlan) -> Mask | None:
    """All outside the outer wall, and the small pieces in line with it. None if it is no upright oblong."""
    rows, cols = (
        np.flatnonzero(lengths >= STRAIGHT * lengths.max())
        for lengths in (plan.walls.sum(axis=1), plan.walls.sum(axis=0))
    )
    box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    if (
        min(plan.walls[box].shape) < ARROW * plan.widths.pitch
        or border_pixels(plan.walls[box]).mean() < 1 - OPEN
    ):
        return None
    if plan.main_floor[box].sum() < ENCLOSED * plan.main_floor.sum():
        return None
    outside = np.ones_like(plan.walls)
    outside[box] = False
    components = Components(plan.walls & ~outside)
    in_line = components.count(square_filter(outside, round(plan.widths.wall), np.logical_or)) > 0
    loose = components.mask(in_line & (components.lengths <= ARROW * plan.widths.pitch)) & plan.walls
    return outside | loose | (dilate(loose, 1) & ~plan.walls)  # with their pale fringes

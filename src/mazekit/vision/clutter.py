"""What lies beyond a maze's outer wall and hides its gaps: arrows, words, loops of ink, or a dark table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from mazekit.vision.components import Components
from mazekit.vision.morphology import Mask, dilate, erode, filled_closing
from mazekit.vision.outline import ARROW

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.vision.floor_plan import FloorPlan

SIDE = 2.0  # pitches: the shortest side of a maze. The floor in a gap is narrower
STRAIGHT = 1 / 6  # pitches: how far a curved or wobbly side may be from a straight line
FURTHEST = 3.5  # pitches: how far the floor may stick out from a side
ASKEW = 50  # degrees: a side is the longest of the lines whose directions are so close
ALIGNED = 0.75, 0.55  # or has this share of its length, if it is nearly straight and if it is straight
PORCH = 0.4  # of a side's length: a shorter line in front of it is the end of a porch
STICKS_OUT = 0.2  # corridors: ink that goes so far beyond a side is no wobble of the outer wall
LINING = 1.5  # walls: ink so near to the floor is its own wall
TIP = 1.5  # walls: a smaller piece that sticks out is the tip of a sharp corner
DEEPEST = 0.85  # pitches: an arrow goes no further into the maze, and a wall does
ENCLOSED = 0.9  # of the floor; sides that hold less have cut off a part of the maze


def clutter(plan: FloorPlan) -> Mask | None:
    """All that sticks out from the maze's sides, and the small pieces of it that stand in the gaps."""
    wall, corridor = plan.widths
    shape = filled_closing(plan.reachable, wall + 1)
    if not shape.any():
        return None
    places = np.argwhere(dilate(plan.inside, 2) & ~erode(shape, ARROW * plan.widths.pitch))
    beyond = np.zeros(len(places))
    for normal, limit in _sides(np.argwhere(shape & ~erode(shape, 1)), plan.widths.pitch):
        np.maximum(beyond, places @ normal - limit - wall / 2 - 1, out=beyond)
    depth = np.zeros(shape.shape, np.float32)
    depth[tuple(places.T)] = beyond
    far = STICKS_OUT * corridor
    # The wall of a mere bulge sticks out too, but it lines floor that hardly does.
    pieces = Components((depth > far) & (shape | (plan.walls & ~dilate(shape, LINING * wall))))
    sticking_out = pieces.mask(pieces.lengths > TIP * wall)
    cut = (depth > 0) & dilate(sticking_out, far + corridor + wall)
    if not cut.any() or plan.main_floor[~cut].sum() < ENCLOSED * plan.main_floor.sum():
        return None
    components = Components(plan.walls & ~cut)
    small = (components.lengths <= ARROW * plan.widths.pitch) & (components.count(dilate(cut, wall)) > 0)
    shallow = components.count(erode(plan.inside & ~cut, DEEPEST * plan.widths.pitch)) == 0
    loose = components.mask(small & shallow) & plan.walls
    return cut | ~dilate(plan.inside, 2) | loose | (dilate(loose, 1) & ~plan.walls)  # with their pale fringes


def _sides(edge: NDArray[np.intp], pitch: float) -> Iterator[tuple[NDArray[np.float64], float]]:
    """The outermost lines that a long stretch of this edge keeps to, each as its normal and its offset."""
    turns = np.radians(np.arange(360))
    normals, reach = np.column_stack([np.sin(turns), np.cos(turns)]), round(FURTHEST * pitch)
    offsets = np.rint(normals @ edge.T).astype(int)
    outermost = offsets.max(axis=1)
    counts = np.array([np.bincount(row.max() - row, minlength=reach)[:reach] for row in offsets])
    bands = round(STRAIGHT * pitch) + 2, 2
    wide, thin = (np.array([np.convolve(row, np.ones(band))[band - 1 :] for row in counts]) for band in bands)
    # A line that is askew to a side would cut off a corner.
    best = np.max([np.roll(wide.max(axis=1), shift) for shift in range(-ASKEW, ASKEW + 1)], axis=0)
    for lengths, share in zip((wide, thin), ALIGNED, strict=True):
        for turn in np.flatnonzero(lengths.max(axis=1) >= np.maximum(share * best, SIDE * pitch)):
            porch = PORCH * best[turn] if lengths[turn].max() == best[turn] else 0
            yield normals[turn], outermost[turn] - (lengths[turn] >= max(SIDE * pitch, porch)).argmax()

"""The places that a person would take for ends: gaps, an open centre, and black dots."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mazekit.model.positions import Position
from mazekit.vision.morphology import (
    component_pixels,
    dilate,
    distance_transform,
    label,
    middle,
    opening,
)
from mazekit.vision.reading import Unclear

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.vision.floor_plan import FloorPlan

STANDS_OUT = 1.6  # how many times larger the nooks in front of a dot must be than any behind it
UNRIVALLED = 0.88  # no other place may have this share of the centre's width
CENTRAL = 0.18  # of the maze's width: how far from its middle the open centre may be
COURT = 1.6  # corridors: how wide the centre must be to count as open
BLOB = 1.3  # pitches: the widest black dot
SEALED = 0.3  # corridors: with so much room inside it, it is no dot but a room that is walled up
THICK = 1.5  # walls: the least radius of a black dot, which no crossing of walls has
LUMP = 0.75  # of that radius: the disc that shows what a lump is part of
TINY = 4  # pixels: and in any picture, as smaller lumps come of blur
SOLID = 0.22  # corridors: its least radius where the walls are thin


def gaps(plan: FloorPlan, clearance: float) -> list[Position]:
    """The middle of each gap in the outer wall that leaves so many corridors of room on each side."""
    return [middle(mouth) for mouth in sorted(plan.mouths(clearance), key=len, reverse=True)]


def open_centre(plan: FloorPlan) -> list[Position]:
    """The middle of the maze, if it is a room wider than the corridors."""
    inside = np.argwhere(plan.inside)
    room = distance_transform(plan.inside & ~plan.walls)
    widest = np.argwhere(plan.main_floor & (room >= UNRIVALLED * room[plan.main_floor].max(initial=0)))
    away = np.hypot(*(widest - inside.mean(axis=0)).T)
    if not len(widest) or 2 * room[tuple(widest[0])] < UNRIVALLED * COURT * plan.widths.corridor:
        return []
    return [middle(widest)] if away.max() <= CENTRAL * np.sqrt(len(inside)) else []


def blobs(plan: FloorPlan) -> list[NDArray[np.intp]]:
    """Solid things of a room's size that stand on the floor, such as a dot with a letter in it."""
    wall, corridor = plan.widths
    shut = plan.inside & ~plan.reachable
    radius = max(SOLID * corridor, THICK * wall, TINY)
    # A lump in a thick outer wall is no dot: with a smaller disc, it is part of something long.
    lumps, _ = label(opening(shut, LUMP * radius))
    long = np.bincount(lumps.ravel()) > 2 * (BLOB * plan.widths.pitch) ** 2
    found = component_pixels(opening(shut, radius) & ~long[lumps])
    sealed_room = plan.floor(SEALED)
    small = (blob for blob in found if np.ptp(blob, axis=0).max() <= BLOB * plan.widths.pitch)
    return [blob for blob in small if not sealed_room[tuple(blob.T)].any()]


def floor_beside(plan: FloorPlan, blob: NDArray[np.intp]) -> Position:
    """The floor in front of a blob. Only there does it make nooks with the walls that it leans on."""
    own = np.zeros_like(plan.walls)
    own[tuple(blob.T)] = True
    nooks = ~opening(plan.reachable, plan.widths.corridor / 3)
    sides = component_pixels(dilate(own, 3) & plan.reachable) or [blob]
    front, *behind = sorted(sides, key=lambda side: -nooks[tuple(side.T)].sum())
    if behind and nooks[tuple(front.T)].sum() <= STANDS_OUT * nooks[tuple(behind[0].T)].sum():
        raise Unclear("a mark touches a wall, and may be on either side of it", "ends")
    return middle(front)

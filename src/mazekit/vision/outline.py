"""Telling the maze from all else on the page: its own walls, its outline, and what lies loose in it."""

from __future__ import annotations

from dataclasses import replace
from math import dist
from typing import TYPE_CHECKING

import numpy as np

from mazekit.vision.components import Components
from mazekit.vision.floor_plan import DOORS, ROOMY, FloorPlan
from mazekit.vision.morphology import Mask, dilate, erode, filled_closing, label, middle
from mazekit.vision.stroke_width import Widths

if TYPE_CHECKING:
    from mazekit.model.positions import Position

WRAP = 2.0  # corridors: the radius of the disc that traces the outline. It spans a gap twice as wide
FACING = 1.6  # corridors: two walls that are no further apart face each other
TRIED = 4  # of the pieces that face the walls, so many are tried as more of them
LARGE = 2.5  # pitches: a longer piece of ink is no letter
AMONG = 0.1, 0.6  # the share of a long piece, and of a short one, that must lie among the walls to be one
ALONGSIDE = 0.7  # the share of its length for which a straight bit of wall runs beside another
AROUND = 1.5  # times its length: for how far a piece that goes all round them must face them
SPECK = 0.2  # corridors: a shorter piece of ink is dirt, unless it is as thick as a wall
BREAK = 0.3  # corridors: a line may be broken for so long
STROKE = 1.3  # walls: a piece no broader than this is a straight bit of wall
SLENDER = 1 / 8  # of its length: and so is one no broader than this, however ragged
LETTER = 0.9  # corridors: a letter or a dot that stands in a room is no longer than this
SOLID = 0.7  # a bit of wall fills this share of its length times its breadth
STUBBY = 2.5  # times its breadth: nor than this
ARROW = 2.0  # pitches: an arrow is no longer than this
BEND = 0.6  # corridors: an arrow is no broader than this, and a wall that turns a corner is
MAX_SYMBOLS = 4  # letters and dots on the floor of one maze
TABLE = 3.0  # walls: thicker ink beside a whole maze is a table or a picture
SMALLEST = 0.004  # of the picture: a smaller outline is round a word
HALF = 0.15  # a piece that is this much as like a maze as the walls that it faces is their other half
RIVAL = 0.5  # ink outside the outline that is this much as like a maze may be another one


def trace_outline(
    components: Components, widths: Widths, ends: list[Position], dots: list[Position]
) -> FloorPlan | None:
    """The maze in this ink, if anything in it has corridors. Of several, it is the one at the `ends`."""
    wall_scores = components.wall_scores(ends)
    if not wall_scores.any():
        return None
    plan = _grown(components, int(wall_scores.argmax()), widths, ends + dots)
    if plan.inside.mean() < SMALLEST:
        return None
    others = np.where(components.count(plan.inside), 0, wall_scores)
    if others.max() >= RIVAL * wall_scores.max() and not ends:
        return replace(plan, alone=not _grown(components, int(others.argmax()), widths, []).is_walled)
    return plan


def _grown(components: Components, first: int, widths: Widths, signs: list[Position]) -> FloorPlan:
    """The maze that a piece is part of. Its route cuts a maze's walls in two, so there are mostly more."""
    numbers, scores = np.arange(len(components.boxes)), components.wall_scores([])
    halves = (scores >= HALF * scores[first]) & ~components.surrounds(numbers, first)
    halves &= (
        components.contact(numbers == first, WRAP * widths.corridor + widths.wall) >= components.lengths / 2
    )
    chosen = _with_those_among(components, halves | (numbers == first), widths)
    plan = _plan(components, chosen, widths)
    while True:
        contact = components.contact(chosen, FACING * widths.corridor)
        contact[components.lengths < _large(components.lengths[first], widths)] = 0
        facing = filter(contact.item, np.argsort(-contact)[:TRIED])
        # A frame would shut in half a maze as well as its other half does, so it is tried last.
        for component in sorted(facing, key=lambda component: bool(components.surrounds(component, first))):
            more = _with_those_among(components, chosen | (numbers == component), widths)
            larger = _plan(components, more, widths)
            if components.mean_thickness(component) > TABLE * widths.wall and _is_complete(plan):
                belongs = False
            elif components.surrounds(component, first):
                # What goes all round is an outer wall if it keeps close, and has a gap or is needed.
                close = contact[component] >= AROUND * components.lengths[component]
                belongs = close and (larger.openness > 0 or _needs_outer_wall(plan, larger, signs))
            else:
                # More of the maze shuts the open ends of corridors, where clip art only makes new ones.
                belongs = larger.openness < plan.openness
            if belongs:
                chosen, plan = more, larger
                break
        else:
            return plan


def _needs_outer_wall(plan: FloorPlan, larger: FloorPlan, signs: list[Position]) -> bool:
    """Whether these walls are no whole maze, or an end or a dot lies outside them and far from any gap."""
    mouths = [middle(mouth) for mouth in plan.mouths(ROOMY)]
    between = (sign for sign in signs if larger.inside[sign] and not plan.inside[sign])
    astray = any(all(dist(sign, mouth) > ARROW * plan.widths.pitch for mouth in mouths) for sign in between)
    return astray or not plan.is_walled or len(mouths) > DOORS


def _large(longest: int, widths: Widths) -> float:
    return min(LARGE * widths.pitch, longest / 3)


def _with_those_among(components: Components, chosen: Mask, widths: Widths) -> Mask:
    """The chosen pieces, the large ones that reach in between them, and those that have broken off."""
    longest = components.lengths[chosen].max()
    needed = np.where(components.lengths > longest / 3, *AMONG) * components.areas
    # An arrow comes close to the walls too, but it does not run beside one.
    beside = (
        np.bincount(np.r_[components.left, components.right], minlength=len(chosen))
        >= ALONGSIDE * components.lengths
    )
    straight = _is_stroke(components, widths) & (
        components.lengths > np.where(beside, 1 / 2, ARROW) * widths.pitch
    )
    fragment = _bends(components, widths) | straight
    fragment &= components.lengths < _large(longest, widths)
    while True:
        walls, between = components.mask(chosen), np.zeros(components.numbers.shape, bool)
        for axis in 0, 1:
            after = np.logical_or.accumulate(walls, axis)
            between |= after & np.flip(np.logical_or.accumulate(np.flip(walls, axis), axis), axis)
        among = (components.count(between) >= needed) & (components.lengths >= _large(longest, widths))
        broken_off = fragment & (components.count(dilate(walls, BREAK * widths.corridor + 1)) > 0)
        more = (among | broken_off) & ~chosen
        if not more.any():
            return chosen
        chosen = chosen | more


def _is_complete(plan: FloorPlan) -> bool:
    """Whether these walls are a maze already, with an outer wall that has two gaps or none."""
    regions, _ = label(plan.main_floor)
    entered = [regions[tuple(mouth[0])] for mouth in plan.mouths(ROOMY)]
    return plan.is_walled and (not entered or (len(entered) == 2 and entered[0] == entered[1]))


def _plan(components: Components, chosen: Mask, widths: Widths) -> FloorPlan:
    """Trace the outline round the chosen pieces, and sort the rest into walls, blots and things outside."""
    walls = components.mask(chosen)
    inside = filled_closing(walls, WRAP * widths.corridor)
    near = components.count(dilate(inside, max(widths.wall, BREAK * widths.corridor)))
    within = (near > AMONG[1] * components.areas) & ~chosen
    within[0] = False
    speck = (components.lengths < SPECK * widths.corridor) & (components.breadths < max(widths.wall, 2.5))
    deep = components.count(erode(inside, widths.wall + widths.corridor / 2)) == components.areas
    stroke = _is_stroke(components, widths) & (near == components.areas)  # an arrow sticks out
    long = components.lengths > np.minimum(LETTER * widths.corridor, STUBBY * components.breadths)
    solid = components.areas > SOLID * components.lengths * components.breadths  # as no letter is
    wall = _bends(components, widths) | (stroke & (long | solid)) | (deep & long)
    if np.count_nonzero(within & deep & ~wall & ~speck) > MAX_SYMBOLS:  # then they are bits of broken wall
        wall |= deep
    walls |= components.mask(within & wall & ~speck)
    symbols: list[Position] = [
        (int(row), int(col)) for row, col in components.spans[within & ~wall & ~speck].mean(axis=2)
    ]
    return FloorPlan(walls, inside | walls, widths, symbols)


def _is_stroke(components: Components, widths: Widths) -> Mask:
    return np.asarray(
        components.breadths <= np.maximum(STROKE * widths.wall + 1, SLENDER * components.lengths)
    )


def _bends(components: Components, widths: Widths) -> Mask:
    """The pieces that turn round a room, as no letter or arrow does."""
    return np.asarray(
        (components.breadths > BEND * widths.corridor) & (components.lengths > LETTER * widths.corridor)
    )

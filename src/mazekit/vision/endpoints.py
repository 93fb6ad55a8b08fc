"""Choosing the start and the goals, and putting them on the floor."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import dist
from typing import TYPE_CHECKING

import numpy as np

from mazekit._util.text import count
from mazekit.model.maze import Maze
from mazekit.model.positions import Position
from mazekit.search.solve import solve
from mazekit.vision import entrances
from mazekit.vision.clutter import clutter
from mazekit.vision.floor_plan import DOORS, ROOMY, TIGHT, FloorPlan
from mazekit.vision.morphology import Mask, dilate, erode, label, nearest
from mazekit.vision.reading import OPENING, End, Unclear

if TYPE_CHECKING:
    from mazekit.vision.dots import Dot

MAX_SIGNS = 12  # more candidates are no help to choose from
WIDE = 0.28  # corridors: the room on each side in a gap that cannot be a break in the line
LIGHTEST = 1 / 6  # of the heaviest mark's weight: a lighter one is a smudge
SAME_END = 3.0  # pitches: a mark that is so near to a gap points at it, and is no other end
UNDER = 0.6  # pitches: an end that is so near to the middle of a patch lies under it
INKED = 0.6  # the least share of a black dot that is ink
NEAR_MISS = 1.0  # pitches: how far a given end may be moved


def choose(plan: FloorPlan, dots: list[Dot], start: Position | None, goals: list[Position]) -> list[End]:
    """The start, then the goals: those given, and the rest as the picture shows them."""
    if not (plan.alone or (start and goals)):
        raise Unclear("the picture shows more than one maze; crop it to one", "outline")
    return with_given(lambda: _shown(plan, dots), start, goals, SAME_END * plan.widths.pitch)


def with_given(
    find: Callable[[], list[End]], start: Position | None, goals: list[Position], reach: float
) -> list[End]:
    """The given ends, with the missing one found. A given end replaces any that is within `reach`."""
    given = [End(place) for place in ([start] if start else []) + goals]
    if start and goals:
        return given
    shown = find()
    if not given:
        return shown
    others = [end for end in shown if all(dist(end.place, mine.place) > reach for mine in given)]
    if len(others) == len(shown):  # then it replaces the one that has its role
        others = shown[1:] if start else shown[:1]
    if not others:
        raise Unclear("the picture shows no other end", "ends")
    return given + others if start else others[:1] + given


def is_start_and_goals(marks: list[End]) -> bool:
    """Whether one mark is green and all the others, of which there are some, are red."""
    hues = [mark.hue for mark in marks]
    return hues.count("green") == 1 and hues.count("red") == len(marks) - 1 > 0


def unclear_ends(ways: list[End], marks: list[End]) -> Unclear:
    return Unclear(
        f"the maze's ends are unclear, with {count(len(ways), 'opening')} and {count(len(marks), 'mark')}",
        "ends",
    )


def candidates(plan: FloorPlan, dots: list[Dot]) -> list[End]:
    """Every place that a person might take for an end, the likeliest first."""
    signs = _openings(entrances.gaps(plan, ROOMY))
    with suppress(Unclear):
        signs = _marks(plan, dots)[0] + signs
        signs += _black(plan)
    signs += _centre(plan)
    return [sign for rank, sign in enumerate(signs[:MAX_SIGNS]) if _apart(plan, [sign], signs[:rank])]


def _shown(plan: FloorPlan, dots: list[Dot]) -> list[End]:
    marks, hints = _marks(plan, dots)
    # An outlined arrow that leans on the outer wall seems to be a mark in a walled-up room.
    if len(reached := [mark for mark in marks if plan.reachable[mark.place]]) >= 2:
        marks = reached
    if is_start_and_goals(marks):
        return in_order(marks)
    # A gap need be no wider than the maze's own doors.
    ways = _openings(entrances.gaps(plan, next(filter(plan.is_passable, (WIDE, ROOMY)), TIGHT)))
    apart = _apart(plan, marks, ways)
    # Two gaps elsewhere would be as good a pair.
    if len(marks) == 2 and not (len(ways) == len(apart) == 2 or _is_tape(plan, dots, marks)):
        return in_order(marks)
    # Between two gaps, many marks are ornaments. One green or red mark, or any two, may be the ends.
    if len(ways) == 2 and len(apart) != 2 and not (len(apart) == 1 and apart[0].hue):
        apart = []
    ends = ways + apart
    if len(ways) == len(apart) == 1:  # a second dot, too dark to show its colour, would put that in doubt
        ends += _apart(plan, _black(plan), ends)
    if len(ends) < 2:
        ends += _less_plain(plan, ends)
    if len(ends) != 2 or _is_tape(plan, dots, ends):
        raise unclear_ends(ways, apart)
    return in_order(ends, marks + hints, SAME_END * plan.widths.pitch)


def _is_tape(plan: FloorPlan, dots: list[Dot], ends: list[End]) -> bool:
    """Whether an end is under a patch that may hide a wall: one of many on the outline, or of a like pair."""
    pitch = plan.widths.pitch
    border, discs = dilate(plan.edge, pitch / 2), [dot for dot in dots if dot.is_round]
    used = [dot for dot in discs if any(dist(dot.centre, end.place) < UNDER * pitch for end in ends)]
    if any(border[dot.centre] for dot in used) and sum(border[dot.centre] for dot in discs) > DOORS:
        return True
    if sum(dot.may_hide_wall for dot in discs) > DOORS and plan.lacks_a_side:
        return True  # a whole side has come loose between two patches
    # Those that are close together are the letters of one word.
    return any(
        a.may_hide_wall and b.may_hide_wall and a.matches(b) and dist(a.centre, b.centre) > SAME_END * pitch
        for a in used
        for b in discs
    )


def _centre(plan: FloorPlan) -> list[End]:
    return [End(place, "the open centre") for place in entrances.open_centre(plan)]


def _less_plain(plan: FloorPlan, ends: list[End]) -> list[End]:
    """The ends that are missing, if just one kind of lesser sign supplies them."""
    narrow, black = _openings(entrances.gaps(plan, ROOMY)), _black(plan)
    # A coloured mark is answered by another mark or a way out, and not by the centre.
    centre = _centre(plan) if all(end.origin == OPENING for end in ends) else []
    # Nor is the centre an end while an arrow or a word may hide a second gap.
    if centre and ((black and _together(plan, black[0], centre[0])) or clutter(plan) is not None):
        centre = []
    # A narrow gap may as well be a break in the line, if there is another.
    if len(entrances.gaps(plan, TIGHT)) > (DOORS if ends else 1):
        narrow = []
    kinds = [_apart(plan, signs, ends) for signs in (narrow, black)]
    fitting = [signs for signs in kinds if len(ends + signs) == 2]
    if len(ends) == 1 and centre:
        fitting.append(centre)
    if not (fitting or ends) and narrow:
        return narrow + centre
    return fitting[0] if len(fitting) == 1 else []


def _black(plan: FloorPlan) -> list[End]:
    """Letters on the floor, and solid dots in the walls' own ink, which may touch a wall."""
    solid = [blob for blob in entrances.blobs(plan) if plan.walls[tuple(blob.T)].mean() > INKED]
    loose = [symbol for symbol in plan.symbols if plan.reachable[symbol]]
    return [End(place, "a mark") for place in loose + [entrances.floor_beside(plan, blob) for blob in solid]]


def _openings(places: list[Position]) -> list[End]:
    return [End(place, OPENING) for place in places]


def _marks(plan: FloorPlan, dots: list[Dot]) -> tuple[list[End], list[End]]:
    """The marks in the maze, and those outside, which can only tell the start from the goal."""
    regions, _ = label(np.pad(~(plan.walls | plan.main_floor), 1, constant_values=True))
    indoors = plan.reachable | (plan.inside & (regions != regions[0, 0])[1:-1, 1:-1])
    marks: list[End] = []
    hints, heaviest = [], 0.0
    for dot in sorted(dots, key=lambda dot: -dot.weight):
        end = End(dot.centre, f"a {dot.hue or 'coloured'} mark", dot.hue)
        if not indoors[end.place]:
            hints.append(end)
        elif dot.weight >= LIGHTEST * heaviest:
            heaviest = max(heaviest, dot.weight)
            marks.append(end)
    return [mark for rank, mark in enumerate(marks) if _apart(plan, [mark], marks[:rank])], hints


def _apart(plan: FloorPlan, ends: list[End], others: list[End]) -> list[End]:
    return [end for end in ends if not any(_together(plan, end, other) for other in others)]


def _together(plan: FloorPlan, one: End, other: End) -> bool:
    """Whether two ends are a short way apart with no wall between them."""
    if dist(one.place, other.place) > SAME_END * plan.widths.pitch:
        return False
    line = np.linspace(one.place, other.place, int(2 * dist(one.place, other.place)) + 1)
    return not plan.walls[tuple(line.round().astype(int).T)].any()


def in_order(ends: list[End], hints: Sequence[End] = (), reach: float = 0) -> list[End]:
    """Green comes first and red last; otherwise an opening before a mark, and top before bottom."""

    def rank(end: End) -> tuple[int, bool, Position]:
        hues = {hint.hue for hint in hints if dist(hint.place, end.place) <= reach}
        hues.add(end.hue)
        return ("red" in hues) - ("green" in hues), end.origin != OPENING, end.place

    return sorted(ends, key=rank)


def attach(plan: FloorPlan, floor: Mask, end: End) -> tuple[Position, Mask]:
    """Where an end stands, and the lane that joins it to the floor, as it may be beside a wall or outside."""
    place = end.place
    if floor[place]:
        return place, np.zeros_like(floor)
    if plan.walls[place]:
        away = dist(nearest(floor, place), place)
        if away > NEAR_MISS * plan.widths.pitch:
            raise Unclear("an end is deep in a wall; choose a pixel of the floor", "ends")
        # It leaves the wall by the nearest side, of those that are in the maze.
        place = nearest(~plan.walls & plan.inside, place)
    goals = np.argwhere(floor & ~erode(floor, 1))
    way = solve(Maze(plan.walls, place, goals[np.hypot(*(goals - place).T).argsort()[:200]])).path
    if len(way) == 0 or len(way) > 2 * SAME_END * plan.widths.pitch:
        raise Unclear("a wall parts an end from the maze; choose a pixel in a corridor or a gap", "ends")
    lane = np.zeros_like(floor)
    lane[tuple(way.T)] = True
    return place, lane

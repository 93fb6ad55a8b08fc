"""Reading the ink in several ways, and believing a route only where they agree."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from math import dist
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.model.detection import PictureError
from mazekit.model.maze import Maze
from mazekit.search.solve import solve
from mazekit.vision.clutter import clutter
from mazekit.vision.endpoints import SAME_END, attach, candidates, choose
from mazekit.vision.entrances import gaps
from mazekit.vision.floor_plan import DOORS, ROOMY, TIGHT, FloorPlan
from mazekit.vision.ink import SOLID, Ink, NoWalls, find_ink
from mazekit.vision.morphology import Mask, dilate, label, opening
from mazekit.vision.outline import ARROW, trace_outline
from mazekit.vision.reading import BLOCKED, OPENING, TWO_PARTS, End, Reading, Unclear, reached, verify
from mazekit.vision.sheet import without_table
from mazekit.vision.stroke_width import Widths, estimate_widths, has_dark_border

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazekit.model.positions import Position

THRESHOLDS = 0.28, 0.38, 0.48, 0.58  # of the walls' darkness: what counts as ink, from the wariest reading on
WARY = 0.4  # a reading below this leaves the breaks in a line no wider than they are
SECOND_READINGS = 0.12, 0.05  # how much higher the threshold is for a second opinion, and for a third
CLEARANCES = 0.24, 0.18, TIGHT  # corridors: the room that a route has on each side, as much as it can
HALL = 3.0  # corridors: a wider space is a margin, or a courtyard
ABROAD = 0.35  # a route that spends more of its length in such spaces has left the maze
THROUGH = 0.4  # a route between two gaps can reach at least this share of the floor
SAME_ROUTE = 1.2  # corridors: two routes that keep so close together are one
REVERSED = 1.5, 3.0  # dark stripes so many times wider than the light are floor: on a dark ground, and on any
LEGIBLE = 5  # pixels: the height of the smallest letter
MAX_GAPS = 4  # light lines with more gaps round them are paths on a dark ground, and no walls

FAINT = "some of its lines are too faint to be sure of; try a sharper picture, in even light"
ON_THE_WALLS = (
    "both ends are on what seems to be wall; put them on the floor, or make the walls stand out more"
)
WRAPPED = "the maze's many gaps have letters, so its edges may wrap, which cannot be followed in a picture"


class Answer(NamedTuple):
    """The route in one reading of the ink."""

    plan: FloorPlan
    floor: Mask
    ends: tuple[End, ...]
    route: NDArray[Any]


def read_photo(picture: Image, start: Position | None, goals: list[Position]) -> Reading:
    """Find the maze in a photo, a scan or a drawing, and its ends if they are not given."""
    if sheet := without_table(picture):
        with suppress(NoWalls):  # on a sheet the walls are dark
            ink = find_ink(sheet, _stripes(sheet), False, [*filter(None, [start]), *goals])
            return _read_ink(ink, start, goals)[1]
    return _read_either_colour(picture, start, goals)


def _stripes(picture: Image) -> Widths:
    if not (stripes := estimate_widths(picture)):
        raise NoWalls
    return stripes


def _read_either_colour(picture: Image, start: Position | None, goals: list[Position]) -> Reading:
    """The maze, whether its walls are dark or light."""
    stripes, given = _stripes(picture), [*filter(None, [start]), *goals]
    ratio, dark_border = stripes.wall / stripes.corridor, has_dark_border(picture)
    mostly_dark = ratio > REVERSED[0 if dark_border else 1]
    if mostly_dark:
        with suppress(NoWalls):
            plan, reading = _read_ink(find_ink(picture, stripes, True, given), start, goals)
            if len(gaps(plan, ROOMY)) <= MAX_GAPS:
                return reading
    if mostly_dark or ratio <= 1 / REVERSED[0]:
        return _read_ink(find_ink(picture, stripes, False, given), start, goals)[1]
    # Either colour may be the walls. A route settles nothing, as one may run along the walls too.
    doubtful: list[tuple[int, bool, bool, Reading]] = []
    for light in dark_border, not dark_border:
        with suppress(NoWalls):
            plan, reading = _read_ink(find_ink(picture, stripes, light, given), start, goals)
            if not (
                faults := _faults(plan, [(row // reading.step, col // reading.step) for row, col in given])
            ):
                return reading
            # Between equals, a way in and a way out tell which colour is the floor.
            doubtful.append((faults, len(gaps(plan, ROOMY)) != DOORS, light, reading))
    if not doubtful:
        raise NoWalls
    return min(doubtful)[-1]


def _faults(plan: FloorPlan, given: list[Position]) -> int:
    """How many signs there are that floor was taken for wall, and wall for floor."""
    leaks = len(plan.breaches) > DOORS or not plan.is_passable(TIGHT)
    return sum([_are_buried(plan, given), plan.spokes <= DOORS, leaks])


def _are_buried(plan: FloorPlan, given: list[Position]) -> bool:
    return len(given) > 1 and all(plan.walls[place] for place in given)


def _read_ink(ink: Ink, start: Position | None, goals: list[Position]) -> tuple[FloorPlan, Reading]:
    """What the ink shows as it is; or else without hairlines or clutter, which may bar the way."""
    start, *ends = (end and (end[0] // ink.step, end[1] // ink.step) for end in (start, *goals))
    goals = list(filter(None, ends))
    wall = "light lines" if ink.light else "dark lines"
    plan, first = _agreed(ink, start, goals)
    if _has_lettered_gaps(ink, plan):
        raise PictureError(WRAPPED)
    # Both ends are on walls, and a corridor runs all round: the route would follow the real walls.
    if start and _are_buried(plan, [start, *goals]) and plan.spokes <= DOORS:
        floor, swapped = plan.inside & ~plan.walls, Unclear(ON_THE_WALLS, "walls")
        return plan, Reading(plan.walls, plan.inside, floor, wall, ink.step, (), swapped)
    for seen, answer in (
        [(ink, first)] if isinstance(first, Answer) else _second_tries(ink, plan, start, goals)
    ):
        if isinstance(answer, Answer):
            try:
                floor = _verified(answer, _lines(seen, answer.ends))
            except Unclear as doubt:
                first = doubt if answer is first else first
            else:
                plan = answer.plan
                return plan, Reading(plan.walls, plan.inside, floor, wall, ink.step, answer.ends)
    assert isinstance(first, Unclear)
    signs = tuple(candidates(plan, ink.dots))
    return plan, Reading(plan.walls, plan.inside, plan.inside & ~plan.walls, wall, ink.step, (), first, signs)


def _has_lettered_gaps(ink: Ink, plan: FloorPlan) -> bool:
    """Whether many gaps have a letter outside them, which is how wrapped edges are drawn."""
    if plan.is_walled and len(plan.breaches) < 2 * DOORS:
        return False
    components, pitch = ink.components(SOLID), plan.widths.pitch
    small = (components.lengths < pitch) & (components.lengths >= LEGIBLE)
    words, _ = label(dilate(components.mask(small & (components.count(plan.inside) == 0)), pitch / 5))
    return bool(np.count_nonzero(np.unique(words[dilate(plan.edge & ~plan.walls, pitch)])) >= 2 * DOORS)


def _second_tries(
    ink: Ink, plan: FloorPlan, start: Position | None, goals: list[Position]
) -> Iterator[tuple[Ink, Answer | Unclear | None]]:
    """Other answers, each with the ink that its route must keep off."""
    # With enough of it erased, any outer wall has two gaps. So ends are sought only in the wary readings.
    thresholds = tuple(threshold for threshold in THRESHOLDS if threshold < WARY or (start and goals))
    with suppress(Unclear):
        yield ink, _cut_in_two(ink, start, goals) if ink.crisp else None
    with suppress(NoWalls):
        if thick := ink.without_hairlines():
            bared, answer = _agreed(thick, start, goals, thresholds)
            # With more gaps than a maze has, it was a thin outer wall that was erased.
            yield ink, answer if (start and goals) or len(bared.breaches) <= DOORS else None
    if (
        plan.alone
        and not (plan.lacks_a_side or (start and goals))
        and (unwanted := clutter(plan)) is not None
    ):
        cleared, seen = ink.without(unwanted), gaps(plan, ROOMY)
        with suppress(NoWalls):
            plan, answer = _agreed(cleared, start, goals, thresholds)
            # That is trusted only if the gaps that it bares are the ends, and no corner was cut off.
            if (
                isinstance(answer, Answer)
                and 0 < plan.openness <= DOORS * plan.widths.pitch
                and _keeps(answer, seen)
            ):
                doors = sum(end.origin in (OPENING, "") for end in answer.ends)
                yield cleared, answer if len(gaps(plan, ROOMY)) == doors else None


def _keeps(answer: Answer, seen: list[Position]) -> bool:
    """Whether a gap that could be seen before any clutter was erased, if it was the only one, is an end."""
    reach = SAME_END * answer.plan.widths.pitch
    return len(seen) != 1 or any(dist(end.place, seen[0]) <= reach for end in answer.ends)


def _verified(answer: Answer, lines: Mask) -> Mask:
    """The floor to report, once its route has passed the final check."""
    floor, (start, *goals) = _widened(answer), (end.place for end in answer.ends)
    # A route that only grazes the ragged edge of a line can go round it.
    if (floor & lines).any():
        regions, _ = label(floor & ~lines)
        if regions[start] and all(regions[goal] == regions[start] for goal in goals):
            floor = floor & ~lines
    verify(~floor, lines, [start, *goals])
    return floor


def _lines(ink: Ink, ends: tuple[End, ...]) -> Mask:
    """All the ink that is as dark as a wall and larger than a letter, whatever it was taken for."""
    numbers, _ = label(solid := ink.darker_than(SOLID), corners=True)
    doors = np.zeros_like(solid)
    for end in ends:
        doors[end.place] = end.origin == OPENING  # people rule a thin line across a gap
    large = np.bincount(numbers[solid], minlength=1) > ink.widths.pitch * max(
        2 * ARROW * ink.widths.wall, ink.widths.pitch
    )
    return np.asarray(large.take(numbers) & ~dilate(doors, ink.widths.pitch))


def _agreed(
    ink: Ink, start: Position | None, goals: list[Position], thresholds: tuple[float, ...] = THRESHOLDS
) -> tuple[FloorPlan, Answer | Unclear]:
    """The wariest reading that has a route, if one with less ink bears it out; or else the doubt."""
    failures: list[tuple[FloorPlan, Unclear]] = []

    def reading(threshold: float) -> Answer | None:
        if plan := _plan(ink, threshold, start, goals):
            try:
                return _answer(plan, choose(plan, ink.dots, start, goals), wary=threshold < WARY)
            except Unclear as doubt:
                failures.append((plan, doubt))
        return None

    for threshold in thresholds:
        # With enough of it erased, any outer wall has two gaps. So a maze that was seen whole stays so.
        if threshold > WARY and any(doubt.stage == "ends" and plan.is_whole for plan, doubt in failures):
            break
        if first := reading(threshold):
            if _is_borne_out(first, (reading(threshold + shift) for shift in SECOND_READINGS)):
                return first.plan, first
            return first.plan, Unclear(FAINT, "walls")
    if not failures:
        raise NoWalls
    return failures[(len(failures) - 1) // 2]


def _is_borne_out(first: Answer, others: Iterator[Answer | None]) -> bool:
    """Whether a reading with less ink has the same ends, and shows no short cut."""
    for second in filter(None, others):
        if not _same_ends(first, second):
            break
        # In a maze with loops, two ways may be right.
        if not first.plan.walls[tuple(second.route.T)].any() or _keeps_to(second.route, first):
            return True
    return False


def _plan(ink: Ink, threshold: float, start: Position | None, goals: list[Position]) -> FloorPlan | None:
    given, dots = [*filter(None, [start]), *goals], [dot.centre for dot in ink.dots]
    return trace_outline(ink.components(threshold), ink.widths, given, dots)


def _cut_in_two(ink: Ink, start: Position | None, goals: list[Position]) -> Answer | None:
    """No route, where that is certain: the ends are plain, and each has its own part of the floor."""
    if not (plan := _plan(ink, SOLID, start, goals)):
        return None
    ends, floor = choose(plan, ink.dots, start, goals), plan.inside & ~plan.walls
    regions, _ = label(floor)
    parts = [regions[end.place] for end in ends]
    if len({end.origin == OPENING for end in ends if end.origin}) > 1:  # the mark may be a patch of clip art
        return None
    if parts[0] in parts[1:] or len(gaps(plan, TIGHT)) > 2:
        return None
    # More parts come of bridges, or of lines that are no walls. So does a part that is less than a room.
    rooms = regions[plan.floor(CLEARANCES[1]) & ~dilate(plan.edge, plan.widths.wall)]
    if not np.isin(parts, rooms).all() or np.isin(rooms, parts).mean() < TWO_PARTS:
        return None
    return Answer(plan, floor, tuple(ends), np.empty((0, 2), int))


def _answer(plan: FloorPlan, ends: list[End], wary: bool) -> Answer:
    """The route with the most room on each side, so that it slips through no break in a line."""
    for rank, clearance in enumerate(CLEARANCES):
        floor = plan.floor(clearance)
        if not floor.any():
            continue
        places, lanes = zip(*(attach(plan, floor, end) for end in ends), strict=True)
        floor = np.logical_or.reduce([floor, *lanes])
        route = solve(Maze(~floor, places[0], places[1:])).path
        if not len(route):
            continue
        if all(end.origin == OPENING for end in ends) and _passes_by(plan, route):
            raise Unclear("the way between the two openings does not go through the maze", "ends")
        # A reading with less ink widens the breaks, so it is trusted with less of a squeeze.
        trusted = 1 if wary or plan.margin(CLEARANCES[1]) <= 1 else 0
        if rank > trusted + 1 or (rank > trusted and not _is_cramped(plan, route, CLEARANCES[rank - 1])):
            break
        halls = opening(plan.inside & ~plan.walls, HALL * plan.widths.corridor / 2)
        astray = halls | ~plan.reachable if any(end.origin for end in ends) else halls
        if astray[tuple(route.T)].mean() > ABROAD:
            raise Unclear(
                "the only way that can be seen runs outside the maze; crop the picture to it", "outline"
            )
        placed = tuple(end._replace(place=place) for end, place in zip(ends, places, strict=True))
        return Answer(plan, floor, placed, route)
    raise Unclear(BLOCKED)


def _passes_by(plan: FloorPlan, route: NDArray[Any]) -> bool:
    """Whether a route only rounds an arrow in one gap, or runs between the maze and a line beside it."""
    short = len(route) < SAME_END * plan.widths.pitch
    return short or reached(plan.main_floor, [tuple(route[len(route) // 2])]) < THROUGH


def _is_cramped(plan: FloorPlan, route: NDArray[Any], ample: float) -> bool:
    """Whether a route is short of room again and again, or for long. At one spot alone, that is a break."""
    tight = ~dilate(plan.floor(ample), plan.margin(ample) - plan.margin(TIGHT))[tuple(route.T)]
    skip = round(plan.widths.pitch)  # an end may stand anywhere
    places = np.flatnonzero(tight[skip:-skip])
    return bool(len(places) and np.ptp(places) > plan.widths.pitch)


def _same_ends(one: Answer, other: Answer) -> bool:
    ours, theirs = one.route[[0, -1]], other.route[[0, -1]]
    apart = min(max(map(dist, ours, order)) for order in (theirs, theirs[::-1]))
    return bool(apart <= SAME_END * one.plan.widths.pitch)


def _keeps_to(route: NDArray[Any], answer: Answer) -> bool:
    along = np.zeros_like(answer.floor)
    along[tuple(answer.route.T)] = True
    return bool(dilate(along, SAME_ROUTE * answer.plan.widths.corridor)[tuple(route.T)].all())


def _widened(answer: Answer) -> Mask:
    """The floor right up to the walls, if their lines have no breaks; else as the route was found on it."""
    plan, (start, *goals) = answer.plan, (end.place for end in answer.ends)
    bare = answer.floor | (plan.inside & ~plan.walls)
    components = [label(np.pad(~floor, 1), corners=True)[1] for floor in (bare, answer.floor)]
    if (
        len(answer.route)
        and components[0] == components[1]
        and _keeps_to(solve(Maze(~bare, start, goals)).path, answer)
    ):
        return bare
    return answer.floor

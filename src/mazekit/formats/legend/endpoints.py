"""Where the start and the goals are. Each is taken from the first rule in `END_RULES` that gives it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.border import border_gaps, middle, near, sides_at
from mazekit.formats.legend.conventions import LIKE_A_GOAL, LIKE_A_START
from mazekit.formats.legend.rules import Evidence, Rule

if TYPE_CHECKING:
    from mazekit.formats.draft import Draft, Request
    from mazekit.formats.legend.stated import Stated
    from mazekit.model.positions import Position

COMPARED = 9  # ends and openings; with more, no single one of them stands out


class Ends(NamedTuple):
    """The ends that one rule offers, or that all the rules so far have given."""

    starts: Sequence[Position] = ()
    goals: Sequence[Position] = ()
    origins: tuple[str, str] = ("", "")  # where each came from, if not from the rule's own reason
    notes: tuple[str, ...] = ()
    reversible: bool = False  # whether nothing says which of the two is the start
    doubt: str = ""  # why no later rule may guess

    @property
    def places(self) -> list[Position]:
        return [*self.starts, *self.goals]

    def completed_by(self, offer: Ends, reason: str) -> Ends:
        """These ends, with the offered ones in place of those that are missing."""
        starts, goals = self.starts or offer.starts, self.goals or offer.goals
        origins = (
            self.origins[0] if self.starts or not starts else offer.origins[0] or reason,
            self.origins[1] if self.goals or not goals else offer.origins[1] or reason,
        )
        reversible = self.reversible or (offer.reversible and not self.places)
        return Ends(starts, goals, origins, self.notes + offer.notes, reversible, self.doubt or offer.doubt)


def options(draft: Draft, request: Request, known: Ends) -> Ends:
    """You give `--start` or `--goal`.

    >>> from mazekit import parse
    >>> parse("S..E", start=(0, 1)).start
    (0, 1)
    """
    return Ends([request.start] if request.start else [], request.goals, ("--start", "--goal"))


def markers(draft: Draft, request: Request, known: Ends) -> Ends:
    """The maze holds a marker, such as `S` or `E`.

    >>> from mazekit import parse
    >>> maze = parse("E..S")
    >>> maze.start, maze.goals
    ((0, 3), ((0, 0),))
    """
    marked, stated = draft.marked, draft.stated
    if len(marked.starts) > 1 and not known.starts:
        first, second = marked.starts[:2]
        cause = f"there are two starts, {first} and {second}"
        raise MazeError(cause, Suggestion(start=first), Suggestion(start=second))
    notes = [
        f"The file's {role} {place} was ignored, as a marker gives another."
        for role, place, ends in (("start", stated.start, marked.starts), ("goal", stated.goal, marked.goals))
        if place and ends and set(ends).isdisjoint(stated.places())
    ]
    return marked._replace(notes=(*marked.notes, *notes))


def numbers(draft: Draft, request: Request, known: Ends) -> Ends:
    """A header, a JSON key or a line such as `start = (1, 2)` gives them, and one way to count fits.

    >>> from mazekit import parse
    >>> parse("start: 2, 0\\ngoal: 0, 1\\n##.\\n...")
    <Maze of 2 x 3 cells, from (0, 2) to (1, 0)>
    """
    stated, walls = draft.stated, draft.walls[1::2, 1::2] if draft.thin else draft.walls
    rows, cols = walls.shape
    doubt = stated.doubt or _other_position(stated, rows, cols)
    if not (request.ends and (stated.start or stated.goal)):
        return Ends(doubt=doubt)
    fitting: dict[str, dict[str, Position]] = {}
    for how, ends in stated.readings().items():
        fits = all(0 <= row < rows and 0 <= col < cols and not walls[row, col] for row, col in ends.values())
        if (fits or len(stated.readings()) == 1) and ends not in fitting.values():
            fitting[how] = dict(ends)
    given = " and ".join(str(end) for end in (stated.start, stated.goal) if end)
    if not fitting:
        cause = f"its ends, {given}, are in a wall or off the grid, however they are counted"
        is_inside = any(
            all(0 <= row < rows and 0 <= col < cols for row, col in ends.values())
            for ends in stated.readings().values()
        )
        raise MazeError(cause, Suggestion(start=..., goal=...), *(draft.others if is_inside else ()))
    if len(fitting) > 1:
        suggestions = [Suggestion(f"for {how}", **ends) for how, ends in fitting.items()]
        raise MazeError(f"its ends, {given}, can be counted in {len(fitting)} ways", *suggestions)
    how, found = fitting.popitem()
    starts, goals = ([found[role]] if role in found else [] for role in ("start", "goal"))
    note = f"The file's {given} were counted {how}, as only that puts them on floor."
    return Ends(starts, goals, notes=() if how == "row first, from 0" else (note,), doubt=doubt)


def _other_position(stated: Stated, rows: int, cols: int) -> str:
    """A doubt, if the file has a pair of numbers that lies on the grid and is not its size."""
    sizes = sorted([rows, cols]), sorted([rows // 2, cols // 2])  # in cells, or in rooms
    for pair in stated.pairs:
        is_inside = 0 < max(pair) <= max(rows, cols) and min(pair) <= min(rows, cols)
        if is_inside and sorted(pair) not in sizes and pair not in (stated.start, stated.goal):
            return f"the file has the position {pair}, which may be an end, under no name for one"
    return ""


def format_rule(draft: Draft, request: Request, known: Ends) -> Ends:
    """A named format fixes them, as `cs106b` runs from corner to corner.

    >>> from mazekit import parse
    >>> maze = parse("--@\\n@--")
    >>> maze.start, maze.goals
    ((0, 0), ((1, 2),))
    """
    return Ends() if known.doubt else draft.default_ends


def single_symbols(draft: Draft, request: Request, known: Ends) -> Ends:
    """A symbol occurs once for each end that has no marker, and no opening could be that end instead.

    >>> from mazekit import parse
    >>> maze = parse("######\\n#X..@#\\n######")
    >>> maze.start, maze.goals
    ((1, 4), ((1, 1),))
    """
    singles = draft.single_symbols
    taken = [*known.places, *singles.values()]
    if set(singles.values()) <= set(known.places):
        return Ends()
    unused = sum(
        not any(near(place, gap) for place in taken[-COMPARED:]) for gap in draft.openings()[:COMPARED]
    )
    if request.wall and unused == 2:  # with the wall named, other symbols are floor if they can be
        return Ends()
    names = " and ".join(map(repr, singles))
    if len(singles) == 2:
        first, second = (symbol.upper() for symbol in singles)
        backwards = first in LIKE_A_GOAL or second in LIKE_A_START or "9" >= first > second >= "0"
        start, goal = _in_order([np.array([place]) for place in singles.values()], known, backwards, 0)
        note = f"{names} each occur once, so they were taken for the ends."
        return Ends(start, goal, notes=(note,), reversible=True)
    ((symbol, place),) = singles.items()
    is_goal, is_start = symbol.upper() in LIKE_A_GOAL, symbol.upper() in LIKE_A_START
    if known.places and unused != 1:
        is_goal = bool(known.starts)
    elif known.places or not (unused == 1 or (unused == 0 and (is_goal or is_start))):
        return Ends(doubt=f"{names} at {place} occurs once, but nothing shows whether it is an end")
    note = f"{names} occurs once, so it was taken for the {'goal' if is_goal else 'start'}."
    starts, goals = ([], [place]) if is_goal else ([place], [])
    return Ends(starts, goals, notes=(note,), reversible=not (is_goal or is_start))


def openings(draft: Draft, request: Request, known: Ends) -> Ends:
    """The outer wall has two openings, or one beside a known end. The upper one is assumed to be the start.

    >>> from mazekit import parse
    >>> maze = parse("# ###\\n#   #\\n### #")
    >>> maze.start, maze.goals
    ((0, 1), ((2, 3),))
    """
    if known.doubt:
        return Ends()
    gaps = sorted(draft.openings(), key=middle)
    unused = [gap for gap in gaps if not any(near(end, gap) for end in known.places)]
    if len(gaps) == len(unused) == 1 and known.places:
        note = f"The one opening in the outer wall was taken for the {'goal' if known.starts else 'start'}."
        return Ends([middle(gaps[0])], [middle(gaps[0])], ("the opening", "the opening"), (note,))
    if len(gaps) != 2 or (known.places and len(unused) == 2 and not (request.start or request.goals)):
        return Ends(doubt=draft.opening_doubt())
    note = "The outer wall has two openings, and the upper or left one was assumed to be the way in."
    notes = (note,) if known.places and len(unused) == 2 else ()
    return Ends(*_in_order(gaps, known), notes=notes, reversible=True)


END_RULES = (
    Rule(options, Evidence.STATED),
    Rule(markers, Evidence.STATED, "its marker"),
    Rule(numbers, Evidence.STATED, "the file's numbers"),
    Rule(format_rule, Evidence.STATED, "the format's rule"),
    Rule(single_symbols, Evidence.STRUCTURAL, "a symbol that occurs once"),
    Rule(openings, Evidence.STRUCTURAL, "an opening"),
)


def find_ends(draft: Draft, request: Request) -> Ends:
    """Apply the rules in order, until both ends are known."""
    known = Ends()
    for rule in END_RULES:
        known = known.completed_by(rule.apply(draft, request, known), rule.reason)
        if known.starts and known.goals:
            return known._replace(doubt="")
    if draft.as_saved and known.starts and not request.start and _was_the_goal(known.starts[0], draft):
        note = (
            "The start was taken for the goal too, as version 0.1.0 saved such a maze in just this way. "
            "If the maze has no goal of its own, give one."
        )
        return known.completed_by(Ends(goals=known.starts, notes=(note,)), "its start")._replace(doubt="")
    return known._replace(reversible=False)


def _was_the_goal(start: Position, draft: Draft) -> bool:
    """Whether 0.1.0 took this start for the goal too. Later releases write the same bytes for no goal."""
    gaps = sorted(border_gaps(draft.walls), key=middle)
    return len(gaps) == 2 and middle(gaps[0]) == start and near(start, gaps[1])


def entered_from(side: str, ends: Ends, draft: Draft) -> Ends:
    """Two ends, of which the one on this side of the maze is the start."""
    extent = draft.walls | (not draft.walls.any()) if draft.margin is None else ~draft.margin
    there = [side in sides_at(end, extent, draft.thin) for end in ends.places]
    if sum(there) != 1:
        first, second = ends.places[:2]
        cause = f"{'both ends are' if any(there) else 'neither end is'} on the {side} side"
        raise MazeError(cause, Suggestion(start=first, goal=second), Suggestion(start=second, goal=first))
    if not there[0]:
        ends = ends._replace(starts=ends.goals, goals=ends.starts, origins=ends.origins[::-1])
    return ends._replace(reversible=False)


def _in_order(
    pair: list[Any], known: Ends, backwards: bool = False, reach: int | None = None
) -> tuple[list[Position], list[Position]]:
    """Two stretches of positions as a start and a goal. One at an end that is known keeps that role."""
    first, second = pair[::-1] if backwards else pair
    if any(
        near(end, gap, reach) for ends, gap in ((known.starts, second), (known.goals, first)) for end in ends
    ):
        first, second = second, first
    return [middle(first)], [middle(second)]

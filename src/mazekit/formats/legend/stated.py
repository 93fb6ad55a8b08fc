"""Ends that a file gives as numbers, which people write row first, column first, and from 0 or 1."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.draft import Draft, Request

START_NAMES = "start", "source", "src", "entrance", "entry", "begin", "origin"
GOAL_NAMES = "goal", "end", "exit", "finish", "target", "destination", "dest"

Pair = tuple[int, int]


class Stated(NamedTuple):
    """What a file says of its grid."""

    start: Pair | None = None
    goal: Pair | None = None
    row_first: bool = False  # whether that is certain
    from_one: bool = False  # whether that is possible
    unplaced: Sequence[int] = ()  # numbers that may hold an end
    mentioned: bool = False  # whether it speaks of an end's place, perhaps in a way that was not understood
    wall: Sequence[str] = ()  # the symbols that it calls wall
    floor: Sequence[str] = ()
    keyed: Sequence[str] = ()  # those to which it gives any meaning, understood or not
    start_symbols: Sequence[str] = ()
    goal_symbols: Sequence[str] = ()

    def swaps(self, start: str, goal: str) -> bool:
        """Whether the file's key has these two markers the other way round."""
        agrees = start in self.start_symbols or goal in self.goal_symbols
        return not agrees and (goal in self.start_symbols or start in self.goal_symbols)

    def readings(self) -> dict[str, dict[str, Pair]]:
        """Each way to count, in words, with the ends that it gives."""
        ends = {role: end for role, end in (("start", self.start), ("goal", self.goal)) if end}
        found = {}
        for base in (0, 1) if self.from_one else (0,):
            found[f"row first, from {base}"] = {role: (a - base, b - base) for role, (a, b) in ends.items()}
            if not self.row_first:
                swapped = {role: (b - base, a - base) for role, (a, b) in ends.items()}
                found[f"column first, from {base}"] = swapped
        return found if ends else {}

    def places(self) -> list[Pair]:
        """Wherever an end may be."""
        return [place for ends in self.readings().values() for place in ends.values()]


def take_stated_ends(draft: Draft, stated: Stated, request: Request) -> None:
    """Take the ends that nothing else gives, where one reading alone puts them on floor.

    >>> from mazekit import parse
    >>> parse("start: 2, 0\\ngoal: 0, 1\\n##.\\n...")
    <Maze of 2 x 3 cells, from (0, 2) to (1, 0)>
    """
    if not request.ends or ((request.start or draft.starts) and (request.goals or draft.goals)):
        return
    if stated.mentioned:  # then the openings may not be the ends
        draft.gaps = []
    choose = Suggestion(start=..., goal=...)
    if stated.unplaced:
        numbers = " ".join(map(str, stated.unplaced[:8]))
        raise MazeError(f"no known format has the numbers {numbers} beside such rows", choose)
    if not (stated.start or stated.goal):
        return
    floor = ~(draft.walls[1::2, 1::2] if draft.thin else draft.walls)
    rows, cols = floor.shape
    fitting: dict[str, dict[str, Pair]] = {}
    for how, ends in stated.readings().items():
        on_floor = all(0 <= row < rows and 0 <= col < cols and floor[row, col] for row, col in ends.values())
        if on_floor and ends not in fitting.values():
            fitting[how] = ends
    told = " and ".join(str(end) for end in (stated.start, stated.goal) if end)
    if not fitting:
        raise MazeError(f"its ends, {told}, are in a wall or off the grid, however they are counted", choose)
    if len(fitting) > 1:
        suggestions = [Suggestion(f"for {how}", **ends) for how, ends in fitting.items()]
        raise MazeError(f"its ends, {told}, can be counted in {len(fitting)} ways", *suggestions)
    how, ends = fitting.popitem()
    starts, goals = ([ends[role]] if role in ends else [] for role in ("start", "goal"))
    draft.default_ends(starts, goals, f"the file's numbers ({how})")

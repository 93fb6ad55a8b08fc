"""Which recorded function is the search, and which two of its numbers are the row and the column.

Each way to read the numbers is checked against the maze. The right one moves a cell at a time, begins at the
start, and searches onward only from floor.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from operator import attrgetter
from typing import NamedTuple

from mazekit.errors import MazeError, Suggestion
from mazekit.model.cells import require_ends
from mazekit.model.maze import Maze
from mazekit.runner.debug.record import Record, RecordedCall, Signature
from mazekit.viewers.stack import Call

Cell = tuple[int, ...]
Places = dict[Signature, tuple[int, int]]  # where the row and the column are among a call's numbers

SAMPLE = 2_000  # calls, which are plenty to tell the readings apart
CONVINCING = 8  # cells, all on floor, that make up for a search that does not begin at an end
USUAL_SHIFTS = (0, 0), (1, 1), (-1, -1)  # a program may count from 1, add a border, or strip a frame
ROW_FIRST = 0.1  # how much more of a search must be on floor, for the column to be taken as first
AXES = [("row", "col"), ("r", "c"), ("i", "j")]  # names that say which is which


@dataclass(frozen=True)
class Reading:
    """The expressions for the row and the column, and by how much they exceed the maze's own."""

    maze: Maze
    row: str
    col: str
    shift: Cell = 0, 0
    assumed: bool = False  # whether the other order fits as well

    def __str__(self) -> str:
        row, col = (
            f"{name} {'-' if by > 0 else '+'} {abs(by)}" if by else name
            for name, by in zip((self.row, self.col), self.shift, strict=True)
        )
        return f"{row}, {col}"


def is_floor(maze: Maze, position: Cell) -> bool:
    return is_inside(maze, position) and not maze.grid.item(maze.layout.cell(position))


def floor_among(maze: Maze, positions: Iterable[Cell]) -> set[Cell]:
    walls, (rows, cols) = maze.layout.units(maze.grid), maze.shape
    return {at for at in positions if 0 <= at[0] < rows and 0 <= at[1] < cols and not walls.item(at)}


def is_inside(maze: Maze, position: Cell) -> bool:
    return 0 <= position[0] < maze.shape[0] and 0 <= position[1] < maze.shape[1]


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def touches(one: Cell, other: Cell) -> bool:
    """Whether two cells are neighbours, diagonally too, or the same."""
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


class Fit(NamedTuple):
    """The evidence for a reading, weightiest first, so that the greatest is the best."""

    plausible: bool  # a row that is paired with some other number may stay on floor by chance
    innocent: bool  # it begins at an end and stays on floor: the program gets the benefit of the doubt
    at_start: bool
    on_floor: bool
    at_an_end: bool
    named: bool
    reaches_goal: bool  # on floor all the way: one that strays may hit the goal by chance
    ends_by_goal: bool
    steps: int
    floor_share: float


class Sample:
    """The first calls of some functions, with two of their expressions taken for the position."""

    def __init__(self, calls: list[RecordedCall], places: Places, pair: tuple[str, str]) -> None:
        self.pair = pair
        position: dict[Call, Cell | None] = {}
        self.moves: set[tuple[Cell, Cell]] = set()
        for call in calls:
            before = next((position[each] for each in call.stack() if each in position), None)
            here = position[call] = _position(call, places) or before
            if before and here and before != here:
                self.moves.add((before, here))
        self.positions = list(filter(None, position.values()))
        self.steps = sum(distance(*move) == 1 for move in self.moves)
        self.walks = all(touches(*move) for move in self.moves) and bool(self.steps or not self.moves)
        both_vary = all(len(set(axis)) > 1 for axis in zip(*self.positions, strict=True))
        self.is_plausible = (self.walks and both_vary) or _belong_together(*pair)

    def readings(self, maze: Maze, stated: bool, as_drawn: bool) -> Iterator[tuple[Fit, Reading]]:
        """Each reading that the maze allows, and how well it fits."""
        start, goals = require_ends(maze)
        reached = set(self.positions)
        for order in 1, -1:
            row, col = self.pair[::order]
            first, last = self.positions[0][::order], self.positions[-1][::order]
            onward = {before[::order] for before, _ in self.moves} or {at[::order] for at in self.positions}
            is_long = len(onward) >= CONVINCING
            for shift in dict.fromkeys([(0, 0), _minus(first, start), _minus(first, goals[0])]):
                begin = _minus(first, shift)
                floor = len(floor_among(maze, (_minus(each, shift) for each in onward))) / len(onward)
                on_floor = floor == 1 and (is_long or not _are_axes(col, row))
                at_an_end = shift in USUAL_SHIFTS and (distance(begin, start) <= 1 or begin in goals)
                fit = Fit(
                    plausible=self.is_plausible,
                    innocent=on_floor and at_an_end,
                    at_start=first == begin == start,
                    on_floor=on_floor,
                    at_an_end=at_an_end,
                    named=_are_axes(row, col),
                    reaches_goal=on_floor and any(_minus(at[::order], shift) in goals for at in reached),
                    ends_by_goal=any(touches(_minus(last, shift), goal) for goal in goals),
                    steps=self.steps,
                    floor_share=floor + ROW_FIRST * (order == 1),
                )
                if on_floor:
                    allowed = at_an_end or is_long or (stated and shift == (0, 0))
                else:  # the program is to be blamed, so it must be plain that its numbers are this maze's
                    anchored = fit.at_start if maze.thin else at_an_end
                    allowed = anchored and (stated or (self.walks and not as_drawn))
                if allowed:
                    yield fit, Reading(maze, row, col, shift)


def find_search(record: Record, maze: Maze, chosen: bool, stated: bool) -> tuple[list[RecordedCall], Reading]:
    """The calls of the search, each with its position, and the reading that gave those.

    `chosen` says that the record holds only the search, and `stated` that its numbers are the position.
    """
    groups = [{call.signature for call in record.calls}] if chosen else record.recursive_groups()
    # A program may see a maze of rooms as its drawing, in which walls are cells too.
    grids = [maze, maze.blocks()] if maze.thin else [maze]
    ranked = [
        (fit, reading, group)
        for group in groups
        for sample in _samples(record, group)
        for grid in grids
        for fit, reading in sample.readings(grid, stated, as_drawn=grid is not maze)
    ]
    if stated:  # so the row is first; but a program is not blamed where the other order clears it
        cleared = {reading.row.endswith("[0]") for fit, reading, _ in ranked if fit.innocent}
        ranked = [each for each in ranked if each[1].row.endswith("[0]") and cleared != {False}]
    if not ranked:
        raise _refusal(record, groups, maze, stated)
    best, reading, group = max(ranked, key=lambda each: each[0])
    swapped = [fit for fit, other, _ in ranked if (other.col, other.row) == (reading.row, reading.col)]
    settled = attrgetter("at_start", "on_floor", "named")  # the rest of the evidence is only a hint
    assumed = settled(best) in map(settled, swapped)
    return _locate(record, group, reading), replace(reading, assumed=assumed)


def _samples(record: Record, group: set[Signature]) -> list[Sample]:
    """One for each two expressions that stand together, perhaps with constants between them."""
    calls = [call for call in record.calls if call.signature in group][:SAMPLE]
    pairs: dict[tuple[str, str], None] = {}
    for signature in dict.fromkeys(call.signature for call in calls):
        columns = zip(*(call.numbers.split() for call in calls if call.signature is signature), strict=True)
        names = signature.expressions
        varying = [name for name, values in zip(names, columns, strict=True) if len(set(values)) > 1]
        named = [pair for pair in combinations(names, 2) if _belong_together(*pair)]
        pairs |= dict.fromkeys([*named, *pairwise(varying), *pairwise(names)])
    samples = [Sample(calls, _places(group, *pair), pair) for pair in pairs]
    moving = [each for each in samples if len(set(each.positions)) > 1]
    is_stuck = len(calls) <= CONVINCING and not any(each.is_plausible for each in moving)
    return samples if is_stuck else moving  # a search may never leave its start


def _locate(record: Record, group: set[Signature], reading: Reading) -> list[RecordedCall]:
    """Leave out the calls of other functions. A call with no position of its own is where its caller is."""
    places, calls = _places(group, reading.row, reading.col), []
    placed = {signature.function for signature in places}
    is_argument = reading.row.removesuffix("[0]").removesuffix("[1]").isidentifier() and reading.shift == (
        0,
        0,
    )
    nearest: dict[Call | None, Call | None] = {None: None}
    for call in record.calls:
        caller, signature = nearest[call.caller], call.signature
        # A decorator's wrapper is in the group too, but has no arguments to show.
        if signature.function in placed or (caller and signature in group and signature.expressions):
            own = _position(call, places)
            call.position = _minus(own, reading.shift) if own else caller.position if caller else ()
            call.position = call.position or require_ends(reading.maze)[0]
            call.caller, call.depth = caller, caller.depth + 1 if caller else 1
            call.hides_position = not (own and is_argument)
            calls.append(caller := call)
        nearest[call] = caller
    return calls


def _places(group: set[Signature], row: str, col: str) -> Places:
    having = [each for each in group if row in each.expressions and col in each.expressions]
    return {each: (each.expressions.index(row), each.expressions.index(col)) for each in having}


def _position(call: RecordedCall, places: Places) -> Cell | None:
    if call.signature not in places:
        return None
    numbers, (row, col) = call.numbers.split(), places[call.signature]
    return int(numbers[row]), int(numbers[col])


def _minus(position: Cell, shift: Cell) -> Cell:
    return position[0] - shift[0], position[1] - shift[1]


def _are_axes(row: str, col: str, axes: list[tuple[str, str]] = AXES) -> bool:
    """Whether two names differ as `row` and `col` do.

    >>> _are_axes("self.cur_row", "self.cur_column"), _are_axes("c", "r"), _are_axes("x", "y")
    (True, False, False)
    """
    row, col = (name.lower().rstrip("']").removesuffix("umn") for name in (row, col))
    return any(row.endswith(a) and col == row.removesuffix(a) + b for a, b in axes)


def _belong_together(one: str, other: str) -> bool:
    """As `x` and `y` do, although programs differ on which of those is the row."""
    axes = [*AXES, ("x", "y")]
    return _are_axes(one, other, axes) or _are_axes(other, one, axes)


def _refusal(record: Record, groups: list[set[Signature]], maze: Maze, stated: bool) -> MazeError:
    searched = [call for call in record.calls if any(call.signature in group for group in groups)]
    if not searched:
        names = ", ".join(dict.fromkeys(call.signature.name for call in record.calls))
        when = f"to name one that it calls for each cell (it called {names})"
        return MazeError("no function of the program calls itself", Suggestion(when, function=...))
    cause = f"cannot tell where {searched[0].label} is, in a maze that starts at {maze.start}"
    if stated and searched[0].numbers:
        cause += f", as the position given is ({searched[0].numbers.replace(' ', ', ')}) there"
    when = 'with Python for the row and then the column, as in "y, x" or "divmod(index, width)"'
    return MazeError(
        cause, Suggestion(when, position=...), Suggestion("if it is not the search", function=...)
    )

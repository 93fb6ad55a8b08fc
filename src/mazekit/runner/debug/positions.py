"""Which recorded function is the search, and which two of its numbers are the row and the column.

Each way to read the numbers is checked against the maze. The right one moves a cell at a time, begins at the
start, and searches onward only from floor.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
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
SUBSCRIPTS = re.compile(r"\w" + r"\[((?:[^][]|\[\d\])*)\]" * 2)  # as in grid[y][x], or grid[at[0]][at[1]]


@dataclass(frozen=True)
class Reading:
    """Some functions, their expressions for the row and the column, and by how much those are too great."""

    maze: Maze
    group: set[Signature]
    row: str
    col: str
    shift: Cell
    is_indexed: bool  # whether the source has the row first in its subscripts, as nearly every program does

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
    indexed: bool
    reaches_goal: bool  # on floor all the way, or as its last call: one that strays may pass it by chance
    explained: bool  # the maze accounts for where it stopped
    hints: tuple[float, ...]  # these choose among equals, but prove nothing

    def rivals(self, best: Fit) -> bool:
        """Whether it fits as well; or has the subscripts on its side, and loses only by leaving the floor."""
        excused = self._replace(innocent=best.innocent, on_floor=best.on_floor, indexed=best.indexed)
        return (excused if self.indexed > best.indexed else self)[:-1] >= best[:-1]


class Sample:
    """The first calls of some functions, with two of their expressions taken for the position."""

    def __init__(self, calls: list[RecordedCall], group: set[Signature], pair: tuple[str, str]) -> None:
        self.group, self.pair, places = group, pair, _places(group, *pair)
        position: dict[Call, Cell | None] = {}
        self.moves: set[tuple[Cell, Cell]] = set()
        for call in calls:
            before = next((position[each] for each in call.stack() if each in position), None)
            here = position[call] = _position(call, places) or before
            if before and here and before != here:
                self.moves.add((before, here))
        self.positions = list(filter(None, position.values()))
        self.steps = [_minus(*move) for move in self.moves if distance(*move) == 1]
        self.turns_back = any({step, _minus((0, 0), step)} <= set(self.steps) for step in [(0, 1), (1, 0)])
        self.walks = all(touches(*move) for move in self.moves) and bool(self.steps or not self.moves)
        both_vary = all(len(set(axis)) > 1 for axis in zip(*self.positions, strict=True))
        is_tuple = bool(self.steps) and pair[1] == pair[0].removesuffix("[0]") + "[1]"
        self.is_plausible = (self.walks and (both_vary or is_tuple)) or _belong_together(*pair)
        self.is_repeated = calls[0] not in calls[-1].stack()
        self.is_straight = len(set(self.steps)) == 1 and calls[-1].result is not None and not calls[-1].raised

    def readings(self, maze: Maze, stated: bool, as_drawn: bool) -> Iterator[tuple[Fit, Reading]]:
        """Each reading that the maze allows, and how well it fits."""
        start, goals = require_ends(maze)
        for order in 1, -1:
            row, col = self.pair[::order]
            first = self.positions[0][::order]
            is_indexed = _is_indexed(self.group, row, col) and not _is_indexed(self.group, col, row)
            is_swapped = _are_axes(col, row) or (stated and order == -1)
            for shift in dict.fromkeys([(0, 0), _minus(first, start), _minus(first, goals[0])]):
                cells = [_minus(at[::order], shift) for at in self.positions]
                onward = {_minus(before[::order], shift) for before, _ in self.moves} or set(cells)
                floor, is_long = len(floor_among(maze, onward)) / len(onward), len(onward) >= CONVINCING
                on_floor = floor == 1 and (is_long or not is_swapped)
                at_an_end = shift in USUAL_SHIFTS and (distance(cells[0], start) <= 1 or cells[0] in goals)
                ends_by_goal = any(touches(cells[-1], goal) for goal in goals)
                fit = Fit(
                    plausible=self.is_plausible,
                    innocent=on_floor and at_an_end,
                    at_start=first == cells[0] == start,
                    on_floor=on_floor,
                    at_an_end=at_an_end,
                    named=_are_axes(row, col),
                    indexed=is_indexed,
                    reaches_goal=not set(goals).isdisjoint(cells if on_floor else cells[-1:]),
                    explained=_is_explained(maze, cells, onward),
                    hints=(ends_by_goal, len(self.steps), floor + ROW_FIRST * (order == 1)),
                )
                if on_floor:
                    allowed = at_an_end or is_long or (stated and shift == (0, 0))
                else:  # the program is to be blamed, so it must be plain that its numbers are this maze's
                    anchored = fit.at_start if maze.thin else at_an_end
                    # A function that reads or prints a row goes straight on, and comes to no harm.
                    scans = self.is_straight and (self.is_repeated or cells[-1] not in goals)
                    allowed = anchored and (stated or (self.walks and not as_drawn and not scans))
                if allowed:
                    yield fit, Reading(maze, self.group, row, col, shift, is_indexed)


def _is_explained(maze: Maze, cells: list[Cell], onward: set[Cell]) -> bool:
    """Whether a search of this maze, with one bug at most, would go on from these cells and no others."""
    if floor_among(maze, onward) == onward:  # it stops at walls if it probes, and else at dead ends
        return len({is_floor(maze, at) for at in set(cells) - onward - set(maze.goals)}) <= 1
    rows, cols = maze.shape
    if not all(-rows <= row < rows and -cols <= col < cols for row, col in onward):
        return False  # not even Python allows such an index
    wrapped = {(row % rows, col % cols) for row, col in onward}
    ran_out = not (-rows < cells[-1][0] < rows - 1 and -cols < cells[-1][1] < cols - 1)
    return wrapped in (onward, floor_among(maze, wrapped)) or ran_out


def best_readings(record: Record, maze: Maze, chosen: bool, stated: bool) -> tuple[Reading, Reading | None]:
    """The reading that fits best; and the same with row and column swapped, if that may be meant.

    `chosen` says that the record holds only the search, and `stated` that its numbers are the position.
    """
    groups = [{call.signature for call in record.calls}] if chosen else record.recursive_groups()
    # A program may see a maze of rooms as its drawing, in which walls are cells too.
    grids = [maze, maze.blocks()] if maze.thin else [maze]
    samples = [sample for group in groups for sample in _samples(record, group)]
    # A search goes both ways along some axis, and a function that reads or prints the maze does not.
    searches = [each.group for each in samples if each.walks and each.is_plausible and each.turns_back]
    ranked = [
        (fit, reading)
        for sample in samples
        if sample.group in searches or not searches
        for grid in grids
        for fit, reading in sample.readings(grid, stated, as_drawn=grid is not maze)
    ]
    if stated:  # so the row is first; but a program is not blamed where the other order clears it
        cleared = {reading.row.endswith("[0]") for fit, reading in ranked if fit.innocent}
        ranked = [each for each in ranked if each[1].row.endswith("[0]") and cleared != {False}]
    if not ranked:
        raise _refusal(record, groups, maze, stated)
    ranked.sort(key=lambda each: each[0], reverse=True)
    fit, best = ranked[0]
    equals = (other for each, other in ranked if each.rivals(fit))
    return best, next((other for other in equals if (other.col, other.row) == (best.row, best.col)), None)


def _samples(record: Record, group: set[Signature]) -> list[Sample]:
    """One for each two numbers of one owner that stand together, perhaps with constants between them."""
    calls = [call for call in record.calls if call.signature in group][:SAMPLE]
    pairs: dict[tuple[str, str], None] = {}
    for signature in dict.fromkeys(call.signature for call in calls):
        columns = zip(*(call.numbers.split() for call in calls if call.signature is signature), strict=True)
        names = signature.expressions
        varying = [name for name, values in zip(names, columns, strict=True) if len(set(values)) > 1]
        named = [pair for pair in combinations(names, 2) if _belong_together(*pair)]
        pairs |= dict.fromkeys([*named, *pairwise(varying), *pairwise(names)])
    samples = [Sample(calls, group, pair) for pair in pairs if _owner(pair[0]) == _owner(pair[1])]
    # The cell that a call came from follows the search one step behind, so it makes only some of its moves.
    walks = [each.moves for each in samples if each.walks and each.is_plausible]
    samples = [each for each in samples if not any(each.moves < moves for moves in walks)]
    moving = [each for each in samples if len(set(each.positions)) > 1]
    is_stuck = len(calls) <= CONVINCING and not any(each.is_plausible for each in moving)
    return samples if is_stuck else moving  # a search may never leave its start


def locate(record: Record, reading: Reading) -> list[RecordedCall]:
    """The calls of the search, each with its position. One with none of its own is where its caller is."""
    group, places, calls = reading.group, _places(reading.group, reading.row, reading.col), []
    placed = {signature.function for signature in places}
    is_argument = reading.row.removesuffix("[0]").removesuffix("[1]").isidentifier()
    nearest: dict[Call | None, Call | None] = {None: None}
    for call in record.calls:
        caller, signature = nearest[call.caller], call.signature
        # A decorator's wrapper is in the group too, but has no arguments to show.
        if signature.function in placed or (caller and signature in group and signature.expressions):
            own = _position(call, places)
            call.position = _minus(own, reading.shift) if own else caller.position if caller else ()
            call.position = call.position or require_ends(reading.maze)[0]
            call.caller, call.depth = caller, caller.depth + 1 if caller else 1
            call.hides_position = not (own and is_argument and reading.shift == (0, 0))
            calls.append(caller := call)
        nearest[call] = caller
    return calls


def _owner(expression: str) -> str:
    """What a number is a part of. A plain argument is a part of nothing.

    >>> _owner("path[-1].x"), _owner("self.at[0]"), _owner("row")
    ('path[-1]', 'self.at', '')
    """
    return expression[: max(expression.rfind("."), expression.rfind("["), 0)]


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


def _is_indexed(group: set[Signature], row: str, col: str) -> bool:
    """Whether the source has two subscripts like these, as `grid[new_y][x + 1]` is like `y` and `x`."""
    ends = [re.compile(re.escape(name.removeprefix(_owner(name))) + r"(?!\w)") for name in (row, col)]
    subscripts = (found for each in group for found in SUBSCRIPTS.findall(each.source))
    return any(ends[0].search(first) and ends[1].search(second) for first, second in subscripts)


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

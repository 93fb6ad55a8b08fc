"""From a grid of symbols to walls and ends, with a note for each thing that was assumed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError, NoMaze
from mazekit.formats.border import border_gaps, on_border
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.conventions import MARKERS, STROKES, WALLS, dialect_of
from mazekit.formats.legend.endpoints import Ends, find_ends
from mazekit.formats.legend.markers import find_markers, may_be_an_end
from mazekit.formats.legend.rules import Evidence, Rule
from mazekit.formats.legend.wall import Clues, convention, find_wall, touches
from mazekit.formats.symbols import LISTED, SymbolGrid, as_number
from mazekit.model.maze import Maze
from mazekit.model.source import Legend

if TYPE_CHECKING:
    from mazekit.formats.legend.stated import Stated
    from mazekit.model.positions import Position

WIDE = 0x2B00  # from here on, a symbol may take two columns of a terminal, or be a stand-in
LIKE_A_WALL = WALLS + STROKES.replace("_", "") + "*%=▒"


def interpret(grid: SymbolGrid, request: Request, stated: Stated) -> Draft:
    """The walls and the ends that a grid of symbols stands for."""
    clues = Clues(grid, request, stated)
    counts = clues.counts
    wall, floor, rule = find_wall(clues)
    wall_names = " or ".join(repr(counts.name(symbol)) for symbol in wall)
    draft = Draft(
        grid.format,
        counts.mask(wall),
        wall_names or "none",
        stated=stated,
        notes=grid.notes,
        as_saved=grid.as_saved,
    )
    if all(ord(symbol) < WIDE for symbol in counts) and not grid.names:
        draft.symbols = grid.symbols

    floors = floor + (" ." if floor in (" ", ".") else "")
    others = [symbol for symbol in counts if symbol not in wall + floors]
    digits = all(as_number(counts.name(symbol)) is not None for symbol in wall or [floor])
    start, goal, singles = ("P", clues.game.goal, []) if clues.game else _markers(clues, others, digits)
    draft.marked = Ends(counts.places(start), counts.places(goal))
    draft.single_symbols = {counts.name(symbol): counts.places(symbol)[0] for symbol in singles}
    draft.legend = Legend(*(counts.name(s) if s in counts else "" for s in (floor, wall[:1], start, goal)))
    _apply_format(draft, clues, wall[:1], floor, digits)
    if wall and floor and not (request.wall or clues.game):
        draft.others = [counts.as_wall(floor, "if that is the wall")]
    draft.ends = ends = find_ends(draft, request)

    at_ends = _lone_at(clues, ends.places) - {"#"}
    strays = [symbol for symbol in others if symbol not in (start, goal, *at_ends)]
    if not (request.wall or clues.game):
        if min(grid.symbols.shape) < 2 and set(others) - MARKERS - set("23") and start + goal != "SE":
            raise NoMaze("it has no rows of walls and floor: if its line breaks were lost, copy it again")
        marked = bool(start or stated.start) + bool(goal or stated.goal) + len(singles) >= 2
        _check_strays(clues, wall, [symbol for symbol in strays if symbol not in singles], marked, ends)
    if strays:
        draft.add_note(f"Also floor: {counts.listed(strays)}.")
    if wall and floor:
        _explain(draft, clues, wall, floor, rule, ends)
    return draft


def _markers(clues: Clues, others: list[str], digits: bool) -> tuple[str, str, list[str]]:
    spare = [s for s in others if s not in clues.terrain or not (s in MARKERS or s in "23")]
    if clues.stated.start and clues.stated.goal:  # they outrank any marker but a letter, or one under them
        spare = [s for s in spare if s in MARKERS | _lone_at(clues, clues.stated.places())]
    return find_markers(clues.grid, clues.counts, spare, clues.request, clues.stated.key, digits)


def _lone_at(clues: Clues, places: Sequence[Position]) -> set[str]:
    """The symbols at these places that occur nowhere else."""
    return {symbol for symbol in map(clues.symbol_at, places) if symbol and clues.counts[symbol] == 1}


def _apply_format(draft: Draft, clues: Clues, wall: str, floor: str, digits: bool) -> None:
    """Give a draft the name of the format that its symbols show, and the ends that go with that."""
    grid, dialect = clues.grid, clues.game or dialect_of(wall, floor)
    crosses = grid.format in ("grid", "textbook") and wall == "X" and not floor.strip()
    unmarked = not (draft.marked.starts or draft.single_symbols)
    if grid.as_saved and crosses:  # these formats have no letter for a start, so any two gaps are their ends
        draft.gaps = border_gaps(draft.walls)
    elif min(grid.symbols.shape) == 1 and not grid.as_saved:  # the gaps in one line of a text are no ends
        draft.gaps = []
    if clues.request.format == "dollar" or (crosses and unmarked and draft.legend.goal == "$"):
        draft.format, draft.default_ends = "dollar", Ends([(1, 1)])
    elif dialect and dialect.corners:
        corners = (0, 0), (len(draft.walls) - 1, draft.walls.shape[1] - 1)
        is_marked = (draft.marked.starts and draft.marked.goals) or draft.single_symbols
        if not (is_marked or any(draft.walls[corner] for corner in corners)):
            draft.format, draft.default_ends = dialect.format, Ends(corners[:1], corners[1:])
    elif clues.game or (grid.format == "grid" and (dialect or digits)):
        draft.format = dialect.format if dialect else "table"


def _explain(draft: Draft, clues: Clues, wall: str, floor: str, rule: Rule, ends: Ends) -> None:
    """Say why this is the wall, and ask if the opposite reading is the only one with a route."""
    draft.reason = f"{draft.wall} is wall {rule.reason}; {draft.legend.floor!r} is floor."
    if rule.evidence is Evidence.STATED:
        return
    if unusual := convention(clues) == floor:
        draft.add_note(f"{draft.wall} makes the border, so it was taken for wall, against convention.")
    elif rule.evidence is Evidence.ASSUMED:
        draft.add_note(f"Nothing shows which symbol is the wall, so it was assumed to be {draft.wall}.")
    is_solid = min(draft.walls.shape) > 2 and np.count_nonzero(~on_border(draft.walls)) <= 2
    if (unusual or not (is_solid or clues.grid.as_saved)) and _only_walls_lead(clues, draft, floor, ends):
        raise MazeError(
            f"{draft.wall} seems to be the wall, but it alone leads from the start to the goal",
            clues.counts.as_wall(floor, "if it is the path"),
            clues.counts.as_wall(wall, "if there is no route"),
        )


def _only_walls_lead(clues: Clues, draft: Draft, floor: str, ends: Ends) -> bool:
    """Whether there is no route, and would be one if walls and floor changed places."""
    cells = clues.counts.mask(floor)
    if any(clues.symbol_at(end) in (None, floor) for end in ends.places):
        return False
    if not (touches(draft.walls, ends.starts) and touches(draft.walls, ends.goals)):
        return False
    from mazekit.search.solve import solve

    as_read, inverted = (Maze(walls, ends.starts[0], ends.goals) for walls in (draft.walls, cells))
    return not solve(as_read).solved and solve(inverted).solved


def _check_strays(clues: Clues, wall: str, strays: list[str], marked: bool, ends: Ends) -> None:
    """Refuse a leftover symbol that may be wall. Others, such as coins, are floor if the ends are `marked`.

    >>> from mazekit import parse
    >>> parse("######\\n#S.cc#\\n#.##E#\\n######").source.notes
    ("Also floor: 'c'.",)
    >>> parse("######\\n#S.c.#\\n#.##E#\\n######")
    Traceback (most recent call last):
    mazekit.errors.MazeError: line 2, column 4: 'c' has no known meaning: give wall='#' if it is floor, or ...
    """
    counts = clues.counts
    singles = [symbol for symbol in strays if counts[symbol] == 1]
    if not (ends.starts and ends.goals):  # a single symbol may be an end, so the ends are asked for first
        strays = [symbol for symbol in strays if not may_be_an_end(counts, symbol)]
    if not strays:
        return
    has_outer_wall = 2 * on_border(counts.mask(wall)).sum() > on_border(clues.grid.symbols).size
    doubtful = [
        symbol
        for symbol in strays
        if not marked
        or clues.meaning(symbol) == "other"
        or symbol in LIKE_A_WALL + " "
        or singles == [symbol]
        or (has_outer_wall and on_border(counts.mask(symbol)).any())
    ]
    if doubtful := [symbol for symbol in doubtful if clues.meaning(symbol) != "floor"]:
        as_floor = [counts.as_wall(wall, "if it is floor")] if wall else []
        as_wall = counts.as_wall([*wall, *doubtful[:LISTED]], "if it is wall")
        clues.grid.refuse(counts.mask(doubtful), "has no known meaning", *as_floor, as_wall)

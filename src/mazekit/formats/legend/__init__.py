"""What the symbols of a grid mean, from its structure: `tally`, then `wall`, `markers` and `strays`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mazekit.errors import NoMaze
from mazekit.formats.border import is_walled, near, openings
from mazekit.formats.counts import SymbolCounts
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.conventions import MARKERS, dialect_of
from mazekit.formats.legend.markers import find_markers
from mazekit.formats.legend.strays import check_strays, check_variety
from mazekit.formats.legend.tally import terrain
from mazekit.formats.legend.wall import check_not_inverted, named_walls, suggestion, which_wall
from mazekit.formats.symbols import LISTED, SymbolGrid, as_number
from mazekit.model.source import Legend

if TYPE_CHECKING:
    from mazekit.formats.legend.stated import Stated
    from mazekit.model.positions import Position

COMPARED = 9  # markers and openings; with more, no single one of them is an end
WIDE = 0x2B00  # from here on, a symbol may take two columns of a terminal, or be a stand-in


def interpret(grid: SymbolGrid, request: Request, stated: Stated) -> Draft:
    census = SymbolCounts(grid.symbols)
    draft = _game(grid, census, request) or _inferred(grid, census, request, stated)
    if all(ord(symbol) < WIDE for symbol in census.counts) and not grid.names:
        draft.symbols = grid.symbols
    if min(grid.symbols.shape) == 1 and not grid.as_saved:  # the gaps in one line of a text are no ends
        draft.gaps = []
    return draft


def _game(grid: SymbolGrid, census: SymbolCounts, request: Request) -> Draft | None:
    """The two formats in which P is the player, and any letter that is not the goal is floor."""
    found = census.counts.keys()
    pacman = "%" in found and not found & set("SEF$") and ("P" in found or census.counts["."] == 1)
    so_long = {"1", "P", "E"} <= found and "S" not in found and all(s.isalpha() or s in "01" for s in found)
    if request.format == "pacman" or (pacman and found <= set("% .PGO1234")):
        format, wall, floor, goal = "pacman", "%", " ", "."
    elif request.format == "so_long" or (so_long and census.counts["P"] == 1 and is_walled(census.mask("1"))):
        format, wall, floor, goal = "so_long", "1", "0", "E"
    else:
        return None
    walls = named_walls(grid, census, request.wall) if request.wall else [wall]
    draft = _draft(grid, census, walls, floor, "as its format has it")
    _mark(draft, grid, census, "P", goal, [*walls, floor])
    draft.format = format
    return draft


def _inferred(grid: SymbolGrid, census: SymbolCounts, request: Request, stated: Stated) -> Draft:
    common = terrain(census.counts, grid.as_saved)
    walls, floor, why = _walls_and_floor(grid, census, common, request, stated)
    draft = _draft(grid, census, walls, floor, why)
    known = [*walls, floor, *(" ." if floor in (" ", ".") else "")]
    filling = [symbol for symbol in common if symbol in MARKERS or symbol in "23"]
    spare = [symbol for symbol in census.counts if symbol not in known + filling]
    if stated.start and stated.goal:  # they outrank any marker but a letter, or one that they point to
        spare = [symbol for symbol in spare if symbol in MARKERS or _is_at(census, symbol, stated.places())]

    def free_openings(markers: list[Position]) -> int:
        gaps = openings(draft.walls)[:COMPARED]
        return sum(not any(near(place, gap) for place in markers[:COMPARED]) for gap in gaps)

    digits = all(as_number(grid.name(symbol)) is not None for symbol in walls or [floor])
    start, goal = find_markers(grid, census, spare, request, free_openings, digits)
    if stated.swaps(grid.name(start), grid.name(goal)):
        start, goal = goal, start
    strays = _mark(draft, grid, census, start, goal, known)
    draft.reversible = bool(start and goal) and not {start, goal} & (MARKERS | set("23"))
    if not request.wall:
        ends = [request.start, *request.goals, *stated.places()]
        strays = [symbol for symbol in strays if not _is_at(census, symbol, ends)]
        if not grid.as_saved:
            _check_maze(
                draft, strays or [symbol for symbol in start + goal if symbol not in MARKERS | set("23")]
            )
        marked = bool((start or stated.start) and (goal or stated.goal))
        check_strays(grid, census, "".join(walls), strays, marked, set(stated.keyed) - set(stated.floor))
        if walls and floor:
            draft.others = [suggestion(grid, census, [floor], "if that is the wall")]
            check_not_inverted(grid, census, draft, walls[0], floor)
    _name_format(draft, "".join(walls[:1]), floor, digits)
    return draft


def _walls_and_floor(
    grid: SymbolGrid, census: SymbolCounts, common: list[str], request: Request, stated: Stated
) -> tuple[list[str], str, str]:
    if request.wall:
        walls = named_walls(grid, census, request.wall)
        return walls, next((symbol for symbol in common if symbol not in walls), ""), "as you asked"
    check_variety(grid, census, common)
    goals: Sequence[Position | None] = request.goals or [stated.goal]
    ends = [end for end in (request.start or stated.start, *goals) if end and request.ends]
    wall, floor, why = which_wall(grid, census, common, ends, stated)
    others = [symbol for symbol in census.counts if symbol not in (wall, floor, *MARKERS)]
    return [*wall, *(symbol for symbol in others if grid.name(symbol) in stated.wall)], floor, why


def _is_at(census: SymbolCounts, symbol: str, places: Sequence[Position | None]) -> bool:
    return census.counts[symbol] == 1 and census.places([symbol])[0] in places


def _name_format(draft: Draft, wall: str, floor: str, digits: bool) -> None:
    """Give a draft the name of its dialect, and the ends that go with that."""
    dialect = dialect_of(wall, floor)  # an absent symbol fits any
    if dialect and dialect.corners:
        if (draft.starts and draft.goals) or draft.walls[0, 0] or draft.walls[-1, -1]:
            return
        draft.default_ends([(0, 0)], [(len(draft.walls) - 1, draft.walls.shape[1] - 1)])
    if draft.format == "grid" and (dialect or digits):
        draft.format = dialect.format if dialect else "table"


def _check_maze(draft: Draft, unknown: list[str]) -> None:
    """Refuse a scrap of text, such as one line of a note, as no maze at all."""
    if min(draft.walls.shape) < 2 and unknown and not {"S", "E"} <= set(map(str.upper, draft.legend)):
        raise NoMaze("it has no rows of walls and floor: if its line breaks were lost, copy it again")


def _draft(grid: SymbolGrid, census: SymbolCounts, walls: list[str], floor: str, why: str) -> Draft:
    wall_names = [grid.name(census.spelled(symbol)) for symbol in walls]
    draft = Draft(grid.format, census.mask(walls), " or ".join(map(repr, wall_names)) or "none")
    draft.legend = Legend(grid.name(census.spelled(floor)), "".join(wall_names[:1]))
    if walls and floor:
        draft.reason = f"{draft.wall} is wall {why}; {draft.legend.floor!r} is floor."
    return draft


def _mark(
    draft: Draft, grid: SymbolGrid, census: SymbolCounts, start: str, goal: str, known: list[str]
) -> list[str]:
    """Give a draft its markers' places, and note the symbols that are left over, which it returns."""
    draft.starts, draft.goals = census.places(start), census.places(goal)
    start_name, goal_name = (
        grid.name(census.spelled(s)) if s in census.counts else "" for s in (start, goal)
    )
    draft.legend = draft.legend._replace(start=start_name, goal=goal_name)
    strays = [symbol for symbol in census.counts if symbol not in (*known, start, goal)]
    if strays:
        names = ", ".join(repr(grid.name(census.spelled(symbol))) for symbol in strays[:LISTED])
        draft.notes = [*draft.notes, f"Also floor: {names}{' and more' if strays[LISTED:] else ''}."]
    return strays

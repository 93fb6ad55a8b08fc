"""Which symbol is the wall. The first rule in `WALL_RULES` that applies decides, or the user is asked.

Whether there is a route never decides, because "no route" is a real answer.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError, NoMaze, Suggestion
from mazekit.formats.border import corners, is_walled, on_border
from mazekit.formats.counts import SymbolCounts, in_upper_case
from mazekit.formats.legend.conventions import (
    FLOORS,
    GOALS,
    MARKERS,
    PACMAN,
    SO_LONG,
    STARTS,
    WALLS,
    Dialect,
    dialect_of,
)
from mazekit.formats.legend.rules import Evidence, Rule
from mazekit.formats.legend.terrain import check_variety, find_terrain
from mazekit.formats.symbols import SymbolGrid, Words
from mazekit.model.cells import label_regions
from mazekit.model.maze import Maze

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.formats.draft import Request
    from mazekit.formats.legend.stated import Stated
    from mazekit.model.positions import Position

OPEN_FIELD = 2 / 3  # a symbol that has the border and this much of the inside is as likely to be floor
NEARLY_ALL = 0.85  # of a border; so much is an outer wall even if both its gaps are at corners
SMALL = 7  # cells a side; the border of a smaller grid may be all floor by chance


class Clues:
    """What the rules look at. Each part is worked out when a rule first needs it."""

    def __init__(self, grid: SymbolGrid, request: Request, stated: Stated) -> None:
        self.grid, self.request, self.stated = grid, request, stated
        self.counts = SymbolCounts(grid.symbols, grid.names)
        self.terrain = find_terrain(self.counts, grid.as_saved)
        self.game = _game(self.counts, request.format)

    @cached_property
    def opposite(self) -> dict[str, str]:
        """The two symbols of which one is wall and one floor, each with the other."""
        check_variety(self.grid, self.counts, self.terrain)
        first, second, *rest = *(self.terrain or [" "]), ""
        if {first, second} == {" ", "."} and len(rest) > 1 and self.border != ".":  # both are floor
            second = rest[0]
        return {first: second, second: first}

    @cached_property
    def border(self) -> str | None:
        """The symbol that makes an outer wall."""
        return next((each for each in self.terrain[:4] if _is_outer_wall(each, self.counts.mask(each))), None)

    @cached_property
    def under_ends(self) -> str | None:
        """The symbol on which both ends stand, where they are given as numbers."""
        goals: Sequence[Position | None] = [*self.request.goals] or [self.stated.goal]
        ends = [self.request.start or self.stated.start, *goals]
        symbols = set(map(self.symbol_at, ends))
        return symbols.pop() if len(symbols) == 1 and self.request.ends else None

    def symbol_at(self, place: Position | None) -> str | None:
        rows, cols = self.grid.symbols.shape
        is_inside = place and len(place) == 2 and 0 <= place[0] < rows and 0 <= place[1] < cols
        return in_upper_case(int(self.grid.symbols[place])) if is_inside else None

    def meaning(self, symbol: str) -> str | None:
        """What the file's key says that a symbol is."""
        return self.stated.key.get(self.counts.name(symbol).upper())


def option(clues: Clues) -> str | None:
    """You give `--wall`.

    >>> from mazekit import parse
    >>> parse("S 1 0\\n0 1 E", wall="0").source.reason
    "'0' is wall as you asked; '1' is floor."
    """
    if not (wall := clues.request.wall):
        return None
    names = {symbol: clues.counts.name(symbol).upper() for symbol in clues.counts}
    wanted = {Words.plain(word).upper() or " " for word in wall.split(",")}
    if wanted.isdisjoint(names.values()) or not clues.grid.names:  # then each character is a symbol
        wanted |= set(wall.upper())
    if not (found := "".join(symbol for symbol, name in names.items() if name in wanted)):
        raise MazeError(f"{wall!r} is the symbol of no cell: check the spelling", parameter="wall")
    return found


def key(clues: Clues) -> str | None:
    """The file has a legend, such as `0 = wall` or `1 = path`.

    >>> from mazekit import parse
    >>> parse("0 = wall\\nS 1 0\\n0 1 E").source.reason
    "'0' is wall as the file's legend says; '1' is floor."
    """
    if clues.game or not clues.stated.key:
        return None
    pairs = clues.opposite.items()
    walls = [one for one, other in pairs if clues.meaning(one) == "wall" or clues.meaning(other) == "floor"]
    return walls[0] if len(walls) == 1 else None


def named_format(clues: Clues) -> str | None:
    """The symbols have a fixed meaning, such as `#` for wall with spaces or dots for floor.

    >>> from mazekit import parse
    >>> parse("S.#\\n#.E").source.reason
    "'#' is wall as its format has it; '.' is floor."
    """
    if clues.game:
        return clues.game.walls
    pairs = clues.opposite.items()
    return next((wall for wall, floor in pairs if floor in " .-" and dialect_of(wall, floor)), None)


def border(clues: Clues) -> str | None:
    """One symbol makes a border with at most two gaps, and is not the floor of an open field or a margin.

    >>> from mazekit import parse
    >>> parse("88888\\n8S118\\n881E8\\n88888").source.reason
    "'8' is wall as it makes the border; '1' is floor."
    """
    if (wall := clues.border) not in clues.opposite or convention(clues) == "":  # then all is floor
        return None
    if convention(clues) in (None, wall):
        return wall
    inner = clues.counts.mask(clues.opposite[wall])
    rows, cols = np.flatnonzero(inner.any(axis=1)), np.flatnonzero(inner.any(axis=0))
    has_margin = is_walled(inner[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1])
    # A maze that would look inverted in digits is saved with O for its floor.
    as_saved = clues.grid.as_saved and (wall == "O" or not _looks_inverted(clues, clues.opposite[wall]))
    if has_margin or as_saved or wall in (" ", clues.under_ends):
        return None
    if wall not in FLOORS + "*":
        return wall
    # Obstacles in a field may leave its border clear too, but they do not join up as corridors do.
    is_maze = min(inner.shape) >= SMALL and label_regions(Maze(clues.counts.mask(wall)))[1] == 1
    return wall if is_maze else None


def ends_on_floor(clues: Clues) -> str | None:
    """Both ends are given as numbers, and stand on the other symbol.

    >>> from mazekit import parse
    >>> parse("kkv\\nvkk", start=(0, 0), goal=(1, 2)).source.reason
    "'v' is wall as the ends do not stand on it; 'k' is floor."
    """
    wall = clues.opposite.get(clues.under_ends) if clues.under_ends else None
    # Against convention, the ends are as likely to have been counted in another way.
    return wall if convention(clues) in (None, wall) else None


def convention(clues: Clues) -> str | None:
    """The symbol is usually a wall, as `1`, `X`, `#`, `W` and `█` are.

    >>> from mazekit import parse
    >>> parse("S 0 1\\n1 0 E").source.notes
    ("Nothing shows which symbol is the wall, so it was assumed to be '1'.",)
    """
    return next((wall for wall, floor in clues.opposite.items() if _is_usual(wall, floor)), None)


WALL_RULES = (
    Rule(option, Evidence.STATED, "as you asked"),
    Rule(key, Evidence.STATED, "as the file's legend says"),
    Rule(named_format, Evidence.STATED, "as its format has it"),
    Rule(border, Evidence.STRUCTURAL, "as it makes the border"),
    Rule(ends_on_floor, Evidence.STRUCTURAL, "as the ends do not stand on it"),
    Rule(convention, Evidence.ASSUMED, "by convention"),
)


def find_wall(clues: Clues) -> tuple[str, str, Rule]:
    """The symbols of the wall, the symbol of the floor, and the rule that decided."""
    decisions = ((rule.apply(clues), rule) for rule in WALL_RULES)
    wall, rule = next(((wall, rule) for wall, rule in decisions if wall is not None), ("", None))
    if rule is None:
        raise _no_evidence(clues)
    if clues.game or rule.apply is option:
        others = (symbol for symbol in clues.terrain if symbol not in wall)
        return wall, clues.game.floors if clues.game else next(others, ""), rule
    floor = clues.opposite[wall]
    if wall and floor and rule.apply is not key:
        _check_border(clues)
        _check_agreement(clues, wall, floor, rule)
    also = [each for each in clues.counts if each not in clues.opposite and clues.meaning(each) == "wall"]
    return wall + "".join(also), floor, rule


def may_be_inverted(walls: NDArray[np.bool_], starts: Sequence[Position], goals: Sequence[Position]) -> bool:
    """Whether what is taken for floor has the whole border, and what is taken for wall touches both ends."""
    return not on_border(walls).any() and touches(walls, starts) and touches(walls, goals)


def touches(cells: NDArray[np.bool_], ends: Sequence[Position]) -> bool:
    """Whether any of these ends has one of these cells beside it."""
    return any(
        cells[max(row - 1, 0) : row + 2, col].any() or cells[row, max(col - 1, 0) : col + 2].any()
        for row, col in ends
    )


def _check_agreement(clues: Clues, wall: str, floor: str, rule: Rule) -> None:
    """Ask if other evidence speaks against this wall."""
    wall_name, floor_name = clues.counts.listed(wall), clues.counts.listed(floor)
    either = clues.counts.as_wall(floor), clues.counts.as_wall(wall)
    if clues.under_ends == wall and not (  # inside a whole outer wall, they were only counted in another way
        clues.border == wall == convention(clues) and corners(clues.counts.mask(wall)).all()
    ):
        suggestions = clues.counts.as_wall(floor, "if it is"), Suggestion("on floor", start=..., goal=...)
        raise MazeError(f"each end is in a wall, unless {wall_name} is the floor", *suggestions)
    if rule.evidence is not Evidence.ASSUMED:
        return
    if clues.meaning(wall) == clues.meaning(floor) and clues.meaning(wall):
        raise MazeError("its legend does not say which symbol is the wall", *either)
    if clues.grid.as_saved and floor == "O":
        return
    if wall == "1" and not clues.grid.as_saved and _may_be_the_paths(clues):
        raise MazeError("'1' is usually the wall, but it fills the corners and cuts up the rest", *either)
    if dialect_of(wall, floor):  # in these formats, an open field often has floor all round
        gaps, is_marked = on_border(clues.counts.mask(wall)).sum(), min(clues.counts.values()) == 1
        is_large = min(clues.grid.symbols.shape) >= SMALL
        usual_gaps = (1, 2) if is_marked else (0, 1, 2)  # markers show whether a closed one is inverted
        may_be_a_maze = (gaps == 2 and not is_marked) or (gaps in usual_gaps and is_large)
        has_border = _looks_inverted(clues, wall) or (
            may_be_a_maze and clues.border == floor and not clues.grid.as_saved
        )
    else:
        has_border = clues.border == floor or (floor not in " ." and is_walled(clues.counts.mask(floor)))
    if has_border:
        raise MazeError(f"{floor_name} makes the border, but {wall_name} is usually the wall", *either)


def _may_be_the_paths(clues: Clues) -> bool:
    """Whether a grid with no ends has 1 for its floor, as "rat in a maze" has from corner to corner."""
    ones = clues.counts.mask("1")
    if len(clues.counts) > 2 or clues.under_ends or not (ones[0, 0] and ones[-1, -1] and ones.mean() > 1 / 2):
        return False
    return int(np.count_nonzero(~on_border(ones))) > 2 and label_regions(Maze(ones))[1] > 1


def _looks_inverted(clues: Clues, wall: str) -> bool:
    counts = clues.counts
    singles = [
        symbol for symbol, count in counts.items() if count == 1 and symbol not in (wall, *MARKERS, *"23")
    ]
    starts = counts.places(STARTS + "2") or counts.places(singles[:1])
    return may_be_inverted(
        counts.mask(wall), starts, counts.places([*"".join(GOALS), "3"]) or counts.places(singles[1:])
    )


def _check_border(clues: Clues) -> None:
    """Refuse a maze whose outer wall has a symbol of its own, since that says nothing about the other two."""
    counts, outer = clues.counts, clues.border if len(clues.terrain) > 2 else None
    inner = [symbol for symbol in clues.terrain if symbol != outer and counts[symbol] > 1][:2]
    if (
        outer
        and outer not in FLOORS
        and inner[1:]
        and (outer not in clues.opposite or set(inner) == {"0", "1"})
    ):
        suggestions = [counts.as_wall([outer, *more]) for more in ([], inner[:1], inner[1:])]
        cause = "makes the border, but two other symbols fill the maze"
        clues.grid.refuse(counts.mask(outer), cause, *suggestions)


def _no_evidence(clues: Clues) -> MazeError:
    counts, rest = clues.counts, clues.terrain[2:]
    if "" in clues.opposite:
        return NoMaze(
            f"it has no walls and floor, only {counts.listed(clues.terrain)}: give a file that holds a maze"
        )
    _check_border(clues)
    choices = [[symbol] for symbol in clues.opposite]
    if {" ", "."} & set(rest):  # then the floor may be a third symbol
        choices.append(list(clues.opposite))
    elif any(counts[symbol] > 2 for symbol in rest):  # then neither suggestion need be right
        return MazeError(
            "no two of its symbols are plainly wall and floor, so each may stand for a room and its "
            "sides, in no known format: if they are blocks, name all the wall symbols"
        )
    return MazeError("nothing shows which symbol is the wall", *map(counts.as_wall, choices))


def _game(counts: SymbolCounts, format: str | None) -> Dialect | None:
    """The game that a grid is a level of, if it is one."""
    found = counts.keys()
    if format == "pacman" or ("%" in found <= set("% .PGO1234") and ("P" in found or counts["."] == 1)):
        return PACMAN
    letters = {"1", "E"} <= found and "S" not in found and all(s.isalpha() or s in "01" for s in found)
    return (
        SO_LONG
        if format == "so_long" or (letters and counts["P"] == 1 and is_walled(counts.mask("1")))
        else None
    )


def _is_outer_wall(symbol: str, cells: NDArray[np.bool_]) -> bool:
    """Whether a symbol's cells make a border, and are not the floor of an open field."""
    if not is_walled(cells):
        return False
    if symbol in WALLS and symbol != "1":  # many write 1 for the floor
        return True
    inside = cells[1:-1, 1:-1]
    has_corners = corners(cells).sum() >= 3 or on_border(cells).mean() >= NEARLY_ALL
    return bool(has_corners and np.count_nonzero(inside) <= OPEN_FIELD * inside.size)


def _is_usual(wall: str, floor: str) -> bool:
    """Whether people usually write a wall and a floor so. Either may be absent."""
    if not (wall and floor):
        return wall in WALLS + "*@%" if wall else floor in FLOORS
    if wall in WALLS or floor in WALLS:
        return floor not in WALLS
    return (floor == " " and wall != ".") or (floor == "." and wall != " " and not wall.isalnum())

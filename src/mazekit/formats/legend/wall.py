"""Which symbol is wall. It is never the one that gives a route, for "no route" is a real answer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError, NoMaze, Suggestion
from mazekit.formats.border import corners, is_walled, on_border
from mazekit.formats.counts import SymbolCounts
from mazekit.formats.draft import Draft
from mazekit.formats.legend.conventions import FLOORS, GOALS, STARTS, WALLS, dialect_of
from mazekit.formats.legend.stated import Stated
from mazekit.formats.symbols import SymbolGrid, Words
from mazekit.model.maze import Maze
from mazekit.model.positions import Position

if TYPE_CHECKING:
    from numpy.typing import NDArray

OPEN_FIELD = 2 / 3  # a symbol that has the rim and this much of the inside is as likely floor
NEARLY_ALL = 0.85  # of a rim; so much is an outer wall even if both its gaps are at corners
ROOMY = 7  # cells a side; a smaller rim may be all floor by chance


def which_wall(
    grid: SymbolGrid, census: SymbolCounts, terrain: list[str], ends: Sequence[Position], stated: Stated
) -> tuple[str, str, str]:
    """The wall, the floor, and the reason.

    >>> from mazekit import parse
    >>> parse("ooooo\\noS~~o\\noo~Eo\\nooooo").source.reason
    "'o' is wall as it runs round the rim; '~' is floor."
    """
    if len(terrain) < 2:
        return _only(grid, census, *terrain)
    rim = next((symbol for symbol in terrain[:4] if _has_rim(census, symbol)), None)
    pair = _pair(grid, census, terrain, rim)
    other = dict(zip(pair, pair[::-1], strict=True))
    underfoot = {_at(grid, end) for end in ends}
    trodden = underfoot.pop() if len(underfoot) == 1 and len(ends) > 1 else ""
    keyed = [symbol for symbol in pair if grid.name(symbol) in stated.wall]
    keyed = keyed or [other[symbol] for symbol in pair if grid.name(symbol) in stated.floor]
    named = next((symbol for symbol in pair if dialect_of(symbol, other[symbol])), None)
    custom = next((symbol for symbol in pair if _is_custom(symbol, other[symbol])), None)
    signs = {
        "as its format has it": named,
        "as it runs round the rim": rim if rim in pair else None,
        "as the ends do not stand on it": other.get(trodden),
        "as the file says": keyed[0] if len(keyed) == 1 else None,
        "by custom": custom,
    }
    why, wall = next(((why, symbol) for why, symbol in signs.items() if symbol), ("", pair[0]))
    floor = other[wall]

    # The first sign has decided. Any strong one that says otherwise is a doubt.
    either = [suggestion(grid, census, [symbol]) for symbol in pair]
    wall_name, floor_name = _told(grid, census, wall), _told(grid, census, floor)
    if not why:
        if {" ", "."} & set(terrain[2:]):  # then the floor may be a third symbol
            either.append(suggestion(grid, census, pair))
        elif any(
            census.counts[symbol] > 2 for symbol in terrain[2:]
        ):  # then neither suggestion need be right
            raise MazeError(
                "no two of its symbols are plainly wall and floor, so each may stand for a room and its "
                "sides, in no known format: if they are blocks, name all the wall symbols"
            )
        raise MazeError("nothing shows which symbol is the wall", *either)
    if keyed == [floor]:
        raise MazeError(f"by the file's key {floor_name} is wall, but it looks like floor", *either)
    if not keyed and rim != wall and trodden != floor and all(grid.name(s) in stated.keyed for s in pair):
        raise MazeError("its key has no word such as wall or floor", *either)
    if trodden == wall and not rim == wall == (named or custom):
        suggestions = (
            suggestion(grid, census, [floor], "if it is"),
            Suggestion("on floor", start=..., goal=...),
        )
        raise MazeError(f"each end is in a wall, unless {wall_name} is the floor", *suggestions)
    if trodden != floor and not named and custom == floor:
        raise MazeError(f"{wall_name} has the rim, but is usually floor", *either)
    if trodden != floor and rim != wall and _floor_has_rim(grid, census, wall, floor, bool(named)):
        raise MazeError(f"{floor_name} has the rim, but {wall_name} is usually the wall", *either)
    return wall, floor, why


def _pair(grid: SymbolGrid, census: SymbolCounts, terrain: list[str], rim: str | None) -> list[str]:
    """The two symbols of which one is wall and one floor."""
    pair = terrain[:2]
    if set(pair) == {" ", "."} and len(terrain) > 2 and rim != ".":  # both are floor
        pair = [terrain[0], terrain[2]]
    inner = [symbol for symbol in terrain if symbol != rim and census.counts[symbol] > 1][:2]
    if rim and rim not in FLOORS and len(inner) == 2 and (rim not in pair or set(inner) == {"0", "1"}):
        suggestions = [suggestion(grid, census, [rim, *more]) for more in ([], inner[:1], inner[1:])]
        raise grid.error(census.first([rim]), "is the rim, but two other symbols fill the maze", *suggestions)
    return pair


def check_not_inverted(grid: SymbolGrid, census: SymbolCounts, draft: Draft, wall: str, floor: str) -> None:
    """Refuse a grid in which custom alone names the wall, and only that symbol joins the marked ends.

    >>> from mazekit import parse
    >>> parse("S 1 0\\n0 1 0\\n0 1 E")
    Traceback (most recent call last):
    mazekit.errors.MazeError: '1' is usually the wall, but it alone leads from the start to the goal: ...
    """
    marked = len(draft.starts) == 1 and draft.goals
    if not marked or grid.as_saved or floor in " ." or is_walled(draft.walls):
        return
    start, goals = draft.starts[0], draft.goals
    if not (_touches(draft.walls, [start]) and _touches(draft.walls, goals)):
        return
    from mazekit.search.solve import solve

    if (
        solve(Maze(census.mask(floor), start, goals)).solved
        and not solve(Maze(draft.walls, start, goals)).solved
    ):
        cause = (
            f"{_told(grid, census, wall)} is usually the wall, but it alone leads from the start to the goal"
        )
        suggestions = (
            suggestion(grid, census, [floor], "if it is the path"),
            suggestion(grid, census, [wall], "if there is no route"),
        )
        raise MazeError(cause, *suggestions)


def may_be_inverted(walls: NDArray[np.bool_], starts: Sequence[Position], goals: Sequence[Position]) -> bool:
    """Whether what is taken for floor has the whole rim, and what is taken for wall leads to both ends."""
    return not on_border(walls).any() and _touches(walls, starts) and _touches(walls, goals)


def _touches(walls: NDArray[np.bool_], ends: Sequence[Position]) -> bool:
    """Whether any of these ends has a wall beside it."""
    return any(
        walls[max(row - 1, 0) : row + 2, col].any() or walls[row, max(col - 1, 0) : col + 2].any()
        for row, col in ends
    )


def named_walls(grid: SymbolGrid, census: SymbolCounts, wall: str) -> list[str]:
    """The symbols that a user's `wall` names: words or numbers between commas, or else characters."""
    words = {Words.plain(word).upper() or " " for word in wall.split(",")}
    found = [symbol for symbol in census.counts if grid.name(symbol).upper() in words]
    if not found or ("," in wall and not grid.names):
        found = [symbol for symbol in census.counts if grid.name(symbol).upper() in set(wall.upper())]
    if not found:
        raise MazeError(f"no cell has the wall symbol {wall!r}: check the spelling")
    return found


def suggestion(grid: SymbolGrid, census: SymbolCounts, walls: list[str], when: str = "") -> Suggestion:
    """The argument that makes these symbols the wall."""
    names = [grid.name(census.spelled(symbol)) for symbol in walls]
    return Suggestion(when, wall=("," if grid.names else "").join(names))


def _only(grid: SymbolGrid, census: SymbolCounts, symbol: str = " ") -> tuple[str, str, str]:
    """A grid that is all floor or all wall, but for its markers."""
    if symbol in FLOORS:
        return "", symbol, ""
    if symbol in WALLS + "*@%" or _has_rim(census, symbol):
        return symbol, "", "by custom"
    raise NoMaze(
        f"it has no walls and floor, only {_told(grid, census, symbol)}: give a file that holds a maze"
    )


def _has_rim(census: SymbolCounts, symbol: str) -> bool:
    cells = census.mask(symbol)
    return is_walled(cells) if symbol in WALLS else _is_outer_wall(cells)


def _is_outer_wall(cells: NDArray[np.bool_]) -> bool:
    """Whether cells make a rim, and are not the floor of an open field."""
    if not is_walled(cells) or (corners(cells).sum() < 3 and on_border(cells).mean() < NEARLY_ALL):
        return False
    return bool(np.count_nonzero(cells[1:-1, 1:-1]) <= OPEN_FIELD * cells[1:-1, 1:-1].size)


def _is_custom(wall: str, floor: str) -> bool:
    if wall in WALLS or floor in WALLS:
        return floor not in WALLS
    return (floor == " " and wall != ".") or (floor == "." and wall != " " and not wall.isalnum())


def _floor_has_rim(grid: SymbolGrid, census: SymbolCounts, wall: str, floor: str, named: bool) -> bool:
    """Whether the supposed floor lies as an outer wall does. People swap 0 and 1, but not # and space."""
    if named and (floor == "0" or (floor == "O" and not grid.as_saved)):
        singles = [symbol for symbol, count in census.counts.items() if count == 1 and symbol != wall]
        starts, goals = census.places(STARTS + "2"), census.places("".join(GOALS) + "3")
        if len(singles) > 1:
            starts, goals = starts or census.places(singles[:1]), goals or census.places(singles[1:])
        walls = census.mask(wall)
        gaps = on_border(walls).sum()
        if gaps in (1, 2) and not grid.as_saved:
            roomy = min(walls.shape) >= ROOMY or (gaps == 2 and not (starts or goals))
            return roomy and _is_outer_wall(~walls)
        return may_be_inverted(walls, starts, goals)
    if named:  # without markers, a dante maze's floor may well have the rim
        return floor == "*" and "S" in census.counts and _has_rim(census, floor)
    return floor not in " ." and is_walled(census.mask(floor))


def _at(grid: SymbolGrid, position: Position) -> str:
    inside = len(position) == 2 and all(
        0 <= n < size for n, size in zip(position, grid.symbols.shape, strict=True)
    )
    return chr(grid.symbols[position]).upper() if inside else ""


def _told(grid: SymbolGrid, census: SymbolCounts, symbol: str) -> str:
    return repr(grid.name(census.spelled(symbol)))

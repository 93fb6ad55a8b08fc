"""Which symbols mark the ends."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mazekit.errors import Suggestion
from mazekit.formats.legend.conventions import GOALS, PAIRS, STARTS, WALLS
from mazekit.formats.symbols import LISTED

if TYPE_CHECKING:
    from mazekit.formats.counts import SymbolCounts
    from mazekit.formats.draft import Request
    from mazekit.formats.symbols import SymbolGrid

MISSING = " ", "nan", "inf", "na", "n/a", "null", "none"  # what programs write for no value


def find_markers(
    grid: SymbolGrid,
    counts: SymbolCounts,
    spare: list[str],
    request: Request,
    key: Mapping[str, str],
    digits: bool = False,
) -> tuple[str, str, list[str]]:
    """The start's and the goal's among the `spare` symbols, and those that may stand for a missing one.

    With `digits`, 2 is a start and 3 a goal.

    >>> from mazekit import parse
    >>> [parse(f"######\\n#{row}#\\n######").source.legend[2:] for row in ("E..S", "X..E", "c..d")]
    [('S', 'E'), ('E', 'X'), ('c', 'd')]
    """
    keyed = {key.get(counts.name(symbol).upper()): symbol for symbol in spare}
    spare = [symbol for symbol in spare if symbol not in (keyed.get("start"), keyed.get("goal"))]
    # Many 2s are a kind of wall or floor. A lone 2 or 3 beside another digit is just one of two unknown ends.
    lone = {symbol for symbol in spare if counts[symbol] == 1 and symbol.isdigit()}
    digits = digits and counts["2"] <= 2 and (len(lone) != 2 or {"2", "3"} <= set(spare))
    start = keyed.get("start") or next((symbol for symbol in STARTS + "2" * digits if symbol in spare), "")
    goal = keyed.get("goal") or _goal(grid, counts, spare, request, (*GOALS, "3" * digits))
    singles = [symbol for symbol in spare if may_be_an_end(counts, symbol) and symbol not in (start, goal)]
    for pair in PAIRS:
        if set(pair) == {start, goal, *singles} - {""} and not keyed.keys() & {"start", "goal"}:
            return *pair, []
    return start, goal, sorted(singles, key=counts.places) if len(singles) <= (not start) + (not goal) else []


def may_be_an_end(counts: SymbolCounts, symbol: str) -> bool:
    """Whether a symbol occurs once, and is not plainly a wall or a missing value."""
    return (
        counts[symbol] == 1
        and (symbol.isalnum() or symbol not in WALLS)
        and counts.name(symbol) not in MISSING
    )


def _goal(
    grid: SymbolGrid, counts: SymbolCounts, spare: list[str], request: Request, kinds: tuple[str, ...]
) -> str:
    """The goal's letter, from the first kind that the maze has. Two of one kind are left to the user."""
    found = next(filter(None, ([symbol for symbol in kind if symbol in spare] for kind in kinds)), [""])
    if len(found) > 1 and not request.goals:
        goals = {symbol: counts.places(symbol) if counts[symbol] <= LISTED else ... for symbol in found}
        suggestions = [Suggestion(f"for {symbol}", goal=places) for symbol, places in goals.items()]
        grid.refuse(counts.mask(found[0]), f"may be the goal, and so may {found[1]!r}", *suggestions)
    return found[0]

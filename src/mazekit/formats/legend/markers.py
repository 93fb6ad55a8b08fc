"""Which symbols are the ends: known letters, else those that occur once."""

from __future__ import annotations

from collections.abc import Callable

from mazekit.errors import Suggestion
from mazekit.formats.counts import SymbolCounts
from mazekit.formats.draft import Request
from mazekit.formats.legend.conventions import GOALS, LIKE_A_GOAL, LIKE_A_START, PAIRS, STARTS, WALLS
from mazekit.formats.symbols import LISTED, SymbolGrid
from mazekit.model.positions import Position


def find_markers(
    grid: SymbolGrid,
    census: SymbolCounts,
    spare: list[str],
    request: Request,
    free_openings: Callable[[list[Position]], int],
    digits: bool = False,
) -> tuple[str, str]:
    """The start's symbol and the goal's among the `spare` ones, and nothing for one that is not marked.

    `free_openings` counts the openings that are not beside these positions. With `digits`, 2 is a start
    and 3 a goal.

    >>> from mazekit import parse
    >>> [parse(f"######\\n#{row}#\\n######").source.legend[2:] for row in ("E..S", "X..O", "c..d")]
    [('S', 'E'), ('O', 'X'), ('c', 'd')]
    """
    counts = census.counts
    # Many 2s are a kind of wall or floor, and beside a single 1, the 2 is the goal.
    digits = digits and counts["2"] <= 2 and not ("1" in spare and "3" not in spare)
    start = next((symbol for symbol in STARTS + "2" * digits if symbol in spare), "")
    goal = _goal(grid, census, spare, request, (*GOALS, "3") if digits else GOALS)
    singles = sorted((s for s in spare if counts[s] == 1 and s not in (start, goal)), key=census.places)
    for pair in PAIRS:
        if set(pair) == {start, goal, *singles} - {""}:
            return pair
    if (start and goal) or not singles:
        return start, goal

    free = free_openings(census.places([start, goal, *singles]))
    if request.wall and free == 2:  # with the wall named, other symbols are floor if they can be
        return start, goal
    if start or goal:
        # Beside a free opening, a single symbol may be the other end or a slip.
        other = singles[0] if len(singles) == 1 and free != 1 and singles[0] != "#" else ""
        return start or other, goal or other
    if len(singles) == 2:
        first, second = singles
        falling = (first + second).isdigit() and first > second
        backwards = falling or first in LIKE_A_GOAL or second in LIKE_A_START
        return (second, first) if backwards else (first, second)
    if len(singles) > 2 or singles[0] in WALLS.replace("X", ""):
        return "", ""
    lone = singles[0]
    if free != 1 and bool(request.start) != bool(request.goals):  # it is the end that was not given
        is_start = census.places(lone) == [request.start] or not (
            request.start or census.places(lone) == request.goals
        )
        return (lone, "") if is_start else ("", lone)
    if free == 1 or (free == 0 and lone in LIKE_A_START + LIKE_A_GOAL):
        return ("", lone) if lone in LIKE_A_GOAL else (lone, "")
    return "", ""


def _goal(
    grid: SymbolGrid, census: SymbolCounts, spare: list[str], request: Request, kinds: tuple[str, ...]
) -> str:
    """Of several letters that may each be the goal, it is the one that occurs once."""
    found = next(filter(None, ([symbol for symbol in kind if symbol in spare] for kind in kinds)), [""])
    singles = [symbol for symbol in found if census.counts[symbol] == 1]
    if len(found) == 1 or len(singles) == 1:
        return (singles or found)[0]
    if "B" in found and not set(spare) & set(STARTS):  # B begins, and the other is the goal
        return found[0]
    if request.goals:
        return found[0]
    first, second = found[:2]
    goals = {symbol: census.places(symbol) if census.counts[symbol] <= LISTED else ... for symbol in found}
    suggestions = [Suggestion(f"for {symbol}", goal=places) for symbol, places in goals.items()]
    raise grid.error(census.first(first), f"may be the goal, and so may {second!r}", *suggestions)

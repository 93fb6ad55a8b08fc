"""The symbols that are left over: floor, such as coins, unless they may be wall."""

from __future__ import annotations

from mazekit.errors import MazeError, NoMaze
from mazekit.formats.border import is_walled, on_border
from mazekit.formats.counts import SymbolCounts
from mazekit.formats.legend.conventions import GOALS, STROKES, WALLS
from mazekit.formats.legend.wall import suggestion
from mazekit.formats.symbols import LISTED, SymbolGrid

LIKE_A_WALL = WALLS + STROKES.replace("_", "") + "*%=▒"
VARIED = 1 / 3  # of the cells; no maze has more in symbols that are neither its two commonest nor ends


def check_variety(grid: SymbolGrid, census: SymbolCounts, terrain: list[str]) -> None:
    """Refuse a grid that is not mostly two symbols."""
    counts, first_column = census.counts, [chr(code) for code in grid.symbols[:50, 0].tolist()]
    if len(counts) > 4 and len(grid.names.keys() & first_column) == len(first_column):
        raise NoMaze("each row begins with another word or number: it seems to be records or figures")
    rare = [symbol for symbol in counts if symbol not in terrain[:2] and symbol not in "SEFG$AB ."]
    if len(rare) <= 2 or sum(counts[symbol] for symbol in rare) <= VARIED * counts.total():
        return
    marked = counts["S"] == 1 and any(counts[goal] for goal in GOALS[0])
    cause = f"it has {len(counts)} kinds of cell, and no two make up most of it"
    if marked and (walls := [symbol for symbol in terrain if symbol in WALLS and not symbol.isdigit()]):
        raise MazeError(cause, suggestion(grid, census, walls[:1], "if all the others are floor"))
    if marked or (terrain and is_walled(census.mask(terrain[0]))):
        raise MazeError(f"{cause}: name the wall symbols")
    raise NoMaze(f"{cause}: it seems to be words, figures, or rooms as numbers, and no grid of walls")


def check_strays(
    grid: SymbolGrid, census: SymbolCounts, wall: str, strays: list[str], marked: bool, keyed: set[str]
) -> None:
    """Refuse a symbol that may be wall. Others are floor only where the file has `marked` both ends.

    The `keyed` symbols have a meaning in the file, such as lava or gold, that only its reader can judge.

    >>> from mazekit import parse
    >>> parse("######\\n#S.cc#\\n#.##E#\\n######").source.notes[0]
    "Also floor: 'c'."
    >>> parse("######\\n#S.c.#\\n#.##E#\\n######")
    Traceback (most recent call last):
    mazekit.errors.MazeError: line 2, column 4: 'c' has no known meaning: give wall='#' if it is floor, or ...
    """
    if not strays:
        return
    edge = on_border(census.mask(wall))
    in_outer_wall = (
        set(map(chr, on_border(grid.symbols).tolist())) if edge.size and edge.mean() > 1 / 2 else set()
    )
    singles = [symbol for symbol in strays if census.counts[symbol] == 1]
    doubtful = [
        symbol
        for symbol in strays
        if not marked
        or grid.name(symbol) in keyed
        or symbol in LIKE_A_WALL + " "
        or census.spelled(symbol) in in_outer_wall
        or singles == [symbol]
    ]
    if not doubtful:
        return
    if not wall:
        raise grid.error(
            census.first(doubtful),
            "has no known meaning",
            suggestion(grid, census, doubtful[:LISTED], "if it is wall"),
        )
    raise grid.error(
        census.first(doubtful),
        "has no known meaning",
        suggestion(grid, census, [wall], "if it is floor"),
        suggestion(grid, census, [wall, *doubtful[:LISTED]], "if it is wall"),
    )

"""Counting the symbols: the two commonest are wall and floor, whatever their letters."""

from collections import Counter

from mazekit.errors import MazeError, NoMaze
from mazekit.formats.border import is_walled
from mazekit.formats.counts import SymbolCounts
from mazekit.formats.legend.conventions import DIALECTS, FLOORS, GOALS, MARKERS, WALLS, dialect_of
from mazekit.formats.symbols import SymbolGrid

FEW = 4  # as many goals as a micromouse has
FILLS = 1 / 5  # of the grid
VARIED = 1 / 3  # of the cells; no maze has more in symbols that are neither its two commonest nor ends
SAVED = ".#SE", "01SE", "OXSE", "0123", " XSF", " X$"  # the legends of saved mazes, which may have many goals


def find_terrain(counts: Counter[str], as_saved: bool = False) -> list[str]:
    """The symbols that may be wall or floor, the commonest first.

    >>> find_terrain(Counter("WWWWW WSFFW WFFEW".replace(" ", "")))
    ['W', 'F']
    >>> find_terrain(Counter("##### #SFF# #.#E#".replace(" ", "")))
    ['#', '.']
    """
    ranked = [symbol for symbol, _ in counts.most_common()]
    repeated = {symbol for symbol in ranked if counts[symbol] > 1 or symbol == "#"}
    spelled_out = any(repeated & set(each.walls) and counts.keys() & set(each.floors) for each in DIALECTS)
    has_start = counts["S"] + counts["2"] == 1
    as_saved = (as_saved or has_start) and any(counts.keys() <= set(legend) for legend in SAVED)

    def is_terrain(symbol: str) -> bool:
        count = counts[symbol]
        if symbol not in MARKERS and symbol not in "23":
            return count > 1 or symbol in WALLS + FLOORS + "*@%"
        common = symbol in ranked[:2] or count > FILLS * counts.total()
        few = count <= FEW
        still_marks = (few or symbol in "E$") if spelled_out else (few and symbol in "SE")
        return count > 1 and common and not (as_saved or still_marks)

    found = list(filter(is_terrain, ranked))
    # Of symbols that occur once, the one that makes a named format with the commonest is no slip.
    partners = [symbol for symbol in found if dialect_of(symbol, found[0]) or dialect_of(found[0], symbol)]
    return sorted(found, key=lambda symbol: counts[symbol] == 1 and symbol not in (found[0], *partners))


def check_variety(grid: SymbolGrid, counts: SymbolCounts, terrain: list[str]) -> None:
    """Refuse a grid that is not mostly two symbols, or that is records or code."""
    first_column = [chr(code) for code in grid.symbols[:50, 0].tolist()]
    if len(counts) > 4 and len(grid.names.keys() & first_column) == len(first_column):
        raise NoMaze(
            "it holds no maze: each row begins with another word or number, as records or figures do"
        )
    rare = [symbol for symbol in counts if symbol not in terrain[:2] and symbol not in "SEFG$AB ."]
    if len(rare) <= 2 or sum(counts[symbol] for symbol in rare) <= VARIED * counts.total():
        return
    marked = counts["S"] == 1 and any(counts[goal] for goal in GOALS[0])
    cause = f"it has {len(counts)} kinds of cell, and no two make up most of it"
    if marked and (walls := [symbol for symbol in terrain if symbol in WALLS and not symbol.isdigit()]):
        raise MazeError(cause, counts.as_wall(walls[:1], "if all the others are floor"))
    if marked or (terrain and is_walled(counts.mask(terrain[0]))):
        raise MazeError(f"{cause}: name the wall symbols")
    raise NoMaze(f"it holds no maze: {cause}, so it seems to be words, figures, or rooms as numbers")

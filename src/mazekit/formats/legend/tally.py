"""Counting the symbols: the two commonest are wall and floor, whatever their letters."""

from collections import Counter

from mazekit.formats.legend.conventions import DIALECTS, FLOORS, MARKERS, WALLS, dialect_of

FEW = 4  # as many goals as a micromouse has
FILLS = 1 / 5  # of the grid
SAVED = ".#SE", "01SE", "OXSE", "0123", " XSF", " X$"  # the legends of saved mazes, which may have many goals


def terrain(counts: Counter[str], as_saved: bool = False) -> list[str]:
    """The symbols that may be wall or floor, the commonest first.

    >>> terrain(Counter("WWWWW WSFFW WFFEW".replace(" ", "")))
    ['W', 'F']
    >>> terrain(Counter("##### #SFF# #.#E#".replace(" ", "")))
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

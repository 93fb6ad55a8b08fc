"""What people usually mean by a symbol. Letters are in upper case."""

from typing import NamedTuple

STARTS = "SA"
GOALS = "EFG", "$B"  # the second kind are goals only where there is none of the first: else coins and boxes
MARKERS = frozenset(STARTS + "".join(GOALS))

# These only say which way round two markers go, or make a lone one an end.
LIKE_A_START, LIKE_A_GOAL = frozenset("P@M🟩🟢🐭"), frozenset("XT🟥🔴🏁🧀")
PAIRS = ("E", "X"), ("D", "A"), ("I", "S")  # entrance, exit; départ, arrivée; inicio, salida

WALLS = "#X1█W▓■⬛🧱"
FLOORS = " .0O-_"
STROKES = "+-|_" + "".join(map(chr, range(0x2500, 0x2580)))  # of line drawings


class Dialect(NamedTuple):
    """A named format's symbols. A file uses one of the `walls`."""

    format: str
    walls: str
    floors: str
    corners: bool = False  # whether it runs from the top left to the bottom right
    goal: str = ""  # of a game, in which P is the player and every other letter is floor


DIALECTS = (
    Dialect("grid", "#X*█", " ."),
    Dialect("table", "1", "0"),
    Dialect("table", "X", "O0"),
    Dialect("cs106b", "@", "-", corners=True),
    Dialect("dante", "X", "*", corners=True),
)
PACMAN, SO_LONG = Dialect("pacman", "%", " ", goal="."), Dialect("so_long", "1", "0", goal="E")


def dialect_of(wall: str, floor: str) -> Dialect | None:
    return next((each for each in DIALECTS if wall in each.walls and floor in each.floors), None)


def drawing_kind(lines: list[str]) -> str | None:
    """The format of a drawing of thin walls, or None for a grid of cells.

    >>> [drawing_kind(text.split()) for text in ("+-+ |S| +-+", "_ |_|", "++++ +--+", "#-# ---")]
    ['lines', 'underscores', None, None]
    """
    text = "\n".join(lines)
    edges = ["".join(line.split()) for line in (lines[0], lines[-1])] if len(lines) > 1 else []
    if not any(2 * sum(symbol in STROKES + "oO" for symbol in edge) > len(edge) for edge in edges):
        return None
    if not text.isascii() and set(text) & set(STROKES[4:]):
        return "lines"
    if text.count("||") > 1 or "++" in text:  # walls of blocks stand side by side
        return None
    if "+-" in text or "+  " in lines[0] or ("-" in text and "|" in text):
        return "lines"
    return "underscores" if "_" in text and "|" in text else None

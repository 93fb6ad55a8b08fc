"""The states that a cell can be in, and how each one looks."""

from enum import IntEnum
from pathlib import Path

Colour = tuple[int, int, int]

SQUARE = 15  # pixels across a block, where there is space
ROOM = 40  # and across a room
FONT = Path(__file__).with_name("DejaVuSans.ttf")  # Latin, Greek and Cyrillic


class State(IntEnum):
    FLOOR = 0
    WALL = 1
    START = 2
    GOAL = 3
    ROUTE = 4
    DEAD_END = 5  # or visited, in a search with a frontier
    FRONTIER = 6
    MOUSE = 7
    FAULT = 8
    START_SIGN = 9  # no cell's state, but an ink: a disc needs a darker green than a whole square does


# Each state also has a symbol in text and a shape in pictures, so none is told by its colour alone.
LOOKS: dict[State, tuple[str, Colour]] = {
    State.FLOOR: (" ", (255, 255, 255)),
    State.WALL: ("#", (0, 0, 0)),
    State.START: ("S", (0, 255, 0)),
    State.GOAL: ("E", (255, 0, 0)),
    State.ROUTE: ("*", (30, 100, 235)),
    State.DEAD_END: ("~", (200, 205, 225)),
    State.FRONTIER: ("?", (70, 215, 205)),
    State.MOUSE: ("O", (255, 130, 0)),
    State.FAULT: ("!", (220, 0, 200)),
    State.START_SIGN: ("S", (0, 170, 60)),
}
NAMES = {
    State.ROUTE: "route",
    State.DEAD_END: "dead end",
    State.FRONTIER: "frontier",
    State.MOUSE: "mouse",
    State.FAULT: "fault",
}

# Further states are ramps: distances from near to far, the greys of a maze smaller than its
# pixels, and costs from low to high.
HEAT, HEATS = 16, 100
GREY, GREYS = HEAT + HEATS, 16
COST, COSTS = GREY + GREYS, 8
UNMAPPED = GREY + 5  # darker than a visited cell


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    """The colour that lies this share of the way from one to the other."""
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(one, other, strict=True))
    return red, green, blue


def _ramp(length: int, *stops: Colour) -> list[Colour]:
    colours = []
    for index in range(length - 1):
        stop, rest = divmod(index * (len(stops) - 1), length - 1)
        colours.append(mixed(stops[stop], stops[stop + 1], rest / (length - 1)))
    return [*colours, stops[-1]]


COLOURS = [
    *(colour for _, colour in LOOKS.values()),
    *[(0, 0, 0)] * (HEAT - len(LOOKS)),
    *_ramp(HEATS, (255, 245, 160), (250, 160, 60), (215, 70, 110), (90, 40, 170)),
    *_ramp(GREYS, (255, 255, 255), (0, 0, 0)),
    *_ramp(COSTS, (253, 243, 215), (215, 160, 85)),
]
SYMBOLS = "".join(symbol for symbol, _ in LOOKS.values()).ljust(HEAT) + "".join(
    str(10 * i // HEATS) for i in range(HEATS)
)


def is_dark(state: int) -> bool:
    """Whether writing on this state should be white: its brightness, as the eye weighs it, is under half."""
    red, green, blue = COLOURS[state]
    return 0.3 * red + 0.6 * green + 0.1 * blue < 128

"""The states that a block can be in, and how each one looks."""

from enum import IntEnum

import numpy as np

Colour = tuple[int, int, int]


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


# Route, dead ends and frontier are dark, pale and bright, so they differ without colour vision too.
LOOKS: dict[State, tuple[str, Colour]] = {
    State.FLOOR: (" ", (255, 255, 255)),
    State.WALL: ("#", (0, 0, 0)),
    State.START: ("S", (0, 255, 0)),
    State.GOAL: ("E", (255, 0, 0)),
    State.ROUTE: ("*", (30, 100, 235)),
    State.DEAD_END: ("~", (200, 205, 225)),
    State.FRONTIER: ("?", (255, 170, 0)),
    State.MOUSE: ("O", (255, 130, 0)),
    State.FAULT: ("!", (220, 0, 200)),
}

# Further states are ramps: distances from near to far, then the greys of a maze smaller than its pixels.
HEAT, HEATS = 16, 100
GREY, GREYS = HEAT + HEATS, 16


def _ramp(length: int, *stops: Colour) -> list[Colour]:
    channels = (
        np.interp(np.linspace(0, len(stops) - 1, length), range(len(stops)), c)
        for c in zip(*stops, strict=True)
    )
    return [(int(red), int(green), int(blue)) for red, green, blue in zip(*channels, strict=True)]


COLOURS = [
    *(colour for _, colour in LOOKS.values()),
    *[(0, 0, 0)] * (HEAT - len(LOOKS)),
    *_ramp(HEATS, (255, 245, 160), (250, 160, 60), (215, 70, 110), (90, 40, 170)),
    *_ramp(GREYS, (255, 255, 255), (0, 0, 0)),
]
SYMBOLS = "".join(symbol for symbol, _ in LOOKS.values()).ljust(HEAT) + "".join(
    str(10 * i // HEATS) for i in range(HEATS)
)


def is_dark(state: int) -> bool:
    """Whether writing on this state should be white."""
    red, green, blue = COLOURS[state]
    return 3 * red + 6 * green + blue < 1280

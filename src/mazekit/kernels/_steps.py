"""The vocabulary of a trace."""

from enum import IntEnum


class Step(IntEnum):
    """What happened at a cell."""

    ADVANCE = 0  # the mouse steps onto it; a walk begins with its start
    BACKTRACK = 1  # the mouse steps back onto it, and the cell that it left is a dead end
    DISCOVER = 2  # it joins the frontier
    EXPAND = 3  # it leaves the frontier
    FILL = 4  # it is struck out as a dead end
    CARVE = 5  # wall becomes floor
    BUILD = 6  # floor becomes wall
    FAULT = 7  # a route that is being marked goes wrong here

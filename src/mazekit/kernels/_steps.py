"""The vocabulary of a trace."""

from enum import IntEnum


class Step(IntEnum):
    """What happened at a cell, in a `Trace`.

    Attributes
    ----------
    ADVANCE
        The mouse steps onto it. A walk begins with its start.
    BACKTRACK
        The mouse steps back onto it, and the cell that it left is a dead end.
    DISCOVER
        It joins the frontier.
    EXPAND
        It leaves the frontier.
    FILL
        It is struck out as a dead end.
    CARVE
        Wall becomes floor.
    BUILD
        Floor becomes wall.
    FAULT
        A route that is being checked goes wrong here.

    Examples
    --------
    >>> Step(0).name
    'ADVANCE'
    """

    ADVANCE = 0
    BACKTRACK = 1
    DISCOVER = 2
    EXPAND = 3
    FILL = 4
    CARVE = 5
    BUILD = 6
    FAULT = 7

"""The rules by which a route may move on a grid of squares."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeAlias

from mazekit.errors import MazeError

Diagonal: TypeAlias = bool | Literal["strict", "free", "king"]


class Moves(NamedTuple):
    """Which steps are allowed, and how long they are. A straight step has length 1."""

    diagonal: bool
    cuts_corners: bool  # whether a diagonal step may pass a wall at its side, or between two
    diagonal_cost: float  # the length of the way to a diagonal neighbour


FOUR_WAY = Moves(diagonal=False, cuts_corners=False, diagonal_cost=2.0)
RULES = {
    "strict": Moves(diagonal=True, cuts_corners=False, diagonal_cost=2**0.5),
    "free": Moves(diagonal=True, cuts_corners=True, diagonal_cost=2**0.5),
    "king": Moves(diagonal=True, cuts_corners=True, diagonal_cost=1.0),
}
_MEANINGS: dict[Any, Moves] = {None: FOUR_WAY, False: FOUR_WAY, True: RULES["strict"], **RULES}


def moves_of(diagonal: Diagonal) -> Moves:
    """What a value of the `diagonal` parameter means.

    >>> moves_of("king")
    Moves(diagonal=True, cuts_corners=True, diagonal_cost=1.0)
    """
    try:
        return _MEANINGS[diagonal]
    except (KeyError, TypeError):
        raise MazeError(f"diagonal must be False, True, 'free' or 'king', not {diagonal!r}") from None

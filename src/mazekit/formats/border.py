"""The border of a grid, and the openings in an outer wall."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.positions import Position

COMPASS = "north", "east", "south", "west"
OUTER_WALL = 2 / 3  # of the border; the smallest maze with two openings has 3/4


def border(rows: int, cols: int) -> NDArray[Any]:
    """The positions round the edge of a grid, clockwise."""
    down, across = np.arange(rows - 1), np.arange(cols - 1)
    sides: list[Any] = [(0, across), (down, cols - 1), (rows - 1, cols - 1 - across), (rows - 1 - down, 0)]
    return np.concatenate([np.column_stack(np.broadcast_arrays(*side)) for side in sides])


def on_border(cells: NDArray[Any]) -> NDArray[Any]:
    """The values round the edge of a grid, clockwise."""
    return np.concatenate([cells[0, :-1], cells[:-1, -1], cells[-1, :0:-1], cells[:0:-1, 0]])


def corners(cells: NDArray[Any]) -> NDArray[Any]:
    return cells[[0, 0, -1, -1], [0, -1, 0, -1]]


def is_walled(walls: NDArray[np.bool_]) -> bool:
    """Whether a grid has an outer wall, with at most two gaps."""
    edge = on_border(walls)
    gaps = np.count_nonzero(edge & ~np.roll(edge, 1))
    return min(walls.shape) > 2 and bool(edge.mean() >= OUTER_WALL and gaps <= 2)


def openings(walls: NDArray[np.bool_], thin: bool = False) -> list[NDArray[Any]]:
    """The positions of each gap in the outer wall. Floor that turns a corner shows that there is none.

    >>> [gap.tolist() for gap in openings(np.array([[1, 0, 1], [1, 0, 1], [1, 0, 1]], bool))]
    [[[0, 1]], [[2, 1]]]
    """
    if min(walls.shape) == 1:  # a corridor is all border
        return border_gaps(walls)
    floor = ~on_border(walls)
    if floor.mean() > 1 - OUTER_WALL:
        return []
    if thin:
        rooms = np.clip((border(*walls.shape)[floor] - 1) // 2, 0, np.array(walls.shape) // 2 - 1)
        return list(rooms[:, np.newaxis])
    return border_gaps(walls) if corners(walls).all() else []


def border_gaps(walls: NDArray[np.bool_]) -> list[NDArray[Any]]:
    """The positions of each stretch of floor on a border that is at least half wall."""
    floor = ~on_border(walls)
    return runs(border(*walls.shape), floor) if 2 * floor.sum() <= len(floor) else []


def runs(ring: NDArray[Any], chosen: NDArray[np.bool_]) -> list[NDArray[Any]]:
    """The unbroken stretches of chosen positions on a ring."""
    turn = -int(chosen.argmin()) if len(chosen) else 0
    ring, chosen = np.roll(ring, turn, axis=0), np.roll(chosen, turn)
    return np.split(ring, np.flatnonzero(chosen[1:] != chosen[:-1]) + 1)[1::2]


def sides_at(end: Position, walls: NDArray[np.bool_], thin: bool) -> list[str]:
    """The sides of a maze that an end is nearest. A room in a corner is on the side where it is open.

    >>> sides_at((0, 0), np.array([[1, 1, 1], [0, 0, 1], [1, 1, 1]], bool), thin=True)
    ['west']
    """
    row, col = (2 * end[0] + 1, 2 * end[1] + 1) if thin else end
    rows, cols = np.flatnonzero(walls.any(axis=1)), np.flatnonzero(walls.any(axis=0))
    distances = np.abs([row - rows[0], cols[-1] - col, rows[-1] - row, col - cols[0]])
    if thin:
        distances += walls[[row - 1, row, row + 1, row], [col, col + 1, col, col - 1]] * (distances == 1)
    return [side for side, distance in zip(COMPASS, distances, strict=True) if distance == distances.min()]


def middle(gap: NDArray[Any]) -> Position:
    if tuple(gap[0]) > tuple(gap[-1]):
        gap = gap[::-1]
    row, col = gap[len(gap) // 2].tolist()
    return row, col


def near(end: Position, gap: NDArray[Any], reach: int | None = None) -> bool:
    """Whether an end is within so many steps of an opening: by default, as many as the opening is wide."""
    return bool(np.abs(gap - end[-2:]).sum(axis=1).min() <= (len(gap) if reach is None else reach))

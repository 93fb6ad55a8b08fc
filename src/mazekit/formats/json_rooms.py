"""Rooms in JSON: each an object or a list of four sides. The outer edge shows whether true is wall."""

from __future__ import annotations

from itertools import permutations
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.border import on_border
from mazekit.formats.counts import places
from mazekit.formats.draft import Draft
from mazekit.formats.legend.endpoints import Ends
from mazekit.formats.legend.stated import GOAL_NAMES, START_NAMES
from mazekit.formats.sides import SIDES, arranged, disagreement, from_bits

if TYPE_CHECKING:
    from numpy.typing import NDArray

NAMES = "n north top up t u", "e east right r", "s south bottom down b d", "w west left l"
SIDE_OF = {name: side for side, names in enumerate(NAMES) for name in names.split()}
TRUTHS = {1: True, "1": True, "wall": True, 0: False, "0": False, "open": False}  # true and 1.0 equal 1
ALL_SIDES = sum(SIDES)


def is_room(value: Any) -> bool:
    return _sides(value) is not None


def placed(items: list[Any]) -> list[Any]:
    """The rows of a flat list of rooms that know their own places; nothing for any other list."""
    if not (is_room(items[0]) and all(map(_place, items))):
        return []
    positions = np.array(list(map(_place, items)))
    down, across = (positions - positions.min(axis=0)).T
    order = arranged(down, across, np.arange(len(items)))
    return [[items[index] for index in row] for row in order.tolist()]


def read(rows: list[list[Any]]) -> Draft:
    """
    >>> room = {"top": False, "bottom": False}
    >>> rooms = [[room | {"left": False, "right": True}, room | {"left": True, "right": False}]]
    >>> read(rooms).walls.astype(int)[1].tolist()
    [1, 0, 0, 0, 1]
    """
    sides = [[_sides(room) for room in row] for row in rows]
    for place, row in enumerate(sides):
        if len(row) != len(sides[0]) or None in row:
            raise MazeError(f"row {place} should have {len(sides[0])} rooms, each with four sides: fix it")
    flags = np.array(sides, np.uint8)
    if not (drafts := _agreeing(flags, named=isinstance(_holder(rows[0][0]), dict))):
        cause = disagreement(flags @ np.array(list(SIDES), np.uint8))
        raise MazeError(f"{cause}: check that wall, and that the rooms are listed row by row")
    if len(drafts) > 1:
        raise MazeError("its rooms' sides can be read in two orders: name them north, east, south and west")
    draft = drafts[0]
    markers = np.array([[marker_of(room) for room in row] for row in rows])
    draft.marked = Ends(places(markers == "S"), places(markers == "E"))
    return draft


def _agreeing(flags: NDArray[np.uint8], named: bool) -> list[Draft]:
    """The mazes, for each order of the sides in which neighbours agree and the outer edge is wall."""
    drafts = {}
    for order in [tuple(SIDES)] if named else permutations(SIDES):
        bits = flags @ np.array(order, np.uint8)
        if disagreement(bits):
            continue
        draft = from_bits("rooms", bits)
        outer = on_border(draft.walls)[1::2].mean()  # every other block of the border is a post
        if outer == 1 / 2:
            raise MazeError("half of its outer edge is true, so that may mean wall or way: close the edge")
        draft = draft if outer > 1 / 2 else from_bits("rooms", ALL_SIDES - bits)
        draft.reason = f"True is {'wall' if outer > 1 / 2 else 'a way through'}, as the outer edge shows."
        drafts[draft.walls.tobytes()] = draft
    return list(drafts.values())


def _holder(room: Any) -> Any:
    """What has a room's sides: the room, or what it holds under a key such as "walls"."""
    if isinstance(room, dict) and len(_named(room)) < 4:
        inner = (value for value in room.values() if isinstance(value, dict | list) and len(value) == 4)
        return next(inner, None)
    return room


def _named(room: dict[str, Any]) -> dict[int, Any]:
    words = {key.lower().replace("wall", "").replace("has", "").strip("_- "): room[key] for key in room}
    return {SIDE_OF[word]: value for word, value in words.items() if word in SIDE_OF}


def _sides(room: Any) -> list[bool] | None:
    holder = _holder(room)
    if isinstance(holder, dict):
        holder = [value for _, value in sorted(_named(holder).items())]
    if not (isinstance(holder, list) and len(holder) == 4):
        return None
    known = all(isinstance(value, int | float | str) and value in TRUTHS for value in holder)
    return [TRUTHS[value] for value in holder] if known else None


def _place(room: Any) -> tuple[int, int] | None:
    if not isinstance(room, dict):
        return None
    row, col = room.get("row", room.get("y")), room.get("col", room.get("column", room.get("x")))
    small = type(row) is int and type(col) is int and max(abs(row), abs(col)) < 2**31
    return (row, col) if small else None  # type: ignore[return-value]


def marker_of(cell: Any) -> str:
    """S or E, if a cell or a room says of itself that it is an end.

    >>> marker_of({"isStart": True}), marker_of({"exit": True}), marker_of({"goal": False})
    ('S', 'E', '')
    """
    fields = cell.items() if isinstance(cell, dict) else ()
    flags = {key.lower().removeprefix("is").strip("_") for key, value in fields if value is True}
    return "S" if flags & set(START_NAMES) else "E" if flags & set(GOAL_NAMES) else ""

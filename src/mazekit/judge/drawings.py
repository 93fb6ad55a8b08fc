"""Judging a route that is drawn into a copy of the maze."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any
from unicodedata import category

import numpy as np

from mazekit.judge.copies import BLANK, MIN_DISTINCTIVE_WALLS, Copy
from mazekit.judge.rules import Rules, Walk, position
from mazekit.judge.trail import follow
from mazekit.judge.verdict import Verdict
from mazekit.model.cells import require_ends

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze

ARROWS, DIGITS = "<>^v←→↑↓", "0123456789"  # several of either make one route
USUAL_MARKS = "*Po+@•"
NEVER_MARKS = " ~?0V"  # floor, dead ends and the frontier
FAMILIAR = USUAL_MARKS + ARROWS + " ~.·_-xXV0"
MIN_FRAMES = 3  # two copies are more likely the maze before and after


def judge_drawing(rules: Rules, copy: Copy, marks: str) -> Verdict:
    """The verdict on a copy in which the cells that hold one of `marks` should be exactly one route."""
    maze, marked = rules.maze, np.isin(copy.added, list(map(ord, marks)))
    trail = follow(rules, _rooms(maze, marked))
    if not trail.certain:
        return Verdict("unreadable", "the drawing's marks touch too often to be put in order")
    verdict = rules.verdict(trail.walk)
    if verdict.step is not None:
        return verdict
    if trail.stray:
        reason = f"the mark at {trail.stray} is no part of the route"
        return replace(verdict, outcome="wrong", reason=reason, spot=trail.stray)
    if copy.misdrawn.any():
        block = np.argwhere(copy.misdrawn)[0]
        spot = position(np.minimum(block // 2, np.subtract(maze.shape, 1)) if maze.thin else block)
        fault = "its route crosses a wall" if marked[tuple(block)] else "its walls are not the maze's"
        return replace(verdict, outcome="wrong", reason=f"{fault} at {spot}", spot=spot)
    return verdict


def judge_unnamed_marks(rules: Rules, copy: Copy) -> Verdict | None:
    """The verdict on a copy whose mark nobody has named, or None if it has no marks."""
    maze = rules.maze
    rooms = _rooms(maze, copy.added).copy()
    ends = tuple(np.array([maze.start, *maze.goals]).T)
    on_ends = _symbols(rooms[ends]) & set(USUAL_MARKS)
    rooms[ends] = BLANK
    used = _symbols(rooms) - set(NEVER_MARKS)
    if np.count_nonzero(rooms != BLANK) + len(ends[0]) >= maze.open and len(_symbols(rooms) - {" "}) == 1:
        used &= set(USUAL_MARKS + ARROWS) if len(rules.best.path) >= maze.open else set()  # else, the floor
    choices = _choices(used | on_ends)
    if not choices:
        return None
    verdicts = {marks: judge_drawing(rules, copy, marks) for marks in choices}
    right = [marks for marks in choices if verdicts[marks]]
    usual = [marks for marks in choices if marks in USUAL_MARKS or marks == ARROWS]
    # With few walls, the floor itself may form a route.
    by_chance = len(choices) > 1 and np.count_nonzero(maze.walls) < MIN_DISTINCTIVE_WALLS
    if len(right) == 1 and (right[0] in usual or not (usual or by_chance)):
        return verdicts[right[0]]
    is_maze = not (copy.misdrawn & ~np.isin(copy.added, list(map(ord, "".join(usual))))).any()
    if len(usual) == 1 and is_maze and (not right or usual[0] in right):
        return verdicts[usual[0]]
    return Verdict(
        "unreadable", f"it is not clear which of {' '.join(sorted(used | on_ends))} marks the route"
    )


def is_plausible(maze: Maze, copy: Copy, marks: str) -> bool:
    """Whether a copy of a maze with few walls looks like a drawing, since its walls prove little."""
    if np.count_nonzero(maze.walls) >= MIN_DISTINCTIVE_WALLS:
        return True
    rooms = _rooms(maze, copy.added).copy()
    ends = tuple(np.array([maze.start, *maze.goals]).T)
    on_ends, rooms[ends] = _symbols(rooms[ends]), BLANK
    symbols = _symbols(rooms) - {" "}
    if marks and not (symbols | on_ends).isdisjoint(marks):
        return True
    if symbols | on_ends <= set("1 ") and maze.shape[1] > len(maze.shape):  # a matrix, too wide for a list
        return True
    if any(each.isdigit() or each in ",:[]()-" for each in on_ends):  # it is part of a list
        return False
    is_list = symbols <= set(ARROWS) and not maze.walls.any()
    return not (symbols and is_list) and all(each in FAMILIAR or category(each) == "So" for each in symbols)


def animation(maze: Maze, frames: list[Copy]) -> Walk | None:
    """The walk of a mouse that is drawn in a new place in each frame, and leaves no trail."""
    if len(frames) < MIN_FRAMES:
        return None
    added = [_rooms(maze, frame.added) for frame in frames]
    if any(np.count_nonzero(rooms != BLANK) > 2 + len(maze.goals) for rooms in added):  # it and the ends
        return None
    for mouse in _symbols(added[len(frames) // 2]) - {" "}:
        places = [np.argwhere(rooms == ord(mouse)) for rooms in added]
        shown = np.vstack([require_ends(maze)[0], *places])
        walk: Walk = shown[np.append(True, np.diff(shown, axis=0).any(axis=1))]  # without its pauses
        if len(walk) >= MIN_FRAMES and all(len(found) <= 1 for found in places):
            return walk
    return None


def _choices(used: set[str]) -> list[str]:
    """The sets of symbols that might mark a route. A lone v is a dead end as often as an arrow."""
    groups = [ARROWS] if used & set(ARROWS) - {"v"} else []
    groups += [DIGITS] if len(used & set(DIGITS)) > 2 else []
    return groups + sorted(used.difference(*groups))


def _symbols(codes: NDArray[Any]) -> set[str]:
    return set(map(chr, np.unique(codes).tolist()))


def _rooms(maze: Maze, blocks: NDArray[Any]) -> NDArray[Any]:
    return blocks[1::2, 1::2] if maze.thin else blocks

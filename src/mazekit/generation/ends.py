"""Placing the ends of a new maze, and cutting the route between them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from mazekit.errors import MazeError
from mazekit.model.cells import exits_of, floor_cell, floor_cells, require_ends
from mazekit.model.maze import Maze, maze_on
from mazekit.search.distances import distances

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.layouts import Layout
    from mazekit.model.positions import Position

Ends = Literal["corners", "farthest", "openings", "bottom-to-top", "top-left", "centre", "random"]


def corners(maze: Maze, column_weight: int = 1) -> Maze:
    """From the floor nearest the top left to the bottom right; with a weight of 0, from top to bottom.

    With floors, it is from the lowest to the highest. A round maze has no corners, and ends at its centre.
    """
    if _is_round(maze.layout):
        return centre(maze)
    walls = _one_floor(maze)
    if maze.layout.wrap:  # the corners are neighbours
        return _longest(maze, _top_left(walls, column_weight), ~walls)
    up, back = _top_left(walls[::-1, ::-1], column_weight)
    return _between(maze, _top_left(walls, column_weight), [(len(walls) - 1 - up, walls.shape[1] - 1 - back)])


def farthest(maze: Maze) -> Maze:
    """The position farthest from a corner, and the one farthest from that: a perfect maze's longest route."""

    def opposite(position: Position) -> Position:
        costs = distances(maze, position)
        costs[costs == np.inf] = -1
        return tuple(map(int, np.unravel_index(costs.argmax(), maze.shape)))

    start = opposite(require_ends(corners(maze))[0])
    return maze.with_ends(start, opposite(start))


def openings(maze: Maze) -> Maze:
    """The corners, with a gap in the outer wall above the start and another below the goal."""
    maze = corners(maze, column_weight=0)
    start, (goal,) = require_ends(maze)
    if not maze.thin:
        walls = maze.walls.copy()
        walls[: start[0], start[1]] = walls[goal[0] :, goal[1]] = False
        return Maze(walls, (0, start[1]), (len(walls) - 1, goal[1]))
    if maze.layout.wrap:  # every gap would be a passage
        return maze
    maze = _with_gap(maze, start, top=True)
    return maze if _is_round(maze.layout) else _with_gap(maze, goal, top=False)


def centre(maze: Maze) -> Maze:
    """As for a micromouse: from the bottom left to the middle rooms, which are opened into one.

    In a round maze, from the top of the outer ring to a gap into the courtyard, where the way is longest.
    """
    layout, walls = maze.layout, _one_floor(maze)
    if _is_round(layout):
        rings = np.flatnonzero(~walls.all(axis=1)).tolist()
        inmost = ~walls & (np.arange(len(walls)) == rings[0])[:, None]
        maze = _longest(maze, (rings[-1], int(walls[rings[-1]].argmin())), inmost)
        return _with_gap(maze, maze.goals[0], top=False) if rings[0] == 0 else maze
    up, col = _top_left(walls[::-1], column_weight=1)
    start = len(walls) - 1 - up, col
    goals = [place for place in _middle(layout) if not walls[place]]
    if not goals:
        floor = np.argwhere(~walls)
        goals = [floor[((2 * floor + 1 - walls.shape) ** 2).sum(axis=1).argmin()]]
    grid = maze.grid.copy()
    cells, sides = middle_passages(layout, grid).T
    grid.put(layout.doors(cells)[np.arange(len(cells)), sides], 0)
    return _between(
        maze.replace(grid=grid, source=None), start, [goal for goal in goals if tuple(goal) != start] or goals
    )


def random_ends(maze: Maze, random: Any) -> Maze:
    """Two positions at random: if there is room, with a third between them, so that they can be parted."""
    floor = floor_cells(maze)
    start = floor[random.below(len(floor))]
    for others in floor[~np.isin(floor, [start, *exits_of(maze, start)[0]])], floor[floor != start], floor:
        if len(others):
            break
    goal = others[random.below(len(others))]
    return maze.with_ends(maze.layout.position(start), maze.layout.position(goal))


def bottom_to_top(maze: Maze) -> Maze:
    """In blocks, from a gap in the bottom row to one in the top row, as the textbook's format wants."""
    blocks = openings(maze.blocks())
    start, (goal,) = require_ends(blocks)
    return blocks.with_ends(goal, start)


def top_left(maze: Maze) -> Maze:
    """In blocks, from (1, 1), as the dollar format wants. A corridor is dug to it if need be."""
    blocks = corners(maze).blocks()
    (row, col), goals = require_ends(blocks)
    walls = blocks.walls.copy()
    walls[1, 1 : col + 1] = walls[1:row, col] = False
    return Maze(walls, (1, 1), goals)


ENDS: dict[Ends, Callable[[Maze, Any], Maze]] = {
    "corners": lambda maze, _: corners(maze),
    "farthest": lambda maze, _: farthest(maze),
    "openings": lambda maze, _: openings(maze),
    "centre": lambda maze, _: centre(maze),
    "random": random_ends,
    "bottom-to-top": lambda maze, _: bottom_to_top(maze),
    "top-left": lambda maze, _: top_left(maze),
}
IN_BLOCKS = ("bottom-to-top", "top-left")


def make_unsolvable(maze: Maze) -> Maze:
    """Wall up every way to the goals, about halfway there."""
    start, goals = require_ends(maze)
    layout, costs = maze.layout, distances(maze, start)
    length = int(min(costs[goal] for goal in goals))
    if length < (1 if layout.thin else 2):
        raise MazeError("the maze is too small to be made unsolvable: give it more rows or columns")
    halfway = length // 2 if layout.thin else length // 2 | 1
    grid = maze.grid.copy()
    maze.layout.units(grid)[costs <= halfway] = 1
    beyond = distances(maze_on(layout, grid), goals) < np.inf
    # Shut the sides by which the goals' part of the maze meets the rest.
    boundary = maze.layout.cells(np.argwhere(beyond & (costs == halfway + 1)))
    exits = exits_of(maze, boundary)
    crossing = (exits > 0) & (grid.take(exits) == 1)
    grid = maze.grid.copy()
    grid.put(layout.doors(boundary)[crossing], 1)
    return maze.replace(grid=grid, source=None)


def middle_rooms(layout: Layout) -> NDArray[np.int32]:
    """The cells that `centre` opens into one, on the highest floor."""
    top = () if layout.floors == 1 else (layout.floors - 1,)
    return layout.cells([] if _is_round(layout) else [(*top, *place) for place in _middle(layout)])


def middle_passages(layout: Layout, grid: NDArray[np.uint8]) -> NDArray[np.int32]:
    """Rows of a cell and a side, for each wall between two of the middle rooms that are floor."""
    rooms = middle_rooms(layout)
    rooms = rooms[grid.take(rooms) == 0]
    beyond = layout.neighbours(rooms)
    which, sides = np.nonzero(np.isin(beyond, rooms) & (beyond > rooms[:, None]))
    return np.column_stack([rooms[which], sides]).astype(np.int32)


def _middle(layout: Layout) -> list[Position]:
    """The one, two or four middle positions of a floor."""
    return list(product(*(sorted({(length - 1) // 2, length // 2}) for length in layout.floor_shape)))


def _is_round(layout: Layout) -> bool:
    return not layout.on_grid and layout.tiling.inward


def _one_floor(maze: Maze) -> NDArray[np.bool_]:
    """The solid positions of one floor. A new maze has the same on each."""
    walls = maze.layout.units(maze.grid).view(bool)
    return walls if walls.ndim == 2 else walls[0]


def _top_left(walls: NDArray[np.bool_], column_weight: int) -> Position:
    if not walls[0, 0]:
        return 0, 0
    lefts = walls.argmin(axis=1)
    row = int(
        np.where(walls.all(axis=1), sum(walls.shape), np.arange(len(walls)) + column_weight * lefts).argmin()
    )
    return row, int(lefts[row])


def _between(maze: Maze, start: Position, goals: list[Position]) -> Maze:
    """From a position on the lowest floor to some on the highest."""
    if maze.layout.floors == 1:
        return maze.with_ends(start, goals)
    return maze.with_ends((0, *start), [(maze.layout.floors - 1, *goal) for goal in goals])


def _longest(maze: Maze, start: Position, choices: NDArray[np.bool_]) -> Maze:
    """From a position on the lowest floor to the farthest of some on the highest."""
    lengths = distances(maze, (0, *start)[-len(maze.shape) :]).reshape(-1, *choices.shape)[-1]
    return _between(maze, start, [divmod(int(np.where(choices, lengths, -1).argmax()), choices.shape[1])])


def _with_gap(maze: Maze, position: Position, top: bool) -> Maze:
    """Open an outer wall of a room: its top or bottom side, or else the first anticlockwise from there."""
    layout, cell = maze.layout, floor_cell(maze, position)
    outer = layout.has_walls(cell)[0] & (maze.grid.take(layout.neighbours(cell)[0]) == 1)
    first = 0 if top else len(layout.sides) // 2
    for side in range(first, first - len(layout.sides), -1):
        if outer[side]:
            grid = maze.grid.copy()
            grid.put(layout.doors(cell)[0, side], 0)
            return maze.replace(grid=grid, source=None)
    return maze

"""Which mazes a program may fairly be given: those that its format allows, and that its course promises."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.model.cells import label_regions, require_ends, unit_name
from mazekit.model.maze import Maze
from mazekit.model.positions import Position
from mazekit.search.solve import solve

if TYPE_CHECKING:
    from numpy.typing import NDArray

Shape = tuple[int, ...]
Side = tuple[int, int]  # an axis, and 0 or -1 for its first or last line

SIDES: list[Side] = [(0, 0), (0, -1), (1, 0), (1, -1)]
WALL_OPTIONAL = {"grid", "sized", "table", "npy"}  # in the other formats, a model's outer wall is a rule
SMALLEST = {"sized": (3, 4)}
OUTER_WALL_SHARE = 0.75  # a border with this share of wall is an outer wall, whatever gaps it has
PROBES, PROBE_MARGIN = 12, 12  # mazes that are written to learn where ends may be, and their spare room


def _border(maze: Maze) -> NDArray[np.bool_]:
    return np.concatenate([maze.walls.take(line, axis) for axis, line in SIDES])


def has_outer_wall(maze: Maze) -> bool:
    return maze.thin or (min(maze.shape) > 2 and _border(maze).mean() >= OUTER_WALL_SHARE)


def keeps_outer_wall(maze: Maze, model: Maze) -> bool:
    """Whether it has an outer wall with no more gaps than the model's."""
    return has_outer_wall(maze) and (~_border(maze)).sum() <= (~_border(model)).sum()


def count_loops(maze: Maze) -> int:
    """The links between cells, less those that a forest would have."""
    floor = ~maze.walls
    links = (floor[1:] & floor[:-1]).sum() + (floor[:, 1:] & floor[:, :-1]).sum()
    return int(links - floor.sum() + label_regions(maze)[1])


def _from_corners(spot: Position, shape: Shape) -> Position:
    """A position as it is counted from the nearest corner: negative from the far side."""
    return tuple(at if 2 * at < size else at - size for at, size in zip(spot, shape, strict=True))


def has_same_ends(maze: Maze, model: Maze) -> bool:
    """Whether each end is as far from its corner as the model's is."""
    places = (
        np.mod(_from_corners(end, model.shape), maze.shape)
        for end in (require_ends(model)[0], model.goals[0])
    )
    return [tuple(place.tolist()) for place in places] == [maze.start, maze.goals[0]]


# What a course may promise: the test of a maze beside its model, and what is said of one that fails it.
PROMISES: dict[str, tuple[Callable[[Maze, Maze], bool], str]] = {
    "wall": (keeps_outer_wall, "has a gap in its outer wall"),
    "route": (lambda maze, _: solve(maze).solved, "has no route"),
    "no-loops": (lambda maze, _: not count_loops(maze), "has a loop"),
    "square": (lambda maze, _: maze.shape[0] == maze.shape[1], "is not square"),
    "size": (lambda maze, model: maze.shape == model.shape, "has another size"),
    "ends": (has_same_ends, "has its start or goal in another place"),
}


@dataclass(frozen=True)
class End:
    """Where a start or a goal may be: at a `fixed` index, else along its `door`'s side, else anywhere."""

    door: Side | None
    fixed: Position | None = None  # a negative index counts from the far side

    def spots(self, shape: Shape, margin: int) -> tuple[range, range]:
        """The rows and the columns that it may take, where the outer wall takes `margin` of them."""
        lines = [range(margin, size - margin) for size in shape]
        if self.door:
            axis, line = self.door
            lines[axis] = range(shape[axis])[line:][:1]
        if self.fixed:
            for axis, index in enumerate(self.fixed):
                place = index if index >= 0 else shape[axis] + index
                lines[axis] = range(place, place + 1) if place in lines[axis] else range(0)
        return lines[0], lines[1]


class Constraints:
    """Learnt from a model maze. `survives` says whether a maze is the same once written and read back."""

    def __init__(self, model: Maze, promises: Collection[str], survives: Callable[[Maze], bool]) -> None:
        if not model.layout.on_grid or model.cost_table.by_cell is not None or unit_name(model) == "pixel":
            raise MazeError("a hunt makes square grids with no costs: give such a maze, as text")
        self.model, self.promises = model, promises
        format = model.source.format if model.source else "grid"
        if format == "so_long":
            raise MazeError("a so_long map must hold coins, which a hunt cannot place: give another format")
        self.smallest = SMALLEST.get(format, (2, 2))
        self.wall_choices = [has_outer_wall(model)]  # whether mazes have an outer wall, in the order to try
        if "wall" in promises:
            self.wall_choices = [True]
        elif has_outer_wall(model) and format in WALL_OPTIONAL and not model.thin:
            self.wall_choices.append(False)
        # A format may fix an end by a rule of its own. Writing some mazes shows which, freest first.
        start, goals = require_ends(model)
        for ends in product(self._ways(start), self._ways(goals[0])):
            self.ends = ends
            if sum(map(survives, self._probes())) > 1:
                # Ends that are given by number alone may mean a corner, so no other size is safe.
                by_number = any(
                    end.fixed == spot != _from_corners(spot, model.shape)
                    for end, spot in zip(ends, (start, goals[0]), strict=True)
                )
                self.promises = {*promises, "size"} if by_number else promises
                return
        raise MazeError(
            f"no other maze can be written like this {format} file, so give a plain grid to hunt with"
        )

    def spots(self, shape: Shape, walled: bool) -> list[tuple[range, range]]:
        """Where the start may be, and where the goal."""
        margin = int(walled and not self.model.thin)
        return [end.spots(shape, margin) for end in self.ends]

    def blocks(self, rooms: Shape) -> Shape:
        """A shape, or a position, in blocks: that of a room comes after all those of the rooms before it."""
        return tuple(2 * size + 1 for size in rooms) if self.model.thin else rooms

    def maze(self, walls: NDArray[np.bool_], start: Position, goal: Position, walled: bool) -> Maze | None:
        """These walls with their ends opened and their border closed, or None if that is not allowed."""
        walls, thin = walls.copy(), self.model.thin
        if walled:
            walls[[0, -1]] = walls[:, [0, -1]] = True
        if thin:
            walls[1::2, 1::2] = False
        shape = (walls.shape[0] // 2, walls.shape[1] // 2) if thin else (walls.shape[0], walls.shape[1])
        too_small = shape[0] < self.smallest[0] or shape[1] < self.smallest[1]
        if start == goal or too_small or (walled and min(walls.shape) < 3):
            return None
        for end, spot, (rows, cols) in zip(self.ends, (start, goal), self.spots(shape, walled), strict=True):
            if spot[0] not in rows or spot[1] not in cols:
                return None
            place = list(self.blocks(spot))
            walls[tuple(place)] = False
            if end.door:  # through the outer wall, and a step in
                axis, line = end.door
                for place[axis] in (0, 1) if line == 0 else (-1, -2):
                    walls[tuple(place)] = False
        return Maze(walls, start, goal, thin=thin)

    def promised(self, maze: Maze) -> bool:
        """Whether it keeps the promises. That of a wall is kept in the making."""
        return all(PROMISES[name][0](maze, self.model) for name in self.promises if name != "wall")

    def _ways(self, spot: Position) -> list[End]:
        """An end may be free, or keep its place beside the nearest corner, or keep its very numbers."""
        model, door = self.model, None
        for axis, line in SIDES if has_outer_wall(model) else ():
            beside_gap = not model.walls.swapaxes(0, axis)[line, self.blocks(spot)[1 - axis]]
            if spot[axis] == line % model.shape[axis] and beside_gap:
                door = axis, line
        ways = [End(door), End(door, _from_corners(spot, model.shape)), End(door, spot)]
        return ways[1:] if "ends" in self.promises else ways

    def _probes(self) -> list[Maze]:
        """Rooms of two sizes, with their ends at random among the places that are being tried."""
        random, walled, probes = Random(0), self.wall_choices[0], []
        reach = np.abs([end.fixed or (0, 0) for end in self.ends]).max(axis=0)
        for number in range(PROBES):
            rows, cols = (reach + PROBE_MARGIN + number % 2).tolist()
            spots = self.spots((rows, cols), walled)
            if all(lines for spot in spots for lines in spot):
                start, goal = ((random.choice(down), random.choice(across)) for down, across in spots)
                walls = np.zeros(self.blocks((rows, cols)), bool)
                walls[2::4, 2::2] = True  # so that wall and floor both show
                probes.append(self.maze(walls, start, goal, walled))
        return [probe for probe in probes if probe]

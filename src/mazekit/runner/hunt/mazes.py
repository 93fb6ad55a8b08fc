"""Mazes that are likely to trip a program, and smaller ones like a maze that did."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, product
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from mazekit.generation import generate
from mazekit.model.cells import require_ends
from mazekit.model.maze import Maze
from mazekit.model.positions import Position
from mazekit.runner.hunt.constraints import Constraints, Shape
from mazekit.search.solve import solve

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.generation.recipe import GeneratorName

TINY = 6  # every shape up to so many rows and columns is tried
MODEST = 12  # any program should take this size, whose numbers have two digits
LARGER = [(3, 10), (10, 3), (5, 8), (8, 5), (7, 7), (7, 11), (11, 7), (MODEST, MODEST)]
CLUTTER = [0.15, 0.3, 0.45]  # shares of wall: from many loops, to few routes
TRIES = 8  # places for the ends, of which the pair with the longest route is taken
CORRIDORS = [21, 33, 49, 71, 99, 149, 221, 331, 499, 749, 999]  # blocks a side; each about twice as long


def small(rules: Constraints, walled: bool, seed: int) -> Iterator[Maze]:
    """From tiny upwards. In each shape: open, cluttered, winding, cut in two, and with ends that touch."""
    random = Random(seed)
    for shape in _shapes(rules):
        spots = rules.spots(shape, walled)
        if not all(lines for spot in spots for lines in spot):
            continue
        blocks = rules.blocks(shape)
        patterns = [np.zeros(blocks, bool), *(_scattered(blocks, share, random) for share in CLUTTER)]
        patterns += [
            _carved(blocks, walled, "backtracker", random),
            _carved(blocks, walled, "kruskal", random),
        ]
        for number, walls in enumerate(patterns):
            pairs = [
                [(random.choice(rows), random.choice(cols)) for rows, cols in spots] for _ in range(TRIES)
            ]
            mazes = [maze for start, goal in pairs if (maze := rules.maze(walls, start, goal, walled))]
            if not mazes:
                continue
            longest = max(mazes, key=lambda maze: solve(maze).moves or 0)
            yield longest
            if number < 2:  # with so few walls, there are loops to be lost in
                yield from _cut(rules, longest, walled)
                yield from _side_by_side(rules, longest, walled, random)


def corridors(rules: Constraints, largest: int) -> Iterator[tuple[Maze, Maze]]:
    """Ever longer corridors, each with a control: a maze of that size whose route is short."""
    walled, scale = rules.wall_choices[0], 2 if rules.model.thin else 1
    shapes: list[Shape] = [(side // scale, side // scale) for side in CORRIDORS if side // scale <= largest]
    for shape in [rules.model.shape] if "size" in rules.promises else shapes:
        (start_rows, start_cols), (goal_rows, goal_cols) = rules.spots(shape, walled)
        if not (start_rows and start_cols and goal_rows and goal_cols):
            continue
        start, goal = (start_rows[0], start_cols[0]), (goal_rows[-1], goal_cols[-1])
        winding = _carved(rules.blocks(shape), walled, "serpentine", Random(0))
        direct = np.ones_like(winding)
        row = min(max(rules.blocks(start)[0], 1), len(direct) - 2)
        direct[row] = direct[:, rules.blocks(start)[1]] = False
        direct[:, min(rules.blocks(goal)[1], direct.shape[1] - 1 - walled)] = False
        corridor, control = (rules.maze(walls, start, goal, walled) for walls in (winding, direct))
        if corridor and control:
            yield corridor, control


def without_route(rules: Constraints) -> Iterator[Maze]:
    """Mazes that have no route, the model's own size first."""
    mazes = chain(_cut(rules, rules.model, rules.wall_choices[0]), small(rules, rules.wall_choices[0], 0))
    return (maze for maze in mazes if not solve(maze).solved)


def smaller(rules: Constraints, maze: Maze, walled: bool) -> Iterator[Maze]:
    """Each maze that is a step simpler. A route is kept, or made, lest its lack be taken for the cause."""
    start, (goal, *_) = require_ends(maze)
    solved = solve(maze).solved
    cleared = rules.maze(np.zeros_like(maze.walls), start, goal, walled)
    if cleared and not solved:
        yield cleared
    for simpler in chain(_narrowed(rules, maze, walled), _filled(rules, maze, walled)):
        if not solved or solve(simpler).solved:
            yield simpler


def _narrowed(rules: Constraints, maze: Maze, walled: bool) -> Iterator[Maze]:
    """The maze without a band of rows or columns, the widest first."""
    start, (goal, *_) = require_ends(maze)
    scale = 2 if maze.thin else 1
    margin = int(walled and not maze.thin)
    for width in _halves(max(maze.shape)):
        for axis in 0, 1:
            for first in range(margin, maze.shape[axis] - margin - width + 1, width):
                band = np.arange(scale * first, scale * (first + width))
                walls = np.delete(maze.walls, band, axis)
                last = maze.shape[axis] - width - 1 - margin
                here, there = (_slid(end, axis, first, width, last) for end in (start, goal))
                if cut := rules.maze(walls, here, there, walled):
                    yield cut


def _filled(rules: Constraints, maze: Maze, walled: bool) -> Iterator[Maze]:
    """The maze with some of its floor walled up, the most first."""
    start, (goal, *_) = require_ends(maze)
    floor = np.argwhere(~maze.walls)
    for count in _halves(len(floor)):
        for first in range(0, len(floor), count):
            walls = maze.walls.copy()
            walls[tuple(floor[first : first + count].T)] = True
            filled = rules.maze(walls, start, goal, walled)
            if filled and filled.walls.sum() > maze.walls.sum():
                yield filled


def _halves(size: int) -> list[int]:
    """The powers of two below a size, largest first."""
    return [2**power for power in reversed(range((size - 1).bit_length()))]


def _slid(end: Position, axis: int, first: int, width: int, last: int) -> Position:
    """Where an end is once a band is cut out. One that stood in the band moves to its edge."""
    place = end[axis]
    if place >= first + width:
        place -= width
    elif place >= first:
        place = min(first, last)
    return (place, end[1]) if axis == 0 else (end[0], place)


def _shapes(rules: Constraints) -> list[Shape]:
    rows, cols = rules.model.shape
    if "size" in rules.promises:
        return [(rows, cols)] * len(LARGER)
    shapes = [*product(range(2, TINY + 1), repeat=2), *LARGER]
    own = [(rows, cols)] * 2 if rows * cols <= CORRIDORS[2] ** 2 else []
    return sorted(shapes + own, key=lambda shape: shape[0] * shape[1])


def _scattered(blocks: Shape, share: float, random: Random) -> NDArray[np.bool_]:
    return np.array([random.random() < share for _ in range(blocks[0] * blocks[1])]).reshape(blocks)


def _carved(blocks: Shape, walled: bool, algorithm: GeneratorName, random: Random) -> NDArray[np.bool_]:
    """A perfect maze, trimmed to these blocks."""
    (rows, cols), skip = blocks, int(not walled)
    walls = generate((rows + skip) // 2, (cols + skip) // 2, algorithm, random.getrandbits(32)).walls
    return walls[skip : skip + rows, skip : skip + cols]


def _cut(rules: Constraints, maze: Maze, walled: bool) -> Iterator[Maze]:
    """The maze with a wall right across it, just short of the goal."""
    start, (goal, *_) = require_ends(maze)
    here, there = rules.blocks(start), rules.blocks(goal)
    axis = int(abs(there[1] - here[1]) > abs(there[0] - here[0]))
    depth = 2 if rules.ends[1].door and not maze.thin else 1  # a door keeps the cell inside it open
    if abs(there[axis] - here[axis]) > depth:
        walls = maze.walls.copy()
        walls.swapaxes(0, axis)[there[axis] - depth * np.sign(there[axis] - here[axis])] = True
        if cut := rules.maze(walls, start, goal, walled):
            yield cut


def _side_by_side(rules: Constraints, maze: Maze, walled: bool, random: Random) -> Iterator[Maze]:
    row, col = start = require_ends(maze)[0]
    beside = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    if mazes := [near for goal in beside if (near := rules.maze(maze.walls, start, goal, walled))]:
        yield random.choice(mazes)

"""The options that say how a maze is read."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from mazekit.cli import print_error
from mazekit.cli.options import FILE, Decorator, ask, choice, format_option, group, position
from mazekit.errors import MazeError
from mazekit.formats.border import COMPASS
from mazekit.formats.catalogue import FORMATS
from mazekit.formats.reading import read, read_costs
from mazekit.formats.symbols import as_number
from mazekit.kernels import compiled
from mazekit.model.cells import require_ends
from mazekit.model.maze import Maze
from mazekit.model.positions import Position

SLOW_UNCOMPILED = 1_000_000  # cells


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    format: str | None
    start: Any  # a position, or a point in metres
    goal: tuple[Any, ...]
    wall: str | None
    costs: str | None = None
    rooms: bool = False
    page: int | str | None = None
    entrance: str | None = None

    def load(self, file: str, ends: bool = True, may_ask: bool = True) -> Maze:
        in_metres = any(isinstance(end, PointInMetres) for end in (self.start, *self.goal))
        start, goals = (None, ()) if in_metres else (self.start, self.goal)
        maze = read(
            file,
            self.format,
            start,
            goals,
            self.wall,
            rooms=self.rooms,
            page=self.page,
            entrance=self.entrance,
        )
        try:
            if in_metres or self.costs:
                maze = self._completed(maze)
            if ends and maze.goals and not maze.start and may_ask and sys.stdin.isatty():
                maze = maze.with_ends(placed(maze, ask("The file has no start. Start at row,col", end)))
            if ends:
                require_ends(maze)
        except MazeError as error:
            error.file = error.file or file
            raise
        if maze.grid.size > SLOW_UNCOMPILED and not compiled():
            print_error("the kernels are not compiled: install a C compiler and reinstall mazekit, for speed")
        return maze

    def goals_on(self, maze: Maze) -> tuple[Position, ...]:
        return tuple(placed(maze, goal) for goal in self.goal)

    def _completed(self, maze: Maze) -> Maze:
        """The maze with what needs it to be read first: ends in metres, and costs from a second file."""
        assert maze.source
        start, goal = maze.source.origins
        source = replace(
            maze.source,
            origins=("--start" if self.start else start, "--goal" if self.goal else goal),
            files=(*maze.files, Path(self.costs)) if self.costs else maze.files,
        )
        if self.costs:
            maze = maze.replace(costs=read_costs(self.costs))
        first = placed(maze, self.start) if self.start else maze.start
        return maze.replace(start=first, goal=self.goals_on(maze) or maze.goals, source=source)


class PointInMetres(tuple[float, ...]):
    """A point on a robot's map."""


def placed(maze: Maze, given: Any) -> Position:
    if isinstance(given, PointInMetres):
        from mazekit.model.metres import position_at

        return position_at(maze, given)
    return tuple(given)


def end(text: str) -> Position | PointInMetres:
    """A position, with its floor first if there are floors; or a point in metres, such as 1.5,-2m."""
    numbers = text.strip(" ()[]").replace(",", " ").split()
    if len(numbers) == 3 and all(number.isdecimal() and len(number) < 10 for number in numbers):
        return tuple(map(int, numbers))
    point = [as_number(part.removesuffix("m")) for part in text.strip().split(",")]
    if len(point) in (2, 3) and all(part is not None and math.isfinite(part) for part in point):
        if text.strip().endswith("m"):
            return PointInMetres(part or 0.0 for part in point)
        if "." in text:
            raise click.BadParameter(f"{text!r} is no row and column: for x,y in metres, write {text}m")
    return position(text)


def reading_options(costs: bool = True) -> Decorator:
    options = [
        click.option(
            "--start", type=end, metavar="R,C", help="The start, as row,col from 0; on a ROS map, also X,Ym."
        ),
        click.option(
            "--goal", type=end, metavar="R,C", multiple=True, help="A goal; the nearest of several wins."
        ),
        click.option("--wall", metavar="CHARS", help="The wall symbols; all else but the markers is floor."),
        format_option("--format", list(FORMATS), "Read the file in this format, whatever it looks like."),
        click.option("--rooms", is_flag=True, help="Read a picture of a square grid as rooms, not pixels."),
        click.option(
            "--page", metavar="N|NAME", help="Which page, sheet, layer, variable or maze of a file."
        ),
        choice("--entrance", among=list(COMPASS), help="The side whose opening is the start"),
    ]
    if costs:
        help = "A table of the cost of entering each cell."
        options.append(click.option("--costs", type=FILE, metavar="FILE", help=help))
    return group("reading", Reading, *options, title="Reading the maze")

"""The groups of options that mean the same on every command, each gathered into one argument."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mazekit.cli import complain
from mazekit.errors import MazeError
from mazekit.formats.catalogue import FORMATS
from mazekit.formats.reading import read, read_costs
from mazekit.kernels import compiled
from mazekit.maze import Maze, Position
from mazekit.search.solve import ALGORITHMS, solve
from mazekit.trace import SPEEDS

if TYPE_CHECKING:
    from mazekit.marking.judge import Judge
    from mazekit.solution import Solution

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

SLOW_UNCOMPILED = 1_000_000  # cells
FILE = click.Path(readable=False, allow_dash=True)  # for the shell's completion; the readers do the checks


def group(name: str, gathered: type, *options: Decorator) -> Decorator:
    """Give a command these options, as one argument of this name and dataclass."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def gather(**given: Any) -> Any:
            values = {field.name: given.pop(field.name) for field in fields(gathered) if field.name in given}
            return command(**given, **{name: gathered(**values)})

        for option in reversed(options):
            option(gather)
        return gather

    return decorate


def choice(*flags: str, among: list[str], help: str, **more: Any) -> Decorator:
    kind = click.Choice(among, case_sensitive=False)
    return click.option(*flags, type=kind, metavar="NAME", help=f"{help}: {', '.join(among)}.", **more)


def position(text: str) -> Position:
    if not (match := re.fullmatch(r"[\s(\[]*(-?\d{1,12})[\s,;]+(-?\d{1,12})[\s)\]]*", text)):
        raise click.BadParameter(f"{text!r} is no position: give the row and the column, from 0, as in 7,1")
    return int(match[1]), int(match[2])


def pace(text: str) -> float:
    if text.lower() in SPEEDS:
        return SPEEDS[text.lower()]
    if not re.fullmatch(r"\d*\.?\d+", text) or not float(text):
        raise click.BadParameter(f"{text!r} is no speed: give steps a second, or {', '.join(SPEEDS)}")
    return float(text)


def ask(question: str, kind: Any = str) -> Any:
    return click.prompt(question, type=kind, err=True)


def named_or_asked(file: str | None) -> str:
    """The file to read: as named, else asked for on a terminal, else standard input."""
    if file:
        return file
    return str(ask("Maze file (or sample:mouse)")).strip().strip("'\"") if sys.stdin.isatty() else "-"


@dataclass(frozen=True)
class Reading:
    format: str | None
    start: Position | None
    goal: tuple[Position, ...]
    wall: str | None
    costs: str | None = None

    def load(self, file: str, ends: bool = True, may_ask: bool = True) -> Maze:
        maze = read(file, self.format, self.start, self.goal, self.wall)
        if self.costs:
            assert maze.source
            source = replace(maze.source, files=(*maze.files, Path(self.costs)))
            maze = Maze(
                maze.walls, maze.start, maze.goals, read_costs(self.costs), thin=maze.thin, source=source
            )
        if ends and maze.goals and not maze.start and may_ask and sys.stdin.isatty():
            maze = maze.with_ends(ask("The file has no start. Start at row,col", position))
        if ends:
            try:
                maze.ends()
            except MazeError as error:
                raise MazeError(f"{file}: {error}") from None
        if maze.grid.size > SLOW_UNCOMPILED and not compiled():
            complain("the kernels are not compiled: install a C compiler and reinstall mazekit, for speed")
        return maze


def reading(costs: bool = True) -> Decorator:
    return group(
        "reading",
        Reading,
        click.option("--start", type=position, metavar="R,C", help="The start, as row,col from 0."),
        click.option(
            "--goal", type=position, metavar="R,C", multiple=True, help="A goal; the nearest of several wins."
        ),
        click.option("--wall", metavar="CHARS", help="The wall symbols; all else but the markers is floor."),
        choice("--format", among=list(FORMATS), help="Read it as this, whatever it looks like"),
        *[
            click.option(
                "--costs", type=FILE, metavar="FILE", help="A table of the price of entering each cell."
            )
        ]
        * costs,
    )


@dataclass(frozen=True)
class Search:
    algorithm: str | None
    order: str | None
    diagonal: bool
    fewest_turns: bool
    closest: bool
    clearance: int

    def chosen(self, maze: Maze, animated: bool = False, counts: bool = False) -> str:
        """The algorithm that was named, or that the other options imply."""
        if self.algorithm:
            return self.algorithm
        if self.order or counts:
            return "dfs"
        return (
            "dfs"
            if animated and not (self.diagonal or self.fewest_turns or maze.prices is not None)
            else "auto"
        )

    def solve(self, maze: Maze, algorithm: str, trace: bool = False) -> Solution:
        return solve(
            maze,
            algorithm,
            order=self.order or "NWES",
            diagonal=self.diagonal,
            fewest_turns=self.fewest_turns,
            closest=self.closest,
            clearance=self.clearance,
            trace=trace,
        )


diagonal = click.option("--diagonal", is_flag=True, help="Allow diagonal steps that cut no corner.")


def searching(*more: str) -> Decorator:
    return group(
        "search",
        Search,
        choice("-a", "--algorithm", among=[*ALGORITHMS, *more], help="How to search"),
        click.option("--order", metavar="NWES", help="The order in which directions are tried; implies dfs."),
        diagonal,
        click.option("--fewest-turns", is_flag=True, help="Of the shortest routes, take the straightest."),
        click.option("--closest", is_flag=True, help="With no route, go as near the goal as possible."),
        click.option(
            "--clearance", type=click.IntRange(0), default=0, metavar="N", help="Keep N cells from the walls."
        ),
    )


@dataclass(frozen=True)
class Spelling:
    mark: str | None
    xy: bool
    one_based: bool

    def judge(self, maze: Maze, shortest: bool, diagonal: bool) -> Judge:
        from mazekit.marking.judge import Judge

        return Judge(maze, shortest, diagonal, self.mark, self.xy, self.one_based)


spelling = group(
    "spelling",
    Spelling,
    click.option("--mark", metavar="CHARS", help="The symbol of a route that is drawn into the maze."),
    click.option("--xy", is_flag=True, help="The route's positions have the column first."),
    click.option("--one-based", is_flag=True, help="The route's positions count from 1."),
)


def output(kinds: str) -> Decorator:
    return click.option("-o", "--output", type=FILE, metavar="OUT", help=f"Write {kinds}.")


file = click.argument("file", type=FILE, required=False)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
counts = click.option("--counts", is_flag=True, help="Show how often each cell was entered; implies dfs.")
window = click.option("--window", is_flag=True, help="Use a window instead of the terminal.")
speed = click.option("--speed", type=pace, metavar="SPEED", help=f"Steps a second, or {', '.join(SPEEDS)}.")

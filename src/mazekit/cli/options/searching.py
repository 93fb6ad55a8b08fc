"""The options that say how a route is searched for."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import click

from mazekit.cli.command import OptionalChoice
from mazekit.cli.options import Decorator, group
from mazekit.cli.options.reading import Reading, end, placed
from mazekit.errors import MazeError
from mazekit.model.maze import Maze
from mazekit.model.moves import RULES, Diagonal
from mazekit.model.positions import Position
from mazekit.search.solve import ALGORITHMS, AlgorithmName


class Length(NamedTuple):
    """A distance as it was typed. With no unit, it is in metres if the maze has a scale, or else in cells."""

    value: float
    in_metres: bool = False

    def on(self, maze: Maze, parameter: str) -> float:
        if self.in_metres and not maze.resolution:
            raise MazeError("is in metres, and the maze has no scale: give it in cells", parameter=parameter)
        return self.value


def length(text: str) -> Length:
    number = text.strip().removesuffix("m")
    with suppress(ValueError):
        if 0 <= float(number) < math.inf:
            return Length(float(number), number != text.strip())
    raise click.BadParameter(f"{text!r} is no length: give metres as in 0.22m, or cells as in 1.5")


@dataclass(frozen=True, eq=False, repr=False)  # each method left out speeds up the command's start
class Search:
    algorithms: tuple[Any, ...]  # of `ALGORITHMS`, or a command's own names
    order: str | None
    diagonal: Diagonal
    fewest_turns: bool
    closest: bool
    clearance: int
    radius: Length
    smooth: bool
    size: int | None
    avoid: tuple[Any, ...]  # positions, or points in metres
    aims: tuple[Position, ...] = ()  # for --closest: goals that may be in a wall

    @property
    def algorithm(self) -> str | None:
        """The first algorithm that was named."""
        return self.algorithms[0] if self.algorithms else None

    def chosen(self, maze: Maze, animated: bool = False, counts: bool = False) -> AlgorithmName:
        """The algorithm that was named, or that the other options imply."""
        if self.algorithms:
            named: AlgorithmName = self.algorithms[0]
            return named
        if self.order or counts:
            return "dfs"
        return (
            "dfs"
            if animated and not (self.diagonal or self.fewest_turns or maze.cost_table.by_cell is not None)
            else "auto"
        )

    def keywords(self, maze: Maze) -> dict[str, Any]:
        """The options that were given, as `solve` takes them for this maze."""
        given = vars(self) | {
            "goal": self.aims,
            "radius": self.radius.on(maze, "radius"),
            "avoid": [placed(maze, place) for place in self.avoid],
        }
        return {name: value for name, value in given.items() if value and name not in ("algorithms", "aims")}


def loaded(file: str, reading: Reading, search: Search) -> tuple[Maze, Search]:
    """With --closest a goal may be in a wall. No maze can hold such a goal, so the search takes it."""
    if not (search.closest and reading.goal):
        return reading.load(file), search
    maze = replace(reading, goal=()).load(file, ends=False)
    return maze.with_ends(goal=[]), replace(search, aims=reading.goals_on(maze))


diagonal_option = click.option(
    "--diagonal",
    cls=OptionalChoice,
    type=click.Choice(list(RULES), case_sensitive=False),
    callback=lambda _context, _option, rule: True if rule == "strict" else rule or False,
    metavar="[RULE]",
    help="Allow diagonal steps of √2 that cut no corner. With free they may cut corners; with king they "
    "also cost 1.",
)


def algorithm_option(names: list[str], several: bool) -> Decorator:
    kind = click.Choice(names, case_sensitive=False)

    def listed(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
        named = [kind.convert(name.strip(), option, context) for value in values for name in value.split(",")]
        distinct = tuple(dict.fromkeys(named))
        if len(distinct) > 1 and not several:
            raise click.BadParameter("name one algorithm; mazekit watch compares several")
        return distinct

    return click.option(
        "-a",
        "--algorithm",
        "algorithms",
        multiple=True,
        callback=listed,
        shell_complete=kind.shell_complete,
        metavar="NAME,..." if several else "NAME",
        help=f"How to search: {', '.join(names)}.",
    )


def search_options(*more: str, several: bool = False) -> Decorator:
    return group(
        "search",
        Search,
        algorithm_option([*ALGORITHMS, *more], several),
        click.option("--order", metavar="NWES", help="The order in which directions are tried; implies dfs."),
        diagonal_option,
        click.option("--fewest-turns", is_flag=True, help="Of the shortest routes, take the straightest."),
        click.option("--closest", is_flag=True, help="With no route, go as near the goal as possible."),
        click.option(
            "--clearance", type=click.IntRange(0), default=0, metavar="N", help="Keep N cells from the walls."
        ),
        click.option(
            "--radius",
            type=length,
            default="0",
            metavar="R",
            help="Leave room for a disc of this radius: in metres if the map has a scale, or else in cells.",
        ),
        click.option(
            "--size",
            type=click.IntRange(1),
            metavar="N",
            help="Move a unit of N x N tiles by its top left tile.",
        ),
        click.option(
            "--avoid", type=end, metavar="R,C", multiple=True, help="Take this position for a wall."
        ),
        click.option("--smooth", is_flag=True, help="Straighten the route into lines at any angle."),
        title="Searching",
    )

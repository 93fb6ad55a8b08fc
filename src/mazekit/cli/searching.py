"""The search options, the same on every command that solves."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from typing import Any

import click

from mazekit.cli import complain
from mazekit.kernels import compiled
from mazekit.maze import Maze
from mazekit.search.solve import ALGORITHMS, solve
from mazekit.solution import Solution

SLOW_UNCOMPILED = 1_000_000  # cells


@dataclass(frozen=True)
class Search:
    """What the user asked of the solver."""

    algorithm: str | None
    order: str | None
    diagonal: bool
    fewest_turns: bool
    closest: bool
    clearance: int

    def solve(self, maze: Maze, default: str = "auto", trace: bool = False) -> Solution:
        """Solve with the algorithm that was named or implied, else with `default`."""
        if maze.grid.size > SLOW_UNCOMPILED and not compiled():
            complain(
                "the kernels are not compiled: install a C compiler and reinstall, for 50 times the speed"
            )
        wants_best = self.diagonal or self.fewest_turns or self.closest or maze.prices is not None
        implied = "dfs" if self.order else "auto" if wants_best else default
        return solve(
            maze,
            self.algorithm or implied,
            order=self.order or "NWES",
            diagonal=self.diagonal,
            fewest_turns=self.fewest_turns,
            closest=self.closest,
            clearance=self.clearance,
            trace=trace,
        )


def searching(*more: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Add the search options to a command, which gets them as `search`. `more` are further algorithms."""
    options = [
        click.option(
            "-a",
            "--algorithm",
            type=click.Choice([*ALGORITHMS, *more], case_sensitive=False),
            metavar="NAME",
            help=f"One of {', '.join([*ALGORITHMS, *more])}.",
        ),
        click.option("--order", metavar="NWES", help="The order in which directions are tried; implies dfs."),
        click.option("--diagonal", is_flag=True, help="Allow diagonal steps that cut no corner."),
        click.option("--fewest-turns", is_flag=True, help="Of the shortest routes, take the straightest."),
        click.option("--closest", is_flag=True, help="With no route, go as near the goal as possible."),
        click.option(
            "--clearance", type=click.IntRange(0), default=0, metavar="N", help="Keep N cells from the walls."
        ),
    ]

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def gather(**given: Any) -> Any:
            search = Search(*(given.pop(field.name) for field in fields(Search)))
            return command(search=search, **given)

        for option in reversed(options):
            option(gather)
        return gather

    return decorate

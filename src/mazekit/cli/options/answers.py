"""The options that say how an answer is read and judged."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from mazekit.cli.options import FILE, group
from mazekit.model.positions import as_positions

if TYPE_CHECKING:
    from mazekit.cli.options.reading import Reading
    from mazekit.model.maze import Maze
    from mazekit.runner.assignment import Assignment


@dataclass(frozen=True)
class AnswerOptions:
    assignment_file: str | None
    mark: str | None
    xy: bool
    one_based: bool

    def assignment(self, **options: Any) -> Assignment:
        """The assignment, overridden by these options and by the others that were given."""
        from mazekit.runner.assignment import resolve_assignment

        options |= {"mark": self.mark, "xy": self.xy, "one_based": self.one_based}
        return resolve_assignment(
            self.assignment_file, **{name: value for name, value in options.items() if value}
        )


def maze_reader(reading: Reading, assignment: Assignment, ends: bool = False) -> Callable[[str], Maze]:
    """Reads a maze by the reading options, and by the assignment's in place of those that were not given."""
    from mazekit.runner.assignment import read_by

    def load(file: str, goal: Any = None, **stated: Any) -> Maze:
        stated["goal"] = () if goal is None else tuple(as_positions(goal, "goal"))
        options = {key: getattr(reading, key) or value for key, value in stated.items()}
        return replace(reading, **options).load(file, ends and not (rest.start or rest.goal))

    rest = replace(
        assignment,
        start=None if reading.start else assignment.start,
        goal=None if reading.goal else assignment.goal,
    )
    return partial(read_by, rest, load)


answer_options = group(
    "answers",
    AnswerOptions,
    click.option(
        "--assignment",
        "assignment_file",
        type=FILE,
        metavar="FILE",
        help="The course's rules, which options override.",
    ),
    click.option("--mark", metavar="CHARS", help="The symbol of a route that is drawn into the maze."),
    click.option("--xy", is_flag=True, help="The route's positions have the column first."),
    click.option("--one-based", is_flag=True, help="The route's positions count from 1."),
    title="Reading the answer",
)
shortest_option = click.option("--shortest", is_flag=True, help="Pass only a cheapest route.")

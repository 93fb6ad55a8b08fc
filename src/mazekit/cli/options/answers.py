"""The options that say how an answer is read and judged."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from mazekit.cli.options import FILE, group
from mazekit.model.positions import as_position, as_positions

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
    reading = replace(
        reading,
        format=reading.format or assignment.format,
        wall=reading.wall or assignment.wall,
        rooms=reading.rooms or assignment.rooms,
        page=reading.page or assignment.page,
        entrance=reading.entrance or assignment.entrance,
    )
    start, goal = None if reading.start else assignment.start, None if reading.goal else assignment.goal
    stated = replace(assignment, start=start, goal=goal)
    if stated.counts_from_far_side:
        return lambda file: stated.with_stated_ends(reading.load(file, ends=False))
    start = reading.start if start is None else as_position(start, "start")
    goals = reading.goal if goal is None else tuple(as_positions(goal, "goal"))
    return partial(replace(reading, start=start, goal=goals).load, ends=ends)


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

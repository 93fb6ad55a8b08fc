"""The options that say how other people's programs are run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from mazekit.cli.options import choice, group
from mazekit.runner.exit_status import Limits
from mazekit.runner.running import PROTOCOLS

if TYPE_CHECKING:
    from mazekit.runner.assignment import Assignment

POSITIVE = click.FloatRange(0, min_open=True)


@dataclass(frozen=True)
class ProgramOptions:
    program: str | None
    build: str | None
    typed: tuple[str, ...]
    maze_file: str | None

    @property
    def keys(self) -> dict[str, Any]:
        """The same, as the keys of an assignment."""
        return {"run": self.program, "build": self.build, "stdin": self.typed, "maze_file": self.maze_file}


@dataclass(frozen=True)
class LimitOptions:
    timeout: float | None
    memory: float
    max_output: float

    def limits(self, assignment: Assignment) -> Limits:
        return Limits(self.timeout or assignment.limits.seconds, self.memory, self.max_output)


program_options = group(
    "started",
    ProgramOptions,
    click.option("--program", metavar="CMD", help="The command; {} is the maze's file."),
    click.option("--build", metavar="CMD", help="A command to run first, once."),
    click.option(
        "--type", "typed", metavar="LINE", multiple=True, help="A line to type to it; {} is the maze's file."
    ),
    click.option("--maze-file", metavar="NAME", help="The fixed name under which it opens its maze."),
    title="Starting the program",
)
limit_options = group(
    "limited",
    LimitOptions,
    click.option("--timeout", type=POSITIVE, metavar="SECONDS", help=f"Time; by default {Limits.seconds}."),
    click.option(
        "--memory",
        type=POSITIVE,
        default=Limits.memory,
        metavar="MB",
        help=f"Memory; by default {Limits.memory}.",
    ),
    click.option(
        "--max-output",
        type=POSITIVE,
        default=Limits.output,
        metavar="MB",
        help=f"Output; by default {Limits.output}.",
    ),
    title="Limits on one run",
)
workers_option = click.option(
    "--workers", type=click.IntRange(1), metavar="N", help="Runs at once; by default one a core."
)
protocol_option = choice("--protocol", among=PROTOCOLS, help="Talk to a program as this simulator does")

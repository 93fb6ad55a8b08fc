"""What the commands say about a maze and its solution."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from mazekit._util.tables import Row, columns, json_line
from mazekit._util.text import count, printable
from mazekit.drawing import text
from mazekit.drawing.scene import Scene
from mazekit.drawing.text import TextRenderer, wants_colour
from mazekit.drawing.theme import State
from mazekit.model.cells import extent, unit_name
from mazekit.model.trace import STATUS_MESSAGES

if TYPE_CHECKING:
    from mazekit.model.maze import Maze
    from mazekit.model.solution import Solution

SCREEN = 210  # characters each way that count as fitting, however small the terminal is; a pipe too
NARROWEST = 110  # a terminal is taken to be so wide, so that the classic 102 columns always show
GOALS_NAMED = 4  # a micromouse has four
PROSE_WIDTH = 79


def fits(maze: Maze) -> bool:
    size = text.size(maze)
    width = SCREEN
    if sys.stdout.isatty():
        import shutil  # only now, as it loads three compression libraries

        width = max(shutil.get_terminal_size().columns, NARROWEST)
    return size is not None and size[0] <= SCREEN and size[1] <= width


def name(file: str) -> str:
    return "standard input" if file == "-" else printable(file)


def heading(maze: Maze, file: str | None = None) -> str:
    """The size, the format, what was taken for wall and ends, and why."""
    source = maze.source
    assert source
    title = f"{extent(maze)}, {source.format} format, wall: {source.wall}"
    goals = ", ".join(map(str, maze.goals[:GOALS_NAMED]))
    if len(maze.goals) > GOALS_NAMED:
        goals += f" and {len(maze.goals) - GOALS_NAMED} more"
    ends = [
        f"{end} {place}, from {origin or 'your answer'}."
        for end, place, origin in zip(("Start", "Goal"), (maze.start, goals), source.origins, strict=True)
        if place
    ]
    lines = [f"{name(file)}: {title}" if file else title, " ".join(ends), source.reason]
    lines += [f"Note: {note}" for note in source.notes]
    return printable("\n".join(filter(None, lines)))


def picture(scene: Scene) -> str:
    renderer = TextRenderer(scene, wants_colour())
    key = (
        ""
        if scene.counts is not None
        else renderer.key(State.ROUTE, State.DEAD_END, State.FRONTIER, State.FAULT)
    )
    return f"\n{renderer}\n{key}".rstrip("\n") + "\n"


def figures(solution: Solution, listed: bool) -> str:
    """The route, if it is to be `listed`, its length, the share visited, and the outcome."""
    maze, path, lines = solution.maze, solution.path, []
    if len(path) and listed:
        label = "Route" if solution.solved else "Closest approach"
        places = " ".join(str(tuple(place)).replace(" ", "") for place in path.tolist())
        lines.append(textwrap.fill(f"{label}: {places}", PROSE_WIDTH, subsequent_indent="  "))
    if len(path):
        lines += _lengths(solution)
    if solution.visited is not None:
        share = f"{solution.visited:,} of {maze.open:,} floor {unit_name(maze)}s"
        lines.append(f"Visited by {solution.algorithm}: {share} ({solution.visited / maze.open:.1%})")
    return "\n".join([*lines, STATUS_MESSAGES[solution.status]])


def _lengths(solution: Solution) -> Iterator[str]:
    path = solution.path
    parts = [count(len(path), unit_name(solution.maze)), count(len(path) - 1, "move")]
    if solution.cost != solution.moves:
        parts.append(f"cost {solution.cost:,.10g}")
    if not solution.solved:
        parts.append(f"to {tuple(path[-1].tolist())}, the closest approach")
    yield f"Length: {', '.join(parts)}"
    if solution.smoothed is not None:
        yield f"Smoothed: {count(len(solution.waypoints), 'waypoint')}, length {solution.length:,.2f}"
    if metres := solution.metres:
        first, last = (f"({', '.join(f'{axis:.3f}' for axis in end)})" for end in metres.waypoints[[0, -1]])
        yield f"In metres: {metres.length:,.3f}, from {first} to {last}"


def unprinted(maze: Maze) -> str:
    """Why a maze is not shown here, and where to look."""
    if not text.size(maze):
        return text.elsewhere(maze)
    return "The maze is too large for this screen: -o out.png draws it, and --json lists the route."


def print_json(row: Row) -> None:
    print(json_line(row))


def print_table(rows: Sequence[Row]) -> None:
    if lines := columns(rows):
        click.echo("\n".join([click.style(lines[0], bold=True), *lines[1:]]))

"""The groups of options that mean the same on every command, each gathered into one argument."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from mazekit._util.files import StrPath, check_target
from mazekit._util.text import printable
from mazekit.cli.command import Decorator as Decorator
from mazekit.cli.command import heading as heading
from mazekit.cli.command import subcommand as subcommand
from mazekit.errors import MazeError
from mazekit.model.positions import Position
from mazekit.model.trace import SPEEDS

MAX_DIGITS = 12  # no maze has a larger position
FILE = click.Path(readable=False, allow_dash=True)  # for the shell's completion; the readers do the checks


def group(name: str, gathered: type, *options: Decorator, title: str = "") -> Decorator:
    """Give a command these options, as one argument of this name and class. `title` heads their help."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def gather(**given: Any) -> Any:
            values = {field: given.pop(field) for field in gathered.__annotations__ if field in given}
            return command(**given, **{name: gathered(**values)})

        for option in reversed(options):
            option(gather)
        return heading(title, len(options))(gather) if title else gather

    return decorate


def choice(*flags: str, among: list[str], help: str, **more: Any) -> Decorator:
    kind = click.Choice(among, case_sensitive=False)
    return click.option(*flags, type=kind, metavar="NAME", help=f"{help}: {', '.join(among)}.", **more)


def format_option(flag: str, among: list[str], help: str) -> Decorator:
    """The formats are too many for the help. A wrong name gets the list, and so does the Tab key."""
    return click.option(flag, type=click.Choice(among, case_sensitive=False), metavar="FORMAT", help=help)


def position(text: str) -> Position:
    numbers = text.strip(" \t()[]").replace(",", " ").replace(";", " ").split()
    if len(numbers) != 2 or not all(
        n.removeprefix("-").isdecimal() and len(n) <= MAX_DIGITS for n in numbers
    ):
        raise click.BadParameter(f"{text!r} is no position: give the row and the column, from 0, as in 7,1")
    return int(numbers[0]), int(numbers[1])


def steps_a_second(text: str) -> float:
    if text.lower() in SPEEDS:
        return SPEEDS[text.lower()]
    if not (text.replace(".", "", 1).isdecimal() and float(text)):
        raise click.BadParameter(f"{text!r} is no speed: give steps a second, or {', '.join(SPEEDS)}")
    return float(text)


def ask(question: str, kind: Any = str) -> Any:
    return click.prompt(question, type=kind, err=True)


def named_or_asked(file: str | None) -> str:
    """The file to read: as named, else asked for on a terminal, else standard input."""
    if file:
        return file
    return str(ask("Maze file (or sample:mouse)")).strip().strip("'\"") if sys.stdin.isatty() else "-"


def output(kinds: str) -> Decorator:
    return click.option("-o", "--output", type=FILE, metavar="OUT", help=f"Write {kinds}.")


def check_outputs(
    force: bool, *paths: StrPath | None, heading: Sequence[str] = (), anything: bool = False
) -> None:
    """Stop before any work is done if writing these files would lose the input, or somebody's work.

    `heading` has the columns of the table that the command writes, by which its earlier tables are known.
    """
    for path in map(Path, filter(None, paths)):
        check_target(path, *_inputs())
        if force or not path.exists() or not path.stat().st_size:
            continue
        from mazekit._util.checksum import is_result
        from mazekit._util.edits import match_record
        from mazekit._util.tables import has_heading

        is_our_table = heading and has_heading(path, heading) and False not in match_record([path])
        if anything or not (is_result(path) or is_our_table):
            confirm_replacing(f"{path} exists, and is not an unedited result of this command")


def _inputs() -> Iterator[Path]:
    """The files that the running command was given to read."""
    context = click.get_current_context()
    for parameter in context.command.params:
        if parameter.type is FILE and parameter.name not in ("output", "out"):
            given = context.params[str(parameter.name)] or ()
            yield from map(Path, [given] if isinstance(given, str) else given)


def confirm_replacing(what: str) -> None:
    """Go on only with a yes on a terminal."""
    at_terminal = sys.stdin.isatty() and sys.stderr.isatty()
    if not (at_terminal and click.confirm(f"{printable(what)}. Replace it?", err=True)):
        raise MazeError(f"{what}: give --force to replace it, or choose another name")


force = click.option("--force", is_flag=True, help="Replace the output file, whatever it holds.")
file = click.argument("file", type=FILE, required=False)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
counts = click.option("--counts", is_flag=True, help="Show how often each cell was entered; implies dfs.")
window = click.option("--window", is_flag=True, help="Use a window instead of the terminal.")
speed = click.option(
    "--speed", type=steps_a_second, metavar="SPEED", help=f"Steps a second, or {', '.join(SPEEDS)}."
)

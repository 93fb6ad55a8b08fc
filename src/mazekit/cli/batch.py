"""Commands on many things at once: the workers, and the progress bar."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from mazekit._util.parallel import Workers
from mazekit.cli import explain, options, print_error
from mazekit.cli.options.reading import Reading
from mazekit.errors import MazeError
from mazekit.model.maze import Maze

T = TypeVar("T")

worker_options = options.group(
    "workers",
    Workers,
    click.option(
        "--workers",
        type=click.IntRange(1),
        metavar="N",
        help="Processes for bulk work; by default one a core.",
    ),
    click.option("--cluster", metavar="ADDRESS", help="Do the work on this Dask scheduler."),
    title="Many mazes at once",
)


@contextmanager
def progress(total: int | None, what: str, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """A function to tell of work done. On a terminal it moves a bar, which pulses if no total is known."""
    if not (wanted and total not in (0, 1) and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield partial(bar.advance, bar.add_task(what, total=total))


def each_file(
    work: Callable[[Maze], T], files: Sequence[str], reading: Reading, workers: Workers, ends: bool
) -> Iterator[tuple[str, T | MazeError]]:
    """What `work` makes of each file's maze, or why it was refused. Refusals are also told."""
    load = partial(reading.load, ends=ends, may_ask=False)

    def task(file: str) -> str | Maze | MazeError:
        """Workers cannot see our streams, nor a cluster's workers our files, so those are read here."""
        is_shared = not (workers.cluster or file.startswith("/dev/")) and Path(file).is_file()
        return file if is_shared else _attempt(load, file)

    with (
        workers.map(partial(_on_file, work, load), map(task, files)) as outcomes,
        progress(len(files), "Mazes", wanted=not sys.stdout.isatty()) as advance,
    ):
        for file, outcome in zip(files, outcomes, strict=True):
            if isinstance(outcome, MazeError):
                if len(files) == 1:
                    raise outcome
                outcome.file = outcome.file or file
                print_error(explain(outcome))
            advance(1)
            yield file, outcome


def _attempt(work: Callable[[Any], T], task: Any) -> T | MazeError:
    try:
        return task if isinstance(task, MazeError) else work(task)
    except MazeError as error:
        return error


def _on_file(
    work: Callable[[Maze], T], load: Callable[[str], Maze], task: str | Maze | MazeError
) -> T | MazeError:
    return _attempt(work, _attempt(load, task) if isinstance(task, str) else task)

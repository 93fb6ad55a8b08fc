"""`mazekit stats`."""

from collections.abc import Iterator
from dataclasses import asdict, fields
from itertools import groupby
from pathlib import Path

import click

from mazekit._util.parallel import Workers
from mazekit._util.tables import write_csv
from mazekit.cli import BAD_INPUT, SUCCESS, batch, explain, options, report
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.errors import MazeError
from mazekit.formats.datasets import is_dataset, mazes_in
from mazekit.generation.statistics import Stats, stats


@options.subcommand("stats")
@click.argument("files", metavar="[FILE]...", type=options.FILE, nargs=-1)
@options.as_json
@options.output("the table as .csv")
@options.force
@reading_options(costs=False)
@batch.worker_options
def command(
    files: tuple[str, ...], as_json: bool, output: str | None, force: bool, reading: Reading, workers: Workers
) -> int:
    """Measure mazes: loops, dead ends, difficulty.

    A data set gets a row for each of its mazes, unless --page chooses one.

    \b
    Examples:
      mazekit stats sample:mouse sample:dollar
      mazekit stats pack/* -o stats.csv
      mazekit stats mazes.npz --page 3
    """
    files = files or (options.named_or_asked(None),)
    rows, status = [], SUCCESS
    options.check_outputs(force, output, heading=["file", *(field.name for field in fields(Stats))])
    for file, outcome in measure(files, reading, workers):
        if isinstance(outcome, MazeError):
            row, status = {"file": file, "error": explain(outcome)}, BAD_INPUT
        else:
            rows.append(row := {"file": file, **asdict(outcome)})
        if as_json:
            report.print_json(row)
    if output:
        write_csv(rows, output, map(Path, files))
    elif not as_json:
        report.print_table(rows)
    return status


def measure(
    files: tuple[str, ...], reading: Reading, workers: Workers
) -> Iterator[tuple[str, Stats | MazeError]]:
    for whole_datasets, names in groupby(files, lambda file: is_dataset(file) and reading.page is None):
        if not whole_datasets:
            yield from batch.each_file(stats, list(names), reading, workers, ends=False)
            continue
        for name in names:
            for page, maze in enumerate(mazes_in(name), 1):
                yield f"{name} page {page}", stats(maze.with_ends(reading.start, reading.goal or None))

"""`mazekit stats`."""

from dataclasses import asdict, fields
from pathlib import Path

import click

from mazekit._util.parallel import Workers
from mazekit._util.tables import write_csv
from mazekit.cli import BAD_INPUT, SUCCESS, batch, explain, options, report
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.errors import MazeError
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

    \b
    Examples:
      mazekit stats sample:mouse sample:dollar
      mazekit stats pack/* -o stats.csv
    """
    files = files or (options.named_or_asked(None),)
    rows = []
    options.spare(force, output, heading=["file", *(field.name for field in fields(Stats))])
    for file, outcome in batch.each_file(stats, files, reading, workers, ends=False):
        if isinstance(outcome, MazeError):
            row = {"file": file, "error": explain(outcome)}
        else:
            rows.append(row := {"file": file, **asdict(outcome)})
        if as_json:
            report.print_json(row)
    if output:
        write_csv(rows, output, map(Path, files))
    elif not as_json:
        report.print_table(rows)
    return SUCCESS if len(rows) == len(files) else BAD_INPUT

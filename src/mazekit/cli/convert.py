"""`mazekit convert`."""

import click

from mazekit.cli import options
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.formats.catalogue import WRITABLE


@options.subcommand("convert")
@click.argument("file", type=options.FILE)
@click.argument("out", type=options.FILE)
@options.format_option("--to", WRITABLE, "The format to write, if OUT's name does not say.")
@options.force
@reading_options()
def command(file: str, out: str, to: str | None, force: bool, reading: Reading) -> None:
    """Write a maze in another format.

    \b
    Examples:
      mazekit convert sample:mouse mouse.csv
      mazekit convert sample:mouse mouse.txt --to sized
      mazekit convert map.txt --costs costs.csv map.json
    """
    from mazekit.formats.writing import encode, format_for

    maze = reading.load(file, ends=False)
    if out == "-":
        click.echo(encode(maze, to or format_for("", maze.thin)), nl=False)
    else:
        options.check_outputs(force, out)
        maze.save(out, to)

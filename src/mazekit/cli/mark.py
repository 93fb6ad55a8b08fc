"""`mazekit mark`."""

from pathlib import Path

import click

from mazekit._util.text import printable
from mazekit.cli import FAILURE, SUCCESS, options
from mazekit.cli.batch import progress
from mazekit.cli.options.answers import Spelling, spelling_options
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.cli.options.running import Running, running_options
from mazekit.cli.report import print_json, print_table
from mazekit.marking.classroom import TABLE, Report, mark


@options.subcommand("mark")
@click.argument("mazes", type=options.FILE)
@click.argument("submissions", type=options.FILE)
@click.option(
    "-o", "--output", type=options.FILE, metavar="FOLDER", help=f"Write {TABLE}, and a page for each student."
)
@click.option("--program", metavar="CMD", help="Run this; {source} is the student's file, and {} the maze's.")
@click.option("--build", metavar="CMD", help="With --program, run this first, once for each student.")
@click.option(
    "--share",
    type=click.Path(exists=True),
    metavar="PATH",
    multiple=True,
    help="Let the programs read this too, such as a course's library.",
)
@click.option("--trusted", is_flag=True, help="Use no sandbox: the programs can do all that you can.")
@running_options
@spelling_options
@options.as_json
@options.force
@reading_options()
def command(
    mazes: str,
    submissions: str,
    output: str | None,
    program: str | None,
    build: str | None,
    share: tuple[str, ...],
    trusted: bool,
    running: Running,
    spelling: Spelling,
    as_json: bool,
    force: bool,
    reading: Reading,
) -> int:
    """Build, run and mark a class's programs, in a sandbox.

    MAZES is a folder, or one file. SUBMISSIONS holds a file, a folder or a zip for each student, in C, C++,
    Java, Python or JavaScript. A program gets the maze both as its argument and on standard input.
    The status is 0 if everyone passes every maze, and 1 if not.

    \b
    Examples:
      mazekit mark mazes submissions -o marks
      mazekit mark mazes submissions -o marks --program "ruby {source} {}"
      mazekit mark mazes submissions -o marks --build make --program "./solver {}"
    """
    if output:
        options.spare(force, Path(output, TABLE))
    keywords = running.keywords(spelling, reading)
    keywords |= {"build": build, "program": program, "trusted": trusted, "shared": share}
    with progress(None, "Students marked") as advance:
        reports = mark(mazes, submissions, output, each=lambda _: advance(1), **keywords)
    if as_json:
        for report in reports:
            print_json(report.score() | {"runs": [result.summary() for result in report.runs]})
    else:
        print_table([report.score() | {"first fault": first_fault(report)} for report in reports])
        if output:
            print(printable(f"Wrote {Path(output, TABLE)}, and a page for each student beside it."))
    return SUCCESS if all(all(report.runs) for report in reports) else FAILURE


def first_fault(report: Report) -> str:
    faults = (f"{result.name}: {result.reason}" for result in report.runs if not result)
    return report.problem or next(faults, "")

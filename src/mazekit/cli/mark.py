"""`mazekit mark`."""

from pathlib import Path

import click

from mazekit._util.text import printable
from mazekit.cli import options
from mazekit.cli.batch import progress
from mazekit.cli.grades import print_grades, status_of
from mazekit.cli.options.answers import AnswerOptions, answer_options, maze_reader, shortest_option
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.cli.options.running import (
    LimitOptions,
    ProgramOptions,
    limit_options,
    program_options,
    protocol_option,
    workers_option,
)
from mazekit.cli.options.searching import diagonal_option
from mazekit.cli.report import print_json
from mazekit.model.moves import Diagonal
from mazekit.runner.gradebook import TABLE
from mazekit.runner.grading import mark


@options.subcommand("mark")
@click.argument("mazes", type=options.FILE)
@click.argument("submissions", type=options.FILE)
@click.option(
    "-o", "--output", type=options.FILE, metavar="FOLDER", help=f"Write {TABLE}, and a page for each student."
)
@click.option(
    "--gradescope", type=click.Path(), metavar="FILE", help="Mark one submission, and write its results.json."
)
@options.as_json
@options.force
@shortest_option
@diagonal_option
@protocol_option
@workers_option
@options.heading("The sandbox")
@click.option(
    "--share",
    type=click.Path(exists=True),
    metavar="PATH",
    multiple=True,
    help="Let the programs read this too, such as a course's library.",
)
@click.option("--trusted", is_flag=True, help="Use no sandbox: the programs can do all that you can.")
@program_options
@answer_options
@limit_options
@reading_options()
def command(
    mazes: str,
    submissions: str,
    output: str | None,
    gradescope: str | None,
    as_json: bool,
    force: bool,
    shortest: bool,
    diagonal: Diagonal,
    protocol: str | None,
    workers: int | None,
    share: tuple[str, ...],
    trusted: bool,
    started: ProgramOptions,
    answers: AnswerOptions,
    limited: LimitOptions,
    reading: Reading,
) -> int:
    """Build, run and mark a class's programs, in a sandbox.

    MAZES is a folder, or one file. SUBMISSIONS is the zip that Canvas or Moodle gives, or a folder with a
    file, a folder or an archive for each student. In a command, {source} is the student's main file.
    The status is 0 if everyone passes every maze, and 1 if not.

    \b
    Examples:
      mazekit mark mazes submissions.zip --assignment assignment.toml -o marks
      mazekit mark mazes submissions -o marks --program "ruby {source} {}"
      mazekit mark mazes mice --protocol mms
    """
    assignment = answers.assignment(shortest=shortest, diagonal=diagonal, **started.keys)
    with progress(None, "Students marked") as advance:
        reports = mark(
            mazes,
            submissions,
            output,
            assignment=assignment,
            protocol=protocol,
            gradescope=gradescope,
            trusted=trusted,
            shared=share,
            force=force,
            limits=limited.limits(assignment),
            workers=workers,
            read=maze_reader(reading, assignment),
            each=lambda _: advance(1),
        )
    if as_json:
        for report in reports:
            print_json(report.score() | {"runs": [result.summary() for result in report.runs]})
    else:
        print_grades(reports)
        if output:
            print(printable(f"Wrote {Path(output, TABLE)}, and a page for each student beside it."))
    return status_of(reports)

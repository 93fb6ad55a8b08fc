"""`mazekit debug`."""

import textwrap

import click

from mazekit._util.text import count, printable
from mazekit.cli import FAILURE, SUCCESS, options, report
from mazekit.cli.options.answers import AnswerOptions, answer_options, maze_reader
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.cli.options.running import LimitOptions, ProgramOptions, limit_options, program_options
from mazekit.cli.options.searching import diagonal_option
from mazekit.cli.run import check_not_program
from mazekit.cli.watch import animate
from mazekit.model.moves import Diagonal
from mazekit.runner.debug import Diagnosis, debug
from mazekit.runner.exit_status import last_lines
from mazekit.viewers import record, recording_format

OUTPUT_LINES = 25  # of the program's output; the page has more
WIDTH = 80


@options.subcommand("debug")
@click.argument("maze", type=options.FILE)
@click.option(
    "--function", multiple=True, metavar="NAME", help="Record this function; by default, what recurses."
)
@click.option("--position", metavar="EXPR", help='Python for the position of a call, such as "row, col".')
@options.speed
@options.counts
@options.window
@options.as_json
@options.output("the animation as a .gif, or an .html page that also shows the source")
@options.force
@diagonal_option
@program_options
@answer_options
@limit_options
@reading_options(costs=False)
def command(
    maze: str,
    function: tuple[str, ...],
    position: str | None,
    speed: float | None,
    counts: bool,
    window: bool,
    as_json: bool,
    output: str | None,
    force: bool,
    diagonal: Diagonal,
    started: ProgramOptions,
    answers: AnswerOptions,
    limited: LimitOptions,
    reading: Reading,
) -> int:
    """Watch your own recursive solver, and find its bug.

    A Python program needs no change. A program in any other language prints "enter ROW COL" and
    "leave ROW COL" on standard error. The status is 1 if the calls show a bug, and 0 if not.

    \b
    Examples:
      mazekit debug maze.txt --program "python solver.py {}"
      mazekit debug maze.txt --program "python solver.py {}" -o search.html
      mazekit debug maze.txt --program "python bfs.py {}" --function neighbours
    """
    assignment = answers.assignment(diagonal=diagonal, **started.keys)
    if output:
        recording_format(output)
    check_not_program(output, assignment)
    options.check_outputs(force, output)
    diagnosis = debug(
        maze,
        function=function,
        position=position,
        assignment=assignment,
        limits=limited.limits(assignment),
        read=maze_reader(reading, assignment),
    )
    if as_json:
        if output:
            record(diagnosis.trace, output, speed, counts)
        report.print_json(diagnosis.summary())
    else:
        print(report.heading(diagnosis.run.maze, maze), end="\n" if output else "\n\n", flush=True)
        animate(diagnosis.trace, speed, counts, window, output)
        _conclude(diagnosis)
    return FAILURE if diagnosis.finding else SUCCESS


def _conclude(diagnosis: Diagnosis) -> None:
    if diagnosis.output:
        lines = textwrap.indent(last_lines(diagnosis.output, OUTPUT_LINES), "  ")
        print(f"\nThe program's output ends with:\n{printable(lines)}")
    print(
        printable(
            f"\n{count(diagnosis.calls, 'call')} of {diagnosis.recorded}, up to {diagnosis.depth:,} deep."
        )
    )
    message = f"{diagnosis.finding}: {diagnosis.message}" if diagnosis.finding else diagnosis.message
    print(textwrap.fill(printable(message), WIDTH, break_on_hyphens=False))

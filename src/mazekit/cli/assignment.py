"""`mazekit assignment`."""

from dataclasses import asdict
from pathlib import Path

import click

from mazekit._util.files import writing
from mazekit._util.text import printable
from mazekit.cli import options
from mazekit.cli.options.answers import AnswerOptions, answer_options, shortest_option
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.cli.options.running import LimitOptions, ProgramOptions, limit_options, program_options
from mazekit.cli.options.searching import diagonal_option
from mazekit.cli.run import check_not_program, headline
from mazekit.model.moves import Diagonal
from mazekit.runner.assignment import resolve_assignment
from mazekit.runner.assignment_file import text_of
from mazekit.runner.proposal import propose


@options.subcommand("assignment")
@click.argument("mazes", metavar="MAZE...", type=options.FILE, nargs=-1, required=True)
@options.output("the assignment, as a .toml file")
@options.force
@shortest_option
@diagonal_option
@program_options
@answer_options
@limit_options
@reading_options(costs=False)
def command(
    mazes: tuple[str, ...],
    output: str | None,
    force: bool,
    shortest: bool,
    diagonal: Diagonal,
    started: ProgramOptions,
    answers: AnswerOptions,
    limited: LimitOptions,
    reading: Reading,
) -> None:
    """Propose an assignment file from your own solution.

    Your solution is run on your mazes, and on one that has no route. The file describes what it prints,
    and is written only if the solution then passes under it.

    \b
    Examples:
      mazekit assignment mazes --program "python solve.py {}" -o assignment.toml
      mazekit assignment maze.txt --program "java Solver" --maze-file maze.txt --shortest
    """
    given = answers.assignment(shortest=shortest, diagonal=diagonal, timeout=limited.timeout, **started.keys)
    stated = {name: value for name, value in asdict(reading).items() if value and name != "goal"}
    goal = reading.goal[0] if len(reading.goal) == 1 else reading.goal or None
    given = resolve_assignment(given, goal=goal, **stated)
    check_not_program(output, given)
    options.check_outputs(force, output, anything=True)
    proposal, runs = propose(mazes, given, given.read_maze, limited.limits(given))
    text = text_of(proposal)
    if output:
        with writing(output, *map(Path, mazes)) as file:
            file.write(text.encode())
    print(printable(text))
    for result in runs:
        print(f"# {headline(result, result.name)}")
    if "route" in proposal.promises and "route" not in given.promises:
        print("# Your solution prints no text for a maze with no route, so the assignment promises a route.")
    if proposal.run:
        print("# Every submission is started by that run line. Delete it to let the language decide.")

"""`mazekit run`."""

from __future__ import annotations

import os
import textwrap
from collections import Counter
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mazekit._util.files import check_target
from mazekit._util.text import printable
from mazekit.cli import FAILURE, SUCCESS, options, report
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
from mazekit.drawing import DRAWINGS, draw
from mazekit.errors import MazeError
from mazekit.model.moves import Diagonal
from mazekit.runner.assignment import Assignment
from mazekit.runner.hunt import LARGEST
from mazekit.runner.hunt.constraints import PROMISES
from mazekit.runner.program import debug_command, split
from mazekit.runner.result import Run
from mazekit.runner.running import run

if TYPE_CHECKING:
    from mazekit.runner.hunt.hunting import Hunt

MAX_DRAWN = 3  # failures; the rest get a line each, as they are seldom another bug
FIGURES = "score", "window_score", "turns", "distance"  # a micromouse's columns
ANIMATIONS = ".gif", ".html"


@options.subcommand("run")
@click.argument("mazes", metavar="MAZE...", type=options.FILE, nargs=-1, required=True)
@options.output("a .csv table; one run as .gif, .html, .png, .svg or .pdf; or the maze that a hunt finds")
@options.as_json
@options.force
@click.option("--watch", "watching", is_flag=True, help="Replay the route on one maze.")
@options.speed
@shortest_option
@diagonal_option
@protocol_option
@workers_option
@options.heading("Hunting for a bug")
@click.option(
    "--hunt", "hunting", is_flag=True, help="Find the smallest maze on which it fails, and save it."
)
@options.choice("--promise", "promises", among=list(PROMISES), multiple=True, help="Hunt only in mazes with")
@click.option(
    "--largest", type=click.IntRange(1), default=LARGEST, metavar="N", help="The most rows of a corridor."
)
@click.option("--seed", type=int, default=0, metavar="N", help="Hunt among other mazes.")
@program_options
@answer_options
@limit_options
@reading_options()
def command(
    mazes: tuple[str, ...],
    output: str | None,
    as_json: bool,
    force: bool,
    watching: bool,
    speed: float | None,
    shortest: bool,
    diagonal: Diagonal,
    protocol: str | None,
    workers: int | None,
    hunting: bool,
    promises: tuple[str, ...],
    largest: int,
    seed: int,
    started: ProgramOptions,
    answers: AnswerOptions,
    limited: LimitOptions,
    reading: Reading,
) -> int:
    """Run a program on mazes, and judge what it prints.

    A MAZE is a file or a folder. The program gets it in place of {}, and on standard input. No shell is
    involved. The status is 0 if every run passes, 1 if not, and 2 if a hunt cannot judge the program.

    \b
    Examples:
      mazekit run mazes --program "./solver {}"
      mazekit run mazes --assignment assignment.toml
      mazekit run maze.txt --program "java Solver" --type "{}"
      mazekit run maze.txt --program "python solver.py {}" --hunt
      mazekit run mazes --program "python mouse.py" --protocol mms
    """
    if protocol and (hunting or started.typed):
        raise click.UsageError("a micromouse is given no file, so leave out --hunt and --type")
    if promises and not hunting:
        raise click.UsageError("--promise narrows a hunt: add --hunt")
    assignment = answers.assignment(shortest=shortest, diagonal=diagonal, promises=promises, **started.keys)
    check_not_program(output, assignment)
    heading = ["maze", "outcome", "reason", "seconds", *(FIGURES if protocol else ()), "stderr"]
    options.check_outputs(force, output, heading=heading, anything=hunting)
    read, limits = maze_reader(reading, assignment), limited.limits(assignment)
    if hunting:
        from mazekit.cli.batch import progress
        from mazekit.runner.hunt.hunting import hunt

        with progress(None, "Mazes tried") as advance:
            result = hunt(
                mazes,
                assignment=assignment,
                largest=largest,
                seed=seed,
                limits=limits,
                workers=workers,
                read=read,
                each=lambda _: advance(1),
            )
        runs = report_hunt(result, mazes[0], assignment, output, as_json)
    else:
        check_output(output, watching, several=len(mazes) > 1 or Path(mazes[0]).is_dir())
        runs = run(
            mazes,
            assignment=assignment,
            protocol=protocol,
            limits=limits,
            workers=workers,
            read=read,
            each=ResultPrinter(as_json),
        )
        if not as_json:
            conclude(runs)
        if output:
            save(runs, output, speed)
    if watching and runs:
        from mazekit.viewers import watch

        watch(runs[0].trace(), speed)
    return SUCCESS if all(runs) else FAILURE


def check_not_program(output: str | None, assignment: Assignment) -> None:
    if output and assignment.run:
        check_target(output, *map(Path, filter(os.path.isfile, split(assignment.run))))


class ResultPrinter:
    """Prints each result as it comes."""

    def __init__(self, as_json: bool) -> None:
        self.as_json, self.failures = as_json, 0

    def __call__(self, result: Run) -> None:
        if self.as_json:
            report.print_json(result.summary())
            return
        print(headline(result, result.name), flush=True)
        if not result:
            self.failures += 1
            if self.failures <= MAX_DRAWN:
                explain(result)


def headline(result: Run, name: str) -> str:
    return printable(f"{name}: {result.outcome}: {result.reason}.")


def explain(result: Run) -> None:
    """The maze with the fault drawn in, and the program's last words."""
    if report.fits(result.maze):
        print(report.picture(result.scene()))
    else:
        print("The maze cannot be shown here: run on it alone, with -o fault.png.\n")
    streams = {"standard error": result.stderr}
    if result.outcome in ("unreadable", "timed-out"):
        streams = {"its output": result.stdout} | streams
    for name, text in streams.items():
        if text:
            print(f"The end of {name}:\n{textwrap.indent(printable(text), '  ')}\n")


def conclude(runs: list[Run]) -> None:
    if len(runs) > 1:
        outcomes = Counter(result.outcome for result in runs)
        others = [f"{number} {outcome}" for outcome, number in outcomes.items() if outcome != "passed"]
        print(", ".join([f"{outcomes['passed']} of {len(runs)} passed", *others]) + ".")
        if scores := [result.figures["score"] for result in runs if result.figures]:
            print(f"The mean score is {sum(scores) / len(scores):.1f}.")
    if advice := next((result.advice for result in runs if result.advice and not result.figures), ""):
        print(f"{advice.capitalize()}.")


def check_output(output: str | None, watching: bool, several: bool) -> None:
    suffix = Path(output).suffix.lower() if output else ".csv"
    if suffix not in (".csv", *ANIMATIONS, *DRAWINGS):
        raise MazeError(
            f"cannot write {output}: end its name in {', '.join(('.csv', *ANIMATIONS, *DRAWINGS))}"
        )
    if several and (watching or suffix != ".csv"):
        raise click.UsageError("only one run can be watched or drawn: name one maze, or write a .csv")


def save(runs: list[Run], output: str, speed: float | None) -> None:
    from mazekit._util.tables import write_csv
    from mazekit.viewers import record

    suffix = Path(output).suffix.lower()
    if suffix == ".csv":
        inputs = [file for result in runs for file in result.maze.files]
        write_csv([result.summary() for result in runs], output, inputs)
    elif suffix in ANIMATIONS:
        record(runs[0].trace(), output, speed)
    else:
        draw(runs[0].scene(), output)


def report_hunt(
    result: Hunt, maze: str, assignment: Assignment, output: str | None, as_json: bool
) -> list[Run]:
    """Save the failing maze, and tell of it. Gives the failure, if there is one."""
    failure, counts = result.run, {"skipped": result.skipped}
    if failure is None:
        if as_json:
            summary = {
                "maze": maze,
                "outcome": "passed",
                "reason": result.reason,
                "seconds": round(result.seconds, 4),
            }
            report.print_json(
                summary
                | counts
                | {"overflow": None if result.overflow is None else result.overflow.maze.shape}
            )
        else:
            print(printable(f"{maze}: passed: {result.reason}."))
        return []
    output = output or unused_name(Path(failure.name).suffix or ".txt")
    result.save(output)
    if as_json:
        own = {"own": None if result.own is None else result.own.name}
        report.print_json(failure.summary() | {"maze": output, "shape": failure.maze.shape} | counts | own)
    else:
        describe(result, failure, output, assignment)
    return [failure]


def describe(result: Hunt, failure: Run, output: str, assignment: Assignment) -> None:
    if result.own is not None:
        print(f"It fails on your own maze. {headline(result.own, result.own.name)}")
    print(headline(failure, output))
    explain(failure)
    rows, cols = failure.maze.shape
    print(printable(f"The smallest failing maze found is {rows} x {cols}, and is saved as {output}."))
    if result.skipped:
        print(f"Mazes that were skipped, as the answer could not be judged: {result.skipped}.")
    for promise, breach in result.unlike.items():
        print(f"Unlike yours, it {breach}. If the course rules that out, add --promise {promise}.")
    words = split(assignment.run) if assignment.run else []
    debug = debug_command(output, words, assignment.stdin, assignment.maze_file)
    print(printable(f"To watch its search, run: {debug}"))
    conclude([failure])


def unused_name(suffix: str) -> str:
    names = (f"failing{suffix}" if number == 1 else f"failing-{number}{suffix}" for number in count(1))
    return next(name for name in names if not Path(name).exists())

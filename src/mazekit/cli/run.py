"""`mazekit run`."""

from __future__ import annotations

import os
import textwrap
from collections import Counter
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mazekit._util.files import check_target
from mazekit._util.text import printable
from mazekit.cli import FAILURE, SUCCESS, options, report
from mazekit.cli.options.answers import Spelling, spelling_options
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.cli.options.running import Running, running_options
from mazekit.errors import MazeError
from mazekit.marking.house_rules import LARGEST, PROMISES
from mazekit.marking.program import split
from mazekit.marking.runner import PROTOCOLS, Run, run

if TYPE_CHECKING:
    from mazekit.marking.hunting import Hunt

MOST_DRAWN = 3  # failures; the rest get a line each, as they are seldom another bug
FILMS, DRAWINGS = (".gif", ".html"), (".png", ".svg", ".pdf", ".txt")


@options.subcommand("run")
@click.argument("mazes", metavar="MAZE...", type=options.FILE, nargs=-1, required=True)
@click.option("--program", required=True, metavar="CMD", help="The command; {} is the maze's file.")
@click.option("--type", "typed", metavar="LINE", multiple=True, help="Type this line to it; {} is the file.")
@click.option(
    "--hunt", "hunting", is_flag=True, help="Find the smallest maze on which it fails, and save it."
)
@options.choice("--promise", "promises", among=list(PROMISES), multiple=True, help="Hunt only in mazes with")
@click.option(
    "--largest",
    type=click.IntRange(1),
    default=LARGEST,
    metavar="N",
    help="The most rows of a hunt's corridor.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Hunt among other mazes.")
@options.choice("--protocol", among=PROTOCOLS, help="Talk to the program as this simulator does")
@click.option("--watch", "watching", is_flag=True, help="Replay the route on one maze.")
@options.speed
@running_options
@spelling_options
@options.as_json
@options.output("a .csv table; one run as .gif, .html, .png, .svg or .pdf; or the maze that a hunt finds")
@options.force
@reading_options()
def command(
    mazes: tuple[str, ...],
    program: str,
    typed: tuple[str, ...],
    hunting: bool,
    promises: tuple[str, ...],
    largest: int,
    seed: int,
    protocol: str | None,
    watching: bool,
    speed: float | None,
    running: Running,
    spelling: Spelling,
    as_json: bool,
    output: str | None,
    force: bool,
    reading: Reading,
) -> int:
    """Run a program on mazes, and judge what it prints.

    A MAZE is a file or a folder. Without {} in the command, the maze goes to standard input. No shell is
    involved. The status is 0 if every run passes, and 1 if not.

    \b
    Examples:
      mazekit run mazes --program "./solver {}"
      mazekit run maze.txt --program "java Solver" --type "{}"
      mazekit run maze.txt --program "python solver.py {}" --hunt
      mazekit run mazes --program "python mouse.py" --protocol mms
    """
    if protocol and (hunting or typed):
        raise click.UsageError("a micromouse is given no file, so leave out --hunt and --type")
    if promises and not hunting:
        raise click.UsageError("--promise narrows a hunt: add --hunt")
    if output:
        check_target(output, *map(Path, filter(os.path.isfile, split(program))))
    options.spare(force, output, anything=hunting)
    keywords = running.keywords(spelling, reading)
    keywords["typed"] = typed
    if hunting:
        runs = hunt_down(
            mazes, program, output, as_json, promises=promises, largest=largest, seed=seed, **keywords
        )
    else:
        check_output(output, watching, several=len(mazes) > 1 or Path(mazes[0]).is_dir())
        teller = Teller(as_json)
        runs = run(mazes, program, protocol=protocol, each=teller.tell, **keywords)
        if not as_json:
            conclude(runs, may_type=not (typed or protocol))
        if output:
            save(runs, output, speed)
    if watching and runs:
        from mazekit.viewers import watch

        watch(runs[0].trace(), speed)
    return SUCCESS if all(runs) else FAILURE


class Teller:
    """Prints each result as it comes."""

    def __init__(self, as_json: bool) -> None:
        self.as_json, self.failures = as_json, 0

    def tell(self, result: Run) -> None:
        if self.as_json:
            report.print_json(result.summary())
            return
        print(headline(result, result.name), flush=True)
        if not result:
            self.failures += 1
            if self.failures <= MOST_DRAWN:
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
    if result.outcome == "unreadable":
        streams = {"its output": result.stdout} | streams
    for name, text in streams.items():
        if text:
            print(f"The end of {name}:\n{textwrap.indent(printable(text), '  ')}\n")


def conclude(runs: list[Run], may_type: bool) -> None:
    if len(runs) > 1:
        outcomes = Counter(result.outcome for result in runs)
        others = [f"{number} {outcome}" for outcome, number in outcomes.items() if outcome != "passed"]
        print(", ".join([f"{outcomes['passed']} of {len(runs)} passed", *others]) + ".")
        if scores := [result.figures["score"] for result in runs if result.figures]:
            print(f"The mean score is {sum(scores) / len(scores):.1f}.")
    if may_type and any(result.prompted for result in runs if not result):
        print("If it asks for the maze's file, add --type '{}'.")


def check_output(output: str | None, watching: bool, several: bool) -> None:
    suffix = Path(output).suffix.lower() if output else ".csv"
    if suffix not in (".csv", *FILMS, *DRAWINGS):
        raise MazeError(f"cannot write {output}: end its name in {', '.join(('.csv', *FILMS, *DRAWINGS))}")
    if several and (watching or suffix != ".csv"):
        raise click.UsageError("only one run can be watched or drawn: name one maze, or write a .csv")


def save(runs: list[Run], output: str, speed: float | None) -> None:
    from mazekit._util.tables import write_csv
    from mazekit.drawing import draw
    from mazekit.viewers import record

    suffix = Path(output).suffix.lower()
    if suffix == ".csv":
        inputs = [file for result in runs for file in result.maze.files]
        write_csv([result.summary() for result in runs], output, inputs)
    elif suffix in FILMS:
        record(runs[0].trace(), output, speed)
    else:
        draw(runs[0].scene(), output)


def hunt_down(
    mazes: tuple[str, ...], program: str, output: str | None, as_json: bool, **keywords: Any
) -> list[Run]:
    """Hunt, save the maze and tell of it. Gives the failure, if there is one."""
    from mazekit.cli.batch import progress
    from mazekit.marking.hunting import hunt

    with progress(None, "Mazes tried") as advance:
        found = hunt(mazes, program, each=lambda _: advance(1), **keywords)
    failure = found.run
    if failure is None:
        if as_json:
            seconds = round(found.seconds, 4)
            report.print_json(
                {"maze": mazes[0], "outcome": "passed", "reason": found.reason, "seconds": seconds}
            )
        else:
            print(printable(f"{mazes[0]}: passed: {found.reason}."))
        return []
    output = output or unused_name(Path(failure.name).suffix or ".txt")
    found.save(output)
    if as_json:
        report.print_json(failure.summary() | {"maze": output, "shape": failure.maze.shape})
    else:
        describe(found, failure, output)
        conclude([failure], may_type=not keywords["typed"])
    return [failure]


def describe(found: Hunt, failure: Run, output: str) -> None:
    print(headline(failure, output))
    explain(failure)
    rows, cols = failure.maze.shape
    print(printable(f"The smallest failing maze found is {rows} x {cols}, and is saved as {output}."))
    for promise, breach in found.unlike.items():
        print(f"Unlike yours, it {breach}. If the course rules that out, add --promise {promise}.")


def unused_name(suffix: str) -> str:
    names = (f"failing{suffix}" if number == 1 else f"failing-{number}{suffix}" for number in count(1))
    return next(name for name in names if not Path(name).exists())

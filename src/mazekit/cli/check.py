"""`mazekit check`."""

import sys
from pathlib import Path

import click

from mazekit._util import tables
from mazekit._util.text import printable
from mazekit.cli import BAD_INPUT, FAILURE, SUCCESS, complain, options, report
from mazekit.cli.options.answers import Spelling, spelling_options
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.cli.options.searching import diagonal_option
from mazekit.marking.judge import Judge
from mazekit.marking.saved import Grade, check_class, judge_file
from mazekit.marking.verdict import Verdict
from mazekit.model.moves import Diagonal

STATUSES = {"passed": SUCCESS, "wrong": FAILURE, "unreadable": BAD_INPUT}


@options.subcommand("check")
@click.argument("file", type=options.FILE)
@click.argument("routes", metavar="[ROUTE]...", type=options.FILE, nargs=-1)
@click.option("--shortest", is_flag=True, help="Accept only a cheapest route.")
@spelling_options
@diagonal_option
@options.as_json
@options.output("the marks as .csv")
@options.force
@reading_options()
def command(
    file: str,
    routes: tuple[str, ...],
    shortest: bool,
    spelling: Spelling,
    diagonal: Diagonal,
    as_json: bool,
    output: str | None,
    force: bool,
    reading: Reading,
) -> int:
    """Judge routes that other programs printed.

    A ROUTE is a file, or -, with directions, positions, the maze with the route drawn in, or "no path".
    With two folders, each ANSWERS/<student>/<maze name> is judged against its maze.
    The status is 0 if all pass, 1 if one is wrong, and 2 if one cannot be understood.

    \b
    Examples:
      ./my_solver maze.txt | mazekit check maze.txt -
      mazekit check maze.txt answers/* --shortest -o marks.csv
      mazekit check mazes answers -o marks.csv
    """

    def judge_of(maze: Path | str) -> Judge:
        return spelling.judge(reading.load(str(maze)), shortest, diagonal)

    options.spare(force, output)
    if Path(file).is_dir():
        if len(routes) != 1 or not Path(routes[0]).is_dir():
            raise click.UsageError("with a folder of mazes, give one that holds a folder for each student")
        grades = check_class(file, routes[0], judge_of)
        rows = [score(grade) | marks(grade) for grade in grades]
        inputs = [*Path(file).iterdir(), *Path(routes[0]).glob("*/*")]
        status = SUCCESS if all(all(grade.verdicts.values()) for grade in grades) else FAILURE
        if not as_json:
            report.print_table([score(grade) | {"first fault": first_fault(grade)} for grade in grades])
    else:
        judge = judge_of(file)
        answers = judged(judge, file, routes)
        rows = [row(name, verdict) for name, verdict in answers]
        inputs = [*judge.maze.files, *map(Path, routes)]
        status = max(STATUSES[verdict.outcome] for _, verdict in answers)
        if not as_json:
            explain(judge, answers)
    if as_json:
        for each in rows:
            report.print_json(each)
    if output:
        tables.write_csv(rows, output, inputs)
    return status


def judged(judge: Judge, file: str, routes: tuple[str, ...]) -> list[tuple[str, Verdict]]:
    """The routes that were named, else the one in the maze's own file, else standard input."""
    source = judge.maze.source
    if not routes and source and source.route:
        return [(file, judge(source.route))]
    names = routes or ("-",)
    if "-" in names and (file == "-" or (not routes and sys.stdin.isatty())):
        raise click.UsageError("name a file that holds the route")
    return [(name, judge_file(judge, name)) for name in names]


def explain(judge: Judge, answers: list[tuple[str, Verdict]]) -> None:
    if len(answers) > 1:
        rows = [row(name, verdict) for name, verdict in answers]
        columns = "route", "outcome", "moves", "shortest", "reason"
        report.print_table([{key: each[key] for key in columns} for each in rows])
        return
    name, verdict = answers[0]
    if verdict.outcome == "unreadable":
        complain(f"{report.name(name)}: {verdict.reason}")
        return
    if verdict.spot and report.fits(judge.maze):
        print(report.picture(verdict.scene(judge.maze))[1:])
    print(f"{report.name(name)}: {'accepted' if verdict.ok else 'rejected'}: {printable(verdict.reason)}.")


def row(name: str, verdict: Verdict) -> tables.Row:
    keys = "ok", "reason", "moves", "shortest", "outcome"
    return {"route": name} | {key: getattr(verdict, key) for key in keys}


def score(grade: Grade) -> tables.Row:
    return {"student": grade.student, "passed": grade.passed, "of": len(grade.verdicts)}


def marks(grade: Grade) -> tables.Row:
    prefixes = {"wrong": "", "unreadable": "unreadable: "}
    return {
        maze: "ok" if each else prefixes[each.outcome] + each.reason for maze, each in grade.verdicts.items()
    }


def first_fault(grade: Grade) -> str:
    return next((f"{maze}: {mark}" for maze, mark in marks(grade).items() if mark != "ok"), "")

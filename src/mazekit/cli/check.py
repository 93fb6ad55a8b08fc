"""`mazekit check`."""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from mazekit._util import tables
from mazekit._util.text import printable
from mazekit.cli import BAD_INPUT, FAILURE, SUCCESS, options, print_error, report
from mazekit.cli.options.answers import AnswerOptions, answer_options, maze_reader, shortest_option
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.cli.options.searching import diagonal_option
from mazekit.judge import Judge
from mazekit.judge.verdict import Verdict
from mazekit.model.maze import Maze
from mazekit.model.moves import Diagonal
from mazekit.runner.assignment import Assignment
from mazekit.runner.checking import check_class, judge_file

COLUMNS = "route", "ok", "reason", "moves", "shortest", "outcome"
STATUSES = {"passed": SUCCESS, "wrong": FAILURE, "unreadable": BAD_INPUT}


@options.subcommand("check")
@click.argument("file", type=options.FILE)
@click.argument("routes", metavar="[ROUTE]...", type=options.FILE, nargs=-1)
@options.output("the marks as .csv")
@options.as_json
@options.force
@shortest_option
@diagonal_option
@answer_options
@reading_options()
def command(
    file: str,
    routes: tuple[str, ...],
    shortest: bool,
    answers: AnswerOptions,
    diagonal: Diagonal,
    as_json: bool,
    output: str | None,
    force: bool,
    reading: Reading,
) -> int:
    """Judge routes that other programs printed.

    A ROUTE is a file, or -, with directions, positions, the maze with the route drawn in, or "no path".
    With two folders, each ANSWERS/<student>/<maze name> is judged against its maze.
    The status is 0 if all pass, 1 if one is wrong, and 2 if one cannot be judged.

    \b
    Examples:
      ./my_solver maze.txt | mazekit check maze.txt -
      mazekit check maze.txt answers/* --shortest -o marks.csv
      mazekit check mazes answers --assignment assignment.toml -o marks.csv
    """
    assignment = answers.assignment(shortest=shortest, diagonal=diagonal)
    read = maze_reader(reading, assignment, ends=True)
    if Path(file).is_dir():
        if len(routes) != 1 or not Path(routes[0]).is_dir():
            raise click.UsageError("with a folder of mazes, give one that holds a folder for each student")
        return grade_class(Path(file), Path(routes[0]), assignment, read, as_json, output, force)
    options.check_outputs(force, output, heading=COLUMNS)
    judge = Judge(read(file), assignment)
    verdicts = judged(judge, file, routes)
    rows = [row(name, verdict) for name, verdict in verdicts]
    if as_json:
        for each in rows:
            report.print_json(each)
    else:
        explain(judge, verdicts)
    if output:
        tables.write_csv(rows, output, [*judge.maze.files, *map(Path, routes)])
    return max(STATUSES[verdict.outcome] for _, verdict in verdicts)


def grade_class(
    mazes: Path,
    answers: Path,
    assignment: Assignment,
    read: Callable[[str], Maze],
    as_json: bool,
    output: str | None,
    force: bool,
) -> int:
    from mazekit._util.edits import record_checksums
    from mazekit.cli.grades import print_grades, status_of
    from mazekit.runner.cases import maze_files
    from mazekit.runner.report import SCORE_COLUMNS

    options.check_outputs(force, output, heading=[*SCORE_COLUMNS, *(file.name for file in maze_files(mazes))])
    reports = check_class(mazes, answers, assignment=assignment, read=read)
    rows = [each.score() | each.marks() for each in reports]
    if as_json:
        for each in rows:
            report.print_json(each)
    else:
        print_grades(reports)
    if output:
        tables.write_csv(rows, output, [*mazes.iterdir(), *answers.glob("*/*")])
        record_checksums([Path(output)])
    return status_of(reports)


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
        print_error(f"{report.name(name)}: {verdict.reason}")
        return
    if (verdict.spot or len(verdict.missed)) and report.fits(judge.maze):
        print(report.picture(verdict.scene(judge.maze))[1:])
    print(f"{report.name(name)}: {verdict.outcome}: {printable(verdict.reason)}.")


def row(name: str, verdict: Verdict) -> tables.Row:
    values = name, verdict.ok, verdict.reason, verdict.moves, verdict.shortest, verdict.outcome
    return dict(zip(COLUMNS, values, strict=True))

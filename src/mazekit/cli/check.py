"""`mazekit check`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from mazekit.cli import BAD_INPUT, FAILURE, SUCCESS, batch, options, printable, report
from mazekit.drawing.scene import Scene
from mazekit.drawing.theme import State
from mazekit.errors import MazeError
from mazekit.formats.reading import opened, text_of
from mazekit.marking.judge import Judge, Verdict


@click.command("check")
@click.argument("file", type=options.FILE)
@click.argument("routes", metavar="[ROUTE]...", type=options.FILE, nargs=-1)
@click.option("--shortest", is_flag=True, help="Accept only a cheapest route.")
@options.spelling
@options.diagonal
@options.as_json
@options.output("the marks as .csv")
@options.reading()
def command(
    file: str,
    routes: tuple[str, ...],
    shortest: bool,
    spelling: options.Spelling,
    diagonal: bool,
    as_json: bool,
    output: str | None,
    reading: options.Reading,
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

    def judge_of(maze: str) -> Judge:
        return spelling.judge(reading.load(maze), shortest, diagonal)

    inputs = [Path(file), *map(Path, routes)]
    if Path(file).is_dir():
        if len(routes) != 1 or not Path(routes[0]).is_dir():
            raise click.UsageError(
                "with a folder of mazes, give one folder that holds a folder for each student"
            )
        judges = {maze: judge_of(str(maze)) for maze in listing(Path(file)) if maze.is_file()}
        rows = list(mark_class(judges, Path(routes[0])))
        if not (judges and rows):
            raise MazeError(
                f"{routes[0] if judges else file} is empty: it should hold {'a folder for each student' if judges else 'the mazes'}"
            )
        inputs = [*judges, *Path(routes[0]).glob("*/*")]
        status = SUCCESS if all(row["passed"] == row["of"] for row in rows) else FAILURE
    else:
        judge = judge_of(file)
        inputs += judge.maze.files
        if not routes and not (judge.maze.source and judge.maze.source.route) and file == "-":
            raise click.UsageError("standard input holds the maze, so name a file that holds the route")
        if len(routes) < 2:
            name = routes[0] if routes else file if judge.maze.source and judge.maze.source.route else "-"
            verdict = judged(judge, name) if routes or name == "-" else judge(judge.maze.source.route)  # type: ignore[union-attr]
            rows, status = [row_of(name, verdict)], SUCCESS if verdict.ok else FAILURE
            if not (as_json or output):
                explain(judge, name, verdict)
                return status
        else:
            marks = [attempt(judge, route) for route in routes]
            rows = [row_of(route, verdict) for route, (verdict, _) in zip(routes, marks, strict=True)]
            status = max(status for _, status in marks)
    if output:
        batch.write_csv(rows, output, inputs)
    if as_json:
        for row in rows:
            batch.print_json(row)
    elif Path(file).is_dir():
        batch.print_table([summary(row) for row in rows])
    else:
        batch.print_table(
            [{key: row[key] for key in ("route", "ok", "moves", "shortest", "reason")} for row in rows]
        )
    return status


def judged(judge: Judge, route: str) -> Verdict:
    _ = judge.best  # so that a fault of the maze is not blamed on the route
    with opened(route) as (file, _):
        return judge(text_of(file))


def attempt(judge: Judge, route: str) -> tuple[Verdict, int]:
    """One answer of many, which must not stop the rest."""
    unread = Verdict(False, "", shortest=judge.best.moves)
    try:
        verdict = judged(judge, route)
    except MazeError as error:
        return replace(unread, reason=f"unreadable: {str(error).removeprefix(f'{route}: ')}"), BAD_INPUT
    return verdict, SUCCESS if verdict.ok else FAILURE


def row_of(route: str, verdict: Verdict) -> batch.Row:
    return {
        "route": route,
        "ok": verdict.ok,
        "reason": verdict.reason,
        "moves": verdict.moves,
        "shortest": verdict.shortest,
    }


def explain(judge: Judge, route: str, verdict: Verdict) -> None:
    maze = judge.maze
    if verdict.spot and report.fits(maze):
        scene = Scene(maze, verdict.path)
        scene.states[verdict.cell(maze)] = State.FAULT
        print(report.picture(scene)[1:])
    print(f"{report.name(route)}: {'accepted' if verdict.ok else 'rejected'}: {printable(verdict.reason)}.")


def listing(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def mark_class(judges: dict[Path, Judge], answers: Path) -> Iterator[batch.Row]:
    """A row for each student: the score, then what became of each maze."""
    for student in filter(Path.is_dir, listing(answers)):
        files = listing(student)
        # An answer may have another extension than its maze, or a further one.
        by_name = {path.stem: path for path in files} | {path.name: path for path in files}
        marks = {}
        for maze, judge in judges.items():
            answer = by_name.get(maze.name) or by_name.get(maze.stem)
            verdict = attempt(judge, str(answer))[0] if answer else Verdict(False, "missing")
            marks[maze.name] = "ok" if verdict.ok else verdict.reason
        yield {"student": student.name, "passed": list(marks.values()).count("ok"), "of": len(marks), **marks}


def summary(row: batch.Row) -> batch.Row:
    score, marks = dict(list(row.items())[:3]), list(row.items())[3:]
    return score | {"first fault": next((f"{maze}: {mark}" for maze, mark in marks if mark != "ok"), "")}

"""`mazekit solve`."""

from collections.abc import Sequence
from functools import partial
from typing import TypeGuard

import click

from mazekit._util.parallel import Workers
from mazekit._util.tables import Row
from mazekit._util.text import count
from mazekit.cli import BAD_INPUT, FAILURE, SUCCESS, batch, explain, options, report
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.cli.options.searching import Search, loaded, search_options
from mazekit.drawing import draw, scene_of
from mazekit.drawing.scene import Scene
from mazekit.errors import MazeError
from mazekit.formats import route_table
from mazekit.model.maze import Maze
from mazekit.model.solution import Solution
from mazekit.search.results import as_row
from mazekit.search.solve import solve

WRONG_SCENARIOS_SHOWN = 20  # a screenful


@options.subcommand("solve")
@click.argument("files", metavar="[FILE]...", type=options.FILE, nargs=-1)
@search_options("all")
@options.counts
@options.as_json
@options.output("the solved maze as .png, .svg, .pdf or .txt, or the route as .csv")
@options.force
@options.window
@click.option(
    "--scenarios", type=options.FILE, metavar="FILE", help="Run a MovingAI .scen file, and compare costs."
)
@reading_options()
@batch.worker_options
def command(
    files: tuple[str, ...],
    search: Search,
    counts: bool,
    as_json: bool,
    output: str | None,
    force: bool,
    window: bool,
    scenarios: str | None,
    reading: Reading,
    workers: Workers,
) -> int:
    """Find a route, and report on it.

    The status is 0 if solved, 1 with no route, and 2 for bad input.

    \b
    Examples:
      mazekit solve sample:mouse
      mazekit solve sample:textbook --algorithm dfs --order WNES
      mazekit solve maze.jpg -o solved.png
      mazekit solve map.yaml --start 0,0m --goal 4,2.5m --radius 0.22m -o route.csv
    """
    files = files or (options.named_or_asked(None),)
    table = "--scenarios" if scenarios else "--algorithm all" if search.algorithm == "all" else None
    if table and (output or window or counts):
        raise click.UsageError(f"{table} gives figures alone: leave out -o, --window and --counts")
    if len(files) > 1:
        if table or output or window:
            raise click.UsageError(f"{table or '-o or --window'} takes one maze: name just one")
        return solve_files(files, search, counts, as_json, reading, workers)
    if workers.cluster:
        raise click.UsageError("--cluster shares out several mazes: for one, leave it out")

    (file,) = files
    if scenarios:
        return run_scenarios(reading.load(file, ends=False), scenarios, search, as_json)
    options.check_outputs(force or (is_table(output) and route_table.is_replaceable(output)), output)
    maze, search = loaded(file, reading, search)
    if table:
        return compare_all(file, maze, search, as_json)
    return solve_one(file, maze, search, counts, as_json, output, window)


def is_table(output: str | None) -> TypeGuard[str]:
    return output is not None and output.lower().endswith(".csv")


def solved(maze: Maze, search: Search, counts: bool, drawn: bool = False) -> Solution:
    """A named algorithm leaves a trace if it is to be drawn, so that its dead ends show."""
    algorithm = search.chosen(maze, counts=counts)
    if counts and algorithm == "auto":
        raise MazeError("auto may skip cells, so it has no counts: choose dfs, or another named algorithm")
    return solve(maze, algorithm, trace=drawn and algorithm != "auto", **search.keywords(maze))


def solve_one(
    file: str, maze: Maze, search: Search, counts: bool, as_json: bool, output: str | None, window: bool
) -> int:
    elsewhere = bool(output) or window
    printed = report.fits(maze) and not (as_json or elsewhere)
    solution = solved(maze, search, counts, drawn=printed or elsewhere)
    if is_table(output):
        route_table.write(solution, output)
    elif output:
        draw(scene_of(solution, counts), output)
    if window:
        from mazekit.viewers import reveal

        reveal(solution, counts)
    if as_json:
        report.print_json({"file": file, **as_row(solution)})
    else:
        print(report.heading(maze, file))
        if printed and solution.trace:  # the classic programs show the maze before they solve it
            print(report.picture(Scene(maze)), end="")
        if printed:
            print(report.picture(scene_of(solution, counts)))
        print(report.figures(solution, listed=printed and solution.trace is not None))
        if not (printed or elsewhere):
            print(report.unprinted(maze))
    return SUCCESS if solution.solved else FAILURE


def solve_files(
    files: Sequence[str], search: Search, counts: bool, as_json: bool, reading: Reading, workers: Workers
) -> int:
    status, work = SUCCESS, partial(summarise, search=search, counts=counts)
    for file, outcome in batch.each_file(work, files, reading, workers, ends=True):
        if isinstance(outcome, MazeError):
            status = BAD_INPUT
            if as_json:
                report.print_json({"file": file, "error": explain(outcome)})
            continue
        row, words = outcome
        status = max(status, SUCCESS if row["solved"] else FAILURE)
        if as_json:
            report.print_json({"file": file, **row})
        else:
            print(f"{report.name(file)}: {words}\n")
    return status


def summarise(maze: Maze, search: Search, counts: bool) -> tuple[Row, str]:
    """The result as data and in words: all that a worker sends back."""
    solution = solved(maze, search, counts)
    return as_row(solution), f"{report.heading(maze)}\n{report.figures(solution, listed=False)}"


def compare_all(file: str, maze: Maze, search: Search, as_json: bool) -> int:
    from mazekit.search.compare import compare

    found = compare(maze, **search.keywords(maze))
    if as_json:
        for solution in found.solutions.values():
            report.print_json({"file": file, **as_row(solution)})
    else:
        print(report.heading(maze, file), end="\n\n")
        report.print_table(found.rows())
        if found.refusals:
            print("", *map(explain, found.refusals.values()), sep="\n")
    return SUCCESS if any(solution.solved for solution in found.solutions.values()) else FAILURE


def run_scenarios(maze: Maze, path: str, search: Search, as_json: bool) -> int:
    from mazekit.formats.movingai import read_scenarios
    from mazekit.scenarios import run

    if search.algorithm not in (None, "auto") or search.keywords(maze) not in ({}, {"diagonal": True}):
        raise click.UsageError(
            "--scenarios compares shortest eight-way routes: leave out the other search options"
        )
    maze, scenarios = read_scenarios(path, maze)
    with batch.progress(len(scenarios), "Queries") as advance:
        rows, preparing, querying = run(maze, scenarios, advance)
    wrong = [row for row in rows if not row["ok"]]
    if as_json:
        for row in rows:
            report.print_json(row)
    else:
        report.print_table(wrong[:WRONG_SCENARIOS_SHOWN])
        print(f"{len(rows) - len(wrong):,} of {count(len(rows), 'scenario')} have the published cost.")
        print(f"Preparing took {1e3 * preparing:.0f} ms, and a query {1e6 * querying:.0f} microseconds.")
    return FAILURE if wrong else SUCCESS

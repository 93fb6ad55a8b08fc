"""`mazekit watch`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import click

from mazekit._util.tables import Row
from mazekit._util.text import printable
from mazekit.cli import FAILURE, SUCCESS, options, report
from mazekit.cli.options.answers import AnswerOptions, answer_options
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.cli.options.searching import Search, loaded, search_options
from mazekit.drawing.text import elsewhere
from mazekit.errors import MazeError
from mazekit.model.cells import unit_name
from mazekit.model.solution import Solution
from mazekit.model.trace import SPEEDS, Trace
from mazekit.search.solve import solve
from mazekit.viewers import is_live, record, watch
from mazekit.viewers.stack import with_stack


@options.subcommand("watch")
@options.file
@options.speed
@options.counts
@click.option("--stack", is_flag=True, help="Show the call stack of the depth-first search.")
@options.window
@options.output("the animation as a .gif, or an .html page")
@options.force
@click.option("--route", type=options.FILE, metavar="ROUTE", help="Replay this answer, up to its fault.")
@answer_options
@search_options(several=True)
@reading_options()
def command(
    file: str | None,
    speed: float | None,
    counts: bool,
    stack: bool,
    window: bool,
    output: str | None,
    force: bool,
    route: str | None,
    answers: AnswerOptions,
    search: Search,
    reading: Reading,
) -> int:
    """Animate a search, or up to four side by side.

    The default is depth-first.

    \b
    Examples:
      mazekit watch sample:mouse
      mazekit watch sample:textbook --stack
      mazekit watch sample:dollar --counts --speed fast
      mazekit watch sample:sized -a bfs,dfs,astar -o race.html
    """
    options.check_outputs(force, output)
    file = options.named_or_asked(file)
    maze, search = loaded(file, reading, search)
    heading = report.heading(maze, file)
    if route:
        from mazekit.judge import Judge
        from mazekit.runner.checking import judge_file

        verdict = judge_file(Judge(maze, answers.assignment(diagonal=search.diagonal)), route)
        if verdict.outcome == "unreadable":
            raise MazeError(f"{route}: {verdict.reason}")
        shown, ok = {printable(route): verdict.trace(maze)}, verdict.ok
    else:
        if maze.source and maze.source.format == "picture" and unit_name(maze) == "pixel":
            from mazekit.formats.picture_rooms import playable

            # The goals are in pixels, so they must be on the maze when it becomes rooms or cells.
            maze, search = playable(maze.with_ends(goal=search.aims or None)), replace(search, aims=())
            heading += f"\nIt is searched as {maze.layout}."
        names: Sequence[Any] = search.algorithms or ["dfs" if stack else search.chosen(maze, animated=True)]
        solutions = [solve(maze, name, trace=True, **search.keywords(maze)) for name in names]
        shown = {each.algorithm: each.trace for each in solutions if each.trace is not None}
        ok = any(solution.solved for solution in solutions)
    shown = with_stack(shown) if stack else shown
    print(heading, end="\n" if output else "\n\n", flush=True)
    animate(shown, speed, counts, window, output)
    if not output:
        print()
    if route:
        print(printable(f"{route}: {verdict.reason}"))
    elif len(solutions) > 1:
        report.print_table([_summary(solution) for solution in solutions])
    else:
        print(report.figures(solutions[0], listed=report.fits(maze)))
    return SUCCESS if ok else FAILURE


def animate(
    shown: Trace | dict[str, Trace], speed: float | None, counts: bool, window: bool, output: str | None
) -> None:
    """Write an animation, or show it wherever it can be seen."""
    maze = shown.maze if isinstance(shown, Trace) else next(iter(shown.values())).maze
    live = is_live() and speed != SPEEDS["off"] and maze.layout.on_grid
    if output:
        record(shown, output, speed, counts)
    if window or (not output and (live or report.fits(maze))):
        watch(shown, speed, counts, window)
    elif not output and maze.layout.on_grid:
        print("The maze is too large to print: watch it on a terminal, or with -o out.gif or --window.")
    elif not output:
        print(elsewhere(maze, "out.html"))


def _summary(solution: Solution) -> Row:
    from mazekit.drawing.replay import clock

    assert solution.trace is not None
    return {
        "algorithm": solution.algorithm,
        "result": solution.status,
        "moves": solution.moves,
        "cost": solution.cost and f"{solution.cost:.10g}",
        "expanded": len(clock(solution.trace)) - 1,
        "visited": solution.visited,
    }

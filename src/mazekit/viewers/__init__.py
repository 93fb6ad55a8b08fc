"""One `Player`, and the terminal, window, GIF and HTML page that it drives."""

from __future__ import annotations

import io
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from mazekit._util.files import StrPath, write_result
from mazekit.errors import MazeError, Suggestion
from mazekit.model.maze import Maze
from mazekit.model.solution import Solution
from mazekit.model.trace import SPEEDS, Trace
from mazekit.viewers.player import Player, Presentation
from mazekit.viewers.stack import with_stack

Searches: TypeAlias = Maze | Solution | Trace | Sequence[Solution] | Mapping[str, Solution | Trace]


def watch(
    search: Searches,
    speed: float | None = None,
    counts: bool = False,
    window: bool = False,
    stack: bool = False,
) -> None:
    """Animate a search in the terminal or in a window. A pipe gets only the last frame.

    Parameters
    ----------
    search : Maze, Solution or Trace, or a list or a dict of up to four
        A maze is searched first, and a solution needs `trace=True`. Several run side by side.
    speed : float, optional
        Steps a second. The default is 15, or more if the search would then last over a minute.
    counts : bool
        Whether each cell shows how often it has been entered.
    window : bool
        Whether to use a window, which needs pygame-ce.
    stack : bool
        Whether to show the call stack of a depth-first search beside the maze.

    Raises
    ------
    MazeError
        If a solution has no trace, or the maze has a layout that only a window can show.

    Examples
    --------
    >>> from mazekit import parse, solve
    >>> watch(solve(parse("S..\\n##E"), "bfs", trace=True))
    S**
    ##E
    """
    traces = _traces(search)
    player = Player(with_stack(traces) if stack else traces, speed, counts)
    if window or (is_live() and speed != SPEEDS["off"]):
        present(player, window)
    else:
        from mazekit.viewers.terminal import print_whole

        _check_text(player)
        player.seek(player.stop)
        print_whole(player)


def reveal(solution: Solution, counts: bool = False) -> None:
    """Show the maze in a window, and a moment later the result."""
    no_steps = np.empty(0, np.uint8), np.empty(0, np.int32)
    trace = solution.trace or Trace(solution.maze, *no_steps, solution.path, solution.status)
    watch(trace, SPEEDS["off"], counts, window=True)


def is_live() -> bool:
    """Whether output goes to a terminal."""
    return sys.stdout.isatty()


def present(presentation: Presentation, window: bool) -> None:
    """Run a presentation in a window or in the terminal, until it is over."""
    if window:
        from mazekit.viewers.window import run
    else:
        from mazekit.viewers.terminal import run

        _check_text(presentation)
    run(presentation)


def recording_format(path: StrPath) -> str:
    """The suffix of a file that `record` can write."""
    if (suffix := Path(path).suffix.lower()) not in (".gif", ".html"):
        raise MazeError(f"cannot record {path}: end its name in .gif or .html")
    return suffix


def record(search: Searches, path: StrPath, speed: float | None = None, counts: bool = False) -> None:
    """Write what `watch` would show as a .gif, or as an .html page with its own player."""
    if recording_format(path) == ".gif":
        from mazekit.viewers.gif import write
    else:
        from mazekit.viewers.webpage import write
    traces, file = _traces(search), io.BytesIO()
    write(traces, file, speed, counts)
    write_result(path, file.getvalue(), *(source for trace in traces.values() for source in trace.maze.files))


def embed(trace: Trace) -> str:
    """The page in a frame of its own, for a notebook."""
    from mazekit.viewers import webpage

    return webpage.embed(_traces(trace))


def _traces(search: Searches) -> dict[str, Trace]:
    """The traces to show, by name."""
    if isinstance(search, Maze):
        from mazekit.search.solve import solve

        search = solve(search, "dfs" if search.cost_table.by_cell is None else "astar", trace=True)
    if not isinstance(search, Mapping):
        named: dict[str, Any] = {}
        for each in search if isinstance(search, list | tuple) else [search]:
            name = each.algorithm if isinstance(each, Solution | Trace) else ""
            named[f"{name or 'search'} {len(named) + 1}" if name in named else name] = each
        search = named
    return {name: _trace(each) for name, each in search.items()}


def _trace(search: object) -> Trace:
    if isinstance(search, Trace):
        return search
    if not isinstance(search, Solution):
        raise MazeError(f"a Maze, a Solution or a Trace can be watched, and not {type(search).__name__}")
    if search.trace is None:
        raise MazeError("this solution has no trace to watch: solve with trace=True")
    return search.trace


def _check_text(presentation: Presentation) -> None:
    for pane in presentation.panes:
        if not pane.scene.maze.layout.on_grid:
            raise MazeError(f"a terminal cannot show {pane.scene.maze.layout}", Suggestion(window=True))

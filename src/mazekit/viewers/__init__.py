"""One `Player`, and the terminal, window, GIF and HTML page that it drives."""

from __future__ import annotations

import io
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from mazekit._util.files import StrPath, write_result
from mazekit.errors import MazeError, Suggestion
from mazekit.model.maze import Maze
from mazekit.model.solution import Solution
from mazekit.model.trace import SPEEDS, Trace
from mazekit.viewers.player import Player, Show
from mazekit.viewers.stack import with_stack

Searches: TypeAlias = Maze | Solution | Trace | Sequence[Solution] | Mapping[str, Solution | Trace]

RECORDERS = {".gif": "gif", ".html": "webpage"}  # each a module with a `write`


def watch(
    search: Searches,
    speed: float | None = None,
    counts: bool = False,
    window: bool = False,
    stack: bool = False,
) -> None:
    """Animate a search in the terminal or a window, at `speed` steps a second. A pipe gets its end.

    A maze is searched first. Up to four searches, in a list or by name, run side by side.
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


def present(show: Show, window: bool) -> None:
    if not window:
        _check_text(show)
    import_module(f"mazekit.viewers.{'window' if window else 'terminal'}").run(show)


def record(search: Searches, path: StrPath, speed: float | None = None, counts: bool = False) -> None:
    """Write what `watch` would show as a .gif, or as an .html page with its own player."""
    suffix = Path(path).suffix.lower()
    if suffix not in RECORDERS:
        raise MazeError(f"cannot record {path}: end its name in {' or '.join(RECORDERS)}")
    traces, file = _traces(search), io.BytesIO()
    import_module(f"mazekit.viewers.{RECORDERS[suffix]}").write(traces, file, speed, counts)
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


def _check_text(show: Show) -> None:
    for pane in show.panes:
        if not pane.scene.maze.layout.on_grid:
            raise MazeError(f"a terminal cannot show {pane.scene.maze.layout}", Suggestion(window=True))

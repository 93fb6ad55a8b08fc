"""The player as one HTML file, which needs nothing beside it and nothing from the network."""

import base64
import html
import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import BinaryIO

from mazekit._util.text import printable
from mazekit.errors import MazeError
from mazekit.model.maze import Maze
from mazekit.model.trace import Trace
from mazekit.viewers.recording import playback
from mazekit.viewers.wire import pack

WEB = Path(__file__).with_name("web")
MAX_BLOCKS = 40_000_000  # the page holds every cell, and a browser's tab has its limits
MAX_ROOMS = 250_000  # of other layouts, where each also needs its outline


def page(
    traces: Mapping[str, Trace], speed: float | None = None, counts: bool = False, title: str = ""
) -> str:
    """A page that plays these traces of one maze. Its title is by default the name of the maze's file."""
    for trace in traces.values():
        check_fit(trace.maze, MAX_BLOCKS, "a page", "record it as a .gif")
    data, maze = playback(traces, speed, counts), next(iter(traces.values())).maze
    searches = ", ".join(recording["name"] for recording in data["recordings"])
    name = title or (maze.files[0].name if maze.files else "A maze")
    return Template(_text("page.html")).substitute(
        title=html.escape(printable(f"{name}: {searches}")),
        subtitle=html.escape(str(maze.layout)),
        styles=_text("theme.css") + _text("player.css"),
        modules=json.dumps(
            {"imports": {path.name: _inlined(path.name) for path in sorted(WEB.glob("*.js"))}}
        ),
        playback=base64.b64encode(zlib.compress(pack(data), 3)).decode(),
    )


def write(
    traces: Mapping[str, Trace], file: BinaryIO, speed: float | None = None, counts: bool = False
) -> None:
    file.write(page(traces, speed, counts).encode())


def embed(traces: Mapping[str, Trace], title: str = "") -> str:
    """The page in a frame of its own, for a notebook or another page."""
    source, label = html.escape(page(traces, title=title)), html.escape(printable(title or "A maze search"))
    style = "width: 100%; height: 640px; border: 0; border-radius: 14px"
    return f'<iframe title="{label}" sandbox="allow-scripts" style="{style}" srcdoc="{source}"></iframe>'


def check_fit(maze: Maze, max_blocks: int, place: str, suggestion: str) -> None:
    """Refuse a maze that is too large for a browser."""
    if maze.layout.on_grid and maze.walls.size > max_blocks:
        limit = f"{max_blocks:,} cells, or a quarter as many square rooms"
    elif not maze.layout.on_grid and maze.layout.span - 1 > MAX_ROOMS:
        limit = f"{MAX_ROOMS:,} rooms of this kind"
    else:
        return
    raise MazeError(f"a maze of {maze.layout} is too large for {place}, which holds {limit}: {suggestion}")


def _text(name: str) -> str:
    return (WEB / name).read_text("utf-8")


def _inlined(name: str) -> str:
    """A module as an address that holds it. There "./" means nothing, so imports go by the page's map."""
    source = _text(name).replace('from "./', 'from "')
    return "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()

"""What the page can ask for. A job takes all that it needs in its message, and keeps nothing."""

from __future__ import annotations

import io
import json
import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from mazekit._util.checksum import with_checksum
from mazekit._util.text import count
from mazekit.drawing import render
from mazekit.drawing.scene import Scene
from mazekit.errors import MazeError
from mazekit.formats.catalogue import FORMATS, WRITABLE
from mazekit.formats.writing import encode
from mazekit.generation.ends import ENDS
from mazekit.generation.masks import FIGURES
from mazekit.generation.recipe import GENERATORS
from mazekit.layouts.tilings import TILINGS
from mazekit.model.cells import unit_name
from mazekit.model.maze import Maze
from mazekit.model.trace import Trace
from mazekit.search.named import NAMED
from mazekit.search.solve import solve
from mazekit.studio import editing, limits, making, opening, photographs
from mazekit.studio.messages import Edit, MazeForm, Options, Origin, Searches, Uploads, Words, arguments
from mazekit.studio.playing import course
from mazekit.studio.snapshot import Snapshot
from mazekit.viewers import board, film, gif, webpage
from mazekit.viewers.board import Plain
from mazekit.viewers.player import MOST_LANES
from mazekit.viewers.wire import pack

FAULT = "That is a fault in mazekit: please report it"


def run(job: str, message: bytes) -> tuple[bool, bytes]:
    """Whether the job was done; and its packed answer, or else its refusal as JSON."""
    try:
        return True, pack(JOBS[job](**arguments(JOBS[job], message)))
    except MazeError as error:
        refusal = opening.refusal(error)
    except MemoryError:
        refusal = {"cause": "This computer ran out of memory. Try a smaller maze."}
    except Exception as error:
        refusal = {"cause": f"{FAULT} ({type(error).__name__}: {error})."}
    return False, json.dumps(refusal).encode()


def menu() -> Plain:
    offers = {
        "searches": [
            {"name": name, "title": title, "about": about} for name, (title, about) in film.SEARCHES.items()
        ],
        "layouts": list(TILINGS),
        "generators": GENERATORS,
        "ends": list(ENDS),
        "masks": list(FIGURES),
        "papers": making.PAPERS,
        "formats": [{"name": name, "suffix": FORMATS[name].suffix} for name in WRITABLE],
        "limits": {"bytes": limits.MOST_BYTES, "cells": limits.MOST_CELLS, "searches": MOST_LANES},
    }
    samples = [
        {"name": name, "about": about} | solved(Snapshot(maze)) for name, about, maze in making.samples()
    ]
    return {"menu": offers, "samples": samples}


def solved(snapshot: Snapshot, diagonal: bool = False, before: Maze | None = None) -> Plain:
    """A maze as the page shows it, with its shortest route. The page has the board of `before` already."""
    maze = photographs.on_photo(snapshot)
    line, figures, result = None, [], "No goal yet" if maze.start else "No start yet"
    if maze.start and maze.goals:
        solution = solve(maze, diagonal=diagonal)
        line, result = board.route(maze, solution.path), "No way through"
        if solution.solved and snapshot.photo:
            result = "Solved"  # moves between patches of a photo would mean nothing to anyone
        elif solution.solved:
            result = count(len(solution.path) - 1, "move")
            turns = max(len(solution.waypoints) - 2, 0)
            cost = [] if solution.cost == solution.moves else [("Cost", solution.cost)]
            figures = [*cost, ("Turns", turns), (f"Open {unit_name(maze)}s", maze.open)]
    return {
        "maze": snapshot.to_bytes(),
        "board": board.editable(Scene(maze), before) | ({"words": "A photo"} if snapshot.photo else {}),
        "route": line,
        "result": result,
        "figures": figures,
        "pace": 0.5 if maze.layout.has_doors else 1,
        "stairs": maze.layout.floors > 1,
        "formats": [name for name in WRITABLE if snapshot.photo or _may_hold(name, maze)],
        "diagonals": not (maze.layout.has_doors or snapshot.photo),
    }


def opened(maze: Maze) -> Plain:
    snapshot = photographs.snapshot_of(maze)
    return solved(snapshot) | {
        "reading": opening.reading_of(maze),
        "photo": photographs.photo_of(maze, snapshot),
    }


def edit(maze: bytes, edit: Edit, diagonal: bool = False, origin: Origin | None = None) -> Plain:
    """`origin` has the files and options of a photo whose end is being moved."""
    before = Snapshot.from_bytes(maze)
    after = editing.edit(before, **edit)
    only_ends_moved = after.photo and after is not before and not after.retouched
    if origin and only_ends_moved and after.maze.start and after.maze.goals:
        after = photographs.look_again(after, origin["files"], origin["options"])
    return solved(after, diagonal, before.maze)


def open_files(files: Uploads, options: Options) -> Plain:
    return opened(opening.read_upload(files, options))


def show(maze: bytes, diagonal: bool = False) -> Plain:
    return solved(Snapshot.from_bytes(maze), diagonal)


def make(recipe: MazeForm) -> Plain:
    return solved(Snapshot(making.from_recipe(recipe)))


def play(maze: bytes) -> Plain:
    return course(_with_ends(maze))


def watch(maze: bytes, searches: Searches, diagonal: bool, counts: bool) -> Plain:
    return film.showing(traces(maze, searches, diagonal), None, counts)


def traces(maze: bytes, searches: Searches, diagonal: bool) -> dict[str, Trace]:
    """A search that cannot honour costs or diagonals runs without them, which is worth seeing too."""
    searched = _with_ends(maze)
    found: dict[str, Trace] = {}
    for name in searches:
        if name not in NAMED:
            raise MazeError(f"there is no search {name!r}: choose from {', '.join(NAMED)}")
        honours = NAMED[name].honours
        seen = searched if "costs" in honours else searched.with_costs(None)
        trace = solve(seen, name, diagonal=diagonal and "diagonal" in honours, trace=True).trace
        assert trace is not None
        found[name] = replace(trace, maze=searched)
    return found


def picture(
    maze: bytes,
    suffix: Literal[".png", ".svg", ".pdf", ".txt"],
    route: bool,
    diagonal: bool = False,
    photo: bytes | None = None,
) -> Plain:
    drawn = photographs.on_photo(Snapshot.from_bytes(maze), photo)
    subject = solve(drawn, diagonal=diagonal) if route and drawn.start and drawn.goals else drawn
    return {"data": with_checksum(render(subject, suffix), suffix)}


def animation(
    maze: bytes, suffix: Literal[".gif", ".html"], searches: Searches, title: Words, diagonal: bool = False
) -> Plain:
    found, file = traces(maze, searches, diagonal), io.BytesIO()
    if suffix == ".gif":
        gif.write(found, file)
    else:
        file.write(webpage.page(found, title=title).encode())
    return {"data": with_checksum(file.getvalue(), suffix)}


def maze_file(maze: bytes, format: str) -> Plain:
    """Notes tell what the format leaves out."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        data = encode(photographs.walkable(Snapshot.from_bytes(maze)), format)
    return {"data": data, "notes": [opening.sentence(str(warning.message)) for warning in caught or []]}


def _may_hold(format: str, maze: Maze) -> bool:
    plain = maze.layout.on_grid and maze.cost_table.by_cell is None
    return format == "json" or (plain and (maze.layout.has_doors or not FORMATS[format].thin))


def _with_ends(maze: bytes) -> Maze:
    found = photographs.walkable(Snapshot.from_bytes(maze))
    if not (found.start and found.goals):
        raise MazeError("this maze needs a start and a goal first")
    return found


JOBS: dict[str, Callable[..., Any]] = {
    "menu": menu,
    "open": open_files,
    "show": show,
    "edit": edit,
    "watch": watch,
    "play": play,
    "make": make,
    "page": making.book_page,
    "book": making.book,
    "picture": picture,
    "animation": animation,
    "file": maze_file,
}

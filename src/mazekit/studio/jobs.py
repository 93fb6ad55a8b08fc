"""What the page can ask for. A job takes all that it needs in its message, and keeps nothing."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from msgspec import Meta

from mazekit._util.text import count
from mazekit.books import COVER_COLOURS, PICTURES, THEMES
from mazekit.drawing.scene import Scene
from mazekit.errors import MazeError
from mazekit.formats.catalogue import FORMATS, WRITABLE
from mazekit.generation.ends import ENDS
from mazekit.generation.masks import FIGURES
from mazekit.generation.recipe import GENERATORS
from mazekit.layouts.tilings import TILINGS
from mazekit.model.cells import unit_name
from mazekit.model.maze import Maze
from mazekit.search.solve import solve
from mazekit.studio import downloads, editing, limits, making, photos, playing, rereading, uploads, watching
from mazekit.studio.document import Document, upgrade
from mazekit.studio.error_messages import refusal
from mazekit.studio.messages import MazeForm, Options, Reading, Stroke, Uploads, arguments
from mazekit.studio.samples import samples
from mazekit.viewers import board, recording
from mazekit.viewers.player import MAX_SEARCHES
from mazekit.viewers.wire import pack

FAULT = "That is a fault in mazekit: please report it"


def run(job: str, message: bytes) -> tuple[bool, bytes]:
    """Whether the job was done; and its packed answer, or else its refusal as JSON."""
    try:
        return True, pack(JOBS[job](**arguments(JOBS[job], message)))
    except MazeError as error:
        refused = refusal(error)
    except MemoryError:
        refused = {"cause": "This computer ran out of memory. Try a smaller maze."}
    except Exception as error:
        refused = {"cause": f"{FAULT} ({type(error).__name__}: {error})."}
    return False, json.dumps(refused).encode()


@cache
def menu() -> dict[str, Any]:
    choices = {
        "searches": [
            {"name": name, "title": title, "about": about}
            for name, (title, about) in recording.SEARCHES.items()
        ],
        "layouts": list(TILINGS),
        "generators": GENERATORS,
        "ends": list(ENDS),
        "masks": list(FIGURES),
        "papers": making.PAPERS,
        "themes": [(name, f"{theme.start} and {theme.goal}") for name, theme in THEMES.items()],
        "pictures": list(PICTURES),
        "colours": list(COVER_COLOURS),
        "formats": [{"name": name, "suffix": FORMATS[name].suffix} for name in WRITABLE],
        "limits": {
            "bytes": limits.MAX_BYTES,
            "cells": limits.MAX_CELLS,
            "searches": MAX_SEARCHES,
            "side": limits.MAX_SIDE,
            "across": limits.MAX_ACROSS,
            "inBook": limits.MAX_IN_BOOK,
            "text": limits.MAX_TEXT,
        },
    }
    shown = [{"name": name, "about": about} | view(Document(maze)) for name, about, maze in samples()]
    return {"menu": choices, "samples": shown}


def view(document: Document, before: Maze | None = None) -> dict[str, Any]:
    """All that the page shows of a document. The page has the board of `before` already."""
    maze = photos.on_photo(document)
    line, figures, result = None, [], "No goal yet" if maze.start else "No start yet"
    if maze.start and maze.goals:
        solution = solve(maze, diagonal=document.diagonal)
        line, result = board.route(maze, solution.path), "No way through"
        if solution.solved and document.patch:
            result = "Solved"  # moves between patches of a photo would mean nothing to anyone
        elif solution.solved:
            result = count(len(solution.path) - 1, "move")
            turns = max(len(solution.waypoints) - 2, 0)
            cost = [] if solution.cost == solution.moves else [("Cost", solution.cost)]
            figures = [*cost, ("Turns", turns), (f"Open {unit_name(maze)}s", maze.open)]
    return {
        "document": document.to_bytes(),
        "board": board.editable(Scene(maze), before) | ({"words": "A photo"} if document.patch else {}),
        "route": line,
        "result": result,
        "figures": figures,
        "pace": 0.5 if maze.thin else 1,
        "stairs": maze.layout.floors > 1 and maze.thin,
        "formats": downloads.formats_for(document),
        "diagonal": document.diagonal if document.allows_diagonals else None,
        "onPhoto": bool(document.patch),
        "options": document.options,
        "reading": uploads.current_reading(document),
    }


def open_files(files: Uploads, options: Options) -> dict[str, Any]:
    maze = uploads.read_upload(files, options)
    document = uploads.document_of(maze, options)
    return view(document) | {"photo": photos.photo_of(maze, document)}


def reread(document: bytes, files: Uploads, options: Options) -> dict[str, Any]:
    new, photo, notes = rereading.read_again(Document.from_bytes(document), files, options)
    return view(new) | {"photo": photo, "notes": notes}


def edit(document: bytes, stroke: Stroke, files: Uploads | None = None) -> dict[str, Any]:
    """`files` are those of a photo whose end is being moved. One that was drawn on is not read again."""
    before = Document.from_bytes(document)
    after = editing.edit(before, stroke)
    if files and after.patch and after.maze.start and after.maze.goals and not len(after.edits.walls):
        return view(rereading.with_tested_ends(after, files))
    return view(after, before.maze)


def show(document: bytes) -> dict[str, Any]:
    return view(Document.from_bytes(document))


def allow_diagonals(document: bytes, diagonal: bool) -> dict[str, Any]:
    opened = Document.from_bytes(document)
    if not opened.allows_diagonals:
        raise MazeError("diagonal steps need a flat grid of square cells")
    return view(replace(opened, diagonal=diagonal))


def upgrade_history(
    history: Annotated[list[bytes], Meta(min_length=1)],
    options: Options,
    reading: Reading | None,
    diagonal: bool,
) -> dict[str, Any]:
    return {"history": upgrade(history, options, reading, diagonal)}


def make(recipe: MazeForm, widen: bool = False) -> dict[str, Any]:
    """With `widen`, the maze grows until a word that is its shape can be read."""
    rows, cols = making.size_for_word(recipe)
    small = (rows, cols) != (recipe["rows"], recipe["cols"])
    if widen:
        recipe = recipe | {"rows": rows, "cols": cols}
    notes = [f"To be read, that word needs {rows} rows and {cols} columns."] if small and not widen else []
    return view(Document(making.maze_from(recipe))) | {
        "size": (recipe["rows"], recipe["cols"]),
        "notes": notes,
    }


JOBS: dict[str, Callable[..., Any]] = {
    "menu": menu,
    "open": open_files,
    "reread": reread,
    "upgrade": upgrade_history,
    "show": show,
    "edit": edit,
    "diagonal": allow_diagonals,
    "watch": watching.watch,
    "play": playing.play,
    "make": make,
    "page": making.book_page,
    "book": making.book_file,
    "picture": downloads.picture,
    "animation": downloads.animation,
    "file": downloads.maze_file,
}

"""From uploaded bytes to a document, with an account of how they were read."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.reading import read_bytes
from mazekit.model.cells import extent
from mazekit.studio.document import Document
from mazekit.studio.error_messages import offers, sentence
from mazekit.studio.limits import MAX_BYTES, MAX_PIXELS, checked
from mazekit.studio.photos import in_patches, patch_size

if TYPE_CHECKING:
    from mazekit.model.maze import Maze
    from mazekit.studio.messages import Options, Reading, Uploads

MAX_SYMBOLS = 12  # that are offered as wall


def read_upload(files: Uploads, options: Options) -> Maze:
    """The first file holds the maze. The others are there to be named by it."""
    if sum(len(file["data"]) for file in files) > MAX_BYTES:
        raise MazeError(f"the studio takes files of up to {MAX_BYTES:,} bytes: use the mazekit command")
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    beside = {file["name"]: file["data"] for file in files[1:]}
    return read_bytes(files[0]["data"], **given, beside=beside, max_cells=MAX_PIXELS)


def document_of(maze: Maze, options: Options) -> Document:
    """The document of a maze that was just read."""
    patch = patch_size(maze)
    document = in_patches(maze, patch) if patch else Document(checked(maze))
    return replace(document, options=options, reading=_reading_of(maze, patch))


def current_reading(document: Document) -> Reading | None:
    """How the file was read, less what the user's own ends have made untrue."""
    reading, edits, maze = document.reading, document.edits, document.maze
    if not reading:
        return None
    chosen = {"Start": edits.start, "Goal": edits.goal}
    facts = [(name, "your choice" if chosen.get(name) else value) for name, value in reading["facts"]]
    settled = maze.start and maze.goals and (edits.start or edits.goal)
    notes = [note for note in reading["notes"] if not (settled and note in reading.get("end_notes", []))]
    return reading | {"facts": facts, "notes": notes}


def _reading_of(maze: Maze, patch: int) -> Reading | None:
    source = maze.source
    if not source:
        return None
    ends = zip(("Start", "Goal"), (maze.start, maze.goals), source.origins, strict=True)
    facts = [
        ("Format", source.format),
        ("Size", extent(maze)),
        ("Wall", source.wall),
        *((name, _origin(origin) if found else "not found") for name, found, origin in ends),
    ]
    doubts = list(filter(None, [source.detection.doubt if source.detection else source.doubt]))
    candidates = source.detection.candidates if source.detection and patch else ()
    # A symbol that stands alone is a marker, and between two symbols the other reading is the only choice.
    seen = np.unique([] if source.symbols is None else source.symbols, return_counts=True)
    symbols = [code for code, times in zip(*seen, strict=True) if code and times > 1]
    return {
        "facts": facts,
        "notes": [sentence(note) for note in dict.fromkeys([*doubts, *source.notes])],
        "end_notes": [sentence(note) for note in (*doubts, *source.end_notes)],
        "others": offers([*source.others, Suggestion(rooms=True)] if patch else source.others),
        "symbols": list(map(chr, symbols)) if 2 < len(symbols) <= MAX_SYMBOLS else [],
        "candidates": [(col // patch + 0.5, row // patch + 0.5, kind) for (row, col), kind in candidates],
    }


def _origin(words: str) -> str:
    return "your choice" if not words or words.startswith("--") else f"from {words}"

"""From uploaded bytes to a maze, and an account of how they were read."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.reading import read_bytes
from mazekit.model.cells import unit_name
from mazekit.model.maze import Maze
from mazekit.studio.limits import MOST_BYTES, MOST_PIXELS
from mazekit.studio.messages import Options, Uploads

if TYPE_CHECKING:
    from mazekit.viewers.board import Plain

OPTIONS = set(Options.__annotations__)
MOST_SYMBOLS = 12  # that are offered as wall
LABELS = {
    "wall": "Wall is “{}”",
    "format": "Read it as {}",
    "page": "Open number {}",
    "rooms": "Read it as rooms",
}


def read_upload(files: Uploads, options: Options) -> Maze:
    """The first file holds the maze. The others are there to be named by it."""
    if sum(len(file["data"]) for file in files) > MOST_BYTES:
        raise MazeError(f"the studio takes files of up to {MOST_BYTES:,} bytes: use the mazekit command")
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    beside = {file["name"]: file["data"] for file in files[1:]}
    return read_bytes(files[0]["data"], **given, beside=beside, max_cells=MOST_PIXELS)


def reading_of(maze: Maze) -> Plain:
    source = maze.source
    if not source:
        return {"facts": [("Size", str(maze.layout))], "notes": [], "others": [], "symbols": []}
    ends = zip(("Start", "Goal"), (maze.start, maze.goals), source.origins, strict=True)
    facts = [
        ("Format", source.format),
        (
            "Size",
            f"{maze.shape[0]} x {maze.shape[1]} pixels" if unit_name(maze) == "pixel" else str(maze.layout),
        ),
        ("Wall", source.wall),
        *((name, _origin(origin) if found else "not found") for name, found, origin in ends),
    ]
    doubt = [source.detection.doubt] if source.detection and source.detection.doubt else []
    as_rooms = [Suggestion(rooms=True)] if source.detection and unit_name(maze) == "pixel" else []
    # A symbol that stands alone is a marker, and between two symbols the other reading is the only choice.
    seen = np.unique([] if source.symbols is None else source.symbols, return_counts=True)
    symbols = [code for code, times in zip(*seen, strict=True) if code and times > 1]
    return {
        "facts": facts,
        "notes": [sentence(note) for note in (*doubt, *source.notes)],
        "others": _offers((*source.others, *as_rooms)),
        "symbols": list(map(chr, symbols)) if 2 < len(symbols) <= MOST_SYMBOLS else [],
    }


def _origin(words: str) -> str:
    return "your choice" if words in ("", "--start", "--goal") else f"from {words}"


def refusal(error: MazeError) -> Plain:
    """An error's suggestions become buttons, where the command would spell them as options."""
    cause = sentence(error.cause)
    return {
        "cause": cause,
        "line": error.line,
        "column": error.column,
        "suggestions": _offers(error.suggestions),
    }


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:].rstrip(".") + "."


def _offers(suggestions: tuple[Suggestion, ...]) -> list[Plain]:
    """Each as a button, or as a field for a page's number. Ends to be chosen are clicked on the bare maze."""
    offers: list[Plain] = []
    for suggestion in suggestions:
        unchosen = [name for name, value in suggestion.arguments.items() if value is ...]
        if unchosen == ["page"]:
            offers.append({"words": f"Page {suggestion.when}".strip(), "options": {}, "asks": "page"})
        elif unchosen and set(unchosen) <= {"start", "goal"}:
            offers.append({"words": "Let me click the ends", "options": {"ends": False}})
        elif not unchosen and set(suggestion.arguments) <= OPTIONS:
            options = {
                name: None if value is False else value for name, value in suggestion.arguments.items()
            }
            offers.append({"words": _label(suggestion), "options": options})
    return offers


def _label(suggestion: Suggestion) -> str:
    """What a suggestion's button says."""
    name, value = next(iter(suggestion.arguments.items()))
    if suggestion.when.startswith("for "):
        return suggestion.when.replace("for", "Open" if name == "page" else "Use", 1)
    if suggestion.when.startswith("if it is "):
        return suggestion.when.replace("if it", "It", 1)
    if value is False:
        return "Read it the usual way"
    if value == " ":
        return "The spaces are wall"
    return LABELS.get(name, name.capitalize() + " at {}").format(value)

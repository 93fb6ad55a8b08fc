"""A document as a picture, an animation or a maze file. Each comes with notes on what it leaves out."""

from __future__ import annotations

import io
import warnings
from typing import Any, Literal

from mazekit._util.checksum import with_checksum
from mazekit.books.paper import trim_size
from mazekit.drawing import render, scene_of
from mazekit.drawing.pdf import pdf
from mazekit.formats.catalogue import FORMATS, WRITABLE
from mazekit.formats.writing import encode
from mazekit.search.solve import solve
from mazekit.studio.document import Document
from mazekit.studio.error_messages import sentence
from mazekit.studio.messages import Searches, Words
from mazekit.studio.photos import on_photo, walkable
from mazekit.studio.watching import ignored_rules, traces
from mazekit.viewers import gif, recording, webpage


def picture(
    document: bytes,
    suffix: Literal[".png", ".svg", ".pdf", ".txt"],
    route: bool,
    paper: Words = "a4",
    photo: bytes | None = None,
) -> dict[str, Any]:
    opened = Document.from_bytes(document)
    maze = on_photo(opened, photo) if suffix in (".png", ".pdf") else walkable(opened)
    scene = scene_of(solve(maze, diagonal=opened.diagonal) if route and maze.start and maze.goals else maze)
    data = pdf(scene, trim_size(paper)) if suffix == ".pdf" else render(scene, suffix)
    return {"data": with_checksum(data, suffix), "notes": []}


def animation(
    document: bytes, suffix: Literal[".gif", ".html"], searches: Searches, title: Words
) -> dict[str, Any]:
    opened, file = Document.from_bytes(document), io.BytesIO()
    found = traces(opened, searches)
    if suffix == ".gif":
        gif.write(found, file)
    else:
        file.write(webpage.page(found, title=title).encode())
    ignored = {recording.SEARCHES[name][0]: ignored_rules(opened, name) for name in found}
    notes = [f"{search} ignores {rules}." for search, rules in ignored.items() if rules]
    return {"data": with_checksum(file.getvalue(), suffix), "notes": notes}


def maze_file(document: bytes, format: Words) -> dict[str, Any]:
    opened = Document.from_bytes(document)
    maze = walkable(opened)
    with warnings.catch_warnings(record=True, action="always") as caught:
        data = encode(maze, format)
    notes = [sentence(str(warning.message)) for warning in caught or []]
    if opened.patch:
        notes.append(f"It holds the photo's maze as {maze.layout}, as Watch and Play do.")
    if opened.diagonal:
        notes.append(
            "A maze file cannot say that diagonal steps are allowed: allow them again when you open it."
        )
    return {"data": data, "notes": notes}


def formats_for(document: Document) -> list[str]:
    """The formats that may be able to hold a document's maze."""
    layout = document.maze.layout
    if not layout.on_grid or document.maze.cost_table.by_cell is not None:
        return ["json"]
    return [name for name in WRITABLE if layout.thin or document.patch or not FORMATS[name].thin]

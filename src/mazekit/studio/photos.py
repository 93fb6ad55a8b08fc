"""A photo's maze, which the studio keeps in coarse patches, apart from the picture that lies under it."""

from __future__ import annotations

import io
from typing import Any

import numpy as np
from PIL import Image

from mazekit.errors import MazeError
from mazekit.formats.picture_rooms import playable
from mazekit.model.maze import Maze
from mazekit.model.source import Source
from mazekit.studio.document import Document
from mazekit.studio.limits import MAX_PIXELS, checked
from mazekit.vision.stroke_width import measure_widths

PHOTO_SIDE = 2400  # pixels, at which a photo is kept
WIDE_CORRIDOR = 4  # pixels: from here on, nobody means a pixel as one step


def patch_size(maze: Maze) -> int:
    """How many pixels across each cell of a picture's document is; or 0 if its pixels are its cells."""
    source = maze.source
    if not (source and source.picture and source.format == "picture"):
        return 0
    if source.detection:
        return source.detection.step
    widths = measure_widths(maze.walls)
    return int(bool(widths and widths.corridor >= WIDE_CORRIDOR))


def in_patches(maze: Maze, patch: int) -> Document:
    """The document of a maze in pixels, with one cell for each square of `patch` pixels a side."""
    ends = np.array([maze.start, *maze.goals] if maze.start else maze.goals, int).reshape(-1, 2) // patch
    walls = maze.walls[::patch, ::patch].copy()
    walls[tuple(ends.T)] = False
    start, goals = (ends[0], ends[1:]) if maze.start else (None, ends)
    margin = maze.source.margin if maze.source else None
    return Document(
        checked(Maze(walls, start, goals)),
        patch=patch,
        coarse=Document(playable(maze)).to_bytes() if maze.start and maze.goals else b"",
        margin=b"" if margin is None else np.packbits(margin[::patch, ::patch]).tobytes(),
    )


def photo_of(maze: Maze, document: Document) -> bytes | None:
    """The original as a JPEG, with a whole number of pixels to each of the document's patches."""
    if not (document.patch and maze.source and maze.source.picture):
        return None
    (rows, cols), patch = document.maze.shape, document.patch
    picture = Image.new("RGB", (cols * patch, rows * patch), "white")
    picture.paste(maze.source.picture)
    zoom = min(patch, max(PHOTO_SIDE // max(rows, cols), 1))
    picture.resize((cols * zoom, rows * zoom), reducing_gap=2).save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()


def on_photo(document: Document, photo: bytes | None = None) -> Maze:
    """A document's maze. One from a photo counts in pixels again: those of `photo`, or one to a patch."""
    maze = document.maze
    if not document.patch:
        return maze
    rows, cols = maze.shape
    picture = _decode(photo) if photo else Image.fromarray(~maze.walls)
    zoom = max(min(picture.width // cols, picture.height // rows), 1)

    def enlarged(layer: Any) -> Any:
        return layer.repeat(zoom, 0).repeat(zoom, 1)

    start = maze.start and np.array(maze.start) * zoom + zoom // 2
    goals = np.array(maze.goals, int).reshape(-1, 2) * zoom + zoom // 2
    margin = np.unpackbits(np.frombuffer(document.margin or b"\0", np.uint8), count=rows * cols).view(bool)
    picture = picture.resize((cols * zoom, rows * zoom))  # a later reading may have had other patches
    source = Source("picture", "dark pixels", picture=picture, margin=enlarged(margin.reshape(rows, cols)))
    return Maze(enlarged(maze.walls), start, goals, source=source)


def walkable(document: Document) -> Maze:
    """The maze to search, walk or save. A photo's is in rooms, or in cells of about half a corridor."""
    return Document.from_bytes(document.coarse).maze if document.coarse else playable(on_photo(document))


def walkable_with_ends(document: Document) -> Maze:
    if not (document.maze.start and document.maze.goals):
        raise MazeError("this maze needs a start and a goal first")
    return walkable(document)


def _decode(photo: bytes) -> Image.Image:
    try:
        picture = Image.open(io.BytesIO(photo), formats=["JPEG"])
        if picture.width * picture.height > MAX_PIXELS:
            raise MazeError("that photo is too large for the studio")
        return picture.convert("RGB")
    except (OSError, Image.DecompressionBombError):
        raise MazeError("that photo is damaged: open its file again") from None

"""A photo's maze, which the studio keeps in coarse patches, apart from the picture that lies under it."""

import io
from typing import Any

import numpy as np
from PIL import Image

from mazekit.errors import MazeError
from mazekit.formats.picture_rooms import playable
from mazekit.model.cells import given_costs, require_ends, unit_name
from mazekit.model.maze import Maze
from mazekit.model.source import Source
from mazekit.studio.limits import MOST_PIXELS, checked
from mazekit.studio.messages import Options, Uploads
from mazekit.studio.opening import read_upload
from mazekit.studio.snapshot import Snapshot

PHOTO_SIDE = 2400  # pixels, at which a photo is kept


def snapshot_of(maze: Maze) -> Snapshot:
    """A photo's maze is kept in the patches that it was seen in, which are far fewer than its pixels."""
    if not (unit_name(maze) == "pixel" and maze.source and maze.source.detection):
        return Snapshot(checked(maze))
    step = maze.source.detection.step
    ends = np.array([maze.start, *maze.goals] if maze.start else maze.goals, int).reshape(-1, 2) // step
    walls = maze.walls[::step, ::step].copy()
    walls[tuple(ends.T)] = False
    start, goals = (ends[0], ends[1:]) if maze.start else (None, ends)
    return Snapshot(checked(Maze(walls, start, goals)), step, coarse=Snapshot(playable(maze)).to_bytes())


def photo_of(maze: Maze, snapshot: Snapshot) -> bytes | None:
    """The original, with a whole number of pixels to each of the snapshot's patches."""
    if not (snapshot.photo and maze.source and maze.source.picture):
        return None
    (rows, cols), step = snapshot.maze.shape, snapshot.photo
    picture = Image.new("RGB", (cols * step, rows * step), "white")
    picture.paste(maze.source.picture)
    zoom = min(step, max(PHOTO_SIDE // max(rows, cols), 1))
    picture.resize((cols * zoom, rows * zoom), reducing_gap=2).save(file := io.BytesIO(), "JPEG", quality=90)
    return file.getvalue()


def on_photo(snapshot: Snapshot, photo: bytes | None = None) -> Maze:
    """A snapshot's maze. One from a photo counts in pixels again: those of `photo`, or of its own walls."""
    maze = snapshot.maze
    if not snapshot.photo:
        return maze
    rows, cols = maze.shape
    picture = _decoded(photo) if photo else Image.fromarray(~maze.walls)
    zoom = picture.width // cols
    if picture.size != (cols * zoom, rows * zoom):
        raise MazeError("that photo is not this maze's")

    def enlarged(layer: Any) -> Any:
        return None if layer is None else layer.repeat(zoom, 0).repeat(zoom, 1)

    start = maze.start and np.array(maze.start) * zoom + zoom // 2
    goals = np.array(maze.goals, int).reshape(-1, 2) * zoom + zoom // 2
    source = Source("picture", "dark pixels", picture=picture)
    return Maze(enlarged(maze.walls), start, goals, enlarged(given_costs(maze)), source=source)


def _decoded(photo: bytes) -> Image.Image:
    try:
        picture = Image.open(io.BytesIO(photo), formats=["JPEG"])
        if picture.width * picture.height > MOST_PIXELS:
            raise MazeError("that photo is too large for the studio")
        return picture.convert("RGB")
    except (OSError, Image.DecompressionBombError):
        raise MazeError("that photo is damaged: open its file again") from None


def walkable(snapshot: Snapshot) -> Maze:
    """The maze to search, walk or save. A photo's is in rooms, or in cells of about half a corridor."""
    return Snapshot.from_bytes(snapshot.coarse).maze if snapshot.coarse else playable(on_photo(snapshot))


def look_again(snapshot: Snapshot, files: Uploads, options: Options) -> Snapshot:
    """Read a photo afresh with the ends that the user put, so that its route is tested as any other is."""
    step = snapshot.photo
    start, goals = require_ends(snapshot.maze)
    ends: Options = {"start": np.array(start) * step + step // 2, "goal": np.array(goals) * step + step // 2}
    maze = read_upload(files, options | ends)
    if not (maze.source and maze.source.detection):
        raise MazeError("that file is not this maze's photo")
    if not (maze.start and maze.goals):
        raise MazeError(
            f"{maze.source.detection.doubt}: try another place, or first draw over any faint walls"
        )
    return snapshot_of(maze)

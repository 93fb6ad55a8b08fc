"""One theme; a scene of states; and that scene as text, pixels, SVG or PDF."""

from __future__ import annotations

import io
from pathlib import Path
from typing import TYPE_CHECKING

from mazekit._util.files import StrPath, write_result
from mazekit.drawing.scene import Scene
from mazekit.errors import MazeError
from mazekit.model.detection import hidden_passages
from mazekit.model.maze import Maze

if TYPE_CHECKING:
    from mazekit.model.solution import Solution

PICTURE = 1536  # pixels a side: 102 squares of 15, and no more unless the maze has more blocks
THUMBNAIL = 720
MIN_ROOM, MIN_TILE = 12, 4  # pixels across a room, and a whole tile, off the flat square grid
MAX_SIDE = 8000  # pixels a side of their picture


def scene_of(subject: Maze | Solution | Scene, counts: bool = False) -> Scene:
    """The scene of a maze, or of the end of a search."""
    if isinstance(subject, Scene):
        return subject
    if isinstance(subject, Maze):
        return Scene(subject)
    if subject.trace is None:
        scene = Scene(subject.maze, subject.path)
    else:
        from mazekit.drawing.replay import Replay

        scene = Replay(subject.trace).result()
        scene.count(counts)
    scene.smoothed = subject.smoothed
    return scene


def _txt(scene: Scene) -> bytes:
    from mazekit.drawing.text import TextRenderer

    return f"{TextRenderer(scene)}\n".encode()


def _png(scene: Scene, side: int | None = None) -> bytes:
    from mazekit.drawing.png import COMPRESSION_LEVEL, png

    if scene.is_overlay:
        from mazekit.drawing.overlay import overlay

        picture = overlay(scene.maze, scene.line)
        picture.thumbnail((side, side) if side else picture.size)
        picture.save(file := io.BytesIO(), "PNG", compress_level=COMPRESSION_LEVEL)
        return file.getvalue()
    from mazekit.drawing.canvas import canvas

    side = side or max(PICTURE, _least_side(scene.maze))
    layout = scene.maze.layout
    return png(canvas(scene, side, side).pixels, layout.name in ("square", "blocks"), hidden_passages(layout))


def _least_side(maze: Maze) -> int:
    """The pixels that show every wall: one to a block, or enough for diagonal lines to be solid."""
    if maze.layout.on_grid:
        return int(max(maze.walls.shape)) + 1
    from mazekit.drawing.shapes import narrowing

    across = MIN_ROOM / narrowing(maze) if maze.thin else MIN_TILE
    return min(round(across * (max(maze.layout.geometry.size) + 3)), MAX_SIDE)


def _svg(scene: Scene) -> bytes:
    from mazekit.drawing.svg import svg

    return svg(scene).encode()


def _pdf(scene: Scene) -> bytes:
    from mazekit.drawing.pdf import pdf

    return pdf(scene)


DRAWINGS = {".png": _png, ".svg": _svg, ".pdf": _pdf, ".txt": _txt}


def render(subject: Maze | Solution | Scene, suffix: str) -> bytes:
    """The contents of a .png, .svg, .pdf or .txt file that shows the subject."""
    scene = scene_of(subject)
    if scene.counts is not None and suffix in (".svg", ".pdf"):
        raise MazeError("counts are written only in .png and .txt files: choose one of those")
    return DRAWINGS[suffix](scene if suffix == ".txt" else scene.cropped())


def draw(subject: Maze | Solution | Scene, path: StrPath) -> None:
    """Write a drawing, of the kind that the file's name implies."""
    suffix = Path(path).suffix.lower()
    if suffix not in DRAWINGS:
        raise MazeError(f"cannot draw {path}: end its name in {', '.join(DRAWINGS)}")
    scene = scene_of(subject)
    write_result(path, render(scene, suffix), *scene.maze.files)


def thumbnail(subject: Maze | Solution) -> bytes:
    """A small PNG, for a notebook."""
    return _png(scene_of(subject).cropped(), THUMBNAIL)

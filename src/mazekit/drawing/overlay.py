"""A route, or what was seen, drawn over the picture that a maze was read from."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image, ImageDraw

from mazekit.drawing.theme import COLOURS, State
from mazekit.layouts.strokes import resampled
from mazekit.search.solve import solve
from mazekit.vision.morphology import Mask, dilate, distance_transform, erode, max_pool
from mazekit.vision.stroke_width import measure_widths

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import NDArray

    from mazekit.model.detection import Candidate
    from mazekit.model.maze import Maze

MIN_SIDE = 600  # a picture is enlarged towards so many pixels a side
SEEN_WALL, OUTLINE, OUTSIDE = (0, 110, 255, 200), (255, 140, 0, 255), (128, 128, 128, 110)
CANDIDATE = 255, 225, 0
CORRIDOR = 12  # pixels: the middle of the corridors is found on a copy in which they are about so wide
NARROW = 0.1  # the share of the ways across the floor that may be narrower than a corridor, as in a nook
ROUNDS = 40  # of easing the line away from the walls, by at most half a pixel each
SPACING = 1.5  # pixels between the line's points


def overlay(maze: Maze, path: NDArray[Any]) -> Image.Image:
    """The maze's picture with its ends and this route. With no route, it shows the walls and the outline."""
    assert maze.source and maze.source.picture
    scale = max(MIN_SIDE // max(maze.shape), 1)
    size = maze.shape[1] * scale, maze.shape[0] * scale
    picture = maze.source.picture.convert("RGB").resize(size, Image.Resampling.NEAREST)
    if not len(path) and maze.source.format == "picture":
        seen = _seen(maze, size)
        picture.paste(seen, mask=seen)
    points, width = stroke(maze, path)
    width = (width * scale if width > 1 or scale < 4 else scale // 2) | 1  # an even one has no middle
    points = np.rint(points[:, ::-1] * scale + scale // 2)
    pen = ImageDraw.Draw(picture)
    if len(points):
        pen.line(points.reshape(-1).tolist(), COLOURS[State.ROUTE], width)
    if width > 2:
        for x, y in points.tolist():  # round joints
            pen.circle((x, y), (width - 1) / 2, COLOURS[State.ROUTE])
    radius = max(width, max(size) // 150, 3)
    for ends, state in ([maze.start] if maze.start else [], State.START), (maze.goals, State.GOAL):
        for row, col in ends:
            pen.circle((col * scale + scale // 2, row * scale + scale // 2), radius, COLOURS[state])
    if maze.source.detection and not len(path):
        _number(pen, maze.source.detection.candidates, scale, max(max(size) // 50, 10))
    return picture


def _number(pen: ImageDraw.ImageDraw, candidates: Sequence[Candidate], scale: int, radius: int) -> None:
    """Number the places that may be ends, as the refusal lists them."""
    for number, ((row, col), _) in enumerate(candidates, 1):
        # A gap may lie on the picture's very edge, where half of its number would be lost.
        x, y = np.clip(np.multiply((col, row), scale), radius, np.subtract(pen.im.size, radius)).tolist()
        pen.circle((x, y), radius, CANDIDATE, "black", radius // 8)
        pen.text((x, y), str(number), "black", anchor="mm", font_size=1.3 * radius)


def _seen(maze: Maze, size: tuple[int, int]) -> Image.Image:
    """A layer that tints the walls, dims what is outside the maze, and traces its outline."""
    assert maze.source
    if detection := maze.source.detection:
        step, walls, inside = detection.step, detection.walls, detection.inside
    else:
        margin = maze.source.margin
        step, walls, inside = 1, maze.walls, np.ones(maze.shape, bool) if margin is None else ~margin
    line = max(max(walls.shape) // 400, 1)
    outline = dilate(inside, line) & ~erode(inside, line // 2) if not inside.all() else ~inside
    layer = Image.fromarray(np.select([outline, ~inside, walls], [3, 2, 1]).astype(np.uint8))
    layer.putpalette([0, 0, 0, 0, *SEEN_WALL, *OUTSIDE, *OUTLINE], "RGBA")
    whole = 0, 0, maze.shape[1] / step, maze.shape[0] / step
    return layer.convert("RGBA").resize(size, Image.Resampling.NEAREST, whole)


def stroke(maze: Maze, path: NDArray[Any]) -> tuple[NDArray[Any], int]:
    """The line to draw for a route in pixels, as (row, col) points, and its width.

    A robot's map gets the route itself. In a drawn maze, the line is eased into the middle of the corridors.
    """
    is_map = maze.source and maze.source.format == "ros"
    widths = measure_widths(maze.walls) if len(path) > 2 and not is_map else None
    if not widths or widths.corridor <= 2:
        return path, 1
    # Open ground makes the usual corridor seem wide, which would push the line out of the route's own.
    corridor = (measure_widths(maze.walls, share=NARROW) or widths).corridor
    size, reach = max(int(corridor / CORRIDOR), 1), round(2 * widths.corridor)
    corner = np.maximum(path.min(axis=0) - reach, 0)
    walls = max_pool(maze.walls[tuple(map(slice, corner, path.max(axis=0) + reach))], size)
    points = _eased(walls, (path - corner + 0.5) / size - 0.5, corridor / size)
    points = _off_the_walls(maze, (points + 0.5) * size - 0.5 + corner, path, reach)
    return points, int(np.clip(widths.pitch / 4, 2, max(maze.shape) / 80 + 2))


def _off_the_walls(maze: Maze, points: NDArray[Any], path: NDArray[Any], reach: int) -> NDArray[Any]:
    """The line, with a detour wherever it cuts the tip of a wall. If one is past `reach`, the path itself."""
    points = points.clip(0, np.subtract(maze.shape, 1))
    points = points[~maze.walls[tuple(np.rint(points).astype(int).T)]]
    samples = int(2 * np.abs(np.diff(points, axis=0)).max(initial=0)) + 2  # two to a pixel
    pixels = np.rint(np.linspace(points[:-1], points[1:], samples)).astype(int)
    for index in np.flatnonzero(maze.walls[pixels[..., 0], pixels[..., 1]].any(axis=0))[::-1]:
        detour = solve(maze, start=pixels[0, index], goal=pixels[-1, index]).path
        if not 0 < len(detour) <= reach:
            return path
        points = np.insert(points, index + 1, detour, axis=0)
    return np.asarray(points)


def _eased(walls: Mask, points: NDArray[Any], corridor: float) -> NDArray[Any]:
    """Push a line away from the walls while it pulls itself smooth, like a band that they repel."""
    from scipy import ndimage

    # Past half a corridor there is no more to gain, so the line does not wander in an open room.
    room = np.minimum(distance_transform(np.pad(~walls, 1)), corridor / 2 + 1)
    slopes = np.gradient(room.astype(np.float32))
    points = points + 1
    for _ in range(ROUNDS):
        points = resampled(points, SPACING)
        push = np.column_stack([ndimage.map_coordinates(slope, points.T, order=1) for slope in slopes])
        points[1:-1] += (push[1:-1] + (points[2:] + points[:-2]) / 2 - points[1:-1]) / 2
    return np.asarray(points - 1)

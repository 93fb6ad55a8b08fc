"""A maze as a book prints it, with the pictures at its ends."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from mazekit.books import kdp
from mazekit.books.paper import Area
from mazekit.books.pictures import EndPictures
from mazekit.drawing import shapes, symbols
from mazekit.drawing.endpoints import Endpoint, endpoints
from mazekit.drawing.scene import Scene
from mazekit.drawing.shapes import Curve, Shape, Squares
from mazekit.drawing.theme import GREY, GREYS, State

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.drawing.pdf import Pages, Picture
    from mazekit.model.maze import Maze

MAX_WALL_WIDTH = 4.0  # points
# The most of a room that a wall may take. It matters only where KDP's thinnest line would clog the maze.
PUZZLE_WALL_SHARE, ANSWER_WALL_SHARE = 1 / 3, 1 / 2
PALE_WALL = GREY + GREYS * 2 // 5  # the ink of an answer's walls where the route is black
BLACK_ROUTE = 0.36  # of a room, the width of that route
EDGE = 0.1  # rooms round a printed maze, for the outer half of its walls
ARROW_REACH = 0.4  # rooms from an arrow's middle
PICTURE_SHARE = 0.24  # of the side of a square as large as the maze: about an inch on a full page
PICTURE_IN_ROOM, PICTURE_IN_COURTYARD = 0.9, 1.5  # rooms; a courtyard is a circle of radius 1
PICTURE_PADDING = 0.04  # of a picture's side, which keeps it off the arrow and the words
STEEP = 0.45  # an arrow that slopes by this much points up or down; a triangle's slopes by 0.5
NO_PICTURES = EndPictures()


def wall_width(unit: float, max_share: float = PUZZLE_WALL_SHARE) -> float:
    """The width of a wall in points, where a room takes `unit` points."""
    return min(max(shapes.WALL_WIDTH * unit, kdp.MIN_LINE), MAX_WALL_WIDTH, unit * max_share)


def picture_side(width: float, height: float) -> float:
    """The side of a picture that stands outside a maze of this size, all in rooms."""
    return min(PICTURE_SHARE * math.sqrt(width * height), width, height)


def bounds(maze: Maze, pictures: EndPictures = NO_PICTURES) -> Area:
    """What a maze covers, with its arrows and pictures."""
    box = _arrow_bounds(maze)
    for _, place in _picture_places(maze, pictures):
        box = box.union(place)
    return box


class Figure:
    """A maze that is ready to be drawn, bare or solved. Its ends are signs, so black ink will do."""

    def __init__(self, maze: Maze, pictures: EndPictures = NO_PICTURES) -> None:
        self.maze, self.box = maze, bounds(maze, pictures)
        self._pictures = list(_picture_places(maze, pictures))
        self._ground: list[Shape] = [*shapes.backdrop(maze, maze.grid)]
        kept: dict[int, bool] = {State.START_SIGN: pictures.start is None, State.GOAL: pictures.goal is None}
        self._signs: list[Shape] = [sign for sign in shapes.ends(maze) if kept.get(sign.ink, True)]
        self._signs += shapes.signs(maze, maze.grid)
        if maze.thin:
            self._walls = maze.layout.geometry.walls(maze.grid)
        else:  # its border may be floor, so it gets a frame
            rows, cols = maze.shape
            self._ground.append(Squares(State.WALL, Scene(maze).blocks == State.WALL))
            self._walls = symbols.closed([0, cols, cols + rows * 1j, rows * 1j])

    def draw(
        self, pages: Pages, area: Area, unit: float | None = None, path: NDArray[Any] | None = None
    ) -> None:
        """Draw it in the middle of an area, at `unit` points to a room or else as large as fits."""
        unit = unit or min(area.width / self.box.width, area.height / self.box.height)
        x, y = centred_origin(self.box, area, unit)
        share = PUZZLE_WALL_SHARE if path is None else ANSWER_WALL_SHARE
        width = wall_width(unit * shapes.narrowing(self.maze), share) / unit
        # With one ink, the route can stand out only if the walls step back.
        wall_ink = PALE_WALL if pages.black and path is not None else State.WALL
        ground = [part._replace(ink=wall_ink) if part.ink == State.WALL else part for part in self._ground]
        pages.paint(ground, x, y, unit)
        if path is not None and len(path) > 1:
            least = max(width, BLACK_ROUTE * shapes.narrowing(self.maze) if pages.black else 0)
            route = [line._replace(width=max(line.width, least)) for line in shapes.route(self.maze, path)]
            pages.paint(route, x, y, unit)
        for picture, square in self._pictures:
            place = square.inset(PICTURE_PADDING * square.width)
            pages.picture(picture, x + place.left * unit, y + place.top * unit, place.width * unit)
        pages.paint([Curve(wall_ink, self._walls, width), *self._signs], x, y, unit)


def centred_origin(box: Area, area: Area, unit: float) -> tuple[float, float]:
    """Where (0, 0) goes for a box to lie in the middle of an area, at so many points to its unit."""
    return area.middle - box.middle * unit, area.top + (area.height - box.height * unit) / 2 - box.top * unit


def _arrow_bounds(maze: Maze) -> Area:
    """What a maze and its arrows cover. It is as far to each side of the maze, which so stays centred."""
    width, height = maze.layout.geometry.size
    across = down = EDGE
    for end in endpoints(maze):
        if end.way is not None:
            arrow = end.stop + shapes.ARROW_OFF * end.way
            across = max(across, ARROW_REACH - arrow.real, arrow.real + ARROW_REACH - width)
            down = max(down, ARROW_REACH - arrow.imag, arrow.imag + ARROW_REACH - height)
    return Area(-across, -down, width + 2 * across, height + 2 * down)


def _picture_places(maze: Maze, pictures: EndPictures) -> Iterator[tuple[Picture, Area]]:
    """Each end's picture, and its square: outside the maze if the end has a way out, and else on the end."""
    for end in endpoints(maze):
        picture = pictures.start if end.is_start else pictures.goal
        if picture is None:
            continue
        if way := _way_out(maze, end):
            yield picture, _outside(maze, end.stop, way, pictures.scale)
        else:
            side = PICTURE_IN_ROOM * end.size if end.stop == end.centre else PICTURE_IN_COURTYARD
            yield picture, Area.square(end.mark, side)


def _way_out(maze: Maze, end: Endpoint) -> complex | None:
    """The direction in which an end leaves the maze. A cell on the border has no gap, but is one."""
    if maze.thin:
        return end.way
    (width, height), x, y = maze.layout.geometry.size, end.centre.real, end.centre.imag
    distances = {-1j: y, 1j: height - y, -1 + 0j: x, 1 + 0j: width - x}
    return next((way for way, distance in distances.items() if distance < 1), None)


def _outside(maze: Maze, gap: complex, way: complex, scale: float) -> Area:
    """A square just past the maze's bounds, where the arrow through a gap points."""
    box, side = _arrow_bounds(maze), scale * picture_side(*maze.layout.geometry.size)
    aim = gap + way * (shapes.ARROW_OFF + side / 2)
    if abs(way.imag) > STEEP:
        left = min(max(aim.real - side / 2, box.left), box.right - side)
        return Area(left, box.top - side if way.imag < 0 else box.bottom, side, side)
    top = min(max(aim.imag - side / 2, box.top), box.bottom - side)
    return Area(box.left - side if way.real < 0 else box.right, top, side, side)

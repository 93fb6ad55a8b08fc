"""A scene as shapes. Pixels, SVG, PDF and the browser only paint them.

Lengths are in the layout's units, in which a room is about 1 across; x runs to the right, and y down.
Four layers lie one over another: the `ground` of coloured cells, the `lines`, the `signs`, and the `marks`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from mazekit.drawing import symbols
from mazekit.drawing.endpoints import endpoints
from mazekit.drawing.scene import Scene
from mazekit.drawing.theme import GREY, ROOM, SQUARE, State, is_dark
from mazekit.layouts.signs import all_signs, stairs_in
from mazekit.layouts.strokes import Strokes
from mazekit.model.cells import floor_cells, unit_name

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.model.maze import Maze

WALL_WIDTH = 0.1
ROUTE_WIDTH = 0.28
BLOCK_ROUTE_WIDTH = 0.45  # under half, so that where a route doubles back, the gap is wider than the line
SIGN_WIDTH = 0.08
TILE_STAIR = 0.6  # across the triangle that shows a step to another floor
EDGE_WIDTH = 0.04  # between tiles
MAX_OUTLINED = 150  # tiles across a drawing; beyond that, each has only a few pixels
MIN_MAP_ROUTE, MIN_MAP_END = 1 / 300, 1 / 30  # of a map's longer side, so that they show at any size
CLEARING = 0.78  # across the paper that a route leaves round a stair's sign
MARGIN = 0.4  # round a maze of rooms
ARROW_MARGIN = 1.1  # round one with a way in from outside
ARROW_OFF = 0.55  # from the gap to its arrow's middle
OVER_STAIR, OVER_STAIR_SIZE = 0.31, 0.36  # how far a mark rises to clear a stair's sign, and how it shrinks
DIGIT_HEIGHT = 0.8
MAX_COUNT_SHOWN = 10  # which is written as +
SHADE = GREY + 7  # about half black, which is not mistaken for a visited room
MARKS = {
    State.FRONTIER: (State.WALL, symbols.DIAMOND),
    State.MOUSE: (State.WALL, symbols.RING),
    State.FAULT: (State.FLOOR, symbols.CROSS),
}


class Curve(NamedTuple):
    """Lines and arcs with round ends and joins or, where the `width` is 0, the areas that they enclose."""

    ink: int  # a `State`, or any index into `COLOURS`
    strokes: Strokes
    width: float = 0


class Text(NamedTuple):
    """The same words, centred on each of some points."""

    ink: int
    text: str
    points: NDArray[np.float64]
    size: float


class Squares(NamedTuple):
    """The unit squares that are `chosen`, by row and column."""

    ink: int
    chosen: NDArray[np.bool_]

    def runs(self) -> NDArray[np.intp]:
        """The x, y and length of each unbroken stretch along the rows."""
        rows, cols = np.nonzero(np.diff(self.chosen, axis=1, prepend=False, append=False))
        return np.column_stack([cols[::2], rows[::2], cols[1::2] - cols[::2]])


Shape: TypeAlias = Curve | Text | Squares


class Frame(NamedTuple):
    """The rectangle that holds a drawing. The maze begins at `margin` from its top and left."""

    width: float
    height: float
    margin: float


def frame(maze: Maze) -> Frame:
    width, height = maze.layout.geometry.size
    margin = 0.0 if maze.layout.on_grid else MARGIN * max(1, max(width, height) * MIN_MAP_END)
    if maze.thin:
        margin = ARROW_MARGIN if any(end.way is not None for end in endpoints(maze)) else MARGIN
    return Frame(width + 2 * margin, height + 2 * margin, margin)


def narrowing(maze: Maze) -> float:
    """How much of a room's width the corridors of a woven maze have. Its pictures are larger to match."""
    return maze.layout.geometry.corridor if maze.layout.woven else 1.0


def usual_scale(maze: Maze) -> float:
    """The pixels to a unit, where there is space."""
    return ROOM / narrowing(maze) if maze.thin or not maze.layout.on_grid else SQUARE


def wall_width(maze: Maze) -> float:
    return WALL_WIDTH * narrowing(maze)


def shapes(scene: Scene) -> list[Shape]:
    """All of a scene, in the order of painting."""
    return [*ground(scene), *lines(scene), *signs(scene.maze, scene.grid), *marks(scene)]


def ground(scene: Scene, rooms: NDArray[Any] | None = None) -> Iterator[Curve | Squares]:
    """These rooms in their colours; or else all that are not the colour of paper."""
    layout, inks = scene.maze.layout, fills(scene, np.s_[:] if rooms is None else rooms)
    if rooms is None and layout.on_grid:  # whole runs of squares are quicker to paint, and smaller
        inks = layout.units(inks)
        for ink in np.flatnonzero(np.bincount(inks.reshape(-1))).tolist():
            if ink != State.FLOOR:
                yield Squares(ink, inks == ink)
        return
    if rooms is None:
        yield from backdrop(scene.maze, scene.grid)
        rooms = np.flatnonzero(inks != State.FLOOR)
        rooms = rooms[layout.is_room(rooms)]
        inks = inks[rooms]
    grid = scene.grid if layout.woven else scene.maze.grid  # only a woven floor follows its walls
    for ink in np.unique(inks).tolist():
        yield Curve(ink, layout.geometry.corridors(grid, rooms[inks == ink]).reshape(-1, 5))


def backdrop(maze: Maze, grid: NDArray[np.uint8]) -> Iterator[Curve]:
    """A shade between the corridors of a woven maze, which shows what passes over and what under."""
    if maze.layout.woven:
        geometry, rooms = maze.layout.geometry, floor_cells(maze)
        yield Curve(SHADE, geometry.outlines(rooms).reshape(-1, 5))
        yield Curve(State.FLOOR, geometry.corridors(grid, rooms).reshape(-1, 5))


def fills(scene: Scene, cells: NDArray[Any] | slice = np.s_[:]) -> NDArray[np.uint8]:
    """The colour that fills each of these cells. Where a line or a sign tells the state, the cell is bare."""
    by_state = np.arange(256, dtype=np.uint8)
    if has_line(scene):
        by_state[State.ROUTE] = State.FLOOR
    if scene.has_end_signs and scene.counts is None:
        by_state[[State.START, State.GOAL]] = State.FLOOR
    inks = by_state[scene.states[cells]]
    if scene.maze.thin:
        # A solid room is paper. One that is yet to be carved is not solid in the finished maze, and is dark.
        inks[inks == scene.maze.grid.reshape(-1)[cells]] = State.FLOOR
    return scene.tinted(inks, cells)


def has_line(scene: Scene) -> bool:
    """Whether the route is drawn as a line. That would strike out the counts."""
    return len(scene.path) > 1 and scene.counts is None


def lines(scene: Scene) -> Iterator[Shape]:
    """The route, the walls and the ends."""
    maze, geometry = scene.maze, scene.maze.layout.geometry
    if not (maze.thin or maze.layout.on_grid):
        yield from _tile_edges(maze)
    if has_line(scene):
        yield from route(maze, scene.line)
    if maze.thin:
        yield Curve(State.WALL, geometry.walls(scene.grid), wall_width(maze))
    if scene.has_end_signs and scene.counts is None:
        yield from ends(maze)


def _tile_edges(maze: Maze) -> Iterator[Curve]:
    """A faint line round each tile of the floor or, where those would be a blur, round the whole of it."""
    geometry = maze.layout.geometry
    if max(geometry.size) <= MAX_OUTLINED:
        strokes = geometry.outlines(floor_cells(maze)).reshape(-1, 5)
    else:
        size = geometry.tiling.size
        strokes = symbols.placed(symbols.closed([0, size.real, size, size.imag * 1j]), geometry.origins)
    yield Curve(State.DEAD_END, strokes, EDGE_WIDTH)


def route(maze: Maze, path: NDArray[Any]) -> Iterator[Curve]:
    """The line of a path, which runs on through any gap in the outer wall at the maze's ends."""
    geometry, cells = maze.layout.geometry, maze.layout.cells(path)
    if unit_name(maze) == "pixel":
        yield from _route_on_picture(maze, path)
    elif not maze.thin:
        yield from _route_on_tiles(maze, cells)
    else:
        known = {end.cell: end for end in endpoints(maze)}
        first, last = known.get(int(cells[0])), known.get(int(cells[-1]))
        before = [symbols.through([first.stop, first.centre])] if first and first.stop != first.centre else []
        after = [symbols.through([last.centre, last.stop])] if last and last.stop != last.centre else []
        strokes = np.concatenate([*before, geometry.route(cells), *after])
        yield Curve(State.ROUTE, strokes, ROUTE_WIDTH * narrowing(maze))
        if len(stairs := cells[stairs_in(maze.layout, maze.grid, cells) > 0]):
            points = geometry.centres(stairs) @ (1, 1j)
            yield Curve(State.FLOOR, symbols.placed(symbols.POINT, points), CLEARING * geometry.scale)


def _route_on_tiles(maze: Maze, cells: NDArray[np.int32]) -> Iterator[Curve]:
    """Where the route leaves for another floor, a triangle points up or down."""
    geometry = maze.layout.geometry
    least = max(geometry.size) * MIN_MAP_ROUTE if maze.resolution else 0
    usual = BLOCK_ROUTE_WIDTH if maze.layout.on_grid else ROUTE_WIDTH
    yield Curve(State.ROUTE, geometry.route(cells), max(usual, least))
    if maze.layout.floors > 1 and (rises := np.diff(maze.layout.positions(cells)[:, 0])).any():
        points = geometry.centres(cells[:-1][rises != 0]) @ (1, 1j)
        yield Curve(
            State.WALL, symbols.placed(symbols.STAIR, points, TILE_STAIR * np.sign(rises[rises != 0]))
        )


def _route_on_picture(maze: Maze, path: NDArray[Any]) -> Iterator[Curve]:
    """Down the middle of corridors that are many pixels wide, between ends that are large enough to see."""
    from mazekit.drawing.overlay import stroke

    places, pixels = stroke(maze, path)
    points, width = places @ (1j, 1) + (0.5 + 0.5j), max(pixels - 0.5, BLOCK_ROUTE_WIDTH)
    yield Curve(State.ROUTE, symbols.through(points), width)
    if pixels > 1:
        yield Curve(State.START_SIGN, symbols.placed(symbols.DISC, points[:1], 3 * width))
        yield Curve(State.GOAL, symbols.placed(symbols.STAR, points[-1:], 3 * width))


def signs(maze: Maze, grid: NDArray[np.uint8]) -> Iterator[Shape]:
    """Stairs, the names of floors, and the letters that pair the gaps of a wrapped maze."""
    if maze.layout.on_grid:
        return
    found = all_signs(maze.layout.geometry, grid, [end.cell for end in endpoints(maze)])
    for sign in found:
        if sign.text:
            yield Text(State.WALL, sign.text, np.array([[sign.x, sign.y]]), sign.height)
    if stairs := [sign for sign in found if sign.kind in ("up", "down")]:
        points = [complex(sign.x, sign.y) for sign in stairs]
        sizes = [sign.height if sign.kind == "up" else -sign.height for sign in stairs]
        yield Curve(State.WALL, symbols.placed(symbols.STAIR, points, sizes))


def ends(maze: Maze) -> Iterator[Curve]:
    """A disc on the start and a star on each goal, with arrows in and out."""
    found = endpoints(maze)
    least = 0 if maze.thin else max(maze.layout.geometry.size) * MIN_MAP_END
    for ink, symbol, is_start in (State.START_SIGN, symbols.DISC, True), (State.GOAL, symbols.STAR, False):
        if alike := [end for end in found if end.is_start == is_start]:
            sizes = [max(end.size, least) for end in alike]
            yield Curve(ink, symbols.placed(symbol, [end.mark for end in alike], sizes))
    for end in found:
        if end.way is not None:
            heading = -end.way if end.is_start else end.way
            yield Curve(State.WALL, symbols.placed(symbols.ARROW, [end.stop + ARROW_OFF * end.way], heading))


def marked(scene: Scene) -> NDArray[np.intp]:
    """The rooms that have a count, or a state with a symbol."""
    chosen = (scene.states >= min(MARKS)) & (scene.states <= max(MARKS))
    cells = np.flatnonzero(chosen if scene.counts is None else chosen | (scene.counts > 0))
    return cells[scene.maze.layout.is_room(cells)] if len(cells) else cells


def marks(scene: Scene, rooms: NDArray[Any] | None = None) -> Iterator[Shape]:
    """What is written on these rooms, or all: counts, or symbols that tell states apart without colour."""
    rooms = marked(scene) if rooms is None else rooms
    by_stairs = stairs_in(scene.maze.layout, scene.maze.grid, rooms) > 0
    yield from _marks(scene, rooms[~by_stairs], 1, 0)
    if by_stairs.any():
        yield from _marks(scene, rooms[by_stairs], OVER_STAIR_SIZE, OVER_STAIR)


def _marks(scene: Scene, rooms: NDArray[Any], size: float, rise: float) -> Iterator[Shape]:
    states = scene.states[rooms]
    counts = np.zeros(len(rooms), int) if scene.counts is None else scene.counts[rooms]
    looks = np.minimum(counts, MAX_COUNT_SHOWN) * 256 + states
    for look in np.unique(looks).tolist():
        count, state = divmod(look, 256)
        if count or state in MARKS:
            geometry = scene.maze.layout.geometry
            points = geometry.centres(rooms[looks == look]) - (0, rise * geometry.scale)
            yield mark(state, count, points, size * geometry.scale)


def mark(state: int, count: int, points: ArrayLike, size: float = 1) -> Shape:
    """A count, or else the state's symbol, at each of these points."""
    centres = np.asarray(points, float)
    if count:
        ink = State.FLOOR if is_dark(state) else State.WALL
        return Text(ink, "+" if count >= MAX_COUNT_SHOWN else str(count), centres, DIGIT_HEIGHT * size)
    ink, symbol = MARKS[State(state)]
    return Curve(ink, symbols.placed(symbol, centres @ (1, 1j), size), SIGN_WIDTH * size)

"""Where mazes go on a page, and whether their corridors are then wide enough."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mazekit.books.figures import NO_PICTURES, bounds, picture_side, wall_width
from mazekit.books.paper import MM, Area
from mazekit.books.series import Puzzle
from mazekit.drawing.shapes import ARROW_MARGIN
from mazekit.errors import MazeError, Suggestion

if TYPE_CHECKING:
    from mazekit.books.pictures import EndPictures
    from mazekit.model.maze import Maze

GAP = 20  # points between the mazes of a page
MIN_SLOT = 28  # points a side
MAX_ASPECT = 1.5  # times its width, or its height, that a maze may be stretched to fill a page
MAX_ROOM = 100  # points, unless the corridors have to be wider still
PICTURE_SCALES = 1, 0.85, 0.7, 0.55  # shares of its size that a picture may come down to
SHRINK_FACTORS = [step / 20 for step in range(20, 7, -1)]  # shares of its width that a maze may come down to


class Extent(NamedTuple):
    """A maze's frame, and its corridors from the middle of one wall to the next, all in rooms."""

    width: float
    height: float
    corridor: float
    thin: bool = True


def extent(maze: Maze | Puzzle, pictures: EndPictures = NO_PICTURES) -> Extent:
    """The extent of a maze. For one that is yet to be made, it is the most that the maze could need."""
    if not isinstance(maze, Puzzle):
        box, layout = bounds(maze, pictures), maze.layout
        return Extent(box.width, box.height, layout.geometry.corridor, layout.thin)
    tiling = maze.tiling
    width, height = tiling.size.real, tiling.size.imag
    outside = [pictures.start] if tiling.inward else [pictures.start, pictures.goal]  # or in the courtyard
    down = pictures.scale * picture_side(width, height) * sum(picture is not None for picture in outside)
    across = down if tiling.inward and maze.mask is not None else 0  # a mask may put its start at the side
    corridor = tiling.corridor * (1 - 2 * tiling.inset if maze.weave else 1)
    return Extent(width + 2 * ARROW_MARGIN + across, height + 2 * ARROW_MARGIN + down, corridor)


class Slots:
    """The places of so many mazes on a page. Each has so many points free `above` and `below` it, for words.

    They are in so many `columns`, or else in the number that lets the `model` be largest.
    """

    def __init__(
        self,
        body: Area,
        count: int,
        model: Extent,
        above: float,
        below: float = 0,
        columns: int | None = None,
    ) -> None:
        def size(across: int) -> tuple[float, float]:
            down = math.ceil(count / across)
            return (body.width + GAP) / across - GAP, (body.height + GAP) / down - GAP - above - below

        def scale(across: int) -> float:
            return min(size(across)[0] / model.width, size(across)[1] / model.height)

        self.count, self.above, self.below = count, above, below
        self.across = columns or max(range(1, count + 1), key=scale)
        self.width, self.height = size(self.across)
        if min(self.width, self.height) < MIN_SLOT:
            raise MazeError("the mazes do not fit on such a page: use larger paper, or fewer on each")

    def on(self, body: Area) -> Iterator[Area]:
        for slot in range(self.count):
            down, right = divmod(slot, self.across)
            top = body.top + self.above + down * (self.above + self.height + self.below + GAP)
            yield Area(body.left + right * (self.width + GAP), top, self.width, self.height)


def unit(size: Extent | Area, space: Area | Slots, corridor: float) -> float:
    """The points to a room at which a maze fills a space, short of looking silly."""
    return min(space.width / size.width, space.height / size.height, max(MAX_ROOM, 3 * corridor))


def corridor_width(size: Extent, slots: Slots, wanted: float = 0) -> float:
    """The clear width of a maze's corridors in one of these slots, in points."""
    points = unit(size, slots, wanted)
    return size.corridor * points - (wall_width(points) if size.thin else 0)


def shaped_to_page(puzzles: Sequence[Puzzle], slots: Slots, wanted: float) -> list[Maze | Puzzle]:
    """The puzzles of a series, each with the rows and columns that it will have.

    Hexagons, weaves and masks need more of a page than plain squares do. Where those would have fitted,
    a puzzle takes another of its layouts or, failing that, gives up rooms. Released seeds depend on this.
    """
    aspect = min(max(slots.height / slots.width, 1 / MAX_ASPECT), MAX_ASPECT)

    def shaped(puzzle: Puzzle) -> tuple[Puzzle, float]:
        """A puzzle to print, and the widest corridor that could be asked of it."""
        if puzzle.series.fills_page:
            puzzle = puzzle.with_aspect(aspect)
        as_squares = Extent(puzzle.width + 2 * ARROW_MARGIN, puzzle.height + 2 * ARROW_MARGIN, 1)
        squares = corridor_width(as_squares, slots, wanted)
        own = corridor_width(extent(puzzle.sized()), slots, wanted)
        if not own < wanted <= squares:
            return puzzle.sized(), max(own, squares)
        for factor in SHRINK_FACTORS:
            for other in puzzle.alternatives(aspect):
                if corridor_width(extent(other.scaled(factor)), slots, wanted) >= wanted:
                    return other.scaled(factor), wanted
        return puzzle, own

    chosen, widths = zip(*map(shaped, puzzles), strict=True)
    _check_widths(widths, wanted)
    return list(chosen)


def wide_enough(
    mazes: Sequence[Maze | Puzzle], pictures: EndPictures, slots: Slots, wanted: float
) -> tuple[Sequence[Maze | Puzzle], Sequence[float]]:
    """The mazes, and the scale of each one's pictures, if their corridors can be as wide as is wanted.

    The pictures shrink first. If that is not enough, a puzzle gives up rooms.
    """

    def fitted(maze: Maze | Puzzle) -> tuple[Maze | Puzzle, float, float]:
        sizes = map(maze.scaled, SHRINK_FACTORS) if isinstance(maze, Puzzle) else [maze]
        for sized, scale in ((sized, scale) for sized in sizes for scale in PICTURE_SCALES):
            width = corridor_width(extent(sized, pictures._replace(scale=scale)), slots, wanted)
            if width >= wanted:
                break
        return sized, scale, width

    chosen, scales, widths = zip(*map(fitted, mazes), strict=True)
    _check_widths(widths, wanted)
    return chosen, scales


def _check_widths(widths: Sequence[float], wanted: float) -> None:
    if min(widths) < wanted:
        found = math.floor(min(widths) / MM * 10) / 10
        raise MazeError(
            f"maze {widths.index(min(widths)) + 1} would have corridors of {found:g} mm, and not the "
            f"{wanted / MM:.3g} mm that a crayon needs; use smaller mazes, fewer on a page, or larger paper",
            Suggestion("to print it as it is", corridor=f"{found:g}mm"),
        )

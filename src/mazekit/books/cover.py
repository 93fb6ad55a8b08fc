"""A paperback's cover: the back, the spine and the front, on one sheet."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from mazekit.books import kdp
from mazekit.books.design import COVER_COLOURS
from mazekit.books.figures import Figure
from mazekit.books.paper import Area
from mazekit.books.typography import Text
from mazekit.drawing.pdf import BOLD, WHITE, Pages, Pen
from mazekit.drawing.theme import Colour, mixed
from mazekit.generation.recipe import generate
from mazekit.model.maze import Maze
from mazekit.search.solve import solve

if TYPE_CHECKING:
    from mazekit.books.document import Book

SAFE_MARGIN = 0.4 * kdp.INCH  # between the words and the cut or the fold
PATTERN_ROOMS = 20  # down the cover, in the maze that is its background
YELLOW, NIGHT = (255, 221, 64), (10, 10, 40)
TITLE_WEIGHT, OUTLINE_WEIGHT = 0.085, 0.24  # font sizes: the letters' own stroke, and the dark one round it
DESCENDER = 0.19  # in font sizes
MIN_BADGES, MAX_BADGES = 3, 4  # pictures in the row on the front
# The rooms across the maze on the front, and its width with the margins: with pictures, and without.
SIMPLE_FRONT_MAZE, FINE_FRONT_MAZE = (7, 12.5), (16, 18)
CARD_ASPECT, MIN_CARD_ASPECT = 0.9, 0.65  # the width of a card with a puzzle on it, for its height
CARD_PADDING = 0.07  # of a card's shorter side; it is the radius of its corners too


def spine_type_size(book: Book) -> float:
    """The size of the words on the spine, or 0 where KDP allows none."""
    size = book.spine - 2 * kdp.SPINE_MARGIN
    return size if book.pages >= kdp.MIN_SPINE_PAGES and size >= kdp.MIN_TYPE else 0


class Cover:
    """The cover of a book. It is in colour even if the pages are not."""

    def __init__(self, book: Book, figure: Callable[[int], Figure]) -> None:
        self._book, self._contents, self._figure = book, book.contents, figure
        (width, height), spine = book.size, book.spine
        self._sheet = Area(0, 0, 2 * (width + kdp.BLEED) + spine, height + 2 * kdp.BLEED)
        self._back = Area(kdp.BLEED, kdp.BLEED, width, height)
        self._spine = Area(self._back.right, kdp.BLEED, spine, height)
        self._front = Area(self._spine.right, kdp.BLEED, width, height)
        self._colour = COVER_COLOURS[book.design.cover_colour]
        self._dark = mixed(self._colour, NIGHT, 0.7)
        size = self._sheet.width, self._sheet.height
        self._pages = Pages(size, self._contents.title.text, self._contents.author.text)

    def pdf(self) -> bytes:
        self._background()
        self._draw_back()
        self._draw_spine()
        self._draw_front()
        self._pages.next_page()
        return self._pages.finish()

    def _background(self) -> None:
        """One colour with a faint maze on it. An edge at the spine would show if the fold shifted."""
        unit = max(self._front.width, self._front.height) / PATTERN_ROOMS
        rows, cols = (math.ceil(side / unit) + 1 for side in (self._sheet.height, self._sheet.width))
        maze = generate(rows, cols, seed=1)
        self._pages.rectangle(*self._sheet, self._colour)
        walls = maze.layout.geometry.walls(maze.grid)
        self._pages.lines(walls, -unit / 2, -unit / 2, unit, Pen(mixed(self._colour, WHITE, 0.13), 0.22))

    def _draw_front(self) -> None:
        area, contents = self._front.inset(SAFE_MARGIN), self._contents
        size = min(area.width / 5, area.height / 8)
        self._lettering(contents.title, area.band(0, 0.27).inset(size * OUTLINE_WEIGHT / 2), size, YELLOW)
        self._lettering(contents.subtitle, area.band(0.27, 0.34), size / 3, WHITE)
        self._lettering(contents.author, area.band(0.945, 1), size / 3.2, WHITE)

        middle = area.band(0.36 if contents.subtitle else 0.3, 0.93 if contents.author else 0.98)
        others = contents.starts[1 : 1 + MAX_BADGES]  # the first is in the maze
        if len(others) >= MIN_BADGES:
            row, middle = middle.band(0.82, 1), middle.band(0, 0.79)
            for picture, place in zip(others, _grid(row, len(others), 1), strict=True):
                badge = Area.square(place.centre, min(place.width, place.height))
                self._pages.rectangle(*badge, WHITE, badge.width / 2, self._dark)
                inside = badge.inset(0.16 * badge.width)
                self._pages.picture(picture, inside.left, inside.top, inside.width)
        self._draw_front_maze(self._card(middle))

    def _draw_front_maze(self, area: Area) -> None:
        """A maze that is begun, with the start on its left and the goal on its right."""
        pictures = self._contents.pictures(0)
        cols, with_margins = SIMPLE_FRONT_MAZE if any(pictures[:2]) else FINE_FRONT_MAZE
        rows = min(max(int(with_margins * area.height / area.width), 4), 2 * cols)
        walls = generate(rows, cols, seed=3).walls.copy()
        walls[3, 0] = walls[-4, -1] = False  # the outer walls of the two end rooms
        maze = Maze(walls, (1, 0), (rows - 2, cols - 1), thin=True)
        path = solve(maze).path
        Figure(maze, pictures).draw(self._pages, area, path=path[: len(path) // 2])

    def _draw_back(self) -> None:
        """The blurb, some puzzles from the book, and a blank for the barcode."""
        book, area = self._book, self._back.inset(SAFE_MARGIN)
        width, height = kdp.BARCODE
        corner = self._back.inset(kdp.MIN_MARGIN)
        barcode = Area(corner.right - width, corner.bottom - height, width, height)
        self._pages.rectangle(*barcode, WHITE)
        area = area._replace(height=barcode.top - kdp.MIN_MARGIN - area.top)

        size = min(area.width, area.height) / 12
        self._lettering(self._contents.title, area.band(0.01, 0.11), size, YELLOW)
        if self._contents.blurb:
            self._contents.blurb.write(self._pages, self._card(area.band(0.14, 0.38)), size / 2.4)
        samples = area.band(0.41 if self._contents.blurb else 0.15, 1)
        across = min(max(round(2 * samples.width / samples.height / CARD_ASPECT), 2), len(book))
        down = 2 if len(book) >= 2 * across else 1
        samples = samples._replace(
            height=min(samples.height, down * samples.width / across / MIN_CARD_ASPECT)
        )
        step = (len(book) - 1) // max(across * down - 1, 1) - 1 | 1  # odd, so that each layout has a turn
        for sample, place in enumerate(_grid(samples, across, down)):
            self._figure(sample * step).draw(self._pages, self._card(place))

    def _draw_spine(self) -> None:
        """The title and the author, reading downwards."""
        size = spine_type_size(self._book)
        if not size:
            return
        centre, length = self._spine.centre, self._spine.height - 2 * SAFE_MARGIN
        line = Area(centre.real - length / 2, centre.imag - size / 2, length, size)
        size = min(size, self._front.width / 18)
        line = line._replace(top=line.top - DESCENDER * size / 2)  # so that the tails keep off the fold
        words = " · ".join(filter(None, (self._contents.title.text, self._contents.author.text)))
        with self._pages.turned(centre.real, centre.imag):
            text = Text(words, self._contents.font, "title")
            text.write(self._pages, line, size, Pen(WHITE, BOLD.width))

    def _lettering(self, text: Text, area: Area, size: float, colour: Colour) -> None:
        """Fat, round letters with a dark outline."""
        for pen in Pen(self._dark, OUTLINE_WEIGHT), Pen(colour, TITLE_WEIGHT):
            text.write(self._pages, area, size, pen)

    def _card(self, area: Area) -> Area:
        """Draw a white card, and return the space on it."""
        padding = CARD_PADDING * min(area.width, area.height)
        self._pages.rectangle(*area, WHITE, padding, self._dark)
        return area.inset(padding)


def _grid(area: Area, across: int, down: int) -> Iterator[Area]:
    """Equal parts of an area, row by row, with gaps between them."""
    gap = area.width / 30
    width, height = (area.width + gap) / across, (area.height + gap) / down
    for row in range(down):
        for col in range(across):
            yield Area(area.left + col * width, area.top + row * height, width - gap, height - gap)

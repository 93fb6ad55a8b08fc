"""The pages before the puzzles: the title, the copyright, and how to play."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from mazekit.books.figures import EDGE, Figure, centred_origin
from mazekit.books.paper import Area
from mazekit.drawing.pdf import BOLD
from mazekit.drawing.shapes import Curve
from mazekit.drawing.theme import HEAT, HEATS
from mazekit.generation.recipe import generate
from mazekit.search.solve import solve

if TYPE_CHECKING:
    from mazekit.books.design import Contents
    from mazekit.drawing.pdf import Pages
    from mazekit.model.maze import Maze

PageDrawer = Callable[["Pages", Area, "Contents"], None]

BORDER_LENGTH, BORDER_WIDTH = 24, 2  # rooms along the title page's shorter side, and across its border
BORDER_PADDING = 1.2  # rooms between the border and the words
ORANGE = HEAT + HEATS // 3
COPYRIGHT_SIZE = 10  # points


def front_pages(contents: Contents, has_title_page: bool) -> list[PageDrawer]:
    """The functions that draw the pages which a book has, in order."""
    wanted = {
        title_page: has_title_page,
        copyright_page: contents.copyright,
        how_to_play: contents.rules_heading,
    }
    return [page for page in wanted if wanted[page]]


def title_page(pages: Pages, area: Area, contents: Contents) -> None:
    area = _border(pages, area)
    size = min(area.width / 5, area.height / 7)
    contents.title.write(pages, area.band(0, 0.27 if contents.subtitle else 0.38), size, BOLD)
    contents.subtitle.write(pages, area.band(0.3, 0.37), size / 3.2)
    Figure(_title_maze(), contents.pictures(0)).draw(pages, area.band(0.4, 0.87))
    contents.author.write(pages, area.band(0.89, 1), size / 3)


def copyright_page(pages: Pages, area: Area, contents: Contents) -> None:
    contents.copyright.write(pages, area.band(0.5, 1), COPYRIGHT_SIZE)


def how_to_play(pages: Pages, area: Area, contents: Contents) -> None:
    """The rules, over a small maze that is solved already."""
    size = min(area.width, area.height) / 12
    contents.rules_heading.write(pages, area.band(0.02, 0.14), size, BOLD)
    contents.rules.write(pages, area.band(0.15, 0.38), size / 2.4)
    example = generate(4, 6, seed=4, ends="openings")
    Figure(example, contents.pictures(0)).draw(pages, area.band(0.4, 0.98), path=solve(example).path)


def _border(pages: Pages, area: Area) -> Area:
    """Draw a maze that runs round the edge of an area, and return what is left inside it."""
    unit = min(area.width, area.height) / (BORDER_LENGTH + 2 * EDGE)
    rows, cols = int(area.height / unit), int(area.width / unit)
    band = np.ones((rows, cols), bool)
    band[BORDER_WIDTH:-BORDER_WIDTH, BORDER_WIDTH:-BORDER_WIDTH] = False
    maze = generate(rows, cols, seed=1, mask=band)
    walls = Curve(ORANGE, maze.layout.geometry.walls(maze.grid), 2 * EDGE)
    pages.paint([walls], *centred_origin(Area(0, 0, cols, rows), area, unit), unit)
    return area.inset((BORDER_WIDTH + BORDER_PADDING) * unit)


@cache
def _title_maze() -> Maze:
    return generate(4, 6, seed=5, ends="openings", layout="round")

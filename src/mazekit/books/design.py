"""How a book looks, and its words and pictures once they are checked and loaded."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from mazekit._util.checks import check_choice, check_count
from mazekit.books.clipart import PICTURES
from mazekit.books.pictures import THEMES, EndPictures, PictureSources, as_list, load_picture
from mazekit.books.series import split_names
from mazekit.books.typography import Text
from mazekit.drawing.fonts import read_font
from mazekit.errors import MazeError

if TYPE_CHECKING:
    from mazekit._util.files import StrPath

T = TypeVar("T")

MAX_PER_PAGE = 48
UNTITLED = "Mazes"
ALL_THEMES = "all"
COVER_COLOURS = {
    "blue": (24, 134, 222),
    "green": (34, 158, 88),
    "orange": (245, 124, 20),
    "red": (222, 56, 56),
    "pink": (232, 74, 148),
    "purple": (126, 78, 200),
    "black": (44, 46, 56),
}
INSTRUCTIONS = """How to play
Find the way from the start to the goal.
You may not cross a wall.
If you meet a dead end, go back and try another way.
The answers are at the back of the book."""


@dataclass(frozen=True, kw_only=True)
class Design:
    """The options of `mazekit.book` that decide how a book looks."""

    paper: str = "a4"
    title: str = ""
    subtitle: str = ""
    author: str = ""
    title_page: bool = True
    copyright: str = ""
    how_to_play: bool = False
    instructions: str = ""
    themes: Sequence[str] = ()
    start_picture: PictureSources | None = None
    goal_picture: PictureSources | None = None
    caption: str | Sequence[str] | None = None
    per_page: int = 1
    corridor: str | float = "4mm"
    answers: str = "Answers"
    answers_per_page: int | None = None
    black: bool = False
    font: StrPath | bytes | None = None
    cover: bool = False
    blurb: str = ""
    cover_colour: str = "blue"
    cream: bool = False

    def __post_init__(self) -> None:
        check_count(self.per_page, "per_page", 1, MAX_PER_PAGE)
        if self.answers_per_page is not None:
            check_count(self.answers_per_page, "answers_per_page", 1, MAX_PER_PAGE)
        check_choice(self.cover_colour, COVER_COLOURS, "cover_colour")
        if not self.cover and (self.blurb or self.cream or self.cover_colour != Design.cover_colour):
            raise MazeError("is needed too, for a blurb, a cover colour or cream paper", parameter="cover")

    @property
    def files(self) -> list[Path]:
        """The font and the pictures that are read from files."""
        sources = self.font, *as_list(self.start_picture), *as_list(self.goal_picture)
        return [
            Path(name) for name in sources if isinstance(name, str | os.PathLike) and name not in PICTURES
        ]


class Contents:
    """A design's words, ready to be set in its font, and its pictures, ready to be drawn."""

    def __init__(self, design: Design) -> None:
        self.font = font = read_font(design.font) if design.font else None
        self.running_title = Text(design.title, font, "title")
        self.title = self.running_title or Text(UNTITLED)
        self.subtitle = Text(design.subtitle, font, "subtitle")
        self.author = Text(design.author, font, "author")
        self.copyright = Text(design.copyright, font, "copyright", keep_lines=True)
        self.blurb = Text(design.blurb, font, "blurb", keep_lines=True)
        answers = [design.answers] if design.title_page else [design.title, design.answers]
        self.answers = Text(" · ".join(filter(None, answers)), font, "answers")

        instructions = design.instructions.strip() or (INSTRUCTIONS if design.how_to_play else "")
        heading, _, rules = instructions.partition("\n")
        self.rules_heading = Text(heading, font, "instructions")
        self.rules = Text(rules, font, "instructions", keep_lines=True)

        themes = [THEMES[name] for name in _theme_names(design.themes)]
        starts = as_list(design.start_picture) or [theme.start for theme in themes]
        goals = as_list(design.goal_picture) or [theme.goal for theme in themes]
        self.starts = [load_picture(source, "start_picture") for source in starts]
        self.goals = [load_picture(source, "goal_picture") for source in goals]
        captions = [design.caption] if isinstance(design.caption, str) else design.caption
        if captions is None:  # a theme's words are about its own two pictures
            captions = [] if design.start_picture or design.goal_picture else [t.caption for t in themes]
        self.captions = [Text(caption, font, "caption") for caption in captions]

    def pictures(self, number: int) -> EndPictures:
        """The pictures of a puzzle, counted from 0."""
        return EndPictures(_in_turn(self.starts, number), _in_turn(self.goals, number))

    def caption(self, number: int) -> Text | None:
        return _in_turn(self.captions, number)


def _in_turn(items: Sequence[T], number: int) -> T | None:
    return items[number % len(items)] if items else None


def _theme_names(themes: Sequence[str]) -> list[str]:
    names: list[str] = []
    for name in map(str.lower, split_names(themes)):
        check_choice(name, [*THEMES, ALL_THEMES], "themes")
        names += THEMES if name == ALL_THEMES else [name]
    return names

"""Mazes and books from the forms of the Make screen."""

from __future__ import annotations

import math
from typing import Any

from mazekit.books import PICTURES, Book, assemble
from mazekit.errors import MazeError
from mazekit.generation import alphabet
from mazekit.generation.masks import FIGURES, WORD
from mazekit.generation.recipe import Recipe
from mazekit.layouts.table import tiling_for
from mazekit.model.maze import Maze
from mazekit.studio.limits import MAX_ACROSS, MAX_IN_BOOK, MAX_ROOMS, MAX_SIDE, checked
from mazekit.studio.messages import BookForm, Count, MazeForm

PAPERS = "a4", "letter", "a5", "a3", "legal", "6x9in", "8x10in"
LETTER_DETAIL = 1.4  # rooms to a unit of the alphabet, which makes its strokes three rooms wide
MAX_LETTERS = 40


def maze_from(form: MazeForm) -> Maze:
    rows, cols, floors = form["rows"], form["cols"], form.get("floors", 1)
    _check_most(rows, MAX_SIDE, "rows")
    _check_most(cols, MAX_SIDE, "cols")
    plain = form["layout"] == "square" and floors == 1 and not (form.get("weave") or form.get("wrap"))
    if not plain and math.prod(_tiling(form["layout"], rows, cols).shape) * floors > MAX_ROOMS:
        raise MazeError(f"the studio makes a maze of this kind with up to {MAX_ROOMS:,} rooms: choose fewer")
    settings: dict[str, Any] = {name: value for name, value in form.items() if name not in ("seed", "mask")}
    recipe, mask = Recipe(**settings), _mask(form)
    return checked((recipe.with_mask(mask) if mask else recipe).make(int(form["seed"])))


def size_for_word(form: MazeForm) -> tuple[int, int]:
    """The form's rows and columns, or more where its shape is a word that needs them."""
    rows, cols, mask = form["rows"], form["cols"], _mask(form)
    if not mask.startswith(WORD) or form["layout"] == "round":  # no number of rings suits a line of letters
        return rows, cols
    width, height, _ = alphabet.word(mask.removeprefix(WORD))
    room = _tiling(form["layout"], 100, 100).size / 100
    min_rows, min_cols = height * LETTER_DETAIL / room.imag, width * LETTER_DETAIL / room.real
    return max(rows, math.ceil(min_rows)), max(cols, math.ceil(min_cols))


def book_file(design: BookForm, cover: bool = False) -> dict[str, Any]:
    book = _book(design)
    return {"data": book.cover() if cover else book.pdf()}


def book_page(design: BookForm, page: Count) -> dict[str, Any]:
    """A picture of one page, or of the nearest that the book has. Page 0 is the cover."""
    book = _book(design)
    page = min(max(page, 0 if design.get("cover") else 1), book.pages)
    picture = book.preview(page) if page else book.preview_cover()
    return {"picture": picture, "page": page, "pages": book.pages, "notes": book.notices}


def _book(form: BookForm) -> Book:
    _check_most(form["count"], MAX_IN_BOOK, "count")
    _check_most(form["largest"], MAX_ACROSS, "largest")
    if not form["layouts"]:
        raise MazeError("choose at least one layout")
    settings: dict[str, Any] = {name: value for name, value in form.items() if name != "mask"}
    for end in "start_picture", "goal_picture":
        picture = settings.get(end, b"")
        if not isinstance(picture, bytes) and picture not in list(PICTURES):  # any other name is a path
            raise MazeError("must be a file, or one of the built-in pictures", parameter=end)
    settings.update(smallest=(form["smallest"],) * 2, largest=(form["largest"],) * 2, seed=int(form["seed"]))
    mask = _mask(form)
    return assemble(**settings, masks=[mask] if mask else [])


def _mask(form: MazeForm | BookForm) -> str:
    """Anything but a figure's name is a word to spell, and so never the name of a file."""
    shape = form.get("mask", "").strip()
    if not shape or shape.lower() in FIGURES:
        return shape.lower()
    if len(shape) > MAX_LETTERS:
        raise MazeError(f"can have up to {MAX_LETTERS} letters", parameter="mask")
    try:
        return WORD + alphabet.letters(shape)
    except MazeError:
        raise MazeError("can have only the letters A to Z, and digits", parameter="mask") from None


def _tiling(layout: str, rows: int, cols: int) -> Any:
    return tiling_for(layout, max(rows, 1), max(cols, 1), floors=1, wrap=False)


def _check_most(value: int, limit: int, parameter: str) -> None:
    if value > limit:
        raise MazeError(f"can be at most {limit:,} in the studio", parameter=parameter)

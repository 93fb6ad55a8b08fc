"""Books of mazes, as a publisher would print them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazekit._util.files import StrPath
from mazekit.books.clipart import PICTURES as PICTURES
from mazekit.books.design import COVER_COLOURS as COVER_COLOURS
from mazekit.books.design import Design as Design
from mazekit.books.document import Book as Book
from mazekit.books.document import Progress
from mazekit.books.pictures import THEMES as THEMES
from mazekit.books.pictures import PictureSources
from mazekit.books.series import ALL_LAYOUTS, DEFAULT_COUNT, Series
from mazekit.errors import MazeError
from mazekit.generation.recipe import GeneratorName, new_seed

if TYPE_CHECKING:
    from mazekit.model.maze import Maze


def book(
    path: StrPath | None,
    mazes: Iterable[Maze] | None = None,
    *,
    seed: int | None = None,
    count: int | None = None,
    smallest: tuple[int, int] | None = None,
    largest: tuple[int, int] | None = None,
    layouts: Sequence[str] = ALL_LAYOUTS,
    masks: Sequence[str] = (),
    algorithm: GeneratorName = "backtracker",
    braid: float = 0.0,
    weave: float = 0.0,
    paper: str = "a4",
    title: str = "",
    subtitle: str = "",
    author: str = "",
    title_page: bool = True,
    copyright: str = "",
    how_to_play: bool = False,
    instructions: str = "",
    themes: Sequence[str] = (),
    start_picture: PictureSources | None = None,
    goal_picture: PictureSources | None = None,
    caption: str | Sequence[str] | None = None,
    per_page: int = 1,
    corridor: str | float = "4mm",
    answers: str = "Answers",
    answers_per_page: int | None = None,
    black: bool = False,
    font: StrPath | bytes | None = None,
    cover: StrPath | bool | None = None,
    blurb: str = "",
    cover_colour: str = "blue",
    cream: bool = False,
    progress: Progress | None = None,
    force: bool = False,
) -> Book:
    """Write a PDF of puzzles with their answers, ready for a printer.

    Parameters
    ----------
    path : path or None
        The PDF to write. With None, nothing is written. `mazekit.books.assemble` is this call with None.
    mazes : iterable of Maze, optional
        The puzzles, in order. Without them, the book has new mazes that grow harder.
    seed : int, optional
        The same seed and options give the same new mazes, in every release.
    count : int, default 20
        How many new mazes to make, up to 10,000.
    smallest, largest : (int, int), optional
        The rows and columns of the first and the last new maze. With neither, the mazes grow from about
        5 x 5 to about 16 x 16, in the proportions of the page.
    layouts : sequence of str
        The layouts of the new mazes, taken in turn: square, hex, round or triangle.
    masks : sequence of str
        Their shapes, taken in turn: circle, heart, star, a picture file, or none. ``word:EMMA`` gives one
        maze for each letter.
    algorithm, braid, weave
        As for `mazekit.generate`.
    paper : str
        a3, a4, a5, letter, legal, or a size such as ``6x9in`` or ``148x210mm``.
    title, subtitle, author : str
        The words of the title page and the cover. The title also heads each puzzle.
    title_page : bool
        Whether the book has a title page.
    copyright : str
        The text of a copyright page. Line breaks are kept.
    how_to_play : bool
        Whether to add a page with the rules and a solved example.
    instructions : str
        Your own words for that page. The first line is its heading.
    themes : sequence of str
        Pairs of pictures with a caption, taken in turn: mouse, rocket, rabbit, boat, dog, bee, car or cat.
        ``"all"`` stands for all of them.
    start_picture, goal_picture : str, path or bytes, or a list of them
        A name from `mazekit.books.PICTURES`, an image file, or its bytes. Several are taken in turn.
    caption : str or sequence of str, optional
        A line under each puzzle. Several are taken in turn.
    per_page : int
        The puzzles on a page, up to 48.
    corridor : str or float
        The narrowest corridor to allow, as in ``"5mm"`` or ``"0.25in"``. A number is millimetres.
    answers : str
        The heading of the answers.
    answers_per_page : int, optional
        By default 4, or as many as the puzzles if that is more.
    black : bool
        Whether the pages use black ink only. The cover is always in colour.
    font : path or bytes, optional
        A TrueType font, for scripts that DejaVu Sans lacks.
    cover : path or bool, optional
        The PDF to write the cover to. True names it after the book, as in ``book-cover.pdf``. A book with
        a cover has an even number of pages.
    blurb : str
        The text on the back of the cover. Line breaks are kept.
    cover_colour : str
        blue, green, orange, red, pink, purple or black.
    cream : bool
        Whether the book will be printed on cream paper, which makes the spine thicker.
    progress : callable, optional
        Called as ``progress(done, total)`` after each page.
    force : bool
        Whether to replace existing files.

    Returns
    -------
    Book
        The book. Read its `notices` before you print it.

    Raises
    ------
    MazeError
        If an option is wrong, a picture cannot be read, a maze would have narrower corridors than
        `corridor`, or a file exists. Nothing is written then.

    Examples
    --------
    >>> book(None, count=8, themes="all", title="Mazes for Emma", cover=True, seed=1)
    <Book of 8 mazes on 12 pages>
    """
    arguments: dict[str, Any] = locals() | {"cover": bool(cover)}
    design = Design(**{field.name: arguments[field.name] for field in fields(Design)})
    seed, wanted = new_seed() if seed is None else seed, DEFAULT_COUNT if count is None else count
    series = Series(seed, wanted, smallest, largest, layouts, masks, algorithm, braid, weave)
    if mazes is not None and (count is not None or series != Series(seed)):
        raise MazeError("the mazes are given: leave out the count, sizes, layouts and masks of new ones")
    made = Book(series if mazes is None else mazes, design)
    if path is not None:
        cover_path = Path(path).with_name(f"{Path(path).stem}-cover.pdf") if cover is True else cover
        made.save(path, cover_path or None, force=force, progress=progress)
    return made


assemble = partial(book, None)

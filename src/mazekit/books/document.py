"""A book's pages: the front matter, the puzzles, and the answers at the back."""

from __future__ import annotations

import io
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazekit._util.checksum import is_result
from mazekit._util.files import writing
from mazekit.books import fitting, kdp, levels
from mazekit.books.cover import Cover, spine_type_size
from mazekit.books.design import Contents, Design
from mazekit.books.figures import Figure
from mazekit.books.front_matter import front_pages
from mazekit.books.paper import INCH, MM, Area, length, live_area, trim_size
from mazekit.books.series import Puzzle, Series
from mazekit.books.typography import Text
from mazekit.drawing.pdf import BOLD, Pages
from mazekit.errors import MazeError, Suggestion
from mazekit.model.cells import require_ends
from mazekit.model.maze import Maze, check_maze
from mazekit.search.solve import solve

if TYPE_CHECKING:
    from mazekit._util.files import StrPath

Progress = Callable[[int, int], None]  # is told how many pages are done, and of how many

# Heights, in points.
HEAD, FOOT = 24, 22  # for the running title and the page number
LABEL, SMALL_LABEL = 48, 18  # for the number over a puzzle that has a page to itself, and over any other maze
CAPTION, SMALL_CAPTION = 44, 24  # likewise, for the words under a puzzle
CAPTION_TYPE = 0.44  # the size of its letters, for that height: there is just room for two lines
CAPTION_LENGTH = 19  # font sizes in a sentence of 35 letters, which should take one line
ANSWERS_PER_PAGE = 4
SMALL_PAGE = 4 * INCH  # on a smaller page, an answer needs as much space as its puzzle
FINEST_ANSWER = 2.5  # points across a corridor, below which a route is hard to follow
SCALE_SAMPLE = 4  # mazes from each end of a series that set its scale of levels: one of each layout
SHARP_PICTURE = 200  # pixels along a picture's longer side, below which an inch of it looks blurred


class MazePage(NamedTuple):
    numbers: range  # from 0
    slots: fitting.Slots
    solved: bool


class Book:
    """A book that is laid out and ready to print. `book` returns one.

    A new maze is made only when a page needs it.

    Attributes
    ----------
    pages : int
        The number of pages.
    size : (float, float)
        The width and the height of a page, in points.
    spine : float
        The thickness of the book, in points.
    notices : list of str
        What to know before printing, such as a limit of Amazon KDP that the book is outside.

    Examples
    --------
    >>> import mazekit
    >>> book = mazekit.book(None, count=8, seed=1)
    >>> len(book), book.pages, book.pdf()[:4]
    (8, 11, b'%PDF')
    """

    def __init__(self, mazes: Iterable[Maze] | Series, design: Design) -> None:
        self._series = mazes if isinstance(mazes, Series) else None
        given = mazes.puzzles if isinstance(mazes, Series) else _checked(mazes)
        self.design, self.contents = design, Contents(design)
        self.size, self._corridor = trim_size(design.paper), length(design.corridor)
        self._front = front_pages(self.contents, design.title_page)
        self._numbered = len(given) > 1 or design.title_page
        self._graded = len({each.rooms if isinstance(each, Puzzle) else each.open for each in given}) > 1
        self._figures: dict[int, Figure] = {}

        self.pages = len(self._front) + self._maze_page_count(len(given), design.answers_per_page)
        self.pages += self.pages % 2 if design.cover else 0
        self.spine = kdp.spine_width(self.pages, design.cream)
        pictures = self.contents.pictures(0)
        last, across = fitting.extent(given[-1], pictures), None
        if self._series:
            # A seed's mazes are those of the plain book, so that a picture or a cover does not change them.
            plain_pages = int(design.title_page) + self._maze_page_count(len(given), None)
            plain = self._puzzle_slots(plain_pages, fitting.extent(given[-1]), captioned=False)
            given = fitting.shaped_to_page(self._series.puzzles, plain, self._corridor)
            across = plain.across  # they are now shaped for so many columns
        puzzles = self._puzzle_slots(self.pages, last, any(self.contents.captions), across)
        per_answer_page = design.answers_per_page or self._default_answers_per_page(len(given))
        self._answer_slots = fitting.Slots(self._body(1, self.pages), per_answer_page, last, SMALL_LABEL)
        self._maze_pages = [
            MazePage(range(first, min(first + slots.count, len(given))), slots, slots is not puzzles)
            for slots in (puzzles, self._answer_slots)
            for first in range(0, len(given), slots.count)
        ]
        self._mazes, self._picture_scales = fitting.wide_enough(given, pictures, puzzles, self._corridor)
        self._made = {number: maze for number, maze in enumerate(self._mazes) if isinstance(maze, Maze)}

    def __len__(self) -> int:
        return len(self._mazes)

    def __repr__(self) -> str:
        return f"<Book of {len(self)} mazes on {self.pages} pages>"

    def maze(self, number: int) -> Maze:
        """Return one of the mazes.

        Parameters
        ----------
        number : int
            Its place in the book, from 0.

        Returns
        -------
        Maze
        """
        number = range(len(self))[number]  # a negative one counts from the end
        maze = self._mazes[number]
        if number not in self._made and isinstance(maze, Puzzle):
            self._made[number] = maze.make()
        return self._made[number]

    def level(self, number: int) -> int | None:
        """Return how hard a maze is, compared with the others in the book.

        Parameters
        ----------
        number : int
            Its place in the book, from 0.

        Returns
        -------
        int or None
            The dots that are printed over it, from 1 to 5. It is None if all the mazes have one size.
        """
        return self._scale.level(self.maze(number)) if self._graded else None

    def pdf(self, progress: Progress | None = None) -> bytes:
        """Return the pages.

        Parameters
        ----------
        progress : callable, optional
            Called as ``progress(done, total)`` after each page.

        Returns
        -------
        bytes
            A PDF.
        """
        return self._printed(range(1, self.pages + 1), progress)

    def cover(self) -> bytes:
        """Return the cover: the back, the spine and the front.

        Returns
        -------
        bytes
            A PDF of one page.

        Raises
        ------
        MazeError
            If the book was made without `cover`.
        """
        if not self.design.cover:
            raise MazeError("this book has no cover", Suggestion("to make one", cover=True))
        return Cover(self, self._figure).pdf()

    def preview(self, page: int, pixels: int = 900) -> bytes:
        """Return a picture of one page. This is quick, as it makes few of the other pages' mazes.

        Parameters
        ----------
        page : int
            The page's number, from 1.
        pixels : int
            The length of the picture's longer side.

        Returns
        -------
        bytes
            A PNG.

        Raises
        ------
        MazeError
            If there is no such page.
        """
        if not 1 <= page <= self.pages:
            raise MazeError(f"there is no page {page}: the book has pages 1 to {self.pages}")
        return _as_png(self._printed([page], None), pixels)

    def preview_cover(self, pixels: int = 900) -> bytes:
        """Return a picture of the cover.

        Parameters
        ----------
        pixels : int
            The length of the picture's longer side.

        Returns
        -------
        bytes
            A PNG.
        """
        return _as_png(self.cover(), pixels)

    def save(
        self,
        path: StrPath,
        cover: StrPath | None = None,
        *,
        force: bool = False,
        progress: Progress | None = None,
    ) -> None:
        """Write the book. If its pages or its cover cannot be made, neither is written.

        Parameters
        ----------
        path : path
            The PDF for the pages.
        cover : path, optional
            The PDF for the cover.
        force : bool
            Whether to replace existing files.
        progress : callable, optional
            Called as ``progress(done, total)`` after each page.

        Raises
        ------
        MazeError
            If a file exists, or is one that the book is made from.
        """
        for target in filter(None, (path, cover)):
            if would_replace(target) and not force:
                raise MazeError(
                    f"{target} exists", Suggestion("to replace it, or choose another name", force=True)
                )
        if cover and Path(cover).resolve() == Path(path).resolve():
            raise MazeError("must have another name than the book", parameter="cover")
        with ExitStack() as files:
            if cover:
                files.enter_context(writing(cover, *self._files)).write(self.cover())
            files.enter_context(writing(path, *self._files)).write(self.pdf(progress))

    @property
    def _files(self) -> list[Path]:
        """The files that the book is made from, and so must not replace."""
        if self._series:
            return [*self.design.files, *map(Path, self._series.mask_names)]
        return [*self.design.files, *(file for maze in self._made.values() for file in maze.files)]

    @cached_property
    def notices(self) -> list[str]:
        return [*self._size_notices(), *self._artwork_notices(), *kdp.notices(self.size, self.pages)]

    def _figure(self, number: int) -> Figure:
        if number not in self._figures:
            pictures = self.contents.pictures(number)._replace(scale=self._picture_scales[number])
            self._figures[number] = Figure(self.maze(number), pictures)
        return self._figures[number]

    @cached_property
    def _scale(self) -> levels.DifficultyScale:
        """A series is measured at its two ends alone, so that one page needs few other mazes."""
        numbers = range(len(self))
        sample = [*numbers[:SCALE_SAMPLE], *numbers[-SCALE_SAMPLE:]] if self._series else numbers
        return levels.DifficultyScale(map(self.maze, sample))

    def _default_answers_per_page(self, count: int) -> int:
        share_pages = count > 1 and min(self.size) >= SMALL_PAGE
        return max(self.design.per_page, ANSWERS_PER_PAGE if share_pages else 1)

    def _maze_page_count(self, count: int, answers_per_page: int | None) -> int:
        answer_pages = math.ceil(count / (answers_per_page or self._default_answers_per_page(count)))
        return math.ceil(count / self.design.per_page) + answer_pages

    def _puzzle_slots(
        self, pages: int, model: fitting.Extent, captioned: bool, across: int | None = None
    ) -> fitting.Slots:
        label = LABEL if self.design.per_page == 1 else SMALL_LABEL
        caption = CAPTION if label == LABEL and min(self.size) >= SMALL_PAGE else SMALL_CAPTION
        body = self._body(1, pages)
        return fitting.Slots(body, self.design.per_page, model, label, caption * captioned, across)

    def _body(self, page: int, pages: int) -> Area:
        return live_area(self.size, page, pages).without(HEAD, FOOT)

    def _size_notices(self) -> Iterator[str]:
        shrunk = [n for n, maze in enumerate(self._mazes, 1) if isinstance(maze, Puzzle) and maze.shrunk]
        if shrunk:
            which = f"{len(shrunk)} mazes, from maze {shrunk[0]} on" if shrunk[1:] else f"maze {shrunk[0]}"
            yield (
                f"The page limits the size of {which}, to keep corridors of {self._corridor / MM:.3g} mm. "
                "For more rooms, use larger paper or narrower corridors."
            )
        last = fitting.extent(self._mazes[-1], self.contents.pictures(0))
        if self._answer_slots.count > 1 and fitting.corridor_width(last, self._answer_slots) < FINEST_ANSWER:
            yield "The last answers are very fine. Put fewer answers on a page to make them easier to follow."

    def _artwork_notices(self) -> Iterator[str]:
        for end, pictures in ("start", self.contents.starts), ("goal", self.contents.goals):
            if any(not isinstance(image, tuple) and max(image.size) < SHARP_PICTURE for image in pictures):
                yield f"A {end} picture is under {SHARP_PICTURE} pixels across, and may look blurred."
        if self.design.cover and not spine_type_size(self):
            yield "The spine is too thin for words, and is left blank."

    def _printed(self, numbers: Sequence[int], progress: Progress | None) -> bytes:
        pages = Pages(self.size, self.contents.title.text, self.contents.author.text, self.design.black)
        for done, page in enumerate(numbers, 1):
            after_front = page - 1 - len(self._front)
            if after_front < 0:
                self._front[page - 1](pages, live_area(self.size, page, self.pages), self.contents)
            elif after_front < len(self._maze_pages):  # a page that makes the count even is blank
                self._draw_page(pages, page, self._maze_pages[after_front])
            pages.next_page()
            if progress:
                progress(done, len(numbers))
        return pages.finish()

    def _draw_page(self, pages: Pages, page: int, mazes: MazePage) -> None:
        area = live_area(self.size, page, self.pages)
        heading = self.contents.answers if mazes.solved else self.contents.running_title
        size = 11 if self.design.title_page and not mazes.solved else 18  # a running head, or a heading
        heading.write(pages, area._replace(height=HEAD - 4), size)
        if self._numbered:
            Text(str(page), self.contents.font).write(pages, area.without(top=area.height - 14), 10)
        for number, slot in zip(mazes.numbers, mazes.slots.on(self._body(page, self.pages)), strict=False):
            self._draw_maze(pages, number, slot, mazes)

    def _draw_maze(self, pages: Pages, number: int, slot: Area, page: MazePage) -> None:
        """A maze in its slot, with its number above and its caption below."""
        figure, alone = self._figure(number), page.slots.above == LABEL
        path = solve(figure.maze).path if page.solved else None
        unit = fitting.unit(figure.box, slot, self._corridor)
        figure.draw(pages, slot, unit, path)
        pages.note_layout(figure.maze.layout)
        spare = 0 if alone else (slot.height - figure.box.height * unit) / 2
        if not page.solved and (caption := self.contents.caption(number)):
            below = slot._replace(top=slot.bottom - spare, height=page.slots.below)
            caption.write(pages, below, min(CAPTION_TYPE * below.height, below.width / CAPTION_LENGTH))
        if not self._numbered:
            return
        above = slot._replace(top=slot.top + spare - page.slots.above, height=page.slots.above)
        lacks_route = path is not None and not len(path)
        label = Text(f"{number + 1} (no route)" if lacks_route else str(number + 1), self.contents.font)
        if not alone:
            label.write(pages, above, 12)
            return
        label.write(pages, above.band(0, 2 / 3), 24, BOLD)
        if level := self.level(number):
            pages.paint(levels.dots(level), above.middle, above.top + 0.75 * LABEL, levels.DOT_SPACING)


def would_replace(path: StrPath) -> bool:
    """Whether a PDF of this name would replace what cannot be drawn again, such as another book."""
    target = Path(path)
    if target.suffix.lower() != ".pdf":
        raise MazeError(f"a book and its cover are PDFs: end the name {path} in .pdf")
    return target.is_file() and target.stat().st_size > 0 and not is_result(target)


def _as_png(pdf: bytes, pixels: int) -> bytes:
    from mazekit.formats.picture_files import load

    picture = load(io.BytesIO(pdf))
    picture.thumbnail((pixels, pixels))
    picture.save(file := io.BytesIO(), "PNG", compress_level=1)
    return file.getvalue()


def _checked(mazes: Iterable[Maze]) -> Sequence[Maze | Puzzle]:
    if isinstance(mazes, str | Maze) or not isinstance(mazes, Iterable) or not (listed := list(mazes)):
        raise MazeError("a book needs a list of one or more mazes")
    for maze in listed:
        check_maze(maze)
        require_ends(maze)
        if not (maze.thin or maze.layout.on_grid):
            raise MazeError(f"a book cannot print a map of {maze.layout}: draw it alone, as a .pdf")
    return listed

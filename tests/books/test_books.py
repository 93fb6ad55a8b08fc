"""Books, read back from their PDF."""

import io
import subprocess
from hashlib import sha256
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from scipy import ndimage
from scipy import stats as statistics

import mazekit
from mazekit import MazeError, generate, read, stats
from mazekit.books import assemble
from mazekit.books.paper import trim_size
from mazekit.books.series import Puzzle
from mazekit.books.typography import visual_order
from mazekit.drawing.theme import FONT

DPI = 72
ROUTE = 30, 100, 235


def pages_of(**options):
    return pypdfium2.PdfDocument(assemble(**options).pdf())


def pixels(page, scale=1):
    return np.asarray(page.render(scale).to_pil().convert("RGB"))


def words(page):
    return page.get_textpage().get_text_range().split()


def margins(page):
    """Left, right, top and bottom, in inches."""
    ink = (pixels(page) < 250).any(axis=2)
    across, down = ink.any(axis=0), ink.any(axis=1)
    return np.array([line.argmax() for line in (across, across[::-1], down, down[::-1])]) / DPI


def test_a_book_has_a_title_page_numbered_puzzles_and_the_answers_at_the_back():
    pages = pages_of(seed=1, count=5, title="Zoë's Лабиринты", author="A. Aunt", paper="6x9in")
    assert [page.get_size() for page in pages] == [(432, 648)] * 8
    assert words(pages[0]) == ["Zoë's", "Лабиринты", "A.", "Aunt"]
    assert sorted(words(pages[3])) == ["3", "4", "Zoë's", "Лабиринты"]
    assert sorted(words(pages[6])) == ["1", "2", "3", "4", "7", "Answers"]
    assert [(pixels(page) == ROUTE).all(axis=2).any() for page in pages] == [False] * 6 + [True] * 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "gutter"), [(20, 0.375), (121, 0.5), (241, 0.625), (401, 0.75), (561, 0.875)]
)
def test_the_margins_are_those_that_kdp_asks_for(count, gutter):
    wide = read("sample:mouse")  # which fills the width
    pages = pages_of(mazes=[wide] * count, paper="5x8in", title="W" * 25, corridor=0)
    for number in 1, 2, 3, len(pages) - 1, len(pages):
        left, right, top, bottom = margins(pages[number - 1])
        inner, outer = (left, right) if number % 2 else (right, left)
        assert inner >= gutter and min(outer, top, bottom) >= 0.25
        assert number not in (2, 3) or inner > outer


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["square", "hex", "triangle", "round"])
@pytest.mark.parametrize("more", [{}, {"weave": 0.5}, {"masks": "star"}, {"caption": "Go!"}])
def test_a_crayon_of_the_stated_width_gets_from_the_start_to_the_goal(layout, more):
    size = (19, 15)
    options = {"smallest": size, "largest": size, "paper": "6x9in", "corridor": "5mm"}
    page = pixels(pages_of(seed=1, count=1, layouts=layout, **options, **more)[1], 2).astype(int)
    red, green, blue = np.moveaxis(page, 2, 0)
    walls = (red < 90) & (green < 90) & (blue < 90)
    passable = ndimage.distance_transform_edt(~walls) >= 5 / 2 / 25.4 * 2 * DPI - 1
    start, goal = (np.argwhere(colour - blue > 90).mean(axis=0).round() for colour in (green, red))
    rooms = ndimage.label(passable & ~_paper_round(walls))[0]
    ends = [rooms[tuple(end.astype(int))] for end in (start, goal)]
    assert ends[0] != 0 and (ends[0] == ends[1] or "weave" in more)  # no flood passes under a bridge


def _paper_round(walls):
    """What lies outside a maze, once its gaps are closed."""
    reach = 22
    thick = ndimage.distance_transform_edt(~walls) <= reach
    beyond = ~ndimage.binary_fill_holes(thick)
    return ndimage.distance_transform_edt(~beyond) <= reach


@pytest.mark.parametrize("paper", ["6x9in", "a4", "11x8.5in"])
def test_with_no_sizes_given_the_mazes_fill_the_page(paper):
    page = pages_of(seed=1, count=3, layouts="square", paper=paper)[3]
    ink = (pixels(page) < 250).any(axis=2)
    pieces = ndimage.find_objects(ndimage.label(ndimage.maximum_filter(ink, 31))[0])
    assert max(ink[box].size for box in pieces) > 0.65 * ink.size
    assert assemble(seed=1, count=1, smallest=(9, 9), paper=paper).maze(0).shape == (9, 9)


@pytest.mark.parametrize(("paper", "per_page", "pages"), [("3x3in", 1, 5), ("4x4in", 1, 4), ("a5", 48, 3)])
def test_small_pages_hold_a_book(paper, per_page, pages):
    assert len(pages_of(seed=1, count=2, paper=paper, per_page=per_page, corridor=0, author="A")) == pages


def test_narrower_corridors_are_refused_with_the_width_that_would_do():
    mazes = [generate(5, 5, seed=1), generate(60, 60, seed=1)]
    with pytest.raises(MazeError, match=r"maze 2 .* 2\.\d mm.* 4 mm") as refusal:
        assemble(mazes)
    assert assemble(mazes, **refusal.value.suggestions[0].arguments).pages == 4
    with pytest.raises(MazeError, match="maze 20 "):
        assemble(largest=(4000, 4000))


def test_in_black_ink_an_answer_is_a_black_line_between_pale_walls():
    maze = generate(70, 52, seed=1)
    pages = pages_of(
        mazes=[maze, read("sample:sized")], black=True, corridor=0, answers_per_page=1, themes="bee"
    )
    pictures = [pixels(page, 2) for page in pages]
    assert len(pictures) == 5 and all((picture == picture[..., :1]).all() for picture in pictures)
    puzzle, answer = (pictures[page][400:-400, :, 0] for page in (1, 3))
    assert np.count_nonzero(answer < 60) > 3000
    assert np.median(answer[puzzle < 60]) > 140


def test_the_mazes_grow_steadily_harder():
    book = assemble(seed=3, count=40)
    found = [stats(book.maze(number)) for number in range(40)]
    for figure in "floor", "moves", "difficulty":
        assert statistics.spearmanr(range(40), [getattr(each, figure) for each in found])[0] > 0.9
    assert [book.maze(number).layout.name for number in range(4)] == ["square", "hex", "round", "triangle"]
    assert book.maze(0).shape == (5, 5)


def test_a_word_is_spelled_in_order_even_in_a_book_of_small_mazes():
    book = assemble(seed=1, count=4, largest=(6, 6), layouts="square", masks="word:TOL")
    assert book.maze(0).open == 25
    for number, letter in enumerate("TOL", 1):
        maze = book.maze(number)
        assert (
            (maze.layout.units(maze.grid) == 0) == mazekit.mask(f"word:{letter}", maze.shape)
        ).mean() > 0.85


def test_a_seed_always_gives_the_same_mazes_and_the_same_file():
    options = {"seed": 7, "count": 12, "masks": "heart,word:A"}
    book = assemble(**options)
    passages = b"".join(book.maze(number).passages.astype("<i4").tobytes() for number in range(12))
    assert sha256(passages).hexdigest()[:16] == "38e0e18776598b04"
    assert book.pdf() == assemble(**options).pdf()


def test_a_preview_is_its_page_and_makes_few_other_mazes(monkeypatch):
    book = assemble(seed=1, count=2000)
    made = []
    monkeypatch.setattr(Puzzle, "make", lambda puzzle, make=Puzzle.make: made.append(puzzle) or make(puzzle))
    assert Image.open(io.BytesIO(book.preview(1500, 500))).size == (354, 500) and len(made) == 9
    with pytest.raises(MazeError, match="pages 1 to 2501"):
        book.preview(0)


def test_progress_is_told_of_each_page_and_a_book_is_not_replaced_unasked(tmp_path):
    told = []
    mazekit.book(tmp_path / "book.pdf", count=2, progress=lambda *figures: told.append(figures))
    assert told == [(1, 4), (2, 4), (3, 4), (4, 4)]
    with pytest.raises(MazeError, match="force=True"):
        mazekit.book(tmp_path / "book.pdf", count=2)


def test_a_book_never_replaces_what_it_is_made_from(tmp_path):
    generate(3, 3, seed=1).draw(shape := tmp_path / "shape.pdf")
    with pytest.raises(MazeError, match="is the input"):
        mazekit.book(shape, count=1, masks=[shape], force=True)


def test_a_maze_with_no_route_says_so_among_the_answers():
    assert "(no route)" in " ".join(words(pages_of(mazes=[generate(5, 5, unsolvable=True)])[2]))


@pytest.mark.needs("pdffonts")
def test_every_font_is_embedded():
    pdf = assemble([generate(4, 4, floors=2)], title="Λαβύρινθοι", font=FONT).pdf()
    listed = subprocess.run(["pdffonts", "-"], input=pdf, capture_output=True, check=True).stdout.splitlines()
    assert [line.split()[-5] for line in listed[2:]] == [b"yes"]


def test_a_script_that_the_font_lacks_asks_for_another(tmp_path):
    with pytest.raises(MazeError, match="title has a character that the font lacks, 迷: give font="):
        assemble(title="迷路")
    (tmp_path / "cut.ttf").write_bytes(Path(FONT).read_bytes()[:5000])
    for font, message in ("cut.ttf", "not a TrueType font"), ("none.ttf", "cannot be read"):
        with pytest.raises(MazeError, match=message):
            assemble(font=tmp_path / font)


def test_hebrew_runs_from_right_to_left_round_its_numbers():
    first, last = "\N{HEBREW LETTER ALEF}", "\N{HEBREW LETTER TAV}"
    assert visual_order(f"{first} 12 a {last}", True) == [f" {last}", "12 a", f"{first} "]
    text = pages_of(seed=1, count=1, title=first + last)[0].get_textpage()
    lefts = {text.get_text_range(index, 1): text.get_charbox(index)[0] for index in range(2)}
    assert lefts[first] > lefts[last]


@pytest.mark.parametrize(
    ("paper", "size"), [("A5", (419.5, 595.3)), ('8.5 x 11"', (612, 792)), ("15cmx210mm", (425.2, 595.3))]
)
def test_any_trim_size(paper, size):
    assert trim_size(paper) == pytest.approx(size, abs=0.1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"paper": "6x9"}, "such as 6x9in"),
        ({"paper": "1x9in"}, "from 3 to 200 inches"),
        ({"count": 0}, "from 1 to 10,000"),
        ({"smallest": (20, 20), "largest": (9, 9)}, "smaller first"),
        ({"masks": "word:CHRISTOPHER", "count": 6}, "give count=11"),
        ({"largest": (9,)}, "rows and columns"),
        ({"layouts": "square,oval"}, "not oval"),
        ({"corridor": "wide"}, "such as 5mm"),
        ({"per_page": 48, "paper": "3x3in"}, "do not fit"),
        ({"braid": 2}, "from 0 to 1"),
        ({"mazes": []}, "one or more"),
        ({"mazes": [read("sample:mouse")], "count": 3}, "leave out"),
    ],
)
def test_bad_options_are_refused_before_any_work(options, message):
    with pytest.raises(MazeError, match=message):
        assemble(**options)


@pytest.mark.parametrize(("option", "size"), [("smallest", (20, 20)), ("largest", (4, 4))])
def test_a_default_size_gives_way_to_the_one_that_is_given(option, size):
    made = assemble(count=2, layouts="square", seed=1, **{option: size})
    assert made.maze(0).shape == made.maze(1).shape == size


@pytest.mark.parametrize(
    "maze",
    [
        mazekit.Maze(np.zeros((2, 3, 3)), (0, 0, 0), (1, 2, 2)),
        mazekit.Maze(np.zeros((3, 3)), (0, 0), (2, 2), layout="hex"),
    ],
)
def test_a_volume_or_a_map_of_hexagons_is_refused_with_another_way_to_print_it(maze):
    with pytest.raises(mazekit.MazeError, match=r"a book cannot print a map of .*: draw it alone"):
        mazekit.book(None, [maze])

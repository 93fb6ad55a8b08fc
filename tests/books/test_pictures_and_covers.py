"""A children's book: pictures, captions, the front pages, the cover, the levels and the notices."""

import io
import re
import zlib

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw

import mazekit
from mazekit import MazeError, generate, read, stats
from mazekit.books import PICTURES, THEMES, assemble
from mazekit.books.paper import MM

MAGENTA, CYAN = (255, 0, 255), (0, 255, 255)


def png(colour, side=300):
    """A disc on a transparent ground, with a wide margin."""
    image = Image.new("RGBA", (2 * side, 2 * side))
    ImageDraw.Draw(image).ellipse([side // 2, side // 2, 3 * side // 2, 3 * side // 2], colour)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


BOTH = {"start_picture": png(MAGENTA), "goal_picture": png(CYAN)}


def pixels(page):
    return np.asarray(page.render(1).to_pil().convert("RGB"))


def where(page, colour):
    return np.argwhere((pixels(page) == colour).all(axis=2))


def text(page):
    return " ".join(page.get_textpage().get_text_range().split())


def test_the_pictures_stand_at_the_ends_and_are_embedded_once():
    pdf = assemble(seed=1, count=8, layouts="square", **BOTH).pdf()
    assert pdf.count(b"/Subtype /Image") == 2
    for page in list(pypdfium2.PdfDocument(pdf))[1:9]:
        start, goal = where(page, MAGENTA), where(page, CYAN)
        assert (start.max(axis=0) < goal.min(axis=0)).all()
        assert np.ptp(start[:, 0]) > 55  # its blank margin is cut away
        assert not len(where(page, (255, 0, 0)))  # the star has given way


@pytest.mark.parametrize(
    "options",
    [
        {"count": 4, "paper": "6x9in"},
        {"count": 4, "masks": "star,word:L", "layouts": "round,triangle", "paper": "11x8.5in"},
        {"mazes": [read("sample:textbook"), read("sample:mouse"), generate(4, 5, seed=1, floors=3)]},
    ],
)
def test_pictures_are_whole_and_within_the_margins(options):
    book = assemble(seed=2, caption="Go!", corridor=0, **options, **BOTH)
    for page in list(pypdfium2.PdfDocument(book.pdf()))[1 : 1 + len(book)]:
        for colour in MAGENTA, CYAN:
            disc = where(page, colour)
            assert len(disc) > 0.7 * np.ptp(disc, axis=0).prod()
            assert disc.min() >= 36 and (disc.max(axis=0) <= np.array(book.size[::-1]) - 36).all()


def test_themes_and_captions_are_taken_in_turn():
    assert {name for theme in THEMES.values() for name in theme[:2]} == set(PICTURES)
    pages = pypdfium2.PdfDocument(assemble(seed=1, count=3, themes="dog,bee").pdf())
    assert [re.search("bone|flower", text(pages[page]))[0] for page in (1, 2, 3)] == [
        "bone",
        "flower",
        "bone",
    ]
    assert "bone" not in text(pages[4])
    own = pypdfium2.PdfDocument(assemble(seed=1, count=2, themes="dog", caption=["Un", "Deux"]).pdf())
    assert "Deux" in text(own[2]) and "bone" not in text(own[2])
    assert "bone" not in text(pypdfium2.PdfDocument(assemble(count=1, themes="dog", **BOTH).pdf())[1])


@pytest.mark.parametrize("paper", ["a4", "6x9in"])
def test_the_extras_do_not_change_a_seeds_mazes(paper):
    options = {"seed": 5, "count": 119, "largest": None if paper == "a4" else (12, 12), "paper": paper}
    plain = assemble(**options)
    full = assemble(**options, themes="all", cover=True, how_to_play=True, copyright="Mine")
    assert plain.pages <= 150 < full.pages  # so their gutters differ
    assert all(plain.maze(number) == full.maze(number) for number in (0, 1, 2, 3, 115, 116, 117, 118))


def test_pictures_never_narrow_a_corridor_past_the_limit():
    book = assemble(
        seed=1, count=1, smallest=(26, 17), layouts="square", paper="6x9in", corridor="5mm", **BOTH
    )
    assert "limits the size of maze 1" in book.notices[0]
    page = pixels(pypdfium2.PdfDocument(book.pdf())[1])
    across = np.flatnonzero((page[250:400] < 60).all(axis=2).any(axis=0))
    assert np.ptp(across) / book.maze(0).shape[1] > 5 * MM


def test_the_front_pages():
    rules = "Règles\nTrouve la sortie."
    book = assemble(
        seed=1, count=1, title="Top", subtitle="Sub", copyright="© Me\nISBN 1", instructions=rules
    )
    pages = pypdfium2.PdfDocument(book.pdf())
    assert [text(pages[page]) for page in range(3)] == ["Top Sub", "© Me ISBN 1", "Règles Trouve la sortie."]
    assert text(pypdfium2.PdfDocument(assemble(count=1, how_to_play=True).pdf())[1]).startswith("How to play")


@pytest.mark.parametrize(
    ("count", "cream", "pages", "has_words"),
    [(3, False, 6, False), (61, True, 78, False), (100, False, 126, True)],
)
def test_the_cover_fits_its_book(count, cream, pages, has_words):
    book = assemble(
        seed=1, count=count, paper="6x9in", title="Twisty", blurb="Buy me", cover=True, cream=cream
    )
    (cover,) = pypdfium2.PdfDocument(book.cover())
    spine = pages * (0.0025 if cream else 0.002252)
    assert book.pages == pages
    assert cover.get_size() == pytest.approx((72 * (12.25 + spine), 72 * 9.25), abs=0.01)
    letters, fold = cover.get_textpage(), 72 * 6.125
    boxes = np.array([letters.get_charbox(index) for index in range(letters.count_chars())])
    on_spine = boxes[(boxes[:, 2] > fold) & (boxes[:, 0] < fold + 72 * spine)]
    assert bool(len(on_spine)) == has_words == ("spine" not in " ".join(book.notices))
    assert (on_spine[:, 0] > fold + 4.5).all() and (on_spine[:, 2] < fold + 72 * spine - 4.5).all()
    assert "Buy me" in letters.get_text_bounded(right=fold)
    picture = pixels(cover)
    assert (picture[-112:-28, 280:422] == 255).all()  # the barcode's place
    assert (picture[[0, -2]].min(axis=2) < 200).all()  # the colour runs into the bleed


@pytest.mark.parametrize("paper", ["3x4in", "11x8.5in", "8.5x8.5in"])
def test_any_trim_size_has_a_cover(paper):
    book = assemble(count=2, paper=paper, corridor=0, themes="all", author="A", subtitle="B", cover=True)
    assert max(Image.open(io.BytesIO(book.preview_cover(300))).size) == 300


def test_both_files_are_written_or_neither(tmp_path):
    path, cover = tmp_path / "b.pdf", tmp_path / "b-cover.pdf"
    for options, message in (
        ({"start_picture": png(MAGENTA)[:200]}, "start_picture cannot be read: the picture is damaged"),
        ({"goal_picture": tmp_path / "none.png"}, "goal_picture .*none.png cannot be read: No such"),
        ({"goal_picture": b"hello"}, "no PNG"),
        ({"goal_picture": png((255, 255, 255))}, "blank"),
        ({"caption": "long " * 900}, "caption is too long"),
        ({"blurb": "long " * 9000}, "blurb is too long"),
        ({"themes": "dragon"}, "not dragon"),
        ({"cover": path}, "another name"),
        ({"cover": tmp_path / "c.png"}, "end the name"),
        ({"cover": None, "cream": True}, "cover is needed"),
    ):
        with pytest.raises(MazeError, match=message):
            mazekit.book(path, count=1, **{"cover": cover} | options)
    assert not list(tmp_path.iterdir())
    assert mazekit.book(path, count=1, cover=True).pages == len(pypdfium2.PdfDocument(path)) == 4
    path.unlink()
    with pytest.raises(MazeError, match=r"cover\.pdf exists"):
        mazekit.book(path, count=1, cover=cover)


def test_a_book_never_replaces_its_picture(tmp_path):
    generate(3, 3, seed=1).draw(picture := tmp_path / "picture.pdf")
    with pytest.raises(MazeError, match="is the input"):
        mazekit.book(tmp_path / "b.pdf", count=1, start_picture=picture, cover=picture, force=True)


def test_the_dots_follow_measured_difficulty():
    book = assemble(seed=1, smallest=(6, 6), largest=(20, 20), layouts="round", paper="6x9in")
    ranked = sorted(range(20), key=lambda number: stats(book.maze(number)).difficulty)
    levels = [book.level(number) for number in ranked]
    assert levels == sorted(levels) and (levels[0], levels[-1]) == (1, 5)
    assert "The page limits the size" in book.notices[0]
    corridor = assemble([generate(20, 20, "serpentine"), generate(8, 8, seed=1)])
    assert (corridor.level(0), corridor.level(1)) == (1, 5)


def test_no_line_is_thinner_than_kdp_allows():
    book = assemble([generate(180, 130, seed=1)] * 2, corridor="1mm")
    assert "Put fewer answers on a page" in book.notices[0]
    streams = b"".join(map(zlib.decompress, re.findall(rb"(?s)stream\n(x.*?)endstream", book.pdf())))
    widths = [
        float(unit) * float(width) for unit, width in re.findall(rb"q (\S+) 0 0 [^Q]*? (\S+) w", streams)
    ]
    assert min(filter(None, widths)) == pytest.approx(0.75, abs=0.001)


@pytest.mark.parametrize(
    ("options", "notice"),
    [
        ({"paper": "letter", "count": 480}, "at most 590 pages of this size, and this book has 601"),
        ({"paper": "a4", "count": 630}, "at most 780 pages"),
        ({"paper": "a3"}, "these are 11.69 x 16.54"),
        ({"start_picture": png(CYAN, 40)}, "may look blurred"),
        ({"paper": "a4"}, None),
    ],
)
def test_notices(options, notice):
    notices = assemble(seed=1, **options).notices
    assert notice in notices[0] if notice else not notices


@pytest.mark.parametrize("paper", ["a5", "a4", "6x9in"])
def test_pictures_leave_two_puzzles_one_above_the_other(paper):
    plain, themed = (
        assemble(count=4, per_page=2, paper=paper, seed=4, corridor="2mm", themes=themes)
        for themes in ((), "all")
    )
    assert [themed.maze(number) for number in range(4)] == [plain.maze(number) for number in range(4)]
    page = np.asarray(Image.open(io.BytesIO(themed.preview(3))).convert("L")) < 128
    assert page.any(axis=1).mean() > 0.6

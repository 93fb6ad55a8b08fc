"""The Make screen and the downloads, in Chromium."""

import io

import pypdfium2
import pytest
from browsing import settle
from PIL import Image
from playwright.sync_api import expect
from studio_pages import SIZE, begin, download, drag, press

import mazekit
from mazekit.books import assemble

pytestmark = [pytest.mark.needs("chromium"), pytest.mark.slow]


def fill(page, form, **values):
    for name, value in values.items():
        page.fill(f"#{form} [name={name}]", str(value))


def test_a_download_is_of_the_form_as_it_stands_even_while_its_preview_loads(visit, tmp_path):
    page = visit()
    press(page, "5")
    settle(page)
    held = []
    page.route("**/jobs/make", lambda route: held.append(route), times=1)
    page.check("#layouts [value=hex]")
    fill(page, "recipe", rows=5, cols=6, seed=9)
    page.click("#download-made")
    while not held:
        page.evaluate("0")  # Playwright hears of a request only during a call
    held[0].continue_()
    (tmp_path / "got.json").write_bytes(download(page, "#formats [value=json]"))
    assert mazekit.read(tmp_path / "got.json") == mazekit.generate(5, 6, seed=9, layout="hex")
    assert b"<svg" in download(page, "#pictures >> text=SVG")
    assert Image.open(io.BytesIO(download(page, "#animations >> text=GIF"))).n_frames > 5
    assert b"<title>Hex maze 9: Breadth-first, A*</title>" in download(page, "#animations >> text=HTML")


def test_a_word_widens_the_maze_and_its_pdf_turns(visit):
    page = visit()
    press(page, "5")
    fill(page, "recipe", mask="Olivia")
    settle(page)
    assert int(page.input_value("#recipe [name=cols]")) > 50
    page.click("#download-made")
    page.select_option("#paper", "letter")
    assert pypdfium2.PdfDocument(download(page, "#pictures >> text=PDF"))[0].get_size() == (792, 612)
    press(page, "Escape")
    fill(page, "recipe", mask="heart")
    expect(page.locator("#recipe [name=cols]")).to_have_value("22")
    fill(page, "recipe", mask="Olivia", cols=30)
    expect(page.locator("#make-notes")).to_contain_text("To be read, that word needs")


def test_messages_use_the_words_of_the_screen(visit):
    page = visit()
    surface = begin(page, "#######\n#S.#..#\n#..#..#\n#..#.E#\n#######\n")
    press(page, "c")
    page.fill("#cost", "0")
    drag(page, surface, SIZE, (2.5, 2.5))
    expect(page.locator("#toasts")).to_have_text("Cost must be a number from 0.01 to 1,000,000.")
    page.click("#tools >> text=Start", force=True)
    drag(page, surface, SIZE, (3.5, 2.5))
    expect(page.locator("#toasts")).to_contain_text("An end cannot be in a wall")
    page.click("#download")
    with page.expect_download() as arrival:
        page.click("#pictures >> text=PNG")
    assert arrival.value.suggested_filename == "room drawn.png"
    expect(page.locator("#with-route")).to_be_disabled()

    press(page, "Escape 5")
    refusal = page.locator("#make-refusal")
    for value in "9999999999", "1e30", "2.5", "":
        fill(page, "recipe", rows=value)
        expect(refusal).to_have_text("Rows must be a whole number from 1 to 1,001.")
    fill(page, "recipe", rows=9, mask="迷路")
    expect(refusal).to_have_text("“Shape or word” can have only the letters A to Z, and digits.")
    fill(page, "recipe", mask="", weave=0.5)
    page.check("#layouts [value=triangle]")
    expect(refusal).to_contain_text("To go on, turn off “Bridges” or choose another layout.")
    page.check("#kind-book")
    fill(page, "design", title="迷路")
    expect(refusal).to_contain_text(
        "“Title” has a character that the font lacks, 迷. To go on, change “Font”"
    )


def test_a_childrens_book_and_its_cover_are_the_librarys_and_its_form_outlasts_a_reload(visit):
    Image.new("RGB", (300, 300), "red").save(picture := io.BytesIO(), "PNG")
    words = {"title": "Three <b>Mazes</b> " + "and more " * 9, "caption": "Go!", "copyright": "Mine,\n2027"}
    page = visit()
    press(page, "5")
    page.check("#kind-book")
    page.locator("#design details").evaluate_all("all => all.forEach((part) => (part.open = true))")
    page.uncheck("#book-layouts [value=round]")
    page.select_option("[name=themes]", "rocket")
    page.select_option("[name=goal_picture]", "file")
    expect(page.locator("#make-refusal")).to_have_text("Choose the goal picture's file.")
    page.set_input_files(
        "#goal-file", {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    page.check("[name=how_to_play]")
    fill(page, "design", count=3, seed=4, smallest=4, largest=6, **words)
    page.check("[name=cover]")
    expect(page.locator("#make-words")).to_have_text("The cover, for 8 pages")
    expect(page.locator("#make-notes")).to_contain_text("spine")
    settle(page)
    page.reload()
    book = assemble(
        count=3,
        seed=4,
        smallest=(4, 4),
        largest=(6, 6),
        layouts=["square", "hex", "triangle"],
        themes="rocket",
        goal_picture=picture.getvalue(),
        how_to_play=True,
        cover=True,
        **words,
    )
    assert download(page, "#download-book") == book.pdf()
    assert download(page, "#download-cover") == book.cover()


def test_the_cover_is_shown_though_it_is_asked_for_while_a_picture_is_still_being_read(visit):
    Image.new("RGB", (300, 300), "red").save(picture := io.BytesIO(), "PNG")
    page = visit()
    press(page, "5")
    page.check("#kind-book")
    page.locator("#design details").evaluate_all("all => all.forEach((part) => (part.open = true))")
    fill(page, "design", count=3, smallest=4, largest=6)
    page.select_option("[name=goal_picture]", "file")
    settle(page)
    page.evaluate("""() => {
        const [read, disk] = [Blob.prototype.arrayBuffer, new Promise((go) => (window.wakeDisk = go))];
        File.prototype.arrayBuffer = function () { return disk.then(() => read.call(this)) };
    }""")
    page.set_input_files(
        "#goal-file", {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    page.check("[name=cover]")
    page.evaluate("wakeDisk()")
    settle(page)
    assert page.text_content("#make-words").startswith("The cover")

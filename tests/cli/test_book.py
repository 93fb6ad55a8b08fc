from pathlib import Path

import pypdfium2

from mazekit import generate
from mazekit.books import assemble


def test_the_command_writes_the_librarys_book(run):
    words = "book -o book.pdf --count 6 --from 4x5 --up-to 9x9 --layout hex,round --paper 6x9in --seed 2"
    result = run(*words.split(), "--title", "Fun")
    assert result.stdout == "book.pdf: 6 mazes on 9 pages.\nAmazon KDP binds books of 24 to 828 pages.\n"
    sizes = {"smallest": (4, 5), "largest": (9, 9)}
    same = assemble(seed=2, count=6, layouts=["hex", "round"], paper="6x9in", title="Fun", **sizes)
    assert Path("book.pdf").read_bytes() == same.pdf()


def test_the_seed_that_it_prints_makes_the_book_again(run):
    seed = run("book", "-o", "one.pdf", "--count", 2).stderr.removeprefix("seed ").strip()
    run("book", "-o", "two.pdf", "--count", 2, "--seed", seed)
    assert Path("one.pdf").read_bytes() == Path("two.pdf").read_bytes()


def test_a_book_of_chosen_files(run):
    generate(5, 6, seed=1, layout="round").save("round.json")
    generate(7, 7, seed=1, ends="openings").draw("picture.png")
    assert run("book", "sample:mouse", "round.json", "picture.png", "-o", "book.pdf").exit_code == 0
    assert len(pypdfium2.PdfDocument("book.pdf")) == 5


def test_a_book_is_replaced_only_by_force(run):
    run("book", "-o", "book.pdf", "--count", 1)
    old = Path("book.pdf").read_bytes()
    refused = run("book", "-o", "book.pdf", "--count", 2)
    assert refused.exit_code == 2 and "--force" in refused.stderr and Path("book.pdf").read_bytes() == old
    assert run("book", "-o", "book.pdf", "--count", 2, "--force").exit_code == 0


def test_refusals_name_options_and_leave_no_file(run):
    for words, message in (
        ("-o book.pdf --up-to 90x90", "give --corridor 1."),
        ("-o book.pdf --title 迷路", "give --font"),
        ("-o book.pdf --from five", "as in 12x9"),
        ("-o book.png", "end the name book.png in .pdf"),
        ("-o book.pdf --cover c.pdf --goal-picture chese", "--goal-picture chese cannot be read"),
    ):
        result = run("book", *words.split())
        assert result.exit_code == 2 and message in result.stderr
    assert not list(Path().iterdir())


def test_show_and_play_say_where_to_see_a_maze_that_is_not_square(run):
    generate(4, 4, layout="hex").save("hex.json")
    assert "--window, -o out.png" in run("show", "hex.json").stdout
    assert "--window" in run("play", "hex.json").stderr


def test_a_childrens_book_with_its_cover(run):
    words = "book -o book.pdf --count 3 --cover cover.pdf --start-picture cat --goal-picture fish --seed 1"
    result = run(*words.split(), "--caption", "Go", "--copyright", "Mine", "--copyright", "2030")
    assert "3 mazes on 6 pages.\ncover.pdf: its cover, with a spine of 0.014 inches." in result.stdout
    pictures = {"start_picture": "cat", "goal_picture": "fish"}
    same = assemble(seed=1, count=3, cover=True, caption="Go", copyright="Mine\n2030", **pictures)
    assert (Path("book.pdf").read_bytes(), Path("cover.pdf").read_bytes()) == (same.pdf(), same.cover())

from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from commands import rows_of
from PIL import Image, ImageDraw

from mazekit import Maze, check, generate, read, solve


def test_the_printed_seed_makes_the_same_maze(run):
    first = run("generate", 6, 7, "--hardest-of", 20)
    assert run("generate", 6, 7, "--seed", first.stderr.split()[-1]).stdout == first.stdout
    run("generate", 6, 7, "--seed", first.stderr.split()[1], "--count", 20, "-o", "tries")
    scores = [row["difficulty"] for row in rows_of(run("stats", "--json", *Path("tries").iterdir()))]
    assert rows_of(run("stats", "--json", input=first.stdout))[0]["difficulty"] == max(scores) > min(scores)


@pytest.mark.slow
@pytest.mark.parametrize(
    "format", ["mouse", "textbook", "sized", "dollar", "hex42", "table", "png", "picture"]
)
def test_a_pack_in_any_format(run, format):
    words = [
        "generate",
        4,
        6,
        "--count",
        8,
        "--seed",
        1,
        "--unsolvable-share",
        0.25,
        "--to",
        format,
        "-o",
        "pack",
    ]
    assert run(*words).exit_code == 0
    assert sorted(solve(read(path)).solved for path in Path("pack").iterdir()) == [False] * 2 + [True] * 6
    assert "--force" in run(*words).stderr and run(*words, "--force").exit_code == 0


@pytest.mark.slow
def test_a_data_set_is_the_same_with_any_number_of_workers(run):
    for workers in 1, 3:
        run("generate", 3, 5, "--count", 2100, "--seed", 9, "--workers", workers, "-o", f"{workers}.npz")
    assert Path("1.npz").read_bytes() == Path("3.npz").read_bytes()
    with np.load("3.npz") as data:
        seed, route = int(data["seeds"][2050]), np.split(data["routes"], data["lengths"].cumsum())[2050]
        maze = generate(3, 5, seed=seed)
        assert (data["walls"][2050] == maze.walls).all() and check(maze, route, shortest=True)
        assert (seed, data["goals"].shape) == (2050 * 0x2545F4914F6CDD1D % 2**64 + 9, (2100, 2))


@pytest.mark.parametrize(
    "options", ["-a sidewinder --braid 0.5", "--ends farthest", "-a caves", "--unsolvable"]
)
def test_a_data_set_holds_the_mazes_of_a_folder(run, options):
    for output in "set.npz", "folder":
        run("generate", 12, 15, "--count", 5, "--seed", 2, *options.split(), "-o", output)
    with np.load("set.npz") as data:
        routes = np.split(data["routes"], data["lengths"].cumsum())
        for number, path in enumerate(sorted(Path("folder").iterdir())):
            walls, start, goal, thin = (data[name][number] for name in ("walls", "starts", "goals", "thin"))
            assert Maze(walls, start, goal, thin=thin) == read(path)
            assert check(read(path), routes[number], shortest=True)


def test_a_book(run):
    ImageDraw.Draw(shape := Image.new("L", (99, 99), 255)).ellipse((0, 0, 98, 98), 0)
    shape.save("disc.png")
    options = "--count 5 --per-page 2 --paper letter --mask disc.png -o book.pdf --title"
    assert run("generate", 9, 9, *options.split(), "Žoë (Λαβύρινθος) \\ Я").exit_code == 0
    pages = list(pypdfium2.PdfDocument("book.pdf"))
    texts = [page.get_textpage().get_text_bounded().split() for page in pages]
    assert len(pages) == 3 + 2 and pages[0].get_size() == (612, 792)
    assert texts[1] == ["Žoë", "(Λαβύρινθος)", "\\", "Я", "2", "3", "4"] and "Answers" in texts[3]


def test_watching_shows_the_maze_that_is_cut(run):
    words = "generate 4 6 --seed 3 --unsolvable-share 1".split()
    watched = run(*words, "--watch").stdout
    assert watched == run(*words[:5], "--unsolvable", "--watch").stdout != run(*words[:5], "--watch").stdout


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("--count 999999999999 -o pack", "from 1 to 100,000,000"),
        ("--unsolvable-share nan", "from 0 to 1"),
        ("--to picture -o maze.svg", "end the name in .png"),
        ("--to grid -o maze.png", "end the name in .txt"),
        ("-a serpentine --count 3 --unique -o pack", "only 1 different"),
    ],
)
def test_refusals(run, words, says):
    result = run("generate", 3, 3, *words.split())
    assert result.exit_code == 2 and says in result.stderr and not list(Path().iterdir())


@pytest.mark.parametrize(
    "options",
    ["--layout hex", "--layout round --ends centre", "--layout triangle --floors 2", "--weave 1", "--wrap"],
)
def test_packs_of_any_layout(run, options):
    words = ["generate", 6, 6, "--seed", 2, "--unsolvable-share", 0.5, "--unique", *options.split()]
    for output in "set.npz", "folder":
        assert run(*words, "--count", 4, "-o", output).exit_code == 0
    mazes = [read(path) for path in sorted(Path("folder").glob("*.json"))]
    assert sorted(solve(maze).solved for maze in mazes) == [False, False, True, True]
    with np.load("set.npz") as data:
        assert np.array_equal(data["passages"], np.concatenate([maze.passages for maze in mazes]))
        assert data["passage_counts"].tolist() == [len(maze.passages) for maze in mazes]
        assert data["lengths"].tolist() == [len(solve(maze).path) for maze in mazes]


def test_another_layout_goes_down_a_pipe_as_json(run):
    made = run("generate", 5, 5, "--layout", "hex", "--seed", 1)
    (row,) = rows_of(run("solve", "--json", input=made.stdout))
    assert row["path"] == solve(generate(5, 5, seed=1, layout="hex")).path.tolist()
    assert "-o maze.png" in made.stderr and "-o" in run("solve", input=made.stdout).stdout


def test_a_maze_too_large_for_json_is_refused_before_it_is_made(run, monkeypatch):
    monkeypatch.delattr("mazekit.generation.recipe.Recipe.make")
    for output in ["-o", "x.json"], []:
        result = run("generate", 2300, 2300, "--layout", "hex", *output)
        assert result.exit_code == 2 and "too large for .json" in result.stderr


def test_a_data_set_is_measured_and_excluded(run):
    run("generate", 2, 2, "-a", "wilson", "--count", 3, "--unique", "-o", "data.npz")
    rows = run("stats", "data.npz", "--json").stdout.splitlines()
    assert len(rows) == 3 and '"data.npz page 3"' in rows[2]
    assert run("solve", "data.npz", "--page", 2).exit_code == 0
    fourth = {run("generate", 2, 2, "-a", "wilson", "--exclude", "data.npz").stdout for _ in range(8)}
    assert len(fourth) == 1  # a grid of 2 x 2 has four mazes
    over_input = run("generate", 2, 2, "--count", 2, "--exclude", "data.npz", "-o", "data.npz", "--force")
    assert over_input.exit_code == 2

"""`mazekit generate`."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import click

from mazekit.cli import batch, options
from mazekit.drawing import DRAWINGS
from mazekit.drawing.scene import Scene
from mazekit.errors import MazeError
from mazekit.files import whole
from mazekit.formats.catalogue import FORMATS, WRITABLE
from mazekit.formats.reading import opened
from mazekit.formats.writing import encode, format_for
from mazekit.generation.ends import ENDS
from mazekit.generation.packs import Pack, write_npz
from mazekit.generation.recipe import GENERATORS, OPEN, SEEDS, Recipe, new_seed
from mazekit.maze import Maze, check_size
from mazekit.search.solve import solve

PICTURES = {"picture": ".png", "svg": ".svg", "pdf": ".pdf"}
NEEDED_ENDS = {"textbook": "bottom-to-top", "dollar": "top-left"}
SHARE = click.FloatRange(0, 1)


@click.command("generate")
@click.argument("rows", type=int)
@click.argument("cols", type=int)
@options.choice("-a", "--algorithm", among=list(GENERATORS), default="backtracker", help="How to make it")
@click.option(
    "--seed", type=click.IntRange(0, SEEDS - 1), metavar="N", help="The same seed gives the same maze."
)
@click.option(
    "--braid", type=SHARE, default=0.0, metavar="SHARE", help="Remove this share of the dead ends, 0 to 1."
)
@click.option("--mask", type=options.FILE, metavar="PICTURE", help="Fill the dark shape in this picture.")
@options.choice("--ends", among=list(ENDS), help="Where the ends go; pictures and print get openings")
@click.option("--unsolvable", is_flag=True, help="Cut the route.")
@click.option(
    "--unsolvable-share", type=SHARE, default=0.0, metavar="SHARE", help="Cut it in this share of a pack."
)
@click.option("--hardest-of", type=click.IntRange(1), default=1, metavar="N", help="Keep the hardest of N.")
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help="Make N, for a folder, .pdf or .npz."
)
@options.choice("--to", among=[*WRITABLE, *PICTURES], help="The format, if OUT's name does not say")
@options.output(
    "a maze file, a picture, a .pdf book, an .npz data set, a folder, or with --watch a .gif or .html"
)
@click.option("--force", is_flag=True, help="Overwrite existing files.")
@click.option("--title", default="", help="The heading of a book's pages.")
@click.option(
    "--paper", type=click.Choice(["a4", "letter"], case_sensitive=False), default="a4", help="For a book."
)
@click.option(
    "--per-page", type=click.IntRange(1, 48), default=1, metavar="N", help="Mazes on each page of a book."
)
@click.option("--watch", is_flag=True, help="Show the carving.")
@options.speed
@options.window
@batch.crew
def command(rows: int, cols: int, output: str | None, to: str | None, crew: batch.Crew, **given: Any) -> None:
    """Make mazes of so many rooms.

    \b
    Examples:
      mazekit generate 8 16
      mazekit generate 20 20 --count 30 -o book.pdf
      mazekit generate 10 20 --count 25 --to textbook --seed 1 -o pack
      mazekit generate 16 16 --count 100000 -o mazes.npz
    """
    path = None if output in (None, "-") else Path(str(output))
    suffix = path.suffix.lower() if path else ""
    folder = bool(path) and (
        str(output).endswith(("/", "\\")) or Path(str(output)).is_dir() or (given["count"] > 1 and not suffix)
    )
    filmed = suffix in (".gif", ".html") and not folder
    if not to and not filmed and suffix != ".npz":
        drawn = next((name for name, end in PICTURES.items() if end == suffix and not folder), None)
        to = drawn or format_for("" if folder else path or "", given["algorithm"] not in OPEN)
    book = to == "pdf" and not folder and path
    if given["count"] > 1 and not (folder or book or suffix == ".npz"):
        raise click.UsageError("--count needs somewhere to go: give -o with a folder, a .pdf or an .npz")
    if given["count"] > 1 and (given["watch"] or given["window"]):
        raise click.UsageError("--watch shows one maze: leave out --count")
    pack = make_pack(rows, cols, to, given)
    names = [
        f"maze-{{:0{max(len(str(pack.count)), 2)}}}",
        PICTURES.get(to or "") or FORMATS[to or "grid"].suffix,
    ]
    targets = (
        []
        if not path
        else [path]
        if not folder
        else (path / "".join(names).format(n + 1) for n in range(pack.count))
    )
    for target in targets:
        if target.exists() and not given["force"]:
            raise MazeError(f"{target} exists: give --force to overwrite it, or choose another name")
    inputs = [Path(given["mask"])] if given["mask"] else []

    if given["seed"] is None:
        click.echo(f"seed {pack.seed}", err=True)
    if pack.count == 1 and pack.hardest_of > 1:
        pack = Pack(pack.recipe, pack.maze(0)[0], unsolvable_share=pack.unsolvable_share)
        click.echo(f"the hardest of {given['hardest_of']} has seed {pack.seed}", err=True)
    if given["watch"] or given["window"] or filmed:
        from mazekit.cli.watch import animate

        trace = pack.recipe.trace(pack.seed)
        animate(trace, trace.maze, given["speed"], False, given["window"], output if filmed else None)
        if filmed or not path:
            return

    with batch.progress(pack.count * (2 if book else 1), "Mazes") as advance:

        def made(work: Callable[[range], Any], most: int) -> Iterator[Any]:
            with crew.map(work, pack.batches(most)) as parts:
                for numbers, part in zip(pack.batches(most), parts, strict=True):
                    yield part
                    advance(len(numbers))

        if not path:
            click.echo(files(pack, str(to), range(1))[0], nl=False)
        elif folder:
            path.mkdir(parents=True, exist_ok=True)
            contents = (data for part in made(partial(files, pack, str(to)), 50) for data in part)
            for number, data in enumerate(contents, 1):
                with whole(path / "".join(names).format(number), *inputs) as file:
                    file.write(data)
        else:
            with whole(path, *inputs) as file:
                if suffix == ".npz":
                    write_npz(file, made(pack.arrays, 1000), str(path.parent))
                elif book:
                    write_book(
                        file,
                        lambda: (maze for part in made(partial(mazes, pack), 50) for maze in part),
                        given,
                    )
                else:
                    file.write(files(pack, str(to), range(1))[0])


def make_pack(rows: int, cols: int, to: str | None, given: dict[str, Any]) -> Pack:
    mask = None
    if given["mask"] and min(rows, cols) > 0:
        from mazekit.formats.pictures import read_mask

        check_size(rows, cols)
        with opened(given["mask"]) as (file, _):
            mask = read_mask(file, rows, cols)
    ends = given["ends"] or NEEDED_ENDS.get(to or "") or ("openings" if to in PICTURES else "corners")
    recipe = Recipe(rows, cols, given["algorithm"], given["braid"], mask, ends, given["unsolvable"])
    seed = new_seed() if given["seed"] is None else given["seed"]
    return Pack(
        recipe,
        seed,
        given["count"],
        given["hardest_of"],
        0 if given["unsolvable"] else given["unsolvable_share"],
    )


def mazes(pack: Pack, numbers: range) -> list[Maze]:
    return [pack.maze(number)[1] for number in numbers]


def files(pack: Pack, to: str, numbers: range) -> list[bytes]:
    return [
        DRAWINGS[PICTURES[to]](Scene(maze)) if to in PICTURES else encode(maze, to)
        for maze in mazes(pack, numbers)
    ]


def write_book(file: BinaryIO, made: Callable[[], Iterator[Maze]], given: dict[str, Any]) -> None:
    """The mazes are made twice, for the puzzles and for the answers, so that none need be kept."""
    from mazekit.drawing.book import Book

    book, several = Book(file, given["paper"], given["title"]), given["count"] > 1
    book.section(map(Scene, made()), given["per_page"], several)
    answers = (Scene(maze, solve(maze).path) for maze in made())
    book.section(answers, max(given["per_page"], 4 if several else 1), several, answers=True)
    book.close()

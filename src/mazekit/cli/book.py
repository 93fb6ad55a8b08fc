"""`mazekit book`."""

from pathlib import Path
from typing import Any

import click

from mazekit._util.files import check_target
from mazekit._util.text import count, printable
from mazekit.books import COVER_COLOURS, THEMES, assemble
from mazekit.books.document import would_replace
from mazekit.books.paper import INCH
from mazekit.cli import batch, options
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.formats.picture_rooms import playable
from mazekit.generation.recipe import ON_ANY_LAYOUT, SEEDS, new_seed


def size(text: str) -> tuple[int, int]:
    sides = [
        side.strip()
        for side in text.lower().replace("\N{MULTIPLICATION SIGN}", "x").replace(",", "x").split("x")
    ]
    if len(sides) > 2 or not all(side.isdecimal() and len(side) < 10 for side in sides):
        raise click.BadParameter(f"{text!r} is no size: give rows and columns, as in 12x9")
    return int(sides[0]), int(sides[-1])


def lines(flag: str, help: str) -> options.Decorator:
    """An option for a text of several lines, which are hard to type as one argument."""
    return click.option(
        flag,
        multiple=True,
        metavar="TEXT",
        callback=lambda context, option, given: "\n".join(given),
        help=f"{help}; repeat it for each line.",
    )


def in_turn(flag: str, metavar: str, help: str) -> options.Decorator:
    return click.option(flag, multiple=True, metavar=metavar, help=f"{help}. Several are taken in turn.")


@options.subcommand("book")
@click.argument("files", metavar="[FILE]...", type=options.FILE, nargs=-1)
@click.option("-o", "--output", type=options.FILE, metavar="OUT", required=True, help="Write this .pdf file.")
@click.option("--force", is_flag=True, help="Replace an existing file.")
@options.heading("New mazes")
@click.option("--count", type=int, metavar="N", help="How many mazes to make; by default 20.")
@click.option("--from", "smallest", type=size, metavar="RxC", help="The first size; by default about 5x5.")
@click.option("--up-to", "largest", type=size, metavar="RxC", help="The last size; by default about 16x16.")
@click.option("--layout", "layouts", metavar="NAMES", help="Taken in turn: square,hex,round,triangle.")
@click.option(
    "--mask", "masks", metavar="NAMES", help="Taken in turn: circle, heart, star, word:EMMA, a picture, none."
)
@options.choice("-a", "--algorithm", among=list(ON_ANY_LAYOUT), help="How to make them")
@click.option("--braid", type=float, metavar="SHARE", help="Remove this share of the dead ends.")
@click.option("--weave", type=float, metavar="SHARE", help="Let passages cross over and under.")
@click.option("--seed", type=click.IntRange(0, SEEDS - 1), metavar="N", help="The same seed, the same book.")
@options.heading("Words")
@click.option("--title", metavar="TEXT", help="For the title page, the cover, and the head of each page.")
@click.option("--subtitle", metavar="TEXT", help="For the title page and the cover.")
@click.option("--author", metavar="TEXT", help="For the title page and the cover.")
@lines("--copyright", "Add a copyright page with this text")
@click.option("--how-to-play", is_flag=True, help="Add a page with the rules and a solved example.")
@lines("--instructions", "Your own heading and rules for that page")
@click.option("--answers", metavar="TEXT", help="The heading of the answers.")
@click.option("--font", type=options.FILE, metavar="TTF", help="A font for other scripts.")
@options.heading("Pictures")
@click.option(
    "--theme", "themes", metavar="NAMES", help=f"Pictures and captions, in turn: {','.join(THEMES)}; or all."
)
@in_turn("--start-picture", "FILE", "A picture at the start: an image, or a built-in one such as mouse")
@in_turn("--goal-picture", "FILE", "A picture at the goal: an image, or a built-in one such as cheese")
@in_turn("--caption", "TEXT", "A line under each puzzle")
@options.heading("The pages")
@click.option("--paper", metavar="SIZE", help="a4 (the default), a5, letter, or as in 6x9in or 148x210mm.")
@click.option("--per-page", type=int, metavar="N", help="Puzzles on each page.")
@click.option("--answers-per-page", type=int, metavar="N", help="Answers on each page; by default 4.")
@click.option("--corridor", metavar="WIDTH", help="The narrowest corridor to allow; by default 4mm.")
@click.option("--black", is_flag=True, help="Use black ink only.")
@options.heading("The cover")
@click.option(
    "--cover", type=options.FILE, metavar="FILE", help="Write a wrap-around cover to this .pdf file."
)
@lines("--blurb", "The text on the back of the cover")
@options.choice("--cover-colour", among=list(COVER_COLOURS), help="The cover's colour")
@click.option("--cream", is_flag=True, help="Size the spine for cream paper, which is thicker.")
@reading_options(costs=False)
def command(
    files: tuple[str, ...], output: str, cover: str | None, force: bool, reading: Reading, **given: Any
) -> None:
    """Make a book to print.

    It holds these files, or new mazes that grow harder.

    \b
    Examples:
      mazekit book -o book.pdf --title "Mazes for Emma" --theme all --cover cover.pdf
      mazekit book -o book.pdf --count 60 --up-to 24x16 --paper 6x9in --black
      mazekit book sample:mouse sample:sized -o chosen.pdf
    """
    for target in filter(None, (output, cover)):
        check_target(target, *map(Path, files))
        if would_replace(target) and not force:
            options.confirm_replacing(f"{target} exists")
    chosen = {name: value for name, value in given.items() if value not in (None, ())}
    if not files:
        chosen.setdefault("seed", new_seed())
    book = assemble([playable(reading.load(file)) for file in files] or None, cover=bool(cover), **chosen)
    if not files and given["seed"] is None:
        click.echo(f"seed {chosen['seed']}", err=True)

    with batch.progress(book.pages, "Pages") as advance:
        book.save(output, cover, force=True, progress=lambda done, total: advance(1))
    print(f"{printable(output)}: {count(len(book), 'maze')} on {book.pages} pages.")
    if cover:
        print(f"{printable(cover)}: its cover, with a spine of {book.spine / INCH:.3f} inches.")
    for notice in book.notices:
        print(notice)

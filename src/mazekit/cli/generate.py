"""`mazekit generate`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mazekit._util.parallel import Workers
from mazekit.cli import batch, options, print_error
from mazekit.destination import PICTURES, Destination, as_bytes
from mazekit.formats.catalogue import WRITABLE
from mazekit.generation.ends import ENDS, Ends
from mazekit.generation.packs import Pack, first_alone
from mazekit.generation.recipe import GENERATORS, SEEDS, Recipe, new_seed
from mazekit.layouts.tilings import TILINGS

USUAL_ENDS: dict[str, Ends] = {"textbook": "bottom-to-top", "dollar": "top-left", "num": "centre"}
USUAL_ENDS.update(dict.fromkeys(PICTURES, "openings"))
NO_TEXT = "only a flat square maze shows as text: draw this one with -o maze.png, or save it as .json"


def share(flag: str, help: str) -> options.Decorator:
    return click.option(flag, type=click.FloatRange(0, 1), default=0.0, metavar="SHARE", help=help)


def number(flag: str, help: str, most: int | None = None) -> options.Decorator:
    return click.option(flag, type=click.IntRange(1, most), default=1, metavar="N", help=help)


def warn_of_json() -> None:
    """A maze that text cannot hold goes down a pipe as JSON, which is of no use on a terminal."""
    if sys.stdout.isatty():
        raise click.UsageError(NO_TEXT)
    print_error(f"this is JSON, as {NO_TEXT}")


def single(pack: Pack) -> Pack:
    alone = first_alone(pack)
    if pack.hardest_of > 1:
        click.echo(f"the hardest of {pack.hardest_of} has seed {alone.seed}", err=True)
    return alone


@options.subcommand("generate")
@click.argument("rows", type=int)
@click.argument("cols", type=int)
@click.option(
    "--seed", type=click.IntRange(0, SEEDS - 1), metavar="N", help="The same seed gives the same maze."
)
@options.heading("The kind of maze")
@options.choice("-a", "--algorithm", among=list(GENERATORS), default="backtracker", help="How to make it")
@options.choice("--layout", among=list(TILINGS), default="square", help="The shape of the rooms")
@number("--floors", "Stack N floors, joined by stairs.")
@share("--weave", "Make this share of the possible crossings, over and under.")
@click.option("--wrap", is_flag=True, help="Join opposite edges.")
@share("--braid", "Remove this share of the dead ends.")
@click.option(
    "--mask",
    type=options.FILE,
    metavar="SHAPE",
    help="Fill a picture's dark shape, or circle, heart, star or word:LETTERS.",
)
@options.choice("--ends", among=list(ENDS), help="Where the ends go; pictures and print get openings")
@click.option("--unsolvable", is_flag=True, help="Cut the route.")
@number("--hardest-of", "Keep the hardest of N.")
@options.heading("Many mazes at once")
@number("--count", "Make N, for a folder, a .pdf or an .npz.")
@share("--unsolvable-share", "Cut the route in this share of a pack.")
@click.option("--unique", is_flag=True, help="Give no two mazes of a pack the same walls.")
@click.option(
    "--exclude",
    type=options.FILE,
    multiple=True,
    metavar="FILE",
    help="Skip the mazes of this data set, folder or file.",
)
@options.heading("Output")
@click.option("--force", is_flag=True, help="Replace existing files.")
@options.group(
    "destination",
    Destination,
    options.output(
        "a maze file, a picture, a folder, a .pdf book, an .npz data set, or a .gif or .html animation"
    ),
    options.format_option("--to", [*WRITABLE, *PICTURES], "The format, if OUT's name does not say."),
    click.option("--title", default="", help="The heading of a book's pages."),
    click.option("--paper", default="a4", metavar="SIZE", help="A book's paper: a4, letter, 6x9in..."),
    number("--per-page", "Mazes on each page of a book.", 48),
    click.option("--font", type=options.FILE, metavar="TTF", help="A font for a title in another script."),
)
@options.heading("Watching")
@click.option("--watch", is_flag=True, help="Show the carving.")
@options.speed
@options.window
@batch.worker_options
def command(
    seed: int | None,
    mask: str | None,
    ends: Ends | None,
    unsolvable_share: float,
    hardest_of: int,
    count: int,
    unique: bool,
    exclude: tuple[str, ...],
    force: bool,
    destination: Destination,
    watch: bool,
    speed: float | None,
    window: bool,
    workers: Workers,
    **recipe_options: Any,
) -> None:
    """Make mazes of so many rooms. A round maze has ROWS rings, and COLS rooms in the first.

    \b
    Examples:
      mazekit generate 8 16
      mazekit generate 10 6 --layout round -o maze.png
      mazekit generate 10 20 --count 25 --to textbook --seed 1 -o pack
      mazekit generate 16 16 --count 100000 -o mazes.npz
    """
    if (watch or window) and count > 1:
        raise click.UsageError("--watch shows one maze: leave out --count")
    recipe = Recipe(**recipe_options)
    kind, format = destination.kind(count), destination.format(recipe, count)
    recipe = replace(recipe, ends=ends or USUAL_ENDS.get(format, "corners"))
    if kind == "stream" and not (recipe.on_grid or destination.to or watch or window):
        warn_of_json()
    if mask:
        recipe = recipe.with_mask(mask)
    pack = Pack(
        recipe, new_seed() if seed is None else seed, count, hardest_of, unsolvable_share, unique, exclude
    )
    destination.check_size(pack)
    if not force and (existing := destination.first_existing(pack)):
        options.confirm_replacing(f"{existing} exists")
    if seed is None:
        click.echo(f"seed {pack.seed}", err=True)
    if count == 1:
        pack = single(pack)

    if watch or window or kind == "animation":
        from mazekit.cli.watch import animate

        animation = str(destination.path) if kind == "animation" else None
        animate(pack.recipe.trace(pack.seed), speed, False, window, animation)
    if kind == "stream" and (window or not watch):
        click.echo(as_bytes(pack.recipe.make(pack.seed), format), nl=False)
    elif kind not in ("stream", "animation"):
        with batch.progress(count, "Mazes") as advance:
            destination.write(pack, workers, True, [Path(name) for name in (mask, *exclude) if name], advance)

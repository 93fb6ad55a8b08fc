"""`mazekit show`."""

import click

from mazekit.cli import explain, options, report
from mazekit.cli.options.reading import Reading, reading_options
from mazekit.cli.options.searching import diagonal_option
from mazekit.drawing import draw
from mazekit.drawing.scene import Scene
from mazekit.drawing.text import elsewhere
from mazekit.errors import MazeError
from mazekit.model.detection import PictureError
from mazekit.model.maze import Maze
from mazekit.search.distances import distances
from mazekit.viewers import present
from mazekit.viewers.player import Pane, Presentation


@options.subcommand("show")
@options.file
@options.output("a .png, .svg, .pdf or .txt file")
@options.force
@options.window
@click.option("--distances", "heat", is_flag=True, help="Colour each cell by its distance from the start.")
@diagonal_option
@reading_options()
def command(
    file: str | None,
    output: str | None,
    force: bool,
    window: bool,
    heat: bool,
    diagonal: bool,
    reading: Reading,
) -> None:
    """Display a maze, unsolved.

    \b
    Examples:
      mazekit show sample:textbook
      mazekit show sample:sized --distances -o heat.png
    """
    options.check_outputs(force, output)
    file = options.named_or_asked(file)
    maze = _load(file, reading, output)
    if not heat:
        scene = Scene(maze)
    elif maze.start:
        scene = Scene.heat_map(maze, distances(maze, maze.start, diagonal))
    else:
        raise MazeError(f"{file}: distances are measured from the start: give one with --start R,C")
    if output:
        draw(scene, output)
    print(report.heading(maze, file), flush=True)
    if maze.source and maze.source.detection and maze.source.detection.doubt:
        print(f"It cannot be solved yet, as {explain(maze.source.detection.refusal())}.")
    if window:
        present(Presentation(Pane(scene)), window=True)
    elif output:
        return
    elif not maze.layout.on_grid:
        print(elsewhere(maze))
    elif report.fits(maze):
        print(report.picture(scene).rstrip("\n"))
    else:
        print("It is too large for this screen: use -o out.png or --window.")


def _load(file: str, reading: Reading, output: str | None) -> Maze:
    """The maze. If a picture shows none, what was seen in it is drawn before it is refused."""
    try:
        return reading.load(file, ends=False)
    except PictureError as error:
        if output and error.seen:
            draw(Scene(error.seen), output)
        raise

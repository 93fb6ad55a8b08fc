"""Every feature through the library and the command, at three sizes, beside a yardstick."""

import argparse
import base64
import json
import math
import os
import re
import tempfile
import tracemalloc
import warnings
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import grids
import numpy as np
import pyastar2d
import pypdfium2
from PIL import Image
from scipy.ndimage import maximum_filter
from timing import best, duration, heading, process, row

import mazekit
from mazekit.drawing.theme import COLOURS, State
from mazekit.formats.catalogue import FORMATS, WRITABLE
from mazekit.formats.sides import SIDES
from mazekit.generation.recipe import GENERATORS, OPEN_MAPS
from mazekit.model.cells import label_regions, require_ends
from mazekit.search.solve import ALGORITHMS
from mazekit.viewers.wire import unpack

BLOCKS_A_SIDE = 101, 1001, 3163  # the last has ten times the cells of the second


@dataclass
class Feature:
    name: str
    work: Callable
    right: Callable  # judges the result of the work
    command: str
    yardstick: str
    measure: Callable


def lines_of(path):
    return "`splitlines`", lambda: Path(path).read_text().splitlines()


def decoding(path):
    return "Pillow's load", lambda: Image.open(path).load()


def files(rooms, blocks):
    blocks.save("maze.npy")
    rooms.save("maze.lines", "lines")
    for format in WRITABLE:
        maze, path = (rooms if FORMATS[format].thin else blocks), f"maze.{format}"
        maze.save(path, format)
        touch = decoding(path) if format == "png" else lines_of(path)
        if format == "json":
            touch = "`json.loads`", lambda: json.loads(Path("maze.json").read_text())
        if format == "npy":
            touch = "`np.load`, `!= 0`", lambda: np.load("maze.npy") != 0
        yield reader(format, path, maze, touch)
        yield Feature(
            f"write {format}",
            lambda maze=maze, format=format: maze.save("out", format),
            lambda _, path=path: Path("out").read_bytes() == Path(path).read_bytes(),
            f"convert {'maze.lines' if maze.thin else 'maze.npy'} out --to {format} --force",
            *touch,
        )
    sides = {bit: rooms.walls[side].astype(int) for bit, side in SIDES.items()}
    y, x = np.indices(rooms.shape)
    columns = np.stack([y + 1, x + 1, *(1 - sides[bit] for bit in (2, 8, 1, 4))], axis=-1).reshape(-1, 6)
    np.savetxt("maze.csv", columns, '"(%d, %d)",%d,%d,%d,%d', header="cell,E,W,N,S", comments="")
    Image.fromarray(~blocks.walls).convert("L").save("ros.pgm")
    Path("maze.yaml").write_text("image: ros.pgm\nfree_thresh: 0.2\n")
    yield reader("pyamaze", "maze.csv", rooms, lines_of("maze.csv"))
    yield reader(
        "ros", "maze.yaml", blocks, ("Pillow's load, `> 0`", lambda: np.asarray(Image.open("ros.pgm")) > 0)
    )

    puzzle = mazekit.generate(*[len(blocks.walls) // 12] * 2, seed=1, ends="openings")
    thick = np.pad(~puzzle.walls.repeat(6, 0).repeat(6, 1), 10, constant_values=True)
    Image.fromarray(thick).convert("RGB").save("puzzle.jpg")
    photo = lambda: mazekit.read("puzzle.jpg")  # noqa: E731
    yield Feature(
        "read a JPEG with a margin",
        photo,
        lambda maze: mazekit.solve(maze).solved,
        "show puzzle.jpg",
        *decoding("puzzle.jpg"),
    )
    solved = mazekit.solve(photo())
    saving = "Pillow's save", lambda: solved.maze.source.picture.save("plain.png")
    yield Feature(
        "draw over a picture",
        lambda: solved.draw("out.png"),
        lambda _: follows(Image.open("out.png"), solved),
        "solve puzzle.jpg -o out.png",
        *saving,
    )


def reader(name, path, maze, touch):
    same = lambda found: np.array_equal(found.walls, maze.walls)  # noqa: E731
    return Feature(f"read {name}", lambda: mazekit.read(path), same, f"show {path}", *touch)


def follows(picture, solution):
    """Whether the route is drawn over the original: a blue line along much of it, and little else changed."""
    pixels = np.asarray(picture.convert("RGB").resize(solution.maze.shape[::-1]), np.int16)
    blue = pixels[..., 2] - pixels[..., 0] > 100
    near = maximum_filter(blue, 9)[tuple(solution.path.T)]
    return near.mean() > 0.95 and blue.sum() < 20 * len(solution.path)


def colours_of(picture):
    return {colour for _, colour in picture.convert("RGB").getcolors(1 << 24)}


def shows_route(path, solution):
    """Whether a drawing opens, and has the route's colour, or its very cells or number of moves."""
    data, blue = Path(path).read_bytes(), COLOURS[State.ROUTE]
    match Path(path).suffix:
        case ".txt":
            symbols = np.array(list(map(list, data.decode().splitlines()[: solution.maze.shape[0]])))
            return {*map(tuple, np.argwhere(symbols == "*"))} == {*map(tuple, solution.path[1:-1])}
        case ".svg":
            strokes = {shape.get("stroke") for shape in ElementTree.fromstring(data).iter()}
            return "#{:02x}{:02x}{:02x}".format(*blue) in strokes
        case ".pdf":
            pixels = np.asarray(pypdfium2.PdfDocument(data)[0].render(4).to_pil(), np.int16)
            return (pixels[..., 2] - pixels[..., 0] > 50).any()
        case ".html":
            packed = max(re.findall(rb"[\w+/=]+", re.sub(rb"data:[^\"]+", b"", data)), key=len)
            (recording,) = unpack(zlib.decompress(base64.b64decode(packed)))["recordings"]
            return recording["result"] == f"{solution.moves:,} moves"
    picture = Image.open(path)
    picture.seek(getattr(picture, "n_frames", 1) - 1)
    return blue in colours_of(picture)


def searches(blocks):
    start, (goal,) = require_ends(blocks)
    weights = np.where(blocks.walls, np.inf, 1).astype(np.float32)
    peer = "pyastar2d", lambda: pyastar2d.astar_path(weights, start, goal)
    least = len(peer[1]()) - 1

    def solving(name, maze, command, exact=True, **options):
        def right(found):
            if not found.solved:
                return options.get("algorithm") == "wall-follower"
            length = grids.assert_route(
                maze.walls, found.path, *require_ends(maze)[:1], maze.goals[0], "diagonal" in options
            )
            return length == least or not exact

        return Feature(name, lambda: mazekit.solve(maze, **options), right, f"solve {command}", *peer)

    for name in ALGORITHMS:
        exact = name in ("auto", "astar", "bfs", "dijkstra", "dead-end-fill")
        yield solving(name, blocks, f"maze.npy -a {name}", exact, algorithm=name)
    yield solving("fewest turns", blocks, "maze.npy --fewest-turns", fewest_turns=True)
    np.save("costs.npy", costs := np.random.default_rng(1).uniform(1, 9, blocks.shape))
    yield solving(
        "costs", mazekit.Maze(blocks.walls, start, goal, costs), "maze.npy --costs costs.npy", False
    )
    shut = blocks.with_walls([(goal[0] - 1, goal[1]), (goal[0], goal[1] - 1)])
    shut.save("shut.npy")
    yield Feature(
        "closest",
        lambda: mazekit.solve(shut, closest=True),
        lambda found: found.moves and not found.solved,
        "solve shut.npy --closest",
        *peer,
    )
    yield Feature(
        "`distances`",
        lambda: mazekit.distances(blocks, start),
        lambda found: found[goal] == least,
        "show maze.npy --distances",
        *peer,
    )
    yield Feature(
        "`field`",
        lambda: mazekit.field(blocks, goal),
        lambda found: len(found.path(start)) == least + 1,
        "",
        *peer,
    )
    yield Feature(
        "`stats`", lambda: mazekit.stats(blocks), lambda found: found.moves == least, "stats maze.npy", *peer
    )
    yield Feature(
        "build a `Router`",
        lambda: mazekit.Router(blocks),
        lambda router: router.route(start, goal).moves == least,
        "",
        *peer,
    )

    walls = grids.scattered(len(blocks.walls), 0.01, 1)
    walls[:4, :4] = walls[-4:, -4:] = False
    (field := mazekit.Maze(walls, start, goal)).save("field.npy")
    yield solving("diagonal", field, "field.npy --diagonal", False, diagonal=True)
    yield solving("clearance", field, "field.npy --clearance 1", False, clearance=1)
    yield solving("radius, smooth", field, "field.npy --radius 1.2 --smooth", False, radius=1.2, smooth=True)

    path = mazekit.solve(blocks).path.tolist()
    Path("route.txt").write_text(text := json.dumps(path))
    touch = "pyastar2d, `json.loads`", lambda: (peer[1](), json.loads(text))
    yield Feature(
        "`check`", lambda: mazekit.check(blocks, text, True), bool, "check maze.npy route.txt", *touch
    )


def drawings(blocks):
    found = mazekit.solve(blocks, "bfs", trace=True)
    found.draw("drawn.png")
    picture = Image.open("drawn.png").copy()
    saving = "Pillow's save", lambda: picture.save("plain.png")
    for suffix in "png", "svg", "pdf", "txt", "gif", "html":
        subject, verb = (found.trace, "watch") if suffix in ("gif", "html") else (found, "solve")
        out = f"out.{suffix}"
        yield Feature(
            f"a search as .{suffix}",
            lambda subject=subject, out=out: subject.draw(out),
            lambda _, out=out: shows_route(out, found),
            f"{verb} maze.npy -a bfs -o {out}",
            *saving,
        )


def generators(blocks):
    flood = "`distances`", lambda: mazekit.distances(blocks, blocks.start)
    for name in GENERATORS:
        side = len(blocks.walls) // (1 if name in OPEN_MAPS else 2)
        yield Feature(
            f"generate {name}",
            lambda name=name, side=side: mazekit.generate(side, side, name, 1),
            lambda maze, name=name: (
                label_regions(maze)[1] == 1
                and (name in OPEN_MAPS or (~maze.walls).sum() == 2 * maze.open - 1)
            ),
            f"generate {side} {side} -a {name} -o made.npy --force",
            *flood,
        )


def layouts(rooms):
    square = "the square's making and solving", lambda: mazekit.solve(mazekit.generate(*rooms.shape, seed=1))
    side = rooms.shape[0] // 2 * 2
    for name, rows, cols, options in (
        ("hex", side, side, {"layout": "hex"}),
        ("triangle", side, side, {"layout": "triangle"}),
        ("round", round(side / 3**0.5), 6, {"layout": "round"}),
        ("4 floors", side // 2, side // 2, {"floors": 4}),
        ("woven", side, side, {"weave": 0.5}),
    ):
        flags = " ".join(f"--{option} {value}" for option, value in options.items())
        yield Feature(
            f"make and solve, {name}",
            lambda rows=rows, cols=cols, options=options: mazekit.solve(
                mazekit.generate(rows, cols, seed=1, **options)
            ),
            lambda found: mazekit.check(found.maze, found.path) and mazekit.stats(found.maze).loops == 0,
            f"generate {rows} {cols} {flags} -o made.json --force",
            *square,
        )


def measure(side, seed, only):
    rooms = mazekit.generate(side // 2, side // 2, "growing-tree", seed, braid=0.1)
    blocks, yardsticks = rooms.blocks(), {}
    for group in files(rooms, blocks), searches(blocks), drawings(blocks), generators(blocks), layouts(rooms):
        for feature in group:
            if only not in feature.name:
                continue
            seconds, result = best(feature.work, 0.1, 2)
            assert feature.right(result), feature.name
            if feature.measure not in yardsticks:
                yardsticks[feature.measure] = best(feature.measure, 0.1, 2)[0]
            command = memory = None
            if feature.command and side != BLOCKS_A_SIDE[1]:
                command = best(
                    process("-m", "mazekit", *feature.command.split(), status=int(feature.name == "closest")),
                    0,
                    1,
                )[0]
            if side == BLOCKS_A_SIDE[1]:
                tracemalloc.start()
                feature.work()
                memory = tracemalloc.get_traced_memory()[1] / side**2
                tracemalloc.stop()
            yield feature, seconds, yardsticks[feature.measure], command, memory


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=5)
    parser.add_argument("--only", default="", help="the features whose names contain this")
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # MovingAI maps hold no ends
    home = Path.cwd()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        sizes = [list(measure(side, options.seed, options.only)) for side in BLOCKS_A_SIDE]
        os.chdir(home)
    heading(
        "feature",
        "small",
        "large",
        "tenfold",
        "yardstick",
        "times that",
        "command, small",
        "command, tenfold",
        "bytes a cell",
    )
    for small, large, tenfold in zip(*sizes, strict=True):
        feature, seconds, yardstick, _, _ = tenfold
        commands = (duration(size[3]) if size[3] else "" for size in (small, tenfold))
        times = (duration(size[1]) for size in (small, large, tenfold))
        row(
            feature.name,
            *times,
            feature.yardstick,
            f"{seconds / yardstick:.2g}" if seconds < 10 * yardstick else round(seconds / yardstick),
            *commands,
            math.ceil(large[4]),
        )


if __name__ == "__main__":
    main()

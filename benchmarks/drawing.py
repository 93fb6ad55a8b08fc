"""Pictures, films, viewers and books, each against the time that it is allowed."""

import io
import os
import pty
import sys
import tempfile
import time
from pathlib import Path

import pypdfium2
from PIL import Image
from timing import best, duration, heading, process, row

import mazekit
from mazekit.books import Book, Design, assemble
from mazekit.books.series import ALL_LAYOUTS
from mazekit.drawing import render
from mazekit.drawing.theme import COLOURS, State
from mazekit.viewers.framebuffer import Framebuffer
from mazekit.viewers.player import Player
from mazekit.viewers.terminal import Screen

FRAMES = 500


def report(work, ours, yardstick, theirs, allowed=""):
    row(work, duration(ours), yardstick, f"{ours / theirs:.2f}", allowed)


def blocks(side):
    maze = mazekit.generate(side // 2, side // 2, seed=3, ends="bottom-to-top")
    return maze.with_ends(maze.goals[0], maze.start)


def first_frame():
    child, terminal = pty.fork()
    if not child:
        os.environ["TERM"] = "xterm"
        os.execv(sys.executable, [sys.executable, "-m", "mazekit", "watch", "sample:mouse"])
    shown = b""
    while b"q quit" not in shown:
        shown += os.read(terminal, 1 << 16)
    os.close(terminal)
    os.waitpid(child, 0)


def frame_time(trace, viewer):
    player = Player({"dfs": trace})
    view = Screen(player, colour=True) if viewer == "terminal" else Framebuffer(player, 1000, 1920)
    player.advance(1)
    began = time.perf_counter()
    for _ in range(FRAMES):
        player.advance(1 / 60)
        view.frame((50, 200)) if viewer == "terminal" else view.update()
    assert player.time > 100
    return (time.perf_counter() - began) / FRAMES


def viewing():
    numpy = best(process("-c", "import numpy"), 1)[0]
    report("the first frame of `watch`", best(first_frame, 1)[0], "`import numpy`", numpy, 4)
    for side in 103, 2001:
        trace = mazekit.solve(blocks(side), "dfs", trace=True).trace
        for viewer in "terminal", "window":
            report(f"a frame of {side} x {side}, {viewer}", frame_time(trace, viewer), "1/60 s", 1 / 60, 1)
    trace = mazekit.solve(mazekit.generate(100, 100, seed=3, layout="hex"), "bfs", trace=True).trace
    report("a frame of 100 x 100 hexagons, window", frame_time(trace, "window"), "1/60 s", 1 / 60, 1)

    trace = mazekit.solve(blocks(101).with_walls((99, 99)), "dfs", trace=True).trace
    ours, _ = best(lambda: trace.draw("search.gif"))
    megabytes = Path("search.gif").stat().st_size / 1e6
    report(f"a GIF of {len(trace):,} steps on 101 x 101 ({megabytes:.2f} MB)", ours, "2 s", 2, 1)


def pictures():
    for side in 30, 300:
        solution = mazekit.solve(mazekit.generate(side, side, seed=3, layout="hex"))
        ours, png = best(lambda solution=solution: render(solution, ".png"), 0.2, 1)
        picture = Image.open(io.BytesIO(png)).copy()
        assert COLOURS[State.ROUTE] in {colour for _, colour in picture.convert("RGB").getcolors()}
        saving = best(lambda picture=picture: picture.save(io.BytesIO(), "PNG"), 0.2, 1)[0]
        report(f"{side} x {side} hexagons solved, as PNG", ours, "Pillow's save", saving)


def books():
    for layouts, largest in ("square", (16, 16)), (ALL_LAYOUTS, (16, 16)), (ALL_LAYOUTS, (30, 24)):
        options = {"seed": 1, "count": 79, "largest": largest, "layouts": layouts}
        mazes = [*map(assemble(**options).maze, range(79))]
        svg = best(lambda mazes=mazes: [render(maze, ".svg") for maze in mazes])[0]
        for work, make in (
            ("of given mazes", lambda mazes=mazes: Book(mazes, Design()).pdf()),
            ("making its mazes too", lambda options=options: assemble(**options).pdf()),
        ):
            ours, pdf = best(make)
            assert len(pypdfium2.PdfDocument(pdf)) == 100
            kind = "square" if layouts == "square" else "mixed"
            name = "a {} book of 100 pages up to {} x {}, {}".format(kind, *largest, work)
            report(name, ours, "its mazes as SVG", svg, 5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        heading("work", "time", "yardstick", "times that", "allowed")
        for part in viewing, pictures, books:
            part()

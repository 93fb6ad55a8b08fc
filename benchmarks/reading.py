"""Each reader against the least that any reader of that file must do; and whether inference is linear."""

import base64
import json
import os
import tempfile
import warnings
import zlib
from pathlib import Path

import numpy as np
from timing import best, duration, heading, row

import mazekit
from mazekit.formats.sides import SIDES

ROOMS_A_SIDE = 500  # a million blocks


def lines_of(path):
    return "`splitlines`", lambda: Path(path).read_text().splitlines()


def parsed(path):
    return "`json.loads`", lambda: json.loads(Path(path).read_text())


def report(name, path, maze, yardstick, allowed="", **options):
    ours, found = best(lambda: mazekit.read(path, **options), 0.2)
    assert found == maze, name
    label, touch = yardstick(path)
    row(name, duration(ours), label, f"{ours / best(touch, 0.1)[0]:.1f}", allowed)


def spelled(maze, legend, gap=""):
    cells = np.where(maze.walls, legend[0], legend[1])
    cells[maze.start], cells[maze.goals[0]] = legend[2:]
    return [gap.join(cells) for cells in cells.tolist()]


def written(text):
    Path("maze").write_text(text, "utf-8")
    return "maze"


def inferred(blocks):
    return {
        "a title and an unknown legend": "Level 9\n\n" + "\n".join(spelled(blocks, "BOSE")),
        "a space for floor, under a title": "Level 9\n" + "\n".join(spelled(blocks, "# SE")),
        "a table under a title": "Level 9\n" + "\n".join(spelled(blocks, "10SE", ", ")),
        "a table of words": "\n".join(spelled(blocks, ["wall", "path", "S", "E"], ",")),
        "a literal in C": "int m[][] = {\n{" + "},\n{".join(spelled(blocks, "1023", ",")) + "}\n};",
    }


def formats(rooms):
    blocks, ends = rooms.blocks(), {"start": rooms.start, "goal": rooms.goals}
    for format in "grid", "table", "lines", "hex42", "num":
        maze = blocks if format in ("grid", "table") else rooms
        maze.save(format, format)
        allowed, options = {"grid": (5, {}), "num": (10, ends)}.get(format, ("", {}))
        report(format, format, maze, lines_of, allowed, **options)
    down, across = np.indices(rooms.shape) + 1
    records = np.stack([down, across, *(~rooms.walls[SIDES[bit]] for bit in (2, 8, 1, 4))], -1).reshape(-1, 6)
    np.savetxt("pyamaze", records, '"(%d, %d)",%d,%d,%d,%d', header="cell,E,W,N,S", comments="")
    report("pyamaze", "pyamaze", rooms, lines_of, 10, **ends)
    for name, text in inferred(blocks).items():
        report(name, written(text), blocks, lines_of)

    ends = {"start": blocks.start, "goal": blocks.goals}
    report(
        "a grid in JSON",
        written(json.dumps({"maze": blocks.walls.astype(int).tolist()})),
        blocks,
        parsed,
        **ends,
    )
    tiles = zlib.compress(blocks.walls.astype("<u4").tobytes())
    layer = dict(
        zip(("height", "width"), blocks.shape, strict=True),
        name="walls",
        encoding="base64",
        compression="zlib",
    )
    text = json.dumps({"tilewidth": 8, "layers": [layer | {"data": base64.b64encode(tiles).decode()}]})
    report(
        "Tiled",
        written(text),
        blocks,
        lambda _: ("`zlib.decompress`", lambda: zlib.decompress(tiles)),
        **ends,
    )


def scaling():
    heading("text", "ns a cell: 60,000 cells", "a million")
    mazes = [mazekit.generate(side, side, seed=2).blocks() for side in (125, ROOMS_A_SIDE)]
    texts = list(map(inferred, mazes))
    for name in texts[0]:
        paces = []
        for maze, text in zip(mazes, texts, strict=True):
            seconds, found = best(lambda text=text[name]: mazekit.parse(text), 0.1)
            assert found == maze
            paces.append(f"{1e9 * seconds / maze.walls.size:.0f}")
        row(name, *paces)


def surroundings():
    heading("around a small maze", "µs a line: 500 lines", "4,000 lines")
    maze = mazekit.generate(5, 5, seed=2).blocks()
    rows, literal = "\n".join(spelled(maze, "# SE")), f"maze = {spelled(maze, '#.SE')}"
    lines = {
        "lines of title": ("Line {} of a long story, in plain words.\n", rows),
        "lines of code": ("value_{0} = step(grid[{0}], 'left')  # a remark\n", literal),
        "named literals": ("moves_{} = [[0, 1], [1, 0]]\n", literal),
    }
    for name, (line, last) in lines.items():
        paces = []
        for count in 500, 4000:
            text = "".join(map(line.format, range(count))) + last
            seconds, found = best(lambda text=text: mazekit.parse(text), 0.1)
            assert found == maze
            paces.append(f"{1e6 * seconds / count:.0f}")
        row(name, *paces)


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # that a .num file holds no ends
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        heading("a million blocks", "time", "yardstick", "times that", "allowed")
        formats(mazekit.generate(ROOMS_A_SIDE, ROOMS_A_SIDE, seed=3))
        report(
            "11 x 13, sized",
            mazekit.formats.opening.SAMPLES / "sized.txt",
            mazekit.read("sample:sized"),
            lines_of,
        )
        scaling()
        surroundings()

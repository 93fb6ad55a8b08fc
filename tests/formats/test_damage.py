"""One character lost or added never changes a walled maze in silence."""

import random
import re

import pytest

from mazekit import MazeError, generate, parse
from mazekit.formats.catalogue import WRITABLE
from mazekit.formats.writing import encode


def saved(format):
    return lambda maze: encode(maze, format).decode()


def spelled(legend, gap="", marked=True, line="{}", around="{}\n"):
    """Blocks with these symbols for wall, floor, start and goal."""

    def write(maze):
        table = dict(zip("#.SE", legend if marked else [*legend[:2], legend[1], legend[1]], strict=True))
        rows = [line.format(gap.join(map(table.get, row))) for row in saved("grid")(maze).splitlines()]
        return around.format("\n".join(rows))

    return write


def underscores(maze):
    walls = maze.walls.tolist()
    lines = ["".join(" _"[wall and col % 2] for col, wall in enumerate(walls[0]))]
    for sides, floors in zip(walls[1::2], walls[2::2], strict=True):
        lines.append("".join(" _"[floors[c]] if c % 2 else " |"[sides[c]] for c in range(len(sides))))
    return "\n".join(lines) + "\n"


def pyamaze(maze):
    lines = ["  cell  ,E,W,N,S"]
    for row in range(maze.shape[0]):
        for col in range(maze.shape[1]):
            steps = (0, 1), (0, -1), (-1, 0), (1, 0)
            ways = [int(not maze.walls[2 * row + 1 + down, 2 * col + 1 + right]) for down, right in steps]
            lines.append('"({}, {})",{},{},{},{}'.format(row + 1, col + 1, *ways))
    return "\n".join(lines) + "\n"


# How each is written, and where its ends are.
TEXTS = {name: (saved(name), "openings") for name in WRITABLE if name not in ("png", "npy")} | {
    "mouse": (saved("mouse"), "farthest"),
    "dollar": (saved("dollar"), "corners"),
    "textbook": (saved("textbook"), "bottom-to-top"),
    "marked lines": (saved("lines"), "farthest"),
    "spaces": (spelled("# SE"), "farthest"),
    "spaces and openings": (spelled("# SE", marked=False), "openings"),
    "spaces under a title": (spelled("* SE", around="Level 1\n{}\n"), "farthest"),
    "spaced out": (spelled("# SE", " "), "farthest"),
    "bits": (spelled("10SE", marked=False), "openings"),
    "spaced bits": (spelled("1023", " "), "farthest"),
    "letters": (spelled("BOSE"), "farthest"),
    "words": (spelled(["wall", "path", "start", "end"], ","), "farthest"),
    "blank cells": (spelled(["X", "", "S", "E"], ";"), "farthest"),
    "brackets": (spelled(["[x]", "[ ]", "[S]", "[E]"]), "farthest"),
    "pacman": (spelled("% P."), "farthest"),
    "so_long": (spelled("10PE"), "farthest"),
    "cs106b": (spelled("@-SE"), "farthest"),
    "dante": (spelled("X*SE"), "farthest"),
    "python": (spelled("1023", ", ", line="    [{}],", around="maze = [\n{}\n]\n"), "farthest"),
    "c strings": (spelled("# SE", line='  "{}",', around="char *maze[] = {{\n{}\n}};\n"), "farthest"),
    "underscores": (underscores, "openings"),
    "pyamaze": (pyamaze, "farthest"),
}


# In these, a lost character can turn one cell into another, which leaves a well-formed maze.
MAY_EMPTY_A_CELL = "blank cells", "brackets"
# In these, a refusal names the room or the key.
LISTS = "json", "num", "pyamaze"


def damaged(text, dice):
    """The text with one character of its rows lost, doubled, or added. A header is left alone."""
    lines = text.splitlines(keepends=True)
    rows = [number for number, line in enumerate(lines) if len(line) == len(lines[len(lines) // 2 - 1])]
    first, last = (len("".join(lines[:number])) for number in (rows[0], rows[-1] + 1))
    place = dice.randrange(first, last - 1)
    change = dice.choice(["", "", text[place] * 2, dice.choice(text[first:last]) + text[place]])
    return text[:place] + change + text[place + 1 :]


def outcome(text, whole):
    try:
        maze = parse(text)
    except MazeError as error:
        return "line" if "line " in str(error) else "refused"
    if maze == whole:
        return "same"
    if set(maze.source.notes) - set(whole.source.notes):
        return "noted"
    return "changed" if maze.shape == whole.shape else "reshaped"


@pytest.mark.filterwarnings("ignore:.*holds no ends")
@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("mazes", [1, pytest.param(10, marks=pytest.mark.slow)])
def test_one_character_is_never_a_silent_change(name, mazes):
    write, ends = TEXTS[name]
    allowed = [
        "same",
        "noted",
        "line",
        *["changed"] * (name in MAY_EMPTY_A_CELL),
        *["refused"] * (name in LISTS),
    ]
    dice = random.Random(f"{name} {mazes}")
    for _ in range(mazes):
        text = write(generate(dice.randint(3, 5), dice.randint(4, 6), seed=dice.getrandbits(32), ends=ends))
        whole = parse(text)
        for _ in range(25):
            broken = damaged(text, dice)
            is_commented_out = name == "c strings" and re.search(r'(?m)^ *# *"', broken)
            assert outcome(broken, whole) in allowed or is_commented_out, broken

"""Files that 0.1.0 saved keep their meaning, however small or odd the maze."""

import io

import numpy as np
import pytest

from mazekit import Maze
from mazekit.formats.reading import read_bytes
from mazekit.formats.writing import encode


def npy(cells):
    np.save(file := io.BytesIO(), np.array(cells, np.uint8))
    return file.getvalue()


def blocks(rows, start=None, goals=()):
    return Maze([[symbol == "#" for symbol in row] for row in rows.split()], start, goals)


SAVED = {
    "a textbook corridor": (b"3 1\n x \n", blocks(".#.", (0, 0), [(0, 2)])),
    "a textbook maze with gaps at its corners": (b"2 2\n x\nx \n", blocks(".# #.", (0, 0), [(1, 1)])),
    "a dollar corridor": (b"1\n4\n XX \n", blocks(".##.", (0, 0), [(0, 3)])),
    "nothing but dollars": (b"1\n2\n$$\n", blocks("..", None, [(0, 0), (0, 1)])),
    "dollars and no wall": (b"1\n3\n$ $\n", blocks("...", None, [(0, 0), (0, 2)])),
    "a dollar on the start": (b"3\n3\nXXX\nX$X\nXXX\n", blocks("### #.# ###", (1, 1), [(1, 1)])),
    "a start that is the goal": (b"#S#\n", blocks("#.#", (0, 1), [(0, 1)])),
    "a mouse with no start": (b" --- \n|F F|\n --- \n", blocks("##### #...# #####", None, [(1, 1), (1, 3)])),
    "a mouse's one row of letters": (b" --- \n|SFX|\n --- \n", blocks("##### #..## #####", (1, 1), [(1, 2)])),
    "an array with goals alone": (npy([[3, 0, 3]]), blocks("...", None, [(0, 0), (0, 2)])),
    "two walls on an open border": (b"0,0,1\n1,0,0\n0,1,0\n0,0,0\n", blocks("..# #.. .#. ...")),
    "a goal alone on an open border": (b"0,0,0\nE,1,0\n0,0,0\n", blocks("... .#. ...", None, [(1, 0)])),
    "no route past a wall of 1": (b"S,1,0\n1,1,1\n0,1,E\n", blocks(".#. ### .#.", (0, 0), [(2, 2)])),
    "joined floor of O all round": (
        b"O,O,O,O,O,O,O\nO,X,S,X,O,X,O\nO,O,O,O,O,O,O\nO,X,O,X,O,X,O\nO,O,O,O,O,O,O\nO,X,O,X,E,X,O\nO,O,O,O,O,O,O\n",
        blocks("....... .#.#.#. ....... .#.#.#. ....... .#.#.#. .......", (1, 2), [(5, 4)]),
    ),
    "an open border of O": (b"O,O,O\nS,X,E\nO,O,O\n", blocks("... .#. ...", (1, 0), [(1, 2)])),
}


@pytest.mark.parametrize("case", SAVED)
def test_blocks(case):
    data, meant = SAVED[case]
    assert read_bytes(data) == meant


@pytest.mark.parametrize(
    ("data", "shape", "goal"),
    [(b"00\n\n0,0\n0,0\n\n", (1, 2), (0, 0)), (b"7\n1\n\n0,0\n0,1\n\n", (2, 1), (1, 0))],
)
def test_rooms_that_look_like_bits_and_have_no_route_below(data, shape, goal):
    maze = read_bytes(data)
    assert (maze.source.format, maze.shape, maze.start, maze.goals) == ("hex42", shape, (0, 0), (goal,))


@pytest.mark.parametrize("format", ["grid", "sized", "table", "npy", "png"])
def test_a_start_is_its_goal_only_where_the_first_release_saved_it_so(format):
    again = read_bytes(encode(blocks(".# .. ##", (1, 0)), format))
    assert again == blocks(".# .. ##", (1, 0), [(1, 0)]) and "0.1.0" in again.source.notes[-1]
    for maze in blocks(".. ## #. ## ##", (2, 1)), blocks("### ... .##", (1, 1)):
        assert read_bytes(encode(maze, format)) == maze


def test_a_typed_start_is_never_its_goal():
    assert read_bytes(b"Level 1\n.#\nS.\n##\n").goals == ()

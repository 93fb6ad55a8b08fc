"""What users stored with an earlier release means the same today.

Each folder of `released/` holds files that the release wrote and, in meanings.jsonl, what it made of them.
A book is kept as its options and its mazes' fingerprints. None of it may change.
 test_docs.py runs the examples of its manual.
"""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

from mazekit import book, read, solve

STORED = [
    pytest.param(key.parent / case["file"], case, id=f"{key.parent.name}/{case['file']}")
    for key in sorted(Path(__file__).parent.glob("released/*/meanings.jsonl"))
    for case in map(json.loads, key.read_text("utf-8").splitlines())
]


def having(field):
    return pytest.mark.parametrize(("path", "case"), [each for each in STORED if field in each.values[1]])


def fingerprint(maze):
    """What stands for a maze's passages and ends, on any layout."""
    meaning = [sorted(map(sorted, maze.passages.tolist())), maze.start, maze.goals]
    return hashlib.sha256(json.dumps(meaning).encode()).hexdigest()[:12]


@having("goals")
def test_a_maze_file_means_the_same(path, case):
    maze = read(path)
    ends = case["start"] and tuple(case["start"]), tuple(map(tuple, case["goals"]))
    assert (maze.thin, maze.start, maze.goals) == (case["thin"], *ends)
    if "walls" in case:
        assert maze.walls.tolist() == [[symbol == "#" for symbol in row] for row in case["walls"].split()]
    if "fingerprint" in case:
        assert fingerprint(maze) == case["fingerprint"]
    if maze.start:
        solution = solve(maze)
        assert (solution.moves, solution.cost) == (case["moves"], case.get("cost", case["moves"]))


@having("book")
def test_a_seed_makes_the_same_book(path, case):
    made = book(None, **case["book"])
    assert made.pages == case["pages"]
    assert [fingerprint(made.maze(number)) for number in range(len(made))] == case["fingerprints"]


@pytest.mark.filterwarnings("ignore:.*holds no ends")
@having("command")
def test_a_seed_makes_the_same(run, path, case):
    if path.name == "picture.png":  # how a picture looks may change, but not the maze in it
        run(*case["command"].split(), "--ends", "openings", "-o", "maze.txt")
        assert np.array_equal(read(path, rooms=True).walls, read("maze.txt").walls)
        return
    assert run(*case["command"].split(), "-o", path.name).exit_code == 0
    if path.suffix != ".npz":
        assert read(path.name) == read(path)
        return
    with np.load(path) as then, np.load(path.name) as now:
        for name in then.files:
            assert now[name].dtype == then[name].dtype and np.array_equal(now[name], then[name]), name

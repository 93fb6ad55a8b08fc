import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from every_layout import made, on_every_layout

from mazekit import Maze, MazeError, generate, read, solve


@on_every_layout
def test_a_passage_shuts_and_opens(kind):
    maze = made(kind)
    step = solve(maze).path[2:4]
    shut = maze.with_walls([step])
    assert not solve(shut).solved and len(shut.passages) == len(maze.passages) - 1
    assert shut.with_walls([step[::-1].tolist()], False) == maze != shut


@on_every_layout
def test_costs_change(kind):
    maze = made(kind)
    path = solve(maze).path
    dearer = maze.with_costs(5, path[1:3])
    assert solve(dearer).cost == len(path) - 1 + 8
    assert solve(dearer.with_costs([2, 0.5], path[2:4])).cost == len(path) - 1 + 4 + 1 - 0.5
    assert dearer.with_costs(None) == maze


def test_positions_come_in_any_container():
    maze, places = Maze(np.zeros((3, 3))), [(0, 1), (2, 2)]
    for cells in set(places), np.array(places, np.uint8), iter(places), [np.array(place) for place in places]:
        assert np.argwhere(maze.with_walls(cells).walls).tolist() == [[0, 1], [2, 2]]
    assert maze.with_walls([]) == maze


def test_a_door_of_infinite_cost_needs_a_price_to_open():
    maze = Maze([[0, 0, 0, 1]], (0, 0), (0, 2), [[2, np.inf, 3, 9]])
    for changed in maze, maze.with_walls((0, 3), False), maze.with_costs(4, (0, 0)):
        with pytest.raises(MazeError, match=r"\(0, 1\) was built with no finite cost.*cost="):
            changed.with_walls((0, 1), False)
    assert solve(maze.with_walls((0, 1), False, cost=4)).cost == 7
    assert maze.with_walls((0, 3), False).costs.tolist() == [[2, np.inf, 3, 9]]


def test_a_changed_copy_never_overwrites_its_file(tmp_path):
    path = tmp_path / "maze.txt"
    generate(3, 3, seed=1).save(path)
    maze, before = read(path), path.read_bytes()
    edited = maze.with_walls((1, 1))
    for copy in (
        edited,
        edited.blocks(),
        edited.with_ends((0, 1)),
        maze.with_costs(2, (0, 0)).with_costs(None),
    ):
        with pytest.raises(MazeError):
            copy.save(path)
    assert path.read_bytes() == before


def test_a_missing_end_is_named_as_a_parameter_or_an_option():
    with pytest.raises(MazeError, match=r"no goal: give goal=\(row, col\)") as caught:
        solve(Maze([[0, 0]], (0, 0)))
    assert caught.value.as_options().endswith("give --goal ROW,COL")


@pytest.mark.parametrize(
    ("edit", "says"),
    [
        (lambda maze: maze.with_walls([((0, 0), (1, 1))]), "not neighbours"),
        (lambda maze: maze.blocks().with_walls([((1, 1), (1, 2))]), "between two rooms"),
        (lambda maze: maze.with_walls([(0, 1), (3, 0)]), r"\(3, 0\) is off the grid"),
        (lambda maze: maze.with_walls([(0, 1), (2**70, 0)]), "off the grid"),
        (lambda maze: maze.with_walls([(0, 1.5)]), "whole numbers"),
        (lambda maze: maze.with_walls([(0, 1), (0, 1, 2)]), "make them agree"),
        (lambda maze: maze.with_walls(np.ones((2, 2), bool)), "mask has shape"),
        (lambda maze: maze.with_walls((0, 0)), r"start \(0, 0\) is in a wall"),
        (lambda maze: maze.with_walls((0, 1), cost=2), "wall=False"),
        (lambda maze: maze.with_costs([1, 2], (0, 1)), "2 costs for 1"),
        (lambda maze: maze.with_costs(-1, (0, 1)), "make it positive"),
        (lambda _: generate(3, 3, layout="hex").walls, r"3 x 3 hex rooms.*\.json"),
    ],
)
def test_refusals(edit, says):
    with pytest.raises(MazeError, match=says):
        edit(generate(3, 3, seed=1))


TYPED = """
import numpy as np
import mazekit

maze = mazekit.generate(5, 5, "wilson", np.uint64(7), ends="centre")
maze.with_walls({(1, 1), (2, 2)}).with_walls(np.array([[1, 2]])).with_walls([((0, 0), (0, 1))], False)
maze.with_ends(goal={(1, 1)})
mazekit.generate(5, 5, "wilsom")
mazekit.generate(5, 5, ends="middle")
"""


@pytest.mark.slow
def test_the_types_accept_what_works_and_reject_a_misspelling(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "user.py").write_text(TYPED)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "user.py"]
    report = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2]).stdout
    assert re.findall(r"user\.py:(\d+): error", report) == ["8", "9"]

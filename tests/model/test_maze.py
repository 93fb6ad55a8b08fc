import pickle

import numpy as np
import pytest
from hypothesis import given
from oracles import grid, mazes

from mazekit import Maze, MazeError, solve
from mazekit.model.cells import route_cost

WALLS = grid("0 1 0 0 / 0 1 1 0 / 0 0 0 0")


@pytest.mark.parametrize(
    "walls",
    [
        WALLS.tolist(),
        WALLS.astype(bool),
        WALLS * 0.25,
        -WALLS.astype(np.int8),
        (WALLS * 256).astype(">i4"),
        (WALLS * 255).astype(np.uint8).view(bool),
        np.asfortranarray(WALLS),
        WALLS[::-1].repeat(2, 1)[::-1, ::2],
    ],
)
def test_any_array_will_do(walls):
    maze = Maze(walls, (0, 0), (0, 2))
    assert maze.walls.view(np.uint8).tolist() == WALLS.tolist()
    assert solve(maze).moves == 8


def test_a_maze_owns_its_data_and_never_changes():
    walls, costs = WALLS.copy(), np.ones((3, 4))
    maze = Maze(walls, (0, 0), (0, 2), costs)
    assert solve(maze) == solve(maze)
    assert (walls == WALLS).all() and walls.flags.writeable
    walls[:], costs[:] = 1, 5
    assert solve(maze).cost == 8
    for copy in maze, pickle.loads(pickle.dumps(maze)):
        assert copy == maze and not copy.walls.flags.writeable
    with pytest.raises(AttributeError):
        maze.start = (1, 1)


def test_with_walls_makes_a_changed_copy():
    maze = Maze(WALLS, (0, 0), (0, 2))
    assert solve(maze.with_walls((0, 1), False)).moves == 2
    assert not solve(maze.with_walls([(2, 1), (2, 2)], True)).solved
    assert solve(maze).moves == 8
    assert not maze.with_walls(WALLS == 1, False).walls.any()
    with pytest.raises(MazeError, match="argwhere"):
        maze.with_walls(np.where(np.eye(2)))


@given(mazes(["thin"], costs=True, goals=1))
def test_blocks_keep_the_cheapest_route(maze):
    blocks = maze.blocks()
    assert blocks.shape == (2 * maze.shape[0] + 1, 2 * maze.shape[1] + 1) and not blocks.thin
    rooms = solve(blocks).path[::2] // 2
    assert route_cost(maze, rooms) == pytest.approx(solve(maze).cost)


def test_infinite_cost_is_wall_and_a_wall_needs_no_cost():
    maze = Maze([[0, 0, 1]], costs=[[2, np.inf, 0]])
    assert maze.walls.tolist() == [[False, True, True]]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ((grid("1 0 / 0 0"), (0, 0)), r"start \(0, 0\) is in a wall"),
        ((np.zeros((3, 8)), None, (6, 1)), r"3 x 8.*\(1, 6\)"),
        ((WALLS, (-1, 0)), "off the grid"),
        ((WALLS, (0.5, 0)), "two whole numbers"),
        ((WALLS, None, 7), "two whole numbers"),
        (([[0, 1], [0]],), "differ in length"),
        (([0, 1],), "rows and columns"),
        ((["##", ".."],), "must be numbers"),
        ((np.broadcast_to(False, (20_001, 20_000)),), "limit is 400,000,000"),
        (([[0, 0]], None, None, [[1, 0]]), r"cost at \(0, 1\) is 0"),
        (([[0, 0]], None, None, [[-2, 1]]), r"cost at \(0, 0\) is -2"),
        (([[0, 0]], None, None, [[1, np.nan]]), r"cost at \(0, 1\) is nan"),
        (([[0, 0]], None, None, [[1], [1]]), "make them agree"),
    ],
)
def test_refusals(arguments, says):
    with pytest.raises(MazeError, match=says):
        Maze(*arguments)


def test_walls_do_not_lower_the_lowest_price():
    assert Maze([[0, 0, 0]], costs=[[10, np.inf, 14]]).cost_table.min_cost == 10

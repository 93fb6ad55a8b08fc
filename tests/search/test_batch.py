from collections import deque

import numpy as np
import pytest

from mazekit import MazeError, generate, solve, solve_many


def fewest_moves(walls, start, goal):
    moves, frontier = {start: 0}, deque([start])
    while frontier:
        row, col = here = frontier.popleft()
        for there in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            inside = 0 <= there[0] < walls.shape[0] and 0 <= there[1] < walls.shape[1]
            if inside and not walls[there] and there not in moves:
                moves[there] = moves[here] + 1
                frontier.append(there)
    return moves.get(goal, -1)


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (2, 2), (7, 12), (17, 17)])
@pytest.mark.parametrize("density", [0, 0.35])
def test_every_route_is_a_shortest_one(shape, density, monkeypatch):
    monkeypatch.setattr("mazekit.search.batch.CELLS_A_TASK", 700)
    random, count = np.random.default_rng(1), 30
    walls = (random.random((*shape, count)) < density).transpose(2, 0, 1) * -0.5  # any order and any number
    starts, goals = random.integers(shape, size=(2, count, 2))
    walls[range(count), *starts.T] = walls[range(count), *goals.T] = 0
    solutions = solve_many(walls, starts, goals, workers=3)
    for i, (grid, start, goal) in enumerate(zip(walls, starts.tolist(), goals.tolist(), strict=True)):
        path = solutions.path(i)
        assert solutions.moves[i] == len(path) - 1 == fewest_moves(grid, tuple(start), tuple(goal))
        assert not len(path) or path[[0, -1]].tolist() == [start, goal]
        assert not grid[*path.T].any() and (abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()


def test_rooms_and_a_gap_in_the_outer_wall():
    mazes = [generate(5, 7, seed=seed, ends="openings", unsolvable=seed % 3 == 0) for seed in range(12)]
    solutions = solve_many([maze.walls for maze in mazes], (0, 0), (4, 6), thin=True)
    for i, maze in enumerate(mazes):
        assert solutions.path(i - len(mazes)).tolist() == solve(maze).path.tolist()


def test_a_data_sets_arrays_need_one_thin_for_all():
    walls = [generate(3, 3, seed=seed).walls for seed in range(2)]
    with pytest.raises(MazeError, match=r"maze 0.*thin=True"):
        solve_many(walls, (0, 0), (2, 2))
    with pytest.raises(MazeError, match="True or False"):
        solve_many(walls, (0, 0), (2, 2), thin=np.ones(2, bool))
    assert solve_many(walls, (0, 0), (2, 2), thin=np.True_).moves.min() >= 4


def test_no_mazes():
    assert solve_many(np.empty((0, 3, 3)), (0, 0), (1, 1)).moves.tolist() == []


WALLS = np.array([np.zeros((3, 3)), np.zeros((3, 3)), np.eye(3)])


@pytest.mark.parametrize(
    ("walls", "starts", "message"),
    [
        (WALLS, (1, 1), r"maze 2: the start \(1, 1\) is in a wall"),
        (WALLS, [(0, 1), (0, 3), (0, 1)], r"maze 1: the start \(0, 3\) is outside"),
        (WALLS, [(0, 1), (-1, 0), (0, 1)], "maze 1: .* outside"),
        (WALLS, (2**32, 1), "maze 0: .* outside"),
        (WALLS, [(0, 1), (0, 1)], "each of the 3 mazes"),
        (WALLS, (0.5, 1), "whole numbers"),
        (WALLS, 1, "starts must be"),
        (WALLS[0], (0, 1), r"shape \(n, rows, cols\)"),
        ([WALLS[0], WALLS[0], np.zeros((3, 4))], (0, 1), "maze 2 is not"),
        ([[[0, 0], [0, 0]], [[0, 0], [0]]], (0, 1), "maze 1 is not"),
        ([[["#"]]], (0, 0), "must be numbers"),
    ],
)
def test_an_error_names_the_maze(walls, starts, message):
    with pytest.raises(MazeError, match=message):
        solve_many(walls, starts, (0, 2))

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from grid_oracle import COSTS, RULES, assert_best, dijkstra, maze_of, random_map, some_floor
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import assert_cheapest, mazes

from mazekit import Maze, MazeError, Router, distances


@pytest.mark.slow
@settings(max_examples=100)
@given(mazes(costs=True), st.booleans())
def test_routes_to_the_nearest_goal(maze, diagonal):
    diagonal = diagonal and not maze.thin
    router = Router(maze, diagonal)
    for _ in range(2):
        assert_cheapest(maze, router.route(maze.start, maze.goals), diagonal)


@pytest.mark.parametrize("diagonal", [False, True])
def test_threads_share_a_map_wider_than_a_byte_of_sight(diagonal):
    random = np.random.default_rng(1)
    walls = np.zeros((90, 700), bool)
    for row, col, length in random.integers((90, 700, 80), size=(25, 3)):
        walls[row : row + length, col] = True
    maze, floor = Maze(walls), np.argwhere(~walls)
    router, start, goals = Router(maze, diagonal), floor[20_000], random.choice(floor, 300)
    with ThreadPoolExecutor(4) as pool:
        costs = [found.cost for found in pool.map(lambda goal: router.route(start, goal), goals)]
    assert costs == pytest.approx(distances(maze, start, diagonal)[tuple(goals.T)])


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("cost_kind", COSTS)
def test_a_prepared_map_under_every_rule(rule, cost_kind):
    random = np.random.default_rng(10)
    for _ in range(10):
        table = random_map(random, cost_kind, largest=30)
        router, (start, *goals) = Router(maze_of(table), rule), some_floor(random, table, 25)
        costs = dijkstra(table, {start: 0}, rule)
        for some in [*([goal] for goal in goals), goals[:3], goals]:
            assert_best(table, router.route(start, some), start, some, rule, costs)


def test_a_map_with_too_many_edges_does_without_them(monkeypatch):
    monkeypatch.setattr("mazekit.search.preparing.EDGES_A_CELL", 0)
    table = np.where(np.diag([0, 1, 0, 1, 0]), np.inf, 1)
    assert_best(table, Router(maze_of(table), True).route((0, 0), (4, 4)), (0, 0), [(4, 4)], True)


def test_a_map_of_walls_alone():
    for rule in RULES:
        assert not Router(Maze([[1]]), rule).routes([(0, 0)], [(0, 0)])[0]


def test_bad_queries():
    router = Router(Maze([[0, 1, 0]]))
    with pytest.raises(MazeError, match=r"goal \(0, 1\) is in a wall"):
        router.route((0, 0), (0, 1))
    with pytest.raises(MazeError, match="2 starts but 1 goals"):
        router.routes([(0, 0), (0, 2)], [(0, 0)])
    assert router.routes([], []) == []
    assert pickle.loads(pickle.dumps(router)).route((0, 0), (0, 0)).moves == 0
    with pytest.raises(MazeError, match="a Maze is needed"):
        Router([[0]])

"""A `Router` whose map changes."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from math import inf, nan

import numpy as np
import pytest
from grid_oracle import COSTS, RULES, assert_best, dijkstra, maze_of, random_map, some_floor

from mazekit import Maze, MazeError, Router, generate, solve
from mazekit.model.cells import floor_cells


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("costs", [[1, inf], [1, 1, inf, 4], [1, inf, 0.25, 300]])
def test_random_sequences_of_edits(rule, costs):
    random = np.random.default_rng(3)
    for turn in range(12):
        table = random_map(random, list(COSTS)[turn % 4 if len(costs) > 2 else 0], largest=14)
        router, history = Router(maze_of(table), rule, prepare=bool(turn % 2)), []
        for _ in range(10):
            cells = random.integers(table.shape, size=(random.integers(1, 5), 2))
            new_costs = random.choice(costs, len(cells))
            if len(cells) == 1:
                router.update(tuple(cells[0].tolist()), new_costs.item())
            else:
                router.update(cells, new_costs)
            table[tuple(cells.T)] = new_costs
            if random.random() < 0.3:
                router.prepare()
            if (table < inf).any():
                start, *goals = some_floor(random, table, random.integers(2, 4))
                found = router.route(start, goals)
                assert_best(table, found, start, goals, rule)
                history.append((found, table.copy()))
        for found, then in history:
            assert (
                np.where(found.maze.walls, inf, 1 if found.maze.costs is None else found.maze.costs) == then
            ).all()


@pytest.mark.parametrize("options", [{}, {"layout": "hex"}, {"layout": "round"}, {"floors": 2}])
def test_edits_between_rooms(options):
    random, maze = np.random.default_rng(4), generate(5, 6, seed=1, braid=1, **options)
    router, rooms = Router(maze), maze.layout.positions(floor_cells(maze)).tolist()
    for room in random.permutation([room for room in rooms if tuple(room) not in (maze.start, *maze.goals)])[
        :8
    ]:
        cost = random.choice([inf, 5, 0.5])
        router.update(room, cost)
        maze = maze.with_costs(cost, room)
        expected = solve(maze, "dijkstra").cost
        assert router.route(maze.start, maze.goals).cost == pytest.approx(expected)
        assert router.routes([maze.start], maze.goals[:1])[0].cost == pytest.approx(
            solve(maze, goal=maze.goals[0]).cost
        )
        assert router.field(maze.goals).costs[maze.start] == pytest.approx(expected or inf)


def test_it_prepares_only_when_asked_and_leaves_the_maze_alone():
    maze = Maze(np.zeros((3, 4)), (0, 0), (2, 3))
    router = Router(maze)
    router.update((1, 1), 1)
    assert router.prepared and not Router(maze, prepare=False).prepared
    router.update(np.eye(3, 4, dtype=bool), inf)
    assert not router.route((1, 0), (0, 1)) and not router.prepared
    assert not maze.walls.any() and (router.maze.start, router.maze.goals) == (None, ((2, 3),))
    assert pickle.loads(pickle.dumps(router)).maze == router.maze
    router.prepare()
    assert router.prepared and not router.route((1, 0), (0, 1))


@pytest.mark.parametrize(
    ("cells", "cost", "says"),
    [
        ([(0, 0), (0, 3)], 2, "off the grid"),
        (np.array([[0, 0], [-1, 0]]), 2, "off the grid"),
        ([(0, 0), (0.5, 1)], 2, "whole numbers"),
        (np.ones((3, 1), bool), 2, "mask has shape"),
        ((0, 0), 0, "make it positive"),
        ((0, 0), -inf, "make it positive"),
        ((0, 0), nan, "make it positive"),
        ((0, 0), 1e308, "too large"),
        ((0, 0), 10**400, "must be numbers"),
        ((0, 0), True, "inf for a wall"),
        ((0, 0), "2", "must be numbers"),
        ((0, 0), None, "must be numbers"),
        ([(0, 0), (0, 1)], [2, -1], "make it positive"),
        ([(0, 0), (0, 1)], [2, 2, 2], "3 costs for 2 cells"),
    ],
)
def test_a_bad_update_changes_nothing(cells, cost, says):
    maze = Maze([[0, 0, 0]])
    router = Router(maze)
    with pytest.raises(MazeError, match=says):
        router.update(cells, cost)
    assert router.prepared and router.maze == maze and router.route((0, 2), (0, 0)).cost == 2


def test_ends_are_checked_against_the_map_as_it_is():
    router = Router(Maze([[0, 0, 1]]))
    router.update([(0, 0), (0, 2)], [inf, 3])
    router.update([], 1)
    assert router.route((0, 1), (0, 2)).cost == 3
    with pytest.raises(MazeError, match=r"start \(0, 0\) is in a wall"):
        router.route((0, 0), (0, 1))
    with pytest.raises(MazeError, match=r"goal \(0, 0\) is in a wall"):
        router.field((0, 0))
    assert [found.moves for found in router.routes([(0, 0), (0, 1), (0, 1)], [(0, 1), (0, 2), (0, 0)])] == [
        None,
        1,
        None,
    ]


@pytest.mark.parametrize("rule", RULES)
def test_a_query_sees_each_update_whole_or_not_at_all(rule):
    """One door shuts as the other opens, so a query that saw half an update would find no route."""
    tables = np.ones((2, 12, 31))
    tables[:, :, 15] = inf
    tables[0, 2, 15] = tables[1, 10, 15] = 1
    start, goal = (0, 0), (4, 30)
    expected = {round(dijkstra(table, {start: 0}, rule)[goal], 6) for table in tables}
    router = Router(maze_of(tables[0]), rule)

    def edit():
        for turn in range(100):
            router.update([(2, 15), (10, 15)][:: 1 if turn % 2 else -1], [1, inf])
            if turn % 25 == 0:
                router.prepare()

    def ask():
        for _ in range(15):
            found = router.route(start, goal)
            assert round(found.cost, 6) in expected and not found.maze.walls[tuple(found.path.T)].any()
            assert round(router.field(goal).costs[start], 6) in expected

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            for work in [pool.submit(job) for job in (ask, edit, ask, edit)]:
                work.result()
    finally:
        sys.setswitchinterval(interval)


def test_a_solution_with_an_end_in_a_wall_still_has_its_maze():
    router = Router(Maze([[0, 0, 0]], (0, 0), (0, 2), costs=[[1, 2, 3]]))
    router.update((0, 1), inf)
    from_wall, to_wall = router.routes([(0, 1), (0, 2)], [(0, 0), (0, 1)])
    assert (from_wall.start, from_wall.maze.start, from_wall.maze.goals) == ((0, 1), None, ((0, 0),))
    assert (to_wall.goals, to_wall.maze.start, to_wall.maze.goals) == (((0, 1),), (0, 2), ())
    for found in from_wall, to_wall:
        assert found.maze.costs.tolist() == [[1, inf, 3]] and found.metres is None
        assert found._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("rule", RULES)
def test_prices_far_below_the_width_of_a_bucket(rule):
    random = np.random.default_rng(5)
    table = random.integers(1, 256, (20, 20)).astype(float)
    router = Router(maze_of(table), rule)
    for cheap in 1, 1e-3, 1e-12:
        chosen = random.random(table.shape) < 0.25
        table[chosen] = cheap * random.integers(1, 9, chosen.sum())
        router.update(chosen, table[chosen])
        assert_best(table, router.route((0, 0), (19, 19)), (0, 0), [(19, 19)], rule)

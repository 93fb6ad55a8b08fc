"""`solve` with other ends, under every rule."""

import pickle
import signal

import numpy as np
import pytest
from grid_oracle import COSTS, RULES, assert_best, dijkstra, maze_of, random_map, some_floor

from mazekit import Maze, MazeError, Router, distances, generate, solve
from mazekit.kernels import compiled


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("cost_kind", COSTS)
def test_cheapest_to_one_goal_or_several(rule, cost_kind):
    random = np.random.default_rng(1)
    for _ in range(25):
        table = random_map(random, cost_kind)
        maze, (start, *goals) = maze_of(table), some_floor(random, table, 7)
        costs = dijkstra(table, {start: 0}, rule)
        for some in [*([goal] for goal in goals), goals[:2], goals]:
            assert_best(table, solve(maze, start=start, goal=some, diagonal=rule), start, some, rule, costs)
        for options in {"algorithm": "astar"}, {"fewest_turns": True}:
            found = solve(maze, start=start, goal=goals, diagonal=rule, **options)
            assert_best(table, found, start, goals, rule, costs)


@pytest.mark.parametrize("rule", [False, True])
def test_maps_of_several_words_each_way(rule):
    random = np.random.default_rng(2)
    for _ in range(10):
        table = random_map(random, largest=150)
        maze, (start, *goals) = maze_of(table), some_floor(random, table, 12)
        costs = distances(maze, start, rule)
        for goal in goals:
            assert_best(table, solve(maze, start=start, goal=goal, diagonal=rule), start, [goal], rule, costs)


def test_near_ends_among_many_rooms():
    rooms = generate(60, 50, seed=1, braid=0.5)
    for maze, start in (rooms, (30, 30)), (rooms.blocks(), (61, 61)):
        costs = distances(maze, start)
        for goal in np.argwhere(costs < 6):
            assert solve(maze, start=start, goal=goal).moves == costs[tuple(goal)]


def test_cutting_corners():
    maze = Maze(1 - np.eye(3), (0, 0), (2, 2))
    assert [solve(maze, diagonal=rule).moves for rule in RULES] == [None, None, 2, 2]
    assert [solve(maze, diagonal=rule).cost for rule in ("free", "king")] == [2 * 2**0.5, 2]


@pytest.mark.parametrize("costs", [[1e-300, 1e300, 1], [5e-324, 1, 1], [1e-20, 1e3, 1e-20]])
def test_costs_of_any_size(costs):
    table = np.tile(costs, (3, 2))
    assert_best(table, solve(maze_of(table), start=(0, 0), goal=(2, 5)), (0, 0), [(2, 5)], False)


def test_a_solution_knows_its_ends_and_is_true_if_solved():
    maze = Maze([[0, 0, 1, 0]], (0, 0), (0, 3))
    start = np.array([0, 1])
    found = solve(maze, start=start, goal=(0, 0))
    start[1] = 3
    assert found and not solve(maze) and solve(maze, goal=(0, 0))
    assert pickle.loads(pickle.dumps(found)).maze == found.maze == maze.with_ends((0, 1), (0, 0))
    with pytest.raises(AttributeError):
        found.cost = 0


@pytest.mark.parametrize(
    "goal",
    [
        [0, 2],
        np.array([0, 2], np.uint8),
        (np.int8(0), np.int64(2)),
        {(0, 2)},
        np.array([[0, 2]]),
        iter([(0, 2)]),
    ],
)
def test_positions_of_any_kind(goal):
    assert solve(Maze([[0, 0, 0]]), start=(0, 0), goal=goal).moves == 2


@pytest.mark.parametrize("end", ["start", "goal"])
@pytest.mark.parametrize(
    ("position", "says"),
    [
        ((0, 1), "in a wall"),
        ((0, 3), "off the grid"),
        ((-1, 0), "off the grid"),
        ((2**32, 0), "off the grid"),
        ((10**30, 0), "off the grid"),
        (np.array([2**64 - 1, 0], np.uint64), "off the grid"),
        ((0, 0, 0), "off the grid"),
        ((0.0, 2.0), "whole numbers"),
        (np.array([0.5, 2]), "whole numbers"),
        ("02", "whole numbers"),
        (7, "whole numbers"),
    ],
)
def test_bad_ends(end, position, says):
    with pytest.raises(MazeError, match=f"{end}.*{says}"):
        solve(Maze([[0, 1, 0]], (0, 0), (0, 2)), **{end: position})


def test_missing_ends_and_unknown_rules():
    with pytest.raises(MazeError, match="no goal"):
        solve(Maze([[0]]), start=(0, 0), goal=[])
    for rule in "queen", 2, []:
        with pytest.raises(MazeError, match="'free' or 'king'"):
            solve(Maze([[0]], (0, 0), (0, 0)), diagonal=rule)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer")
def test_an_interrupted_search_leaves_nothing_behind():
    maze = Maze(
        np.zeros((1500, 1500)), (0, 0), (1499, 1499), np.random.default_rng(1).uniform(1, 9, (1500, 1500))
    )
    near = solve(maze, goal=(9, 9))
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.002)
    with pytest.raises(KeyboardInterrupt):
        solve(maze, diagonal=True)
    signal.signal(signal.SIGVTALRM, previous)
    assert solve(maze, goal=(9, 9)) == near


@pytest.mark.slow
@pytest.mark.skipif(not compiled(), reason="too slow uncompiled")
@pytest.mark.parametrize("cost_kind", COSTS)
def test_frontiers_long_enough_for_bands(cost_kind):
    random, side = np.random.default_rng(9), 730
    table = np.where(random.random((side, side)) < 0.1, np.inf, COSTS[cost_kind](random, (side, side)))
    maze, (start, *goals) = maze_of(table), some_floor(random, table, 4)
    # Only the cheapest costs are 0 at the start, and elsewhere just what the best neighbour offers.
    costs = distances(maze, start)
    around = np.pad(costs, 1, constant_values=np.inf)
    offered = (
        np.min([around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]], axis=0) + table
    )
    offered[start] = 0
    assert np.allclose(costs, offered, rtol=1e-12, atol=0)
    router = Router(maze)
    for goal in goals:
        assert_best(table, solve(maze, start=start, goal=goal), start, [goal], False, costs)
        assert_best(table, router.route(start, goal), start, [goal], False, costs)
    assert_best(table, solve(maze, start=start, goal=goals), start, goals, False, costs)


@pytest.mark.slow
@pytest.mark.skipif(not compiled(), reason="too slow uncompiled")
def test_bands_in_a_volume_of_few_floors():
    table = np.random.default_rng(3).uniform(1, 9, (3, 400, 400))
    costs = distances(Maze(np.zeros(table.shape), costs=table), (1, 100, 250))
    around = np.pad(costs, 1, constant_values=np.inf)
    nearest = np.min([np.roll(around, step, axis) for step in (-1, 1) for axis in range(3)], axis=0)
    offered = nearest[1:-1, 1:-1, 1:-1] + table
    offered[1, 100, 250] = 0
    assert np.allclose(costs, offered, rtol=1e-12, atol=0)


@pytest.mark.parametrize("cost_kind", ["plain", "whole", "real"])
def test_a_volume_of_one_floor_is_a_flat_grid(cost_kind):
    random = np.random.default_rng(7)
    for _ in range(5):
        table = random_map(random, cost_kind)
        volume, (start, *goals) = maze_of(table[None]), some_floor(random, table, 5)
        costs, router = dijkstra(table, {start: 0}, False), Router(volume)
        assert distances(volume, (0, *start))[0] == pytest.approx(costs)
        for goal in goals:
            found = router.route((0, *start), (0, *goal))
            assert (found.cost if found else np.inf) == pytest.approx(costs[goal])


def test_scattered_walls_are_searched_without_jumps():
    random = np.random.default_rng(6)
    table = np.where(random.random((40, 60)) < 0.2, np.inf, 1)
    start, *goals = some_floor(random, table, 12)
    costs = dijkstra(table, {start: 0}, True)
    for goal in goals:
        assert_best(
            table, solve(maze_of(table), start=start, goal=goal, diagonal=True), start, [goal], True, costs
        )


def test_more_goals_among_posts_than_the_queue_first_holds():
    walls = np.zeros((301, 301), bool)
    walls[1::2, 1::2] = True
    goals = 2 * np.argwhere(np.ones((100, 100))) + 100
    assert solve(Maze(walls), start=(0, 1), goal=goals).path[[0, -1]].tolist() == [[0, 1], [100, 100]]

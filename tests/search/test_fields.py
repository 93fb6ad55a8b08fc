from math import inf, nan

import numpy as np
import pytest
from grid_oracle import COSTS, RULES, dijkstra, maze_of, path_cost, random_map, some_floor

from mazekit import Maze, MazeError, distances, field, generate, solve
from mazekit.model.cells import floor_cells, route_cost


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("cost_kind", COSTS)
def test_costs_steps_and_paths(rule, cost_kind):
    random = np.random.default_rng(5)
    for turn in range(12):
        table = random_map(random, cost_kind, largest=13)
        scale, limit = [0, 3.3, 5000][turn % 3], [inf, 7.7][turn % 2]
        values = {goal: scale * random.uniform(-1, 1) for goal in some_floor(random, table, 3)}
        expected = dijkstra(table, values, rule, inward=True)
        expected[expected > limit] = inf
        flow = field(maze_of(table), list(values), rule, limit, list(values.values()))
        assert flow.costs == pytest.approx(expected)
        places = list(np.ndindex(table.shape))
        for place, step in zip(places, flow.step(places), strict=True):
            path = flow.path(place)
            assert tuple(step) == (tuple(path[1]) if len(path) > 1 else place)
            if expected[place] == inf:
                assert path.shape == (0, 2)
            else:
                assert tuple(path[0]) == place
                assert path_cost(table, path, rule) + values[tuple(path[-1])] == pytest.approx(
                    expected[place]
                )


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("cost_kind", COSTS)
def test_distances_within_a_limit(rule, cost_kind):
    random = np.random.default_rng(6)
    for limit in [None, 0, 5, 20.5] * 3:
        table = random_map(random, cost_kind)
        sources = some_floor(random, table, 2)
        expected = dijkstra(table, dict.fromkeys(sources, 0), rule)
        expected[expected > (inf if limit is None else limit)] = inf
        assert distances(maze_of(table), sources, rule, limit) == pytest.approx(expected)


@pytest.mark.parametrize(
    "options", [{}, {"layout": "hex"}, {"layout": "round"}, {"floors": 2}, {"weave": 0.5}]
)
def test_every_layout(options):
    maze = generate(5, 6, seed=2, braid=0.5, **options)
    maze = maze.with_costs(np.random.default_rng(1).integers(1, 9, maze.shape))
    flow = field(maze)
    for room in maze.layout.positions(floor_cells(maze)):
        path = flow.path(room)
        assert route_cost(maze, path) == flow.costs[tuple(room)] == solve(maze, "dijkstra", start=room).cost
        assert (flow.step(room) == path[:2][-1]).all()
    assert (
        min(distances(maze, maze.start)[goal] for goal in maze.goals)
        == solve(maze).cost
        == flow.costs[maze.start]
    )


def test_a_limit_allows_for_rounding():
    assert np.isfinite(distances(Maze([[0] * 5], costs=[[0.1] * 5]), (0, 0), limit=0.3)).sum() == 4
    assert np.isfinite(field(Maze(np.zeros((3, 3))), (0, 0), True, 2**0.5).costs).sum() == 4


def test_fleeing_takes_the_way_out_and_not_the_nearest_corner():
    corridor = Maze(np.zeros((1, 20)))
    danger = distances(corridor, (0, 3))
    floor = danger < inf
    assert field(corridor, floor, values=-1.5 * danger[floor]).path((0, 2))[-1].tolist() == [0, 19]


def test_the_shape_of_a_step_follows_the_positions():
    flow = field(Maze([[0, 0]]), (0, 0))
    assert [flow.step(given).shape for given in ((0, 1), [(0, 1)], {(0, 1)}, [])] == [
        (2,),
        (1, 2),
        (1, 2),
        (0, 2),
    ]


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda maze: field(maze), "there is no goal"),
        (lambda maze: field(maze, [(0, 0), (0, 1)]), r"goal \(0, 1\) is in a wall"),
        (lambda maze: field(maze, np.array([[0, 2**32]])), "off the grid"),
        (lambda maze: field(maze, (0, 0), limit=nan), "limit must be one number"),
        (lambda maze: field(maze, (0, 0), limit="far"), "limit must be numbers"),
        (lambda maze: field(maze, (0, 0), values=[1, 2]), "one for each"),
        (lambda maze: field(maze, (0, 0), values=-inf), "must be finite"),
        (lambda maze: field(maze, (0, 0), values=nan), "must be finite"),
        (lambda maze: field(maze, (0, 0)).step([(0, 0), (0, -1)]), "off the grid"),
        (lambda maze: field(maze, (0, 0)).step([(0, 0.5)]), "whole numbers"),
        (lambda maze: field(maze, (0, 0)).path((1, 0)), "off the grid"),
        (lambda maze: field(maze.walls, (0, 0)), "a Maze is needed"),
    ],
)
def test_refusals(call, says):
    with pytest.raises(MazeError, match=says):
        call(Maze([[0, 1, 0]]))


@pytest.mark.parametrize("layout", ["square", "hex"])
def test_a_goal_whose_value_is_past_the_limit_is_left_out(layout):
    maze = generate(4, 4, seed=1, layout=layout)
    flow = field(maze, [(0, 0), (3, 3)], limit=0, values=[0, 5])
    assert np.argwhere(flow.costs < inf).tolist() == [[0, 0]]
    assert not len(flow.path((3, 3)))


def test_a_limit_allows_for_rounding_and_no_more():
    dear = Maze(np.zeros((1, 4)), costs=np.full((1, 4), 10**9))
    assert distances(dear, (0, 0), limit=3 * 10**9 - 1).tolist() == [[0, 1e9, 2e9, inf]]
    assert distances(Maze(np.zeros((4, 4))), (0, 0), True, limit=3 * 2**0.5)[3, 3] < inf


def test_the_costs_cannot_be_changed_under_the_paths():
    with pytest.raises(ValueError, match="read-only"):
        field(Maze([[0, 1]]), (0, 0)).costs[0, 1] = 0

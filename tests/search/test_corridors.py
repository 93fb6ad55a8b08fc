"""A prepared maze answers from its dead-end trees and corridors. Dijkstra's algorithm is the oracle."""

from itertools import product

import numpy as np
import pytest
from every_layout import made, on_every_layout, ruined
from grid_oracle import assert_best, dijkstra, maze_of, some_floor
from oracles import assert_cheapest, walked_cost

from mazekit import Maze, Router, distances, generate
from mazekit.kernels.corridors import Corridors
from mazekit.model.cells import floor_cells


@pytest.fixture
def always_corridors(monkeypatch):
    """Use the graph of junctions even where that of corners would be faster."""
    monkeypatch.setattr("mazekit.search.preparing.JUNCTIONS_A_CORNER", 1000)


def edited_maze(random, share):
    """A perfect maze in which this share of the blocks is changed, which makes loops, halls and islands."""
    walls = np.array(generate(*random.integers(2, 12, 2).tolist(), seed=int(random.integers(99))).walls)
    walls ^= random.random(walls.shape) < share
    return np.where(walls, np.inf, 1)


def assert_some_routes(router, table, rule, random):
    start, *goals = some_floor(random, table, 20)
    costs = dijkstra(table, {start: 0}, rule)
    for some in [*([goal] for goal in goals), [start], goals[:3]]:
        assert_best(table, router.route(start, some), start, some, rule, costs)


@pytest.mark.parametrize("layout", ["square", "hex", "round"])
def test_a_perfect_maze_needs_no_search(layout):
    graph = Router(generate(20, 30, seed=1, layout=layout))._terrain.graph
    assert (type(graph), graph.nodes) == (Corridors, 0)


@pytest.mark.parametrize("rule", [False, True])
@pytest.mark.parametrize("share", [0, 0.02, 0.1, 0.4])
def test_mazes_with_loops_halls_and_islands(always_corridors, rule, share):
    random = np.random.default_rng(3)
    for _ in range(8):
        table = edited_maze(random, share)
        assert_some_routes(Router(maze_of(table), rule), table, rule, random)


@pytest.mark.parametrize(
    "drawing",
    [
        "...../.###./.....",  # a ring with no junction
        "##...#/...#../.####./......",  # one with several corners that face south-east
        "...#.../.#...#./...#...",  # two loops that each end where they begin
        "......./.#.###./.......",  # three corridors between the same two junctions
        ".#../##../.#.#",  # single cells, and a hall with a tail
    ],
)
@pytest.mark.parametrize("rule", [False, True])
def test_every_pair_of_ends(always_corridors, drawing, rule):
    table = np.where([[symbol == "#" for symbol in row] for row in drawing.split("/")], np.inf, 1)
    router, floor = Router(maze_of(table), rule), list(map(tuple, np.argwhere(table == 1).tolist()))
    for start in floor:
        costs = dijkstra(table, {start: 0}, rule)
        for goal in floor:
            assert_best(table, router.route(start, goal), start, [goal], rule, costs)


@pytest.mark.parametrize("share", [0, 0.1, 0.6])
def test_thin_walls(share):
    random = np.random.default_rng(4)
    walls = generate(7, 9, seed=2).walls & (random.random((15, 19)) >= share)
    maze = Maze(
        walls | (random.random(walls.shape) < share / 10) & (np.indices(walls.shape).sum(0) % 2 == 1),
        thin=True,
    )
    router = Router(maze)
    for start, goal in product(*random.integers((7, 9), size=(2, 7, 2)).tolist()):
        assert_cheapest(maze.with_ends(start, goal), router.route(start, goal), False)


@on_every_layout
def test_rooms_of_any_shape(always_corridors, monkeypatch, kind):
    monkeypatch.setattr("mazekit.search.preparing.ROOMS_A_JUNCTION", 1)
    random = np.random.default_rng(6)
    for maze in made(kind), made(kind, braid=0.3), ruined(kind, 3):
        router, floor = Router(maze), random.permutation(maze.layout.positions(floor_cells(maze)))
        assert type(router._terrain.graph) is Corridors
        costs = distances(maze, floor[0])
        for goal in floor[:12]:
            found = router.route(floor[0], goal)
            assert (found.cost if found else np.inf) == costs[tuple(goal)]
            if found:
                assert (found.path[[0, -1]] == [floor[0], goal]).all()
                assert walked_cost(maze.with_ends(floor[0]), found.path) == found.cost


@pytest.mark.parametrize("rule", [False, True])
def test_updates_between_preparations(rule):
    random = np.random.default_rng(5)
    table = edited_maze(random, 0)
    router = Router(maze_of(table), rule)
    for _ in range(15):
        for place in map(tuple, random.integers(table.shape, size=(3, 2)).tolist()):
            table[place] = random.choice([1, 1, np.inf])
            router.update(place, table[place])
        assert_some_routes(router, table, rule, random)
        router.prepare()
        assert router.prepared
        assert_some_routes(router, table, rule, random)


@pytest.mark.slow
def test_a_corridor_too_long_to_measure():
    walls = np.ones((4, 200_000), bool)
    walls[[0, 3]] = walls[:, [0, 1, -1]] = False
    assert Router(Maze(walls), True).route((0, 150_000), (3, 150_000)).moves == 2 * 49_999 + 3

import math
from itertools import pairwise, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import assert_cheapest, cheapest, events, graph, grid, mazes, recursive_search, walked_cost

from mazekit import Maze, MazeError, Step, distances, solve
from mazekit.search.named import NAMED
from mazekit.search.solve import ALGORITHMS

COMPLETE = [name for name in ALGORITHMS if name != "wall-follower"]


@pytest.mark.slow
@settings(max_examples=200)
@given(mazes(costs=True), st.booleans())
def test_auto_astar_and_dijkstra_are_cheapest(maze, diagonal):
    diagonal = diagonal and not maze.thin
    for algorithm in "auto", "astar", "dijkstra":
        assert_cheapest(maze, solve(maze, algorithm, diagonal=diagonal), diagonal)


@given(mazes())
def test_bfs_and_dead_end_fill_are_shortest(maze):
    for algorithm in "bfs", "dead-end-fill":
        assert_cheapest(maze, solve(maze, algorithm))


@pytest.mark.slow
@settings(max_examples=400)
@given(mazes(), st.sampled_from(list(NAMED)))
def test_every_solver_is_legal_and_the_same_with_a_trace(maze, algorithm):
    solution = solve(maze, algorithm, trace=True)
    assert solution == solve(maze, algorithm)
    assert solution.visited == len(set(solution.trace.cells)) == solve(maze, algorithm).visited
    if solution.solved:
        assert solution.cost == walked_cost(maze, solution.path)
        assert tuple(solution.path[-1]) in maze.goals
    else:
        assert solution.status == "gave-up" if algorithm == "wall-follower" else cheapest(maze) is None


@given(mazes(largest=12), st.sampled_from(list(permutations("NESW"))))
def test_dfs_is_the_recursive_search(maze, order):
    assert events(solve(maze, "dfs", order="".join(order), trace=True).trace) == recursive_search(maze, order)


def test_tremaux_walks_each_passage_once_each_way():
    maze = Maze(grid("0 0 0 0 1 0 / 0 1 0 0 1 1 / 0 0 0 0 0 0"), (0, 0), (0, 5))
    walk = [position for _, position in events(solve(maze, "tremaux", trace=True).trace)]
    assert sorted(pairwise(walk)) == sorted(graph(maze).edges)


def test_bfs_expands_in_order_of_discovery():
    trace = solve(Maze(np.zeros((5, 8)), (2, 3), (4, 7)), "bfs", order="ESWN", trace=True).trace
    found, expanded = (trace.positions[trace.steps == step].tolist() for step in (Step.DISCOVER, Step.EXPAND))
    assert found[: len(expanded)] == expanded
    assert found[:5] == [[2, 3], [2, 4], [3, 3], [2, 2], [1, 3]]


def test_wall_follower_gives_up_on_an_island():
    assert solve(Maze(np.zeros((5, 7)), (0, 0), (2, 3)), "wall-follower").status == "gave-up"


@given(mazes(costs=True), st.booleans())
def test_distances(maze, diagonal):
    diagonal = diagonal and not maze.thin
    expected = np.full(maze.shape, np.inf)
    for position, cost in nx.multi_source_dijkstra_path_length(
        graph(maze, diagonal), set(maze.goals)
    ).items():
        expected[position] = cost
    assert distances(maze, maze.goals, diagonal) == pytest.approx(expected)


def test_a_frontier_larger_than_its_first_buckets():
    sources = np.argwhere(np.ones((6, 7))) * 20 + 10
    found = distances(Maze(np.zeros((120, 140))), sources)
    assert (found == np.abs(np.indices(found.shape) % 20 - 10).sum(axis=0)).all()


@pytest.mark.slow
@settings(max_examples=300)
@given(mazes(costs=True, largest=9), st.booleans())
def test_fewest_turns_is_exact(maze, diagonal):
    diagonal = diagonal and not maze.thin
    solution = solve(maze, diagonal=diagonal, fewest_turns=True)
    assert_cheapest(maze, solution, diagonal)
    if solution.moves:
        # On steps as nodes, a turn costs too little to buy a longer route.
        steps = graph(maze, diagonal)
        turning = nx.DiGraph()
        for a, b, weight in steps.edges(data="weight"):
            turning.add_edges_from([("start", (a, b))] * (a == maze.start), weight=weight)
            turning.add_edges_from([((a, b), "goal")] * (b in maze.goals), weight=0)
            for c in steps[b]:
                turns = (np.subtract(b, a) != np.subtract(c, b)).any()
                turning.add_edge((a, b), (b, c), weight=steps[b][c]["weight"] + 1e-8 * turns)
        fewest = (nx.dijkstra_path_length(turning, "start", "goal") - solution.cost) / 1e-8
        assert len(solution.waypoints) - 2 == round(fewest)


@pytest.mark.slow
@settings(max_examples=300)
@given(mazes(costs=True, largest=9), st.booleans(), st.booleans())
def test_closest(maze, diagonal, fewest_turns):
    diagonal = diagonal and not maze.thin
    solution = solve(maze, diagonal=diagonal, closest=True, fewest_turns=fewest_turns)
    costs = nx.single_source_dijkstra_path_length(graph(maze, diagonal), maze.start)
    gap = lambda cell: min(math.dist(cell, goal) for goal in maze.goals)  # noqa: E731
    expected = min((gap(cell), cost) for cell, cost in costs.items())
    assert (gap(solution.path[-1]), walked_cost(maze, solution.path, diagonal)) == pytest.approx(expected)
    assert solution.solved == (expected[0] == 0)


@pytest.mark.parametrize("algorithm", ["auto", "astar", "dfs"])
def test_closest_goes_beside_a_goal_on_a_wall(algorithm):
    maze = Maze(grid("0 0 0 1 / 0 0 0 1"), (0, 0))
    found = solve(maze, algorithm, goal=(1, 3), closest=True, trace=algorithm != "auto")
    assert (found.status, found.path[-1].tolist(), found.goals) == ("no-route", [1, 2], ((1, 3),))
    assert solve(maze, algorithm, goal=[(1, 3), (1, 0)], closest=True).solved


@pytest.mark.slow
def test_closest_to_many_goals():
    walls = np.random.default_rng(1).random((120, 120)) < 0.2
    walls[:, 60], walls[:3, :3] = True, False
    goals = np.argwhere(~walls[:, 64:]) + np.array([0, 64])
    maze = Maze(walls, (0, 0), goals)
    costs = distances(maze, (0, 0))
    expected = min((np.hypot(*(goals - at).T).min(), costs[tuple(at)]) for at in np.argwhere(costs < np.inf))
    found = solve(maze, closest=True)
    assert (np.hypot(*(goals - found.path[-1]).T).min(), found.cost) == expected


def test_every_algorithm_has_a_typed_name():
    assert ("auto", *NAMED) == ALGORITHMS


def test_known_answers():
    assert solve(Maze(np.zeros((2, 3)), (0, 0), (0, 2), grid("1 5 1 / 1 1 1"))).cost == 4
    assert solve(Maze(np.zeros((6, 9)), (2, 0), (2, 8)), diagonal=True).waypoints.tolist() == [[2, 0], [2, 8]]
    assert not solve(Maze(grid("0 1 / 1 0"), (0, 0), (1, 1)), diagonal=True).solved
    straight = solve(Maze(np.zeros((4, 6)), (0, 0), (3, 5)), fewest_turns=True)
    assert (straight.moves, len(straight.waypoints)) == (8, 3)
    near = solve(Maze(grid("0 0 0 0 0 / 0 0 0 1 1 / 0 0 0 1 0"), (2, 0), (2, 4)), closest=True)
    assert (near.solved, near.path[-1].tolist(), near.moves) == (False, [2, 2], 2)
    behind_a_wall = Maze(grid("0 1 0 / 0 1 0 / 0 1 0 / 0 0 0"), (0, 0), [(0, 2), (3, 0)])
    assert solve(behind_a_wall).path[-1].tolist() == [3, 0]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_already_there_is_not_no_route(algorithm):
    assert solve(Maze([[0, 1, 0]], (0, 0), (0, 0)), algorithm).moves == 0
    assert not solve(Maze([[0, 1, 0]], (0, 0), (0, 2)), algorithm).solved


@pytest.mark.parametrize("algorithm", COMPLETE)
def test_two_open_rooms_and_a_door(algorithm):
    walls = np.zeros((7, 11))
    walls[:, 5] = np.arange(7) != 3
    assert solve(Maze(walls, (2, 2), (4, 8)), algorithm).solved


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_corridor_too_long_for_recursion(algorithm):
    walls = np.zeros((801, 500), bool)
    walls[1::4, :-1] = walls[3::4, 1:] = True
    maze = Maze(walls, (0, 0), (800, 499))
    assert solve(maze, algorithm).moves == maze.open - 1 > 200_000


def test_clearance_takes_the_wide_door():
    walls = np.zeros((12, 9))
    walls[:, 4] = 1
    walls[2, 4] = walls[7:10, 4] = 0
    maze = Maze(walls, (2, 0), (2, 8))
    assert [solve(maze, clearance=n).moves for n in (0, 1, 2)] == [8, 20, None]
    with pytest.raises(MazeError, match=r"start \(2, 0\) is too near a wall for a clearance of 4"):
        solve(maze, clearance=4)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"algorithm": "dfs", "diagonal": True}, "dfs does not support diagonal"),
        ({"algorithm": "astar", "fewest_turns": True}, "choose auto"),
        ({"algorithm": "wall-follower", "closest": True}, "does not support closest"),
        ({"algorithm": "magic"}, "choose from auto"),
        ({"algorithm": "dfs", "order": "NNES"}, "each of N, E, S and W"),
        ({"order": "WNES"}, "choose dfs"),
        ({"clearance": -1}, "0 or more"),
    ],
)
def test_no_option_is_ignored(options, says):
    with pytest.raises(MazeError, match=says):
        solve(Maze(np.zeros((2, 3)), (0, 0), (1, 2)), **options)


def test_costs_and_rooms_refuse_what_they_cannot_mean():
    with pytest.raises(MazeError, match="bfs does not support costs"):
        solve(Maze([[0, 0]], (0, 0), (0, 1), [[1, 2]]), "bfs")
    for option in {"diagonal": True}, {"clearance": 1}:
        with pytest.raises(MazeError, match=r"blocks\(\)"):
            solve(Maze(np.zeros((3, 5)), (0, 0), (0, 1), thin=True), **option)


@pytest.mark.slow
@given(mazes(["thin"]), st.booleans())
def test_distances_in_the_blocks_of_a_thin_maze(maze, diagonal):
    test_distances.hypothesis.inner_test(maze.blocks(), diagonal)

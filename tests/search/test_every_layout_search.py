"""Every solver on every layout."""

from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from every_layout import made, on_every_layout, ruined
from hypothesis import given
from hypothesis import strategies as st
from oracles import assert_cheapest, cheapest, events, graph, mazes, walked_cost

from mazekit import MazeError, Router, Step, distances, field, generate, solve
from mazekit.model.cells import exits_of
from mazekit.search.named import NAMED


@pytest.mark.slow
@on_every_layout
def test_routes_are_cheapest(kind):
    for seed in range(4):
        maze, weighted = ruined(kind, seed), ruined(kind, seed, costs=True)
        for algorithm in "auto", "astar", "dijkstra":
            assert_cheapest(weighted, solve(weighted, algorithm))
        for algorithm in "auto", "astar", "bfs", "dead-end-fill":
            assert_cheapest(maze, solve(maze, algorithm))


@on_every_layout
def test_every_solver_is_legal_and_the_same_with_a_trace(kind):
    for maze in made(kind, rows=4, cols=6), ruined(kind, 5):
        steps, best = graph(maze), cheapest(maze)
        for algorithm in NAMED:
            solution = solve(maze, algorithm, trace=True)
            assert solution == solve(maze, algorithm)
            assert solution.visited == len(set(solution.trace.cells))
            if solution.solved:
                assert solution.cost == walked_cost(maze, solution.path)
                assert tuple(solution.path[-1]) in maze.goals
            else:
                assert best is None or (
                    algorithm == "wall-follower" and not nx.is_forest(steps.to_undirected())
                )
            if solution.trace.steps[0] == Step.ADVANCE:
                assert all(steps.has_edge(a, b) for (_, a), (_, b) in pairwise(events(solution.trace)))


@on_every_layout
def test_distances_from_and_towards(kind):
    for maze in ruined(kind, 2), ruined(kind, 5, costs=True):
        steps, expected = graph(maze), np.full((2, *maze.shape), np.inf)
        for table, directed in zip(expected, (steps, steps.reverse()), strict=True):
            for position, cost in nx.multi_source_dijkstra_path_length(directed, set(maze.goals)).items():
                table[position] = cost
        assert distances(maze, maze.goals) == pytest.approx(expected[0])
        flow = field(maze, limit=9)
        assert flow.costs == pytest.approx(np.where(expected[1] <= 9, expected[1], np.inf))
        for here in map(tuple, np.argwhere((flow.costs > 0) & (flow.costs <= 9)).tolist()):
            there = tuple(flow.step(here).tolist())
            assert flow.costs[here] == pytest.approx(flow.costs[there] + steps.edges[here, there]["weight"])


@on_every_layout
def test_fewest_turns(kind):
    maze = made(kind, rows=4, cols=6)
    rooms = maze.layout.rooms()
    grid = maze.grid.copy()
    grid.put(maze.layout.doors(rooms)[np.random.default_rng(1).random(exits_of(maze, rooms).shape) < 0.5], 0)
    maze = maze.replace(grid=grid, source=None)
    routes = nx.all_shortest_paths(graph(maze), maze.start, maze.goals[0])
    solution = solve(maze, fewest_turns=True)
    assert_cheapest(maze, solution)
    assert len(solution.waypoints) == min(len(maze.layout.corners(np.array(route))) for route in routes)


def test_a_straight_line_of_hexagons_has_no_turns():
    path = np.array([(0, 0), (1, 0), (2, 1), (3, 1), (3, 2)])
    assert generate(4, 4, layout="hex").layout.corners(path).tolist() == [[0, 0], [3, 1], [3, 2]]


def test_closest_counts_moves_as_if_there_were_no_walls():
    maze = generate(5, 5, seed=1, braid=1.0, wrap=True).with_ends((2, 2), (0, 0))
    maze = maze.with_walls([(0, 1), (1, 0), (0, 4)]).with_walls([((0, 0), (4, 0))])
    solution = solve(maze, closest=True)
    assert not solution.solved and solution.path[-1].tolist() == [4, 0]


def test_an_order_names_the_sides_of_the_layout():
    maze = generate(3, 3, seed=1, layout="hex").with_ends((1, 1), (2, 2))
    maze = maze.with_walls(
        [((1, 1), place) for place in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 1), (2, 2)]], False
    )
    assert solve(maze, "dfs", order="se,sw,w,nw,ne,e").moves == 1
    assert events(solve(maze, "dfs", order="W NW NE E SE SW", trace=True).trace)[1] == (Step.ADVANCE, (1, 0))
    with pytest.raises(MazeError, match="each of NE, E, SE, SW, W and NW once"):
        solve(maze, "dfs", order="ESWN")
    assert solve(generate(3, 3, floors=2), "dfs", order="UESWN").solved


@pytest.mark.slow
@given(mazes(["open"], costs=True, largest=12), st.sampled_from(["free", "king"]))
def test_best_first_cuts_corners_when_allowed(maze, diagonal):
    for algorithm in "astar", "dijkstra":
        assert_cheapest(maze, solve(maze, algorithm, diagonal=diagonal), diagonal)


@on_every_layout
def test_a_router_prepares_updates_and_avoids(kind):
    random, maze = np.random.default_rng(4), ruined(kind, 5)
    router, rooms = Router(maze), maze.layout.positions(maze.layout.rooms())
    for cost in None, 3, np.inf, 0.5, 1:
        if cost:
            cells = random.choice(rooms, 3)
            router.update(cells, cost)
            maze = maze.replace(start=None, goal=None)
            maze = maze.with_walls(cells) if cost == np.inf else maze.with_walls(cells, False, cost)
        if cost == 0.5:
            router.prepare()
        steps = graph(maze)
        start, goal, other = map(tuple, random.permutation(list(steps))[:3].tolist())
        for avoid in None, [other]:
            costs = nx.single_source_dijkstra_path_length(nx.restricted_view(steps, avoid or [], []), start)
            found = router.route(start, goal, avoid=avoid)
            assert found.cost == pytest.approx(costs.get(goal))
            assert not found or walked_cost(maze.with_ends(start), found.path) == pytest.approx(found.cost)

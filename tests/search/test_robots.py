import math
from itertools import pairwise

import numpy as np
import pytest
from grid_oracle import RULES, maze_of, random_map, some_floor
from scipy.ndimage import maximum_filter

from mazekit import Maze, MazeError, solve
from mazekit.model.metres import in_metres, position_at
from mazekit.search.traveller import traveller_on


def gaps(walls, points):
    """The distance from each point to the nearest edge of a wall."""
    apart = np.maximum(np.abs(np.asarray(points)[:, None] - np.argwhere(walls)) - 0.5, 0)
    return np.hypot(apart[..., 0], apart[..., 1]).min(axis=1, initial=np.inf)


def sparse(random):
    """A few walls, and a start far from them."""
    walls = np.zeros((random.integers(1, 30), 40), bool)
    walls[:, 12:] = random.random((len(walls), 28)) < 0.02
    return Maze(walls, (0, 0))


def robot_map(walls, resolution=0.05, origin=(-1, 2)):
    return Maze(walls, resolution=resolution, origin=origin)


@pytest.mark.parametrize("radius", [0.3, 0.5, 0.51, 0.75, 1, 1.5, 2.2, 4.5, 7])
def test_a_radius_is_round(radius):
    maze = sparse(np.random.default_rng(int(radius * 100)))
    expected = gaps(maze.walls, list(np.ndindex(maze.shape))) < radius
    assert (traveller_on(maze, False, 1, radius, 0).view_of(maze).walls.ravel() == expected).all()


@pytest.mark.parametrize("cells", range(1, 8))
def test_clearance_is_square(cells):
    maze = sparse(np.random.default_rng(cells))
    expected = maximum_filter(maze.walls, 2 * cells + 1, mode="constant")
    assert (traveller_on(maze, False, 1, 0, cells).view_of(maze).walls == expected).all()


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("radius", [0, 0.8, 1.5, 2.3])
def test_a_smooth_route_keeps_its_clearance(radius, diagonal):
    random, shortened = np.random.default_rng(7), 0
    for _ in range(25):
        maze = sparse(random)
        found = solve(
            maze, goal=(maze.shape[0] - 1, 39), radius=radius, smooth=True, diagonal=diagonal, closest=True
        )
        assert (found.waypoints[[0, -1]] == found.path[[0, -1]]).all() and found.length <= found.cost + 1e-9
        for here, there in pairwise(found.waypoints):
            assert gaps(maze.walls, np.linspace(here, there, 200)).min() >= max(radius, 0.5) - 1e-9
        shortened += found.length < found.cost - 0.1
    assert shortened > 12


@pytest.mark.parametrize("rule", RULES)
def test_smoothing_keeps_the_route_and_enters_no_wall(rule):
    random = np.random.default_rng(8)
    for cost_kind in ["plain", "whole"] * 15:
        table = random_map(random, cost_kind)
        maze = maze_of(table).with_ends(*some_floor(random, table, 2))
        found = solve(maze, diagonal=rule, smooth=True)
        assert found == solve(maze, diagonal=rule)
        for here, there in pairwise(found.waypoints):
            assert (
                not maze.walls[tuple(np.linspace(here, there, 998).round().astype(int).T)].any()
                or rule in RULES[2:]
            )


def test_smoothing_is_straight_in_the_open_and_stays_out_of_the_mud():
    found = solve(Maze(np.zeros((9, 14)), (0, 0), (5, 12)), smooth=True)
    assert (found.waypoints.tolist(), found.length, found.moves) == ([[0, 0], [5, 12]], 13, 17)
    costs = np.ones((9, 9))
    costs[:6, 3:6] = 20
    around = solve(Maze(costs * 0, (0, 0), (0, 8), costs), smooth=True)
    assert around.waypoints.tolist() == [[0, 0], [5, 2], [6, 3], [6, 5], [5, 6], [0, 8]]


def test_a_bend_leaves_the_grid_route_for_the_corner_that_it_rounds():
    walls = np.zeros((40, 40))
    walls[:20, 20:] = 1
    for diagonal in False, True:
        found = solve(Maze(walls, (0, 0), (30, 39)), diagonal=diagonal, smooth=True)
        assert found.waypoints.tolist() == [[0, 0], [20, 19], [30, 39]]


def test_a_smooth_route_passes_walls_on_the_side_that_is_short_for_it():
    walls = np.zeros((40, 40))
    walls[3:12, 20:30] = walls[25:36, 3:15] = 1
    assert solve(Maze(walls, (0, 0), (39, 39)), smooth=True).waypoints.tolist() == [[0, 0], [39, 39]]


def test_a_radius_is_in_metres_on_a_robots_map():
    walls = np.zeros((9, 21))
    walls[:3, 10] = walls[6:, 10] = 1  # a door of 0.15 m
    maze = robot_map(walls).with_ends((4, 0), (4, 20))
    assert solve(maze, radius=0.075) and not solve(maze, radius=0.08)
    length, waypoints = solve(maze, radius=0.075, smooth=True).metres
    assert length == pytest.approx(1) and waypoints == pytest.approx(
        np.array([[-0.975, 2.225], [0.025, 2.225]])
    )
    assert solve(Maze(walls, (4, 0), (4, 20))).metres is None


def test_metres_and_positions():
    maze = robot_map(np.zeros((4, 6)))
    assert [position_at(maze, point) for point in [(-1, 2), (-0.85, 2.05), (-0.701, 2.199)]] == [
        (3, 0),
        (2, 3),
        (0, 5),
    ]
    assert all(position_at(maze, in_metres(maze, place)) == place for place in np.ndindex(4, 6))
    with pytest.raises(MazeError, match=r"off the map, whose corners are at \(-1, 2\) and \(-0.7, 2.2\)"):
        position_at(maze, (-0.7, 2))
    with pytest.raises(MazeError, match="two numbers"):
        position_at(maze, (math.nan, 2))
    with pytest.raises(MazeError, match="no scale"):
        position_at(Maze([[0]]), (0, 0))


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"radius": -1}, "0 or more"),
        ({"radius": math.nan}, "0 or more"),
        ({"radius": math.inf}, "0 or more"),
        ({"radius": "1"}, "radius must be a number"),
        ({"radius": 1e300}, r"start \(0, 0\) is too near"),
        ({"clearance": 10**30}, r"start \(0, 0\) is too near"),
        ({"radius": 1}, r"goal \(0, 3\) is too near"),
        ({"radius": 0.2, "diagonal": "king"}, "cuts a corner"),
    ],
)
def test_refusals(options, says):
    with pytest.raises(MazeError, match=says):
        solve(Maze([[0, 0, 0, 0, 1]], (0, 0), (0, 3)), **options)

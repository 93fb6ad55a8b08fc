"""Each shape of tile with each traveller, across random edits, against a plain search over a dict."""

import heapq
import math
import pickle
from itertools import pairwise, product

import numpy as np
import pytest
from grid_oracle import COSTS
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from mazekit import Maze, MazeError, Router, distances, field, generate, inflate, solve

STAGGERS = "odd-r", "even-r", "odd-q", "even-q"
SQUARE_TRAVELLERS = [{}, {"size": 2}, {"size": 3}, {"radius": 0.8}, {"radius": 1.6}, {"clearance": 1}]
SQUARE_TRAVELLERS += [{"size": 2, "clearance": 1}, {"radius": 1.6, "clearance": 1}]
CASES = [
    *(((13, 15), None, options) for options in SQUARE_TRAVELLERS),
    *(((13, 15), None, options | {"diagonal": True}) for options in SQUARE_TRAVELLERS[:4]),
    *(((13, 15), None, {"diagonal": rule, "size": 2}) for rule in ("free", "king")),
    *(((4, 6, 7), None, options) for options in SQUARE_TRAVELLERS),
    *(((10, 11), stagger, {"clearance": tiles}) for stagger in STAGGERS for tiles in (0, 1, 2)),
    *(((3, 6, 7), stagger, {"clearance": tiles}) for stagger in STAGGERS[1:3] for tiles in (0, 1)),
]


class World:
    """A table of costs, with inf for wall, and a traveller on it."""

    def __init__(self, table, stagger, diagonal=False, size=1, radius=0, clearance=0):
        self.table, self.stagger, self.diagonal = table, stagger, diagonal
        self.size, self.radius, self.clearance = size, radius, clearance

    def centre(self, place):
        *floor, row, col = place
        if not self.stagger:
            return place
        line, along = (row, col) if self.stagger.endswith("r") else (col, row)
        return *floor, line * math.sqrt(3) / 2, along + (line + self.stagger.startswith("even")) % 2 / 2

    def hex_steps(self, here, there):
        down, across = np.abs(np.subtract(self.centre(here), self.centre(there)))[-2:]
        lines = round(down / (math.sqrt(3) / 2))
        return lines + max(across - lines / 2, 0)

    def overlaps(self, place, wall):
        apart = [b - a for a, b in zip(place, wall, strict=True)]
        if self.stagger:
            return max(self.hex_steps(place, wall), *map(abs, apart[:-2]), 0) <= self.clearance
        in_square = all(-self.clearance <= gap < self.size + self.clearance for gap in apart)
        return in_square or math.hypot(*(max(abs(gap) - 0.5, 0) for gap in apart)) < self.radius

    def standing(self, avoid=()):
        walls = [*map(tuple, np.argwhere(self.table == np.inf).tolist()), *avoid]
        on_map = np.ndindex(*(length - self.size + 1 for length in self.table.shape))
        return {place for place in on_map if not any(self.overlaps(place, wall) for wall in walls)}

    def step(self, here, there, free):
        if here not in free or there not in free:
            return math.inf
        length = round(math.dist(self.centre(here), self.centre(there)), 12)
        if length == 1:
            return self.table[there]
        if not (self.diagonal and 1 < length < 2):
            return math.inf
        if self.diagonal is True and not {(here[0], there[1]), (there[0], here[1])} <= free:
            return math.inf
        return self.table[there] * (1 if self.diagonal == "king" else length)

    def dijkstra(self, source, free, inward=False):
        costs, frontier = np.full(self.table.shape, np.inf), [(0, source)]
        while frontier:
            cost, here = heapq.heappop(frontier)
            if cost < costs[here]:
                costs[here] = cost
                for there in free & set(product(*(range(index - 1, index + 2) for index in here))):
                    step = self.step(there, here, free) if inward else self.step(here, there, free)
                    heapq.heappush(frontier, (cost + step, there))
        return costs

    def check(self, solution, start, best, free):
        if best == np.inf:
            assert not solution and solution.path.shape == (0, self.table.ndim)
        else:
            path = list(map(tuple, solution.path.tolist()))
            paid = sum(self.step(*move, free) for move in pairwise(path))
            assert path[0] == start and solution.cost == pytest.approx(best) == paid

    def maze(self):
        walls = self.table == np.inf
        costs = None if (self.table[~walls] == 1).all() else self.table
        return Maze(walls, costs=costs, layout="hex" if self.stagger else "square", stagger=self.stagger)


def pick(random, places, count):
    return [tuple(place) for place in random.choice(sorted(places), count).tolist()]


def check_queries(world, router, options, random):
    maze, free = world.maze(), world.standing()
    assert np.array_equal(router.maze.walls, maze.walls)
    if not free:
        return 0
    start, goal, other = pick(random, free, 3)
    costs = world.dijkstra(start, free)
    assert distances(maze, start, **options) == pytest.approx(costs)
    asked = {"start": start, "goal": goal, **options}
    for solution in (
        router.route(start, goal),
        *router.routes([start], [goal]),
        solve(maze, **asked),
        solve(maze, "astar", **asked),
        solve(maze, fewest_turns=True, **asked),
    ):
        world.check(solution, start, costs[goal], free)
    world.check(router.route(start, [goal, other]), start, min(costs[goal], costs[other]), free)

    to_goal = world.dijkstra(goal, free, inward=True)
    for flow in field(maze, goal, **options), router.field(goal):
        assert flow.costs == pytest.approx(to_goal)
        assert len(flow.path(start)) < 2 or flow.step(start).tolist() == flow.path(start)[1].tolist()

    target, *others = pick(random, np.ndindex(maze.shape), 4)
    avoid = [place for place in others if not world.overlaps(start, place)]
    free = world.standing(avoid)
    costs = world.dijkstra(start, free)
    for solution in router.route(start, goal, avoid=[start, *avoid]), solve(maze, avoid=avoid, **asked):
        world.check(solution, start, costs[goal], free)

    reached = [place for place in free if costs[place] < np.inf]
    gap, best = min(
        (round(math.dist(world.centre(at), world.centre(target)), 6), costs[at]) for at in reached
    )
    asked |= {"goal": target, "closest": True, "avoid": avoid}
    for solution in router.route(start, target, closest=True, avoid=avoid), solve(maze, **asked):
        world.check(solution, start, best, free)
        assert solution.solved == (gap == 0) and solution.goals == (target,)
    return 1


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.slow] * (seed % 9 > 0)) for seed in range(2 * len(CASES))]
)
def test_every_query_across_edits(seed):
    shape, stagger, options = CASES[seed % len(CASES)]
    random, kind = np.random.default_rng(seed), list(COSTS)[seed % 4]
    is_large = any(options.get(name) for name in ("size", "radius", "clearance"))
    walls = random.random(shape) < (0.015 if is_large else 0.3)
    world = World(np.where(walls, np.inf, COSTS[kind](random, shape)), stagger, **options)
    router = Router(world.maze(), **options)
    checked = check_queries(world, router, options, random)
    for count in 1, 2, 12:
        cells = pick(random, np.ndindex(shape), count)
        costs = random.choice([np.inf, 1, 1, 4, 0.5], count) if count > 1 else [np.inf]
        for cell in pick(random, np.argwhere(world.table == np.inf).tolist() or cells, 1):
            router.update(cell, 1)
            world.table[cell] = 1
        router.update(cells, costs)
        for cell, cost in zip(cells, costs, strict=True):
            world.table[cell] = cost
        if count == 2:
            router = pickle.loads(pickle.dumps(router))
            router.prepare()
        checked += check_queries(world, router, options, random)
    assert checked


def test_a_unit_does_not_avoid_its_own_tiles():
    units = np.zeros((4, 7), bool)
    units[:2, :2] = units[1, 3] = True
    path = solve(Maze(np.zeros((4, 7))), start=(0, 0), goal=(0, 5), size=2, avoid=units).path
    assert len(path) == 10 and [2, 2] in path.tolist()


def test_a_robot_keeps_its_radius_in_metres_across_copies_and_updates():
    walls = np.zeros((30, 31), bool)
    walls[:, 15] = True
    walls[13:17, 15] = False  # a door of 0.2 m
    maze = Maze(walls, (15, 4), (15, 26), resolution=0.05)
    for copy in maze, maze.with_walls((0, 0)), maze.with_costs(2, (1, 1)), inflate(maze, 0.3):
        assert solve(copy, radius=0.05) and not solve(copy, radius=0.3)
    router = Router(maze, True, radius=0.3)
    router.update([(row, 15) for row in range(8, 22)], 1)
    assert router.route((15, 4), (15, 26), smooth=True).metres.length == pytest.approx(1.1)
    with pytest.raises(
        MazeError, match=r"too near a wall for a radius of 0\.3 m; the nearest place that fits"
    ):
        router.route((2, 13), (15, 26))
    with pytest.raises(MazeError, match=r"m is in a wall; the nearest place that fits"):
        router.route((15, 4), (2, 15))


@pytest.mark.parametrize(
    ("maze", "options", "says"),
    [
        (Maze(np.zeros((4, 4))), {"size": 2, "radius": 1}, "only one of them"),
        (Maze(np.zeros((4, 4))), {"size": 0}, "size must be a whole number"),
        (Maze(np.zeros((4, 4))), {"size": 1.5}, "size must be a whole number"),
        (Maze(np.zeros((4, 4))), {"radius": 1, "diagonal": "king"}, "cuts a corner"),
        (Maze(np.zeros((4, 4)), layout="hex"), {"size": 2}, "size needs square tiles"),
        (Maze(np.zeros((4, 4)), layout="hex"), {"diagonal": True}, "flat grid of squares"),
        (Maze(np.zeros((2, 4, 4))), {"diagonal": True}, "flat grid of squares"),
        (generate(4, 4, seed=1), {"size": 2}, "between rooms"),
        (generate(4, 4, seed=1, layout="hex"), {"clearance": 1}, "between rooms"),
    ],
)
def test_all_refuse_the_same_travellers(maze, options, says):
    corner = (0,) * len(maze.shape)
    for call in solve, Router, field:
        with pytest.raises(MazeError, match=says):
            call(maze.with_ends(corner, corner), **options)


@pytest.mark.parametrize("shape", [(20, 25), (5, 8, 9)])
def test_inflation_costs_are_those_of_nav2(shape):
    random = np.random.default_rng(3)
    walls, costs = random.random(shape) < 0.01, random.integers(1, 4, shape)
    inflated = inflate(Maze(walls, costs=costs, resolution=0.1, origin=(1, 2)), 0.2, 0.5, 3, multiplier=4)
    assert np.array_equal(inflated.walls, walls) and (inflated.resolution, inflated.origin) == (0.1, (1, 2))
    for place in map(tuple, np.argwhere(~walls)):
        gap = round(0.1 * min(math.dist(place, wall) for wall in np.argwhere(walls)), 9)
        cost = 253 if gap <= 0.2 else 252 * math.exp(-3 * (gap - 0.2)) if gap <= 0.5 else 0
        assert inflated.costs[place] == pytest.approx(costs[place] * (1 + 4 * cost / 252))


def test_an_inflated_route_keeps_to_the_middle_and_passes_a_narrow_door():
    walls = np.pad(np.zeros((9, 39)), 1, constant_values=1)
    walls[2:, 30] = 1
    maze = Maze(walls, (1, 1), (1, 39))
    path = solve(inflate(maze, 0.5, reach=5, decay=0.5)).path.tolist()
    assert [5, 15] in path and [1, 30] in path
    with pytest.raises(MazeError, match="give reach"):
        inflate(maze, 0.5)


@pytest.mark.parametrize("costs", ["plain", pytest.param("whole", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("shape", "stagger", "options"),
    [((6, 9, 10), None, {}), ((6, 9, 10), None, {"radius": 0.9}), ((3, 9, 9), "odd-q", {})]
    + [((14, 15), stagger, {}) for stagger in STAGGERS],
    ids=str,
)
def test_a_smooth_route_stays_on_the_floor_of_any_tiles(shape, stagger, options, costs):
    random, shortened = np.random.default_rng(5), 0
    walls = random.random(shape) < (0.02 if options else 0.12)
    table = np.ones(shape) if costs == "plain" else random.choice([1, 1, 1, 1, 1, 1, 1, 4], shape)
    world = World(np.where(walls, np.inf, table), stagger, **options)
    router, free = Router(world.maze(), **options), world.standing()
    centres = np.array([world.centre(place) for place in np.ndindex(shape)])
    for _ in range(8):
        found = router.route(*pick(random, free, 2), smooth=True)
        bends = np.array([world.centre(place) for place in found.waypoints.tolist()])
        assert np.array_equal(found.waypoints[[0, -1]], found.path[[0, -1]])
        assert found.length <= found.moves + 1e-9
        shortened += found.length < found.moves - 0.1
        for point in (point for leg in pairwise(bends) for point in np.linspace(*leg, 40)):
            tile = np.linalg.norm(centres - point, axis=1).argmin()
            gaps = np.linalg.norm(np.maximum(np.abs(np.argwhere(walls) - point) - 0.5, 0), axis=1)
            assert not walls.flat[tile] and (stagger or gaps.min() > options.get("radius", 0.5) - 1e-5)
    assert shortened


def test_an_avoided_goal_has_no_route_but_still_has_a_trace():
    maze = Maze(np.zeros((3, 3)), (0, 0), (2, 2))
    for trace in False, True:
        found = solve(maze, avoid=[(2, 2)], trace=trace)
        assert (found.status, found.moves, found.trace is not None) == ("no-route", None, trace)


def test_a_unit_that_overhangs_the_map_is_told_so():
    with pytest.raises(MazeError, match=r"too near the edge for a size of 2; .* is \(1, 1\)"):
        solve(Maze(np.zeros((3, 3)), (0, 0), (2, 2)), size=2)


@pytest.mark.slow
@pytest.mark.parametrize("costs", ["plain", "whole", "real"])
@pytest.mark.parametrize(("shape", "stagger"), [((70, 90, 100), None), ((801, 700), "even-r")], ids=str)
def test_maps_large_enough_for_every_fast_path(shape, stagger, costs):
    random = np.random.default_rng(len(costs))
    maze = World(np.where(random.random(shape) < 0.2, np.inf, COSTS[costs](random, shape)), stagger).maze()
    passages, table = maze.passages, np.ones(shape) if maze.costs is None else maze.costs
    here, there = (np.ravel_multi_index(passages[:, side].T, shape) for side in (0, 1))
    here, there = np.append(here, there), np.append(there, here)
    graph = csr_array((table.flat[there], (here, there)), shape=(table.size, table.size))
    start, *goals = map(tuple, random.choice(passages[:, 0], 4).tolist())
    expected = dijkstra(graph, indices=np.ravel_multi_index(start, shape)).reshape(shape)
    assert np.allclose(distances(maze, start), expected)
    router = Router(maze)
    for goal in goals:
        for found in router.route(start, goal), solve(maze, start=start, goal=goal):
            assert found.cost == pytest.approx(expected[goal]) == table[tuple(found.path[1:].T)].sum()

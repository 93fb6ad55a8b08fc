"""A slow, obvious reference for every rule of movement. A map is a table of costs, inf for wall."""

import heapq
import math
from itertools import pairwise, product

import numpy as np
import pytest

from mazekit import Maze

RULES = [False, True, "free", "king"]
COSTS = {
    "plain": lambda random, shape: np.ones(shape),
    "whole": lambda random, shape: random.integers(1, 10, shape).astype(float),
    "bytes": lambda random, shape: random.choice([1.0, 1, 1, 100, 255], shape),
    "real": lambda random, shape: random.uniform(0.3, 9, shape),
    "far apart": lambda random, shape: 10 ** random.uniform(-4, 4, shape),
}


def random_map(random, cost_kind="plain", largest=20):
    """Scattered walls, a lattice of posts, or bars; with some floor."""
    shape = tuple(random.integers(1, largest + 1, 2))
    walls = random.random(shape) < random.choice([0, 0.03, 0.15, 0.3, 0.45])
    kind = random.integers(4)
    if kind == 0:
        walls[random.integers(2) :: 2, random.integers(2) :: 2] = True
    if kind == 1:
        walls[:] = False
        for row, col, length in random.integers((*shape, largest), size=(6, 3)):
            walls[row : row + length, col] = walls[row, col : col + length // 2] = True
    walls[tuple(random.integers(shape))] = False
    return np.where(walls, np.inf, COSTS[cost_kind](random, shape))


def maze_of(table):
    walls = table == np.inf
    return Maze(walls, costs=None if (table[~walls] == 1).all() else table)


def some_floor(random, table, count):
    return [tuple(place) for place in random.choice(np.argwhere(table < np.inf), count).tolist()]


def step_cost(table, here, there, rule):
    """The cost of one move, or inf if it is not allowed."""
    down, right = abs(there[0] - here[0]), abs(there[1] - here[1])
    inside = all(0 <= row < table.shape[0] and 0 <= col < table.shape[1] for row, col in (here, there))
    if not inside or max(down, right) != 1 or table[here] == np.inf:
        return math.inf
    if not (down and right):
        return table[there]
    cuts = math.inf in (table[here[0], there[1]], table[there[0], here[1]])
    if not rule or (cuts and rule is True):
        return math.inf
    return table[there] * (1 if rule == "king" else math.sqrt(2))


def dijkstra(table, values, rule, inward=False):
    """The cost of every position from the nearest of some, or to it. `values` has their starting costs."""
    costs = np.full(table.shape, np.inf)
    frontier = sorted((value, place) for place, value in values.items())
    while frontier:
        cost, here = heapq.heappop(frontier)
        if costs[here] < np.inf:
            continue
        costs[here] = cost
        for down, right in product((-1, 0, 1), repeat=2):
            there = here[0] + down, here[1] + right
            step = step_cost(table, there, here, rule) if inward else step_cost(table, here, there, rule)
            if step < math.inf:
                heapq.heappush(frontier, (cost + step, there))
    return costs


def path_cost(table, path, rule):
    return sum(step_cost(table, *move, rule) for move in pairwise(map(tuple, path.tolist())))


def assert_best(table, solution, start, goals, rule, costs=None):
    """`costs` are those from the start, if they are known."""
    costs = dijkstra(table, {start: 0}, rule) if costs is None else costs
    best = min(costs[goal] for goal in goals)
    if best == np.inf:
        assert (solution.status, solution.path.shape, solution.cost) == ("no-route", (0, 2), None)
    else:
        assert tuple(solution.path[0]) == start and tuple(solution.path[-1]) in goals
        assert solution.cost == pytest.approx(best, rel=1e-8) == path_cost(table, solution.path, rule)

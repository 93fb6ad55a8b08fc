"""Slow, obvious references, and the random mazes that the fast code is compared with them on."""

import math
from itertools import pairwise, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import strategies as st

from mazekit import Maze, Step
from mazekit.model.cells import floor_cells

MOVES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
SLANTS = (1, 1), (1, -1), (-1, 1), (-1, -1)


def grid(text):
    """Rows split by slashes, with 1 for wall."""
    return np.array([row.split() for row in text.split("/")], float)


def graph(maze, diagonal=False):
    """Every legal step, weighted by its cost."""
    if not maze.layout.on_grid:
        return passage_graph(maze)
    floor = {tuple(block) for block in np.argwhere(~maze.walls).tolist()}
    scale, shift = (2, 1) if maze.thin else (1, 0)
    costs = np.ones(maze.shape) if maze.costs is None else maze.costs
    steps = nx.DiGraph()
    for row, col in np.ndindex(maze.shape):
        r, c = row * scale + shift, col * scale + shift
        if (r, c) not in floor:
            continue
        steps.add_node((row, col))
        for down, right in [*MOVES.values(), *(SLANTS if diagonal else [])]:
            beside = set() if diagonal in ("free", "king") else {(r + down, c), (r, c + right)}
            if {*beside, (r + scale * down, c + scale * right)} <= floor:
                ahead, length = (
                    (row + down, col + right),
                    1 if diagonal == "king" else math.hypot(down, right),
                )
                steps.add_edge((row, col), ahead, weight=length * costs[ahead])
    return steps


def passage_graph(maze):
    costs = np.ones(maze.shape) if maze.costs is None else maze.costs
    steps = nx.DiGraph()
    steps.add_nodes_from(map(tuple, maze.layout.positions(floor_cells(maze)).tolist()))
    for pair in maze.passages.tolist():
        for here, there in permutations(map(tuple, pair)):
            steps.add_edge(here, there, weight=costs[there])
    return steps


def cheapest(maze, diagonal=False):
    """The cost to the nearest goal, or None."""
    costs = nx.single_source_dijkstra_path_length(graph(maze, diagonal), maze.start)
    return min((costs[goal] for goal in maze.goals if goal in costs), default=None)


def walked_cost(maze, path, diagonal=False):
    """The cost of a path. It raises unless the path is legal, simple, and leaves from the start."""
    cells = [tuple(cell) for cell in path.tolist()]
    assert cells[0] == maze.start and len(set(cells)) == len(cells)
    steps = graph(maze, diagonal)
    return sum(steps.edges[step]["weight"] for step in pairwise(cells))


def assert_cheapest(maze, solution, diagonal=False):
    expected = cheapest(maze, diagonal)
    if expected is None:
        assert (solution.status, solution.path.shape, solution.moves) == (
            "no-route",
            (0, len(maze.shape)),
            None,
        )
    else:
        assert solution.cost == pytest.approx(expected) == walked_cost(maze, solution.path, diagonal)
        assert tuple(solution.path[-1]) in maze.goals


def recursive_search(maze, order):
    """The trace of textbook backtracking, as (step, position)."""
    steps, trace, seen = graph(maze), [], set()

    def search(here):
        seen.add(here)
        trace.append((Step.ADVANCE, here))
        if here in maze.goals:
            return True
        for letter in order:
            ahead = here[0] + MOVES[letter][0], here[1] + MOVES[letter][1]
            if steps.has_edge(here, ahead) and ahead not in seen:
                if search(ahead):
                    return True
                trace.append((Step.BACKTRACK, here))
        return False

    search(maze.start)
    return trace


def events(trace):
    return list(zip(trace.steps.tolist(), map(tuple, trace.positions.tolist()), strict=True))


@st.composite
def mazes(draw, kinds=("open", "lattice", "thin"), costs=False, goals=3, largest=20):
    """Mazes with ends: scattered walls, block mazes with posts at any parity, and rooms."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    kind = draw(st.sampled_from(kinds))
    rows, cols = random.integers(1, largest + 1, 2)
    shape = (rows | 1) + 2, (cols | 1) + 2
    walls = random.random(shape if kind == "thin" else (rows, cols)) < random.choice(
        [0, 0.05, 0.15, 0.3, 0.4]
    )
    if kind == "lattice":
        walls[random.integers(2) :: 2, random.integers(2) :: 2] = True
    units = walls[1::2, 1::2] if kind == "thin" else walls
    units[tuple(random.integers(units.shape))] = False
    ends = random.choice(np.argwhere(~units), 1 + draw(st.integers(1, goals)))
    cell_costs = None
    if costs:
        choices = [None, random.integers(1, 4, units.shape), random.integers(1, 256, units.shape)]
        cell_costs = [*choices, random.uniform(0.1, 9, units.shape)][draw(st.integers(0, 3))]
    return Maze(walls, ends[0], ends[1:], cell_costs, thin=kind == "thin")

import hashlib
import random
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import cheapest, graph, mazes
from scipy.stats import chisquare

from mazekit import Maze, MazeError, generate, parse, solve, stats
from mazekit.drawing.replay import Replay
from mazekit.drawing.scene import Scene
from mazekit.generation.ends import ENDS
from mazekit.generation.recipe import GENERATORS, OPEN_MAPS, PERFECT, Recipe
from mazekit.model.cells import require_ends

seeds, sides = st.integers(0, 2**64 - 1), st.integers(1, 9)


def passages(maze):
    return graph(maze).to_undirected()


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", PERFECT)
@given(sides, sides, seeds)
def test_perfect_mazes_are_spanning_trees(algorithm, rows, cols, seed):
    maze = generate(rows, cols, algorithm, seed)
    assert nx.is_tree(passages(maze)) and maze.open == rows * cols
    assert np.count_nonzero(~maze.walls) == 2 * rows * cols - 1
    assert require_ends(maze) == ((0, 0), ((rows - 1, cols - 1),))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("algorithm", "uniform"), [("wilson", True), ("aldous-broder", True), ("prim", False)]
)
def test_uniformity(algorithm, uniform):
    counts = Counter(generate(3, 3, algorithm, seed).walls.tobytes() for seed in range(6000))
    assert (chisquare([*counts.values(), *[0] * (192 - len(counts))]).pvalue > 0.01) == uniform


@given(st.sampled_from(list(PERFECT)), seeds)
def test_a_mask_is_filled_with_one_tree(algorithm, seed):
    shape = np.hypot(*np.indices((9, 12)) - 4) < 4.5
    shape[4, 3:6] = False
    maze = generate(9, 12, algorithm, seed, mask=shape | (np.arange(12) == 11))  # with a stray piece
    assert nx.is_tree(passages(maze))
    assert (~maze.walls[1::2, 1::2] == shape).all()


@pytest.mark.parametrize("share", [0.25, 0.5, 1])
def test_braid_removes_its_share_of_dead_ends(share):
    before, after = (stats(generate(30, 40, "kruskal", 1, braid)).dead_ends for braid in (0, share))
    assert abs(after - (1 - share) * before) <= 1.5


@pytest.mark.slow
@given(st.sampled_from(GENERATORS), st.sampled_from(list(ENDS)), seeds, st.booleans())
def test_ends_and_cuts(algorithm, ends, seed, braided):
    options = {"braid": 0.7 * (braided and algorithm in PERFECT), "ends": ends}
    size = (20, 30) if algorithm in OPEN_MAPS else (4, 6)
    maze, cut = (generate(*size, algorithm, seed, **options, unsolvable=cut) for cut in (False, True))
    assert nx.is_connected(passages(maze))
    assert cheapest(cut) is None and require_ends(cut) == require_ends(maze)


@pytest.mark.slow
@given(st.sampled_from(list(OPEN_MAPS)), st.integers(3, 30), st.integers(3, 30), seeds)
def test_open_maps_are_walled_and_in_one_piece(algorithm, rows, cols, seed):
    maze = generate(rows, cols, algorithm, seed)
    assert maze.shape == (rows, cols) and nx.is_connected(passages(maze))
    assert maze.walls[[0, -1]].all() and maze.walls[:, [0, -1]].all()


def test_farthest_ends_are_a_diameter_apart():
    maze = generate(7, 9, seed=4, ends="farthest")
    assert solve(maze).moves == nx.diameter(passages(maze))


@pytest.mark.parametrize("algorithm", GENERATORS)
def test_the_carving_ends_in_the_maze(algorithm):
    trace = Recipe(12, 14, algorithm, 0.5 * (algorithm in PERFECT), ends="openings").trace(5)
    replay, finished = Replay(trace), Scene(trace.maze).states
    assert (replay.states != finished).sum() > 10
    replay.seek(replay.end)
    assert (replay.states == finished).all()


def fingerprint(mazes):
    return hashlib.sha256(
        repr([(maze.walls.tolist(), require_ends(maze)) for maze in mazes]).encode()
    ).hexdigest()[:12]


def variants(algorithm):
    shape = np.tri(23, 31, 9, bool)
    yield generate(23, 31, algorithm, 1)
    yield generate(23, 31, algorithm, 2**64 - 1, mask=shape, unsolvable=True)
    for ends in "corners", "farthest", "openings", "bottom-to-top", "top-left":
        yield generate(23, 31, algorithm, 7, 0.4 * (algorithm in PERFECT), ends=ends)


# Users keep seeds in place of mazes. These values may never change.
PINNED = {
    "backtracker": "306bb80c84d7",
    "growing-tree": "3112c5868cbe",
    "prim": "67948ef15899",
    "kruskal": "93368f849251",
    "wilson": "00dcab05d1c7",
    "aldous-broder": "5259c4d1c46e",
    "eller": "ce4d91165aef",
    "hunt-and-kill": "f033fe1942e6",
    "binary-tree": "a506366ff7c2",
    "sidewinder": "81e7ce09ae47",
    "division": "7dc2d75610e7",
    "serpentine": "a89d8e3ab78e",
    "caves": "49f4a6285b98",
    "dungeon": "f1b7f5e15cb7",
}


@pytest.mark.parametrize("algorithm", GENERATORS)
def test_seeds_are_for_ever(algorithm):
    state = random.getstate(), np.random.get_state()[1].tolist()
    assert fingerprint(variants(algorithm)) == PINNED[algorithm]
    assert state == (random.getstate(), np.random.get_state()[1].tolist())


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ((0, 5), "from 1"),
        ((2.5, 5), "whole number"),
        ((20_000, 20_000), "too large"),
        ((5, 5, "magic"), "one of backtracker"),
        ((5, 5, "prim", -1), "seed"),
        ((5, 5, "prim", 1, 2), "from 0 to 1"),
        ((9, 9, "caves", 1, 0.5), "cannot be braided"),
    ],
)
def test_refusals(arguments, says):
    with pytest.raises(MazeError, match=says):
        generate(*arguments)


@pytest.mark.slow
@given(mazes(["lattice", "thin"]))
def test_stats_agree_with_networkx(maze):
    steps, found = passages(maze), stats(maze)
    degrees = [degree for _, degree in steps.degree]
    assert (found.floor, found.regions) == (len(steps), nx.number_connected_components(steps))
    squares = 0 if maze.thin else sum(len(cycle) == 4 for cycle in nx.simple_cycles(steps, 4))
    assert (found.loops, found.moves) == (len(nx.cycle_basis(steps)) - squares, cheapest(maze))
    assert (found.dead_ends, found.junctions) == (degrees.count(1), sum(degree > 2 for degree in degrees))


@given(seeds, sides, sides, st.sampled_from(["odd-r", "even-r", "odd-q", "even-q"]))
def test_each_island_among_hexagons_makes_one_loop(seed, rows, cols, stagger):
    walls = np.random.default_rng(seed).random((rows, cols)) < 0.2
    land = np.pad(walls, 2, constant_values=True)  # two rows, so that the same ones are shifted
    pieces = nx.Graph(tuple(map(tuple, pair)) for pair in Maze(~land, layout="hex", stagger=stagger).passages)
    pieces.add_nodes_from(map(tuple, np.argwhere(land)))
    islands = nx.number_connected_components(pieces) - 1
    assert stats(Maze(walls, layout="hex", stagger=stagger)).loops == islands


def test_a_volume_is_measured_but_for_its_loops():
    found = stats(Maze(np.zeros((2, 3, 4)), (0, 0, 0), (1, 2, 3)))
    assert (found.floor, found.regions, found.loops, found.moves) == (24, 1, None, 6)


def test_stats_by_hand():
    found = stats(parse("#######\n#S....#\n#.#.#.#\n#.#.#E#\n#######"))
    assert (found.moves, found.turns, found.decisions, found.difficulty) == (6, 1, 2, 4.0)
    assert stats(parse(".....\n.#...\n.....")).loops == 1

import hashlib
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from every_layout import KINDS, NAMES, made, on_every_layout, ring_mask, ruined
from oracles import cheapest, graph
from scipy.stats import chisquare

from mazekit import MazeError, Step, generate, solve, stats
from mazekit.generation.recipe import ON_ANY_LAYOUT, Recipe
from mazekit.model.cells import require_ends

ENDS = "corners", "farthest", "openings", "centre", "random"


def passages(maze):
    return graph(maze).to_undirected()


def mask_for(kind):
    return ring_mask(16 if kind["layout"] == "square" else 48)


@pytest.mark.slow
@on_every_layout
def test_every_generator_gives_a_spanning_tree(kind):
    for seed, algorithm in enumerate(ON_ANY_LAYOUT):
        maze = made(kind, seed, algorithm=algorithm)
        assert nx.is_tree(passages(maze)) and maze.open == len(maze.layout.rooms())
        masked = made(kind, seed, 16, 16, algorithm=algorithm, mask=mask_for(kind))
        assert nx.is_tree(passages(masked)) and 0.5 < masked.open / len(masked.layout.rooms()) < 0.99


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("floors", [1, 4])
def test_the_smallest_mazes(name, floors):
    cols = {"triangle": 2, "round": 3}.get(name, 1)
    for seed, algorithm in enumerate(ON_ANY_LAYOUT):
        for rows, ends in enumerate(ENDS):
            maze = generate(1 + rows % 2, cols, algorithm, seed, layout=name, floors=floors, ends=ends)
            assert nx.is_tree(passages(maze)) and solve(maze).solved


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_ragged_masks_are_filled_with_one_tree(name):
    for seed in range(14):
        mask = np.random.default_rng(seed).random((9, 9)) < 0.75
        maze = generate(
            9, 9, ON_ANY_LAYOUT[seed % 7], seed, layout=name, floors=2, mask=mask, ends="openings"
        )
        assert nx.is_tree(passages(maze))


@pytest.mark.parametrize("algorithm", ["wilson", "aldous-broder"])
def test_uniform_on_hexagons(algorithm):
    recipe = Recipe(2, 3, algorithm, layout="hex")
    counts = Counter(recipe.make(seed).grid.tobytes() for seed in range(1500))
    assert len(counts) == 55 and chisquare(list(counts.values())).pvalue > 0.01


@pytest.mark.slow
@on_every_layout
def test_ends_and_cuts(kind):
    for seed, ends in enumerate(ENDS):
        maze, cut = (made(kind, seed, braid=seed / 4, ends=ends, unsolvable=cut) for cut in (False, True))
        assert nx.is_connected(passages(maze)) and cheapest(maze) > 0
        assert cheapest(cut) is None and require_ends(cut) == require_ends(maze) and cut.open == maze.open


@on_every_layout
def test_braid_removes_the_dead_ends_that_have_a_wall_to_open(kind):
    maze = made(kind, algorithm="prim", braid=1.0)
    ends = maze.layout.cells([room for room, ways in passages(maze).degree if ways == 1])
    assert (np.count_nonzero(maze.layout.neighbours(ends)[:, maze.layout.level_sides], axis=1) == 1).all()


@on_every_layout
def test_the_carving_opens_each_open_cell_once(kind):
    trace = Recipe(6, 8, "wilson", 0.5, ends="centre", **kind).trace(5)
    assert trace.maze == made(kind, 5, algorithm="wilson", braid=0.5, ends="centre")
    assert set(trace.steps) == {Step.CARVE}
    assert sorted(trace.cells) == np.flatnonzero(trace.maze.grid == 0).tolist()


@on_every_layout
def test_stats_agree_with_networkx(kind):
    maze = ruined(kind, 11)
    steps, found = passages(maze), stats(maze)
    degrees = [degree for _, degree in steps.degree]
    assert (found.floor, found.regions) == (len(steps), nx.number_connected_components(steps))
    assert (found.loops, found.moves) == (len(nx.cycle_basis(steps)), cheapest(maze))
    assert (found.dead_ends, found.junctions) == (degrees.count(1), sum(degree > 2 for degree in degrees))


def test_a_tunnel_runs_straight_under_a_corridor():
    counts = []
    for share in 0.01, 0.5, 1:
        steps = passages(generate(14, 14, seed=2, weave=share))
        tunnels = [(a, b) for a, b in steps.edges if np.abs(np.subtract(a, b)).sum() > 1]
        for (row, col), (to_row, to_col) in tunnels:
            assert sorted([abs(row - to_row), abs(col - to_col)]) == [0, 2]
            r, c = (row + to_row) // 2, (col + to_col) // 2
            bridge = {(r - 1, c), (r + 1, c)} if row == to_row else {(r, c - 1), (r, c + 1)}
            assert set(steps[r, c]) == bridge
        counts.append(len(tunnels))
    assert counts[0] == 1 and counts[1] == (counts[2] + 1) // 2 > 20


def test_stairs_are_few_and_no_room_has_two():
    maze = generate(10, 10, "kruskal", 3, floors=4)
    stairs = [pair for pair in maze.passages.tolist() if pair[0][0] != pair[1][0]]
    assert all(foot[1:] == head[1:] and head[0] == foot[0] + 1 for foot, head in stairs)
    assert 3 <= len(stairs) <= 12 and len({tuple(end) for pair in stairs for end in pair}) == 2 * len(stairs)
    assert require_ends(maze) == ((0, 0, 0), ((3, 9, 9),))


@pytest.mark.parametrize("algorithm", ["backtracker", "division", "sidewinder"])
def test_a_micromouse_maze(algorithm):
    maze = generate(16, 16, algorithm, 1, ends="centre")
    assert require_ends(maze) == ((15, 0), ((7, 7), (7, 8), (8, 7), (8, 8)))
    assert [set(loop) for loop in nx.cycle_basis(passages(maze))] == [set(maze.goals)]
    assert generate(5, 7, algorithm, 1, ends="centre").goals == ((2, 3),)


def test_a_round_maze_runs_from_its_rim_to_the_farthest_room_on_the_courtyard():
    maze = generate(6, 7, seed=4, layout="round")
    lengths = nx.shortest_path_length(passages(maze), maze.start)
    assert maze.start == (5, 0) and maze.goals[0][0] == 0
    assert lengths[maze.goals[0]] == max(lengths[0, place] for place in range(7))


def test_a_wrapped_maze_ends_as_far_from_its_corner_as_it_can():
    maze = generate(6, 6, seed=1, wrap=True)
    assert maze.start == (0, 0) and solve(maze).moves == nx.eccentricity(passages(maze), (0, 0))


def test_random_ends_reach_every_room_and_leave_the_walls_alone():
    mazes = [generate(3, 4, seed=seed, ends="random") for seed in range(150)]
    assert {maze.start for maze in mazes} == {maze.goals[0] for maze in mazes} == set(np.ndindex(3, 4))
    assert all(solve(maze).moves >= 2 for maze in mazes)
    assert (mazes[9].walls == generate(3, 4, seed=9).walls).all()


def variants(kind):
    for seed, algorithm in enumerate(ON_ANY_LAYOUT):
        yield made(kind, seed, 12, 10, algorithm=algorithm, ends=ENDS[seed % len(ENDS)])
    shape = np.tri(16, 16, 6, bool) if kind["layout"] == "square" else np.tri(37, 41, 14, bool)
    yield made(kind, 2**64 - 1, 16, 16, braid=0.4, mask=shape, ends="openings", unsolvable=True)


def fingerprint(mazes):
    facts = [
        (maze.passages.tolist(), require_ends(maze), int(np.count_nonzero(maze.grid == 0))) for maze in mazes
    ]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


# Users keep seeds in place of mazes. These values may never change.
PINNED = {
    "square": "fe59ef0dcc78",
    "square-wrap": "a4a754c397e7",
    "square-weave": "030c7b26bbdb",
    "square-weave-wrap": "15a4d6e4f60b",
    "square-floors": "5e0955f95238",
    "square-floors-wrap": "b151a3c214a2",
    "square-floors-weave": "3db1f1b8ec89",
    "square-floors-weave-wrap": "d9b0f22d7326",
    "hex": "417acdac517c",
    "hex-wrap": "f9c3e08a3788",
    "hex-weave": "c965f3f2c21b",
    "hex-weave-wrap": "8516121fcf30",
    "hex-floors": "d16f57e37742",
    "hex-floors-wrap": "2ce3e6fcd874",
    "hex-floors-weave": "6273b2acf29c",
    "hex-floors-weave-wrap": "6a8be7bbfc68",
    "triangle": "881b3f2beda8",
    "triangle-wrap": "6c7816622a91",
    "triangle-floors": "0e8585b4cb0c",
    "triangle-floors-wrap": "ed56eec74555",
    "round": "e05fbc847d2d",
    "round-weave": "23954cbd8c4e",
    "round-floors": "2a75034a0e43",
    "round-floors-weave": "7f566bf68226",
}


@pytest.mark.parametrize("name", KINDS)
def test_seeds_are_for_ever(name):
    assert fingerprint(variants(KINDS[name])) == PINNED[name]


@pytest.mark.parametrize(
    ("size", "options", "says"),
    [
        ((5, 5), {"layout": "star"}, "choose from square, hex, triangle, round"),
        (
            (5, 5),
            {"layout": "hex", "algorithm": "eller"},
            "eller needs one flat.*choose from backtracker",
        ),
        ((9, 9), {"floors": 2, "algorithm": "caves"}, "one flat square grid"),
        ((6, 6), {"layout": "round", "wrap": True}, "no opposite edges"),
        ((6, 6), {"layout": "triangle", "weave": 0.5}, "none can cross"),
        ((5, 6), {"layout": "hex", "wrap": True}, "even number of rows"),
        ((6, 5), {"layout": "triangle", "wrap": True}, "even number of columns"),
        ((2, 5), {"wrap": True}, "3 or more rows"),
        ((3, 5), {"wrap": True, "weave": 1}, "4 or more"),
        ((2, 9), {"weave": 1}, "no room in which passages could cross"),
        ((5, 2), {"layout": "round"}, "3 or more rooms"),
        ((5, 1), {"layout": "triangle"}, "2 or more columns"),
        ((5, 5), {"floors": 0}, "from 1"),
        ((5, 5), {"weave": float("nan")}, "from 0 to 1"),
        ((5, 5), {"layout": "hex", "ends": "top-left"}, "top-left needs one flat"),
        ((10**9, 6), {"layout": "round"}, "too large"),
        ((1000, 1000), {"floors": 10**6}, "too large"),
        ((3, 3), {"layout": "hex", "mask": np.eye(99)[:1]}, "leaves no floor"),
    ],
)
def test_refusals(size, options, says):
    with pytest.raises(MazeError, match=says):
        generate(*size, **options)

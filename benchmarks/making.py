"""The generators and the data sets, against mazelib; and the layouts, against the square one.

Name a part to run it alone: many, layouts or generators.
"""

import sys
import tempfile
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np
import pyastar2d
from timing import best, duration, heading, peak, process, row

import mazekit
from mazekit.model.cells import exits_of, label_regions

# mazelib's class, and the rooms a side that it makes within ten seconds
PEERS = {
    "backtracker": ("BacktrackingGenerator", 200),
    "kruskal": ("Kruskal", 70),
    "prim": ("Prims", 200),
    "wilson": ("Wilsons", 200),
    "aldous-broder": ("AldousBroder", 200),
    "eller": ("Ellers", 11),  # past 127 rooms it may overflow
    "hunt-and-kill": ("HuntAndKill", 200),
    "growing-tree": ("GrowingTree", 150),
    "binary-tree": ("BinaryTree", 200),
    "sidewinder": ("Sidewinder", 200),
    "division": ("Division", 200),
}
LAYOUTS = [
    ("square", (1000, 1000), {}),
    ("hex", (1000, 1000), {"layout": "hex"}),
    ("hex", (2000, 2000), {"layout": "hex"}),
    ("triangle", (1000, 1000), {"layout": "triangle"}),
    ("round", (580, 6), {"layout": "round"}),
    ("square, wrapped", (1000, 1000), {"wrap": True}),
    ("square, 4 floors", (500, 500), {"floors": 4}),
    ("square, woven", (1000, 1000), {"weave": 0.5}),
]


def peer(name, side):
    return getattr(import_module(f"mazelib.generate.{name}"), name)(side, side).generate


def ten_mazes(side, algorithm):
    """Several seeds, since a random walk may be lucky."""
    return [mazekit.generate(side, side, algorithm, seed) for seed in range(10)][-1]


def made_and_solved(size, **options):
    return mazekit.solve(mazekit.generate(*size, seed=1, **options))


def check(solution):
    """The maze is a tree, and the route walks through it from end to end."""
    maze, cells = solution.maze, solution.maze.layout.cells(solution.path)
    assert label_regions(maze)[1] == 1 and maze.layout.ways_out(maze.grid).sum() == 2 * (maze.open - 1)
    assert (exits_of(maze, cells[:-1]) == cells[1:, None]).any(axis=1).all()
    assert (tuple(solution.path[0]), tuple(solution.path[-1])) == (maze.start, maze.goals[0])


def layouts():
    heading("made and solved", "rooms", "time", "a room", "against square", "bytes a room")
    _, idle = peak("import mazekit; mazekit.solve(mazekit.generate(4, 4, layout='hex'))")
    square = None
    for name, size, options in LAYOUTS:
        seconds, solution = best(partial(made_and_solved, size, **options), seconds=0.2)
        check(solution)
        rooms = solution.maze.open
        square = square or seconds / rooms
        _, used = peak(f"import mazekit; mazekit.solve(mazekit.generate(*{size}, seed=1, **{options}))")
        figures = f"{1e9 * seconds / rooms:.0f} ns", f"{seconds / rooms / square:.1f}x"
        row(name, f"{rooms:,}", duration(seconds), *figures, f"{(used - idle) * 1.024e6 / rooms:.0f}")


def generators():
    heading("generator", "rooms a side", "mazelib", "mazekit", "ratio")
    for algorithm, (name, side) in PEERS.items():
        theirs, walls = best(peer(name, side), least=1)
        ours, maze = best(partial(ten_mazes, side, algorithm))
        assert maze.walls.shape == walls.shape
        assert label_regions(maze)[1] == 1 and np.count_nonzero(~maze.walls) == 2 * side**2 - 1
        row(algorithm, side, duration(theirs), duration(ours / 10), f"{10 * theirs / ours:,.0f}x")

    with tempfile.TemporaryDirectory() as scratch:
        path, small = Path(scratch, "mazes.npz"), peer("BacktrackingGenerator", 16)
        theirs, _ = best(lambda: [small() for _ in range(2000)], least=1)
        ours, _ = best(
            process("-m", "mazekit", "generate", 16, 16, "--count", 100_000, "-o", path, "--force"), least=1
        )
        with np.load(path) as data:
            assert len(data["walls"]) == 100_000 and data["lengths"].min() > 30
    print(
        f"\n100,000 solved mazes of 16 x 16 in an .npz: {duration(ours)}; mazelib's 2,000: {duration(theirs)}"
    )
    peaks = {
        name: peak(f"import mazekit; mazekit.generate(5000, 5000, {name!r}, 1)")[1]
        for name in ("backtracker", "kruskal", "eller")
    }
    print(
        "Peak memory at 5000 x 5000 rooms: "
        + ", ".join(f"{name} {size:.0f} MB" for name, size in peaks.items())
    )


def many(count=20_000):
    """`solve_many` against a loop over pyastar2d, whose weights are made before the clock starts."""
    heading(f"{count:,} mazes of 17 x 17", "pyastar2d", "one core", "ratio", "all cores", "ratio")
    scattered = np.random.default_rng(1).random((count, 17, 17)) < 0.2
    scattered[:, 1, 1] = scattered[:, 15, 15] = False
    kinds = {
        name: np.array([maze.walls for maze in mazekit.pack(8, 8, count, 1, algorithm=name)])
        for name in ("backtracker", "wilson")
    }
    for name, walls in (kinds | {"20% scattered walls": scattered}).items():
        theirs, paths = best(partial(each_by_pyastar2d, np.where(walls, np.inf, 1).astype(np.float32)))
        figures = []
        for workers in 1, None:
            ours, found = best(partial(mazekit.solve_many, walls, (1, 1), (15, 15), workers=workers))
            assert found.moves.tolist() == [-1 if path is None else len(path) - 1 for path in paths]
            figures += duration(ours), f"{theirs / ours:.1f}x"
        row(name, duration(theirs), *figures)


def each_by_pyastar2d(weights):
    return [pyastar2d.astar_path(grid, (1, 1), (15, 15)) for grid in weights]


if __name__ == "__main__":
    for part in many, layouts, generators:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()

"""The generators and the data sets, against mazelib."""

import tempfile
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np
from timing import best, duration, heading, peak, process, row

import mazekit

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


def peer(name, side):
    return getattr(import_module(f"mazelib.generate.{name}"), name)(side, side).generate


def ten_mazes(side, algorithm):
    """Several seeds, since a random walk may be lucky."""
    return [mazekit.generate(side, side, algorithm, seed) for seed in range(10)][-1]


def main():
    heading("generator", "rooms a side", "mazelib", "mazekit", "ratio")
    for algorithm, (name, side) in PEERS.items():
        theirs, walls = best(peer(name, side), least=1)
        ours, maze = best(partial(ten_mazes, side, algorithm))
        assert maze.walls.shape == walls.shape
        assert maze.regions()[1] == 1 and np.count_nonzero(~maze.walls) == 2 * side**2 - 1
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


if __name__ == "__main__":
    main()

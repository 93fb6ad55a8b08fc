"""One of each combination of tiling, floors, weave and wrap that makes sense, and mazes made on them."""

from itertools import product

import numpy as np
import pytest

from mazekit import generate
from mazekit.model.cells import floor_cells

NAMES = "square", "hex", "triangle", "round"
KINDS = {
    "-".join([layout, *["floors"] * (floors > 1), *["weave"] * (weave > 0), *["wrap"] * wrap]): {
        "layout": layout,
        "floors": floors,
        "weave": weave,
        "wrap": wrap,
    }
    for layout, floors, weave, wrap in product(NAMES, (1, 3), (0, 0.8), (False, True))
    if not (weave and layout == "triangle") and not (wrap and layout == "round")
}
on_every_layout = pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))


def made(kind, seed=1, rows=6, cols=8, **options):
    return generate(rows, cols, seed=seed, **kind, **options)


def ruined(kind, seed, costs=False):
    """A maze with loops, solid rooms, parts that are cut off, and up to three goals anywhere."""
    random = np.random.default_rng(seed)
    maze = made(kind, seed, rows=4, cols=6, braid=1.0, ends="openings")
    passages, floor = maze.passages, random.permutation(maze.layout.positions(floor_cells(maze)))
    maze = maze.with_ends(floor[0], floor[1 : 2 + seed % 3]).with_walls(floor[4 : 4 + seed % 4])
    maze = maze.with_walls(passages[random.random(len(passages)) < 0.1])
    tables = random.integers(1, 4, maze.shape), random.uniform(0.1, 9, maze.shape)
    return maze.with_costs(tables[seed % 2]) if costs else maze


def ring_mask(size=48):
    """A thick ring with a slot cut in its top, and a stray speck."""
    y, x = np.mgrid[-1 : 1 : size * 1j, -1 : 1 : size * 1j]
    return (np.hypot(x, y) < 1) & (np.hypot(x, y) > 0.2) & ((np.abs(x) > 0.1) | (y > 0)) | (x + y < -1.8)

"""The grids that the benchmarks run on, and the options that choose among them."""

import argparse
import re
from pathlib import Path

import numpy as np

import mazekit


def options(description, maps=True):
    """The command line. `only(name)` says whether a row is wanted."""
    parser = argparse.ArgumentParser(description=description)
    if maps:
        parser.add_argument("maps", type=Path, help="a folder of MovingAI .map and .map.scen files")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--only",
        type=lambda pattern: re.compile(pattern).search,
        default="",
        metavar="PATTERN",
        help="run the rows whose names match this regular expression",
    )
    return parser.parse_args()


def perfect(side, seed):
    return np.array(mazekit.generate(side // 2, side // 2, seed=seed).blocks().walls)


def with_loops(side, seed):
    """A perfect maze with a tenth of the walls between its rooms removed."""
    walls, random = perfect(side, seed), np.random.default_rng(seed)
    for between in walls[1::2, 2:-1:2], walls[2:-1:2, 1::2]:
        between &= random.random(between.shape) >= 0.1
    return walls


def scattered(side, share, seed):
    return np.random.default_rng(seed).random((side, side)) < share


def caves(side, seed):
    """Smoothed noise, of which two fifths is wall."""
    from scipy.ndimage import gaussian_filter

    noise = gaussian_filter(np.random.default_rng(seed).random((side, side)), 3)
    return noise < np.quantile(noise, 0.4)


def warehouse(side):
    """Shelves of 2 x 20 cells, with aisles of two cells between them."""
    rows, cols = np.indices((side, side))
    return (rows % 4 > 1) & (cols % 22 > 1)


def hall_of_posts(side):
    """An open square with a post at every fourth cell along its sides."""
    walls = np.zeros((side, side), bool)
    walls[2 :: side - 5, 2::4] = walls[2::4, 2 :: side - 5] = True
    return walls


def round_room(side):
    return np.hypot(*(np.indices((side, side)) - side / 2)) > side / 2 - 1


def movingai(path):
    rows = Path(path).read_text().splitlines()[4:]
    return np.array([[symbol not in ".GS" for symbol in row] for row in rows])


def largest_region(walls):
    from scipy.ndimage import label

    labels, _ = label(~walls)
    return np.argwhere(labels == np.bincount(labels.ravel())[1:].argmax() + 1)


def far_corners(walls):
    """The cells of the largest region that are nearest the top left and the bottom right."""
    cells = largest_region(walls)
    return tuple(cells[cells.sum(1).argmin()].tolist()), tuple(cells[cells.sum(1).argmax()].tolist())


def random_ends(walls, count, seed):
    """So many pairs of cells of the largest region."""
    pairs = np.random.default_rng(seed).choice(largest_region(walls), (count, 2)).tolist()
    return [(tuple(start), tuple(goal)) for start, goal in pairs]


def assert_route(walls, path, start, goal, diagonal=False):
    """Check that a path is legal, and give its length."""
    path = np.asarray(path, int)
    steps = np.abs(np.diff(path, axis=0))
    assert (tuple(path[0]), tuple(path[-1])) == (start, goal)
    assert ((steps.max(1) if diagonal else steps.sum(1)) == 1).all()
    assert not (
        walls[path[:-1, 0], path[1:, 1]] | walls[path[1:, 0], path[:-1, 1]] | walls[tuple(path[1:].T)]
    ).any()
    return np.hypot(*steps.T).sum()

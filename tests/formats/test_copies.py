"""Every way to copy a maze keeps all that it does not change."""

import copy
import pickle

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from mazekit import Maze, Router, generate, inflate, solve
from mazekit.formats.reading import read_bytes
from mazekit.formats.writing import encode


@st.composite
def mazes(draw):
    """A maze of any layout with both ends, and perhaps costs and a scale."""
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    if draw(st.booleans()):
        layout = draw(st.sampled_from(["square", "hex", "triangle", "round"]))
        maze = generate(3, 4, layout=layout, floors=draw(st.integers(1, 2)), seed=int(random.integers(99)))
    else:
        walls = random.random(draw(st.sampled_from([(4, 5), (1, 3, 4), (3, 3, 2)]))) < 0.2
        walls.flat[[0, 1, -1]] = False
        stagger = draw(st.sampled_from([None, "odd-r", "even-r", "odd-q", "even-q"]))
        first, *_, last = np.argwhere(~walls)
        maze = Maze(walls, first, last, layout="hex" if stagger else "square", stagger=stagger)
    if draw(st.booleans()):
        maze = maze.with_costs(random.choice([1, 2.5, 300], maze.shape))
    return maze.with_scale(0.05, random.normal(size=2)) if draw(st.booleans()) else maze


def parts(maze):
    costs = maze.costs
    return {
        "layout": maze.layout,
        "passages": maze.passages.tolist(),
        "start": maze.start,
        "goals": maze.goals,
        "costs": None if costs is None else costs.tolist(),
        "scale": (maze.resolution, maze.origin),
    }


@settings(max_examples=30)
@given(mazes())
def test_each_copy_keeps_all_that_it_does_not_change(maze):
    spare = next(
        place
        for place in map(tuple, maze.passages.reshape(-1, len(maze.shape)).tolist())
        if place not in (maze.start, *maze.goals)
    )
    copies = [
        (pickle.loads(pickle.dumps(maze)), set()),
        (copy.deepcopy(maze), set()),
        (read_bytes(encode(maze, "json")), set()),
        (Router(maze).maze.with_ends(maze.start, maze.goals), set()),
        (solve(maze).maze, set()),
        (maze.with_walls(spare).with_walls(spare, False), set()),
        (maze.with_ends(start=spare), {"start"}),
        (maze.with_ends(goal=spare), {"goals"}),
        (maze.with_costs(7, spare), {"costs"}),
        (maze.with_scale(2, (1, 1)), {"scale"}),
        (maze.with_walls(spare), {"passages", "costs"} if maze.costs is not None else {"passages"}),
    ]
    router = Router(maze)
    router.update(spare, 7)
    copies.append((router.maze.with_ends(maze.start, maze.goals), {"costs"}))
    if not (maze.thin or maze.layout.stagger):
        copies.append((inflate(maze, 0, reach=0, decay=1).with_costs(maze.costs), set()))
    before = parts(maze)
    for other, changed in copies:
        assert {name for name, value in parts(other).items() if value != before[name]} == changed
        assert parts(read_bytes(encode(other, "json"))) == parts(other)

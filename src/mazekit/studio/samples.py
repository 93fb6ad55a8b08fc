"""The mazes that the Open screen offers."""

import numpy as np

from mazekit.formats.reading import read
from mazekit.generation.recipe import Recipe, generate
from mazekit.model.maze import Maze


def samples() -> list[tuple[str, str, Maze]]:
    """Each with its name, and what it is good for."""
    return [
        ("Classic", "Rooms and loops", generate(14, 18, seed=11, braid=0.15)),
        ("Round", "Find the middle", generate(8, 8, seed=3, layout="round", ends="centre")),
        ("Honeycomb", "Six ways to turn", generate(13, 14, seed=2, layout="hex")),
        ("Bridges", "Over and under", generate(10, 12, seed=9, weave=0.5)),
        ("Heart", "Fills any shape", Recipe(22, 24).with_mask("heart").make(seed=5)),
        ("Triangles", "Three ways to turn", generate(10, 21, seed=1, layout="triangle")),
        ("Four floors", "Take the stairs", generate(5, 6, seed=6, floors=4)),
        ("Caves", "Open ground, for A*", generate(45, 56, algorithm="caves", seed=8, ends="farthest")),
        ("Hills", "Costs, for Dijkstra", _hills()),
        ("The mouse", "A classic exercise", read("sample:mouse")),
        ("The textbook", "For backtracking", read("sample:textbook")),
        (
            "Empty grid",
            "Draw your own",
            Maze(np.pad(np.zeros((21, 27)), 1, constant_values=1), (11, 5), (11, 23)),
        ),
    ]


def _hills() -> Maze:
    rows, cols = np.indices((23, 29))
    peaks = (7, 9, 4.5), (18, 14, 4), (8, 21, 4)  # row, column and spread
    height = sum(np.exp(-((rows - row) ** 2 + (cols - col) ** 2) / spread**2) for row, col, spread in peaks)
    walls = np.pad(np.zeros((21, 27)), 1, constant_values=1)
    return Maze(walls, (10, 2), (10, 26), np.clip(np.round(1 + 8 * height), 1, 9))

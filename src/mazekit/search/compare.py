"""`compare`: every algorithm on one maze."""

import time
from dataclasses import dataclass
from typing import Any

from mazekit._util.tables import Row
from mazekit.errors import MazeError
from mazekit.model.maze import Maze
from mazekit.model.solution import Solution
from mazekit.search.solve import ALGORITHMS, solve


@dataclass(frozen=True)
class Comparison:
    """What each algorithm found and how long it took, or why it could not run; all by its name."""

    solutions: dict[str, Solution]
    seconds: dict[str, float]
    refusals: dict[str, MazeError]

    def rows(self) -> list[Row]:
        """The figures, as a table."""
        return [_figures(solution, self.seconds[name]) for name, solution in self.solutions.items()]


def compare(maze: Maze, **options: Any) -> Comparison:
    """Run every algorithm that can honour the options, which are those of `solve`.

    >>> found = compare(Maze([[0, 0], [0, 0]], (0, 0), (1, 1)), diagonal=True)
    >>> {name: solution.moves for name, solution in found.solutions.items()}
    {'auto': 1, 'astar': 1, 'dijkstra': 1, 'greedy': 1}
    """
    found = Comparison({}, {}, {})
    solve(Maze([[0, 0]], (0, 0), (0, 1)), "bfs")  # or the first to run would be charged for loading them all
    for algorithm in ALGORITHMS:
        began = time.perf_counter()
        try:
            found.solutions[algorithm] = solve(maze, algorithm, **options)
            found.seconds[algorithm] = time.perf_counter() - began
        except MazeError as error:
            found.refusals[algorithm] = error
    if not found.solutions:
        raise found.refusals["auto"]
    return found


def _figures(solution: Solution, seconds: float) -> Row:
    visited, cost = solution.visited, solution.cost
    if cost is not None:
        cost = round(cost) if cost.is_integer() else round(cost, 3)
    return {
        "algorithm": solution.algorithm,
        "result": solution.status,
        "moves": solution.moves,
        "cost": cost,
        "visited": visited,
        "% of floor": None if visited is None else round(100 * visited / solution.maze.open, 1),
        "ms": round(1000 * seconds, 2),
    }

"""`compare`: every algorithm on one maze."""

from __future__ import annotations

import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazekit._util.tables import Row
from mazekit.errors import MazeError
from mazekit.model.maze import Maze
from mazekit.model.moves import Diagonal
from mazekit.model.positions import PositionLike, PositionsLike
from mazekit.model.solution import Solution
from mazekit.search.solve import ALGORITHMS, solve


@dataclass(frozen=True)
class Comparison:
    """What each algorithm found and how long it took, or why it could not run. `compare` makes one.

    Attributes
    ----------
    solutions : dict of str to Solution
        By the algorithm's name.
    seconds : dict of str to float
    refusals : dict of str to MazeError
        For the algorithms that do not support the options or the maze.

    Examples
    --------
    >>> compare(Maze([[0, 0]], (0, 0), (0, 1))).solutions["bfs"].visited
    2
    """

    solutions: dict[str, Solution]
    seconds: dict[str, float]
    refusals: dict[str, MazeError]

    def rows(self) -> list[Row]:
        """The figures, as a table.

        Returns
        -------
        list of dict
            One for each algorithm that ran, with the headings as its keys.
        """
        return [_figures(solution, self.seconds[name]) for name, solution in self.solutions.items()]


def compare(
    maze: Maze,
    *,
    start: PositionLike | None = None,
    goal: PositionsLike | None = None,
    order: str = "NWES",
    diagonal: Diagonal = False,
    fewest_turns: bool = False,
    closest: bool = False,
    size: int = 1,
    radius: float = 0,
    clearance: int = 0,
    avoid: PositionsLike | NDArray[np.bool_] | None = None,
    smooth: bool = False,
    trace: bool = False,
) -> Comparison:
    """Solve one maze with every algorithm that supports the options, and time each.

    Parameters
    ----------
    maze : Maze
    start, goal, order, diagonal, fewest_turns, closest, size, radius, clearance, avoid, smooth, trace
        As in `solve`.

    Returns
    -------
    Comparison

    Raises
    ------
    MazeError
        If no algorithm can run, as when an end is missing.

    Examples
    --------
    >>> found = compare(Maze([[0, 0], [0, 0]], (0, 0), (1, 1)), diagonal=True)
    >>> {name: solution.moves for name, solution in found.solutions.items()}
    {'auto': 1, 'astar': 1, 'dijkstra': 1, 'greedy': 1}
    """
    found = Comparison({}, {}, {})
    solve(Maze([[0, 0]], (0, 0), (0, 1)), "bfs")  # or the first to run would be charged for loading them all
    for algorithm in ALGORITHMS:
        began = time.perf_counter()
        try:
            found.solutions[algorithm] = solve(
                maze,
                algorithm,
                start=start,
                goal=goal,
                order=order,
                diagonal=diagonal,
                fewest_turns=fewest_turns,
                closest=closest,
                size=size,
                radius=radius,
                clearance=clearance,
                avoid=avoid,
                smooth=smooth,
                trace=trace,
            )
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

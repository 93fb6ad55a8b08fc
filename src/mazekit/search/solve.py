"""`solve`: check the options, run the algorithm, wrap the result."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, get_args

from mazekit.errors import MazeError
from mazekit.model.cells import require_blocks, require_ends, route_cost
from mazekit.model.maze import Maze, check_maze
from mazekit.model.positions import find
from mazekit.model.solution import Solution
from mazekit.search.shortest import cheapest

if TYPE_CHECKING:
    from mazekit.model.moves import Diagonal
    from mazekit.model.positions import Position, PositionLike, PositionsLike

AlgorithmName = Literal[
    "auto", "astar", "bfs", "dijkstra", "greedy", "dfs", "tremaux", "wall-follower", "dead-end-fill"
]
ALGORITHMS: tuple[AlgorithmName, ...] = get_args(AlgorithmName)


def solve(
    maze: Maze,
    algorithm: AlgorithmName = "auto",
    *,
    start: PositionLike | None = None,
    goal: PositionsLike | None = None,
    order: str = "NWES",
    diagonal: Diagonal = False,
    fewest_turns: bool = False,
    closest: bool = False,
    clearance: int = 0,
    radius: float = 0,
    smooth: bool = False,
    trace: bool = False,
) -> Solution:
    """Find a route from the start to a goal, which are the maze's own unless given. No route is no error.

    `auto` finds a cheapest route by the fastest method; asked for a trace, it is `astar`.

    >>> solve(Maze([[0, 1, 0], [0, 0, 0]]), start=(0, 0), goal=(0, 2)).path.tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    """
    if type(maze) is not Maze:
        check_maze(maze)
    if (
        algorithm == "auto"
        and order == "NWES"
        and not (fewest_turns or closest or clearance or radius or smooth or trace)
    ):
        return cheapest(maze, start, goal, diagonal)

    from mazekit.search import distances, robots

    require_blocks(maze, diagonal=diagonal, clearance=clearance, radius=radius, smooth=smooth)
    maze, goals = _with_ends(maze, start, goal, closest)
    searched = robots.kept_clear(maze, clearance, radius, diagonal) if clearance or radius else maze
    if not (searched.goals or closest):
        raise robots.too_close(f"goal {goals[0]}", clearance, radius)
    reachable = bool(searched.goals)
    if not reachable:
        searched = searched.with_ends(goal=distances.closest(searched, goals, diagonal))

    named = "astar" if algorithm == "auto" and trace else algorithm
    found = _search(searched, named, order, diagonal, fewest_turns, closest, trace)
    path, cost, status = found.path, found.cost, found.status if reachable else "no-route"
    if closest and not found:
        searched = searched.with_ends(goal=distances.closest(searched, goals, diagonal))
        nearest = _search(searched, "auto", "NWES", diagonal, fewest_turns)
        path, cost = nearest.path, nearest.cost
    line = path
    if smooth and named == "auto" and not diagonal and len(path):
        # A four-way route may pass a wall on what is the long side for straight lines.
        line = cheapest(searched, None, path[-1], True).path
    return Solution(
        maze,
        named,
        status,
        path,
        cost,
        found.visited,
        None if found.trace is None else replace(found.trace, maze=maze, path=path, status=status),
        goals=goals,
        smoothed=robots.smoothed(searched, line, diagonal) if smooth else None,
    )


def _with_ends(
    maze: Maze, start: PositionLike | None, goal: PositionsLike | None, walls_too: bool
) -> tuple[Maze, tuple[Position, ...]]:
    """The maze with these ends, and the goals. If they may be in walls too, it has only the others."""
    if goal is None or not walls_too:
        maze = maze.with_ends(start, goal)
        return maze, require_ends(maze)[1]
    cells = find(maze.layout, goal, "goal")
    maze = maze.with_ends(start, maze.layout.positions(cells[maze.grid.take(cells) == 0]))
    if maze.start is None or not len(cells):
        require_ends(maze)  # which refuses, and says what is missing
    return maze, tuple(dict.fromkeys(map(maze.layout.position, cells)))


def _search(
    maze: Maze,
    algorithm: str,
    order: str,
    diagonal: Diagonal,
    fewest_turns: bool,
    closest: bool = False,
    trace: bool = False,
) -> Solution:
    if algorithm != "auto":
        from mazekit.search.named import run_named

        options = [name for name, wanted in (("fewest turns", fewest_turns), ("closest", closest)) if wanted]
        return run_named(maze, algorithm, order, diagonal, trace, options)
    if order != "NWES":
        raise MazeError("auto cannot honour an order of directions: choose dfs, or another named algorithm")
    if not fewest_turns:
        return cheapest(maze, None, None, diagonal)
    from mazekit.search.distances import straightest

    path = straightest(maze, diagonal)
    return Solution(
        maze, "auto", "solved" if len(path) else "no-route", path, route_cost(maze, path, diagonal)
    )

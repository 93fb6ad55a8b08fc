"""`solve`: check the options, run the algorithm, wrap the result."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, Literal, get_args

from mazekit.errors import MazeError
from mazekit.kernels.workspace import route
from mazekit.model.cells import require_ends, route_cost
from mazekit.model.maze import Maze, check_maze
from mazekit.model.solution import Solution, lazy_solution
from mazekit.search.shortest import terrain_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from mazekit.kernels.terrain import Terrain
    from mazekit.model.moves import Diagonal
    from mazekit.model.positions import PositionLike, PositionsLike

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
    size: int = 1,
    radius: float = 0,
    clearance: int = 0,
    avoid: PositionsLike | NDArray[np.bool_] | None = None,
    smooth: bool = False,
    trace: bool = False,
) -> Solution:
    """Find a route from the start to a goal. No route is a result, and not an error.

    Parameters
    ----------
    maze : Maze
    algorithm : str
        "auto" finds a cheapest route by the fastest method; asked for a trace, it is "astar". The others are
        "bfs", "dijkstra", "greedy", "dfs", "tremaux", "wall-follower" and "dead-end-fill".
    start : position, optional
        The default is the maze's own.
    goal : position or list of positions, optional
        The default is the maze's own. Of several, the nearest by route is taken.
    order : str
        The order in which a named algorithm tries the directions.
    diagonal : bool or {"free", "king"}
        True allows diagonal steps of length √2 that cut no corner. With "free" they may cut corners, and
        with "king" they also have length 1.
    fewest_turns : bool
        Of all cheapest routes, take one with the fewest turns.
    closest : bool
        If no goal can be reached, go as near to one as possible. A goal may then be in a wall.
    size : int
        The traveller covers so many tiles along each axis. Its position is its top left tile, and a step
        costs what that tile does.
    radius : float
        The traveller is a disc, or in 3-D a ball, that may touch walls but not overlap them. It is in
        metres if the maze has a scale, and otherwise in cells.
    clearance : int
        Keep so many whole tiles between the traveller and every wall.
    avoid : list of positions, or boolean mask, optional
        Walls for this query alone, such as other units. Those that the traveller starts on do not count.
        A goal that is among them has no route.
    smooth : bool
        Make the solution's `waypoints` a route with straight legs at any angle.
    trace : bool
        Record the search, so that it can be watched.

    Returns
    -------
    Solution

    Raises
    ------
    MazeError
        If an end is missing, off the grid or where the traveller does not fit, or if the options do not
        suit each other or the maze.

    Examples
    --------
    >>> solve(Maze([[0, 1, 0], [0, 0, 0]]), start=(0, 0), goal=(0, 2)).path.tolist()
    [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    >>> solve(Maze([[0, 0, 0]] * 4), start=(0, 0), goal=(0, 2), avoid=[(0, 1), (1, 1)]).moves
    6
    """
    if type(maze) is not Maze:
        check_maze(maze)
    if (
        algorithm == "auto"
        and order == "NWES"
        and avoid is None
        and size == 1
        and not (fewest_turns or closest or clearance or radius or smooth or trace)
    ):
        terrain = terrain_of(maze, diagonal)
        found = route(terrain, maze.start if start is None else start, maze.goals if goal is None else goal)
        if found is None:  # the maze will say what is wrong with the ends, or put them plainly
            found = route(terrain, *require_ends(maze.with_ends(start, goal)))
        return lazy_solution(maze, found)

    # These load only now, which keeps the plain command quick to start.
    from mazekit.search.named import named_search
    from mazekit.search.query import Query, cheapest_route
    from mazekit.search.traveller import traveller_on

    traveller = traveller_on(maze, diagonal, size, radius, clearance)
    query = Query(maze, traveller.terrain_on(maze), traveller, start, goal, closest)
    if avoid is not None:
        query.avoid(avoid)
    name = "astar" if algorithm == "auto" and trace else algorithm
    if name != "auto":
        options = [option for option, on in (("fewest turns", fewest_turns), ("closest", closest)) if on]
        return query.solve(smooth, name, named_search(maze, name, order, diagonal, trace, options))
    if order != "NWES":
        raise MazeError(
            "auto does not support an order of directions: choose dfs, or another named algorithm"
        )
    search = partial(_straightest_route, maze, diagonal) if fewest_turns else cheapest_route
    return query.solve(smooth, name, search, search)


def _straightest_route(
    maze: Maze, diagonal: Diagonal, terrain: Terrain, start: int, goals: NDArray[np.int32]
) -> dict[str, Any]:
    from mazekit.search.fewest_turns import straightest

    path = straightest(terrain, start, goals)
    return {"path": path, "cost": route_cost(maze, path, diagonal)}

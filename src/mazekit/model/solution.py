"""The result of a search."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit._util.files import StrPath
    from mazekit.layouts import Layout
    from mazekit.model.maze import Maze
    from mazekit.model.positions import Position, PositionLike, PositionsLike
    from mazekit.model.trace import Trace

Status = Literal["solved", "no-route", "gave-up"]


class Map(Protocol):
    """What a query was asked of: a maze, or a `Router`'s map at one moment."""

    layout: Layout

    def with_ends(self, start: PositionLike | None, goal: PositionsLike | None) -> Maze: ...


class Metres(NamedTuple):
    """A route on a maze that has a scale.

    Attributes
    ----------
    length : float
        How far it is along the waypoints, in metres.
    waypoints : ndarray
        The (x, y) of each, or the (x, y, z) if the maze has floors.

    Examples
    --------
    >>> from mazekit import Maze, solve
    >>> solve(Maze([[0, 0, 0]], (0, 0), (0, 2), resolution=0.5)).metres.length
    1.0
    """

    length: float
    waypoints: NDArray[np.float64]


class Solution:
    """A route through a maze, or the news that none was found. It is true if the maze was solved.

    `solve`, `Router.route` and `Mouse.solution` make one. It never changes.

    Attributes
    ----------
    path : ndarray
        The positions of the route, one in each row, with both ends. It is empty if there is no route.
    cost : float or None
        The sum, over the steps, of each one's length times the cost of the cell that it enters.
    algorithm : str
    visited : int or None
        How many positions the search reached. It is None for "auto", which skips cells.
    trace : Trace or None
        The record of the search, if it was asked for.

    Examples
    --------
    >>> from mazekit import Maze, solve
    >>> solution = solve(Maze([[0, 0], [1, 0]], start=(0, 0), goal=(1, 1)))
    >>> solution.solved, solution.moves, solution.path.tolist()
    (True, 2, [[0, 0], [0, 1], [1, 1]])
    """

    path: NDArray[np.int32]
    cost: float | None
    algorithm = "auto"
    visited: int | None = None
    trace: Trace | None = None
    smoothed: NDArray[np.int32] | None = None  # the ends and bends of a route at any angle, if asked for
    _map: Map
    _ends: tuple[int, Any]  # the start's cell, and the goal's or an array of them

    def __init__(
        self,
        maze: Maze,
        algorithm: str,
        status: Status,
        path: NDArray[np.int32],
        cost: float | None,
        visited: int | None = None,
        trace: Trace | None = None,
    ) -> None:
        vars(self).update(maze=maze, _map=maze, start=maze.start, goals=maze.goals, algorithm=algorithm)
        vars(self).update(status=status, path=path, cost=cost, visited=visited, trace=trace)

    @cached_property
    def status(self) -> Status:
        """One of "solved", "no-route", or "gave-up" if the algorithm stopped without knowing."""
        return "no-route" if self.cost is None else "solved"

    @cached_property
    def start(self) -> Position:
        """The position from which the route was asked for."""
        return self._map.layout.position(self._ends[0])

    @cached_property
    def goals(self) -> tuple[Position, ...]:
        """The goals that were asked for. Unlike a maze's, they may be in a wall."""
        return tuple(dict.fromkeys(map(self._map.layout.position, np.ravel(self._ends[1]))))

    @cached_property
    def maze(self) -> Maze:
        """The maze as it was at the query, with those of the query's ends that are floor."""
        maze = self._map.with_ends(None, None)
        walls = maze.layout.units(maze.grid)
        goals = [goal for goal in self.goals if not walls[goal]]
        start = None if walls[self.start] else self.start  # in a batch, it may be in a wall
        return maze.replace(start=start, goal=goals)

    @property
    def solved(self) -> bool:
        """Whether the path reaches a goal."""
        return self.status == "solved"

    @property
    def moves(self) -> int | None:
        """How many steps the path has, or None if there is no path."""
        return len(self.path) - 1 if len(self.path) else None

    @property
    def waypoints(self) -> NDArray[np.int32]:
        """The route's two ends and its corners."""
        return self._map.layout.corners(self.path) if self.smoothed is None else self.smoothed

    @property
    def length(self) -> float | None:
        """How far it is along the waypoints, in cells; between rooms, the moves."""
        if not len(self.path) or self._map.layout.thin:
            return self.moves
        return float(np.linalg.norm(np.diff(self._map.layout.points(self.waypoints), axis=0), axis=1).sum())

    @property
    def metres(self) -> Metres | None:
        """The route on a robot's map, in metres; None on any other maze, and with no route."""
        from mazekit.model.metres import in_metres

        scale = self.maze.resolution
        if not scale or self.length is None:
            return None
        return Metres(self.length * scale, in_metres(self.maze, self.waypoints))

    def draw(self, path: StrPath) -> None:
        """Write a picture of the maze with the route on it.

        Parameters
        ----------
        path : str or path
            Its suffix chooses the kind: .png, .svg, .pdf or .txt.

        Raises
        ------
        MazeError
            If the suffix is none of those, or the file cannot be written.
        """
        from mazekit.drawing import draw

        draw(self, path)

    def _repr_png_(self) -> bytes:
        from mazekit.drawing import thumbnail

        return thumbnail(self)

    def __bool__(self) -> bool:
        return self.solved

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Solution never changes")

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Solution)
            and (self.status, self.cost) == (other.status, other.cost)
            and np.array_equal(self.path, other.path)
        )

    def __repr__(self) -> str:
        length = f", {self.moves} moves, cost {self.cost:g}" if len(self.path) else ""
        return f"<Solution by {self.algorithm}: {self.status}{length}>"


def lazy_solution(asked: Map, found: tuple[Any, Any, Any]) -> Solution:
    """The solution for what `kernels.workspace.route` found. A short query is over in less time than it
    takes to make a maze with its ends, so all else waits until it is read.
    """
    solution = object.__new__(Solution)
    state = solution.__dict__
    state["path"], state["cost"], state["_ends"] = found
    state["_map"] = asked
    return solution

"""A mouse to steer, for writing your own solver."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit.errors import MazeError
from mazekit.model.cells import exits_of, floor_cell, require_ends, route_cost
from mazekit.model.maze import check_maze
from mazekit.model.solution import Solution, Status
from mazekit.model.trace import Step, Trace

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze
    from mazekit.model.positions import Position

COMPASS = "N", "NE", "E", "SE", "S", "SW", "W", "NW"
STAIRS = "U", "D"


class Spot(NamedTuple):
    """The middle of a room, or one of its doorways. A bearing counts half turns, clockwise."""

    room: int
    doorway: int | None = None  # its bearing from the middle


class Mouse:
    """A mouse to steer through a maze, for writing your own solver. It records every step.

    Parameters
    ----------
    maze : Maze
        It must have a start, where the mouse stands at first, and a goal.

    Raises
    ------
    MazeError
        If the maze lacks one of its ends.

    Examples
    --------
    Steer it by the compass:

    >>> from mazekit import Maze
    >>> mouse = Mouse(Maze([[0, 0, 0]], start=(0, 0), goal=(0, 2)))
    >>> mouse.go_north(), mouse.go_east()
    (False, True)

    Or drive it as a robot, which has a heading and senses walls:

    >>> mouse.heading, mouse.wall_left(), mouse.forward(), mouse.at_goal
    ('E', True, True, True)
    """

    def __init__(self, maze: Maze) -> None:
        check_maze(maze)
        start, goals = require_ends(maze)
        self.maze = maze
        self._goals = {floor_cell(maze, goal) for goal in goals}
        self._route = [floor_cell(maze, start)]
        self._visited = set(self._route)
        self._steps, self._cells = [Step.ADVANCE], self._route.copy()
        self._level_sides = maze.layout.level_sides
        self._bearings = 2 * len(self._level_sides)  # how many make a whole turn
        self._bearing = 0
        self._doorway: int | None = None

    @property
    def position(self) -> Position:
        """The room that it entered last."""
        return self.maze.layout.position(self._route[-1])

    @property
    def at_goal(self) -> bool:
        """Whether it stands on a goal."""
        return self._route[-1] in self._goals

    @property
    def history(self) -> NDArray[np.int32]:
        """Every position that it has stood on, in order."""
        return self.maze.layout.positions(self._cells)

    @property
    def sides(self) -> tuple[str, ...]:
        """The names that `go` takes in this maze, clockwise."""
        return tuple(dict.fromkeys(self.maze.layout.sides))

    @property
    def heading(self) -> str:
        """The side that it faces: at first north, or the first of `sides`."""
        return self._name(self._bearing)

    @property
    def doorway(self) -> str | None:
        """After a half step, the side of its room in which it stands."""
        return None if self._doorway is None else self._name(self._doorway)

    def go(self, side: str, again: bool = False) -> bool:
        """Move to the neighbour on one side, and face that way.

        Parameters
        ----------
        side : str
            One of `sides`, such as "N".
        again : bool
            Whether it may enter a cell that it has visited.

        Returns
        -------
        bool
            Whether it moved.

        Raises
        ------
        MazeError
            If the maze has no such side.
        """
        if side not in self.maze.layout.sides:
            raise MazeError(f"this maze has no side {side!r}: call go() with one of {', '.join(self.sides)}")
        for number, name in enumerate(self.maze.layout.sides):  # in a round maze, two sides share a name
            ahead = self.maze.layout.ahead(self.maze.grid, self._route[-1], number) if name == side else 0
            if ahead and (again or ahead not in self._visited):
                self._advance(ahead)
                if side not in STAIRS:
                    self._bearing = 2 * self._level_sides.index(number)
                return True
        return False

    def go_north(self, again: bool = False) -> bool:
        """Move one cell north, unless there is a wall.

        Parameters
        ----------
        again : bool
            Whether it may enter a cell that it has visited.

        Returns
        -------
        bool
            Whether it moved.
        """
        return self.go("N", again)

    def go_east(self, again: bool = False) -> bool:
        """Move one cell east, unless there is a wall.

        Parameters
        ----------
        again : bool
            Whether it may enter a cell that it has visited.

        Returns
        -------
        bool
            Whether it moved.
        """
        return self.go("E", again)

    def go_south(self, again: bool = False) -> bool:
        """Move one cell south, unless there is a wall.

        Parameters
        ----------
        again : bool
            Whether it may enter a cell that it has visited.

        Returns
        -------
        bool
            Whether it moved.
        """
        return self.go("S", again)

    def go_west(self, again: bool = False) -> bool:
        """Move one cell west, unless there is a wall.

        Parameters
        ----------
        again : bool
            Whether it may enter a cell that it has visited.

        Returns
        -------
        bool
            Whether it moved.
        """
        return self.go("W", again)

    def back(self) -> None:
        """Undo one move. The cell that it leaves stays visited.

        Raises
        ------
        MazeError
            If there is no move to undo.
        """
        if len(self._route) == 1:
            raise MazeError("the mouse has no move to undo: call back() only after a move that gave True")
        self._route.pop()
        self._note(Step.BACKTRACK)

    def reset(self) -> None:
        """Undo every move, and stand as at first."""
        while len(self._route) > 1:
            self.back()
        self._bearing, self._doorway = 0, None

    def turn_right(self, degrees: int | None = None) -> None:
        """Turn clockwise on the spot.

        Parameters
        ----------
        degrees : int, optional
            Such as 45. By default it turns to the next side.

        Raises
        ------
        MazeError
            If it cannot face that way in this layout.
        """
        self._bearing = self._turned(degrees, 1)

    def turn_left(self, degrees: int | None = None) -> None:
        """Turn anticlockwise on the spot.

        Parameters
        ----------
        degrees : int, optional
            Such as 45. By default it turns to the next side.

        Raises
        ------
        MazeError
            If it cannot face that way in this layout.
        """
        self._bearing = self._turned(degrees, -1)

    def forward(self, cells: float = 1) -> bool:
        """Drive the way that it faces.

        Parameters
        ----------
        cells : float
            How far, in whole or half cells.

        Returns
        -------
        bool
            False if a wall stopped it short.
        """
        for _ in range(_half_steps(cells)):
            spot = self._half_step(Spot(self._route[-1], self._doorway), self._bearing)
            if not spot:
                return False
            if self._route[-2:-1] == [spot.room]:
                self.back()
            elif spot.room != self._route[-1]:
                self._advance(spot.room)
            self._doorway = spot.doorway
        return True

    def wall(self, degrees: int = 0, within: float = 0.5) -> bool:
        """Look for a wall.

        Parameters
        ----------
        degrees : int
            Which way to look, clockwise from its heading.
        within : float
            How far to look, in whole or half cells.

        Returns
        -------
        bool
            Whether a wall would stop it within that distance.
        """
        return self._is_blocked(self._turned(degrees, 1), _half_steps(within))

    def wall_front(self) -> bool:
        """Look for a wall ahead.

        Returns
        -------
        bool
        """
        return self._is_blocked(self._bearing, 1)

    def wall_right(self) -> bool:
        """Look for a wall on its right.

        Returns
        -------
        bool
        """
        return self._is_blocked(self._turned(None, 1), 1)

    def wall_left(self) -> bool:
        """Look for a wall on its left.

        Returns
        -------
        bool
        """
        return self._is_blocked(self._turned(None, -1), 1)

    def solution(self) -> Solution:
        """The result of its walk so far.

        Returns
        -------
        Solution
            Its path is the moves that were not undone, if they end on a goal. Its trace has all the moves.
        """
        maze = self.maze
        neighbours = set(exits_of(maze, list(self._visited)).ravel().tolist()) - {0}
        tried_all = neighbours <= self._visited and not self._goals & self._visited
        status: Status = "solved" if self.at_goal else "no-route" if tried_all else "gave-up"
        path = maze.layout.positions(self._route if self.at_goal else [])
        trace = Trace(maze, np.array(self._steps, np.uint8), np.array(self._cells, np.int32), path, status)
        return Solution(maze, "mouse", status, path, route_cost(maze, path), len(self._visited), trace)

    def _name(self, bearing: int) -> str:
        return COMPASS[bearing] if bearing % 2 else self.maze.layout.sides[self._level_sides[bearing // 2]]

    def _turned(self, degrees: int | None, sense: int) -> int:
        if degrees is None:
            return (self._bearing + 2 * sense) % self._bearings
        # Only squares have half turns.
        least = 45 if self._bearings == len(COMPASS) else 720 // self._bearings
        if degrees % least:
            raise MazeError(f"the mouse cannot turn by {degrees} degrees here: give a multiple of {least}")
        return (self._bearing + sense * int(degrees) * self._bearings // 360) % self._bearings

    def _is_blocked(self, bearing: int, half_steps: int) -> bool:
        spot = Spot(self._route[-1], self._doorway)
        for _ in range(half_steps):
            ahead = self._half_step(spot, bearing)
            if not ahead:
                return True
            spot = ahead
        return False

    def _half_step(self, spot: Spot, bearing: int) -> Spot | None:
        """From the middle to a doorway or back, or diagonally from doorway to doorway; None at a wall."""
        room, doorway = spot
        if doorway is not None:
            turn, half = (bearing - doorway) % self._bearings, self._bearings // 2
            if turn in (0, 1, self._bearings - 1):  # through the doorway
                room = self.maze.layout.ahead(self.maze.grid, room, self._level_sides[doorway // 2])
            if turn in (0, half):
                return Spot(room)
            if turn % 2 == 0:  # at the doorpost
                return None
            bearing = (doorway + (2 if turn < half else -2)) % self._bearings
        is_open = bearing % 2 == 0 and self.maze.layout.ahead(
            self.maze.grid, room, self._level_sides[bearing // 2]
        )
        return Spot(room, bearing) if is_open else None

    def _advance(self, room: int) -> None:
        self._route.append(room)
        self._visited.add(room)
        self._note(Step.ADVANCE)

    def _note(self, step: Step) -> None:
        self._doorway = None
        self._steps.append(step)
        self._cells.append(self._route[-1])


def _half_steps(cells: float) -> int:
    if not cells > 0 or cells % 0.5:
        raise MazeError(f"a distance is a whole or half number of cells, 0.5 or more, not {cells!r}")
    return int(2 * cells)

"""What a search or a generator did, step by step."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from mazekit.kernels._steps import Step as Step

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit._util.files import StrPath
    from mazekit.model.maze import Maze
    from mazekit.model.moves import Diagonal

SPEEDS = {"slow": 4.0, "normal": 15.0, "fast": 120.0, "off": float("inf")}  # steps a second, to watch one at
STATUS_MESSAGES = {
    "solved": "Hooray! The goal is reached.",
    "no-route": "Alas, there is no route.",
    "gave-up": "Alas, the search gave up; there may still be a route.",
    "made": "The maze is ready.",
}


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """What a search or a generator did, one step at a time. In a notebook it shows as an animation.

    Attributes
    ----------
    maze : Maze
        The maze that was searched, or the finished one if it was being made.
    steps : ndarray
        The `Step` that was taken at each moment.
    cells : ndarray
        Where each step was taken, as a flat index into `maze.grid`. A search names only rooms, but
        `CARVE` and `BUILD` name the doors between them too.
    path : ndarray
        The route that was found, which may be empty.
    status : str
        The search's status, or else the words to show at the end.
    algorithm : str
        The search's name, if it has one.
    diagonal : bool or str
        The rule for diagonal steps that the search followed, as `solve` takes it.

    Examples
    --------
    >>> from mazekit import parse, solve
    >>> trace = solve(parse("S.\\n#E"), "dfs", trace=True).trace
    >>> [Step(step).name for step in trace.steps], trace.positions.tolist()
    (['ADVANCE', 'ADVANCE', 'ADVANCE'], [[0, 0], [0, 1], [1, 1]])
    """

    maze: Maze
    steps: NDArray[np.uint8]
    cells: NDArray[np.int32]
    path: NDArray[np.int32]
    status: str
    algorithm: str = ""
    diagonal: Diagonal = False

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return f"<Trace of {len(self)} steps>"

    def draw(self, path: StrPath, speed: float | None = None, counts: bool = False) -> None:
        """Write an animation.

        Parameters
        ----------
        path : str or path
            A .gif, or an .html page that has its own player and needs no network.
        speed : float, optional
            Steps a second. The default is 15, or more if the animation would then last over a minute.
        counts : bool
            Whether each cell shows how often it has been entered.

        Raises
        ------
        MazeError
            If the name has another ending, or the maze is too large for a page.
        """
        from mazekit.viewers import record

        record(self, path, speed, counts)

    def _repr_html_(self) -> str:
        from mazekit.viewers import embed

        return embed(self)

    @property
    def positions(self) -> NDArray[np.int32]:
        """The position of each step of a search."""
        return self.maze.layout.positions(self.cells)

    @property
    def counts(self) -> NDArray[np.int64]:
        """How often each position was entered; a return while backtracking counts."""
        entered = self.cells[self.steps != Step.DISCOVER]
        return self.maze.layout.units(np.bincount(entered, minlength=self.maze.layout.span))

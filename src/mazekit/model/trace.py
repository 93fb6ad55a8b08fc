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

SPEEDS = {"slow": 4.0, "normal": 15.0, "fast": 120.0, "off": float("inf")}  # steps a second, to watch one at
ENDINGS = {  # the last word, by status
    "solved": "Hooray! The goal is reached.",
    "no-route": "Alas, there is no route.",
    "gave-up": "Alas, the search gave up; there may still be a route.",
    "made": "The maze is ready.",
}


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """A `Step` and a cell for each moment, and the route that came of them.

    A search names rooms alone. `CARVE` and `BUILD` name the doors between them too,
    and `maze` is then the finished one.
    """

    maze: Maze
    steps: NDArray[np.uint8]
    cells: NDArray[np.int32]  # flat indices into `maze.grid`
    path: NDArray[np.int32]
    status: str  # a search's, or what else to say at the end
    algorithm: str = ""  # the search's, if it has a name

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return f"<Trace of {len(self)} steps>"

    def draw(self, path: StrPath, speed: float | None = None, counts: bool = False) -> None:
        """Write an animation: a .gif, or an .html page with its own player. `speed` is steps a second."""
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

"""What was detected in a picture of a maze, and why its ends may be missing."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from mazekit.errors import MazeError, Suggestion

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from mazekit.layouts.layout import Layout
    from mazekit.model.maze import Maze
    from mazekit.model.positions import Position

Stage: TypeAlias = Literal["walls", "outline", "ends", "route"]


class Candidate(NamedTuple):
    """A place in a picture that may be an end of its maze."""

    position: Position  # (row, col), in the picture's pixels
    kind: str  # in words: "an opening", "a red dot"


class PictureError(MazeError):
    """A picture whose maze cannot be solved with certainty.

    Attributes
    ----------
    stage : {"walls", "outline", "ends", "route"}
        The stage of the reading that gave up.
    candidates : tuple of Candidate
        The places that may be ends, each with its `position` and `kind`. Drawings number them from 1.
    seen : Maze or None
        For a picture in which no maze was found, its dark pixels as a maze that can be drawn.

    Examples
    --------
    >>> from PIL import Image
    >>> import mazekit
    >>> try:
    ...     mazekit.read(Image.radial_gradient("L"))
    ... except mazekit.PictureError as error:
    ...     print(error.stage, error.candidates)
    walls ()
    """

    stage: Stage = "walls"
    candidates: tuple[Candidate, ...] = ()
    seen: Maze | None = None


@dataclass(frozen=True, eq=False)
class Detection:
    """The walls and the outline that were found in a picture. One element of a mask is `step` pixels wide."""

    walls: NDArray[np.bool_]
    inside: NDArray[np.bool_]  # all that lies within the outline, with the walls
    step: int = 1
    candidates: tuple[Candidate, ...] = ()
    doubt: str = ""  # why the maze was given no ends; empty if it has them
    stage: Stage = "ends"  # the stage that had the doubt

    def refusal(self) -> PictureError:
        """The error for a job that needs the ends."""
        cause, suggestions = self.doubt, [Suggestion("in pixels", start=..., goal=...)]
        if self.candidates:
            listed = (
                f"({n}) {kind} at {row},{col}" for n, ((row, col), kind) in enumerate(self.candidates, 1)
            )
            cause += f". Possible ends are {', '.join(listed)}"
        if len(self.candidates) > 1 and self.stage == "ends":
            (start, _), (goal, _), *_ = self.candidates
            suggestions = [Suggestion("for the first two", start=start, goal=goal)]
        error = PictureError(
            cause, *suggestions if self.stage in ("outline", "ends") or self.candidates else ()
        )
        error.stage, error.candidates = self.stage, self.candidates
        return error


def hidden_passages(layout: Layout) -> str:
    """What a drawing of this layout has that cannot be followed on paper by keeping off the ink.

    mazekit's PNG and PDF drawings carry these words, so that they are refused and not misread.
    """
    kinds = {"bridges": layout.woven, "stairs": layout.floors > 1, "wrapped edges": layout.wrap}
    return " and ".join(kind for kind, present in kinds.items() if present)

"""What a reader is asked, what it finds, and how the ends are settled between them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.border import COMPASS as COMPASS
from mazekit.formats.border import middle, near, openings, sides_at
from mazekit.layouts.grid import MAX_CELLS, check_size
from mazekit.model.maze import Maze
from mazekit.model.positions import Position
from mazekit.model.source import Legend, Source

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazekit.model.detection import Detection


EITHER_WAY = "Nothing states which end is the start, so a route may run either way."
SUGGESTIONS_SHOWN = 5  # a file may hold hundreds of levels


@dataclass(eq=False, repr=False)  # each method that is generated adds to the start of every command
class Request:
    """What the user said about a file."""

    format: str | None = None
    start: Position | None = None
    goals: Sequence[Position] = ()
    wall: str | None = None
    rooms: bool = False
    page: int | str | None = None  # a number from 1, or the name of a sheet, layer or variable
    entrance: str | None = None  # the side on which the start lies, where the file does not say
    path: Path | None = None
    beside: Mapping[str, bytes] | None = None  # by name, the only other files that may be opened
    max_cells: int = MAX_CELLS
    ends: bool = True  # False to ignore the ends that a file gives in numbers, as a user will choose them

    def check_size(self, rows: int, cols: int) -> None:
        """Refuse a block grid that is past the limit. Call it before allocating one."""
        check_size(rows, cols)
        if rows * cols > self.max_cells:
            raise MazeError(f"{rows} x {cols} cells is too large: the limit here is {self.max_cells:,} cells")


@dataclass(eq=False, repr=False)
class Draft:
    """A maze as its file has it. The fields that `Source` also has mean the same."""

    format: str
    walls: NDArray[np.bool_]
    wall: str
    thin: bool = False
    starts: Sequence[Position] = ()
    goals: Sequence[Position] = ()
    origins: tuple[str, str] = ("its marker", "its marker")
    gaps: list[NDArray[Any]] | None = None  # the positions of each opening; None to look round the rim
    symbols: NDArray[Any] | None = None
    picture: Image | None = None
    margin: NDArray[np.bool_] | None = None
    detection: Detection | None = None
    unmapped: NDArray[np.bool_] | None = None
    stagger: str | None = None  # of a map of hexagonal tiles
    resolution: float | None = None
    origin: tuple[float, float] | None = None
    settled: bool = False  # whether the reader has already weighed the ends that the user gave
    reason: str = ""
    notes: Sequence[str] = ()
    end_notes: Sequence[str] = ()
    reversible: bool = False
    doubt: str = ""
    others: Sequence[Suggestion] = ()
    legend: Legend = field(default_factory=Legend)
    route: str = ""
    files: list[Path] = field(default_factory=list)

    def default_ends(
        self, starts: Sequence[Position], goals: Sequence[Position], origin: str = "the format's rule"
    ) -> None:
        """Take these for the ends that are not yet known."""
        self.origins = self.origins[0] if self.starts else origin, self.origins[1] if self.goals else origin
        self.starts, self.goals = self.starts or starts, self.goals or goals

    def settle(self, request: Request) -> Maze:
        """Take each end from the user, else from the file, else from two openings in the outer wall."""
        if not self.settled:
            self._take_given_ends(request)
            if len(self.starts) > 1:
                first, second = self.starts[:2]
                cause = f"there are two starts, {first} and {second}"
                raise MazeError(cause, Suggestion(start=first), Suggestion(start=second))
            if not (self.starts and self.goals):
                self._take_openings(given=bool(request.start or request.goals))
        request.check_size(*self.walls.shape)
        if self.reversible and request.entrance:
            self._enter_from(request.entrance)
        end_notes = (*self.end_notes, EITHER_WAY) if self.reversible else tuple(self.end_notes)
        source = Source(
            self.format,
            self.wall,
            origins=(self.origins[0] if self.starts else "", self.origins[1]),
            reason=self.reason,
            notes=(*self.notes, *end_notes),
            end_notes=end_notes,
            reversible=self.reversible,
            doubt=self.doubt,
            others=tuple(self.others),
            files=(*self.files, request.path) if request.path else tuple(self.files),
            symbols=self.symbols,
            picture=self.picture,
            margin=self.margin,
            detection=self.detection,
            unmapped=self.unmapped,
            legend=self.legend,
            route=self.route,
        )
        start = self.starts[0] if self.starts else None
        return Maze(
            self.walls,
            start,
            self.goals,
            thin=self.thin,
            layout="hex" if self.stagger else "square",
            stagger=self.stagger,
            resolution=self.resolution,
            origin=self.origin,
            source=source,
        )

    def _take_given_ends(self, request: Request) -> None:
        self.reversible &= not (request.start or request.goals)
        if request.start:
            self.starts, self.origins = [request.start], ("--start", self.origins[1])
        if request.goals:
            self.goals, self.origins = request.goals, (self.origins[0], "--goal")

    def _take_openings(self, given: bool) -> None:
        """Two openings are the ends, in reading order. One is the end that is missing."""
        gaps = sorted(openings(self.walls, self.thin) if self.gaps is None else self.gaps, key=middle)
        known = [*self.starts, *self.goals]
        free = [gap for gap in gaps if not any(near(end, gap) for end in known)]
        if len(gaps) == 1 and known and free:
            self.default_ends([middle(gaps[0])], [middle(gaps[0])], "the opening")
        elif len(gaps) == 2 and (given or not known or len(free) < 2):
            first, second = gaps
            if any(near(end, second) for end in self.starts) or any(near(end, first) for end in self.goals):
                first, second = second, first
            self.default_ends([middle(first)], [middle(second)], "an opening")
            self.reversible = not known

    def _enter_from(self, side: str) -> None:
        ends = [*self.starts, *self.goals]
        extent = self.walls if self.margin is None else ~self.margin
        there = [end for end in ends if side in sides_at(end, extent, self.thin)]
        if len(there) != 1:
            cause = f"{'both ends are' if there else 'neither end is'} on the {side} side"
            raise MazeError(
                cause, Suggestion(start=ends[0], goal=ends[1]), Suggestion(start=ends[1], goal=ends[0])
            )
        self.starts, self.goals, self.reversible = there, [end for end in ends if end not in there], False


def choose(names: Sequence[str], kind: str, page: int | str | None) -> tuple[int, list[Suggestion]]:
    """Which of a file's mazes, sheets or layers is meant, from 0; and how to ask for each of the others.

    A name is in quotes, as `repr` gives it. Anything else is a description, and is chosen by number.

    >>> choose(["'Easy'", "'Hard'"], "sheets", "hard")[0]
    1
    """
    suggestions = [Suggestion(f"for {name}", page=number) for number, name in enumerate(names, 1)]
    if page is None and len(names) > 1:
        raise MazeError(f"it holds {len(names)} {kind}", *suggestions[:SUGGESTIONS_SHOWN])
    chosen = [
        index
        for index, name in enumerate(names)
        if page in (None, index + 1) or (isinstance(page, str) and repr(page).casefold() in name.casefold())
    ]
    if len(chosen) != 1:
        raise MazeError(
            f"it has {'more than one' if chosen else 'no'} page {page!r}", *suggestions[:SUGGESTIONS_SHOWN]
        )
    return chosen[0], suggestions[: chosen[0]] + suggestions[chosen[0] + 1 :]

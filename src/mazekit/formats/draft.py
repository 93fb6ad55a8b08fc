"""What a reader is asked, what it finds, and how the ends are settled between them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.border import corners, is_walled, middle, openings
from mazekit.formats.legend.endpoints import Ends, entered_from, find_ends
from mazekit.formats.legend.stated import Stated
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
    marked: Ends = Ends()  # noqa: RUF009
    stated: Stated = Stated()  # noqa: RUF009
    default_ends: Ends = Ends()  # noqa: RUF009
    single_symbols: Mapping[str, Position] = field(default_factory=dict)  # those that may be ends
    gaps: list[NDArray[Any]] | None = None  # the positions of each opening; None to look round the border
    ends: Ends | None = None  # if the reader has already weighed the file's ends and the user's
    symbols: NDArray[Any] | None = None
    picture: Image | None = None
    margin: NDArray[np.bool_] | None = None
    detection: Detection | None = None
    unmapped: NDArray[np.bool_] | None = None
    stagger: str | None = None  # of a map of hexagonal tiles
    resolution: float | None = None
    origin: tuple[float, float] | None = None
    as_saved: bool = False  # whether its file is laid out just as `Maze.save` does
    reason: str = ""
    notes: Sequence[str] = ()
    others: Sequence[Suggestion] = ()
    legend: Legend = field(default_factory=Legend)
    route: str = ""
    files: list[Path] = field(default_factory=list)

    def add_note(self, note: str) -> None:
        self.notes = [*self.notes, note]

    def openings(self) -> list[NDArray[Any]]:
        """The positions of each gap in the outer wall."""
        if self.gaps is None:
            self.gaps = openings(self.walls, self.thin)
        return self.gaps

    def opening_doubt(self) -> str:
        """Why the gaps in the outer wall are not the ends, if it has any."""
        if len(gaps := self.openings()) > 1:
            first, second = map(middle, gaps[:2])
            return f"its outer wall has {len(gaps)} openings to choose from, such as {first} and {second}"
        if not gaps and is_walled(self.walls) and not corners(self.walls).all():
            return "its outer wall is open at a corner, and a corner is never taken for an end"
        return ""

    def settle(self, request: Request) -> Maze:
        """The maze, with each end from the first rule that gives it."""
        request.check_size(*self.walls.shape)
        ends = self.ends or find_ends(self, request)
        if ends.reversible and request.entrance:
            ends = entered_from(request.entrance, ends, self)
        end_notes = (*ends.notes, EITHER_WAY) if ends.reversible else ends.notes
        names = {place: symbol for symbol, place in self.single_symbols.items()}
        start, goal = (names.get(places[0], "") if places else "" for places in (ends.starts, ends.goals))
        source = Source(
            self.format,
            self.wall,
            origins=ends.origins,
            reason=self.reason,
            notes=(*self.notes, *end_notes),
            end_notes=end_notes,
            reversible=ends.reversible,
            doubt=ends.doubt,
            others=tuple(self.others),
            files=(*self.files, request.path) if request.path else tuple(self.files),
            symbols=self.symbols,
            picture=self.picture,
            margin=self.margin,
            detection=self.detection,
            unmapped=self.unmapped,
            legend=self.legend._replace(start=self.legend.start or start, goal=self.legend.goal or goal),
            route=self.route,
        )
        return Maze(
            self.walls,
            ends.starts[0] if ends.starts else None,
            ends.goals,
            thin=self.thin,
            layout="hex" if self.stagger else "square",
            stagger=self.stagger,
            resolution=self.resolution,
            origin=self.origin,
            source=source,
        )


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

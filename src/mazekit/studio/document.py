"""The one value from which every screen and every download is derived.

The page keeps a document's bytes for each step of its history, and sends them with each job. The files that
it was read from never change, so the page keeps those once, and sends them only to have them read again.
"""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NotRequired

import numpy as np

from mazekit.errors import MazeError
from mazekit.model.cells import given_costs
from mazekit.studio.limits import MAX_CELLS, MAX_PIXELS
from mazekit.studio.messages import Count, Options, Reading, bad_request, decoded
from mazekit.studio.packing import PackedMaze, pack_maze, unpack_maze
from mazekit.viewers.wire import pack

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze

MAX_UNPACKED = 20 * MAX_CELLS  # bytes: a cell's cost takes eight, and each record of an edit to it four


def _no_cells() -> NDArray[np.int32]:
    return np.empty(0, np.int32)


@dataclass(frozen=True, eq=False)
class Edits:
    """Which parts of a maze are the user's, and not the file's. The maze itself has their values."""

    walls: NDArray[np.int32] = field(default_factory=_no_cells)  # the cells that were shut or opened
    costs: NDArray[np.int32] = field(default_factory=_no_cells)  # the cells that were given a cost
    start: bool = False
    goal: bool = False

    def __bool__(self) -> bool:
        return bool(len(self.walls) or len(self.costs) or self.start or self.goal)


class PackedDocument(PackedMaze):
    """What is not required is missing from the documents of 0.2.0."""

    photo: tuple[Count, bool, bytes]  # `patch`, whether walls were drawn on it, and `coarse`
    margin: NotRequired[bytes]
    edits: NotRequired[tuple[bytes, bytes, bool, bool]]
    options: NotRequired[Options]
    reading: NotRequired[Reading | None]
    diagonal: NotRequired[bool]


@dataclass(frozen=True, eq=False)
class Document:
    """A maze with the user's edits, the way that it was read, and the rule of movement."""

    maze: Maze
    edits: Edits = field(default_factory=Edits)
    options: Options = field(default_factory=lambda: Options())
    reading: Reading | None = None  # None if it came from no file
    diagonal: bool = False
    patch: int = 0  # if its cells are patches of a photo, how many pixels across each is
    coarse: bytes = b""  # the photo's maze in rooms or coarse cells, as a document, until the next edit
    margin: bytes = b""  # a bit for each of the photo's patches: whether it lies outside the maze

    @property
    def allows_diagonals(self) -> bool:
        return self.maze.layout.on_grid and not (self.maze.thin or self.patch)

    def with_maze(self, maze: Maze) -> Document:
        """The document after an edit that gave this maze."""
        old, edits = self.maze, self.edits
        walls, costs = edits.walls, edits.costs
        if maze.grid is not old.grid:
            walls = np.union1d(walls, np.flatnonzero(maze.grid != old.grid))
        if maze.cost_table.by_cell is not old.cost_table.by_cell:
            costs = np.union1d(costs, maze.layout.cells(np.argwhere(costs_of(maze) != costs_of(old))))
        ends = edits.start or maze.start != old.start, edits.goal or maze.goals != old.goals
        return replace(self, maze=maze, edits=Edits(walls, costs, *ends), coarse=b"")

    def to_bytes(self) -> bytes:
        edits = self.edits
        walls, costs = (np.diff(cells, prepend=0).astype("<i4") for cells in (edits.walls, edits.costs))
        packed = pack_maze(self.maze) | {
            "photo": (self.patch, bool(self.patch and len(walls)), self.coarse),
            "margin": self.margin,
            "edits": (walls.tobytes(), costs.tobytes(), edits.start, edits.goal),  # the steps compress well
            "options": self.options,
            "reading": self.reading,
            "diagonal": self.diagonal,
        }
        return zlib.compress(pack(packed), 1)

    @classmethod
    def from_bytes(cls, data: bytes) -> Document:
        try:
            packed = decoded(zlib.decompressobj().decompress(data, MAX_UNPACKED), PackedDocument)
            maze, (patch, _, coarse) = unpack_maze(packed), packed["photo"]
            edits = _unpack_edits(maze, *packed["edits"]) if "edits" in packed else Edits()
        except MazeError:
            raise
        except (zlib.error, ValueError, IndexError):
            raise bad_request("its maze is damaged") from None
        if patch and (maze.layout.name != "blocks" or patch**2 > MAX_PIXELS):
            raise bad_request("its maze is no photo's")
        options, diagonal = packed.get("options", {}), packed.get("diagonal", False)
        return cls(
            maze, edits, options, packed.get("reading"), diagonal, patch, coarse, packed.get("margin", b"")
        )


def costs_of(maze: Maze) -> NDArray[np.float64]:
    """A new table of the cost of each position, with 1 where none was given."""
    costs = given_costs(maze)
    return np.ones(maze.shape) if costs is None else np.where(np.isinf(costs), 1, costs)


def _unpack_edits(maze: Maze, walls: bytes, costs: bytes, start: bool, goal: bool) -> Edits:
    drawn, painted = (np.frombuffer(steps, "<i4").cumsum(dtype=np.int32) for steps in (walls, costs))
    if not (((drawn > 0) & (drawn < maze.grid.size)).all() and maze.layout.is_room(painted).all()):
        raise bad_request("its edits lie outside its maze")
    return Edits(drawn, painted, start, goal)


def upgrade(history: list[bytes], options: Options, reading: Reading | None, diagonal: bool) -> list[bytes]:
    """The documents for a history that 0.2.0 stored, in which each step was only a maze."""
    steps, document = [], Document.from_bytes(history[0])
    for step in map(Document.from_bytes, history):
        if step.maze.layout != document.maze.layout:
            raise bad_request("its history holds two mazes")
        edits = document.with_maze(step.maze).edits
        if step.coarse:  # the photo was read again, so the walls that changed are not the user's
            edits = replace(edits, walls=_no_cells())
        rule = diagonal and step.allows_diagonals
        document = replace(step, edits=edits, options=options, reading=reading, diagonal=rule)
        steps.append(document.to_bytes())
    return steps

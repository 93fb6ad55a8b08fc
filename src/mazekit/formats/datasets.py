"""mazekit's own .npz data sets, read one maze at a time. docs/packs.md lists their arrays."""

from __future__ import annotations

import json
import math
import zipfile
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.draft import Request
from mazekit.formats.json_import import with_request
from mazekit.formats.opening import opened, reporting_damage
from mazekit.formats.schema import from_document
from mazekit.layouts.grid import MAX_CELLS
from mazekit.model.maze import Maze

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit._util.files import StrPath

MAX_BYTES = 1_000_000_000  # of one array, to be held at once
NOT_OURS = "it is damaged, or is no data set that mazekit wrote", "save one maze with numpy.save"


class _Column:
    """An array in the archive, of which only the rows that are asked for are read. Nothing is unpickled."""

    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._member = archive.open(f"{name}.npy")
        np.lib.format.read_magic(self._member)
        self.shape, by_columns, self._dtype = np.lib.format.read_array_header_1_0(self._member)
        if by_columns or self._dtype.kind not in "biu":
            raise ValueError(f"{name} must be whole numbers, in C order")
        self._header_size = self._member.tell()

    def rows(self, first: int, count: int = 1) -> NDArray[Any]:
        row_size = math.prod(self.shape[1:]) * self._dtype.itemsize
        if not 0 <= count * row_size <= MAX_BYTES:
            raise MazeError(f"an array is past the limit of {MAX_BYTES:,} bytes")
        self._member.seek(self._header_size + first * row_size)
        return np.frombuffer(self._member.read(count * row_size), self._dtype).reshape(count, *self.shape[1:])

    @cached_property
    def offsets(self) -> NDArray[np.int64]:
        """For a column of lengths: where each part begins, and then where the last one ends."""
        return np.concatenate([[0], np.cumsum(self.rows(0, self.shape[0]))])


class DataSet:
    """The mazes of an open .npz file, by their index from 0."""

    def __init__(self, file: BinaryIO, max_cells: int = MAX_CELLS) -> None:
        with reporting_damage(*NOT_OURS):
            archive = zipfile.ZipFile(file)
            self._column = cache(lambda name: _Column(archive, name))
            self._count = len(range(self._column("starts").shape[0]))  # this fails if no index could hold it
        self._names, self._max_cells = archive.namelist(), max_cells

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Maze]:
        return map(self.maze, range(len(self)))

    def maze(self, index: int) -> Maze:
        with reporting_damage(*NOT_OURS):
            return self._square(index) if "walls.npy" in self._names else self._other(index)

    def _square(self, index: int) -> Maze:
        if math.prod(self._column("walls").shape[1:]) > 4 * self._max_cells:  # a room is four blocks
            raise MazeError(f"the maze is too large: the limit is {self._max_cells:,} cells")
        walls, start, goal, thin = (self._row(name, index) for name in ("walls", "starts", "goals", "thin"))
        return Maze(walls, start, goal, thin=bool(thin))

    def _other(self, index: int) -> Maze:
        if "details.npy" not in self._names:
            raise MazeError(
                "this data set does not record its layout: make the maze again with the options that made "
                f"the data set, and the seed {self._row('seeds', index)}"
            )
        details = json.loads(self._part("details", "detail_counts", index).tobytes())
        passages = self._part("passages", "passage_counts", index)
        return from_document(details | {"passages": passages}, self._max_cells)

    def _row(self, name: str, index: int) -> Any:
        return self._column(name).rows(index)[0]

    def _part(self, name: str, lengths: str, index: int) -> NDArray[Any]:
        first, stop = self._column(lengths).offsets[index : index + 2].tolist()
        return self._column(name).rows(first, stop - first)


def read(file: BinaryIO, request: Request) -> Maze:
    mazes = DataSet(file, request.max_cells)
    page = 1 if request.page is None and len(mazes) == 1 else request.page
    if not (isinstance(page, int) and page <= len(mazes)):
        choice = Suggestion(f"for the first, or a number up to {len(mazes)}", page=1)
        raise MazeError(f"it is a data set of {len(mazes):,} mazes", choice)
    return with_request(mazes.maze(page - 1), request, "dataset")


def is_dataset(path: StrPath) -> bool:
    return Path(path).suffix.lower() == ".npz"


def mazes_in(path: StrPath) -> Iterator[Maze]:
    """Every maze of a data set, in order."""
    with opened(path) as (file, _):
        yield from DataSet(file)

"""Where a pack's mazes go: a stream, a file, a folder, a book or a data set."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal, TypeVar

from mazekit._util.files import StrPath, writing
from mazekit._util.parallel import Workers
from mazekit.drawing import render
from mazekit.errors import MazeError, Suggestion
from mazekit.formats.catalogue import FORMATS
from mazekit.formats.writing import encode, format_for
from mazekit.generation import datasets
from mazekit.generation.packs import BATCH_MAZES, Batch, Pack
from mazekit.generation.recipe import PERFECT, Recipe
from mazekit.model.maze import Maze

T = TypeVar("T")
Kind = Literal["stream", "file", "folder", "book", "data set", "film"]

PICTURES = {"picture": ".png", "svg": ".svg", "pdf": ".pdf"}  # to look at, where `FORMATS` are to be read
KINDS: dict[str, Kind] = {".npz": "data set", ".pdf": "book", ".gif": "film", ".html": "film"}
FILES_A_TASK = 50  # few, so that files appear steadily


@dataclass(frozen=True)
class Destination:
    """A path, or None for a stream; a format, if the name does not say; and a book's looks."""

    output: StrPath | None
    to: str | None = None
    title: str = ""
    paper: str = "a4"
    per_page: int = 1
    font: StrPath | None = None

    @property
    def path(self) -> Path:
        return Path(self.output or "")

    def kind(self, count: int) -> Kind:
        if self.output in (None, "-"):
            return "stream"
        suffix = self.path.suffix.lower()
        if str(self.output).endswith(("/", os.sep)) or self.path.is_dir() or (count > 1 and not suffix):
            return "folder"
        return KINDS.get(suffix, "file")

    def format(self, recipe: Recipe, count: int) -> str:
        """What each maze is written as. A request that cannot be met is refused here, before any work."""
        kind = self.kind(count)
        if count > 1 and kind not in ("folder", "book", "data set"):
            raise MazeError("several mazes need somewhere to go: give -o with a folder, a .pdf or an .npz")
        if kind != "book" and (self.title or self.font or self.per_page > 1 or self.paper != "a4"):
            raise MazeError("a title, a font, paper and mazes per page are for a book: give -o with a .pdf")
        if self.to and self.to not in PICTURES and self.to not in FORMATS:
            raise MazeError(f"there is no format {self.to!r}: choose from {', '.join([*FORMATS, *PICTURES])}")
        if kind in ("stream", "folder"):
            return self.to or _format_for("", recipe)
        suffix = self.path.suffix.lower()
        picture = next((name for name in PICTURES if PICTURES[name] == suffix), None)
        name_matters = kind != "file" or picture or (suffix and self.to in PICTURES)
        if self.to and name_matters and _suffix(self.to) != suffix:
            raise MazeError(
                f"the format {self.to} makes no {suffix} file: end the name in {_suffix(self.to)}, "
                "or let the name choose the format"
            )
        return self.to or picture or _format_for(self.path if kind == "file" else "", recipe)

    def targets(self, pack: Pack) -> Iterator[Path]:
        """The files that will be written."""
        kind = self.kind(pack.count)
        if kind == "folder":
            digits, suffix = max(len(str(pack.count)), 2), _suffix(self.format(pack.recipe, pack.count))
            yield from (self.path / f"maze-{place + 1:0{digits}}{suffix}" for place in range(pack.count))
        elif kind != "stream":
            yield self.path

    def in_the_way(self, pack: Pack) -> Path | None:
        """The first of those that exists already."""
        return next(filter(Path.exists, self.targets(pack)), None) if self.path.exists() else None

    def write(
        self,
        pack: Pack,
        workers: Workers,
        force: bool,
        inputs: Sequence[Path] = (),
        advance: Callable[[int], None] = lambda mazes: None,
    ) -> None:
        """Make the mazes and save them. `advance` is told of each batch."""
        kind, format = self.kind(pack.count), self.format(pack.recipe, pack.count)
        if kind in ("stream", "film"):
            raise MazeError(f"a pack is no {kind}: name a folder, a maze file, a .pdf or an .npz")
        if not force and (existing := self.in_the_way(pack)):
            raise MazeError(
                f"{existing} exists", Suggestion("to replace it, or choose another name", force=True)
            )
        batches = pack.batches(workers, BATCH_MAZES if kind == "data set" else FILES_A_TASK)

        def made(work: Callable[[Pack, Batch], T]) -> Iterator[T]:
            with workers.map(partial(work, pack), batches) as parts:
                for batch, part in zip(batches, parts, strict=True):
                    yield part
                    advance(len(batch.places))

        if kind == "folder":
            self.path.mkdir(parents=True, exist_ok=True)
        contents = chain.from_iterable(made(partial(_files, format=format)))
        for target in self.targets(pack):
            with writing(target, *inputs) as file:
                if kind == "data set":
                    datasets.write_npz(file, made(datasets.arrays), str(target.parent))
                elif kind == "book":
                    file.write(self._book(chain.from_iterable(made(_mazes))))
                else:
                    file.write(next(contents))

    def _book(self, mazes: Iterator[Maze]) -> bytes:
        from mazekit.books import Book, Design

        design = Design(
            paper=self.paper,
            title=self.title,
            per_page=self.per_page,
            font=self.font,
            corridor=0,
            title_page=False,
        )
        return Book(mazes, design).pdf()


def as_bytes(maze: Maze, format: str) -> bytes:
    """A maze as a file to read, or as a picture to look at."""
    return render(maze, PICTURES[format]) if format in PICTURES else encode(maze, format)


def _format_for(path: StrPath, recipe: Recipe) -> str:
    if not (recipe.on_grid or Path(path).suffix):
        return "json"
    return format_for(path, recipe.algorithm in PERFECT)


def _suffix(format: str) -> str:
    return PICTURES.get(format) or FORMATS[format].suffix


def _mazes(pack: Pack, batch: Batch) -> list[Maze]:
    return [maze for _, maze in pack.made(batch)]


def _files(pack: Pack, batch: Batch, format: str) -> list[bytes]:
    return [as_bytes(maze, format) for _, maze in pack.made(batch)]

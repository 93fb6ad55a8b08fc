"""Where a pack's mazes go: a stream, a file, a folder, a book or a data set."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal, TypeVar

from mazekit._util.checks import check_choice
from mazekit._util.files import StrPath, writing
from mazekit._util.parallel import Workers
from mazekit._util.text import count
from mazekit.drawing import render
from mazekit.errors import MazeError, Suggestion
from mazekit.formats import json_format
from mazekit.formats.catalogue import FORMATS
from mazekit.formats.writing import encode, format_for
from mazekit.generation.packs import BATCH_MAZES, Batch, Pack, batches
from mazekit.generation.recipe import PERFECT, Recipe
from mazekit.layouts.tilings import TILINGS
from mazekit.model.maze import Maze

T = TypeVar("T")
Kind = Literal["stream", "file", "folder", "book", "data set", "animation"]

PICTURES = {"picture": ".png", "svg": ".svg", "pdf": ".pdf"}  # to look at, where `FORMATS` are to be read
KINDS: dict[str, Kind] = {".npz": "data set", ".pdf": "book", ".gif": "animation", ".html": "animation"}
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
        if self.to:
            check_choice(self.to, [*FORMATS, *PICTURES], "format")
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

    def check_size(self, pack: Pack) -> None:
        """Refuse mazes that are too large for .json, before the memory to make them is taken."""
        recipe = pack.recipe
        as_json = self.format(recipe, pack.count) == "json" and self.kind(pack.count) != "data set"
        if as_json and recipe.algorithm in PERFECT:
            rooms = TILINGS[recipe.layout](recipe.rows, recipe.cols).rooms()
            filled = 1 if recipe.mask is None else recipe.mask.mean()
            shape = (recipe.floors, *rooms.shape) if recipe.floors > 1 else rooms.shape
            json_format.check_passages(shape, int(recipe.floors * rooms.sum() * filled) - 1)

    def targets(self, pack: Pack) -> Iterator[Path]:
        """The files that will be written."""
        kind = self.kind(pack.count)
        if kind == "folder":
            digits, suffix = max(len(str(pack.count)), 2), _suffix(self.format(pack.recipe, pack.count))
            yield from (self.path / f"maze-{place + 1:0{digits}}{suffix}" for place in range(pack.count))
        elif kind != "stream":
            yield self.path

    def first_existing(self, pack: Pack) -> Path | None:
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
        from mazekit.generation import datasets

        kind, format = self.kind(pack.count), self.format(pack.recipe, pack.count)
        if kind in ("stream", "animation"):
            raise MazeError(f"a pack is no {kind}: name a folder, a maze file, a .pdf or an .npz")
        self.check_size(pack)
        if not force and (existing := self.first_existing(pack)):
            raise MazeError(
                f"{existing} exists", Suggestion("to replace it, or choose another name", force=True)
            )
        inputs = [*inputs, *(Path(source) for source in pack.exclude if not isinstance(source, Pack))]
        tasks = batches(pack, workers, BATCH_MAZES if kind == "data set" else FILES_A_TASK)

        def made(work: Callable[[Batch], T]) -> Iterator[T]:
            with workers.map(work, tasks) as parts:
                for batch, part in zip(tasks, parts, strict=True):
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
        if kind == "folder":
            self._warn_of_older_mazes(pack)

    def _warn_of_older_mazes(self, pack: Pack) -> None:
        """Whoever reads the folder would take them for part of the pack. They are the user's to delete."""
        if older := sorted(set(self.path.glob("maze-[0-9]*")) - set(self.targets(pack))):
            warnings.warn(
                f"{self.path} still holds {count(len(older), 'older maze')}, from {older[0].name} to "
                f"{older[-1].name}: delete what is not part of this pack",
                stacklevel=4,
            )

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


def _mazes(batch: Batch) -> list[Maze]:
    return [maze for _, maze in batch.make()]


def _files(batch: Batch, format: str) -> list[bytes]:
    return [as_bytes(maze, format) for _, maze in batch.make()]

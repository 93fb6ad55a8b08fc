"""Packs of mazes: which seeds they have, and which of them have no route."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from hashlib import blake2b, sha256
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, cast

from mazekit._util.checks import check_count, check_share
from mazekit._util.parallel import Workers
from mazekit.errors import MazeError
from mazekit.generation.ends import Ends, make_unsolvable
from mazekit.generation.recipe import SEEDS, GeneratorName, Recipe, new_seed, nth_seed
from mazekit.generation.statistics import stats

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from mazekit._util.files import StrPath
    from mazekit.model.maze import Maze

MAX_COUNT = 100_000_000  # mazes in a pack; at a kilobyte each, more would fill most disks
SHUFFLE_BLOCK = 100  # the mazes with no route are shuffled within each so many
BATCH_CELLS = 2_000_000  # the most in one task, which keeps a worker's memory small
BATCH_MAZES = 1000  # and enough that sending a task costs little beside doing it
# `unique` gives up after so many repeats in a row, and so many more for each maze that it has. While one
# of n equally likely mazes is missing, 10n repeats in a row have a chance of e^-10.
MAX_REPEATS, MAX_REPEATS_A_MAZE = 1000, 10


@dataclass(frozen=True, repr=False)
class Pack:
    """Many mazes of one kind, as `pack` returns them.

    A pack has a length, and can be looped over and indexed. Each maze is made when it is asked for.

    Attributes
    ----------
    seed : int
        The seed that makes this pack again.
    count : int
        The number of mazes.

    Examples
    --------
    >>> mazes = pack(3, 4, count=100, seed=1)
    >>> mazes, mazes[3] == list(mazes)[3]
    (<Pack of 100 mazes, seed 1>, True)
    """

    recipe: Recipe
    seed: int
    count: int = 1
    hardest_of: int = 1
    unsolvable_share: float = 0.0
    unique: bool = False
    exclude: tuple[StrPath | Pack, ...] = ()

    def __post_init__(self) -> None:
        check_count(self.seed, "seed", 0, SEEDS - 1)
        check_count(self.count, "count", 1, MAX_COUNT)
        check_count(self.hardest_of, "hardest_of", 1, MAX_COUNT)
        check_share(self.unsolvable_share, "unsolvable_share")
        if not all(isinstance(each, str | os.PathLike | Pack) for each in self.exclude):
            raise MazeError("must be a path or a pack, or a list of them", parameter="exclude")

    def __repr__(self) -> str:
        return f"<Pack of {self.count:,} mazes, seed {self.seed}>"

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Maze]:
        return map(self.__getitem__, range(self.count))

    def __getitem__(self, index: SupportsIndex) -> Maze:
        if not -self.count <= operator.index(index) < self.count:
            raise IndexError(f"the pack has {self.count:,} mazes, so there is none at index {index}")
        place = operator.index(index) % self.count
        return self._make(place, self._numbers[place])[1]

    def save(
        self, path: StrPath, format: str | None = None, *, force: bool = False, workers: int | None = None
    ) -> None:
        """Write the mazes to a folder, a data set or a book.

        Parameters
        ----------
        path : path
            A folder, which gets a file for each maze; or a name that ends in ``.npz`` or ``.pdf``.
        format : str, optional
            The format of the files in a folder, such as textbook, json or svg.
        force : bool
            Whether to replace existing files.
        workers : int, optional
            The number of processes. By default there is one for each core.

        Raises
        ------
        MazeError
            If a file exists, or the format cannot hold these mazes.
        """
        from mazekit.destination import Destination

        Destination(path, format).write(self, Workers(workers), force)

    @cached_property
    def _numbers(self) -> Sequence[int]:
        return self._choose_numbers(Workers(1))

    def _make(self, place: int, number: int) -> tuple[int, Maze]:
        seed = self._seed(number)
        maze = self.recipe.make(seed)
        return seed, make_unsolvable(maze) if self._is_unsolvable(place) else maze

    def _batch_size(self, most: int) -> int:
        return max(min(BATCH_CELLS // self.recipe.size, most) // self.hardest_of, 1)

    def _seed(self, number: int) -> int:
        if self.hardest_of == 1:
            return nth_seed(self.seed, number)
        tries = range(number * self.hardest_of, (number + 1) * self.hardest_of)
        return max((nth_seed(self.seed, attempt) for attempt in tries), key=self._difficulty)

    def _difficulty(self, seed: int) -> float:
        return stats(replace(self.recipe, unsolvable=False).make(seed)).difficulty or 0

    def _is_unsolvable(self, place: int) -> bool:
        """The share is dealt out evenly, and then shuffled within each block, so that none can be guessed."""
        if not self.unsolvable_share or self.recipe.unsolvable:
            return False
        first = place - place % SHUFFLE_BLOCK
        dealt = first + _shuffled(self.seed, first, min(SHUFFLE_BLOCK, self.count - first))[place - first]
        return round((dealt + 1) * self.unsolvable_share) > round(dealt * self.unsolvable_share)

    def _choose_numbers(self, workers: Workers) -> Sequence[int]:
        """Each maze's number among the seeds. Those of repeated and excluded mazes are skipped."""
        if not (self.unique or self.exclude):
            return range(self.count)
        seen = {_digest(maze) for source in self.exclude for maze in _mazes_in(source)}
        size = self._batch_size(min(BATCH_MAZES, self.count * self.hardest_of))
        tasks = (range(first, first + size) for first in count(0, size))
        kept: list[int] = []
        repeats = 0
        with workers.map(self._digests, tasks) as parts:
            for number, (solvable, unsolvable) in enumerate(chain.from_iterable(parts)):
                digest = unsolvable if self._is_unsolvable(len(kept)) else solvable
                repeats = repeats + 1 if digest in seen else 0
                if not repeats:
                    kept.append(number)
                if self.unique:
                    seen.add(digest)
                if len(kept) == self.count:
                    return kept
                if repeats > MAX_REPEATS + MAX_REPEATS_A_MAZE * len(seen):
                    break
        raise MazeError(
            f"only {len(kept):,} different mazes of this kind were found, not {self.count:,}: "
            "ask for fewer, or for larger ones"
        )

    def _digests(self, numbers: range) -> list[tuple[bytes, bytes]]:
        """What stands for each maze's walls: as made, and when cut."""
        mazes = (self.recipe.make(self._seed(number)) for number in numbers)
        may_cut = self.unsolvable_share and not self.recipe.unsolvable
        return [(_digest(maze), _digest(make_unsolvable(maze)) if may_cut else b"") for maze in mazes]


class Batch(NamedTuple):
    """A worker's task: some places in a pack, and their mazes' numbers among its seeds."""

    pack: Pack
    places: range
    numbers: Sequence[int]

    def make(self) -> Iterator[tuple[int, Maze]]:
        """Each maze, with the seed that makes it alone."""
        return map(self.pack._make, self.places, self.numbers)


def batches(pack: Pack, workers: Workers, most: int) -> list[Batch]:
    """A pack in parts of at most so many mazes."""
    pack = replace(pack)  # without its cached numbers, which would be sent with each task
    numbers, size, places = pack._choose_numbers(workers), pack._batch_size(most), range(pack.count)
    return [
        Batch(pack, places[first : first + size], numbers[first : first + size]) for first in places[::size]
    ]


def first_alone(pack: Pack) -> Pack:
    """A pack's first maze, as a pack whose recipe and seed make it directly."""
    recipe = replace(pack.recipe, unsolvable=pack.recipe.unsolvable or pack._is_unsolvable(0))
    return Pack(recipe, pack._seed(pack._numbers[0]))


def _mazes_in(source: StrPath | Pack) -> Iterator[Maze]:
    """The mazes of a pack, a data set, a maze file or a folder of them."""
    from mazekit.formats.datasets import is_dataset, mazes_in
    from mazekit.formats.reading import read

    if isinstance(source, Pack):
        return iter(source)
    files = sorted(Path(source).glob("[!.]*")) if Path(source).is_dir() else [source]
    return chain.from_iterable(mazes_in(file) if is_dataset(file) else [read(file)] for file in files)


def _digest(maze: Maze) -> bytes:
    """What stands for a maze's inner walls. Gaps in the outer wall only say where the ends are."""
    walls = maze.walls[1:-1, 1:-1] if maze.layout.on_grid else maze.passages
    return blake2b(b"%r" % (walls.shape,) + walls.tobytes(), digest_size=16).digest()


@lru_cache(maxsize=2)
def _shuffled(seed: int, first: int, length: int) -> list[int]:
    return sorted(range(length), key=lambda place: sha256(b"%d %d" % (seed, first + place)).digest())


def pack(
    rows: int,
    cols: int,
    count: int,
    seed: int | None = None,
    *,
    hardest_of: int = 1,
    unsolvable_share: float = 0.0,
    unique: bool = False,
    exclude: StrPath | Pack | Sequence[StrPath | Pack] = (),
    algorithm: GeneratorName = "backtracker",
    braid: float = 0.0,
    mask: ArrayLike | None = None,
    ends: Ends = "corners",
    unsolvable: bool = False,
    layout: str = "square",
    floors: int = 1,
    weave: float = 0.0,
    wrap: bool = False,
) -> Pack:
    """Describe many mazes of one kind, to loop over, index or save.

    Parameters
    ----------
    rows, cols : int
        The size of each maze, as for `generate`.
    count : int
        The number of mazes, up to 100 million.
    seed : int, optional
        The same seed and options give the same pack, with any number of workers and in every release.
    hardest_of : int
        Each maze is the hardest of so many tries, as `stats` measures difficulty.
    unsolvable_share : float
        The share of the mazes that have no route, from 0 to 1.
    unique : bool
        Whether to skip a maze that has the walls of an earlier one.
    exclude : path or Pack, or a list of them
        Skip a maze that has the walls of one in these data sets, folders, maze files or packs. Use it to
        keep a test set apart from a training set.
    algorithm, braid, mask, ends, unsolvable, layout, floors, weave, wrap
        As for `generate`.

    Returns
    -------
    Pack
        The mazes. None is made until it is asked for.

    Raises
    ------
    MazeError
        If the options do not go together. If too few mazes differ, the error comes when they are made.

    Examples
    --------
    >>> training = pack(3, 3, count=150, seed=1, algorithm="wilson", unique=True)
    >>> test = pack(3, 3, count=20, seed=2, algorithm="wilson", exclude=training)
    >>> any(maze in training for maze in test)
    False
    """
    shape: Any = mask  # the recipe makes an array of it
    recipe = Recipe(rows, cols, algorithm, braid, shape, ends, unsolvable, layout, floors, weave, wrap)
    excluded = tuple(exclude) if isinstance(exclude, list | tuple) else (exclude,)
    seed = new_seed() if seed is None else seed
    return Pack(recipe, seed, count, hardest_of, unsolvable_share, unique, cast(Any, excluded))

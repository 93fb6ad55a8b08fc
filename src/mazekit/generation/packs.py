"""Packs of mazes: which seeds they have, and which of them have no route."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b, sha256
from itertools import chain, count
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NamedTuple

from mazekit._util.parallel import Workers
from mazekit.errors import MazeError
from mazekit.generation.ends import cut
from mazekit.generation.recipe import Recipe, new_seed, nth_seed
from mazekit.generation.statistics import stats

if TYPE_CHECKING:
    from mazekit._util.files import StrPath
    from mazekit.model.maze import Maze

MOST = 100_000_000  # mazes in a pack; at a kilobyte each, more would fill most disks
HAND = 100  # the mazes with no route are shuffled within each so many
BATCH_CELLS = 2_000_000  # the most in one task, which keeps a worker's memory small
BATCH_MAZES = 1000  # and enough that sending a task costs little beside doing it
# `unique` gives up after so many repeats in a row, and so many more for each maze that it has. While one
# of n equally likely mazes is missing, 10n repeats in a row have a chance of e^-10.
PATIENCE, PATIENCE_A_MAZE = 1000, 10


class Batch(NamedTuple):
    """Some mazes' places in a pack, and their numbers among its seeds. Skipped repeats make them differ."""

    places: range
    numbers: Sequence[int]


@dataclass(frozen=True)
class Pack:
    """`count` mazes, each the hardest of so many tries. They are the same with any number of workers."""

    recipe: Recipe
    seed: int
    count: int = 1
    hardest_of: int = 1
    unsolvable_share: float = 0.0
    unique: bool = False

    def __post_init__(self) -> None:
        for name in "count", "hardest_of":
            if not (isinstance(value := getattr(self, name), Integral) and 1 <= int(value) <= MOST):
                raise MazeError(f"{name} must be a whole number from 1 to {MOST:,}, not {value!r}")
        if not (isinstance(share := self.unsolvable_share, Real) and 0 <= share <= 1):
            raise MazeError(f"the unsolvable share must be from 0 to 1, not {share!r}")

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Maze]:
        return (maze for batch in self.batches(Workers(1)) for _, maze in self.made(batch))

    def save(
        self, path: StrPath, format: str | None = None, *, force: bool = False, workers: int | None = None
    ) -> None:
        """Write a folder of maze files, an .npz data set or a .pdf book. Only `force` replaces a file."""
        from mazekit.publishing import Destination

        Destination(path, format).write(self, Workers(workers), force)

    def batches(self, workers: Workers, most: int = BATCH_MAZES) -> list[Batch]:
        """The pack in parts of at most so many mazes, a task each."""
        numbers = self._distinct(workers) if self.unique else range(self.count)
        size, places = self._batch_size(most), range(self.count)
        return [
            Batch(places[first : first + size], numbers[first : first + size]) for first in places[::size]
        ]

    def made(self, batch: Batch) -> Iterator[tuple[int, Maze]]:
        """Each maze of a batch, with the seed that makes it alone."""
        for place, number in zip(*batch, strict=True):
            seed = self._seed(number)
            maze = self.recipe.make(seed)
            yield seed, cut(maze) if self._is_cut(place) else maze

    def first(self) -> tuple[Recipe, int]:
        """The recipe and the seed that make the first maze alone."""
        return replace(self.recipe, unsolvable=self.recipe.unsolvable or self._is_cut(0)), self._seed(0)

    def _batch_size(self, most: int) -> int:
        return max(min(BATCH_CELLS // self.recipe.size, most) // self.hardest_of, 1)

    def _seed(self, number: int) -> int:
        if self.hardest_of == 1:
            return nth_seed(self.seed, number)
        tries = range(number * self.hardest_of, (number + 1) * self.hardest_of)
        return max((nth_seed(self.seed, attempt) for attempt in tries), key=self._difficulty)

    def _difficulty(self, seed: int) -> float:
        return stats(replace(self.recipe, unsolvable=False).make(seed)).difficulty or 0

    def _is_cut(self, place: int) -> bool:
        """The share is dealt out evenly, and then shuffled within each hand, so that none can be guessed."""
        if not self.unsolvable_share or self.recipe.unsolvable:
            return False
        first = place - place % HAND
        dealt = first + _shuffled(self.seed, first, min(HAND, self.count - first))[place - first]
        return round((dealt + 1) * self.unsolvable_share) > round(dealt * self.unsolvable_share)

    def _distinct(self, workers: Workers) -> list[int]:
        """The numbers of the first `count` mazes whose walls all differ."""
        size = self._batch_size(min(BATCH_MAZES, self.count * self.hardest_of))
        tasks = (range(first, first + size) for first in count(0, size))
        kept: dict[bytes, int] = {}
        repeats = 0
        with workers.map(self._digests, tasks) as parts:
            for number, (uncut, when_cut) in enumerate(chain.from_iterable(parts)):
                digest = when_cut if self._is_cut(len(kept)) else uncut
                repeats = repeats + 1 if digest in kept else 0
                kept.setdefault(digest, number)
                if len(kept) == self.count or repeats > PATIENCE + PATIENCE_A_MAZE * len(kept):
                    break
        if len(kept) < self.count:
            raise MazeError(
                f"only {len(kept):,} different mazes of this kind were found, not {self.count:,}: "
                "ask for fewer, or for larger ones"
            )
        return list(kept.values())

    def _digests(self, numbers: range) -> list[tuple[bytes, bytes]]:
        """What stands for each maze's walls: as made, and when cut."""
        mazes = (self.recipe.make(self._seed(number)) for number in numbers)
        may_cut = self.unsolvable_share and not self.recipe.unsolvable
        return [(_digest(maze), _digest(cut(maze)) if may_cut else b"") for maze in mazes]


def _digest(maze: Maze) -> bytes:
    walls = maze.passages if maze.layout.woven else maze.grid  # each woven maze has a layout of its own
    return blake2b(walls.tobytes(), digest_size=16).digest()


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
    **options: Any,
) -> Pack:
    """Many mazes, to loop over or to save. The `options` are those of `generate`.

    >>> [maze.shape for maze in pack(3, 4, count=2, algorithm="wilson")]
    [(3, 4), (3, 4)]
    """
    recipe = Recipe(rows, cols, **options)
    return Pack(recipe, new_seed() if seed is None else seed, count, hardest_of, unsolvable_share, unique)

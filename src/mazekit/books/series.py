"""Mazes for a book, which grow from one size to another through a mixture of layouts and masks."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, cycle, islice, repeat
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from mazekit._util.checks import check_choice, check_count
from mazekit.drawing.shapes import ARROW_MARGIN
from mazekit.errors import MazeError, Suggestion
from mazekit.generation import alphabet, masks
from mazekit.generation.recipe import SEEDS, GeneratorName, Recipe, nth_seed
from mazekit.generation.statistics import stats
from mazekit.layouts.tilings import TILINGS

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.layouts.tilings import Tiling
    from mazekit.model.maze import Maze

Mask: TypeAlias = "NDArray[np.bool_]"

ALL_LAYOUTS = "square", "hex", "round", "triangle"
PLAIN = "none"  # among the masks, the lack of one
SMALLEST, LARGEST = (5, 5), (16, 16)
DEFAULT_COUNT, MAX_COUNT = 20, 10_000
POOR_FOR_MASKS = "round", "triangle"  # their edges blur a mask, so they have one only if no other layout can
ROUND_DENSITY = 0.66  # rooms in a round maze, for each square of its box
MIN_MASKED_ROOMS = 100  # rooms; with fewer, a heart or a letter cannot be told from a blot
TYPICAL_DIFFICULTY = 0.14  # for each room, as `stats` measures it
TYPICAL_MOVES = 1.3  # times the rooms to the power of 3/4
MAX_DEVIATION = 0.06  # as when difficulty and length are each a sixth off
TRIES = 4  # at each maze, to find one of the right difficulty


@dataclass(frozen=True)
class Puzzle:
    """One maze of a series, before it is made. It is to have about so many `rooms`.

    It covers `height` by `width` on the page, where a square room is 1 by 1.
    """

    series: Series
    seed: int
    layout: str
    mask: Mask | None
    rooms: float
    height: float
    width: float
    shrunk: bool = False  # whether it gave up rooms to fit the page

    @property
    def tiling(self) -> Tiling:
        kind = TILINGS[self.layout]
        return kind(*kind.fitting(self.width, self.height))

    @property
    def weave(self) -> float:
        return self.series.weave if TILINGS[self.layout].weaves else 0

    def scaled(self, factor: float) -> Puzzle:
        shrunk = self.shrunk or factor < 1
        return replace(self, height=factor * self.height, width=factor * self.width, shrunk=shrunk)

    def sized(self) -> Puzzle:
        """Over as much of the page as its rooms need: a mask leaves some out, and not all are of one size."""
        kind = TILINGS[self.layout]
        if self.mask is not None:
            height, width = self.mask.shape
            covered = float(np.count_nonzero(self.mask))
        elif kind.inward:
            height, width, covered = 1, 1, ROUND_DENSITY
        else:
            height, width, covered = self.height, self.width, self.height * self.width
        factor = math.sqrt(self.rooms * kind.spacing.real * kind.spacing.imag / covered)
        return replace(self, height=factor * height, width=factor * width)

    def with_aspect(self, aspect: float) -> Puzzle:
        """In the proportions of a space of this height for its width, with an arrow above and below."""
        arrows = 2 * ARROW_MARGIN
        width = (arrows + math.sqrt(arrows * arrows + 4 * aspect * self.rooms)) / (2 * aspect)
        return replace(self, height=self.rooms / width, width=width)

    def alternatives(self, aspect: float) -> Iterator[Puzzle]:
        """Itself; then itself in the proportions of the page; then likewise in each other layout."""
        for layout in dict.fromkeys([self.layout, *self.series.suitable_layouts(self.mask is not None)]):
            yield replace(self, layout=layout).sized()
            yield replace(self, layout=layout).with_aspect(aspect).sized()

    def make(self) -> Maze:
        tiling, series = self.tiling, self.series
        options: dict[str, Any] = {"ends": "openings", "layout": self.layout, "weave": self.weave}
        recipe = Recipe(tiling.rows, tiling.cols, series.algorithm, series.braid, **options)
        if self.mask is not None:
            recipe = replace(recipe, mask=masks.fitted(self.mask, recipe.mask_shape))
        tries = []
        for attempt in range(TRIES):
            maze = _woven_if_possible(recipe, nth_seed(self.seed, attempt))
            tries.append((self._deviation(maze), attempt, maze))
            if tries[-1][0] < MAX_DEVIATION:
                break
        return min(tries)[2]

    def _deviation(self, maze: Maze) -> float:
        """How far a maze is from the usual difficulty and length. At one size, both vary threefold."""
        found, side = stats(maze), math.sqrt(self.rooms)
        difficulty = (found.difficulty or 0) / (TYPICAL_DIFFICULTY * self.rooms) - 1
        moves = (found.moves or 0) / (TYPICAL_MOVES * side * math.sqrt(side)) - 1
        return difficulty * difficulty + moves * moves


def _woven_if_possible(recipe: Recipe, seed: int) -> Maze:
    """A small maze or a narrow mask may leave no room for a crossing."""
    try:
        return recipe.make(seed)
    except MazeError:
        return replace(recipe, weave=0).make(seed)


@dataclass(frozen=True)
class Series:
    """`count` mazes, from `smallest` to `largest` as (rows, cols) of squares. Others have as many rooms.

    With neither size, they have the rooms of 5 x 5 up to 16 x 16, in the proportions of the page.
    They take the `layouts` in turn, and so the `masks`, in which a word stands for each of its letters.
    """

    seed: int
    count: int = DEFAULT_COUNT
    smallest: tuple[int, int] | None = None
    largest: tuple[int, int] | None = None
    layouts: Sequence[str] = ALL_LAYOUTS
    masks: Sequence[str] = ()
    algorithm: GeneratorName = "backtracker"
    braid: float = 0.0
    weave: float = 0.0

    def __post_init__(self) -> None:
        check_count(self.count, "count", 1, MAX_COUNT)
        _check_size(self.smallest, "smallest")
        _check_size(self.largest, "largest")
        smallest, largest = self.sizes
        if math.prod(smallest) > math.prod(largest):
            sizes = ("x".join(map(str, size)) for size in self.sizes)
            raise MazeError("the mazes cannot grow from {} up to {}: put the smaller first".format(*sizes))
        for layout in split_names(self.layouts) or [""]:
            check_choice(layout, TILINGS, "layouts")
        check_count(self.seed, "seed", 0, SEEDS - 1)
        if (needed := len(self.mask_names)) > self.count:
            cause = f"the masks and their letters take {needed} mazes, and the book has {self.count}"
            raise MazeError(cause, Suggestion(count=needed))
        Recipe(*largest, self.algorithm, self.braid, weave=self.weave)  # which checks these

    @property
    def sizes(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The first and the last. A default gives way to a size that lies beyond it."""
        smallest, largest = self.smallest, self.largest
        if smallest is None:
            smallest = SMALLEST if largest is None else min(SMALLEST, largest, key=math.prod)
        if largest is None:
            largest = max(LARGEST, smallest, key=math.prod)
        return smallest, largest

    @property
    def fills_page(self) -> bool:
        return self.smallest is None and self.largest is None

    @cached_property
    def puzzles(self) -> list[Puzzle]:
        """Easiest first. The masks begin once the mazes are large enough, but in time for each to appear."""
        shares = np.arange(self.count)[:, np.newaxis] / max(self.count - 1, 1)
        smallest, largest = np.array(self.sizes)
        sizes = (smallest + shares * (largest - smallest)).tolist()
        side = math.sqrt(MIN_MASKED_ROOMS)
        pictures = [
            None if name.lower() == PLAIN else masks.silhouette(name, side, side) for name in self.mask_names
        ]
        too_small = sum(rows * cols < MIN_MASKED_ROOMS for rows, cols in sizes)
        plain = min(too_small, max(self.count - len(pictures), 0)) if pictures else self.count
        kinds = chain(
            islice(zip(cycle(self.suitable_layouts(False)), repeat(None)), plain), self._masked(pictures)
        )
        puzzles = []
        for number, ((rows, cols), (layout, mask)) in enumerate(zip(sizes, kinds, strict=False)):
            rooms = rows * cols if mask is None else max(rows * cols, MIN_MASKED_ROOMS)
            seed = nth_seed(int(self.seed), number * TRIES)
            puzzles.append(Puzzle(self, seed, layout, mask, rooms, rows, cols))
        return puzzles

    def suitable_layouts(self, masked: bool) -> list[str]:
        """The layouts for a maze with a mask, or without."""
        layouts = split_names(self.layouts)
        return [layout for layout in layouts if not (masked and layout in POOR_FOR_MASKS)] or layouts

    def _masked(self, pictures: list[Mask | None]) -> Iterator[tuple[str, Mask | None]]:
        """Round after round: each mask on the next layout that suits one, and then the other layouts."""
        turns = cycle(self.suitable_layouts(True))
        others = [
            layout for layout in self.suitable_layouts(False) if layout not in self.suitable_layouts(True)
        ]
        while True:
            yield from ((next(turns), picture) for picture in pictures)
            yield from ((layout, None) for layout in others)

    @property
    def mask_names(self) -> list[str]:
        """With each word spelled out."""
        names = []
        for name in split_names(self.masks):
            if name.lower().startswith(masks.WORD):
                names += [masks.WORD + letter for letter in alphabet.letters(name[len(masks.WORD) :])]
            else:
                names.append(name)
        return names


def _check_size(size: Any, parameter: str) -> None:
    is_pair = isinstance(size, tuple | list | np.ndarray) and len(size) == 2
    if size is not None and not (
        is_pair and all(isinstance(side, Integral) and int(side) >= 2 for side in size)
    ):
        raise MazeError("must be rows and columns, each a whole number from 2", parameter=parameter)


def split_names(names: Any) -> list[str]:
    """Names from a list, or from one string with commas, unless that is a file's name."""
    if isinstance(names, str):
        names = [names] if os.path.isfile(names) else names.split(",")  # noqa: PTH113 (Path raises if long)
    return [str(name).strip() for name in names]

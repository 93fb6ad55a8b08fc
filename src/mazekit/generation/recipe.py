"""`generate`: from a size, options and a seed to a maze."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

import numpy as np

from mazekit._util.checks import check_choice, check_count, check_share
from mazekit.errors import MazeError, Suggestion
from mazekit.generation import open_maps
from mazekit.generation.carving_plan import masked_positions, plan_carving
from mazekit.generation.ends import ENDS, IN_BLOCKS, Ends, make_unsolvable, middle_passages, middle_rooms
from mazekit.generation.statistics import largest_region
from mazekit.kernels import call
from mazekit.kernels.carving import Carver, Random
from mazekit.kernels.containers import Log
from mazekit.layouts.grid import check_size, grid_of
from mazekit.layouts.table import TableLayout, tiling_for
from mazekit.model.maze import Maze, maze_on
from mazekit.model.trace import Step, Trace

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit._util.files import StrPath
    from mazekit.layouts import Layout

GeneratorName = Literal[
    "backtracker", "growing-tree", "prim", "kruskal", "wilson", "aldous-broder", "eller", "hunt-and-kill",
    "binary-tree", "sidewinder", "division", "serpentine", "caves", "dungeon",
]  # fmt: skip

PERFECT: dict[str, Callable[[Any], None]] = {
    "backtracker": lambda carver: carver.grow(2),
    "growing-tree": lambda carver: carver.grow(1),
    "prim": lambda carver: carver.grow(0),
    "kruskal": Carver.kruskal,
    "wilson": Carver.wilson,
    "aldous-broder": Carver.aldous_broder,
    "eller": Carver.eller,
    "hunt-and-kill": Carver.hunt_and_kill,
    "binary-tree": lambda carver: carver.join_runs(False),
    "sidewinder": lambda carver: carver.join_runs(True),
    "division": Carver.division,
    "serpentine": Carver.serpentine,
}
OPEN_MAPS = {"caves": open_maps.caves, "dungeon": open_maps.dungeon}
GENERATORS = (*PERFECT, *OPEN_MAPS)
ON_ANY_LAYOUT = ("backtracker", "growing-tree", "prim", "kruskal", "wilson", "aldous-broder", "hunt-and-kill")
SEEDS = 2**64
MASK_DETAIL = 4  # pixels across a room, where a mask is a picture
LONG_JOB = 400_000  # cells, from which Ctrl-C must work: random walks are slower than linear


@dataclass(frozen=True, eq=False)
class Recipe:
    """Everything that decides a maze but its seed. It is checked once, however many are made."""

    rows: int
    cols: int
    algorithm: GeneratorName = "backtracker"
    braid: float = 0.0
    mask: NDArray[np.bool_] | None = None
    ends: Ends = "corners"
    unsolvable: bool = False
    layout: str = "square"
    floors: int = 1
    weave: float = 0.0
    wrap: bool = False

    def __post_init__(self) -> None:
        check_choice(self.algorithm, GENERATORS, "algorithm")
        check_choice(self.ends, ENDS, "ends")
        least = 3 if self.algorithm in OPEN_MAPS else 1
        check_count(self.rows, "rows", least)
        check_count(self.cols, "cols", least)
        check_count(self.floors, "floors")
        check_share(self.braid, "braid")
        check_share(self.weave, "weave")
        if self.braid and self.algorithm in OPEN_MAPS:
            cause = f"{self.algorithm} makes open maps, which cannot be braided"
            raise MazeError(cause, Suggestion(braid=False))
        if self.on_grid:
            check_size(*self.blocks)
        else:
            self._check_table()
        if isinstance(self.mask, str):
            raise MazeError(
                "must be an array: mazekit.mask makes one from a name or a file", parameter="mask"
            )
        if self.mask is not None:
            object.__setattr__(self, "mask", Maze(self.mask).walls)
            if self.mask.ndim != 2:
                raise MazeError(
                    "must have only rows and columns: every floor gets the same one", parameter="mask"
                )
            if not self.mask.any():
                raise MazeError("is empty: it must be true (dark) where the maze goes", parameter="mask")
            if self.on_grid and self.mask.shape != self.mask_shape:
                problem = "must be {} x {}, and true (dark) where the maze goes".format(*self.mask_shape)
                raise MazeError(problem, parameter="mask")

    def _check_table(self) -> None:
        tiling_for(self.layout, int(self.rows), int(self.cols), int(self.floors), self.wrap, bool(self.weave))
        if self.algorithm not in ON_ANY_LAYOUT:
            problem = f"{self.algorithm} needs one flat square grid: choose from {', '.join(ON_ANY_LAYOUT)}"
            raise MazeError(problem, parameter="algorithm")
        if self.ends in IN_BLOCKS:
            others = ", ".join(ends for ends in ENDS if ends not in IN_BLOCKS)
            raise MazeError(f"{self.ends} needs one flat square grid: choose from {others}", parameter="ends")

    @property
    def on_grid(self) -> bool:
        """Whether its mazes are on the square grid, which text and arrays of blocks can hold."""
        return self.layout == "square" and self.floors == 1 and self.weave == 0 and not self.wrap

    @property
    def blocks(self) -> tuple[int, int]:
        """The shape of the walls, on the square grid."""
        rows, cols = int(self.rows), int(self.cols)
        return (rows, cols) if self.algorithm in OPEN_MAPS else (2 * rows + 1, 2 * cols + 1)

    @property
    def size(self) -> int:
        """How many cells each of its mazes has."""
        return self.blocks[0] * self.blocks[1] if self.on_grid else self._table.size

    @property
    def mask_shape(self) -> tuple[int, int]:
        """The shape to give a picture that is to be the mask. It has the proportions of one floor."""
        if self.layout == "square":
            return int(self.rows), int(self.cols)
        size = self._table.tiling.size * MASK_DETAIL
        return round(size.imag), round(size.real)

    def with_mask(self, name: StrPath) -> Recipe:
        """This recipe, to fill a built-in figure or the picture in a file."""
        from mazekit.generation.masks import mask

        return replace(self, mask=mask(name, self.mask_shape, 1 if self.layout == "square" else MASK_DETAIL))

    def make(self, seed: SupportsIndex, log: Any = None) -> Maze:
        check_count(seed, "seed", 0, SEEDS - 1)
        random, log = Random(int(seed)), log or Log(False)
        if self.algorithm in OPEN_MAPS:
            walls = OPEN_MAPS[self.algorithm](self.rows, self.cols, random)
            maze = Maze(~largest_region(Maze(walls if self.mask is None else walls | ~self.mask)))
        elif self.on_grid:
            layout = grid_of(int(self.rows), int(self.cols), True)
            grid = layout.solid()
            self.carve(grid, random, log)
            maze = maze_on(layout, grid)
        else:
            maze = self._carve_table(random, log)
        maze = ENDS[self.ends](maze, random)
        return make_unsolvable(maze) if self.unsolvable else maze

    def trace(self, seed: SupportsIndex) -> Trace:
        """The making of a maze, to be watched. What no kernel recorded is carved last, in reading order."""
        log = Log()
        maze = self.make(seed, log)
        steps, cells = log.arrays()
        lasting = np.flatnonzero((maze.grid.take(cells) == 0) == (steps == Step.CARVE))
        firsts = lasting[np.sort(np.unique(cells[lasting], return_index=True)[1])]
        steps, cells = steps[firsts], cells[firsts]
        if Step.BUILD not in steps:
            rest = np.setdiff1d(np.flatnonzero(maze.grid == 0), cells).astype(np.int32)
            steps, cells = np.pad(steps, (0, len(rest)), constant_values=Step.CARVE), np.append(cells, rest)
        return Trace(maze, steps, cells, maze.layout.positions([]), "made")

    def carve(self, grid: NDArray[np.uint8], random: Any, log: Any) -> NDArray[np.uint8]:
        """Make a perfect generator's maze in a solid square grid, and give its walls."""
        layout = grid_of(int(self.rows), int(self.cols), True)
        walls, carver = layout.unpadded(grid), Carver(layout, layout.steps, grid, random, log)
        call(PERFECT[self.algorithm], carver, long=grid.size > LONG_JOB)
        if self.mask is not None:
            # Cut the shape out of the finished maze and join the pieces again, which suits every generator.
            outside = np.pad(~largest_region(Maze(~self.mask)), 1).repeat(2, 0).repeat(2, 1)
            walls |= outside[1:-2, 1:-2] | outside[2:-1, 2:-1]
            call(carver.kruskal, long=grid.size > LONG_JOB)
        self._finish(carver, layout, grid)
        return walls

    def _carve_table(self, random: Any, log: Any) -> Maze:
        spared = middle_rooms(self._table)[: None if self.ends == "centre" else 0]
        layout, steps, wanted = plan_carving(self._table, self._floor, self.weave, spared, random)
        grid = layout.solid()
        carver = Carver(layout, steps, grid, random, log)
        layout.units(grid)[~self._floor] = 1
        call(PERFECT[self.algorithm], carver, long=grid.size > LONG_JOB)
        self._finish(carver, layout, grid, wanted)
        return maze_on(layout, grid)

    def _finish(
        self, carver: Any, layout: Layout, grid: NDArray[np.uint8], *wanted: NDArray[np.int32]
    ) -> None:
        """Open the passages that are wanted, as rows of a cell and a side, and braid the maze."""
        if self.ends == "centre":
            wanted += (middle_passages(layout, grid),)
        if wanted and any(map(len, wanted)):
            cells, sides = np.concatenate(wanted).T
            numbers = np.ravel_multi_index(tuple(layout.positions(cells).T), layout.shape)
            call(carver.open_passages, (numbers * 16 + sides).astype(np.int32), long=grid.size > LONG_JOB)
        if self.braid:
            call(carver.braid, self.braid, long=grid.size > LONG_JOB)

    @cached_property
    def _table(self) -> TableLayout:
        return TableLayout(self.layout, int(self.rows), int(self.cols), int(self.floors), bool(self.wrap))

    @cached_property
    def _floor(self) -> NDArray[np.bool_]:
        """The positions of a table that the maze fills."""
        table = self._table
        return np.broadcast_to(
            table.tiling.rooms() if self.mask is None else masked_positions(table, self.mask), table.shape
        )


def new_seed() -> int:
    return int.from_bytes(os.urandom(4))


def nth_seed(seed: int, number: int) -> int:
    """The seed of a pack's maze, from 0. The stride keeps packs with near seeds from sharing mazes."""
    return (seed + number * 0x2545F4914F6CDD1D) % SEEDS


def generate(
    rows: int,
    cols: int,
    algorithm: GeneratorName = "backtracker",
    seed: SupportsIndex | None = None,
    braid: float = 0.0,
    *,
    mask: ArrayLike | None = None,
    ends: Ends = "corners",
    unsolvable: bool = False,
    layout: str = "square",
    floors: int = 1,
    weave: float = 0.0,
    wrap: bool = False,
) -> Maze:
    """Make a new maze, with a start and a goal.

    Parameters
    ----------
    rows, cols : int
        The size in rooms, or in cells for an open map. A round maze has `rows` rings, and `cols` rooms in
        the first ring.
    algorithm : str
        How to make it: backtracker, growing-tree, prim, kruskal, wilson, aldous-broder or hunt-and-kill.
        One flat square grid also takes eller, binary-tree, sidewinder, division and serpentine, and the
        open maps caves and dungeon.
    seed : int, optional
        From 0 to 2**64 - 1. The same arguments give the same maze on every machine and in every release.
    braid : float
        The share of the dead ends to remove, from 0 to 1. Removing one makes a loop.
    mask : array_like of bool, optional
        True where the maze goes, as `mask` returns it. If the shape is in pieces, the largest is filled.
    ends : str
        Where the start and the goal go: corners, farthest, openings, centre, random, bottom-to-top or
        top-left.
    unsolvable : bool
        Whether to wall up every route, about halfway to the goal.
    layout : str
        The shape of the rooms: square, hex, triangle or round.
    floors : int
        The number of floors, which are joined by stairs.
    weave : float
        The share of the possible crossings to make, from 0 to 1. At a crossing, one passage runs under
        another.
    wrap : bool
        Whether opposite edges meet.

    Returns
    -------
    Maze
        The new maze.

    Raises
    ------
    MazeError
        If the maze would be too large, or the options do not go together.

    Examples
    --------
    >>> generate(4, 6, seed=1)
    <Maze of 4 x 6 rooms, from (0, 0) to (3, 5)>
    >>> generate(4, 6, seed=1, layout="hex", floors=2)
    <Maze of 2 floors of 4 x 6 hex rooms, from (0, 0, 0) to (1, 3, 5)>
    """
    shape: Any = mask  # the recipe makes an array of it
    recipe = Recipe(rows, cols, algorithm, braid, shape, ends, unsolvable, layout, floors, weave, wrap)
    return recipe.make(new_seed() if seed is None else seed)

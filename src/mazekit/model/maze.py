"""A maze: a layout, which of its cells are wall, its ends, and the costs of its rooms."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from mazekit.errors import MazeError
from mazekit.kernels.terrain import plain_ends
from mazekit.layouts.grid import Grid, grid_of
from mazekit.model.cells import (
    block_positions,
    exits_of,
    extent,
    floor_cell,
    floor_cells,
    given_costs,
    require_grid,
)
from mazekit.model.costs import CostTable, cost_table, length, numbers
from mazekit.model.positions import (
    PassagesLike,
    Position,
    PositionLike,
    PositionsLike,
    as_position,
    as_positions,
    select,
)

if TYPE_CHECKING:
    from pathlib import Path

    from numpy.typing import ArrayLike, NDArray

    from mazekit._util.files import StrPath
    from mazekit.layouts import Layout
    from mazekit.layouts.tile_grid import TileGrid
    from mazekit.model.source import Source

KEEP: Any = object()  # in place of an argument of `replace` that is not to change


class Maze:
    """Walls, a start and goals. A maze copies its input, and never changes.

    Parameters
    ----------
    walls : array_like
        True or non-zero is wall. With three axes, a position is (floor, row, col), and a step may also
        go straight up or down.
    start : position, optional
    goal : position or list of positions, optional
        Of several goals, a search takes the nearest by route.
    costs : array_like, optional
        The positive cost of entering each position. Infinity is wall.
    thin : bool
        Whether `walls` is the (2r+1) x (2c+1) block grid of r x c rooms. All else then counts in rooms.
    layout : {"square", "hex"}
        The shape of the tile that each element of `walls` stands for.
    stagger : {"odd-r", "even-r", "odd-q", "even-q"}, optional
        Which rows (r) of hexagons lie half a tile to the right, or which columns (q) half a tile lower.
        The default is "odd-r".
    resolution : float, optional
        The metres from one position to the next. With it, a radius is in metres.
    origin : (x, y), optional
        Where the bottom left corner lies, in metres. The default is (0, 0).
    source : Source, optional
        How the maze was read, for reports and drawings.

    Attributes
    ----------
    shape : tuple of int
        How many positions there are along each axis.
    start : position or None
    goals : tuple of positions
    resolution : float or None
    origin : (x, y)
    source : Source or None
    files : tuple of Path
        The files that the maze was read from, which `save` never replaces.
    layout, grid, cost_table
        The geometry, the walls and the costs in the form that the searches read.

    Raises
    ------
    MazeError
        If the arguments do not fit each other, or an end is in a wall or off the grid.

    Examples
    --------
    >>> Maze([[0, 1, 0], [0, 0, 0]], start=(0, 0), goal=(0, 2))
    <Maze of 2 x 3 cells, from (0, 0) to (0, 2)>
    >>> Maze(np.zeros((4, 6)), layout="hex", stagger="odd-q")
    <Maze of 4 x 6 hex tiles (odd-q)>
    """

    # What most mazes lack has its default here, which keeps the constructor cheap.
    layout: Layout
    shape: tuple[int, ...]
    grid: NDArray[np.uint8]  # for each of the layout's cells, 1 for wall and 0 for floor
    cost_table = CostTable()
    start: Position | None = None
    goals: tuple[Position, ...] = ()
    resolution: float | None = None
    origin: tuple[float, float] = (0.0, 0.0)
    source: Source | None = None
    files: tuple[Path, ...] = ()
    _cache: dict[Any, Any]  # what searches keep of these walls and costs from one query to the next

    def __init__(
        self,
        walls: ArrayLike,
        start: PositionLike | None = None,
        goal: PositionsLike | None = None,
        costs: ArrayLike | None = None,
        *,
        thin: bool = False,
        layout: Literal["square", "hex"] = "square",
        stagger: str | None = None,
        resolution: float | None = None,
        origin: ArrayLike | None = None,
        source: Source | None = None,
    ) -> None:
        blocks = numbers(walls, "walls")
        chosen = _layout_for(blocks.shape, thin, layout, stagger)
        self._build(chosen, chosen.padded(blocks), costs, source)
        self._set_ends(start, goal)
        if resolution is not None or origin is not None:
            self._set_scale(resolution, origin)

    @property
    def thin(self) -> bool:
        """Whether the positions are rooms with thin walls between them."""
        return self.layout.thin

    @property
    def walls(self) -> NDArray[np.bool_]:
        """Which tiles are wall, read-only. Between rooms it is the block grid."""
        if not self.layout.thin:
            return self.layout.units(self.grid).view(bool)
        return require_grid(self, "an array of blocks").unpadded(self.grid).view(bool)

    @property
    def passages(self) -> NDArray[np.int32]:
        """Each pair of positions that one step joins, once, with the lesser first."""
        rooms = floor_cells(self)
        beyond = exits_of(self, rooms)
        rank = np.zeros(self.layout.span, np.int32)  # in reading order, which need not be that of the cells
        rank[rooms] = np.arange(len(rooms))
        which, sides = np.nonzero(rank[beyond] > rank[rooms, None])
        return np.stack(
            [self.layout.positions(rooms[which]), self.layout.positions(beyond[which, sides])], axis=1
        )

    @property
    def costs(self) -> NDArray[np.float64] | None:
        """The cost of entering each position, infinite in a wall, or None where all cost 1."""
        if self.cost_table.by_cell is None:
            return None
        return np.where(self.layout.units(self.grid), np.inf, self.layout.units(self.cost_table.by_cell))

    @property
    def open(self) -> int:
        """How many positions are floor."""
        walls = self.layout.units(self.grid)
        return walls.size - int(np.count_nonzero(walls))

    def blocks(self) -> Maze:
        """The same maze with walls as thick as its rooms: r x c rooms become (2r+1) x (2c+1) blocks.

        Returns
        -------
        Maze
            Its ends and its scale are in blocks too. A maze that is made of blocks is returned as it is.

        Raises
        ------
        MazeError
            If the rooms are not one flat grid of squares.
        """
        if not self.layout.thin:
            return self
        walls, costs = self.walls, None
        if self.cost_table.by_cell is not None:
            # A passage costs the mean of its two rooms, so that the cheapest route stays the cheapest.
            rooms = self.layout.units(self.cost_table.by_cell).astype(float)
            rooms = np.pad(rooms, 1, "edge").repeat(2, 0).repeat(2, 1)
            costs = (rooms[1:-2, 1:-2] + rooms[2:-1, 2:-1]) / 2
        start = self.start and block_positions(self, self.start)
        maze = Maze(walls, start, block_positions(self, self.goals), costs, source=self.source)
        vars(maze).update(files=self.files)
        if self.resolution:  # the rooms' centres stay where they are
            maze._set_scale(self.resolution / 2, np.subtract(self.origin, self.resolution / 4))
        return maze

    def with_ends(self, start: PositionLike | None = None, goal: PositionsLike | None = None) -> Maze:
        """A copy with another start, other goals, or both. It is cheap, as the walls are shared.

        Parameters
        ----------
        start : position, optional
        goal : position or list of positions, optional

        Returns
        -------
        Maze

        Raises
        ------
        MazeError
            If an end is in a wall or off the grid.
        """
        maze = object.__new__(Maze)
        vars(maze).update(vars(self))
        maze._set_ends(self.start if start is None else start, self.goals if goal is None else goal)
        if start is not None and self.source and (self.source.reversible or self.source.end_notes):
            vars(maze).update(source=self.source.with_stated_ends())
        return maze

    def with_walls(
        self,
        cells: PositionsLike | PassagesLike | NDArray[np.bool_],
        wall: bool = True,
        cost: float | None = None,
    ) -> Maze:
        """A copy in which some cells are wall, or floor.

        Parameters
        ----------
        cells : position, list of positions, or boolean mask
            Between rooms, it may also be a list of pairs of neighbours, to shut or open those passages.
        wall : bool
            True makes wall, and False makes floor.
        cost : float, optional
            The cost of entering the new floor. A wall that was built with a cost of inf needs one.

        Returns
        -------
        Maze

        Raises
        ------
        MazeError
            If a cell is off the grid, or an end would be in a wall.

        Examples
        --------
        >>> rooms = Maze(np.zeros((3, 5)), (0, 0), (0, 1), thin=True)
        >>> rooms.passages.tolist(), rooms.with_walls([((0, 0), (0, 1))]).passages.tolist()
        ([[[0, 0], [0, 1]]], [])
        """
        chosen = select(self.layout, cells)
        grid = self.grid.copy()
        grid.put(chosen, bool(wall))
        if cost is None:
            return self.replace(grid=grid, source=None)
        if wall or not self.layout.is_room(chosen).all():
            raise MazeError("a cost is paid to enter floor: give it with positions and wall=False")
        return self.replace(grid=grid, costs=self._costs_with(chosen, cost), source=None)

    def with_costs(
        self, costs: ArrayLike | None, cells: PositionsLike | NDArray[np.bool_] | None = None
    ) -> Maze:
        """A copy with other costs.

        Parameters
        ----------
        costs : array_like or None
            The cost of entering each position, or None for 1 everywhere. With `cells`, it is one cost for
            them all, or one for each.
        cells : position, list of positions, or boolean mask, optional
            The only cells whose costs change.

        Returns
        -------
        Maze

        Raises
        ------
        MazeError
            If a cost is not positive, or the costs do not match the cells.

        Examples
        --------
        >>> Maze([[0, 0, 1]]).with_costs(5, (0, 1)).costs.tolist()
        [[1.0, 5.0, inf]]
        """
        if cells is not None and costs is not None:
            chosen = select(self.layout, cells)
            if not self.layout.is_room(chosen).all():
                raise MazeError("a passage has no cost of its own: give the positions that cost to enter")
            costs = self._costs_with(chosen, costs)
        return self.replace(costs=costs, source=None)

    def with_scale(self, resolution: float | None, origin: ArrayLike | None = None) -> Maze:
        """A copy with a scale in metres, or for None with no scale.

        Parameters
        ----------
        resolution : float or None
            The metres from one position to the next.
        origin : (x, y), optional
            Where the bottom left corner lies. By default it stays where it is.

        Returns
        -------
        Maze

        Raises
        ------
        MazeError
            If the resolution is not a positive number, or the origin is not two numbers.

        Examples
        --------
        >>> Maze([[0, 0]]).with_scale(0.05, (-1, 2)).origin
        (-1.0, 2.0)
        """
        maze = self.replace()
        maze._set_scale(resolution, self.origin if origin is None and resolution is not None else origin)
        return maze

    def replace(
        self,
        *,
        grid: NDArray[np.uint8] = KEEP,
        start: PositionLike | None = KEEP,
        goal: PositionsLike | None = KEEP,
        costs: ArrayLike | None = KEEP,
        source: Source | None = KEEP,
    ) -> Maze:
        """A copy that keeps all that is not named. Every changed copy is made here, so none loses the scale.

        Parameters
        ----------
        grid : ndarray, optional
            An edited copy of `grid`, which the new maze takes over. Only rooms and doors may differ.
        start, goal, costs, source : optional
            As in `Maze`. None removes that part.

        Returns
        -------
        Maze

        Raises
        ------
        MazeError
            If the parts do not fit each other.
        """
        maze = object.__new__(Maze)
        state = vars(maze)
        state.update(vars(self))
        if costs is not KEEP:
            grid = self.grid.copy() if grid is KEEP else grid  # a cost of inf writes a wall in it
            _check_bytes(self.layout, grid)
            state["cost_table"] = CostTable()
            maze._build(self.layout, grid, costs, None)
        elif grid is not KEEP:
            _check_bytes(self.layout, grid)
            self._check_has_costs(grid)
            maze._build(self.layout, grid, None, None)
        if source is not KEEP:
            files = (*self.files, *source.files) if source else self.files
            state.update(source=source, files=tuple(dict.fromkeys(files)))
        maze._set_ends(self.start if start is KEEP else start, self.goals if goal is KEEP else goal)
        return maze

    def save(self, path: StrPath, format: str | None = None) -> None:
        """Write a maze file that `read` opens again.

        Parameters
        ----------
        path : str or path
            Any file there is replaced, unless the maze was read from it.
        format : str, optional
            The name of a format. By default it follows the file's suffix.

        Raises
        ------
        MazeError
            If the format cannot hold this maze. A .json file holds any maze.
        """
        from mazekit.formats.writing import write

        write(self, path, format)

    def draw(self, path: StrPath) -> None:
        """Write a picture of the maze.

        Parameters
        ----------
        path : str or path
            Its suffix chooses the kind: .png, .svg, .pdf or .txt.

        Raises
        ------
        MazeError
            If the suffix is none of those, or the file cannot be written.
        """
        from mazekit.drawing import draw

        draw(self, path)

    def to_text(self) -> str:
        """The maze drawn in characters, as `draw` writes it to a .txt file.

        Returns
        -------
        str
            A line for each row of blocks, with no newline after the last.

        Raises
        ------
        MazeError
            If the layout cannot be drawn in characters.

        Examples
        --------
        >>> print(Maze([[0, 0, 1], [1, 0, 0]], start=(0, 0), goal=(1, 2)).to_text())
        S #
        # E
        """
        from mazekit.drawing import render

        return render(self, ".txt").decode().removesuffix("\n")

    def _repr_png_(self) -> bytes:
        from mazekit.drawing import thumbnail

        return thumbnail(self)

    def __repr__(self) -> str:
        start = f", from {self.start}" if self.start else ""
        goals = self.goals[0] if len(self.goals) == 1 else f"{len(self.goals)} goals"
        return f"<Maze of {extent(self)}{start}{f' to {goals}' if self.goals else ''}>"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Maze)
            and (self.layout, self.start, self.goals) == (other.layout, other.start, other.goals)
            and (self.resolution, self.origin) == (other.resolution, other.origin)
            and np.array_equal(self.grid, other.grid)
            and np.array_equal(np.asarray(self.costs), np.asarray(other.costs))
        )

    def __hash__(self) -> int:
        return hash((self.shape, self.start, self.goals))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Maze never changes: with_ends and with_walls make changed copies")

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_cache": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.grid.flags.writeable = False  # pickling forgets this

    def _build(self, layout: Layout, grid: NDArray[np.uint8], costs: Any, source: Source | None) -> None:
        state = self.__dict__
        state["layout"], state["shape"], state["grid"], state["_cache"] = layout, layout.shape, grid, {}
        if costs is not None:
            state["cost_table"] = cost_table(layout, grid, numbers(costs, "costs"))
        if source is not None:
            state["source"], state["files"] = source, source.files
        grid.setflags(False)  # type: ignore[call-arg]  # read-only; with a keyword it takes twice as long

    def _set_ends(self, start: PositionLike | None, goal: PositionsLike | None) -> None:
        state = self.__dict__
        if plain_ends(self.layout, self.grid, start, goal):
            state["start"], state["goals"] = start, (goal,)
            return
        first = None if start is None else as_position(start, "start")
        goals = () if goal is None else tuple(dict.fromkeys(as_positions(goal, "goal")))
        if first:
            floor_cell(self, first, "start")
        for last in goals:
            floor_cell(self, last, "goal")
        state["start"], state["goals"] = first, goals

    def _set_scale(self, resolution: float | None, origin: ArrayLike | None) -> None:
        if resolution is None and origin is not None:
            raise MazeError("an origin is in metres, so it needs a scale: give resolution too")
        if resolution is not None:
            resolution = length(resolution, "resolution")
            if not resolution:
                raise MazeError("the resolution is the metres from one cell to the next: make it above 0")
        corner = numbers((0, 0) if origin is None else origin, "origin").astype(float)
        if corner.shape != (2,) or not np.isfinite(corner).all():
            raise MazeError(f"the origin must be two numbers, (x, y) in metres, not {origin!r}")
        vars(self).update(resolution=resolution, origin=tuple(corner.tolist()))

    def _check_has_costs(self, grid: NDArray[np.uint8]) -> None:
        """Refuse a grid that opens a wall which has no cost as floor."""
        missing = self.cost_table.missing
        if missing is not None and (opened := missing & (self.layout.units(grid) == 0)).any():
            place = tuple(np.argwhere(opened)[0].tolist())
            raise MazeError(f"the wall at {place} was built with no finite cost: to open it, give cost= too")

    def _costs_with(self, cells: NDArray[np.int32], cost: ArrayLike) -> NDArray[np.float64]:
        costs, new = given_costs(self), numbers(cost, "cost")
        if new.shape not in ((), cells.shape):
            raise MazeError(f"there are {new.size} costs for {len(cells)} cells: give one, or one each")
        costs = np.ones(self.shape) if costs is None else costs
        costs[tuple(self.layout.positions(cells).T)] = new
        return costs


def maze_on(
    layout: Layout,
    grid: NDArray[np.uint8],
    start: PositionLike | None = None,
    goal: PositionsLike | None = None,
    costs: ArrayLike | None = None,
    source: Source | None = None,
) -> Maze:
    """A new maze of any layout. It takes over `grid`, which is `layout.solid()` with some cells opened.

    For a changed copy of a maze, use `Maze.replace`, which keeps its scale.
    """
    _check_bytes(layout, grid)
    maze = object.__new__(Maze)
    maze._build(layout, grid, costs, source)
    maze._set_ends(start, goal)
    return maze


@lru_cache(maxsize=64)  # which spares a small maze these checks
def _layout_for(shape: tuple[int, ...], thin: bool, layout: str, stagger: str | None) -> Grid | TileGrid:
    if len(shape) not in (2, 3) or 0 in shape:
        raise MazeError(f"the walls must have rows and columns, and perhaps floors, not the shape {shape}")
    if len(shape) == 3 or layout != "square" or stagger is not None:
        from mazekit.layouts.tile_grid import tile_grid_for

        if thin:
            raise MazeError("thin walls need one flat grid of squares: leave thin out, for whole tiles")
        return tile_grid_for(shape, layout, stagger)
    rows, cols = shape
    if not thin:
        return grid_of(rows, cols, False)
    if not (rows % 2 and cols % 2 and min(rows, cols) > 1):
        raise MazeError(f"r x c rooms take (2r+1) x (2c+1) blocks, but the walls are {rows} x {cols}")
    return grid_of(rows // 2, cols // 2, True)


def _check_bytes(layout: Layout, grid: NDArray[np.uint8]) -> None:
    if grid.dtype != np.uint8 or grid.size != layout.size or not grid.item(0):
        raise MazeError(f"the grid must have a byte for each of {layout.size} cells, with 1 in the first")


def check_maze(maze: object) -> None:
    if not isinstance(maze, Maze):
        raise MazeError(f"a Maze is needed, not {type(maze).__name__}: make one with Maze, read or parse")

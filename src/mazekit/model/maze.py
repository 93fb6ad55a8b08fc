"""A maze: a layout, which of its cells are wall, its ends, and the price of its rooms."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.layouts.grid import Grid, grid_of
from mazekit.model.costs import CostTable, cost_table, length, numbers
from mazekit.model.moves import Diagonal, moves_of
from mazekit.model.positions import (
    PassagesLike,
    Position,
    PositionLike,
    PositionsLike,
    as_position,
    as_positions,
    find,
    off_the_grid,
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
    """Walls, a start and goals. It is checked once, never changes, and owns its data.

    Parameters
    ----------
    walls : array_like
        True or non-zero is wall. With three axes, a position is (floor, row, col), and a step may also
        go straight up or down.
    start : position, optional
    goal : position or list of positions, optional
        Of several goals, a search takes the nearest by route.
    costs : array_like, optional
        The positive price of entering each position. Infinity is wall.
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
    files: tuple[Path, ...] = ()  # those that it, or the maze that it is a changed copy of, was read from
    scratch: dict[Any, Any]  # what searches keep of these walls and costs from one query to the next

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

    @classmethod
    def on(
        cls,
        layout: Layout,
        grid: NDArray[np.uint8],
        start: PositionLike | None = None,
        goal: PositionsLike | None = None,
        costs: ArrayLike | None = None,
        source: Source | None = None,
    ) -> Maze:
        """A new maze of any layout. It takes over `grid`: `layout.solid()`, with some cells opened.

        For a changed copy of a maze, use `replace`, which keeps its scale.
        """
        _check_bytes(layout, grid)
        maze = object.__new__(cls)
        maze._build(layout, grid, costs, source)
        maze._set_ends(start, goal)
        return maze

    @property
    def prices(self) -> NDArray[np.uint8] | NDArray[np.float64] | None:
        """The costs by cell, or None where all cost 1."""
        return self.cost_table.prices

    @property
    def lowest_price(self) -> float:
        return self.cost_table.lowest

    @property
    def thin(self) -> bool:
        """Whether the units are rooms with thin walls between them."""
        return self.layout.has_doors

    @property
    def unit(self) -> str:
        """What a position counts."""
        return "room" if self.layout.has_doors else "pixel" if self.source and self.source.picture else "cell"

    @property
    def walls(self) -> NDArray[np.bool_]:
        """Which tiles are wall, read-only. Between rooms it is the block grid."""
        if not self.layout.has_doors:
            return self.units(self.grid).view(bool)
        return self.check_grid("an array of blocks").unpadded(self.grid).view(bool)

    @property
    def passages(self) -> NDArray[np.int32]:
        """Each pair of positions that one step joins, once, with the lesser first."""
        rooms = self.floor()
        beyond = self.exits(rooms)
        which, sides = np.nonzero(beyond > rooms[:, None])
        return np.stack([self.positions(rooms[which]), self.positions(beyond[which, sides])], axis=1)

    @property
    def costs(self) -> NDArray[np.float64] | None:
        """The price of entering each position, infinite in a wall, or None where all cost 1."""
        if self.prices is None:
            return None
        return np.where(self.units(self.grid), np.inf, self.units(self.prices))

    @property
    def open(self) -> int:
        """How many positions are floor."""
        walls = self.units(self.grid)
        return walls.size - int(np.count_nonzero(walls))

    def blocks(self) -> Maze:
        """The same maze in block units, ends included."""
        if not self.layout.has_doors:
            return self
        walls, costs = self.walls, None
        if self.prices is not None:
            # A passage costs the mean of its two rooms, so that the cheapest route stays the cheapest.
            rooms = np.pad(self.units(self.prices).astype(float), 1, "edge").repeat(2, 0).repeat(2, 1)
            costs = (rooms[1:-2, 1:-2] + rooms[2:-1, 2:-1]) / 2
        start = self.start and self.to_blocks(self.start)
        maze = Maze(walls, start, self.to_blocks(self.goals), costs, source=self.source)
        vars(maze).update(files=self.files)
        if self.resolution:  # the rooms' centres stay where they are
            maze._set_scale(self.resolution / 2, np.subtract(self.origin, self.resolution / 4))
        return maze

    def with_ends(self, start: PositionLike | None = None, goal: PositionsLike | None = None) -> Maze:
        """The same walls with another start, other goals, or both. It copies no grid."""
        maze = object.__new__(Maze)
        vars(maze).update(vars(self))
        maze._set_ends(self.start if start is None else start, self.goals if goal is None else goal)
        return maze

    def with_walls(
        self,
        cells: PositionsLike | PassagesLike | NDArray[np.bool_],
        wall: bool = True,
        cost: float | None = None,
    ) -> Maze:
        """A copy in which some cells are wall, or floor: a position, several, or a boolean mask.

        Between rooms, a list of pairs of neighbours shuts those passages, or opens them.
        `cost` is the price of the new floor, which a wall that was built with a cost of inf needs.

        >>> rooms = Maze(np.zeros((3, 5)), (0, 0), (0, 1), thin=True)
        >>> rooms.passages.tolist(), rooms.with_walls([((0, 0), (0, 1))]).passages.tolist()
        ([[[0, 0], [0, 1]]], [])
        """
        chosen = select(self.layout, cells)
        grid = self.grid.copy()
        grid.put(chosen, bool(wall))
        if cost is None:
            return self.with_grid(grid)
        if wall or not self.layout.is_room(chosen).all():
            raise MazeError("a cost is the price of entering floor: give it with positions and wall=False")
        return self.replace(grid=grid, costs=self._costs_with(chosen, cost), source=None)

    def with_costs(
        self, costs: ArrayLike | None, cells: PositionsLike | NDArray[np.bool_] | None = None
    ) -> Maze:
        """A copy with another table of costs, or none; or with one cost, or one each, for some cells."""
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

    def with_grid(self, grid: NDArray[np.uint8]) -> Maze:
        """A copy that takes over an edited copy of `grid`, in which only rooms and doors may differ."""
        return self.replace(grid=grid, source=None)

    def replace(
        self,
        *,
        grid: NDArray[np.uint8] = KEEP,
        start: PositionLike | None = KEEP,
        goal: PositionsLike | None = KEEP,
        costs: ArrayLike | None = KEEP,
        source: Source | None = KEEP,
    ) -> Maze:
        """A copy that keeps all that is not named; None removes a part. It takes over `grid`, as `on` does.

        Every changed copy is made here, so that none can lose the scale or the files it was read from.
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
            self._check_priced(grid)
            maze._build(self.layout, grid, None, None)
        if source is not KEEP:
            files = (*self.files, *source.files) if source else self.files
            state.update(source=source, files=tuple(dict.fromkeys(files)))
        maze._set_ends(self.start if start is KEEP else start, self.goals if goal is KEEP else goal)
        return maze

    def given_costs(self) -> NDArray[np.float64] | None:
        """As `costs`, but a wall keeps the price that it would have as floor, if it was given one."""
        if self.prices is None:
            return None
        costs = self.units(self.prices).astype(float)
        if self.cost_table.unpriced is not None:
            costs[self.cost_table.unpriced] = np.inf
        return costs

    def cost(self, path: NDArray[np.integer[Any]], diagonal: Diagonal = False) -> float | None:
        """The price of a legal route, or None for an empty one."""
        if not len(path):
            return None
        if self.prices is None and not diagonal:
            return float(len(path) - 1)
        lengths: Any = 1.0
        if diagonal:
            moved = path[1:] != path[:-1]
            lengths = np.where(moved[:, 0] & moved[:, 1], moves_of(diagonal).slant, 1)
        prices = 1 if self.prices is None else self.prices.take(self.cells(path[1:])).astype(float)
        return float((lengths * prices).sum())

    def regions(self, corners: bool = False) -> tuple[NDArray[np.int32], int]:
        """Each room's region of floor, numbered from 1 and indexed by cell, and how many there are.

        With `corners`, blocks that touch only at a corner are in one region.
        """
        return self.layout.regions(self.grid, corners)

    def check_blocks(self, **options: object) -> None:
        """Refuse these options, where they are on, if the units are rooms."""
        for name, value in options.items():
            if value and not (self.layout.has_doors or self.layout.on_grid):
                raise MazeError(f"{name} needs one flat grid of squares: leave it out")
            if value and self.layout.has_doors:
                suggestion = (
                    "use maze.blocks(), or convert the file --to grid"
                    if self.layout.on_grid
                    else "leave it out"
                )
                raise MazeError(f"{name} has no meaning between rooms: {suggestion}")

    def check_grid(self, wanted: str) -> Grid:
        """The layout, for a job that needs the square grid."""
        if not isinstance(self.layout, Grid):
            raise MazeError(
                f"{wanted} needs one flat grid of squares, and this maze has {self.layout}: "
                "save it as .json, or draw it as .png, .svg or .pdf"
            )
        return self.layout

    def ends(self) -> tuple[Position, tuple[Position, ...]]:
        """The start and the goals, for a job that needs both."""
        if self.start is None or not self.goals:
            missing = [end for end, known in (("start", self.start), ("goal", self.goals)) if not known]
            if self.source and self.source.detection and self.source.detection.doubt:
                raise self.source.detection.refusal()
            cause, when = f"the maze has no {' and no '.join(missing)}", ""
            if self.unit == "pixel":
                when = "in pixels; or paint a green dot and a red one"
            elif len(self.shape) > 2:
                when = "with the floor first"
            raise MazeError(cause, Suggestion(when, **dict.fromkeys(missing, ...)))
        return self.start, self.goals

    def units(self, layer: NDArray[Any]) -> NDArray[Any]:
        """A view, of the maze's shape, of any array that has a value for each cell."""
        return self.layout.units(layer)

    def to_blocks(self, positions: ArrayLike) -> NDArray[np.int64]:
        """Where these positions lie in `walls`."""
        return self.check_grid("an array of blocks").to_blocks(positions)

    def floor(self) -> NDArray[np.int32]:
        """The cell of every position that is floor, in reading order."""
        rooms = self.layout.rooms()
        return rooms.compress(self.grid.take(rooms) == 0)

    def cell(self, position: Position, role: str = "position") -> int:
        """The cell of a position that must be floor."""
        cell = self.layout.cell(position)
        if not cell:
            raise off_the_grid(self.layout, position, role, self._extent())
        if self.grid.item(cell):
            raise MazeError(
                f"the {role} {position} is in a wall: choose floor, as ({self.layout.axes}) from 0"
            )
        return cell

    def find(self, positions: PositionsLike, role: str = "position") -> NDArray[np.int32]:
        """The cells of one position or several, which must lie inside the maze but may be wall."""
        return find(self.layout, positions, role)

    def cells(self, positions: ArrayLike) -> NDArray[np.int32]:
        """The cells of positions that are known to lie inside the maze."""
        return self.layout.cells(positions)

    def positions(self, cells: ArrayLike) -> NDArray[np.int32]:
        """The position of each of these cells, one to a row."""
        return self.layout.positions(cells)

    def exits(self, cells: ArrayLike) -> NDArray[np.int32]:
        """The room that can be entered through each side of each room, or 0."""
        return self.layout.exits(self.grid, cells)

    def ahead(self, cell: int, side: int) -> int:
        """The room that can be entered through one side of one room, or 0."""
        return self.layout.ahead(self.grid, cell, side)

    def save(self, path: StrPath, format: str | None = None) -> None:
        """Write a maze file that `read` opens again. The format follows the name unless it is given."""
        from mazekit.formats.writing import write

        write(self, path, format)

    def draw(self, path: StrPath) -> None:
        """Write a picture to look at: .png, .svg, .pdf or .txt."""
        from mazekit.drawing import draw

        draw(self, path)

    def _repr_png_(self) -> bytes:
        from mazekit.drawing import thumbnail

        return thumbnail(self)

    def __repr__(self) -> str:
        start = f", from {self.start}" if self.start else ""
        goals = self.goals[0] if len(self.goals) == 1 else f"{len(self.goals)} goals"
        return f"<Maze of {self._extent()}{start}{f' to {goals}' if self.goals else ''}>"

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
        return vars(self) | {"scratch": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.grid.flags.writeable = False  # pickling forgets this

    def _build(self, layout: Layout, grid: NDArray[np.uint8], costs: Any, source: Source | None) -> None:
        state = self.__dict__
        state["layout"], state["shape"], state["grid"], state["scratch"] = layout, layout.shape, grid, {}
        if costs is not None:
            state["cost_table"] = cost_table(layout, grid, numbers(costs, "costs"))
        if source is not None:
            state["source"], state["files"] = source, source.files
        grid.setflags(False)

    def _set_ends(self, start: PositionLike | None, goal: PositionsLike | None) -> None:
        first = None if start is None else as_position(start, "start")
        goals = () if goal is None else tuple(dict.fromkeys(as_positions(goal, "goal")))
        if first:
            self.cell(first, "start")
        for last in goals:
            self.cell(last, "goal")
        state = self.__dict__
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

    def _check_priced(self, grid: NDArray[np.uint8]) -> None:
        """Refuse a grid that opens a wall which has no cost as floor."""
        unpriced = self.cost_table.unpriced
        if unpriced is not None and (opened := unpriced & (self.units(grid) == 0)).any():
            place = tuple(np.argwhere(opened)[0].tolist())
            raise MazeError(f"the wall at {place} was built with no finite cost: to open it, give cost= too")

    def _costs_with(self, cells: NDArray[np.int32], cost: ArrayLike) -> NDArray[np.float64]:
        costs, new = self.given_costs(), numbers(cost, "cost")
        if new.shape not in ((), cells.shape):
            raise MazeError(f"there are {new.size} costs for {len(cells)} cells: give one, or one each")
        costs = np.ones(self.shape) if costs is None else costs
        costs[tuple(self.positions(cells).T)] = new
        return costs

    def _extent(self) -> str:
        return f"{self.shape[0]} x {self.shape[1]} pixels" if self.unit == "pixel" else str(self.layout)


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

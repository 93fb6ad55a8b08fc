"""A maze as the rest of the package reads it: by cell, which is an index into `maze.grid`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.layouts.grid import Grid
from mazekit.model.moves import Diagonal, moves_of
from mazekit.model.positions import off_the_grid

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.model.maze import Maze
    from mazekit.model.positions import Position


def floor_cells(maze: Maze) -> NDArray[np.int32]:
    """The cell of every position that is floor, in reading order."""
    rooms = maze.layout.rooms()
    return rooms.compress(maze.grid.take(rooms) == 0)


def floor_cell(maze: Maze, position: Position, role: str = "position") -> int:
    """The cell of a position that must be floor."""
    cell = maze.layout.cell(position)
    if not cell:
        raise off_the_grid(maze.layout, position, role, extent(maze))
    if maze.grid.item(cell):
        from mazekit.model.placement import misplaced

        raise misplaced(maze, role, position)
    return cell


def exits_of(maze: Maze, cells: ArrayLike) -> NDArray[np.int32]:
    """The room that can be entered through each side of each room, or 0."""
    return maze.layout.exits(maze.grid, cells)


def label_regions(maze: Maze, corners: bool = False) -> tuple[NDArray[np.int32], int]:
    """Each room's region of floor, numbered from 1 and indexed by cell, and how many there are.

    With `corners`, blocks that touch only at a corner are in one region.
    """
    return maze.layout.regions(maze.grid, corners)


def block_positions(maze: Maze, positions: ArrayLike) -> NDArray[np.int64]:
    """Where these positions lie in `maze.walls`."""
    return require_grid(maze, "an array of blocks").to_blocks(positions)


def given_costs(maze: Maze) -> NDArray[np.float64] | None:
    """As `maze.costs`, but a wall keeps the cost that it would have as floor, if it was given one."""
    table = maze.cost_table
    if table.by_cell is None:
        return None
    costs = maze.layout.units(table.by_cell).astype(float)
    if table.missing is not None:
        costs[table.missing] = np.inf
    return costs


def route_cost(maze: Maze, path: NDArray[np.integer[Any]], diagonal: Diagonal = False) -> float | None:
    """The cost of a legal route, or None for an empty one."""
    by_cell = maze.cost_table.by_cell
    if not len(path):
        return None
    if by_cell is None and not diagonal:
        return float(len(path) - 1)
    lengths: Any = 1.0
    if diagonal:
        moved = path[1:] != path[:-1]
        lengths = np.where(moved[:, 0] & moved[:, 1], moves_of(diagonal).diagonal_cost, 1)
    costs = 1 if by_cell is None else by_cell.take(maze.layout.cells(path[1:])).astype(float)
    return float((lengths * costs).sum())


def unit_name(maze: Maze) -> str:
    """What a position counts: "room", "pixel" or "cell"."""
    return "room" if maze.thin else "pixel" if maze.source and maze.source.picture else "cell"


def extent(maze: Maze) -> str:
    """The maze's size in words, such as "4 x 6 cells"."""
    return f"{maze.shape[0]} x {maze.shape[1]} pixels" if unit_name(maze) == "pixel" else str(maze.layout)


def require_blocks(maze: Maze, **options: object) -> None:
    """Refuse these options, where they are on, unless the maze is one flat grid of square blocks."""
    for name, value in options.items():
        if value and maze.thin:
            fix = (
                "use maze.blocks(), or convert the file --to grid" if maze.layout.on_grid else "leave it out"
            )
            raise MazeError(f"has no meaning between rooms: {fix}", parameter=name)
        if value and not maze.layout.on_grid:
            raise MazeError(
                f"needs one flat grid of squares, and this maze has {maze.layout}: leave it out",
                parameter=name,
            )


def require_grid(maze: Maze, wanted: str) -> Grid:
    """The layout, for a job that needs the square grid."""
    if not isinstance(maze.layout, Grid):
        raise MazeError(
            f"{wanted} needs one flat grid of squares, and this maze has {maze.layout}: "
            "save it as .json, or draw it as .png, .svg or .pdf"
        )
    return maze.layout


def require_ends(maze: Maze) -> tuple[Position, tuple[Position, ...]]:
    """The start and the goals, for a job that needs both."""
    if maze.start is not None and maze.goals:
        return maze.start, maze.goals
    if maze.source and maze.source.detection and maze.source.detection.doubt:
        raise maze.source.detection.refusal()
    missing = [end for end, known in (("start", maze.start), ("goal", maze.goals)) if not known]
    cause, when = f"the maze has no {' and no '.join(missing)}", ""
    if maze.source and maze.source.doubt:
        cause += f", because {maze.source.doubt}"
    if maze.resolution:
        when = "or as X,Ym in metres"
    elif unit_name(maze) == "pixel":
        when = "in pixels; or paint a green dot and a red one"
    elif len(maze.shape) > 2:
        when = "with the floor first"
    raise MazeError(cause, Suggestion(when, **dict.fromkeys(missing, ...)))

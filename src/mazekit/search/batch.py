"""`solve_many`: an array of mazes in one call."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit._util.checks import check_count
from mazekit._util.parallel import cores
from mazekit.errors import MazeError, Suggestion
from mazekit.kernels.batch import search_each
from mazekit.layouts.grid import check_size

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

CELLS_A_TASK = 400_000  # about a millisecond: long beside handing it to a thread, and short for Ctrl-C


class Solutions:
    """The shortest routes of many mazes, as `solve_many` returns them.

    Attributes
    ----------
    moves : ndarray of int, shape (n,)
        The number of moves in each route, or -1 where there is no route.
    routes : ndarray of int, shape (total, 2)
        The positions of all the routes, end to end. Route `i` has ``moves[i] + 1`` of them.

    Examples
    --------
    >>> solutions = solve_many([[[0, 0, 0]], [[0, 1, 0]]], (0, 0), (0, 2))
    >>> solutions
    <Solutions of 2 mazes, 1 with a route>
    >>> solutions.path(0).tolist()
    [[0, 0], [0, 1], [0, 2]]
    """

    def __init__(self, lengths: NDArray[np.int64], routes: NDArray[np.int32]) -> None:
        self.moves, self.routes = lengths - 1, routes
        self._stops = np.cumsum(lengths)
        self._starts = self._stops - lengths

    def __len__(self) -> int:
        return len(self.moves)

    def __repr__(self) -> str:
        return f"<Solutions of {len(self)} mazes, {np.count_nonzero(self.moves >= 0)} with a route>"

    def path(self, index: int) -> NDArray[np.int32]:
        """Return one maze's route.

        Parameters
        ----------
        index : int
            The maze's index in the array.

        Returns
        -------
        ndarray of int, shape (moves + 1, 2)
            The rows and columns from the start to the goal. It is empty if there is no route.
        """
        return self.routes[self._starts[index] : self._stops[index]]


def solve_many(
    walls: ArrayLike, starts: ArrayLike, goals: ArrayLike, *, thin: bool = False, workers: int | None = None
) -> Solutions:
    """Find a shortest four-way route through each of many mazes of one shape, on all cores.

    Parameters
    ----------
    walls : array_like, shape (n, rows, cols)
        The mazes. True or non-zero is wall.
    starts, goals : array_like of int, shape (n, 2)
        A (row, col) for each maze, or one for them all.
    thin : bool
        Whether the ends and the routes count rooms, as they do in mazekit's data sets. Room (r, c) is
        then ``walls[i, 2 * r + 1, 2 * c + 1]``.
    workers : int, optional
        The number of threads. By default there is one for each core.

    Returns
    -------
    Solutions
        Its `moves` is an array, with -1 for no route, and its ``path(i)`` is one route.

    Raises
    ------
    MazeError
        If an array has the wrong shape, or an end is in a wall or outside its maze. The message names the
        first such maze by its index.

    Examples
    --------
    >>> walls = np.zeros((3, 4, 4), bool)
    >>> walls[1, 1, :3] = walls[2, 1] = True
    >>> solve_many(walls, starts=(0, 0), goals=[(3, 3), (3, 0), (3, 0)]).moves.tolist()
    [6, 9, -1]
    """
    grids = _as_grids(walls, thin)
    if workers is not None:
        check_count(workers, "workers")
    count, rows, cols = grids.shape
    ends = np.hstack([_as_blocks(starts, "start", grids, thin), _as_blocks(goals, "goal", grids, thin)])
    size = max(CELLS_A_TASK // (rows * cols), 1)

    def search(first: int) -> Any:
        some = np.not_equal(grids[first : first + size], 0, order="C").view(np.uint8)
        return search_each(some.ravel().data, rows, cols, 1 + thin, ends[first : first + size].ravel().data)

    with ThreadPoolExecutor(workers or cores()) as threads:
        lengths, routes = zip(*threads.map(search, range(0, max(count, 1), size)), strict=True)
    return Solutions(np.concatenate(lengths), np.concatenate(routes))


def _as_grids(walls: Any, thin: bool) -> NDArray[Any]:
    try:
        grids = np.asarray(walls)
    except ValueError:  # ragged
        shapes = [tuple(map(np.size, grid)) if np.iterable(grid) else () for grid in walls]
        odd = next((i for i, shape in enumerate(shapes) if shape != shapes[0] or len(set(shape)) > 1), 0)
        raise MazeError(
            f"must be rectangles of one shape, and maze {odd} is not", parameter="walls"
        ) from None
    if grids.ndim != 3 or 0 in grids.shape[1:] or grids.dtype.kind not in "biuf":
        problem = f"must be numbers of shape (n, rows, cols), not {grids.dtype} of shape {grids.shape}"
        raise MazeError(problem, parameter="walls")
    rows, cols = grids.shape[1:]
    check_size(rows, cols)
    if np.ndim(thin) or thin not in (True, False):
        raise MazeError("must be True or False, for all the mazes", parameter="thin")
    if thin and not rows % 2 == cols % 2 == 1:
        raise MazeError(f"walls between rooms have odd sides, not {rows} x {cols}", Suggestion(thin=False))
    return grids


def _as_blocks(ends: Any, name: str, grids: NDArray[Any], thin: bool) -> NDArray[np.intc]:
    """One end of each maze as a row and a column of its walls, checked to be on the floor."""
    try:
        given = np.broadcast_to(ends, (len(grids), 2))
        is_valid = np.shape(ends)[-1:] == (2,) and given.dtype.kind in "iu"
    except ValueError:
        is_valid = False
    if not is_valid:
        problem = f"must be one (row, col) of whole numbers, or one for each of the {len(grids)} mazes"
        raise MazeError(problem, parameter=f"{name}s")
    rows, cols = (side // 2 if thin else side for side in grids.shape[1:])
    outside = (given < 0) | (given >= (rows, cols))
    if outside.any():
        index = outside.any(axis=1).argmax()
        raise MazeError(f"maze {index}: the {name} {tuple(given[index].tolist())} is outside {rows} x {cols}")
    blocks = given.astype(np.intc) * (1 + int(thin)) + int(thin)
    if len(in_walls := np.flatnonzero(grids[np.arange(len(grids)), *blocks.T])):
        index = in_walls[0]
        rooms = [] if thin else [Suggestion("if the ends count rooms, as in a data set", thin=True)]
        raise MazeError(f"maze {index}: the {name} {tuple(given[index].tolist())} is in a wall", *rooms)
    return blocks

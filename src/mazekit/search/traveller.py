"""The traveller: how it moves, how large it is, and so where it can stand."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.errors import MazeError, Suggestion
from mazekit.kernels import LONG_BUFFER, call
from mazekit.kernels.footprints import Stamper
from mazekit.model.cells import require_blocks
from mazekit.model.costs import length, whole_number
from mazekit.model.moves import Diagonal, moves_of
from mazekit.search.shortest import terrain_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.kernels.terrain import Terrain
    from mazekit.layouts import Layout
    from mazekit.model.maze import Maze

ROUNDING = 1e-9  # a radius of 0.15 m just fits where there are three cells of 0.05 m


class Traveller(NamedTuple):
    """The options that `solve`, `Router` and `field` share. `traveller_on` checks them."""

    diagonal: Diagonal
    size: int
    radius: float  # in metres if there is a resolution, and otherwise in cells
    clearance: int
    resolution: float | None

    @property
    def is_large(self) -> bool:
        """Whether it needs more than the cell that it stands on."""
        return bool(self.size > 1 or self.radius or self.clearance)

    def __str__(self) -> str:
        parts = [
            f"a size of {self.size}" * (self.size > 1),
            f"a radius of {self.radius:g}{' m' if self.resolution else ''}" * bool(self.radius),
            f"a clearance of {self.clearance}" * bool(self.clearance),
        ]
        return " and ".join(filter(None, parts))

    def view_of(self, maze: Maze) -> Maze:
        """The maze with wall wherever the traveller cannot stand."""
        if not self.is_large:
            return maze
        view: Maze
        traveller, view = maze._cache.get(Traveller, (None, maze))  # only the latest is kept
        if traveller != self:
            grid = maze.layout.solid()
            Footprint(self, maze.layout, maze.grid, grid).refresh()
            view = maze.replace(grid=grid, start=None, goal=None, source=None)
            maze._cache[Traveller] = self, view
        return view

    def terrain_on(self, maze: Maze) -> Terrain:
        """That view, as the searches read it."""
        return terrain_of(self.view_of(maze), self.diagonal)


POINT = Traveller(False, 1, 0, 0, None)


def traveller_on(maze: Maze, diagonal: Diagonal, size: int, radius: float, clearance: int) -> Traveller:
    """The traveller that these options describe, if they make sense together and on this maze."""
    if size == 1 and not (diagonal or radius or clearance):
        return POINT
    size, clearance = whole_number(size, "size", 1), whole_number(clearance, "clearance", 0)
    radius, moves = length(radius, "radius"), moves_of(diagonal)
    require_blocks(maze, diagonal=diagonal)
    if maze.thin:
        require_blocks(maze, size=size > 1, radius=radius, clearance=clearance)
    if maze.layout.stagger and (size > 1 or radius):
        raise MazeError(
            "needs square tiles",
            Suggestion("to keep whole hexagons between the route and the walls", clearance=...),
            parameter="radius" if radius else "size",
        )
    if size > 1 and radius:
        raise MazeError("a traveller is a square with a size, or a disc with a radius: give only one of them")
    if radius and moves.cuts_corners:
        raise MazeError(
            "a step that cuts a corner cannot keep a radius", Suggestion("with no rule", diagonal=True)
        )
    return Traveller(diagonal, size, radius, clearance, maze.resolution)


class Footprint:
    """Keeps the grid `blocked` at 1 wherever a large traveller would overlap a wall of the grid `walls`."""

    def __init__(self, traveller: Traveller, layout: Layout, walls: Any, blocked: Any) -> None:
        self.layout, self.walls, self._blocked = layout, walls, np.asarray(blocked)
        # A unit must lie on the map, so the last rows and columns of `blocked` are left as wall.
        on_map = (slice(max(length - traveller.size + 1, 0)) for length in layout.shape)
        standing = layout.units(self._blocked)[tuple(on_map)]
        # Hexagons in shifted columns are stamped as their mirror image, which has shifted rows.
        self._transposed = layout.stagger in ("odd-q", "even-q")
        volume = self._as_volume(layout.units(walls))
        runs = _runs(traveller, volume.shape, layout.stagger)
        self._reach, self._shape = int(np.abs(runs).max()), volume.shape
        self._stamper = Stamper(volume.data, self._as_volume(standing), runs.data, self._reach)

    def refresh(self, cells: Any = None) -> None:
        """Bring `blocked` up to date round these cells, whose walls may have changed; or everywhere."""
        if cells is None:
            whole = np.zeros(3, np.intc), np.array(self._shape, np.intc)
            call(self._stamper.refresh, *whole, long=self._blocked.size * self._reach > LONG_BUFFER)
            return
        self._blocked.put(cells, 1)  # the stamper frees only those on which a unit lies on the map
        places = np.zeros((len(cells), 3), np.intc)
        places[:, -len(self.layout.shape) :] = self.layout.positions(cells)
        if self._transposed:
            places = places[:, [0, 2, 1]]
        firsts = lasts = places
        if len(places) > 1:  # one box round them all, if that is less work than one round each
            each = np.minimum(4 * self._reach + 1, self._shape)
            if np.minimum(np.ptp(places, axis=0) + each, self._shape).prod() < len(places) * each.prod():
                firsts, lasts = places.min(axis=0), places.max(axis=0)
        self._stamper.refresh(firsts.ravel().data, lasts.ravel().data)

    def _as_volume(self, tiles: NDArray[Any]) -> NDArray[Any]:
        volume = tiles if tiles.ndim == 3 else tiles[None]
        return volume.swapaxes(1, 2) if self._transposed else volume


def _runs(traveller: Traveller, shape: tuple[int, ...], stagger: str | None) -> NDArray[np.intc]:
    """The positions that one wall blocks, as `Stamper` takes them."""
    widest = 2 * sum(shape)  # anything larger covers the map just as well
    radius = min(traveller.radius / (traveller.resolution or 1), widest)
    after = min(traveller.clearance, widest)
    before = min(traveller.size - 1, widest) + after  # a unit's position is its first tile
    reach = np.minimum(max(before, int(radius) + 1), np.subtract(shape[:2], 1))
    floors, rows = np.indices(2 * reach + 1).reshape(2, -1) - reach[:, None]

    in_box = (np.minimum(floors, rows) >= -before) & (np.maximum(floors, rows) <= after)
    # A radius is measured from the centre of a cell to the nearest point of the wall.
    spare = (radius * (1 - ROUNDING)) ** 2 - (np.maximum(np.abs([floors, rows]) - 0.5, 0) ** 2).sum(axis=0)
    disc = np.where(spare > 0, np.ceil(np.sqrt(np.maximum(spare, 0)) - 0.5), -1)
    left, right = (np.maximum(disc, np.where(in_box, side, -1)) for side in (before, after))
    runs = np.array([np.column_stack([floors, rows, -left, right])[right >= 0]] * 2, np.intc)
    if stagger:  # each row is a tile shorter than the one before, at alternate ends
        apart = np.abs(runs[..., 1])
        shifted = np.array([[1], [0]] if stagger.startswith("even") else [[0], [1]])
        runs[..., 2] += (apart + shifted) // 2
        runs[..., 3] -= (apart + 1 - shifted) // 2
    return runs

"""Where a layout's rooms, walls and routes lie on a page: x to the right, y down, and floors side by side."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from mazekit.layouts.strokes import NEAR, Strokes, has_length, joining, merged, pairs

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.layouts.grid import Grid
    from mazekit.layouts.layout import Layout
    from mazekit.layouts.table import TableLayout
    from mazekit.layouts.tilings.tiling import Points

WRAP_MARGIN = 0.8  # round a wrapped floor, for the labels of its gaps
ARROW = 1.1  # between a floor and its name, for the arrow that points to the way in


class WallSegments(NamedTuple):
    """Every wall that a maze could have. Each shows while its door is open, or else while it is shut."""

    strokes: Strokes
    doors: NDArray[np.int32]
    when_open: NDArray[np.bool_]


class Geometry:
    """Takes the cells of rooms, and gives points as x and y, and lines and arcs as `strokes`."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.tiling = layout, layout.tiling
        self.inset = self.tiling.inset if layout.woven else 0.0
        self.scale = 1 - 2 * self.inset  # of a room's floor within its walls
        self.corridor = self.tiling.corridor * self.scale
        self.level_sides = layout.level_sides
        sheet = self.tiling.size
        self.margin = WRAP_MARGIN if layout.wrap else 0.0
        self.caption = max(0.6, sheet.real / 20)  # the height of a floor's name
        headroom = (0 if layout.wrap else ARROW) + 1.25 * self.caption if layout.floors > 1 else 0.0
        self._across = math.ceil(math.sqrt(layout.floors))
        self._floor_spacing = sheet + (2 * self.margin + headroom) * (1 + 1j) + 2 * self.caption * 1j
        down, right = np.divmod(np.arange(layout.floors), self._across)
        first = self.margin * (1 + 1j) + headroom * 1j
        self.origins: Points = first + right * self._floor_spacing.real + down * self._floor_spacing.imag * 1j
        far = pairs(self.origins + sheet).max(axis=0) + self.margin
        self.size: tuple[float, float] = float(far[0]), float(far[1])

    def places(self, cells: ArrayLike) -> tuple[Points, NDArray[np.int32], NDArray[np.int32]]:
        """The origin of each room's floor, and its row and column there."""
        positions = self.layout.positions(np.reshape(cells, -1))
        floors = positions[:, 0] if self.layout.floors > 1 else np.zeros(len(positions), int)
        return self.origins[floors], positions[:, -2], positions[:, -1]

    def centres(self, cells: ArrayLike) -> NDArray[np.float64]:
        origins, row, col = self.places(cells)
        return pairs(origins + self.tiling.centres(row, col))

    def outlines(self, cells: ArrayLike) -> Strokes:
        """A stroke for each side of each room, clockwise. A side that it lacks has no length."""
        origins, row, col = self.places(cells)
        return self._strokes(origins, *self.tiling.edges(row, col))

    def corridors(self, grid: NDArray[np.uint8], cells: ArrayLike) -> Strokes:
        """As `outlines`, but only the floor within the walls: in a woven maze, that is less than the room."""
        if not self.layout.woven:
            return self.outlines(cells)
        origins, row, col = self.places(cells)
        inner = self.tiling.edges(row, col, self.inset, self.inset)
        is_open = grid.take(self._level_doors(np.reshape(cells, -1))[0]) == 0
        left, right = np.where(is_open, self.tiling.edges(row, col, self.inset), inner)
        points = np.stack([inner[0], left, right, inner[1]], axis=2).reshape(
            len(row), 4 * len(self.level_sides)
        )
        return self._strokes(origins, points, np.roll(points, -1, axis=1))

    def directions(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The unit vector in which each side of each room lies; 0 for stairs."""
        _, row, col = self.places(cells)
        towards = self._doorways(row, col)[1][:, :-1] - self.tiling.centres(row, col)[:, None]
        return np.asarray(pairs(towards) / np.maximum(np.abs(towards), NEAR)[..., None], float)

    def walls(self, grid: NDArray[np.uint8]) -> Strokes:
        """The walls round the rooms that are floor. A maze of blocks has none, but solid rooms."""
        if self.layout.on_grid and self.layout.thin:
            return _runs(cast("Grid", self.layout).unpadded(grid).view(bool))
        strokes, doors, when_open = self.wall_segments(grid)
        return strokes.compress((grid.take(doors) == 0) == when_open, axis=0)

    def wall_segments(self, grid: NDArray[np.uint8]) -> WallSegments:
        layout = self.layout
        rooms = layout.rooms() if layout.thin else np.empty(0, np.int32)
        rooms = rooms[grid.take(rooms) == 0]
        origins, row, col = self.places(rooms)
        doors, under = self._level_doors(rooms)
        parts: list[tuple[Strokes, Any, bool, Any]]
        if layout.woven:
            starts, ends = self.tiling.edges(row, col, self.inset, self.inset)
            left, right = self.tiling.edges(row, col, self.inset)
            real = np.abs(ends - starts) > NEAR
            parts = [
                (self._strokes(origins, starts, ends), np.where(under, 0, doors), False, real),
                (self._strokes(origins, starts, left), doors, True, real),
                (self._strokes(origins, right, ends), doors, True, real),
                (self._strokes(origins, ends, np.roll(starts, -1, axis=1)), 0 * doors, False, True),
            ]
        else:
            # Two rooms share a wall, so the second leaves it to the first, unless the page parts them.
            beyond = layout.neighbours(rooms)[:, self.level_sides]
            shared = (grid.take(beyond) == 0) & (beyond < rooms[:, None]) & ~self.off_edge(row, col)
            parts = [(self._strokes(origins, *self.tiling.edges(row, col)), doors, False, ~shared)]
        kept = []
        for strokes, their_doors, when_open, wanted in parts:
            keep = has_length(strokes) & wanted
            kept.append((strokes[keep], their_doors[keep], np.full(np.count_nonzero(keep), when_open)))
        return WallSegments(*map(np.concatenate, zip(*kept, strict=True)))

    def route(self, cells: ArrayLike) -> Strokes:
        """The line through these rooms, in order. It breaks at stairs, wrapped edges and bridges."""
        cells = np.reshape(cells, -1).astype(np.int32)
        if not (self.layout.on_grid or self.layout.thin):
            return self._legs(cells)
        if self.layout.on_grid or len(cells) < 2:  # here a step may be diagonal, or of any length
            points = self.centres(self.layout.cells(self.layout.corners(self.layout.positions(cells))))
            return np.column_stack([points[:-1], points[1:], np.zeros(len(points))[1:]])
        sides = self.layout.headings(cells[:-1], cells[1:])
        entries, exits = np.concatenate([[-1], self.layout.opposite(sides)]), np.concatenate([sides, [-1]])
        origins, row, col = self.places(cells)
        turns, doorways = self._doorways(row, col)
        # Three strokes for each room: in by one side, along, and out by another.
        each = np.arange(len(cells))
        stops = doorways[each, entries], turns[each, entries], turns[each, exits], doorways[each, exits]
        points = np.stack(stops, axis=1)
        strokes = self._strokes(origins, points[:, :-1], points[:, 1:])
        return merged(strokes[has_length(strokes)])

    def outside(self, grid: NDArray[np.uint8], cell: int) -> tuple[float, float] | None:
        """The point beyond a room's gap in the outer wall, if it has one."""
        layout = self.layout
        gaps = (grid.take(layout.doors(cell)) == 0) & (grid.take(layout.neighbours(cell)) != 0)
        for side in np.flatnonzero(gaps[0, self.level_sides]):
            origins, row, col = self.places(cell)
            turns, doorways = self.tiling.doorways(row, col)
            point = origins[0] + self.tiling.beyond_gap(doorways[0, side], turns[0, side])
            return float(point.real), float(point.imag)
        return None

    def cells_at(self, points: ArrayLike) -> NDArray[np.int32]:
        """The room that holds each point, or 0. The last axis is x and y."""
        x, y = np.moveaxis(np.asarray(points, float), -1, 0)
        right = np.clip((x - self.origins[0].real) // self._floor_spacing.real, 0, self._across - 1)
        down = np.maximum((y - self.origins[0].imag) // self._floor_spacing.imag, 0)
        floor = np.minimum(down * self._across + right, self.layout.floors - 1).astype(int)
        row, col = self.tiling.locate(x + y * 1j - self.origins[floor])
        inside = self.tiling.has(row, col)
        cells = np.zeros(x.shape, np.int32)
        axes = (floor, row, col)[-len(self.layout.shape) :]
        cells[inside] = self.layout.cells(np.column_stack([axis[inside] for axis in axes]))
        return cells

    def cell_at(self, x: float, y: float) -> int:
        return int(self.cells_at([(x, y)])[0])

    def door_at(self, x: float, y: float) -> tuple[int, float]:
        """The door whose wall is nearest a point, and how far off that is; or 0, where none is near."""
        point = complex(x, y)
        rooms = self.cells_at(pairs(point + np.array([0, 1, 1j, -1, -1j]) / 4))  # it may be just outside
        rooms = rooms[rooms > 0]
        if not len(rooms) or not self.layout.thin:
            return 0, math.inf
        origins, row, col = self.places(rooms)
        starts, ends = self.tiling.edges(row, col)
        doorways = self.tiling.doorways(row, col)[1]
        # Two chords, through the doorway, are near enough to an arc.
        here = point - origins[:, None]
        gaps = np.minimum(_distance(here, starts, doorways), _distance(here, doorways, ends))
        gaps[np.abs(ends - starts) < NEAR] = math.inf
        return int(self._level_doors(rooms)[0].flat[gaps.argmin()]), float(gaps.min())

    def off_edge(self, row: NDArray[np.int32], col: NDArray[np.int32]) -> NDArray[np.bool_]:
        """Which sides of these rooms are on the edge of their floor."""
        beyond = (self.tiling.beyond(row, col, side) for side in range(len(self.tiling.sides)))
        return ~np.stack([self.tiling.has(*position) for position in beyond], axis=1)

    def _legs(self, cells: NDArray[np.int32]) -> Strokes:
        """Straight lines between tiles at any distance. Each floor shows the part that passes through it."""
        *axes, row, col = self.layout.positions(cells).T
        points, floors = self.tiling.centres(row, col), axes[0] if axes else np.zeros_like(row)
        climbs = np.diff(floors)
        counts = np.abs(climbs) + 1
        leg = np.repeat(np.arange(len(climbs)), counts)
        part = np.arange(len(leg)) - (counts.cumsum() - counts)[leg]
        shares = np.where(
            climbs[leg], np.add.outer([-0.5, 0.5], part) / np.maximum(counts[leg] - 1, 1), [[0], [1]]
        )
        ends = points[leg] + np.diff(points)[leg] * shares.clip(0, 1)
        strokes = joining(*(ends + self.origins[floors[leg] + np.sign(climbs[leg]) * part]))
        return merged(strokes[has_length(strokes)])

    def _level_doors(self, rooms: NDArray[np.int32]) -> tuple[NDArray[np.int32], NDArray[np.bool_]]:
        """The door at each side that is no stair, and whether it is that of a tunnel under the room."""
        doors = self.layout.doors(rooms)
        under = np.zeros(doors.shape, bool)
        if self.layout.woven:
            layout = cast("TableLayout", self.layout)  # no other has tunnels
            tunnel = np.full(layout.span, -1)
            tunnel[layout.tunnels[:, 0]] = np.arange(len(layout.tunnels))
            (crossings,) = np.nonzero(tunnel[rooms] >= 0)
            tunnel = tunnel[rooms[crossings]]
            sides = layout.tunnels[tunnel, 1]
            for side in sides, layout.opposite(sides):
                doors[crossings, side], under[crossings, side] = (
                    layout.between(*layout.mouths[tunnel].T),
                    True,
                )
        return doors[:, self.level_sides], under[:, self.level_sides]

    def _doorways(self, row: NDArray[np.int32], col: NDArray[np.int32]) -> tuple[Points, Points]:
        """The tiling's, by the layout's sides. Those of stairs, and of the side -1, are the centre."""
        centres = self.tiling.centres(row, col)[:, None].repeat(len(self.layout.sides) + 1, axis=1)
        turns, doorways = centres, centres.copy()
        turns[:, self.level_sides], doorways[:, self.level_sides] = self.tiling.doorways(row, col)
        return turns, doorways

    def _strokes(self, origins: Points, starts: Points, ends: Points) -> Strokes:
        return joining(origins[:, None] + starts, origins[:, None] + ends, self.tiling.sweeps(starts, ends))


def _runs(blocks: NDArray[np.bool_]) -> Strokes:
    """The walls among the blocks of a thin maze, with one line for each straight run."""
    lines = []
    for view, order in (blocks, [0, 1, 2, 3, 4]), (blocks.T, [1, 0, 3, 2, 4]):
        floor = np.pad(~view[1::2, 1::2], ((1, 1), (0, 0)))
        walls = view[::2, 1::2] & (floor[:-1] | floor[1:])
        y, x = np.nonzero(np.diff(walls, axis=1, prepend=False, append=False))
        lines.append(np.column_stack([x[::2], y[::2], x[1::2], y[1::2], np.zeros(len(x) // 2)])[:, order])
    return np.concatenate(lines)


def _distance(points: Points, starts: Points, ends: Points) -> NDArray[np.float64]:
    """From points to lines."""
    lines = ends - starts
    shares = ((points - starts) * lines.conj()).real / np.maximum(np.abs(lines) ** 2, NEAR)
    return np.asarray(np.abs(starts + lines * shares.clip(0, 1) - points))

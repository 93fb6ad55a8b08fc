"""What a stroke of each tool does to a maze. Points are x and y, in the units of the layout's geometry."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.layouts.layout import DOWN, UP
from mazekit.model.cells import exits_of, floor_cells, given_costs
from mazekit.model.maze import Maze, maze_on
from mazekit.studio.snapshot import Snapshot

if TYPE_CHECKING:
    from numpy.typing import NDArray

SPACING = 0.125  # between the points at which a stroke is tried: too close to step over a room's corner
MOST_POINTS = 200_000
NEAR_DOOR = 0.42  # a drag shuts the doors that it passes so near
ALONG = 0.6  # unless it crosses them: the cosine of its angle with the way through is then over this
AROUND = np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)]) / 4  # a click may fall just outside the maze
PHOTO_BRUSH = 1 / 160  # of a photo's side: the radius of a pen that is about as wide as its walls


def edit(snapshot: Snapshot, tool: str, points: list[tuple[float, float]], cost: float = 1) -> Snapshot:
    """One point is a click, and more are a drag. The ends stay floor whatever is drawn over them."""
    maze, stroke = snapshot.maze, np.array(points, float).reshape(-1, 2)
    if tool in ("start", "goal", "another-goal"):
        return _changed(snapshot, _with_end(maze, tool, _floor_at(snapshot, stroke[-1])), snapshot.retouched)
    trail = _filled_in(stroke)
    rooms = maze.layout.geometry.cells_at(trail)
    if snapshot.photo:
        rooms = _widened(maze, rooms)
    if tool == "cost":
        changed = _with_cost(maze, np.unique(rooms[maze.grid.take(rooms) == 0]), cost)
    elif tool == "stairs":
        changed = _with_stairs(maze, rooms[-1]) if len(stroke) == 1 else maze
    elif not maze.layout.has_doors:
        changed = _with_cells(maze, rooms, tool == "wall")
    elif len(stroke) == 1:
        changed = _with_doors(maze, _door_at(maze, stroke[0]), tool == "wall")
    elif tool == "wall":
        changed = _with_doors(maze, _doors_along(maze, trail, rooms), True)
    else:
        changed = _with_doors(maze, _doors_crossed(maze, rooms), False)
    return _changed(snapshot, changed, retouched=bool(snapshot.photo))


def _changed(snapshot: Snapshot, maze: Maze, retouched: bool) -> Snapshot:
    return snapshot if maze == snapshot.maze else Snapshot(maze, snapshot.photo, retouched)


def _filled_in(stroke: NDArray[np.float64]) -> NDArray[np.float64]:
    """Evenly spaced points along a stroke, however fast the hand moved."""
    travelled = np.append(0, np.hypot(*np.diff(stroke, axis=0).T).cumsum())
    stops = np.linspace(0, travelled[-1], min(int(travelled[-1] / SPACING) + 2, MOST_POINTS))
    return np.column_stack([np.interp(stops, travelled, axis) for axis in stroke.T])


def _widened(maze: Maze, cells: NDArray[np.int32]) -> NDArray[np.int32]:
    from mazekit.vision.morphology import dilate

    touched = np.zeros(maze.shape, bool)
    touched[tuple(maze.layout.positions(cells[cells > 0]).T)] = True
    return maze.layout.cells(np.argwhere(dilate(touched, max(PHOTO_BRUSH * max(maze.shape), 1))))


def _floor_at(snapshot: Snapshot, point: NDArray[np.float64]) -> tuple[int, ...] | None:
    """The floor under a point. On a photo no hand is that exact, so the nearest floor will do."""
    maze = snapshot.maze
    cell = maze.layout.geometry.cell_at(*point)
    if cell and snapshot.photo and maze.open:
        from mazekit.vision.morphology import nearest

        row, col = maze.layout.position(cell)
        return nearest(~maze.walls, (row, col))
    return None if maze.grid.item(cell) else maze.layout.position(cell)


def _with_end(maze: Maze, tool: str, place: tuple[int, ...] | None) -> Maze:
    if place is None or place == maze.start:
        return maze
    if tool == "another-goal":
        others = [goal for goal in maze.goals if goal != place]
        return maze.with_ends(goal=others if place in maze.goals and others else [*others, place])
    if tool == "goal":
        return maze.with_ends(goal=place)
    return maze if place in maze.goals else maze.with_ends(place)


def _with_cost(maze: Maze, rooms: NDArray[np.int32], cost: float) -> Maze:
    if not len(rooms):
        return maze
    priced = maze.with_costs(cost, maze.layout.positions(rooms))
    assert priced.cost_table.by_cell is not None
    return (
        priced.with_costs(None)
        if (priced.cost_table.by_cell.take(floor_cells(priced)) == 1).all()
        else priced
    )


def _with_cells(maze: Maze, cells: NDArray[np.int32], wall: bool) -> Maze:
    ends = maze.layout.cells([maze.start, *maze.goals] if maze.start else maze.goals)
    grid, costs = maze.grid.copy(), given_costs(maze)
    grid.put(np.setdiff1d(cells, [0, *ends]), wall)
    if costs is not None:  # a wall that never had a price becomes plain floor
        costs[np.isinf(costs) & (maze.layout.units(grid) == 0)] = 1
    return maze_on(maze.layout, grid, maze.start, maze.goals, costs)


def _with_doors(maze: Maze, pairs: NDArray[np.int32], wall: bool) -> Maze:
    """Shut or open the doors between pairs of rooms. Opening one digs out a room that was solid."""
    doors = maze.layout.between(*pairs.T)
    return _with_cells(maze, doors if wall else np.append(doors, pairs[doors > 0]), wall)


def _with_stairs(maze: Maze, room: int) -> Maze:
    """Take away the stairs from a room; or, if it has none, build some: up, but down from the top floor."""
    sides = [side for side, name in enumerate(maze.layout.sides) if name in (UP, DOWN)]
    built, possible = exits_of(maze, room)[0, sides], maze.layout.neighbours(room)[0, sides]
    others = built[built > 0] if built.any() else possible[possible > 0][:1]
    return _with_doors(maze, np.column_stack([np.full_like(others, room), others]), bool(built.any()))


def _door_at(maze: Maze, point: NDArray[np.float64]) -> NDArray[np.int32]:
    """The rooms on both sides of the wall that is nearest a click."""
    layout, door = maze.layout, maze.layout.geometry.door_at(*point)[0]
    rooms = layout.geometry.cells_at(point + AROUND)
    rooms = rooms[rooms > 0]
    which, sides = np.nonzero((layout.doors(rooms) == door) & (layout.neighbours(rooms) > 0))
    return np.column_stack([rooms[which], layout.neighbours(rooms)[which, sides]])


def _doors_crossed(maze: Maze, rooms: NDArray[np.int32]) -> NDArray[np.int32]:
    pairs = np.column_stack([rooms[:-1], rooms[1:]])
    return pairs[(pairs[:, 0] != pairs[:, 1]) & pairs.all(axis=1)]  # type: ignore[no-any-return]


def _doors_along(maze: Maze, trail: NDArray[np.float64], rooms: NDArray[Any]) -> NDArray[np.int32]:
    """The pairs of rooms between which a drag runs. The walls that it only meets end on are left alone."""
    geometry, inside = maze.layout.geometry, rooms > 0
    heading = np.gradient(trail, axis=0)[inside]
    trail, rooms = trail[inside], rooms[inside]
    beyond = maze.layout.neighbours(rooms)[:, geometry.level_sides]
    ways = geometry.directions(rooms)[:, geometry.level_sides]
    edges = geometry.outlines(rooms)
    middles = (edges[..., :2] + edges[..., 2:4]) / 2
    near = np.linalg.norm(middles - trail[:, np.newaxis], axis=2) < NEAR_DOOR
    across = np.abs(np.einsum("pks,ps->pk", ways, heading)) > ALONG * np.hypot(*heading.T)[:, np.newaxis]
    points, sides = np.nonzero(near & ~across & (beyond > 0))
    return np.column_stack([rooms[points], beyond[points, sides]])

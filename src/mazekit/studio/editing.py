"""What a stroke of each tool does to a maze. Points are x and y, in the units of the layout's geometry."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.layouts.layout import DOWN, UP
from mazekit.layouts.strokes import resampled
from mazekit.model.cells import exits_of
from mazekit.studio.document import Document, costs_of
from mazekit.studio.error_messages import NoChange

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze
    from mazekit.model.positions import Position
    from mazekit.studio.messages import Stroke, Tool

SPACING = 0.125  # between the points at which a stroke is tried: too close to step over a room's corner
MAX_POINTS = 200_000
NEAR_DOOR = 0.42  # a drag shuts the doors that it runs along at this distance
ALONG = 0.6  # it crosses a door, and does not run along it, if the cosine with the way through is over this
THROUGH_DOOR = 0.22  # a drag also shuts the doors that it crosses so near their middles
MID_ROOM = 2.5  # a click that is so many times nearer to a room's centre than to any wall means no wall
AROUND = np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)]) / 4  # a click may fall just outside the maze
PHOTO_BRUSH = 1 / 160  # of a photo's side: the radius of a pen that is about as wide as its walls
OUTSIDE = "that is outside the maze"


def edit(document: Document, stroke: Stroke) -> Document:
    """Apply a click, which is one point, or a drag. A stroke that changes nothing raises its reason."""
    maze, tool, points = document.maze, stroke["tool"], np.array(stroke["points"], float)
    if tool in ("start", "goal", "another-goal"):
        return document.with_maze(_with_end(maze, tool, _floor_at(document, points[-1]), stroke.get("goal")))
    trail = resampled(points, SPACING, MAX_POINTS)  # however fast the hand moved
    rooms = maze.layout.geometry.cells_at(trail)
    if document.patch:
        rooms = _widened(maze, rooms)
    if tool == "cost":
        changed = _with_cost(document, rooms, stroke.get("cost", 1))
    elif tool == "stairs":
        changed = _with_stairs(maze, rooms[-1])
    elif not maze.thin:
        changed = _with_cells(maze, rooms, tool == "wall")
    elif len(points) == 1:
        changed = _with_doors(maze, _door_at(maze, points[0]), tool == "wall")
    elif tool == "wall":
        changed = _with_doors(maze, _doors_along(maze, trail, rooms), True)
    else:
        changed = _with_doors(maze, _doors_crossed(rooms), False)
    return document.with_maze(changed)


def rebuilt(maze: Maze, grid: NDArray[np.uint8], costs: NDArray[np.float64] | None = None) -> Maze:
    """The maze with other walls, and perhaps other costs. Its ends stay floor whatever is drawn over them."""
    grid.put(maze.layout.cells([maze.start, *maze.goals] if maze.start else maze.goals), 0)
    if costs is None and maze.cost_table.by_cell is not None:
        costs = costs_of(maze)
    if costs is not None and (costs[maze.layout.units(grid) == 0] == 1).all():
        costs = None
    return maze.replace(grid=grid, costs=costs)


def _widened(maze: Maze, cells: NDArray[np.int32]) -> NDArray[np.int32]:
    from mazekit.vision.morphology import dilate

    touched = np.zeros(maze.shape, bool)
    touched[tuple(maze.layout.positions(cells[cells > 0]).T)] = True
    return maze.layout.cells(np.argwhere(dilate(touched, max(PHOTO_BRUSH * max(maze.shape), 1))))


def _floor_at(document: Document, point: NDArray[np.float64]) -> Position:
    """The floor under a point. On a photo no hand is that exact, so the nearest floor will do."""
    maze = document.maze
    cell = maze.layout.geometry.cell_at(*point)
    if not cell:
        raise MazeError(OUTSIDE)
    if document.patch and maze.open:
        from mazekit.vision.morphology import nearest

        return nearest(~maze.walls, maze.layout.position(cell))
    if maze.grid.item(cell):
        raise MazeError("an end cannot be in a wall: choose floor, or first open it with Passage")
    return maze.layout.position(cell)


def _with_end(maze: Maze, tool: Tool, place: Position, dragged: int | None) -> Maze:
    if tool == "start":
        if place == maze.start:
            raise NoChange("the start is there already")
        if place in maze.goals:
            raise MazeError("a goal is there: put the start somewhere else")
        return maze.with_ends(place)
    if place == maze.start:
        raise MazeError("the start is there: put the goal somewhere else")
    return maze.with_ends(goal=_goals_with(list(maze.goals), tool == "another-goal", place, dragged))


def _goals_with(goals: list[Position], toggle: bool, place: Position, dragged: int | None) -> list[Position]:
    if toggle and goals == [place]:
        raise MazeError("that is the only goal: add another before you take it away")
    if toggle:
        return [goal for goal in goals if goal != place] if place in goals else [*goals, place]
    if goals == [place] or (dragged is not None and place in goals):
        raise NoChange("a goal is there already")
    return [place] if dragged is None else [*goals[:dragged], place, *goals[dragged + 1 :]]


def _with_cost(document: Document, rooms: NDArray[np.int32], cost: float) -> Maze:
    maze = document.maze
    if document.patch:
        raise MazeError("a photo has no steps to put a cost on: choose “Read it as rooms” first")
    if not 0 < cost < np.inf:
        raise MazeError("must be more than 0", parameter="cost")
    floor = rooms[maze.grid.take(rooms) == 0]
    if not len(floor):
        raise NoChange("only floor has a cost, and that is wall" if rooms.any() else OUTSIDE)
    costs, places = costs_of(maze), tuple(maze.layout.positions(floor).T)
    if (costs[places] == cost).all():
        raise NoChange(f"that costs {cost:g} already")
    costs[places] = cost
    return rebuilt(maze, maze.grid.copy(), costs)


def _with_cells(maze: Maze, cells: NDArray[np.int32], wall: bool) -> Maze:
    cells, grid = cells[cells > 0], maze.grid.copy()
    if not len(cells):
        raise NoChange(OUTSIDE)
    if (grid.take(cells) == wall).all():
        raise NoChange("that is wall already" if wall else "that is open already")
    grid.put(cells, wall)
    changed = rebuilt(maze, grid)
    if np.array_equal(changed.grid, maze.grid):
        raise NoChange("a wall cannot cover the start or a goal: move that first")
    return changed


def _with_doors(maze: Maze, pairs: NDArray[np.int32], wall: bool) -> Maze:
    """Shut or open the doors between pairs of rooms. Opening one digs out a room that was solid."""
    if not len(pairs):
        raise NoChange("that is on no line between two rooms: click such a line, or drag across it")
    doors = maze.layout.between(*pairs.T)
    return _with_cells(maze, doors if wall else np.append(doors, pairs[doors > 0]), wall)


def _with_stairs(maze: Maze, room: int) -> Maze:
    """Take away the stairs from a room; or, if it has none, build some: up, but down from the top floor."""
    if not room:
        raise NoChange(OUTSIDE)
    sides = [side for side, name in enumerate(maze.layout.sides) if name in (UP, DOWN)]
    built, possible = exits_of(maze, room)[0, sides], maze.layout.neighbours(room)[0, sides]
    others = built[built > 0] if built.any() else possible[possible > 0][:1]
    return _with_doors(maze, np.column_stack([np.full_like(others, room), others]), bool(built.any()))


def _door_at(maze: Maze, point: NDArray[np.float64]) -> NDArray[np.int32]:
    """The rooms on both sides of the wall that is nearest a click."""
    layout, (door, distance) = maze.layout, maze.layout.geometry.door_at(*point)
    rooms = layout.geometry.cells_at(point + AROUND)
    rooms = rooms[rooms > 0]
    if not len(rooms):
        raise NoChange(OUTSIDE)
    if distance > MID_ROOM * np.linalg.norm(layout.geometry.centres(rooms) - point, axis=1).min():
        return np.empty((0, 2), np.int32)  # a drag from room to room begins with such a click
    which, sides = np.nonzero((layout.doors(rooms) == door) & (layout.neighbours(rooms) > 0))
    if not len(which):
        raise NoChange("that is the outer wall, which stays as it is")
    return np.column_stack([rooms[which], layout.neighbours(rooms)[which, sides]])


def _doors_crossed(rooms: NDArray[np.int32]) -> NDArray[np.int32]:
    pairs = np.column_stack([rooms[:-1], rooms[1:]])
    return pairs[(pairs[:, 0] != pairs[:, 1]) & pairs.all(axis=1)]  # type: ignore[no-any-return]


def _doors_along(maze: Maze, trail: NDArray[np.float64], rooms: NDArray[Any]) -> NDArray[np.int32]:
    """The pairs of rooms whose door a drag runs along or through, but not those that it only brushes past."""
    geometry, inside = maze.layout.geometry, rooms > 0
    heading = np.gradient(trail, axis=0)[inside]
    trail, rooms = trail[inside], rooms[inside]
    beyond = maze.layout.neighbours(rooms)[:, geometry.level_sides]
    ways = geometry.directions(rooms)[:, geometry.level_sides]
    edges = geometry.outlines(rooms)
    middles = (edges[..., :2] + edges[..., 2:4]) / 2
    distances = np.linalg.norm(middles - trail[:, np.newaxis], axis=2)
    across = np.abs(np.einsum("pks,ps->pk", ways, heading)) > ALONG * np.hypot(*heading.T)[:, np.newaxis]
    points, sides = np.nonzero((distances < np.where(across, THROUGH_DOOR, NEAR_DOOR)) & (beyond > 0))
    return np.column_stack([rooms[points], beyond[points, sides]])

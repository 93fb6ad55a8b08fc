"""Reading a document's files again, in another way, without losing the user's edits."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError
from mazekit.layouts.grid import Grid
from mazekit.model.cells import require_ends
from mazekit.studio.document import Document, Edits, costs_of
from mazekit.studio.editing import rebuilt
from mazekit.studio.photos import photo_of, walkable
from mazekit.studio.uploads import document_of, read_upload

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.layouts import Layout
    from mazekit.model.maze import Maze
    from mazekit.studio.messages import Options, Reading, Uploads

LOST = "Some of your edits have no place in this reading. Undo brings them back."
IN_CELLS = "This maze is not a grid of square rooms, so it was read as small cells."
OPENED = "An end of yours is in a wall of this reading, so its cell was opened."


def read_again(old: Document, files: Uploads, changes: Options) -> tuple[Document, bytes | None, list[str]]:
    """The document with some options changed; its photo, if it has one; and notes on what did not fit."""
    if old.patch and changes.get("rooms"):
        rooms = _as_rooms(old)
        return rooms, None, [] if rooms.maze.thin else [IN_CELLS]
    options = old.options.copy()  # the file need not settle the ends that the user has placed
    if old.edits.start:
        options["start"] = None
    if old.edits.goal:
        options["goal"] = None
    if old.edits.start and old.edits.goal:
        options["ends"] = False
    options |= changes
    try:
        maze = read_upload(files, options)
    except MazeError:  # the file's own ends may be in the new walls; the page then asks for others
        maze = read_upload(files, options | {"start": None, "goal": None, "ends": False})
    new = document_of(maze, options)
    document, notes = _with_edits_of(old, new, changes)
    return document, photo_of(maze, new), notes


def with_tested_ends(old: Document, files: Uploads) -> Document:
    """Read a photo afresh with the ends that the user put, so that its route is tested as any other is."""
    start, goals = (np.array(ends) * old.patch + old.patch // 2 for ends in require_ends(old.maze))
    maze = read_upload(files, old.options | {"start": start, "goal": goals, "ends": None})
    if not (maze.start and maze.goals):
        doubt = maze.source and maze.source.detection and maze.source.detection.doubt
        advice = "try another place, or first correct the walls with Wall and Passage"
        raise MazeError(f"{doubt or 'no route was found'}: {advice}")
    new = document_of(maze, old.options)
    return replace(new, edits=old.edits, reading=old.reading if new.patch else new.reading)


def _as_rooms(photo: Document) -> Document:
    """A photo's maze as Watch and Play show it, with the ends and the walls that the user drew."""
    maze = walkable(photo)
    if not photo.reading:
        raise MazeError("this maze came from no file, so it cannot be read again")
    facts = [(name, str(maze.layout) if name == "Size" else value) for name, value in photo.reading["facts"]]
    reading: Reading = photo.reading | {"facts": facts, "others": [], "candidates": []}
    edits = Edits(start=photo.edits.start, goal=photo.edits.goal)
    return Document(maze, edits, photo.options | {"rooms": True}, reading)


def _with_edits_of(old: Document, new: Document, changes: Options) -> tuple[Document, list[str]]:
    """The new reading with the old one's edits and rule of movement, and notes on what did not fit."""
    new = replace(new, diagonal=old.diagonal and new.allows_diagonals)
    if not old.edits:
        return new, []
    if old.patch != new.patch:
        return new, [LOST]
    source, target = old.maze, new.maze

    drawn = _same_cells(source.layout, target.layout, old.edits.walls)
    grid = target.grid.copy()
    grid.put(drawn[drawn > 0], source.grid.take(old.edits.walls[drawn > 0]))

    painted = _same_rooms(source, target, old.edits.costs)
    costs, values = costs_of(target), costs_of(source)[tuple(source.layout.positions(old.edits.costs).T)]
    costs[tuple(target.layout.positions(painted[painted > 0]).T)] = values[painted > 0]

    # An end that the new options name is a later choice than the one that was clicked.
    own_start = source.start if old.edits.start and not changes.get("start") else None
    own_goals = source.goals if old.edits.goal and not changes.get("goal") else ()
    start, goals = (
        _same_rooms(source, target, source.layout.cells(ends)) for ends in (own_start or (), own_goals)
    )
    notes = [] if np.concatenate([drawn, painted, start, goals]).all() else [LOST]
    start, goals = start[start > 0], goals[goals > 0]
    if grid.take(np.append(start, goals)).any():
        notes.append(OPENED)
    grid.put(np.append(start, goals), 0)

    maze = rebuilt(target.replace(start=None, goal=None), grid, costs)
    maze = _with_ends(maze, target, start, goals)
    edits = Edits(drawn[drawn > 0], painted[painted > 0], bool(len(start)), bool(len(goals)))
    return replace(new, maze=maze, edits=edits, coarse=b""), notes


def _with_ends(maze: Maze, read: Maze, start: NDArray[np.int32], goals: NDArray[np.int32]) -> Maze:
    """The user's ends, or else those that were read, unless the user has built a wall over them."""
    if not len(start):
        start = read.layout.cells(read.start or ())
    if not len(goals):
        goals = read.layout.cells(read.goals)
    starts, ends = (maze.layout.positions(cells[maze.grid.take(cells) == 0]) for cells in (start, goals))
    return maze.with_ends(starts[0] if len(starts) else None, ends)


def _same_cells(old: Layout, new: Layout, cells: NDArray[np.int32]) -> NDArray[np.int32]:
    """The cells of the new layout that are in the same place in the file, with 0 where there is none."""
    if old == new:
        return cells
    if not (isinstance(old, Grid) and isinstance(new, Grid)):
        return np.zeros_like(cells)
    row, col = np.divmod(cells, old.width)  # from 1, as a border of wall surrounds the blocks
    fits = (row <= new.blocks[0]) & (col <= new.blocks[1])
    if new.thin:
        fits &= (row & col & 1) == 0  # the corner posts between rooms are always wall
    return np.where(fits, row * new.width + col, 0)


def _same_rooms(old: Maze, new: Maze, cells: NDArray[np.int32]) -> NDArray[np.int32]:
    moved = _same_cells(old.layout, new.layout, cells)
    return np.where(new.layout.is_room(moved), moved, 0)

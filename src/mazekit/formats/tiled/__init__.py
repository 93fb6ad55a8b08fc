"""A map from the Tiled editor, in its XML (.tmx) or its JSON (.tmj). docs/games.md has the rules.

`tmx` gives both forms as the same records, `level` lays the layers on one grid, and `walls` decides what is
wall, or asks.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from mazekit.formats.draft import Draft, Request, choose
from mazekit.formats.legend.endpoints import Ends
from mazekit.formats.opening import reporting_damage, text_of
from mazekit.formats.tiled import tmx, walls
from mazekit.formats.tiled.level import Layer, Level

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.positions import Position

PLAYER_IS_START = "No object is called start, so the player or spawn point was taken for it."


def read(file: BinaryIO, request: Request) -> Draft:
    return from_map(tmx.parse(text_of(file)), request)


def from_map(document: tmx.Record, request: Request) -> Draft:
    with (
        reporting_damage("the Tiled map is damaged"),
        np.errstate(over="raise", invalid="raise", divide="raise"),
    ):
        return _draft(Level(document, request), request)


def _draft(level: Level, request: Request) -> Draft:
    layers = _chosen_layers(level, request.page)
    selection = walls.select(level, layers, request.wall, chosen=request.page is not None)
    grid = walls.mask(level, layers, selection)
    if level.projection.orientation == "staggered":
        grid = _as_squares(level, grid, request)

    draft = Draft("tiled", grid, str(selection), stagger=level.projection.stagger(level.corner))
    draft.files, draft.notes = level.files.paths, list(_notes(level, layers, selection, request))
    if level.projection.is_staggered or level.starts or level.goals:
        draft.gaps = []  # the ends are then not taken from the openings in the border
    if request.ends:
        starts = [] if request.start else _ends_on_floor(level, level.starts, "start", draft)
        goals = [] if request.goals else _ends_on_floor(level, level.goals, "goal", draft)
        notes = (PLAYER_IS_START,) if starts and level.start_is_assumed else ()
        draft.marked = Ends(starts, goals, ("its object", "its object"), notes, doubt=draft.marked.doubt)
    return draft


def _chosen_layers(level: Level, page: int | str | None) -> list[Layer]:
    """All the layers, or the one that the user chose. Backgrounds of one tile have no page number."""
    if page is None:
        return level.layers
    pages = [layer for layer in level.layers if layer.is_varied or layer.objects or isinstance(page, str)]
    return [pages[choose([repr(layer.name) for layer in pages], "layers", page)[0]]]


def _as_squares(level: Level, grid: NDArray[np.bool_], request: Request) -> NDArray[np.bool_]:
    """A staggered map's diamonds, turned into rows and columns of squares. The corners are wall."""
    rows, cols = level.position(level.all_tiles())
    request.check_size(*(shape := (int(rows.max()) + 1, int(cols.max()) + 1)))
    squares = np.ones(shape, bool)
    squares[rows, cols] = grid
    return squares


def _ends_on_floor(level: Level, tiles: list[complex], role: str, draft: Draft) -> list[Position]:
    """The positions of the objects that mark one end. The draft is told of any that cannot be used."""
    rows, cols = draft.walls.shape
    ends: list[Position] = []
    for row, col in dict.fromkeys(zip(*level.position(np.array(tiles, complex)).tolist(), strict=True)):
        inside = 0 <= row < rows and 0 <= col < cols
        if inside and not draft.walls[row, col]:
            ends.append((row, col))
        else:
            doubt = f"the {role} object at {(row, col)} is {'in a wall' if inside else 'off the map'}"
            draft.marked = Ends(doubt=doubt)
            draft.add_note(f"{doubt.capitalize()}, so it was left out.")
    return ends


def _notes(level: Level, layers: list[Layer], selection: walls.Selection, request: Request) -> Iterator[str]:
    if not (request.wall or request.page):
        yield from walls.notes(level, layers, selection)
    first = f"Tiled's tile x = {level.corner.real:.0f}, y = {level.corner.imag:.0f}"
    if level.projection.orientation == "staggered":
        row, col = level.position(level.corner)
        yield f"The diamonds were turned into squares, which puts {first} at ({row}, {col})."
    elif level.corner:
        yield f"The infinite map was cut down to what is drawn, which puts {first} at (0, 0)."

"""What is wall in a map. Tiled has no standard for that, so it is what the user says, or the usual names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mazekit._util.text import count
from mazekit.errors import MazeError
from mazekit.formats.tiled.level import GOAL_NAMES, PLAYER_NAMES, START_NAMES, Layer, Level
from mazekit.formats.tiled.objects import tile_outlines
from mazekit.formats.tiled.questions import contents, layers_in_words, tiles_in_words, what_is_wall
from mazekit.formats.tiled.rasterize import MAX_SHAPES, block

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.formats.tiled.objects import MapObject
    from mazekit.formats.tiled.projection import Points

WALL_WORDS = {
    *("collision", "collisions", "collide", "collides", "collidable", "collider", "colliders"),
    *("wall", "walls", "solid", "solids", "blocked", "blocking", "impassable", "obstacle", "obstacles"),
}
WALL_NAMES = {
    f"{before}{word}{after}"
    for before in ("", "is")
    for word in WALL_WORDS
    for after in ("", "layer", "tiles", "objects", "shapes", "boxes", "map")
}


class Selection(NamedTuple):
    """The things that are wall."""

    layers: Sequence[Layer] = ()  # with everything on them
    tiles: Sequence[int] = ()  # on any layer; 0 stands for the cells that have no tile
    objects: Sequence[MapObject] = ()
    assumed: bool = False  # whether nothing said so

    def __str__(self) -> str:
        parts = [layers_in_words(self.layers)] if self.layers else []
        if numbers := [number for number in self.tiles if number]:
            parts.append(tiles_in_words(numbers))
        if 0 in self.tiles:
            parts.append("empty cells")
        if self.objects:
            parts.append(count(len(self.objects), "object"))
        return " and ".join(parts)


def select(level: Level, layers: list[Layer], wall: str | None, chosen: bool) -> Selection:
    """What is wall on these layers. `chosen` says that the user picked them."""
    if wall:
        return _from_option(level, layers, wall)
    usual = _by_usual_names(level, layers)
    if any(usual):
        return usual
    if chosen and not any(layer.is_full for layer in layers):
        return Selection(layers)
    varied = [layer for layer in layers if layer.is_varied]
    if len(varied) == 1 and len(varied[0].counts) == 1:  # one kind of tile, among empty cells
        _, ends = level.indices(np.array([*level.starts, *level.goals], complex))
        if not varied[0].tiles[ends].any():  # or else that tile may well be the floor
            return Selection(varied, assumed=True)
    raise what_is_wall(level, layers)


def mask(level: Level, layers: list[Layer], selection: Selection) -> NDArray[np.bool_]:
    """The cells that a selection blocks."""
    walls = np.zeros(level.shape, bool)
    numbers = [number for number in selection.tiles if number]
    for layer in (layer for layer in layers if layer.tiles.size):
        walls |= layer.tiles != 0 if layer in selection.layers else np.isin(layer.tiles, numbers)
    if 0 in selection.tiles:  # a layer of one tile everywhere is only a background
        empty = [layer.tiles == 0 for layer in layers if layer.is_varied]
        walls |= np.logical_and.reduce(empty) if empty else False
    objects = [*selection.objects, *_objects(selection.layers)]
    if missing := next((item.missing for item in objects if item.missing), None):
        raise level.files.missing(missing)
    outlines = [outline for item in objects for outline in item.outlines]
    if outlines := [*outlines, *islice(_large_tiles(level, layers, selection), MAX_SHAPES + 1)]:
        block(walls, outlines, level)
    return walls


def _large_tiles(level: Level, layers: list[Layer], selection: Selection) -> Iterator[Points]:
    """The collision shapes of wall tiles, such as houses, whose pictures reach beyond their own cells."""
    projection = level.projection
    for number, tile in level.library.tiles.items() if projection.orientation == "orthogonal" else ():
        if tile.shapes and (tile.size.real > projection.width or tile.size.imag > projection.height):
            _, outlines = tile_outlines({"gid": number}, tile._replace(alignment="bottomleft"), projection)
            for layer in layers if number in selection.tiles else selection.layers:
                for row, col in np.argwhere(layer.tiles == number).tolist() if number in layer.counts else ():
                    x, y = level.corner.real + col, level.corner.imag + row + 1
                    yield from (
                        complex(x * projection.width, y * projection.height) + each for each in outlines
                    )


def _by_usual_names(level: Level, layers: list[Layer]) -> Selection:
    # A wall layer with a tile in every cell holds the floor too, and only the tiles can tell which is which.
    named = [layer for layer in layers if _says_wall(layer.labels) and not layer.is_empty]
    found = _with_names(level, layers, [layer for layer in named if not layer.is_full], _says_wall)
    is_unexplained = any(layer.is_full and not _uses(layer, found) for layer in named)
    # The tiles that a missing file describes may be wall too.
    may_lack_tiles = level.library.missing and any(found) and all(layer.objects for layer in found.layers)
    if is_unexplained or may_lack_tiles:
        raise what_is_wall(level, layers)
    return found


def _from_option(level: Level, layers: list[Layer], wall: str) -> Selection:
    """Each word between commas is a tile's number, a range of them, or a name."""

    def selection(words: Sequence[str]) -> Selection:
        ranges = {word: word.partition("-") for word in words if word.replace("-", "", 1).isdecimal()}
        names = set(words) - ranges.keys()
        found = _with_names(
            level, layers, [each for each in layers if names & each.labels], names.intersection
        )
        numbered = (
            number
            for first, _, last in ranges.values()
            for number in _numbers(layers) | {0}
            if float(first or last) <= number <= float(last or first)
        )
        return found._replace(tiles=sorted({*found.tiles, *numbered}))

    wall = wall.strip().casefold()
    is_one_name = any(wall in layer.labels for layer in layers)
    words = [wall] if is_one_name else [word.strip() for word in wall.strip(",").split(",")]
    if lacking := [word for word in words if not any(selection([word]))]:
        raise MazeError(
            f"names '{lacking[0]}', which the map lacks. {contents(level, layers)}", parameter="wall"
        )
    return selection(words)


def _with_names(
    level: Level, layers: list[Layer], whole: list[Layer], matches: Callable[[Set[str]], object]
) -> Selection:
    """Some whole layers; and on the others, the tiles and objects whose names or true properties match."""
    others = [layer for layer in layers if layer not in whole]
    tiles = [
        number
        for number, tile in sorted(level.library.tiles.items())
        if matches(tile.names | tile.properties) and any(number in layer.counts for layer in others)
    ]
    return Selection(
        whole, tiles, [item for item in _objects(others) if matches(item.names | item.properties)]
    )


def notes(level: Level, layers: list[Layer], selection: Selection) -> Iterator[str]:
    """What the usual names left as floor, though a game might take it for wall."""
    if selection.assumed:
        yield "Nothing says what is wall, so the one kind of tile among the empty cells was taken for it."
    others = [layer for layer in layers if layer not in selection.layers]
    unused = [
        layer
        for layer in others
        if (layer.is_varied and not selection.tiles)
        or any(word in layer.name.casefold() for word in WALL_WORDS)
    ]
    if unused := [layer for layer in unused if not (layer.is_empty or _uses(layer, selection))]:
        yield f"Nothing on {layers_in_words(unused)} was taken for wall."
    # Some engines make every tile of such a layer solid, and use a shape only to refine it.
    mixed = [layer for layer in others if not layer.is_full and _uses(layer, selection)]
    if bare := sorted(_numbers(mixed) - level.library.tiles.keys()):
        yield f"On {layers_in_words(mixed)}, {tiles_in_words(bare)} counted as floor."
    yield from (f"Its file {name} is missing, and was left out." for name in level.library.missing)


def _uses(layer: Layer, selection: Selection) -> bool:
    return not {*selection.tiles, *selection.objects}.isdisjoint([*layer.counts, *layer.objects])


def _says_wall(labels: Iterable[str]) -> bool:
    """Whether one is a usual name for walls, such as "Collision", "collision_layer" or "Walls 2"."""
    return any("".join(filter(str.isalpha, label)) in WALL_NAMES for label in labels)


def _numbers(layers: Sequence[Layer]) -> set[int]:
    return {number for layer in layers for number in layer.counts}


def _objects(layers: Sequence[Layer]) -> list[MapObject]:
    """The objects on some layers, but for the ends: a player has a collision shape, and is no wall."""
    ends = START_NAMES | GOAL_NAMES | PLAYER_NAMES
    return [item for layer in layers for item in layer.objects if not item.names & ends]

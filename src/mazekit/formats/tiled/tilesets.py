"""What a map's tilesets and templates say about its tiles and objects."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from mazekit.errors import MazeError
from mazekit.formats.tiled.tmx import Record, names, parse, point, true_properties

if TYPE_CHECKING:
    from mazekit.formats.side_files import SideFiles

TILE_BITS = 0x0FFFFFFF  # of a global tile number (gid); the top four are flips and turns
MAX_BYTES = 50_000_000  # of a tileset or template; the largest real ones have a few million


class Tile(NamedTuple):
    properties: Set[str] = frozenset()  # those that are true; a collision shape adds "collides"
    names: Set[str] = frozenset()  # its class, and each terrain that covers a part of it
    shapes: Sequence[Record] = ()  # its collision shapes
    size: complex = 0  # of its picture, in pixels
    offset: complex = 0  # by which its picture is moved
    alignment: str = "unspecified"  # the point of its picture by which an object is placed


class Library:
    """All the tilesets and templates of one map. Each file is read once."""

    def __init__(self, document: Record, files: SideFiles) -> None:
        self.missing: list[str] = []
        self._files, self._load = files, cache(self._read)
        self._tiles_in = cache(lambda name: _tiles(self._load(name)))
        self._tilesets = self._by_first_number(document.get("tilesets", ()), "")
        self.tiles = {
            first + number: tile
            for first, tiles in self._tilesets.items()
            for number, tile in tiles.items()
            if first + number <= TILE_BITS
        }

    def resolve(self, record: Record) -> tuple[Record, Tile | None]:
        """An object with what its template adds, and the tile that it shows, if any."""
        tilesets = self._tilesets
        if name := record.get("template"):
            if not (template := self._load(name)):
                return record | {"missing": name}, None
            if "tileset" in template and "gid" not in record:  # a template numbers the tiles for itself
                tilesets = self._by_first_number([template["tileset"]], posixpath.dirname(name))
            properties = [*template["object"].get("properties", ()), *record.get("properties", ())]
            record = template["object"] | record | {"properties": properties}
        if "gid" not in record:
            return record, None
        gid = int(record["gid"]) & TILE_BITS
        first = max((first for first in tilesets if first <= gid), default=None)
        return record, Tile() if first is None else tilesets[first][gid - first]

    def _by_first_number(self, entries: list[Record], folder: str) -> dict[int, dict[int, Tile]]:
        return {
            int(entry.get("firstgid", 1)): (
                self._tiles_in(posixpath.normpath(posixpath.join(folder, entry["source"])))
                if "source" in entry
                else _tiles(entry)
            )
            for entry in entries
        }

    def _read(self, name: str) -> Record:
        """A file's record, which is empty if the file is missing."""
        if not (file := self._files.open(name)):
            self.missing.append(name)
            return {}
        try:
            with file:
                return parse(file.read(MAX_BYTES).decode("utf-8-sig", "replace"))
        except MazeError:
            raise MazeError(f"its file {name} is damaged or too large: save it again in Tiled") from None


def _tiles(tileset: Record) -> dict[int, Tile]:
    """A tileset's tiles by their number within it. It lists only those about which it says something."""
    plain = Tile(
        size=point(tileset, "tilewidth", "tileheight"),
        offset=point(tileset.get("tileoffset", {})),
        alignment=tileset.get("objectalignment", "unspecified"),
    )
    tiles, described = defaultdict[int, Tile](lambda: plain), _described(tileset)
    for number, record in described.items():
        shapes = record.get("objectgroup", {}).get("objects", ())
        # In a collection of images, each tile has a size of its own.
        size = point(record, "width", "height") or point(record, "imagewidth", "imageheight") or plain.size
        properties = true_properties(record, collides=bool(shapes))
        tiles[number] = plain._replace(properties=properties, names=names(record), shapes=shapes, size=size)
    for number, terrains in _terrains(tileset, described):
        tiles[number] = tiles[number]._replace(names=tiles[number].names | terrains)
    return tiles


def _described(tileset: Record) -> dict[int, Record]:
    tiles = tileset.get("tiles", [])
    if isinstance(tiles, list) and "tileproperties" not in tileset:
        return {int(tile["id"]): tile for tile in tiles}
    described = {int(number): tile for number, tile in dict(tiles).items()}  # JSON from before Tiled 1.2
    for number, properties in tileset.get("tileproperties", {}).items():
        described[int(number)] = described.get(int(number), {}) | {"properties": properties}
    return described


def _terrains(tileset: Record, described: dict[int, Record]) -> Iterator[tuple[int, set[str]]]:
    """Each tile's number, with the names of the terrains on it."""
    for wangset in tileset.get("wangsets", ()):
        for tile in wangset.get("wangtiles", ()):
            if found := _named(tile["wangid"], wangset.get("colors", ()), first=1):
                yield int(tile["tileid"]), found
    for number, tile in described.items():  # as they were saved before Tiled 1.5
        yield number, _named(tile.get("terrain", ()), tileset.get("terrains", ()), first=0)


def _named(indices: Any, terrains: Sequence[Record], first: int) -> set[str]:
    """The names of some terrains, whose indices are a list in JSON, and text with commas in XML."""
    listed = set(indices.split(",") if isinstance(indices, str) else map(str, indices))
    return {each["name"].strip().casefold() for n, each in enumerate(terrains, first) if str(n) in listed}

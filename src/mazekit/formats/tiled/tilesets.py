"""What a map's tilesets and templates say about its tiles and objects."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from mazekit.errors import MazeError
from mazekit.formats.tiled.tmx import Record, names, parse, point, true_properties

if TYPE_CHECKING:
    from mazekit.formats.side_files import SideFiles

TILE_BITS = 0x0FFFFFFF  # of a global tile number (gid); the top four are flips and turns
MAX_BYTES = 50_000_000  # of a tileset or template; the largest real ones have a few million


class Tile(NamedTuple):
    properties: frozenset[str] = frozenset()  # those that are true; a collision shape adds "collides"
    names: frozenset[str] = frozenset()  # its class, and each terrain that covers a part of it
    shapes: Sequence[Record] = ()  # its collision shapes
    size: complex = 0  # of its picture, in pixels
    offset: complex = 0  # by which its picture is moved


class Tileset:
    """The tiles about which a tileset says something, by their number within it."""

    def __init__(self, record: Record) -> None:
        self.alignment = record.get("objectalignment", "unspecified")
        self.size = point(record, "tilewidth", "tileheight")
        self.offset = point(record.get("tileoffset", {}))
        described = _described(record)
        terrains: dict[int, set[str]] = {}
        for number, name in _terrains(record, described):
            terrains.setdefault(number, set()).add(name.strip().casefold())
        self.tiles = {
            number: self._tile(described.get(number, {}), terrains.get(number, set()))
            for number in described.keys() | terrains.keys()
        }

    def tile(self, number: int) -> Tile:
        return self.tiles.get(number) or Tile(size=self.size, offset=self.offset)

    def _tile(self, record: Record, terrains: set[str]) -> Tile:
        shapes = record.get("objectgroup", {}).get("objects", ())
        properties = true_properties(record, collides=bool(shapes))
        # In a collection of images, each tile has a size of its own.
        size = point(record, "width", "height") or point(record, "imagewidth", "imageheight") or self.size
        return Tile(frozenset(properties), frozenset(names(record) | terrains), shapes, size, self.offset)


class Library:
    """All the tilesets and templates of one map. Each file is read once."""

    def __init__(self, document: Record, files: SideFiles) -> None:
        self.missing: list[str] = []
        self._files = files
        self._records: dict[str, Record] = {}
        self._external: dict[str, Tileset] = {}
        self._tilesets = {
            int(entry.get("firstgid", 1)): self._tileset(entry, "") for entry in document.get("tilesets", ())
        }
        self.tiles = {
            first + number: tile
            for first, tileset in self._tilesets.items()
            for number, tile in tileset.tiles.items()
            if first + number <= TILE_BITS
        }

    def resolve(self, record: Record) -> tuple[Record, Tileset | None, int]:
        """An object with what its template adds; and, if it shows a tile, the tileset and number of that."""
        tilesets = self._tilesets
        if "template" in record:
            template = self._load(record["template"])
            if not template:
                return record | {"missing": record["template"]}, None, 0
            if "tileset" in template and "gid" not in record:  # a template numbers the tiles for itself
                tileset = self._tileset(template["tileset"], posixpath.dirname(record["template"]))
                tilesets = {int(template["tileset"]["firstgid"]): tileset}
            properties = [*template["object"].get("properties", ()), *record.get("properties", ())]
            record = template["object"] | record | {"properties": properties}
        if "gid" not in record:
            return record, None, 0
        gid = int(record["gid"]) & TILE_BITS
        first = max((first for first in tilesets if first <= gid), default=0)
        return record, tilesets.get(first) or Tileset({}), gid - first

    def _tileset(self, entry: Record, folder: str) -> Tileset:
        if "source" not in entry:
            return Tileset(entry)
        name = posixpath.normpath(posixpath.join(folder, entry["source"]))
        if name not in self._external:
            self._external[name] = Tileset(self._load(name))
        return self._external[name]

    def _load(self, name: str) -> Record:
        """A file's record, which is empty if the file is missing."""
        if name not in self._records:
            self._records[name] = {}
            if file := self._files.open(name):
                with file:
                    self._records[name] = _parsed(file.read(MAX_BYTES), name)
            else:
                self.missing.append(name)
        return self._records[name]


def _parsed(data: bytes, name: str) -> Record:
    try:
        return parse(data.decode("utf-8-sig", "replace"))
    except MazeError:
        raise MazeError(f"its file {name} is damaged or too large: save it again in Tiled") from None


def _described(tileset: Record) -> dict[int, Record]:
    tiles = tileset.get("tiles", [])
    if isinstance(tiles, list) and "tileproperties" not in tileset:
        return {int(tile["id"]): tile for tile in tiles}
    described = {int(number): tile for number, tile in dict(tiles).items()}  # JSON from before Tiled 1.2
    for number, properties in tileset.get("tileproperties", {}).items():
        described[int(number)] = described.get(int(number), {}) | {"properties": properties}
    return described


def _terrains(tileset: Record, described: dict[int, Record]) -> Iterator[tuple[int, str]]:
    """Each tile's number, with the name of each terrain on it."""
    for wangset in tileset.get("wangsets", ()):
        colours = {number: colour["name"] for number, colour in enumerate(wangset.get("colors", ()), 1)}
        for tile in wangset.get("wangtiles", ()):
            yield from ((int(tile["tileid"]), name) for name in _named(tile["wangid"], colours))
    terrains = {number: terrain["name"] for number, terrain in enumerate(tileset.get("terrains", ()))}
    for number, tile in described.items():  # as they were saved before Tiled 1.5
        yield from ((number, name) for name in _named(tile.get("terrain", ()), terrains))


def _named(indices: Any, names: dict[int, str]) -> set[str]:
    """The names of some indices, which are a list in JSON, and text with commas in XML."""
    listed = set(indices.split(",") if isinstance(indices, str) else map(str, indices))
    return {name for index, name in names.items() if str(index) in listed}

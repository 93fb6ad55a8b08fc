"""A map's layers, laid on one grid."""

from __future__ import annotations

import base64
import io
import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.side_files import SideFiles
from mazekit.formats.tiled.objects import MapObject, read_object
from mazekit.formats.tiled.projection import Points, Projection
from mazekit.formats.tiled.tilesets import TILE_BITS, Library
from mazekit.formats.tiled.tmx import Record, point, true_properties

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.formats.draft import Request

MAX_TILES = 25_000_000  # in all layers; each takes four bytes, and a compressed file can claim any number
START_NAMES = {"start", "entrance", "entry", "begin"}
GOAL_NAMES = {"goal", "end", "exit", "finish", "target", "destination"}
PLAYER_NAMES = {
    "player",
    "spawn",
    "spawn point",
    "spawnpoint",
    "player spawn",
    "player_spawn",
    "player_start",
}


@dataclass(eq=False, repr=False)
class Layer:
    name: str
    labels: set[str]  # the names, classes and true properties of the layer and of the groups round it
    tiles: NDArray[np.uint32] | None = None  # None in a layer of objects
    objects: Sequence[MapObject] = ()

    @cached_property
    def counts(self) -> dict[int, int]:
        """How many cells hold each tile, in the order of the tiles' numbers."""
        if self.tiles is None:
            return {}
        numbers, counts = np.unique(self.tiles, return_counts=True)
        return {
            number: count for number, count in zip(numbers.tolist(), counts.tolist(), strict=True) if number
        }

    @property
    def numbers(self) -> list[int]:
        return list(self.counts)

    @property
    def is_empty(self) -> bool:
        return self.tiles is not None and not self.tiles.any()

    @property
    def is_full(self) -> bool:
        """Whether it has a tile in every cell."""
        return self.tiles is not None and bool(self.tiles.all())

    @property
    def is_varied(self) -> bool:
        """Whether its cells differ. A layer of one tile everywhere is a background."""
        return self.tiles is not None and bool(self.tiles.min() < self.tiles.max())


class Chunk(NamedTuple):
    """A rectangle of a tile layer. A finite map has one for each layer."""

    corner: complex  # the x and y of its first tile
    tiles: NDArray[np.uint32]


class Entry(NamedTuple):
    """A layer as the file has it, with what it inherits from its groups."""

    record: Record
    labels: set[str]
    offset: complex  # in pixels


class Level:
    """The tile layers and object layers of a map. The grid has `shape`, and its first tile is `corner`."""

    def __init__(self, document: Record, request: Request) -> None:
        self.files = SideFiles(request)
        self.projection, self.library = Projection(document), Library(document, self.files)
        entries = list(self._entries(document, set(), 0j))
        tiled = [entry for entry in entries if _chunk_records(entry.record)]
        _check_total(
            sum(math.prod(_shape(chunk)) for entry in tiled for chunk in _chunk_records(entry.record))
        )
        # Positions count in the tiles of the layer that is least offset.
        base = min((entry.offset for entry in tiled), key=abs, default=0j)

        object_layers = [self._object_layer(entry, base) for entry in entries if entry.record.get("objects")]
        objects = [item for layer in object_layers for item in layer.objects]
        self.starts = [self.tile_at(item.position) for item in objects if item.names & START_NAMES]
        players = [item for item in objects if item.names & PLAYER_NAMES]
        self.start_is_assumed = not self.starts and len(players) == 1
        if self.start_is_assumed:
            self.starts = [self.tile_at(players[0].position)]
        self.goals = [self.tile_at(item.position) for item in objects if item.names & GOAL_NAMES]

        chunks = [list(_chunks(entry.record)) for entry in tiled]
        infinite = any(entry.record.get("chunks") for entry in tiled)
        drawn = [
            corner for layer in chunks for chunk in layer if infinite for corner in _drawn_corners(chunk)
        ]
        # An infinite map is cut down to its tiles and its ends.
        corners = (
            drawn + self.starts + self.goals if drawn else _corners(tiled[0].record if tiled else document)
        )
        x, y = np.real(corners), np.imag(corners)
        self.corner, self.shape = complex(x.min(), y.min()), (int(np.ptp(y)) + 1, int(np.ptp(x)) + 1)
        request.check_size(*self.shape)
        _check_total(max(len(tiled), 1) * self.shape[0] * self.shape[1])
        tile_layers = [
            Layer(_name(entry), entry.labels, self._on_grid(its_chunks, entry.offset - base))
            for entry, its_chunks in zip(tiled, chunks, strict=True)
        ]
        self.layers = tile_layers + object_layers

    def tile_at(self, pixel: Points) -> Points:
        """Tiled's x and y of the tile under a point on the screen."""
        return self.projection.tiles(self.projection.nearest(self.projection.to_lattice(pixel)))

    @cached_property
    def origin(self) -> complex:
        """Where a staggered map's position (0, 0) lies in the lattice."""
        centres = self.projection.centres(self.all_tiles())
        return complex(centres.real.min(), centres.imag.min())

    def position(self, tile: complex) -> tuple[int, int]:
        """The maze's row and column for Tiled's x and y."""
        turned = self.projection.orientation == "staggered"
        place = self.projection.centres(tile) - self.origin if turned else tile - self.corner
        return int(place.imag), int(place.real)

    def indices(self, tiles: Points) -> tuple[NDArray[np.bool_], tuple[NDArray[np.intp], NDArray[np.intp]]]:
        """Which of these tiles are on the grid, and the rows and columns of those."""
        places = tiles - self.corner
        rows, cols = places.imag, places.real
        inside = (rows >= 0) & (rows < self.shape[0]) & (cols >= 0) & (cols < self.shape[1])
        return inside, (rows[inside].astype(np.intp), cols[inside].astype(np.intp))

    def all_tiles(self) -> Points:
        """Tiled's x and y for each cell of the grid."""
        return self.corner + np.arange(self.shape[1]) + 1j * np.arange(self.shape[0])[:, np.newaxis]

    def _entries(self, group: Record, labels: set[str], offset: complex) -> Iterator[Entry]:
        for record in group.get("layers", ()):
            named = {str(record.get(key, "")).strip().casefold() for key in ("name", "class")} - {""}
            # Among diamonds, a tile layer is offset to look raised, and its tiles keep their places.
            raised = self.projection.orientation in ("isometric", "staggered") and _chunk_records(record)
            own = 0 if raised else point(record, "offsetx", "offsety")
            entry = Entry(record, labels | named | true_properties(record), offset + own)
            yield entry
            yield from self._entries(*entry)

    def _object_layer(self, entry: Entry, base: complex) -> Layer:
        records, offset = entry.record["objects"], entry.offset - base
        objects = [read_object(record, offset, self.library, self.projection) for record in records]
        return Layer(_name(entry), entry.labels, objects=objects)

    def _on_grid(self, chunks: list[Chunk], offset: complex) -> NDArray[np.uint32]:
        """A layer's tiles on the grid, each moved by the offset to the nearest cell."""
        if (
            len(chunks) == 1
            and not offset
            and (chunks[0].corner, chunks[0].tiles.shape) == (self.corner, self.shape)
        ):
            return chunks[0].tiles
        projection, grid = self.projection, np.zeros(self.shape, np.uint32)
        shift = projection.nearest(projection.to_lattice(offset) - projection.to_lattice(0j))
        for corner, tiles in chunks:
            rows, cols = np.nonzero(tiles)
            inside, cells = self.indices(
                projection.tiles(projection.centres(corner + cols + 1j * rows) + shift)
            )
            grid[cells] = tiles[rows, cols][inside]
        return grid


def _name(entry: Entry) -> str:
    return str(entry.record.get("name", ""))


def _chunk_records(layer: Record) -> list[Record]:
    has_data = layer.get("data") and (not isinstance(layer["data"], str) or layer["data"].strip())
    return layer.get("chunks") or ([layer | {"x": 0, "y": 0}] if has_data else [])


def _shape(record: Record) -> tuple[int, int]:
    height, width = int(record["height"]), int(record["width"])
    if min(height, width) < 1:
        raise ValueError("it has no width and height")
    return height, width


def _corners(record: Record) -> list[complex]:
    """The first and the last tile of a finite map."""
    height, width = _shape(record)
    return [0j, complex(width - 1, height - 1)]


def _check_total(tiles: int) -> None:
    if tiles > MAX_TILES:
        raise MazeError(f"its layers are too large: the limit is {MAX_TILES:,} tiles in all")


def _chunks(layer: Record) -> Iterator[Chunk]:
    for chunk in _chunk_records(layer):
        height, width = _shape(chunk)
        gids = _decoded(chunk["data"], layer, height * width)
        if len(gids) != height * width:
            raise ValueError(f"a layer does not have the {width} x {height} tiles that it claims")
        yield Chunk(
            complex(int(chunk["x"]), int(chunk["y"])), gids.reshape(height, width) & np.uint32(TILE_BITS)
        )


def _drawn_corners(chunk: Chunk) -> list[complex]:
    """The first and last corner of the rectangle in which a chunk has tiles, if it has any."""
    rows, cols = np.nonzero(chunk.tiles)
    if not len(rows):
        return []
    return [chunk.corner + complex(cols.min(), rows[0]), chunk.corner + complex(cols.max(), rows[-1])]


def _decoded(data: Any, layer: Record, count: int) -> NDArray[np.uint32]:
    if not isinstance(data, str):
        return np.array(data, np.uint32).reshape(-1)
    if layer.get("encoding") != "base64":
        return np.loadtxt([data.replace("\n", " ").strip(", \t") or "0"], np.uint32, delimiter=",", ndmin=1)
    packed, most = base64.b64decode(data), 4 * count + 4  # one tile more shows that there are too many
    if layer.get("compression") in ("zlib", "gzip"):
        packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)  # 32: either header
    elif layer.get("compression") == "zstd":
        import zstandard

        try:
            packed = zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed)).read(most)
        except zstandard.ZstdError as error:
            raise ValueError(error) from error
    return np.frombuffer(packed, "<u4")

"""A map's layers, laid on one grid."""

from __future__ import annotations

import base64
import io
import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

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

    Chunk = tuple[complex, NDArray[np.uint32]]  # the x and y of a rectangle's first tile, and its tiles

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
    """A layer of tiles or of objects."""

    record: Record
    name: str
    labels: set[str]  # the names, classes and true properties of the layer and of the groups round it
    offset: complex  # in pixels, with that of its groups
    tiles: NDArray[np.uint32] = field(default_factory=lambda: np.empty(0, np.uint32))  # on the level's grid
    objects: Sequence[MapObject] = ()

    @cached_property
    def counts(self) -> dict[int, int]:
        """How many cells hold each tile, in the order of the tiles' numbers."""
        numbers, counts = np.unique(self.tiles[self.tiles != 0], return_counts=True)
        return dict(zip(numbers.tolist(), counts.tolist(), strict=True))

    @property
    def is_empty(self) -> bool:
        return not (self.objects or self.tiles.any())

    @property
    def is_full(self) -> bool:
        """Whether it has a tile in every cell."""
        return bool(self.tiles.size and self.tiles.all())

    @property
    def is_varied(self) -> bool:
        """Whether its cells differ. A layer of one tile everywhere is a background."""
        return bool(self.tiles.size and np.ptp(self.tiles))


class Level:
    """The tile layers and object layers of a map. The grid has `shape`, and its first tile is `corner`."""

    def __init__(self, document: Record, request: Request) -> None:
        self.files = SideFiles(request)
        self.projection, self.library = Projection(document), Library(document, self.files)
        layers = list(self._layers(document, set(), 0j))
        tiled = [layer for layer in layers if _chunk_records(layer.record)]
        _check_total(sum(math.prod(_shape(each)) for layer in tiled for each in _chunk_records(layer.record)))
        # Positions count in the tiles of the layer that is least offset.
        base = min((layer.offset for layer in tiled), key=abs, default=0j)
        for layer in layers:
            records, offset = layer.record.get("objects", ()), layer.offset - base
            layer.objects = [read_object(record, offset, self.library, self.projection) for record in records]
        self.layers = tiled + [layer for layer in layers if layer.objects]

        starts, players, self.goals = map(self._tiles_under, (START_NAMES, PLAYER_NAMES, GOAL_NAMES))
        self.start_is_assumed = not starts and len(players) == 1
        self.starts = players if self.start_is_assumed else starts

        chunks = [list(_chunks(layer.record)) for layer in tiled]
        infinite = any(layer.record.get("chunks") for layer in tiled)
        drawn = [_drawn(*chunk) for each in chunks for chunk in each if infinite and chunk[1].any()]
        if drawn:  # an infinite map is cut down to its tiles and its ends
            extent = np.concatenate([*drawn, self.starts, self.goals])
        else:
            height, width = _shape(tiled[0].record if tiled else document)
            extent = np.array([0, complex(width - 1, height - 1)])
        self.corner = complex(extent.real.min(), extent.imag.min())
        self.shape = int(np.ptp(extent.imag)) + 1, int(np.ptp(extent.real)) + 1
        request.check_size(*self.shape)
        _check_total(max(len(tiled), 1) * math.prod(self.shape))
        for layer, its_chunks in zip(tiled, chunks, strict=True):
            layer.tiles = self._on_grid(its_chunks, layer.offset - base)

    def position(self, tiles: Points) -> NDArray[np.int_]:
        """The maze's rows and columns for Tiled's x and y. A staggered map is turned into its lattice."""
        places = tiles - self.corner
        if self.projection.orientation == "staggered":
            centres = self.projection.centres(self.all_tiles())
            places = self.projection.centres(tiles) - complex(centres.real.min(), centres.imag.min())
        return np.array([places.imag, places.real], int)

    def indices(self, tiles: Points) -> tuple[NDArray[np.bool_], tuple[NDArray[np.intp], NDArray[np.intp]]]:
        """Which of these tiles are on the grid, and the rows and columns of those."""
        places = tiles - self.corner
        rows, cols = places.imag, places.real
        inside = (rows >= 0) & (rows < self.shape[0]) & (cols >= 0) & (cols < self.shape[1])
        return inside, (rows[inside].astype(np.intp), cols[inside].astype(np.intp))

    def all_tiles(self) -> Points:
        """Tiled's x and y for each cell of the grid."""
        return self.corner + np.arange(self.shape[1]) + 1j * np.arange(self.shape[0])[:, np.newaxis]

    def _layers(self, group: Record, labels: set[str], offset: complex) -> Iterator[Layer]:
        for record in group.get("layers", ()):
            named = {str(record.get(key, "")).strip().casefold() for key in ("name", "class")} - {""}
            # Among diamonds, a tile layer is offset to look raised, and its tiles keep their places.
            raised = self.projection.orientation in ("isometric", "staggered") and _chunk_records(record)
            own = 0 if raised else point(record, "offsetx", "offsety")
            name = str(record.get("name", ""))
            yield (layer := Layer(record, name, labels | named | true_properties(record), offset + own))
            yield from self._layers(record, layer.labels, layer.offset)

    def _tiles_under(self, names: set[str]) -> list[complex]:
        """Tiled's x and y for the objects that have one of these names."""
        projection = self.projection
        pixels = (item.position for layer in self.layers for item in layer.objects if item.names & names)
        return [projection.tiles(projection.nearest(projection.to_lattice(pixel))) for pixel in pixels]

    def _on_grid(self, chunks: list[Chunk], offset: complex) -> NDArray[np.uint32]:
        """A layer's tiles on the grid, each moved by the offset to the nearest cell."""
        if [(corner, tiles.shape) for corner, tiles in chunks] == [(self.corner, self.shape)] and not offset:
            return chunks[0][1]
        projection, grid = self.projection, np.zeros(self.shape, np.uint32)
        shift = projection.nearest(projection.to_lattice(offset) - projection.to_lattice(0j))
        for corner, tiles in chunks:
            inside, cells = self.indices(projection.tiles(projection.centres(_drawn(corner, tiles)) + shift))
            grid[cells] = tiles[tiles != 0][inside]
        return grid


def _chunk_records(layer: Record) -> list[Record]:
    has_data = layer.get("data") and (not isinstance(layer["data"], str) or layer["data"].strip())
    return layer.get("chunks") or ([layer | {"x": 0, "y": 0}] if has_data else [])


def _shape(record: Record) -> tuple[int, int]:
    height, width = int(record["height"]), int(record["width"])
    if min(height, width) < 1:
        raise ValueError("it has no width and height")
    return height, width


def _check_total(tiles: int) -> None:
    if tiles > MAX_TILES:
        raise MazeError(f"its layers are too large: the limit is {MAX_TILES:,} tiles in all")


def _chunks(layer: Record) -> Iterator[Chunk]:
    for chunk in _chunk_records(layer):
        height, width = _shape(chunk)
        gids = _decoded(chunk["data"], layer, height * width)
        if len(gids) != height * width:
            raise ValueError(f"a layer does not have the {width} x {height} tiles that it claims")
        corner = complex(int(chunk["x"]), int(chunk["y"]))
        yield corner, gids.reshape(height, width) & np.uint32(TILE_BITS)


def _drawn(corner: complex, tiles: NDArray[np.uint32]) -> Points:
    """Tiled's x and y for each cell of a chunk that has a tile."""
    rows, cols = np.nonzero(tiles)
    return corner + cols + 1j * rows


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

        packed = zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed)).read(most)
    return np.frombuffer(packed, "<u4")

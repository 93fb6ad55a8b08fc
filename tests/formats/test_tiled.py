"""Tiled maps. The geometry is checked against the editor's own formulas for where each tile is drawn."""

import base64
import gzip
import json
import zlib
from itertools import product

import numpy as np
import pytest
import zstandard

from mazekit import MazeError, read
from mazekit.formats.reading import read_bytes

FENCE = [[0, 7, 0], [0, 9, 0], [0, 0, 0]]
FENCE_WALLS = (np.array(FENCE) > 0).tolist()
GROUND = np.ones((3, 3), int)
COLLIDES = '<properties><property name="collides" type="bool" value="true"/></properties>'
SHAPE = '<objectgroup><object width="16" height="16"/></objectgroup>'


def attributes(given):
    return " ".join(f'{key.rstrip("_")}="{value}"' for key, value in given.items())


def layer(name, tiles, **more):
    rows, cols = np.shape(tiles)
    data = f'<data encoding="csv">\n{",".join(map(str, np.ravel(tiles)))}\n</data>'
    return f'<layer name="{name}" width="{cols}" height="{rows}" {attributes(more)}>{data}</layer>'


def thing(inner="", **given):
    return f"<object {attributes(given)}>{inner}</object>"


def objects(name, *things, **more):
    return f'<objectgroup name="{name}" {attributes(more)}>{"".join(things)}</objectgroup>'


def tileset(tiles, first=1):
    described = "".join(f'<tile id="{number - first}">{inner}</tile>' for number, inner in tiles.items())
    return f'<tileset firstgid="{first}" tilewidth="16" tileheight="16">{described}</tileset>'


def tmx(*parts, **more):
    given = {"width": 3, "height": 3, "tilewidth": 16, "tileheight": 16} | more
    return f"<map {attributes(given)}>{''.join(parts)}</map>".encode()


@pytest.mark.parametrize(
    "parts",
    [
        [layer("Collision", FENCE, visible=0)],
        [layer("trees", np.eye(3, dtype=int)), layer("wall_tiles 2", FENCE)],
        [f'<group name="Walls">{layer("a", FENCE)}</group>'],
        [layer("a", FENCE).replace("<data", f"{COLLIDES}<data")],
        [tileset({7: COLLIDES, 9: SHAPE}, first=5), layer("a", np.maximum(FENCE, 5))],
        [tileset({7: COLLIDES}), tileset({9: COLLIDES}, first=8), layer("a", np.array(FENCE) | 0xA0000000)],
        [tileset({7: SHAPE, 9: SHAPE, 1: SHAPE + COLLIDES.replace("true", "false")}), layer("a", FENCE)],
        ['<tileset><tile id="6" type="wall"/><tile id="8" class="Solid"/></tileset>', layer("a", FENCE)],
        [objects("Collisions", thing(x=15, y=-2, width=19, height=36))],
        [objects("a", thing(type="wall", x=16, width=16, height=32), thing(name="coin", width=9, height=9))],
        [objects("walls", thing(x=32, width=32, height=16, rotation=90))],
        [objects("walls", thing(gid=3, x=16, y=32, width=16, height=32))],
        [f'<group offsetx="10">{objects("walls", thing(width=16, height=32), offsetx=6)}</group>'],
        [layer("walls", np.roll(FENCE, -1, axis=1), offsetx=16)],
        [layer("sky", GROUND, offsetx=100), layer("walls", FENCE)],
    ],
    ids=lambda _: "",
)
@pytest.mark.parametrize("ground_first", [True, False])
def test_each_usual_way_to_say_wall(parts, ground_first):
    parts = [layer("Ground", GROUND), *parts] if ground_first else [*parts, layer("Ground", GROUND)]
    assert read_bytes(tmx(*parts)).walls.tolist() == FENCE_WALLS


def test_tiles_that_nothing_explains_are_asked_about_and_each_answer_opens_the_map():
    data = tmx(layer("Ground", np.eye(3, dtype=int) + 1), layer("Things", FENCE))
    with pytest.raises(MazeError, match="'Ground', with tiles 1, 2; 'Things', with tiles 7, 9") as caught:
        read_bytes(data)
    assert (
        len({read_bytes(data, **answer.arguments).walls.tobytes() for answer in caught.value.suggestions})
        == 3
    )
    for answer in {"wall": "things"}, {"wall": "7,9"}, {"wall": "3-20"}, {"page": "Things"}, {"page": 2}:
        assert read_bytes(data, **answer).walls.tolist() == FENCE_WALLS
    with pytest.raises(MazeError, match="names '8', which the map lacks"):
        read_bytes(data, wall="7,8")


def test_what_may_be_wall_and_was_left_is_noted():
    maze = read_bytes(tmx(tileset({7: SHAPE}), layer("Platforms", FENCE), layer("Wall tops", GROUND)))
    assert maze.source.notes == (
        "Nothing on the layer 'Wall tops' was taken for wall.",
        "On the layer 'Platforms', tile 9 counted as floor.",
    )
    assert read_bytes(tmx(layer("Ground", GROUND), layer("Walls", FENCE))).source.notes == ()


@pytest.mark.parametrize(
    ("compression", "pack"),
    [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstandard.compress)],
)
def test_json_and_each_compression(compression, pack):
    data = base64.b64encode(pack(np.array(FENCE, "<u4").tobytes())).decode()
    tiles = {"name": "walls", "width": 3, "height": 3, "encoding": "base64", "compression": compression}
    ends = {"objects": [{"class": "Start", "x": 1, "y": 1}, {"type": "exit", "x": 47, "y": 1}]}
    document = {"tilewidth": 16, "tileheight": 16, "layers": [tiles | {"data": data}, ends]}
    maze = read_bytes(json.dumps(document).encode())
    assert (maze.walls.tolist(), maze.start, maze.goals) == (FENCE_WALLS, (0, 0), ((0, 2),))


def test_tilesets_and_templates_in_other_files(tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/a.tsx").write_text(tileset({7: COLLIDES}))
    (tmp_path / "sets/b.tsj").write_text('{"tiles": [{"id": 1, "objectgroup": {"objects": [{"width": 9}]}}]}')
    (tmp_path / "sets/door.tx").write_text(f"<template>{thing(name='goal', width=16, height=16)}</template>")
    sets = '<tileset firstgid="1" source="sets/a.tsx"/><tileset firstgid="8" source="sets\\b.tsj"/>'
    data = tmx(sets, layer("a", FENCE), objects("b", thing(template="sets/door.tx", x=32, y=32)))
    (tmp_path / "level.tmx").write_bytes(data)
    maze = read(tmp_path / "level.tmx")
    assert (maze.walls.tolist(), maze.goals, len(maze.files)) == (FENCE_WALLS, ((2, 2),), 4)
    with pytest.raises(MazeError, match=r"b\.tsj is missing"):  # it might have said that tile 9 is wall
        read_bytes(data, beside={"a.tsx": tileset({7: COLLIDES}).encode()})


def test_an_infinite_map_is_cut_down_to_its_tiles_and_ends():
    chunks = "".join(
        f'<chunk x="{x}" y="-2" width="2" height="2">{tiles}</chunk>'
        for x, tiles in ((-2, "0,0,0,5"), (0, "0,6,0,0"))
    )
    tiles = f'<layer name="walls"><data encoding="csv">{chunks}</data></layer>'
    maze = read_bytes(tmx(tiles, objects("", thing(name="start", x=-1, y=1)), infinite=1))
    assert (maze.walls.astype(int).tolist(), maze.start) == ([[0, 0, 1], [1, 0, 0], [0, 0, 0]], (2, 0))
    assert "x = -1, y = -2 at (0, 0)" in maze.source.notes[0]


def test_one_kind_of_tile_is_assumed_to_be_wall_unless_an_end_is_on_it():
    tiles = layer("a", np.minimum(FENCE, 1))
    maze = read_bytes(tmx(tiles))
    assert maze.walls.tolist() == FENCE_WALLS and "Nothing says what is wall" in maze.source.notes[0]
    data = tmx(tiles, objects("", thing(name="start", x=24, y=8)))
    with pytest.raises(MazeError, match="wall='0' for the cells with no tile"):
        read_bytes(data)
    assert (~read_bytes(data, wall="0").walls).tolist() == FENCE_WALLS


def test_a_large_tile_blocks_all_that_its_shape_covers():
    inner = f'<image width="32" height="48"/><objectgroup>{thing(y=16, width=32, height=32)}</objectgroup>'
    house = f'<tileset firstgid="1"><tileoffset x="-16"/><tile id="4">{inner}</tile></tileset>'
    maze = read_bytes(tmx(house, layer("a", [[0, 0, 0], [0, 0, 0], [0, 5, 0]])))
    assert maze.walls.astype(int).tolist() == [[0, 0, 0], [1, 1, 0], [1, 1, 0]]


def test_a_lone_player_is_assumed_to_be_the_start_and_is_no_wall():
    wall, player = thing(x=16, width=16, height=32), thing(name="Player", y=32, width=16, height=16)
    maze = read_bytes(tmx(objects("obstacles", wall, player)))
    assert (maze.walls.tolist(), maze.start) == (FENCE_WALLS, (2, 0)) and "player" in maze.source.notes[0]
    assert read_bytes(tmx(objects("obstacles", wall, player, player))).start is None
    assert read_bytes(tmx(objects("obstacles", wall, player)), start=(0, 0)).source.notes == ()


def test_an_end_in_a_wall_is_reported():
    maze = read_bytes(tmx(layer("walls", FENCE), objects("", thing(name="start", x=24, y=8))))
    assert maze.start is None and "(0, 1) is in a wall" in maze.source.notes[0]


def test_an_isometric_map_measures_objects_in_tile_heights():
    ends = objects("", thing(name="start", x=40, y=8), thing(name="goal", x=8, y=40))
    walls = objects("walls", thing(x=16, width=16, height=32))
    maze = read_bytes(tmx(layer("", GROUND), ends, walls, orientation="isometric", tilewidth=32))
    assert (maze.walls.tolist(), maze.start, maze.goals) == (FENCE_WALLS, (0, 2), ((2, 0),))


def centre(x, y, axis, index, side):
    """Where Tiled draws the middle of a tile of 32 x 28 pixels on a staggered or hex map."""
    shifted = ((x if axis == "x" else y) & 1) ^ (index == "even")
    if axis == "x":
        return x * (32 + side) / 2 + 16, y * 28 + 14 + 14 * shifted
    return x * 32 + 16 + 16 * shifted, y * (28 + side) / 2 + 14


@pytest.mark.parametrize(("axis", "index"), [*product("xy", ("odd", "even"))])
@pytest.mark.parametrize("side", [0, 14])
def test_tiles_that_touch_on_the_screen_are_neighbours(axis, index, side):
    shape = {"orientation": "hexagonal" if side else "staggered", "tilewidth": 32, "tileheight": 28}
    shape |= {"staggeraxis": axis, "staggerindex": index, "hexsidelength": side}
    points = [centre(x, y, axis, index, side) for y, x in np.ndindex(4, 5)]
    goals = objects("", *(thing(name="goal", x=x + 3, y=y - 2) for x, y in points))
    maze = read_bytes(tmx(layer("", np.ones((4, 5), int)), goals, **shape), wall="0")
    placed = dict(zip(maze.goals, points, strict=True))
    reach = 33 if side else 22
    touching = {
        (a, b)
        for a, b in product(placed, placed)
        if a < b and np.hypot(*np.subtract(placed[a], placed[b])) < reach
    }
    assert {tuple(sorted(map(tuple, pair))) for pair in maze.passages.tolist()} == touching
    assert not side or list(placed) == list(np.ndindex(4, 5))


def crosses(a, b, c, d):
    def turn(p, q, r):
        return ((q - p).conjugate() * (r - p)).imag

    return turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0


@pytest.mark.parametrize("kind", ["polygon", "polyline"])
@pytest.mark.parametrize("is_hex", [False, True])
def test_no_step_crosses_a_shape(kind, is_hex):
    random = np.random.default_rng(1)
    shape = {"orientation": "hexagonal", "staggeraxis": "x", "hexsidelength": 14} if is_hex else {}
    for _ in range(15):
        corners = random.uniform(0, 200, (3, 2)) @ (1, 1j)
        outline = f'<{kind} points="{" ".join(f"{z.real},{z.imag}" for z in corners)}"/>'
        parts = layer("", np.ones((8, 8), int)), objects("collision", thing(outline))
        maze = read_bytes(tmx(*parts, tilewidth=32, tileheight=28, **shape))
        edges = [(corners[i - 1], corners[i]) for i in range(kind == "polyline", 3)]
        assert 0 < maze.open < 64
        for pair in maze.passages.tolist():
            a, b = (
                complex(*centre(x, y, "x", "odd", 14) if is_hex else (32 * x + 16, 28 * y + 14))
                for y, x in pair
            )
            assert not any(crosses(a, b, *edge) for edge in edges)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (tmx(layer("walls", FENCE))[:-9], "XML is damaged"),
        (tmx(layer("walls", FENCE).replace(",9,", ",")), "3 x 3 tiles"),
        (tmx(layer("walls", FENCE).replace(",9,", ",x,")), "damaged"),
        (tmx(layer("walls", FENCE).replace('"3"', '"90000"')), "too large"),
        (tmx(layer("walls", FENCE), tilewidth=0), "no size"),
        (tmx(layer("walls", FENCE), orientation="round"), "orientation is round"),
        (tmx(objects("walls", thing(width=1e9, height=1e9))), "too large"),
        (tmx(objects("walls", thing(x="nan"))), "damaged"),
        (tmx(objects("walls", thing(x=1e308, width=9)), tileheight=99), "damaged"),
        (tmx(layer("walls", np.eye(3, dtype=int) + 1)), "does not say what is wall"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, says):
    with pytest.raises(MazeError, match=says):
        read_bytes(data)

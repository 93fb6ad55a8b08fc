import json

import numpy as np
import pytest
from every_layout import made, on_every_layout, ring_mask, ruined
from hypothesis import given
from hypothesis import strategies as st
from oracles import mazes

import mazekit
from mazekit import Maze, MazeError, generate, parse
from mazekit.formats import json_format
from mazekit.formats.reading import read_bytes
from mazekit.formats.schema import from_document, to_document
from mazekit.model.cells import floor_cells, require_ends

SMALL = {
    "version": 1,
    "layout": "hex",
    "rows": 2,
    "cols": 2,
    "start": [0, 0],
    "goals": [[1, 1]],
    "passages": [[[0, 0], [1, 0]], [[1, 1], [1, 0]]],
}
WOVEN = {"layout": "square", "rows": 4, "cols": 4, "passages": []}


def read(text):
    return read_bytes(text if isinstance(text, bytes) else json.dumps(text).encode())


@on_every_layout
def test_every_layout_comes_back_whole(kind):
    mask = ring_mask(16 if kind["layout"] == "square" else 48)
    for maze in ruined(kind, 3, costs=True), made(kind, 1, 16, 16, mask=mask, ends="openings"):
        assert read(json_format.write(maze)) == maze == from_document(to_document(maze))


@given(mazes(costs=True, largest=8))
def test_any_grid_comes_back_whole(maze):
    assert read(json_format.write(maze)) == maze


@on_every_layout
def test_each_passage_is_listed_once(kind):
    maze = made(kind)
    document = json.loads(json_format.write(maze))
    assert len({frozenset(map(tuple, pair)) for pair in document["passages"]}) == maze.open - 1
    assert len(document["passages"]) == maze.open - 1
    assert (tuple(document["start"]), tuple(map(tuple, document["goals"]))) == require_ends(maze)


def test_save_and_read(tmp_path):
    maze = generate(4, 6, seed=1, layout="round", floors=2).with_costs(2.5, (1, 0, 0))
    maze.save(tmp_path / "maze.json")
    assert mazekit.read(tmp_path / "maze.json") == maze
    for other in maze, generate(3, 3).with_costs(2, (0, 0)):
        with pytest.raises(MazeError, match=r"\.json"):
            other.save(tmp_path / "maze.txt")


@on_every_layout
def test_any_room_may_be_made_solid(kind):
    maze = made(kind)
    maze = maze.replace(start=None, goal=None)
    rooms = maze.layout.positions(floor_cells(maze))
    for chosen in np.random.default_rng(0).random((8, len(rooms))) < 0.2:
        changed = maze.with_walls(rooms[chosen])
        assert read(json_format.write(changed)) == changed


def test_a_solid_room_at_the_foot_of_a_stair():
    maze = generate(5, 5, seed=1, floors=2).with_walls((0, 0, 4))
    assert read(json_format.write(maze)) == maze


@pytest.mark.parametrize("shape", [(4, 5), (1, 1), (1, 3, 2), (3, 4, 5)])
@pytest.mark.parametrize("stagger", [None, "odd-r", "even-r", "odd-q", "even-q"])
def test_tile_maps_keep_their_shape_costs_and_scale(tmp_path, shape, stagger):
    random, first = np.random.default_rng(1), (0,) * len(shape)
    walls, costs = random.random(shape) < 0.3, random.choice([1, 2.5, 10, 100.0625], shape)
    walls[first] = False
    layout = "hex" if stagger else "square"
    maze = Maze(walls, first, first, costs, layout=layout, stagger=stagger, resolution=0.05, origin=(-1, 2.5))
    maze.save(tmp_path / "map.json")
    again = mazekit.read(tmp_path / "map.json")
    assert again == maze and (again.shape, again.resolution, again.origin) == (shape, 0.05, (-1, 2.5))


def test_a_format_that_drops_the_scale_says_so(tmp_path):
    maze = generate(3, 3, seed=1).blocks().with_scale(0.1)
    for name in "map.txt", "map.npy", "map.png":
        with pytest.warns(UserWarning, match="drops the scale"):
            maze.save(tmp_path / name)


@pytest.mark.parametrize("size", [(9, 9), (12, 105), (3, 40, 40)])
def test_the_size_is_foreseen(monkeypatch, size):
    maze = generate(*size[-2:], floors=size[0] if len(size) == 3 else 1, seed=1)
    length = len(json.dumps(maze.passages.tolist(), separators=(",", ":")))
    monkeypatch.setattr(json_format, "MAX_BYTES", 1.02 * length)
    json_format.check_passages(size, maze.open - 1)
    monkeypatch.setattr(json_format, "MAX_BYTES", 0.98 * length)
    with pytest.raises(MazeError, match="too large for"):
        json_format.check_passages(size, maze.open - 1)


def test_a_file_written_by_hand():
    maze = read(b"\xef\xbb\xbf" + json.dumps(SMALL, indent=2).replace("\n", "\r\n").encode())
    assert repr(maze) == "<Maze of 2 x 2 hex rooms, from (0, 0) to (1, 1)>"
    assert maze.passages.tolist() == [[[0, 0], [1, 0]], [[1, 0], [1, 1]]]


def test_a_wall_keeps_its_cost_or_its_lack_of_one():
    data = json_format.write(Maze([[0, 1, 0]], costs=[[1.05, 7, np.inf]]))
    assert json.loads(data)["costs"] == [[1.05, 7, None]]
    assert read(data).with_walls((0, 1), False).costs.tolist() == [[1.05, 7, np.inf]]


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"version": 2}, "version 2.*upgrade"),
        ({"layout": "star"}, "no layout 'star'"),
        ({"rows": 2.5}, '"rows" must be a whole number'),
        ({"rows": 10**6, "cols": 10**6}, "too large"),
        ({"rows": 10**400, "layout": "round", "cols": 6}, "too large"),
        ({"resolution": -1}, "resolution"),
        ({"origin": [0, 0]}, "needs a scale"),
        ({"wrap": "yes"}, "true or false"),
        ({"cost": []}, "no key 'cost'"),
        ({"start": [5, 0]}, r"start \(5, 0\) is off"),
        ({"goals": [1, 1]}, '"goals" must hold positions'),
        ({"passages": [[[0, 0], [1, 1]]]}, r"\(0, 0\) and \(1, 1\): they are not neighbours"),
        ({"passages": [[[0, 0], [0, -1]]]}, r'"passages".*\(0, -1\) is off'),
        ({"passages": [[[0, 0], [1]]]}, '"passages" must hold'),
        ({"solid": [[1, 0]]}, "one is solid"),
        ({"openings": [[[0, 0], "E"]]}, "no outer wall 'E'"),
        ({"costs": [[1, 1], [1, -1]]}, r"cost at \(1, 1\) is -1"),
        ({"costs": [[1, "2"], [1, 1]]}, "a number or null"),
        ({"costs": [[1, 1]]}, "make them agree"),
        (WOVEN | {"tunnels": [[[0, 0], [0, 2]]]}, r"no tunnel can join \(0, 0\) and \(0, 2\)"),
        (WOVEN | {"tunnels": [[[1, 0], [1, 2]], [[0, 1], [2, 1]]]}, "no tunnel"),
        (WOVEN | {"tunnels": [[[1, 0], [1, 2]], [[2, 0], [2, 2]]]}, "beside another crossing"),
        (WOVEN | {"passages": [[[1, 0], [1, 2]]]}, "not neighbours"),
    ],
)
def test_refusals(change, says):
    with pytest.raises(MazeError, match=says):
        read(SMALL | change)


def test_damage_and_size(monkeypatch):
    data = json_format.write(generate(4, 4))
    with pytest.raises(MazeError, match=r"line 1\d, column \d+: the JSON is damaged or cut short"):
        read(data[:-20])
    with pytest.raises(MazeError, match="nested too deeply"):
        read(b'{"layout": ' + b"[" * 100_000)
    monkeypatch.setattr(json_format, "MAX_BYTES", 100)
    for use in lambda: read(data), lambda: json_format.write(generate(4, 4)):
        with pytest.raises(MazeError, match=r"too large.*100 bytes"):
            use()


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 5)
    | st.sampled_from([2**70, 0.5, "N", "#.", "blocks", "round", {}]),
    lambda items: st.lists(items, max_size=3),
)
DOCUMENTS = [
    json.loads(json_format.write(maze))
    for maze in (
        generate(4, 4, seed=1, weave=1, floors=2, ends="openings"),
        Maze([[0, 1]], costs=[[2, 3]]),
        Maze(np.eye(2)[None], layout="hex", resolution=2),
    )
]


@given(st.sampled_from(DOCUMENTS), st.data())
@pytest.mark.slow
def test_any_wrong_value_is_read_or_refused(document, data):
    for key in document:
        try:
            maze = read(document | {key: data.draw(junk)})
        except MazeError:
            continue
        assert read(json_format.write(maze)) == maze


@pytest.mark.parametrize("floors", [1, 2])
def test_passages_read_the_same_however_they_are_spelled(tmp_path, floors):
    maze, file = generate(4, 12, seed=1, layout="hex", floors=floors, braid=0.5), tmp_path / "maze.json"
    maze.save(file)
    text = file.read_text()
    for spelling in text, text.replace("\n", "\r\n"), json.dumps(json.loads(text), indent=2):
        assert parse(spelling).passages.tolist() == maze.passages.tolist()
    with pytest.raises(MazeError, match="damaged"):
        parse(text.replace('"passages": [[[0,', '"passages": [[[,'))

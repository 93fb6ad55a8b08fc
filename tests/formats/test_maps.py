"""ROS and MovingAI maps, micromouse and pyamaze lists, arrays and costs."""

import io
import json

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from mazekit import Maze, MazeError, generate, parse, read
from mazekit.cli import cli
from mazekit.formats.movingai import read_scenarios
from mazekit.formats.reading import read_bytes, read_costs
from mazekit.formats.writing import encode


def ros_walls(pixels, settings):
    Image.fromarray(np.array([pixels], np.uint8)).save(image := io.BytesIO(), "png")
    text = f"image: maps/room.png\nfree_thresh: 0.25\n{settings}"
    return read_bytes(text.encode(), beside={"room.png": image.getvalue()}).walls[0].astype(int).tolist()


CLEAR_AND_OPAQUE = [[255, 255, 255, 255], [255, 255, 255, 0], [255, 255, 255, 128], [180, 180, 180, 255]]


@pytest.mark.parametrize(
    ("pixels", "settings", "walls"),
    [
        ([0, 100, 191, 192, 255], "", [1, 1, 1, 0, 0]),
        ([0, 63, 64, 255], "negate: true", [0, 0, 1, 1]),
        ([0, 24, 25, 100, 255], "mode: raw\nnegate: 1", [0, 0, 1, 1, 1]),
        (CLEAR_AND_OPAQUE, "mode: scale", [0, 1, 1, 1]),
        (CLEAR_AND_OPAQUE, "mode: trinary", [0, 1, 1, 1]),
        ([0, 255], "# a remark\n" * 300, [1, 0]),
    ],
    ids=range(6),
)
def test_ros_modes(pixels, settings, walls):
    assert ros_walls(pixels, settings) == walls


def test_ros_in_flow_style_with_ends_in_metres(tmp_path):
    Image.new("L", (6, 4), 254).save(tmp_path / "room.pgm")
    path = tmp_path / "room.yaml"
    path.write_text("{image: room.pgm, resolution: 0.5, origin: [-1, -1, 0], free_thresh: 0.2}")
    assert read(path).files == (tmp_path / "room.pgm", path)
    result = CliRunner().invoke(cli, ["solve", "--json", str(path), "--start", "-0.9,-0.9m", "--goal", "0,5"])
    assert json.loads(result.stdout)["start"] == [3, 0]
    assert "write 1.5,0m" in CliRunner().invoke(cli, ["solve", str(path), "--start", "1.5,0"]).stderr


def test_bytes_never_open_a_file(tmp_path):
    Image.new("L", (6, 4), 254).save(tmp_path / "room.pgm")
    with pytest.raises(MazeError, match="is missing"):
        read_bytes(f"image: {tmp_path / 'room.pgm'}\nfree_thresh: 0.2".encode())
    with pytest.raises(MazeError, match="limit here is 5 cells"):
        read_bytes(b"S..\n..E", max_cells=5)


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        ("version 1\n0\tmy maps/a.map\t2\t2\t0\t1\t1\t0\t1.5\n", [[0, 1], [0, 0]]),
        ("0 a.map 0 1 1 0 1.5\n", [[0, 1], [0, 0]]),
        ("version 1.0\n0 a.map 4 3 0 1 1 0 1.5\n", [[0, 0, 1, 1], [0, 0, 1, 1], [0, 0, 0, 0]]),
    ],
)
def test_scenarios_new_old_and_scaled(tmp_path, text, walls):
    (tmp_path / "a.scen").write_text(text)
    maze, scenarios = read_scenarios(
        tmp_path / "a.scen", parse("type octile\nheight 2\nwidth 2\nmap\n.W\nSG")
    )
    assert (maze, scenarios) == (Maze(walls), [((1, 0), (0, 1), 1.5)])


@pytest.mark.parametrize("shape", [(2, 3), (3, 2), (1, 6), (16, 16)])
def test_num_of_any_size(shape):
    with pytest.warns(UserWarning, match="--start 0,0 --goal"):
        maze = generate(*shape, seed=2).with_ends((0, 0), (0, 1) if shape[0] > 1 else (0, 5))
        text = encode(maze, "num").decode()
    assert text.startswith("0 0 ") and text.splitlines()[0].endswith(" 1 1")
    again = parse(f"Contest 4\n{text}\n", start=maze.start, goal=maze.goals)
    assert (again, again.source.format) == (maze, "num")


def test_a_slip_in_a_list_of_rooms_is_placed():
    text = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 0\n2 0 0 1 1 0\n2 1 1 1 0 1\n"
    with pytest.raises(MazeError, match="line 3: it should be x y N E S W"):
        parse(text.replace("1 0 0 0 1 1", "1 0 0 7 1 1"), format="num")


@pytest.mark.parametrize(
    "text",
    [
        'E,W,N,S,cell\n1,0,0,0,"(1, 1)"\n0,1,0,0,"(1, 2)"',
        'cell,seen,S,N,W,E,note\n"(1, 1)",yes,0,0,0,1,the goal\n"(1, 2)",no,0,0,1,0,',
        ',cell,E,W,N,S\n0,"(1, 1)",1,0,0,0\n1,"(1, 2)",0,1,0,0',
    ],
)
def test_pyamaze_with_other_columns(text):
    assert parse(text) == parse("+-+-+\n|G S|\n+-+-+")


@pytest.mark.parametrize(
    "array",
    [
        np.array([[b"\xdb"] * 4, [b"\xdb", b"S", b" ", b"E"], [b"\xdb"] * 4]),
        np.array([[255] * 4, [255, 2, 0, 3], [255] * 4], np.uint8),
        np.array([[-1.0] * 4, [-1, 2, 0, 3], [-1] * 4]).T.copy().T,
    ],
)
def test_arrays_in_other_legends(array):
    np.save(file := io.BytesIO(), array)
    assert read_bytes(file.getvalue()) == parse("####\n#S.E\n####")


@pytest.mark.parametrize(
    "text",
    ["1,2.5\n3,4", "Costs\n1;2,5\n3;4\n", "1\t2,5\n3\t4", '"1","2,5"\n"3","4"', "c = [[1, 2.5], [3, 4]]"],
)
def test_costs(tmp_path, text):
    (tmp_path / "costs").write_text(text)
    assert read_costs(tmp_path / "costs").tolist() == [[1, 2.5], [3, 4]]


@pytest.mark.parametrize("text", ["1\t1,000\n3\t4", '1,"1,000"\n3,4', "1,5;1.000\n3;4"])
def test_a_cost_that_may_be_one_or_a_thousand(tmp_path, text):
    (tmp_path / "costs").write_text(text)
    with pytest.raises(MazeError, match=r"line 1: .* is ambiguous, as it may be 1000 or 1:"):
        read_costs(tmp_path / "costs")

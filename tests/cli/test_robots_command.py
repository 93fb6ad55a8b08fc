"""`mazekit solve` on a robot's map, and with units that have a size."""

from pathlib import Path

import numpy as np
import pytest
from commands import rows_of
from PIL import Image

from mazekit import Maze

YAML = "image: map.pgm\nresolution: 0.1\norigin: [-1, 2, 0]\nfree_thresh: 0.196\n"
ENDS = "--start", "-0.65,2.55m", "--goal", "0.65,2.55m"


@pytest.fixture(autouse=True)
def two_rooms(run):
    """They are joined by a door of 0.3 m. The last four columns are unmapped."""
    pixels = np.full((11, 24), 254, np.uint8)
    pixels[:4, 10] = pixels[7:, 10] = 0
    pixels[:, 20:] = 205
    Image.fromarray(pixels).save("map.pgm")
    Path("map.yaml").write_text(YAML)


def test_a_radius_stays_in_metres(run):
    run("convert", "map.yaml", "map.json")
    np.savetxt("costs.csv", np.full((11, 24), 2), "%d", ",")
    for source in ["map.yaml"], ["map.json"], ["map.yaml", "--costs", "costs.csv"]:
        statuses = [
            run("solve", *source, *ENDS, "--radius", size).exit_code for size in ("0.15m", "0.16m", "0.16")
        ]
        assert statuses == [0, 1, 1]


@pytest.mark.parametrize(
    ("radius", "says"),
    [("0.2m", "no scale"), ("22cm", "no length"), ("-1", "no length"), ("nan", "no length")],
)
def test_a_radius_that_makes_no_sense(run, radius, says):
    result = run("solve", "sample:mouse", "--radius", radius)
    assert result.exit_code == 2 and says in result.stderr


def test_the_route_as_a_table(run):
    run("solve", "map.yaml", "--start", "10,0", "--goal", "8,0", "-o", "route.csv")
    assert (
        Path("route.csv").read_text()
        == "x,y,yaw\n-0.95,2.05,1.570796\n-0.95,2.15,1.570796\n-0.95,2.25,1.570796\n"
    )
    run("solve", "map.yaml", *ENDS, "--smooth", "-o", "route.csv")
    assert Path("route.csv").read_text() == "x,y,yaw\n-0.65,2.55,0\n0.65,2.55,0\n"
    run("solve", "-o", "route.csv", input="#S\nE.")
    assert Path("route.csv").read_text() == "x,y,yaw\n1,0,1.570796\n1,1,3.141593\n0,1,3.141593\n"
    assert run("solve", "sample:mouse-blocked", "-o", "route.csv").exit_code == 1
    assert Path("route.csv").read_text() == "x,y,yaw\n"
    Path("route.csv").write_text("x,y,yaw,speed\n")
    assert run("solve", "sample:mouse", "-o", "route.csv").exit_code == 2


def test_a_table_has_the_height_where_there_are_floors(run):
    Maze([[[0], [1]], [[0], [0]]], (0, 0, 0), (1, 1, 0), resolution=2).save("tower.json")
    run("solve", "tower.json", "-o", "route.csv")
    assert Path("route.csv").read_text() == "x,y,z,yaw\n1,3,1,-1.570796\n1,3,3,-1.570796\n1,1,3,-1.570796\n"


@pytest.mark.parametrize("yaw", ["1.57", "-nan", "-.nan"])
def test_the_yaw_is_ignored_with_a_note(run, yaw):
    (plain,) = rows_of(run("solve", "map.yaml", *ENDS, "--json"))
    Path("map.yaml").write_text(YAML.replace("2, 0]", f"2, {yaw}]"))
    (turned,) = rows_of(run("solve", "map.yaml", *ENDS, "--json"))
    assert plain["notes"] == [] and "yaw" in turned["notes"][0] and turned["metres"] == plain["metres"]


def test_unknown_grey_stays_wall_unless_asked(run):
    Path("map.yaml").write_text(YAML.replace("0.196", "0.25"))
    (row,) = rows_of(run("solve", "map.yaml", *ENDS, "--json"))
    assert row["open"] == 11 * 20 - 8 and "Unmapped" in row["notes"][0]
    (row,) = rows_of(run("solve", "map.yaml", *ENDS, "--json", "--wall", "occupied"))
    assert row["open"] == 11 * 24 - 8 and row["notes"] == []


def test_a_maze_too_large_for_json_is_refused_before_it_is_made(run, monkeypatch):
    monkeypatch.delattr("mazekit.generation.recipe.Recipe.make")
    result = run("generate", "2300", "2300", "--layout", "hex", "-o", "x.json")
    assert result.exit_code == 2 and "too large for .json" in result.stderr


def test_an_end_that_does_not_fit_is_told_where_it_would(run):
    said = run("solve", "map.yaml", *ENDS[:3], "1.25,2.55m").stderr
    assert "(1.25, 2.55) m is in unmapped space" in said and "fits is (0.95, 2.55) m" in said
    said = run("solve", "map.yaml", "--start", "-0.05,2.15m", *ENDS[2:], "--radius", "0.14m").stderr
    assert "too near a wall" in said and "fits is (-0.15, 2.15) m" in said


def test_size_and_avoid(run):
    ends = "--start", "4,2", "--goal", "4,14"
    assert [run("solve", "map.yaml", *ends, "--size", size).exit_code for size in "34"] == [0, 1]
    (row,) = rows_of(run("solve", "map.yaml", *ends, "--avoid", "4,10", "--avoid", "0.05,2.55m", "--json"))
    assert [6, 10] in row["path"]

"""Whatever was assumed, ignored, padded or moved is a note, and a missing end has a reason."""

import inspect
import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from mazekit import Maze, MazeError, generate, parse, read, solve
from mazekit.cli import cli
from mazekit.formats import json_format
from mazekit.formats.legend.endpoints import END_RULES
from mazekit.formats.legend.wall import WALL_RULES
from mazekit.formats.reading import read_bytes

WALLED = "#####\n#S  #\n### #\n#E  #\n#####\n"
BITS = "1 1 1 1 1\n1 2 0 0 1\n1 1 1 0 1\n1 3 0 0 1\n1 1 1 1 1\n"


@pytest.mark.parametrize("text", [WALLED, "5 5\n" + WALLED, BITS, "S.#\n#.E", "+-+-+\n|S G|\n+-+-+"])
def test_a_plain_file_has_no_note(text):
    assert parse(text).source.notes == ()


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("S 0 1\n1 0 E", "assumed to be '1'"),
        ("Level 1\n" + WALLED + "Good luck", "Not read as rows of the maze: lines 1, 7."),
        (WALLED.replace("#S  #", "#S  #  <- here"), "The remark beside line 2"),
        (WALLED.replace("### #\n", "### #\n\n"), "line 4 held no cells"),
        ("#####\n#S\n#####", "Floor was added to fill line 2"),
        (WALLED.replace("### #", "### #  "), "The spaces at the end of line 3"),
        ("# ###\n#   #\n### #", "either way"),
        ("#####\n#S   \n#####", "The one opening in the outer wall was taken for the goal"),
        (WALLED.replace("E", "W"), "'W' occurs once, so it was taken for the goal"),
        ("start: 2, 0\ngoal: 0, 1\n##.\n...", "counted column first"),
        ("start: 2, 3\n" + WALLED, "(2, 3) was ignored"),
        (",0,1,2\n0,S,0,1\n1,1,0,E", "labels"),
        (json.dumps({"maze": WALLED.split("\n")[:5], "path": [[1, 1], [1, 2]]}), "other lists were ignored"),
    ],
)
def test_the_report_and_the_json_have_each_note(text, says, tmp_path):
    (path := tmp_path / "maze.txt").write_text(text)
    report, as_json = (CliRunner().invoke(cli, ["solve", str(path), *more]) for more in ([], ["--json"]))
    assert says in report.stdout and any(says in note for note in json.loads(as_json.stdout)["notes"])


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("# # #\n#   #\n### #", "its outer wall has 3 openings"),
        (" #####\n     #\n#     \n##### ", "open at a corner"),
        ("# #####\n#  P  #\n##### #", r"'P' at \(1, 3\) occurs once"),
        ("maze = ['# #', '# #', '# #']\nstart = {'x': 1, 'y': 0}", "its start in some other way"),
    ],
)
def test_missing_ends_have_their_reason(text, says):
    with pytest.raises(MazeError, match=says) as caught:
        solve(parse(text))
    assert caught.value.suggestions[0].arguments == {"start": ..., "goal": ...}


@pytest.mark.parametrize(("wall", "floor"), ["81", "01", "oX", ".W"])
def test_a_solid_border_outranks_convention(wall, floor):
    maze = generate(5, 6, seed=2, ends="farthest").blocks()
    again = parse(maze.to_text().translate(str.maketrans("#. ", wall + floor + floor)))
    assert again == maze and "makes the border" in again.source.notes[0]


def test_a_margin_of_floor_is_no_border():
    rows = generate(4, 4, seed=2, ends="farthest").blocks().to_text().translate(str.maketrans("#. ", "100"))
    with pytest.raises(MazeError, match="'0' makes the border, but '1' is usually the wall"):
        parse("\n".join(["0" * 11, *(f"0{row}0" for row in rows.split()), "0" * 11]))


def test_a_short_row_may_open_the_wall_only_for_an_end():
    with pytest.raises(MazeError, match="line 3: it is shorter"):
        parse(WALLED.replace("### #", "## #"))
    assert parse(WALLED.replace("### #", "## # ")).walls[2].tolist() == [1, 1, 0, 1, 0]
    stripped = "#####\n    #\n###\n#####"
    assert parse(stripped).goals == parse(stripped, start=(1, 1)).goals == ((2, 4),)
    assert parse(stripped, start=(1, 1), goal=(1, 2)).shape == (4, 5)


def test_text_must_be_utf_8():
    with pytest.raises(MazeError, match="line 2: it is not UTF-8"):
        read_bytes("Maze\n███\nS░E\n███".encode("cp437"))


@pytest.mark.parametrize("text", ["{'a': 1, 'b': 2}", 'graph = {\n "A": ["B", "C"],\n "B": ["A", "D"]\n}'])
def test_a_dictionary_holds_no_maze(text):
    with pytest.raises(MazeError, match="it holds no maze"):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "5 5\n0 1\n0 2\n1 3\n2 3\n3 4",
        "7 8\n8 9\n8 11\n9 13\n10 11\n10 15",
        "source,target\nA,B\nA,C\nB,D\nD,E",
        "0 1 4\n0 2 1\n1 3 2\n2 3 7\n3 4 8\n1 4 9",
        json.dumps({"size": 30, "walls": [[0, 2], [0, 7], [0, 16], [1, 2], [11, 3]]}),
    ],
)
def test_a_list_of_pairs_is_said_to_be_one(text):
    with pytest.raises(MazeError, match="positions or the edges of a graph"):
        parse(text)


@pytest.mark.parametrize("short", [2, 4, 6])
def test_a_mistyped_first_row_is_named(short):
    with pytest.raises(MazeError, match=r"line 1: it has \d cells where the rows have 7"):
        parse("\n".join(f"1 {row} 1" for row in BITS.splitlines())[short:])


@pytest.mark.parametrize("one", ["1.0", "1.000e+00"])
def test_pyamaze_takes_floats(one):
    text = '  cell  ,E,W,N,S\n"(1, 1)",{0},0,0,0\n"(1, 2)",0,{0},0,0'
    assert parse(text.format(one)) == parse(text.format(1))


def test_json_is_read_back_before_it_is_saved(tmp_path, monkeypatch):
    maze, other = generate(3, 3, seed=1), generate(3, 3, seed=2)
    maze.save(tmp_path / "maze.json")
    wrong = json_format.write(other)
    monkeypatch.setattr(json_format, "write", lambda _: wrong)
    with pytest.raises(MazeError, match="would not give back"):
        maze.save(tmp_path / "maze.json")
    assert read(tmp_path / "maze.json") == maze


@pytest.mark.parametrize("table", [WALL_RULES, END_RULES])
def test_the_manual_prints_the_rules(table):
    manual = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8")
    docs = [inspect.getdoc(rule.apply) for rule in table]
    rows = [f"| {n} | {rule.evidence} | {docs[n - 1].splitlines()[0]} |" for n, rule in enumerate(table, 1)]
    assert "\n".join(rows) in manual and all(">>>" in doc for doc in docs)


def test_floor_all_round_is_no_border_where_there_is_no_other_symbol():
    assert not parse("0;0;0;0\n0;a;b;0\n0;0;0;0").walls.any()


def test_a_position_off_the_grid_leaves_the_openings():
    assert parse("maze = ['# #', '# #', '# #']\nwindow((600, 400))").start == (0, 1)


def test_obstacles_inside_a_clear_border_are_not_taken_for_corridors():
    for seed in range(40):
        walls = np.pad(np.random.default_rng(seed).random((8, 9)) < 0.45, 1)
        text = "\n".join(" ".join(map(str, row)) for row in walls.astype(int))
        assert parse(text, start=(0, 0), goal=(9, 10)) == Maze(walls, (0, 0), (9, 10))
        with suppress(MazeError):
            assert parse(text) == Maze(walls)


def test_a_closed_maze_with_walls_of_0_is_not_taken_for_a_maze_in_a_margin():
    text = "0000000\n0101110\n0111010\n0101110\n0101010\n0111110\n0000000"
    with pytest.raises(MazeError, match=r"'0' makes the border.*wall='0'"):
        parse(text)
    assert solve(parse(text, wall="0", start=(1, 1), goal=(5, 5))).moves == 8


def test_a_list_is_no_wall():
    with pytest.raises(MazeError, match="one string"):
        parse(WALLED, wall=["#", "X"])
    assert parse(BITS, wall=1) == parse(BITS)


def test_a_list_in_yaml_or_in_indented_json_is_read_as_the_plain_list_is():
    rows = [[1, 1, 1, 1, 1], [0, 0, 0, 0, 1], [1, 1, 1, 0, 1], [1, 0, 0, 0, 0], [1, 1, 1, 1, 1]]
    plain, indented = parse(str(rows)), parse(json.dumps(rows, indent=2))
    assert (indented, indented.source.notes) == (plain, plain.source.notes)
    assert parse("maze:\n" + "".join(f"  - {row}\n" for row in rows)) == plain

"""One of each refusal's suggestions, followed to the letter, gives the maze that was meant."""

import json
import re
import shlex

import pytest
from click.testing import CliRunner

from mazekit import MazeError, parse, solve
from mazekit.cli import cli

WALLED = "#######\n#S..#.#\n###.#.#\n#.....#\n#.###E#\n#######\n"
OPEN = "S.#.\n#...\n..#E\n"
SQUARE = "#####\n#..S#\n#.#.#\n#.#E#\n#####\n"
OTHER = WALLED.replace("###.#.#", "#.###.#")
ENDS = {"start": (0, 0), "goal": (2, 3)}


def spelled(text, legend):
    return text.translate(str.maketrans("#.SE", legend))


# The file, the arguments that it is first read with, and what its author meant.
CASES = {
    "no sign of the wall": (spelled(OPEN, "kvSE"), {}, OPEN),
    "no sign of the wall, in numbers": ("2 0 255 0\n255 0 0 0\n0 0 255 3", {}, OPEN),
    "both ends on a 1": (spelled(OPEN, "0111"), ENDS, OPEN),
    "both ends on a border of 1 that is open at a corner": (
        "11011\n11011\n01111\n01111",
        {"start": (0, 0), "goal": (3, 4)},
        "S.#..\n..#..\n#....\n#...E",
    ),
    "a path of 1 from corner to corner, and no ends": (
        "1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1",
        {},
        ".###\n..#.\n#.##\n....",
    ),
    "a field of 1, and no ends": ("11011\n11011\n01111\n01111", {}, "..#..\n..#..\n#....\n#...."),
    "both ends on a #": (spelled(OPEN, ".###"), ENDS, OPEN),
    "a border of 0": (spelled(WALLED, "01SE"), {}, WALLED),
    "a border of 0 with two gaps": ("01000\n01110\n00010", {}, "#S###\n#...#\n###E#"),
    "a path of # through a field": (
        "ooooo\nooooo\nS###E\nooooo\nooooo",
        {},
        "#####\n#####\nS...E\n#####\n#####",
    ),
    "a maze above its solution": (
        "5 3\n0 1\n2 3\nx xxx\nx   x\nxxx x\n\nSolved:\nx*xxx\nx***x\nxxx*x",
        {},
        "#E###\n#...#\n###S#",
    ),
    "a border of 0 round other markers": (spelled(WALLED, "0159"), {}, WALLED),
    "two symbols for the wall": ("kvkvkv\nvS.kvk\nkv..Ev\nvkvkvk", {}, "######\n#S.###\n##..E#\n######"),
    "a border of O round a path of X": (spelled(WALLED, "OXSE"), {}, WALLED),
    "a path of 1 and no border": (spelled(OPEN, "01SE"), {}, OPEN),
    "a path of X and no border": (spelled(OPEN, "OXSE"), {}, OPEN),
    "a path of # and no border": (spelled(OPEN, "o#@%"), {}, OPEN),
    "a wall of 1 that leaves no route": ("S100\n1110\n001E", {}, "S#..\n###.\n..#E"),
    "a goal on a 1": ("goal = (2, 3)\n" + spelled(OPEN, "01S1"), {}, OPEN),
    "a border of dots": (spelled(WALLED, ".WSE"), {}, WALLED),
    "a key in other words": ("0 = rock, 1 = grass\n" + spelled(OPEN, "01SE"), {}, OPEN),
    "a computed end": (
        f"maze = {spelled(WALLED, '#...').split()}\nstart = (1, 1)\nend = last(maze)",
        {},
        WALLED,
    ),
    "a lone symbol beside two openings": ("# #####\n#  P  #\n##### #", {}, "# #####\n#  S  #\n#####E#"),
    "three openings": ("# # #\n#   #\n### #", {}, "#S# #\n#   #\n###E#"),
    "openings at corners": (" #####\n     #\n#     \n##### ", {}, "S#####\n.....#\n#.....\n#####E"),
    "a path of 1 round most of the border": (
        "1S1111\n110001\n101001\n1110E1",
        {},
        ".S....\n..###.\n.#.##.\n...#E.",
    ),
    "a third symbol for the border": ("4444444\n4S11014\n4001014\n4111114\n41000E4\n4444444", {}, WALLED),
    "a mistyped wall": (WALLED.replace("###.#.#", "##3.#.#"), {}, WALLED),
    "a coin": (WALLED.replace("#.....#", "#..c..#"), {}, WALLED),
    "a second wall": (WALLED.replace("###.#.#", "#XX.X.#"), {}, WALLED),
    "a drawn route": (WALLED.replace("S..", "S**"), {}, WALLED),
    "a stray among words": ("S,path,wall,path\nwall,path,path,path\npath,path,rock,E", {}, OPEN),
    "terrain without known ends": ("..#t\n#.t.\n..#.", ENDS, OPEN),
    "weights": ("S1#4\n#235\n67#E", {}, OPEN),
    "two starts": (WALLED.replace("#.###E#", "#S###E#"), {}, WALLED),
    "two letters for the goal": (WALLED.replace("#.###E#", "#G###E#"), {"wall": "#"}, WALLED),
    "two mazes": (OTHER + "\n" + WALLED, {}, WALLED),
    "two mazes under headers": ("3 4\n" + OPEN + "6 7\n" + WALLED, {}, OPEN),
    "a grid above its route": ("0 0 1 0\n1 0 0 0\n0 0 1 0\n\n1 1 0 0\n0 1 1 1\n0 0 0 1", ENDS, OPEN),
    "two literals": (f"a = {OTHER.split()}\nb = {WALLED.split()}", {}, WALLED),
    "two levels": (json.dumps({"levels": [{"map": OPEN.split()}, {"map": WALLED.split()}]}), {}, OPEN),
    "no such page": (WALLED, {"page": 2}, WALLED),
    "ends either way round": ("5 5\n3 1\n3 3\n" + spelled(SQUARE, "#..."), {}, SQUARE),
    "ends in a wall": ("6 7\n0 0\n5 6\n" + spelled(WALLED, "#..."), {}, WALLED),
    "numbers that are no ends": ("6 7\n9\n" + spelled(WALLED, "#..."), {}, WALLED),
    "the wrong format": (WALLED, {"format": "mouse"}, WALLED),
    "a stray in a drawing": ("+-+-+\n|S~E|\n+-+-+", {}, "+-+-+\n|S E|\n+-+-+"),
    "a stray in a game's map": ("type octile\nheight 3\nwidth 4\nmap\n..@.\nQ...\n..@.", ENDS, OPEN),
}


def followed(suggestion, arguments, meant):
    chosen = {"start": meant.start, "goal": meant.goals[:1]}
    given = {name: chosen[name] if value is ... else value for name, value in suggestion.arguments.items()}
    return {name: value for name, value in (arguments | given).items() if value is not False}


def refusal(text, arguments):
    with pytest.raises(MazeError) as caught:
        solve(parse(text, **arguments))
    return caught.value


@pytest.mark.parametrize("case", CASES)
def test_a_suggestion_gives_the_maze(case):
    text, arguments, meant = CASES[case]
    mazes = []
    for suggestion in refusal(text, arguments).suggestions:
        try:
            mazes.append(parse(text, **followed(suggestion, arguments, parse(meant))))
        except MazeError as error:  # the other reading may have no place for the ends
            assert "wall" in error.cause or "two starts" in error.cause
    assert parse(meant) in mazes


@pytest.mark.parametrize(
    "case", ["no sign of the wall", "a mistyped wall", "two mazes", "ends either way round"]
)
def test_the_options_in_a_message_can_be_pasted(case, tmp_path):
    text, _, meant = CASES[case]
    (path := tmp_path / "maze.txt").write_text(text)
    message = CliRunner().invoke(cli, ["solve", str(path)]).stderr
    routes = []
    for options in re.findall(r"give ((?:--\w+ [^\s]*[^\s,] ?)+)", message):
        result = CliRunner().invoke(cli, ["solve", "--json", str(path), *shlex.split(options)])
        routes.append(json.loads(result.stdout)["path"])
    assert len(routes) > 1 and solve(parse(meant)).path.tolist() in routes


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("S     \n#  #  \n##### \n#  #  \nE     \n", {"5 6": 14, "5 5": None}),
        (",,,,\n,S,#,E,\n,,#,,\n,,#,,\n", {"4 5": 4, "3 3": None}),
        ("S#  #\n\n##  E\n", {"2 5": None, "3 5": 6}),
        ("S   #\n  #    \n#     #\n  #   E\n", {"4 7": 9, "4 4": None}),
    ],
)
def test_a_size_above_the_rows_settles_the_spaces(text, answers):
    sizes = re.search("put (.*) or (.*) on a line above", str(refusal(text, {}))).groups()
    assert {size: solve(parse(f"{size}\n{text}")).moves for size in sizes} == answers


def test_removing_a_line_or_an_index_gives_the_maze():
    lines = WALLED.splitlines()
    lines.insert(2, "the lower part")
    del lines[refusal("\n".join(lines), {}).line - 1]
    assert parse("\n".join(lines)) == parse(WALLED)
    indexed = "0,1,2,3\n0,0,1,0\n1,0,0,0\n0,0,1,0".splitlines()
    del indexed[refusal("\n".join(indexed), ENDS).line - 1]
    assert parse("\n".join(indexed), **ENDS) == parse(OPEN)

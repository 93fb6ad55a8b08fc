"""Legends, separators and headers that no table lists."""

import random
import string

import numpy as np
import pytest

from mazekit import Maze, MazeError, generate, parse, solve
from mazekit.model.cells import require_ends

ROWS = ["#######", "#S..#.#", "###.#.#", "#.....#", "#.###E#", "#######"]
MAZE = Maze([[symbol == "#" for symbol in row] for row in ROWS], (1, 1), (4, 5))


def written(legend="#.SE", gap="", rows=ROWS, line="{}"):
    """The rows with other symbols for wall, floor, start and goal."""
    table = dict(zip("#.SE", legend, strict=True))
    return "".join(line.format(gap.join(table.get(cell, cell) for cell in row)) + "\n" for row in rows)


PLAIN, SPACED, BITS = written(), written("# SE"), written("1000", " ")
UNMARKED = written("#...")

READ = {
    "letters for wall and floor": written("BOSE"),
    "F for free": written("WFSE", ","),
    "E for empty": written("WESG"),
    "P for path": written("wpse", " "),
    "zero for wall, in a border": written("0 SE"),
    "dots for wall": written(". SE"),
    "plus for wall": written("+ SF"),
    "bars for wall": written("| SE"),
    "underscores for floor": written("#_SE"),
    "dashes for floor": written("+-SE"),
    "commas for floor": written("#,SE"),
    "stars for floor": written("#*SE"),
    "two unknown markers": written("# cd"),
    "a mouse and its cheese": written("⬛⬜🐭🧀"),
    "a player and an exit": written("#.@E"),
    "a start and a cross": written("# SX"),
    "entrance and exit": written("#oex"),
    "begin and end": written("* BE"),
    "départ and arrivée": written("m0da"),
    "other digits": written("1059", " "),
    "negative walls": written(["-1", "0", "1", "2"], " "),
    "aligned numbers": written([" -1", "  0", "  2", "  3"]),
    "words": written(["wall", "path", "start", "end"], ","),
    "quoted words": written(['"wall"', '"path"', '"start"', '"goal"'], ","),
    "words between spaces": written(["WALL", "OPEN", "START", "EXIT"], " "),
    "brackets": written(["[x]", "[ ]", "[S]", "[E]"]),
    "bars between cells": written("10SE", "|"),
    "bars round cells": written("#.SE", "|", line="|{}|"),
    "wide gaps": written("B.SE", "   "),
    "wide gaps of spaces": written("# SE", "  "),
    "printed lists": written("1023", ", ", line="[{}]"),
    "printed arrays": written("1023", " ", line="[{}]"),
    "printed lists of characters": written(["'#'", "' '", "'S'", "'E'"], ", ", line="[{}]"),
    "emoji with selectors": written(["⬛\ufe0f", "⬜\ufe0f", "🟩", "🟥"]),
    "colours": written(["#", " ", "\x1b[1;32mS\x1b[0m", "\x1b[31mE\x1b[m"]),
    "so_long": written("10PE").replace("00000", "0C0G0"),
    "coins": PLAIN.replace(".....", ".$.$."),
    "a key and a door": PLAIN.replace(".....", ".k.d."),
    "a boxed title": "########\n# Maze #\n########\n\n" + SPACED,
    "a boxed title as wide": "#######\n# Map #\n#######\n\n" + SPACED,
    "rules round it": "-------\n" + PLAIN + "-------\n",
    "long rules round it": "=" * 40 + "\n" + SPACED + "=" * 40 + "\n",
    "a title as wide": "Maze #1\n" + PLAIN,
    "a title in capitals": "MAZE\n" + written("XOSE"),
    "a title in another script": "迷宫\n" + PLAIN,
    "a key below": SPACED + "\n# = wall\nS = start\nE = exit\n",
    "a key right below": SPACED + "# wall, S start, E exit\n",
    "a route below": PLAIN + "\n(1, 1)\n(1, 2)\n(1, 3)\n(2, 3)\n(3, 3)\n(3, 4)\n(3, 5)\n(4, 5)\n",
    "a log below": PLAIN + "going east now\n" * 30,
    "a checksum below": PLAIN + "\nDrawn by mazekit-1a2b3c4d\n",
    "a remark beside a row": SPACED.replace("#S  # #", "#S  # #   <- start here"),
    "a remark beside the top": SPACED.replace("#######", "#######  top wall", 1),
    "a blank line among rows": SPACED.replace("### # #\n", "### # #\n\n"),
    "one number": "7\n" + PLAIN,
    "numbers that end the input": "6 7\n" + PLAIN + "0 0\n",
    "a size and more": "6 7 2\n" + PLAIN,
    "labelled sizes": "rows: 6\ncols: 7\n" + PLAIN,
    "a size and ends": "7 6\n1 1\n5 4\n" + BITS,
    "a size and ends on one line": "6 7 1 1 4 5\n" + UNMARKED,
    "ends from 1": "6 7\n2 2\n5 6\n" + UNMARKED,
    "ends below": "6,7\n" + UNMARKED + "1,1\n5,4\n",
    "labelled ends": "Start: (1, 1)\nGoal: (5, 4)\n" + UNMARKED,
    "an index row and column": ",0,1,2,3,4,5,6\n"
    + "".join(f"{number},{row}\n" for number, row in enumerate(written("1023", ",").split())),
    "an index row": "0,1,2,3,4,5,6\n" + written("10SE", ","),
    "named columns": "V1;V2;V3;V4;V5;V6;V7\n" + written("1023", ";"),
    "lettered columns": "\tA\tB\tC\tD\tE\tF\tG\n"
    + "".join(
        f"{number}\t{row}\n"
        for number, row in enumerate(written(["X", "", "S", "E"], "\t").split("\n")[:6], 1)
    ),
    "a table in the middle of a sheet": ",,,,,,,,,\n" + written("10SE", ",", line=",,{},") + ",,,,,,,,,\n",
    "Python": (
        "import sys\n\nMOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # it's clockwise\nmaze = [\n"
        + written("1000", ", ", line="    [{}],")
        + "]\nstart = (1, 1)\nend = (5, 4)\n\ndef solve(maze, at):\n    return [at[0], at[1]]\n"
    ),
    "Python's list()": "maze = [\n" + written(line='    list("{}"),') + "]\n",
    "Python's append": "maze = []\n" + written("# SE", line='maze.append("{}")'),
    "C": (
        "#include <stdio.h>\n#define N 7\n/* 1 is a wall */\nint dx[4] = {0, 1, 0, -1};\nint m[6][N] = {\n"
        + written("1023", ",", line="  {{{}}},")
        + '};\nint main(void) {\n  printf("%d\\n", m[0][0]);\n  return 0;\n}\n'
    ),
    "C's one string": "const char *maze =\n" + written("# SE", line='  "{}\\n"') + ";\n",
    "Java": (
        "class Maze {\n  char[][] grid = {\n"
        + written(["'#'", "' '", "'S'", "'E'"], ", ", line="    new char[] {{{}}},")
        + "  };\n}\n"
    ),
    "Java's toCharArray": "char[][] m = {\n" + written(line='  "{}".toCharArray(),') + "};\n",
    "Java's start_x": "int startX = 1, startY = 1;\nint endX = 4, endY = 5;\nint[][] m = {\n"
    + written("1000", ",", line="  {{{}}},")
    + "};\n",
    "JavaScript": "const level = `\n" + SPACED + "`;\nconsole.log(level.split('\\n'));\n",
    "constants": "Tile m[6][7] = {\n" + written(["W", "_", "S", "E"], ", ", line="  {{{}}},") + "};\n",
    "a flat C array": "int m[] = {\n" + written("1023", ",", line="  {},") + "};\n",
}


@pytest.mark.parametrize("style", READ)
def test_what_a_person_reads_at_a_glance(style):
    assert parse(READ[style]) == MAZE


def test_the_report_says_what_was_taken_and_why():
    source = parse(written("BOSE").replace("OOOOO", "OcOcO")).source
    assert source.notes == ("Also floor: 'c'.",)
    assert source.legend == ("O", "B", "S", "E")
    assert [suggestion.arguments for suggestion in source.others] == [{"wall": "O"}]


def test_no_route_is_a_real_answer():
    maze = parse(written("kvSE", rows=["#####", "#S#.#", "#.#.#", "#.#E#", "#####"]))
    assert (maze.source.wall, solve(maze).solved) == ("'k'", False)


@pytest.mark.parametrize(
    ("text", "start", "goals"),
    [
        ("# ###\n#   #\n### #", (0, 1), ((2, 3),)),
        ("#####\n#S   \n#####", (1, 1), ((1, 4),)),
        ("#######\n    m #\n#######", (1, 4), ((1, 0),)),
        ("#######\n    E #\n#######", (1, 0), ((1, 4),)),
        ("# #####\n#     #\n#  S  #\n#     #\n##### #", (2, 3), ()),  # either opening may be the way out
        ("..###\n#.###\n#....\n####.\n####.", None, ()),  # there is no outer wall
        ("**XX\nX*XX\nX***", (0, 0), ((2, 3),)),  # dante
        ("%%%%%\n%...%\n%.%.%\n%%%%%", None, ()),  # dots without Pac-Man
    ],
)
def test_ends_without_two_markers(text, start, goals):
    maze = parse(text)
    assert (maze.start, maze.goals) == (start, goals)


def test_no_row_is_lost_without_an_outer_wall():
    assert parse("Maze 12\nPoow\nwooo\noooo\nowoE") == parse("S..#\n#...\n....\n.#.E")
    assert parse("Maze\n5x4\nS # \n    \n   #\n##  \n   E") == parse("S.#.\n....\n...#\n##..\n...E")


def test_a_lone_marker_is_the_end_that_was_not_given():
    assert parse("0 0 1\n1 0 9", start=(0, 0)) == parse("5 0 1\n1 0 0", goal=(1, 2)) == parse("S.#\n#.E")


def test_openings_outrank_strays_once_the_wall_is_named():
    assert require_ends(parse("# #######\n#  k d  #\n####### #", wall="#")) == ((0, 1), ((2, 7),))


def test_a_size_above_a_table_of_two_columns():
    assert parse("3,2\nS,1\n0,0\n1,E") == parse("S#\n..\n#E")
    assert parse("3 2\n0 1\n0 0\n1 0", start=(0, 0), goal=(2, 1)) == parse("S#\n..\n#E")
    assert parse("2 2\n0 1\n0 0", start=(0, 0), goal=(1, 1)) == parse("S#\n.E")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (PLAIN.replace("###.#.#", "##3.#.#"), "line 3, column 3: '3' has no known meaning"),
        (PLAIN.replace("#######", "##cc###", 1), "line 1, column 3: 'c'"),
        (PLAIN.replace("###.#.#\n", "###.#.#\nthe lower half\n"), "line 4: this line parts rows"),
        (BITS.replace("\n", "\nthe rest\n", 1), "line 2: this line parts rows"),
        ("%e%%%\n%...%\n%.%.%\nthe last row\n%%%x%", "line 4: this line parts rows"),
        ("**XXX\nthe rest\nX*XXX\nX****\nXXXX*\nXXXX*", "line 2: this line parts rows"),
        ("# ###\n#   #\n### #\n\n### #\n#   #\n# ###".replace("\n", "\n\n"), "it holds 2 mazes"),
        (SPACED.replace("#     #", " #     #"), "line 4: it has 8 symbols"),
        (PLAIN.replace("#.....#", "#....#"), "line 4: it has 6 symbols"),
        ("1 (or so)" + written("1023", ",")[1:], r"line 1: '1 \(or so' at \(0, 0\)"),
        (written("1023", ",").replace("1,0,1,1,1", "1,0,,1,1"), r"line 5: ' ' at \(4, 2\)"),
        ("S,0,,1,1\n1,0,,0,1\n1,0,,0,E", r"line 1: ' ' at \(0, 2\)"),
        ("S,X,,\n,,,\nValues,,,\nX,X,,E", "line 3: this line parts rows"),
        ("S,X,,\n,,,\nX,X,,E,a remark", "it has 5 cells"),
        (BITS[:-5], "line 6: it has 5 cells"),
        ("8\n" + PLAIN, "the header says 8, but there are 6 rows of 7"),
        ("6 7\n1 1\n0 0\n" + UNMARKED, "in a wall or off the grid"),
        ("13 9 3 11\n10 12 6 10\n12 5 5 6\n7 13 14 3", "rooms as numbers"),
        ("1.5,2.25\n3.75,8.5\n9.5,4.1", "figures"),
    ],
)
def test_what_may_be_a_slip_is_refused(text, says):
    with pytest.raises(MazeError, match=says):
        parse(text)


SYMBOLS = string.ascii_letters + string.digits + "#%@*+=~^&?!:█▓░·■□⬛⬜🧱"
USUALLY_WALL, USUALLY_FLOOR = "#Xx1█Ww▓■⬛🧱*@", " .0Oo-_"
TITLES = "", "", "Maze 12\n", "# level three\n#\n", "// made by hand\n\n", "The garden\n==========\n"


def random_file(dice):
    """A text, the maze that it means, and whether that has an outer wall."""
    walled = dice.random() < 0.75
    if walled:
        rooms = generate(
            dice.randint(3, 9), dice.randint(3, 9), "wilson", dice.getrandbits(32), ends="farthest"
        )
        maze = rooms.blocks()
    else:
        shape = dice.randint(4, 12), dice.randint(4, 12)
        walls = np.random.default_rng(dice.getrandbits(32)).random(shape) < 0.3
        walls[0, 0] = walls[-1, -1] = False
        maze = Maze(walls, (0, 0), (shape[0] - 1, shape[1] - 1))
    while True:
        wall = dice.choice([dice.choice(USUALLY_WALL), dice.choice(SYMBOLS)])
        floor = dice.choice([dice.choice(USUALLY_FLOOR), dice.choice(SYMBOLS)])
        start, goal = dice.choice(["SE", "SG", "AB", "sf", "S$", "PE", "@X", "🐭🧀"])
        # A legend that says the opposite of what it means can mislead a person too.
        misleads = floor in USUALLY_WALL or wall in USUALLY_FLOOR
        if len({symbol.upper() for symbol in (wall, floor, start, goal)}) == 4 and not misleads:
            break
    cells = np.where(maze.walls, wall, floor)
    cells[maze.start], cells[maze.goals[0]] = start, goal
    gap = dice.choice(["", "", "", " ", ",", ", ", ";", "\t", "]["])
    rows = [f"[{gap.join(row)}]" if gap == "][" else gap.join(row) for row in cells]
    high, wide = maze.shape
    header = dice.choice(
        ["", "", f"{high} {wide}\n", f"{wide} {high}\n", f"{high}\n{wide}\n", f"{high}x{wide}\n"]
    )
    footer = dice.choice(["", "\n", "\n\nGood luck!\n"])
    text = dice.choice(TITLES) + header + "\n".join(rows) + footer
    return text.replace("\n", dice.choice(["\n", "\r\n"])), maze, walled


@pytest.mark.slow
def test_random_legends_are_never_misread_and_walled_ones_are_read():
    dice, walled_and_read = random.Random(11), []
    for _ in range(1500):
        text, maze, walled = random_file(dice)
        try:
            found = parse(text)
        except MazeError:
            found = None
        assert found is None or found == maze, text
        walled_and_read += [found is not None] * walled
    assert np.mean(walled_and_read) >= 0.95


def test_a_border_may_have_its_gaps_at_two_corners():
    rows = ["0" + "*" * 11, "0" * 11 + "*", *["*0*0*0*0*00*"] * 8, "*" + "0" * 11, "*" * 11 + "0"]
    assert parse("\n".join(rows)).walls.tolist() == [[symbol == "*" for symbol in row] for row in rows]


def test_a_legend_may_follow_the_size():
    maze = parse("10x3* o12\n****1*****\n*   *    *\n*******2**")
    assert (maze.shape, maze.start, maze.goals) == ((3, 10), (0, 4), ((2, 7),))


def test_no_wall_is_offered_where_each_symbol_may_be_a_room():
    with pytest.raises(MazeError, match="each may stand for a room") as caught:
        parse("4 5\n____7\n__*_7\n_*__7\n___*7")
    assert not caught.value.suggestions


def test_a_header_adds_no_column_where_trailing_spaces_were_kept():
    with pytest.raises(MazeError, match="the header says 3 6"):
        parse("3 6\n* ***\n*  * \n** * \n")


@pytest.mark.parametrize("text", ["moon\n\n0,0\n1,1\n", "~xx x\nx  \n0,0\n3,1\nEEES\n"])
def test_two_positions_under_no_rooms(text):
    with pytest.raises(MazeError, match="no rows of rooms"):
        parse(text)


def test_a_header_leaves_out_the_lines_of_spaces_below():
    assert parse("2 4\nS # \n#  E\n    \n    \n") == parse("S.#.\n#..E")


def test_a_tab_before_each_row_parts_no_cells():
    assert parse("\tWOS\n\tOWE\n\tOOW") == parse("#.S\n.#E\n..#")

import io
import json
import re
import warnings

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracles import mazes

from mazekit import Maze, MazeError, generate, parse, read, solve
from mazekit.formats import opening
from mazekit.formats.catalogue import WRITABLE
from mazekit.formats.writing import encode
from mazekit.model.cells import require_ends

TEXT = [name for name in WRITABLE if name not in ("png", "npy", "num", "json")]


def each_line(edit):
    return lambda text: "".join(edit(line) + "\n" for line in text.splitlines())


HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no last line end": lambda text: text[:-1],
    "lower": str.lower,
    "upper": str.upper,
    "title": lambda text: "Maze 3: the hard one\n\n" + text,
    "underlined title": lambda text: "Das Labyrinth\n=============\n" + text,
    "comment": lambda text: "# made for lab 4\n#\n# by the class\n" + text,
    "bare comment": lambda text: "# Maze\n#\n" + text,
    "banner": lambda text: "# ----\n### Maze ###\n# by me\n# ----\n" + text,
    "short titles": lambda text: "Q7\n2024-01-05\n/* maze\n */\n" + text,
    "brackets in a title": lambda text: "# route: [(0,1), (1,1)]\n" + text,
    "spaces between rows": lambda text: text.replace("\n", "\n \n"),
    "blank lines around": lambda text: "\n\n" + text + "\n \n\n",
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "indent": each_line(lambda line: "    " + line),
    "tab indent": each_line(lambda line: "\t" + line),
    "stripped": each_line(str.rstrip),
    "padded": each_line(lambda line: line + "  "),
    "fence": lambda text: f"Here it is:\n```text\n{text}```\nThanks!\n",
    "docstring": lambda text: f'MAZE = """\n{text}"""\n',
    "c array": lambda text: "char *maze[] = {\n" + each_line(lambda line: f'  "{line}",')(text) + "};\n",
}


def made_for(format, seed, rows, cols):
    ends = {"textbook": "bottom-to-top", "dollar": "corners", "mouse": "farthest"}.get(format, "openings")
    maze = generate(rows, cols, "wilson", seed, 0.3, ends=ends)
    if format == "movingai":
        return Maze(maze.walls)
    return maze if format in ("lines", "hex42") else maze.blocks()


@pytest.mark.parametrize("format", TEXT)
@pytest.mark.parametrize("habit", HABITS)
@settings(max_examples=4)
@given(st.integers(0, 2**32), st.integers(1, 9), st.integers(2, 9))
def test_a_retyped_file_is_the_same_maze(format, habit, seed, rows, cols):
    maze = made_for(format, seed, rows, cols)
    again = parse(HABITS[habit](encode(maze, format).decode()))
    assert (again, again.source.format) == (maze, format)


@pytest.mark.slow
@settings(max_examples=150)
@given(mazes(), st.sampled_from(["grid", "sized", "table", "npy", "png", "lines", "textbook"]))
def test_any_maze_survives_a_format_that_can_hold_it(tmp_path_factory, maze, format):
    assume(maze.start not in maze.goals and (maze.thin or format != "lines"))
    maze = maze.with_ends(goal=maze.goals[0] if format == "textbook" else sorted(maze.goals))
    path = tmp_path_factory.mktemp("saved") / "maze"
    try:
        maze.save(path, format)
    except MazeError:
        assert format == "textbook" and not path.exists()  # its header can be read two ways
    else:
        assert read(path) == (maze if format == "lines" else maze.blocks())


@pytest.mark.parametrize(
    ("maze", "format", "says"),
    [
        (read("sample:mouse"), "dollar", r"start at \(1, 1\)"),
        (read("sample:mouse"), "lines", "holds rooms"),
        (read("sample:textbook"), "mouse", "unbroken outer wall"),
        (generate(3, 3, seed=1).with_ends(goal=[(0, 1), (1, 1)]), "hex42", "one goal"),
    ],
)
def test_nothing_is_dropped_silently(maze, format, says):
    with pytest.raises(MazeError, match=says):
        encode(maze, format)


def test_what_no_format_holds_is_told():
    with pytest.warns(UserWarning, match="--start 7,1 --goal 9,19"):
        encode(read("sample:mouse"), "movingai")


WALLS = [[1, 1, 1, 1], [0, 0, 0, 1], [1, 1, 0, 1]]
CELLS = [[1, 1, 1, 1], [2, 0, 0, 1], [1, 1, 3, 1]]


def saved(fmt):
    np.savetxt(file := io.StringIO(), CELLS, fmt)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "####\nS..#\n##E#",
        "3 4\n****\nS  *\n**F*",
        "3\n4\nxxxx\ns  x\nxxgx",
        "4x3\n####\nA  #\n##B#",
        "####\n   #\n## #",
        "####\n\nS  #\n##$#",
        "████████\nS     ██\n████EE██",
        "# # # #\nS     #\n# # E #",
        "# # # #\nS . . #\n# # E #",
        "%%%%\nP o%\n%%.%",
        "XXXX\nSOOX\nXXEX",
        "1111\nS001\n11E1",
        "1;1;1;1;\n2;0;0;1;\n1;1;3;1;",
        "My maze,,,\n,,,\n1,1,1,1\n2,0,0,1\n1,1,3,1\n,,,",
        "sep=;\n1;1;1;1\n2;0;0;1\n1;1;3;1",
        "1\t1\t1\t1\n2\t0\t0\t1\n1\t1\t3\t1",
        '"1","1","1","1"\n"S","0","0","1"\n"1","1","E","1"',
        "X,X,X,X\nS,,,X\nX,X,E,X",
        "3 4\n1  1  1  1\n0  0  0  1\n1  1  0  1",
        json.dumps(CELLS),
        json.dumps(CELLS, indent=2),
        json.dumps(np.array(WALLS, bool).tolist()),
        json.dumps(["####", "S  #", "##E#"]),
        json.dumps([list("####"), list("S  #"), list("##E#")]),
        repr(np.array(CELLS)),
        str(np.array(CELLS, float)),
        saved("%.18e"),
        "int maze[3][4] = {{1,1,1,1}, // top\n{2,0,0,1},\n{1,1,3,1}};",
        "maze = [  # 1 is wall\n[1,1,1,1],  # row (top)\n# [0,0,0,0],\n[2,0,0,1],\n[1,1,3,1],\n]",
        "3 4\n# # # #\nS . . #\n# # E #",
        ",,,,\n,X,X,X,X\n,S,,,X\n,X,X,E,X",
        "maze = ['####',\n        'S  #',\n        '##E#']",
    ],
)
def test_dialects(text):
    assert parse(text) == Maze(WALLS, (1, 0), (2, 2))


ROOMS = "+-+-+\n|S| |\n+ + +\n|  G|\n+-+-+"


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("o---o---o\n| S |   |\no   o   o\n|     G |\no---o---o", {}),
        ("+ - + - +\n| S |   |\n+   +   +\n|     G |\n+ - + - +", {}),
        ("┌─┬─┐\n│S│ │\n│ ╵ │\n│  E│\n└───┘", {}),
        ("+--+--+\n|S |  |\n|  |  |\n+  +  +\n|     |\n|   E |\n+--+--+", {}),
        ("┌─┬─┐\n│ ╵ │\n└───┘", {"start": (0, 0), "goal": (1, 1)}),
        ("BB\nC6\n\n0,0\n1,1\nSE", {}),
        (
            '  cell  ,E,W,N,S\n"(1, 1)",0,0,0,1\n"(2, 1)",1,0,1,0\n"(1, 2)",0,0,0,1\n"(2, 2)",0,1,1,0',
            {"start": (0, 0), "goal": (1, 1)},
        ),
    ],
)
def test_room_dialects(text, ends):
    assert parse(text, **ends) == parse(ROOMS)


def test_micromouse_files_count_from_the_bottom_left(tmp_path):
    maze = generate(16, 16, seed=3).with_ends((15, 0), [(7, 7), (7, 8), (8, 7), (8, 8)])
    lines, data = [], bytearray()
    for x, y in np.ndindex(16, 16):
        row, col = 31 - 2 * y, 2 * x + 1
        sides = [
            int(maze.walls[row + down, col + right]) for down, right in ((-1, 0), (0, 1), (1, 0), (0, -1))
        ]
        lines.append(" ".join(map(str, [x, y, *sides])))
        data.append(sides @ np.array([1, 2, 4, 8]))
    (tmp_path / "maze").write_bytes(data)
    assert read(tmp_path / "maze") == parse("\n".join(lines)) == maze


def test_conventions_and_openings():
    assert parse("--@\n@--") == Maze([[0, 0, 1], [1, 0, 0]], (0, 0), (1, 2))
    wide = parse("#   ###\n#     #\n#     #\n##### #")
    assert (wide.start, wide.goals) == ((0, 2), ((3, 5),))
    assert parse("# ###\n#   #\n###S#").goals == ((0, 1),)
    assert parse("#####\n#####\n\n#####\n#####").start == (2, 0)
    assert require_ends(parse("+ +-+\n|   ⇨\n+-+-+")) == ((0, 0), ((0, 1),))
    assert parse("####\n#  #\n####").start is None


def test_the_textbook_header_goes_either_way():
    rows = "xxx x\nx   x\nx xxx"
    assert parse(f"5 3\n0 3\n2 1\n{rows}") == parse(f"5 3 (size)\n3 0 exit\n1 2\n{rows}")
    assert parse(f"5 3\n3 0\n{rows}", start=(1, 1)).goals == ((0, 3),)


@pytest.mark.parametrize(
    "text",
    [
        "3 4\nS#E \n ## \n    \n",
        "['S#E ', ' ## ', '    ']",
        "S,#,E,\n,#,#,\n,,,",
        "[['S','#','E',' '],[' ','#','#',' '],[' ',' ',' ',' ']]",
        "+----+\n|S#E |\n| ## |\n|    |\n+----+",
    ],
)
def test_blank_floor_at_the_edge_is_kept(text):
    assert solve(parse(text)).moves == 8


def test_named_walls():
    assert parse("#######\n#S.kd.#\n#######", wall="#").shape == (3, 7)
    assert parse("++++\nS  +\n++E+", wall="+") == Maze(WALLS, (1, 0), (2, 2))
    assert solve(parse("0 0 0 0 0\n0 S 1 E 0\n0 0 0 0 0", wall="0")).moves == 2
    assert parse("WWWW\nS,_W\nWWEW".replace(",", "c"), wall="w") == Maze(WALLS, (1, 0), (2, 2))
    assert parse("-1 -1 -1 -1\n2 1 7 -1\n-1 -1 3 -1", wall="-1") == Maze(WALLS, (1, 0), (2, 2))


def collapsed(name):
    return re.sub(" +", " ", (opening.SAMPLES / f"{name}.txt").read_text())


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "empty"),
        ("\x1f", "empty"),
        ("',", "empty"),
        ('Title\n"(, ', "empty"),
        (",,,\n,,,\n", "empty"),
        ("Dear diary\nnothing here", "no rows of walls"),
        (collapsed("mouse"), "collapsed.*sample:mouse"),
        (collapsed("textbook"), "collapsed.*sample:textbook"),
        (re.sub(" +", " ", encode(generate(4, 5, seed=1), "lines").decode()), "collapsed"),
        ("Title\n####\nS.Q#\n##E#", "line 3, column 3: 'Q'.*wall='#'"),
        ("XXQSX\nX   X\nXXEXX", "line 1, column 3: 'Q'"),
        ("####\nS.*#\n##E#", r"'\*' has no known meaning"),
        ("####\nS.#\n##E#", "line 2: it has 3 symbols"),
        ("1,1,1\n2,0\n1,3,1", "line 2: it has 2 cells"),
        ("1,#DIV/0!,1,1\n2,0,0,1\n1,1,3,1", r"line 1: '#div/0!' at \(0, 1\)"),
        ("####oopq#\n#S     E#\n#########", "line 1, column 5"),
        ("3 4\n####\nS  ##\n##E#", "line 3: it has 5 symbols"),
        ("1,1,1\n2,,0\n1,3,1", r"line 2: ' ' at \(1, 1\)"),
        ("0,1,2,3\n1,1,1,1\n0,0,0,0", "may number the cells"),
        ("5 4\n####\nS..#\n##E#", "header says 5 4, but there are 3 rows"),
        ("3 4\n1\n####\n...#\n##.#", "no known format has the numbers"),
        ("30000 30000\n##\nSE", "too large"),
        ("type octile\nheight 30000\nwidth 30000\nmap\n..", "too large"),
        ("#S#\n#S#\n#E#", r"two starts, \(0, 1\) and \(1, 1\)"),
        ("0 0 0 0 0\n0 S 1 E 0\n0 0 0 0 0", "wall='0'"),
        ("BB\nC4\n\n0,0\n1,1\nSE".replace("C4", "CE"), "disagree"),
        ("+---+---+\n| S   G |\n+- -+---+", "line 3.*partly drawn"),
        ("3 2\n0 0\n1 1\nx x\nx x", r"goal \(0, 0\) is in a wall"),
    ],
)
def test_refusals(text, says):
    with pytest.raises(MazeError, match=says):
        solve(parse(text))


def test_files_that_are_no_mazes(tmp_path, monkeypatch):
    (tmp_path / "binary").write_bytes(bytes(range(256)) * 3)
    np.save(tmp_path / "pickle.npy", np.array([[{}]]))
    with (tmp_path / "huge.npy").open("wb") as file:
        np.lib.format.write_array_header_1_0(
            file, {"descr": "|u1", "fortran_order": False, "shape": (10**5,) * 2}
        )
    cases = {
        "missing": "No such file",
        "": "folder",
        "binary": "binary",
        "pickle.npy": "object",
        "huge.npy": "too large",
    }
    for name, says in cases.items():
        with pytest.raises(MazeError, match=says):
            read(tmp_path / name)
    monkeypatch.setattr(opening, "MAX_BYTES", 10)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"#" * 11)))
    with pytest.raises(MazeError, match=r"standard input.*limit of 10 bytes"):
        read("-")


@pytest.mark.slow
@settings(max_examples=250)
@given(
    st.sampled_from(TEXT), st.lists(st.tuples(st.integers(0, 400), st.text('#X S01,+-|\n"[9é', max_size=2)))
)
def test_damage_is_never_a_crash(format, edits):
    text = encode(made_for(format, 1, 2, 3), format).decode()
    for place, replacement in edits:
        place %= len(text) or 1
        text = text[:place] + replacement + text[place + 1 :]
    try:
        with warnings.catch_warnings(action="error"):
            assert parse(text).walls.size
    except MazeError as error:
        assert ":" in str(error)

"""What a file says beside its rows: a key to its symbols, and a program's variables."""

import pytest

from mazekit import Maze, MazeError, parse
from mazekit.model.cells import require_ends

ROWS = [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]]


@pytest.mark.parametrize(
    "text",
    [
        "maze = [0 0 0 0;\n0 1 1 0;\n0 0 0 0];",
        "maze = [0, 0, 0, 0; 0, 1, 1, 0; 0, 0, 0, 0]",
        "maze = [0 0 0 0\n0 1 1 0\n0 0 0 0]",
        "int maze[12] = {0, 0, 0, 0,\n0, 1, 1, 0,\n0, 0, 0, 0};",
    ],
)
def test_a_matrix_keeps_the_row_beside_its_name(text):
    assert parse(text) == Maze(ROWS)


def test_matlab_may_count_from_one():
    matrix = "maze = [0 0 0 0; 0 1 1 0; 0 0 0 0];\nstart = [1 1];\n"
    assert parse(matrix + "goal = [3 4];") == Maze(ROWS, (0, 0), (2, 3))
    with pytest.raises(MazeError, match="can be counted in 2 ways"):
        parse("maze = [0 0 0; 0 0 0; 1 0 0];\nstart = [1 1];\ngoal = [2 2];")


@pytest.mark.parametrize("old", ["# start = (2, 0)", "// start = (2, 0)", "/* once\nstart = (2, 0) */"])
def test_an_end_in_a_comment_gives_way(old):
    assert parse(f"maze = {ROWS}\n{old}\nstart = (0, 0)\ngoal = (2, 3)") == Maze(ROWS, (0, 0), (2, 3))


@pytest.mark.parametrize("goal", ["goal = (2, 3 - 1)", "end_row = 2 - 1; end_col = 3", "end = (2, 1 + n)"])
def test_a_sum_is_no_end(goal):
    assert parse(f"maze = {ROWS}\nstart = (0, 0)\n{goal}").goals == ()


@pytest.mark.parametrize(
    "code",
    [
        "maze[0][1] = 1",
        "maze[:, 2] = 1",
        "maze[r][c] += 1",
        "maze.reverse()",
        "del maze[0]",
        "maze = np.array(maze).T",
        "maze = 1 - maze",
        "maze = np.flipud(maze)",
        "maze(2, 3) = 1;",
        "for col in range(3):\n    maze[0][col] = 1",
        "def solve():\n    pass\nmaze[0][1] = 1",
        "int main() {\n    maze[0][1] = 1;\n}",
    ],
)
def test_a_program_that_changes_its_maze_is_refused(code):
    with pytest.raises(MazeError, match="it changes the maze") as caught:
        parse(f"maze = {ROWS}\n{code}")
    assert "maze" in code.splitlines()[caught.value.line - 2]


@pytest.mark.parametrize(
    "code",
    [
        "seen[0][1] = 1\nmaze[0][1] == 1",
        "# maze[0][1] = 1",
        "maze = np.array(maze)",
        "maze = [list(row) for row in maze]",
        "solve(maze=maze)",
        "seen[maze[0][1]] = 1",
        "if maze[0][1]: found = 1",
        "def solve(r, c):\n    if r:\n\n        maze[r][c] = 2",
        "bool solve(int r, int c)\n{\n    maze[r][c] = 2;\n}",
        "  static boolean solve(int r, int c) {\n    maze[r][c] = 2;\n  }",
        "const solve = (r, c) => {\n  maze[r][c] = 2;\n};",
    ],
)
def test_a_solver_that_marks_cells_changes_nothing(code):
    assert parse(f"maze = {ROWS}\n{code}") == Maze(ROWS)


@pytest.mark.parametrize(
    "code",
    [
        "{}[::-1]",
        "np.array({}).T",
        "1 - np.array({})",
        "[[1] * 4] + {}",
        "{}; maze[0][1] = 1",
        "[\n[1] * 4,\n[0, 1, 0, 0],\n[0, 0, 0, 1]]",
    ],
)
def test_a_literal_that_is_only_part_of_the_maze_is_refused(code):
    with pytest.raises(MazeError, match="it computes the maze"):
        parse("maze = " + code.format(ROWS))


@pytest.mark.parametrize("row", ["[[0, 1, 1, 0],", "[0, 1, 1, 0]],"])
def test_a_bracket_too_many_cuts_off_no_rows(row):
    with pytest.raises(MazeError, match="a bracket or a quote"):
        parse(f"maze = [\n[0, 0, 0, 1],\n{row}\n[0, 1, 0, 0],\n]")


@pytest.mark.parametrize("start", ['"top left"', '{"position": {"x": 1, "y": 1}}', "[[1, 1], [1, 2]]"])
def test_no_opening_stands_in_for_a_json_end_that_was_not_understood(start):
    assert parse(GAPPED.replace("maze = ", f'{{"start": {start}, "maze": ') + "}").start is None


@pytest.mark.parametrize(
    ("fields", "start"),
    [
        ('"inicio": [1, 1], "fin": [3, 3]', None),
        ('"spawn": {"row": 1, "col": 1}', None),
        ('"config": {"entrada": "1,1"}', None),
        ('"size": [5, 5], "rooms": [2, 2], "window": [600, 400], "number": 1, "difficulty": 2', (1, 0)),
    ],
)
def test_a_json_position_under_any_name_stops_the_openings(fields, start):
    assert parse(GAPPED.replace("maze = ", f'{{{fields}, "level": {{"maze": ') + "}}").start == start


@pytest.mark.parametrize(("line", "start"), [("mouse 1 1", None), ("Fin: 1,3", None), ("Size: 5, 3", (0, 1))])
def test_a_labelled_position_stops_the_openings(line, start):
    assert parse(f"{line}\n# ###\n#   #\n### #").start == start


def test_literals_that_cannot_be_the_maze_are_passed_over():
    others = (
        f"visited = {[[0] * 9] * 9}\nmoves = [(0, 1), (1, 0), (0, -1), (-1, 0)]\nnames = ['north', 'south']"
    )
    maze = parse(
        f"{others}\nmaze = {ROWS}\nsteps = [[-1, 0, 1, 0], [0, 1, 0, -1]]\nrgb = {[(0, 0, 255)] * 9}"
    )
    assert (maze, maze.source.notes[0]) == (Maze(ROWS), "The maze is 'maze' at line 4. No code was run.")


def test_two_literals_are_listed_by_name():
    program = f"small = ['S.#', '#..', '#.E']\nlarge = {ROWS}"
    with pytest.raises(MazeError, match="page=1 for 'small' at line 1, or give page=2 for 'large'"):
        parse(program)
    assert parse(program, page="large") == parse(program, page=2) == Maze(ROWS)


@pytest.mark.parametrize("remark", ["Chapter 3, exercise 3", "3, 3", ""])
def test_a_remark_in_json_is_no_end(remark):
    document = GAPPED.replace("maze = ", f'{{"source": "{remark}", "layout": "square", "maze": ') + "}"
    assert parse(document) == parse(GAPPED)


def test_a_key_may_name_a_second_wall():
    rows = "#######\n#S.LLE#\n#.....#\n#######"
    assert parse(f"Legend: # = wall, L = wall, . = floor\n{rows}") == parse(rows.replace("L", "#"))


@pytest.mark.parametrize(
    ("key", "row", "start"),
    [
        ("X = start, O = exit", "#O  X#", (1, 4)),
        ("2 = exit, 3 = start", "120031", (1, 4)),
        ("start: E, goal: S", "#S  E#", (1, 4)),
        ("Start: S - End: E", "#S  E#", (1, 1)),
    ],
)
def test_a_key_says_which_marker_is_which(key, row, start):
    maze = parse(f"{key}\n{row[0] * 6}\n{row}\n{row[0] * 6}")
    assert (maze.start, maze.goals) == (start, ((1, 5 - start[1]),))


@pytest.mark.parametrize("line", ["{} ", "  {}", "  {}  "])
def test_a_row_of_letters_is_no_prose_however_it_is_padded(line):
    lines = "Level 3", "7 x 3", "BBBBBBB", "B@oooxB", "BBBBBBB"
    assert parse("\n".join(map(line.format, lines))) == parse("\n".join(lines))


GAPPED = "maze = [[1, 1, 1, 1, 1], [0, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 0, 1, 0, 0], [1, 1, 1, 1, 1]]\n"


@pytest.mark.parametrize(
    "words",
    [
        "Point start = new Point(1, 1), end = new Point(3, 3);",
        "start = np.array([1, 1])\ngoal = np.array([3, 3])",
        "x_start = 1; y_start = 1; rowEnd = 3; colEnd = 3",
        "int startI = 1, startJ = 1;\nint endI = 3, endJ = 3;",
        "start.row = 1; start.col = 1\nend.row = 3; end.col = 3",
        "# Start position: (1, 1)\n# Goal: (3, 3).",
        "#define START_ROW 1\n#define START_COL 1\n#define END_ROW 3\n#define END_COL 3",
        "def astar(start, end):\n    start_node = Node(start)\nstart = (1, 1)\nend = (3, 3)",
    ],
)
def test_ends_in_plain_words_are_read(words):
    assert require_ends(parse(GAPPED + words)) == ((1, 1), ((3, 3),))


@pytest.mark.parametrize(
    "words",
    [
        "start, end = (1, 1), (3, 3)",
        "start_row, start_col = 1, 1",
        "start = (len(maze) - 2, 1)",
        "start = find(1, 1)",
        "sx, sy = 1, 1",
        "level = { start: { x: 1, y: 1 } }",
        "int sx = 1, sy = 1;",
        "ratRow = 1\nratCol = 3",
        "solve(maze, 1, 1, 3, 3)",
        "inicio = 1, 1",
        "Point a = {1, 1}, b = {3, 3};",
        "int x0 = 1, y0 = 1;",
        "# Go from (1, 1) to (3, 3).",
        "print(bfs(maze, (1, 1), (3, 3)))",
        "def solve(start=(1, 1)): ...\nsolve(start=(3, 3))",
    ],
)
def test_no_opening_stands_in_for_an_end_that_was_not_understood(words):
    maze = parse(GAPPED + words)
    assert (maze.start, maze.goals) == (None, ())


def test_other_uses_of_those_words_leave_the_openings():
    code = "# The origin (0, 0) is the top left. Source: chapter 3, exercise 3\n"
    code += "# We start: 3, 3 times over\nprint(maze, end='')\nsys.exit(1)\nfor step in (0, 1), (1, 0): ..."
    code += "\nrows, cols = 5, 5\nx, y = 0, 0"
    assert require_ends(parse(GAPPED + code)) == ((1, 0), ((3, 4),))


@pytest.mark.parametrize(
    "key", ["1 = open", "0 - wall, 1 - path", "WALL = 0", "#define WALL 0", "'0': 'wall'"]
)
def test_a_key_outranks_the_usual_wall(key):
    assert parse(f"{key}\n1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1") == parse(".###\n..#.\n#.##\n....")


@pytest.mark.parametrize("code", ["x = path[i]", "x = open(name)", "if cell != x: wall"])
def test_code_is_no_key(code):
    assert parse(f"rows = ['SOX', 'XOO', 'XXE']\n{code}").source.wall == "'X'"


def test_a_sentence_is_no_key_but_the_wall_is_noted():
    maze = parse("Walk on the ones.\n0 1 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1")
    assert maze.source.wall == "'1'" and "assumed to be '1'" in maze.source.notes[-1]


@pytest.mark.parametrize("line", ["> {}", "{}<br>"])
def test_a_quoted_maze_gains_no_columns(line):
    rows = "S.#.", ".#..", "...E"
    assert parse("\n".join(map(line.format, rows))) == parse("\n".join(rows))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("S,,X,,,Key\n,,X,,,X = wall\n,,,E,,", "seems to be a note"),
        ("My maze,,,\n,,,\nS,X,,\n,X,X,\n,,,E", "put 4 4 or 3 4 on a line above"),
    ],
)
def test_a_sheets_notes_and_margin_are_no_floor(text, says):
    with pytest.raises(MazeError, match=says):
        parse(text)


@pytest.mark.parametrize("rows", [3, 4])
def test_a_size_settles_a_sheets_margin(rows):
    maze = parse(f"My maze,,,\n{rows} 4\n,,,\nS,X,,\n,X,X,\n,,,E")
    assert (maze.shape, maze.start) == ((rows, 4), (rows - 3, 0))


def test_a_header_as_wide_as_the_rows_is_no_row():
    assert require_ends(parse("2 6 0 0 1 5\n0 0 0 1 0 0\n0 1 0 0 0 0")) == ((0, 0), ((1, 5),))


def test_json_may_call_its_ends_from_and_to():
    assert parse(f'{{"maze": {ROWS}, "from": [0, 0], "to": [2, 3]}}') == Maze(ROWS, (0, 0), (2, 3))


@pytest.mark.parametrize(
    ("text", "says", "wall", "walls"),
    [
        ("L = lava\n######\n#SLLE#\n#....#\n######", "'L' has no known meaning", "#L", 18),
        ("1 = land, 0 = water\n1 0 0\n1 1 0\n0 1 1", "its legend does not say", "0", 4),
    ],
)
def test_a_key_in_other_words_is_left_to_the_user(text, says, wall, walls):
    with pytest.raises(MazeError, match=f"{says}.*wall='{wall}'"):
        parse(text)
    assert parse(text, wall=wall).walls.sum() == walls

"""The debugger, on real processes: correct solvers get no finding, and each bug gets its own."""

import subprocess
import sys
from pathlib import Path

import pytest
from recursive_solvers import BUGS, CORRECT, PROBING, QUEUE, TEXTBOOK, program

import mazekit
from mazekit.runner.debug import tracer
from mazekit.viewers.player import Player

SAMPLES = Path(mazekit.__file__).with_name("samples")
# The only way to the goal leads up, left and down; the way over the top edge is shorter.
EDGE = "#.#####\n#...#S#\n#.#.#.#\n#E#...#\n"
OPEN_TOP = "###S###\n###.#E#\n###...#\n###.###\n"
# Here few calls are made, and wrong readings of their numbers begin at the start too.
CRAMPED = [
    "#####\n#..##\n#.S##\n##E.#\n#####\n",
    "#####\n#.#S#\n#####\n#..E#\n#####\n",
    "#S###.\n##....\n.E#..#\n",
    "#######\n#.....#\n#...S##\n##.#..#\n##E.###\n##....#\n#######\n",
    "#######\n#S.#..#\n#....##\n#.....#\n#...###\n#.#..E#\n#######\n",
]


@pytest.fixture
def debug(tmp_path):
    def debugged(source, maze="mouse", **options):
        (tmp_path / "solver.py").write_text(source, "utf-8")
        file = SAMPLES / f"{maze}.txt"
        if "\n" in maze:
            (file := tmp_path / "maze.txt").write_text(maze)
        return mazekit.debug(file, [sys.executable, tmp_path / "solver.py", "{}"], **options)

    return debugged


def changed(old, new):
    assert old in PROBING
    return program(PROBING.replace(old, new))


def line_of(text, source):
    return next(number for number, line in enumerate(source.splitlines(), 1) if text in line)


@pytest.mark.parametrize(
    "maze", ["sized", *(pytest.param(name, marks=pytest.mark.slow) for name in ("mouse-blocked", "dollar"))]
)
@pytest.mark.parametrize("style", CORRECT)
def test_a_correct_solver_gets_no_finding(debug, style, maze):
    result = debug(program(CORRECT[style]), maze)
    assert result.finding is None, result.message
    assert result.run.outcome in ("passed", "unreadable"), result.run.reason
    # Any other reading of its numbers would walk the mouse into walls.
    trace = result.trace
    assert len(trace) > 5
    assert not trace.maze.walls[tuple(trace.positions.T)].any()


@pytest.mark.slow
@pytest.mark.parametrize("maze", CRAMPED)
def test_a_cramped_maze_gets_no_solver_blamed(debug, maze):
    for style in CORRECT.keys() - {"a wall follower"}:
        result = debug(program(CORRECT[style]), maze)
        assert result.finding is None, (style, result.recorded, result.message)


def with_x_and_y(source, first):
    """The same solver, whose arguments are x and then y. `first` is what x stands for."""
    if first == "col":
        source = source.replace("search(row, col)", "search(col, row)").replace("*start", "*start[::-1]")
        source = source.replace("search(row + dr, col + dc)", "search(col + dc, row + dr)")
    return source.replace(first, "x").replace("col" if first == "row" else "row", "y")


@pytest.mark.parametrize("first", ["col", pytest.param("row", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("bug", "maze"),
    [
        ("through-wall", "sized"),
        ("off-grid", "S.#..\n..#..\n..#.E\n"),
        ("missed-move", "#######\n#S..###\n#.#.###\n#.#.###\n#.#.###\n###.###\n#E..###\n#######\n"),
    ],
)
def test_x_and_y_are_told_apart_by_where_the_search_stops(debug, bug, maze, first):
    source = changed(*BUGS[bug])
    named, unnamed = debug(source, maze), debug(with_x_and_y(source, first), maze)
    assert (unnamed.finding, unnamed.position) == (bug, named.position)


def without_subscripts(source):
    return source.replace("grid[y][x]", "(grid[y])[x]")


def test_an_order_that_decides_the_finding_is_asked_for(debug):
    source, maze = changed(*BUGS["through-wall"]), "S#.\n#.#\n.#E\n"
    unnamed = without_subscripts(with_x_and_y(source, "col"))
    with pytest.raises(mazekit.MazeError, match="give position='y, x' if y is the row"):
        debug(unnamed, maze)
    assert debug(unnamed, maze, position="y, x").position == debug(source, maze).position


@pytest.mark.parametrize("first", ["row", "col"])
def test_subscripts_tell_the_order_where_the_maze_does_not(debug, first):
    source, maze = changed(*BUGS["missed-move"]).replace("[:3]", "[:2]"), "S..\n.#.\n..E\n"
    result = debug(with_x_and_y(source, first), maze)
    assert (result.finding, result.position) == ("missed-move", debug(source, maze).position)


def test_a_short_search_is_not_cleared_by_an_order_that_its_subscripts_deny(debug):
    source = with_x_and_y(changed('if grid[row][col] in "#X|-":', 'if grid[row][col] == "X":'), "row")
    source, maze = source.replace("in MOVES:", "in MOVES[2:0:-1]:"), "S.#\n#E#\n"
    with pytest.raises(mazekit.MazeError, match="which number is the row"):
        debug(source, maze)
    assert debug(source, maze, position="x, y").finding == "through-wall"


def test_a_helper_that_prints_a_row_is_not_blamed(debug):
    helper = """
def show(row, col):
    if col < W:
        print(grid[row][col], end="")
        show(row, col + 1)
for row in range(H):
    show(row, 0)"""
    with pytest.raises(mazekit.MazeError, match="if it is not the search"):
        debug(program(QUEUE) + helper, "S.#..\n..#..\n....E\n")


def test_a_search_along_one_row_is_not_taken_for_its_goal(debug):
    source = """
        def walk(at, end):
            return at == end or (grid[at[0]][at[1] + 1] != "X" and walk((at[0], at[1] + 1), end))
        walk(start, goal)
        """
    result = debug(program(source), "S.#.\n#..E\n")
    assert (result.finding, result.position) == ("through-wall", (0, 2))


def test_a_wrong_answer_is_not_cleared_by_an_order_that_is_only_assumed(debug):
    source, maze = with_x_and_y(changed(*BUGS["result-lost"]), "col"), "S#..\nE.##\n#.##\n"
    source = without_subscripts(source)
    with pytest.raises(mazekit.MazeError, match="which number is the row"):
        debug(source, maze)
    assert debug(source, maze, position="y, x").finding == "result-lost"


def test_the_cell_that_a_call_came_from_is_no_part_of_its_position(debug):
    source = """
        from types import SimpleNamespace as Point
        def walk(at, path):
            if not is_open(at.y, at.x) or (at.y, at.x) in seen:
                return False
            seen.add((at.y, at.x))
            ahead = (Point(x=at.x + b, y=at.y + a) for a, b in [(0, -1), (-1, 0), (0, 1)])
            return (at.y, at.x) == goal or any(walk(step, [*path, at]) for step in ahead)
        print(walk(Point(x=1, y=1), []))
        """
    result = debug(program(source), "#######\n#S...##\n#.....#\n#E..#.#\n##.##.#\n#######\n")
    assert (result.finding, result.position) == ("missed-move", (1, 4))


def test_a_recursive_helper_does_not_hide_the_bug_of_the_search(debug):
    helper = """
def scan(r, c):
    return (r, c) if grid[r][c] == "S" else scan(r + (c + 1) // W, (c + 1) % W)
print(search(*scan(0, 0)))"""
    source = changed(*BUGS["off-grid"]).replace("print(search(*start))", helper)
    assert debug(source, "S.#..\n..#..\n..#.E\n").finding == "off-grid"


def test_a_program_that_cannot_find_its_maze_is_told_how_to_get_it(debug):
    with pytest.raises(mazekit.MazeError, match="--maze-file"):
        debug(program(PROBING).replace("sys.argv[1]", "'no such maze.txt'"))


def test_a_generator_can_lose_its_result(debug):
    source = changed("if search(row + dr, col + dc):", "if (yield from search(row + dr, col + dc)):")
    source = source.replace(
        "print(search(*start))", "def main(): print((yield from search(*start)))\n[*main()]"
    )
    assert debug(source, EDGE).finding is None
    result = debug(source.replace("            return True", "            pass"), EDGE)
    assert (result.finding, result.position) == ("result-lost", (2, 1))


def test_a_move_is_missed_whatever_stands_for_failure(debug):
    source = """
        def shortest(row, col):
            if not is_open(row, col) or (row, col) in seen:
                return 999
            seen.add((row, col))
            return 0 if (row, col) == goal else 1 + min(shortest(row + a, col + b) for a, b in MOVES[:3])
        print("No path" if shortest(*start) >= 999 else "Found")
        """
    result = debug(program(source), EDGE)
    assert (result.finding, result.position) == ("missed-move", (3, 5))


def test_a_goal_that_is_called_and_not_recognised_is_pointed_out(debug):
    result = debug(changed('in "#X|-"', 'not in ".S"'), EDGE)
    assert result.message.endswith("search(row=3, col=1) was at the goal, and returned False.")


@pytest.mark.parametrize("maze", ["mouse", "sized", "dollar"])
def test_the_calls_are_those_that_the_program_counts(debug, maze):
    counting = "def search(row, col, depth=1):\n    depths.append(depth)"
    source = changed("def search(row, col):", f"depths = []\n{counting}").replace("dc):", "dc, depth + 1):")
    result = debug(source + "print(len(depths), max(depths))", maze)
    assert result.output == f"True\n{result.calls} {result.depth}"
    assert mazekit.check(result.trace.maze, result.trace.path).ok


def test_the_textbook_functions_call_one_another(debug):
    result = debug(TEXTBOOK, "textbook")
    assert result.finding is None
    assert result.recorded == "go_north, move, go_west, go_east, go_south at (creature.row, creature.col)"
    assert len(result.trace.path) == 31


def test_the_example_that_steers_a_mouse(debug):
    result = debug((Path(__file__).parents[2] / "examples/recursive_search.py").read_text())
    assert (result.finding, result.recorded) == (None, "search at (mouse.position[0], mouse.position[1])")


@pytest.mark.parametrize(
    ("finding", "maze", "position", "line"),
    [
        ("through-wall", "mouse", (6, 1), "if search("),
        ("off-grid", OPEN_TOP, (-1, 3), "if search("),
        ("revisits", "mouse", (2, 27), "if search("),
        ("missed-move", EDGE, (3, 5), "print(search"),
        ("result-lost", "mouse", (10, 19), "if search("),
    ],
)
def test_each_bug_is_named_with_its_position_and_line(debug, finding, maze, position, line):
    result = debug(source := changed(*BUGS[finding]), maze)
    assert (result.finding, result.position) == (finding, position)
    assert f"on line {line_of(line, source) - (finding == 'missed-move')}" in result.message
    player = Player({"": result.trace})
    for _ in range(3):
        player.advance(1000)
    assert player.time == result.trace.fault.time
    assert result.message in player.status


def test_the_earliest_of_two_bugs_is_named(debug):
    source = changed(*BUGS["revisits"]).replace(*BUGS["through-wall"])
    assert debug(source).finding == "through-wall"


def test_a_goal_that_is_never_entered_is_a_missed_move(debug):
    source = program(CORRECT["looks before it calls"]).replace(
        "is_open(*step)", "is_open(*step) and step != goal"
    )
    result = debug(source, EDGE)
    assert (result.finding, result.position) == ("missed-move", (2, 1))
    assert "(3, 1), the cell below, which is the goal" in result.message


def test_a_result_is_lost_whatever_its_type(debug):
    source = program(CORRECT["looks before it calls"]).replace("return found", "break")
    assert debug(source, EDGE).finding == "result-lost"


def test_a_crash_keeps_the_record_and_hides_the_tracer(debug):
    result = debug(changed("if (row, col) in seen:", "if (row, col) in seen or 1 / (row - 2) == 9:"))
    assert result.finding is None
    assert "ZeroDivisionError" in result.message
    assert "search(row=2, col=4)" in result.message
    overflow = debug(changed(*BUGS["revisits"]))
    assert overflow.depth >= 990
    assert "RecursionError" in overflow.output
    assert "sitecustomize" not in overflow.output


@pytest.mark.parametrize(
    "ending", ["import os; os._exit(3)", pytest.param("while True: pass", marks=pytest.mark.slow)]
)
def test_a_program_that_never_returns_keeps_its_record(debug, ending):
    whole = debug(program(PROBING))
    source = changed("goal:\n        return True", f"goal:\n        {ending}")
    result = debug(source, limits=mazekit.Limits(seconds=3))
    assert (result.calls, result.finding) == (whole.calls, None)


@pytest.mark.slow
def test_recording_stops_at_its_limit(debug):
    source = program(PROBING) + "for _ in range(700):\n    seen.clear()\n    search(*start)\nprint('done')"
    result = debug(source, limits=mazekit.Limits(seconds=100))
    assert abs(result.calls - tracer.MAX_CALLS) <= 1
    assert result.finding is None
    assert "Recording stopped after" in result.message
    assert result.output.endswith("done")


def test_a_queue_is_shown_through_the_function_that_is_named(debug):
    with pytest.raises(mazekit.MazeError, match=r"give function=.*neighbours"):
        debug(program(QUEUE), EDGE)
    result = debug(program(QUEUE), EDGE, function="neighbours")
    assert (result.finding, result.depth) == (None, 1)
    assert result.trace.positions[:3].tolist() == [[1, 5], [2, 5], [3, 5]]
    with pytest.raises(mazekit.MazeError, match="names nothing that the program called"):
        debug(program(QUEUE), EDGE, function="neighbors")


def test_an_unclear_position_is_asked_for(debug):
    source = changed("def search(row, col):", "def search(index, depth):\n    row, col = divmod(index, W)")
    source = source.replace("(row + dr, col + dc)", "(index + dr * W + dc, depth + 1)")
    source = source.replace("search(*start)", "search(start[0] * W + start[1], 1)")
    for position in None, "index, depth", "nothing, here":
        with pytest.raises(mazekit.MazeError, match="give position="):
            debug(source, "sized", position=position)
    result = debug(source, "sized", position="divmod(index, W)")
    assert (result.finding, len(result.trace.path)) == (None, 53)


def test_a_stated_position_has_the_row_first(debug):
    source = program(CORRECT["column first"])
    assert debug(source, "sized", position="y, x").finding is None
    with pytest.raises(mazekit.MazeError, match="the row and then the column"):
        debug(source, "sized", position="x, y")
    assert debug(changed(*BUGS["through-wall"]), position="row, col").position == (6, 1)


def test_a_search_that_is_only_too_deep_is_not_blamed(debug):
    result = debug(program(PROBING), "#S" + "." * 1200 + "E#\n" + "#" * 1204 + "\n")
    assert result.finding is None
    assert "sys.setrecursionlimit" in result.message


def test_a_search_that_begins_in_the_wrong_place_is_told_so(debug):
    result = debug(changed("search(*start)", "search(1, 1)"), "###\n###\n#S#\n#E#\n###\n")
    assert result.message.endswith("It began at (1, 1), and the start is (2, 1).")


def test_the_end_of_a_queue_is_not_blamed_for_missing_the_goal(debug):
    source = """
        def spread(queue):
            if queue and (cell := queue.pop(0)) != goal:
                seen.add(cell)
                steps = [(cell[0] + dr, cell[1] + dc) for dr, dc in MOVES]
                spread(queue + [step for step in steps if is_open(*step) and step not in {*seen, *queue}])
        spread([start])
        """
    assert (
        debug(program(source), "######\n#.#.##\n#...E#\n#.#..#\n###..#\n#.##S#\n#...##\n######\n").finding
        is None
    )


def test_a_maze_of_rooms_is_never_blamed_on_a_program_that_walks_its_characters(debug):
    drawing = "+--+--+--+\n|S    |  |\n+--+  +  +\n|      E |\n+--+--+--+\n"
    with pytest.raises(mazekit.MazeError, match="cannot tell where"):
        debug(program(PROBING).replace('"#Xx-"', '"+|"').replace('"#X|-"', '"+|-"'), drawing)


C_SOLVER = r"""
#include <stdio.h>
char grid[9][9]; int rows;
int search(int r, int c);
int step(int r, int c) {
    if (r < 0 || r >= rows || grid[r][c] == '#' || grid[r][c] == 'v') return 0;
    if (grid[r][c] == 'E') return 1;
    MARK;
    return search(r - 1, c) || search(r + 1, c) || search(r, c - 1) || search(r, c + 1);
}
int search(int r, int c) {
    fprintf(stderr, "enter %d %d\n", r, c);
    int found = step(r, c);
    fprintf(stderr, "leave %d %d\n", r, c);
    return found;
}
int main() { while (scanf("%8s", grid[rows]) == 1) rows++; fputs("hello\n", stderr); return !search(1, 5); }
"""


@pytest.mark.slow
@pytest.mark.needs("g++")
@pytest.mark.parametrize(("mark", "finding"), [("grid[r][c] = 'v'", None), ("", "revisits")])
def test_a_compiled_program_prints_its_calls(tmp_path, mark, finding):
    (tmp_path / "s.cpp").write_text(C_SOLVER)
    subprocess.run(["g++", f"-DMARK={mark}", "s.cpp", "-o", "s"], cwd=tmp_path, check=True)
    result = mazekit.debug(mazekit.parse(EDGE), [tmp_path / "s"])
    assert (result.finding, result.output) == (finding, "hello")


@pytest.mark.parametrize(
    ("lines", "finding"),
    [
        ("enter 0 0,enter 1 0,leave 1 0,enter 0 1,enter 1 1", None),
        ("enter 0 0,enter 1 0,enter 0 1,enter 1 1", None),  # the early return lacks its line
        ("enter 0 0,enter 1 0,enter 1 1,leave 1 1,leave 1 0,leave 0 0", "through-wall"),
        ("enter 0 0,enter 1 0,leave 1 0,leave 0 0", "missed-move"),
        ("enter 0 0,enter 0 1,enter 1 1,leave 1 1 true,leave 0 1 false,leave 0 0 false", "result-lost"),
    ],
)
def test_trace_lines(debug, lines, finding):
    source = f"import sys; print(*{lines!r}.split(','), sep='\\r\\n', file=sys.stderr)"
    assert debug(source, "S..\n#E.\n").finding == finding


def test_trace_lines_that_do_not_pair_are_refused(debug):
    source = "import sys; print('enter 0 0', 'enter 1 0', 'leave 0 0', sep='\\n', file=sys.stderr)"
    with pytest.raises(mazekit.MazeError, match="before every return"):
        debug(source, "S..\n#E.\n")

import subprocess
import sys

import pytest
from coursework import OPEN, PROGRAMS, ROUTE, python, write
from solvers import RECURSIVE, SOLVERS

from mazekit import Assignment, MazeError, read
from mazekit.runner.exit_status import Limits
from mazekit.runner.hunt.hunting import hunt
from mazekit.runner.running import run

pytestmark = pytest.mark.slow  # each hunt starts a program hundreds of times

BUGS = ["square", "no-route", "loops", "edge", "adjacent"]
DECLARED = {
    "unwinding": Assignment(form="positions", backwards=True, no_route="没有路"),
    "without its ends": Assignment(
        form="positions", after="Route:", omits=["start", "goal"], no_route="None"
    ),
}
LANGUAGES = [
    "python",
    pytest.param("c++", marks=pytest.mark.needs("g++")),
    pytest.param("java", marks=pytest.mark.needs("javac", "java")),
]
PYTHON = [sys.executable, "-S", PROGRAMS / "solver.py", "{}"]


@pytest.fixture(scope="module", params=LANGUAGES)
def solver(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    if request.param == "c++":
        subprocess.run(["g++", PROGRAMS / "solver.cpp", "-o", folder / "solver"], check=True)
        return [folder / "solver", "{}"]
    if request.param == "java":
        subprocess.run(["javac", "-d", folder, PROGRAMS / "Solver.java"], check=True)
        return ["java", "-XX:TieredStopAtLevel=1", "-cp", folder, "Solver", "{}"]
    return PYTHON


@pytest.fixture
def maze(tmp_path):
    return write(tmp_path, {"given.maze": OPEN}) / "given.maze"


@pytest.mark.parametrize("bug", BUGS)
def test_each_planted_bug_is_found_in_a_tiny_maze(solver, bug, maze, tmp_path):
    if bug == "edge":  # a model with no outer wall spares the wait for all the mazes that have one
        maze.write_text("3 4\nS...\n.#..\n...E\n")
    limits = Limits(seconds=2) if bug == "loops" else Limits()
    found = hunt(maze, [*solver, bug], limits=limits)
    found.save(saved := tmp_path / "found.maze")
    rows, cols = read(saved).shape
    assert rows * cols <= 30 and read(saved).source.format == "sized"
    assert all(run(saved, solver)), "the fault must be the bug's, not the maze's"
    assert run(saved, [*solver, bug], limits=limits)[0].outcome == found.outcome != "passed"


def test_a_full_stack_is_reported_apart(solver, maze):
    result = hunt(maze, [*solver, "recursion"], promises=["square", "wall"])
    assert not result.found and "its logic passed" in result.reason and result.overflow.maze.open > 900
    assert any(sign in result.reason for sign in ("RecursionError", "StackOverflowError", "SIGSEGV"))


def test_a_right_program_passes(maze):
    runs = []
    found = hunt(maze, PYTHON, promises=["wall"], largest=50, shortest=True, each=runs.append)
    assert found and len(runs) > 100


@pytest.mark.parametrize(("bug", "promise"), [("edge", "wall"), ("no-route", "route"), ("square", "square")])
def test_a_promise_is_offered_and_kept(tmp_path, bug, promise):
    maze = write(tmp_path, {"m": "5 5\n#####\n#S..#\n###.#\n#E..#\n#####\n"}) / "m"
    assert promise in hunt(maze, [*PYTHON, bug]).unlike
    assert hunt(maze, [*PYTHON, bug], promises={promise, "square"}, largest=1).maze is None


def wrapped(prelude):
    """The right solver, after some code that may look at the maze's `rows` and `cols`."""
    code = f"import sys, time\nrows, cols = map(int, open(sys.argv[1]).readline().split())\n{prelude}\n"
    return python(code + (PROGRAMS / "solver.py").read_text(), "{}")


def test_a_program_with_a_largest_size_is_not_blamed(maze):
    found = hunt(maze, wrapped("assert rows <= 40"), promises=["square", "wall"])
    assert found.maze is None and "49 x 49" in found.reason


def test_a_program_for_one_size_is_offered_that_promise(maze):
    assert "size" in hunt(maze, wrapped("assert (rows, cols) == (5, 7)")).unlike
    assert "size" not in hunt(maze, [*PYTHON, "adjacent"]).unlike


def test_a_slow_run_is_given_the_whole_time_limit(maze):
    found = hunt(
        maze, wrapped("time.sleep(0.6 * (rows == 12))"), promises=["square", "wall", "no-loops"], largest=1
    )
    assert found.maze is None


def test_the_given_maze_is_never_written_over(maze):
    with pytest.raises(MazeError, match="input"):
        hunt(maze, [*PYTHON, "square"]).save(maze)
    assert maze.read_text() == OPEN


@pytest.mark.parametrize("name", SOLVERS)
def test_a_right_solver_raises_no_false_alarm(maze, name):
    result = hunt(
        maze, python(SOLVERS[name], "{}"), assignment=DECLARED.get(name), largest=50, seed=len(name)
    )
    assert not result.found, result.run.stdout
    assert int(result.reason.split()[3]) > result.skipped


@pytest.mark.slow
def test_a_solver_that_tries_every_route_is_slow_and_not_wrong(maze):
    code = f"{RECURSIVE}DEAD_END = '.'\nprint('Path:' if solve(*start) else 'No path'); show()"
    result = hunt(maze, python(code, "{}"), largest=1)
    assert not result.found and "too slow in a maze with" in result.reason


@pytest.mark.slow
@pytest.mark.parametrize("symbol", "23")
def test_a_goal_that_is_stated_keeps_its_symbol(tmp_path, symbol):
    (maze := tmp_path / "digits.txt").write_text(f"0 0 0 1\n1 1 0 0\n0 0 1 {symbol}\n")
    code = SOLVERS["positions"].replace(".splitlines()[1:]", ".replace(' ', '').splitlines()")
    code = code.replace('for end in "SE"', f'for end in "0{symbol}"').replace('"#"', '"1"')
    assignment = Assignment(wall="1", start=(0, 0), goal=(-1, -1), promises=["size"])
    result = hunt(maze, python(code, "{}"), assignment=assignment)
    assert not result.found, result.reason


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (f"print('{ROUTE}')", "ignores the maze"),
        ("open('maze.txt')", "--maze-file"),
        ("import sys; print(len(open(sys.argv[1]).read()), 'bytes')", "cannot be judged"),
    ],
)
def test_a_hunt_stops_where_it_cannot_judge(maze, code, message):
    with pytest.raises(MazeError, match=message):
        hunt(maze, python(code, "{}"))


def test_a_failure_on_the_users_own_maze_comes_first_and_is_shrunk(maze):
    result = hunt(maze, python(SOLVERS["positions"].replace("(0, 1), ", "", 1), "{}"))
    assert result.found and result.own.name == str(maze) and not result.unlike
    assert result.outcome == result.own.outcome == "wrong" and result.maze.open < result.own.maze.open


def test_a_program_with_fixed_ends_is_offered_that_promise(maze):
    fixed = SOLVERS["positions"].replace(
        "MOVES =", "start, goal = (1, 1), (len(grid) - 2, len(grid[0]) - 2)\nMOVES ="
    )
    assert "ends" in hunt(maze, python(fixed, "{}")).unlike
    assert not hunt(maze, python(fixed, "{}"), promises=["ends", "wall", "square"], largest=1).found

"""The assignment file: its errors, the ways in which it gives a program its maze, and its proposal."""

import shlex
import sys
from pathlib import Path

import pytest
from coursework import OPEN, ROUTE, SHUT, python, write
from solvers import SOLVERS

import mazekit
from mazekit import Assignment, MazeError, check, parse
from mazekit.runner.assignment_file import text_of

PYTHON = f"{shlex.quote(sys.executable)} -S"
FULL = """
[maze]
wall = "#"
start = [1, 1]
promises = ["wall", "route"]

[program]
run = "python solve.py {}"
stdin = ["{}", "1"]
timeout = 2

[answer]
form = "directions"
after = '\\boxed{'
before = "}"
diagonal = "king"

[points]
"big*.txt" = 3
"big0.txt" = 0
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"mazes/open.txt": OPEN, "mazes/shut.txt": SHUT}))


@pytest.mark.parametrize("data", [FULL.encode(), FULL.replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_file_is_read_and_written_back(data):
    assignment = Assignment.read(write(".", {"a.toml": data}) / "a.toml")
    assert (assignment.after, assignment.limits.seconds, assignment.stdin) == ("\\boxed{", 2, ["{}", "1"])
    assert list(map(assignment.points_for, ["big1.txt", "big0.txt", "small.txt"])) == [3, 0, 1]
    assert Assignment.read(write(".", {"b.toml": text_of(assignment)}) / "b.toml") == assignment


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[answer]\nform = "positions"\nafer = "x"', "no key afer: the nearest is after"),
        ('[Answer]\nform = "positions"', r"no section Answer: the nearest is \[answer\]"),
        ('form = "positions"', r"form is in the wrong place: put it under \[answer\]"),
        ('[maze]\nrun = "x"', r"put it under \[program\]"),
        ("[answer]\nxy = true", "needs form"),
        ('[answer]\nform = "position"', "form cannot be 'position'"),
        ('[answer]\nform = "drawing"', "needs mark"),
        ('[answer]\nform = "length"\nxy = "true"', "xy must be true or false"),
        ('[answer]\nform = "length"\nafter = ""', "after must be text"),
        ('[answer]\nform = "length"\nafter = "\\boxed{"', "after has a backslash"),
        ('[program]\nstdin = "{}"', "stdin must be a list"),
        ('[program]\nmaze_file = "../maze.txt"', "maze_file must be a name inside"),
        ('[maze]\npromises = ["walls"]', "promises cannot be 'walls'"),
        ("[points]\nbig.txt = 3", "big must be a number"),
        ('[points]\n"a" = -1', "0 or more"),
        ("[answer]\nform = positions", "not valid TOML.*line 2"),
    ],
)
def test_a_bad_file_gets_an_error_that_names_the_key(text, message):
    with pytest.raises(MazeError, match=f"a.toml: .*{message}"):
        Assignment.read(write(".", {"a.toml": text}) / "a.toml")


def test_an_option_overrides_the_file():
    file = write(".", {"a.toml": '[answer]\nform = "directions"\nshortest = true'}) / "a.toml"
    assert not check(parse(OPEN), "EW" + ROUTE, assignment=file)
    assert check(parse(OPEN), "EW" + ROUTE, shortest=False, assignment=file)
    assert all(mazekit.run(parse("S.\n#E"), python("print('(0,0) (1,0) (1,1)')"), xy=True))


@pytest.mark.parametrize("name", ["maze.txt", "data/maze.txt"])
def test_each_maze_is_copied_to_a_fixed_name_and_the_users_own_file_is_kept(name):
    code = f"""
import pathlib, words
text = (pathlib.Path(__file__).resolve().parent / {name!r}).read_text()
assert text == open({name!r}).read() and open("data/other").read()
print(words.ROUTE if text == {OPEN!r} else "no path")
"""
    write(".", {"solve.py": code, "words.py": f"ROUTE = {ROUTE!r}", name: "mine", "data/other": "kept"})
    assert all(mazekit.run("mazes", assignment=Assignment(run=f"{PYTHON} solve.py", maze_file=name)))
    assert Path(name).read_text() == "mine"


def test_with_no_command_the_language_decides_and_a_guess_is_refused():
    write(".", {"mine.py": SOLVERS["positions"]})
    assert all(mazekit.run("mazes"))
    write(".", {"other.py": ""})
    with pytest.raises(MazeError, match="several files"):
        mazekit.run("mazes")


def test_a_build_leaves_the_folder_as_it_was():
    write(".", {"source": f"#!/bin/sh\necho {ROUTE}"})
    assert all(mazekit.run("mazes/open.txt", assignment=Assignment(build="cp source built", run="./built")))
    assert not Path("built").exists()


def test_each_line_is_typed_when_it_is_wanted():
    code = (
        f"import os; assert [os.read(0, 999) for _ in range(3)] == [b'a\\n', b'b\\n', b'']; print('{ROUTE}')"
    )
    assert all(mazekit.run("mazes/open.txt", python(code), typed=["a", "b"]))


@pytest.mark.slow
@pytest.mark.needs("java")
def test_two_java_scanners_each_get_their_line():
    line = "new java.util.Scanner(System.in).nextLine()"
    main = f'public static void main(String[] a) {{ {line}; System.out.println({line} + " \\u2192"); }}'
    write(".", {"A.java": f"class A {{ {main} }}"})
    assert mazekit.run("mazes/open.txt", "java A.java", typed=["{}", "second"])[0].stdout == "second →"


@pytest.mark.parametrize(
    ("code", "no_route", "outcomes"),
    [
        ("raise Exception('no solution')", "No solution", ["wrong", "passed"]),
        ("raise SystemExit('no solution')", "No solution", ["wrong", "passed"]),
        ("print({}[0] or 'no solution')", "No solution", ["crashed", "crashed"]),
        ("raise Exception('no solution')", None, ["crashed", "unreadable"]),
    ],
)
def test_an_exception_may_mean_no_route(code, no_route, outcomes):
    write(".", {"solve.py": code})
    runs = mazekit.run(
        "mazes",
        f"{PYTHON} solve.py",
        assignment=Assignment(form="positions" if no_route else None, no_route=no_route),
    )
    assert [run.outcome for run in runs] == outcomes


@pytest.mark.parametrize("name", SOLVERS)
def test_a_proposal_passes_the_solution_and_fails_a_hasty_program(run, name):
    write(
        ".", {"solve.py": SOLVERS[name], "hasty.py": SOLVERS[name].replace("MOVES = (-1, 0), ", "MOVES = ")}
    )
    write(".", {"up.txt": "5 5\n#####\n#..E#\n#.###\n#..S#\n#####\n"})
    done = run("assignment", "mazes/open.txt", "--program", f"{PYTHON} solve.py {{}}", "-o", "a.toml")
    assert done.exit_code == 0, done.stderr
    assignment = Assignment.read("a.toml")
    assert all(mazekit.run(["up.txt", "mazes"] if assignment.no_route else "up.txt", assignment="a.toml"))
    assert bool(assignment.no_route) != ("route" in assignment.promises)
    assert not any(mazekit.run("up.txt", f"{PYTHON} hasty.py {{}}", assignment=assignment))


@pytest.mark.parametrize(("place", "kept"), [("./solve", True), ("{}/solve", False)])
def test_a_proposal_never_runs_the_teachers_own_file_for_a_student(run, place, kept):
    (write(".", {"solve": f"#!/bin/sh\necho '{ROUTE}'"}) / "solve").chmod(0o700)
    run("assignment", "mazes/open.txt", "--program", shlex.quote(place.format(Path.cwd())), "-o", "a.toml")
    assert bool(Assignment.read("a.toml").run) == kept


def test_no_assignment_is_proposed_for_a_wrong_solution(run):
    done = run("assignment", "mazes", "--program", shlex.join(python("print('Path: SS')")), "-o", "a.toml")
    assert done.exit_code == 2 and "Path: SS" in done.stderr and not Path("a.toml").exists()


def test_an_end_may_count_from_the_far_corner(run):
    write(".", {"rats/a.txt": "1 0\n1 1", "rats/b.txt": "1 0 0\n1 0 1\n1 1 1"})
    write(".", {"rat.py": "import sys; n = len(sys.stdin.readlines()) - 1; print('D' * n + 'R' * n)"})
    ends = "--wall", "0", "--start", "0,0", "--goal", "-1,-1"
    run("assignment", "rats", "--program", f"{PYTHON} rat.py", *ends, "-o", "a.toml")
    assert "goal = [-1, -1]" in Path("a.toml").read_text()
    assert run("run", "rats", "--assignment", "a.toml").exit_code == 0 and all(
        mazekit.run("rats", assignment="a.toml")
    )


def test_waiting_for_enter_after_the_answer_is_no_crash():
    assert all(mazekit.run("mazes/open.txt", python(f"input(); print('{ROUTE}'); input('Bye')"), typed="{}"))

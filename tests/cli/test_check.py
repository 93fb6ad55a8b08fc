import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from coursework import OPEN, write

from mazekit import generate, solve
from mazekit.cli import cli

ROUTE = "(1,1) (1,2) (1,3) (2,3)"


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("maze.txt").write_text("#####\n#S  #\n# #E#\n#####\n")
    return lambda words, answer=None: CliRunner().invoke(cli, ["check", *words.split()], input=answer)


@pytest.mark.parametrize(
    ("options", "answer", "status", "says"),
    [
        ("", ROUTE, 0, "passed: a legal route of 3 moves"),
        ("", "SE", 1, "#*!E#"),
        ("", "Done", 2, "no route can be found"),
        ("--one-based", ROUTE, 1, "it would pass counted from 0 (drop --one-based)"),
        ("--one-based", "Move to (2,3)\nMove to (2,4)\nMove to (3,4)", 0, "3 moves"),
        ("--xy", ROUTE, 1, "(drop --xy)"),
        ("--diagonal", "E SE", 1, "cuts a corner"),
        ("--diagonal king --shortest", "E SE", 0, "a shortest route of 2 moves"),
    ],
)
def test_one_answer(check, options, answer, status, says):
    result = check(f"maze.txt - {options}", answer)
    assert result.exit_code == status and says in result.output


def test_a_missing_answer_stops_no_other(check):
    Path("right.txt").write_text(ROUTE)
    result = check("maze.txt gone.txt right.txt --json")
    assert [json.loads(line)["outcome"] for line in result.stdout.splitlines()] == ["unreadable", "passed"]
    assert check("maze.txt gone.txt").stderr.count("gone.txt") == 1 and result.exit_code == 2


def test_json_has_the_outcome(check):
    for answer, outcome, status in (ROUTE, "passed", 0), ("EE", "wrong", 1), ("", "unreadable", 2):
        result = check("maze.txt - --json", answer)
        assert (json.loads(result.stdout)["outcome"], result.exit_code) == (outcome, status)


def test_a_maze_is_replaced_only_by_force(check):
    Path("other.csv").write_text("1,1,1\nS,0,E\n1,1,1\n")
    assert check("maze.txt - -o other.csv", ROUTE).exit_code == 2 and "S,0,E" in Path("other.csv").read_text()
    assert check("maze.txt - -o other.csv --force", ROUTE).exit_code == 0
    assert check("maze.txt - -o other.csv", "EE").exit_code == 1 and "wrong" in Path("other.csv").read_text(
        "utf-8"
    )


def test_a_class(check):
    Path("mazes").mkdir()
    Path("maze.txt").rename("mazes/one.txt")
    for student, answer in {"a": ROUTE, "b": "?", "c": None}.items():
        Path("answers", student).mkdir(parents=True)
        if answer:
            Path("answers", student, "one.out").write_text(answer)
    result = check("mazes answers --json")
    marks = [
        (row["passed"], row["one.txt"].split(":")[0]) for row in map(json.loads, result.stdout.splitlines())
    ]
    assert (marks, result.exit_code) == ([(1, "ok"), (0, "unreadable"), (0, "wrong")], 1)


def test_a_maze_that_has_no_text(check):
    maze = generate(4, 4, layout="hex", seed=1)
    maze.save("hex.json")
    path = solve(maze).path.tolist()
    assert check("hex.json -", str(path)).exit_code == 0
    result = check("hex.json -", str(path[:-2]))
    assert result.exit_code == 1 and "which is not the goal" in result.stdout


def test_a_classs_table_is_replaced_only_while_nobody_has_edited_it(run):
    write(".", {"set/open.txt": OPEN, "answers/amy/open.txt": "no path"})
    words = "check", "set", "answers", "-o", "grades.csv"
    assert [run(*words).exit_code for _ in range(2)] == [1, 1]
    edited = Path("grades.csv").read_bytes().replace(b'"amy",0', b'"amy",1')
    Path("grades.csv").write_bytes(edited)
    assert run(*words).exit_code == 2 and Path("grades.csv").read_bytes() == edited

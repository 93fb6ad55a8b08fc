"""Every maze that a hunt hands out keeps its format's rules, as checked here on the bare text."""

import re

import pytest
from coursework import python, write

from mazekit import MazeError, generate, solve
from mazekit.judge import Judge
from mazekit.judge.verdict import Verdict
from mazekit.runner.exit_status import ProcessResult
from mazekit.runner.hunt.hunter import Hunter
from mazekit.runner.hunt.hunting import hunt
from mazekit.runner.process import Supervisor


def rim(rows):
    return set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows))


def textbook(text):
    size, exit, start, *rows = text.splitlines()
    (width, height), exit, start = ([*map(int, line.split())] for line in (size, exit, start))
    assert (len(rows), {len(row) for row in rows}) == (height, {width})
    assert (exit[0], start[0]) == (0, height - 1)
    assert (rows[0], rows[-1]) == tuple("x" * col + " " + "x" * (width - col - 1) for _, col in (exit, start))
    assert {row[0] + row[-1] for row in rows} == {"xx"}


def dollar(text):
    height, width, *rows = text.splitlines()
    assert (len(rows), {len(row) for row in rows}) == (int(height), {int(width)})
    assert rim(rows) == {"X"} and rows[1][1] == " " and re.sub("[X ]", "", "".join(rows)) == "$"


def mouse(text):
    top, *rows, bottom = text.splitlines()
    assert set(top + bottom) == {" ", "-"} and all(re.fullmatch(r"\|[X SF]+\|", row) for row in rows)
    assert (text.count("S"), text.count("F")) == (1, 1)


def sized(text):
    size, *rows = text.splitlines()
    assert size == f"{len(rows)} {len(rows[0])}" and len(rows) >= 3 and len(rows[0]) >= 4
    assert sorted(re.sub("[#.]", "", "".join(rows))) == ["E", "S"]


def stanford(text):
    assert set(text) <= set("@-\n") and text[0] == text.strip()[-1] == "-"


def openings(text):
    rows = text.splitlines()
    assert set(text) <= set("# \n") and set(rows[0] + rows[-1]) == {"#"}
    assert [row[0] for row in rows].count(" ") == [row[-1] for row in rows].count(" ") == 1


def letters(text):
    assert re.fullmatch(r"([01ab](;[01ab])*\r\n)+", text) and (text.count("a"), text.count("b")) == (1, 1)


def lines(text):
    rows = text.splitlines()
    assert rim(rows) <= set("+-|") and (text.count("S"), text.count("G")) == (1, 1)


MODELS = {
    textbook: "5 4\n0 3\n3 1\nxxx x\nx   x\nx xxx\nx xxx\n",
    dollar: "4\n7\nXXXXXXX\nX  X $X\nX     X\nXXXXXXX\n",
    mouse: " ---- \n|S  X|\n|XX F|\n ---- \n",
    sized: "3 5\n#####\n#S.E#\n#####\n",
    stanford: "--@@\n@---\n@@@-\n",
    openings: "#####\n    #\n### #\n#    \n#####\n",
    letters: "1;1;1;1;1\r\n1;a;0;0;1\r\n1;1;0;b;1\r\n1;1;1;1;1\r\n",
    lines: "+---+---+---+\n| S     | G |\n+---+   +   +\n|           |\n+---+---+---+\n",
}


@pytest.fixture
def handed_out(monkeypatch):
    """The text of every maze given to a program, which is not started, and always passes."""
    texts = []

    def execute_all(_, launches, limits):
        for number, launch in enumerate(list(launches)):
            texts.append(launch.stdin.read_bytes().decode())
            yield number, ProcessResult("", "", 0, 0, None, limits)

    monkeypatch.setattr(Supervisor, "execute_all", execute_all)
    monkeypatch.setattr(Hunter, "_ignores_the_maze", lambda *_: False)
    monkeypatch.setattr(Judge, "verdict", lambda *_: Verdict("passed", ""))
    return texts


@pytest.mark.slow
@pytest.mark.parametrize("check", MODELS)
def test_no_maze_breaks_its_format(check, handed_out, tmp_path):
    runs = []
    hunt(write(tmp_path, {"model": MODELS[check]}), python(""), largest=40, each=runs.append)
    for text in handed_out:
        check(text)
    mazes = [result.maze for result in runs]
    assert len(handed_out) == len(mazes) > 50 and max(maze.open for maze in mazes) > 200
    assert {solve(maze).solved for maze in mazes} == {True, False}
    assert {maze.shape[0] > maze.shape[1] for maze in mazes} == {True, False}


def test_the_outer_wall_goes_only_where_the_format_allows(handed_out, tmp_path):
    write(tmp_path, {"model": MODELS[sized]})
    hunt(tmp_path, python(""), largest=1)
    assert any("." in rim(text.splitlines()[1:]) for text in handed_out)
    handed_out.clear()
    hunt(tmp_path, python(""), largest=1, promises=["wall"])
    assert all(rim(text.splitlines()[1:]) == {"#"} for text in handed_out)


def test_a_maze_that_cannot_be_varied_is_refused():
    with pytest.raises(MazeError, match="square grids"):
        hunt(generate(3, 3, layout="hex", seed=1), python(""))

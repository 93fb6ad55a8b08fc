"""`mazekit debug`, and its page."""

import json
import sys
from pathlib import Path

import pytest
from browsing import Chromium, settle
from click.testing import CliRunner
from recursive_solvers import BUGS, PROBING, program

from mazekit.cli import cli

COMMAND = f"'{sys.executable}' solver.py"


@pytest.fixture
def debug(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(source, *words, command=COMMAND + " {}"):
        Path("solver.py").write_text(source, "utf-8")
        return CliRunner().invoke(cli, ["debug", "sample:mouse", "--program", command, *words])

    return invoke


def test_the_status_and_the_json_tell_of_a_finding(debug):
    right, wrong = (
        debug(program(PROBING), "--json"),
        debug(program(PROBING.replace(*BUGS["revisits"])), "--json"),
    )
    assert (right.exit_code, wrong.exit_code) == (0, 1)
    assert {"calls": 339, "depth": 43, "finding": None, "position": None}.items() <= json.loads(
        right.stdout
    ).items()
    assert {"finding": "revisits", "position": [2, 27]}.items() <= json.loads(wrong.stdout).items()


def test_a_pipe_gets_the_frame_of_the_fault_and_the_output_as_text(debug):
    result = debug(program(PROBING.replace(*BUGS["through-wall"])) + r"print('\x1b[2Jbell\a')")
    assert "\n|OXX XXXXX " in result.stdout and "\n|!XX XXXXX " in result.stdout
    assert "3  search(row=5, col=1)\n" in result.stdout
    assert "  bell\\x07\n" in result.stdout
    assert "through-wall: (6, 1) is a wall" in result.stdout


@pytest.mark.parametrize(
    ("name", "words"), [("input()", ["--type", "{}"]), ("'maze.txt'", ["--maze-file", "maze.txt"])]
)
def test_the_maze_is_passed_as_in_run(debug, name, words):
    result = debug(program(PROBING).replace("sys.argv[1]", name), "--json", *words, command=COMMAND)
    assert json.loads(result.stdout)["calls"] == 339


@pytest.mark.parametrize(
    ("source", "words", "cause"),
    [
        ("def broken(:", [], "SyntaxError"),
        ("print('no functions')", [], "no calls were recorded"),
        ("raise SystemExit('usage: solver FILE')", [], "the program said: usage"),
        ("", ["--position", "row col"], "--position must be Python"),
        ("", ["-o", "out.png"], ".gif or .html"),
    ],
)
def test_what_cannot_be_debugged_is_refused(debug, source, words, cause):
    result = debug(source, *words)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.slow
@pytest.mark.needs("chromium")
def test_the_page_steps_through_the_source_and_keeps_it_text(debug):
    markup = "</script><img src=x onerror=alert(1)>"
    source = program(PROBING.replace(*BUGS["result-lost"])) + f"print({markup!r})"
    assert debug(source, "-o", "page.html").exit_code == 1
    with Chromium() as chromium:
        page = chromium.page(reduced_motion="reduce")
        page.goto(Path("page.html").absolute().as_uri())
        page.wait_for_selector(".frames li")

        def after(*keys):
            for key in keys:
                page.keyboard.press(key)
            settle(page)
            top, line = page.locator(".frames li").first, page.locator(".source .current")
            return top.get_attribute("data-number"), top.text_content(), line.text_content().strip()

        assert after() == ("42", "search(row=10, col=19)returns False", "return False")
        assert after("Home", "ArrowRight") == ("1", "search(row=7, col=1)", "print(search(*start))")
        assert after("ArrowRight")[:2] == ("2", "search(row=6, col=1)")
        assert page.locator(".surface .probe").count() == 1
        assert after("o") == ("2", "search(row=6, col=1)returns False", "return False")
        assert after("o")[:2] == ("1", "search(row=7, col=1)returns False")
        assert after("f")[0] == "42"
        assert markup in page.text_content(".source") and markup in page.text_content(".inspector pre")
        assert page.locator(".inspector img").count() == 0
        assert page.faults == []

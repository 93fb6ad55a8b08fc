"""The manual's examples, run as they stand, and those of earlier releases.

Today's manual must show exactly what is printed. An earlier one pins the statuses and the values: the
wording may change, and JSON may gain keys.
"""

import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mazekit import parse, solve

ROOT = Path(__file__).parent.parent
RELEASED = sorted(ROOT.glob("tests/released/*/manual/*.md"))
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *RELEASED]
# The changelog's upgrade steps, as the user of an earlier manual would take them: old text, and new.
UPGRADES = {}


def blocks(page, language):
    text = page.read_text("utf-8")
    for old, new in UPGRADES.items() if page in RELEASED else ():
        text = text.replace(old, new)
    return re.findall(rf"^```{language}(.*?)\n(.*?)^```", text, re.M | re.S)


def has_same_values(expected, printed):
    """Whether JSON kept each key and its value, or other text kept its numbers and truth values in order."""
    if expected.startswith('{"'):
        rows = zip(expected.splitlines(), printed.splitlines(), strict=True)
        return all(json.loads(then).items() <= json.loads(now).items() for then, now in rows)
    then, now = (re.findall(r"-?\d+(?:\.\d+)?|True|False|None|inf", text) for text in (expected, printed))
    remaining = iter(now)
    return all(value in remaining for value in then)


class ValueChecker(doctest.OutputChecker):
    """Only a sentence or a description in angle brackets may be reworded. Any other result is a value."""

    def check_output(self, want, got, flags):
        is_wording = re.search(r"<[A-Z]|[a-z]+ [a-z]+ [a-z]+", want)
        return super().check_output(want, got, flags) or bool(is_wording and has_same_values(want, got))


def test_only_wording_may_change():
    assert has_same_values("rejected: step 2", "Wrong at step 2 of 3")
    assert not has_same_values("3 moves", "13 moves")
    assert has_same_values('{"moves": 3}', '{"moves": 3, "notes": []}')
    assert not has_same_values('{"status": "solved"}', '{"status": "found"}')
    assert not ValueChecker().check_output("'passed'\n", "'wrong'\n", 0)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if blocks(page, "console") or blocks(page, "python")],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for _, block in blocks(page, "python"):
        if name := re.match(r"# (\w+\.py)\n", block):  # a program that the commands below it run
            Path(name[1]).write_text(block)
    for _, block in blocks(page, "console"):
        for command, expected in re.findall(r"^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", block, re.M):
            script = command.replace("\n> ", "\n").replace(" --window", "")  # that one waits to be closed
            done = subprocess.run(["sh", "-c", script], capture_output=True, text=True, input="")
            assert done.returncode == 0, command + done.stderr
            if page in RELEASED:
                assert has_same_values(expected, done.stdout), command + done.stdout
            elif expected:
                assert done.stdout == expected
    source = "\n".join(block for _, block in blocks(page, "python"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, None, 0)
    assert doctest.DocTestRunner(ValueChecker() if page in RELEASED else None).run(examples).failed == 0


@pytest.mark.parametrize(("format", "text"), [block for page in PAGES for block in blocks(page, "maze ")])
def test_formats(format, text):
    maze = parse(text, **({"start": (0, 0), "goal": (1, 3)} if format == "movingai" else {}))
    assert (maze.source.format, solve(maze).moves) == (format, 4)


def test_the_recursive_example():
    done = subprocess.run(
        [sys.executable, ROOT / "examples/recursive_search.py"], capture_output=True, text=True
    )
    assert "|S~~~X" in done.stdout and "Hooray" in done.stdout

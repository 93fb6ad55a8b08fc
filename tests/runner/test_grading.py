import csv
import sys

import pytest
from coursework import OPEN, PROGRAMS, ROUTE, SHUT, write, zipped

from mazekit import MazeError
from mazekit.judge.convention import Convention
from mazekit.runner.exit_status import Limits
from mazekit.runner.grading import mark

PUTS = f'puts("{ROUTE}");'
SAY = f"print('{ROUTE}')"
JAVA_MAIN = f'public static void main(String... words) {{ System.out.println("{ROUTE}"); }}'
PATH = [(1, 1), (1, 2), (1, 3), (2, 3), (2, 4), (2, 5), (3, 5)]


def marked(folder, submissions, mazes=None, trusted=True, **options):
    write(folder / "mazes", mazes or {"open.txt": OPEN})
    write(folder / "class", submissions)
    reports = mark(folder / "mazes", folder / "class", folder / "marks", trusted=trusted, **options)
    return {report.student: report for report in reports}


SUBMISSIONS = {
    "python": {
        "Ann Lee.py": SAY,
        "modules/go.py": "import route; route.say()",
        "modules/route.py": f"def say(): {SAY}",
        "modules/test_go.py": "import go, pytest_missing",
        "package/maze/__init__.py": "",
        "package/maze/__main__.py": "from .route import say; say()",
        "package/maze/route.py": f"def say(): {SAY}",
        "zipped.zip": zipped({"hw 3/my solver.py": SAY, "__MACOSX/hw 3/._my solver.py": "\0"}),
        "stdin.py": f"import sys; assert sys.stdin.read() == open(sys.argv[1]).read() == {OPEN!r}; {SAY}",
        "asks.py": f"open(input('Maze file? ')); print(); {SAY}",
        "asks in French.py": f"open(input('Nom du fichier : ')); print(); {SAY}; input()",
        "waits.py": f"open(input()); {SAY}",
        "editor/main.py": "print('Hi, PyCharm')",
        "editor/work.py": SAY,
        "course site/upload.zip": zipped({"hw\\go.py": "import route", "hw\\route.py": SAY}),
        "script": f"#!/bin/sh\necho {ROUTE}",
    },
    "g++": {
        "c c.c": f"#include <stdio.h>\n#include <math.h>\nint main(int new) {{ cbrt(new); {PUTS} }}",
        "parts/src/my main.cpp": '#include "say.h"\nint main() { say(); }',
        "parts/src/say.cpp": '#include "route.cpp"\n// main() calls it\nvoid say() { route(); }',
        "parts/src/route.cpp": f"#include <cstdio>\nvoid route() {{ {PUTS} }}",
        "parts/include/say.h": "void say();",
        "parts/tests.cpp": "int main() { return 0; }",
    },
    "javac": {
        "lee_12_Way-1.java": f"\ufeffclass Cell {{}} public final class Way {{ class In {{}} {JAVA_MAIN} }}",
        "packaged/src/edu/cs/Go.java": f"package edu.cs; import edu.Box; public class Go {{ {JAVA_MAIN} }}",
        "packaged/src/edu/Box.java": "package edu; /* café */ public class Box {}".encode("latin-1"),
        "packaged/test/GoTest.java": "import org.junit.Test; public class GoTest {}",
    },
    "node": {"node/cli.js": "require('./route.js')", "node/route.js": f"console.log('{ROUTE}')"},
}


@pytest.mark.slow
@pytest.mark.needs("bwrap")
@pytest.mark.parametrize(
    "tool", [pytest.param(tool, marks=pytest.mark.needs(*{tool} - {"python"})) for tool in SUBMISSIONS]
)
def test_work_is_built_as_students_hand_it_in(tmp_path, tool):
    reports = marked(tmp_path, SUBMISSIONS[tool], trusted=False)
    assert len(reports) == len({name.split("/")[0] for name in SUBMISSIONS[tool]})
    assert {name: report.marks() for name, report in reports.items()} == {
        name: {"open.txt": "ok"} for name in reports
    }


def test_one_bad_submission_stops_no_other(tmp_path):
    submissions = {
        "essay.pdf": "%PDF",
        "endless.py": "while True: print(999 * '.')",
        "good.py": (PROGRAMS / "solver.py").read_text(),
        "hasty.py": "print('no path')",
        "torn.zip": "PK",
    }
    reports = marked(tmp_path, submissions, {"open.txt": OPEN, "shut.txt": SHUT}, limits=Limits(output=1))
    assert [run.outcome for run in reports["endless"].runs] == ["timed-out"] * 2
    with (tmp_path / "marks/marks.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    scores = {row["student"]: int(row["passed"]) for row in rows}
    assert scores == {"endless": 0, "essay": 0, "good": 2, "hasty": 1, "torn": 0}
    assert (rows[3]["open.txt"][:6], rows[3]["shut.txt"]) == ("wrong:", "ok")
    assert {page.stem for page in tmp_path.glob("marks/*.html")} == set(scores)


@pytest.mark.needs("gcc")
def test_the_compilers_errors_reach_the_page(tmp_path):
    report = marked(tmp_path, {"typo.c": "int main() { return missing<b>1; }"})["typo"]
    assert "does not compile" in report.problem and "missing" in report.problem
    assert "missing&lt;b&gt;1" in (tmp_path / "marks/typo.html").read_text("utf-8")


@pytest.mark.parametrize("xy", [False, True])
@pytest.mark.parametrize("base", [0, 1])
def test_the_convention_is_settled(tmp_path, xy, base):
    path = [(col + base, row + base) if xy else (row + base, col + base) for row, col in PATH]
    reports = marked(
        tmp_path, {"right.py": f"print({path})", "short.py": f"print({path[:-1]})", "words.py": SAY}
    )
    convention = Convention(xy, bool(base))
    settled = {name: (report.passed, report.convention) for name, report in reports.items()}
    assert settled == {"right": (1, convention), "short": (0, convention), "words": (1, None)}
    assert str(convention) in (tmp_path / "marks/right.html").read_text("utf-8")


def test_the_convention_is_settled_once_for_all_mazes(tmp_path):
    fickle = f"import sys; shift = sys.argv[1] != 'a'; print([(r + shift, c + shift) for r, c in {PATH}])"
    report = marked(tmp_path, {"fickle.py": fickle}, dict.fromkeys("abc", OPEN))["fickle"]
    assert [run.outcome for run in report.runs] == ["wrong", "passed", "passed"]


def test_no_run_sees_what_another_left(tmp_path):
    assert (
        marked(tmp_path, {"a.py": f"open('memo', 'x'); {SAY}"}, dict.fromkeys("abc", OPEN))["a"].passed == 3
    )


def test_other_commands(tmp_path):
    build = [sys.executable, "-c", "import shutil, sys; shutil.copy(sys.argv[1], 'built')", "{source}"]
    reports = marked(tmp_path, {"a b.xyz": SAY}, build=build, program=[sys.executable, "built", "{}"])
    assert reports["a b"].passed == 1


def test_students_with_one_name_keep_apart(tmp_path):
    assert set(marked(tmp_path, {"sam.py": SAY, "Sam.txt": "", "kim.py": SAY})) == {
        "sam.py",
        "Sam.txt",
        "kim",
    }


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids such names")
def test_names_and_output_stay_text(tmp_path):
    name = "=1+1<img src=x>"
    marked(tmp_path, {f"{name}.py": "print('<script>a</script>'); raise ValueError('<script>b</script>')"})
    page = (tmp_path / f"marks/{name}.html").read_text("utf-8")
    assert "<script" not in page and "<img src=x" not in page and "&lt;script&gt;a" in page
    assert f'"\'{name}"' in (tmp_path / "marks/marks.csv").read_text("utf-8")


def test_marks_are_not_written_among_the_submissions(tmp_path):
    write(tmp_path, {"maze": OPEN, "class/amy.html": "her work"})
    with pytest.raises(MazeError, match="holds the submissions"):
        mark(tmp_path / "maze", tmp_path / "class", tmp_path / "class", trusted=True)
    assert (tmp_path / "class/amy.html").read_text() == "her work"

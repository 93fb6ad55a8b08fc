"""A class as it really arrives: in archives, with Makefiles, leftovers and missing packages."""

import csv
import io
import json
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
from coursework import OPEN, ROUTE, SHUT, write, zipped

from mazekit import Assignment, MazeError, generate, mark
from mazekit.runner import submissions

SAY = f"print('{ROUTE}')"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"mazes/open.txt": OPEN}))


def graded(files, submitted="class", trusted=True, **options):
    write(".", files)
    reports = mark("mazes", submitted, "marks", trusted=trusted, **options)
    return {report.student: (report.points, report.to_review) for report in reports}


def tarred(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        archive.add(write("staging", files), "hw")
    return data.getvalue()


CANVAS = {
    "leeann_101_9001_solve.py": "import route",
    "leeann_101_9002_route-1.py": SAY,
    "kimjo_LATE_102_9003_hw.zip": zipped({"hw/solve.py": SAY}),
    "kimjo_103_text.html": "<p>Sorry</p>",
}
MOODLE = {
    "Ann Lee_11_assignsubmission_file/solve.py": "import route",
    "Ann Lee_11_assignsubmission_file/route.py": SAY,
    "Ann Lee_11_assignsubmission_onlinetext/onlinetext.html": "<p>Here</p>",
    "Jo Kim_12_assignsubmission_file_hw.zip": zipped({"solve.py": SAY}),
}


@pytest.mark.parametrize("unzipped", [False, True])
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (CANVAS, {"leeann": (1, 0), "kimjo 102": (1, 0), "kimjo 103": (None, 1)}),
        (MOODLE, {"Ann Lee": (1, 0), "Jo Kim": (1, 0)}),
        (
            {"hw_1_2_amy.py": SAY, "hw_1_2_bob.py": "print('SS')"},
            {"hw_1_2_amy": (1, 0), "hw_1_2_bob": (0, 0)},
        ),
    ],
)
def test_a_course_systems_download(files, expected, unzipped):
    write("class", files if unzipped else {})
    assert graded({"class.zip": zipped(files)}, "class" if unzipped else "class.zip") == expected


def test_archives_are_unpacked_and_stay_inside():
    files = {
        "class/report/hw.zip": zipped({"hw/solve.py": SAY}),
        "class/report/report.pdf": "%PDF",
        "class/tar.tar.gz": tarred({"renamed.py": SAY}),
        "class/stray.zip": zipped({"solve.py": SAY, "../../escaped.txt": "", "/rooted.txt": ""}),
    }
    assert graded(files, assignment=Assignment(run="python3 solve.py")) == dict.fromkeys(
        ["report", "stray", "tar"], (1, 0)
    )
    assert not Path("/rooted.txt").exists()


def test_a_large_archive_is_refused_unopened_and_stops_no_other(monkeypatch):
    monkeypatch.setattr(submissions, "MAX_MB", 1)
    opened, really_open = [], zipfile.ZipFile.open
    files = {"class.zip": zipped({"big/solve.py": " " * 2**21, "good/solve.py": SAY})}
    monkeypatch.setattr(
        zipfile.ZipFile, "open", lambda self, name: opened.append(name) or really_open(self, name)
    )
    assert graded(files, "class.zip") == {"big": (None, 1), "good": (1, 0)}
    assert [member.filename for member in opened] == ["good/solve.py"]


def test_what_is_guessed_or_missing_is_reviewed_and_what_is_wrong_is_not():
    files = {
        "class/helpers/shortest_path.py": "import grid, route",
        "class/helpers/grid.py": "",
        "class/helpers/route.py": SAY,
        "class/two/main.py": "print('SS')",
        "class/two/other.py": "print('WW')",
        "class/package.py": "import no_such_package",
        "class/chatty.py": "print('done')",
        "class/fixed.py": "open('maze.txt')",
        "class/menu.py": "int(input('1 for BFS, 2 for DFS'))",
        "class/wrong.py": "print('SS')",
        "class/crash.py": "1 / 0",
    }
    review = dict.fromkeys(["two", "package", "chatty", "fixed", "menu"], (None, 1))
    assert graded(files) == {"helpers": (1, 0), "wrong": (0, 0), "crash": (0, 0)} | review
    with Path("marks/marks.csv").open(encoding="utf-8-sig") as file:
        row = next(row for row in csv.DictReader(file) if row["student"] == "package")
    assert (row["points"], row["to review"]) == ("", "1") and "Python package no_such_package" in row[
        "open.txt"
    ]


@pytest.mark.slow
@pytest.mark.needs("make", "gcc", "javac", "bwrap")
def test_makefiles_and_leftover_classes():
    java = 'public class %s { public static void main(String[] a) { System.out.println("%s"); } }'
    files = {
        "class/made/Makefile": f"way: way.c\n\tgcc -DROUTE='\"{ROUTE}\"' way.c -o way",
        "class/made/way.c": "#include <stdio.h>\nint main() { puts(ROUTE); }",
        "class/made/way": b"\x7fELF from another machine",
        "class/tool/Makefile": "way: way.c\n\tno-such-compiler way.c",
        "class/tool/way.c": "int main() { return ROUTE; }",
        "class/java/Main.java": java % ("Main", "Hello world"),
        "class/java/Walker.java": java % ("Walker", ROUTE),
    }
    assert graded(files, trusted=False) == {"made": (1, 0), "tool": (None, 1), "java": (1, 0)}
    assert "needs the tool no-such-compiler" in Path("marks/tool.html").read_text("utf-8")


def test_points_and_a_fixed_name_reach_gradescope(run):
    assignment = '[program]\nmaze_file = "in.txt"\n[points]\n"o*" = 2.5'
    write(
        ".", {"mazes/shut.txt": SHUT, "work/solve.py": f"open('in.txt'); {SAY}", "mazes/a.toml": assignment}
    )
    run(
        "mark",
        "mazes",
        "work",
        "--gradescope",
        "out/results.json",
        "--assignment",
        "mazes/a.toml",
        "--trusted",
    )
    tests = json.loads(Path("out/results.json").read_text())["tests"]
    assert [(test["name"], test["score"], test["max_score"]) for test in tests] == [
        ("open.txt", 2.5, 2.5),
        ("shut.txt", 0, 1),
    ]


@pytest.mark.parametrize("edited", ["marks/marks.csv", "marks/amy.html"])
def test_edited_marks_are_kept_unless_forced(edited):
    assert graded({"class/amy.py": "print('SS')"}) != graded({"class/amy.py": SAY})
    text = Path(edited).read_bytes() + b"well done"
    with pytest.raises(MazeError, match="has been edited"):
        graded({edited: text, "class/amy.py": f"open({str(Path('ran').absolute())!r}, 'w')"})
    assert Path(edited).read_bytes() == text and not Path("ran").exists()
    assert graded({}, force=True) and Path(edited).read_bytes() != text


def test_a_full_disk_is_not_the_students_fault(run, monkeypatch):
    write(".", {"class/amy.py": SAY})
    usage, calls = shutil.disk_usage("."), iter(range(3))
    monkeypatch.setattr(
        shutil, "disk_usage", lambda _: usage if next(calls, None) is not None else usage._replace(free=0)
    )
    done = run("mark", "mazes", "class", "-o", "marks", "--trusted")
    assert done.exit_code == 2 and "is full" in done.stderr and not Path("marks/marks.csv").exists()


@pytest.mark.needs("bwrap")
def test_a_leaderboard_of_mice_that_cannot_see_the_maze():
    generate(4, 4, seed=1, ends="centre").save("contest.num")
    flood_fill = (Path(__file__).parents[2] / "examples/flood_fill.py").read_text()
    write(
        "mice",
        {"a_still.py": "import os; assert 'contest.num' not in os.listdir()", "b_flood.py": flood_fill},
    )
    best, last = mark("contest.num", "mice", "marks", protocol="mms")
    assert (best.student, best.passed, last.mean_score) == ("b_flood", 1, 2000) and last.runs[
        0
    ].outcome == "wrong"


def test_a_feedback_page_rings_the_fault_and_gives_the_debug_command():
    generate(40, 60, seed=1).blocks().save("mazes/open.txt")
    graded({"class/amy.py": "print('NN')", "class/bob.py": "print('no path')"})
    amy, bob = (Path(f"marks/{name}.html").read_text("utf-8") for name in ("amy", "bob"))
    assert "The fault, close up" in amy and "mazekit debug open.txt --program" in amy
    assert "the route that you missed" in bob

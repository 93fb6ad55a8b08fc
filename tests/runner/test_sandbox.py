"""The sandbox's limits, on files and a loopback server of the test's own. Each probe also runs unconfined."""

import socket
from pathlib import Path

import pytest
from coursework import OPEN, ROUTE, write

from mazekit import MazeError
from mazekit.runner import process
from mazekit.runner.grading import mark

pytestmark = pytest.mark.needs("bwrap")


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COURSE_NOTE", "private")
    files = {"mazes/a.txt": OPEN, "home/notes.txt": "private", "class/zed/notes.txt": "private"}
    return write(tmp_path, files | {"library/data.txt": "public"})


def succeeds(course, probe, **options):
    """Whether a student's program gets through this line."""
    write(course, {"class/amy.py": f"import os, socket\n{probe}\nprint('{ROUTE}')"})
    [result] = mark(course / "mazes", course / "class", **options)[0].runs
    assert result or "Error" in result.reason, result
    return bool(result)


@pytest.mark.parametrize(
    "probe",
    [
        "open(course + '/home/notes.txt').read()",
        "open(course + '/class/zed/notes.txt').read()",
        "open(course + '/mazes/a.txt').read()",
        "open(course + '/library/data.txt').read()",
        "os.environ['COURSE_NOTE']",
    ],
)
def test_nothing_of_the_teachers_can_be_seen(course, probe):
    probe = f"course = {str(course)!r}; {probe}"
    assert not succeeds(course, probe)
    assert succeeds(course, probe, trusted=True)


def test_there_is_no_network(course):
    with socket.create_server(("127.0.0.1", 0)) as server:
        probe = f"socket.create_connection({server.getsockname()}, 5)"
        assert not succeeds(course, probe)
        assert succeeds(course, probe, trusted=True)


def test_a_shared_folder_can_be_read_but_not_written(course):
    data, shared = course / "library/data.txt", [course / "library"]
    assert succeeds(course, f"assert open({str(data)!r}).read() == 'public'", shared=shared)
    assert not succeeds(course, f"open({str(data)!r}, 'w')", shared=shared)
    assert data.read_text() == "public"


@pytest.mark.parametrize("secret", ["class/zed/notes.txt", "home/notes.txt"])
def test_private_folders_stay_hidden_inside_a_shared_one(course, secret):
    assert not succeeds(course, f"open({str(course / secret)!r})", shared=[course])


def test_only_the_scratch_folder_is_writable(course):
    assert succeeds(course, "open('mine', 'w'); open('a.txt', 'w'); import tempfile; tempfile.mkstemp()")
    assert (course / "mazes/a.txt").read_text() == OPEN
    assert succeeds(
        course, "assert all(os.statvfs(at).f_flag & os.ST_RDONLY for at in ('/', '/usr/lib', '/dev'))"
    )


def test_the_scratch_folder_is_capped(course, monkeypatch):
    monkeypatch.setattr(process, "MAX_STORED_MB", 1)
    write(course, {"class/amy.py": "import time; open('big', 'w').write('x' * 3_000_000); time.sleep(9)"})
    assert "its files passed" in mark(course / "mazes", course / "class")[0].runs[0].reason


def test_a_link_in_a_submission_leads_nowhere(course):
    write(course, {"class/amy/main.py": "print(open('link').read())"})
    (course / "class/amy/link").symlink_to(course / "home/notes.txt")
    (course / "class/bob.py").symlink_to(course / "class/amy/main.py")
    amy, bob, _ = mark(course / "mazes", course / "class")
    assert "FileNotFoundError" in amy.runs[0].reason and "links and hidden files are left out" in bob.problem


@pytest.mark.needs("gcc")
def test_the_compiler_is_confined_too(course):
    write(course, {"class/amy.c": f'#include "{course}/home/notes.txt"\nint main() {{}}'})
    report = mark(course / "mazes", course / "class")[0]
    assert "No such file" in report.compiler and "private" not in report.compiler.replace(str(course), "")


def test_a_signal_is_still_a_crash(course):
    write(course, {"class/amy.py": f"print('{ROUTE}', flush=True); import os; os.abort()"})
    assert "SIGABRT" in mark(course / "mazes", course / "class")[0].runs[0].reason


@pytest.mark.parametrize("bubblewrap", [None, "#!/bin/sh\necho 'bwrap: not permitted' >&2; exit 1"])
def test_without_a_sandbox_nothing_runs(course, monkeypatch, bubblewrap):
    witness = course / "ran"
    write(course, {"class/amy.py": f"open({str(witness)!r}, 'w')"})
    monkeypatch.setenv("PATH", str(course / "tools"))
    if bubblewrap:
        Path(write(course, {"tools/bwrap": bubblewrap}), "tools/bwrap").chmod(0o700)
    with pytest.raises(MazeError, match="trusted=True"):
        mark(course / "mazes", course / "class", course / "marks")
    assert not witness.exists() and not (course / "marks").exists()
    mark(course / "mazes", course / "class", trusted=True)
    assert witness.exists()

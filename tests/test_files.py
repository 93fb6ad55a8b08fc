import os
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest
from commands import MAZEKIT, posix

from mazekit import MazeError, generate, read


def test_the_input_is_never_written_over(run):
    Path("maze.txt").write_text("S.E")
    os.link("maze.txt", "link.txt")
    for words in "solve maze.txt -o maze.txt", "show maze.txt -o link.txt", "convert maze.txt ./maze.txt":
        assert "is the input" in run(*words.split()).stderr
    assert Path("maze.txt").read_text() == "S.E"


@posix
def test_a_closed_pipe_and_a_full_disk_end_without_a_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    closed = subprocess.run([*MAZEKIT, "solve", "sample:mouse"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (closed.returncode, closed.stderr) == (141, b"")
    if Path("/dev/full").exists():
        with Path("/dev/full").open("wb") as full:
            result = subprocess.run([*MAZEKIT, "solve", "sample:mouse"], stdout=full, stderr=subprocess.PIPE)
        assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)


def shell(script, folder):
    """Run a line of shell in which `mazekit` is the command."""
    script = f'mazekit() {{ {shlex.join(MAZEKIT)} "$@"; }}; {script}'
    return subprocess.run(["sh", "-c", script], cwd=folder, capture_output=True, text=True, input="")


@pytest.mark.parametrize(
    ("words", "name", "holding"),
    [
        ("solve sample:mouse -o", "maze.txt", "S.#\n#.E\n"),
        ("show sample:mouse -o", "maze.txt", "#####\n#...#\n#####\n"),
        ("stats sample:mouse -o", "maze.csv", "2,0,1\n1,0,3\n"),
        ("convert sample:mouse", "maze.txt", "S.#\n#.E\n"),
        ("generate 3 3 -o", "maze.txt", "S.#\n#.E\n"),
    ],
)
def test_a_maze_is_replaced_only_with_force(run, words, name, holding):
    Path(name).write_text(holding)
    refused = run(*words.split(), name)
    assert (refused.exit_code, Path(name).read_text()) == (2, holding) and "--force" in refused.stderr
    assert run(*words.split(), name, "--force").exit_code == 0 and Path(name).read_text() != holding


@pytest.mark.parametrize("name", ["maze.png", "maze.svg", "maze.pdf"])
def test_a_generated_picture_is_a_maze(run, name):
    run("generate", 4, 4, "-o", name)
    before = Path(name).read_bytes()
    assert run("show", "sample:mouse", "-o", name).exit_code == 2 and Path(name).read_bytes() == before


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *(("show", f"out.{suffix}") for suffix in ("txt", "png", "svg", "pdf")),
        *[("solve", "out.txt"), ("watch", "out.gif"), ("watch", "out.html"), ("stats", "out.csv")],
    ],
)
def test_an_older_result_is_replaced(run, command, name):
    run(command, "sample:sized", "-o", name)
    before = Path(name).read_bytes()
    assert run(command, "sample:dollar", "-o", name).exit_code == 0 and Path(name).read_bytes() != before


def test_a_result_that_was_edited_is_a_maze(run):
    run("show", "sample:sized", "-o", "out.txt")
    assert np.array_equal(read("out.txt").walls, read("sample:sized").walls)
    Path("out.txt").write_text(Path("out.txt").read_text().replace(".", "#", 1))
    assert "--force" in run("show", "sample:dollar", "-o", "out.txt").stderr


def test_force_does_not_give_up_the_input(run):
    Path("maze.txt").write_text("S.E")
    assert "is the input" in run("solve", "maze.txt", "-o", "maze.txt", "--force").stderr
    with pytest.raises(MazeError, match="is the input"):
        read("maze.txt").with_walls((0, 1)).save("maze.txt")
    assert Path("maze.txt").read_text() == "S.E"


def test_a_failed_run_leaves_the_old_table(run):
    Path("old.csv").write_text("file,rows\nmaze.txt,3\n")
    for files in ["nope"], ["nope", "nor"]:
        assert run("stats", *files, "-o", "old.csv").exit_code == 2
    assert Path("old.csv").read_text() == "file,rows\nmaze.txt,3\n"


@posix
@pytest.mark.parametrize(
    "script",
    [
        "mazekit solve -o kept.txt --force < kept.txt",
        "mazekit convert sample:mouse /dev/stdout --force >> kept.txt",
        "mazekit convert sample:mouse /dev/fd/3 --force 3>> kept.txt",
        "ln -s /dev/stdout link; mazekit convert sample:mouse link --force >> kept.txt",
    ],
)
def test_a_file_behind_a_stream_is_not_replaced(tmp_path, script):
    (tmp_path / "kept.txt").write_text("S.E\n")
    assert shell(script, tmp_path).returncode == 2
    assert (tmp_path / "kept.txt").read_text() == "S.E\n"


@posix
@pytest.mark.parametrize("words", ["generate 200 200", "generate 200 200 --to png", "solve big.txt --json"])
def test_a_short_write_is_status_2(tmp_path, words):
    generate(200, 200, seed=1).save(tmp_path / "big.txt")
    # Python would cache bytecode that the limit has cut short, and every later import would fail.
    done = shell(
        f"export PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1; ulimit -f 4; mazekit {words} > out", tmp_path
    )
    assert done.returncode == 2 and "too large" in done.stderr


@posix
def test_a_private_file_stays_private(run):
    Path("out.txt").touch(0o600)
    assert run("solve", "sample:mouse", "-o", "out.txt").exit_code == 0
    assert Path("out.txt").stat().st_mode & 0o777 == 0o600


@posix
@pytest.mark.parametrize(("answer", "replaced"), [(b"y\n", True), (b"\n", False)])
def test_a_terminal_is_asked(tmp_path, answer, replaced):
    (maze := tmp_path / "maze.txt").write_text("S.#\n#.E\n")
    ours, theirs = os.openpty()
    os.write(ours, answer)
    done = subprocess.run([*MAZEKIT, "convert", "sample:mouse", maze], stdin=theirs, stderr=theirs)
    assert b"Replace it?" in os.read(ours, 4096)
    assert (done.returncode == 0, maze.read_text() != "S.#\n#.E\n") == (replaced, replaced)

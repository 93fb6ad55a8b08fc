"""Each dependency, used once through the real command. CI runs this with the lowest versions too."""

import base64
import json
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import zstandard
from browsing import studio
from commands import MAZEKIT

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mazekit(*words):
    done = subprocess.run([*MAZEKIT, *map(str, words)], capture_output=True, text=True, input="")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def moves(*words):
    return json.loads(mazekit("solve", "--json", *words))["moves"]


@pytest.mark.parametrize(("name", "options"), [("maze.png", []), ("maze.pdf", ["--page", 1])])
def test_a_drawing_is_read_back(name, options):
    mazekit("generate", 6, 8, "--seed", 1, "--ends", "openings", "-o", "maze.json")
    mazekit("generate", 6, 8, "--seed", 1, "-o", name)
    assert moves(name, "--rooms", *options) == moves("maze.json")


def test_a_book_in_a_script_that_is_shaped():
    printed = mazekit("book", "-o", "book.pdf", "--cover", "cover.pdf", "--title", "متاهة", "--theme", "all")
    assert "20 mazes on 26 pages" in printed and Path("cover.pdf").read_bytes().startswith(b"%PDF")


def test_a_data_set_made_by_workers():
    mazekit("generate", 4, 4, "--count", 2000, "--seed", 1, "--workers", 2, "-o", "mazes.npz")
    mazekit("generate", 4, 4, "--seed", 1, "-o", "first.json")
    assert moves("mazes.npz", "--page", 1) == moves("first.json")


def test_a_workbook():
    workbook = openpyxl.Workbook()
    for row in "#####", "#S..#", "###E#", "#####":
        workbook.active.append(list(row))
    workbook.save("maze.xlsx")
    assert moves("maze.xlsx") == 3


def test_a_ros_map():
    Path("map.pgm").write_text("P2 3 2 255\n254 0 254\n254 254 254\n")
    Path("map.yaml").write_text(
        "image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.2\n"
    )
    assert moves("map.yaml", "--start", "0,0", "--goal", "0,2") == 4


def test_a_compressed_tiled_map():
    layer = base64.b64encode(zstandard.compress(np.array([0, 1, 0, 0, 0, 0], "<u4").tobytes())).decode()
    Path("map.tmx").write_text(
        '<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">'
        '<layer name="walls" width="3" height="2">'
        f'<data encoding="base64" compression="zstd">{layer}</data></layer></map>'
    )
    assert moves("map.tmx", "--start", "0,0", "--goal", "0,2") == 4


def test_a_phone_photo():
    pytest.importorskip("pi_heif")
    mazekit("show", next(Path(__file__).parent.rglob("*.heic")), "-o", "seen.png")
    assert Path("seen.png").read_bytes().startswith(b"\x89PNG")


def test_a_film_and_a_page():
    for name, signature in ("search.gif", b"GIF"), ("search.html", b"<!doctype"):
        mazekit("watch", "sample:sized", "-o", name)
        assert Path(name).read_bytes().lower().startswith(signature.lower())


def test_a_program_is_run_and_judged():
    Path("maze.txt").write_text("#####\n#S.E#\n#####\n")
    Path("solver.py").write_text("print('EE')")
    result = mazekit("run", "maze.txt", "--json", "--program", shlex.join([sys.executable, "solver.py"]))
    assert json.loads(result)["outcome"] == "passed"


def test_the_studio_does_a_job():
    status, body, _ = studio().request(f"/?token={studio().token}")
    assert status == 200 and b"mazekit studio" in body
    assert "cause" not in studio().ask("make", recipe={"rows": 3, "cols": 3, "seed": "1", "layout": "square"})

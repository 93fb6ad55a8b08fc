"""Fuzz each parser that mazekit has: fuzz.py TARGET [SECONDS] [SEED]. Only MazeError may escape, and quickly.

The targets are listed in `targets`. An input that brings out a new message is kept, and damaged further.
"""

import base64
import io
import json
import random
import re
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
import zlib
from functools import partial
from pathlib import Path

from PIL import Image

import mazekit
from mazekit import Assignment, MazeError, check, generate, parse, solve
from mazekit.formats import catalogue, opening, writing
from mazekit.formats.movingai import read_scenarios
from mazekit.formats.reading import read_bytes, read_costs
from mazekit.runner import submissions
from mazekit.runner.debug.record import read_trace_lines
from mazekit.runner.mms.race import Race

SLOW = 2  # seconds of processor time for one small input
OFFICE = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)
ODS_CELL = '<table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="{}"/>'
XLSX_ROW = '<row r="{0}"><c r="A{0}"><v>1</v></c><c r="B{0}" t="inlineStr"><is><t>{1}</t></is></c></row>'
SHEETS = [
    f'<office:document-content {OFFICE}><office:body><office:spreadsheet><table:table table:name="A">'
    + "".join(f"<table:table-row>{ODS_CELL.format(value)}</table:table-row>" for value in (1, 0))
    + "</table:table></office:spreadsheet></office:body></office:document-content>",
    f"<worksheet><sheetData>{XLSX_ROW.format(1, 'S')}{XLSX_ROW.format(2, 'E')}</sheetData>"
    '<mergeCells><mergeCell ref="A1:A2"/></mergeCells></worksheet>',
]
ROUTES = [
    "Path: EES",
    "(0, 0) -> (0, 1)\nno path",
    '{"path": [[0, 0]]}',
    "S**\n..E",
    "go east\nr0c1",
    "Path: 3",
    "Path: F R 2F L",
    "Path: $(0,0) \\to (0,1)$",
]
MMS = b"moveForward 2\nturnRight45\nmoveForwardHalf 3\nwallFrontLeft 2\ngetStat score\nackReset\nturnLeft"
FIGURES = ["1;2,5\n3;inf", "[[1, 2], [3, 4]]", "version 1\n0 a.map 3 2 0 0 2 1 2.41", "0 a.map 0 0 2 1 2.41"]


PROGRAM = "maze = [[1, 0],  # 1 = wall\n [1, 0]]\nstart = (0, 1); end_x = 1\ndef f():\n  maze[0][0] = 2"
TRACE = b"enter 0 0\nenter 0 1\nleave 0 1\nhello\nleave 0 0"
ASSIGNMENT = b"""[maze]\nwall = "#"\nstart = [0, 1]\npromises = ["wall"]
[program]\nrun = "a {}"\nstdin = ["1"]
timeout = 2.5\n[answer]\nform = "drawing"\nmark = "*"\nafter = "Path:"\nxy = true\n[points]\n"a*" = 3"""
HANDED_IN = b"ann_LATE_1_2_a-1.py\nbo_3_4_text.html\nCy D_5_assignsubmission_file/x/Main.java\n__MACOSX/._a"
ROS = "image: map.png\nmode: scale\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.2"
ODD = [
    b"0",
    b"-1",
    b"1e30",
    b"9" * 12,
    b"0.5",
    b"null",
    b"[]",
    b"{}",
    b'""',
    b"nan",
    b"\n",
    b"\xc3\xa9",
]


def maze_seeds():
    """The manual's examples, each written format, and what neither has."""
    manual = (Path(__file__).parent.parent / "docs/formats.md").read_text("utf-8")
    texts = [block.partition("\n")[2] for block in manual.split("```")[1::2]]
    texts += [
        json.dumps({"start": {"x": 0, "y": 0}, "cells": [{"x": 0, "y": 0, "walls": [1, 1, 1, 1]}]}),
        json.dumps({"rows": 2, "cols": 2, "tiles": [{"wall": bit} for bit in (0, 1, 0, 0)], "end": [1, 1]}),
        ",0,1,2\n0,1,0,1\n1,1,0,1\n2,1,0,1",
        "Level 1\n=====\n3 3\n0 1\n2 1\n[x][ ][x]\n[x][ ][x]\n[x][ ][x]\n\nstart_x = 1; 0 = wall",
        PROGRAM,
    ]
    rooms = generate(2, 3, seed=1, braid=1)
    with warnings.catch_warnings(action="ignore"):
        written = [writing.encode(rooms, name) for name in catalogue.WRITABLE if name != "png"]
    return [text.encode() for text in texts] + written + [bytes(256)]


def map_seeds():
    """Tiled maps of each kind, a ROS map, and our own .json."""
    tiles = base64.b64encode(zlib.compress(bytes([1, 0, 0, 0, 2, 0, 0, 0] * 2))).decode()
    layer = {"width": 2, "height": 2, "encoding": "base64", "compression": "zlib", "data": tiles}
    chunks = {"name": "walls", "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [0, 2]}]}
    shapes = [
        {"name": "start", "x": 1, "y": 1},
        {"x": 8, "y": 0, "width": 8, "height": 8, "rotation": 30, "ellipse": True},
        {"x": 0, "y": 8, "polygon": [{"x": 0, "y": 0}, {"x": 8, "y": 0}, {"x": 4, "y": 8}]},
    ]
    group = {"offsetx": 1, "layers": [{"name": "collision", "objects": shapes}]}
    solid = {"firstgid": 1, "tiles": [{"id": 1, "properties": [{"name": "collides", "value": True}]}]}
    level = {"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "tilesets": [solid]}
    hexagons = {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "even", "hexsidelength": 4}
    documents = [
        level | {"layers": [layer]},
        level | {"layers": [layer, group], "orientation": "isometric"},
        level | {"layers": [chunks], "infinite": True},
        level | {"layers": [layer, group]} | hexagons,
    ]
    ours = generate(2, 2, seed=1, layout="hex", floors=2), mazekit.Maze([[[0, 1]]], resolution=0.5)
    texts = [*map(json.dumps, documents), ROS, (opening.SAMPLES / "level.tmx").read_text()]
    return [text.encode() for text in texts] + [writing.encode(maze, "json") for maze in ours]


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_workbook(sheet):
    """An archive round a sheet's XML, since a mutated archive would only fail its checksum."""
    schemas = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<m/>"}
    parts["content.xml"] = sheet
    if b"office" not in sheet:
        link = f'<Relationships><Relationship Id="a" Type="{schemas}/{{}}" Target="{{}}"/></Relationships>'
        sheets = '<sheets><sheet name="A" r:id="a"/></sheets>'
        parts = {
            "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/a.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{schemas}">{sheets}</workbook>',
            "xl/worksheets/a.xml": sheet,
        }
    return zipped(parts)


def targets(folder):
    """For each target, the calls that take one input, and the inputs to begin from."""
    rooms = generate(2, 3, seed=1, braid=1)
    mazes = rooms, rooms.blocks(), parse("S..\n..E")
    Image.new("LA", (3, 2)).save(image := io.BytesIO(), "png")
    mazekit.pack(2, 2, 2, seed=1).save(Path(folder, "pack.npz"))
    with zipfile.ZipFile(Path(folder, "pack.npz")) as archive:
        columns = {name: archive.read(name) for name in archive.namelist()}

    def saved(data):
        (path := Path(folder, "input")).write_bytes(data)
        return path

    def read(data, **options):
        solve(read_bytes(data, beside={"map.png": image.getvalue()}, max_cells=10**5, **options))

    def read_data_set(data):
        read(zipped(dict(zip(columns, data.split(b"@@@@"), strict=False))), page=1)

    def judge(data, **keys):
        maze = mazes[len(data) % 3]
        check(maze, data.decode(errors="replace"), assignment=Assignment(**keys)).trace(maze)

    def race(data):
        run = Race(generate(4, 4, seed=1, braid=1))
        for line in data.split(b"\n"):
            run.reply(line)
        run.verdict().scene(run.maze)
        run.trace()

    def sort_out(data):
        names = filter(None, data.decode(errors="replace").replace("\0", "").split("\n"))
        with submissions.students(saved(zipped(dict.fromkeys(names, "")))) as students:
            list(students)

    ends = {"start": (0, 0), "goal": (1, 1), "page": 1}
    readers = [read, partial(read, wall="#1"), partial(read, **ends), partial(read, entrance="west")]
    forms = [{"form": form, "after": "Path:"} for form in ("positions", "directions", "turns", "length")]
    forms += [{}, {"form": "positions", "no_route": "no path"}, {"form": "drawing", "mark": "*"}]
    answers = [text.encode() for text in ROUTES]
    return {
        "mazes": (readers, maze_seeds()),
        "maps": ([read, partial(read, **ends), partial(read, wall="walls,2")], map_seeds()),
        "workbooks": ([lambda data: read(as_workbook(data))], [sheet.encode() for sheet in SHEETS]),
        "datasets": ([read_data_set], [b"@@@@".join(columns.values())]),
        "figures": (
            [lambda data: read_costs(saved(data)), lambda data: read_scenarios(saved(data), mazes[2])],
            [text.encode() for text in FIGURES],
        ),
        "answers": ([partial(judge, **keys) for keys in forms], answers * 4 + maze_seeds()),
        "assignments": ([lambda data: Assignment.read(saved(data))], [ASSIGNMENT]),
        "submissions": ([sort_out], [HANDED_IN]),
        "traces": ([lambda data: read_trace_lines(data.decode(errors="replace").splitlines())], [TRACE]),
        "mms": ([race], [MMS]),
    }


def damaged(data, inputs, dice):
    """An input with a few stretches dropped, repeated, or replaced by odd values or parts of other inputs."""
    for _ in range(dice.randint(1, 3)):
        tokens = re.findall(rb"\w+|\W", data) if dice.random() < 0.5 else [bytes([byte]) for byte in data]
        first = dice.randrange(len(tokens) + 1)
        last = first + dice.choice([0, 1, 1, 1, 2, 9, 40])
        other = dice.choice(inputs)
        part = other[dice.randrange(len(other) + 1) :][: dice.choice([1, 1, 5, 30])]
        new = dice.choice(
            [b"", part, part, dice.choice(ODD), b"".join(tokens[first:last]) * dice.choice([2, 30])]
        )
        data = b"".join([*tokens[:first], new, *tokens[last:]])[:20_000]
    return data


def fuzz(calls, seeds, seed):
    """Run damaged inputs without end, and yield each one with its fault, or with None."""
    dice, inputs, messages = random.Random(seed), list(seeds), set()
    while True:
        data = damaged(dice.choice(dice.choice([seeds, inputs])), inputs, dice)
        began, fault = time.process_time(), None
        for call in calls:
            try:
                call(data)
            except MazeError as error:
                if (message := re.sub(r"[\d\W]+|'.*'", "", error.cause)[:30]) not in messages:
                    messages.add(message)
                    inputs.append(data)
            except Exception as error:
                fault = error
        yield data, fault or (TimeoutError("slow") if time.process_time() - began > SLOW else None)


def main(target, seconds="60", seed="0"):
    end, tried, faults = time.monotonic() + float(seconds), 0, {}
    with tempfile.TemporaryDirectory() as scratch:
        for data, fault in fuzz(*targets(scratch)[target], seed):
            tried += 1
            if fault:
                faults.setdefault(str(traceback.extract_tb(fault.__traceback__)[-1:]), (fault, data))
            if time.monotonic() > end:
                break
    for place, (fault, data) in faults.items():
        print(f"{fault!r} in {place}, from {data!r}")
    print(f"{target}: {tried:,} inputs, {len(faults)} kinds of fault")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

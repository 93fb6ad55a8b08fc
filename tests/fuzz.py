"""Fuzz the parsers with atheris: fuzz.py TARGET [libFuzzer options]. Only MazeError may escape.

The targets are mazes, workbooks, figures (costs and scenarios), routes and mms.
"""

import base64
import io
import json
import sys
import tempfile
import warnings
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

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
ROUTES = ["Path: EES", "(0, 0) -> (0, 1)\nno path", '{"path": [[0, 0]]}', "S**\n..E", "go east\nr0c1"]
MMS = b"moveForward 2\nturnRight45\nmoveForwardHalf 3\nwallFrontLeft 2\ngetStat score\nackReset\nturnLeft"
FIGURES = ["1;2,5\n3;inf", "[[1, 2], [3, 4]]", "version 1\n0 a.map 3 2 0 0 2 1 2.41", "0 a.map 0 0 2 1 2.41"]


def maze_seeds():
    """The manual's examples, each written format, and what neither has."""
    from PIL import Image

    from mazekit import generate
    from mazekit.formats import catalogue, writing

    manual = (Path(__file__).parent.parent / "docs/formats.md").read_text("utf-8")
    texts = [block.partition("\n")[2] for block in manual.split("```")[1::2]]
    tiles = base64.b64encode(zlib.compress(bytes([1, 0, 0, 0, 2, 0, 0, 0] * 2))).decode()
    layer = {"width": 2, "height": 2, "encoding": "base64", "compression": "zlib", "data": tiles}
    texts += [
        json.dumps(
            {
                "tilewidth": 8,
                "tileheight": 8,
                "layers": [layer, {"objects": [{"name": "end", "x": 1, "y": 1}]}],
            }
        ),
        json.dumps({"start": {"x": 0, "y": 0}, "cells": [{"x": 0, "y": 0, "walls": [1, 1, 1, 1]}]}),
        json.dumps({"rows": 2, "cols": 2, "tiles": [{"wall": bit} for bit in (0, 1, 0, 0)], "end": [1, 1]}),
        "image: map.png\nmode: scale\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\nfree_thresh: 0.2",
        ",0,1,2\n0,1,0,1\n1,1,0,1\n2,1,0,1",
        "Level 1\n=====\n3 3\n0 1\n2 1\n[x][ ][x]\n[x][ ][x]\n[x][ ][x]\n\nstart_x = 1; 0 is wall",
    ]
    rooms = generate(2, 3, seed=1, braid=1)
    with warnings.catch_warnings(action="ignore"):
        written = [writing.encode(rooms, name) for name in catalogue.WRITABLE if name != "png"]
    Image.new("LA", (3, 2)).save(image := io.BytesIO(), "png")
    return [text.encode() for text in texts] + written + [bytes(256)], {"map.png": image.getvalue()}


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
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def targets(folder):
    """For each target, what runs one input, and the inputs to begin from."""
    from mazekit import MazeError, check, generate, parse, solve
    from mazekit.formats.movingai import read_scenarios
    from mazekit.formats.reading import read_bytes, read_costs
    from mazekit.runner.mms.race import Race

    seeds, beside = maze_seeds()
    rooms = generate(2, 3, seed=1, braid=1)
    mazes = rooms, rooms.blocks(), parse("S..\n..E")

    def read_maze(data):
        for options in {}, {"wall": "#1"}, {"start": (0, 0), "goal": (1, 1), "page": 1}:
            with suppress(MazeError):
                solve(read_bytes(data, beside=beside, max_cells=10**6, **options))

    def read_figures(data):
        (path := Path(folder, "figures")).write_bytes(data)
        with suppress(MazeError):
            read_costs(path)
        with suppress(MazeError):
            read_scenarios(path, mazes[2])

    def read_route(data):
        maze = mazes[len(data) % 3]
        with suppress(MazeError):
            check(maze, data.decode(errors="replace"), True, not maze.thin and len(data) % 2 == 1).trace(maze)

    def race(data):
        run = Race(generate(4, 4, seed=1, braid=1))
        for line in data.split(b"\n"):
            run.reply(line)
        run.verdict().scene(run.maze)
        run.trace()

    return {
        "mms": (race, [MMS]),
        "mazes": (read_maze, seeds),
        "workbooks": (lambda data: read_maze(as_workbook(data)), [sheet.encode() for sheet in SHEETS]),
        "figures": (read_figures, [text.encode() for text in FIGURES]),
        "routes": (read_route, seeds + [text.encode() for text in ROUTES]),
    }


def main():
    import pkgutil

    import atheris

    # The readers are loaded on first use, which would be too late to instrument them.
    with atheris.instrument_imports(include=["mazekit.formats", "mazekit.marking"]):
        from mazekit import formats, marking

        for package in formats, marking:
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                __import__(module.name)
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as corpus:
        run, seeds = targets(scratch)[sys.argv[1]]
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, "-timeout=5", *sys.argv[2:]], run)
        atheris.Fuzz()


if __name__ == "__main__":
    main()

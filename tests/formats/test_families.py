"""Drawings, JSON, workbooks and Tiled maps, each written from a generated maze."""

import io
import json
import zipfile

import numpy as np
import pytest

from mazekit import Maze, MazeError, generate, parse, read, solve
from mazekit.formats.reading import read_bytes
from mazekit.model.cells import require_ends

ROOMS = generate(5, 7, "wilson", seed=4, braid=0.3).with_ends((0, 1), (4, 6))
BLOCKS = ROOMS.blocks()
ENDS = {"start": ROOMS.start, "goal": ROOMS.goals}
BLOCK_ENDS = {"start": BLOCKS.start, "goal": BLOCKS.goals}


def sides(row, col):
    """Whether a room has its north, east, south and west wall."""
    steps = (-1, 0), (0, 1), (1, 0), (0, -1)
    return [bool(ROOMS.walls[2 * row + 1 + down, 2 * col + 1 + right]) for down, right in steps]


def each_room(spell):
    return [[spell(row, col) for col in range(7)] for row in range(5)]


def underscores(wide, post=" ", high=1):
    lines = [post + ("_" * wide + post) * 7]
    for row in each_room(sides):
        for floor in " " * (high - 1) + "_":
            cells = ((floor if south else " ") * wide + ("|" if east else " ") for _, east, south, _ in row)
            lines.append("|" + "".join(cells))
    return "\n".join(lines)


@pytest.mark.parametrize("style", [(1,), (2,), (3, "_"), (2, "."), (3, " ", 2)])
def test_underscores(style):
    maze = parse("A maze\n" + underscores(*style), **ENDS)
    assert (maze, maze.source.format) == (ROOMS, "underscores")


def test_ends_among_underscores():
    assert require_ends(parse(" _   _\n|_  | |\n|  _  |\n|_|_| |")) == ((0, 1), ((2, 2),))
    assert require_ends(parse(" __ __\n|S |E_|\n|_____|")) == ((0, 0), ((0, 1),))


def test_a_drawing_without_posts():
    maze = parse("2 3\n - - -\n|S . .|\n - -\n|F . .|\n - - -")
    assert maze == parse("+-+-+-+\n|S    |\n+-+-+ +\n|F    |\n+-+-+-+")


def named(names, wall=True):
    return lambda row, col: {
        name: side == wall for name, side in zip(names.split(), sides(row, col), strict=True)
    }


PLACES = {"start": {"row": 0, "col": 1}, "goal": {"row": 4, "col": 6}}
JSON_ROOMS = {
    "compass": {"maze": each_room(named("north east south west")), **PLACES},
    "letters, true for a way": {"cells": each_room(named("N E S W", wall=False)), **PLACES},
    "hasTopWall": {"grid": each_room(named("hasTopWall hasRightWall hasBottomWall hasLeftWall")), **PLACES},
    "under a key": {
        "m": each_room(lambda *at: {"seen": 0, "walls": named("up right down left")(*at)}),
        **PLACES,
    },
    "lists": {"grid": each_room(sides), "start": [0, 1], "end": [4, 6]},
    "lists in another order": {
        "grid": each_room(lambda *at: [int(sides(*at)[i]) for i in (0, 2, 3, 1)]),
        **PLACES,
    },
    "floats": {"grid": each_room(lambda *at: list(map(float, sides(*at)))), **PLACES},
    "flat, with places": {
        "cells": [{"x": c, "y": r, **named("N E S W")(r, c)} for c in range(7) for r in range(5)],
        "start": {"x": 1, "y": 0},
        "exit": {"x": 6, "y": 4},
    },
    "flat, with a size": {"width": 7, "height": 5, "cells": sum(each_room(sides), []), **PLACES},  # noqa: RUF017
    "ends in the rooms": each_room(
        lambda *at: named("N E S W")(*at) | {"isStart": at == (0, 1), "isEnd": at == (4, 6)}
    ),
}


@pytest.mark.parametrize("style", JSON_ROOMS)
def test_json_rooms(style):
    maze = parse(json.dumps(JSON_ROOMS[style]))
    assert (maze, maze.source.format) == (ROOMS, "rooms")


BITS = BLOCKS.walls.astype(int).tolist()
TEXT = ["".join(" #"[bit] for bit in row) for row in BITS]
PAIRS = {"start": [1, 3], "end": [9, 13]}


def cells(wall, floor):
    rows = [[wall if bit else floor for bit in row] for row in BITS]
    rows[1][3], rows[9][13] = "S", "E"
    return rows


JSON_GRIDS = {
    "numbers, beside a longer route": {"grid": BITS, "path": [[n, n] for n in range(99)], **PAIRS},
    "x first": {"layout": BITS, "startPosition": [3, 1], "goal_pos": [13, 9]},
    "halves of the ends": {"map": BITS, "startRow": 1, "startCol": 3, "endRow": 9, "endCol": 13},
    "ends as text": {"level": {"rows": TEXT}, "start": "(1, 3)", "finish": "9,13"},
    "ends as other numbers": {"grid": BITS, "start": [1.0, 3.0], "end": {"row": "9", "col": "13"}},
    "one string": {"maze": "\n".join(TEXT), **PAIRS},
    "rows in objects": {"maze": [{"id": 1, "cells": list(row)} for row in TEXT], **PAIRS},
    "flat": {"rows": 11, "cols": 15, "data": BLOCKS.walls.reshape(-1).tolist(), **PAIRS},
    "objects with a type": {
        "cells": [
            [
                {"type": "wall" if cell == 1 else "path", "isStart": cell == "S", "isEnd": cell == "E"}
                for cell in row
            ]
            for row in cells(1, 0)
        ]
    },
    "objects": {"tiles": [[{"walkable": not bit} for bit in row] for row in BITS], **PAIRS},
    "items that are no ends": {"maze": [BITS[0], [1, 2, *BITS[1][2:-2], 2, 1], *BITS[2:]], **PAIRS},
}


@pytest.mark.parametrize("style", JSON_GRIDS)
def test_json_grids(style):
    text = json.dumps(JSON_GRIDS[style], indent=1)
    assert parse(text) == parse(f"Here it is:\n```json\n{text}\n```\n") == BLOCKS


@pytest.mark.parametrize(
    ("document", "says"),
    [
        ('{"maze": [[1, 0],\n[0, 1}', "line 2, column 6: the JSON is damaged"),
        ('{"name": "no maze"}', "no list of rows"),
        (json.dumps({"h": BITS, "v": BITS[1:]}), "horizontal and vertical walls apart"),
        (json.dumps({"grid": BITS, "start": 18, "end": 148}), "its goal in some other way"),
        (json.dumps([[{"N": 1, "E": 1, "S": 1, "W": 1}, {"N": 0, "E": 1, "S": 1, "W": 0}]]), "disagree"),
        (json.dumps(list(zip(*each_room(named("N E S W")), strict=True))), "listed row by row"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(7),
)
def test_json_that_is_refused(document, says):
    with pytest.raises(MazeError, match=says):
        solve(parse(document))


def xlsx(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows, extra=""):
    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        return f'<table:table-cell office:value-type="{kind}"><text:p>{value}</text:p></table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Maze">{body}{extra}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def dressed(rows):
    """A grid away from the corner, under a title, and with a key beside it."""
    key = [[None, rows[0][0], "a wall"], [None, "S", "where to begin"]] + [[]] * 9
    return [["My maze"], [], *([None, None, *row, *beside] for row, beside in zip(rows, key, strict=True))]


def indexed(rows):
    return [[None, *range(15)], *([number, *row] for number, row in enumerate(rows))]


@pytest.mark.parametrize("save", [lambda rows: xlsx(Maze=rows), ods], ids=["xlsx", "ods"])
@pytest.mark.parametrize("arrange", [list, dressed, indexed])
@pytest.mark.parametrize("legend", [(1, 0), ("X", None), ("wall", "path")], ids=str)
def test_workbooks(save, arrange, legend):
    maze = read_bytes(save(arrange(cells(*legend))))
    assert (maze, maze.source.format) == (BLOCKS, "workbook")


def test_a_sheet_is_chosen_by_page():
    data = xlsx(Notes=[["read me first"]], Easy=[["S", 0], [1, "E"]], Hard=cells(1, 0))
    with pytest.raises(MazeError, match="page=1 for 'Easy', or give page=2 for 'Hard'"):
        read_bytes(data)
    assert read_bytes(data, page=2) == BLOCKS


def test_a_merged_stretch_of_wall():
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(xlsx(Maze=[["My maze"], *cells("X", None)])))
    for stretch in "A1:O1", "A2:O2", "A4:A8":
        book["Maze"].merge_cells(stretch)
    book.save(file := io.BytesIO())
    bottom = (
        '<table:table-row><table:table-cell table:number-columns-spanned="15" office:value-type="string">'
        "<text:p>X</text:p></table:table-cell></table:table-row>"
    )
    assert read_bytes(file.getvalue()) == read_bytes(ods(cells("X", None)[:-1], bottom)) == BLOCKS


def test_a_workbook_is_measured_before_it_is_loaded(monkeypatch):
    import openpyxl

    monkeypatch.setattr("mazekit.formats.workbooks.CalamineWorkbook", None)
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(far := io.BytesIO())
    repeated = (
        '<table:table-row table:number-rows-repeated="900000"><table:table-cell office:value-type="float" '
        'office:value="1" table:number-columns-repeated="9000"/></table:table-row>'
    )
    for data in far.getvalue(), ods([[1]], repeated):
        with pytest.raises(MazeError, match="limit for a workbook"):
            read_bytes(data)
    monkeypatch.setattr("mazekit.formats.workbooks.MAX_UNPACKED_BYTES", 100)
    with pytest.raises(MazeError, match="unpacks to more"):
        read_bytes(ods([[1]]))


def test_workbooks_that_are_refused():
    np.savez(archive := io.BytesIO(), walls=BITS)
    cases = {xlsx(): "colours are not read", xlsx()[:900]: "damaged", archive.getvalue(): "no data set"}
    for data, says in cases.items():
        with pytest.raises(MazeError, match=says):
            read_bytes(data)


def test_a_data_set_that_claims_more_mazes_than_can_be_counted():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in "walls.npy", "starts.npy":
            with archive.open(name, "w") as member:
                header = {"descr": "|u1", "fortran_order": False, "shape": (10**30, 2)}
                np.lib.format.write_array_header_1_0(member, header)
    with pytest.raises(MazeError, match="damaged"):
        read_bytes(file.getvalue())


def test_our_own_json_holds_what_no_other_format_does(tmp_path):
    for maze in generate(3, 4, seed=1, layout="hex"), Maze([[0, 0]], (0, 0), (0, 1), costs=[[2, 3.5]]):
        with pytest.raises(MazeError, match=r"would drop .*: save it as \.json"):
            maze.save(tmp_path / "maze.txt")
        maze.save(tmp_path / "maze.json")
        again = read(tmp_path / "maze.json")
        assert (again, again.source.format, again.files) == (maze, "json", (tmp_path / "maze.json",))
        (tmp_path / "maze.json").unlink()


def test_a_listing_of_nothing_but_comments_is_refused():
    with pytest.raises(MazeError, match="it has no lines of"):
        parse('cell,E,W,N,S\n# "(1, 1)",1,0,0,0')


def test_a_legend_in_a_workbook_is_followed():
    data = xlsx(Maze=[["0 = wall"], [], ["S", 1, 0], [0, 1, "E"], [0, 0, 0]])
    assert read_bytes(data) == parse("S.#\n#.E\n###")


def test_a_note_in_a_workbook_adds_no_floor():
    rows = [["S", None, "X"], ["X", None, "X"], ["X", None, "E"]]
    assert read_bytes(xlsx(Maze=[*rows, ["made for lab four"]])).shape == (3, 3)
    with pytest.raises(MazeError, match="seems to be a note"):
        read_bytes(xlsx(Maze=[[*rows[0], "walls are here"], *rows[1:]]))

"""Rows of results: as lines of JSON, as columns of text, or as a file for a spreadsheet."""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mazekit._util.files import StrPath, write_result
from mazekit._util.text import printable
from mazekit.errors import MazeError

Row = dict[str, Any]

FORMULA_SIGNS = ("=", "+", "-", "@")  # a spreadsheet runs a cell that begins with one


def json_line(row: Row) -> str:
    """One JSON object. A value may be an array of positions.

    >>> json_line({"moves": 1, "path": np.array([[0, 0], [0, 1]])})
    '{"moves": 1, "path": [[0, 0], [0, 1]]}'
    """
    return "{" + ", ".join(f"{_json(key)}: {_json(value)}" for key, value in row.items()) + "}"


def _json(value: Any) -> str:
    import json  # most commands never need it

    if not isinstance(value, np.ndarray):
        return json.dumps(value)
    # One formatting call is several times faster than a list for each of a million positions.
    position = "[" + ", ".join(["%r"] * value.shape[1]) + "]"
    return "[" + ", ".join([position] * len(value)) % tuple(value.reshape(-1).tolist()) + "]"


def columns(rows: Sequence[Row]) -> list[str]:
    """A heading and a line a row. None is cut to fit, since a name or a reason must be read whole.

    >>> columns([{"student": "A", "dead_ends": 12}, {"student": "B", "dead_ends": None}])
    ['student  dead ends', 'A               12', 'B                -']
    """
    padded = []
    for key in rows[0] if rows else ():
        heading = key.replace("_", " ") if key.isidentifier() else key
        cells = [_shown(heading), *(_shown(row[key]) for row in rows)]
        width = max(map(len, cells))
        justify = str.rjust if any(type(row[key]) in (int, float) for row in rows) else str.ljust
        padded.append([justify(cell, width) for cell in cells])
    return ["  ".join(line).rstrip() for line in zip(*padded, strict=True)]


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else printable(value).replace("\n", " ")


def write_csv(rows: Sequence[Row], path: StrPath, inputs: Iterable[Path] = ()) -> None:
    """A table for a spreadsheet, which needs the byte-order mark to know UTF-8, and must see no formula."""
    if Path(path).suffix.lower() != ".csv":
        raise MazeError(f"cannot write {path}: end its name in .csv")
    if not rows:
        raise MazeError(f"there is no row to write, so {path} is left as it was")
    write_result(path, _csv([rows[0], *(row.values() for row in rows)]), *inputs)


def has_heading(path: StrPath, heading: Iterable[str]) -> bool:
    """Whether a file begins with this heading row, exactly as `write_csv` writes it."""
    expected = _csv([heading])
    with Path(path).open("rb") as file:
        return file.read(len(expected)) == expected


def _csv(rows: Iterable[Iterable[Any]]) -> bytes:
    import csv

    text = io.StringIO()
    # Quotes keep a spreadsheet that splits at semicolons from finding a formula inside a cell.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return "'" + text if text.lstrip().startswith(FORMULA_SIGNS) else text

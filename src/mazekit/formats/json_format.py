"""mazekit's own .json, which holds any maze whole. docs/making.md lists its keys."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.schema import from_document, to_document
from mazekit.layouts.grid import MAX_CELLS

if TYPE_CHECKING:
    from mazekit.model.maze import Maze

MAX_BYTES = 100_000_000  # about four million rooms; parsing takes some fifteen times the file's size


def read(file: BinaryIO, max_cells: int = MAX_CELLS) -> Maze:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise MazeError(f"it is too large: the limit for .json is {MAX_BYTES:,} bytes")
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        cause = f"the JSON is damaged or cut short ({error.msg.lower()}): mend it, or save the maze again"
        raise MazeError(cause, line=error.lineno, column=error.colno) from None
    except (ValueError, RecursionError):
        raise MazeError("this is not JSON that a maze could be in: save the maze again") from None
    return from_document(document, max_cells)


def write(maze: Maze) -> bytes:
    """A key to a line, with the short ones first."""
    lines = [f' "{key}": {_text(key, value)}' for key, value in to_document(maze).items()]
    data = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    if len(data) > MAX_BYTES:
        raise MazeError(f"the maze is too large for .json, whose limit is {MAX_BYTES:,} bytes: keep its seed")
    return data


def _text(key: str, value: Any) -> str:
    if key == "walls":
        rows = np.where(value, np.uint8(ord("#")), np.uint8(ord(".")))
        return "[\n" + ",\n".join(f'  "{row.tobytes().decode()}"' for row in rows) + "\n ]"
    if not isinstance(value, np.ndarray):
        return json.dumps(value)
    if key == "costs":
        text = json.dumps(value.tolist(), separators=(",", ":"))
        return re.sub(r"\.0\b", "", text).replace("Infinity", "null")  # JSON has no inf
    # Filling in a template spares making a list for each of millions of positions.
    item = json.dumps(np.zeros(value.shape[1:], int).tolist(), separators=(",", ":")).replace("0", "%d")
    return f"[{','.join([item] * len(value))}]" % tuple(value.reshape(-1).tolist())

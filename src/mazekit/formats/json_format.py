"""mazekit's own .json, which holds any maze whole. docs/making.md lists its keys."""

from __future__ import annotations

import json
import math
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.schema import from_document, to_document

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze

MAX_BYTES = 100_000_000  # about four million rooms; parsing may take fifteen times the file's size
PASSAGES = b'\n "passages": '
WITHOUT_PUNCTUATION = bytes.maketrans(b"[],", b"   ")


def read(data: bytes, max_cells: int) -> Maze:
    head, key, rest = data.partition(PASSAGES)
    line = rest.partition(b"\n")[0].rstrip(b",\r")
    passages = _plain_passages(line)
    document = json.loads(data if passages is None else head + key + b"[]" + rest[len(line) :])
    if passages is not None and isinstance(document, dict) and document.get("passages") == []:
        document["passages"] = passages
    return from_document(document, max_cells)


def _plain_passages(line: bytes) -> NDArray[np.int64] | None:
    """The passages, if they are spelled just as `write` spells them. That spares making millions of lists."""
    punctuation = line.translate(None, b"0123456789")
    for axes, item in (2, b"[[,],[,]],"), (3, b"[[,,],[,,]],"):
        count = len(punctuation) // len(item)
        if count and punctuation == b"[" + (item * count)[:-1] + b"]":
            numbers = np.fromstring(line.translate(WITHOUT_PUNCTUATION).strip(), np.int64, sep=" ")
            return numbers.reshape(count, 2, axes) if len(numbers) == count * 2 * axes else None
    return None


def write(maze: Maze) -> bytes:
    """A key to a line, with the short ones first."""
    if maze.thin:
        check_passages(maze.shape, int(np.count_nonzero(maze.grid == 0)) - maze.open)
    else:
        _check_bytes(math.prod(maze.shape))
    lines = [f' "{key}": {_text(key, value)}' for key, value in to_document(maze).items()]
    data = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    _check_bytes(len(data))
    return data


def check_passages(shape: tuple[int, ...], passages: int) -> None:
    """Refuse a maze of this shape whose passages alone would not fit, before memory is spent on it."""
    # An index has one digit, and one more for each power of ten that it reaches.
    digits = sum(1 + sum(1 - 10**power / side for power in range(1, len(str(side)))) for side in shape)
    _check_bytes(passages * (2 * (digits + len(shape) + 2) + 2))  # with the commas and brackets


def _check_bytes(size: float) -> None:
    if size > MAX_BYTES:
        raise MazeError(f"the maze is too large for .json, whose limit is {MAX_BYTES:,} bytes: keep its seed")


def _text(key: str, value: Any) -> str:
    if key == "walls":  # a string for each row, on a line of its own
        rows = np.ascontiguousarray(np.where(value, b"#", b".")).view(f"S{value.shape[-1]}")[..., 0]
        return json.dumps(rows.tolist(), indent=1, default=bytes.decode).replace("\n", "\n ")
    if not isinstance(value, np.ndarray):
        return json.dumps(value)
    if key == "costs":
        text = json.dumps(value.tolist(), separators=(",", ":"))
        return text.replace(".0,", ",").replace(".0]", "]").replace("Infinity", "null")  # JSON has no inf
    # Filling in a template spares making a list for each of millions of positions.
    item = json.dumps(np.zeros(value.shape[1:], int).tolist(), separators=(",", ":")).replace("0", "%d")
    return f"[{','.join([item] * len(value))}]" % tuple(value.reshape(-1).tolist())

"""Opening a path, standard input or a sample, and decoding its text."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from mazekit._util.files import StrPath

MAX_BYTES = 1_000_000_000  # of text, and of anything from a pipe
HEAD = 4096  # bytes, in which a binary format shows itself
SAMPLES = Path(__file__).parent.parent / "samples"


@contextmanager
def opened(source: StrPath) -> Iterator[tuple[BinaryIO, Path | None]]:
    """A seekable file, and its path. An error while it is open is given its name."""
    name = os.fspath(source)
    if "\n" in name:
        raise MazeError("that is the text of a maze, not the name of a file: use mazekit.parse")
    try:
        if name == "-":
            yield _buffered(sys.stdin.buffer), None
            return
        path = _sample(name.removeprefix("sample:")) if name.startswith("sample:") else Path(name)
        if path.is_dir():
            raise MazeError("it is a folder: name a file in it, or all of them with FOLDER/*")
        with path.open("rb") as file:
            yield file if file.seekable() else _buffered(file), path.absolute()
    except MazeError as error:
        error.file = "standard input" if name == "-" else name
        raise
    except OSError as error:
        raise MazeError(f"{name}: {error.strerror or error}: check the name, or try sample:mouse") from error


def text_of(file: BinaryIO) -> str:
    """A file's text, which must be UTF-8."""
    if b"\0" in file.read(HEAD):
        raise MazeError(
            "it is binary data or UTF-16: save text as UTF-8, a workbook as .xlsx, a picture as PNG or JPEG"
        )
    _check_bytes(size := file.seek(0, os.SEEK_END))
    file.seek(0)
    try:
        return file.read(size).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise MazeError("it is not UTF-8 text: save it as UTF-8", line=line) from None


@contextmanager
def reporting_damage(problem: str, fix: str = "save it again") -> Iterator[None]:
    """Blame the file for any error, as the libraries that unpack and parse files have none in common."""
    try:
        yield
    except (MazeError, MemoryError):
        raise
    except Exception as error:
        cause = f"missing: {error.args[0]}" if isinstance(error, KeyError) else error
        raise MazeError(f"{problem} ({cause}): {fix}") from error


def _buffered(stream: BinaryIO) -> BinaryIO:
    buffer = io.BytesIO()
    while chunk := stream.read(1 << 20):
        buffer.write(chunk)
        _check_bytes(buffer.tell())
    buffer.seek(0)
    return buffer


def _check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise MazeError(
            f"it is past the limit of {MAX_BYTES:,} bytes: save a large maze as a PNG or .npy file"
        )


def _sample(name: str) -> Path:
    samples = {path.stem: path for path in SAMPLES.iterdir() if path.suffix != ".png"}
    if name not in samples:
        raise MazeError(f"there is no such sample: choose from {', '.join(sorted(samples))}")
    return samples[name]

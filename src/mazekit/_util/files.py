"""Output files: written whole or not at all, and never over the input."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mazekit.errors import MazeError

StrPath = str | os.PathLike[str]

# These name a stream that is open already. Replacing the file behind one would erase what it holds.
OPEN_STREAM = r"/dev/(std(in|out|err)|fd/\d+)|/proc/\w+/fd/\d+"
STANDARD_STREAMS = {0: "the input", 1: "standard output", 2: "standard error"}


@contextmanager
def writing(path: StrPath, *inputs: Path) -> Iterator[BinaryIO]:
    """Open a draft that becomes `path` when the block ends well. `inputs` are the files to spare."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        check_target(path, *inputs)
        try:
            with draft.open("xb") as file:
                if target.exists():  # before the first byte, so that a private file stays private
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                yield file
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise MazeError(f"cannot write {path}: {error.strerror or error}; choose another place") from error


def write_result(path: StrPath, data: bytes, *inputs: Path) -> None:
    """Write a drawing, an animation or a table: something that can be made again from its maze."""
    from mazekit._util.checksum import with_checksum

    with writing(path, *inputs) as file:
        file.write(with_checksum(data, Path(path).suffix))


def check_target(path: StrPath, *inputs: Path) -> None:
    """Refuse to write where no file may be replaced, whatever it holds."""
    target = Path(path)
    if re.fullmatch(OPEN_STREAM, target.absolute().as_posix()):
        raise MazeError(f"{path} is a stream: give the name of a file")
    if not target.exists():
        return
    if not target.is_file():
        raise MazeError(f"{path} is a folder or a device: give the name of a file")
    if any(source.exists() and target.samefile(source) for source in inputs):
        raise MazeError(f"{path} is the input, and would be lost: choose another name")
    for descriptor, role in STANDARD_STREAMS.items():
        with suppress(OSError):  # a closed stream is no file
            if os.path.samestat(os.fstat(descriptor), target.stat()):
                raise MazeError(f"{path} is {role}, and would be lost: choose another name")
    if not os.access(target, os.W_OK):
        raise MazeError(f"{path} is read-only: choose another name")

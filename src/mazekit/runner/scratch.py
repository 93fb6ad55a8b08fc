"""The temporary folders in which programs run."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from errno import EDQUOT, ENOSPC
from pathlib import Path, PurePosixPath

from mazekit.errors import MazeError
from mazekit.runner.exit_status import MEGABYTE

BLOCK = 4096  # bytes that even an empty file takes
MIN_FREE_MB = 16  # a compiler that runs out of room deletes its files, so zero is seldom seen


class DiskFull(MazeError):
    """There is no room to run programs, which is no fault of theirs."""

    def __init__(self) -> None:
        super().__init__(
            f"the disk that holds {tempfile.gettempdir()} is full, so no result can be trusted: "
            "make room on it, or set TMPDIR to a folder on another disk"
        )


def check_disk() -> None:
    if shutil.disk_usage(tempfile.gettempdir()).free < MIN_FREE_MB * MEGABYTE:
        raise DiskFull


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    check_disk()
    try:
        with tempfile.TemporaryDirectory(prefix="mazekit-", dir=parent, ignore_cleanup_errors=True) as name:
            yield Path(name)
    except OSError as error:
        if error.errno in (ENOSPC, EDQUOT):
            raise DiskFull from error
        raise


def mirror(folder: Path, copy: Path, without: Path, copied: Collection[Path]) -> None:
    """Make a folder of links to what another holds, so that one file can differ and the user's is safe.

    The `copied` files are real, as a script may look for its maze beside its own true path.
    """
    copy.mkdir()
    first, *rest = without.parts
    for entry in folder.iterdir() if folder.is_dir() else ():
        if entry.name != first and entry in copied:
            shutil.copy(entry, copy)
        elif entry.name != first:
            (copy / entry.name).symlink_to(entry)
    if rest:
        mirror(folder / first, copy / first, Path(*rest), copied)


def plain_files(folder: Path) -> list[PurePosixPath]:
    """The files in a folder, however deep, without the links, pipes and devices."""
    paths = [Path(parent, name) for parent, _, names in os.walk(folder) for name in names]
    plain = [path for path in paths if path.is_file() and not path.is_symlink()]
    return sorted(PurePosixPath(path.relative_to(folder).as_posix()) for path in plain)


def folder_size(folder: Path) -> int:
    """The bytes in a folder's files, each at least a block. It follows no link."""
    size = 0
    pending = [os.fspath(folder)]
    while pending:
        with suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                size += max(entry.stat(follow_symlinks=False).st_size, BLOCK)
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
    return size

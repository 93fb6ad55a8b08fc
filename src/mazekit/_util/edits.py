"""Telling whether somebody has edited a table of grades, by checksums in a hidden file beside it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from zlib import crc32

from mazekit._util.files import writing

RECORD = ".mazekit-checksums"


def record_checksums(paths: Iterable[Path]) -> None:
    """Remember these files as they are now."""
    for folder, files in groupby(sorted(paths, key=lambda path: path.parent), lambda path: path.parent):
        checksums = _recorded(folder) | {path.name: crc32(path.read_bytes()) for path in files}
        with writing(folder / RECORD) as file:
            file.write(json.dumps(checksums, indent=0).encode())


def match_record(paths: Iterable[Path]) -> Iterator[bool | None]:
    """Whether each file is as it was when its checksum was recorded, or None if that never was."""
    recorded = cache(_recorded)
    for path in paths:
        checksum = recorded(path.parent).get(path.name)
        yield None if checksum is None else checksum == crc32(path.read_bytes())


def _recorded(folder: Path) -> dict[str, int]:
    with suppress(OSError, ValueError, TypeError):  # with no record, nothing counts as ours
        return dict(json.loads((folder / RECORD).read_bytes()))
    return {}

"""What students hand in: whose it is, and copies of it. This is outside the sandbox, so follows no link."""

from __future__ import annotations

import io
import re
import shutil
import tarfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from mazekit.errors import MazeError
from mazekit.runner.cases import listing
from mazekit.runner.exit_status import MEGABYTE
from mazekit.runner.languages import LANGUAGES
from mazekit.runner.scratch import BLOCK, plain_files

MAX_MB = 100  # megabytes of one submission, which is copied for every run
MAX_NESTING = 2  # archives within one another: an upload, and the student's own inside it
ARCHIVES = ".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz"
CLUTTER = {"__MACOSX", "__pycache__", "venv", "CMakeFiles", "Thumbs.db", "desktop.ini"}
CANVAS = re.compile(r"(.+?)(?:_late)?_(\d+)_(?:(?P<upload>\d+)_(.+)|(?:text|link)\.html)", re.I)
MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_[a-z]+_?(.*)")


class File(NamedTuple):
    """A file that has not been unpacked, so that its size can be checked first."""

    parts: tuple[str, ...]
    size: int
    open: Callable[[], Any]


@contextmanager
def students(submitted: Path, others: Iterable[Path] = ()) -> Iterator[dict[str, list[File]]]:
    """Each student's files, from a folder or a course system's zip. The `others` are nobody's."""
    if submitted.is_dir():
        skipped = {path.resolve() for path in others}
        paths = [path for path in listing(submitted) if path.resolve() not in skipped]
        yield _by_student(
            submitted, {path.name: files_of(path) for path in paths if path.name not in CLUTTER}
        )
        return
    try:
        archive = zipfile.ZipFile(submitted)
    except (OSError, zipfile.BadZipFile):
        raise MazeError(
            f"{submitted} is no folder and no zip: give one that holds a file or a folder for each student"
        ) from None
    with archive:
        files, entries = _without_clutter(_zipped(archive)), defaultdict(list)
        for file in files if any(MOODLE.fullmatch(file.parts[0]) for file in files) else _unwrapped(files):
            entries[file.parts[0]].append(file)
        yield _by_student(submitted, entries)


def files_of(path: Path) -> list[File]:
    """A file, or all the files in a folder, each with a path that begins with this name."""
    inside = [] if path.is_symlink() else [PurePosixPath()] if path.is_file() else plain_files(path)
    return [
        File(
            (path.name or "work", *each.parts),
            (path / each).stat().st_size,
            partial((path / each).open, "rb"),
        )
        for each in inside
        if not any(map(_is_clutter, each.parts))
    ]


def unpack(files: list[File], folder: Path) -> None:
    """Write one student's work into a folder."""
    for _ in range(MAX_NESTING):
        files = _unwrapped(_checked(files))
        archives = [file for file in files if file.parts[-1].lower().endswith(ARCHIVES)]
        if any(PurePosixPath(file.parts[-1]).suffix.lower() in LANGUAGES for file in files):
            break  # an archive beside the source is an older copy of it
        inner = _checked(member for archive in archives for member in _members(archive))
        files = [*(file for file in files if file not in archives), *_unwrapped(_without_clutter(inner))]
    if not files:
        raise MazeError("it has no files: links and hidden files are left out")
    for file in _unwrapped(_checked(files)):
        target = folder.joinpath(*file.parts)
        with file.open() as source:
            _write(source, target)


def duplicate(folder: Path, copy: Path) -> None:
    """Copy what a build left into another folder."""
    for path in plain_files(folder):
        with (folder / path).open("rb") as source:
            _write(source, copy / path)


def _write(source: IO[bytes], target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        shutil.copyfileobj(source, file)
    target.chmod(0o700)  # uploads lose the right to be run


def _by_student(submitted: Path, entries: dict[str, list[File]]) -> dict[str, list[File]]:
    """Group the top entries by student. Two students with one name are told apart by their numbers."""
    if not entries:
        raise MazeError(f"{submitted} is empty: put a file or a folder in it for each student")
    # Canvas gives each upload its own number, so files such as hw_1_2_amy and hw_1_2_bob are not its own.
    uploads = Counter(match.group(1, 2, 3) for match in map(CANVAS.fullmatch, entries) if match)
    work: dict[tuple[str, str], list[File]] = defaultdict(list)
    for entry, files in entries.items():
        name, full_name, original = _plain_name(entry, files), entry, entry
        if match := MOODLE.fullmatch(entry):
            name, full_name, original = match[1], f"{match[1]} {match[2]}", match[3]
        elif (match := CANVAS.fullmatch(entry)) and uploads[match.group(1, 2, 3)] == 1:
            name, full_name, original = (
                match[1],
                f"{match[1]} {match[2]}",
                _before_resubmission(match[4] or entry),
            )
        top = () if _is_clutter(original) or not original else (original,)
        work[name, full_name] += [
            each._replace(parts=parts) for each in files if (parts := top + each.parts[1:])
        ]
    uses = Counter(each for names in work for each in set(map(str.casefold, names)))
    return {
        name if uses[name.casefold()] == 1 else full: files for (name, full), files in sorted(work.items())
    }


def _plain_name(entry: str, files: list[File]) -> str:
    """A folder's name, or a file's without its suffix."""
    if len(files) != 1 or len(files[0].parts) > 1:
        return entry
    return PurePosixPath(entry).stem.removesuffix(".tar")


def _before_resubmission(name: str) -> str:
    """Canvas turns the second upload of maze.py into maze-1.py, which no other file could import."""
    path = PurePosixPath(name)
    stem, _, number = path.stem.rpartition("-")
    return stem + path.suffix if stem and number.isdecimal() and path.suffix in LANGUAGES else name


def _members(archive: File) -> Iterator[File]:
    with archive.open() as file:
        data = io.BytesIO(file.read())
    if archive.parts[-1].lower().endswith(".zip"):
        yield from _zipped(zipfile.ZipFile(data))
        return
    tar = tarfile.open(fileobj=data)  # noqa: SIM115 (it is in memory, and is read later)
    for member in tar:
        # Every member counts towards the limit, which so bounds the time too.
        yield File(
            _parts(member.name if member.isfile() else "."), member.size, partial(tar.extractfile, member)
        )


def _zipped(archive: zipfile.ZipFile) -> list[File]:
    members = (member for member in archive.infolist() if not member.is_dir())
    return [File(_parts(each.filename), each.file_size, partial(archive.open, each)) for each in members]


def _parts(name: str) -> tuple[str, ...]:
    """A member's path, made relative. PowerShell writes backslashes."""
    return tuple(
        part for part in name.replace("\\", "/").replace(":", "_").split("/") if part not in ("", ".")
    )


def _checked(files: Iterable[File]) -> list[File]:
    checked, size = [], 0
    for file in files:
        size += max(file.size, BLOCK)
        if size > MAX_MB * MEGABYTE:
            raise MazeError(f"it is larger than {MAX_MB} MB: hand in the source alone")
        checked.append(file)
    return checked


def _unwrapped(files: list[File]) -> list[File]:
    """Archives wrap the work in folders that hold nothing else. A Python package is not one of those."""
    while len({file.parts[0] for file in files}) == 1 and all(len(file.parts) > 1 for file in files):
        if any(file.parts[1] in ("__init__.py", "__main__.py") for file in files):
            break
        files = [file._replace(parts=file.parts[1:]) for file in files]
    return files


def _without_clutter(files: Iterable[File]) -> list[File]:
    return [file for file in files if file.parts and not any(map(_is_clutter, file.parts))]


def _is_clutter(name: str) -> bool:
    """Hidden files count, and so does "..", which would lead out of the folder."""
    return name.startswith(".") or name in CLUTTER

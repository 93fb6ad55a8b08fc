"""What the tests of running programs share."""

import io
import sys
import zipfile
from pathlib import Path

import psutil

PROGRAMS = Path(__file__).parent / "programs"
OPEN = "5 7\n#######\n#S..#.#\n#.#...#\n#...#E#\n#######\n"
SHUT = "3 5\n#####\n#S#E#\n#####\n"
ROUTE = "EESEES"  # through OPEN


def python(code, *arguments):
    """A command that starts quickly."""
    return [sys.executable, "-S", "-c", code, *arguments]


def write(folder, files):
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return Path(folder)


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True

"""The one table of formats."""

from importlib import import_module
from typing import Any, NamedTuple


class Format(NamedTuple):
    """The names of a format's functions, which are loaded only when a file needs them.

    A text format's signature takes lines, and its reader a `Lines`; a binary one's take the first bytes, and
    the file. Text that shows no signature goes through the passes of `formats.text`.
    """

    read: str = "text.reader.read"
    signature: str | None = None
    write: str | None = None
    suffix: str = ".txt"
    binary: bool = False
    thin: bool = False
    ends: bool = True  # whether a file can say where they are
    holds: str = "a start and goals that are apart"  # told when a maze does not fit


def load(name: str) -> Any:
    module, function = name.rsplit(".", 1)
    return getattr(import_module(f"mazekit.formats.{module}"), function)


FORMATS = {
    "grid": Format(write="text_writers.write_grid"),
    "sized": Format(write="text_writers.write_sized", suffix=".maze"),
    "mouse": Format(write="text_writers.write_mouse", holds="an unbroken outer wall"),
    "textbook": Format(write="text_writers.write_textbook", holds="one goal"),
    "dollar": Format(write="text_writers.write_dollar", holds="a start at (1, 1), and a goal"),
    "table": Format(write="text_writers.write_table", suffix=".csv"),
    "pacman": Format(),
    "cs106b": Format(),
    "so_long": Format(),
    "dante": Format(),
    "lines": Format(write="lines.write", thin=True),
    "underscores": Format(),
    "hex42": Format("hex42.read", "is_hex42", "hex42.write", thin=True, holds="no mask, and one goal"),
    "pyamaze": Format("listings.read_pyamaze", "is_pyamaze"),
    "num": Format(
        "listings.read_num",
        "is_num",
        "listings.write_num",
        ".num",
        thin=True,
        ends=False,
        holds="six rooms, and no mask",
    ),
    "movingai": Format("movingai.read", "is_movingai", "movingai.write", ".map", ends=False),
    "ros": Format("ros.read", "is_ros"),
    "maz": Format("listings.read_maz", "is_maz", binary=True),
    "npy": Format("arrays.read", "is_npy", "arrays.write", ".npy", binary=True),
    "json": Format("json_import.read", "is_json", "json_format.write", ".json", binary=True),
    "rooms": Format("json_import.read", binary=True),
    "dataset": Format("datasets.read", "is_dataset", binary=True),
    "workbook": Format("workbooks.read", "is_archive", binary=True),
    "tiled": Format("tiled.read", "is_tmx", binary=True),
    "picture": Format("picture.read", "picture_kind", binary=True),
    "png": Format("picture.read", None, "picture.write", ".png", binary=True),
}
WRITABLE = [name for name, format in FORMATS.items() if format.write]

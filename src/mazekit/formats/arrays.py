"""NumPy's .npy files, which mean what tables do."""

from __future__ import annotations

import io
import sys
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.grid import interpret
from mazekit.formats.legend.stated import Stated
from mazekit.formats.opening import reporting_damage
from mazekit.formats.symbols import SymbolGrid, Words
from mazekit.formats.text_writers import spell, unmistakable
from mazekit.layouts.grid import check_size
from mazekit.model.maze import Maze

if TYPE_CHECKING:
    from numpy.typing import NDArray


def load(file: BinaryIO) -> NDArray[Any]:
    """A .npy file's table. Its size is checked before it is loaded, and nothing is ever unpickled."""
    npy = np.lib.format
    with reporting_damage("the .npy file is damaged"):
        read_header = (
            npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        )
        shape, _, dtype = read_header(file)
        if len(shape) != 2 or min(shape) < 1 or not (dtype.kind in "biuf" or dtype.str[1:] in ("S1", "U1")):
            volume = ", or save a volume as .json with Maze(array).save" * (len(shape) == 3)
            raise MazeError(f"it holds {dtype} of shape {shape}: save a 2-D array of numbers{volume}")
        check_size(*shape)
        file.seek(0)
        return npy.read_array(file, allow_pickle=False)


def read(file: BinaryIO, request: Request) -> Draft:
    draft = interpret(_grid(load(file)), request, Stated())
    draft.format = "npy"
    return draft


def _grid(array: NDArray[Any]) -> SymbolGrid:
    if array.dtype.kind == "S":  # a byte is its own code point, as in Latin-1, and an empty cell is 0
        return SymbolGrid(np.maximum(array.view(np.uint8), ord(" "), order="C"), "npy", as_saved=True)
    if array.dtype.kind == "U":
        codes = np.ascontiguousarray(array, "U1").view(np.uint32)
        if codes.max() > sys.maxunicode:
            raise MazeError("the .npy file is damaged (it holds no text): save it again")
        return SymbolGrid(np.maximum(codes, ord(" ")), "npy")
    with np.errstate(invalid="ignore"):
        digits = array.astype(np.uint8, order="C")
    if digits.max() <= 9 and (array.itemsize == 1 or (digits == array).all()):
        digits += ord("0")
        return SymbolGrid(digits, "npy", as_saved=array.itemsize == 1)
    values, words = np.unique(array), Words()
    symbols = np.array([ord(words[str(value)]) for value in values], np.uint32)
    return SymbolGrid(symbols[np.searchsorted(values, array)], "npy", names=words.names)


def write(maze: Maze) -> bytes:
    legend = unmistakable(maze, "\0\1\2\3")
    np.save(file := io.BytesIO(), spell(maze, legend).view("S1" if legend.isalpha() else np.uint8))
    return file.getvalue()

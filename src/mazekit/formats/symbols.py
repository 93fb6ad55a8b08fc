"""A rectangle of symbols whose meaning is not yet known, and where each stands in its file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from mazekit.errors import MazeError, NoMaze, Suggestion

if TYPE_CHECKING:
    from numpy.typing import NDArray


STAND_INS = range(0xF0000, 0xFFFFE)  # a private plane of Unicode
LISTED = 9  # symbols or places, as many as a message names
MEANINGS = {"true": "1", "false": "0", "wall": "#", "start": "S", "end": "E", "goal": "E", "exit": "E"}


class SymbolGrid(NamedTuple):
    symbols: NDArray[Any]  # a code point for each cell
    format: str
    lines: Sequence[int] = ()  # of each row, from 1
    columns: Sequence[int] = ()  # of each cell, if they are characters
    names: Mapping[str, str] = {}  # the word that a symbol stands in for
    as_saved: bool = False  # whether it is laid out just as `Maze.save` does, so its symbols mean the same
    notes: tuple[str, ...] = ()  # what was left out or added to make the rectangle
    padded: Sequence[int] = ()  # the rows whose last cell is not in the file

    def name(self, symbol: str) -> str:
        return self.names.get(symbol, symbol)

    def part(self, rows: slice, cols: slice) -> SymbolGrid:
        return self._replace(
            symbols=self.symbols[rows, cols], lines=self.lines[rows], columns=self.columns[cols]
        )

    def refuse(self, cells: NDArray[Any], cause: str, *suggestions: Suggestion) -> None:
        """If there are any such cells, name the first one's symbol and place, and then the cause."""
        if not cells.any():
            return
        row, col = divmod(int(cells.argmax()), cells.shape[1])
        line, column = self.lines[row] if self.lines else None, self.columns[col] if self.columns else None
        name = self.name(chr(self.symbols[row, col]))[:20]
        what = repr(name) if column else f"{name!r} at {(row, col)}"
        raise MazeError(f"{what} {cause}", *suggestions, line=line, column=column if line else None)

    def __str__(self) -> str:
        return "\n".join("".join(map(chr, row)) for row in self.symbols.tolist())


class Words(dict[str, str]):
    """The one symbol for each text that a cell may hold. A longer word or number gets a stand-in.

    >>> words = Words()
    >>> words["'#'"], words["1.0"], words[""], words["-1"] == words["-1.0"]
    ('#', '1', ' ', True)
    """

    def __init__(self) -> None:
        self.names: dict[str, str] = {}

    def __missing__(self, text: str) -> str:
        word = self.plain(text)
        if len(word) < 2:
            symbol = word or " "
        elif word != text:
            symbol = self[word]
        elif len(self.names) < len(STAND_INS):
            symbol = chr(STAND_INS[len(self.names)])
            self.names[symbol] = word
        else:
            raise NoMaze("nearly all its cells differ, so it seems to be a table of figures, and no maze")
        self[text] = symbol
        return symbol

    @staticmethod
    def bare(text: str) -> str:
        """A cell without its spacing, quotes and brackets."""
        text = text.strip()
        return text.strip(" \"'[]{}()") if len(text) > 1 else text

    @classmethod
    def plain(cls, text: str) -> str:
        """The one spelling of a cell: 1.0 is 1, and a word has no case."""
        word = cls.bare(text)
        if len(word) < 2:
            return word
        number = as_number(word)
        if number is not None and number.is_integer() and not (word[0] == "0" and word[1].isdigit()):
            return str(int(number))
        return MEANINGS.get(word.lower(), word.lower())


def as_number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None

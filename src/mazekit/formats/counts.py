"""Where each symbol of a grid occurs, and how often."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import Suggestion
from mazekit.formats.symbols import LISTED

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.positions import Position

SAMPLE, COMMON = 1000, 12  # cells that show which symbols are common, and how many of those there may be


class SymbolCounts(Counter[str]):
    """How many cells hold each symbol, in upper case, and where they are.

    >>> counts = SymbolCounts(np.array([list(b"xxX"), list(b"S x")]))
    >>> counts["X"], counts.name("X"), counts.places("S")
    (4, 'x', [(1, 0)])
    """

    def __init__(self, symbols: NDArray[Any], names: Mapping[str, str] = {}) -> None:
        self.symbols, self.names = symbols, names
        # Comparing is far faster than sorting, so only the cells that hold no common symbol are sorted.
        sample = Counter(symbols.flat[:: symbols.size // SAMPLE | 1].tolist()).most_common(COMMON)
        common = {code: symbols == code for code, _ in sample}
        found = Counter({code: int(np.count_nonzero(cells)) for code, cells in common.items()})
        self._common, self._rare_cells = set(common), np.flatnonzero(~reduce(np.logical_or, common.values()))
        rare, counts = np.unique(symbols.flat[self._rare_cells], return_counts=True)
        found.update(dict(zip(rare.tolist(), counts.tolist(), strict=True)))
        self._codes: dict[str, list[int]] = {}  # of each case of a letter, the commonest first
        for code, _ in found.most_common():
            self._codes.setdefault(in_upper_case(code), []).append(code)
        super().__init__(
            {symbol: sum(found[code] for code in codes) for symbol, codes in self._codes.items()}
        )

    def name(self, symbol: str) -> str:
        """A symbol as the file writes it: in its commonest case, or as the word that it stands in for."""
        return self.names.get(symbol) or (chr(self._codes[symbol][0]) if symbol in self else symbol)

    def listed(self, symbols: Sequence[str]) -> str:
        """Some symbols, for a message."""
        more = " and more" if symbols[LISTED:] else ""
        return ", ".join(repr(self.name(symbol)) for symbol in symbols[:LISTED]) + more

    def as_wall(self, symbols: Iterable[str], when: str = "") -> Suggestion:
        """The argument that makes these symbols the wall."""
        return Suggestion(when, wall=("," if self.names else "").join(map(self.name, symbols)))

    def mask(self, symbols: Iterable[str]) -> NDArray[np.bool_]:
        masks = [self.symbols == code for symbol in set(symbols) for code in self._codes.get(symbol, ())]
        return reduce(np.logical_or, masks) if masks else np.zeros(self.symbols.shape, bool)

    def places(self, symbols: Sequence[str]) -> list[Position]:
        codes = [code for symbol in symbols for code in self._codes.get(symbol, ())]
        cells = self._rare_cells if self._common.isdisjoint(codes) else np.flatnonzero(self.mask(symbols))
        return [
            divmod(cell, self.symbols.shape[1])
            for cell in cells[np.isin(self.symbols.flat[cells], codes)].tolist()
        ]


def in_upper_case(code: int) -> str:
    """A cell's symbol. Only ASCII is changed, as other letters may grow or run together."""
    return chr(code).upper() if chr(code).isascii() else chr(code)


def places(found: NDArray[np.bool_]) -> list[Position]:
    return [divmod(index, found.shape[1]) for index in np.flatnonzero(found).tolist()]

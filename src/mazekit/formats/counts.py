"""Where each symbol of a grid occurs, and how often."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from mazekit.errors import Suggestion
from mazekit.formats.symbols import LISTED

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.positions import Position

SAMPLE, MASKS = 1000, 12  # cells that show which symbols are common, and how many of those there may be
RARE = 20  # times fewer than the commonest


class SymbolCounts(Counter[str]):
    """How many cells hold each symbol, in upper case, and where they are.

    Comparing is far faster than sorting, so the few common symbols get a mask, and the rest a list.

    >>> counts = SymbolCounts(np.array([list(b"xxX"), list(b"S x")]))
    >>> counts["X"], counts.name("X"), counts.places("S")
    (4, 'x', [(1, 0)])
    """

    def __init__(self, symbols: NDArray[Any], names: Mapping[str, str] = {}) -> None:
        self.names = names
        self.shape, flat = symbols.shape, symbols.reshape(-1)
        sample = Counter(flat[:: flat.size // SAMPLE | 1].tolist()).most_common(MASKS)
        self._common = {chr(code): flat == code for code, count in sample if count * RARE >= sample[0][1]}
        found = Counter({symbol: int(np.count_nonzero(mask)) for symbol, mask in self._common.items()})
        self._rare: dict[str, NDArray[np.intp]] = {}
        if found.total() < flat.size:
            cells = np.flatnonzero(~reduce(np.logical_or, self._common.values()))
            cells = cells[flat[cells].argsort(kind="stable")]
            codes = flat[cells]
            bounds = [0, *(np.flatnonzero(codes[1:] != codes[:-1]) + 1).tolist(), len(cells)]
            self._rare = {chr(codes[first]): cells[first:last] for first, last in pairwise(bounds)}
            found.update({symbol: len(places) for symbol, places in self._rare.items()})
        self._spellings: dict[str, list[str]] = {}
        for symbol, _ in found.most_common():
            self._spellings.setdefault(symbol.upper() if symbol.isascii() else symbol, []).append(symbol)
        super().__init__({upper: sum(found[s] for s in each) for upper, each in self._spellings.items()})

    def name(self, symbol: str) -> str:
        """A symbol as the file writes it: in its commonest case, or as the word that it stands in for."""
        return self.names.get(symbol) or self._spellings.get(symbol, [symbol])[0]

    def listed(self, symbols: Sequence[str]) -> str:
        """Some symbols, for a message."""
        more = " and more" if symbols[LISTED:] else ""
        return ", ".join(repr(self.name(symbol)) for symbol in symbols[:LISTED]) + more

    def as_wall(self, symbols: Iterable[str], when: str = "") -> Suggestion:
        """The argument that makes these symbols the wall."""
        return Suggestion(when, wall=("," if self.names else "").join(map(self.name, symbols)))

    def mask(self, symbols: Iterable[str]) -> NDArray[np.bool_]:
        wanted = self._in_each_case(symbols)
        masks = [self._common[symbol] for symbol in wanted & self._common.keys()]
        found = masks[0].copy() if masks else np.zeros(math.prod(self.shape), bool)
        for mask in masks[1:]:
            found |= mask
        for symbol in wanted & self._rare.keys():
            found[self._rare[symbol]] = True
        return found.reshape(self.shape)

    def places(self, symbols: Iterable[str]) -> list[Position]:
        wanted = self._in_each_case(symbols)
        if wanted & self._common.keys():
            return places(self.mask(symbols))
        cells = sorted(cell for symbol in wanted for cell in self._rare[symbol].tolist())
        return [divmod(cell, self.shape[1]) for cell in cells]

    def first(self, symbols: Iterable[str]) -> Position:
        return divmod(int(self.mask(symbols).argmax()), int(self.shape[1]))

    def _in_each_case(self, symbols: Iterable[str]) -> set[str]:
        return {spelling for symbol in symbols for spelling in self._spellings.get(symbol, ())}


def places(found: NDArray[np.bool_]) -> list[Position]:
    return [divmod(index, found.shape[1]) for index in np.flatnonzero(found).tolist()]

"""The question for a map that does not say what is wall, with answers that open it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from mazekit._util.text import count
from mazekit.errors import MazeError, Suggestion

if TYPE_CHECKING:
    from mazekit.formats.tiled.level import Layer, Level

SPELLED_OUT = 30  # tile numbers; a longer list is written as ranges
ANSWERS_SHOWN = 6


def what_is_wall(level: Level, layers: list[Layer]) -> MazeError:
    answers = list(_answers(level, layers))[:ANSWERS_SHOWN] or [Suggestion("if nothing is wall", wall="0")]
    question = f"{contents(level, layers)}. Name the layers or tiles that are wall, with commas between them"
    if level.library.missing:
        return level.files.missing(level.library.missing[0], f"It may say what is wall. {question}", *answers)
    return MazeError(f"the map does not say what is wall. {question}", *answers)


def contents(level: Level, layers: list[Layer]) -> str:
    """A sentence that lists the layers with their tile numbers, and the names that tiles have."""
    listed = "; ".join(f"'{layer.name}', with {_layer_contents(layer)}" for layer in layers) or "none"
    names = ", ".join(f"'{name}'" for name in _tile_names(level, layers))
    return f"Its layers are {listed}" + (f". Its tiles are called {names}" if names else "")


def layers_in_words(layers: Sequence[Layer]) -> str:
    return f"the layer{'s' * (len(layers) > 1)} " + ", ".join(f"'{layer.name}'" for layer in layers)


def tiles_in_words(numbers: Collection[int]) -> str:
    listed = ", ".join(map(str, numbers) if len(numbers) <= SPELLED_OUT else _ranges(numbers))
    return f"tile{'s' * (len(numbers) > 1)} {listed}" if numbers else "no tiles"


def _answers(level: Level, layers: list[Layer]) -> Iterator[Suggestion]:
    """Likely answers: the tiles of a full layer, terrains, and whole layers."""
    names = _tile_names(level, layers)
    yield from (Suggestion("for the tiles of that name", wall=name) for name in names[: ANSWERS_SHOWN // 2])
    for layer in layers:
        if layer.is_full and len(layer.counts) > 1:
            commonest = max(layer.counts, key=layer.counts.__getitem__)
            rest = ",".join(_ranges([number for number in layer.counts if number != commonest]))
            yield Suggestion(f"if only tile {commonest}, the commonest, is floor", wall=rest)
            yield Suggestion("if only that tile is wall", wall=str(commonest))
        elif layer.is_varied or any(item.outlines for item in layer.objects):
            can_be_named = layer.name.strip() and not layer.name.strip().replace("-", "").isdecimal()
            if answer := layer.name if can_be_named else ",".join(_ranges(layer.counts)):
                yield Suggestion("for all that is on that layer", wall=answer)
    if any(layer.is_varied for layer in layers) and not any(
        layer.is_full and layer.is_varied for layer in layers
    ):
        yield Suggestion("for the cells with no tile", wall="0")


def _layer_contents(layer: Layer) -> str:
    return count(len(layer.objects), "object") if layer.objects else tiles_in_words(layer.counts)


def _tile_names(level: Level, layers: list[Layer]) -> list[str]:
    """The classes, terrains and true properties of the tiles in use, with the least used first."""
    counts: Counter[str] = Counter()
    for layer in layers:
        for number, cells in layer.counts.items():
            if tile := level.library.tiles.get(number):
                counts.update(dict.fromkeys(tile.names | tile.properties, cells))
    return sorted(counts, key=lambda name: (counts[name], name))


def _ranges(numbers: Collection[int]) -> Iterator[str]:
    """Sorted numbers, with each unbroken run as `first-last`."""
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        yield f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0])

"""The searches of a document, for the Watch screen and for animations."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from mazekit.search.named import NAMED
from mazekit.search.solve import solve
from mazekit.studio.document import Document
from mazekit.studio.messages import Searches
from mazekit.studio.photos import walkable_with_ends
from mazekit.viewers import recording
from mazekit.viewers.stack import has_stack, with_stack

if TYPE_CHECKING:
    from mazekit.model.trace import Trace
    from mazekit.search.solve import AlgorithmName


def watch(document: bytes, searches: Searches, counts: bool) -> dict[str, Any]:
    opened = Document.from_bytes(document)
    found = traces(opened, searches)
    playback = recording.playback(with_stack(found) if has_stack(found) else found, None, counts)
    for name, shown in zip(found, playback["recordings"], strict=True):
        if ignored := ignored_rules(opened, name):
            shown["name"] += f" (ignores {ignored})"
    return playback


def traces(document: Document, searches: Searches) -> dict[str, Trace]:
    """A search that cannot handle costs or diagonals runs without them, which is worth seeing too."""
    maze = walkable_with_ends(document)
    found: dict[str, Trace] = {}
    for name in searches:
        supports = NAMED[name].supports
        seen = maze if "costs" in supports else maze.with_costs(None)
        diagonal = document.diagonal and "diagonal" in supports
        trace = solve(seen, cast("AlgorithmName", name), diagonal=diagonal, trace=True).trace
        assert trace is not None
        found[name] = replace(trace, maze=maze)
    return found


def ignored_rules(document: Document, search: str) -> str:
    """What the document has that this search runs without, in words."""
    supports = NAMED[search].supports
    costs = ["costs"] if document.maze.cost_table.by_cell is not None and "costs" not in supports else []
    diagonals = ["diagonals"] if document.diagonal and "diagonal" not in supports else []
    return " and ".join(costs + diagonals)

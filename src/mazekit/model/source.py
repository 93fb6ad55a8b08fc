"""Where a maze came from."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pathlib import Path

    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazekit.errors import Suggestion
    from mazekit.model.detection import Detection


class Legend(NamedTuple):
    """How a file spells each kind of cell, and nothing for a kind that it lacks."""

    floor: str = ""
    wall: str = ""
    start: str = ""
    goal: str = ""


@dataclass(frozen=True, eq=False)
class Source:
    """How a maze was read: what the reports tell, and what the drawings keep of the original."""

    format: str
    wall: str  # what was taken for wall, in words: "'X'", "dark pixels"
    origins: tuple[str, str] = ("", "")  # where the start and the goals came from, in words
    reason: str = ""  # a sentence for the report: why that is the wall, and what is floor
    notes: tuple[str, ...] = ()  # a sentence for each thing that was assumed, ignored, padded or moved
    end_notes: tuple[str, ...] = ()  # those of the notes that are about the ends
    reversible: bool = False  # whether nothing stated which of the two ends is the start
    doubt: str = ""  # why an end is missing, where the file seems to have one
    others: tuple[Suggestion, ...] = ()  # how to ask for the readings that were not taken
    legend: Legend = field(default_factory=Legend)
    files: tuple[Path, ...] = ()  # never to be written over
    symbols: NDArray[np.unsignedinteger[Any]] | None = None  # a character grid's code point for each block
    picture: Image | None = None  # a pixel for each block
    margin: NDArray[np.bool_] | None = None  # the paper round a picture's maze, which counts as wall
    detection: Detection | None = None  # what was found in a picture
    unmapped: NDArray[np.bool_] | None = None  # the cells of a robot's map that are unknown
    route: str = ""  # a route that the file itself claims

    def with_stated_ends(self) -> Source:
        """The source of a maze whose ends have since been given."""
        notes = tuple(note for note in self.notes if note not in self.end_notes)
        return replace(self, notes=notes, end_notes=(), reversible=False)

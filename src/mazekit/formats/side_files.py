"""The files that a map names: a ROS map's image, and a Tiled map's tilesets and templates."""

from __future__ import annotations

import io
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, BinaryIO

from mazekit.errors import MazeError, Suggestion

if TYPE_CHECKING:
    from mazekit.formats.draft import Request


class SideFiles:
    """Opens them relative to the map. A map that came as bytes sees only the files that came with it."""

    def __init__(self, request: Request) -> None:
        self._folder = request.path.parent if request.path else Path()
        self._given = request.beside
        self.paths: list[Path] = []  # those that were opened, which no output may replace

    def open(self, name: str) -> BinaryIO | None:
        """The file, or None if it is missing."""
        relative = PurePosixPath(name.replace("\\", "/"))
        if self._given is not None:
            return io.BytesIO(self._given[relative.name]) if relative.name in self._given else None
        path = self._folder / relative
        if not path.is_file():
            return None
        self.paths.append(path)
        return path.open("rb")

    def missing(self, name: str, more: str = "", *suggestions: Suggestion) -> MazeError:
        """The error for a file that is needed. `more` is a further sentence, about any other way out."""
        if self._given is not None:
            suggestions = Suggestion("with that file", beside=...), *suggestions
        return MazeError(
            f"its file {name} is missing: keep the files together{more and '. '}{more}", *suggestions
        )

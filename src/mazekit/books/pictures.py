"""The pictures at a puzzle's two ends, and the themes that pair them."""

from __future__ import annotations

import io
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TypeAlias

from mazekit.books.clipart import PICTURES
from mazekit.errors import MazeError

if TYPE_CHECKING:
    from PIL.Image import Image

    from mazekit.drawing.pdf import Picture

PictureSource: TypeAlias = str | os.PathLike[str] | bytes
PictureSources: TypeAlias = PictureSource | Sequence[PictureSource]

MAX_PIXELS = 900  # along the longer side: 300 to the inch, at the largest that a picture is printed
PAPER_WHITE = 245  # of 255; a scan's or a JPEG's blank margin is at least this light


class Theme(NamedTuple):
    start: str
    goal: str
    caption: str


THEMES = {
    theme.start: theme
    for theme in (
        Theme("mouse", "cheese", "Help the mouse find the cheese!"),
        Theme("rocket", "planet", "Fly the rocket to the planet!"),
        Theme("rabbit", "carrot", "Help the rabbit hop to the carrot!"),
        Theme("boat", "island", "Sail the boat to the island!"),
        Theme("dog", "bone", "Help the dog find the bone!"),
        Theme("bee", "flower", "Show the bee the way to the flower!"),
        Theme("car", "house", "Drive the car home!"),
        Theme("cat", "fish", "Lead the cat to the fish!"),
    )
}


class EndPictures(NamedTuple):
    """The pictures of one puzzle. An end with none keeps its dot or its star."""

    start: Picture | None = None
    goal: Picture | None = None
    scale: float = 1  # of their full size, where they stand outside the maze


def as_list(sources: PictureSources | None) -> list[PictureSource]:
    if sources is None:
        return []
    return list(sources) if isinstance(sources, list | tuple) else [sources]  # type: ignore[list-item]


def load_picture(source: PictureSource, parameter: str) -> Picture:
    """A built-in picture by its name, or an image from a file or its bytes."""
    if isinstance(source, str) and source.lower() in PICTURES:
        return PICTURES[source.lower()]
    if not isinstance(source, bytes | str | os.PathLike):
        raise MazeError("must be a built-in picture's name, a path or a file's bytes", parameter=parameter)
    name = "" if isinstance(source, bytes) else f"{source} "
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
            return _printable(file)
    except MazeError as error:
        raise MazeError(f"{name}cannot be read: {error.problem}", parameter=parameter) from error
    except OSError as error:
        choices = f"give an image file, or one of {', '.join(PICTURES)}"
        raise MazeError(f"{name}cannot be read: {error.strerror}; {choices}", parameter=parameter) from error


def _printable(file: BinaryIO) -> Image:
    """An image on white, without its blank margins, and no finer than a printer can show."""
    from mazekit.formats.picture_files import flattened, load

    image = flattened(load(file)).convert("RGB")
    box = image.point(lambda shade: shade < PAPER_WHITE).getbbox()
    if box is None:
        raise MazeError("it is blank, and would not show on white paper")
    image = image.crop(box)
    image.thumbnail((MAX_PIXELS, MAX_PIXELS))
    return image

"""The fonts of a PDF."""

from __future__ import annotations

import io
import struct
from functools import cache
from hashlib import sha256
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from mazekit._util.files import StrPath
from mazekit.drawing.theme import FONT
from mazekit.errors import MazeError


@cache
def default_font() -> TTFont:
    return read_font(FONT)


def read_font(source: StrPath | bytes) -> TTFont:
    """A TrueType font, or the first of a collection, from a file or its bytes."""
    name = "" if isinstance(source, bytes) else f"{source} "
    try:
        data = source if isinstance(source, bytes) else Path(source).read_bytes()
        font = TTFont(sha256(data).hexdigest(), io.BytesIO(data))
    except OSError as error:
        raise MazeError(f"{name}cannot be read: {error.strerror}", parameter="font") from None
    except (TTFError, struct.error, LookupError, ValueError):
        problem = f"{name}is not a TrueType font that may be embedded: give a .ttf file, and not an .otf"
        raise MazeError(problem, parameter="font") from None
    pdfmetrics.registerFont(font)
    return font

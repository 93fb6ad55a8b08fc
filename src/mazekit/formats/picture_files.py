"""From a file to pixels: upright, eight bits deep, and within the limit of size."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Callable
from contextlib import closing, suppress
from importlib import import_module
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageOps

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.signatures import picture_kind
from mazekit.layouts.grid import check_size

PAGE_PIXELS = 2400  # along a PDF page's longer side: about 200 to the inch, which keeps a hairline whole
PDFIUM = threading.Lock()  # the library crashes if two threads are in it at once, even with different files


def load(
    file: BinaryIO, page: int | str | None = None, limit: Callable[[int, int], None] = check_size
) -> Image.Image:
    """Decode a picture, or a PDF's page, counted from 1. `limit` may refuse its height and width first."""
    kind = picture_kind(file.read(32))
    if not kind:
        raise MazeError("it is no PNG, JPEG, HEIC, GIF, BMP, WebP or PGM picture: save it as one of those")
    if page is not None and kind != "Pdf":
        raise MazeError("only a PDF has pages, and this is a picture", Suggestion(page=False))
    file.seek(0)
    try:
        picture = _render(file, page) if kind == "Pdf" else _open(file, kind)
        limit(picture.height, picture.width)
        return normalised(picture)
    except (MazeError, MemoryError):
        raise
    except ImportError as error:  # there is no HEIC decoder for Windows on Arm
        raise MazeError(f"this machine lacks {error.name}, which reads it: save it as JPEG or PNG") from error
    except Exception as error:  # the decoders raise a dozen kinds
        raise MazeError(f"the picture is damaged ({error}): download or save it again") from error


def normalised(picture: Image.Image) -> Image.Image:
    """The picture turned as its camera says, and in eight bits."""
    picture.load()
    # Pixels are no worse for a camera's notes that do not parse.
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        if picture.getexif().get(ExifTags.Base.Orientation, 1) != 1:
            picture = ImageOps.exif_transpose(picture)
    return _eight_bits(picture) if picture.mode[0] in "IF" else picture


def flattened(picture: Image.Image) -> Image.Image:
    """The picture in black and white, grey, a palette or RGB, laid over white."""
    if picture.has_transparency_data:
        layer = picture if picture.mode == "RGBA" else picture.convert("RGBA")
        flat = Image.new("RGB", picture.size, "white")
        flat.paste(layer, mask=layer)
        return flat
    return picture if picture.mode in ("1", "L", "P", "RGB") else picture.convert("RGB")


def _open(file: BinaryIO, kind: str) -> Image.Image:
    # The decoder itself, since `Image.open` applies a lower limit that only the whole process can lift.
    module = "pi_heif.as_plugin" if kind == "Heif" else f"PIL.{kind}ImagePlugin"
    picture: Image.Image = getattr(import_module(module), f"{kind}ImageFile")(file)
    return picture


def _eight_bits(picture: Image.Image) -> Image.Image:
    """Scale by the depth in use, as a 16-bit file may hold 10 or 12 bits from a sensor."""
    values = np.asarray(picture)
    white = 2 ** max(int(values.max()).bit_length(), 1) - 1
    grey = Image.fromarray((values.clip(0) * np.float32(255 / white) + 0.5).astype(np.uint8))
    if "transparency" in picture.info:
        grey.putalpha(Image.fromarray(values != picture.info["transparency"]))
    return grey


def _render(file: BinaryIO, page: int | str | None) -> Image.Image:
    import pypdfium2  # type: ignore[import-untyped]

    with PDFIUM, pypdfium2.PdfDocument(file.read()) as document:
        pages = len(document)
        if page is None and pages > 1:
            raise MazeError(f"the PDF has {pages} pages", Suggestion(f"from 1 to {pages}", page=...))
        if isinstance(page, str) or (page is not None and not 1 <= page <= pages):
            raise MazeError(f"the PDF has no page {page!r}: choose from 1 to {pages}")
        sheet = document[(page or 1) - 1]
        # Left to the garbage collector, the bitmap would be freed outside the lock.
        with closing(sheet.render(PAGE_PIXELS / max(sheet.get_size()))) as bitmap:
            picture: Image.Image = bitmap.to_pil().convert("RGB")
        # As mazekit's PNG drawings do, its PDFs say what cannot be followed on a page.
        for note in document.get_metadata_value("Keywords").split("; "):
            if note.startswith(prefix := f"page {page or 1} has "):
                picture.info["mazekit"] = note.removeprefix(prefix)
        return picture

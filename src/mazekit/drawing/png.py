"""Pixels of the palette as a PNG file.

Pillow never filters the rows of such a picture. A square maze's are nearly all the same as the row above,
and filtered they take half the time and half the space.
"""

import struct
import zlib

import numpy as np

from mazekit._util.checksum import png_chunk
from mazekit.drawing.palette import CHANNELS
from mazekit.drawing.pixels import Pixels

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS, INDEXED = 8, 3  # the depth and the type of colour
UP = 2  # the filter that takes from each byte the one above it; 0 is none
COMPRESSION_LEVEL = 3  # zlib's usual 6 takes three times as long


def png(pixels: Pixels, axis_aligned: bool, note: str = "") -> bytes:
    """`axis_aligned` says that the picture's edges run along its rows and columns.

    A `note` tells mazekit's own reader what the picture cannot show, so that it is not misread.
    """
    height, width = pixels.shape
    rows = np.zeros((height, 1 + width), np.uint8)  # each begins with its filter
    rows[:, 1:] = pixels
    if axis_aligned:
        rows[:, 0] = UP
        rows[1:, 1:] -= pixels[:-1]
    packer = zlib.compressobj(
        COMPRESSION_LEVEL, strategy=zlib.Z_RLE if axis_aligned else zlib.Z_DEFAULT_STRATEGY
    )
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", width, height, BITS, INDEXED),
        b"PLTE": CHANNELS,
        **({b"tEXt": b"mazekit\0" + note.encode()} if note else {}),
        b"IDAT": packer.compress(rows.data) + packer.flush(),
        b"IEND": b"",
    }
    return SIGNATURE + b"".join(png_chunk(name, data) for name, data in chunks.items())

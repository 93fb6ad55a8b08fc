"""Lines and polygons on a layer of pixels. Pixel (x, y) has its centre at (x + 0.5, y + 0.5).

A layer of ink holds `ink * LEVELS + level`, where the level says how much of the pixel the ink covers.
"""

import cython

if cython.compiled:
    from cython.cimports.libc.math import sqrt
    from cython.cimports.mazekit.kernels._inputs import Bytes, Floats, Longs
else:
    from math import sqrt

    from mazekit.kernels._inputs import Bytes, Floats, Longs

LEVELS = 8
FULL = cython.declare(cython.int, LEVELS - 1)
# An edge that ends within so many pixels of its polygon's start is the last.
CLOSED = cython.declare(cython.const[cython.double], 1e-3)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def pixel_from(at: cython.double, size: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """The first pixel whose centre lies beyond a coordinate, from 0 to `size`."""
    return cython.cast(cython.Py_ssize_t, min(max(at + 0.5, 0.0), size))


@cython.cpow(True)
def stroke(
    layer: cython.uchar[::1], width: cython.Py_ssize_t, lines: Floats, radius: cython.double, ink: cython.int
) -> None:
    """Ink all that is within `radius` of some lines, each x0, y0, x1, y1. So caps and joins are round."""
    height: cython.Py_ssize_t = len(layer) // width
    reach: cython.double = radius + 0.5
    core: cython.double = (reach - 1) * abs(reach - 1)  # the square of the distance that is wholly inked
    with cython.nogil:
        for at in range(0, len(lines), 4):
            x0: cython.double = lines[at]
            y0: cython.double = lines[at + 1]
            dx: cython.double = lines[at + 2] - x0
            dy: cython.double = lines[at + 3] - y0
            per_square: cython.double = 1 / max(dx * dx + dy * dy, 1e-12)
            top: cython.Py_ssize_t = pixel_from(y0 + min(dy, 0.0) - reach, height)
            for y in range(top, pixel_from(y0 + max(dy, 0.0) + reach, height)):
                down: cython.double = y + 0.5 - y0
                # Only the stretch of the line that is within reach of this row can touch it.
                one: cython.double = dx * min(max((down - reach) / dy, 0.0), 1.0) if dy else 0.0
                other: cython.double = dx * min(max((down + reach) / dy, 0.0), 1.0) if dy else dx
                left: cython.Py_ssize_t = pixel_from(x0 + min(one, other) - reach, width)
                for x in range(left, pixel_from(x0 + max(one, other) + reach, width)):
                    across: cython.double = x + 0.5 - x0
                    along: cython.double = min(max((across * dx + down * dy) * per_square, 0.0), 1.0)
                    gap: cython.double = (across - along * dx) ** 2 + (down - along * dy) ** 2
                    cover: cython.double = 1.0 if gap <= core else reach - sqrt(gap)
                    level: cython.int = cython.cast(cython.int, cover * FULL + 0.5)
                    if level > 0 and level >= layer[y * width + x] & FULL:
                        layer[y * width + x] = ink * (FULL + 1) + level


def fill(layer: cython.uchar[::1], width: cython.Py_ssize_t, lines: Floats, value: cython.uchar) -> None:
    """Fill polygons, given as their edges in order. Those that share an edge share no pixel."""
    height: cython.Py_ssize_t = len(layer) // width
    crossed: cython.uchar[::1] = bytearray(width + 1)  # whether an edge passes just left of each pixel
    first: cython.Py_ssize_t = 0  # of the edges of the polygon in hand
    top: cython.Py_ssize_t = height
    bottom: cython.Py_ssize_t = 0
    with cython.nogil:
        for last in range(0, len(lines), 4):
            y = pixel_from(lines[last + 1], height)
            top, bottom = min(top, y), max(bottom, y)
            if abs(lines[last + 2] - lines[first]) + abs(lines[last + 3] - lines[first + 1]) > CLOSED:
                continue
            for y in range(top, bottom):
                left: cython.Py_ssize_t = width
                right: cython.Py_ssize_t = 0
                for at in range(first, last + 4, 4):
                    after: cython.Py_ssize_t = first if at == last else at + 4
                    y0: cython.double = lines[at + 1] - y - 0.5
                    y1: cython.double = lines[after + 1] - y - 0.5
                    if (y0 < 0) != (y1 < 0):
                        x = pixel_from(lines[at] + (lines[after] - lines[at]) * y0 / (y0 - y1), width)
                        crossed[x] ^= 1
                        left, right = min(left, x), max(right, x)
                inside: cython.uchar = 0
                for x in range(left, right + 1):
                    inside ^= crossed[x]
                    crossed[x] = 0
                    if inside:
                        layer[y * width + x] = value
            first, top, bottom = last + 4, height, 0


def overlay(
    pixels: cython.uchar[::1], width: cython.Py_ssize_t, layer: Bytes, blend: Bytes, box: Longs
) -> None:
    """Lay ink over a box: top, left, bottom, right. `blend[256 * ink + pixel]` is the mixture."""
    with cython.nogil:
        for y in range(box[0], box[2]):
            for at in range(y * width + box[1], y * width + box[3]):
                if layer[at]:
                    pixels[at] = blend[256 * layer[at] + pixels[at]]

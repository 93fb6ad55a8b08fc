"""The few operations on masks that every stage is made of."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias, cast

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.positions import Position

Mask: TypeAlias = "NDArray[np.bool_]"
Box: TypeAlias = tuple[slice, slice]

DIAGONAL_SHARE = 1 - 0.5**0.5  # the share of a regular octagon's radius that each diagonal sweep supplies


def _sweep(values: NDArray[Any], reach: int, down: int, across: int, pick: np.ufunc) -> NDArray[Any]:
    """The largest or least value within `reach` along a line. Doubling makes it far faster than SciPy's."""
    done = 0
    while done < reach:
        step = min(done + 1, reach - done)
        rows, cols = _overlap(step * down), _overlap(step * across)
        here, there = (rows[0], cols[0]), (rows[1], cols[1])
        swept = values.copy()
        pick(swept[here], values[there], out=swept[here])
        pick(swept[there], values[here], out=swept[there])
        values, done = swept, done + step
    return values


def _overlap(shift: int) -> Box:
    """The parts of a line that lie on each other when it is shifted."""
    head, tail = slice(None, -abs(shift) or None), slice(abs(shift), None)
    return (head, tail) if shift >= 0 else (tail, head)


def square_filter(values: NDArray[Any], radius: int, pick: np.ufunc) -> NDArray[Any]:
    """The largest or least value in the square round each pixel."""
    return _sweep(_sweep(values, radius, 1, 0, pick), radius, 0, 1, pick)


def closing(values: NDArray[Any], radius: int) -> NDArray[Any]:
    """The values with every dip that a square of this radius does not fit in filled from its sides."""
    return square_filter(square_filter(values, radius, np.maximum), radius, np.minimum)


def row_filter(values: NDArray[Any], reach: int, pick: np.ufunc) -> NDArray[Any]:
    return _sweep(values, reach, 0, 1, pick)


def dilate(mask: Mask, radius: float) -> Mask:
    """All that is within `radius` of the mask, taking an octagon for a disc.

    >>> dilate(np.pad([[True]], 1), 1).astype(int).tolist()
    [[0, 1, 0], [1, 1, 1], [0, 1, 0]]
    """
    radius, either = round(radius), np.logical_or
    if radius in (1, 2):  # too small to have slanted sides
        mask = _sweep(mask, 1, 1, 0, either) | _sweep(mask, 1, 0, 1, either)
        return square_filter(mask, radius - 1, either)
    diagonal = round(DIAGONAL_SHARE * radius)
    mask = square_filter(mask, radius - 2 * diagonal, either)
    return _sweep(_sweep(mask, diagonal, 1, 1, either), diagonal, 1, -1, either)


def erode(mask: Mask, radius: float) -> Mask:
    """All that is more than `radius` inside the mask, which is taken to end at the picture's edge."""
    return ~dilate(np.pad(~mask, 1, constant_values=True), radius)[1:-1, 1:-1]


def opening(mask: Mask, radius: float) -> Mask:
    """The mask without the parts that a disc does not fit in: its opening."""
    return dilate(erode(mask, radius), radius) & mask


def filled_closing(mask: Mask, radius: float) -> Mask:
    """All that a disc cannot reach from far outside: the mask's closing, with its holes filled."""
    pad = round(radius) + 2
    regions, _ = label(~dilate(np.pad(mask, pad), radius))
    return ~dilate(regions == regions[0, 0], radius)[pad:-pad, pad:-pad] | mask


def label(mask: Mask, corners: bool = False) -> tuple[NDArray[np.int32], int]:
    """The mask's pieces, numbered from 1, and their count. With `corners`, touching corners join."""
    from scipy import ndimage

    components: NDArray[np.int32] = np.empty(mask.shape, np.int32)
    count = ndimage.label(mask, np.ones((3, 3)) if corners else None, components)
    return components, cast("int", count)


def reaching_into(shape: Mask, mask: Mask, depth: float) -> Mask:
    """The pieces of a mask that go so deep into a shape."""
    regions, count = label(mask)
    return np.asarray(np.bincount(regions[erode(shape, depth) & mask], minlength=count + 1) > 0).take(regions)


def largest_two(mask: Mask) -> float:
    """The share of a mask that is in its two largest components."""
    areas = np.sort(np.bincount(label(mask)[0][mask]))
    return float(areas[-2:].sum() / max(areas.sum(), 1))


def border_pixels(values: NDArray[Any]) -> NDArray[Any]:
    """The values round the edge of an array, clockwise."""
    return np.concatenate([values[0], values[1:, -1], values[-1, -2::-1], values[-2:0:-1, 0]])


def distance_transform(mask: Mask) -> NDArray[np.float64]:
    """How far each pixel is inside the mask."""
    from scipy import ndimage

    return np.asarray(ndimage.distance_transform_edt(mask))


def component_pixels(mask: Mask) -> list[NDArray[np.intp]]:
    """The positions in each piece of a sparse mask."""
    components, count = label(mask, corners=True)
    places = np.argwhere(mask)
    numbers = components[mask]
    order = numbers.argsort(kind="stable")
    return np.split(places[order], np.searchsorted(numbers[order], np.arange(2, count + 1))) if count else []


def bounding_box(mask: Mask, pad: int = 0) -> Box:
    """The box round a mask that is not empty."""
    rows, cols = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return np.s_[max(rows[0] - pad, 0) : rows[-1] + pad + 1, max(cols[0] - pad, 0) : cols[-1] + pad + 1]


def max_pool(values: NDArray[Any], size: int) -> NDArray[Any]:
    """The largest value in each block, so that a thin line survives the shrinking."""
    if size == 1:
        return values
    values = np.pad(values, [(0, -side % size) for side in values.shape], "edge")
    rows = np.maximum.reduce([values[first::size] for first in range(size)])
    return np.maximum.reduce([rows[:, first::size] for first in range(size)])  # type: ignore[no-any-return]


def upsample(mask: Mask, size: int, shape: tuple[int, int]) -> Mask:
    """A pooled mask at its first size again."""
    return mask if size == 1 else mask.repeat(size, axis=1)[:, : shape[1]].repeat(size, axis=0)[: shape[0]]


def runs(values: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The value and length of each run along the rows, but for those that the edges cut short.

    >>> runs(np.array([[0, 1, 1, 0, 0, 0, 1]]))
    (array([1, 0]), array([2, 3]))
    """
    rows, cols = np.nonzero(values[:, 1:] != values[:, :-1])
    whole = rows[1:] == rows[:-1]
    return values[rows[1:], cols[1:]][whole], np.diff(cols)[whole]


def nearest(mask: Mask, place: Position) -> Position:
    """The pixel of a mask, which must have one, that is nearest to a place."""
    reach = 8
    while True:
        corner = np.maximum(np.subtract(place, reach), 0)
        found = np.argwhere(mask[tuple(map(slice, corner, np.add(place, reach + 1).clip(0)))]) + corner
        away = np.hypot(*(found - place).T)
        if (away <= reach).any() or reach > sum(mask.shape) + np.abs(place).sum():
            row, col = found[away.argmin()].tolist()
            return row, col
        reach *= 4


def middle(pixels: NDArray[Any]) -> Position:
    """Of these pixels, the one nearest to their mean."""
    row, col = pixels[np.hypot(*(pixels - pixels.mean(axis=0)).T).argmin()].tolist()
    return row, col

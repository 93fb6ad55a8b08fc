"""Strokes: rows of x0, y0, x1, y1, sweep.

A sweep of 0 is a line. Any other is an arc that turns through so many radians, clockwise on the page.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.layouts.tilings.tiling import Points

Strokes: TypeAlias = "NDArray[np.float64]"

NEAR = 1e-7  # points closer than this are one


def joining(starts: Points, ends: Points, sweeps: NDArray[np.float64] | float = 0.0) -> Strokes:
    strokes = np.empty((*np.broadcast(starts, ends, sweeps).shape, 5))
    for column, values in enumerate((starts.real, starts.imag, ends.real, ends.imag, sweeps)):
        strokes[..., column] = values
    return strokes


def tips(strokes: Strokes) -> tuple[Points, Points]:
    """Where each stroke starts and ends."""
    return strokes[..., 0] + strokes[..., 1] * 1j, strokes[..., 2] + strokes[..., 3] * 1j


def pairs(points: Points) -> NDArray[np.float64]:
    """Points as x and y."""
    return np.stack([points.real, points.imag], axis=-1)


def has_length(strokes: Strokes) -> NDArray[np.bool_]:
    starts, ends = tips(strokes)
    return np.asarray(np.abs(ends - starts) > NEAR, bool)


def merged(strokes: Strokes) -> Strokes:
    """The same drawing, with one line for each run of lines that carry straight on."""
    starts, ends = tips(strokes)
    headings, straight = (ends - starts) / np.abs(ends - starts), strokes[:, 4] == 0
    carries_on = np.zeros(len(strokes), bool)
    carries_on[1:] = np.abs(starts[1:] - ends[:-1]) + np.abs(np.diff(headings)) < NEAR
    carries_on[1:] &= straight[1:] & straight[:-1]
    return joining(starts[~carries_on], ends[~np.roll(carries_on, -1)], strokes[~carries_on, 4])


def circles(arcs: Strokes) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The centre, as x and y, and the radius of each arc."""
    starts, ends = tips(arcs)
    centres = (starts + ends) / 2 + (ends - starts) * 0.5j / np.tan(arcs[..., 4] / 2)
    return pairs(centres), np.abs(starts - centres)


def flatten(strokes: Strokes, tolerance: float = 0.005) -> NDArray[np.float64]:
    """Rows of x0, y0, x1, y1 for lines that stray no further than `tolerance` from these strokes."""
    starts, ends = tips(strokes)
    # An arc bulges by about its length times its sweep over 8, and each of n pieces by 1/n² of that.
    bulges = np.abs((ends - starts) * strokes[:, 4]) / 8
    counts = 1 + np.sqrt(bulges / tolerance).astype(int)
    whole = np.repeat(np.arange(len(strokes)), counts)
    piece = np.arange(len(whole)) - (counts.cumsum() - counts)[whole]
    start, chord, half = starts[whole], (ends - starts)[whole], strokes[whole, 4] / 2

    def along(share: NDArray[np.float64]) -> Points:
        length = share * np.sinc(share * half / np.pi) / np.sinc(half / np.pi)
        return start + chord * length * np.exp(1j * (share - 1) * half)

    return joining(along(piece / counts[whole]), along((piece + 1) / counts[whole]))[:, :4]


def resampled(points: NDArray[np.float64], spacing: float, most: float = math.inf) -> NDArray[np.float64]:
    """The line through some points, as evenly spaced points that are about so far apart."""
    along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    stops = np.linspace(0, along[-1], int(min(along[-1] / spacing + 2, most)))
    return np.column_stack([np.interp(stops, along, axis) for axis in points.T])

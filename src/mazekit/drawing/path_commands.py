"""Strokes as the commands of a path, which SVG and PDF spell differently but mean alike."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mazekit.layouts.strokes import NEAR, Strokes

if TYPE_CHECKING:
    from numpy.typing import NDArray

DECIMALS = 3  # a thousandth of a room is finer than any printer


def starts_subpath(strokes: Strokes) -> NDArray[np.bool_]:
    """Which strokes do not begin where the one before ended."""
    lifted = np.ones(len(strokes), bool)
    lifted[1:] = (np.abs(strokes[1:, :2] - strokes[:-1, 2:4]) > NEAR).any(axis=1)
    return lifted


def commands(strokes: Strokes, curves: NDArray[np.float64], move: str, line: str, arc: str) -> str:
    """Fill in a pattern for each stroke. An arc's takes its row of `curves`, and then the point reached."""
    lifted, curved = starts_subpath(strokes), strokes[:, 4] != 0
    numbers = np.column_stack([strokes[:, :2], curves, strokes[:, 2:4]])
    wanted = np.ones(numbers.shape, bool)
    wanted[:, :2], wanted[:, 2:-2] = lifted[:, np.newaxis], curved[:, np.newaxis]
    patterns = np.array([line, move + line, arc, move + arc], object)[lifted + 2 * curved]
    # One formatting call is several times faster than one for each stroke.
    rounded = numbers[wanted].round(DECIMALS)
    whole = rounded.astype(int)
    # Whole numbers, as a square maze's walls have, are shorter and quicker to write.
    return "".join(patterns.tolist()) % tuple((whole if (whole == rounded).all() else rounded).tolist())

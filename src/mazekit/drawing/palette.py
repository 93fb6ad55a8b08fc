"""The 256 colours of every picture: the theme's, and the mixtures of them that smooth an edge.

A byte a pixel is quick to save as a PNG, and goes into a GIF or a window as it is.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from mazekit.drawing.theme import COLOURS, HEAT, HEATS, State, mixed
from mazekit.kernels.painting import LEVELS

if TYPE_CHECKING:
    from numpy.typing import NDArray

FULL = LEVELS - 1
BLENDED_OVER = {  # each ink, and what it is often laid over; black on white has the theme's greys
    State.WALL: (
        *(State.DEAD_END, State.FRONTIER, State.ROUTE, State.MOUSE),
        *range(HEAT + HEATS // 8, HEAT + HEATS, HEATS // 4),
    ),
    State.ROUTE: (State.FLOOR, State.DEAD_END, State.FRONTIER),
    State.START_SIGN: (State.FLOOR, State.DEAD_END),
    State.GOAL: (State.FLOOR, State.DEAD_END),
    State.FAULT: (State.FLOOR,),
    State.DEAD_END: (State.FLOOR,),
    State.FLOOR: (State.ROUTE,),
}
PALETTE = COLOURS + [
    mixed(COLOURS[under], COLOURS[ink], level / FULL)
    for ink, grounds in BLENDED_OVER.items()
    for under in grounds
    for level in range(1, FULL)
]
CLEAR = 255  # no pixel has this colour, so a GIF may take it for transparent


@cache
def blends() -> NDArray[np.uint8]:
    """For each ink at each level, and each colour under it, the colour that is nearest to their mixture."""
    colours = np.array(PALETTE, np.float32)
    shares = np.arange(1, FULL, dtype=np.float32).reshape(-1, 1, 1) / FULL
    table = np.zeros((len(State), LEVELS, 256), np.uint8)
    for ink in BLENDED_OVER:
        mixtures = (colours + shares * (colours[ink] - colours)).round()
        distances = mixtures @ (-2 * colours.T)  # squared, less a term that is the same for every colour
        distances += (colours**2).sum(axis=1)
        table[ink, 1:FULL, : len(colours)] = distances.argmin(axis=2)
        table[ink, FULL] = ink
    table[:, 0] = np.arange(256)
    return table


def indexed(pixels: NDArray[np.uint8]) -> Image.Image:
    picture = Image.fromarray(pixels)
    picture.putpalette(CHANNELS)
    return picture


CHANNELS = b"".join(map(bytes, PALETTE)).ljust(3 * 256, b"\0")

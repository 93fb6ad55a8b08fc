"""An animated GIF, written a frame at a time."""

import math
from collections.abc import Mapping
from typing import BinaryIO

import numpy as np
from PIL.GifImagePlugin import getdata, getheader

from mazekit.drawing.palette import CLEAR, indexed
from mazekit.model.trace import Trace
from mazekit.viewers.framebuffer import framebuffer_for
from mazekit.viewers.player import Player

SIDE, RACE_WIDTH = 800, 1200  # pixels
MAX_FRAMES = 300
# A GIF counts time in hundredths of a second, and browsers slow down frames of under 2.
MIN_DELAY, MAX_DELAY, FIRST_DELAY, LAST_DELAY = 4, 6000, 70, 250


def write(
    traces: Mapping[str, Trace], file: BinaryIO, speed: float | None = None, counts: bool = False
) -> None:
    player = Player(traces, speed, counts)
    framebuffer = framebuffer_for(player, SIDE, SIDE if len(traces) == 1 else RACE_WIDTH)
    ticks = math.ceil(min(max(player.stop / (MAX_FRAMES - 1), player.speed * MIN_DELAY / 100), player.stop))
    delay = min(max(100 * ticks / player.speed, MIN_DELAY), MAX_DELAY)
    shown = framebuffer.pixels.copy()
    file.writelines(getheader(indexed(shown), info={"loop": 0, "optimize": False})[0])
    file.writelines(getdata(indexed(shown), duration=10 * FIRST_DELAY, disposal=1))
    for frame in range(math.ceil(player.stop / ticks)):
        player.seek(min(player.time + ticks, player.stop))
        top, left, bottom, right = framebuffer.update() or (0, 0, 1, 1)
        old, new = shown[top:bottom, left:right], framebuffer.pixels[top:bottom, left:right]
        updates = indexed(new | (new == old) * np.uint8(CLEAR))  # CLEAR has every bit set
        old[...] = new
        # Rounding the times, and not the delays between them, keeps the speed right on average.
        pause = (
            LAST_DELAY if player.time == player.stop else round((frame + 1) * delay) - round(frame * delay)
        )
        file.writelines(getdata(updates, (left, top), duration=10 * pause, disposal=1, transparency=CLEAR))
    file.write(b";")

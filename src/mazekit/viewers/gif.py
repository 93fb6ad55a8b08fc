"""An animated GIF, written a frame at a time."""

import math
from typing import BinaryIO

import numpy as np
from PIL.GifImagePlugin import getdata, getheader

from mazekit.drawing.pixels import Canvas, indexed
from mazekit.drawing.theme import HEAT
from mazekit.viewers.player import Player

SIDE = 800  # pixels
MOST_FRAMES = 300
SHORTEST_DELAY = 40  # ms; browsers slow down frames of under 20
CLEAR = HEAT - 1  # no state has this colour


def write(player: Player, file: BinaryIO) -> None:
    replay = player.scene
    canvas = Canvas(replay, SIDE, SIDE)
    steps = math.ceil(
        min(max(replay.end / (MOST_FRAMES - 1), player.speed * SHORTEST_DELAY / 1000), replay.end)
    )
    delay = min(max(1000 * steps / player.speed, SHORTEST_DELAY), 60_000)
    shown = canvas.pixels.copy()
    file.writelines(getheader(canvas.image(), info={"loop": 0, "optimize": False})[0])
    file.writelines(getdata(canvas.image(), duration=700, disposal=1))
    while replay.time < replay.end:
        part = canvas.paint(replay.seek(replay.time + steps))
        news = indexed(np.where(canvas.pixels[part] == shown[part], np.uint8(CLEAR), canvas.pixels[part]))
        shown[part] = canvas.pixels[part]
        corner = int(part[1].start or 0), int(part[0].start or 0)
        pause = 2500 if replay.time == replay.end else delay
        file.writelines(getdata(news, corner, duration=pause, disposal=1, transparency=CLEAR))
    file.write(b";")

"""One HTML page that plays a trace. Its frames come ready-made, so its script knows nothing of mazes."""

import base64
import io
import json
import math
import zlib
from pathlib import Path
from typing import BinaryIO

import numpy as np

from mazekit.drawing.pixels import LEGIBLE, Canvas
from mazekit.drawing.theme import COLOURS, is_dark
from mazekit.viewers.player import Player

SIDE = 1100  # pixels
MOST_FRAMES = 2000


def write(player: Player, file: BinaryIO) -> None:
    replay = player.scene
    canvas = Canvas(replay, SIDE, SIDE)
    canvas.image().save(picture := io.BytesIO(), "PNG")
    steps = math.ceil(replay.end / (MOST_FRAMES - 1))
    looks = canvas.pixels.astype(np.uint16)  # at each square's corner: its state, plus 256 times its count
    patches, captions = [np.empty((0, 6), np.uint16)], [player.progress]
    while replay.time < replay.end:
        cells = replay.seek(replay.time + steps)
        boxes = canvas.boxes(cells)
        new = replay.states[cells].astype(np.uint16)
        if canvas.shrunk:
            canvas.paint(cells)
            boxes = boxes[np.unique(boxes[:, :2] @ (SIDE, 1), return_index=True)[1]]
            new = canvas.pixels[boxes[:, 0], boxes[:, 1]].astype(np.uint16)
        elif replay.counts is not None:
            new += 256 * np.minimum(replay.counts[cells], 10).astype(np.uint16)
        old = looks[boxes[:, 0], boxes[:, 1]]
        looks[boxes[:, 0], boxes[:, 1]] = new
        patches.append(np.column_stack([boxes, old, new])[old != new].astype(np.uint16))
        captions.append(player.progress)
    film = {
        "picture": "data:image/png;base64," + base64.b64encode(picture.getvalue()).decode(),
        "patches": base64.b64encode(
            zlib.compress(np.concatenate(patches).astype("<u2").tobytes(), 3)
        ).decode(),
        "ends": np.cumsum([len(frame) for frame in patches]).tolist(),
        "captions": captions,
        "colours": [f"#{bytes(colour).hex()}" for colour in COLOURS],
        "inks": ["#fff" if is_dark(state) else "#000" for state in range(len(COLOURS))],
        "legible": LEGIBLE,
        "rate": min(player.speed / steps, 1e9),
    }
    template = Path(__file__).with_name("page.html").read_text("utf-8")
    file.write(template.replace("FILM", json.dumps(film).replace("<", "\\u003c")).encode())

"""The window viewer. It holds the maze and nothing else, so the status and the keys are in its title."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

import numpy as np

from mazekit.drawing.pixels import SQUARE, Canvas
from mazekit.drawing.theme import COLOURS
from mazekit.errors import MazeError

if TYPE_CHECKING:
    from mazekit.viewers.player import Show

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
try:
    import pygame
except ImportError:
    raise MazeError("the window needs pygame-ce: pip install pygame-ce, or write a picture with -o") from None

KEYS = {"space": " ", "return": "enter"}
TRIM = 80  # pixels of the screen for title and task bars


def run(show: Show) -> None:
    """Play a show until the user closes the window."""
    try:
        canvas = Canvas(show.scene, *_room())
        height, width = canvas.pixels.shape
        window = pygame.display.set_mode((width, height))
        picture = pygame.image.frombuffer(canvas.pixels.data, (width, height), "P")  # it shares the pixels
        picture.set_palette(COLOURS)
        pygame.key.set_repeat(250, 50)
        clock, part, title = pygame.time.Clock(), np.s_[0:height, 0:width], ""
        while True:
            area = pygame.Rect(part[1].start or 0, part[0].start or 0, *canvas.pixels[part].shape[::-1])
            pygame.display.update(window.blit(picture, area, area))
            if title != (title := "  |  ".join(filter(None, ["mazekit", show.status, show.keys]))):
                pygame.display.set_caption(title)
            changed = [show.tick(clock.tick(60) / 1000)]
            for event in pygame.event.get():
                key = _name(event) if event.type == pygame.KEYDOWN else ""
                if event.type == pygame.QUIT or key in ("q", "escape"):
                    return
                if event.type == pygame.WINDOWEXPOSED:
                    pygame.display.flip()
                changed.append(show.press(key))
            part = canvas.paint(np.concatenate(changed))
    except pygame.error as error:
        raise MazeError(
            f"no window can open ({error}): leave --window out, or write a picture with -o"
        ) from None
    finally:
        pygame.display.quit()


def _room() -> tuple[int, int]:
    """The height and width that a window may have."""
    pygame.display.init()
    if pygame.display.get_driver() in ("dummy", "offscreen"):
        if not os.environ.get("SDL_VIDEODRIVER"):  # SDL fell back to one that nobody can see
            raise pygame.error("there is no display")
        return 102 * SQUARE, 102 * SQUARE
    width, height = pygame.display.get_desktop_sizes()[0]
    return height - TRIM, width


def _name(event: pygame.event.Event) -> str:
    typed: str = getattr(event, "unicode", "").strip().lower()
    name = pygame.key.name(event.key)
    return typed if typed and typed.isprintable() else KEYS.get(name, name)

"""The window viewer. It holds the maze and nothing else, so the status and the keys are in its title."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from mazekit.drawing.palette import PALETTE
from mazekit.drawing.pixels import Box
from mazekit.drawing.theme import SQUARE
from mazekit.errors import MazeError
from mazekit.viewers.framebuffer import framebuffer_for

if TYPE_CHECKING:
    from mazekit.viewers.player import Presentation

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # or SIGTERM would pass for closing the window
try:
    import pygame
except ImportError:
    raise MazeError("the window needs pygame-ce: pip install pygame-ce, or write a picture with -o") from None

KEYS = {"space": " ", "return": "enter"}
TRIM = 80  # pixels of the screen for title and task bars


def run(presentation: Presentation) -> None:
    """Play a presentation until the user closes the window."""
    try:
        framebuffer = framebuffer_for(presentation, *_space())
        height, width = framebuffer.pixels.shape
        window = pygame.display.set_mode((width, height))
        # The picture shares the framebuffer's pixels.
        picture = pygame.image.frombuffer(framebuffer.pixels.data, (width, height), "P")
        picture.set_palette(PALETTE)
        pygame.key.set_repeat(250, 50)
        clock, shown_title = pygame.time.Clock(), ""
        changed: Box | None = 0, 0, height, width
        while True:
            if changed:
                top, left, bottom, right = changed
                area = pygame.Rect(left, top, right - left, bottom - top)
                pygame.display.update(window.blit(picture, area, area))
            title = "  |  ".join(filter(None, ["mazekit", presentation.status, presentation.keys]))
            if title != shown_title:
                pygame.display.set_caption(shown_title := title)
            presentation.advance(clock.tick(60) / 1000)
            for event in pygame.event.get():
                key = _name(event) if event.type == pygame.KEYDOWN else ""
                if event.type == pygame.QUIT or key in ("q", "escape"):
                    return
                if event.type == pygame.WINDOWEXPOSED:
                    pygame.display.flip()
                presentation.press(key)
            changed = framebuffer.update()
    except pygame.error as error:
        raise MazeError(
            f"no window can open ({error}): leave --window out, or write a picture with -o"
        ) from None
    finally:
        pygame.display.quit()


def _space() -> tuple[int, int]:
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

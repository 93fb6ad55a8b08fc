"""PDF: pages of mazes, and books of them with the answers at the back."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from mazekit.drawing.scene import Scene
from mazekit.drawing.vectors import extent, outline, shapes
from mazekit.errors import MazeError

PAPERS = {"a4": A4, "letter": LETTER}
FONT = TTFont("DejaVuSans", Path(__file__).with_name("DejaVuSans.ttf"))  # Latin, Greek and Cyrillic
MARGIN, GAP, CAPTION, HEADING = 42, 14, 20, 34  # points
LARGEST_UNIT = 56

pdfmetrics.registerFont(FONT)


class Book:
    """A PDF being written. Add sections, then close it."""

    def __init__(self, file: BinaryIO, paper: str = "a4", title: str = "") -> None:
        self.title = unicodedata.normalize("NFC", title)
        for letter in self.title:
            # Scripts that run right to left have glyphs here, but would come out backwards.
            if ord(letter) not in FONT.face.charToGlyph or unicodedata.bidirectional(letter) in (
                "R",
                "AL",
                "B",
                "S",
            ):
                raise MazeError(
                    f"the font cannot set {letter!r} in the title: use Latin, Greek or Cyrillic letters"
                )
        self.width, self.height = PAPERS[paper]
        self.pdf = Canvas(file, PAPERS[paper], invariant=True)
        self.pdf.setTitle(self.title or "Mazes")
        self.pdf.setAuthor("")
        self.pdf.setSubject("")
        self.pdf.setCreator("mazekit")

    def section(
        self, scenes: Iterable[Scene], per_page: int = 1, numbered: bool = False, answers: bool = False
    ) -> None:
        numbers = enumerate(scenes, 1)
        heading = " · ".join(filter(None, [self.title, "Answers" * answers]))
        while page := list(islice(numbers, per_page)):
            top = self.height - MARGIN - HEADING * bool(heading)
            self._write(heading, self.width / 2, top + 12, 20, self.width - 2 * MARGIN)
            if numbered:
                self._write(str(self.pdf.getPageNumber()), self.width / 2, MARGIN - 14, 9, self.width)
            across, wide, high = self._slots(page[0][1], per_page, top - MARGIN)
            for slot, (number, scene) in enumerate(page):
                x, y = MARGIN + (slot % across + 0.5) * wide, top - (slot // across + 0.5) * high
                self._place(scene, x, y, wide - GAP, high - GAP, str(number) * numbered)
            self.pdf.showPage()

    def close(self) -> None:
        # ReportLab would otherwise spell every stream out in ASCII, in Python: larger, and ten times slower.
        ascii_streams, rl_config.useA85 = rl_config.useA85, 0
        try:
            self.pdf.save()
        finally:
            rl_config.useA85 = ascii_streams

    def _slots(self, scene: Scene, count: int, height: float) -> tuple[int, float, float]:
        """The columns, and the size of each slot, that let so many mazes be largest."""
        wide, high, _ = extent(scene.maze)
        layouts = [
            (across, (self.width - 2 * MARGIN) / across, height / -(-count // across))
            for across in range(1, count + 1)
        ]
        return max(layouts, key=lambda slots: min(slots[1] / wide, (slots[2] - CAPTION) / high))

    def _write(self, text: str, x: float, y: float, size: float, room: float) -> None:
        self.pdf.setFont(FONT.fontName, min(size, room / max(FONT.stringWidth(text, 1), 1)))
        self.pdf.drawCentredString(x, y, text)

    def _place(self, scene: Scene, x: float, y: float, wide: float, high: float, caption: str) -> None:
        """Draw a maze as large as fits, about this centre."""
        pdf, (width, height, margin) = self.pdf, extent(scene.maze)
        above = CAPTION * bool(caption)
        unit = min(wide / width, (high - above) / height, LARGEST_UNIT)
        top = y + (height * unit - above) / 2
        self._write(caption, x, top + 4, 14, wide)
        pdf.saveState()
        pdf.transform(unit, 0, 0, -unit, x + (margin - width / 2) * unit, top - margin * unit)
        pdf.setLineCap(1)
        pdf.setLineJoin(1)
        for group in shapes(scene):
            colour = [channel / 255 for channel in group.colour]
            pdf.setFillColorRGB(*colour)
            pdf.setStrokeColorRGB(*colour)
            pdf.setLineWidth(group.width)
            pdf.addLiteral(
                outline(group, "%s %s m ", "%s %s l ", "h ", "%s %s %s 1 re ") + ("S" if group.width else "f")
            )
        pdf.restoreState()

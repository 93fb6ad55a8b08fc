"""Words on a page, in any script that the font has."""

from __future__ import annotations

import re
import unicodedata
from itertools import pairwise
from typing import TYPE_CHECKING

from reportlab.pdfbase.ttfonts import shapeStr

from mazekit.books.kdp import MIN_TYPE
from mazekit.drawing.fonts import default_font
from mazekit.drawing.pdf import PLAIN
from mazekit.errors import MazeError, Suggestion

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

    from mazekit.books.paper import Area
    from mazekit.drawing.pdf import Pages, Pen

LEADING = 1.25  # font sizes from one line to the next
SHRINK = 0.95  # each step by which a text that overflows is made smaller
MIRROR = str.maketrans("()[]{}<>", ")(][}{><")
DIRECTIONS = {"L": "L", "EN": "L", "AN": "L", "R": "R", "AL": "R", "NSM": "M"}  # by bidirectional class


class Text:
    """Words in the preferred font if that has all their letters, and else in the default one.

    An error names the `parameter` that they came from.
    """

    def __init__(
        self, text: str, preferred: TTFont | None = None, parameter: str = "title", keep_lines: bool = False
    ) -> None:
        if not isinstance(text, str):
            raise MazeError(f"must be text, not {text}", parameter=parameter)
        text = unicodedata.normalize("NFC", text).strip()
        self.text, self._parameter = " ".join(text.split()), parameter
        self._paragraphs = text.splitlines() if keep_lines else [self.text]
        self._complex = any(map(_is_complex, self.text))
        self._right_to_left = _direction(next(filter(str.isalpha, self.text), "a")) == "R"
        fonts = [preferred, default_font()] if preferred else [default_font()]
        lacks = [[letter for letter in self.text if not _has(font, letter)] for font in fonts]
        if all(lacks):
            letter = lacks[0][0] if lacks[0][0].isprintable() else f"U+{ord(lacks[0][0]):04X}"
            suggestion = Suggestion("with a .ttf file that has it", font=...)
            raise MazeError(f"has a character that the font lacks, {letter}", suggestion, parameter=parameter)
        self.font = fonts[lacks.index([])]

    def __bool__(self) -> bool:
        return bool(self.text)

    def write(self, pages: Pages, area: Area, size: float, pen: Pen = PLAIN) -> None:
        """Centre the text in an area, in as many lines and as small as it takes."""
        size = max(size, MIN_TYPE)
        while (lines := self._lines(area, size)) is None:
            if size == MIN_TYPE:
                raise MazeError(
                    "is too long for its place on the page: shorten it", parameter=self._parameter
                )
            size = max(size * SHRINK, MIN_TYPE)
        for row, line in enumerate(lines):
            y = area.top + area.height / 2 + (row - (len(lines) - 1) / 2) * LEADING * size
            runs = self._runs(line, size)
            left = area.middle - sum(width for _, width in runs) / 2
            for run, width in runs:
                pages.write(run, left, y, size, self.font, pen)
                left += width

    def _lines(self, area: Area, size: float) -> list[str] | None:
        """The text broken at spaces, or None if it overflows."""

        def too_wide(line: str) -> bool:
            return sum(width for _, width in self._runs(line, size)) > area.width

        lines: list[str] = []
        for paragraph in self._paragraphs:
            lines.append("")
            for word in paragraph.split():
                longer = f"{lines[-1]} {word}".lstrip()
                lines[-1:] = [lines[-1], word] if too_wide(longer) else [longer]
                if too_wide(word) or size + (len(lines) - 1) * LEADING * size > area.height:
                    return None
        return lines

    def _runs(self, line: str, size: float) -> list[tuple[str, float]]:
        """A line's pieces from left to right, with their widths. Letters that join or stack are shaped."""
        if not self._complex:
            return [(line, self.font.stringWidth(line, size))]
        runs = []
        for run in visual_order(line, self._right_to_left):
            shaped = shapeStr(run, self.font.fontName, size, force=True)
            if glyphs := getattr(shaped, "__shapeData__", None):
                runs.append((shaped, sum(glyph.x_advance for glyph in glyphs) * size / 1000))
            else:
                runs.append((shaped, self.font.stringWidth(shaped, size)))
        return runs


def visual_order(line: str, right_to_left: bool) -> list[str]:
    """The stretches of a line that each run one way, from left to right, ready to be shaped.

    >>> visual_order("(a) 12!", right_to_left=True)
    ['!', '12', ' (', 'a', ')']
    """
    directions = "".join(map(_direction, line))
    against = "L([LNM]*L)?M*" if right_to_left else "R([RNM]*R)?M*"  # spaces between its words go with it
    cuts = [0, *(cut for match in re.finditer(against, directions) for cut in match.span()), len(line)]
    runs = []
    for start, end in pairwise(cuts):
        # Shaping turns a run round only if it finds a letter there.
        unturned = right_to_left and not {"L", "R"} & set(directions[start:end])
        runs.append(line[start:end][::-1].translate(MIRROR) if unturned else line[start:end])
    return [run for run in (runs[::-1] if right_to_left else runs) if run]


def _direction(letter: str) -> str:
    """Left to right, Right to left, a Mark on another letter, a Bracket, or Neutral."""
    return "B" if ord(letter) in MIRROR else DIRECTIONS.get(unicodedata.bidirectional(letter), "N")


def _has(font: TTFont, letter: str) -> bool:
    return bool(font.face.charToGlyph.get(ord(letter))) and unicodedata.category(letter) != "Cc"


def _is_complex(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL") or unicodedata.category(letter).startswith("M")

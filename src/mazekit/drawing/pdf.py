"""Shapes and words on the pages of a PDF. Lengths are in points, from the top left of the page."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING, Final, NamedTuple, TypeAlias

import numpy as np
from reportlab import rl_config
from reportlab.lib.pagesizes import A4, landscape, portrait
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from mazekit.drawing.fonts import default_font
from mazekit.drawing.path_commands import commands
from mazekit.drawing.shapes import Curve, Shape, Squares, Text, frame, shapes
from mazekit.drawing.theme import COLOURS, Colour
from mazekit.layouts.strokes import Strokes, joining, pairs, tips
from mazekit.model.detection import hidden_passages

if TYPE_CHECKING:
    from PIL.Image import Image
    from reportlab.pdfbase.ttfonts import TTFont

    from mazekit.drawing.scene import Scene
    from mazekit.layouts import Layout

MARGIN = 42
MAX_ROOM = 56
CAPITALS = 0.73  # the height of a capital letter or a digit, in font sizes
OUTLINED: Final = 2  # the mode in which text is both filled and stroked
ROUND_ENDS = "1 J 1 j"
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
ARTWORK_SIDE, ARTWORK_LINE = 100, 2.4  # the square that artwork is drawn in, and the width of its lines
MIN_LINE_WIDTH = 0.75  # points; a printer may lose a thinner one

_saving = Lock()  # ReportLab's settings, and the fonts that it cuts subsets from, are shared by all threads


class Pen(NamedTuple):
    """A colour, and the width of a line. For text it is in font sizes, and makes any font bold."""

    colour: Colour = BLACK
    width: float = 0


PLAIN, BOLD = Pen(), Pen(width=0.04)


class Patch(NamedTuple):
    """A part of some artwork: a path in PDF's operators, and the colour that fills it, if any."""

    path: str
    fill: Colour | None = None
    outlined: bool = True


Artwork: TypeAlias = tuple[Patch, ...]
Picture: TypeAlias = "Artwork | Image"


class Pages:
    """A PDF being drawn, with every font embedded. With `black`, it uses no colour."""

    def __init__(self, size: tuple[float, float], title: str, author: str = "", black: bool = False) -> None:
        self.height, self.black, self._file = size[1], black, io.BytesIO()
        self._paths: dict[bytes, str] = {}
        self._keywords: list[str] = []
        self._forms: dict[int, tuple[str, Picture]] = {}  # by id; holding a picture keeps its id its own
        # Left to itself, ReportLab would name Helvetica on every page, and not embed it.
        font = default_font().fontName
        self.pdf = Canvas(self._file, size, invariant=True, initialFontName=font)  # type: ignore[arg-type]
        self.pdf.setTitle(title)
        self.pdf.setAuthor(author)
        self.pdf.setSubject("")
        self.pdf.setCreator("mazekit")

    def write(self, text: str, left: float, y: float, size: float, font: TTFont, pen: Pen = PLAIN) -> None:
        """Write a line of text, with its capitals centred on a height."""
        self.pdf.setFont(font.fontName, size)
        self.pdf.addLiteral(f"{ROUND_ENDS} {self._ink(pen.colour)} {pen.width * size:.3f} w")
        self.pdf.drawString(
            left, self.height - y - CAPITALS * size / 2, text, OUTLINED if pen.width else None
        )

    def paint(self, figure: Iterable[Shape], x: float, y: float, unit: float) -> None:
        """Paint shapes, with their origin at a point and so many points to their unit."""
        for shape in figure:
            match shape:
                case Text(_, text, points, size):
                    half = default_font().stringWidth(text, size * unit) / 2
                    for right, down in (points * unit).tolist():
                        self.write(text, x + right - half, y + down, size * unit, default_font())
                case Squares():
                    runs = shape.runs()
                    bars = "%d %d %d 1 re " * len(runs) % tuple(runs.reshape(-1).tolist())
                    self._place(f"{self._ink(COLOURS[shape.ink])} {bars}f", x, y, unit)
                case Curve(ink, strokes, width) if len(strokes):
                    self.lines(strokes, x, y, unit, Pen(COLOURS[ink], width))

    def lines(self, strokes: Strokes, x: float, y: float, unit: float, pen: Pen) -> None:
        """Draw strokes or, with a pen of no width, fill what they enclose."""
        ending = "S" if pen.width else "f"
        self._place(f"{self._ink(pen.colour)} {pen.width:.5f} w {self._path(strokes)}{ending}", x, y, unit)

    def rectangle(
        self,
        left: float,
        top: float,
        width: float,
        height: float,
        fill: Colour,
        radius: float = 0,
        border: Colour | None = None,
    ) -> None:
        """Fill a rectangle, whose corners may be round."""
        self.pdf.addLiteral(f"{self._ink(border or fill)} {self._ink(fill, lines=False)} 2.5 w")
        self.pdf.roundRect(left, self.height - top - height, width, height, radius, int(bool(border)), fill=1)

    def picture(self, picture: Picture, left: float, top: float, side: float) -> None:
        """Draw a picture in the middle of a square. The file holds it once, however often it is drawn."""
        if id(picture) not in self._forms:
            self._forms[id(picture)] = f"picture{len(self._forms)}", picture
        scale = side / ARTWORK_SIDE
        self.pdf.saveState()
        self.pdf.transform(scale, 0, 0, scale, left, self.height - top - side)
        self.pdf.setLineWidth(min(max(ARTWORK_LINE, MIN_LINE_WIDTH / scale), 3 * ARTWORK_LINE))
        self.pdf.doForm(self._forms[id(picture)][0])
        self.pdf.restoreState()

    @contextmanager
    def turned(self, x: float, y: float) -> Iterator[None]:
        """Turn what is drawn within by a quarter turn clockwise, about a point."""
        up = self.height - y
        self.pdf.saveState()
        self.pdf.transform(0, -1, 1, 0, x - up, up + x)
        yield
        self.pdf.restoreState()

    def note_layout(self, layout: Layout) -> None:
        """Record in the file's keywords that this page has passages which a picture reader cannot follow."""
        if hidden := hidden_passages(layout):
            self._keywords.append(f"page {self.pdf.getPageNumber()} has {hidden}")

    def next_page(self) -> None:
        self.pdf.showPage()

    def finish(self) -> bytes:
        if self._keywords:
            self.pdf.setKeywords("; ".join(dict.fromkeys(self._keywords)))
        with _saving:
            # It would otherwise spell every stream out in ASCII, in Python: larger, and ten times slower.
            ascii_streams, rl_config.useA85 = rl_config.useA85, 0
            try:
                for name, picture in self._forms.values():
                    self._define(name, picture)
                self.pdf.save()
            finally:
                rl_config.useA85 = ascii_streams
        return self._file.getvalue()

    def _define(self, name: str, picture: Picture) -> None:
        """Store a picture as a form, which is PDF's name for a drawing that pages refer to."""
        side = ARTWORK_SIDE
        self.pdf.beginForm(name, -side, -side, 2 * side, 2 * side)  # a thick line may reach past the square
        if isinstance(picture, tuple):
            patches = " ".join(map(self._patch, picture))
            self.pdf.addLiteral(f"1 0 0 -1 0 {side} cm {ROUND_ENDS} {self._ink(BLACK)} {patches}")
        else:
            image = ImageReader(picture.convert("L") if self.black else picture)
            self.pdf.drawImage(image, 0, 0, side, side, preserveAspectRatio=True)
        self.pdf.endForm()

    def _patch(self, patch: Patch) -> str:
        """In black ink a colour is left white, for a child to fill in."""
        if patch.fill is None:
            return f"{patch.path} S"
        fill = WHITE if self.black and patch.fill != BLACK else patch.fill
        return f"{self._ink(fill, lines=False)} {patch.path} {'B' if patch.outlined else 'f'}"

    def _place(self, commands: str, x: float, y: float, unit: float) -> None:
        matrix = f"{unit:.6f} 0 0 {-unit:.6f} {x:.3f} {self.height - y:.3f} cm"
        self.pdf.addLiteral(f"q {matrix} {ROUND_ENDS} {commands} Q")

    def _path(self, strokes: Strokes) -> str:
        """A book paints the same walls twice, and spelling them out is most of its work."""
        key = strokes.tobytes()
        if key not in self._paths:
            self._paths[key] = _path_operators(strokes)
        return self._paths[key]

    def _ink(self, colour: Colour, lines: bool = True) -> str:
        """The commands that choose the colour of fills, and of lines. Grey uses the black plate alone."""
        red, green, blue = (round(channel / 255, 4) for channel in colour)
        command = f"{red} g"
        if not red == green == blue:
            command = "0 g" if self.black else f"{red} {green} {blue} rg"
        return f"{command} {command.upper()}" if lines else command


def pdf(scene: Scene, paper: tuple[float, float] | None = None) -> bytes:
    """One scene, as large as suits portrait A4, or this paper turned whichever way suits the maze."""
    box = frame(scene.maze)

    def unit_on(sheet: tuple[float, float]) -> float:
        return min((sheet[0] - 2 * MARGIN) / box.width, (sheet[1] - 2 * MARGIN) / box.height, MAX_ROOM)

    width, height = sheet = max(portrait(paper), landscape(paper), key=unit_on) if paper else A4
    pages, unit = Pages(sheet, "A maze"), unit_on(sheet)
    pages.note_layout(scene.maze.layout)
    if scene.is_overlay:
        from mazekit.drawing.overlay import overlay

        side = max(box.width, box.height) * unit
        pages.picture(overlay(scene.maze, scene.line), (width - side) / 2, (height - side) / 2, side)
    else:
        left, top = (width - box.width * unit) / 2, (height - box.height * unit) / 2
        pages.paint(shapes(scene), left + box.margin * unit, top + box.margin * unit, unit)
    pages.next_page()
    return pages.finish()


def _path_operators(strokes: Strokes) -> str:
    """PDF has no arcs. A Bézier curve strays from a quarter turn by under 0.03% of the radius."""
    controls = np.zeros((len(strokes), 4))
    if strokes[:, 4].any():
        strokes = _within_quarter_turns(strokes)
        (starts, ends), half = tips(strokes), strokes[:, 4] / 2
        handle = (ends - starts) / (3 * np.cos(half / 2) ** 2)
        turn = np.exp(1j * half)
        controls = np.column_stack([pairs(starts + handle / turn), pairs(ends - handle * turn)])
    return commands(strokes, controls, "%r %r m ", "%r %r l ", "%r %r %r %r %r %r c ")


def _within_quarter_turns(strokes: Strokes) -> Strokes:
    """The same strokes, with each longer arc cut in two."""
    long = np.abs(strokes[:, 4]) > np.pi / 2
    (starts, ends), sweeps = tips(strokes[long]), strokes[long, 4]
    middles = (starts + ends) / 2 - 0.5j * (ends - starts) * np.tan(sweeps / 4)
    halves = np.stack([joining(starts, middles, sweeps / 2), joining(middles, ends, sweeps / 2)], axis=1)
    cut = strokes.repeat(1 + long, axis=0)
    cut[long.repeat(1 + long)] = halves.reshape(-1, 5)
    return cut

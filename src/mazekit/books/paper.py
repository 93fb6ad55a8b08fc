"""Trim sizes and margins, in points."""

import re
from typing import NamedTuple

from mazekit.books import kdp
from mazekit.books.kdp import INCH as INCH
from mazekit.errors import MazeError

MM = INCH / 25.4
UNITS = {"in": INCH, '"': INCH, "mm": MM, "cm": 10 * MM, "pt": 1.0}
PAPERS = {"a3": "297x420mm", "a4": "210x297mm", "a5": "148x210mm", "letter": "8.5x11in", "legal": "8.5x14in"}
MIN_SIDE, MAX_SIDE = 3 * INCH, 200 * INCH  # a side; PDF viewers open no more than the second
LENGTH = re.compile(rf"(?P<number>\d{{1,5}}(?:\.\d*)?|\.\d+)(?P<unit>{'|'.join(UNITS)})?")

SPARE = 0.25 * INCH  # added to each least margin, as a hand needs room that an eye does not
OUTER = kdp.MIN_MARGIN + SPARE


class Area(NamedTuple):
    """A rectangle on a page, from its top left."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def square(cls, centre: complex, side: float) -> "Area":
        return cls(centre.real - side / 2, centre.imag - side / 2, side, side)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> float:
        """Halfway from the left to the right."""
        return self.left + self.width / 2

    @property
    def centre(self) -> complex:
        return complex(self.middle, self.top + self.height / 2)

    def band(self, start: float, end: float) -> "Area":
        """The part between two shares of the height."""
        return Area(self.left, self.top + start * self.height, self.width, (end - start) * self.height)

    def inset(self, margin: float) -> "Area":
        return Area(self.left + margin, self.top + margin, self.width - 2 * margin, self.height - 2 * margin)

    def union(self, other: "Area") -> "Area":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Area(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)

    def without(self, top: float = 0, bottom: float = 0) -> "Area":
        return Area(self.left, self.top + top, self.width, self.height - top - bottom)


def trim_size(paper: str) -> tuple[float, float]:
    """The width and height of a paper, by its name or as in 6x9in.

    >>> trim_size("6 x 9 in"), trim_size("Letter")
    ((432.0, 648.0), (612.0, 792.0))
    """
    plain = _plain(paper)
    first, _, second = PAPERS.get(plain, plain).partition("x")
    across, down = LENGTH.fullmatch(first), LENGTH.fullmatch(second)
    if not (across and down and down["unit"]):
        problem = f"must be a size such as 6x9in or 148x210mm, or one of {', '.join(PAPERS)}, not {paper}"
        raise MazeError(problem, parameter="paper")
    width, height = _points(across, down["unit"]), _points(down, down["unit"])
    if not MIN_SIDE <= min(width, height) <= max(width, height) <= MAX_SIDE:
        raise MazeError(f"must have sides from 3 to 200 inches, not {paper}", parameter="paper")
    return width, height


def length(value: str | float) -> float:
    """A length such as 5mm or 0.25in. A bare number is millimetres."""
    match = LENGTH.fullmatch(_plain(value))
    if not match:
        raise MazeError(f"must be a width such as 5mm or 0.25in, not {value}", parameter="corridor")
    return _points(match, "mm")


def _points(length: re.Match[str], default_unit: str) -> float:
    return float(length["number"]) * UNITS[length["unit"] or default_unit]


def live_area(size: tuple[float, float], page: int, pages: int) -> Area:
    """What the margins leave of a page, counted from 1. An odd page lies to the right of the spine."""
    gutter = kdp.gutter(pages) + SPARE
    return Area(gutter if page % 2 else OUTER, OUTER, size[0] - gutter - OUTER, size[1] - 2 * OUTER)


def _plain(value: object) -> str:
    return "".join(str(value).lower().split()).replace("\N{MULTIPLICATION SIGN}", "x")

"""What Amazon's Kindle Direct Publishing asks of a paperback. Lengths are in points."""

import math
from collections.abc import Iterator

INCH = 72.0

MIN_PAGES, MAX_PAGES = 24, 828
MAX_PAGES_BY_SIZE = {(8.27, 11.69): 780, (8.5, 11.0): 590}  # A4 and letter, in inches
MIN_TRIM, MAX_TRIM = (4, 6), (8.5, 11.69)  # inches
MIN_LINE, MIN_TYPE = 0.75, 7
MIN_MARGIN = 0.25 * INCH
GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, math.inf: 0.875}  # inches, for up to so many pages

BLEED = 0.125 * INCH  # cut from each outer edge of the cover
WHITE_PAGE, CREAM_PAGE = 0.002252 * INCH, 0.0025 * INCH  # what a page adds to the spine
MIN_SPINE_PAGES = 79  # for words on the spine
SPINE_MARGIN = 0.0625 * INCH  # on each side of them, as the fold may shift
BARCODE = 2 * INCH, 1.2 * INCH


def gutter(pages: int) -> float:
    """The least margin beside the spine."""
    return next(inches for most, inches in GUTTERS.items() if pages <= most) * INCH


def spine_width(pages: int, cream: bool) -> float:
    return pages * (CREAM_PAGE if cream else WHITE_PAGE)


def notices(size: tuple[float, float], pages: int) -> Iterator[str]:
    """The reasons for which KDP would refuse a book of this trim size and length."""
    width, height = (round(side / INCH, 2) for side in size)
    if not (MIN_TRIM[0] <= width <= MAX_TRIM[0] and MIN_TRIM[1] <= height <= MAX_TRIM[1]):
        yield (
            "Amazon KDP prints pages from {} x {} to {} x {} inches, ".format(*MIN_TRIM, *MAX_TRIM)
            + f"and these are {width:g} x {height:g}."
        )
    if pages < MIN_PAGES:
        yield f"Amazon KDP binds books of {MIN_PAGES} to {MAX_PAGES} pages."
    if pages > (most := MAX_PAGES_BY_SIZE.get((width, height), MAX_PAGES)):
        yield f"Amazon KDP binds at most {most} pages of this size, and this book has {pages:,}."

"""Upright grids of filled cells, as games and spreadsheets draw them. Seams and grid lines are ignored."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import dist
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mazekit.vision.dots import hue_of
from mazekit.vision.endpoints import in_order, is_start_and_goals, unclear_ends, with_given
from mazekit.vision.floor_plan import DOORS
from mazekit.vision.illumination import LUMA
from mazekit.vision.morphology import (
    Mask,
    border_pixels,
    bounding_box,
    closing,
    component_pixels,
    dilate,
    erode,
    label,
    largest_two,
    middle,
    nearest,
    square_filter,
)
from mazekit.vision.reading import BLOCKED, OPENING, End, Reading, Unclear, reached, verify
from mazekit.vision.stroke_width import FAINT, quantile, sampled_lines

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazekit.model.positions import Position

SAMPLED = 150  # rows, and as many columns, are enough to find the lines
LARGEST = 9_000_000  # pixels: a larger picture is from a camera, and no screenshot
SMALLEST, FEWEST = 7, 4  # pixels across a tile, and tiles across a grid
REGULAR = 0.6  # how well the edges must keep to even lines, where 1 is exactly
WEAKEST = 0.07  # of the edges on the strongest line: the least that the outermost has
SEAM = 0.3  # pixels: if edges lie so far off the lines, there is something between the tiles
CROPPED = 0.1  # tiles: an edge of the picture that is so near to a line of the grid is one
MIDDLE = 0.3  # tiles: a tile's colour is sampled so far to each side of its centre
SAME = 0.18  # of the contrast between wall and floor: colours so close are one
RAREST = 0.08  # the least share of the tiles that is wall, or floor
ODD = 0.3  # the greatest share that is neither
ODD_LINE = 0.45  # and the greatest in one row or column
BROAD = 0.15  # open ground has more squares of four tiles than this, for each tile
MIXED = 0.4  # a tile with more than this share of other colours has none of its own
MAX_ENDS = 6  # more tiles with a letter or a dot are a pattern
LINED = 0.6  # the share of the tiles in a row that show grid lines, against the best row
FAINTEST_WALL = 150  # of 255, summed across it: how much darker a wall is than twice a grid line
WHOLE = 0.95  # the share of a floor that is in its two largest regions
SCATTERED = 0.5  # with less than this in the regions of the marks, or else in those two, it is obstacles
WALLED = 0.8  # the share of the outermost tiles that is wall, if there is an outer wall


class Axis(NamedTuple):
    """Where the lines between the tiles lie along one side of a picture, in pixels."""

    lines: NDArray[np.float64]
    seam: float  # half the width of a line

    @property
    def centres(self) -> NDArray[np.intp]:
        return ((self.lines[1:] + self.lines[:-1]) / 2).astype(np.intp)

    @property
    def samples(self) -> NDArray[np.intp]:
        """For each tile, some pixels across its middle."""
        reach = MIDDLE * (self.lines[1] - self.lines[0] - 2 * self.seam)
        return np.add.outer(self.centres, np.unique(np.linspace(-reach, reach, 7).astype(np.intp)))

    def widened(self, length: int) -> Axis:
        """With one more tile at each end, if the middle of that is in the picture."""
        pitch = self.lines[1] - self.lines[0]
        lines = np.r_[self.lines[0] - pitch, self.lines, self.lines[-1] + pitch]
        return self._replace(lines=lines[abs(lines - length / 2) < (length + pitch) / 2 - 1])

    def tile(self, pixels: Any) -> Any:
        """The tile that each pixel is in, or the nearest."""
        return np.searchsorted(self.lines[1:-1], np.add(pixels, 0.5))


@dataclass(frozen=True)
class Tiles:
    """A picture's tiles. The arrays have one element for each."""

    size: tuple[int, int]  # of the picture: its height and width
    rows: Axis
    cols: Axis
    colours: NDArray[Any]
    dark: Mask
    light: Mask
    plain: Mask  # mostly of one colour
    has_seams: bool  # whether lines show between tiles of one colour

    def read(self, start: Position | None, goals: list[Position]) -> Reading:
        """The maze that the tiles show. Tiles of an odd colour are its ends, and so are two gaps."""
        given = [self._tile(place) for place in filter(None, [start, *goals])]
        on_dark = len(given) > 1 and all(self.dark[tile] for tile in given)
        walls = self.light if on_dark or _has_light_walls(self.dark, self.light) else self.dark
        odd = ~self.dark & ~self.light
        # An outer row or column that is mostly odd is a title bar, a margin or the labels of an axis.
        inside, usual = np.zeros_like(odd), np.outer(odd.mean(axis=1) < ODD_LINE, odd.mean(axis=0) < ODD_LINE)
        inside[bounding_box(usual)] = _inside(walls)[bounding_box(usual)]
        odd &= inside
        marks = [self._end(tiles) for tiles in component_pixels(odd)]
        gaps = component_pixels(inside & ~erode(inside, 1) & ~walls & ~odd & _is_walled(walls))
        ways = [End(self._end(tiles).place, OPENING) for tiles in gaps]
        ink = square_filter(self._in_pixels(walls), round(max(self.rows.seam, self.cols.seam)), np.logical_or)
        area = self._in_pixels(inside)
        reading = Reading(ink, area, area & ~ink, "dark tiles" if walls is self.dark else "light tiles")
        pitch = np.diff(self.rows.lines).mean()
        try:
            ends = with_given(lambda: _shown(marks, ways), start, goals, pitch)
            tiles = [self._tile(end.place) for end in ends]
            astray = any(dist(end.place, nearest(area, end.place)) > pitch for end in ends)
            if astray or any(walls[tile] or not inside[tile] for tile in tiles):
                raise Unclear("an end is on a wall or outside the maze; choose a tile of the floor", "ends")
            # A tile of a third colour may be a wall of another kind, unless an end has that colour.
            unlike = [np.abs(self.colours - self.colours[tile]).max(axis=2) > FAINT for tile in tiles]
            others = odd & self.plain & np.all(unlike, axis=0)
            route = verify(walls | ~inside, others, tiles)
            if not (len(route) or self.has_seams):  # without lines, it is unsure where the grid ends
                raise Unclear(BLOCKED)
            if _is_ringed(inside & ~walls, odd, tiles[0]) if len(route) else _is_broad(walls & inside):
                raise Unclear(
                    "either colour may be the walls; give ends on plain tiles of the floor", "walls"
                )
        except Unclear as doubt:
            return replace(reading, doubt=doubt, candidates=(*marks, *ways))
        ends = [end._replace(place=nearest(reading.floor, end.place)) for end in ends]
        # In pixels a route gains by hugging each bend. If that takes it another way, it is kept to this one.
        hugging = verify(~reading.floor, ink, [end.place for end in ends], 0)
        visited = np.unique([self.rows.tile(hugging[:, 0]), self.cols.tile(hugging[:, 1])], axis=1)
        if visited.shape[1] > len(route) or others[tuple(visited)].any():
            chosen = np.zeros_like(walls)
            chosen[tuple(np.r_[route, tiles].T)] = True
            reading = replace(reading, floor=reading.floor & self._in_pixels(chosen))
        return replace(reading, ends=tuple(ends))

    def _tile(self, place: Position) -> Position:
        return int(self.rows.tile(place[0])), int(self.cols.tile(place[1]))

    def _end(self, tiles: NDArray[np.intp]) -> End:
        row, col = middle(tiles)
        hue = hue_of(self.colours[row, col])
        return End(
            (int(self.rows.centres[row]), int(self.cols.centres[col])), f"a {hue or 'marked'} tile", hue
        )

    def _in_pixels(self, tiles: Mask) -> Mask:
        rows, cols = (
            np.searchsorted(axis.lines, np.arange(side) + 0.5)
            for axis, side in zip((self.rows, self.cols), self.size, strict=True)
        )
        return np.pad(tiles, 1).take(cols, axis=1).take(rows, axis=0)


def find_tiles(picture: Image) -> Tiles | None:
    """The tiles of a picture, if its edges keep to a lattice whose cells are mostly of two colours."""
    if picture.width * picture.height > LARGEST:
        return None
    across, down = sampled_lines(picture, SAMPLED)
    if not ((cols := _axis(across)) and (rows := _axis(down))):
        return None
    pixels = np.asarray(picture.convert("RGB"))
    rows = _lined_part(pixels, rows, cols)
    cols = _lined_part(pixels.swapaxes(0, 1), cols, rows)
    samples = pixels.take(rows.samples, axis=0, mode="clip").take(cols.samples, axis=2, mode="clip")
    samples = samples.transpose(1, 3, 0, 2, 4).reshape(-1, len(rows.centres), len(cols.centres), 3)
    colours = np.median(samples, axis=0).astype(np.float32)
    inner = colours[1:-1, 1:-1].reshape(-1, 3)  # the outermost may be a margin
    first = _commonest(inner)
    others = inner[np.abs(inner - first).max(axis=1) > 2 * FAINT]
    if len(others) < RAREST * len(inner):
        return None
    pair = sorted([first, _commonest(others)], key=LUMA.dot)
    contrast = np.abs(pair[0] - pair[1]).max()
    marked = (np.abs(samples - colours).max(axis=3) > 2 * SAME * contrast).mean(axis=0)
    dark, light = (np.abs(colours - colour).max(axis=2) < SAME * contrast for colour in pair)
    for tiles in dark, light:  # a letter makes a tile an end, unless many have one, or a texture
        tiles &= (marked == 0) | (np.count_nonzero(marked[tiles]) > max(MAX_ENDS, RAREST * tiles.sum()))
    if min(dark.mean(), light.mean()) < RAREST or (dark | light).mean() < 1 - ODD:
        return None
    # Wall meets floor often, and along the lattice. A shadow's edge runs through tiles, and mixes them.
    if np.count_nonzero(dilate(dark, 1) & light) <= max(np.count_nonzero(marked > MIXED), *dark.shape):
        return None
    inside = _inside(dark)
    seams = [
        np.r_[_seams(pixels, rows, cols, tiles), _seams(pixels.swapaxes(0, 1), cols, rows, tiles.T)]
        for tiles in (dark & inside, light & inside)
    ]
    # Grid lines are all alike. Where they differ, some are the thin walls of a maze that is no grid of tiles.
    if any(len(lines) and lines.max() > 2 * np.percentile(lines, 10) + FAINTEST_WALL for lines in seams):
        return None
    has_seams = any(2 * np.count_nonzero(lines) > len(lines) for lines in seams)
    return Tiles((picture.height, picture.width), rows, cols, colours, dark, light, marked < MIXED, has_seams)


def _axis(lines: NDArray[np.uint8]) -> Axis | None:
    planes = np.ascontiguousarray(lines.transpose(2, 0, 1), np.int16)
    edges, length = np.append(0, (np.abs(np.diff(planes)) > FAINT).any(axis=0).sum(axis=0)), lines.shape[1]
    edges = edges**2  # a line of the grid crosses every row, and a letter few
    padded = 16 << length.bit_length()  # so that the pitch is found to a fraction of a pixel
    spectrum = np.fft.rfft(edges, padded)[: padded // SMALLEST] / max(edges.sum(), 1)
    fit = np.abs(spectrum) * (np.arange(len(spectrum)) * length / padded >= FEWEST - 0.5)
    if fit.max(initial=0) < REGULAR:
        return None
    first = (fit >= max(REGULAR, 0.65 * fit.max())).argmax()  # lines twice as close would fit as well
    peak = first + fit[first : first + padded // length].argmax()
    pitch, phase = padded / peak, -np.angle(spectrum[peak]) / (2 * np.pi)
    places = np.arange(length) / pitch - phase
    numbers = np.rint(places).astype(int)
    seam = quantile(abs(places - numbers) * pitch, edges, 0.7)
    # The grid reaches as far as edges keep to its lines, which a caption's do not.
    off = abs(places - numbers) * pitch > seam + 1
    strengths = np.bincount(numbers - numbers[0], edges * np.where(off, -1, 1))
    strong = strengths >= WEAKEST**2 * strengths.max()
    if max(abs(places - numbers)[[0, -1]]) * pitch <= max(seam + 2, CROPPED * pitch):
        # No line shows at the picture's own edge.
        strong[[0, -1]] |= strong[[1, -2]] | (seam < SEAM)
    low, high = np.flatnonzero(strong)[[0, -1]] + numbers[0]
    return Axis((np.arange(low, high + 1) + phase) * pitch, seam) if high - low >= FEWEST else None


def _lined_part(pixels: NDArray[np.uint8], rows: Axis, cols: Axis) -> Axis:
    """The rows that grid lines cross: one that the picture's edge cuts short may be, and a title is not."""
    wide = rows.widened(len(pixels))
    lined = np.ptp(_across_lines(pixels, wide, cols)[:, 1:-1], axis=2) > FAINT / 2
    grey = pixels[np.ix_(wide.centres, cols.centres)] @ LUMA
    # Dark lines do not show between dark tiles.
    dark = grey < np.quantile(grey, RAREST / 2) + FAINT
    hidden = dark[:, 1:] & dark[:, :-1]
    shares = (lined | (hidden & (2 * lined[hidden].sum() <= hidden.sum()))).mean(axis=1)
    light = ~dark[:, 1:] & ~dark[:, :-1]
    if np.count_nonzero(lined & light) <= LINED * np.count_nonzero(light):
        return rows
    crossed = np.pad(shares[np.newaxis] >= LINED * shares.max(), 2)
    run = max(component_pixels(closing(crossed, 1)), key=len)[:, 1] - 2  # a wall may be drawn over the lines
    return wide._replace(lines=wide.lines[run[0] : run[-1] + 2]) if len(run) >= FEWEST else rows


def _across_lines(pixels: NDArray[np.uint8], rows: Axis, cols: Axis) -> NDArray[Any]:
    """The greys across each upright line, at the middle of each row."""
    reach = int(cols.seam) + 3
    around = np.add.outer(np.rint(cols.lines).astype(int), np.arange(-reach, reach))
    return np.asarray((pixels[rows.centres] @ LUMA).take(around, axis=1, mode="clip"))


def _is_walled(walls: Mask) -> bool:
    return bool(border_pixels(walls[bounding_box(walls)]).mean() >= WALLED)


def _inside(walls: Mask) -> Mask:
    """The tiles within the outer wall, or all of them if there is none."""
    inside = np.zeros_like(walls)
    inside[bounding_box(walls) if _is_walled(walls) else np.s_[:]] = True
    return inside


def _commonest(colours: NDArray[Any]) -> NDArray[Any]:
    codes = (colours // 32 @ (64, 8, 1)).astype(int)
    return np.asarray(np.median(colours[codes == np.bincount(codes).argmax()], axis=0))


def _seams(pixels: NDArray[np.uint8], rows: Axis, cols: Axis, tiles: Mask) -> NDArray[Any]:
    """How much ink lies between each two of these tiles that are side by side."""
    between = _across_lines(pixels, rows, cols)[:, 1:-1][tiles[:, 1:] & tiles[:, :-1]]
    steps = np.abs(between - np.median(between[:, [0, -1]] if between.size else 0))
    return np.asarray((steps * (steps > FAINT)).sum(axis=1))


def _has_light_walls(dark: Mask, light: Mask) -> bool:
    """Whether the dark tiles hold together as a floor does, and the light ones are strips in it."""
    marks = list(map(tuple, np.argwhere(~dark & ~light)))
    if (reached(~dark, marks) if marks else largest_two(~dark)) < SCATTERED and largest_two(~light) >= WHOLE:
        return True
    within = dark & _inside(light)  # without a dark margin
    box = bounding_box(within if within.any() else dark)
    dark, light, border = dark[box], light[box], border_pixels(dark[box])
    if (
        np.count_nonzero(border & ~np.roll(border, 1)) <= DOORS
        or _is_broad(light)
        or 2 * dark.size < within.size
    ):
        return False
    return largest_two(~light) >= WHOLE and largest_two(~dark) < WALLED


def _is_ringed(floor: Mask, odd: Mask, start: Position) -> bool:
    """Whether the floor runs all round walls that hold together, as it does if the two are swapped."""
    regions, _ = label(floor)
    box = bounding_box(regions == regions[start])
    return bool(border_pixels(floor[box]).all() and largest_two((~floor | odd)[box]) >= WHOLE)


def _is_broad(tiles: Mask) -> bool:
    """Whether these tiles form open ground, and are not just strips."""
    squares = tiles[1:, 1:] & tiles[1:, :-1] & tiles[:-1, 1:] & tiles[:-1, :-1]
    return bool(squares.sum() > BROAD * tiles.sum())


def _shown(marks: list[End], ways: list[End]) -> list[End]:
    for ends in marks, marks + ways:
        if len(ends) == 2 or is_start_and_goals(ends):
            return in_order(ends)
    raise unclear_ends(ways, marks)

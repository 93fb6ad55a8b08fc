"""Recovering the rooms of a square grid from its walls, whatever the camera's angle."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from mazekit.errors import MazeError, Suggestion
from mazekit.vision.morphology import Mask, erode, row_filter
from mazekit.vision.stroke_width import Widths, measure_widths

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from mazekit.model.positions import Position

FOUR_SIDED = 0.08  # the share by which the maze's area may differ from that of its four corners
PITCHES = 0.4, 1.7  # times the measured pitch: the range in which a room's width is sought
REGULAR = 0.47  # how well the walls must keep to even lines: 1 is as well as their thickness allows
OBLONG = 1.7  # a room is at most so many times as long as wide; hexagons would pass for narrower ones
DRIFT = 0.3  # rooms: how far a line may be from its even place
MIDDLE = 0.2  # rooms: a wall is looked for so far to each side of an edge's middle
WOBBLE = 0.1  # rooms: and so far to each side of its line; the edge of a dot lies further off
UNSURE = 0.3, 0.6  # an edge whose inked share lies between these is neither wall nor passage
STRAY = 0.05  # the share of the ink that may lie off the walls that were found


@dataclass(frozen=True)
class Lattice:
    blocks: Mask  # (2r+1) x (2c+1), as a thin maze has them
    straighten: NDArray[np.float64]  # the homography from the picture to the upright grid
    lines: tuple[NDArray[Any], NDArray[Any]]  # where its rows and its columns of wall lie

    def rooms(self, places: ArrayLike) -> list[Position]:
        """The room at each of these places in the picture, or the nearest."""
        points = _mapped(self.straighten, np.reshape(places, (-1, 2)))
        rows, cols = (np.searchsorted(self.lines[axis][1:-1], points[:, axis]).tolist() for axis in (0, 1))
        return list(zip(rows, cols, strict=True))


def find_lattice(walls: Mask, inside: Mask) -> Lattice:
    """The grid that these walls lie on. It is refused unless every edge is plainly wall or passage."""
    corners = _corners(walls, inside)
    sides = np.hypot(*(corners - np.roll(corners, -1, axis=0)).T)
    height, width = round(max(sides[1], sides[3])), round(max(sides[0], sides[2]))
    upright = np.array([(0, 0), (0, width), (height, width), (height, 0)])
    # Pillow has x first, and puts a pixel's centre at a half.
    back = _homography(upright[:, ::-1] + 0.5, corners[:, ::-1] + 0.5).reshape(-1)[:8].tolist()
    warped = Image.fromarray(walls).transform((width + 1, height + 1), Image.Transform.PERSPECTIVE, back)
    ink = np.asarray(warped).view(np.uint8) > 0
    if not (widths := measure_widths(ink)):
        raise _no_grid("it has no corridors")
    rows, cols = _lines(ink.T, widths), _lines(ink, widths)
    if abs(np.log(np.diff(rows).mean() / np.diff(cols).mean())) > np.log(OBLONG):
        raise _no_grid("its rooms would be too narrow")
    blocks = np.ones((2 * len(rows) - 1, 2 * len(cols) - 1), bool)
    blocks[1::2, ::2] = _edges(ink, rows, cols, widths)
    blocks[::2, 1::2] = _edges(ink.T, cols, rows, widths).T
    inked = ink[np.ix_(_middles(rows), _middles(cols))]
    shut = blocks[1::2, :-1:2] & blocks[1::2, 2::2] & blocks[:-1:2, 1::2] & blocks[2::2, 1::2]
    blocks[1::2, 1::2] = inked & shut
    explained = blocks[np.ix_(_bands(rows, len(ink), widths), _bands(cols, ink.shape[1], widths))]
    if np.count_nonzero(ink & ~explained) > STRAY * np.count_nonzero(ink):
        raise _no_grid("walls run through its rooms")
    return Lattice(blocks, _homography(corners, upright), (rows, cols))


def _no_grid(why: str) -> MazeError:
    return MazeError(
        f"the maze is no square grid, as {why}", Suggestion("to solve it in pixels", rooms=False)
    )


def _corners(walls: Mask, inside: Mask) -> NDArray[np.float64]:
    """Where lines along the four sides meet, clockwise from the top left: a corner itself may be a gap."""
    edge = np.argwhere(inside & ~erode(inside, 1) & walls)
    if len(edge) < 8:
        raise _no_grid("it has no outer wall")
    turns = np.radians(np.arange(-44, 45, 4)[:, np.newaxis] + (225, 315, 45, 135))
    guesses = [edge[(edge @ [np.sin(turn), np.cos(turn)]).argmax(axis=0)] for turn in turns]
    rough = max(guesses, key=_area)
    first = rough.sum(axis=1).argmin() if _area(rough) else 0
    rough = np.roll(rough, -first, axis=0)
    if not abs(_area(rough) / np.count_nonzero(inside) - 1) < 0.5:
        raise _no_grid("it does not have four sides")
    sides = [_side(edge, rough[corner], rough[(corner + 1) % 4]) for corner in range(4)]
    meetings = np.cross(np.roll(sides, 1, axis=0), sides)
    corners: NDArray[np.float64] = meetings[:, :2] / np.where(meetings[:, 2:], meetings[:, 2:], np.nan)
    area = _area(corners) + len(edge) / 2  # the corners are at the centres of the outermost pixels
    if not abs(area / np.count_nonzero(inside) - 1) <= FOUR_SIDED:
        raise _no_grid("it does not have four straight sides")
    return corners


def _side(edge: NDArray[Any], first: NDArray[Any], last: NDArray[Any]) -> NDArray[np.float64]:
    """The line (a, b, c), with a row + b col + c = 0, that fits the outline between two rough corners."""
    length = max(np.hypot(*(last - first)), 1)
    along = (last - first) / length
    across = np.array([along[1], -along[0]])
    ahead, aside = (edge - first) @ along, (edge - first) @ across
    between = (ahead > length / 10) & (ahead < length * 0.9)
    slope = offset = 0.0
    for slack in 0.1, 0.03, 0.01:  # of the side's length: each fit sheds more of what is not on the line
        close = between & (abs(aside - slope * ahead - offset) <= max(slack * length, 0.9))
        if close.sum() > 2:
            slope, offset = np.polyfit(ahead[close], aside[close], 1)
    normal = across - slope * along
    return np.append(normal, -normal @ first - offset)


def _area(corners: NDArray[Any]) -> float:
    (a, b), (c, d) = corners[2] - corners[0], corners[3] - corners[1]
    return float(abs(a * d - b * c) / 2)


def _homography(sources: NDArray[Any], targets: NDArray[Any]) -> NDArray[np.float64]:
    """The perspective map that takes four points to four others."""
    equations = []
    for (y, x), (v, u) in zip(sources, targets, strict=True):
        equations += [[y, x, 1, 0, 0, 0, -v * y, -v * x], [0, 0, 0, y, x, 1, -u * y, -u * x]]
    return np.append(np.linalg.lstsq(equations, targets.reshape(-1), rcond=None)[0], 1).reshape(3, 3)


def _mapped(homography: NDArray[np.float64], points: NDArray[Any]) -> NDArray[np.float64]:
    mapped = np.column_stack([points, np.ones(len(points))]) @ homography.T
    return np.asarray(mapped[:, :2] / mapped[:, 2:])


def _lines(ink: Mask, widths: Widths) -> NDArray[np.float64]:
    """The grid's upright lines: the fewest evenly spaced ones that the upright walls keep to."""
    profile = row_filter(ink.T, round(widths.wall), np.logical_and).mean(axis=1)
    first, span = (widths.wall - 1) / 2, len(profile) - widths.wall
    places = np.arange(len(profile)) - first
    inner = profile * ((places > widths.pitch / 2) & (places < span - widths.pitch / 2))
    fewest, most = (round(span / widths.pitch / pitch) for pitch in PITCHES[::-1])
    counts = np.arange(max(fewest, 2), min(most, int(span / 2)) + 1)
    fits = np.array([inner @ np.cos(2 * np.pi * count * places / span) for count in counts])
    if not len(fits) or fits.max() <= REGULAR * np.sinc(widths.wall / widths.pitch) * inner.sum():
        raise _no_grid("its walls are not evenly spaced")
    count = counts[(fits >= 0.9 * fits.max()).argmax()]  # twice as many lines would fit almost as well
    lines = np.linspace(0, span, count + 1)
    line = np.rint(places / span * count).clip(0, count).astype(int)
    weights = profile * (abs(places - lines[line]) <= DRIFT * span / count) + 1e-9
    return first + np.bincount(line, weights * places) / np.bincount(line, weights)


def _bands(lines: NDArray[Any], length: int, widths: Widths) -> NDArray[np.intp]:
    """The block that each row of pixels belongs to: even on a line of the grid, and odd between two."""
    reach = widths.wall / 2 + MIDDLE * max(np.diff(lines).min() - widths.wall, 0)
    return np.searchsorted(
        np.column_stack([lines - reach, lines + reach]).reshape(-1)[1:-1], np.arange(length)
    )


def _middles(lines: NDArray[Any]) -> NDArray[np.intp]:
    return np.asarray(np.rint((lines[1:] + lines[:-1]) / 2), np.intp)


def _edges(ink: Mask, rows: NDArray[Any], cols: NDArray[Any], widths: Widths) -> Mask:
    """Whether each upright edge of each room is wall."""
    on_lines = row_filter(ink, int(WOBBLE * np.diff(cols).min()), np.logical_or)[:, np.rint(cols).astype(int)]
    reach = int(min(MIDDLE * np.diff(rows).min(), widths.corridor / 4))
    share = on_lines[_middles(rows)[:, np.newaxis] + np.arange(-reach, reach + 1)].mean(axis=1)
    if ((share > UNSURE[0]) & (share < UNSURE[1])).any():
        raise _no_grid("some walls stop halfway along a room")
    return share >= UNSURE[1]  # type: ignore[no-any-return]

"""Which tiles some collision shapes block.

A route runs between the centres of tiles. So a tile is blocked if a shape covers its centre, or if a thin
shape would otherwise be stepped across. A shape that was drawn a little too large then shuts no corridor.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mazekit.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.formats.tiled.level import Level
    from mazekit.formats.tiled.projection import Points

NUDGE = 1e-6 + 2e-6j  # in tiles; it keeps the edges of shapes that were snapped to the grid off its centres
MAX_WORK = 50_000_000  # tiles under or along all the shapes; a few bytes of a file can describe any number
MAX_SHAPES = 200_000  # which take a few seconds
# The lines of the lattice, each as a step along it and a step to the next line. Only hexagons have the last.
LINES = (1, 1j), (1j, 1), (1j - 1, 1)


def block(walls: NDArray[np.bool_], outlines: list[Points], level: Level) -> None:
    """Add the tiles that these outlines, which are in pixels, block."""
    if len(outlines) > MAX_SHAPES:
        raise MazeError(f"it has too many collision shapes: the limit is {MAX_SHAPES:,}")
    projection = level.projection
    outlines = [projection.to_lattice(outline) + NUDGE for outline in outlines]
    if sum(map(_work, outlines)) > MAX_WORK:
        raise MazeError(f"its collision shapes are too large: the limit is {MAX_WORK:,} tiles in all")

    def fill(centres: Points) -> None:
        walls[level.indices(projection.tiles(centres))[1]] = True

    def is_floor(centres: Points) -> NDArray[np.bool_]:
        inside, cells = level.indices(projection.tiles(centres))
        inside[inside] = ~walls[cells]
        return inside

    small = []
    for outline in outlines:
        covered = _covered(outline)
        fill(covered)
        if not len(covered) and max(np.ptp(outline.real), np.ptp(outline.imag)) < 1:
            small.append(outline.mean())
    fill(projection.nearest(np.array(small, complex)))  # a post or a rock blocks the tile that it stands on

    starts = np.concatenate([outline[:-1] for outline in outlines])
    ends = np.concatenate([outline[1:] for outline in outlines])
    for along, across in LINES if projection.is_hex else LINES[:2]:
        lines, distances = _crossings(starts, ends, along, across)
        before = lines * across + np.floor(distances) * along
        open_steps = is_floor(before) & is_floor(before + along)
        fill((lines * across + np.floor(distances + 0.5) * along)[open_steps])


def _work(outline: Points) -> float:
    return float(np.ptp(outline.real) * np.ptp(outline.imag) + np.abs(np.diff(outline)).sum())


def _covered(outline: Points) -> Points:
    """The centres inside a closed outline: along each line, those between one crossing and the next."""
    if outline[0] != outline[-1]:
        return np.empty(0, complex)
    lines, distances = _crossings(outline[:-1], outline[1:], 1, 1j)
    order = np.lexsort((distances, lines))
    firsts, stops = np.ceil(distances[order]).reshape(-1, 2).T
    runs, columns = _ranges(firsts, stops)
    return columns + 1j * lines[order][::2][runs]


def _crossings(starts: Points, ends: Points, along: complex, across: complex) -> tuple[Points, Points]:
    """Where edges cross the parallel lines of the lattice: which line, and how many steps along it."""
    inverse = np.linalg.inv([[along.real, across.real], [along.imag, across.imag]])
    (from_along, from_line), (to_along, to_line) = (inverse @ [p.real, p.imag] for p in (starts, ends))
    edges, lines = _ranges(np.ceil(np.minimum(from_line, to_line)), np.ceil(np.maximum(from_line, to_line)))
    shares = (lines - from_line[edges]) / (to_line - from_line)[edges]
    return lines, from_along[edges] + shares * (to_along - from_along)[edges]


def _ranges(firsts: Points, stops: Points) -> tuple[NDArray[np.intp], Points]:
    """All the whole numbers from each first up to its stop, and the index of the range that each is in."""
    counts = (stops - firsts).astype(np.intp)
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, firsts[owners] + np.arange(len(owners)) - (counts.cumsum() - counts)[owners]

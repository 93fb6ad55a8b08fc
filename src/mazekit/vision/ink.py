"""From a picture to its ink: how dark each block of pixels is, as a share of the walls' own darkness."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from mazekit.model.detection import PictureError
from mazekit.vision.components import Components
from mazekit.vision.dots import Dot, lift_dots
from mazekit.vision.floor_plan import WHOLE
from mazekit.vision.illumination import absorption, darkness_of, line_darkness
from mazekit.vision.morphology import (
    Mask,
    closing,
    dilate,
    filled_closing,
    largest_two,
    max_pool,
    square_filter,
    upsample,
)
from mazekit.vision.stroke_width import Widths, quantile

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazekit.model.positions import Position

WORKING_SIDE = 1200  # pixels: a photo is shrunk to about this, which also averages its grain away
WORKING_PITCH = 14  # pixels: but never so far that a wall and a corridor together have fewer
FAINTEST = 0.12  # a line that takes less of the light than this cannot be told from the paper's grain
ROUGH_INK = 0.38  # of the usual line's darkness: the threshold for a first look, to find a sample of wall
RULED = 0.7  # ruled lines have under this share of the pen's darkness, and matter if over it of the threshold
MISLED = 1.5  # if the sample's pitch is so many times the first measure, grain or lettering misled that
POOLED_CORRIDOR = 7  # pixels: the ink is pooled until corridors are between this and twice this
POOLED_SIDE = 440  # pixels: but no further than to a picture of this size
AMPLE = 60  # pixels: or, in a maze of a few large rooms, than to corridors so wide
SEAM = 0.15  # corridors: a thinner line of floor is no way, but mortar
BRICKS = 1 / 3  # corridors: thinner walls are lines, whose loose bits may be grain and are left loose
SPOTS = 0.02  # the share of the paper beside a crisp picture's walls that may be off white
HAZE, PLAIN, SOLID = 0.25, 0.4, 0.6  # of the walls' darkness: where ink begins, is plain, and bars the way
HAZY = 0.1  # if more of the floor lies between haze and solid, the picture may be a texture or a scene
WINDING = 0.6, 3  # times its length: how often rows and columns cross a wall, on a clean floor and a hazy
NEAT = 1.5  # walls: how thick the lines of a neat drawing are on average
JOINED = 0.55  # the least share of a doubtful maze's floor that is in two regions
ONE_OF_MANY = 0.2  # a piece of ink with a smaller share of all that is like wall may be a letter
TEXT = 0.004  # if no piece has more, the page is all letters, and is not worth a closer look
SMALL_PRINT = 0.1  # of the picture's side: a word is no higher
HAIRLINE = 0.4  # walls: a thinner line is a guide line or a seam


class NoWalls(PictureError):
    """A picture with nothing in it that is like a maze."""

    def __init__(self) -> None:
        super().__init__("the picture shows no maze: use one whose walls stand out from the floor")


@dataclass(frozen=True)
class Ink:
    """The widths and the dots count in blocks of `step` of the picture's pixels each way."""

    fine: NDArray[np.float32]  # the darkness, with `pool` values each way in a block
    pool: int
    step: int
    widths: Widths
    dots: list[Dot]
    light: bool  # whether the walls are lighter than the floor
    crisp: bool  # whether a computer drew it, and it has come through unharmed
    _components: dict[float, Components] = field(default_factory=dict, init=False)

    def components(self, threshold: float) -> Components:
        """The connected pieces of the ink that is darker than this. Several stages ask for the same."""
        if (threshold := round(threshold, 2)) not in self._components:
            self._components[threshold] = Components(self.darker_than(threshold))
        return self._components[threshold]

    def darker_than(self, threshold: float) -> Mask:
        return max_pool(self.fine > threshold, self.pool)

    def without(self, blocks: Mask) -> Ink:
        """The same with these blocks blank."""
        rows, cols = self.fine.shape
        fine = np.where(upsample(blocks, self.pool, (rows, cols)), 0, self.fine)
        return replace(self, fine=fine)

    def without_hairlines(self) -> Ink | None:
        """The same with only its thick lines, or None if the walls are too thin to tell from hairlines."""
        radius = int(HAIRLINE * ((self.widths.wall - 1) * self.pool + 1) / 2)
        # A scribbled wall is made of hairlines too, so its chinks are filled first.
        solid = closing(self.fine, radius // 2)
        thick = square_filter(square_filter(solid, radius, np.minimum), radius, np.maximum)
        return replace(self, fine=thick) if radius else None


def find_ink(picture: Image, stripes: Widths, light_walls: bool, ends: list[Position]) -> Ink:
    """The ink of a picture whose dark and light `stripes` are about so wide. `ends` help to find the maze."""
    rough = Widths(*stripes[::-1]) if light_walls else stripes
    factor = max(min(round(max(picture.size) / WORKING_SIDE), int(rough.pitch / WORKING_PITCH)), 1)
    picture = (picture if picture.mode in ("L", "RGB") else picture.convert("RGB")).reduce(factor)
    rough = Widths(rough.wall / factor, rough.corridor / factor)
    ends = [(row // factor, col // factor) for row, col in ends]
    planes, darkness, sample, widths = _look(absorption(picture, rough, light_walls), rough, ends)
    if widths.pitch > MISLED * rough.pitch:
        planes, darkness, sample, widths = _look(absorption(picture, widths, light_walls), widths, ends)
    level = float(np.median([*line_darkness(darkness, sample), FAINTEST]))
    darkness, dots = lift_dots(planes, darkness, sample, level, widths, light_walls)
    pool = max(int(min(widths.corridor / POOLED_CORRIDOR, max(picture.size) / POOLED_SIDE)), 1)
    pool = max(pool, int(widths.corridor / AMPLE))
    dots = [dot._replace(centre=(dot.centre[0] // pool, dot.centre[1] // pool)) for dot in dots]
    # Pooling makes a wall up to a block thicker.
    widths = Widths((widths.wall - 1) / pool + 1, widths.corridor / pool)
    crisp = _is_crisp(darkness, sample)
    ink = Ink(darkness / np.float32(level), pool, factor * pool, widths, dots, light_walls, crisp)
    if not _is_maze(ink):
        raise NoWalls
    return ink


def _is_maze(ink: Ink) -> bool:
    """Whether the likeliest piece of ink is a maze's wall, and no letter, table of figures or texture."""
    solid, components = ink.darker_than(PLAIN), ink.components(PLAIN)
    scores = components.wall_scores([])
    best = int(scores.argmax())
    box, away = components.boxes[best], ~dilate(ink.darker_than(SOLID), 2)
    if not best:
        return False
    winding = np.count_nonzero(components.winding & (components.left == best)) / components.lengths[best]
    hazy = bool((ink.darker_than(HAZE) & away)[box].sum() > HAZY * away[box].sum())
    one_of_many = scores[best] < ONE_OF_MANY * scores.sum()
    if not (hazy or one_of_many):
        return bool(winding >= WINDING[0])
    floor = largest_two(
        filled_closing(components.numbers[box] == best, 2 * ink.widths.corridor) & ~solid[box]
    )
    # A small maze has few windings, but is drawn in lines of one thickness round a floor in one piece.
    neat = floor > WHOLE and components.mean_thickness(best) <= NEAT * ink.widths.wall
    large = components.breadths[best] > SMALL_PRINT * min(solid.shape)
    return bool(floor > JOINED and (large if one_of_many else winding >= WINDING[not neat]))


def _is_crisp(darkness: NDArray[np.float32], walls: Mask) -> bool:
    """Whether the paper beside the walls is spotless, as it is in no photo, scan or JPEG."""
    beside = dilate(walls, 3) & ~dilate(darkness > FAINTEST, 1)
    return bool(np.count_nonzero(darkness[beside]) < SPOTS * np.count_nonzero(beside))


def _look(
    planes: NDArray[np.float32], rough: Widths, ends: list[Position]
) -> tuple[NDArray[np.float32], NDArray[np.float32], Mask, Widths]:
    """The planes and the darkness without any squared paper, a sample of the walls, and the widths there."""
    # Thin pale seams are filled, so that a wall of bricks or tiles is one piece.
    seam = int(SEAM * rough.corridor / 2) if rough.wall > BRICKS * rough.corridor else 0
    darkness = closing(darkness_of(planes), seam)
    lines = line_darkness(darkness, darkness > FAINTEST)
    if not len(lines):
        raise NoWalls
    # The cube lets the walls outweigh the many more lines of grain and of pale squared paper.
    threshold, (usual, darkest) = ROUGH_INK * quantile(lines, lines**3, 0.5), np.quantile(lines, (0.5, 0.98))
    components = Components(darkness > threshold)
    if RULED * threshold < usual < RULED * darkest:
        # Most lines are much paler than some, and yet pass for ink. If the darker wind, they are the maze.
        darker = (darkness - np.float32(usual)).clip(0)
        bared = Components(darker > ROUGH_INK * (darkest - usual))
        if bared.winding.sum() > len(bared.winding) / 2 and components.winding.mean() < 1 / 2:
            planes, darkness, components = planes - np.float32(usual), darker, bared
    wall_scores = components.wall_scores(ends)
    if wall_scores.max() <= TEXT * wall_scores.sum():
        raise NoWalls
    return planes, darkness, *components.sample(wall_scores >= wall_scores.max() / 2)

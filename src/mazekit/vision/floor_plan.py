"""A maze as one reading of the ink has it: its walls, its outline, and the floor between."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from mazekit.vision.morphology import (
    Mask,
    component_pixels,
    dilate,
    erode,
    filled_closing,
    label,
    largest_two,
    reaching_into,
)

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.positions import Position
    from mazekit.vision.stroke_width import Widths

TIGHT = 0.1  # corridors: the least room that a route needs on each side. A narrower gap is a break in a line
ROOMY = 0.2  # corridors: the room on each side in any gap that was meant as one
DOORS = 2  # a maze has no more ways in than this; with its colours swapped, they pass for walls
OPEN = 0.15  # an outer wall has no more than this share of gaps
WHOLE = 0.8  # the share of a maze's floor that is in its two largest regions
MAIN = 0.25  # a region with this share of the largest one's area is also part of the maze's floor


@dataclass(frozen=True)
class FloorPlan:
    walls: Mask
    inside: Mask  # all within the outline, walls included
    widths: Widths
    symbols: list[Position]  # letters and dots that lay loose on the floor
    alone: bool = True  # whether the picture has no other maze

    def floor(self, clearance: float) -> Mask:
        """Where a route may go that keeps so many corridors from the walls."""
        return self.inside & ~dilate(self.walls, self.margin(clearance))

    def margin(self, clearance: float) -> int:
        """A clearance in whole pixels. It is mostly rounded down, as a pixel matters in a narrow corridor."""
        return int(clearance * self.widths.corridor + 0.3)

    @cached_property
    def edge(self) -> Mask:
        return self.inside & ~erode(self.inside, 1)

    @cached_property
    def openness(self) -> int:
        """The length of outline that lies across a way in, and not along a wall or the notches of one."""
        return int(np.count_nonzero(self._roomy_ways_in))

    @property
    def is_walled(self) -> bool:
        return bool(self.openness <= OPEN * np.count_nonzero(self.edge))

    @property
    def lacks_a_side(self) -> bool:
        """Whether the main floor itself comes out along more of the outline than gaps take up."""
        return bool(sum(map(len, self.mouths(ROOMY))) > OPEN * np.count_nonzero(self.edge))

    @cached_property
    def reachable(self) -> Mask:
        """The main floor, right up to the walls."""
        return dilate(self.main_floor, self.margin(TIGHT) + 1) & self.inside & ~self.walls

    @cached_property
    def main_floor(self) -> Mask:
        """The floor, without sealed pockets and the slivers that lie along the outer wall."""
        regions, _ = label(self.floor(TIGHT))
        areas = np.bincount(regions.reshape(-1))
        areas[0] = 0
        return np.asarray(areas > MAIN * areas.max()).take(regions)

    def mouths(self, clearance: float) -> list[NDArray[np.intp]]:
        """The stretches of the outline where a route with this clearance can come out of the maze."""
        return component_pixels(self._ways_in(self.floor(clearance) & self.main_floor))

    @cached_property
    def _roomy_ways_in(self) -> Mask:
        return self._ways_in(self.floor(ROOMY))

    def _ways_in(self, floor: Mask) -> Mask:
        """The part of the outline from which this floor leads into the maze."""
        return self.edge & reaching_into(self.inside, floor, self.widths.wall + self.widths.corridor / 3)

    def is_passable(self, clearance: float) -> bool:
        """Whether the floor holds together at this clearance. Hexagons have doors of half their width."""
        return largest_two(self.floor(clearance) & self.main_floor) > WHOLE

    @property
    def is_whole(self) -> bool:
        """Whether the floor is in one piece or two, as it is not while guide lines are taken for walls."""
        return largest_two(self.floor(TIGHT)) > WHOLE

    @cached_property
    def spokes(self) -> int:
        """At how many places a wall comes in from the outer one. At none, a corridor runs all round."""
        shape = filled_closing(self.floor(TIGHT) & self.main_floor, self.widths.pitch)
        inward = reaching_into(shape, shape & self.walls, self.widths.corridor)
        return len(component_pixels(inward & ~erode(shape, 1)))

    @cached_property
    def breaches(self) -> list[NDArray[np.intp]]:
        """The stretches of the outline where the floor, or any pocket of it, comes out."""
        return component_pixels(self._roomy_ways_in)

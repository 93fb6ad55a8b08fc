"""The steps that a search may take from a room, as kernels read them."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.layouts.layout import Layout


class StepTable(NamedTuple):
    """`steps`, `step_mask` and `gates` are as a `Layout`'s. With diagonals, those are the odd sides."""

    steps: NDArray[np.int32]
    step_mask: int
    gates: NDArray[np.int32]
    diagonal_cost: float = 1.0  # the length of a step by an odd side
    avoids_corners: bool = False  # whether such a step needs floor on both hands

    @classmethod
    def of(cls, layout: Layout) -> StepTable:
        return cls(layout.steps, layout.step_mask, layout.gates)

    @classmethod
    def with_diagonals(cls, blocks: Layout, diagonal_cost: float, cuts_corners: bool) -> StepTable:
        steps = np.column_stack([blocks.steps, blocks.steps + np.roll(blocks.steps, -1)]).reshape(-1)
        gates = np.concatenate([steps[:4], np.zeros(4, np.int32)])  # a block is its own door
        # The root of 2 is cut short, so that sums are exact and equal routes tie.
        return cls(steps, 0, gates, round(diagonal_cost * 2**32) / 2**32, not cuts_corners)

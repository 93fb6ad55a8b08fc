"""What a file states beside its grid: the ends as numbers, and a key to the symbols."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

START_NAMES = "start", "source", "src", "entrance", "entry", "begin"
GOAL_NAMES = "goal", "end", "exit", "finish", "target", "destination", "dest"

Pair = tuple[int, int]


class Stated(NamedTuple):
    """What a file says of its grid."""

    start: Pair | None = None
    goal: Pair | None = None
    row_first: bool = False  # whether that is certain
    from_one: bool = False  # whether that is possible
    doubt: str = ""  # why an end that the file seems to give cannot be read
    key: Mapping[str, str] = {}  # by symbol: "wall", "floor", "start", "goal", or "other" for any other word
    pairs: Sequence[Pair] = ()  # all that look like positions, under any name

    def readings(self) -> dict[str, dict[str, Pair]]:
        """Each way to count, in words, with the ends that it gives.

        >>> Stated(goal=(1, 2)).readings()
        {'row first, from 0': {'goal': (1, 2)}, 'column first, from 0': {'goal': (2, 1)}}
        """
        ends = {role: end for role, end in (("start", self.start), ("goal", self.goal)) if end}
        return {
            f"{axis} first, from {base}": {
                role: (end[first] - base, end[1 - first] - base) for role, end in ends.items()
            }
            for base in range(1 + self.from_one)
            for first, axis in enumerate(["row"] if self.row_first else ["row", "column"])
        }

    def places(self) -> list[Pair]:
        """Wherever an end may be."""
        return [place for ends in self.readings().values() for place in ends.values()]

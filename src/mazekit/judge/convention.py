"""The four ways in which programs write a position."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Convention(NamedTuple):
    """Whether the column comes first, and whether the count begins at 1."""

    xy: bool = False
    one_based: bool = False

    def read(self, written: NDArray[Any]) -> NDArray[Any]:
        """Rows of numbers as positions. A floor stays first."""
        positions: NDArray[Any] = written - int(self.one_based)
        if self.xy:
            positions[:, -2:] = positions[:, :-3:-1].copy()
        return positions

    def instead_of(self, given: Convention) -> str:
        """How this differs from the one given, and the options that would choose it.

        >>> Convention(xy=True).instead_of(Convention(one_based=True))
        'with row and column swapped (--xy) and counted from 0 (drop --one-based)'
        """
        changes = []
        if self.xy != given.xy:
            changes.append(
                "with row and column swapped (--xy)" if self.xy else "with the row first (drop --xy)"
            )
        if self.one_based != given.one_based:
            changes.append(
                "counted from 1 (--one-based)" if self.one_based else "counted from 0 (drop --one-based)"
            )
        return " and ".join(changes)

    def __str__(self) -> str:
        return f"{'column' if self.xy else 'row'} first, from {int(self.one_based)}"


CONVENTIONS = [Convention(xy, one_based) for xy in (False, True) for one_based in (False, True)]

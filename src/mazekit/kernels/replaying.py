"""The two loops of a replay in which each turn depends on the last."""

import cython

if cython.compiled:
    from cython.cimports.mazekit.kernels._inputs import Ints
else:
    from mazekit.kernels._inputs import Ints


def swap(
    states: cython.uchar[::1],
    cells: Ints,
    others: cython.uchar[::1],
    now: cython.Py_ssize_t,
    then: cython.Py_ssize_t,
) -> None:
    """Go from `now` changes made to `then`. Change i swaps `others[i]` with the state of `cells[i]`.

    So a change that is made keeps what it replaced, and making it again undoes it.
    """
    with cython.nogil:
        for turn in range(max(then - now, now - then)):
            at: cython.Py_ssize_t = now + turn if then > now else now - 1 - turn
            states[cells[at]], others[at] = others[at], states[cells[at]]


def tally(totals: cython.int[::1], cells: Ints, amounts: cython.int[::1]) -> None:
    """Add each amount to its cell's total, and put the total so far in its place."""
    with cython.nogil:
        for at in range(len(cells)):
            totals[cells[at]] += amounts[at]
            amounts[at] = totals[cells[at]]

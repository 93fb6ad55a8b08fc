"""From the numbers of a list to its positions."""

from __future__ import annotations

import re
from functools import cache

import numpy as np

from mazekit.judge.rules import Walk
from mazekit.judge.tokens import COUNT, NUMBERS, Token

FAR = 10**9  # outside any maze, and safe to subtract from
DIGITS_ONLY = bytes(code if chr(code) in "-0123456789" else ord(" ") for code in range(256))
# A dash that is no minus sign, the ".0" of a whole number, and a number that is not whole.
DASH, ZEROS, FRACTION = r"-(?:(?<=[0-9]-)|(?![0-9]))", r"\.(?<=[0-9]\.)0++(?![0-9])", r"[0-9]++\.[0-9]++"
WITHIN = r"""(?:[ \t,;|/"']++|\]\[|:)"""  # what may part the numbers of one position


@cache
def _positions(width: int) -> re.Pattern[str]:
    """Positions in a row, with no lone number between them."""
    position = "[-0-9][0-9]*+" + f"{WITHIN}[-0-9][0-9]*+" * (width - 1)
    return re.compile(f"{position}(?:[^-0-9]++{position})*+")


def positions_in(tokens: list[Token], width: int) -> Walk:
    """The positions of a list, each of `width` numbers. A number that stands alone is no part of any.

    >>> positions_in([Token(NUMBERS, "2\\n(0, 0)-(0, -1), 14")], 2).tolist()
    [[0, 0], [0, -1]]
    """
    text = re.sub(ZEROS, "", "\n".join(token.text for token in tokens if token.kind in NUMBERS + COUNT))
    text = re.sub(DASH, " ", text)
    # Indented JSON has a line for each number, so that none stands beside another.
    found = " ".join(_positions(width).findall(re.sub(FRACTION, "x", text) if "." in text else text))
    digits = (found or text).encode("ascii", "replace").translate(DIGITS_ONLY).strip()
    numbers = np.maximum(np.minimum(np.fromstring(digits, np.int64, sep=" "), FAR), -FAR)
    if len(numbers) % width or (not found and "." in text):
        numbers = numbers[:0]
    return numbers.reshape(-1, width)

"""Shortening a long log, most of whose lines differ from a later one only in their numbers."""

from __future__ import annotations

from collections import Counter
from itertools import compress

import numpy as np

from mazekit.judge.tokens import WORD, tokenize

MIN_LENGTH = 1 << 15  # characters; a shorter text is quickly read as it is
SAME_DIGITS = bytes.maketrans(b"123456789", b"000000000")


def without_repeats(text: str, context: int) -> str:
    """A text without each line of words that comes again, other than the `context` lines round what is kept.

    Only the last answer counts, so the last line of each kind is enough. A line with no word is always kept,
    as it may be part of a list; and the context keeps a drawing whole, even if its rows have a log's prefix.

    >>> without_repeats("".join(f"Try {number}\\n" for number in range(10_000, 20_000)) + "EES", 1)
    'Try 19998\\nTry 19999\\nEES'
    """
    if len(text) < MIN_LENGTH:
        return text
    kinds = text.encode(errors="replace").translate(SAME_DIGITS).split(b"\n")
    repeated = {kind for kind, count in Counter(kinds).items() if count > 1 and _has_word(kind.decode())}
    if not repeated:
        return text
    last = dict(zip(kinds, range(len(kinds)), strict=True))
    needed = ~np.fromiter(map(repeated.__contains__, kinds), bool)
    needed[list(last.values())] = True
    so_far = np.pad(needed, (context + 1, context)).cumsum()
    is_near = so_far[2 * context + 1 :] > so_far[: len(kinds)]
    return "\n".join(compress(text.split("\n"), is_near.tolist()))


def _has_word(line: str) -> bool:
    return any(token.kind == WORD for token in tokenize(line))

"""The three levels of evidence, and a rule that rests on one of them."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple


class Evidence(StrEnum):
    STATED = "stated"  # an option, an exact key or a named format: it may decide anything
    STRUCTURAL = "structural"  # the shape of the maze: it decides unless other structure disagrees
    ASSUMED = "assumed"  # what people usually mean: it decides last, and always leaves a note


class Rule(NamedTuple):
    """A row of a table of rules. The manual prints the first line of the function's docstring."""

    apply: Callable[..., Any]
    evidence: Evidence
    reason: str = ""  # what the report says when this rule has decided

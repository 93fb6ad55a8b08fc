"""What is asked of an answer, and what is found in an output."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from mazekit.judge.convention import Convention

if TYPE_CHECKING:
    from mazekit.judge.rules import Walk
    from mazekit.judge.verdict import Verdict
    from mazekit.model.moves import Diagonal

Form = Literal["positions", "directions", "turns", "drawing", "length"]


@dataclass(frozen=True, kw_only=True)
class AnswerFormat:
    """The keys of an assignment's `[answer]`. Without a `form`, the format is not declared."""

    form: Form | None = None
    after: str | None = None
    before: str | None = None
    no_route: str | None = None
    mark: str | None = None
    xy: bool = False
    one_based: bool = False
    backwards: bool = False
    omits: Collection[str] = ()  # "start", "goal" or both
    shortest: bool = False
    diagonal: Diagonal = False

    @property
    def convention(self) -> Convention | None:
        """How positions are written, if that has been stated."""
        return Convention(self.xy, self.one_based) if self.form or self.xy or self.one_based else None


@dataclass(frozen=True, eq=False)
class Answer:
    """The answer in an output. Positions wait for a convention; any other answer has its `verdict`."""

    verdict: Verdict | None = None
    positions: list[Walk] = field(default_factory=list)  # its readings, as the program wrote them
    omits: Collection[str] = ()  # the ends that they may leave out, as "Move to (1, 2)" does the start
    stated: bool = True  # whether its format is known, so that no other reading need be thought of
    doubt: str = ""  # why it may not be the program's answer, and so cannot be called wrong

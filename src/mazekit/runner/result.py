"""What became of a program on one maze."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal

from mazekit.judge.answer import Answer
from mazekit.judge.verdict import Verdict
from mazekit.runner.exit_status import END_OF_INPUT, ProcessResult, last_lines

if TYPE_CHECKING:
    from mazekit.drawing.scene import Scene
    from mazekit.judge import Judge
    from mazekit.judge.convention import Convention
    from mazekit.model.maze import Maze
    from mazekit.model.trace import Trace
    from mazekit.runner.cases import Case

LINES_KEPT = 12  # of each stream: enough for the end of a traceback
PROMPT = re.compile(r"\b(enter|type|which|what)\b.{0,40}\bfile|file ?(name|path)?\s*[?:>]", re.I)


@dataclass(frozen=True, eq=False)
class Run:
    """What became of a program on one maze. It is true if it passed.

    Attributes
    ----------
    name : str
        The maze's name.
    maze : Maze
    outcome : {"passed", "wrong", "unreadable", "crashed", "timed-out"}
        An unreadable run is neither right nor wrong: it could not be judged.
    reason : str
        Why, as the rest of a sentence.
    seconds : float
        How long the program ran.
    stdout, stderr : str
        The last lines of its output, and of its standard error.
    verdict : Verdict or None
        The verdict on its answer. It is None if the program crashed or timed out.
    figures : dict
        A micromouse's scores and totals.

    Examples
    --------
    >>> from mazekit import parse, run
    >>> [result] = run(parse("S.#\\n#.E"), "echo no path")
    >>> result.outcome, result.reason
    ('wrong', 'it says there is no route, but there is one of 3 moves')
    """

    name: str
    maze: Maze = field(repr=False)
    outcome: Literal["passed", "wrong", "unreadable", "crashed", "timed-out"]
    reason: str
    seconds: float = 0
    stdout: str = field(default="", repr=False)
    stderr: str = field(default="", repr=False)
    verdict: Verdict | None = field(default=None, repr=False)
    capped: bool = field(default=False, repr=False)  # whether it was stopped at one of the limits
    overflowed: bool = field(default=False, repr=False)  # whether its stack seems to have filled
    figures: dict[str, Any] = field(default_factory=dict, repr=False)
    race: Trace | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.outcome == "passed"

    @property
    def prompted(self) -> bool:
        """Whether the program seems to have asked for a file's name."""
        return bool(PROMPT.search(self.stdout) or PROMPT.search(self.stderr))

    @property
    def advice(self) -> str:
        """How the program may have to be started, if its failure suggests another way."""
        asked = any(sign in self.stderr for sign in (*END_OF_INPUT, "input(", "java.util.Scanner"))
        if (self.outcome == "crashed" and asked) or (not self and self.prompted):
            return "it may be asking a question, which --type or stdin can answer; {} is the maze's file"
        if self.outcome == "crashed" and ("FileNotFound" in self.reason or "NoSuchFile" in self.reason):
            return "it may open a fixed file name, which --maze-file or maze_file can give it"
        return ""

    def scene(self) -> Scene:
        """The maze, with the route as far as it is legal, and its first wrong step.

        Returns
        -------
        Scene
        """
        return self._walk.scene(self.maze)

    def trace(self) -> Trace:
        """The walk, to be watched. It has no steps if the program gave none.

        Returns
        -------
        Trace
        """
        return self._walk.trace(self.maze) if self.race is None else self.race

    @property
    def _walk(self) -> Verdict:
        return Verdict("unreadable", self.reason) if self.verdict is None else self.verdict

    def summary(self) -> dict[str, Any]:
        """The result as plain data.

        Returns
        -------
        dict
        """
        result = {"maze": self.name, "outcome": self.outcome, "reason": self.reason}
        return result | {"seconds": round(self.seconds, 4)} | self.figures | {"stderr": self.stderr}


def unjudged(case: Case, process: ProcessResult) -> Run:
    """A run with the process's failure, if it had one, and as yet no verdict."""
    outcome, reason = process.failure() or ("unreadable", "")
    stdout, stderr = last_lines(process.stdout, LINES_KEPT), last_lines(process.errors, LINES_KEPT)
    overflowed = outcome == "crashed" and process.overflowed
    return Run(
        case.name,
        case.maze,
        outcome,
        reason,
        process.seconds,
        stdout,
        stderr,
        None,
        bool(process.cap),
        overflowed,
    )


def with_verdict(run: Run, verdict: Verdict) -> Run:
    return replace(run, outcome=verdict.outcome, reason=verdict.reason, verdict=verdict)


def judge_run(case: Case, process: ProcessResult, judge: Judge) -> Run:
    """A process's failure, or else the verdict on what it printed."""
    return judge_each_way(case, process, judge, [judge.format.convention])[0]


def judge_each_way(
    case: Case, process: ProcessResult, judge: Judge, conventions: Sequence[Convention | None]
) -> list[Run]:
    """The run under each of these conventions. The output is read only once."""
    run = unjudged(case, process)
    answer = _answer(process, judge, failed=run.outcome != "unreadable")
    if answer is None:
        return [run] * len(conventions)
    return [with_verdict(run, judge.verdict(answer, convention)) for convention in conventions]


def _answer(process: ProcessResult, judge: Judge, failed: bool) -> Answer | None:
    """The program's answer, or None if its failure stands. Many programs raise an exception for no route."""
    no_route, exception = judge.format.no_route, process.exception or ""
    if not failed:
        answer = judge.read(process.stdout)
        unread = answer.verdict is not None and answer.verdict.outcome == "unreadable"
        if unread and no_route and no_route.lower() in process.errors.lower():
            return Answer(judge.rules.no_route())
        return answer
    if process.wanted_input:  # "Press Enter to exit" is no crash, if an answer came before it
        answer = judge.read(process.stdout)
        return None if answer.verdict is not None and answer.verdict.outcome == "unreadable" else answer
    if process.cap or not exception:
        return None
    if no_route:  # in the exception alone, as a traceback also quotes the source round a real crash
        return Answer(judge.rules.no_route()) if no_route.lower() in exception.lower() else None
    if judge.rules.best.solved:
        return None
    if "\n    raise " in process.stderr or judge(exception.rpartition(": ")[2]):
        reason = f"it died of {exception}; if that means no route, declare no_route in an assignment file"
        return Answer(Verdict("unreadable", reason))
    return None

"""Proposing an assignment: the first one under which the teacher's own solution passes on every maze."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, product
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import east_asian_width

from mazekit.errors import MazeError
from mazekit.judge import OMISSIONS, Judge
from mazekit.judge.answer import AnswerFormat, Form
from mazekit.judge.convention import CONVENTIONS, Convention
from mazekit.judge.declared import copies_in
from mazekit.judge.drawings import ARROWS, DIGITS
from mazekit.judge.tokens import clean
from mazekit.runner.cases import Case, Mazes, Read, gather
from mazekit.runner.exit_status import Limits, ProcessResult
from mazekit.runner.hunt.hunter import Hunter
from mazekit.runner.hunt.mazes import without_route
from mazekit.runner.program import MAZE, Command, split
from mazekit.runner.result import Run, judge_run
from mazekit.runner.running import Runner, start_runner
from mazekit.search.solve import solve

if TYPE_CHECKING:
    from mazekit.runner.assignment import Assignment

LIST_FORMS: list[Form] = ["positions", "directions", "turns"]
MAX_LABELS = 12  # of each kind of text, from the end of the output: an answer comes last, or nearly
MIN_LETTERS = 5  # different ones, in a phrase; a drawing has a start, a goal and two kinds of mark
MAX_DRAWINGS = 4  # from the end of the output, whose symbols are tried as the route's
# What may introduce an answer: a tag, a box, the words at the start of a line up to a colon or a number,
# or the brackets that open Python's list of tuples.
LABEL = re.compile(
    r"<\w+>|\\boxed\{|^[^\w\n]*[^\W\d][^\d\n:=(\[]{2,40}[:=]?|[^\W\d][\w ]{0,20}[)\"']?[:=]|\):|^\[\(", re.M
)


class Trial(NamedTuple):
    case: Case
    process: ProcessResult

    def judged(self, assignment: Assignment) -> Run:
        return judge_run(self.case, self.process, Judge(self.case.maze, assignment, hints=False))


def propose(mazes: Mazes, given: Assignment, read: Read, limits: Limits) -> tuple[Assignment, list[Run]]:
    """An assignment that completes the given one, and the solution's runs under it, which all pass."""
    with start_runner(given) as runner:
        cases = list(gather(mazes, read, runner.folder, given))
        solvable = [case for case in cases if solve(case.maze).solved]
        if not solvable:
            raise MazeError("none of these mazes has a route: give one that has")
        runner, trials, proposal = _with_answer_format(runner, solvable, limits)
        shut = [case for case in cases if case not in solvable]
        tried = shut or _made_without_route(runner, cases, read, limits)
        failures = [Trial(case, runner.execute(case, limits)) for case in tried]
        choices = (replace(proposal, no_route=text) for text in _no_route_texts(failures, trials))
        passing = (each for each in choices if all(trial.judged(each) for trial in failures + trials))
        if complete := next(passing, None):
            proposal, cases = complete, solvable + tried
        elif shut:
            raise MazeError(
                f"the solution prints no text that says that {shut[0].name} has no route: add some"
            )
        else:
            proposal = replace(proposal, promises=[*dict.fromkeys([*given.promises, "route"])])
        runs = list(replace(runner, assignment=proposal).attempts(cases, limits))
    if not all(runs):
        raise MazeError("the solution does not give the same answer twice, so nothing can be proved by it")
    return replace(proposal, run=None if given.run and _is_outside(given.run) else proposal.run), runs


def _is_outside(command: Command) -> bool:
    """Whether it runs a file outside the folder, which for every student would be the teacher's solution."""
    name, *arguments = (word for word in split(command) if word != MAZE)
    return any(Path(word).is_absolute() or word.startswith("..") for word in arguments or [name])


def _with_answer_format(
    runner: Runner, cases: list[Case], limits: Limits
) -> tuple[Runner, list[Trial], Assignment]:
    """The way to give the solution its maze, what it then prints, and the format of that."""
    given = runner.assignment
    typing = replace(runner, assignment=replace(given, stdin=[MAZE]))
    firsts = []
    for each in [runner] if given.stdin else [runner, typing]:
        trials = [Trial(case, each.execute(case, limits)) for case in cases]
        firsts.append(trials[0])
        for assignment in _formats(each.assignment, trials[0]):
            if all(trial.judged(assignment) for trial in trials):
                return each, trials, assignment
    first = firsts[0].judged(given)
    cause = "no one form fits its answers" if first else first.reason
    raise MazeError(
        f"no assignment can be proposed for this solution: {'; '.join(filter(None, [cause, first.advice]))}. "
        f"Its output for {cases[0].name} ends:\n{first.stdout}"
    )


def _formats(given: Assignment, trial: Trial) -> Iterator[Assignment]:
    """Each format that an output could have. A route says more than a length, and a label outlasts a log."""
    output = clean(trial.process.stdout)
    labels = _labels(output)
    bounds = [*product(labels, [None]), (None, None), *product(labels, _closings(output, labels))]
    for (after, before), form in product(bounds, LIST_FORMS):
        stated = replace(given, form=form, after=after, before=before)
        if trial.judged(stated).outcome in ("passed", "wrong"):
            yield from _variants(stated)
    drawings = islice(copies_in(trial.case.maze, output, "", backwards=True), MAX_DRAWINGS)
    symbols = sorted({chr(code) for drawing in drawings for code in drawing.added.flat} - {" "})
    marks = [given.mark] if given.mark else [*symbols, ARROWS, DIGITS] if symbols else []
    yield from (replace(given, form="drawing", mark=mark) for mark in marks)
    yield from (replace(given, form="length", after=after, before=before) for after, before in bounds)


def _variants(given: Assignment) -> Iterator[Assignment]:
    """Each way in which a list may be meant, the plainest first."""
    conventions = [Convention(given.xy, given.one_based)] if given.xy or given.one_based else CONVENTIONS
    for omits, backwards, (xy, one_based) in product(OMISSIONS, (False, True), conventions):
        yield replace(given, xy=xy, one_based=one_based, backwards=backwards, omits=omits)


def _labels(output: str) -> list[str]:
    found = (label.strip() for label in reversed(LABEL.findall(output[:100_000] + "\n" + output[-100_000:])))
    before_number = reversed(re.findall(r"([^\W\d]+ [^\W\d]+) \d", output[-200:]))  # as in "has length 6"
    return [*dict.fromkeys(chain(found, before_number))][:MAX_LABELS]


def _closings(output: str, labels: list[str]) -> list[str]:
    """What may follow an answer on its line: a closing tag, or the next word."""
    words = re.findall(r"</\w+>|[^\W\d]{2,}", output[-200:])
    return [word for word in dict.fromkeys(words) if word not in labels][-MAX_LABELS:]


def _no_route_texts(failures: list[Trial], solved: list[Trial]) -> Iterator[str]:
    """What the solution says only where there is no route, less any numbers that may vary."""
    for _, process in failures[:1]:
        lines = [*clean(process.stdout).splitlines(), *process.errors.splitlines()[-1:]]
        phrases = (re.split(r"(?<=\D\D\D)[(\[]?\d", line.strip())[0].strip(" .!") for line in reversed(lines))
        texts = [
            phrase for phrase in phrases if phrase and not any(phrase in each.stdout for _, each in solved)
        ]
        judge = Judge(failures[0].case.maze, AnswerFormat(), hints=False)
        # A row of a drawing differs too, but has few letters. A claim that the grammar knows comes first.
        worded = [text for text in texts[:200] if _is_worded(text) or judge(text)]
        yield from sorted(worded, key=lambda text: not judge(text))


def _is_worded(text: str) -> bool:
    letters = set(filter(str.isalpha, text))
    return len(letters) >= MIN_LETTERS or any(east_asian_width(letter) == "W" for letter in letters)


def _made_without_route(runner: Runner, cases: list[Case], read: Read, limits: Limits) -> list[Case]:
    """A maze like the teacher's that has no route, if any can be written."""
    try:
        hunter = Hunter(runner, cases, read, limits, lambda _: None)
    except MazeError:
        return []
    made = list(islice(filter(None, map(hunter.case, without_route(hunter.rules))), 1))
    return [replace(case, name="a maze with no route") for case in made]

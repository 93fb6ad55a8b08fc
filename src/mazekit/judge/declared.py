"""Reading an answer whose format an assignment declares. The reading is strict, and needs only the end."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mazekit.judge.answer import Answer, AnswerFormat, Form
from mazekit.judge.copies import Copy, copies
from mazekit.judge.directions import is_turning
from mazekit.judge.drawings import is_plausible, judge_drawing
from mazekit.judge.grammar import LISTS
from mazekit.judge.positions import positions_in
from mazekit.judge.tokens import COLON, COUNT, NEWLINE, STOP, Token, clean, lower_case, tokenize
from mazekit.judge.verdict import Verdict

if TYPE_CHECKING:
    from mazekit.judge.rules import Rules
    from mazekit.model.maze import Maze

DESCRIBED: dict[Form | None, str] = {"drawing": "a drawing of this maze", "length": "one number"}
SHORT = 4  # characters, as in NO, -1 and None
WINDOW, GROWTH = 1 << 14, 16  # the characters that are read first, and how that grows if they are too few


def read_declared(rules: Rules, text: str, format: AnswerFormat) -> Answer:
    """The answer in an output, by the steps that docs/assignments.md lists."""
    lower = lower_case(text)
    after, no_route = lower_case(format.after or ""), lower_case(format.no_route or "")
    found = _last_after(lower, after, no_route) if after else 0
    start = found + len(after)
    stop = _end(lower, lower_case(format.before), start) if format.before and found >= 0 else len(text)
    denied = _last_claim(lower, no_route, stop) if no_route else -1
    if denied >= 0 and (denied >= found or format.form == "drawing"):
        return Answer(rules.no_route())
    if found < 0:
        return _unreadable(f"it does not print {format.after!r}", format)
    text = text[start:stop]
    answer = _drawing(rules, text, format) if format.form == "drawing" else _list(rules, text, format)
    where = f"after {format.after!r}" if after else "in it"
    return answer or _unreadable(
        f"there is no answer in the form of {DESCRIBED.get(format.form, format.form)} {where}", format
    )


def windows(text: str, from_end: bool) -> Iterator[tuple[str, bool]]:
    """Ever longer parts of a text, and whether each is all of it. A long log is then never read."""
    size = WINDOW
    while size * 2 < len(text):
        yield text[-size:] if from_end else text[:size], False
        size *= GROWTH
    yield text, True


def _end(text: str, before: str, start: int) -> int:
    """Where `before` next occurs. Braces pair off, as they do in `\\boxed{\\text{RRD}}`."""
    stop = text.find(before, start)
    while before == "}" and stop >= 0 and text.count("{", start, stop):
        opened, start = text.count("{", start, stop), stop
        for _ in range(opened):
            stop = text.find("}", stop + 1) if stop >= 0 else -1
    return len(text) if stop < 0 else stop


def _last_claim(text: str, no_route: str, stop: int) -> int:
    """Where `no_route` last occurs. A short one must stand alone, or NO would be found in "nodes"."""
    found = text.rfind(no_route, 0, stop)
    while found >= 0 and len(no_route) <= SHORT and no_route.isascii():  # Chinese has no spaces
        end = found + len(no_route)
        if not (text[found - 1 : found].isalnum() or text[end : end + 1].isalnum()):
            break
        found = text.rfind(no_route, 0, end - 1)
    return found


def _last_after(text: str, after: str, no_route: str) -> int:
    """Where `after` last occurs, other than as part of `no_route`: "Path:" in "Path: None", say."""
    found = text.rfind(after)
    reach = len(no_route) - 1
    while found >= 0 and no_route and no_route in text[max(found - reach, 0) : found + len(after) + reach]:
        found = text.rfind(after, 0, found + len(after) - 1)
    return found


def copies_in(maze: Maze, text: str, marks: str, backwards: bool) -> Iterator[Copy]:
    """Blank lines round a drawing are no rows, unless it cannot do without them, as its floor is blank."""
    lines = text.split("\n")
    yield from copies(maze, [line for line in lines if line.strip()], marks, backwards)
    yield from copies(maze, lines, marks, backwards)


def _drawing(rules: Rules, text: str, format: AnswerFormat) -> Answer | None:
    marks = clean(format.mark or "")
    for copy in copies_in(rules.maze, text, marks, backwards=not format.after):
        if is_plausible(rules.maze, copy, marks):
            return Answer(judge_drawing(rules, copy, marks))
    return None


def _list(rules: Rules, text: str, format: AnswerFormat) -> Answer | None:
    tokens = _list_tokens(text, format, stairs=len(rules.maze.shape) > 2)
    if not tokens:
        return None
    if format.form == "length":
        return Answer(rules.length(next(int(each.text[:12]) for each in tokens if each.kind == COUNT)))
    if format.form == "positions":
        positions = positions_in(tokens, len(rules.maze.shape))
        return Answer(positions=[positions], omits=format.omits) if len(positions) else None
    spellings = [each for each in rules.spellings(tokens) if is_turning(each) == (format.form == "turns")]
    verdict = rules.judge_moves([each[::-1] for each in spellings] if format.backwards else spellings)
    return None if verdict is None else Answer(verdict)


def _list_tokens(text: str, format: AnswerFormat, stairs: bool) -> list[Token]:
    """The list that begins a text or, if `after` is not declared, the last run of lines in its form."""
    pattern = LISTS.get(str(format.form), LISTS["moves"])
    match = None
    for window, whole in windows(text, from_end=not format.after):
        # A length has no more lines, so it is parted from any numbers below it.
        tokens = tokenize(window.replace("\n", "\n\n") if format.form == "length" else window, stairs)
        kinds = "".join(token.kind for token in tokens)
        if format.after:
            match = pattern.match(kinds, len(kinds) - len(kinds.lstrip(NEWLINE + COLON + STOP)))
            if whole or not match or kinds.count(NEWLINE, match.end()) > 1:
                break
        else:
            runs = [run for run in pattern.finditer(kinds) if kinds[run.start() - 1 : run.start()] in NEWLINE]
            if runs and (whole or kinds.count(NEWLINE, 0, runs[-1].start()) > 1):
                match = runs[-1]
                break
    return tokens[match.start() : match.end()] if match else []


def _unreadable(cause: str, format: AnswerFormat) -> Answer:
    otherwise = f", and it does not say {format.no_route!r}" if format.no_route else ""
    return Answer(Verdict("unreadable", cause + otherwise))

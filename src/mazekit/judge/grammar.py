"""The grammar of an answer, which docs/checking.md prints: lists, their labels, and the claim of no route.

Each pattern here is matched against the kinds of the tokens, which tokens.py names.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from mazekit.judge.tokens import COLON, COUNT, FILLER, MOVE, NEWLINE, NUMBERS, STOP, WORD, Token

Label = Literal["answer", "log", "other", "none"]

POSITION_LINE, MOVE_LINE = r"[fm]*+n[nfc]*+", r"[fc]*+m[mfc]*+"
LINE_END = r"(?:\.|(?=\n|$))"
LINES = {"positions": POSITION_LINE, "moves": MOVE_LINE}
CONTINUATIONS = {form: re.compile(rf"(?:\.?\n{line}(?={LINE_END}))*+") for form, line in LINES.items()}
# As an assignment declares them: whole lines, of which the last may end in a full stop.
LISTS = {form: re.compile(rf"{LINES[form]}{CONTINUATIONS[form].pattern}(?={LINE_END})") for form in LINES}
LISTS["length"] = re.compile(rf"f*cf*(?={LINE_END})")
# Words such as "see" and "s" look like moves, so a list of moves has its line to itself, or follows a colon.
PHRASE = re.compile(
    rf"(?P<moves>(?<![^\n:]){MOVE_LINE}(?![wn:])|(?<=:){MOVE_LINE}(?=w++(?!:)))"
    r"|(?P<positions>(?:(?<![^\n:])[fm]*+)?n[nfc]*+)|(?P<drawing>d)"
)
# Some words that no colon follows; or one value between two keys, as in JSON.
CLAUSE = re.compile(r"(?<=:)[wc](?=[wfm]:)|[wfmnc]++(?!:)")

# These are matched against words, in lower case, without those that change nothing.
NEUTRAL = {"a", "an", "any", "the", "this", "there", "it", "i", "we", "you", "maze", "sorry"}
NEUTRAL |= {"is", "are", "was", "be", "been", "has", "have", "does", "did"}
NEUTRAL |= {"given", "shortest", "final", "best", "bfs", "dfs"}
WAY = "(?:valid |possible )?(?:path|route|solution|way|way out|exit|escape)"
GOAL = "(?:goal|exit|end|finish|target|destination|cheese)"
PLACES = f"(?: (?:from|to|between|and|through|of|for|in|start|source|[a-z]|{GOAL}))*"
ANSWER_LABEL = re.compile(
    f"(?:(?:solution )?(?:path|route)|solution|solved|solvable|answer|result|moves|directions)"
    f"{PLACES}(?: found| exists)?"
)
LOG_LABEL = re.compile(
    r"\b(?:visit|explor|expand|tried|try|check|queue|stack|frontier|neighbo|wall|order|current|partial"
    r"|backtrack|dead end|so far|expect|assert"
    r"|possible move|valid move|allowed)|error|exception"
)
NO_ROUTE = re.compile(
    rf"(?:not? {WAY}{PLACES}(?: could)?(?: found| exists| available| possible)?"
    rf"|(?:{WAY}|{GOAL}){PLACES}(?: could)? not (?:found|exist|possible)"
    rf"|(?:could not|not|unable to|failed to) (?:find {WAY}|(?:find|reach) {GOAL}|solve)"
    rf"|(?:{GOAL} )?(?:unreachable|not reachable|could not reached)"
    rf"|unsolvable|not solvable|could not solved|impossible){PLACES}"
)
SUCCESS = re.compile(f"(?:{WAY}(?: found| exists)?|found {WAY}|solved|solvable){PLACES}")
NOTHING = {"none", "null", "nil", "false", "no", "-1", "[]"}
LABEL_TOKENS = 40  # a label is no longer, which keeps the reading of a very long line linear


class Phrase(NamedTuple):
    """A list, a drawing or a claim: the tokens from `start` up to `stop`."""

    form: str  # "positions", "moves", "drawing", "no route" or "success"
    start: int
    stop: int
    label: Label


class Parser:
    """The phrases of one output."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = _with_is_as_colon(tokens)
        self.kinds = "".join(token.kind for token in self.tokens)

    def phrases(self) -> list[Phrase]:
        """Every list, drawing and claim, in order."""
        return sorted([*self._lists(), *self._claims()], key=lambda phrase: phrase.stop)

    def is_whole(self, phrase: Phrase) -> bool:
        """Whether the output has nothing but this phrase, and perhaps a number such as its length."""
        rest = self.kinds[: phrase.start] + self.kinds[phrase.stop :]
        return not rest.strip(NEWLINE + STOP + COUNT)

    def is_complete(self, phrase: Phrase) -> bool:
        """Whether a list surely ends where it seems to: nothing that could be more of it comes next."""
        line, _, rest = self.kinds[phrase.stop :].partition(NEWLINE)
        more = NUMBERS if phrase.form == "positions" else MOVE
        return more not in line + rest.partition(NEWLINE)[0] and not (more == MOVE and line.startswith(WORD))

    def is_final(self, phrase: Phrase) -> bool:
        """Whether no later sentence, logs aside, has a denial or a string of moves somewhere inside it."""
        for clause in CLAUSE.finditer(self.kinds, phrase.stop):
            words = self._words(*clause.span())
            tokens = self.tokens[clause.start() : clause.end()]
            spelled = any(
                kind == MOVE and len(text) > 2 and set(text) <= set("NESWUDLR") for kind, text in tokens
            )
            if (
                (spelled or NO_ROUTE.search(words))
                and not LOG_LABEL.search(words)
                and self._label(clause.start(), 0) != "log"
            ):
                return False
        return True

    def _lists(self) -> Iterator[Phrase]:
        stop = 0
        while match := PHRASE.search(self.kinds, stop):
            form, label = str(match.lastgroup), self._label(match.start(), stop)
            start, stop = match.span()
            # What follows "Goal: (5, 7)" on the next line is no part of it.
            if form in CONTINUATIONS and (label == "answer" or self.kinds[start - 1 : start] in NEWLINE):
                stop = next(CONTINUATIONS[form].finditer(self.kinds, stop)).end()
            yield Phrase(form, start, stop, label)

    def _claims(self) -> Iterator[Phrase]:
        for clause in CLAUSE.finditer(self.kinds):
            start, stop = clause.span()
            said = self.tokens[start].text.lower() if stop == start + 1 else ""
            words = self._words(start, stop) if stop - start < LABEL_TOKENS else ""
            if said in NOTHING or NO_ROUTE.fullmatch(words):
                claim = Phrase("no route", start, stop, self._label(start, 0))
                if said not in NOTHING or claim.label == "answer" or self.is_whole(claim):
                    yield claim
            elif SUCCESS.fullmatch(words):
                yield Phrase("success", start, stop, "none")

    def _label(self, start: int, earliest: int) -> Label:
        """What the words in front of a phrase call it. A phrase that begins its line has the line above."""
        earliest = max(earliest, start - LABEL_TOKENS)
        before = self.kinds[earliest:start].rstrip(NEWLINE)
        line = before.rpartition(NEWLINE)[2]
        heading = len(before) < start - earliest
        if not line or (heading and (COLON in line.rstrip(COLON) or line.endswith(STOP))):
            return "none"
        stop = earliest + len(before)
        clause = line.rstrip(COLON).replace(STOP, COLON).rpartition(COLON)[2]
        first = stop - (len(line) - len(line.rstrip(COLON))) - len(clause)
        if ANSWER_LABEL.fullmatch(self._words(first, stop)):
            return "answer"
        is_log = LOG_LABEL.search(self._words(stop - len(line), stop)) and (
            line.endswith(COLON) or not heading
        )
        return "log" if is_log else "other"

    def _words(self, start: int, stop: int) -> str:
        words = (token.text for token in self.tokens[start:stop] if token.kind in WORD + FILLER + MOVE)
        text = " ".join(words).lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        text = text.replace("cannot", "could not").replace("can't", "could not")
        text = text.replace("n't", " not").replace("'s", "")
        return " ".join(word for word in text.split() if word not in NEUTRAL)


def _with_is_as_colon(tokens: list[Token]) -> list[Token]:
    """In "the path is EES", the verb ends a label as a colon does."""
    result = list(tokens)
    for index, token in enumerate(tokens[:-1]):
        following = tokens[index + 1]
        if token.text == "is" and (
            following.kind in MOVE + NUMBERS or following.text.lower() in NOTHING - {"no"}
        ):
            result[index] = Token(COLON, token.text)
    return result

"""Reading an answer whose format nobody has declared: the last route or claim in the output, logs aside."""

from __future__ import annotations

import re
from dataclasses import replace
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from mazekit.judge.answer import Answer
from mazekit.judge.copies import Copy, copies
from mazekit.judge.declared import WINDOW, windows
from mazekit.judge.directions import is_turning
from mazekit.judge.drawings import USUAL_MARKS, animation, is_plausible, judge_drawing, judge_unnamed_marks
from mazekit.judge.grammar import Parser, Phrase
from mazekit.judge.logs import without_repeats
from mazekit.judge.positions import positions_in
from mazekit.judge.tokens import (
    ANSWER_TAGS,
    DRAWING,
    FILLER,
    MOVE,
    NEWLINE,
    NUMBER,
    NUMBERS,
    PLACEHOLDER,
    Token,
    lower_case,
    tokenize,
)
from mazekit.judge.verdict import Verdict

if TYPE_CHECKING:
    from mazekit.judge.rules import Rules, Walk

MIN_POSITIONS = 3  # fewer positions than this may be prose: the start and the goal, say
COLUMN_FIRST = re.compile(r"\bcol(?:umn)?\W+(?:\d+\W+)?row\b")
NOT_LABELLED = 'no label such as "Path:" says that this is its answer'
STEP_AFTER_TURN = str.maketrans({turn: turn + "F" for turn in "LRB"})
UNFINISHED = "its list may go on in a form that is not known"


def read_undeclared(rules: Rules, text: str, mark: str | None) -> Answer:
    tagged = max(map(lower_case(text).rfind, ANSWER_TAGS))  # all before a model's last tag is a draft
    for window, whole in windows(text[max(tagged, 0) :], from_end=True):
        output = Output(rules, without_repeats(window, 2 * rules.maze.shape[0] + 1), mark or "", whole)
        phrase, answer = output.last_answer()
        # A list that reaches back to the first lines of the window may have been cut, or have lost its label.
        if answer and (whole or (phrase and output.parser.kinds.count(NEWLINE, 0, phrase.start) > 1)):
            return answer
    return Answer(Verdict("unreadable", "no route can be found in it"), stated=False)


class Output:
    """The end of an output, in which each copy of the maze has become one token."""

    def __init__(self, rules: Rules, text: str, mark: str, whole: bool) -> None:
        self.rules, self.mark, self.whole, self.text = rules, mark, whole, text
        lines = text.replace(PLACEHOLDER, " ").split("\n")
        found = copies(rules.maze, lines, mark or USUAL_MARKS)
        plausible = [(copy, is_plausible(rules.maze, copy, mark)) for copy in found]
        self.copies = [copy for copy, is_drawing in plausible if is_drawing]
        self.may_be_drawn = len(self.copies) < len(plausible)
        for copy in reversed(self.copies):
            lines[copy.first : copy.stop] = [lines[copy.first].rpartition(": ")[0] + PLACEHOLDER]
        self.parser = Parser(tokenize("\n".join(lines), stairs=len(rules.maze.shape) > 2))

    def last_answer(self) -> tuple[Phrase | None, Answer | None]:
        phrases = [phrase for phrase in self.parser.phrases() if phrase.label != "log"]
        succeeded = False
        for index, phrase in reversed(list(enumerate(phrases))):
            succeeded |= phrase.form == "success"
            answer = self._answer(phrase, succeeded)
            # Programs draw their failures too, so a drawing that stops short leaves a claim standing.
            claimed = index > 0 and phrases[index - 1].form == "no route"
            if answer and not (claimed and phrase.form == "drawing" and not answer.verdict):
                if not self.parser.is_final(phrase) and phrase.form != "no route" and not claimed:
                    return phrase, Answer(
                        Verdict("unreadable", "a later sentence may take its route back"), stated=False
                    )
                offered = phrase.label == "answer" or (self.whole and self.parser.is_whole(phrase))
                return phrase, replace(answer, stated=False, doubt=answer.doubt if offered else NOT_LABELLED)
        return None, self._without_route()

    def _answer(self, phrase: Phrase, succeeded: bool) -> Answer | None:
        """The answer that a phrase gives, or None if it gives none."""
        tokens = self.parser.tokens[phrase.start : phrase.stop]
        if phrase.form == "no route":
            contradicted = Verdict("unreadable", "it says that there is no route, and then that there is one")
            return Answer(contradicted if succeeded else self.rules.no_route())
        if phrase.form == "drawing":
            return self._drawing(self.copies[self.parser.kinds.count(DRAWING, 0, phrase.start)])
        if phrase.form == "success":
            return None
        offered = phrase.label == "answer" or self.parser.is_whole(phrase)
        answer = (
            self._positions(tokens, offered) if phrase.form == "positions" else self._moves(tokens, offered)
        )
        if answer and self.may_be_drawn and phrase.form == "moves":
            return replace(answer, doubt="its moves may be a drawing")
        if answer and not self.parser.is_complete(phrase):
            return replace(answer, doubt=UNFINISHED)
        return answer

    def _drawing(self, copy: Copy) -> Answer | None:
        if copy is self.copies[-1] and (walk := animation(self.rules.maze, self.copies)) is not None:
            return Answer(self.rules.verdict(walk))
        if self.mark:
            marked = np.isin(copy.added, list(map(ord, self.mark))).any()
            return Answer(judge_drawing(self.rules, copy, self.mark)) if marked else None
        verdict = judge_unnamed_marks(self.rules, copy)
        return None if verdict is None else Answer(verdict)

    def _without_route(self) -> Answer | None:
        """Where the ends lie side by side, a right drawing has no mark."""
        if self.copies and self.rules.best.moves == 1:
            return Answer(judge_drawing(self.rules, self.copies[-1], ""), stated=False, doubt=NOT_LABELLED)
        return None

    def _positions(self, tokens: list[Token], offered: bool) -> Answer | None:
        shape = self.rules.maze.shape
        walk = positions_in(tokens, len(shape))
        # A date, or the two ends in a sentence, is no route.
        if not len(walk) or not (offered or (len(walk) >= MIN_POSITIONS and walk[0].max() <= max(shape))):
            return None
        told = any(token.kind == FILLER for token in tokens)
        if len(walk) == 1 and not told and self.rules.best.moves != 0:
            return None
        last_line = tokens[-1].text.rstrip().rpartition("\n")[2]
        readings = [_chained(walk)]
        # The list may be printed twice.
        if MIN_POSITIONS * len("0 0") < len(last_line) < sum(len(token.text) for token in tokens) - 1:
            again = positions_in([Token(NUMBERS, last_line)], len(shape))
            readings += [again] if len(again) >= MIN_POSITIONS else []
        head = self.text[:WINDOW].lower()
        named = COLUMN_FIRST.search(head) if "col" in head else None
        if named and "row" not in head[: named.start()]:
            readings += [each[:, ::-1] for each in readings]
        abridged = any("..." in token.text or "…" in token.text for token in tokens)
        doubt = UNFINISHED if abridged else NOT_LABELLED if told else ""
        if 0 <= prod(shape) - walk.size <= shape[0] and sum(
            len(NUMBER.findall(each.text)) for each in tokens
        ) == prod(shape):
            doubt = "its numbers may be a drawing"
        return Answer(positions=readings, omits=["start"] if told else [], doubt=doubt)

    def _moves(self, tokens: list[Token], offered: bool) -> Answer | None:
        rules, spellings = self.rules, self.rules.spellings(tokens)
        words = [token.text.upper() for token in tokens if token.kind == MOVE]
        if not offered and (
            len("".join(words)) < 2 or max(map(len, spellings), default=0) < 2
        ):  # as in "2 s"
            return None
        verdict = rules.judge_moves(spellings)
        if verdict is None:
            return Answer(
                Verdict("unreadable", "its directions mix two alphabets, or their counts fit no moves")
            )
        if verdict:
            return Answer(verdict)
        # It may print every route that it finds; and some programs mean "turn and step" by a turn.
        others = [word for word in words if len(word) > 1 and set(word) <= set("NESWUDLR")][-1:]
        others += [each.translate(STEP_AFTER_TURN) for each in spellings if is_turning(each)]
        if rules.judge_moves(others):
            return Answer(verdict, doubt="its moves could also be read as a right route")
        is_ends = sorted(words) in (["E", "S"], ["F", "S"])
        return Answer(verdict, doubt="its two letters may be the ends in a drawing" if is_ends else "")


def _chained(walk: Walk) -> Walk:
    """A list of steps, each from one position to the next, as the list of those positions."""
    is_steps = len(walk) % 2 == 0 and len(walk) > 2 and (walk[1:-1:2] == walk[2::2]).all()
    return np.vstack([walk[:1], walk[1::2]]) if is_steps else walk

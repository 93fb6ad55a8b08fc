"""Which of the candidates is the program's answer. Those of the highest rank decide, if they agree."""

from __future__ import annotations

from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from mazekit.marking.candidate import Candidate, Walk
from mazekit.marking.labels import Role
from mazekit.marking.rules import Rules, position
from mazekit.marking.verdict import Verdict
from mazekit.model.cells import require_ends

CONVINCING = 3  # fewer positions than this may be prose: the start and the goal, say
NOTHING = "no route can be found in it"
FORMS = 'give directions (NESW), positions ((1, 2), (1, 3)), the maze with the route drawn in, or "no path"'


class Rank(IntEnum):
    NOISE = 0  # a position or two in a sentence
    LOG = 1  # the record of a search, which counts only if it happens to be a right route
    ATTEMPT = 2  # it is not right, but it may be the record of a search that failed
    CLAIM = 3  # "no route"
    TOUR = 4  # it arrives, after walking back out of dead ends
    ROUTE = 5  # it is called the path, or runs from the start to a goal without a break


class Finding(NamedTuple):
    candidate: Candidate
    rank: Rank
    verdict: Verdict
    arrives: bool = False


def decide(rules: Rules, candidates: list[Candidate], claimed: bool) -> Verdict:
    """The verdict on an output that has these candidates, and perhaps the claim of no route."""
    findings = [_weigh(rules, candidate) for candidate in candidates]
    if claimed:  # a route outranks it, but a "path" that stops short only contradicts it
        contradicted = any(each.rank is Rank.ROUTE and not each.arrives for each in findings)
        rank = Rank.ROUTE if contradicted else Rank.CLAIM
        findings.append(Finding(Candidate("claim", Role.BARE, []), rank, rules.no_route()))
    top = max((finding.rank for finding in findings), default=Rank.NOISE)
    if top is Rank.NOISE:
        return Verdict("unreadable", f"{NOTHING}: {FORMS}")
    best = [finding for finding in findings if finding.rank is top]
    if top is Rank.ATTEMPT and not any(_is_meant(finding.candidate) for finding in best):
        best += [finding for finding in findings if finding.verdict.ok]  # the log may be the answer after all
    if top > Rank.CLAIM:
        best += [finding for finding in findings if _contradicts(finding, best)]
    right = [finding.verdict for finding in best if finding.verdict.ok]
    if right and (top is Rank.LOG or len(right) == len(best)):
        return right[-1]
    failed = (finding for finding in reversed(best) if not finding.verdict.ok)
    fault = max(failed, key=lambda each: (each.verdict.outcome == "unreadable", _progress(each.verdict)))
    if right:
        cause = f"it gives two answers, and only one is right; in the other's {fault.candidate.form}"
        return Verdict("unreadable", f"{cause}, {fault.verdict.reason}")
    if top is Rank.LOG:
        cause = f"its {fault.candidate.form} may be only a search's, and as a route {fault.verdict.reason}"
        return Verdict("unreadable", f"{NOTHING}: {fault.candidate.flaw or cause}")
    return fault.verdict


def _is_meant(candidate: Candidate) -> bool:
    return candidate.role is Role.ROUTE or candidate.form == "drawing"


def _contradicts(attempt: Finding, best: list[Finding]) -> bool:
    """Whether a route is both listed and drawn, and this one of the two stops or has stray marks."""
    candidate, verdict = attempt.candidate, attempt.verdict
    stops = not attempt.arrives and verdict.step == len(verdict.path) - 1 and len(verdict.path) >= CONVINCING
    flawed = stops or bool(candidate.stray)
    other_form = all((each.candidate.form == "drawing") != (candidate.form == "drawing") for each in best)
    return attempt.rank is Rank.ATTEMPT and candidate.role is Role.BARE and flawed and other_form


def _weigh(rules: Rules, candidate: Candidate) -> Finding:
    """The verdict on a candidate's best reading, and its rank."""
    if not candidate.readings:
        rank = {Role.ROUTE: Rank.ATTEMPT, Role.LOG: Rank.LOG}.get(candidate.role, Rank.NOISE)
        return Finding(candidate, rank, Verdict("unreadable", candidate.flaw))
    judged = [(rules.verdict(walk), walk) for walk in candidate.readings]
    verdict, walk = max(judged, key=lambda pair: _progress(pair[0]))
    rank = _rank(rules, candidate, walk, verdict.ok)
    if candidate.stray and verdict.step is None:
        reason = f"the mark at {candidate.stray} is no part of the route"
        verdict = replace(verdict, outcome="wrong", reason=reason, spot=candidate.stray)
    elif not verdict.ok and any(map(rules.verdict, candidate.doubts)):
        cause = f"its {candidate.form} could also be read as a right route; as they stand"
        rank, verdict = max(rank, Rank.ATTEMPT), Verdict("unreadable", f"{cause}, {verdict.reason}")
    return Finding(candidate, rank, verdict, position(walk[-1]) in rules.maze.goals)


def _progress(verdict: Verdict) -> tuple[bool, bool, int]:
    """How near a verdict is to a pass."""
    return verdict.ok, verdict.step is None, len(verdict.path)


def _rank(rules: Rules, candidate: Candidate, walk: Walk, right: bool) -> Rank:
    """A label settles the rank if it names a route or a log. Otherwise the walk's own shape does."""
    role, (start, goals) = candidate.role, require_ends(rules.maze)
    if role is Role.GIVEN:
        return Rank.ROUTE
    if len(walk) < CONVINCING and candidate.form != "drawing":
        offered = role in (Role.ROUTE, Role.BARE, Role.MOVE)
        if right:
            return Rank.TOUR if offered else Rank.LOG
        return Rank.ATTEMPT if offered and len(walk) > 1 else Rank.NOISE
    if role in (Role.ROUTE, Role.LOG):
        return Rank.ROUTE if role is Role.ROUTE else Rank.LOG
    begins, arrives = position(walk[0]) == start, position(walk[-1]) in goals
    jumps = [] if right else np.flatnonzero(~rules.touch(walk[:-1], walk[1:])).tolist()
    if begins and arrives and not jumps and not candidate.stray:
        turns_back = (walk[2:] == walk[:-2]).all(axis=1).any()
        return Rank.TOUR if turns_back else Rank.ROUTE
    if role is Role.BARE or candidate.form == "drawing":
        return Rank.ATTEMPT
    if jumps and _resumes(rules, walk[: jumps[0] + 2]):
        return Rank.LOG
    return Rank.ATTEMPT if role is Role.MOVE or (begins and candidate.form == "positions") else Rank.LOG


def _resumes(rules: Rules, walk: Walk) -> bool:
    """Whether the last position is beside an earlier one, as when a search takes up an old branch."""
    earlier = walk[:-2]
    return bool(rules.touch(earlier, np.broadcast_to(walk[-1], earlier.shape)).any())

"""A micromouse's statistics and score, as the README of mms defines them. Distances are in whole cells."""

from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple

UNSOLVED = 2000  # the score of a mouse that never reaches the goal
RESET_PENALTY = 15
SEARCH_WEIGHT = 0.1  # of all that the mouse did, beside its best run
RUN_UP = 2  # the cells of one straight move that count in full; at speed, the rest count half


class Tally(NamedTuple):
    turns: int = 0
    distance: float = 0.0
    effective_distance: float = 0.0
    effective_half_steps: float = 0.0  # what the simulator's own code counts in place of that

    @property
    def cost(self) -> float:
        return self.turns + self.effective_distance

    @property
    def window_cost(self) -> float:
        return self.turns + self.effective_half_steps

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*map(add, self, other))


@dataclass
class Scorer:
    """A run lasts from a move out of the start to a stop at the goal. A lower score is better.

    >>> scorer = Scorer()
    >>> scorer.begin_run(); scorer.drive(5); scorer.turn(); scorer.finish_run()
    True
    >>> scorer.best.effective_distance, scorer.statistic("score"), scorer.window_score
    (3.5, '4.95', 7.7)
    """

    total: Tally = field(default_factory=Tally)
    current: Tally = field(default_factory=Tally)
    best: Tally | None = None
    best_in_window: Tally | None = None
    running: bool = False
    penalty: int = 0
    crashes: int = 0

    @property
    def score(self) -> float:
        return self.best.cost + SEARCH_WEIGHT * self.total.cost if self.best else UNSOLVED

    @property
    def window_score(self) -> float:
        """The score that the simulator's window shows, as it counts half steps."""
        best = self.best_in_window
        return best.window_cost + SEARCH_WEIGHT * self.total.window_cost if best else UNSOLVED

    def begin_run(self) -> None:
        self.current, self.running = Tally(), True
        self._add(Tally(effective_distance=self.penalty, effective_half_steps=self.penalty))
        self.penalty = 0

    def finish_run(self) -> bool:
        """End a run at the goal, and tell whether it is the best so far."""
        self.running = False
        better = self.best is None or self.current.cost < self.best.cost
        if better:
            self.best = self.current
        if self.best_in_window is None or self.current.window_cost < self.best_in_window.window_cost:
            self.best_in_window = self.current
        return better

    def reset(self) -> None:
        self.running, self.penalty = False, RESET_PENALTY

    def turn(self) -> None:
        self._add(Tally(turns=1))

    def drive(self, cells: float) -> None:
        self._add(Tally(0, cells, _effective(cells), _effective(2 * cells)))

    def statistic(self, name: str) -> str:
        """What `getStat` replies: -1 where there is no value yet, and nothing for an unknown name."""
        if name == "score":
            return f"{self.score:g}"
        for prefix, tally in ("total", self.total), ("best-run", self.best), ("current-run", self.current):
            if name == f"{prefix}-effective-distance":
                return f"{tally.effective_distance:g}" if tally else "-1"
            if name == f"{prefix}-turns":
                return str(tally.turns) if tally else "-1"
            if name == f"{prefix}-distance":  # programs read it as an integer
                return str(int(tally.distance)) if tally else "-1"
        return ""

    def _add(self, tally: Tally) -> None:
        self.total = self.total.plus(tally)
        if self.running:
            self.current = self.current.plus(tally)


def _effective(distance: float) -> float:
    return min(distance, (distance + RUN_UP) / 2)

"""MovingAI's benchmark queries, answered and compared with their published costs."""

import math
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazekit._util.tables import Row
from mazekit.formats.movingai import Scenario
from mazekit.model.maze import Maze
from mazekit.search.router import Router

CHUNK = 512  # queries between two moves of the progress bar
ROUNDING, RELATIVE_ROUNDING = 0.011, 1e-5  # some files give costs to two places, and some to six figures


class ScenarioResults(NamedTuple):
    rows: list[Row]
    preparing: float  # seconds
    querying: float  # seconds for each


def run(maze: Maze, scenarios: Sequence[Scenario], advance: Callable[[int], None]) -> ScenarioResults:
    """Answer each query eight-way, as the published costs are. One with an end in a wall has no route."""
    began = time.perf_counter()
    router, rows = Router(maze, diagonal=True), []
    prepared = time.perf_counter()
    for first in range(0, len(scenarios), CHUNK):
        chunk = scenarios[first : first + CHUNK]
        starts, goals, _ = zip(*chunk, strict=True)
        for (start, goal, optimal), found in zip(chunk, router.routes(starts, goals), strict=True):
            ok = found.cost is not None and math.isclose(
                found.cost, optimal, rel_tol=RELATIVE_ROUNDING, abs_tol=ROUNDING
            )
            rows.append({"start": start, "goal": goal, "cost": found.cost, "optimal": optimal, "ok": ok})
        advance(len(chunk))
    return ScenarioResults(rows, prepared - began, (time.perf_counter() - prepared) / max(len(rows), 1))

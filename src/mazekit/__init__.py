"""Read, solve, watch, make and mark mazes. A position is (row, col), from 0 at the top left."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazekit.books import book as book
    from mazekit.books.document import Book as Book
    from mazekit.errors import MazeError as MazeError
    from mazekit.formats.reading import parse as parse
    from mazekit.formats.reading import read as read
    from mazekit.generation import generate as generate
    from mazekit.generation import stats as stats
    from mazekit.generation.masks import mask as mask
    from mazekit.generation.packs import Pack as Pack
    from mazekit.generation.packs import pack as pack
    from mazekit.generation.statistics import Stats as Stats
    from mazekit.judge.verdict import Verdict as Verdict
    from mazekit.model.detection import PictureError as PictureError
    from mazekit.model.maze import Maze as Maze
    from mazekit.model.metres import in_metres as in_metres
    from mazekit.model.metres import position_at as position_at
    from mazekit.model.solution import Solution as Solution
    from mazekit.model.trace import Step as Step
    from mazekit.model.trace import Trace as Trace
    from mazekit.runner.assignment import Assignment as Assignment
    from mazekit.runner.checking import check as check
    from mazekit.runner.checking import check_class as check_class
    from mazekit.runner.debug import Diagnosis as Diagnosis
    from mazekit.runner.debug import debug as debug
    from mazekit.runner.exit_status import Limits as Limits
    from mazekit.runner.grading import mark as mark
    from mazekit.runner.hunt.hunting import Hunt as Hunt
    from mazekit.runner.hunt.hunting import hunt as hunt
    from mazekit.runner.report import Report as Report
    from mazekit.runner.result import Run as Run
    from mazekit.runner.running import run as run
    from mazekit.search.batch import Solutions as Solutions
    from mazekit.search.batch import solve_many as solve_many
    from mazekit.search.compare import Comparison as Comparison
    from mazekit.search.compare import compare as compare
    from mazekit.search.distances import distances as distances
    from mazekit.search.fields import Field as Field
    from mazekit.search.fields import field as field
    from mazekit.search.inflation import inflate as inflate
    from mazekit.search.mouse import Mouse as Mouse
    from mazekit.search.router import Router as Router
    from mazekit.search.solve import solve as solve
    from mazekit.viewers import watch as watch

__version__ = "0.3.0"

# Each name is loaded on first use, so that a command pays only for what it runs.
_HOMES = {
    "Assignment": "runner.assignment",
    "Book": "books",
    "Diagnosis": "runner.debug",
    "Comparison": "search.compare",
    "Field": "search.fields",
    "Hunt": "runner.hunt.hunting",
    "Limits": "runner.exit_status",
    "Maze": "model.maze",
    "MazeError": "errors",
    "Mouse": "search.mouse",
    "Pack": "generation.packs",
    "PictureError": "model.detection",
    "Report": "runner.report",
    "Router": "search.router",
    "Run": "runner.result",
    "Solution": "model.solution",
    "Solutions": "search.batch",
    "Stats": "generation.statistics",
    "Step": "model.trace",
    "Trace": "model.trace",
    "Verdict": "judge.verdict",
    "book": "books",
    "check": "runner.checking",
    "check_class": "runner.checking",
    "compare": "search.compare",
    "debug": "runner.debug",
    "distances": "search.distances",
    "field": "search.fields",
    "generate": "generation",
    "hunt": "runner.hunt.hunting",
    "in_metres": "model.metres",
    "inflate": "search.inflation",
    "mark": "runner.grading",
    "mask": "generation.masks",
    "pack": "generation.packs",
    "parse": "formats.reading",
    "position_at": "model.metres",
    "read": "formats.reading",
    "run": "runner.running",
    "solve": "search.solve",
    "solve_many": "search.batch",
    "stats": "generation",
    "watch": "viewers",
}

if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'mazekit' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"mazekit.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__

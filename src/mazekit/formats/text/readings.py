"""The one maze that the readings of a block agree on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from mazekit.errors import MazeError
from mazekit.formats.border import is_walled
from mazekit.formats.draft import Draft, Request
from mazekit.formats.symbols import SymbolGrid
from mazekit.model.cells import require_ends
from mazekit.model.maze import Maze


def agreed(grids: list[SymbolGrid], read: Callable[[SymbolGrid], Draft], request: Request) -> Draft:
    """The likeliest reading, unless another that has ends gives another answer.

    >>> from mazekit import parse
    >>> parse("S#E \\n ## \\n    ")
    Traceback (most recent call last):
    mazekit.errors.MazeError: its blank edges or lines may be floor or not, so it has 3 rows of 4 (8 moves)...
    """
    if len(grids) == 1:
        return read(grids[0])
    readings, errors = [], []
    for grid in grids:
        try:
            draft = read(grid)
            readings.append((draft, replace(draft).settle(request)))
        except MazeError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    whole = [(draft, maze) for draft, maze in readings if maze.start and maze.goals]
    draft, maze = (whole or readings)[0]
    if len(whole) > 1 and not is_walled(draft.walls):
        answer = _answer(maze)
        for _, other in whole[1:]:
            if (require_ends(other), _answer(other)) != (require_ends(maze), answer):
                sizes = " or ".join(f"{each.shape[0]} {each.shape[1]}" for each in (maze, other))
                raise MazeError(
                    f"its blank edges or lines may be floor or not, so it has {_told(maze)} or "
                    f"{_told(other)}: put {sizes} on a line above the rows"
                )
    return draft


def _answer(maze: Maze) -> str:
    from mazekit.search.solve import solve

    solution = solve(maze)
    return f"{solution.moves} moves" if solution.solved else "no route"


def _told(maze: Maze) -> str:
    return f"{maze.shape[0]} rows of {maze.shape[1]} ({_answer(maze)})"

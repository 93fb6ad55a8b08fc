"""A maze written as another's file is, so that a program which reads the one can read the other."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Sequence

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.catalogue import FORMATS
from mazekit.formats.opening import opened, text_of
from mazekit.formats.text.choice import the_maze
from mazekit.formats.text.header import numbers_on
from mazekit.formats.text.lines import Lines
from mazekit.formats.text.literals import literals
from mazekit.formats.text.locate import blocks
from mazekit.formats.text.splitting import BRACKETS, separator_of
from mazekit.formats.text_writers import spell, write_lines
from mazekit.formats.writing import encode
from mazekit.model.maze import Maze
from mazekit.model.positions import Position

KINDS = "\0\1\2\3"  # floor, wall, start and goal, in the order of a legend
COUNTINGS = (0, 1), (0, -1), (1, 1), (1, -1)  # from 0 or 1, and row or column first


def write_like(maze: Maze, model: Maze) -> bytes:
    """`maze` with the symbols, separator, header and line ends of the file that `model` was read from.

    An end is written only where the model's file has one, so the result may be read with other ends.

    >>> from mazekit import read
    >>> maze = Maze([[1, 0, 1], [1, 0, 1]], (1, 1), (0, 1))
    >>> print(write_like(maze, read("sample:textbook")).decode(), end="")
    3 2
    1 0
    1 1
    x x
    x x
    """
    if not (model.source and model.files):
        raise MazeError("the maze was read from no file, so there is none to imitate: save it first")
    format = model.source.format
    if FORMATS[format].read != FORMATS["grid"].read:
        with warnings.catch_warnings(action="ignore"):  # that the format holds no ends
            return encode(maze, format)
    with opened(model.files[0]) as (file, _):
        text = text_of(file)
    page = Lines.of(text)
    if any(blocks(rows) for _, rows in literals(page)) or format == "underscores":
        raise MazeError("a literal in a program, or a drawing in underscores, cannot be imitated: convert it")
    block = the_maze(page, None).block
    if format == "lines":
        rows = _drawing(maze, model, block.rows.lines)
    else:
        rows = _cells(maze.blocks(), model, block.rows)
    header = list(_header(page.lines[: block.start], maze if format == "lines" else maze.blocks(), model))
    newline = "\r\n" if "\r\n" in text else "\n"
    return (newline.join(header + rows) + (newline if text.endswith("\n") else "")).encode()


def _symbols(model: Maze) -> list[str]:
    """What to write for each of `KINDS`. An end that was given by its position keeps the symbol under it."""
    assert model.source
    (floor, wall, *ends), symbols = model.source.legend, model.source.symbols
    floor = floor or " "
    if not all(ends) and symbols is not None and symbols.shape == model.shape and model.start and model.goals:
        under = [chr(symbols[end]).strip(floor + " ") for end in (model.start, model.goals[0])]
        ends = under if any(under) else ends
    return [floor, wall or ("1" if floor == "0" else "#"), *(end or floor for end in ends)]


def _cells(maze: Maze, model: Maze, rows: Lines) -> list[str]:
    assert model.source
    symbols, kinds = _symbols(model), spell(maze, KINDS)
    if model.source.format == "mouse":
        top = rows.lines[0].ljust(model.shape[1])
        edge = (top[0] + "-" * (maze.shape[1] - 2) + top[-1])[
            : maze.shape[1] - (len(rows.lines[0]) < len(top))
        ]
        return [edge, *("|" + "".join(row) + "|" for row in np.take(symbols, kinds[1:-1, 1:-1])), edge]
    line, separator = max(rows.lines, key=len), separator_of(rows)
    if separator == BRACKETS:
        symbols, separator = [f"[{symbol}]" for symbol in symbols], ""
    elif separator and separator + " " in line.rstrip() and " " not in symbols:
        separator += " "
    elif not separator and len(line.rstrip()) >= 2 * model.shape[1] - 1 > 1:  # each cell takes two columns
        doubled = symbols[1] * 2 in line
        symbols = [symbol * 2 for symbol in symbols] if doubled else symbols
        separator = "" if doubled else " "
    ending = separator if separator and line.endswith(separator) and " " not in symbols else ""
    return [separator.join(row) + ending for row in np.take(symbols, kinds).tolist()]


def _drawing(maze: Maze, model: Maze, lines: list[str]) -> list[str]:
    """A line drawing with the model's posts, markers and width of room."""
    assert model.source
    post, wide = lines[0].lstrip()[0], (len(lines[0].strip()) - 1) // model.shape[1]
    if post not in "+oO" or len(lines) != 2 * model.shape[0] + 1:
        raise MazeError(
            "only a drawing with posts of + or o, and one line a room, can be imitated: convert it"
        )
    _, _, start, goal = (symbol or " " for symbol in model.source.legend)
    drawing = write_lines(maze, wide - 1).decode()
    return drawing.translate(str.maketrans({"+": post, "S": start, "G": goal})).splitlines()


def _header(lines: list[str], maze: Maze, model: Maze) -> Iterator[str]:
    """The model's lines, with this maze's size and ends in place of the model's, and in the same order."""
    assert model.source
    numbers = [number for line in lines for number in numbers_on(line)]
    wide_first = model.source.format == "textbook" or numbers[:2] != list(model.shape)
    values = list(maze.shape[::-1] if wide_first else maze.shape)
    if len(numbers) % 2:
        if maze.shape[0] != maze.shape[1]:
            raise MazeError("a header of one number holds only a square maze: give one")
        del values[1]
    if len(numbers) > 2:
        goal = maze.goals[0] if maze.goals else (0, 0)
        start = maze.start or goal
        ends, known = [start, goal], [model.start, *model.goals[:1]]
        if model.source.format == "textbook":  # it has the exit first
            ends, known = ends[::-1], known[::-1]
        given = numbers[len(values) :]
        fitting = (way for way in COUNTINGS if _counted(known, *way)[: len(given)] == given)
        values += _counted(ends, *next(fitting, COUNTINGS[0]))
    remaining = iter(values)
    for line in lines:
        count = len(numbers_on(line))
        yield (
            re.sub(r"\d+", lambda number: str(next(remaining, number[0])), line, count=count)
            if count
            else line
        )


def _counted(ends: Sequence[Position | None], base: int, order: int) -> list[int]:
    return [number + base for end in ends if end for number in end[::order]]

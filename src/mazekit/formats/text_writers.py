"""From a maze to characters, and the formats that are nothing more."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from mazekit.formats.legend.wall import may_be_inverted
from mazekit.formats.text.frame import framed
from mazekit.model.cells import block_positions

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mazekit.model.maze import Maze


def spell(maze: Maze, legend: str) -> NDArray[np.uint8]:
    """The blocks as characters. `legend` has those of floor, wall, start and goal."""
    floor, wall, start, goal = legend.encode()
    symbols: NDArray[np.uint8] = maze.walls.view(np.uint8) * np.uint8(wall ^ floor) ^ np.uint8(floor)
    for ends, marker in (maze.goals, goal), ([maze.start] if maze.start else [], start):
        symbols[tuple(block_positions(maze, ends).reshape(-1, 2).T)] = marker
    return symbols


def joined(symbols: NDArray[np.uint8]) -> bytes:
    """Rows of characters as lines."""
    lines = np.full((len(symbols), symbols.shape[1] + 1), ord("\n"), np.uint8)
    lines[:, :-1] = symbols
    return lines.tobytes()


def unmistakable(maze: Maze, digits: str) -> str:
    """These digits as a legend, or letters if a reader could take the digits for inverted."""
    return "OXSE" if may_be_inverted(maze.walls, [maze.start] if maze.start else [], maze.goals) else digits


def write_grid(maze: Maze) -> bytes:
    return joined(spell(maze, ".#SE"))


def write_sized(maze: Maze) -> bytes:
    return b"%d %d\n" % maze.shape + write_grid(maze)


def write_mouse(maze: Maze) -> bytes:
    return joined(framed(spell(maze, " XSF")))


def write_dollar(maze: Maze) -> bytes:
    return b"%d\n%d\n" % maze.shape + joined(spell(maze, " X $"))


def write_textbook(maze: Maze) -> bytes:
    header = [maze.shape[::-1], *maze.goals[:1]]
    if maze.start and maze.goals:
        header.append(maze.start)
    return b"".join(b"%d %d\n" % pair for pair in header) + joined(spell(maze, " x  "))


def write_table(maze: Maze) -> bytes:
    cells = np.full((maze.shape[0], max(2 * maze.shape[1] - 1, 2)), ord(","), np.uint8)
    cells[:, ::2] = spell(maze, unmistakable(maze, "01SE"))
    return joined(cells)


def write_lines(maze: Maze, wide: int = 3) -> bytes:
    """Each room is `wide` characters inside."""
    blocks = spell(maze, " #SG")
    for part, line in (np.s_[::2, ::2], "+"), (np.s_[::2, 1::2], "-"), (np.s_[1::2, ::2], "|"):
        blocks[part][maze.walls[part]] = ord(line)
    drawing = blocks.repeat(np.resize([1, wide], blocks.shape[1]), axis=1)
    for col in set(range(1, wide + 1)) - {(wide + 1) // 2}:  # a marker stands only in the middle
        beside = drawing[1::2, col :: wide + 1]
        beside[beside != ord("#")] = ord(" ")
    return joined(drawing)

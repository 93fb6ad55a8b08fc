"""Which block is the maze."""

from __future__ import annotations

from typing import NamedTuple

from mazekit.errors import MazeError, NoMaze, Suggestion
from mazekit.formats.draft import choose
from mazekit.formats.legend.conventions import FLOORS, MARKERS, WALLS
from mazekit.formats.text.lines import Lines, is_blank
from mazekit.formats.text.literals import literals
from mazekit.formats.text.locate import LETTERS, Block, blocks, is_closed
from mazekit.formats.text.splitting import is_word

KEYS = '":', "':", "):"  # what ends the key of a dictionary
SMALLEST = 3  # rows and columns of a block that could be a second maze


class Choice(NamedTuple):
    block: Block
    variable: str | None  # the name of a program's literal, which may be empty; None for plain rows
    others: list[Suggestion]  # how to ask for the file's other mazes


def the_maze(page: Lines, wanted: int | str | None, may_be_code: bool = True) -> Choice:
    """The one block that could be a maze, or the `wanted` one of several.

    >>> the_maze(Lines.of("a = ['S.#', '#.E']\\nb = ['S##', '..E']\\nseen = [[0, 0, 0], [0, 0, 0]]"), None)
    Traceback (most recent call last):
    mazekit.errors.MazeError: it holds 2 mazes: give page=1 for 'a' at line 1, or give page=2 for 'b' ...
    """
    variables = {
        block: name for name, rows in (literals(page) if may_be_code else ()) for block in blocks(rows)
    }
    quoted = {line for block in variables for line in _lines(block)}
    if not (found := [*variables, *(block for block in blocks(page) if quoted.isdisjoint(_lines(block)))]):
        raise NoMaze("it is empty, or has no rows of walls and floor: give a file that holds a maze")
    best = max(reversed(found), key=lambda block: (_likeness(block), len(block.rows) * block.width))
    if 2 * sum(any(mark in line for mark in KEYS) for line in best.sample) > len(best.sample):
        raise NoMaze("it holds no maze: it seems to be a dictionary, with no list of rows in it")
    for block in found:
        if block is not best and block.page is best.page and _is_part(block, best):
            upper = min(block, best, key=lambda part: part.start)
            line = next(number for number, line in upper.page[upper.stop :] if not is_blank(line))
            cause = "this line parts rows that are alike: fix or remove it, or put each maze in its own file"
            raise MazeError(cause, line=line)
    mazes = sorted(
        (
            block
            for block in found
            if block is best
            or (
                _likeness(block) == _likeness(best)
                if {block, best} <= variables.keys()
                else _is_rival(block, best)
            )
        ),
        key=lambda block: block.rows.numbers[0],
    )
    names = [
        f"{repr(variables[b]) if variables.get(b) else 'the one'} at line {b.rows.numbers[0]}" for b in mazes
    ]
    chosen, others = choose(names, "mazes", wanted)
    return Choice(mazes[chosen], variables.get(mazes[chosen]), others)


def _lines(block: Block) -> range:
    return range(block.rows.numbers[0], block.rows.numbers[-1] + 1)


def _likeness(block: Block) -> tuple[bool, bool, bool, bool]:
    """Whether a block is in a few symbols, has no words, is not all one value, and is no mere list."""
    counts = block.counts
    terrain = [count for symbol, count in counts.most_common() if symbol.upper() not in MARKERS]
    familiar = max(counts.values(), default=0) > 1 or set(counts) <= MARKERS | set(FLOORS + WALLS)
    is_plain = familiar and 4 * sum(terrain[3:]) <= counts.total()
    wordy = sum(len(words := LETTERS.findall(line)) > 1 and any(map(is_word, words)) for line in block.sample)
    has_blanks = any(
        " " in line.strip() and ", " not in line and len(set(line.split())) > 1 for line in block.sample
    )
    varied = len(counts) > 1 or has_blanks or any("  " in line or "' '" in line for line in block.sample)
    # Lists of moves, positions and colours have two rows with a minus sign, or two or three numbers a row.
    commas = {line.count(",") for line in block.sample}
    is_list = len(block.rows) < 2 + ("-" in counts and commas != {0}) or commas == {1}
    is_list |= commas == {2} and counts.total() > 3 * len(block.sample) and "".join(counts).isdigit()
    return is_plain and (varied or len(block.rows) > 1), 2 * wordy <= len(block.sample), varied, not is_list


def _is_rival(block: Block, maze: Block) -> bool:
    """Whether plain rows are a second maze."""
    walls = [each.counts.most_common(1)[0][0] if each.counts else "" for each in (block, maze)]
    alike = set(block.counts) - set("23") - MARKERS <= set(maze.counts) or walls[0] == walls[1]
    twin = (len(block.rows), block.width) == (len(maze.rows), maze.width)
    is_large = twin or min(len(block.rows), block.width) >= SMALLEST
    return (
        all(_likeness(block)[:2])
        and len(set("".join(block.sample))) > 1
        and (block.closed or (alike and is_large))
    )


def _is_part(block: Block, maze: Block) -> bool:
    """Whether a block is more of the maze's rows, cut off from the rest by some other line."""
    symbols = {symbol for symbol in block.counts if symbol.upper() not in MARKERS}
    foreign = symbols - set(maze.counts) - set("23")  # one may be a marker
    if not symbols or len(foreign) > (len(symbols) > 2) or (maze.closed and block.closed):
        return False
    if block.markers and block.markers.isdisjoint(maze.markers) and len(maze.markers) < 2:
        return True  # it has an end that the maze lacks
    twins = len(block.rows) == len(maze.rows) and block.markers == maze.markers
    if twins or maze.closed or block.closed:  # then only one wall round both shows that they are halves
        top, bottom = min(block.start, maze.start), max(block.stop, maze.stop)
        return block.width == maze.width and len(block.rows) > 1 and is_closed(maze.page.lines, top, bottom)
    return abs(block.width - maze.width) <= 1

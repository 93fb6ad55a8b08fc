"""Which block is the maze."""

from __future__ import annotations

from typing import NamedTuple

from mazekit.errors import MazeError, NoMaze, Suggestion
from mazekit.formats.draft import choose
from mazekit.formats.legend.conventions import FLOORS, MARKERS, WALLS
from mazekit.formats.text.lines import Lines, is_blank
from mazekit.formats.text.literals import literals
from mazekit.formats.text.locate import Block, blocks
from mazekit.formats.text.rows import LETTERS
from mazekit.formats.text.similarity import is_closed, is_mostly
from mazekit.formats.text.splitting import is_one_cell, is_word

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
    if _are_edges(page):
        cause = "it seems to list figures, such as positions or the edges of a graph"
        raise NoMaze(f"it holds no grid, as {cause}: write the maze as rows of walls and floor")
    names = {block: name for name, rows in (literals(page) if may_be_code else ()) for block in blocks(rows)}
    quoted = {line for block in names for line in _lines(block)}
    if not (found := [*names, *(block for block in blocks(page) if quoted.isdisjoint(_lines(block)))]):
        raise NoMaze("it is empty, or has no rows of walls and floor: give a file that holds a maze")
    best = max(reversed(found), key=lambda block: (_likeness(block), len(block.rows) * block.width))
    if 2 * sum(any(mark in line for mark in KEYS) for line in best.sample) > len(best.sample):
        raise NoMaze("it holds no maze: it seems to be a dictionary, with no list of rows in it")
    mazes = [best]
    for block in (block for block in found if block is not best):
        if block.page is best.page and _is_part(block, best):
            upper = min(block, best, key=lambda part: part.start)
            line = next(number for number, line in upper.page[upper.stop :] if not is_blank(line))
            cause = "this line parts rows that are alike: fix or remove it, or put each maze in its own file"
            raise MazeError(cause, line=line)
        are_literals = block in names and best in names
        if _likeness(block) == _likeness(best) if are_literals else _is_rival(block, best):
            mazes.append(block)
    mazes.sort(key=lambda block: block.rows.numbers[0])
    labels = [repr(names[block]) if names.get(block) else "the one" for block in mazes]
    labels = [f"{label} at line {block.rows.numbers[0]}" for label, block in zip(labels, mazes, strict=True)]
    chosen, others = choose(labels, "mazes", wanted)
    return Choice(mazes[chosen], names.get(mazes[chosen]), others)


def _lines(block: Block) -> range:
    return range(block.rows.numbers[0], block.rows.numbers[-1] + 1)


def _likeness(block: Block) -> tuple[bool, bool, bool, bool]:
    """The signs that a block is a maze, the weightiest first."""
    # A single symbol makes a maze with blanks, but not with the spaces that part its cells.
    has_blanks = any(len(set(line.replace(", ", ",").split())) > 1 or "  " in line for line in block.sample)
    is_varied = len(block.counts) > 1 or has_blanks
    return (
        _is_plain(block) and (is_varied or len(block.rows) > 1),
        not _has_words(block),
        is_varied,
        not _is_list(block),
    )


def _is_plain(block: Block) -> bool:
    """Whether a few symbols make up most of a block, as they do not in figures or banners."""
    counts = block.counts
    terrain = [count for symbol, count in counts.most_common() if symbol.upper() not in MARKERS]
    is_familiar = max(counts.values(), default=0) > 1 or set(counts) <= MARKERS | set(FLOORS + WALLS)
    return is_familiar and 4 * sum(terrain[3:]) <= counts.total()


def _has_words(block: Block) -> bool:
    lines = map(LETTERS.findall, block.sample)
    return 2 * sum(len(words) > 1 and any(map(is_word, words)) for words in lines) > len(block.sample)


def _is_list(block: Block) -> bool:
    """Whether a block is one row, pairs, two rows of steps with a minus sign, or colours."""
    commas, symbols = {line.count(",") for line in block.sample}, "".join(block.counts.elements())
    are_steps = len(block.rows) == 2 and "-" in symbols and commas != {0}
    are_colours = commas == {2} and symbols.isdigit() and len(symbols) > 3 * len(block.sample)
    return len(block.rows) == 1 or commas == {1} or are_steps or are_colours


def _are_edges(page: Lines) -> bool:
    """Whether all below the top line is pairs, perhaps with a weight, in more symbols than a maze needs."""
    rows = [line.replace(",", " ").split() for line in page.sample()[1:]]
    widths, cells = set(map(len, rows)), {cell for row in rows for cell in row}
    return widths in ({2}, {3}) and len(cells) > 2 * max(widths) and all(map(is_one_cell, cells))


def _is_rival(block: Block, maze: Block) -> bool:
    """Whether plain rows are a second maze."""
    if not _is_plain(block) or _has_words(block) or len(set("".join(block.sample))) < 2:
        return False
    walls = [each.counts.most_common(1)[0][0] if each.counts else "" for each in (block, maze)]
    alike = set(block.counts) - set("23") - MARKERS <= set(maze.counts) or walls[0] == walls[1]
    twin = (len(block.rows), block.width) == (len(maze.rows), maze.width)
    return block.closed or (alike and (twin or min(len(block.rows), block.width) >= SMALLEST))


def _is_part(block: Block, maze: Block) -> bool:
    """Whether a block is more of the maze's rows, cut off from the rest by some other line."""
    row, is_as_wide = block.rows.lines[0], block.width == maze.width
    if len(block.rows) == 1 and is_as_wide and len(block.counts) > 1 and is_mostly(row, "".join(maze.counts)):
        return True
    symbols = {symbol for symbol in block.counts if symbol.upper() not in MARKERS}
    foreign = symbols - set(maze.counts) - set("23")  # one may be a marker
    if not symbols or len(foreign) > (len(symbols) > 2) or (maze.closed and block.closed):
        return False
    if block.markers and block.markers.isdisjoint(maze.markers) and len(maze.markers) < 2:
        return True  # it has an end that the maze lacks
    twins = len(block.rows) == len(maze.rows) and block.markers == maze.markers
    if twins or maze.closed or block.closed:  # then only one wall round both shows that they are halves
        top, bottom = min(block.start, maze.start), max(block.stop, maze.stop)
        return is_as_wide and len(block.rows) > 1 and is_closed(maze.page.lines, top, bottom)
    return abs(block.width - maze.width) <= 1

"""Which block is the maze."""

from __future__ import annotations

from mazekit.errors import MazeError, NoMaze, Suggestion
from mazekit.formats.draft import choose
from mazekit.formats.legend.conventions import FLOORS, MARKERS, WALLS
from mazekit.formats.text.blocks import Block
from mazekit.formats.text.likeness import is_closed
from mazekit.formats.text.lines import is_blank

SMALLEST = 3  # rows and columns of a block that could be a second maze


def the_maze(
    written: list[Block], literal: list[Block], page: int | str | None
) -> tuple[Block, list[Suggestion]]:
    """The largest block, unless the file has another maze; and how to ask for the others.

    Of a program's `literal` blocks the largest is meant, for the rest are its moves, sprites and tests.

    >>> from mazekit.formats.text.blocks import Lines, blocks
    >>> found = blocks(Lines.of("One\\nS.#\\n#..\\n#.E\\nTwo\\nS##\\n..#\\n#.E"))
    >>> the_maze(found, [], page=None)
    Traceback (most recent call last):
    mazekit.errors.MazeError: it holds 2 mazes: give page=1 for the one at line 2, or give page=2 for ...
    >>> the_maze(found, [], page=2)[0].rows.lines
    ['S##', '..#', '#.E']
    """
    quoted = {line for block in literal for line in _lines(block)}
    found = literal + [block for block in written if quoted.isdisjoint(_lines(block))]
    if not found:
        raise NoMaze("it is empty, or has no rows of walls and floor: give a file that holds a maze")
    largest = max(reversed(found), key=_rank)
    mazes = [largest]
    for block in found:
        if block is not largest and block.page is largest.page and _is_part(block, largest):
            upper = min(block, largest, key=lambda part: part.start)
            cause = "this line parts rows that are alike: remove it, or put each maze in a file of its own"
            raise MazeError(cause, line=_first_after(upper))
        if block is not largest and _is_rival(block, largest):
            mazes.append(block)
    mazes.sort(key=lambda block: block.rows.numbers[0])
    names = [f"the one at line {block.rows.numbers[0]}" for block in mazes]
    equals = [block for block in mazes if _rank(block) == _rank(largest) or block.page is largest.page]
    if page is None and largest in literal and len(equals) == 1:
        page = mazes.index(largest) + 1
    chosen, others = choose(names, "mazes", page)
    return mazes[chosen], others


def _lines(block: Block) -> range:
    return range(block.rows.numbers[0], block.rows.numbers[-1] + 1)


def _first_after(block: Block) -> int:
    return next(number for number, line in block.page[block.stop :] if not is_blank(line))


def _rank(block: Block) -> tuple[bool, bool, int]:
    return _is_plain(block), not block.has_words, len(block.rows) * block.width


def _is_plain(block: Block) -> bool:
    """Whether a few symbols make up most of a block, as they do not in figures, banners or lists."""
    terrain = [count for symbol, count in block.counts.most_common() if symbol.upper() not in MARKERS]
    varied = len(block.counts) > 1 or len(block.rows) > 1
    familiar = max(block.counts.values(), default=0) > 1 or set(block.counts) <= MARKERS | set(FLOORS + WALLS)
    return varied and familiar and 4 * sum(terrain[3:]) <= block.counts.total()


def _is_rival(block: Block, maze: Block) -> bool:
    if not _is_plain(block) or block.has_words or len(set("".join(block.rows.sample()))) < 2:
        return False
    alike = set(block.counts) - set("23") - MARKERS <= set(maze.counts) or _wall(block) == _wall(maze)
    twin = (len(block.rows), block.width) == (len(maze.rows), maze.width)
    return block.closed or (alike and (twin or min(len(block.rows), block.width) >= SMALLEST))


def _is_part(block: Block, maze: Block) -> bool:
    """Whether a block is more of the maze's rows, cut off from the rest by a comment."""
    symbols = {symbol for symbol in block.counts if symbol.upper() not in MARKERS}
    if not (symbols and symbols <= set(maze.counts) | set("23")) or (maze.closed and block.closed):
        return False
    if block.markers and block.markers.isdisjoint(maze.markers) and len(maze.markers) < 2:
        return True  # it has an end that the maze lacks
    if block.width != maze.width:
        return False
    twins = len(block.rows) == len(maze.rows) and block.markers == maze.markers
    if twins or maze.closed or block.closed:  # then only one wall round both shows that they are halves
        top, bottom = min(block.start, maze.start), max(block.stop, maze.stop)
        return len(block.rows) > 1 and is_closed(maze.page.lines, top, bottom)
    return True


def _wall(block: Block) -> list[str]:
    return [symbol for symbol, _ in block.counts.most_common(1)]

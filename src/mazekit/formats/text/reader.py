"""The steps from lines of text to a maze, in order."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from mazekit.errors import MazeError
from mazekit.formats import lines, underscores
from mazekit.formats.border import is_walled
from mazekit.formats.legend.conventions import drawing_kind
from mazekit.formats.legend.grid import interpret
from mazekit.formats.symbols import SymbolGrid, Words
from mazekit.formats.text.choice import Choice, the_maze
from mazekit.formats.text.frame import framed, inside_frame, is_framed
from mazekit.formats.text.header import Header, header_of, numbers_on, read_cells
from mazekit.formats.text.lines import SAMPLE_LINES, Lines, is_blank, lines_in_words
from mazekit.formats.text.literals import check_unchanged, check_whole
from mazekit.formats.text.margins import check_padding, rectangles
from mazekit.formats.text.splitting import compacted, separator_of
from mazekit.formats.text.spreadsheet import counts_on, tables
from mazekit.formats.text.statements import stated_in
from mazekit.model.cells import require_ends

if TYPE_CHECKING:
    from mazekit.formats.draft import Draft, Request
    from mazekit.formats.legend.stated import Stated
    from mazekit.formats.text.locate import Block

MAX_SKIPPED_A_ROW = 2  # lines with no cells; with more, each row runs over several lines


def read(page: Lines, request: Request) -> Draft:
    """The maze in any text."""
    choice = the_maze(page, request.page)
    return _read_choice(choice, page, _stated_around(choice, page), request)


def read_rows(page: Lines, request: Request, stated: Stated) -> Draft:
    """The maze in the rows that a workbook or a JSON file holds."""
    return _read_choice(the_maze(page, None, may_be_code=False), page, stated, request)


def _stated_around(choice: Choice, page: Lines) -> Stated:
    """What the lines outside the maze state. A program that changes its maze is refused."""
    block = choice.block
    first, last = block.rows.numbers[0], block.rows.numbers[-1]
    is_code = choice.variable is not None  # then the first and last rows share their lines with other code
    outside = page.lines[: first - 1 + is_code] + page.lines[max(first, last - is_code) :]
    stated = stated_in(outside)
    if is_code:
        check_whole(page, block.page)
        if choice.variable:
            check_unchanged(page, choice.variable, last)
        code = "".join(page[first - 1 : last].sample()).rpartition("]")[0]
        return stated._replace(from_one=";" in code and code.count("[") == 1)  # as MATLAB counts
    if choice.others and (stated.start or stated.goal):
        return stated._replace(start=None, goal=None, doubt="the file gives ends, but holds several mazes")
    return stated


def _read_choice(choice: Choice, page: Lines, stated: Stated, request: Request) -> Draft:
    block = choice.block
    above, below = block.page[: block.start], block.page.lines[block.stop :]
    if choice.others:  # beside another maze, only pairs of numbers right above this one are its header
        pairs = list(takewhile(lambda line: len(numbers_on(line)) == 2, reversed(above.lines)))
        above, below = above[len(above) - len(pairs) :], []
    header = header_of(above, below, stated)
    draft = _read_block(block, header, request)
    draft.others = [*draft.others, *choice.others]
    numbers_used = not (draft.stated.doubt or choice.others)
    draft.notes = [*_what_was_left_out(choice, page, numbers_used), *draft.notes]
    return draft


def _what_was_left_out(choice: Choice, page: Lines, numbers_used: bool) -> Iterator[str]:
    block, name, first = choice.block, choice.variable, choice.block.rows.numbers[0]
    if name or (name == "" and any(line.strip("[](){}, \t")[:1].isalpha() for line in page.lines)):
        yield f"The maze is {repr(name) if name else 'the list'} at line {first}. No code was run."
    outside = [*block.page[: block.start], *block.page[block.stop :]]
    if skipped := [n for n, line in outside if not (is_blank(line) or (numbers_used and numbers_on(line)))]:
        yield f"Not read as rows of the maze: {lines_in_words(skipped)}."
    originals = zip(block.rows, page.lines[block.start :], strict=False)
    if name is None and (cut := [number for (number, row), line in originals if row != line]):
        yield f"The remark beside {lines_in_words(cut)} was ignored."


def _read_block(block: Block, header: Header, request: Request) -> Draft:
    rows = block.rows
    if len(header.size) == 2:
        request.check_size(*header.size)
    if 2 * sum(map(len, rows.lines)) < len(rows) * block.width:  # one long line pads all the rest
        request.check_size(len(rows), block.width)
    if is_framed(rows):
        draft = interpret(grid := inside_frame(rows, request.wall), request, header.stated)
        draft.format, draft.symbols = "mouse", framed(grid.symbols)
        return draft
    if kind := drawing_kind(block.sample):
        draft = (lines.read if kind == "lines" else underscores.read)(rows, request, header.stated)
        rooms = draft.walls.shape[0] // 2, draft.walls.shape[1] // 2
        if not (header.fits(rooms) or header.fits((len(rows), max(map(len, rows.lines))))):
            raise header.disagreement(rooms)
        return draft
    grids = _grids(block, header)
    if not (fitting := [grid for grid in grids if header.fits(grid.symbols.shape)]):
        raise header.disagreement(grids[-1].symbols.shape)
    return _agreed(fitting[:1] if len(header.size) == 2 else fitting, header, request)


def _grids(block: Block, header: Header) -> list[SymbolGrid]:
    """Each rectangle of cells that a block may be, the likeliest first."""
    rows, words = block.with_blank_edges(), Words()
    if not (separator := separator_of(block.rows)):
        labels = [line.split(None, 1)[0] for line in block.rows.where(str.strip).lines[:SAMPLE_LINES]]
        if len(labels) > 3 and (counts_on(labels) or counts_on(labels[1:])):
            raise MazeError("its rows are numbered: remove the numbers", line=block.rows.numbers[1])
        return rectangles(rows, header.size if len(header.size) == 2 else [], header.indent)
    found = tables(compacted(rows, separator, words), words, separator)
    spelled_out = block.rows.exact or any(quote in block.rows.lines[0] for quote in "'\"")
    return found[:1] if spelled_out else found  # a program's blank cells are no margin


def _agreed(grids: list[SymbolGrid], header: Header, request: Request) -> Draft:
    """The likeliest reading, unless another that has ends gives another answer.

    >>> from mazekit import parse
    >>> parse("S#E \\n ## \\n    ")
    Traceback (most recent call last):
    mazekit.errors.MazeError: its blank edges or lines may be floor or not, so it has 3 rows of 4 (8 moves)...
    """
    drafts, errors = [], []
    for grid in grids:
        try:
            draft = _read_rectangle(grid, header, request)
            if len(grids) > 1:
                draft.settle(request)  # an end may be off this grid
            drafts.append(draft)
        except MazeError as error:
            errors.append(error)
    if not drafts:
        raise errors[0]
    whole = [draft for draft in drafts if draft.ends and draft.ends.starts and draft.ends.goals]
    draft = (whole or drafts)[0]
    if len(grids) == 1 or is_walled(draft.walls):
        return draft
    doubt = "its blank edges or lines may be floor or not"
    for other in whole[1:]:
        if (ours := _answer(draft, request)) != (theirs := _answer(other, request)):
            (rows, cols), (other_rows, other_cols) = draft.walls.shape, other.walls.shape
            raise MazeError(
                f"{doubt}, so it has {rows} rows of {cols} ({ours[0]}) or {other_rows} rows of {other_cols} "
                f"({theirs[0]}): put {rows} {cols} or {other_rows} {other_cols} on a line above the rows"
            )
    draft.add_note(f"{doubt.capitalize()}. It was read as {len(draft.walls)} rows of {draft.walls.shape[1]}.")
    return draft


def _answer(draft: Draft, request: Request) -> tuple[str, object]:
    """The length of a reading's route in words, and its ends."""
    from mazekit.search.solve import solve

    solution = solve(draft.settle(request))
    return f"{solution.moves} moves" if solution.solved else "no route", require_ends(solution.maze)


def _read_rectangle(grid: SymbolGrid, header: Header, request: Request) -> Draft:
    draft = read_cells(grid, header, request)
    skipped = sorted(set(range(grid.lines[0], grid.lines[-1])) - set(grid.lines))
    if 0 < len(skipped) <= MAX_SKIPPED_A_ROW * len(grid.lines):
        draft.add_note(f"Among the rows, {lines_in_words(skipped)} held no cells.")
    check_padding(draft, {row: grid.lines[row] for row in grid.padded}, request)
    return draft

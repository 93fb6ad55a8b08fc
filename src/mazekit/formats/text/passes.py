"""The passes, in order."""

from __future__ import annotations

import re
from itertools import takewhile

from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.conventions import drawing_kind
from mazekit.formats.legend.stated import Stated, take_stated_ends
from mazekit.formats.symbols import SymbolGrid, Words
from mazekit.formats.text.blocks import Block, blocks
from mazekit.formats.text.choice import the_maze
from mazekit.formats.text.classics import read_cells
from mazekit.formats.text.frame import inside_frame, is_framed
from mazekit.formats.text.header import Header, header_of, numbers_on
from mazekit.formats.text.lines import Lines
from mazekit.formats.text.literals import check_unchanged, literals
from mazekit.formats.text.margins import rectangles
from mazekit.formats.text.readings import agreed
from mazekit.formats.text.splitting import compacted, separator_of
from mazekit.formats.text.statements import stated_in

AROUND = 200  # lines above and below a maze in which its header is looked for


def read(page: Lines, request: Request) -> Draft:
    quoted = [block for literal in literals(page) for block in blocks(literal)]
    block, others = the_maze(blocks(page), quoted, request.page)
    draft = _read_block(block, _header(block, page, alone=not others), request)
    draft.others = [*draft.others, *others]
    if others and request.page is None:
        draft.notes = [*draft.notes, f"It is the largest of the {len(others) + 1} mazes in the program."]
    return draft


def read_rows(page: Lines, request: Request, stated: Stated) -> Draft:
    """The maze in rows that a structured file holds."""
    block, _ = the_maze(blocks(page), [], None)
    header = _header(block, page, alone=True)
    return _read_block(block, header if stated == Stated() else header._replace(stated=stated), request)


def _read_block(block: Block, header: Header, request: Request) -> Draft:
    if len(header.size) == 2:
        request.check_size(*header.size)
    if 2 * sum(map(len, block.rows.lines)) < len(block.rows) * block.width:  # one long line pads all the rest
        request.check_size(len(block.rows), block.width)
    if not is_framed(block.rows) and (kind := drawing_kind(block.rows.sample())):
        return read_drawing(kind, block.rows, header, request)
    found = _grids(block, header)
    fitting = [grid for grid in found if header.fits(grid.symbols.shape) or grid.format == "mouse"]
    if not fitting:
        raise header.disagreement(found[-1].symbols.shape)
    if len(header.size) == 2:
        del fitting[1:]
    return agreed(fitting, lambda grid: read_cells(grid, header, request), request)


def read_drawing(kind: str, rows: Lines, header: Header, request: Request) -> Draft:
    from mazekit.formats import lines, underscores

    draft = lines.read(rows, request) if kind == "lines" else underscores.read(rows, request)
    rooms = draft.walls.shape[0] // 2, draft.walls.shape[1] // 2
    if not (header.fits(rooms) or header.fits((len(rows), max(map(len, rows.lines))))):
        raise header.disagreement(rooms)
    take_stated_ends(draft, header.stated, request)
    return draft


def _grids(block: Block, header: Header) -> list[SymbolGrid]:
    if is_framed(block.rows):
        return [inside_frame(block.rows)]
    if not (separator := separator_of(block.rows)):
        return rectangles(
            block.with_blank_edges(), header.size if len(header.size) == 2 else [], header.indent
        )
    from mazekit.formats.text.spreadsheet import tables

    words = Words()
    found = tables(compacted(block.with_blank_edges(), separator, words), words, separator)
    spelled_out = block.rows.exact or any(quote in block.rows.lines[0] for quote in "'\"")
    return found[:1] if spelled_out else found  # a program's blank cells are no margin


def _header(block: Block, page: Lines, alone: bool) -> Header:
    """What the lines round a block say. Beside another maze, only pairs right above it count."""
    lines = block.page.lines
    above, below = lines[max(block.start - AROUND, 0) : block.start], lines[block.stop : block.stop + AROUND]
    if not alone:
        numbered = list(takewhile(lambda line: len(numbers_on(line)) == 2, reversed(above)))
        return header_of(numbered[::-1], [])
    header = header_of(above, below)
    if block.page.numbers == page.numbers or header.lines:
        return header
    # Round a literal, a bare number is code; but the program may name the ends.
    first, last = block.rows.numbers[0] - 1, block.rows.numbers[-1]
    check_unchanged(page, first, last)
    stated = stated_in(page.lines[: first + 1] + page.lines[max(first + 1, last - 1) :])
    is_matlab = re.search(r"\d *;\s*-?\d", "\n".join(page[first:last].sample()))  # which counts from 1
    return Header([], stated._replace(from_one=stated.from_one or bool(is_matlab)))

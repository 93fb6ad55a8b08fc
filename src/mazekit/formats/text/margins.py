"""For characters: from lines to rectangles, whatever editors did to the spaces.

Where a space is floor, spaces at the edge and empty lines may or may not be cells. An outer wall or a
header settles that. Otherwise each reading is passed on, and they must agree.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from mazekit.errors import MazeError
from mazekit.formats.border import is_walled
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.conventions import FLOORS, MARKERS
from mazekit.formats.legend.endpoints import find_ends
from mazekit.formats.symbols import SymbolGrid
from mazekit.formats.text.lines import Lines, commonest, lines_in_words

FEW = 1 / 3  # of the rows; if more are short, the right side is no solid wall
BY_CHANCE = 4  # so few symbols may all stand in even columns without being spaced out


def rectangles(page: Lines, size: list[int], header_indent: int = 0) -> list[SymbolGrid]:
    """Each way to read these lines, the likeliest first. `size` is a header's two numbers, in any order.

    >>> [grid.symbols.shape for grid in rectangles(Lines.of("  ####  \\n\\n  S  E\\n  ####"), [])]
    [(3, 4), (4, 4)]
    >>> [grid.symbols.shape for grid in rectangles(Lines.of("S# \\n E "), [])]
    [(2, 3), (2, 2)]
    """
    bare = page.trimmed().edited(str.rstrip)
    if _floor_shows(bare):
        rows = bare.where(bool).edited(str.lstrip)
        return _widths(padded(rows, 0, rows.check_widths(), bare.indent()))
    indent, longest = 0 if page.exact else bare.indent(), max(map(len, bare.lines))
    if len(set(map(len, page.where(str.strip).lines))) > 1:
        _check_overhang(bare.where(bool))
        bare.edited(lambda line: line[indent:]).check_spaces()
    walled = is_walled(_widths(padded(bare.where(bool), bare.indent(), longest))[0].symbols != ord(" "))
    by_shape: dict[tuple[int, ...], SymbolGrid] = {}
    for left, right in _spans(page, indent, longest, walled, size, header_indent):
        measured = [page.trimmed()] if size else []  # a header may leave out the lines of spaces at the ends
        for rows in _row_sets(page, right, walled) + measured:
            wide = padded(rows, left, right)
            for grid in [wide] if sorted(size) == sorted(wide.symbols.shape) else _widths(wide):
                by_shape.setdefault(grid.symbols.shape, grid)
    return list(by_shape.values())


def padded(rows: Lines, left: int, right: int, indent: int = 0) -> SymbolGrid:
    """These columns of some lines, from which an indent was cut. Notes name those that are padded or cut."""
    short = [row for row, line in enumerate(rows.lines) if len(line) < right]
    long = [number for number, line in rows if len(line) > right]
    notes = (
        [f"Floor was added to fill {lines_in_words([rows.numbers[row] for row in short])}."] if short else []
    )
    if long and len(set(map(len, rows.lines))) > 1:
        notes.append(f"The spaces at the end of {lines_in_words(long)} were ignored.")
    symbols, columns = rows.symbols(right)[:, left:], range(indent + left + 1, indent + right + 1)
    return SymbolGrid(symbols, "grid", rows.numbers, columns, notes=tuple(notes), padded=short)


def check_padding(draft: Draft, short: Mapping[int, int], request: Request) -> None:
    """Refuse a short row if padding it has opened a solid outer wall, unless that gap is an end.

    `short` has the line of each row of the maze whose last cell is not in the file.

    >>> from mazekit import parse
    >>> parse("#####\\n#S  #\\n#  #\\n#  E#\\n#####")
    Traceback (most recent call last):
    mazekit.errors.MazeError: line 3: it is shorter than the other rows, and floor in the gap would open ...
    """
    scale = 1 + draft.thin
    if not short or len(short) > max(FEW * len(draft.walls) / scale, 1):
        return
    walls = draft.walls.copy()
    walls[scale * np.array(list(short)) + draft.thin, -1] = True
    ends = (draft.ends or find_ends(draft, request)).places
    with suppress(MazeError):  # the file's own ends count too, where the user has chosen others
        ends += find_ends(draft, Request()).places
    at_side = [end[0] for end in ends if end[-1] == walls.shape[1] // scale - 1]
    for row, line in short.items() if is_walled(walls) else ():
        in_same_gap = (set(range(min(row, end), max(row, end) + 1)) <= short.keys() for end in at_side)
        if not any(in_same_gap):
            cause = "it is shorter than the other rows, and floor in the gap would open the outer wall"
            raise MazeError(f"{cause}: add what is missing, or a space for each opening", line=line)


def _floor_shows(rows: Lines) -> bool:
    """Whether the floor is no space, so that a blank line is nothing and a short row is damage."""
    terrain = set("".join(rows.sample()).upper()) - MARKERS - set(" \t")
    if len(terrain) < 2 and not terrain & set(FLOORS):
        return False
    stripped = [line.lstrip() for line in rows.lines if line]
    if any(" " in line for line in stripped):
        return False
    indents = {len(line) - len(line.lstrip()) for line in rows.lines if line}
    return len(indents) == 1 or len(set(map(len, stripped))) == 1


def _check_overhang(rows: Lines) -> None:
    """Refuse a row that sticks out through an outer wall, with more than a marker."""
    width, usual = Counter(map(len, rows.lines)).most_common(1)[0]
    edges = rows.lines[0].lstrip(), rows.lines[-1].lstrip()
    solid = [
        3 * line.count(commonest(line)) >= 2 * len(line) > 4 and len(line) == width - rows.indent()
        for line in edges
    ]
    if (all(solid) and 2 * usual > len(rows)) or (any(solid) and 1 < usual == len(rows) - 1):
        for number, line in rows:
            if line[width:].strip() and line[width:].strip().upper() not in MARKERS:
                raise MazeError(
                    f"it has {len(line)} symbols where the rows have {width}: fix it", line=number
                )


def _spans(
    page: Lines, indent: int, longest: int, walled: bool, size: list[int], header_indent: int
) -> list[tuple[int, int]]:
    """Where the cells may begin and end on each line."""
    lengths = set(map(len, page.trimmed().where(str.strip).lines))
    if size:
        # Columns of floor may have passed for an indent, and an editor may have stripped one at the right.
        stripped = not any(line.endswith(" ") for line in page.lines)
        widest = max(lengths) + 1 if stripped else max(lengths)
        spans = [(min(indent, max(longest - cols, header_indent)), cols) for cols in size]
        fitting = [(left, left + cols) for left, cols in spans if longest <= left + cols <= widest]
        return [*sorted(fitting, key=lambda span: span[1] > max(lengths)), (indent, longest)]
    if walled or len(lengths) > 1:
        return [(indent, longest)]
    return [(indent, max(lengths))] if page.exact else [(indent, max(lengths)), (indent, longest)]


def _row_sets(page: Lines, right: int, walled: bool) -> list[Lines]:
    """The lines that may be rows: a line of spaces is one if it is full, and an empty one might be."""

    def is_row(line: str) -> bool:
        return len(line) >= right or bool(line.strip())

    rows = page.trimmed() if walled else page.trimmed(is_row)
    return [rows.where(is_row), rows]


def _widths(grid: SymbolGrid) -> list[SymbolGrid]:
    """One column for each cell, where each is followed by spaces, or is written twice as a block."""
    symbols = grid.symbols
    if symbols.itemsize > 1 and symbols.shape[1] % 2 == 0:
        solid = symbols == ord("█")
        if solid.any() and (solid[:, ::2] == solid[:, 1::2]).all():
            halves = np.maximum(symbols[:, ::2], symbols[:, 1::2])  # a marker outranks a space
            return [grid.part(np.s_[:], np.s_[::2])._replace(symbols=halves)]
    filled = symbols != ord(" ")
    pitch = int(np.gcd.reduce(np.flatnonzero(filled.any(axis=0))))
    askew = filled[:, 1::2].any(axis=1)
    is_spaced_out = min(symbols.shape) > 3 and filled[[0, -1], ::2].mean(axis=1).max() > 1 - FEW
    if is_spaced_out and askew.sum() == 1 and symbols.shape[1] > 4:
        raise MazeError(
            "its cells are out of line with the other rows: fix it", line=grid.lines[askew.argmax()]
        )
    if pitch < 2:
        return [grid]
    narrow = grid.part(np.s_[:], np.s_[::pitch])
    if filled.sum(axis=1).max() >= max(3, narrow.symbols.shape[1] - 2):  # a whole wall, but for two gaps
        return [narrow]
    return [grid, narrow] if filled.sum() > BY_CHANCE else [grid]

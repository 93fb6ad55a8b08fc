"""The short way: a file that is tidy, as saved ones are, leaves nothing to infer about its shape."""

from __future__ import annotations

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.border import is_walled
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.stated import Stated
from mazekit.formats.symbols import SymbolGrid
from mazekit.formats.text.classics import read_cells
from mazekit.formats.text.frame import inside_frame, is_framed
from mazekit.formats.text.header import Header, header_of
from mazekit.formats.text.lines import Lines

SAVED_HEADER = 3  # lines at most, as the textbook has


def read(page: Lines, request: Request) -> Draft:
    """Any text that shows no format's signature. The other passes are loaded only if it needs them."""
    if request.page is None and (tidy := tidy_cells(page)):
        draft = read_cells(*tidy, request)
    else:
        from mazekit.formats.text import passes

        if request.page is None and is_tidy_drawing(page):
            draft = passes.read_drawing("lines", page, Header([], Stated()), request)
        else:
            draft = passes.read(page, request)
    if request.format not in (None, "grid", "table", draft.format):
        raise MazeError(f"it has the layout of the {draft.format} format", Suggestion(format=False))
    return draft


def tidy_cells(page: Lines) -> tuple[SymbolGrid, Header] | None:
    """The cells, if the lines are a rectangle that a header measures, or one in a saved maze's symbols.

    >>> [tidy_cells(Lines.of(text))[0].symbols.shape for text in ("2 3\\nx  \\n   ", "S.#", "S,\\n1,")]
    [(2, 3), (1, 3), (2, 1)]
    >>> tidy_cells(Lines.of("x  \\n   ")) is None
    True
    """
    top = 0
    while top < min(SAVED_HEADER, len(page) - 1) and page.lines[top][:30].replace(" ", "").isdecimal():
        top += 1
    rows, header = page[top:], header_of(page.lines[:top], [])
    width, symbols = _width(rows), set("".join(rows.sample()))
    if not (width and (symbols or top)):
        return None
    if not top and rows.lines[0].startswith(" -") and is_framed(rows) and rows.lines[0] == rows.lines[-1]:
        return inside_frame(rows), header
    if top:
        measured = len(header.size) == 2 and header.fits((len(rows), width))
        if not measured or symbols & set("0123456789,;\t|+_-"):  # those may be a table's or a drawing's
            return None
    elif symbols <= set("01OXSE,") and width > 1 and all(_is_commas(line) for line in rows.lines):
        cells = rows.edited(lambda line: line[::2]).symbols((width + 1) // 2)
        return SymbolGrid(cells, "table", rows.numbers, as_saved=True), header
    elif not symbols <= set(".#SE") or any(line[0] == " " for line in rows.lines):
        return None
    cells = rows.symbols(width)
    if "$" in symbols:  # the dollar's goals, unless they make a wall
        as_saved = header.lines == [[len(rows)], [width]] and not is_walled(cells == ord("$"))
    else:
        as_saved = symbols <= set(".#SE") or symbols <= set(" Xx")
    return SymbolGrid(cells, "grid", rows.numbers, range(1, width + 1), as_saved=as_saved), header


def _is_commas(line: str) -> bool:
    return line[1::2] == "," * (len(line) // 2) and "," not in line[::2]


def is_tidy_drawing(page: Lines) -> bool:
    """Whether the lines are a rectangle with a + at both ends of every other one, and none between."""
    if len(page) < 3 or len(page) % 2 == 0 or page.lines[0][:2] not in ("+-", "+ ") or not _width(page):
        return False
    return all(line[0] == line[-1] == "+" for line in page.lines[::2]) and "+" not in page.lines[1]


def _width(page: Lines) -> int:
    """The length of every line, or 0 if they differ."""
    lengths = set(map(len, page.lines))
    return lengths.pop() if len(lengths) == 1 else 0

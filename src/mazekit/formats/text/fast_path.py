"""A file that is laid out as mazekit saves one leaves nothing to infer about its shape."""

from __future__ import annotations

from mazekit.errors import MazeError, Suggestion
from mazekit.formats.border import is_walled
from mazekit.formats.draft import Draft, Request
from mazekit.formats.legend.stated import Stated
from mazekit.formats.symbols import SymbolGrid
from mazekit.formats.text.header import Header, header_of, read_cells
from mazekit.formats.text.lines import Lines

SAVED_HEADER = 3  # lines at most, as the textbook has


def read(page: Lines, request: Request) -> Draft:
    """The maze in any text that shows no format's signature. The other steps are loaded only if needed."""
    if request.page is None and (saved := saved_cells(page)):
        draft = read_cells(*saved, request)
    else:
        from mazekit.formats.text import reader

        draft = reader.read(page, request)
    if request.format not in (None, "grid", "table", draft.format):
        raise MazeError(f"it has the layout of the {draft.format} format", Suggestion(format=False))
    return draft


def saved_cells(page: Lines) -> tuple[SymbolGrid, Header] | None:
    """The cells, if the lines are a rectangle that a header measures, or one in a saved maze's symbols.

    >>> [saved_cells(Lines.of(text))[0].symbols.shape for text in ("2 3\\nx  \\n   ", "S.#", "S,\\n1,")]
    [(2, 3), (1, 3), (2, 1)]
    >>> saved_cells(Lines.of("x  \\n   ")) is None
    True
    """
    top = 0
    while top < min(SAVED_HEADER, len(page) - 1) and page.lines[top][:30].replace(" ", "").isdecimal():
        top += 1
    rows, header = page[top:], header_of(page[:top], [], Stated())
    width, symbols = len(rows.lines[0]) if rows else 0, set("".join(rows.sample()))
    if not (width and (symbols or top)) or set(map(len, rows.lines)) != {width}:
        return None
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

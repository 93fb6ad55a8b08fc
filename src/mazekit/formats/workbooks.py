"""Spreadsheets, .xlsx and .ods, by their values."""

from __future__ import annotations

import zipfile
from typing import Any, BinaryIO
from xml.parsers import expat

from python_calamine import CalamineWorkbook

from mazekit.errors import MazeError
from mazekit.formats.draft import Draft, Request, choose
from mazekit.formats.opening import reporting_damage
from mazekit.formats.text.lines import Lines
from mazekit.formats.text.locate import blocks
from mazekit.formats.text.reader import read_rows
from mazekit.formats.text.statements import stated_in

# Each cell becomes a Python object, so the limits are far below those of text.
MAX_CELLS, MAX_UNPACKED_BYTES = 10_000_000, 500_000_000

Merges = dict[str, list[tuple[tuple[int, int], tuple[int, int]]]]  # by sheet: each first and last cell


def read(file: BinaryIO, request: Request) -> Draft:
    with reporting_damage("the workbook is damaged or locked"):
        merges = _measure(file, min(MAX_CELLS, request.max_cells))
        file.seek(0)
        book = CalamineWorkbook.from_filelike(file)
        sheets = {name: _page(book, name, merges) for name in book.sheet_names}
    names = [name for name, page in sheets.items() if any(len(block.rows) > 1 for block in blocks(page))]
    if not names:
        raise MazeError("no sheet has a grid of values, and colours are not read: type an X in each wall")
    chosen, others = choose(list(map(repr, names)), "sheets with a grid", request.page)
    page = sheets[names[chosen]]
    notes = [cell for line in page.lines if " " in line or "=" in line for cell in line.split("\t")]
    draft = read_rows(page, request, stated_in(notes))
    draft.format, draft.others = "workbook", [*draft.others, *others]
    return draft


def _page(book: CalamineWorkbook, name: str, merges: Merges | None) -> Lines:
    """A sheet as lines of cells between tabs."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=merges is None)
    merged = sheet.merged_cell_ranges if merges is None else merges.get(name)
    rows = [[" ".join(str(cell).split()) for cell in row] for row in sheet.to_python()]
    top, left = sheet.start or (0, 0)
    for (first_row, first_col), (last_row, last_col) in merged or ():
        # Only the first cell of a merged stretch of wall holds its value.
        covered = rows[first_row - top : last_row - top + 1] if first_row >= top and first_col >= left else []
        cols = slice(first_col - left, last_col - left + 1)
        for row in covered:
            row[cols] = covered[0][cols][:1] * len(row[cols])
    return Lines(["\t".join(row) for row in rows], range(top + 1, top + 1 + len(rows)))


def _measure(file: BinaryIO, max_cells: int) -> Merges | None:
    """Refuse what is too large, as it streams past: a few bytes can ask for a billion cells.

    It gives the merged cells of an .ods, which the library does not list.
    """
    with zipfile.ZipFile(file) as archive:
        parts = archive.infolist()
        if not {"content.xml", "xl/workbook.xml"} & set(archive.namelist()):
            raise MazeError(
                "it holds no maze, as it is an archive or a document: unpack the maze, or save it as text"
            )
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise MazeError(
                f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes: save it as CSV"
            )
        extent = _Extent(max_cells)
        for part in parts:
            if part.filename.lower().endswith((".xml", ".rels")) and part.file_size:
                parser = expat.ParserCreate()
                parser.StartElementHandler = extent.meet
                with archive.open(part) as stream:
                    parser.ParseFile(stream)
        return None if "xl/workbook.xml" in archive.namelist() else extent.merges


class _Extent:
    """Counts the cells from each sheet's corner to its last value, in either kind of workbook."""

    def __init__(self, limit: int) -> None:
        self.limit, self.in_earlier_sheets = limit, 0
        self.row = self.col = self.rows = self.cols = 0
        self.sheet = ""
        self.merges: Merges = {}

    def meet(self, tag: str, attributes: dict[str, Any]) -> None:
        name, has_value = tag.rpartition(":")[2], False
        if name == "c":
            self.row, self.col = _place(attributes["r"]) if "r" in attributes else (self.row, self.col + 1)
        elif name in ("v", "is"):
            has_value = True
        elif name in ("table-cell", "covered-table-cell"):
            self.col += abs(int(attributes.get("table:number-columns-repeated", 1)))
            has_value = any("value" in key or "formula" in key for key in attributes)
            high, wide = (
                int(attributes.get(f"table:number-{axis}-spanned", 1)) for axis in ("rows", "columns")
            )
            if has_value and high * wide > 1:
                row, col = self.row - 1, self.col - 1
                self.merges.setdefault(self.sheet, []).append(((row, col), (row + high - 1, col + wide - 1)))
        elif name in ("row", "table-row"):
            repeats = abs(int(attributes.get("table:number-rows-repeated", 1)))
            self.row, self.col = int(attributes.get("r", self.row + repeats)), 0
        elif name in ("sheetData", "table"):
            self.sheet = attributes.get("table:name", "")
            self.in_earlier_sheets += self.rows * self.cols
            self.row = self.col = self.rows = self.cols = 0
        if has_value and (self.row > self.rows or self.col > self.cols):
            self.rows, self.cols = max(self.rows, self.row), max(self.cols, self.col)
            if self.in_earlier_sheets + self.rows * self.cols > self.limit:
                raise MazeError(f"its sheets are too large: the limit for a workbook is {self.limit:,} cells")


def _place(reference: str) -> tuple[int, int]:
    """
    >>> _place("AB12")
    (12, 28)
    """
    letters = reference.rstrip("0123456789")
    places = enumerate(reversed(letters[:9].upper()))
    return int(reference[len(letters) :]), sum((ord(letter) - ord("A") + 1) * 26**n for n, letter in places)

"""Excel workbooks. Every visible sheet that has a fitting header is read."""

import re
from collections.abc import Iterator
from datetime import date, time
from math import isfinite
from pathlib import Path
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from balcao.errors import InputError
from balcao.knowledge_base.files import open_zip
from balcao.knowledge_base.tables.grid import find_header, grid_rows
from balcao.knowledge_base.tables.layout import Layout, Row
from balcao.knowledge_base.tables.number_formats import Formats, cell_formats, column_number, shown

MAX_SHEET_CELLS = 20_000_000

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!/)>')


def workbook_rows(path: Path, layout: Layout) -> Iterator[Row]:
    with open_zip(path) as archive:
        _check_extent(archive, path)
        formats = cell_formats(archive)
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            grids = {name: _grid(book, name, formats.get(name, {})) for name in names}
    except CalamineError as error:
        raise InputError(f"{path} cannot be read as an Excel workbook: {error}.") from error
    headers = {name: at for name, grid in grids.items() if (at := find_header(grid, layout))}
    if not headers:
        raise layout.missing(str(path))
    for name, (_, index) in headers.items():
        yield from grid_rows(grids[name], index, layout, f"{path}, sheet '{name}'")


def _check_extent(archive: ZipFile, path: Path) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell could take all the memory."""
    for member in archive.namelist():
        columns, rows = {b"A"}, 0
        for cell in _FILLED_CELL.finditer(archive.read(member)):
            columns.add(cell[1])
            rows = max(rows, int(cell[2][:12]))
        last = max(columns, key=lambda letters: (len(letters), letters))[:8]
        width = column_number(last.decode())
        if width * rows > MAX_SHEET_CELLS:
            raise InputError(
                f"{path} has a sheet that reaches column {last.decode()} and row {rows}, past "
                f"the limit of {MAX_SHEET_CELLS:,} cells. Delete the cells outside the table."
            )


def _grid(book: CalamineWorkbook, name: str, formats: Formats) -> list[list[str]]:
    """The cells as text, with links spelled out. A cell merged over rows counts for each."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=True, load_hyperlinks=True)
    grid = [
        [_text(cell, formats.get((top, left))) for left, cell in enumerate(row)]
        for top, row in enumerate(sheet.to_python(skip_empty_area=False))
    ]
    for link in sheet.hyperlinks:
        (top, left), address = link.range[0], link.target or ""
        for row in grid[top : top + 1] if address.startswith("http") else ():
            if left < len(row) and address.rstrip("/") not in row[left]:
                row[left] += f" ({address})"
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    return grid


def _text(cell: object, code: str | None) -> str:
    match cell:
        case bool():
            return "Sim" if cell else "Não"
        case int() | float() if code and isfinite(cell) and (text := shown(cell, code)):
            return text
        case float() if cell.is_integer():
            return str(int(cell))
        case time():
            return f"{cell:%H:%M}"
        case date():
            return f"{cell:%d/%m/%Y %H:%M}".removesuffix(" 00:00")
    return str(cell).replace("_x000D_", "")

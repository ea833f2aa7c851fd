"""Excel workbooks. Every visible sheet that has a fitting header is read."""

import re
from collections.abc import Iterator
from datetime import date, time
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from balcao.errors import InputError
from balcao.knowledge_base.files import open_zip
from balcao.knowledge_base.tables.grid import find_header, grid_rows
from balcao.knowledge_base.tables.layout import Layout, Row

MAX_SHEET_CELLS = 20_000_000

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*(?<!/)>')


def workbook_rows(path: Path, layout: Layout) -> Iterator[Row]:
    _check_extent(path)
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            grids = {name: _grid(book, name) for name in shown}
    except CalamineError as error:
        raise InputError(f"{path} cannot be read as an Excel workbook: {error}.") from error
    headers = {name: at for name, grid in grids.items() if (at := find_header(grid, layout))}
    if not headers:
        raise layout.missing(str(path))
    for name, (_, index) in headers.items():
        yield from grid_rows(grids[name], index, layout, f"{path}, sheet '{name}'")


def _check_extent(path: Path) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell could take all the memory."""
    with open_zip(path) as archive:
        for member in archive.namelist():
            columns, rows = {b"A"}, 0
            for cell in _FILLED_CELL.finditer(archive.read(member)):
                columns.add(cell[1])
                rows = max(rows, int(cell[2][:12]))
            last = max(columns, key=lambda letters: (len(letters), letters))[:8]
            width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last)))
            if width * rows > MAX_SHEET_CELLS:
                raise InputError(
                    f"{path} has a sheet that reaches column {last.decode()} and row {rows}, past "
                    f"the limit of {MAX_SHEET_CELLS:,} cells. Delete the cells outside the table."
                )


def _grid(book: CalamineWorkbook, name: str) -> list[list[str]]:
    """The cells as text, with links spelled out. A cell merged over rows counts for each."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=True, load_hyperlinks=True)
    grid = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    for link in sheet.hyperlinks:
        (top, left), address = link.range[0], link.target or ""
        for row in grid[top : top + 1] if address.startswith("http") else ():
            if left < len(row) and address.rstrip("/") not in row[left]:
                row[left] += f" ({address})"
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in grid[top + 1 : bottom + 1]:
            row[left : left + 1] = grid[top][left : left + 1]
    return grid


def _text(cell: object) -> str:
    match cell:
        case float() if cell.is_integer():
            return str(int(cell))
        case time():
            return f"{cell:%H:%M}"
        case date():
            return f"{cell:%d/%m/%Y %H:%M}".removesuffix(" 00:00")
    return str(cell).replace("_x000D_", "")

"""Rows from a grid of cells, whose header may stand below a title."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from balcao.errors import InputError
from balcao.knowledge_base.tables.layout import MAX_ROWS_ABOVE_HEADER, Layout, Row, make_row

SEPARATORS = ",;\t|"


def find_header(grid: Iterable[Sequence[str]], layout: Layout) -> tuple[int, int] | None:
    """How many known columns the header has and its index, or None without a header."""
    fitting = [
        (len(layout.known(cells)), -index)
        for index, cells in enumerate(islice(grid, MAX_ROWS_ABOVE_HEADER + 1))
        if layout.fits(cells)
    ]
    if not fitting:
        return None
    columns, index = max(fitting)
    return columns, -index


def grid_rows(
    grid: Iterable[Sequence[str]], header_index: int, layout: Layout, name: str
) -> Iterator[Row]:
    """The rows below the header, numbered as a spreadsheet shows them."""
    numbered = islice(enumerate(grid, 1), header_index, None)
    number, header = next(numbered)
    positions = layout.positions(header, f"{name}, row {number}")
    for number, cells in numbered:
        if not any(cells) or cells == header:
            continue
        place = f"{name}, row {number}"
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{place}: {len(cells)} cells under a header of {len(header)}. "
                "Put quotes around any text that holds the separator."
            )
        width = len(cells)
        if width == 1 < len(header) and max(map(cells[0].count, SEPARATORS)) >= len(header) - 1:
            raise InputError(f"{place}: the whole row is one cell. Separate it like the header.")
        yield make_row(
            place, {column: [cells[i] for i in at if i < width] for column, at in positions.items()}
        )

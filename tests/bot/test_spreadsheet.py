import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.bot.spreadsheet import write_csv


def written(*cells):
    file = io.StringIO(newline="")
    write_csv(file, ["a"] * len(cells), [cells])
    return file.getvalue().removeprefix("\ufeff")


def test_ordinary_cells_are_unchanged():
    cells = ['Café "O Sol", 1-A', "2026-10-16", "a@b.pt\nsegunda linha", 4, None]
    assert list(csv.reader(io.StringIO(written(*cells))))[1] == [*cells[:3], "4", ""]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.text('=+-@;,"\t\r\n A', max_size=6), min_size=1, max_size=3))
def test_no_cell_is_a_formula_whichever_separator_reads_it(cells):
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(written(*cells), newline=""), delimiter=separator):
            assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)

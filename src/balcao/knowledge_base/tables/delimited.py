"""CSV and TSV. The separator is the one under which the header makes sense."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from balcao.errors import InputError
from balcao.knowledge_base.files import MAX_FILE_BYTES
from balcao.knowledge_base.tables.grid import SEPARATORS, find_header, grid_rows
from balcao.knowledge_base.tables.layout import Layout, Row

_HEAD_CHARACTERS = 100_000
# Excel splits on semicolons in Portuguese locales, and may then ignore the quotes: so an export
# puts an apostrophe before a formula sign wherever a cell could begin, not only where ours does.
_CELL_START = r"(?<![^;\t\r\n])"
_BEFORE_FORMULA = r'(?=[ "\xa0]*[-=+@＝＋－＠])'
FORMULA_START = re.compile(_CELL_START + _BEFORE_FORMULA)
_FORMULA_GUARD = re.compile(f"{_CELL_START}'{_BEFORE_FORMULA}")

csv.field_size_limit(MAX_FILE_BYTES)


def delimited_rows(text: str, layout: Layout, name: str) -> Iterator[Row]:
    headers = {
        separator: found
        for separator in SEPARATORS
        if (found := find_header(_head(text, separator), layout))
    }
    if not headers:
        raise layout.missing(name, text)
    separator = max(headers, key=lambda candidate: headers[candidate][0])
    return grid_rows(_records(text, separator, name), headers[separator][1], layout, name)


def _head(text: str, separator: str) -> Iterator[list[str]]:
    head = io.StringIO(text[:_HEAD_CHARACTERS])
    return csv.reader(head, delimiter=separator, skipinitialspace=True)


def _records(text: str, separator: str, name: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    if separator == "\t" and not _is_quoted(text):
        reader = csv.reader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE)
    number = 0
    try:
        for record in reader:
            number += 1
            yield [_FORMULA_GUARD.sub("", cell) if "'" in cell else cell for cell in record]
    except csv.Error as error:
        raise InputError(
            f"{name}, row {number + 1}: a quote is not closed, or text follows its end. "
            'Inside quotes, write a quote as "".'
        ) from error


def _is_quoted(text: str) -> bool:
    """Whether a TSV quotes its cells, as Excel's does. In QnA Maker's, a quote is just text."""
    with suppress(csv.Error):
        for _ in csv.reader(io.StringIO(text), delimiter="\t", strict=True):
            pass
        return True
    return False

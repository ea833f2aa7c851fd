"""One reader for tables in CSV, TSV, XLSX, JSON and YAML, as people really save them."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from balcao.errors import InputError
from balcao.knowledge_base.files import read_text
from balcao.knowledge_base.tables.delimited import delimited_rows
from balcao.knowledge_base.tables.documents import document_rows, parse_json
from balcao.knowledge_base.tables.layout import MAX_ROWS, Layout, Row

__all__ = ["Layout", "Row", "read_table"]

_OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".doc", ".docx", ".pdf", ".zip")


def read_table(path: Path, layout: Layout) -> list[Row]:
    """The rows that hold anything in the layout's columns. The suffix names the format."""
    rows = list(islice(_rows(path, layout), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise InputError(f"{path} has more than the limit of {MAX_ROWS:,} rows.")
    return [row for row in rows if any(row.cells.values())]


def _rows(path: Path, layout: Layout) -> Iterator[Row]:
    suffix, name = path.suffix.lower(), str(path)
    if suffix in _OTHER_FORMATS:
        raise InputError(f"{path}: {suffix} files are not read. Save the table as XLSX or CSV.")
    if suffix in (".xlsx", ".xlsm"):
        from balcao.knowledge_base.tables.workbook import workbook_rows

        return workbook_rows(path, layout)
    text = read_text(path)
    if suffix in (".json", ".jsonl"):
        return document_rows(parse_json(text, name), layout, name)
    if suffix in (".yaml", ".yml"):
        from balcao.knowledge_base.tables.yaml_text import parse_yaml

        return document_rows(parse_yaml(text, name), layout, name)
    return delimited_rows(text, layout, name)

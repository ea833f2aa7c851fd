"""JSON and YAML: a list of records, alone or under some key."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from balcao.errors import InputError
from balcao.knowledge_base.tables.layout import Layout, Row, make_row

MAX_DEPTH = 20


def parse_json(text: str, name: str) -> Any:
    """A JSON document, or a list of them for JSON Lines. Numbers keep their spelling."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(record := dict(pairs)) < len(pairs):
            repeated = Counter(field for field, _ in pairs).most_common(1)[0][0]
            raise InputError(f"{name}: an object has the key '{repeated}' twice.")
        return record

    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, object_pairs_hook=unique, strict=False
    )
    documents, position, end = [], 0, len(text.rstrip())
    try:
        while position < end:
            while text[position].isspace():
                position += 1
            document, position = decoder.raw_decode(text, position)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: not valid JSON ({error.msg}).") from error
    except RecursionError:
        raise InputError(f"{name} is nested too deeply.") from None
    return documents[0] if len(documents) == 1 else documents


def document_rows(document: Any, layout: Layout, name: str) -> Iterator[Row]:
    records = _records(document, layout, MAX_DEPTH)
    if not records:
        raise layout.missing(name)
    positions: dict[tuple[str, ...], dict[str, list[int]]] = {}
    for number, record in enumerate(records, 1):
        place = f"{name}, record {number}"
        if not record:
            continue
        if not isinstance(record, dict):
            raise InputError(f"{place}: expected named fields, found '{str(record)[:40]}'.")
        header, values = tuple(record), list(record.values())
        if header not in positions:
            positions[header] = layout.positions(header, place)
        cells = {
            column: [text for i in at for text in _texts(values[i])]
            for column, at in positions[header].items()
        }
        yield make_row(place, cells)


def _records(document: Any, layout: Layout, depth: int) -> list[Any]:
    """The items of every list that holds a fitting record."""
    if not depth or not isinstance(document, list | dict):
        return []
    if isinstance(document, list):
        if any(isinstance(item, dict) and layout.fits(item) for item in document):
            return document
        children = document
    else:
        children = list(document.values())
    nested = [record for child in children for record in _records(child, layout, depth - 1)]
    return nested or ([document] if isinstance(document, dict) and layout.fits(document) else [])


def _texts(value: Any) -> list[str]:
    """A field's values. An object becomes "key: value" pairs."""
    items = value if isinstance(value, list) else [value]
    return [text for item in items if item is not None for text in _pairs(item)]


def _pairs(item: Any) -> list[str]:
    if not isinstance(item, dict):
        return [str(item)]
    if item.keys() == {"name", "value"}:
        return [f"{item['name']}: {item['value']}"]
    return [f"{field}: {value}" for field, value in item.items() if value is not None]

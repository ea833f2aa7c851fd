"""YAML in which every value is text, so that `no`, `010` and `9:30` stay as they were typed."""

from collections.abc import Iterator
from typing import Any

import yaml

from balcao.errors import InputError
from balcao.knowledge_base.files import MAX_FILE_BYTES
from balcao.knowledge_base.tables.documents import MAX_DEPTH

_NULLS = ("~", "null", "Null", "NULL")


def parse_yaml(text: str, name: str) -> list[Any]:
    """The file's documents.

    They are built from the parser's events because the stock loaders let a repeated key, the mark
    of a forgotten dash, overwrite an entry, and put no bound on depth or on aliases.
    """
    builder = _Builder(yaml.parse(text, yaml.CBaseLoader), name)
    try:
        return builder.documents()
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        line = f", line {mark.line + 1}" if mark else ""
        raise InputError(f"{name}{line}: not valid YAML ({problem}).") from error


class _Builder:
    def __init__(self, events: Iterator[Any], name: str) -> None:
        self._events = events
        self._name = name
        self._anchors: dict[str, str | None] = {}
        self._aliased = 0

    def documents(self) -> list[Any]:
        starts = (event for event in self._events if isinstance(event, yaml.NodeEvent))
        return [self._value(event, 0) for event in starts]

    def _value(self, event: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise self._error(event, "nested too deeply")
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if isinstance(event, yaml.ScalarEvent):
            text = None if not event.style and event.value in _NULLS else event.value
            if event.anchor:
                self._anchors[event.anchor] = text
            return text
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._value(item, depth + 1) for item in self._children()]
        record: dict[str, Any] = {}
        for child in self._children():
            field = str(self._value(child, depth + 1))
            if field in record:
                raise self._error(child, f"'{field}' is repeated; start each record with a dash")
            record[field] = self._value(next(self._events), depth + 1)
        return record

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _alias(self, event: Any) -> str | None:
        if event.anchor not in self._anchors:
            raise self._error(event, f"*{event.anchor} does not name an earlier text")
        text = self._anchors[event.anchor]
        self._aliased += len(text or "")
        if self._aliased > MAX_FILE_BYTES:
            raise self._error(event, "its aliases expand past the limit on a file's size")
        return text

    def _error(self, event: Any, cause: str) -> InputError:
        return InputError(f"{self._name}, line {event.start_mark.line + 1}: {cause}.")

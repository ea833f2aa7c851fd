"""Copies the frozen records that a turn passes along."""

from typing import Any


def changed[T](record: T, /, **changes: Any) -> T:
    """`dataclasses.replace` without the slow constructor, for a class with no slots or caches."""
    fields = record.__dict__ | changes
    if len(fields) > len(record.__dict__):
        raise TypeError(f"{type(record).__name__} lacks one of {', '.join(changes)}")
    copy = object.__new__(type(record))
    object.__setattr__(copy, "__dict__", fields)
    return copy

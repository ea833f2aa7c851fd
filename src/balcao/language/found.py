"""What the grammars of numbers, dates and times return."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Found[T]:
    """A value, and the characters of the text that state it."""

    start: int
    end: int
    value: T


@dataclass(frozen=True, slots=True)
class Impossible:
    """Written as a date or a time, but there is none such: "31 de fevereiro", "25h"."""

    reason: Literal["date", "time", "weekday"]
    """`weekday` is for a date that does not fall on the weekday given with it."""


def inside(position: int, spans: Iterable[Span]) -> bool:
    return any(start <= position < end for start, end in spans)


def blank(text: str, spans: Iterable[Span]) -> str:
    """Hide spans, such as venue names, from the grammars. Offsets still hold."""
    for start, end in spans:
        text = text[:start] + "_" * (end - start) + text[end:]
    return text

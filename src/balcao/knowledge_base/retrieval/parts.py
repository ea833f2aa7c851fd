"""The fixed split of example questions that keeps the reported figures honest."""

import zlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import StrEnum

from balcao.knowledge_base.entries import Entry
from balcao.language.text import key

# No text of this source reaches the shipped encoder, ranking weights or thresholds.
HELD_OUT_SOURCE = "Apoios Sociais"


class Part(StrEnum):
    TRAIN = "train"  # tunes the encoder
    DEV = "dev"  # fits the ranking weights and the thresholds
    TEST = "test"  # is only ever scored


_PARTS = (Part.TEST,) * 3 + (Part.DEV,) * 2 + (Part.TRAIN,) * 5


def part_of(text: str) -> Part:
    """A text's part. It is the same in every file, whatever the case, accents or punctuation."""
    return _PARTS[zlib.crc32(key(text).encode()) % len(_PARTS)]


def keep_variations(entries: Iterable[Entry], keep: Callable[[str], bool]) -> list[Entry]:
    """The entries with only those variations whose text passes the test."""
    return [
        replace(entry, variations=tuple(v for v in entry.variations if keep(v.text)))
        for entry in entries
    ]

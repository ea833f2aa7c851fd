"""A message and its context as hashed features. Case, accents and punctuation leave no trace."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from zlib import crc32

from balcao.bot.routing.context import Context
from balcao.dst.schema import SLOTS, Kind
from balcao.language.dates import find_dates
from balcao.language.phrase import Phrase
from balcao.language.quantities import find_quantities
from balcao.language.text import words
from balcao.language.times import find_times

BUCKETS = 1 << 17
# What a longer message is about shows in its opening and its close.
MAX_CHARACTERS = 600
_LONG_MESSAGE = 8
_GRAMS = re.compile(r"(?=([^ ]{4}))")
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    words: tuple[str, ...]
    values: frozenset[str]
    """The kinds of value that it states: day, time, people, nights, and so on."""

    @staticmethod
    def read(text: str) -> Message:
        if len(text) > MAX_CHARACTERS:
            text = f"{text[: MAX_CHARACTERS // 2]} {text[-MAX_CHARACTERS // 2 :]}"
        phrase = Phrase(text)
        days, times = find_dates(phrase, None), find_times(phrase)
        counts = find_quantities(phrase, [*days, *times])
        values: set[str] = {found.value.unit or "number" for found in counts}
        values |= {kind for kind, found in (("day", days), ("time", times)) if found}
        return Message(text, tuple(words(_DIGITS.sub("0", text))), frozenset(values))

    @property
    def is_value(self) -> bool:
        """Whether it is one word that gives a number or a day, as some venues' names do."""
        return len(self.words) == 1 and bool(self.values)


def features(message: Message, context: Context) -> list[int]:
    """The buckets of words, word pairs, letter groups and kinds of value, alone and in context."""
    found = message.words
    roles = _roles()
    kinds = {f"@{kind}" for kind in (*message.values, *(roles[w] for w in found if w in roles))}
    pairs = [f"{first} {second}" for first, second in pairwise(["^", *found, "$"])]
    names = [*found, *pairs, *kinds, *(f"{kind}{other}" for kind in kinds for other in kinds)]
    names += [f"#{gram}" for gram in _GRAMS.findall(f"<{'> <'.join(found)}>")]
    length = f"={min(len(found), _LONG_MESSAGE)}"
    for situation in _situations(context):
        names += [f"{situation}|{name}" for name in ("", length, *found, *kinds)]
    if context.asks_for_a_place:
        names += ["place|", f"place|{length}", f"place|{pairs[0]}"]
    return sorted({code % BUCKETS for code in map(crc32, map(str.encode, names))})


def _situations(context: Context) -> list[str]:
    return ["task" if context.task else "idle", *["answered"] * (context.last_route == "faq")]


@cache
def _roles() -> dict[str, str]:
    """The role of each single word for a cuisine or a type of venue."""
    worded = (slot for slot in SLOTS.values() if slot.kind is Kind.CATEGORY)
    spellings = (
        (words(w), slot.role) for slot in worded for ws in slot.values.values() for w in ws
    )
    return {
        spelt[0] + end: role for spelt, role in spellings if len(spelt) == 1 for end in ("", "s")
    }

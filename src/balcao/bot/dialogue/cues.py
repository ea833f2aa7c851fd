"""Control phrases, small talk and requests for details, recognised from phrases.toml."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

from balcao.language.text import fold, key
from balcao.settings import DOMAINS


class Cue(StrEnum):
    """What a phrase or a button means. Those with phrases are explained in phrases.toml."""

    YES = auto()
    NO = auto()
    HOLD = auto()
    DROP = auto()
    SKIP = auto()
    RESUME = auto()
    REPEAT = auto()
    RESTART = auto()
    HELP = auto()
    STATUS = auto()
    HUMAN = auto()
    FORGET = auto()
    # Small talk
    GREET = auto()
    THANKS = auto()
    BYE = auto()
    PRESENCE = auto()
    WELLBEING = auto()
    IDENTITY = auto()
    INSULT = auto()
    # Answers and lists
    UP = auto()
    DOWN = auto()
    NEITHER = auto()
    MORE = auto()
    THAT = auto()
    CHEAP = auto()
    DEAR = auto()
    NEAR = auto()
    FAST = auto()
    EARLIER = auto()
    LATER = auto()
    # Bookings
    BOOK = auto()
    BOOKING = auto()
    LIST = auto()
    CANCEL = auto()
    CHANGE = auto()
    AMEND = auto()
    ANOTHER = auto()
    RETURN = auto()
    SAME_DAY = auto()
    SAME_TIME = auto()
    SAME_PEOPLE = auto()
    SAME_PLACE = auto()
    IN_TIME = auto()
    NOW = auto()
    # Words that mean nothing without another
    ASSENT = auto()
    POLITE = auto()
    FILLER = auto()
    # No phrase: a button, a command, a kind of message or a turn of speech
    START = auto()
    PICK = auto()
    BEST = auto()
    LAST = auto()
    ALL = auto()
    EXCEPT = auto()
    PLACE = auto()
    ENTRY = auto()
    READ_MORE = auto()
    DOMAIN = auto()
    MEDIA = auto()
    STALE = auto()
    UNKNOWN_COMMAND = auto()


_TOKEN = re.compile(r"[^\W_]+|[👍👎❌🚫]")
_CLAUSE_END = re.compile(r" *(?:[,.;!]|$)")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_SYMBOLS = {"👍": Cue.UP, "👎": Cue.DOWN, "❌": Cue.NO, "🚫": Cue.NO}
_LONGEST_PHRASE = 7
_WEAK = frozenset({Cue.ASSENT, Cue.POLITE, Cue.FILLER})
_AGREEING = frozenset({Cue.YES, Cue.ASSENT, Cue.BOOK})
_WITH_A_YES = frozenset({Cue.POLITE, Cue.BOOKING, Cue.THAT, Cue.THANKS, Cue.UP, Cue.WELLBEING})


class Span(NamedTuple):
    """A phrase. Its meaning is a `Cue`, a domain, a detail, or None for any other word."""

    start: int
    end: int
    meaning: str | None


@dataclass(frozen=True)
class Said:
    """A message cut into phrases."""

    text: str
    spans: tuple[Span, ...]

    @cached_property
    def whole(self) -> bool:
        """Whether known phrases make up all of it."""
        return all(span.meaning for span in self.spans)

    @cached_property
    def cues(self) -> frozenset[Cue]:
        return frozenset(s.meaning for s in self.spans if isinstance(s.meaning, Cue)) - _WEAK

    @cached_property
    def domains(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(s.meaning for s in self.spans if s.meaning in DOMAINS))

    @cached_property
    def details(self) -> tuple[str, ...]:
        meanings = (s.meaning for s in self.spans if s.meaning and not isinstance(s.meaning, Cue))
        return tuple(dict.fromkeys(m for m in meanings if m not in DOMAINS))

    @cached_property
    def opening(self) -> "Said":
        """The leading clauses that consist of known phrases alone."""
        count = 0
        for index, span in enumerate(self.spans):
            if span.meaning is None:
                break
            following = self.spans[index + 1].start if index + 1 < len(self.spans) else None
            if following is None or self.text[span.end : following].strip(" -"):
                count = index + 1
        end = self.spans[count].start if count < len(self.spans) else len(self.text)
        return Said(self.text[:end], self.spans[:count])

    def is_plain_yes(self, *about: str) -> bool:
        """Whether it agrees and does no more: no change, question, condition or negation.

        `about` are the meanings that name what is being agreed to, such as its domain.
        """
        meanings = {span.meaning for span in self.spans}
        if "?" in self.text or not meanings <= {*_AGREEING, *_WITH_A_YES, *about}:
            return False
        bare_noun = not meanings.isdisjoint(DOMAINS) and meanings.isdisjoint({Cue.YES, Cue.BOOK})
        return not meanings.isdisjoint(_AGREEING | {Cue.CANCEL}) and not bare_noun

    def start_after(self, *cues: Cue) -> int:
        """Where the text goes on after any leading phrases with these cues."""
        if not self.spans or self.spans[0].meaning not in cues:
            return 0
        return next((span.start for span in self.spans if span.meaning not in cues), 0)


def scan(text: str) -> Said:
    return Said(text, tuple(_spans(text)))


def _spans(text: str) -> Iterator[Span]:
    phrases, prefixes = _phrases()
    folded = fold(text)
    tokens = list(_TOKEN.finditer(folded))
    spelt = [token[0] for token in tokens]
    if _DRAWN_OUT.search(folded):
        spelt = [_DRAWN_OUT.sub(r"\1", word) for word in spelt]
    first = 0
    while first < len(tokens):
        last, meaning, phrase = first, None, ""
        for index in range(first, min(first + _LONGEST_PHRASE, len(tokens))):
            if index > first and text[tokens[index - 1].end() : tokens[index].start()].strip(" -"):
                break  # "não, reserve" is not "não reserve"
            phrase += spelt[index]
            if phrase in phrases:
                last, meaning = index, phrases[phrase]
            elif phrase + "." in phrases and _CLAUSE_END.match(text, tokens[index].end()):
                last, meaning = index, phrases[phrase + "."]
            phrase += " "
            if phrase not in prefixes:
                break
        yield Span(tokens[first].start(), tokens[last].end(), meaning)
        first = last + 1


@cache
def _phrases() -> tuple[dict[str, str | None], frozenset[str]]:
    """The meaning of each phrase, and the beginnings of the longer ones."""
    tables = tomllib.loads(files(__package__).joinpath("phrases.toml").read_text("utf-8"))
    phrases: dict[str, str | None] = dict(_SYMBOLS)
    for table, rows in tables.items():
        for name, listed in rows.items():
            cued = table in ("cues", "endings")
            meaning = Cue(name) if cued else None if table == "other" else name
            mark = "." if table == "endings" else ""
            for pattern in listed.split(","):
                phrases |= {phrase + mark: meaning for phrase in _expand(pattern)}
    prefixes = {p[: space.end()] for p in phrases for space in re.finditer(" ", p)}
    return phrases, frozenset(prefixes)


def _expand(pattern: str) -> list[str]:
    """Every spelling of a pattern, in which `a|b` is either word and `a|` an optional one."""
    spellings = [""]
    for position in pattern.split():
        options = [key(option) for option in position.split("|")]
        spellings = [f"{start} {option}".strip() for start in spellings for option in options]
    return spellings

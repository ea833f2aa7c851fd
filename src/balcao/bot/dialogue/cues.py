"""Control phrases, small talk and requests for details, recognised from phrases.toml."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, cached_property
from importlib.resources import files
from itertools import chain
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


_Meanings = dict[str, str | None]

_TOKEN = re.compile(r"[^\W_]+|[👍👎❌🚫]")
_CLAUSE_END = re.compile(r" *(?:[,.;!]|$)")
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")
_SYMBOLS = {"👍": Cue.UP, "👎": Cue.DOWN, "❌": Cue.NO, "🚫": Cue.NO}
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
    def opening(self) -> Said:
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
    """The longest phrase at each word that no earlier phrase has taken."""
    phrases, endings, prefixes = _phrases()
    folded = fold(text)
    tokens = list(_TOKEN.finditer(folded))
    spelt = [token[0] for token in tokens]
    if _DRAWN_OUT.search(folded):
        spelt = [_DRAWN_OUT.sub(r"\1", word) for word in spelt]
    taken = 0
    for index, phrase in enumerate(spelt):
        start, end = tokens[index].span()
        if start < taken:
            continue
        taken, meaning = end, None
        while True:
            if phrase in phrases:
                taken, meaning = end, phrases[phrase]
            elif phrase in endings and _CLAUSE_END.match(text, end):
                taken, meaning = end, endings[phrase]
            index += 1
            if phrase not in prefixes or index == len(tokens):
                break
            if text[end : tokens[index].start()].strip(" -"):
                break  # "não, reserve" is not "não reserve"
            phrase, end = f"{phrase} {spelt[index]}", tokens[index].end()
        yield Span(start, taken, meaning)


@cache
def _phrases() -> tuple[_Meanings, _Meanings, set[str]]:
    """The phrases, those that count only at a clause's end, and the beginnings of them all."""
    tables = tomllib.loads(files(__package__).joinpath("phrases.toml").read_text("utf-8"))
    phrases: _Meanings = dict(_SYMBOLS)
    endings: _Meanings = {}
    for table, rows in tables.items():
        for name, listed in rows.items():
            cued = table in ("cues", "endings")
            meaning = Cue(name) if cued else None if table == "other" else name
            spellings = chain.from_iterable(map(_expand, listed.split(",")))
            (endings if table == "endings" else phrases).update(dict.fromkeys(spellings, meaning))
    prefixes: set[str] = set()
    for phrase in (*phrases, *endings):
        while (phrase := phrase.rpartition(" ")[0]) and phrase not in prefixes:
            prefixes.add(phrase)
    return phrases, endings, prefixes


def _expand(pattern: str) -> list[str]:
    """Every spelling of a pattern, in which `a|b` is either word and `a|` an optional one."""
    spellings = [""]
    for position in pattern.split():
        options = [key(option) for option in position.split("|")]
        spellings = [f"{start} {option}".strip() for start in spellings for option in options]
    return spellings

"""Finds every mention in a text. Names come first, so that "no Sete" is not a number."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from balcao.dst.mentions.calendar import grammar_mentions
from balcao.dst.mentions.mention import Context, Mention
from balcao.dst.mentions.phrases import Phrases, Word, content_words
from balcao.dst.mentions.places import STATION, Form, Gazetteer, Place
from balcao.dst.schema import ENDS, SLOTS, Kind, Slot
from balcao.knowledge_base.catalogue import VENUE_DOMAINS, Catalogue
from balcao.language.found import blank
from balcao.language.text import fold, key

_BEFORE_NAME = re.compile(r"\b(?:n?o|do|ao|pelo|restaurante|hotel|chamad[oa]|chama-se) $")
_ENDINGS = (("esa", ("es", "eses", "esas")), ("eia", ("eu", "eus", "eias")))
_WORDED = [s for s in SLOTS.values() if s.values and "yes" not in s.values]


class MentionFinder:
    def __init__(self, catalogue: Catalogue, stations: Iterable[str] = ()) -> None:
        self.catalogue = catalogue
        self.gazetteer = Gazetteer(catalogue, stations)
        self._values = Phrases(
            ([word.text for word in content_words(phrase)], (slot, value))
            for slot in _WORDED
            for phrase, value in _wordings(slot, catalogue).items()
        )

    def find(self, text: str, context: Context, recent: Collection[str] = ()) -> list[Mention]:
        """The mentions in order. Where a span could be a name or a value, both are given."""
        words = content_words(text)
        places = self.gazetteer.find(text, words, recent)
        values = grammar_mentions(text, context)
        places = [place for place in places if not (place.misspelt and _around(place, values))]
        names = [place for place in places if _is_name(place, values, text)]
        if any(v.overlaps(p.start, p.end) for p in names for v in values):
            values = grammar_mentions(blank(text, [(p.start, p.end) for p in names]), context)
        found = [_place_mention(place, text) for place in places]
        worded = list(self._worded(text, words, values))
        kept = _outermost(found, values + worded) + _outermost(worded, found + worded) + values
        return sorted(kept, key=lambda mention: mention.start)

    def _worded(self, text: str, words: Sequence[Word], parsed: list[Mention]) -> Iterator[Mention]:
        """Values named by a word. A weekday counts only if the date grammar could not read it."""
        for match in self._values.find(text, words):
            entries = match.entries
            if entries[0][0].kind is Kind.DAY and (
                not match.misspelt or any(v.overlaps(match.start, match.end) for v in parsed)
            ):
                continue
            tags = [
                *dict.fromkeys(_tag(slot) for slot, _ in entries),
                *["misspelt"] * match.misspelt,
            ]
            values = {slot.name: value for slot, value in reversed(entries)}
            yield Mention(match.start, match.end, tuple(tags), values)


@lru_cache(maxsize=1)
def shared_finder(catalogue: Catalogue, stations: tuple[str, ...]) -> MentionFinder:
    """One finder for the router, the tracker and the manager: a large one is slow to build."""
    return MentionFinder(catalogue, stations)


def _outermost(mentions: list[Mention], rivals: list[Mention]) -> list[Mention]:
    """The mentions that lie inside no longer rival."""
    covering = defaultdict(list)
    for rival in rivals:
        for position in range(rival.start, rival.end):
            covering[position].append(rival)
    return [m for m in mentions if not any(map(m.within, covering[m.start]))]


def _tag(slot: Slot) -> str:
    if slot.kind is Kind.DAY:
        return "day"
    return slot.name if slot.role == "type" else slot.role


def _wordings(slot: Slot, catalogue: Catalogue) -> dict[str, str]:
    """Each way to write a value of the slot, the catalogue's own values included."""
    known = [(key(word), value) for value, words in slot.values.items() for word in words]
    held = {getattr(venue, slot.role, None) for venue in catalogue.in_domain(slot.domain)}
    own = [(key(value), value) for value in sorted(filter(None, held)) if value not in slot.values]
    inflected = [(form, value) for word, value in known + own for form in _inflections(word)]
    return dict(inflected + known + own)


def _inflections(word: str) -> list[str]:
    for ending, others in _ENDINGS:
        if word.endswith(ending):
            return [word.removesuffix(ending) + other for other in others]
    if word.endswith(("a", "o")):
        return [word[:-1] + ending for ending in ("a", "o", "as", "os")]
    return [word + "s"]


def _around(place: Place, values: list[Mention]) -> list[Mention]:
    """The values whose words include the place's: "terça" is a day, not a misspelt "Terra"."""
    return [value for value in values if value.start <= place.start and place.end <= value.end]


def _is_name(place: Place, values: list[Mention], text: str) -> bool:
    """Whether a place's words must be hidden from the grammars."""
    around = _around(place, values)
    if not around:
        return place.form is not Form.PART or place.words > 1
    if any("day" in value.tags for value in around):
        return False
    return bool(_BEFORE_NAME.search(fold(text[max(place.start - 12, 0) : place.start])))


def _place_mention(place: Place, text: str) -> Mention:
    written = text[place.start : place.end]
    values: dict[str, str] = {}
    for domain, name in place.names.items():
        slots = [f"{domain}-name"] if domain in VENUE_DOMAINS else [f"{STATION}-{e}" for e in ENDS]
        for slot in (*slots, *(f"taxi-{end}" for end in ENDS)):
            values.setdefault(slot, name or written)
    tags = [*place.names, place.form.name.lower()]
    tags += ["misspelt"] * place.misspelt + ["unclear"] * (None in place.names.values())
    return Mention(place.start, place.end, tuple(tags), values)

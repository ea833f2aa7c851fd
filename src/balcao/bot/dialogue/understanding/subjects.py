"""Which domains a message asks about, as against those that it only points at."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from balcao.bot.dialogue.cues import Cue, Said
from balcao.bot.dialogue.state import Conversation
from balcao.bot.dialogue.turn import THERE
from balcao.bot.dialogue.understanding import references
from balcao.dst.mentions.mention import Mention
from balcao.dst.schema import SLOTS, intent_domain
from balcao.knowledge_base.catalogue import VENUE_DOMAINS
from balcao.language.found import Span, inside
from balcao.language.text import fold

# A reply of so few phrases stays with the open task, whatever domain the tracker hears in it.
SHORT_REPLY = 6

# "Vou visitar a cidade e preciso de um hotel" asks for a hotel alone.
_IN_PASSING = ("visitar", "passear", "estadia")
DOUBTFUL = frozenset({"part", "misspelt", "unclear"})
# In "hotel e mesa para sexta", the day and the party are those of both.
_JOINED = re.compile(r"\w+ e (?:uma? )?")
_AMENDING = frozenset({Cue.AMEND, Cue.CHANGE, Cue.RETURN})


def is_place(mention: Mention) -> bool:
    return "taxi-departure" in mention.values


def overlap(one: Mention, other: Mention) -> bool:
    return one.overlaps(other.start, other.end)


@dataclass(frozen=True)
class Subjects:
    """`stated` and `intents` are the tracker's for this turn; `asked` is the slot it answers."""

    state: Conversation
    said: Said
    mentions: Sequence[Mention]
    stated: Mapping[str, str]
    intents: Sequence[str]
    asked: str | None

    def domains(self) -> list[str]:
        """In the message's own order."""
        if self.named:
            return list(self.named)
        active = self.state.active
        travelling = active in ("train", "taxi") or self.state.open_task
        if Cue.RETURN in self.said.cues and "train" in self.state.tasks and not travelling:
            return ["train"]
        heard = [intent_domain(intent) for intent in self.intents]
        touched = [SLOTS[slot].domain for slot in self.stated]
        route = self.stated.keys() >= {"train-departure", "train-destination"} and active != "taxi"
        short = len(self.said.spans) <= SHORT_REPLY and self.state.open_task and not route
        if active and (short or self.said.cues & _AMENDING or active in heard or not heard):
            return [active]
        return [*(domain for domain in touched if domain in heard), *heard, *touched][:1]

    def mentions_of(self, domain: str) -> list[Mention]:
        """Of several domains, each has the mentions from its own word up to the next one's."""
        starts = [0, *list(self.named.values())[1:], len(self.said.text)]
        place = list(self.named).index(domain) if self.named else 0
        own = [m for m in self.mentions if starts[place] <= m.start < starts[place + 1]]
        if _JOINED.fullmatch(fold(self.said.text[self.named.get(domain, 0) : starts[place + 1]])):
            later = (m for m in self.mentions if m.start >= starts[place + 1])
            own += [m for m in later if "day" in m.tags or "people" in m.tags]
        return [m for m in own if not inside(m.start, self._asides) and not self._is_stray(m)]

    @cached_property
    def named(self) -> dict[str, int]:
        """The domains asked about in so many words, and where each first is."""
        hidden = [*self._asides, *self._taxi_ends()]
        found = [word for word in sorted(self._words()) if not inside(word[0], hidden)]
        firm = [word for word in found if fold(self.said.text[slice(*word[:2])]) not in _IN_PASSING]
        named: dict[str, int] = {}
        for start, _, domain in firm or found:
            named.setdefault(domain, start)
        return named

    @cached_property
    def anchor(self) -> str | None:
        """The venue, or the kind of place, that follows "perto de"."""
        if self._near_venue:
            return next(iter(self._near_venue.values.values()))
        if self._nearness:
            return self._nearness[2]
        return THERE if Cue.NEAR in self.said.cues else None

    def _is_stray(self, mention: Mention) -> bool:
        """An ordinary word that is also a piece of some name, as "iria" is of "Dona Iria"."""
        text, task = self.said.text, self.state.task
        if "part" not in mention.tags or not text[mention.start : mention.end].islower():
            return False
        shown = task and not set(task.shown).isdisjoint(mention.values.values())
        placed = references.end_before(text, mention.start) or references.BEFORE_NAME.search(
            fold(text[: mention.start])
        )
        terse = len(self.said.spans) < SHORT_REPLY and "misspelt" not in mention.tags
        return not (shown or placed or terse or "train" in mention.tags)

    def _words(self) -> Iterator[tuple[int, int, str]]:
        """Each word for a domain. One that is part of a venue's name counts as that venue."""
        owned = [(m, domain) for m in self.mentions if (domain := self._domain_of(m))]
        names = [(m.start, m.end) for m, _ in owned if is_place(m)]
        names += [(m.start, m.end) for m in self.mentions if "time" in m.tags]  # "e um quarto"
        yield from ((m.start, m.end, domain) for m, domain in owned)
        for span in self.said.spans:
            if span.meaning and span.meaning in self.said.domains and not inside(span.start, names):
                yield span.start, span.end, span.meaning

    def _domain_of(self, mention: Mention) -> str | None:
        """The one domain that a venue's name, a cuisine or a type of place can belong to."""
        domains = {SLOTS[slot].domain for slot in mention.values} - {"taxi"}
        if len(domains) != 1 or "train" in domains or "number" in mention.tags:
            return None
        if self._is_stray(mention):
            return None
        (domain,) = domains
        task = self.state.open_task
        if "part" in mention.tags and task and task.booking and task.domain != domain:
            return None  # "em nome de Rui" asks for no venue that has Rui in its name
        tracked = any(self.stated.get(slot) == value for slot, value in mention.values.items())
        if self.said.domains and domain not in self.said.domains:
            return domain if tracked and "food" not in mention.tags else None
        car_park = domain == "attraction" and "parking" in self.said.details
        rivalled = any(other is not mention and overlap(mention, other) for other in self.mentions)
        sure = DOUBTFUL.isdisjoint(mention.tags) and not car_park
        return domain if tracked or (sure and (self.said.domains or not rivalled)) else None

    def _taxi_ends(self) -> list[Span]:
        """In a request for a taxi, places are its ends and no requests of their own."""
        text, task = self.said.text, self.state.open_task
        asked = (self.asked or "").startswith("taxi")
        terse = len(self.said.spans) < SHORT_REPLY and not self.said.domains and "?" not in text
        if asked and (terse or references.bare_place(text)):
            return [(0, len(text))]
        riding = task and task.domain == "taxi" and (asked or not self.said.details)
        if not (riding or "taxi" in self.said.domains):
            return []
        start = 0 if riding else min(s.start for s in self.said.spans if s.meaning == "taxi")
        places = [
            (m.start, m.end)
            for m in self.mentions
            if is_place(m) and (m.start >= start or len(self.said.domains) == 1)
        ]
        ends = [span for _, _, span in references.taxi_ends(text)]
        return places + [span for span in ends if span[0] >= start or not places]

    @cached_property
    def _asides(self) -> list[Span]:
        """The spans that borrow from another task, and ask for nothing themselves."""
        spans = references.borrowed(self.said.text)
        spans += [(s.start, s.end) for s in self.said.spans if s.meaning in ("facility", "parking")]
        if self._nearness:
            start, end, _ = self._nearness
            spans.append((start, max(end, self._near_venue.end if self._near_venue else 0)))
        return spans

    @cached_property
    def _nearness(self) -> tuple[int, int, str | None] | None:
        return references.nearness(self.said.text)

    @cached_property
    def _near_venue(self) -> Mention | None:
        start, end, _ = self._nearness or (-2, -2, None)
        venues = (m for m in self.mentions if not set(VENUE_DOMAINS).isdisjoint(m.tags))
        return next((venue for venue in venues if start <= venue.start <= end + 1), None)

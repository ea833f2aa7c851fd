"""Turns the tracker's new belief into what one message says about each domain."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from balcao.bot.dialogue.cues import Cue, Said
from balcao.bot.dialogue.state import Conversation, Task
from balcao.bot.dialogue.turn import Update
from balcao.bot.dialogue.understanding import references
from balcao.bot.dialogue.understanding.evidence import Evidence
from balcao.dst.belief import Belief
from balcao.dst.mentions.mention import Mention
from balcao.dst.schema import DONTCARE, SLOTS, WEEKDAYS, Kind, intent_domain
from balcao.knowledge_base.catalogue import VENUE_DOMAINS

MAX_VALUE_CHARACTERS = 80
# A reply of so few words stays with the open task, whatever domain the tracker hears in it.
SHORT_REPLY = 6

_ENDS = ("departure", "destination")
_BORROWING = (Cue.SAME_DAY, Cue.SAME_PEOPLE, Cue.SAME_PLACE, Cue.IN_TIME)


@dataclass(frozen=True)
class Reading:
    """`asked` is the slot that the message answers; `picks` tells that it picks from a list."""

    state: Conversation
    said: Said
    mentions: Sequence[Mention]
    belief: Belief
    today: date
    asked: str | None
    picks: bool

    def updates(self) -> tuple[Update, ...]:
        domains = self._domains()
        if len(domains) == 1:
            return (self._update(domains[0], self.mentions),)
        return tuple(self._update(domain, self._within(domain)) for domain in domains)

    @cached_property
    def anchor(self) -> str | None:
        """The venue, or the kind of place, that follows "perto de"."""
        if self._near_venue:
            return next(iter(self._near_venue.values.values()))
        return self._nearness[2] if self._nearness else None

    @cached_property
    def _nearness(self) -> tuple[int, int, str | None] | None:
        return references.nearness(self.said.text)

    @cached_property
    def _near_venue(self) -> Mention | None:
        start, end, _ = self._nearness or (-1, -1, None)
        venues = (m for m in self.mentions if not set(VENUE_DOMAINS).isdisjoint(m.tags))
        return next((venue for venue in venues if start <= venue.start <= end + 1), None)

    @cached_property
    def _asides(self) -> list[tuple[int, int]]:
        """The spans that point at another task, and ask for nothing themselves."""
        spans = references.borrowed(self.said.text)
        if self._nearness:
            start, end, _ = self._nearness
            spans.append((start, max(end, self._near_venue.end if self._near_venue else 0)))
        return spans

    @cached_property
    def _named(self) -> dict[str, int]:
        """The domains that the message asks about in so many words, and where it first does."""
        hidden = list(self._asides)
        words = [
            (s.start, s.end, s.meaning) for s in self.said.spans if s.meaning in self.said.domains
        ]
        asked_end = (self.asked or "").startswith("taxi")
        if "taxi" in self.said.domains or asked_end or (self._in("taxi") and not self.said.details):
            hidden += [span for _, _, span in references.taxi_ends(self.said.text)]
            hidden += [(m.start, m.end) for m in self.mentions if "taxi-departure" in m.values]
            if asked_end and references.bare_place(self.said.text):
                return {}
        for mention in self.mentions:
            domain = self._domain_of(mention)
            if "taxi-departure" in mention.values and not mention.tags[-1] == "part":
                words = [w for w in words if not mention.start <= w[0] < mention.end or not domain]
            if domain:
                words.append((mention.start, mention.end, domain))
        named: dict[str, int] = {}
        for start, _, domain in sorted(words):
            if domain and not any(first <= start < last for first, last in hidden):
                named.setdefault(domain, start)
        return named

    def _domain_of(self, mention: Mention) -> str | None:
        """The domain that a venue's name, a cuisine or a type of place can only belong to."""
        domains = {slot.partition("-")[0] for slot in mention.values} - {"taxi"}
        if len(domains) != 1 or "train" in domains or "number" in mention.tags:
            return None
        (domain,) = domains
        stated = any(self._stated.get(slot) == value for slot, value in mention.values.items())
        sure = {"part", "misspelt", "unclear", "attraction-type"}.isdisjoint(mention.tags)
        alone = not self.said.domains or domain in self.said.domains
        return (
            domain
            if (stated and (alone or "food" not in mention.tags))
            or (alone and (sure or self._is_sight(mention)))
            else None
        )

    def _is_sight(self, mention: Mention) -> bool:
        return mention.tags == ("attraction-type",) and "parking" not in self.said.details

    def _in(self, domain: str) -> bool:
        return bool(self.state.open_task) and self.state.active == domain

    @cached_property
    def _stated(self) -> dict[str, str]:
        before = self.state.belief.slots
        return {
            slot: value
            for slot, value in self.belief.slots.items()
            if slot in self.belief.mentioned or before.get(slot) != value
        }

    def _domains(self) -> list[str]:
        """The domains that the message is about, in its own order."""
        if self._named:
            return list(self._named)
        active = self.state.active
        heard = [intent_domain(intent) for intent in self.belief.intents]
        touched = [SLOTS[slot].domain for slot in self._stated]
        guess = next((domain for domain in touched if domain in heard), None)
        short = len(self.said.text.split()) <= SHORT_REPLY and self.state.open_task
        amends = not self.said.cues.isdisjoint({Cue.AMEND, Cue.CHANGE, Cue.RETURN})
        if active and (short or amends or active in heard or not (guess or heard)):
            return [active]
        guess = guess or next(iter(heard + touched), None)
        return [guess] if guess else []

    def _within(self, domain: str) -> list[Mention]:
        """The mentions between the word for a domain and the word for the next."""
        starts = list(self._named.values())
        start = self._named[domain] if self._named[domain] > starts[0] else 0
        end = next((s for s in starts if s > self._named[domain]), len(self.said.text))
        return [mention for mention in self.mentions if start <= mention.start < end]

    def _update(self, domain: str, mentions: Sequence[Mention]) -> Update:
        old = self.state.tasks.get(domain)
        task = old if old and old.stage != "booked" else Task(domain)
        own = [m for m in mentions if not any(a <= m.start < b for a, b in self._asides)]
        asked = self.asked.partition("-")[2] if (self.asked or "").startswith(domain) else None
        evidence = Evidence(self.said.text, own, asked)
        tracked = {
            SLOTS[slot].role: value
            for slot, value in self._stated.items()
            if SLOTS[slot].domain == domain and self._is_credible(slot, value, task, evidence)
        }
        refused = self._refused(domain) | evidence.refusals(task)
        values = self._with_places(task, evidence.correct(task, tracked), evidence)
        values = {
            role: value[:MAX_VALUE_CHARACTERS]
            for role, value in values.items()
            if value not in refused.get(role, ()) and not role.endswith("day")
        }
        update = Update(
            domain,
            values,
            refused=refused,
            booking=f"book_{domain}" in self.belief.intents and not self.said.details,
            named=domain in self._named or (domain != self.state.active and not self.said.details),
        )
        return self._with_day(update, task, tracked, evidence)

    def _is_credible(self, slot: str, value: str, task: Task, evidence: Evidence) -> bool:
        """Whether to take a value of the tracker's that the message may not spell out."""
        kind, role = SLOTS[slot].kind, SLOTS[slot].role
        if value == DONTCARE:
            return not SLOTS[slot].is_place and kind is not Kind.DAY
        if kind is Kind.NUMBER and not value.isdecimal():
            return False
        if kind is Kind.TIME and not (
            len(value) == 5 and "00:00" <= value < "24" and value[2] == ":"
        ):
            return False
        if role == "name" and (self.picks or value == self.anchor):
            return False
        if evidence.backs(slot, value) or role in ("parking", "internet", "type"):
            return (
                not (self._named.keys() - {task.domain})
                or kind not in (Kind.TIME, Kind.DAY)
                or any(slot in m.values for m in evidence.mentions)
            )
        if role == "name":
            return task.shown == (value,)
        if kind in (Kind.CHOICE, Kind.CATEGORY, Kind.PLACE):
            return True
        return (
            not self.said.cues.isdisjoint(_BORROWING)
            or "mesm" in self.said.text.lower()
            or role == "stars"
            or value == "1"
        )

    def _refused(self, domain: str) -> dict[str, tuple[str, ...]]:
        before = self.state.belief.refused
        return {
            SLOTS[slot].role: new
            for slot, values in self.belief.refused.items()
            if SLOTS[slot].domain == domain
            if (new := tuple(value for value in values if value not in before.get(slot, ())))
        }

    def _with_places(
        self, task: Task, values: dict[str, str], evidence: Evidence
    ) -> dict[str, str]:
        """Add the places that no catalogue names: "do hotel", an address, an unknown venue."""
        text = self.said.text
        names = [m for m in evidence.mentions if "taxi-departure" in m.values]
        if (proper := references.proper_name(text)) and proper[0] == task.domain:
            _, start, end = proper
            inside = [m for m in evidence.mentions if m.start < end and start < m.end]
            if not any("part" not in m.tags or m.end - m.start >= end - start for m in inside):
                values = values | {"name": text[start:end]}
        if task.domain == "taxi":
            values = {
                r: (references.bare_place(v) if r in _ENDS else None) or v
                for r, v in values.items()
            }
            for role, meaning, (start, end) in references.taxi_ends(text):
                named = any(m.start <= end + 1 and start < m.end for m in names)
                if not named and not (
                    role in values and evidence.backs(task.slot(role), values[role])
                ):
                    values[role] = meaning
        if evidence.asked in _ENDS and not self._named and self._is_bare_answer(values, evidence):
            written = references.without_preposition(text)
            meaning = references.bare_place(text) if task.domain == "taxi" else None
            values = {evidence.asked: meaning or written}
        return values

    def _is_bare_answer(self, values: dict[str, str], evidence: Evidence) -> bool:
        if references.bare_place(self.said.text) and len(values) <= 1:
            return True
        short = len(self.said.spans) <= SHORT_REPLY and "?" not in self.said.text
        dated = any("day" in mention.tags for mention in evidence.mentions)
        return short and not (values or dated or self.said.whole or self.said.opening.cues)

    def _with_day(
        self, update: Update, task: Task, tracked: dict[str, str], evidence: Evidence
    ) -> Update:
        """The day that the message gives, or that the tracker took from another task."""
        slot = task.slot("day")
        weekday = tracked.get(slot.partition("-")[2])
        days = [m for m in evidence.mentions if "train-day" in m.values]
        if task.domain == "hotel":
            days = [m for m in days if "until" not in m.tags][
                : 1 if "bookstay" in update.values else None
            ]
            days = (
                []
                if evidence.asked == "bookstay"
                and len(days) == 1
                and "bookstay" in update.values
                and "range" not in days[0].tags
                and days[0].values.get("hotel-bookstay") == update.values["bookstay"]
                else days
            )
        day = self.belief.dates.get(slot)
        if days:
            meant = next((m for m in days if m.values["train-day"] == weekday), days[-1])
            weekday, day = meant.values["train-day"], meant.date
        elif any("day" in mention.tags for mention in evidence.mentions):
            return update
        if weekday not in WEEKDAYS:
            return update
        ahead = (WEEKDAYS.index(weekday) - self.today.weekday()) % 7
        return replace(update, day=day or self.today + timedelta(ahead), weekday_only=not day)

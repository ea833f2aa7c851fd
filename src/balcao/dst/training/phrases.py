"""Writes the pieces of a chat turn, each with the slot values that it states."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from random import Random

from balcao.dst.mentions.places import STATION
from balcao.dst.schema import DONTCARE, SLOTS, WEEKDAYS, Kind, Slot
from balcao.dst.templates import Templates
from balcao.dst.variants import short_name
from balcao.knowledge_base.catalogue import VENUE_DOMAINS, Catalogue
from balcao.language.dates import Day, find_dates
from balcao.language.times import Clock, find_times

UNKNOWN_RATE = 0.14
_NUMBER_WORDS = """zero um dois três quatro cinco seis sete oito nove dez onze doze treze catorze
    quinze dezesseis dezassete dezoito dezenove vinte""".split()  # noqa: SIM905
_FEMININE = {"um": "uma", "dois": "duas"}
_COUNTS = {"stars": range(1, 6), "bookstay": [*range(1, 8), *range(1, 16)]}
_PARTIES = [*range(1, 9), *range(1, 9), *range(1, 21), 25, 30, 45]


@dataclass(frozen=True)
class Phrase:
    """`stated` has the right values of each slot that the text sets, or none if it clears it."""

    text: str = ""
    stated: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    refusals: tuple[tuple[str, str], ...] = ()

    def __add__(self, other: Phrase) -> Phrase:
        gap = "" if other.text[:1] in ",.?!" else " "
        text = f"{self.text}{gap}{other.text}".strip()
        return Phrase(text, {**self.stated, **other.stated}, self.refusals + other.refusals)

    def inside(self, template: str) -> Phrase:
        return Phrase(template.replace("{}", self.text), self.stated, self.refusals)


@dataclass(frozen=True)
class Writer:
    templates: Templates
    catalogue: Catalogue
    today: date
    rng: Random

    def chance(self, rate: float) -> bool:
        return self.rng.random() < rate

    def words(self, *rules: str) -> Phrase:
        """Wording that states nothing."""
        return Phrase(self.templates.write(self.rng, *rules))

    def template(self, group: str, slot: Slot) -> str:
        """A template of the group for this slot, or "{}" if it has none."""
        rules = [f"{group}.{name}" for name in dict.fromkeys((slot.name, slot.role, slot.kind))]
        known = any(rule in self.templates for rule in rules)
        return self.words(*rules).text if known else "{}"

    def say(self, slot: Slot) -> Phrase:
        """A random value of the slot, as part of a sentence."""
        if "yes" in slot.values:
            return self.imply(slot, "yes" if self.chance(0.8) else "")
        if self.chance(0.15) and (implied := self.imply(slot)).text:
            return implied
        return self.value(slot).inside(self.template("say", slot))

    def imply(self, slot: Slot, value: str = "") -> Phrase:
        """A value in words that no list holds, if the slot has such wording."""
        values = [value] if value else [*slot.values, DONTCARE, *map(str, range(1, 7))]
        values = [v for v in values if f"imply.{slot.role}.{v}" in self.templates]
        if not values:
            return Phrase()
        value = self.rng.choice(values)
        return Phrase(self.words(f"imply.{slot.role}.{value}").text, {slot.name: (value,)})

    def shrug(self, slot: Slot) -> Phrase:
        """A statement that the slot does not matter."""
        text = self.words("whatever_about").text.replace("{topic}", self.template("topic", slot))
        return Phrase(text, {slot.name: (DONTCARE,)})

    def route(self, domain: str) -> Phrase:
        """Both ends of a journey."""
        start, end = (self.value(SLOTS[f"{domain}-{r}"]) for r in ("departure", "destination"))
        text = self.words("route").text.replace("{from}", start.text).replace("{to}", end.text)
        return Phrase(text, {**start.stated, **end.stated})

    def stay(self) -> Phrase:
        """A stay given by its first and last day."""
        text = self.words("value.stay").text
        for found in find_dates(text, self.today):
            day = found.value
            if isinstance(day, Day) and day.nights and day.weekday is not None:
                first, nights = WEEKDAYS[day.weekday], str(day.nights)
                return Phrase(text, {"hotel-bookday": (first,), "hotel-bookstay": (nights,)})
        return Phrase()

    def until(self, arrival: str) -> Phrase:
        """A stay given by its last day."""
        text = self.words("value.until").text
        nights = (WEEKDAYS.index(self._weekdays(text)[0]) - WEEKDAYS.index(arrival)) % 7 or 7
        return Phrase(text, {"hotel-bookstay": (str(nights),)})

    def value(self, slot: Slot, known: bool = False) -> Phrase:
        """A random value alone. Unless `known`, it may be one that no list holds."""
        unknown = not known and self.chance(UNKNOWN_RATE)
        if slot.is_place:
            text, values = self._place(slot, unknown)
        elif slot.kind is Kind.DAY:
            text = self.words("value.day").text
            values = self._weekdays(text)
        elif slot.kind is Kind.TIME:
            text = self.words("value.time").text
            values = _clock_times(text)
        elif slot.kind is Kind.NUMBER:
            text, values = self._number(slot)
        elif slot.role == "food" and unknown and self.chance(0.4):
            text = self.words("value.food").text.lower()
            values = (text,)
        else:
            text, values = self._listed(slot)
        if not values:
            return self.value(slot, known) if known or slot.kind is Kind.TIME else Phrase(text)
        return Phrase(text, {slot.name: values})

    def refuse(self, slot: Slot, value: str | None = None) -> Phrase:
        """A refusal of this value, or of one or two random ones."""
        value = value or self.value(slot, known=True).stated[slot.name][0]
        text = self.wording(slot, value)
        if self.chance(0.85) or slot.is_place:
            return Phrase(text, {}, ((slot.name, value),)).inside(self.words("refuse.choice").text)
        other, (second,) = self._listed(slot)
        template = self.words("refuse.both").text.replace("{other}", other)
        return Phrase(text, {}, ((slot.name, value), (slot.name, second))).inside(template)

    def wording(self, slot: Slot, value: str) -> str:
        words = slot.values.get(value, (value,))
        word = words[0] if self.chance(0.5) else self.rng.choice(words)
        if slot.role == "food" and word.endswith(("ana", "ica", "esa")) and self.chance(0.6):
            return word[:-3] + "ês" if word.endswith("esa") else word[:-1] + "o"
        if slot.name == "attraction-type" and word[-1] in "aeou" and self.chance(0.3):
            return word + "s"
        return word

    def _listed(self, slot: Slot) -> tuple[str, tuple[str, ...]]:
        venues = self.catalogue.in_domain(slot.domain)
        value = getattr(self.rng.choice(venues), slot.role) if self.chance(0.5) else ""
        value = value if value in slot.values else self.rng.choice(list(slot.values))
        return self.wording(slot, value), (value,)

    def _number(self, slot: Slot) -> tuple[str, tuple[str, ...]]:
        count = self.rng.choice(_COUNTS.get(slot.role, _PARTIES))
        if count >= len(_NUMBER_WORDS) or self.chance(0.55):
            return str(count), (str(count),)
        word = _NUMBER_WORDS[count]
        return _FEMININE.get(word, word) if self.chance(0.6) else word, (str(count),)

    def _place(self, slot: Slot, unknown: bool) -> tuple[str, tuple[str, ...]]:
        domain = slot.domain
        if slot.kind is Kind.PLACE:
            domain = self.rng.choice((*VENUE_DOMAINS, *VENUE_DOMAINS, STATION))
            if unknown or self.chance(0.15):
                text = self.words("address", "address", domain).text
                return text, (text,)
        if unknown:
            text = self.words(domain).text
            return text, (text,)
        if domain == STATION:
            name = self.rng.choice(self.catalogue.stations)
            return f"estação de {name}" if slot.kind is Kind.PLACE else name, (name,)
        name = self.rng.choice(self.catalogue.in_domain(domain)).name
        return self.shortened(name), (name,)

    def shortened(self, name: str) -> str:
        """A name as people write it: whole, without "Hotel", or by its last words."""
        if self.chance(0.55):
            return name
        words = short_name(name).split()
        cut = self.rng.randrange(len(words)) if self.chance(0.4) else 0
        return " ".join(words[cut:] if len(words[cut]) > 3 else words)

    def _weekdays(self, text: str) -> tuple[str, ...]:
        days = [found.value for found in find_dates(text, self.today, asked=True)]
        return tuple(
            WEEKDAYS[day.weekday]
            for day in days
            if isinstance(day, Day) and day.weekday is not None
        )


def _clock_times(text: str) -> tuple[str, ...]:
    """Both readings of an hour that the rest of the turn may settle."""
    clocks = [f.value for f in find_times(text, asked=True) if isinstance(f.value, Clock)]
    return tuple(str(c) for clock in clocks for c in (clock, clock.later)[: 1 + (clock.hour < 12)])


def slot_named(domain: str, role: str) -> Slot | None:
    """The domain's slot for a role; `day` also finds `bookday`."""
    return SLOTS.get(f"{domain}-{role}") or SLOTS.get(f"{domain}-book{role}")

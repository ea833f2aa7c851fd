"""Portuguese for facts: dates, counts, venues with their articles, searches and requests."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from operator import attrgetter
from string import Formatter
from typing import Any

from balcao.actions.ledger import Booking, BookingRequest
from balcao.actions.search import CONSTRAINTS
from balcao.bot.dialogue.acts import Say
from balcao.bot.dialogue.state import Task
from balcao.dst.schema import DONTCARE, SLOTS, WEEKDAYS
from balcao.knowledge_base.catalogue import Catalogue, Venue
from balcao.knowledge_base.timetable import Journey
from balcao.language.text import words

DEFAULT_LOCALE = "pt-PT"

_ARTICLES = {"o": "{}", "no": "n{}", "do": "d{}"}
_DOMAIN_ARTICLES = {"the": "{}", "of": "d{}"}
_TRAITS = ("food", "stars", "pricerange", "area", "parking")
_FACTS = ("name", *_TRAITS, "internet", "departure", "destination")
_PARTICULARS = ("booktime", "leaveat", "arriveby", "bookstay", "bookpeople")
_OWN_ARTICLES = ("o", "a", "os", "as", "no", "na")
_SATURDAY = 5


@cache
def load_wording(locale: str) -> dict[str, Any]:
    """A locale's wording, over the default one, under keys such as `ask.day`."""
    text = files(__package__).joinpath("wording", f"{locale}.toml").read_text("utf-8")
    tables = tomllib.loads(text)
    own = {f"{table}.{name}": v for table, rows in tables.items() for name, v in rows.items()}
    return own if locale == DEFAULT_LOCALE else load_wording(DEFAULT_LOCALE) | own


@dataclass(frozen=True)
class Phrasing:
    """Fills the wording. A fact is never read as a template, so users' text stays text.

    The form `x` of a `{fact:x}` is the method `_as_x`; with a capital, the result gets one.
    """

    wording: dict[str, Any]
    catalogue: Catalogue
    today: date
    constants: dict[str, str]

    def say(self, key: str, /, **facts: Any) -> str:
        table, _, name = key.partition(".")
        own = self.wording.get(f"{table}.{facts.get('domain')}-{name}")
        text = ""
        for literal, fact, path, form in _parsed(own or self.wording[key]):
            text += literal
            if fact:
                value = facts[fact] if fact in facts else self.constants[fact]
                text += self.format_field(attrgetter(path)(value) if path else value, form)
        return text

    def listing(self, items: Iterable[str]) -> str:
        *first, last = items
        return f"{', '.join(first)} {self.wording['grammar.and']} {last}" if first else last

    def format_field(self, value: Any, format_spec: str) -> str:
        form = format_spec.lower()
        if form != format_spec:
            text = self.format_field(value, form)
            return text[:1].upper() + text[1:]
        if isinstance(value, Say):
            return self.say(value.key, **value.facts)
        if not form:
            return value.name if isinstance(value, Venue) else str(value)
        if counted := self.wording.get(f"counts.{form}"):
            return f"{value} {counted[str(value) != '1']}"
        if form in _ARTICLES:
            return self._with_article(value, _ARTICLES[form])
        if form in _DOMAIN_ARTICLES:
            one, _, gender = self.wording[f"nouns.{value}"]
            return f"{_DOMAIN_ARTICLES[form].format(gender)} {one}"
        return getattr(self, f"_as_{form}")(value)

    def _with_article(self, place: Venue | str, pattern: str) -> str:
        """A name takes the gender of the first noun in it that is known, else its domain's."""
        venue = place if isinstance(place, Venue) else self.catalogue.named(place)
        name = place.name if isinstance(place, Venue) else place
        domain = venue.domain if venue else "place"
        noun, _, gender = self.wording[f"nouns.{domain}"]
        genders = _genders(self.wording["grammar.masculine"], self.wording["grammar.feminine"])
        parts = words(name) or [""]
        own = genders.get(parts[0]) or genders.get(parts[-1])
        if parts[0] in _OWN_ARTICLES or not (own or domain in ("restaurant", "hotel")):
            return f"{pattern.format(gender)} {noun} {name}"
        return f"{pattern.format(own or 'o')} {name}"

    def _as_one(self, domain: str) -> str:
        return self.wording[f"nouns.{domain}"][0]

    def _as_many(self, domain: str) -> str:
        return self.wording[f"nouns.{domain}"][1]

    def _as_to(self, domain: str) -> str:
        one, _, gender = self.wording[f"nouns.{domain}"]
        return f"{'ao' if gender == 'o' else 'à'} {one}"

    def _as_provider(self, domain: str) -> str:
        return self.wording[f"providers.{domain}"]

    def _as_status(self, booking: Booking) -> str:
        return self.wording[f"status.{booking.status}"]

    def _as_date(self, day: date) -> str:
        month = self.wording["grammar.months"][day.month - 1]
        return self.say("grammar.date", day=day.day, month=month, year=day.year)

    def _as_day(self, day: date) -> str:
        near = {0: "grammar.today", 1: "grammar.tomorrow"}.get((day - self.today).days)
        parts = [self.wording[near]] if near else []
        return ", ".join(
            [*parts, SLOTS["train-day"].values[WEEKDAYS[day.weekday()]][0], self._as_date(day)]
        )

    def _as_on(self, day: date) -> str:
        if 0 <= (day - self.today).days <= 1:
            return self._as_day(day)
        return f"{'na' if day.weekday() < _SATURDAY else 'no'} {self._as_day(day)}"

    def _as_distance(self, metres: float) -> str:
        rounded = max(round(metres, -1), 10)
        return f"{rounded:.0f} m" if rounded < 1000 else f"{metres / 1000:.1f} km".replace(".", ",")

    def _as_sentence(self, text: str) -> str:
        return text if text.endswith((".", "!", "?")) else f"{text}."

    def _as_ride(self, ride: Journey) -> str:
        length = ride.arrival.replace(second=0) - ride.departure.replace(second=0)
        hours, minutes = divmod(int(length.total_seconds()) // 60, 60)
        changes = [self.say("train.change", station=leg.origin) for leg in ride.legs[1:]]
        overnight = ride.arrival.date() > ride.departure.date()
        return self.say(
            "train.ride",
            departure=f"{ride.departure:%H:%M}",
            arrival=f"{ride.arrival:%H:%M}" + f" {self.wording['train.next_day']}" * overnight,
            duration=f"{hours} h {minutes:02} min" if hours else f"{minutes} min",
            name=ride.name,
            changes=", ".join(changes) or self.wording["train.direct"],
        )

    def _as_request(self, request: BookingRequest) -> str:
        details = request.details
        facts = {name: getattr(request, name) for name in ("time", "people", "nights")}
        name = self.catalogue.named(request.name, request.domain) or request.name
        key = "request.taxi-arriveby" if "arriveby" in details else f"request.{request.domain}"
        parts = [self.say(key, **facts, **details, name=name, day=request.date)]
        extras = (extra for extra in ("arrival", "timetable", "contact") if extra in details)
        return ", ".join([*parts, *(self.say(f"request.{e}", value=details[e]) for e in extras)])

    def _as_traits(self, venue: Venue) -> str:
        """What tells a venue from others: "residencial de 3 estrelas, barata, no centro"."""
        values = {r: getattr(venue, r) for r in (*_TRAITS, "type") if getattr(venue, r)}
        task = Task(venue.domain, values)
        one, _, gender = self._noun(task)
        facts = ", ".join(self._facts(task, _TRAITS, gender))
        return facts.removeprefix("de ") if venue.food else f"{one} {facts}".strip()

    def _as_kind(self, task: Task) -> str:
        one, _, gender = self._noun(task)
        article = "um" if gender == "o" else "uma"
        return " ".join([article, one, *self._facts(task, CONSTRAINTS, gender)])

    def _as_counted(self, search: tuple[Task, int]) -> str:
        return f"{search[1]} {self._described(*search)}"

    def _as_plural(self, search: tuple[Task, int]) -> str:
        return self._described(search[0], 0)

    def _described(self, task: Task, count: int) -> str:
        one, many, gender = self._noun(task)
        facts = self._facts(task, (*_TRAITS, "internet"), gender, "s" * (count != 1))
        refused = task.refused.keys() - {"name"}
        described = " ".join([one if count == 1 else many, ", ".join(facts)]).strip()
        return f"{described} {self.say('facts.refused')}" if refused else described

    def _as_task(self, task: Task) -> str:
        one, _, gender = self._noun(task)
        kind = [one] if task.get("type") and not task.get("name") else []
        day = [self._as_day(task.day)] if task.day else []
        particulars = self._facts(task, _PARTICULARS, gender)
        return ", ".join([*kind, *self._facts(task, _FACTS, gender), *day, *particulars])

    def _noun(self, task: Task) -> list[str]:
        general = self.wording[f"nouns.{task.domain}"]
        kind = task.get("type")
        if not kind or task.domain == "restaurant":
            return general
        own = [self.say("facts.type", noun=noun, value=kind) for noun in general[:2]]
        return self.wording.get(f"nouns.type-{kind}", [*own, general[2]])

    def _facts(self, task: Task, roles: Iterable[str], gender: str, plural: str = "") -> list[str]:
        facts = []
        for role in roles:
            value = task.values.get(role, DONTCARE)
            if value != DONTCARE and role != "type":
                key = f"facts.{role}-{value}"
                key = key if key in self.wording else f"facts.{role}"
                word = self._word(task, role, value)
                facts.append(self.say(key, value=word, domain=task.domain, o=gender, s=plural))
        return facts

    def _word(self, task: Task, role: str, value: str) -> str:
        slot = SLOTS.get(task.slot(role))
        return slot.values[value][0] if slot and value in slot.values else value


@cache
def _parsed(template: str) -> list[tuple[str, str, str, str]]:
    """Each run of plain text, with the fact, its attribute and its form in the field after it."""
    return [
        (literal, *(field or "").partition(".")[::2], form or "")
        for literal, field, form, _ in Formatter().parse(template)
    ]


@cache
def _genders(masculine: str, feminine: str) -> dict[str, str]:
    return dict.fromkeys(words(masculine), "o") | dict.fromkeys(words(feminine), "a")

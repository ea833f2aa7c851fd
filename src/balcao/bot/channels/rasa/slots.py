"""Reads a Rasa assistant's slots, as people say them or as MultiWOZ writes them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from balcao.bot.dialogue.cues import Cue, scan
from balcao.bot.dialogue.manager import DialogueManager
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import Understood, Update
from balcao.bot.dialogue.understanding.reading import MAX_VALUE_CHARACTERS, next_weekday
from balcao.bot.masking import mask
from balcao.dst.mentions.mention import Context, Mention
from balcao.dst.schema import DONTCARE, SLOTS, WEEKDAYS, Kind, Slot
from balcao.language.text import clean, key
from balcao.settings import DOMAINS

# Each Rasa slot, and its role in a task.
_RENAMED = {"time": "booktime", "people": "bookpeople", "nights": "bookstay"}
_KEPT = ("name", "area", "pricerange", "food", "type", "stars", "parking", "internet")
_JOURNEY = ("departure", "destination", "leaveat", "arriveby")
ROLES = {name: name for name in (*_KEPT, *_JOURNEY)} | _RENAMED
SLOT_NAMES = ("domain", "day", *ROLES)


def read_request(
    manager: DialogueManager, slots: Mapping[str, Any], today: date, booking: bool
) -> Understood | None:
    """The search or booking that the slots describe, or None if they name no domain."""
    given = {name: text for name in SLOT_NAMES if (text := _as_text(slots.get(name)))}
    reader = _Reader(manager, today)
    domain = reader.domain(given)
    if domain is None:
        return None
    update, impossible = Update(domain, booking=booking, named=True), []
    if "day" in given:
        update = reader.with_day(update, given["day"])
        impossible += [] if update.day else ["day"]
    for name, role in ROLES.items():
        if (name, domain) in (("time", "train"), ("time", "taxi")):
            role = "leaveat"
        if name in given and (slot := SLOTS.get(Task(domain).slot(role))):
            if value := reader.value(slot, given[name]):
                update = replace(update, values={role: value} | update.values)
            elif slot.kind is Kind.TIME:
                impossible.append("time")
    cues = frozenset({Cue.BOOK} if booking else ())
    return Understood(
        route="booking", cues=cues, whole=False, updates=(update,), impossible=tuple(impossible)
    )


def _as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else mask(clean(str(value)))[:MAX_VALUE_CHARACTERS]


def _as_moment(text: str) -> datetime | None:
    """Duckling gives both days and times as ISO moments."""
    with suppress(ValueError):
        return datetime.fromisoformat(text) if "-" in text else None
    return None


class _Reader:
    def __init__(self, manager: DialogueManager, today: date) -> None:
        self._manager, self._today = manager, today

    def domain(self, given: Mapping[str, str]) -> str | None:
        """The one that is named, or else that of the named venue."""
        named = given.get("domain", "")
        if domains := [named] if named in DOMAINS else scan(named).domains:
            return domains[0]
        tags = (tag for found in self._mentions(given.get("name", "")) for tag in found.tags)
        return next((tag for tag in tags if tag in DOMAINS), None)

    def with_day(self, update: Update, text: str) -> Update:
        if moment := _as_moment(text):
            return replace(update, day=moment.date())
        days = [found for found in self._mentions(text, "train-day") if "train-day" in found.values]
        if days and days[0].date:
            return replace(update, day=days[0].date)
        weekday = days[0].values["train-day"] if days else text.lower()
        if weekday not in WEEKDAYS:
            return update
        return replace(update, day=next_weekday(self._today, weekday), weekday_only=True)

    def value(self, slot: Slot, text: str) -> str | None:
        """A name or a category that the data lacks stays as written, and the bot says so."""
        for value, words in {**slot.values, DONTCARE: ()}.items():
            if key(text) in map(key, (value, *words)):
                return value
        if slot.kind is Kind.TIME and (moment := _as_moment(text)):
            return f"{moment:%H:%M}"
        found = [m for m in self._mentions(text, slot.name) if slot.name in m.values]
        if slot.kind in (Kind.NUMBER, Kind.TIME):
            return found[-1].values[slot.name] if found else None
        # "Tasca Inventada" shares a word with a venue, and is not that venue.
        sure = [m for m in found if "part" not in m.tags or m.end - m.start == len(text)]
        return sure[0].values[slot.name] if sure else text

    def _mentions(self, text: str, asked: str | None = None) -> list[Mention]:
        return self._manager.finder.find(text, Context(today=self._today, asked=asked))

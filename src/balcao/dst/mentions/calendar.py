"""Mentions of days, times and quantities, from the language package's grammars."""

import re
from collections.abc import Iterator
from datetime import date

from balcao.dst.mentions.mention import Context, Mention
from balcao.dst.schema import SLOTS, WEEKDAYS, Kind
from balcao.language.dates import Day, find_dates
from balcao.language.found import Found, Impossible
from balcao.language.phrase import Phrase
from balcao.language.quantities import Quantity, find_quantities
from balcao.language.times import Clock, find_times

MAX_STARS = 5
MAX_COUNT = 999
_LAST_HOUR = 23
_FIRST_MEAL_HOUR = 11
_FIRST_TRAVEL_HOUR = 6
_SPOKEN_MINUTES = re.compile(r" (?:e|menos) (?:um quarto|quinze|dez|vinte|trinta|quarenta)\b", re.I)
_DAYS, _TIMES, _NUMBERS = (
    [name for name, slot in SLOTS.items() if slot.kind is kind]
    for kind in (Kind.DAY, Kind.TIME, Kind.NUMBER)
)


def grammar_mentions(text: str, context: Context) -> list[Mention]:
    """Where two start together and give the same slot a value, the later one counts."""
    phrase = Phrase(text)
    wants_day = context.asked_for(Kind.DAY)
    wants_time = context.asked_for(Kind.TIME) or bool(_SPOKEN_MINUTES.search(text))
    days = find_dates(phrase, context.today, asked=wants_day)
    times = find_times(phrase, asked=wants_time)
    counts = find_quantities(phrase, None if wants_day or wants_time else [*days, *times])
    return [*_quantities(counts, context), *_days(days, context), *_times(times, text, context)]


def _days(days: list[Found[Day | Impossible]], context: Context) -> Iterator[Mention]:
    arrival = _known_arrival(context)
    for found in days:
        day = found.value
        if not isinstance(day, Day):
            yield Mention(found.start, found.end, ("day", "impossible"), {})
            continue
        values = {} if day.weekday is None else dict.fromkeys(_DAYS, WEEKDAYS[day.weekday])
        nights = day.nights or (_nights(*arrival, day) if arrival else None)
        if nights:
            values["hotel-bookstay"] = str(nights)
        if not day.until and day.weekday is not None and not _nights_only(context):
            arrival = day.weekday, day.date
        tags = ("day", *["until"] * day.until, *["range"] * bool(day.nights))
        yield Mention(found.start, found.end, tags, values, None if day.bare else day.date)


def _nights_only(context: Context) -> bool:
    return context.asked == "hotel-bookstay"


def _known_arrival(context: Context) -> tuple[int, date | None] | None:
    weekday = context.belief.slots.get("hotel-bookday")
    if weekday not in WEEKDAYS:
        return None
    return WEEKDAYS.index(weekday), context.belief.dates.get("hotel-bookday")


def _nights(weekday: int, arrival: date | None, leaving: Day) -> int | None:
    """The length of a stay that ends on `leaving`."""
    if leaving.weekday is None:
        return None
    if arrival and leaving.date and not leaving.bare:
        return max((leaving.date - arrival).days, 0)
    return (leaving.weekday - weekday) % 7 or 7


def _times(
    times: list[Found[Clock | Impossible]], text: str, context: Context
) -> Iterator[Mention]:
    for found in times:
        if isinstance(found.value, Clock):
            values = _readings(found.value, ":" in text[found.start : found.end], context)
            yield Mention(found.start, found.end, ("time",), values)
        else:
            yield Mention(found.start, found.end, ("time", "impossible"), {})


def _readings(clock: Clock, digital: bool, context: Context) -> dict[str, str]:
    """The time that each slot would take: "às oito" is 20:00 for a table, 08:00 for a train."""
    return {
        slot: str(clock.later if _is_later(clock, slot, digital, context) else clock)
        for slot in _TIMES
    }


def _is_later(clock: Clock, slot: str, digital: bool, context: Context) -> bool:
    if not clock.ambiguous:
        return False
    if slot == "restaurant-booktime":
        return clock.hour < _FIRST_MEAL_HOUR - digital
    if digital:
        return False
    slots = context.belief.slots
    known = slots.get(slot) or (slots.get("restaurant-booktime") if "taxi" in slot else None)
    if known and known[:2].isdigit():
        return abs(clock.later.hour - int(known[:2])) < abs(clock.hour - int(known[:2]))
    return clock.hour < _FIRST_TRAVEL_HOUR


def _quantities(counts: list[Found[Quantity]], context: Context) -> Iterator[Mention]:
    for found in counts:
        count, unit = found.value.count, found.value.unit
        values = {
            slot: str(count + (_held(slot, context) if found.value.relative else 0))
            for slot in _NUMBERS
            if count <= MAX_COUNT
        }
        if count > MAX_STARS:
            values.pop("hotel-stars", None)
        if unit is None and 0 <= count <= _LAST_HOUR:
            values |= _readings(Clock(count, 0, 0 < count < 12), False, context)
        yield Mention(found.start, found.end, ("number", unit) if unit else ("number",), values)


def _held(slot: str, context: Context) -> int:
    """The count that "mais uma noite" adds to."""
    value = context.belief.slots.get(slot, "")
    return int(value) if value.isdecimal() else 0

"""Dates and ranges, placed on the calendar."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from balcao.language.date_phrases import Said, said_dates
from balcao.language.found import Found, Impossible
from balcao.language.phrase import (
    COUNTED,
    REACH,
    SMALL,
    Phrase,
    number,
)

# A day and month this recently gone mean the past, rather than almost a year ahead.
RECENT_DAYS = 31


@dataclass(frozen=True, slots=True)
class Day:
    weekday: int | None
    """Monday is 0. Unknown only where it depends on a `today` that was not given."""
    date: datetime.date | None
    bare: bool = False
    """Only a weekday was said. `date` is the next one, or today on that weekday."""
    nights: int | None = None
    """The length of a range that starts on this day."""
    until: bool = False
    """Said as an end: "até domingo", "saio dia 5"."""


_RANGE_LINK = re.compile(r" ?- ?| (?:a|ao|ate(?: a| ao| o)?) ")
_BETWEEN = re.compile(r"\bentre (?:[oa] )?$")
# "De 3 a 5 de novembro" is a range, but "mesa para 2 a 5 de novembro" is not.
_RANGE_OPENING = re.compile(
    rf"(?:(?:^|\bde |\b(?<!para )(?<!pra )(?<!somos )(?<![\d:]))(?P<day>{SMALL})"
    rf"(?: ?- ?| a | ate (?:a |ao |o )?)|\bentre (?:os dias )?(?P<between>{SMALL}) e )$"
)
_RANGE_CLOSING = re.compile(rf" (?:a|ao|ate(?: a| ao)?) ({SMALL})(?![:h]| (?:{COUNTED}|horas?\b))")
_UNTIL = re.compile(
    r"\b(?:ate|saio|saimos|sair|saida|saindo|check ?out)(?: (?:e|n?[oa]|ao|em|para|proxim[oa]))* $"
)


def find_dates(
    text: str | Phrase, today: date | None, *, asked: bool = False
) -> list[Found[Day | Impossible]]:
    """The dates in a text. With `asked`, a day was just asked for, so "15" and "ter" are days."""
    phrase = Phrase.of(text)
    return phrase.restore(_resolve_all(phrase, said_dates(phrase, asked), today))


def _resolve_all(
    phrase: Phrase, found: list[Found[Said]], today: date | None
) -> Iterator[Found[Day | Impossible]]:
    text = phrase.text
    pending = found[::-1]
    previous: Day | Impossible | None = None
    while pending:
        item = pending.pop()
        start, end, said = item.start, item.end, item.value
        before = max(0, start - REACH)
        if pending and _links(text, item, pending[-1]):
            last = pending.pop()
            end, value = last.end, _resolve_range(said, last.value, today)
        elif said.month and not previous and (head := _RANGE_OPENING.search(text, before, start)):
            opening = Said(number(head["day"] or head["between"]))
            start, value = head.start(), _resolve_range(opening, said, today)
        elif said.day and (tail := _RANGE_CLOSING.match(text, end)):
            end, value = tail.end(), _resolve_range(said, Said(number(tail[1])), today)
        elif _UNTIL.search(text, before, start):
            value = _resolve_end(said, previous, today)
        else:
            value = _resolve(said, today)
        previous = value
        yield Found(start, end, value)


def _links(text: str, first: Found[Said], last: Found[Said]) -> bool:
    link = text[first.end : last.start]
    if link in (" e ", " e o ", " e a "):
        return bool(_BETWEEN.search(text, max(0, first.start - REACH), first.start))
    return bool(_RANGE_LINK.fullmatch(link))


def _resolve_range(first: Said, last: Said, today: date | None) -> Day | Impossible:
    if first.day and not first.month and last.day and last.month:
        # "De 30 a 2 de novembro" starts in October.
        month = last.month - (first.day > last.day)
        year = last.year and last.year - (month == 0)
        first = replace(first, month=month or 12, year=year)
    start = _resolve(first, today)
    end = _resolve_end(last, start, today)
    if isinstance(start, Impossible) or isinstance(end, Impossible):
        return start if isinstance(start, Impossible) else end
    if start.date and end.date:
        nights = (end.date - start.date).days
        return replace(start, nights=nights) if nights > 0 else Impossible("date")
    if start.weekday is None or end.weekday is None:
        return start
    return replace(start, nights=(end.weekday - start.weekday) % 7 or 7)


def _resolve_end(
    said: Said, start: Day | Impossible | None, today: date | None
) -> Day | Impossible:
    """An end is counted from its start: on a Saturday, "de sexta a domingo" is next week's."""
    from_today = (said.days_ahead, said.weeks_ahead, said.months_ahead) != (None, None, None)
    if isinstance(start, Day) and start.date and start.date < date.max and not from_today:
        today, said = start.date + timedelta(1), replace(said, not_today=False)
    end = _resolve(said, today)
    return replace(end, until=True) if isinstance(end, Day) else end


def _resolve(said: Said, today: date | None) -> Day | Impossible:
    try:
        if said.day is not None:
            day = _calendar_date(said, said.day, today)
        elif said.months_ahead is not None:
            day = today and _calendar_date(said, today.day, today)
        elif said.days_ahead is not None:
            day = today and today + timedelta(said.days_ahead)
        else:
            bare = said.weeks_ahead is None and not said.not_today
            return Day(said.weekday, today and _weekday_date(said, today), bare)
    except ValueError, OverflowError:
        return Impossible("date")
    if day and said.weekday not in (None, day.weekday()):
        return Impossible("weekday")
    return Day(day.weekday() if day else said.weekday, day)


def _weekday_date(said: Said, today: date) -> date:
    gap = (said.weekday or 0) - today.weekday()
    if said.weeks_ahead == 1:
        return today + timedelta(gap + 7)
    if said.weeks_ahead == -1:
        return today + timedelta(gap % 7 - 7)
    return today + timedelta(gap % 7 or 7 * said.not_today)


def _calendar_date(said: Said, day: int, today: date | None) -> date | None:
    """The first date that fits what was said. Raises ValueError if none does."""
    if said.year is not None and said.month is not None:
        return date(said.year, said.month, day)
    date(2000, 1 if said.month is None else said.month, day)  # a leap year has every day
    if today is None:
        return None
    this_month = today.year * 12 + today.month - 1
    if said.month:
        earliest = today - timedelta(RECENT_DAYS)
        months = [(today.year + ahead) * 12 + said.month - 1 for ahead in (-1, 0, 1)]
    elif said.months_ahead:
        earliest, months = today, [this_month + said.months_ahead]
    else:
        earliest, months = today, [this_month + ahead for ahead in range(3)]
    for month in months:
        first = date(month // 12, month % 12 + 1, 1)
        candidate = first + timedelta(day - 1)
        if candidate >= earliest and (candidate.month == first.month or said.month):
            return first.replace(day=day)
    raise ValueError("no such day")

"""Dates: weekdays, day-first dates, relative dates and ranges."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from balcao.language.found import Found, Impossible
from balcao.language.phrase import (
    COUNTED,
    REACH,
    SMALL,
    START,
    Match,
    Phrase,
    follows,
    number,
    precedes,
)
from balcao.language.weekdays import WEEKDAY, names_weekday, weekday_of

# A day and month this recently gone mean the past, rather than almost a year ahead.
RECENT_DAYS = 31
SATURDAY = 5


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


@dataclass(frozen=True, slots=True)
class _Said:
    """A date as it was said, before the calendar is consulted."""

    day: int | None = None
    month: int | None = None
    year: int | None = None
    weekday: int | None = None
    days_ahead: int | None = None
    weeks_ahead: int | None = None
    months_ahead: int | None = None
    not_today: bool = False


_MONTH_NAMES = (
    "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro"
)
_MONTHS = {name[:3]: month for month, name in enumerate(_MONTH_NAMES.split(), 1)}
_MONTH = "|".join([*_MONTH_NAMES.split(), *_MONTHS])
_DAY = rf"(?P<day>primeiro|1\.?[o°]|{SMALL})"
_NAMED_DAYS = {
    "depois de amanha": _Said(days_ahead=2),
    "depois damanha": _Said(days_ahead=2),
    "antes de ontem": _Said(days_ahead=-2),
    "anteontem": _Said(days_ahead=-2),
    "ontem": _Said(days_ahead=-1),
    **dict.fromkeys(["amanha", "amanah", "amnh"], _Said(days_ahead=1)),
    **dict.fromkeys(
        ["hoje", "hj", "esta noite", "essa noite", "esta tarde", "logo a noite", "logo a tarde"],
        _Said(days_ahead=0),
    ),
    **dict.fromkeys(["vespera de natal", "noite de natal", "consoada"], _Said(24, 12)),
    **dict.fromkeys(["dia de natal", "no natal", "o natal"], _Said(25, 12)),
    **dict.fromkeys(["passagem de ano", "reveillon"], _Said(31, 12)),
    "dia de ano novo": _Said(1, 1),
}

_ISO = re.compile(rf"{START}(?P<year>\d{{4}})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)")
_NUMERIC = re.compile(
    rf"{START}(?P<dia>dia )?(?P<day>\d\d?)(?P<mark> ?/ ?|[-.]| do )(?P<month>\d\d?)"
    rf"(?:(?P=mark)(?P<year>\d{{4}}|\d\d))?(?![:/]?\d|h| ?(?:{COUNTED}|horas?\b))"
)
_WRITTEN = re.compile(
    rf"{START}(?:dia )?{_DAY}(?: de |[ /-]?)(?P<month>{_MONTH})\b(?! {COUNTED}(?<! dia))"
    r"(?:(?: de |[ /-])(?P<year>(?:19|20)\d\d)\b)?"
)
_DAY_ALONE = re.compile(
    rf"\b(?<!bom )(?<!meio )(?<!por )dia {_DAY}(?![:h]| (?:{COUNTED}|horas?\b))"
    r"(?P<next> do (?:proximo mes|mes que vem))?"
)
_ASKED_DAY = re.compile(rf"^(?:(?:no|a|em|para|pra) )?{_DAY}(?=[ .!]*$| as )")
_AHEAD = re.compile(
    rf"\b(?:daqui(?: a)?|dentro de) (?P<count>{SMALL}|\d{{3}}) (?P<unit>dia|semana)s?\b"
    r"|\bde (?P<from>hoje|amanha) a (?P<idiom>8|15)(?: dias)?\b(?! de|/)"
)
_NAMED = re.compile(rf"\bn?({'|'.join(_NAMED_DAYS)})\b")
_WEEKEND = re.compile(r"\b(?:fi(?:m|nal) de semana|fds)\b")

_NEXT_WEEK = re.compile(r"\b(?:proxima semana|semana que vem|(?:para a|pra) semana)\b")
_COMING = re.compile(r"\bprox(?:im[oa]|\.)? $")
_COMING_AFTER = re.compile(r" (?:que vem|proxim[oa])\b")
_GONE = re.compile(r" passad[oa]\b")
_APPOSITION = re.compile(r"[ ,(]*(?:(?:e|que e|n[oa]) )?")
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
    text: str, today: date | None, *, asked: bool = False
) -> list[Found[Day | Impossible]]:
    """The dates in a text. With `asked`, a day was just asked for, so "15" and "ter" are days."""
    phrase = Phrase(text)
    said = list(_join_weekdays(phrase, _scan(phrase, asked)))
    return phrase.restore(_resolve_all(phrase, said, today))


def _scan(phrase: Phrase, asked: bool) -> list[Found[_Said]]:
    def read_numeric(match: Match) -> _Said | None:
        padded = len(match["day"]) == len(match["month"]) == 2 and int(match["month"]) <= 12
        sure = "/" in match["mark"] or match["year"] or match["dia"] or asked
        return _read_written(match) if sure or (padded and match["mark"] == "-") else None

    def read_weekday(match: Match) -> _Said | None:
        named = names_weekday(phrase, match, asked=asked)
        return _in_week(match, weekday_of(match)) if named else None

    found = phrase.scan(
        [
            (_ISO, _read_written),
            (_WRITTEN, _read_written),
            (_NUMERIC, read_numeric),
            (_AHEAD, _read_ahead),
            (_NAMED, lambda match: _NAMED_DAYS[match[1]]),
            (_DAY_ALONE, lambda m: _Said(_day(m), months_ahead=1 if m["next"] else None)),
            (WEEKDAY, read_weekday),
            (_ASKED_DAY, lambda match: _Said(_day(match)) if asked else None),
        ]
    )
    return found or phrase.scan([(_WEEKEND, lambda match: _in_week(match, SATURDAY))])


def _day(match: Match) -> int:
    return 1 if match["day"][-1] in "o°" else number(match["day"])


def _read_written(match: Match) -> _Said:
    month = _MONTHS.get(match["month"][:3]) or int(match["month"])
    year = int(match["year"].rjust(4, "_").replace("__", "20")) if match["year"] else None
    return _Said(_day(match), month, year)


def _read_ahead(match: Match) -> _Said:
    if match["idiom"]:  # "de hoje a oito" is a week from today
        return _Said(days_ahead=int(match["idiom"]) // 7 * 7 + (match["from"] == "amanha"))
    return _Said(days_ahead=number(match["count"]) * (7 if match["unit"] == "semana" else 1))


def _in_week(match: Match, weekday: int) -> _Said:
    if precedes(_GONE, match):
        return _Said(weekday=weekday, weeks_ahead=-1)
    if _NEXT_WEEK.search(match.string, max(0, match.start() - REACH), match.end() + REACH):
        return _Said(weekday=weekday, weeks_ahead=1)
    coming = follows(_COMING, match) or precedes(_COMING_AFTER, match)
    return _Said(weekday=weekday, not_today=coming)


def _join_weekdays(phrase: Phrase, found: list[Found[_Said]]) -> Iterator[Found[_Said]]:
    """Make one date of "sexta, dia 16" and of "amanhã, terça"."""
    pending = found[::-1]
    while pending:
        first = pending.pop()
        if pending and _APPOSITION.fullmatch(phrase.text, first.end, pending[-1].start):
            named, dated = sorted((first.value, pending[-1].value), key=lambda s: s.weekday is None)
            listed = phrase.text[first.end : pending[-1].start] == " e "
            if named.weekday is not None and dated.weekday is None and not listed:
                first = Found(first.start, pending.pop().end, replace(dated, weekday=named.weekday))
        yield first


def _resolve_all(
    phrase: Phrase, found: list[Found[_Said]], today: date | None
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
            opening = _Said(number(head["day"] or head["between"]))
            start, value = head.start(), _resolve_range(opening, said, today)
        elif said.day and (tail := _RANGE_CLOSING.match(text, end)):
            end, value = tail.end(), _resolve_range(said, _Said(number(tail[1])), today)
        elif _UNTIL.search(text, before, start):
            value = _resolve_end(said, previous, today)
        else:
            value = _resolve(said, today)
        previous = value
        yield Found(start, end, value)


def _links(text: str, first: Found[_Said], last: Found[_Said]) -> bool:
    link = text[first.end : last.start]
    if link in (" e ", " e o ", " e a "):
        return bool(_BETWEEN.search(text, max(0, first.start - REACH), first.start))
    return bool(_RANGE_LINK.fullmatch(link))


def _resolve_range(first: _Said, last: _Said, today: date | None) -> Day | Impossible:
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
    said: _Said, start: Day | Impossible | None, today: date | None
) -> Day | Impossible:
    """An end is counted from its start: on a Saturday, "de sexta a domingo" is next week's."""
    from_today = (said.days_ahead, said.weeks_ahead, said.months_ahead) != (None, None, None)
    if isinstance(start, Day) and start.date and start.date < date.max and not from_today:
        today, said = start.date + timedelta(1), replace(said, not_today=False)
    end = _resolve(said, today)
    return replace(end, until=True) if isinstance(end, Day) else end


def _resolve(said: _Said, today: date | None) -> Day | Impossible:
    try:
        if said.day is not None:
            day = _calendar_date(said, said.day, today)
        elif said.days_ahead is not None:
            day = today and today + timedelta(said.days_ahead)
        else:
            bare = said.weeks_ahead is None and not said.not_today
            return Day(said.weekday, today and _weekday_date(said, today), bare)
    except (ValueError, OverflowError):
        return Impossible("date")
    if day and said.weekday not in (None, day.weekday()):
        return Impossible("weekday")
    return Day(day.weekday() if day else said.weekday, day)


def _weekday_date(said: _Said, today: date) -> date:
    gap = (said.weekday or 0) - today.weekday()
    if said.weeks_ahead == 1:
        return today + timedelta(gap + 7)
    if said.weeks_ahead == -1:
        return today + timedelta(gap % 7 - 7)
    return today + timedelta(gap % 7 or 7 * said.not_today)


def _calendar_date(said: _Said, day: int, today: date | None) -> date | None:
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

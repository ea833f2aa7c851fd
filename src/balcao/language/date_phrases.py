"""The ways to say a date: weekdays, day-first dates and relative ones."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from balcao.language.found import Found
from balcao.language.phrase import (
    COUNTED,
    REACH,
    SMALL,
    START,
    Match,
    Phrase,
    Rule,
    follows,
    number,
    precedes,
)
from balcao.language.weekdays import WEEKDAY, names_weekday, weekday_of

SATURDAY = 5


@dataclass(frozen=True, slots=True)
class Said:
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
    **{
        f"{after} {tomorrow}": Said(days_ahead=2)
        for after in ("depois", "dps", "dpois")
        for tomorrow in ("de amanha", "d amanha", "d'amanha", "d’amanha", "damanha")
    },
    "antes de ontem": Said(days_ahead=-2),
    "anteontem": Said(days_ahead=-2),
    "ontem": Said(days_ahead=-1),
    **dict.fromkeys(["amanha", "amanah", "amnh"], Said(days_ahead=1)),
    **dict.fromkeys(
        ["hoje", "hj", "esta noite", "essa noite", "esta tarde", "logo a noite", "logo a tarde"],
        Said(days_ahead=0),
    ),
    **dict.fromkeys(["vespera de natal", "noite de natal", "consoada"], Said(24, 12)),
    **dict.fromkeys(["dia de natal", "no natal", "o natal"], Said(25, 12)),
    **dict.fromkeys(["passagem de ano", "reveillon"], Said(31, 12)),
    "dia de ano novo": Said(1, 1),
}

_ISO = re.compile(rf"{START}(?P<year>\d{{4}})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)")
_NUMERIC = re.compile(
    rf"{START}(?P<dia>dia )?(?P<day>\d\d?)(?P<mark> ?/ ?|[-.]| do )(?P<month>\d\d?)"
    rf"(?:(?P=mark)(?P<year>\d{{4}}|\d\d))?(?![:/]?\d|h| ?(?:{COUNTED}|horas?\b))"
)
_WRITTEN = re.compile(
    rf"{START}(?:dia )?{_DAY}(?: de | do mes de |[ /-]?)(?P<month>{_MONTH})\b"
    rf"(?! {COUNTED}(?<! dia))"
    r"(?:(?: de |[ /-])(?P<year>(?:19|20)\d\d)\b)?"
)
_MONTH_FIRST = re.compile(
    rf"\b(?P<month>{'|'.join(_MONTH_NAMES.split())}),? (?:no )?dia {_DAY}(?! de|/)(?P<year>)"
)
_DAY_ALONE = re.compile(
    rf"\b(?<!bom )(?<!meio )(?<!por )dia {_DAY}(?![:h]| (?:{COUNTED}|horas?\b))"
    r"(?P<next> do (?:proximo mes|mes que vem))?"
)
_ASKED_DAY = re.compile(rf"^(?:(?:no|a|em|para|pra) )?{_DAY}(?=[ .!]*$| as )")
_AHEAD = re.compile(
    rf"\b(?:daqui(?: a)?|dentro de) (?P<count>{SMALL}|\d{{3}}) (?P<unit>dia|semana|mes)e?s?\b"
    r"|\b(?:de )?(?P<from>hoje|amanha) a (?P<idiom>8|15)(?: dias)?\b(?! de|/| ?h|:)"
)
_NAMED = re.compile(rf"\b(?:n(?=esta))?({'|'.join(_NAMED_DAYS)})\b")
_LATER_TODAY = re.compile(r"\b(?<!ate )(?:mais )?logo(?= (?:as|pelas|ao) )")
_WEEKEND = re.compile(r"\b(?:fi(?:m|nal) de semana|fds)\b")

_NEXT_WEEK = re.compile(r"\b(?:proxima semana|semana que vem|(?:para a|pra) semana)\b")
_COMING = re.compile(r"\bprox(?:im[oa]|\.)? $")
_COMING_AFTER = re.compile(r" (?:que vem|proxim[oa])\b")
_FOR_A_DATE = re.compile(r"\b(?:para|pra|a|em) $")
_GONE = re.compile(r" passad[oa]\b")
_APPOSITION = re.compile(r"[ ,(]*(?:(?:e|que e|n[oa]) )?")


def said_dates(phrase: Phrase, asked: bool) -> list[Found[Said]]:
    return list(_join_weekdays(phrase, _scan(phrase, asked)))


def _scan(phrase: Phrase, asked: bool) -> list[Found[Said]]:
    def read_numeric(match: Match) -> Said | None:
        padded = len(match["day"]) == len(match["month"]) == 2 and int(match["month"]) <= 12
        sure = "/" in match["mark"] or match["year"] or match["dia"] or asked
        return _read_written(match) if sure or (padded and _is_dated(match)) else None

    def read_weekday(match: Match) -> Said | None:
        named = names_weekday(phrase, match, asked=asked)
        return _in_week(match, weekday_of(match)) if named else None

    numeric: list[Rule[Said]] = [
        (_ISO, _read_written),
        (_WRITTEN, _read_written),
        (_NUMERIC, read_numeric),
        (_MONTH_FIRST, _read_written),
        (_AHEAD, _read_ahead),
    ]
    found = phrase.scan(
        [
            *(numeric if phrase.has_numeral else ()),
            (_NAMED, lambda match: _NAMED_DAYS[match[1]]),
            (_DAY_ALONE, lambda m: Said(_day(m), months_ahead=1 if m["next"] else None)),
            (WEEKDAY, read_weekday),
            (_ASKED_DAY, lambda match: Said(_day(match)) if asked else None),
        ]
    )
    return found or phrase.scan(
        [
            (_WEEKEND, lambda match: _in_week(match, SATURDAY)),
            (_LATER_TODAY, lambda match: Said(days_ahead=0)),
        ]
    )


def _is_dated(match: Match) -> bool:
    """Whether "10.11" or "10-11" is a date here, rather than a time or a price."""
    return match["mark"] == "-" or (match["mark"] == "." and follows(_FOR_A_DATE, match))


def _day(match: Match) -> int:
    return 1 if match["day"][-1] in "o°" else number(match["day"])


def _read_written(match: Match) -> Said:
    month = _MONTHS.get(match["month"][:3]) or int(match["month"])
    year = int(("20" + match["year"])[-4:]) if match["year"] else None
    return Said(_day(match), month, year)


def _read_ahead(match: Match) -> Said:
    if match["idiom"]:  # "de hoje a oito" is a week from today
        return Said(days_ahead=int(match["idiom"]) // 7 * 7 + (match["from"] == "amanha"))
    if match["unit"] == "mes":
        return Said(months_ahead=number(match["count"]))
    return Said(days_ahead=number(match["count"]) * (7 if match["unit"] == "semana" else 1))


def _in_week(match: Match, weekday: int) -> Said:
    if precedes(_GONE, match):
        return Said(weekday=weekday, weeks_ahead=-1)
    if _NEXT_WEEK.search(match.string, max(0, match.start() - REACH), match.end() + REACH):
        return Said(weekday=weekday, weeks_ahead=1)
    coming = follows(_COMING, match) or precedes(_COMING_AFTER, match)
    return Said(weekday=weekday, not_today=coming)


def _join_weekdays(phrase: Phrase, found: list[Found[Said]]) -> Iterator[Found[Said]]:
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

"""Times of day, written or spoken, told from durations and from other numbers."""

import re
from dataclasses import dataclass
from datetime import time

from balcao.language.found import Found, Impossible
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

HALF_DAY = 12 * 60
DAY = 24 * 60


@dataclass(frozen=True, slots=True)
class Clock:
    hour: int
    minute: int
    ambiguous: bool = False
    """Nothing said whether this time or `later` is meant."""

    def __str__(self) -> str:
        return f"{self.hour:02}:{self.minute:02}"

    @property
    def later(self) -> Clock:
        """The same time, twelve hours on."""
        return Clock((self.hour + 12) % 24, self.minute)


# The middle of the twelve hours that each word stands for.
_PERIODS = {
    "madrugada": time(3),
    **dict.fromkeys(["manha", "manhazinha", "am"], time(6, 15)),
    **dict.fromkeys(["tarde", "pm"], time(17, 55)),
    "noite": time(22, 30),
}
_MEALS = {"peq": time(8), "caf": time(8), "alm": time(13), "lan": time(17), "jan": time(20)}
_FRACTIONS = {
    "meia": 30,
    "meio": 30,
    "um quarto": 15,
    "1 quarto": 15,
    "quarto": 15,
    "3 quartos": 45,
}
_NAMED_HOURS = {"meio dia": 12, "meiodia": 12, "meia noite": 0}
_LENGTHS_IN_HOURS = (24, 36, 48, 72, 96)

_FRACTION = "|".join(_FRACTIONS)
_MINUTES = r"(?: ?(?:minutos?|mins?|m)\b)?"
_HOUR = rf"(?P<hour>{'|'.join(_NAMED_HOURS)}|{SMALL})"
_PERIOD = rf"(?:(?: (?:d[ae]|a|pela) | ?(?=[ap]m))(?P<period>{'|'.join(_PERIODS)})\b)?"
_TIME = re.compile(
    rf"{START}(?P<at>(?:[dn]?as|pelas|pras|umas|a|pela|da) )?{_HOUR}"
    rf"(?:(?P<mark>[:h.,]|h:|(?: h|:) (?!\d\d {COUNTED}))(?P<minute>\d\d)(?![\d/])(?::00)?)?"
    r"(?P<unit> ?(?:horas?|hrs?|hs|h|em ponto)\b)?"
    rf"(?: (?P<sign>e|menos) (?P<part>{_FRACTION}|{SMALL})\b"
    rf"(?![:/]| (?:{COUNTED}|horas?\b|h\b|dupl|individ|de casal|com\b)))?"
    rf"{_MINUTES}{_PERIOD}(?![^\W_]|[/%€*]|[.,:]\d)"
)
_TO_THE_HOUR = re.compile(
    rf"(?<!para )(?<!pra )(?<!somos ){START}(?P<part>um quarto|5|dez|10|15|20|25){_MINUTES}"
    rf" (?:(?:para|pra) (?:as|a|o)|pras|pro|pra(?= uma| meia)) {_HOUR}(?: horas?)?{_PERIOD}"
    rf"(?![^\W_]|[:/]| e (?:meia|\d)| {COUNTED})"
)

_DURATION_BEFORE = re.compile(
    r"\b(?:por|durante|em|ha|daqui(?: a)?|(?:demor|dur|lev|atras|adi|esper)a\w*|cada"
    r"|(?:mais|menos|dentro|viagem|prazo|duracao|atraso|maximo) de)(?: umas| cerca de)? $"
)
_DURATION_AFTER = re.compile(
    r" (?:mais (?:cedo|tarde)|antes|depois|seguidas|por (?:dia|semana)"
    r"|de (?:viagem|carro|comboio|trem|antecedencia|atraso|distancia|duracao|trabalho))\b"
)
_COUNTED_AFTER = re.compile(rf" (?:{COUNTED}(?<! dia)|de (?:nos|[a-z]+(?:eiro|bro))\b)")
_PLURAL_AFTER = re.compile(r" (?!mas\b|depois|pois|mais|menos|nos\b|[dn]?as\b|\w+mos\b)[a-z]+s\b")
_PARTITIVE = re.compile(r"\b(?:nos|todas|ambas|somos|uma|nenhuma|alguma|qual|qualquer|melhor) $")
_NOT_AN_HOUR = re.compile(r"\b(?:somos|seremos|dia|(?:mesa|quarto|bilhetes?) (?:para|pra)|opcao) $")
_OTHER_TIME = re.compile(r" as \d")  # "mesa para as 7 às 14:45" is a table for seven
_CLAUSE_BREAK = re.compile(r"[.;!?] | e (?!\d|meia|um quarto|dez)| mas | depois (?!d)")
_CONTEXT = re.compile(
    r"\b(?:(?P<meal>pequeno almoco|cafe da manha|almo[cs]\w*|lanch\w+|jant\w+)"
    rf"|(?:[ad]|d[ae]|pela|n?es[st]a) (?P<period>{'|'.join(_PERIODS)}))\b"
)


def find_times(text: str | Phrase, *, asked: bool = False) -> list[Found[Clock | Impossible]]:
    """The times in a text.

    With `asked`, a time was just asked for, so a bare "8" is one. Of the two readings of an hour,
    the text's own clues ("da noite", "jantar") choose one.
    """
    phrase = Phrase.of(text)

    def read_time(match: Match) -> Clock | Impossible | None:
        return _read(phrase, match) if _is_time(phrase, match, asked) else None

    rules: list[Rule[Clock | Impossible]] = [(_TO_THE_HOUR, _read_to_the_hour), (_TIME, read_time)]
    return phrase.restore(phrase.scan(rules)) if phrase.has_numeral else []


def _read_to_the_hour(match: Match) -> Clock | Impossible | None:
    hour = _hour(match)
    return _settle(match, hour, -_part(match)) if hour <= 12 else None


def _is_time(phrase: Phrase, match: Match, asked: bool) -> bool:
    at = (match["at"] or "").strip()
    if match["hour"] in _NAMED_HOURS or match["period"] or match["mark"] == ":":
        return bool(at or match["period"]) or not _is_duration(match)
    if at and phrase.has_grave(match.start()):
        return bool(match["unit"] or match["mark"]) or not precedes(_COUNTED_AFTER, match)
    if at in ("", "umas", "a", "da") and _is_duration(match):
        return False
    if match["unit"] or "h" in (match["mark"] or ""):
        return at not in ("", "a", "da") or asked or _is_clock_reading(match)
    if precedes(_COUNTED_AFTER, match) or precedes(_PLURAL_AFTER, match):
        return False
    return match["part"] == "meia" or _is_bare_time(match, at, asked)


def _is_duration(match: Match) -> bool:
    return follows(_DURATION_BEFORE, match) or precedes(_DURATION_AFTER, match)


def _is_clock_reading(match: Match) -> bool:
    """Whether it is like "20h" or "8 horas", and not a length like "uma hora" or "24h"."""
    if match["hour"] in ("um", "uma"):
        return False
    return bool(match["minute"]) or _hour(match) not in _LENGTHS_IN_HOURS


def _is_bare_time(match: Match, at: str, asked: bool) -> bool:
    """Whether a number with no mark of a time on it is one."""
    if match["hour"] in ("um", "uma"):
        ends = not match.string[match.end() : match.end() + 2].strip(" .,!?")
        return match["hour"] == "uma" and bool(at or asked) and (ends or bool(match["part"]))
    if at in ("as", "das", "pelas", "pras"):
        return not follows(_PARTITIVE, match) and (at == "das" or not precedes(_OTHER_TIME, match))
    if match["sign"] == "menos" or (match["part"] in ("15", "30", "45") and 12 < _hour(match) < 24):
        return True
    return asked and not follows(_NOT_AN_HOUR, match)


def _hour(match: Match) -> int:
    return _NAMED_HOURS[match["hour"]] if match["hour"] in _NAMED_HOURS else number(match["hour"])


def _part(match: Match) -> int:
    return _FRACTIONS.get(match["part"]) or number(match["part"])


def _read(phrase: Phrase, match: Match) -> Clock | Impossible:
    minutes = int(match["minute"] or 0)
    if match["part"] and not match["minute"]:
        minutes = _part(match) * (-1 if match["sign"] == "menos" else 1)
    spelt = not phrase.original[phrase.offset(match.start("hour"))].isdigit()
    if spelt and match["hour"] == "25" and not (minutes or match["unit"]):
        return Clock(20, 5)  # "às vinte e cinco"
    return _settle(match, _hour(match), minutes)


def _settle(match: Match, hour: int, minutes: int) -> Clock | Impossible:
    """Choose between the morning and the evening reading of an hour."""
    if hour > 24 or abs(minutes) > 59:
        return Impossible("time")
    written = (hour * 60 + minutes) % DAY
    if match["period"] and 1 <= hour <= 12:
        near: time | None = _PERIODS[match["period"]]
    elif not 1 <= hour <= 11 or match["hour"].startswith("0"):
        return Clock(*divmod(written, 60))
    else:
        near = _context(match)
    if near is None:
        return Clock(*divmod(written, 60), ambiguous=True)
    distance = (written - near.hour * 60 - near.minute) % DAY
    far = HALF_DAY / 2 < distance <= DAY - HALF_DAY / 2
    return Clock(*divmod((written + HALF_DAY * far) % DAY, 60))


def _context(match: Match) -> time | None:
    """The time of day that the nearest meal or period in the same clause suggests."""
    text = match.string
    before = _CLAUSE_BREAK.split(text[max(0, match.start() - 2 * REACH) : match.start()])[-1]
    after = _CLAUSE_BREAK.split(text[match.end() : match.end() + REACH])[0]
    clues = [*_CONTEXT.finditer(before)][-1:] or [*_CONTEXT.finditer(after)][:1]
    if not clues:
        return None
    return _MEALS[clues[0]["meal"][:3]] if clues[0]["meal"] else _PERIODS[clues[0]["period"]]

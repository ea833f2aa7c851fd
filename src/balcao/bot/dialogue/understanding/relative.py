"""Values that are said in terms of others: "meia hora mais tarde", "ao contrário", "e volto"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from balcao.bot.dialogue.policy.limits import TIME_ROLES
from balcao.bot.dialogue.state import Task
from balcao.bot.dialogue.turn import Update
from balcao.dst.schema import ENDS
from balcao.language.found import Span
from balcao.language.numbers import find_numbers
from balcao.language.text import fold

_UNITS = {"min": timedelta(minutes=1), "h": timedelta(hours=1), "d": timedelta(days=1)}
_UNITS["s"] = timedelta(weeks=1)
_AMOUNT = (
    r"(?P<count>\d{1,3}|[a-z]+) ?(?P<unit>min(?=utos?\b|\b)|h(?=oras?\b|\b)|d(?=ias?\b)"
    r"|s(?=emanas?\b))[a-z]*(?P<half> e meia)?"
)
_SHIFTS = (
    re.compile(rf"\b{_AMOUNT} (?:(?P<back>mais cedo|antes)|mais tarde|depois)\b(?! d[eoa]\b)"),
    re.compile(rf"\b(?:(?P<back>antecip|adiant)|atras|adi)[ae]r? (?:em |por )?{_AMOUNT}"),
)
_FROM_NOW = re.compile(rf"\b(?:daqui(?: a)?|dentro de|em) (?:uns |umas )?{_AMOUNT}(?P<back>)")
_JOINING = re.compile(
    r"\b(?:vem|vai|vao|somos|seremos) (?:mais|(?P<back>menos)) (?P<count>\w+)(?= *(?:[,.!]|$))"
)
_REVERSED = re.compile(r"\b(?:ao|o|sentido) (?:contrario|inverso)\b(?! d)|\binverte\w*")
_ROUND_TRIP = re.compile(r"\b(?:de )?ida e (?:de )?volta\b")
_RETURNING = r"(?:volt(?:a|o|ar|amos|ando)|regress\w+|retorno)\b"
_WAY_BACK = re.compile(rf"(?:,|\be|\bcom)(?: [oa])? {_RETURNING}")
_BARE_WAY_BACK = re.compile(rf"(?<!\bpor )\b(?:{_RETURNING}|vinda\b)(?! d[ao]s?\b)")


def change(text: str, task: Task | None, today: date) -> tuple[Span, Update] | None:
    """The words that shift a task's day, time or party, or reverse its journey, and the result."""
    if not task:
        return None
    folded = fold(text)
    if (found := _REVERSED.search(folded)) and all(map(task.get, ENDS)):
        places = [task.values[end] for end in reversed(ENDS)]
        return found.span(), Update(task.domain, dict(zip(ENDS, places, strict=True)))
    if (found := _JOINING.search(folded)) and (party := task.get("bookpeople")):
        for number in find_numbers(found["count"]):
            size = max(int(party) + (-number.value if found["back"] else number.value), 0)
            return found.span(), Update(task.domain, {"bookpeople": str(size)})
    found = next(filter(None, (pattern.search(folded) for pattern in _SHIFTS)), None)
    update = _shifted(task, by, today) if found and (by := _length(found)) else None
    return (found.span(), update) if found and update else None


def from_now(text: str) -> tuple[Span, timedelta] | None:
    """A time given as "daqui a 20 minutos". Days ahead are for the date grammar."""
    found = _FROM_NOW.search(fold(text))
    wait = _length(found) if found and found["unit"] in ("min", "h") else None
    return (found.span(), wait) if found and wait else None


def joined(update: Update, updates: tuple[Update, ...]) -> tuple[Update, ...]:
    """A change, with whatever else its message says."""
    own = next((other for other in updates if other.domain == update.domain), None)
    if not own:
        return updates if any(other.named for other in updates) else (update,)
    whole = replace(own, values=update.values | own.values, day=own.day or update.day)
    return tuple(whole if other is own else other for other in updates)


def way_back(text: str, days: Sequence[int]) -> Span | None:
    """The part of a request for a train that asks for the return too.

    `days` are where its days start. Between two of them "volta" needs no "e" or comma.
    """
    folded = fold(text)
    both = _ROUND_TRIP.search(folded)
    start = both.end() if both else 0
    found = _WAY_BACK.search(folded, start)
    if days and not found:
        found = _BARE_WAY_BACK.search(folded, max(start, min(days)), max(days))
    if found:
        return found.start(), len(text)
    return both.span() if both else None


def _length(found: re.Match[str]) -> timedelta | None:
    numbers = [0.5] if found["count"] == "meia" else [n.value for n in find_numbers(found["count"])]
    count = numbers[0] + 0.5 * bool(found["half"]) if numbers else 0
    return _UNITS[found["unit"]] * (-count if found["back"] else count)


def _shifted(task: Task, by: timedelta, today: date) -> Update | None:
    if not by.seconds:
        return Update(task.domain, day=task.day + by) if task.day else None
    clocks = {role: clock for role in TIME_ROLES if (clock := task.clock(role))}
    if task.ride:
        clocks = {"leaveat": task.ride.departure.time()}
    moved = {r: datetime.combine(task.day or today, c) + by for r, c in clocks.items()}
    day = next((moment.date() for moment in moved.values() if task.day), None)
    values = {role: f"{moment:%H:%M}" for role, moment in moved.items()}
    return Update(task.domain, values, day if day != task.day else None) if values else None

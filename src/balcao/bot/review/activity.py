"""How much the bot was used on each day, and how often it had the answer."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

import sqlalchemy as sa

from balcao.bot.store.tables import turns

DAYS = 30

# Picking a suggestion, by its button or by its number, is not another question.
_TYPED = ~turns.c.text.startswith("/") & (sa.func.length(turns.c.text) > 2)
_ASKED = turns.c.decision.is_not(None) | (turns.c.route == "out_of_domain")
_COUNTS = sa.select(
    sa.func.count().filter(turns.c.route != "notice"),
    sa.func.count().filter(_ASKED & _TYPED),
    sa.func.count().filter((turns.c.decision == "answer") & _TYPED),
).where(turns.c.at >= sa.bindparam("start"), turns.c.at < sa.bindparam("end"))


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    messages: int
    questions: int
    """The messages that were neither small talk nor part of a booking."""
    answered: int

    @property
    def answer_rate(self) -> int | None:
        """In percent, or None on a day without questions."""
        return round(100 * self.answered / self.questions) if self.questions else None


def recent_days(connection: sa.Connection, now: datetime) -> list[Day]:
    """The last `DAYS` days in the zone of `now`, oldest first."""
    days = []
    for back in reversed(range(DAYS)):
        start = datetime.combine(now.date() - timedelta(days=back), time(), now.tzinfo)
        counts = connection.execute(_COUNTS, {"start": start, "end": start + timedelta(days=1)})
        days.append(Day(start.date(), *counts.one()))
    return days

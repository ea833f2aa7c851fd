"""Finding trains, and the nearest ones when none keeps to the time asked for."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Literal

from balcao.actions.search import PAGE
from balcao.knowledge_base.timetable import Journey, Timetable


@dataclass(frozen=True, slots=True)
class Trains:
    """The best journeys first, and the time limit that had to be given up to find them."""

    journeys: tuple[Journey, ...]
    failed: Literal["leaveat", "arriveby", "both"] | None = None


def find_trains(
    timetable: Timetable,
    origin: str,
    destination: str,
    day: date,
    now: datetime,
    *,
    leave_after: time | None = None,
    arrive_by: time | None = None,
) -> Trains:
    """Journeys that have not yet left at `now`, a naive local time."""

    def between(after: time | None, by: time | None) -> tuple[Journey, ...]:
        if day == now.date() and (after or not by):
            after = max(after or time.min, now.time())
        found = timetable.journeys(
            origin, destination, day, leave_after=after, arrive_by=by, limit=PAGE
        )
        return tuple(journey for journey in found if journey.departure >= now)

    if journeys := between(leave_after, arrive_by):
        return Trains(journeys)
    if arrive_by and leave_after and (journeys := between(None, arrive_by)):
        return Trains(journeys, "both")
    if arrive_by and (journeys := between(leave_after, None)):
        return Trains(journeys, "arriveby")
    if leave_after:
        return Trains(between(None, time.max), "leaveat")
    return Trains(())

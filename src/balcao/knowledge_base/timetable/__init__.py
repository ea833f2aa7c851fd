"""Train times from a GTFS feed."""

from datetime import date, datetime, time, timedelta
from functools import cached_property
from pathlib import Path

import numpy as np

from balcao.knowledge_base.parsed import parsed
from balcao.knowledge_base.timetable.feed import FORMAT, Feed
from balcao.knowledge_base.timetable.gtfs import read_gtfs
from balcao.knowledge_base.timetable.journey import Journey, Leg
from balcao.knowledge_base.timetable.search import DAY, Rides, find_rides
from balcao.knowledge_base.timetable.stations import StationNames

__all__ = ["Journey", "Leg", "Timetable"]

WEEKS_COMPARED = 8
SMALL_HOURS_END = time(4)


class Timetable:
    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._names: list[str] = feed.station_names.tolist()
        self._calls = np.bincount(feed.call_station, minlength=len(self._names)).tolist()
        self.stations = tuple(n for n, calls in zip(self._names, self._calls, strict=True) if calls)
        days = feed.service_range()
        self.start, self.end = (date.fromordinal(int(day)) for day in (days.min(), days.max()))

    @classmethod
    def open(cls, path: Path, cache: Path) -> Timetable:
        """The feed in a zip or a folder. It is parsed only when it has changed."""
        folder = parsed(path, cache / "timetables", FORMAT, lambda to: read_gtfs(path).save(to))
        return cls(Feed.load(folder))

    def station(self, text: str) -> str | None:
        """The feed's name for a loosely named station."""
        index = self._lookup.find(text)
        return None if index is None else self._names[index]

    def covers(self, day: date) -> bool:
        return self.start <= day <= self.end

    def guide_day(self, day: date) -> date:
        """The day whose trains are given for this one: itself, or its weekday's last regular one.

        A regular day is the most like the others of its weekday, which no holiday is.
        """
        last = self.end.toordinal() - (self.end.weekday() - day.weekday()) % 7
        days = range(last, self.start.toordinal() - 1, -7)[:WEEKS_COMPARED]
        if self.covers(day) or not days:
            return day
        running = np.array([self._feed.running(ordinal) for ordinal in days])
        differences = (running[:, None] != running[None]).sum(axis=(1, 2))
        return date.fromordinal(days[differences.argmin()])

    def journeys(
        self,
        origin: str,
        destination: str,
        day: date,
        *,
        leave_after: time | None = None,
        arrive_by: time | None = None,
        limit: int = 3,
    ) -> list[Journey]:
        """Journeys that set out on the day: the first to arrive, or the last to leave in time.

        An `arrive_by` in the small hours that is earlier than `leave_after` is on the next day.
        """
        start, end = self._lookup.find(origin), self._lookup.find(destination)
        if start is None or end is None or start == end:
            return []
        earliest = _seconds(leave_after or time.min)
        latest = np.inf if arrive_by is None else _seconds(arrive_by)
        if latest < min(earliest, _seconds(SMALL_HOURS_END)):
            latest += DAY
        backwards = arrive_by is not None and leave_after is None
        ranked = []
        for legs in find_rides(self._feed, start, end, self.guide_day(day).toordinal()):
            leaves, arrives = legs[0].departure, legs[-1].arrival
            for i in np.flatnonzero((leaves >= earliest) & (arrives <= latest)).tolist():
                rank = (-leaves[i], arrives[i]) if backwards else (arrives[i], -leaves[i])
                ranked.append((rank, legs, i))
        ranked.sort(key=lambda option: option[0])
        return [Journey(tuple(self._leg(r, i, day) for r in legs)) for _, legs, i in ranked[:limit]]

    @cached_property
    def _lookup(self) -> StationNames:
        return StationNames(self._names, self._calls)

    def _leg(self, rides: Rides, index: int, day: date) -> Leg:
        feed, midnight = self._feed, datetime.combine(day, time.min)
        board, alight = rides.board[index], rides.alight[index]
        return Leg(
            train=str(feed.trip_names[feed.call_trip[board]]),
            origin=self._names[feed.call_station[board]],
            destination=self._names[feed.call_station[alight]],
            departure=midnight + timedelta(seconds=int(rides.departure[index])),
            arrival=midnight + timedelta(seconds=int(rides.arrival[index])),
        )


def _seconds(clock: time) -> int:
    return clock.hour * 3600 + clock.minute * 60

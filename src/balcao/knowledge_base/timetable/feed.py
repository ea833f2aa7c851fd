"""A timetable as flat arrays, which are saved and opened again in milliseconds."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FORMAT = 1
_FILE = "feed.npz"

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Feed:
    """A call is one trip's stop at one station. Calls are ordered by trip, then along it."""

    station_names: NDArray[np.str_]
    trip_names: NDArray[np.str_]
    trip_service: Integers
    trip_starts: Integers
    """Each trip's first call, and after them the number of calls."""
    call_trip: Integers
    call_station: Integers
    arrival: Integers
    """Seconds from the start of the service day; a day or more for a call after midnight."""
    departure: Integers
    boards: Flags
    alights: Flags
    service_weekdays: Flags
    """A row for each service, a column for each weekday."""
    service_dates: Integers
    """Each service's first and last day. Days are ordinals."""
    exceptions: Integers
    """Rows of day, service, and 1 if it is added or 0 if removed, ordered by day."""

    def running(self, day: int) -> Flags:
        """Whether each trip runs on a service day."""
        first, last = self.service_dates.T
        weekday = date.fromordinal(day).weekday()
        active = self.service_weekdays[:, weekday] & (first <= day) & (day <= last)
        start, end = np.searchsorted(self.exceptions[:, 0], [day, day + 1])
        active[self.exceptions[start:end, 1]] = self.exceptions[start:end, 2]
        return active[self.trip_service]

    def service_range(self) -> Integers:
        """The days on which services begin or end, or are added."""
        regular = self.service_dates[self.service_weekdays.any(axis=1)]
        return np.concatenate([regular.ravel(), self.exceptions[self.exceptions[:, 2] == 1, 0]])

    def save(self, folder: Path) -> None:
        np.savez(folder / _FILE, **vars(self))

    @classmethod
    def load(cls, folder: Path) -> Feed:
        with np.load(folder / _FILE) as saved:
            return cls(**saved)

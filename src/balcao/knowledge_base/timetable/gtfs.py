"""Compiles a GTFS feed into a `Feed`."""

from array import array
from contextlib import suppress
from pathlib import Path

import numpy as np

from balcao.errors import InputError
from balcao.knowledge_base.tables import Row
from balcao.knowledge_base.timetable.feed import Feed, Flags, Integers
from balcao.knowledge_base.timetable.gtfs_files import (
    WEEKDAYS,
    day,
    integer,
    reference,
    rows,
    seconds,
)
from balcao.language.text import key

MAX_CALLS = 5_000_000
MAX_NAME_CHARACTERS = 100
SAME_STATION_DEGREES = 0.01

_TRIP, _SEQUENCE, _STATION, _ARRIVAL, _DEPARTURE, _BOARDS, _ALIGHTS = range(7)
_UNTIMED = -1


def read_gtfs(path: Path) -> Feed:
    station_names, stations = _stations(path)
    services, weekdays, dates, exceptions = _calendar(path)
    trips, trip_names, trip_service = _trips(path, services)
    calls = _calls(path, trips, stations)
    calls, templates = _with_frequencies(path, calls, trips)
    feed = Feed(
        station_names=np.array(station_names, f"U{MAX_NAME_CHARACTERS}"),
        trip_names=np.array([name[:MAX_NAME_CHARACTERS] for name in trip_names])[templates],
        trip_service=np.array(trip_service)[templates],
        trip_starts=np.searchsorted(calls[:, _TRIP], np.arange(len(templates) + 1)),
        call_trip=calls[:, _TRIP].copy(),
        call_station=calls[:, _STATION].copy(),
        arrival=calls[:, _ARRIVAL].copy(),
        departure=calls[:, _DEPARTURE].copy(),
        boards=calls[:, _BOARDS] > 0,
        alights=calls[:, _ALIGHTS] > 0,
        service_weekdays=weekdays,
        service_dates=dates,
        exceptions=exceptions,
    )
    if not len(feed.service_range()):
        raise InputError(f"{path} has no service on any day.")
    return feed


def _stations(path: Path) -> tuple[list[str], dict[str, int]]:
    """The stations' names and each stop's station: its parent, or a namesake beside it."""
    stops = {row.get("stop_id"): row for row in rows(path, "stops")}
    names: list[str] = []
    namesakes: dict[str, list[tuple[Row, int]]] = {}
    stations = {}
    for stop_id, row in stops.items():
        stop = stops.get(row.get("parent_station") or stop_id, row)
        name = " ".join(stop.get("stop_name").split()) or stop_id
        others = namesakes.setdefault(key(name), [])
        station = next((index for other, index in others if _near(stop, other)), len(names))
        if station == len(names):
            names.append(f"{name} ({stop.get('stop_id')})" if others else name)
            others.append((stop, station))
        stations[stop_id] = station
    return names, stations


def _near(one: Row, other: Row) -> bool:
    with suppress(ValueError):
        for column in ("stop_lat", "stop_lon"):
            a, b = (float(row.get(column).replace(",", ".")) for row in (one, other))
            if abs(a - b) > SAME_STATION_DEGREES:
                return False
    return True


def _calendar(path: Path) -> tuple[dict[str, int], Flags, Integers, Integers]:
    regular = {row.get("service_id"): row for row in rows(path, "calendar")}
    services = {name: index for index, name in enumerate(regular)}
    exceptions = sorted(
        (
            day(row, "date"),
            services.setdefault(row.get("service_id"), len(services)),
            2 - integer(row, "exception_type", range(1, 3)),
        )
        for row in rows(path, "calendar_dates")
    )
    weekdays = np.zeros((len(services), len(WEEKDAYS)), bool)
    dates = np.zeros((len(services), 2), np.int64)
    for index, row in enumerate(regular.values()):
        weekdays[index] = [integer(row, weekday, range(2)) for weekday in WEEKDAYS]
        dates[index] = day(row, "start_date"), day(row, "end_date")
    return services, weekdays, dates, np.array(exceptions, np.int64).reshape(-1, 3)


def _trips(path: Path, services: dict[str, int]) -> tuple[dict[str, int], list[str], list[int]]:
    routes = list(rows(path, "routes"))
    route_ids = {row.get("route_id"): index for index, row in enumerate(routes)}
    trips: dict[str, int] = {}
    names, trip_service = [], []
    for row in rows(path, "trips"):
        if row.get("trip_id") in trips:
            raise row.error(f"trip_id '{row.get('trip_id')}' is repeated")
        trips[row.get("trip_id")] = len(trips)
        route = routes[reference(row, "route_id", route_ids, "routes")]
        line = route.get("route_short_name") or route.get("route_long_name")
        names.append(f"{line} {row.get('trip_short_name')}".strip() or row.get("trip_id"))
        trip_service.append(reference(row, "service_id", services, "calendar"))
    return trips, names, trip_service


def _calls(path: Path, trips: dict[str, int], stations: dict[str, int]) -> Integers:
    values = array("q")
    for count, row in enumerate(rows(path, "stop_times"), 1):
        _check_count(count, row)
        times = [seconds(row, c) for c in ("arrival_time", "departure_time") if row.get(c)]
        values.extend(
            (
                reference(row, "trip_id", trips, "trips"),
                integer(row, "stop_sequence"),
                reference(row, "stop_id", stations, "stops"),
                times[0] if times else _UNTIMED,
                times[-1] if times else _UNTIMED,
                row.get("pickup_type")[:1] != "1",
                row.get("drop_off_type")[:1] != "1",
            )
        )
    if not values:
        raise InputError(f"{path}: stop_times.txt has no rows.")
    calls = np.frombuffer(values, np.int64).reshape(-1, _ALIGHTS + 1)
    calls = calls[np.lexsort((calls[:, _SEQUENCE], calls[:, _TRIP]))]
    _complete_times(calls, path, list(trips))
    return calls


def _complete_times(calls: Integers, path: Path, trip_ids: list[str]) -> None:
    """Interpolate untimed calls, as GTFS asks, and refuse a trip that goes back in time."""

    def refuse(bad: Flags, cause: str) -> None:
        if bad.any():
            trip, sequence = calls[bad.argmax(), [_TRIP, _SEQUENCE]]
            place = f"{path}, stop_times.txt, trip '{trip_ids[trip]}', stop_sequence {sequence}"
            raise InputError(f"{place}: {cause}.")

    first = np.diff(calls[:, _TRIP], prepend=-1) != 0
    untimed = calls[:, _ARRIVAL] == _UNTIMED
    refuse(untimed & (first | np.roll(first, -1)), "a trip's first and last stops need times")
    timed = np.flatnonzero(~untimed)
    ends = np.column_stack([timed - 1e-6, timed]).ravel()
    between = np.interp(np.flatnonzero(untimed), ends, calls[timed][:, _ARRIVAL:_BOARDS].ravel())
    calls[untimed, _ARRIVAL] = calls[untimed, _DEPARTURE] = between.round()
    early = ~first & (calls[:, _ARRIVAL] < np.roll(calls[:, _DEPARTURE], 1))
    refuse(
        early | (calls[:, _DEPARTURE] < calls[:, _ARRIVAL]),
        "the time is earlier than the one before. After midnight, write 24:10:00 for 00:10",
    )


def _with_frequencies(
    path: Path, calls: Integers, trips: dict[str, int]
) -> tuple[Integers, list[int]]:
    """The calls with one trip for each run of frequencies.txt, and each trip's template."""
    templates = list(range(len(trips)))
    starts = np.searchsorted(calls[:, _TRIP], np.arange(len(trips) + 1))
    runs, count = [], len(calls)
    for row in rows(path, "frequencies"):
        trip = reference(row, "trip_id", trips, "trips")
        pattern = calls[starts[trip] : starts[trip + 1]]
        headway = integer(row, "headway_secs", range(1, 10**6))
        times = range(seconds(row, "start_time"), seconds(row, "end_time"), headway)
        _check_count(count := count + len(times) * len(pattern), row)
        for start in times if len(pattern) else ():
            run = pattern.copy()
            run[:, _TRIP] = len(templates)
            run[:, _ARRIVAL:_BOARDS] += start - pattern[0, _DEPARTURE]
            templates.append(trip)
            runs.append(run)
    single = calls[~np.isin(calls[:, _TRIP], templates[len(trips) :])]
    return np.concatenate([single, *runs]), templates


def _check_count(calls: int, row: Row) -> None:
    if calls > MAX_CALLS:
        raise row.error(f"the feed passes the limit of {MAX_CALLS:,} stop times")

"""The tables of a GTFS feed, zipped or in a folder, and the values in them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path, PurePosixPath

from balcao.errors import InputError
from balcao.knowledge_base.files import decode, open_zip, read_text
from balcao.knowledge_base.tables import Layout, Row
from balcao.knowledge_base.tables.delimited import delimited_rows

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MAX_HOURS = 72

# Each table's required columns and its optional ones.
_TABLES = {
    "stops": ("stop_id stop_name", "stop_lat stop_lon parent_station"),
    "routes": ("route_id", "route_short_name route_long_name"),
    "trips": ("trip_id route_id service_id", "trip_short_name"),
    "stop_times": (
        "trip_id stop_id stop_sequence arrival_time departure_time",
        "pickup_type drop_off_type",
    ),
    "calendar": (f"service_id start_date end_date {' '.join(WEEKDAYS)}", ""),
    "calendar_dates": ("service_id date exception_type", ""),
    "frequencies": ("trip_id start_time end_time headway_secs", ""),
}
_REQUIRED_TABLES = ("stops", "routes", "trips", "stop_times")
_TIME = re.compile(r"(\d{1,2}):([0-5]\d)(?::([0-5]\d))?")
_INTEGER = re.compile(r"(\d{1,9})(?:[.,]0+)?")


def rows(feed: Path, table: str) -> Iterator[Row]:
    text = _text(feed, f"{table}.txt")
    if not text.strip():
        if table in _REQUIRED_TABLES:
            raise InputError(f"{feed} is not a GTFS feed: {table}.txt is missing or empty.")
        return iter(())
    required, optional = (tuple(names.split()) for names in _TABLES[table])
    layout = Layout({name: name for name in required + optional}, required)
    found = delimited_rows(text, layout, f"{feed}, {table}.txt")
    return (row for row in found if any(row.cells.values()))


def _text(feed: Path, name: str) -> str:
    if feed.is_dir():
        return next((read_text(p) for p in feed.iterdir() if p.name.lower() == name), "")
    with open_zip(feed) as archive:
        members = [m for m in archive.namelist() if PurePosixPath(m.lower()).name == name]
        if len(members) > 1:
            raise InputError(f"{feed} holds several feeds: {members[0]} and {members[1]}.")
        return decode(archive.read(members[0]), f"{feed}, {name}") if members else ""


def seconds(row: Row, column: str) -> int:
    match = _TIME.fullmatch(row.get(column))
    if not match or int(match[1]) >= MAX_HOURS:
        raise row.error(f"{column} is '{row.get(column)}'. Write HH:MM:SS, below {MAX_HOURS} hours")
    return int(match[1]) * 3600 + int(match[2]) * 60 + int(match[3] or 0)


def day(row: Row, column: str) -> int:
    with suppress(ValueError):
        return date.fromisoformat(row.get(column)).toordinal()
    raise row.error(f"{column} is '{row.get(column)}'. Write YYYYMMDD")


def integer(row: Row, column: str, allowed: range = range(10**9)) -> int:
    match = _INTEGER.fullmatch(row.get(column))
    if not match or int(match[1]) not in allowed:
        span = f"from {allowed[0]} to {allowed[-1]:,}"
        raise row.error(f"{column} is '{row.get(column)}'. Write a whole number {span}")
    return int(match[1])


def reference(row: Row, column: str, known: Mapping[str, int], table: str) -> int:
    if row.get(column) not in known:
        raise row.error(f"{column} '{row.get(column)}' is not in {table}.txt")
    return known[row.get(column)]

"""The booking ledger. Every change is made in the caller's transaction."""

import datetime as dt
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from itertools import accumulate
from typing import Any, Literal

import sqlalchemy as sa

from balcao.actions.database import insert_new, lock
from balcao.actions.tables import bookings
from balcao.actions.webhook import announce
from balcao.errors import InputError

Status = Literal["requested", "confirmed", "cancelled"]

SITTING = dt.timedelta(hours=2)
REFERENCE_LENGTH = 6
_LETTERS = "BCDFGJKMNPQRSTVWXZ"  # none that spells a word, or reads as 0, 1 or an hour
_DIGITS = "23456789"


class NoRoomError(InputError):
    """The booking would take the venue past its capacity."""


class NoSuchBookingError(InputError):
    """No booking that is still in force has that reference."""


@dataclass(frozen=True, slots=True)
class BookingRequest:
    domain: str
    name: str
    date: dt.date
    time: str | None = None
    """As HH:MM."""
    people: int | None = None
    nights: int | None = None
    details: Mapping[str, str] = field(default_factory=dict)

    @property
    def period(self) -> tuple[dt.datetime, dt.datetime]:
        """When it holds its places: a room by the night, a table for a sitting, a seat once."""
        if self.nights or not self.time:
            start = dt.datetime.combine(self.date, dt.time())
            return start, start + dt.timedelta(days=self.nights or 1)
        start = dt.datetime.combine(self.date, dt.time.fromisoformat(self.time))
        return start, start + (SITTING if self.domain == "restaurant" else dt.timedelta(minutes=1))


@dataclass(frozen=True, slots=True, kw_only=True)
class Booking(BookingRequest):
    reference: str
    channel: str
    sender: str
    status: Status

    @property
    def request(self) -> BookingRequest:
        return BookingRequest(**_requested(self))

    def as_json(self) -> dict[str, Any]:
        return {
            "reference": self.reference,
            "channel": self.channel,
            "sender": self.sender,
            "domain": self.domain,
            "name": self.name,
            "date": self.date.isoformat(),
            "time": self.time,
            "people": self.people,
            "nights": self.nights,
            "status": self.status,
            "details": dict(self.details),
        }


_NAMES = [column.name for column in fields(Booking)]
_ALL = sa.select(*(bookings.c[name] for name in _NAMES)).order_by(bookings.c.id)
_OF_PERSON = _ALL.where(
    bookings.c.sender == sa.bindparam("sender"), bookings.c.channel == sa.bindparam("channel")
)
_OVERLAPPING = sa.select(bookings.c.starts, bookings.c.ends, bookings.c.people).where(
    bookings.c.domain == sa.bindparam("domain"),
    bookings.c.name == sa.bindparam("name"),
    bookings.c.ends > sa.bindparam("start"),
    bookings.c.starts < sa.bindparam("end"),
    bookings.c.status != "cancelled",
    bookings.c.reference != sa.bindparam("ignoring"),
)


class Ledger:
    """One person's bookings, within a write transaction. A capacity of None has no limit."""

    def __init__(
        self,
        connection: sa.Connection,
        channel: str,
        sender: str,
        now: dt.datetime,
        *,
        empty: bool = False,
    ) -> None:
        """`empty` spares a query, for a caller that knows that the person has no booking."""
        self._connection = connection
        self._person = {"channel": channel, "sender": sender}
        self._now = now
        self._bookings: tuple[Booking, ...] | None = () if empty else None
        lock_person(connection, channel, sender)

    def bookings(self) -> tuple[Booking, ...]:
        """All of them, cancelled ones included, oldest first."""
        if self._bookings is None:
            self._bookings = person_bookings(self._connection, **self._person)
        return self._bookings

    def has_room(
        self, request: BookingRequest, capacity: int | None, ignoring: str | None = None
    ) -> bool:
        """Whether the party fits throughout its period, were the booking `ignoring` not there."""
        if capacity is None:
            return True
        start, end = request.period
        venue = {"domain": request.domain, "name": request.name}
        others = self._connection.execute(
            _OVERLAPPING, venue | {"start": start, "end": end, "ignoring": ignoring or ""}
        )
        changes = sorted(
            change
            for starts, ends, people in others
            for change in ((starts, people or 1), (ends, -(people or 1)))
        )
        peak = max(accumulate(people for _, people in changes), default=0)
        return peak + (request.people or 1) <= capacity

    def book(self, request: BookingRequest, capacity: int | None = None) -> Booking:
        self._hold(request, capacity)
        while True:
            values: dict[str, Any] = _requested(request) | self._person
            booking = Booking(**values, reference=_new_reference(), status="requested")
            if insert_new(self._connection, bookings, _row(booking) | {"created": self._now}):
                return self._announce("requested", booking)

    def change(
        self, reference: str, request: BookingRequest, capacity: int | None = None
    ) -> Booking:
        """Replace what was booked. The operator has to confirm it anew."""
        booking = self._in_force(reference)
        self._hold(request, capacity, reference)
        return self._update("changed", replace(booking, **_requested(request), status="requested"))

    def cancel(self, reference: str) -> Booking:
        return self._update("cancelled", replace(self._in_force(reference), status="cancelled"))

    def decide(self, reference: str, confirm: bool) -> Booking:
        """Record the operator's decision. A declined booking is cancelled."""
        booking = self._in_force(reference)
        if not confirm:
            return self._update("declined", replace(booking, status="cancelled"))
        if booking.status == "confirmed":
            raise InputError(f"Booking {reference} is already confirmed.")
        return self._update("confirmed", replace(booking, status="confirmed"))

    def _in_force(self, reference: str) -> Booking:
        booking = next((b for b in self.bookings() if b.reference == reference), None)
        if booking is None:
            raise NoSuchBookingError(f"No booking has the reference {reference}.")
        if booking.status == "cancelled":
            raise NoSuchBookingError(f"Booking {reference} is already cancelled.")
        return booking

    def _hold(
        self, request: BookingRequest, capacity: int | None, ignoring: str | None = None
    ) -> None:
        if capacity is not None:
            lock(self._connection, "venue", request.domain, request.name)
        if not self.has_room(request, capacity, ignoring):
            raise NoRoomError(f"{request.name} has no room for that booking.")

    def _update(self, event: str, booking: Booking) -> Booking:
        update = bookings.update().where(bookings.c.reference == booking.reference)
        self._connection.execute(update.values(_row(booking)))
        return self._announce(event, booking)

    def _announce(self, event: str, booking: Booking) -> Booking:
        self._bookings = None
        announce(self._connection, event, booking.as_json(), self._now)
        return booking


def lock_person(connection: sa.Connection, channel: str, sender: str) -> None:
    """Order the transactions that touch one person's data."""
    lock(connection, "person", channel, sender)


def person_bookings(connection: sa.Connection, channel: str, sender: str) -> tuple[Booking, ...]:
    return tuple(_read(connection.execute(_OF_PERSON, {"channel": channel, "sender": sender})))


def find_bookings(connection: sa.Connection, **equal: str | None) -> list[Booking]:
    """Everyone's bookings, oldest first, whose columns have the values that are given."""
    given = {name: value for name, value in equal.items() if value is not None}
    return list(_read(connection.execute(_ALL.filter_by(**given))))


def _read(rows: sa.Result[Any]) -> Iterator[Booking]:
    return (Booking(**dict(zip(_NAMES, row, strict=True))) for row in rows.all())


def _requested(request: BookingRequest) -> dict[str, Any]:
    return {column.name: getattr(request, column.name) for column in fields(BookingRequest)}


def _row(booking: Booking) -> dict[str, Any]:
    starts, ends = booking.period
    row = {name: getattr(booking, name) for name in _NAMES}
    return row | {"details": dict(booking.details), "starts": starts, "ends": ends}


def _new_reference() -> str:
    """Letters at both ends, so that nothing reads it as a number, a date or a time."""
    middle = (secrets.choice(_LETTERS + _DIGITS) for _ in range(REFERENCE_LENGTH - 4))
    first, second, last = (secrets.choice(_LETTERS) for _ in range(3))
    return f"{first}{second}{secrets.choice(_DIGITS)}{''.join(middle)}{last}"

"""The invariants: what people said and heard, against what the database holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from balcao.actions.ledger import Booking, person_bookings
from balcao.bot.store.turns import Line, read_transcript
from benchmarks.backlog import drains
from benchmarks.faults.deployment import Deployment
from benchmarks.faults.people import Person
from benchmarks.faults.script import REFERENCE, booked_for
from tests.support.bot_api import TOKEN

COUNTED = ("turns", "bookings", "replies sent twice")


@dataclass
class Result:
    figures: dict[str, Any] = field(default_factory=lambda: dict.fromkeys(COUNTED, 0))
    breaches: list[str] = field(default_factory=list)

    def require(self, holds: object, breach: str) -> None:
        if not holds:
            self.breaches.append(breach)


def audit(deployment: Deployment, people: Iterable[Person]) -> Result:
    result = Result()
    result.require(drains(deployment.store), "the inbox or the outbox never emptied")
    with deployment.store.read() as connection:
        for person in people:
            key = person.channel, str(person.id)
            transcript = read_transcript(connection, *key, limit=2 * len(person.said) + 10)
            audit_person(result, person, transcript, person_bookings(connection, *key))
    result.breaches += [f"Bot API: {broken}" for broken in deployment.api.violations]
    deployment.api.violations.clear()
    for server in deployment.servers:
        log = "".join(server.log)
        server.log.clear()
        result.require(server.process.poll() is None, f"{server.command} has died:\n{log[-2000:]}")
        result.require('  File "' not in log, f"{server.command} logged a bug:\n{log[-2000:]}")
        result.require(TOKEN not in log, f"{server.command} logged the token")
    return result


def audit_person(
    result: Result, person: Person, transcript: Sequence[Line], bookings: Sequence[Booking]
) -> None:
    who = f"{person.channel} {person.id}"
    result.figures["turns"] += len(transcript)
    result.figures["bookings"] += len(bookings)
    in_order = [line.text for line in transcript] == person.said
    result.require(in_order, f"{who}: a turn was lost, repeated or out of order")
    booked = [(booking.date, booking.time, booking.people) for booking in bookings]
    agreed = [(*booked_for(number), 4) for number in range(person.rounds)]
    result.require(booked == agreed, f"{who}: a booking was lost, repeated or not as agreed")
    quoted = {reference for text in person.heard for reference in REFERENCE.findall(text)}
    held = {booking.reference for booking in bookings}
    result.require(quoted == held, f"{who}: the references told and those stored differ")
    stored = [message.text for line in transcript for message in line.messages]
    repeats = _count_repeats(person.heard, stored)
    allowed = repeats == 0 or (repeats and person.channel == "telegram")
    result.require(allowed, f"{who}: a reply was lost, out of order or never stored")
    result.figures["replies sent twice"] += repeats or 0


def _count_repeats(heard: Sequence[str], stored: list[str]) -> int | None:
    """How often a message was heard again, or None unless all were heard in order, and no other."""
    position = 0
    for text in heard:
        if stored[position : position + 1] == [text]:
            position += 1
        elif text not in stored[:position]:
            return None
    return len(heard) - len(stored) if position == len(stored) else None

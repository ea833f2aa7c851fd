"""The invariants: what people said and heard, against what the database holds."""

import time
from dataclasses import dataclass, field

from sqlalchemy import func, select

from balcao.actions.ledger import person_bookings
from balcao.bot.store.tables.telegram import inbox, outbox
from balcao.bot.store.turns import read_transcript
from benchmarks.faults.script import REFERENCE, booked_for
from tests.support.bot_api import TOKEN

DRAIN_SECONDS = 120
COUNTED = ("turns", "bookings", "replies sent twice")


@dataclass
class Result:
    figures: dict = field(default_factory=lambda: dict.fromkeys(COUNTED, 0))
    breaches: list = field(default_factory=list)

    def require(self, holds, breach):
        if not holds:
            self.breaches.append(breach)


def audit(deployment, people):
    result = Result()
    result.require(_drains(deployment.store), "the inbox or the outbox never emptied")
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


def audit_person(result, person, transcript, bookings):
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


def _count_repeats(heard, stored):
    """How often a message was heard again, or None unless all were heard in order, and no other."""
    position = 0
    for text in heard:
        if stored[position : position + 1] == [text]:
            position += 1
        elif text not in stored[:position]:
            return None
    return len(heard) - len(stored) if position == len(stored) else None


def _drains(store):
    """Wait until the bot has read and answered everything."""
    deadline = time.monotonic() + DRAIN_SECONDS
    unread, unsent = (select(func.count()).select_from(table) for table in (inbox, outbox))
    while time.monotonic() < deadline:
        with store.read() as connection:
            if not connection.scalar(unread) and not connection.scalar(unsent):
                return True
        time.sleep(0.1)
    return False

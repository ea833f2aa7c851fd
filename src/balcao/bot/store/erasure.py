"""Erases a person's data on request, and everyone's transcripts when they expire."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from balcao.actions.database import Database
from balcao.actions.ledger import Ledger
from balcao.actions.tables import webhook_outbox
from balcao.actions.webhook import announce
from balcao.bot.store.scrubbing import schedule_rewrite
from balcao.bot.store.tables import PERSONAL_TABLES, conversations, events, turns

EXPIRY_BATCH = 2000
WEBHOOK_PATIENCE = timedelta(days=7)


def erase(connection: sa.Connection, channel: str, sender: str, now: datetime) -> None:
    """Delete a person's rows. The webhook is told which references are gone, and no more."""
    booked = Ledger(connection, channel, sender, now).bookings()
    for table in PERSONAL_TABLES:
        connection.execute(table.delete().filter_by(channel=channel, sender=sender))
    schedule_rewrite(connection)
    for booking in booked:
        announce(connection, "erased", {"reference": booking.reference}, now)


def expire_batch(database: Database, now: datetime, retention: timedelta) -> int:
    """Delete some of what has expired, in transactions too short to hold turns up."""
    deleted = 0
    for table, age in (
        (turns, retention),
        (events, retention),
        (conversations, retention),
        (webhook_outbox, WEBHOOK_PATIENCE),
    ):
        expired = table.c.at < now - age
        with database.read() as connection:
            if not connection.scalar(sa.select(sa.exists().where(expired))):
                continue
        batch = sa.select(*table.primary_key).where(expired).limit(EXPIRY_BATCH)
        delete = table.delete().where(expired, sa.tuple_(*table.primary_key).in_(batch))
        with database.write() as connection:
            deleted += connection.execute(delete).rowcount
    return deleted

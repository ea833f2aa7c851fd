"""Rows for tests of the store, written without the models."""

import subprocess
from datetime import date

import sqlalchemy as sa

from balcao.actions.ledger import BookingRequest, Ledger
from balcao.bot.messages import Incoming, Message
from balcao.bot.reply import Reply
from balcao.bot.store import turns
from balcao.bot.store.notices import add_notice
from balcao.bot.store.tables import metadata

DAY = date(2026, 10, 16)


def table_for(people=2, time="20:00", name="Tasca", **details):
    return BookingRequest("restaurant", name, DAY, time, people, details=details)


def ledger(store, connection, sender="ana", channel="rest"):
    return Ledger(connection, channel, sender, store.settings.local_time())


def book(store, request=None, capacity=None, sender="ana", channel="rest"):
    with store.write() as connection:
        return ledger(store, connection, sender, channel).book(request or table_for(), capacity)


def write_turn(connection, sender, text, now, channel="rest"):
    """A turn that leaves its text in the state, the transcript and an event."""
    incoming = Incoming(channel, sender, text)
    seen = turns.read_snapshot(connection, incoming)
    assert turns.advance(connection, incoming, seen, {"text": text}, now)
    turns.add_turn(connection, incoming, Reply("faq", (Message(text),), None, {}, ()), now)
    turns.add_event(connection, incoming, now, "miss", text)


def populate(store, sender, text, channel="rest"):
    now = store.settings.local_time()
    with store.write() as connection:
        write_turn(connection, sender, text, now, channel)
        add_notice(connection, channel, sender, text, now)
    return book(store, table_for(contact=text), sender=sender, channel=channel)


def dump(store):
    """Every row, by table."""
    with store.read() as connection:
        return {
            name: connection.execute(sa.select(table).order_by(*table.primary_key)).all()
            for name, table in metadata.tables.items()
        }


def file_bytes(path):
    """An SQLite database with its log, read by another process so that ours keeps its locks."""
    return subprocess.check_output(["cat", *path.parent.glob(f"{path.name}*")])

"""Messages that are acknowledged to Telegram and wait for their turn."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, insert, select

from balcao.actions.database import insert_new
from balcao.bot.channels.telegram.address import CHANNEL, Address
from balcao.bot.channels.telegram.updates import Received
from balcao.bot.messages import Incoming
from balcao.bot.store.tables.telegram import inbox, seen

# Telegram repeats an update for 24 hours at most.
REMEMBER_SECONDS = 48 * 3600

_ADD = insert(inbox)
_FIRST = select(inbox).where(inbox.c.chat_id == bindparam("chat")).order_by(inbox.c.id).limit(1)
_REMOVE = delete(inbox).where(inbox.c.id == bindparam("row"))


@dataclass(frozen=True, slots=True)
class Waiting:
    id: int
    address: Address
    incoming: Incoming


class AlreadyHandledError(Exception):
    """Another replica committed this message's turn first."""


def add(connection: Connection, updates: Iterable[Received]) -> None:
    """Store, in order, the updates that have not been seen before."""
    for update in updates:
        if insert_new(connection, seen, {"digest": update.digest, "at": time.time()}):
            address = update.address
            row = {
                "chat_id": address.chat_id,
                "user_id": address.user_id,
                "thread_id": address.thread_id,
                "message_id": address.message_id,
                "kind": update.kind,
                "text": update.text,
            }
            connection.execute(_ADD, row)


def first(connection: Connection, chat_id: int) -> Waiting | None:
    row = connection.execute(_FIRST, {"chat": chat_id}).first()
    if row is None:
        return None
    address = Address(row.chat_id, row.user_id, row.thread_id, row.message_id)
    return Waiting(row.id, address, Incoming(CHANNEL, address.sender, row.text, row.kind))


def remove(connection: Connection, waiting: Waiting) -> None:
    """Call this in the turn's transaction: of two replicas, only one can then commit it."""
    if not connection.execute(_REMOVE, {"row": waiting.id}).rowcount:
        raise AlreadyHandledError


def expire_digests(connection: Connection) -> None:
    connection.execute(delete(seen).where(seen.c.at < time.time() - REMEMBER_SECONDS))

"""Replies that are committed and wait to be sent.

A process holds the replies that it wrote and keeps renewing the hold. If it dies, the hold lapses
and any other process may take them.
"""

import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, insert, or_, select, update

from balcao.bot.channels.telegram.address import CHANNEL, Address
from balcao.bot.channels.telegram.replies import Body, render
from balcao.bot.messages import Message
from balcao.bot.store.tables.telegram import outbox

HOLD_SECONDS = 5.0

_ADD = insert(outbox)
_FIRST = select(outbox).where(outbox.c.chat_id == bindparam("chat")).order_by(outbox.c.id).limit(1)
_REMOVE = delete(outbox).where(outbox.c.id == bindparam("row"))


@dataclass(frozen=True, slots=True)
class Unsent:
    id: int
    chat_id: int
    body: Body
    holder: str | None
    held_until: float


class Outbox:
    """The outbox as one process sees it."""

    def __init__(self) -> None:
        self._name = secrets.token_hex(16)

    def add(self, connection: Connection, address: Address, messages: Iterable[Message]) -> None:
        row = {"channel": CHANNEL, "sender": address.sender, "chat_id": address.chat_id}
        for body in render(messages, address):
            connection.execute(_ADD, row | self._hold() | {"body": body})

    def first(self, connection: Connection, chat_id: int) -> Unsent | None:
        row = connection.execute(_FIRST, {"chat": chat_id}).first()
        return Unsent(row.id, row.chat_id, row.body, row.holder, row.held_until) if row else None

    def is_safely_held(self, reply: Unsent) -> bool:
        """Whether this process holds the reply for long enough to renew the hold in time."""
        return reply.holder == self._name and reply.held_until > time.time() + HOLD_SECONDS / 2

    def is_held_by_another(self, reply: Unsent) -> bool:
        return reply.holder not in (None, self._name) and reply.held_until > time.time()

    def take(self, connection: Connection, reply: Unsent) -> bool:
        free = or_(outbox.c.holder == self._name, outbox.c.held_until <= time.time())
        statement = update(outbox).where(outbox.c.id == reply.id, free).values(self._hold())
        return bool(connection.execute(statement).rowcount)

    def renew_holds(self, connection: Connection) -> None:
        connection.execute(update(outbox).where(outbox.c.holder == self._name).values(self._hold()))

    def release_holds(self, connection: Connection) -> None:
        held = outbox.c.holder == self._name
        connection.execute(update(outbox).where(held).values(holder=None, held_until=0))

    def postpone(self, connection: Connection, reply: Unsent, until: float) -> None:
        """Keep every process, and this one after a restart, from sending before `until`."""
        this = outbox.c.id == reply.id
        connection.execute(update(outbox).where(this).values(holder=None, held_until=until))

    def redirect(self, connection: Connection, chat_id: int, new_chat_id: int) -> None:
        in_chat = outbox.c.chat_id == chat_id
        connection.execute(update(outbox).where(in_chat).values(chat_id=new_chat_id))

    def remove(self, connection: Connection, reply: Unsent) -> None:
        connection.execute(_REMOVE, {"row": reply.id})

    def clear(self, connection: Connection, chat_id: int) -> None:
        connection.execute(delete(outbox).where(outbox.c.chat_id == chat_id))

    def _hold(self) -> dict[str, str | float]:
        return {"holder": self._name, "held_until": time.time() + HOLD_SECONDS}

"""What a turn reads and writes. The statements are built once, and each uses an index."""

import random
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from balcao.actions import tables
from balcao.actions.database import insert_new
from balcao.actions.ledger import person_bookings
from balcao.bot.messages import Incoming, Message
from balcao.bot.reply import Reply, message_from_json, message_to_json
from balcao.bot.store.tables import conversations, events, notices, turns


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A conversation as it was before the turn. One that is new has no version and no state."""

    version: int | None
    state: dict[str, Any] | None
    has_notices: bool
    has_bookings: bool


@dataclass(frozen=True, slots=True)
class Line:
    """One turn of a transcript."""

    at: datetime
    text: str
    messages: tuple[Message, ...]


def _of_person(table: sa.Table) -> sa.ColumnElement[bool]:
    return (table.c.sender == sa.bindparam("who")) & (table.c.channel == sa.bindparam("via"))


_SNAPSHOT = sa.select(
    sa.select(conversations.c.version).where(_of_person(conversations)).scalar_subquery(),
    sa.select(conversations.c.state).where(_of_person(conversations)).scalar_subquery(),
    sa.exists().where(_of_person(notices)),
    sa.exists().where(_of_person(tables.bookings)),
)
_ADVANCE = conversations.update().where(
    _of_person(conversations), conversations.c.version == sa.bindparam("seen")
)
_REPEAT = sa.select(turns.c.route, turns.c.reply).where(
    _of_person(turns), turns.c.message_id == sa.bindparam("message_id")
)
_ADD_TURN = turns.insert().inline()
_ADD_EVENT = events.insert().inline()
_TRANSCRIPT = sa.select(turns.c.at, turns.c.text, turns.c.reply).where(_of_person(turns))


def read_snapshot(connection: sa.Connection, incoming: Incoming) -> Snapshot:
    return Snapshot(*connection.execute(_SNAPSHOT, _key(incoming)).one())


def stored_reply(connection: sa.Connection, incoming: Incoming) -> Reply | None:
    """The reply that a message with this id already got."""
    if incoming.message_id is None:
        return None
    row = connection.execute(_REPEAT, _key(incoming) | {"message_id": incoming.message_id}).first()
    if row is None:
        return None
    route, reply = row
    bookings = person_bookings(connection, incoming.channel, incoming.sender)
    return Reply(route, _messages(reply), reply["faq"], reply["state"], bookings, repeated=True)


def advance(
    connection: sa.Connection,
    incoming: Incoming,
    seen: Snapshot,
    state: dict[str, Any],
    now: datetime,
) -> bool:
    """Store the new state, unless another turn has changed the conversation since it was seen."""
    row = {"version": random.getrandbits(63), "at": now, "state": state}
    if seen.version is None:
        return insert_new(connection, conversations, row | _person(incoming))
    return connection.execute(_ADVANCE, row | _key(incoming) | {"seen": seen.version}).rowcount == 1


def add_turn(connection: sa.Connection, incoming: Incoming, reply: Reply, now: datetime) -> None:
    stored: dict[str, Any] = {"messages": [message_to_json(m) for m in reply.messages]}
    if incoming.message_id is not None:
        stored |= {"faq": reply.faq, "state": reply.state}
    row = {
        "at": now,
        "message_id": incoming.message_id,
        "text": incoming.text,
        "route": reply.route,
        "decision": reply.faq["decision"] if reply.faq else None,
        "reply": stored,
    }
    connection.execute(_ADD_TURN, row | _person(incoming))


def add_event(
    connection: sa.Connection,
    incoming: Incoming,
    now: datetime,
    kind: str,
    text: str,
    entry_id: str | None = None,
) -> None:
    row = {"at": now, "kind": kind, "text": text, "entry_id": entry_id}
    connection.execute(_ADD_EVENT, row | _person(incoming))


def read_transcript(connection: sa.Connection, channel: str, sender: str, limit: int) -> list[Line]:
    """A person's last turns, oldest first."""
    last = _TRANSCRIPT.order_by(turns.c.id.desc()).limit(limit)
    rows = connection.execute(last, {"via": channel, "who": sender}).all()
    return [Line(at, text, _messages(reply)) for at, text, reply in reversed(rows)]


def _messages(reply: Any) -> tuple[Message, ...]:
    return tuple(map(message_from_json, reply["messages"]))


def _key(incoming: Incoming) -> dict[str, Any]:
    return {"via": incoming.channel, "who": incoming.sender}


def _person(incoming: Incoming) -> dict[str, Any]:
    return {"channel": incoming.channel, "sender": incoming.sender}

"""Messages that wait for a person: for their next turn, or for a channel that can push them."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from balcao.actions.ledger import Booking
from balcao.bot.messages import Message
from balcao.bot.reply import message_to_json
from balcao.bot.store.tables import notices, turns

_BOOKED = {
    "restaurant": "de mesa",
    "hotel": "de alojamento",
    "train": "de viagem",
    "taxi": "de táxi",
}
_OWNER = {"pt-PT": "A sua", "pt-BR": "Sua"}
_DECISIONS = {
    "confirmed": "{owner} reserva {kind} {reference} ({what}) foi confirmada.",
    "cancelled": "{owner} reserva {kind} {reference} ({what}) foi recusada e está cancelada. "
    "Lamentamos. Se quiser, ajudo a procurar uma alternativa.",
}


@dataclass(frozen=True, slots=True)
class Notice:
    sender: str
    text: str


def add_notice(
    connection: sa.Connection, channel: str, sender: str, text: str, now: datetime
) -> None:
    row = {"channel": channel, "sender": sender, "text": text, "at": now}
    connection.execute(notices.insert(), row)


def take_notices(
    connection: sa.Connection, channel: str, sender: str | None = None, *, record: bool = True
) -> list[Notice]:
    """Remove a person's notices, or a whole channel's, and return them oldest first.

    With `record`, each becomes a line of the transcript that has no user text.
    """
    take = notices.delete().where(_waiting(channel, sender))
    rows = sorted(connection.execute(take.returning(notices)))
    for row in rows if record else ():
        line = {"channel": channel, "sender": row.sender, "at": row.at, "text": ""}
        reply = {"messages": [message_to_json(Message(row.text))]}
        connection.execute(turns.insert(), line | {"route": "notice", "reply": reply})
    return [Notice(row.sender, row.text) for row in rows]


def has_notices(connection: sa.Connection, channel: str, sender: str | None = None) -> bool:
    """Whether `take_notices` would find any. It needs no write transaction."""
    return bool(connection.scalar(sa.select(sa.exists().where(_waiting(channel, sender)))))


def _waiting(channel: str, sender: str | None) -> sa.ColumnElement[bool]:
    in_channel = notices.c.channel == channel
    return in_channel if sender is None else in_channel & (notices.c.sender == sender)


def decision_text(booking: Booking, locale: str) -> str:
    """What a person is told of the operator's decision."""
    hour = f" às {booking.time}" if booking.time else ""
    return _DECISIONS[booking.status].format(
        owner=_OWNER[locale],
        kind=_BOOKED[booking.domain],
        reference=booking.reference,
        what=f"{booking.name}, {booking.date:%d/%m/%Y}{hour}",
    )

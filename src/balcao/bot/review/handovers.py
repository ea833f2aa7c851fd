"""The conversations in which someone asked for a person."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from balcao.actions.ledger import lock_person
from balcao.bot.messages import MAX_MESSAGE_CHARACTERS
from balcao.bot.review.refusal import RefusedError
from balcao.bot.store import Store
from balcao.bot.store.notices import add_notice
from balcao.bot.store.tables import events
from balcao.language.text import clean

_OPEN = (events.c.handled == sa.false()) & (events.c.kind == "handover")


@dataclass(frozen=True, slots=True)
class Flagged:
    id: int
    """Of the person's latest request, so that closing it leaves a later one open."""
    channel: str
    sender: str
    since: datetime


def flagged(connection: sa.Connection) -> list[Flagged]:
    """One for each person, the longest wait first."""
    person = events.c.channel, events.c.sender
    query = sa.select(sa.func.max(events.c.id), *person, sa.func.min(events.c.at)).where(_OPEN)
    rows = connection.execute(query.group_by(*person).order_by(sa.func.min(events.c.id)))
    return [Flagged(*row) for row in rows]


def close(store: Store, number: int, reply: str) -> None:
    """Take a conversation off the list, and send the operator's reply if there is one."""
    if len(reply := clean(reply)) > MAX_MESSAGE_CHARACTERS:
        raise RefusedError(
            f"A reply has at most {MAX_MESSAGE_CHARACTERS} characters.",
            f"Escreva uma resposta com até {MAX_MESSAGE_CHARACTERS} caracteres.",
        )
    with store.write() as connection:
        found = next((one for one in flagged(connection) if one.id == number), None)
        if found is None or not _mark_handled(connection, found):
            raise RefusedError(
                "That conversation has been closed, or has a newer request.",
                "Essa conversa já foi fechada, ou tem um pedido mais recente.",
            )
        if reply:
            text = f"Resposta da equipa: {reply}"
            add_notice(connection, found.channel, found.sender, text, store.settings.local_time())


def _mark_handled(connection: sa.Connection, found: Flagged) -> bool:
    lock_person(connection, found.channel, found.sender)
    requests = events.update().filter_by(channel=found.channel, sender=found.sender)
    closing = requests.where(_OPEN, events.c.id <= found.id).values(handled=True)
    return connection.execute(closing).rowcount > 0

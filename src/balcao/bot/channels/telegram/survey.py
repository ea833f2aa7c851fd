"""A look at the work that is waiting, in every chat and for every replica."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from balcao.bot.channels.telegram.address import CHANNEL
from balcao.bot.store.notices import has_notices
from balcao.bot.store.tables.telegram import inbox, outbox

_UNREAD, _UNSENT = (
    select(table.c.chat_id, func.min(table.c.id), func.count()).group_by(table.c.chat_id)
    for table in (inbox, outbox)
)


class Head(NamedTuple):
    """A chat's next job."""

    chat_id: int
    is_reply: bool
    row_id: int


@dataclass(frozen=True, slots=True)
class Survey:
    heads: frozenset[Head]
    waiting: int
    has_notices: bool

    @property
    def has_unsent(self) -> bool:
        return any(head.is_reply for head in self.heads)


def take_survey(connection: Connection) -> Survey:
    unread = connection.execute(_UNREAD).all()
    heads = {chat: Head(chat, False, row) for chat, row, _ in unread}
    heads |= {chat: Head(chat, True, row) for chat, row, _ in connection.execute(_UNSENT)}
    waiting = sum(count for _, _, count in unread)
    return Survey(frozenset(heads.values()), waiting, has_notices(connection, CHANNEL))

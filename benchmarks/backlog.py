"""Watches the Telegram channel's inbox and outbox from outside its process."""

import time

from sqlalchemy import func, select

from balcao.actions.database import Database
from balcao.bot.store.tables.telegram import inbox, outbox

DRAIN_SECONDS = 120
_UNREAD, _UNSENT = (select(func.count()).select_from(table) for table in (inbox, outbox))


def drains(database: Database, pause_seconds: float = 0.1) -> bool:
    """Wait until the bot has read and answered everything, and tell whether it did."""
    deadline = time.monotonic() + DRAIN_SECONDS
    while time.monotonic() < deadline:
        with database.read() as connection:
            if not connection.scalar(_UNREAD) and not connection.scalar(_UNSENT):
                return True
        time.sleep(pause_seconds)
    return False

"""Every table. A module that defines one must be imported here."""

import balcao.actions.tables
import balcao.bot.channels.telegram.tables
import balcao.bot.review.approvals
import balcao.bot.store.tables  # noqa: F401
from balcao.actions.database import metadata

__all__ = ["PERSONAL_TABLES", "metadata"]

# What `forget` erases a person from.
PERSONAL_TABLES = [t for t in metadata.sorted_tables if "channel" in t.c and "sender" in t.c]

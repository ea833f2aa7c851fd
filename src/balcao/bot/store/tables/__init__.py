"""Every table. Importing this package completes `metadata`."""

import pkgutil
from importlib import import_module

from balcao.actions.database import metadata
from balcao.bot.store.tables.dialogue import conversations, events, notices, turns

__all__ = ["PERSONAL_TABLES", "conversations", "events", "metadata", "notices", "turns"]

import_module("balcao.actions.tables")
for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

# What `forget` erases a person from.
PERSONAL_TABLES = [t for t in metadata.sorted_tables if "channel" in t.c and "sender" in t.c]

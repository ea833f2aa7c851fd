"""What the Telegram channel keeps in the database. Times are seconds since the epoch.

Ids give the order within a chat, so SQLite is told never to reuse one.
"""

from sqlalchemy import JSON, BigInteger, Column, Double, Index, String, Table, Text

from balcao.actions.database import Id, metadata

# Messages that Telegram has handed over and the bot has not read yet. There is no `channel`
# column, so /esquecer spares what the person wrote after it.
inbox = Table(
    "telegram_inbox",
    metadata,
    Column("id", Id, primary_key=True),
    Column("chat_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("thread_id", BigInteger),
    Column("message_id", BigInteger),
    Column("kind", String(8), nullable=False),
    Column("text", Text, nullable=False),
    Index("ix_telegram_inbox_chat", "chat_id", "id"),
    sqlite_autoincrement=True,
)

# A digest of each update's ids, kept for as long as Telegram may repeat the update.
seen = Table(
    "telegram_seen",
    metadata,
    Column("digest", String(32), primary_key=True),
    Column("at", Double, nullable=False),
    Index("ix_telegram_seen_at", "at"),
)

# Replies that are committed and not sent yet. Only `holder` may send one before `held_until`.
outbox = Table(
    "telegram_outbox",
    metadata,
    Column("id", Id, primary_key=True),
    Column("channel", String(32), nullable=False),
    Column("sender", String(256), nullable=False),
    Column("chat_id", BigInteger, nullable=False),
    Column("body", JSON, nullable=False),
    Column("holder", String(32)),
    Column("held_until", Double, nullable=False),
    Index("ix_telegram_outbox_chat", "chat_id", "id"),
    sqlite_autoincrement=True,
)

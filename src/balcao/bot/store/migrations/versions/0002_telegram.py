"""Telegram's inbox and outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    row_id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "telegram_inbox",
        sa.Column("id", row_id, primary_key=True),
        sa.Column("chat_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("thread_id", sa.BigInteger),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("kind", sa.String(8), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Index("ix_telegram_inbox_chat", "chat_id", "id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "telegram_seen",
        sa.Column("digest", sa.String(32), primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Index("ix_telegram_seen_at", "at"),
    )
    op.create_table(
        "telegram_outbox",
        sa.Column("id", row_id, primary_key=True),
        sa.Column("channel", sa.String(32), nullable=False),
        sa.Column("sender", sa.String(256), nullable=False),
        sa.Column("chat_id", sa.BigInteger, nullable=False),
        sa.Column("body", sa.JSON, nullable=False),
        sa.Column("holder", sa.String(32)),
        sa.Column("held_until", sa.Double, nullable=False),
        sa.Index("ix_telegram_outbox_chat", "chat_id", "id"),
        sqlite_autoincrement=True,
    )

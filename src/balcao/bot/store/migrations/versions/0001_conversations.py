"""Conversations, transcripts, events, notices, bookings and the webhook's outbox."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "conversations",
        *_required(sa.Text(), "sender", "channel"),
        *_required(sa.BigInteger(), "version"),
        *_required(sa.DateTime(), "at"),
        *_required(sa.JSON(), "state"),
        sa.PrimaryKeyConstraint("sender", "channel", name="pk_conversations"),
    )
    _create(
        "turns",
        *_required(sa.Text(), "channel", "sender", "text", "route"),
        *_required(sa.DateTime(), "at"),
        *_required(sa.JSON(), "reply"),
        sa.Column("message_id", sa.Text),
        sa.Column("decision", sa.Text),
        indexes=["at", "sender channel message_id"],
    )
    _create(
        "events",
        *_required(sa.Text(), "channel", "sender", "kind", "text"),
        *_required(sa.DateTime(), "at"),
        *_required(sa.Boolean(), "handled"),
        sa.Column("entry_id", sa.Text),
        indexes=["at", "sender channel", "handled kind"],
    )
    _create(
        "notices",
        *_required(sa.Text(), "channel", "sender", "text"),
        *_required(sa.DateTime(), "at"),
        indexes=["channel sender"],
    )
    _create(
        "bookings",
        *_required(sa.Text(), "reference", "channel", "sender", "domain", "name", "status"),
        *_required(sa.Date(), "date"),
        *_required(sa.JSON(), "details"),
        *_required(sa.DateTime(), "created", "starts", "ends"),
        sa.Column("time", sa.Text),
        sa.Column("people", sa.Integer),
        sa.Column("nights", sa.Integer),
        sa.UniqueConstraint("reference", name="uq_bookings_reference"),
        indexes=["status", "sender channel", "domain name ends"],
    )
    _create(
        "webhook_outbox",
        *_required(sa.Text(), "key", "reference", "body"),
        *_required(sa.DateTime(), "at"),
        *_required(sa.Integer(), "attempts"),
        *_required(sa.Double(), "due"),
        sa.Column("channel", sa.Text),
        sa.Column("sender", sa.Text),
        indexes=["reference", "sender", "at"],
    )


def _required(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _create(table: str, *items: sa.schema.SchemaItem, indexes: list[str]) -> None:
    number = sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"))
    op.create_table(table, number, *items, sa.PrimaryKeyConstraint("id", name=f"pk_{table}"))
    for columns in map(str.split, indexes):
        op.create_index(f"ix_{table}_{'_'.join(columns)}", table, columns)

"""The tables of conversations and of what happens in them."""

from typing import Any

import sqlalchemy as sa

from balcao.actions.database import Id, Moment, metadata


def _numbered_and_personal() -> list[sa.Column[Any]]:
    person = (sa.Column(name, sa.Text, nullable=False) for name in ("channel", "sender"))
    return [sa.Column("id", Id, primary_key=True), *person]


conversations = sa.Table(
    "conversations",
    metadata,
    sa.Column("sender", sa.Text, primary_key=True),
    sa.Column("channel", sa.Text, primary_key=True),
    # Random and new at each turn: a counter would repeat itself after a forget.
    sa.Column("version", sa.BigInteger, nullable=False),
    sa.Column("at", Moment, nullable=False),
    sa.Column("state", sa.JSON, nullable=False),
)

turns = sa.Table(
    "turns",
    metadata,
    *_numbered_and_personal(),
    sa.Column("at", Moment, nullable=False, index=True),
    sa.Column("message_id", sa.Text),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("route", sa.Text, nullable=False),
    sa.Column("decision", sa.Text),
    sa.Column("reply", sa.JSON, nullable=False),
    sa.Index(None, "sender", "channel", "message_id"),
)

events = sa.Table(
    "events",
    metadata,
    *_numbered_and_personal(),
    sa.Column("at", Moment, nullable=False, index=True),
    sa.Column("kind", sa.Text, nullable=False),  # miss, chosen, up, down or handover
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("entry_id", sa.Text),
    sa.Column("handled", sa.Boolean, nullable=False, default=False),
    sa.Index(None, "sender", "channel"),
    sa.Index(None, "handled", "kind"),
)

notices = sa.Table(
    "notices",
    metadata,
    *_numbered_and_personal(),
    sa.Column("at", Moment, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Index(None, "channel", "sender"),
)

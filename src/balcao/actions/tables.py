"""The tables of the booking ledger and of the webhook's outbox."""

import sqlalchemy as sa

from balcao.actions.database import Id, Moment, metadata

bookings = sa.Table(
    "bookings",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("reference", sa.Text, nullable=False, unique=True),
    sa.Column("channel", sa.Text, nullable=False),
    sa.Column("sender", sa.Text, nullable=False),
    sa.Column("domain", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("date", sa.Date, nullable=False),
    sa.Column("time", sa.Text),
    sa.Column("people", sa.Integer),
    sa.Column("nights", sa.Integer),
    sa.Column("details", sa.JSON, nullable=False),
    sa.Column("status", sa.Text, nullable=False, index=True),
    sa.Column("created", Moment, nullable=False),
    # The local times between which the booking holds its places.
    sa.Column("starts", sa.DateTime, nullable=False),
    sa.Column("ends", sa.DateTime, nullable=False),
    sa.Index(None, "sender", "channel"),
    sa.Index(None, "domain", "name", "ends"),
)

webhook_outbox = sa.Table(
    "webhook_outbox",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("key", sa.Text, nullable=False),
    sa.Column("reference", sa.Text, nullable=False, index=True),
    sa.Column("channel", sa.Text),
    sa.Column("sender", sa.Text, index=True),
    sa.Column("at", Moment, nullable=False, index=True),
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("due", sa.Double, nullable=False),  # Unix time
)

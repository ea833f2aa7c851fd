"""The table of the operator's decisions on misses."""

import sqlalchemy as sa

from balcao.actions.database import metadata

approvals = sa.Table(
    "approvals",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("action", sa.String(8), nullable=False),
    sa.Column("wordings", sa.JSON, nullable=False),
    sa.Column("entry_id", sa.Text, nullable=False),
    sa.Column("question", sa.Text, nullable=False),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("link", sa.Text, nullable=False),
    sa.Column("undone", sa.Boolean, nullable=False),
)

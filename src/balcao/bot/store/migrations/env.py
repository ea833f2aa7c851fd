"""Alembic's entry point. Revisions run in the transaction that `migrate` holds."""

from alembic import context

from balcao.bot.store.migrations import version_table

context.configure(context.config.attributes["connection"], version_table=version_table.name)
context.run_migrations()

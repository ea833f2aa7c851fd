"""Brings a database to this release's schema. Alembic is imported only to upgrade an old one."""

from pathlib import Path

import sqlalchemy as sa

from balcao.actions.database import Database, lock
from balcao.bot.store.tables import metadata
from balcao.errors import StoreError

FOLDER = Path(__file__).parent
REVISIONS = sorted(path.name[:4] for path in FOLDER.glob("versions/[0-9]*.py"))

version_table = sa.Table(
    "balcao_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
)


def migrate(database: Database) -> None:
    """Create or upgrade the schema in one transaction, which other processes wait for."""
    with database.read() as connection:
        if stored_revision(connection, database.name) == REVISIONS[-1]:
            return
    with database.write() as connection:
        lock(connection, "schema")
        revision = stored_revision(connection, database.name)
        if revision is None:
            version_table.create(connection)
            metadata.create_all(connection, checkfirst=False)
            connection.execute(version_table.insert().values(version_num=REVISIONS[-1]))
        elif revision != REVISIONS[-1]:
            upgrade(connection)


def stored_revision(connection: sa.Connection, name: str) -> str | None:
    """The schema's revision, or None if there is no schema. An unknown one is refused."""
    if version_table.name not in sa.inspect(connection).get_table_names():
        return None
    revision = connection.scalar(version_table.select())
    if revision not in REVISIONS:
        raise StoreError(
            f"The database {name} was written by a newer release of Balcão (schema {revision}; "
            f"this one reads up to {REVISIONS[-1]}). Upgrade Balcão to open it."
        )
    return str(revision)


def upgrade(connection: sa.Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, revision)

"""Backup and restore. A backup is an SQLite file, whichever database it came from."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from balcao.actions.database import (
    DamagedError,
    Database,
    create_private,
    database_url,
    sqlite_file,
)
from balcao.bot.store import Store
from balcao.bot.store.migrations import migrate, stored_revision
from balcao.bot.store.scrubbing import scrub
from balcao.bot.store.tables import metadata
from balcao.errors import InputError, StoreError
from balcao.settings import Settings

COPY_BATCH = 5000


def back_up(settings: Settings, path: Path) -> str:
    """Write the database as it is at one moment, while turns go on. Returns its name."""
    if path.exists():
        raise InputError(f"{path} already exists. Give the backup a new name.")
    source = sqlite_file(database_url(settings))
    if source and not source.exists():
        raise StoreError(f"There is no database at {source}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with Store.open(settings) as store, TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        create_private(draft)
        with store.read() as live:
            if store.file:
                live.exec_driver_sql("VACUUM INTO ?", (str(draft),))
            else:
                with _sqlite(draft) as copy:
                    migrate(copy)
                    with copy.write() as target:
                        _copy(live.execution_options(isolation_level="REPEATABLE READ"), target)
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.rename(path)
    return store.name


def restore(settings: Settings, path: Path, replace: bool = False) -> Path | None:
    """Put a backup's rows in place of the database's, in one transaction.

    An SQLite file too damaged for that is moved aside, and its new name is returned.
    """
    with _opened(path) as backup:
        try:
            _restore(settings, backup, replace)
            return None
        except DamagedError:
            aside = _move_aside(settings)
        _restore(settings, backup, replace)
        return aside


def _restore(settings: Settings, backup: Database, replace: bool) -> None:
    with Store.open(settings) as store:
        store.check()
        with backup.read() as source, store.write() as target:
            if not store.file:
                names = ", ".join(metadata.tables)
                target.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
            deleted = sum(target.execute(t.delete()).rowcount for t in metadata.sorted_tables)
            if deleted and not replace:
                raise InputError(
                    f"The database {store.name} holds data. Add --replace to discard it."
                )
            _copy(source, target)
            if not store.file:
                _advance_sequences(target)
        scrub(store)


@contextmanager
def _opened(path: Path) -> Iterator[Database]:
    """A checked copy of the backup at this release's schema. The backup itself is not touched."""
    if not path.is_file():
        raise InputError(f"There is no backup at {path}.")
    if Path(f"{path}-wal").exists():
        raise InputError(f"{path} is a database in use. Make a copy with 'balcao backup'.")
    with (
        TemporaryDirectory() as folder,
        _sqlite(Path(shutil.copyfile(path, Path(folder, "backup.db")))) as backup,
    ):
        try:
            backup.check()
            with backup.read() as connection:
                revision = stored_revision(connection, str(path))
        except DamagedError:
            revision = None
        if revision is None:
            raise InputError(f"{path} is damaged, or is not a backup of Balcão.")
        migrate(backup)
        yield backup


def _sqlite(path: Path) -> Database:
    return Database(sa.URL.create("sqlite", database=str(path)))


def _copy(source: sa.Connection, target: sa.Connection) -> None:
    for table in metadata.sorted_tables:
        rows = source.execute(table.select().execution_options(yield_per=COPY_BATCH))
        for batch in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in batch])


def _advance_sequences(connection: sa.Connection) -> None:
    """PostgreSQL would otherwise hand out the ids of the restored rows again."""
    for table in metadata.sorted_tables:
        if (column := table.autoincrement_column) is not None:
            sequence = sa.func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))


def _move_aside(settings: Settings) -> Path:
    file = sqlite_file(database_url(settings))
    aside = Path(f"{file}.damaged-{time.strftime('%Y%m%d-%H%M%S')}")
    for suffix in ("", "-wal", "-shm"):
        if Path(f"{file}{suffix}").exists():
            Path(f"{file}{suffix}").rename(f"{aside}{suffix}")
    return aside

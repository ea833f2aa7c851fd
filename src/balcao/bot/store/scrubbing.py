"""Removes the traces that deleted rows leave in SQLite's files.

`secure_delete` zeroes a deleted row, but not its copies in the write-ahead log, nor those left in
pages that it was once moved out of. Only rewriting the file removes the latter, and turns wait
while that runs; so a large file is rewritten once for a day's erasures.
"""

import time

import sqlalchemy as sa

from balcao.actions.database import LOCK_TIMEOUT_SECONDS, Database

SMALL_FILE_BYTES = 16 << 20
REWRITE_DELAY_MINUTES = 24 * 60
READER_WAIT_MILLISECONDS = 1000


def schedule_rewrite(connection: sa.Connection) -> None:
    """Note in the erasing transaction when a rewrite is due, so that no crash can lose it."""
    if connection.dialect.name == "sqlite" and not _due(connection):
        connection.exec_driver_sql(f"PRAGMA user_version = {_minute() + REWRITE_DELAY_MINUTES}")


def is_pending(database: Database) -> bool:
    if not database.file:
        return False
    with database.read() as connection:
        return bool(_due(connection))


def scrub(database: Database, *, at_any_size: bool = False) -> bool:
    """Rewrite the file if it is small or due, and empty the log. False if a reader prevents it."""
    if not database.file:
        return True
    with database.sole_writer(), database.read() as connection:
        size = _pragma(connection, "page_count") * _pragma(connection, "page_size")
        rewrite = at_any_size or size <= SMALL_FILE_BYTES or 0 < _due(connection) <= _minute()
        if rewrite:
            connection.exec_driver_sql("VACUUM")
        _pragma(connection, f"busy_timeout = {READER_WAIT_MILLISECONDS}")
        try:
            emptied = not _pragma(connection, "wal_checkpoint(TRUNCATE)")
        finally:
            _pragma(connection, f"busy_timeout = {LOCK_TIMEOUT_SECONDS * 1000}")
        if rewrite and emptied:
            connection.exec_driver_sql("PRAGMA user_version = 0")
        return emptied


def _due(connection: sa.Connection) -> int:
    return _pragma(connection, "user_version")


def _pragma(connection: sa.Connection, pragma: str) -> int:
    return int(connection.exec_driver_sql(f"PRAGMA {pragma}").one()[0])


def _minute() -> int:
    return int(time.time()) // 60

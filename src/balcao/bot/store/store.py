"""A migrated database, and what an operator does with it."""

import stat
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Self

import sqlalchemy as sa

from balcao.actions.database import LOCK_TIMEOUT_SECONDS, Database, database_url
from balcao.actions.ledger import Booking, Ledger, NoSuchBookingError, find_bookings
from balcao.bot.intake import check_id
from balcao.bot.store import erasure, scrubbing
from balcao.bot.store.migrations import migrate, version_table
from balcao.bot.store.notices import add_notice, decision_text
from balcao.bot.store.tables import PERSONAL_TABLES
from balcao.bot.store.turns import Line, read_transcript
from balcao.errors import StoreError
from balcao.settings import Settings


class Store(Database):
    def __init__(self, settings: Settings) -> None:
        super().__init__(database_url(settings))
        self.settings = settings

    @classmethod
    def open(cls, settings: Settings) -> Self:
        """Connect, and create or upgrade the schema if that is due."""
        store = cls(settings)
        try:
            migrate(store)
            if store.file:
                _make_private(store.file)
                store._use_write_ahead_log()
        except BaseException:
            store.close()
            raise
        return store

    def bookings(self, status: str | None = None) -> list[Booking]:
        """Everyone's bookings, oldest first."""
        with self.read() as connection:
            return find_bookings(connection, status=status)

    def decide(self, reference: str, confirm: bool) -> Booking:
        """Confirm or decline a booking, and leave its holder a notice."""
        reference = reference.strip().upper()
        now = self.settings.local_time()
        with self.write() as connection:
            found = reference.isalnum() and find_bookings(connection, reference=reference)
            if not found:
                raise NoSuchBookingError(f"There is no booking {reference!r} in {self.name}.")
            person = found[0].channel, found[0].sender
            booking = Ledger(connection, *person, now).decide(reference, confirm)
            add_notice(connection, *person, decision_text(booking, self.settings.locale), now)
        return booking

    def transcript(self, channel: str, sender: str, limit: int = 50) -> list[Line]:
        with self.read() as connection:
            return read_transcript(connection, channel, sender, limit)

    def channels_of(self, sender: str) -> list[str]:
        """The channels that hold anything about this sender."""
        check_id("sender", sender)
        each = (sa.select(t.c.channel).where(t.c.sender == sender) for t in PERSONAL_TABLES)
        with self.read() as connection:
            return sorted(connection.scalars(sa.union(*each)))

    def forget(self, sender: str, channel: str | None = None) -> list[str]:
        """Erase a person from one channel or from all, and return those that knew them."""
        known = [name for name in self.channels_of(sender) if channel in (None, name)]
        with self.write() as connection:
            for name in known:
                erasure.erase(connection, name, sender, self.settings.local_time())
        if scrubbing.is_pending(self) and not scrubbing.scrub(self, at_any_size=True):
            raise StoreError(
                f"The rows are erased, but a program that is reading {self.name} keeps copies of "
                "them in its log. Run this again when it has finished."
            )
        return known

    def expire(self) -> bool:
        """Delete a batch of what has expired, and tell whether there may be more."""
        retention = timedelta(days=self.settings.retention_days)
        deleted = erasure.expire_batch(self, self.settings.local_time(), retention)
        if deleted or scrubbing.is_pending(self):
            scrubbing.scrub(self)
        return deleted > 0

    def ping(self) -> None:
        """Raise `StoreError` unless the database answers."""
        with self.read() as connection:
            connection.execute(version_table.select()).all()

    def _use_write_ahead_log(self) -> None:
        """SQLite does not wait for a lock while it changes the journal mode, so this does."""
        deadline = time.monotonic() + LOCK_TIMEOUT_SECONDS
        while True:
            try:
                with self.read() as connection:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
                return
            except StoreError as error:
                if "is locked" not in str(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)


def _make_private(file: Path) -> None:
    """Take away the access that others have to a database file that someone else's tool made."""
    for path in (file, Path(f"{file}-wal"), Path(f"{file}-shm")):
        with suppress(FileNotFoundError, PermissionError):
            mode = stat.S_IMODE(path.stat().st_mode)
            if mode & 0o077:
                path.chmod(mode & 0o700)

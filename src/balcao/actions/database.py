"""Connections and transactions, which behave alike on SQLite and PostgreSQL."""

import json
import os
import re
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from hashlib import blake2b
from importlib import import_module
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa
from sqlalchemy import URL, Connection, Engine

from balcao.errors import InputError, StoreError, needs_extra
from balcao.settings import Settings

LOCK_TIMEOUT_SECONDS = 30
CONNECT_TIMEOUT_SECONDS = 5
ABANDONED_SECONDS = 60  # after which a silent peer is given up, and its locks are freed
MAX_CONNECTIONS = 16

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


class Moment(sa.TypeDecorator[datetime]):
    """An aware time, stored in UTC."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class DamagedError(StoreError):
    """The SQLite file is corrupt, or is no database at all."""


class Database:
    """A thread-safe pool of connections. Its failures are `StoreError`s that quote no data."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self.file = sqlite_file(url)
        self.engine = _sqlite_engine(self.file) if self.file else _postgres_engine(url)
        self._writer = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()

    @property
    def name(self) -> str:
        """Where the database is, without credentials."""
        return str(self.file or self.url.set(drivername="postgresql", query={}))

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection that waits for no writer."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            raise self.failure(_cause(error)) from None

    @contextmanager
    def write(self, *, flush: bool = True) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends. It cannot be nested.

        Without `flush`, SQLite hands it to the operating system and does not wait for the disk.
        It then outlives the process at once, and a power cut from the next flush.
        """
        with self.sole_writer(), self.read() as connection, connection.begin():
            if self.file:
                if connection.info.get("flush", True) != flush:
                    level = "FULL" if flush else "NORMAL"
                    connection.exec_driver_sql(f"PRAGMA synchronous = {level}")
                    connection.info["flush"] = flush
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def flush(self) -> None:
        """Put on disk whatever was written without `flush`."""
        if self.file:
            with self.read() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close()

    @contextmanager
    def sole_writer(self) -> Iterator[None]:
        """Queue this process's SQLite writers, which would otherwise sleep and poll in turn."""
        if not self.file:
            yield
            return
        if not self._writer.acquire(timeout=LOCK_TIMEOUT_SECONDS):
            raise self.failure("database is locked")
        try:
            yield
        finally:
            self._writer.release()

    def check(self) -> None:
        """Read all of an SQLite file, and raise `DamagedError` if any of it is corrupt."""
        if self.file:
            with self.read() as connection:
                if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                    raise self.failure("database disk image is malformed")

    def failure(self, cause: str) -> StoreError:
        remedy = next((text for sign, text in _REMEDIES.items() if sign in cause.lower()), "")
        kind = DamagedError if self.file and remedy == _DAMAGED else StoreError
        return kind(f"Cannot use the database {self.name}: {cause}. {remedy}".strip())


_DAMAGED = "Put back a copy with 'balcao restore', or set BALCAO_DB to another file."
_UNWRITABLE = "Make it and its folder writable, or set BALCAO_DB to another file."
_REMEDIES = {
    "not a database": _DAMAGED,
    "malformed": _DAMAGED,
    "readonly": _UNWRITABLE,
    "unable to open": _UNWRITABLE,
    "disk is full": "Free some space and try again.",
    "no space": "Free some space and try again.",
    "i/o error": "Check that the disk is working and has space.",
    "is locked": "Another program is holding it; try again.",
}


def _cause(error: sa.exc.SQLAlchemyError) -> str:
    """The start of the message: PostgreSQL quotes the row after it, and SQLite a damaged cell."""
    if isinstance(error, sa.exc.DBAPIError):
        return re.split(r"\n| with text '", str(error.orig))[0].rstrip(".")
    return "every connection is busy"


def database_url(settings: Settings) -> URL:
    if settings.db is None:
        return URL.create("sqlite", database=str(settings.home / "balcao.db"))
    try:
        url = sa.make_url(settings.db.get_secret_value())
    except sa.exc.ArgumentError, ValueError:
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise InputError(
        "Bad setting: db must be like sqlite:///path/to/file.db or postgresql://user@host/name."
    )


def sqlite_file(url: URL) -> Path | None:
    return Path(str(url.database)).expanduser() if url.get_backend_name() == "sqlite" else None


def lock(connection: Connection, *key: str) -> None:
    """Exclude whoever locks the same key until this write transaction ends, on any machine."""
    if connection.dialect.name == "sqlite":
        return  # a write transaction already holds the whole file
    digest = blake2b("\0".join(key).encode(), digest_size=8).digest()
    connection.execute(_ADVISORY_LOCK, {"key": int.from_bytes(digest, signed=True)})


_ADVISORY_LOCK = sa.select(sa.func.pg_advisory_xact_lock(sa.bindparam("key", type_=sa.BigInteger)))


def insert_new(connection: Connection, table: sa.Table, row: Mapping[str, Any]) -> bool:
    """Insert a row unless one has its key, and tell whether it was inserted."""
    return connection.execute(_insertion(connection.dialect.name, table), row).first() is not None


@cache
def _insertion(dialect: str, table: sa.Table) -> sa.Executable:
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    return insert.on_conflict_do_nothing().returning(sa.literal_column("1"))


def create_private(path: Path) -> None:
    """Make an empty file that only its owner can read, unless the file exists."""
    # Never open an existing one: closing it would drop the locks that SQLite holds on it.
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))


def _sqlite_engine(path: Path) -> Engine:
    try:
        create_private(path)
    except OSError as error:
        raise StoreError(
            f"Cannot create the database {path}: {error.strerror}. {_UNWRITABLE}"
        ) from None

    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=LOCK_TIMEOUT_SECONDS, check_same_thread=False)
        try:
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA secure_delete = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    return _engine(URL.create("sqlite", database=str(path)), creator=connect)


def _postgres_engine(url: URL) -> Engine:
    defaults = {
        "connect_timeout": str(CONNECT_TIMEOUT_SECONDS),
        "options": f"-c lock_timeout={LOCK_TIMEOUT_SECONDS}s "
        f"-c idle_in_transaction_session_timeout={ABANDONED_SECONDS}s",
        "tcp_user_timeout": str(ABANDONED_SECONDS * 1000),
    }
    with needs_extra("postgres"):
        return _engine(
            url.set(query={**defaults, **url.query}),
            pool_pre_ping=True,
            isolation_level="READ COMMITTED",
        )


def _from_json(stored: str | bytes) -> Any:
    try:
        return json.loads(stored)
    except ValueError:
        raise DamagedError(f"A row of the database is corrupt. {_DAMAGED}") from None


def _engine(url: URL, **options: Any) -> Engine:
    return sa.create_engine(
        url,
        hide_parameters=True,
        json_deserializer=_from_json,
        pool_size=MAX_CONNECTIONS,
        max_overflow=0,
        pool_timeout=LOCK_TIMEOUT_SECONDS,
        pool_use_lifo=True,
        **options,
    )

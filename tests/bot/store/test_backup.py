import sqlite3
import stat
from contextlib import closing

import pytest

from balcao.bot.store import Store
from balcao.bot.store.backup import back_up, restore
from balcao.bot.store.migrations import REVISIONS, upgrade
from balcao.errors import InputError, StoreError
from balcao.settings import Settings
from tests.support.records import dump, populate


@pytest.fixture
def saved(tmp_path):
    """A backup of an SQLite database, and its rows."""
    with Store.open(Settings(home=tmp_path / "origin")) as origin:
        populate(origin, "ana", "olá 😀")
        back_up(origin.settings, tmp_path / "copy.db")
        return tmp_path / "copy.db", dump(origin)


def test_a_backup_of_a_running_store_brings_back_its_rows(store, tmp_path):
    populate(store, "ana", "olá 😀")
    before, copy = dump(store), tmp_path / "backups" / "monday.db"
    back_up(store.settings, copy)
    assert list(copy.parent.iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    populate(store, "rui", "depois")
    with pytest.raises(InputError, match="--replace"):
        restore(store.settings, copy)
    assert len(store.bookings()) == 2
    restore(store.settings, copy, replace=True)
    assert dump(store) == before


def test_a_backup_moves_to_either_database_which_then_takes_new_rows(stored_settings, saved):
    copy, rows = saved
    restore(stored_settings, copy)
    with Store.open(stored_settings) as store:
        assert dump(store) == rows
        populate(store, "rui", "depois")
        assert [booking.sender for booking in store.bookings()] == ["ana", "rui"]


def test_a_backup_of_an_older_schema_is_upgraded_and_left_unchanged(tmp_path):
    with Store(Settings(home=tmp_path / "old")) as old:
        with old.write() as connection:
            upgrade(connection, REVISIONS[0])
        booking = populate(old, "ana", "olá")
    before = old.file.read_bytes()
    restore(Settings(home=tmp_path), old.file)
    with Store.open(Settings(home=tmp_path)) as store:
        assert store.bookings() == [booking]
    assert old.file.read_bytes() == before


def test_a_damaged_database_is_kept_aside(tmp_path, saved):
    copy, rows = saved
    (tmp_path / "balcao.db").write_bytes(b"estragado" * 100)
    assert restore(Settings(home=tmp_path), copy).read_bytes() == b"estragado" * 100
    with Store.open(Settings(home=tmp_path)) as store:
        assert dump(store) == rows


@pytest.mark.parametrize(
    "spoil",
    [lambda _: b"", lambda _: b"texto" * 99, lambda data: data[: len(data) // 2]],
    ids=["empty", "text", "truncated"],
)
def test_a_damaged_backup_changes_nothing(tmp_path, saved, spoil):
    copy, rows = saved
    copy.write_bytes(spoil(copy.read_bytes()))
    with Store.open(Settings(home=tmp_path / "origin")) as store:
        with pytest.raises(InputError, match="damaged, or is not a backup"):
            restore(store.settings, copy, replace=True)
        assert dump(store) == rows


def test_a_backup_from_a_newer_release_is_refused(tmp_path, saved):
    with closing(sqlite3.connect(saved[0])) as connection, connection:
        connection.execute("UPDATE balcao_version SET version_num = '9999'")
    with pytest.raises(StoreError, match=r"copy\.db was written by a newer release"):
        restore(Settings(home=tmp_path), saved[0])


def test_a_backup_overwrites_nothing_and_invents_no_database(tmp_path, saved):
    with pytest.raises(InputError, match="already exists"):
        back_up(Settings(home=tmp_path / "origin"), saved[0])
    with pytest.raises(StoreError, match="no database at"):
        back_up(Settings(home=tmp_path / "mistyped"), tmp_path / "new.db")

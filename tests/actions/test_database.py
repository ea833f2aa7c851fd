import stat
import traceback

import pytest

from balcao.bot.store import Store
from balcao.bot.store.tables import notices
from balcao.errors import InputError, StoreError
from balcao.settings import Settings
from tests.support.records import book


@pytest.mark.parametrize("url", ["balcao.db", "sqlite://", "mysql://ana:segredo@127.0.0.1/x"])
def test_an_unusable_url_is_refused_without_being_quoted(url):
    with pytest.raises(InputError, match="db must be like") as raised:
        Store.open(Settings(db=url))
    assert "segredo" not in str(raised.value)


def test_a_failed_statement_does_not_quote_its_row(store):
    row = {"channel": "rest", "sender": "ana", "text": "segredo"}
    with pytest.raises(StoreError, match=r"(?i)not.null") as raised, store.write() as connection:
        connection.execute(notices.insert(), row)
    assert "segredo" not in "".join(traceback.format_exception(raised.value))


def test_a_failed_connection_does_not_quote_the_password(postgres):
    url = f"postgres://balcao:segredo@127.0.0.1:{postgres.port}/missing?password=segredo"
    with pytest.raises(StoreError, match="does not exist") as raised:
        Store.open(Settings(db=url))
    assert "segredo" not in str(raised.value)


@pytest.mark.parametrize("made_by_another_tool", [False, True])
def test_sqlite_files_are_private_and_in_wal_mode(tmp_path, made_by_another_tool):
    if made_by_another_tool:
        (tmp_path / "balcao.db").touch(0o644)
    with Store.open(Settings(home=tmp_path)) as store:
        book(store)
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}
    assert modes == {"balcao.db": 0o600, "balcao.db-wal": 0o600, "balcao.db-shm": 0o600}


def test_a_file_that_is_no_database_is_named_and_left_alone(tmp_path):
    (tmp_path / "balcao.db").write_text("notas " * 100)
    with pytest.raises(StoreError, match=r"balcao\.db: file is not a database.*balcao restore"):
        Store.open(Settings(home=tmp_path))
    assert (tmp_path / "balcao.db").read_text() == "notas " * 100


@pytest.mark.parametrize("place", ["file/balcao.db", "."])
def test_a_place_that_cannot_hold_a_database_is_named(tmp_path, place):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="set BALCAO_DB to another file"):
        Store.open(Settings(db=f"sqlite:///{tmp_path / place}"))


@pytest.mark.parametrize("damage", [b'{"segredo', b"segredo\xff"])
def test_a_corrupt_cell_is_reported_without_its_text(tmp_path, damage):
    with Store.open(Settings(home=tmp_path)) as store:
        book(store)
        with store.write() as connection:
            connection.exec_driver_sql("UPDATE bookings SET details = CAST(? AS TEXT)", (damage,))
        with pytest.raises(StoreError) as raised:
            store.bookings()
    assert "segredo" not in str(raised.value)

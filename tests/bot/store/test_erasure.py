import random
from datetime import timedelta

import pytest

from balcao.bot.store import Store, erasure, scrubbing
from balcao.bot.store.tables import turns
from balcao.errors import StoreError
from balcao.settings import Settings
from tests.support.records import dump, file_bytes, populate, write_turn


@pytest.fixture
def sqlite(tmp_path):
    with Store.open(Settings(home=tmp_path)) as store:
        yield store


def crowd(store):
    """Interleaved turns of uneven size, which SQLite moves between pages as rows are deleted."""
    chance = random.Random(1)
    people = [f"pessoa-{chance.getrandbits(40):010x}" for _ in range(60)]
    with store.write() as connection:
        for person in chance.choices(people, k=700):
            text = f"sou {person}" + "." * chance.randrange(600)
            write_turn(connection, person, text, store.settings.local_time())
    return people


def erase_as_a_turn_does(store, sender):
    with store.write() as connection:
        erasure.erase(connection, "rest", sender, store.settings.local_time())
    scrubbing.scrub(store)


def test_forget_erases_one_person_from_every_table(store):
    populate(store, "ana", "segredo")
    populate(store, "ana", "homónima", channel="web")
    populate(store, "rui", "vizinho")
    assert store.channels_of("ana") == ["rest", "web"]
    assert store.forget("ana", "rest") == ["rest"]
    rows = dump(store)
    assert "segredo" not in str(rows)
    for name in ("conversations", "turns", "events", "notices", "bookings"):
        assert {(row.channel, row.sender) for row in rows[name]} == {
            ("web", "ana"),
            ("rest", "rui"),
        }
    assert store.forget("ana", "rest") == []


def test_no_trace_stays_in_the_sqlite_files(sqlite):
    people = crowd(sqlite)
    for person in people[:30]:
        erase_as_a_turn_does(sqlite, person)
        assert person.encode() not in file_bytes(sqlite.file)
    assert people[30].encode() in file_bytes(sqlite.file)


def test_a_large_file_is_rewritten_within_a_day_even_after_a_restart(sqlite, monkeypatch):
    monkeypatch.setattr(scrubbing, "SMALL_FILE_BYTES", 0)
    people = crowd(sqlite)[:30]
    for person in people:
        erase_as_a_turn_does(sqlite, person)
    sqlite.expire()
    assert scrubbing.is_pending(sqlite)
    tomorrow = scrubbing._minute() + scrubbing.REWRITE_DELAY_MINUTES
    monkeypatch.setattr(scrubbing, "_minute", lambda: tomorrow)
    with Store.open(sqlite.settings) as restarted:
        restarted.expire()
    assert not scrubbing.is_pending(sqlite)
    stored = file_bytes(sqlite.file)
    assert [person for person in people if person.encode() in stored] == []


def test_forget_says_when_a_reader_keeps_the_log(sqlite, monkeypatch):
    monkeypatch.setattr(scrubbing, "READER_WAIT_MILLISECONDS", 1)
    populate(sqlite, "ana", "segredo")
    with sqlite.read() as reader:
        reader.exec_driver_sql("BEGIN")
        reader.execute(turns.select()).all()
        with pytest.raises(StoreError, match="Run this again"):
            sqlite.forget("ana")
    sqlite.forget("ana")
    assert b"segredo" not in file_bytes(sqlite.file)


def test_expiry_takes_old_transcripts_and_leaves_bookings(store, monkeypatch):
    monkeypatch.setattr(erasure, "EXPIRY_BATCH", 2)
    now = store.settings.local_time()
    booking = populate(store, "rui", "recente")
    with store.write() as connection:
        for _ in range(5):
            write_turn(connection, "ana", "antigo", now - timedelta(days=90, hours=1))
        write_turn(connection, "eva", "quase", now - timedelta(days=89))
    while store.expire():
        pass
    rows = dump(store)
    for name in ("conversations", "turns", "events"):
        assert {row.sender for row in rows[name]} == {"rui", "eva"}
    assert store.bookings() == [booking]
    assert not store.file or b"antigo" not in file_bytes(store.file)

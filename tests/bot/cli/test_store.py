"""The operator's commands: bookings, forget, backup and restore."""

import csv
import io

import pytest

from balcao.bot.store import Store
from balcao.settings import Settings
from tests.support.person import objects, run
from tests.support.receiver import Receiver
from tests.support.records import book, populate, table_for


@pytest.fixture
def store(environment):
    with Store.open(Settings(db=environment["BALCAO_DB"])) as store:
        yield store


def test_bookings_are_listed_in_three_forms_with_user_text_as_text(store, environment):
    booking = book(store, table_for(name="Café", contact="x;=1+1\x1b[2J"), sender="=CMD()")
    assert objects(run(environment, "bookings", "--jsonl")) == [booking.as_json()]
    exported = run(environment, "bookings", "--csv").stdout
    [row] = csv.DictReader(io.StringIO(exported.removeprefix("\ufeff")))
    assert (row["name"], row["sender"], row["people"]) == ("Café", "'=CMD()", "2")
    assert ";'=1+1" in row["details"]
    table = run(environment, "bookings", "--status", "requested").stdout
    assert booking.reference in table
    assert "\x1b" not in table


def test_confirm_and_decline_reach_the_ledger_and_the_webhook(store, environment):
    first, second = book(store).reference, book(store).reference
    assert (
        run(environment, "bookings", "confirm", first).stdout == f"Booking {first} is confirmed.\n"
    )
    with Receiver() as receiver:
        hook = ["--booking-webhook", receiver.url, "--booking-webhook-secret", "chave"]
        run(environment, "bookings", "decline", second, *hook)
    assert [booking.status for booking in store.bookings()] == ["confirmed", "cancelled"]
    assert [e["type"] for e in receiver.events][2:] == ["booking.confirmed", "booking.declined"]


def test_forget_does_not_guess_between_namesakes(store, environment):
    populate(store, "ana", "olá", "rest")
    populate(store, "ana", "olá", "web")
    refused = run(environment, "forget", "ana")
    assert refused.returncode == 1
    assert "--channel" in refused.stderr
    assert (
        run(environment, "forget", "ana", "--channel", "web").stdout == "Erased 'ana' from web.\n"
    )
    assert store.channels_of("ana") == ["rest"]


def test_a_backup_brings_back_what_was_lost(store, environment, tmp_path):
    booking = populate(store, "ana", "olá")
    run(environment, "backup", tmp_path / "copy.db", check=True)
    store.forget("ana")
    run(environment, "restore", tmp_path / "copy.db", "--replace", check=True)
    assert store.bookings() == [booking]


@pytest.mark.parametrize(
    "command", ["bookings", "bookings confirm KD7RWB", "forget ana", "backup copy.db"]
)
def test_a_command_run_on_the_wrong_database_names_it(store, environment, tmp_path, command):
    result = run(environment, *command.split(), cwd=tmp_path)
    assert store.name in result.stdout + result.stderr

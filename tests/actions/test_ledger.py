from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from balcao.actions import ledger as ledger_module
from balcao.actions.ledger import BookingRequest, NoRoomError, NoSuchBookingError
from balcao.bot.store import Store
from tests.support.records import DAY, book, ledger, table_for


def stay(first_night, nights, people):
    return BookingRequest("hotel", "Sol", DAY + timedelta(first_night), None, people, nights)


def fits(store, request, capacity):
    with store.write() as connection:
        return ledger(store, connection).has_room(request, capacity)


def test_a_booking_is_read_back_by_its_holder_alone(store):
    booking = book(store, table_for(contact="Ana, 912 345 678"))
    with store.write() as connection:
        assert ledger(store, connection).bookings() == (booking,)
        assert booking.request == table_for(contact="Ana, 912 345 678")
        for other in (ledger(store, connection, "rui"), ledger(store, connection, channel="web")):
            assert other.bookings() == ()
            with pytest.raises(NoSuchBookingError):
                other.cancel(booking.reference)


def test_a_table_is_held_for_a_sitting(store):
    book(store, table_for(3, "19:00"))
    book(store, table_for(3, "21:00"))
    book(store, table_for(4, "23:30"))
    assert fits(store, table_for(1, "20:00"), 4)  # the two parties are never there together
    assert not fits(store, table_for(2, "20:00"), 4)
    assert fits(store, table_for(4, "17:00"), 4)
    assert fits(store, table_for(4, "20:00", name="Outra"), 4)
    assert not fits(store, replace(table_for(1, "00:30"), date=DAY + timedelta(1)), 4)


def test_a_room_is_held_each_night_and_free_on_the_day_of_leaving(store):
    book(store, stay(0, 3, 2))
    assert not fits(store, stay(2, 5, 1), 2)
    assert not fits(store, stay(-1, 2, 1), 2)
    assert fits(store, stay(3, 1, 2), 2)
    assert fits(store, stay(-2, 2, 2), 2)


def test_a_change_counts_its_own_places_once_and_needs_confirming_again(store):
    reference = book(store, table_for(3), 4).reference
    store.decide(reference, confirm=True)
    with store.write() as connection:
        mine = ledger(store, connection)
        changed = mine.change(reference, table_for(4), 4)
        with pytest.raises(NoRoomError):
            mine.change(reference, table_for(5), 4)
    assert store.bookings() == [changed]
    assert (changed.reference, changed.people, changed.status) == (reference, 4, "requested")


def test_cancelling_frees_the_places_and_is_final(store):
    reference = book(store, table_for(4), 4).reference
    with store.write() as connection:
        mine = ledger(store, connection)
        mine.cancel(reference)
        assert mine.has_room(table_for(4), 4)
        with pytest.raises(NoSuchBookingError, match="already cancelled"):
            mine.change(reference, table_for(1))


def test_a_taken_reference_is_drawn_again(store, monkeypatch):
    draws = iter(["BB2BBB", "BB2BBB", "CC3CCC"])
    monkeypatch.setattr(ledger_module, "_new_reference", lambda: next(draws))
    assert [book(store).reference for _ in range(2)] == ["BB2BBB", "CC3CCC"]


def test_replicas_that_race_fill_a_venue_exactly(stored_settings):
    def attempt(number):
        with suppress(NoRoomError):
            book(replicas[number % 4], table_for(2, name=f"{number // 8}"), 4, f"p{number}")

    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        replicas = [stack.enter_context(Store.open(stored_settings)) for _ in range(4)]
        list(pool.map(attempt, range(40)))
        assert sorted(booking.name for booking in replicas[0].bookings()) == list("0011223344")

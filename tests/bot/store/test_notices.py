import pytest

from balcao.bot.store.notices import has_notices, take_notices
from balcao.errors import InputError
from tests.support.records import book


def test_each_decision_reaches_its_holder_once_and_stays_in_the_transcript(store):
    reference = book(store).reference
    other = book(store, sender="rui").reference
    assert store.decide(f" {reference.lower()}", confirm=True).status == "confirmed"
    assert store.decide(reference, confirm=False).status == "cancelled"
    store.decide(other, confirm=True)
    with store.write() as connection:
        assert not has_notices(connection, "web")
        confirmed, declined = take_notices(connection, "rest", "ana")
        assert not has_notices(connection, "rest", "ana")
        assert [notice.sender for notice in take_notices(connection, "rest")] == ["rui"]
    assert confirmed.text == (
        f"A sua reserva de mesa {reference} (Tasca, 16/10/2026 às 20:00) foi confirmada."
    )
    assert "foi recusada" in declined.text
    told = [line.messages[0].text for line in store.transcript("rest", "ana")]
    assert told == [confirmed.text, declined.text]


def test_a_decision_that_changes_nothing_is_refused_and_tells_nobody(store):
    confirmed, declined = book(store).reference, book(store).reference
    store.decide(confirmed, confirm=True)
    store.decide(declined, confirm=False)
    for reference, cause in [
        (confirmed, "already confirmed"),
        (declined, "already cancelled"),
        ("NADA00", "no booking"),
        ("\0", "no booking"),
    ]:
        with pytest.raises(InputError, match=cause):
            store.decide(reference, confirm=True)
    with store.write() as connection:
        assert len(take_notices(connection, "rest")) == 2

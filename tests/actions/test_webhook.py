import base64
import hashlib
import hmac
import json
import logging
import time

import pytest

from balcao.actions import webhook as module
from balcao.actions.webhook import Webhook
from balcao.errors import InputError
from balcao.settings import Settings
from tests.support.receiver import Receiver
from tests.support.records import book, dump, ledger, table_for


class Clock:
    now = time.time()

    def __call__(self):
        return self.now


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def drain(webhook, store):
    while webhook.send_next(store):
        pass


@pytest.mark.parametrize("secret", ["chave", "whsec_Y2hhdmU="])
def test_an_event_is_signed_and_sent_once(store, receiver, secret):
    booking = book(store, table_for(name="Café Açores"))
    drain(Webhook(receiver.url, secret), store)
    [(headers, body)] = receiver.requests
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    expected = base64.b64encode(hmac.new(b"chave", signed, hashlib.sha256).digest()).decode()
    assert headers["webhook-signature"] == f"v1,{expected}"
    assert json.loads(body)["data"] == booking.as_json()
    assert dump(store)["webhook_outbox"] == []


def test_retries_back_off_keep_their_key_and_hold_back_only_that_booking(store, receiver, caplog):
    caplog.set_level(logging.DEBUG)
    clock = Clock()
    webhook = Webhook(f"{receiver.url}/segredo", "chave", clock)
    store.decide(book(store).reference, confirm=True)
    book(store, sender="rui")
    receiver.statuses = [500, 200, 302]
    for seconds, requests in [(0, 1), (0, 2), (1, 2), (1, 3), (3, 3), (1, 5)]:
        clock.now += seconds
        drain(webhook, store)
        assert len(receiver.requests) == requests
    assert [(e["type"], e["data"]["sender"]) for e in receiver.events] == [
        ("booking.requested", "ana"),
        ("booking.requested", "rui"),
        ("booking.requested", "ana"),
        ("booking.requested", "ana"),
        ("booking.confirmed", "ana"),
    ]
    keys = [headers["Idempotency-Key"] for headers, _ in receiver.requests]
    assert keys[0] == keys[2] == keys[3]
    assert len(set(keys)) == 3
    assert "HTTP 500" in caplog.text
    assert "segredo" not in caplog.text


def test_an_event_outlives_a_receiver_that_is_down(store, receiver):
    with Receiver() as gone:
        pass
    clock = Clock()
    book(store)
    assert not Webhook(gone.url, "chave", clock).send_next(store)
    clock.now += module.FIRST_RETRY_SECONDS
    assert Webhook(receiver.url, "chave", clock).send_next(store)


def test_an_event_whose_sender_died_is_sent_when_the_lease_ends(store, receiver):
    clock = Clock()
    webhook = Webhook(receiver.url, "chave", clock)
    book(store)
    assert webhook._claim(store)
    assert not webhook.send_next(store)
    clock.now += module.LEASE_SECONDS
    assert webhook.send_next(store)


def test_a_booking_that_is_rolled_back_is_not_announced(store, receiver):
    with pytest.raises(KeyError), store.write() as connection:
        ledger(store, connection).book(table_for())
        raise KeyError
    assert not Webhook(receiver.url, "chave").send_next(store)


def test_an_erased_booking_is_announced_by_reference_alone(store, receiver):
    reference = book(store).reference
    store.forget("ana")
    drain(Webhook(receiver.url, "chave"), store)
    [event] = receiver.events
    assert (event["type"], event["data"]) == ("booking.erased", {"reference": reference})


@pytest.mark.parametrize(
    ("url", "secret", "cause"),
    [
        ("http://127.0.0.1/", None, "needs booking_webhook_secret"),
        ("127.0.0.1/x", "chave", "must be an http"),
        ("http://127.0.0.1:porta/", "chave", "must be an http"),
        ("http://127.0.0.1/", "whsec_?", "base64"),
    ],
)
def test_bad_settings_are_refused(url, secret, cause):
    with pytest.raises(InputError, match=cause):
        Webhook.from_settings(Settings(booking_webhook=url, booking_webhook_secret=secret))

"""Nothing is lost or done twice when Telegram, the database or the process fails."""

import itertools
import logging
import threading
import time
from contextlib import contextmanager

import pytest
from sqlalchemy import select

from balcao.bot.channels.telegram import chats, polling
from balcao.bot.channels.telegram.address import Address
from balcao.bot.channels.telegram.outbox import Outbox
from balcao.bot.channels.telegram.worker import FAILED
from balcao.bot.messages import Message
from balcao.bot.store.tables.telegram import inbox, outbox
from balcao.errors import BalcaoError, StoreError
from tests.support.bot_api import TOKEN, Refusal, too_many_requests
from tests.support.serving import wait_until
from tests.support.telegram_bot import TABLE, Person, count_rows, serving, text_of
from tests.support.telegram_updates import message

SECRET = TOKEN.partition(":")[2]
CONFLICT = Refusal(409, "Conflict: terminated by other getUpdates request")


@contextmanager
def telegram_down(api):
    """No reply gets through."""

    def refuse(method, _):
        if method == "sendMessage":
            raise Refusal(500, "Internal Server Error")

    before, api.before = api.before, refuse
    yield
    api.before = before


def test_an_update_is_not_acknowledged_until_it_is_stored(ana, api, bot, monkeypatch):
    def full_disk():
        raise StoreError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(bot.store, "write", full_disk)
        polls = api.calls["getUpdates"]
        api.push(ana.message("olá"))
        api.wait_for(lambda: api.calls["getUpdates"] >= polls + 3)
        assert (len(api.pending), api.sent[ana.chat]) == (1, [])
    ana.send()
    assert ana.said == ["olá"]


def test_a_repeat_is_dropped_even_after_a_restart(api, bot):
    ana = Person(api, bot.store, 11)
    with serving(bot):
        (update,) = api.push(ana.message("olá"))
        ana.send()
    with serving(bot):
        assert ana.send(update) == []
    assert ana.said == ["olá"]


def test_ids_may_restart(ana, api):
    ana.say("olá")
    api.end_long_poll()
    api.update_ids = itertools.count(1000)
    ana.say("obrigada")
    assert ana.said == ["olá", "obrigada"]


def test_an_update_of_an_unknown_shape_does_not_block_the_rest(ana):
    ana.send({"message": {"gift": {}}}, {"new_kind": {}}, ana.message("olá", gift={"new": 1}))
    assert ana.said == ["olá"]


def test_a_flood_limit_is_waited_out_while_other_chats_go_on(ana, api):
    api.fail("sendMessage", too_many_requests(2))
    api.push(ana.message(TABLE), ana.message("sim"))
    api.wait_for(lambda: api.calls["sendMessage"])
    api.push(message(12, "olá"))
    api.wait_for(lambda: api.sent[12])
    ana.send()
    assert api.calls["sendMessage"] == 1 + len(api.sent[ana.chat]) + len(api.sent[12])
    assert ana.bookings[0].reference in text_of(api.sent[ana.chat])


def test_server_errors_are_retried_and_never_log_the_token(ana, api, caplog):
    caplog.set_level(logging.DEBUG)
    expected = ana.say("/ajuda")
    api.fail("sendMessage", Refusal(500, "Internal Server Error"), Refusal(502), Refusal(0))
    api.fail("getUpdates", Refusal(502), too_many_requests(1))
    assert ana.say("/ajuda") == expected
    assert "<token>" in caplog.text
    assert SECRET not in caplog.text


def test_a_bad_request_is_not_retried(ana, api):
    ana.say("olá")
    api.fail("sendMessage", Refusal(400, "Bad Request: message thread not found"))
    assert ana.say("/reservas") == []
    assert ana.say("olá")


def test_a_person_who_blocked_the_bot_is_left_alone_until_they_write(ana, api):
    api.fail("sendMessage", Refusal(403, "Forbidden: bot was blocked by the user"))
    assert ana.say("Mostra o restaurante Tasca do Mondego no mapa") == []
    assert (api.calls["sendMessage"], api.calls["sendVenue"]) == (1, 0)
    assert ana.say("olá")


def test_replies_follow_a_group_that_became_a_supergroup(ana, api):
    api.fail("sendMessage", Refusal(400, "Bad Request: group migrated", migrate_to_chat_id=-1002))
    ana.send(message(11, "olá", chat=-2))
    assert api.sent[-1002]


def test_a_bug_in_one_turn_is_owned_up_to_and_logs_no_text(ana, bot, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(bot, "handle", lambda incoming, **_: int(incoming.text))
        assert text_of(ana.say("um segredo")) == FAILED.text
    assert "ValueError" in caplog.text
    assert "segredo" not in caplog.text
    assert "demasiado longa" in text_of(ana.say("a" * 5000))
    assert ana.say("olá")


def test_what_a_stop_leaves_is_masked_and_is_finished_after_the_next_start(api, bot, monkeypatch):
    monkeypatch.setattr(chats, "DRAIN_SECONDS", 0)
    ana = Person(api, bot.store, 11)
    with telegram_down(api), serving(bot):
        api.push(ana.message("olá"), ana.message("o meu cartão é 4111 1111 1111 1111"))
        api.wait_for(lambda: api.calls["sendMessage"] and not api.pending)
    with bot.store.read() as connection:
        assert list(connection.scalars(select(inbox.c.text))) == ["o meu cartão é [cartão]"]
    with serving(bot):
        ana.send()
    stored = [m.text for line in bot.store.transcript("telegram", "11") for m in line.messages]
    assert len(ana.said) == 2
    assert [part["text"] for part in api.sent[ana.chat]] == stored


def test_a_stop_finishes_the_turn_in_hand(api, bot, monkeypatch):
    handle, started = bot.handle, threading.Event()

    def slow(incoming, **options):
        started.set()
        time.sleep(0.2)
        return handle(incoming, **options)

    monkeypatch.setattr(bot, "handle", slow)
    with serving(bot):
        api.push(message(11, "olá"))
        assert started.wait(60)
    assert api.sent[11]
    assert count_rows(bot.store, outbox) == 0


def test_a_dead_process_loses_its_hold(api, bot, monkeypatch):
    monkeypatch.setattr("balcao.bot.channels.telegram.outbox.HOLD_SECONDS", 0.5)
    monkeypatch.setattr(chats, "SWEEP_SECONDS", 0.05)
    with bot.store.write() as connection:
        Outbox().add(connection, Address(11, 11), [Message("Primeira."), Message("Segunda.")])
    with serving(bot):
        Person(api, bot.store, 11).say("olá")
    assert text_of(api.sent[11]).startswith("Primeira.\nSegunda.\n")


def test_a_full_inbox_leaves_updates_with_telegram(ana, api, bot, monkeypatch, caplog):
    monkeypatch.setattr(chats, "MAX_WAITING_MESSAGES", 2)
    with telegram_down(api):
        api.push(*(ana.message("olá") for _ in range(4)))
        wait_until(lambda: "Too many messages" in caplog.text)
        api.push(ana.message("adeus"))
        assert count_rows(bot.store, inbox) <= 4
    ana.send()
    assert ana.said == ["olá"] * 4 + ["adeus"]


def test_a_bot_that_has_just_started_yields_to_another_poller(api, bot):
    api.fail("getUpdates", CONFLICT)
    with pytest.raises(BalcaoError, match="another process is polling"), serving(bot) as ended:
        ended.exception(60)


def test_a_settled_bot_outlasts_a_brief_rival_but_not_a_lasting_one(api, bot, monkeypatch):
    monkeypatch.setattr(polling, "SETTLING_SECONDS", 0)
    api.fail("getUpdates", CONFLICT)
    with pytest.raises(BalcaoError, match="another process is polling"), serving(bot) as ended:
        assert Person(api, bot.store, 11).say("olá")
        api.fail("getUpdates", *[CONFLICT] * polling.TOLERATED_CONFLICTS)
        api.push(message(11, "olá"))
        ended.exception(60)


@pytest.mark.parametrize("method", ["getUpdates", "sendMessage"])
def test_a_revoked_token_ends_the_bot_and_loses_no_reply(api, bot, method):
    api.fail(method, Refusal(401, "Unauthorized"))
    api.push(message(11, "olá"))
    with pytest.raises(BalcaoError, match="rejected the bot token"), serving(bot) as ended:
        ended.exception(60)
    with serving(bot):
        api.wait_for(lambda: api.sent[11])

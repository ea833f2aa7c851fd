import asyncio
import signal
import socket
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from fastapi import HTTPException

from balcao.bot.channels.server import HttpServer
from balcao.bot.channels.web import turns
from balcao.bot.channels.web.app import build_app
from balcao.bot.channels.web.metrics import Metrics
from balcao.bot.channels.web.rates import RateLimit
from balcao.errors import BalcaoError
from tests.support.museum import HOURS
from tests.support.processes import Server
from tests.support.serving import WEBHOOK, new_client, text_of, wait_until

QUESTION = "Qual é o horário do museu?"


@pytest.fixture
def queue(site):
    with closing(turns.TurnQueue(site.bot, Metrics())) as queue:
        yield queue


async def held(queue, senders, gate):
    """Queue a job for each sender, which waits for the gate."""
    tasks = [asyncio.create_task(queue.run("rest", sender, gate.wait)) for sender in senders]
    await asyncio.sleep(0)
    return tasks


def test_one_senders_turns_keep_their_order_and_hold_nobody_else_up(queue):
    async def scenario():
        gate, order = threading.Event(), []
        first = await held(queue, ["ana"], gate)
        later = asyncio.gather(
            *(queue.run("rest", "ana", partial(order.append, n)) for n in range(40))
        )
        await queue.run("rest", "rui", partial(order.append, "rui"))
        gate.set()
        await asyncio.gather(*first, later)
        return order

    assert asyncio.run(scenario()) == ["rui", *range(40)]


@pytest.mark.parametrize(
    ("senders", "status"),
    [
        (list(map(str, range(turns.MAX_IN_HAND))), 503),
        (["ana"] * turns.MAX_IN_HAND_PER_SENDER, 429),
    ],
)
def test_overload_is_refused_at_once_and_passes(queue, senders, status):
    async def scenario():
        tasks = await held(queue, senders, gate := threading.Event())
        try:
            with pytest.raises(HTTPException) as refusal:
                await asyncio.wait_for(queue.run("rest", "ana", pytest.fail), 60)
        finally:
            gate.set()
        assert all(await asyncio.gather(*tasks))
        assert await queue.run("rest", "ana", lambda: "served") == "served"
        return refusal.value

    refusal = asyncio.run(scenario())
    assert (refusal.status_code, refusal.headers) == (status, {"Retry-After": "1"})


def test_a_turn_that_waited_too_long_is_not_started(queue, monkeypatch):
    monkeypatch.setattr(turns, "MAX_WAIT_SECONDS", -1)
    with pytest.raises(HTTPException, match="503"):
        asyncio.run(queue.run("rest", "ana", pytest.fail))


def test_200_conversations_at_once_get_no_error(site, monkeypatch):
    everyone_waits, handle = threading.Event(), site.bot.handle
    monkeypatch.setattr(site.bot, "handle", lambda turn: everyone_waits.wait() and handle(turn))

    def ask(sender):
        body = {"sender": sender, "message": QUESTION}
        return text_of(site.new_client().post(WEBHOOK, json=body))

    with ThreadPoolExecutor(200) as people:
        replies = people.map(ask, range(200))
        try:
            wait_until(lambda: "balcao_turns_in_hand 200.0" in site.client.get("/metrics").text)
        finally:
            everyone_waits.set()
        assert all(HOURS in reply for reply in replies)


def test_the_rate_limit_refills():
    now = [0.0]
    limit = RateLimit(7, lambda: now[0])
    for _ in range(7):
        limit.spend("ana")
    with pytest.raises(HTTPException) as refusal:
        limit.spend("ana")
    assert refusal.value.headers == {"Retry-After": "9"}
    now[0] += 9
    limit.spend("ana")


def test_sigterm_finishes_the_turns_in_hand(environment, museum_faq, tmp_path):
    server = Server("serve", environment | {"BALCAO_FAQ": str(museum_faq)})
    server.start()
    try:
        server.wait_until_ready()
        url = f"http://127.0.0.1:{server.port}"
        with (
            new_client(url) as client,
            ThreadPoolExecutor(8) as people,
            closing(sqlite3.connect(tmp_path / "balcao.db")) as database,
        ):
            database.execute("BEGIN IMMEDIATE")  # holds every turn until the signal has arrived
            bodies = ({"sender": sender, "message": QUESTION} for sender in range(8))
            replies = [people.submit(client.post, WEBHOOK, json=body) for body in bodies]
            wait_until(lambda: "balcao_turns_in_hand 8.0" in client.get("/metrics").text)
            server.process.send_signal(signal.SIGTERM)
            wait_until(lambda: not listening(server.port))
            database.rollback()
            assert all(HOURS in text_of(reply.result()) for reply in replies)
            assert server.wait() == 0
            assert database.execute("SELECT count(*) FROM turns").fetchone() == (8,)
    finally:
        server.process.kill()
    assert "horário" not in "".join(server.log)


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_port_in_use_gets_a_clear_error(site):
    settings = site.bot.settings.model_copy(update={"port": int(site.url.rpartition(":")[2])})
    with pytest.raises(BalcaoError, match="--port"):
        HttpServer(build_app(site.bot), settings, 0).run()

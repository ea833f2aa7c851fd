import itertools
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx

from balcao.bot.channels.telegram import chats
from balcao.bot.channels.telegram.webhook import MAX_BODY_BYTES, SECRET_HEADER
from balcao.bot.engine import Bot
from balcao.errors import StoreError
from tests.support.telegram_bot import TABLE, Person, serving, telegram_settings

URL, SECRET = "https://127.0.0.1/telegram", "s3cret"


@contextmanager
def replica(api, bot):
    """Yields a client that sends the secret."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    changes = {"port": port, "telegram_webhook": URL, "telegram_secret": SECRET}
    settings = type(bot.settings)(**(bot.settings.model_dump() | changes))
    registered = api.calls["setWebhook"]
    with serving(bot, settings):
        api.wait_for(lambda: api.calls["setWebhook"] > registered)
        address = f"http://127.0.0.1:{port}"
        with httpx.Client(base_url=address, headers={SECRET_HEADER: SECRET}, timeout=60) as client:
            yield client


def post(client, update, **options):
    return client.post("/telegram", json={"update_id": 1} | update, **options)


def test_only_a_request_with_the_secret_is_read(api, bot):
    ana = Person(api, bot.store, 11)
    with replica(api, bot) as client:
        assert (api.webhook["url"], api.webhook["secret"]) == (URL, SECRET)
        for wrong in (b"", b"s3cre", "é".encode()):
            assert post(client, ana.message("1"), headers={SECRET_HEADER: wrong}).status_code == 403
        assert client.post("/telegram", content=b"{").status_code == 400
        assert client.post("/telegram", content=b" " * (MAX_BODY_BYTES + 1)).status_code == 413
        assert client.get("/health").status_code == 200
        update = ana.message("olá")
        assert [post(client, update).status_code for _ in range(2)] == [200, 200]
        ana.send()
    assert ana.said == ["olá"]
    assert api.calls["getUpdates"] == 0


def test_what_cannot_be_stored_is_refused_so_that_telegram_sends_it_again(api, bot, monkeypatch):
    def full_disk():
        raise StoreError("database or disk is full")

    ana = Person(api, bot.store, 11)
    update = ana.message("olá")
    with replica(api, bot) as client:
        for target, name, value in ((bot.store, "write", full_disk), (chats, "MAX_BUSY_CHATS", 0)):
            with monkeypatch.context() as patch:
                patch.setattr(target, name, value)
                refusal = post(client, update)
            assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "1")
        assert post(client, update).status_code == 200
        ana.send()
    assert ana.said == ["olá"]


def test_two_replicas_keep_each_chat_in_order_and_send_once(
    sample_settings, api, database_url, tmp_path
):
    settings = telegram_settings(sample_settings, api, database_url, tmp_path)
    texts = ["olá", TABLE, "afinal somos 4", "sim", "/reservas", "obrigada"]
    with ExitStack() as stack:
        bots = [stack.enter_context(Bot.open(settings)) for _ in range(2)]
        clients = [stack.enter_context(replica(api, bot)) for bot in bots]
        store = bots[0].store
        people = [Person(api, store, user) for user in range(100, 106)]

        def talk(person):
            for text, order in zip(texts, itertools.cycle([clients, clients[::-1]])):
                update = person.message(text)
                for client in order:  # Telegram repeats an update whose answer it did not get.
                    post(client, update).raise_for_status()

        with ThreadPoolExecutor(len(people)) as threads:
            list(threads.map(talk, people))
        people[0].send()
        for person in people:
            lines = store.transcript("telegram", person.sender)
            assert [line.text for line in lines] == texts
            heard = [part["text"] for part in api.sent[person.chat] if "text" in part]
            assert heard == [message.text for line in lines for message in line.messages]
            assert [booking.people for booking in person.bookings] == [4]

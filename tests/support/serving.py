"""The HTTP server with a real bot, on a thread of the test's own process."""

import re
import threading
import time
from contextlib import contextmanager

import httpx

from balcao.bot.channels.server import HttpServer
from balcao.bot.channels.web.app import build_app
from balcao.bot.engine import Bot
from tests.support.databases import with_database

WEBHOOK = "/webhooks/rest/webhook"
PASSWORD = "uma frase comprida"
PATIENCE_SECONDS = 120


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)


def new_client(url):
    # There is no TLS here, and loading the certificates is slow.
    return httpx.Client(base_url=url, timeout=PATIENCE_SECONDS, trust_env=False, verify=False)


class Site:
    """A running server. `client` is one browser or program; `new_client` makes another."""

    def __init__(self, bot, url):
        self.bot, self.store, self.url = bot, bot.store, url
        self.clients = []
        self.client = self.new_client()

    def new_client(self):
        self.clients.append(new_client(self.url))
        return self.clients[-1]

    def post(self, sender, message, headers=None, **fields):
        body = {"sender": sender, "message": message} | fields
        return self.client.post(WEBHOOK, json=body, headers=headers)

    def say(self, sender, message):
        return text_of(self.post(sender, message))

    def log_in(self):
        """Log `client` in, and return the token of its forms."""
        self.client.post("/operator/login", data={"password": PASSWORD})
        return re.search(r'name="token" value="(\w+)"', self.client.get("/operator").text)[1]


def text_of(response):
    return "\n".join(message["text"] for message in response.raise_for_status().json())


@contextmanager
def serving(settings, folder, **changes):
    """Servers that are given one folder share a database."""
    url = f"sqlite:///{folder / 'balcao.db'}"
    with Bot.open(with_database(settings, url, port=0, **changes)) as bot:
        server = HttpServer(build_app(bot), bot.settings, 0)
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        wait_until(lambda: hasattr(server, "url"))
        site = Site(bot, server.url)
        try:
            yield site
        finally:
            for client in site.clients:
                client.close()
            server.should_exit = True
            thread.join()

"""The Telegram channel in a thread, and a person who talks to it through the loopback Bot API."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from sqlalchemy import func, select

from balcao.bot.channels.telegram.service import serve
from balcao.bot.store.tables.telegram import inbox, outbox
from tests.support.bot_api import TOKEN, buttons
from tests.support.databases import with_database
from tests.support.serving import wait_until
from tests.support.telegram_updates import message, press

TABLE = "Reserve mesa na Tasca do Mondego amanhã às 20h para 3 pessoas"
VENUES = (
    "nome,categoria,zona,cozinha,morada,latitude,longitude\n"
    "Tasca do Mondego,restaurante,centro,portuguesa,Rua Direita 1,40.2111,-8.4291\n"
    "Hotel Choupal,hotel,centro,,Rua do Rio 2,40.2150,-8.4400\n"
)


def telegram_settings(settings, api, database_url, folder, **changes):
    (folder / "venues.csv").write_text(VENUES, encoding="utf-8")
    own = {"telegram_token": TOKEN, "telegram_api": api.url, "venues": [folder / "venues.csv"]}
    return with_database(settings, database_url, **(own | changes))


@contextmanager
def serving(bot, settings=None):
    """Yields the future of the channel's end. Leaving the block stops it as SIGTERM does."""
    stopping = threading.Event()

    async def main():
        stop = asyncio.Event()
        task = asyncio.create_task(serve(settings or bot.settings, bot, stop))
        while not (stopping.is_set() or task.done()):
            await asyncio.sleep(0.01)
        stop.set()
        await task

    with ThreadPoolExecutor(1) as thread:
        ended = thread.submit(asyncio.run, main())
        try:
            yield ended
        finally:
            stopping.set()
    ended.result()


def count_rows(store, table):
    with store.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def wait_until_idle(api, store):
    wait_until(lambda: not (api.pending or count_rows(store, inbox) or count_rows(store, outbox)))


class Person:
    def __init__(self, api, store, user, chat=None):
        self.api, self.store, self.user, self.chat = api, store, user, chat or user
        self.sender = f"{chat}:{user}" if chat else str(user)

    def send(self, *updates):
        """Returns what the chat has been sent by the time that the bot is idle again."""
        before = len(self.api.sent[self.chat])
        self.api.push(*updates)
        wait_until_idle(self.api, self.store)
        return self.api.sent[self.chat][before:]

    def message(self, text=None, **fields):
        return message(self.user, text, self.chat, **fields)

    def say(self, text):
        return self.send(self.message(text))

    def press_on(self, reply, title):
        (data,) = [key["callback_data"] for key in buttons(reply[-1]) if key["text"] == title]
        return press(self.user, data, self.chat)

    @property
    def said(self):
        return [line.text for line in self.store.transcript("telegram", self.sender, 1000)]

    @property
    def bookings(self):
        return [booking for booking in self.store.bookings() if booking.sender == self.sender]


def text_of(reply):
    return "\n".join(part.get("text", "") for part in reply)

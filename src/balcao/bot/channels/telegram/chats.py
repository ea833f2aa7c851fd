"""Takes updates in, and keeps one task for each chat that has work."""

import asyncio
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection
from telegram.error import TelegramError

from balcao.bot.channels.telegram import inbox
from balcao.bot.channels.telegram.address import CHANNEL, Address
from balcao.bot.channels.telegram.api import REJECTED_TOKEN, Api, pauses
from balcao.bot.channels.telegram.log import logger
from balcao.bot.channels.telegram.outbox import Outbox
from balcao.bot.channels.telegram.survey import Head, take_survey
from balcao.bot.channels.telegram.transactions import Transactions
from balcao.bot.channels.telegram.updates import ForeignPress, Received, read_update
from balcao.bot.channels.telegram.worker import Worker
from balcao.bot.engine import Bot
from balcao.bot.messages import Message
from balcao.bot.store.notices import take_notices
from balcao.errors import StoreError

MAX_BUSY_CHATS = 1000
MAX_WAITING_MESSAGES = 10_000
SWEEP_SECONDS = 1.0
EXPIRY_SECONDS = 3600
DRAIN_SECONDS = 5.0
FINISH_SECONDS = 3.0
NOT_YOURS = "Este botão é de outra pessoa."


class Chats:
    def __init__(self, bot: Bot, api: Api) -> None:
        self._api, self._store = api, bot.store
        self._database = Transactions(bot.store)
        self._outbox = Outbox()
        self._worker = Worker(bot, api, self._outbox)
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._heads: frozenset[Head] | None = None
        self._waiting = 0
        self._next_expiry = 0.0
        self._draining = self._closed = False
        self._failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    @property
    def is_full(self) -> bool:
        """While this holds, updates are left with Telegram."""
        return len(self._tasks) >= MAX_BUSY_CHATS or self._waiting >= MAX_WAITING_MESSAGES

    async def accept(self, raw_updates: Iterable[Any]) -> None:
        """Store updates. Once this returns, and not before, they may be acknowledged."""
        updates = [read_update(raw, self._api.username) for raw in raw_updates]
        received = [update for update in updates if isinstance(update, Received)]
        if received:
            await self._database.write(inbox.add, received)
            self._waiting += len(received)
        for update in updates:
            if isinstance(update, ForeignPress):
                self._api.answer_press(update.press_id, NOT_YOURS)
            elif update:
                self._wake(update.address.chat_id)
                if update.press_id:
                    self._api.answer_press(update.press_id)

    async def watch(self) -> None:
        """Look for work that no update announces, until a chat meets an error that ends the bot."""
        # In its own thread, the renewal of holds does not queue behind a thousand chats.
        with ThreadPoolExecutor(1, "sweep") as thread:
            database = Transactions(self._store, thread)
            while not self._failure.done():
                try:
                    await self._sweep(database)
                except StoreError as error:
                    logger.warning("%s", error)
                await asyncio.wait([self._failure], timeout=SWEEP_SECONDS)
        await self._failure

    async def close(self) -> None:
        """Finish the work in hand. What takes too long stays stored for the next start."""
        self._draining = True
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=DRAIN_SECONDS)
        self._closed = True
        if self._tasks:
            _, late = await asyncio.wait(self._tasks.values(), timeout=FINISH_SECONDS)
            for task in late:
                task.cancel()
        await self._worker.close()
        with suppress(StoreError):
            await self._database.write(self._outbox.release_holds)

    def _wake(self, chat_id: int) -> None:
        if chat_id in self._tasks:
            self._woken.add(chat_id)
        elif not self._draining:
            self._tasks[chat_id] = asyncio.create_task(self._work(chat_id))

    async def _work(self, chat_id: int) -> None:
        backoff = pauses()
        try:
            while not self._closed:
                self._woken.discard(chat_id)
                try:
                    if not await self._worker.step(chat_id) and chat_id not in self._woken:
                        return
                    backoff = pauses()
                except REJECTED_TOKEN:
                    raise
                except (StoreError, TelegramError) as error:
                    logger.warning("A chat is waiting to try again. %s", error)
                    await asyncio.sleep(next(backoff))
        except Exception as error:
            if not self._failure.done():
                self._failure.set_exception(error)
        finally:
            del self._tasks[chat_id]

    async def _sweep(self, database: Transactions) -> None:
        """Find what a restart, a dead replica or the operator has left to do."""
        survey = await database.read(take_survey)
        self._waiting = survey.waiting
        # A chat that has moved since the last sweep is in another replica's hands.
        stalled = survey.heads if self._heads is None else survey.heads & self._heads
        self._heads = survey.heads
        for chat_id in {head.chat_id for head in stalled} - self._tasks.keys():
            self._wake(chat_id)
        if survey.has_unsent:
            await database.write(self._outbox.renew_holds)
        if survey.has_notices:
            for chat_id in await database.write(self._queue_notices):
                self._wake(chat_id)
        if time.monotonic() >= self._next_expiry:
            await database.write(inbox.expire_digests)
            self._next_expiry = time.monotonic() + EXPIRY_SECONDS

    def _queue_notices(self, connection: Connection) -> set[int]:
        chats = set()
        for notice in take_notices(connection, CHANNEL):
            address = Address.of_sender(notice.sender)
            self._outbox.add(connection, address, [Message(notice.text)])
            chats.add(address.chat_id)
        return chats
